//! The views of metamorphic relations, and the controls that they share.

mod comparison;
mod follow_ups;
mod models;
mod pair;
mod plot;
mod processors;
mod results;

use logic::kinds::Focus;
use logic::relations::tables::cell;
use logic::relations::{self, Judged};
use logic::session::{Event, Search};
use logic::tabs::Tab;
use logic::text::Pane;
use tracelight::report::{FeatureInfo, FeatureValue, Verdict};
use yew::prelude::*;

use super::View;
use super::ladder::Scorer;
use crate::widgets::{Columns, Select, empty, icon};

/// What each of the views reads.
#[derive(Clone, Properties, PartialEq)]
struct Case {
    judged: Judged,
    /// The relation and the processor that the views are about.
    relation: usize,
    processor: usize,
    /// The file in the editor of models.
    model: String,
    search: Search,
    scorer: Scorer,
}

pub(super) fn panel(view: &View, judged: &Judged) -> Html {
    let session = view.session;
    let case = Case {
        judged: judged.clone(),
        relation: judged.relation(&session.focus),
        processor: judged.processor(&session.focus),
        model: session.path(Pane::Suite).into(),
        search: session.search.clone(),
        scorer: Scorer::new(view, &judged.formula),
    };
    match session.tab {
        Tab::Models => models::models(&case),
        _ if judged.report.relations.is_empty() => empty(
            "There are no relations",
            "A relation says how two runs must compare. Write one in \
             `MetamorphicRelations { … }`, such as \
             `More = [ Size(m1) > Size(m2) implies Time(m1) >= Time(m2) ]`.",
        ),
        _ if judged.report.processors.is_empty() => processors::none(&case),
        Tab::Processors => html! { <processors::Processors ..case /> },
        Tab::Plot => html! { <plot::Chart ..case /> },
        Tab::Compare => html! { <comparison::Comparison ..case /> },
        Tab::Ranking => ranking(&case),
        _ => html! { <results::Results ..case /> },
    }
}

fn ranking(case: &Case) -> Html {
    let (judged, name) = (
        &case.judged,
        &case.judged.report.processors[case.processor].name,
    );
    let ladder = &judged.ladders[case.processor];
    html! {
        <div class="sheet">
            <div class="tools flowing">
                { labelled("Processor", case.processor_select()) }{ case.scorer.formula_menu() }
            </div>
            if !judged.fails(case.processor) {
                { empty(&format!("No tuple fails for {name}, so nothing is suspicious"),
                    "Generate follow-ups under Results, to try the relations on more pairs.") }
            } else if ladder.rungs.is_empty() {
                { empty(&format!("Tracelight cannot see inside {name}"),
                    "A ranking needs a processor that runs here: a language or a transformation.") }
            } else {
                { case.scorer.ladder(ladder, "") }
            }
        </div>
    }
}

impl Case {
    fn send(&self) -> &Callback<Event> {
        &self.scorer.send
    }

    fn relation_select(&self) -> Html {
        let focus = |name| {
            Event::Focus(Focus {
                check: Some(name),
                input: None,
            })
        };
        let names = self.relation_names();
        select(
            "Relation",
            None,
            &names,
            &names[self.relation],
            self.send().reform(focus),
        )
    }

    fn processor_select(&self) -> Html {
        let focus = |name| {
            Event::Focus(Focus {
                check: None,
                input: Some(name),
            })
        };
        let names = self.processor_names();
        select(
            "Processor",
            None,
            &names,
            &names[self.processor],
            self.send().reform(focus),
        )
    }

    fn relation_names(&self) -> Vec<String> {
        self.judged
            .report
            .relations
            .iter()
            .map(|it| it.name.clone())
            .collect()
    }

    fn processor_names(&self) -> Vec<String> {
        self.judged
            .report
            .processors
            .iter()
            .map(|it| it.name.clone())
            .collect()
    }
}

/// With `all`, it has a first option of these words, whose value is empty.
fn select(
    label: &'static str,
    all: Option<&str>,
    names: &[String],
    chosen: &str,
    onchange: Callback<String>,
) -> Html {
    html! {
        <Select {label} value={chosen.to_owned()} {onchange}>
            if let Some(all) = all { <option value="">{ all }</option> }
            for name in names { <option value={name.clone()}>{ name }</option> }
        </Select>
    }
}

fn labelled(label: &str, control: Html) -> Html {
    html! { <div class="labelled"><span>{ label }</span>{ control }</div> }
}

fn verdict(verdict: Verdict) -> Html {
    icon(relations::verdict(verdict))
}

/// A column for each feature. `value` gives that of a row for a feature's name.
fn feature_columns(
    features: &[FeatureInfo],
    value: impl Fn(usize, &str) -> Option<FeatureValue> + 'static,
) -> Columns {
    let names: Vec<String> = features.iter().map(|it| it.name.clone()).collect();
    columns(names.clone(), move |row, column| {
        let [text, title] = cell(value(row, &names[column]).as_ref());
        html! { <span class="value" {title}>{ text }</span> }
    })
}

fn columns(names: Vec<String>, cell: impl Fn(usize, usize) -> Html + 'static) -> Columns {
    Columns {
        count: names.len(),
        selected: None,
        heading: Callback::from(move |column: usize| {
            let name = &names[column];
            html! {
               <span class="caption" title={name.clone()}><span class="name">{ name }</span></span>
            }
        }),
        cell: Callback::from(move |(row, column)| Some(cell(row, column))),
    }
}

/// The cell that names a row, after an icon if it has one.
fn title_cell(sign: Option<Html>, depth: usize, text: &str, aside: &str) -> Html {
    html! {
        <div class="element" role="rowheader" title={format!("{text} {aside}")}
            style={format!("--depth: {depth}")}>
            { sign }<span>{ text }</span><span class="aside">{ aside }</span>
        </div>
    }
}
