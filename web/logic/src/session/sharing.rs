//! Makes links and archives, and shows a link as its sender saw it.

use tracelight::report::Reproduction;

use super::{Effect, Session};
use crate::errand::{Blobs, Errand, Sight};
use crate::notice::{Notice, Tone, Topic};
use crate::outcome::Selection;
use crate::route::Route;
use crate::tabs::{Choice, Side, Tab};
use crate::trace::Action;

impl Session {
    pub(super) fn share(&mut self) {
        self.save();
        self.ask(Errand::Link(self.draft.list(), self.present_sight()));
    }

    pub(super) fn show_link(&mut self, fragment: String) {
        let (route, _) = Route::parse(&fragment);
        self.effects.push(Effect::SetFragment(self.address(&route)));
        self.link = Some(fragment);
    }

    pub(super) fn archive(&mut self, site: Result<Blobs, String>) {
        let (files, sight) = (self.draft.list(), self.present_sight());
        match site {
            Ok(site) => self.ask(Errand::Archive { files, sight, site }),
            Err(cause) => self.refuse(&cause),
        }
    }

    /// The names and values are a stored format. What is at its default is left out.
    fn present_sight(&self) -> Sight {
        let is_tracing = self.tab == Tab::Trace;
        let selected = match self.selection {
            Some(Selection::Test(test)) => Some(test.to_string()),
            Some(Selection::Message(test, message)) => Some(format!("{test}.{message}")),
            _ => None,
        };
        let values = [
            (
                "tab",
                (self.tab != Tab::default()).then(|| self.tab.name().into()),
            ),
            (
                "side",
                (self.side != Side::default()).then(|| self.side.name().into()),
            ),
            (
                "file",
                (self.side == Side::Language).then(|| self.language_file.clone()),
            ),
            ("formula", self.formula.clone()),
            (
                "element",
                self.selection
                    .as_ref()
                    .and_then(Selection::element)
                    .map(Into::into),
            ),
            ("message", selected),
            (
                "trace",
                is_tracing.then(|| format!("{}.{}", self.trace.test, self.trace.position)),
            ),
        ];
        values
            .into_iter()
            .filter_map(|(name, value)| Some((name.into(), value?)))
            .collect()
    }

    /// The part of a link's sight that needs no results.
    pub(super) fn prepare(&mut self, sight: &Sight) {
        self.tab = sight
            .get("tab")
            .and_then(|it| Tab::named(it))
            .unwrap_or_default();
        self.side = sight
            .get("side")
            .and_then(|it| Side::named(it))
            .unwrap_or_default();
        self.formula = sight.get("formula").cloned();
        self.language_file = sight.get("file").cloned().unwrap_or_default();
    }

    /// The rest of it, once the link's tests have run or cannot.
    pub(super) fn arrive(&mut self) {
        let Some(sight) = self.sight.take() else {
            return;
        };
        self.ask(Errand::Compare(self.route.fragment()));
        let Some(outcome) = &self.outcome else { return };
        let numbers = |name| {
            let mut numbers = sight.get(name)?.split('.').map(|it| it.parse::<u64>().ok());
            let index = usize::try_from(numbers.next()??).ok()?;
            Some((
                index,
                outcome.tests.tests.get(index)?,
                numbers.next().flatten(),
            ))
        };
        if let Some((test, _, position)) = numbers("trace") {
            self.trace.update(Action::Show(test), Some(outcome));
            let go = Action::Go(position.unwrap_or_default());
            self.trace.update(go, Some(outcome));
        }
        let message = numbers("message").and_then(|(index, test, message)| match message {
            None => Some((Selection::Test(index), Some(test.location.clone()))),
            Some(at) => {
                let location = test.messages.get(at as usize)?.location.clone();
                Some((Selection::Message(index, at as usize), Some(location)))
            }
        });
        let mut elements = outcome.matrix.rows.iter().map(|row| &row.element);
        let element = elements.find(|it| Some(&it.element) == sight.get("element"));
        let element = element.map(|it| (Selection::of(it), it.location.clone()));
        if let Some((selection, location)) = element.or(message) {
            let side = self.side;
            self.pick(Some(selection), location);
            self.side = side;
        }
    }

    pub(super) fn report(&mut self, reproduction: Reproduction) {
        let (tone, start) = match reproduction.reproduced {
            Some(true) => (
                Tone::Good,
                "The sender's results are reproduced: every verdict, and what each test covers.",
            ),
            Some(false) => (Tone::Warning, "The results differ from the sender's. "),
            None => (Tone::Plain, ""),
        };
        let text = start.to_owned() + &reproduction.remarks.join(" ");
        self.tell(Notice {
            tone,
            ..Notice::plain(Topic::Workspace, text)
        });
    }
}
