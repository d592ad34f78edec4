//! What the Diagram tab asks for, and what it lights up.

use serde::{Deserialize, Serialize};
use tracelight::report::{Diagnostic, Diagram, DiagramItem, RankingReport, Rect};

use crate::outcome::Selection;
use crate::protocol::Question;
use crate::session::Session;
use crate::tabs::Choice;
use crate::trace::Moment;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    /// If the language has no such diagram, its first is drawn.
    pub title: Option<String>,
    pub marks: Marks,
    pub moment: Option<Moment>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Marks {
    #[default]
    None,
    Coverage,
    /// The top of the ranking that is on screen.
    Suspects(Box<RankingReport>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Drawn {
    pub titles: Vec<String>,
    pub title: String,
    pub diagram: Result<Diagram, Vec<Diagnostic>>,
}

impl Question for Draw {
    type Answer = Drawn;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Colouring {
    /// It falls back on coverage while no test fails.
    #[default]
    Suspicion,
    Coverage,
    Plain,
}

impl Choice for Colouring {
    const ALL: &[(Colouring, &'static str)] = &[
        (Colouring::Suspicion, "Suspects"),
        (Colouring::Coverage, "Coverage"),
        (Colouring::Plain, "No colours"),
    ];
}

/// What the tab needs to know of the session.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Situation {
    pub moment: Option<Moment>,
    /// The fragment of the selected element, and its class.
    pub selected: Option<String>,
    pub class: Option<String>,
    pub has_results: bool,
    /// The top of the ranking, if there are suspects.
    pub suspects: Option<Box<RankingReport>>,
}

/// A class of `diagram.css`, a name and its meaning.
pub type Key = (&'static str, &'static str, &'static str);

const KEYS: [Key; 6] = [
    ("f-active", "active", "Where the run is at this moment."),
    (
        "f-hot",
        "most suspicious",
        "Its number is its rank: look here first.",
    ),
    ("f-warm", "suspicious", "It ranks second or third."),
    (
        "f-mild",
        "less so",
        "A failing test reaches it, but others are likelier to hold the fault.",
    ),
    ("f-covered", "covered", "Some test reaches it."),
    (
        "f-missed",
        "not covered",
        "No test reaches it, so a fault there goes unseen.",
    ),
];

impl Situation {
    pub fn of(session: &Session) -> Situation {
        let outcome = session.outcome();
        let selected = session.selection.as_ref().and_then(Selection::element);
        let class = outcome.zip(selected).and_then(|(outcome, fragment)| {
            let mut elements = outcome.matrix.rows.iter().map(|row| &row.element);
            Some(elements.find(|it| it.element == fragment)?.class.clone())
        });
        let ranked = outcome.filter(|it| !it.suspects().is_empty());
        Situation {
            moment: session.moment(),
            selected: selected.map(String::from),
            class,
            has_results: outcome.is_some_and(|it| !it.tests.tests.is_empty()),
            suspects: ranked.and_then(|it| Some(it.ranking.as_ref().ok()?.leaders.clone().into())),
        }
    }

    /// The colouring that can be had, given the one that is wanted.
    pub fn colouring(&self, wanted: Colouring) -> Colouring {
        match wanted {
            _ if !self.has_results => Colouring::Plain,
            Colouring::Suspicion if self.suspects.is_none() => Colouring::Coverage,
            _ => wanted,
        }
    }

    pub fn question(&self, title: Option<String>, wanted: Colouring) -> Draw {
        let marks = match (self.colouring(wanted), &self.suspects) {
            (Colouring::Suspicion, Some(report)) => Marks::Suspects(report.clone()),
            (Colouring::Coverage, _) => Marks::Coverage,
            _ => Marks::None,
        };
        Draw {
            title,
            marks,
            moment: self.moment.clone(),
        }
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.moment, Some(Moment::Play(_)))
    }

    /// The item for the selection: its element, the nearest around it, or its class. The one that
    /// was last picked here wins, since an element can have several and a class is no element.
    pub fn lit(&self, diagram: &Diagram, picked: Option<usize>) -> Option<usize> {
        let items = || diagram.items.iter().enumerate();
        let is_current = |index: &usize| {
            let item = diagram.items.get(*index);
            item.is_some_and(|it| it.class.is_some() && it.element == self.selected)
        };
        let around = items().filter_map(|(index, item)| {
            let own = item.element.as_deref()?;
            let rest = self.selected.as_deref()?.strip_prefix(own)?;
            (rest.is_empty() || rest.starts_with("/@")).then_some((own.len(), index))
        });
        let is_class = |item: &DiagramItem| {
            item.element.is_none() && item.class.is_some() && item.class == self.class
        };
        (picked.filter(is_current))
            .or_else(|| around.max().map(|(_, index)| index))
            .or_else(|| items().position(|(_, item)| is_class(item)))
    }
}

/// The item that a key picks. They come in the order of the text.
pub fn step(diagram: &Diagram, from: Option<usize>, key: &str) -> Option<usize> {
    let items = diagram.items.iter().enumerate();
    let mut order: Vec<_> = items.filter(|(_, item)| item.class.is_some()).collect();
    order.sort_by_key(|(_, item)| item.location.as_ref().map(|it| it.start));
    let last = order.len().checked_sub(1)?;
    let at = order.iter().position(|(index, _)| Some(*index) == from);
    let next = match key {
        "ArrowDown" | "ArrowRight" => at.map_or(0, |at| last.min(at + 1)),
        "ArrowUp" | "ArrowLeft" => at.map_or(last, |at| at.saturating_sub(1)),
        "Home" => 0,
        "End" => last,
        _ => return None,
    };
    Some(order[next].0)
}

/// What to keep in sight: the frontmost active item, or else the chief suspect or the first node.
pub fn focus(diagram: &Diagram) -> Option<Rect> {
    let figures = || diagram.items.iter().map(|item| &item.figure);
    let with = |class| figures().find(|it| it.class.split(' ').any(|own| own == class));
    let figure = figures().rfind(|it| it.is_active);
    Some(
        figure
            .or_else(|| with("f-hot"))
            .or_else(|| with("f-card"))?
            .bounds,
    )
}

/// The colours that a diagram uses. The one for what is active stays all through a run.
pub fn legend(diagram: &Diagram, is_running: bool) -> Vec<Key> {
    let is_used = |class| {
        let mut classes = diagram
            .items
            .iter()
            .flat_map(|it| it.figure.class.split(' '));
        classes.any(|own| own == class) || is_running && class == KEYS[0].0
    };
    KEYS.into_iter().filter(|key| is_used(key.0)).collect()
}

/// What to say below a diagram: what it leaves out, or else how to play with it.
pub fn note<'a>(diagram: &'a Diagram, situation: &Situation) -> Option<&'a str> {
    let figures = diagram.items.iter().map(|item| &item.figure);
    let hint = figures
        .filter(|it| it.control.is_some())
        .find_map(|it| match it.part {
            Some(_) => Some("Press or drag a part to play with the model."),
            None => situation
                .is_playing()
                .then_some("Click an arrow or a node to send its event."),
        });
    diagram.remark.as_deref().or(hint)
}

/// The name under which a diagram is saved.
pub fn file_name(title: &str) -> String {
    let words = title
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !it.is_empty());
    let words: Vec<String> = words
        .map(str::to_lowercase)
        .chain(["diagram".into()])
        .collect();
    words.join("-") + ".svg"
}

#[cfg(test)]
mod tests {
    use tracelight::{MemoryFiles, Setup, Workspace};

    use super::*;

    fn drawn(title: &str) -> Diagram {
        let files = MemoryFiles::from_iter(tracelight::example_files("arduino/alarm").unwrap());
        let drawing = Workspace::open(files, &Setup::default()).draw(Some(title));
        drawing.unwrap().diagram(None)
    }

    fn words(diagram: &Diagram, index: Option<usize>) -> Option<&str> {
        Some(&diagram.items[index?].figure.description)
    }

    #[test]
    fn a_selection_lights_the_nearest_node_or_its_class() {
        let situation = Situation {
            selected: Some("//@sketches.0/@block/@instructions.0/@condition/@left".into()),
            class: Some("IntegerModuleGet".into()),
            ..Situation::default()
        };
        let (sketch, classes) = (drawn("Sketch"), drawn("Classes"));
        assert_eq!(
            words(&sketch, situation.lit(&sketch, None)),
            Some("button1 == 1")
        );
        assert_eq!(
            words(&classes, situation.lit(&classes, None)),
            Some("IntegerModuleGet")
        );
        assert_eq!(situation.lit(&drawn("Board"), Some(0)), None);
    }

    #[test]
    fn the_arrow_keys_follow_the_text_and_stop_at_its_ends() {
        let sketch = drawn("Sketch");
        let first = step(&sketch, None, "ArrowDown");
        assert_eq!(words(&sketch, first), Some("sketch watch"));
        assert_eq!(step(&sketch, first, "ArrowUp"), first);
        assert_eq!(
            words(&sketch, step(&sketch, first, "ArrowDown")),
            Some("button1 == 1")
        );
        assert_eq!(
            words(&sketch, step(&sketch, first, "End")),
            Some("lamp = 0")
        );
    }

    #[test]
    fn suspects_give_way_to_coverage_once_no_test_fails() {
        let mut situation = Situation::default();
        let marks = |situation: &Situation| situation.question(None, Colouring::Suspicion).marks;
        assert_eq!(marks(&situation), Marks::None);
        situation.has_results = true;
        assert_eq!(marks(&situation), Marks::Coverage);
        let files = tracelight::example_files("fsm/turnstile").unwrap();
        let files = tracelight::MemoryFiles::from_iter(files);
        let results = tracelight::Workspace::open(files, &Default::default()).test();
        let report = Box::new(results.unwrap().ranking(None).unwrap());
        situation.suspects = Some(report.clone());
        assert_eq!(marks(&situation), Marks::Suspects(report));
    }
}
