//! The Compare tab: relations × processors, and the tuples on which the processors disagree.

use logic::kinds::Focus;
use logic::relations::outcome;
use logic::relations::tuples::{Disagreements, blocks};
use logic::session::Event;
use logic::tabs::Tab;
use logic::words::{count, grouped};
use tracelight::report::{Disagreement, Verdict};
use yew::prelude::*;

use super::{Case, columns, pair, title_cell, verdict};
use crate::ask::{Answered, use_answer};
use crate::widgets::{Grid, empty, icon};

#[component]
pub(super) fn Comparison(case: &Case) -> Html {
    let (judged, names) = (&case.judged, case.processor_names());
    let rows: usize = judged
        .report
        .relations
        .iter()
        .map(|it| it.disagreements)
        .sum();
    let (drawn, picked) = (use_state_eq(|| blocks(&(0..0))), use_state_eq(|| 0));
    let selected = (*picked).min(rows.saturating_sub(1));
    let answered = use_answer((rows > 0).then(|| Disagreements((*drawn).clone())));
    let chosen = use_answer((rows > 0).then(|| Disagreements(selected..selected + 1)));
    let details = chosen
        .as_ref()
        .and_then(|it| it.answer().ok()?.first())
        .map(|it| details(case, it));
    let (judges, judgements) = (names.clone(), answered.clone());
    let columns = columns(names.clone(), move |row, column| {
        let own = found(&judgements, row).and_then(|it| it.outcomes.get(&judges[column]));
        own.map(|it| icon(outcome(*it))).unwrap_or_default()
    });
    let named = judged.clone();
    let row = move |row| {
        let (name, relation) = found(&answered, row).map_or(("…".into(), ""), |it| {
            (named.pair_name(&it.models), &it.relation)
        });
        (Classes::new(), title_cell(None, 0, &name, relation))
    };
    let heading = format!("They disagree on {}", count(rows as u64, "tuple"));
    let (show, pick) = (drawn.setter(), picked.setter());
    html! {
        <div class="sheet relations">
            { matrix(case) }
            if names.len() == 1 {
                { empty("There is one processor", "Add another to compare it with: a `.processor` \
                    file under Files, or recorded outputs under Processors.") }
            } else if rows == 0 {
                { empty("The processors agree on every tuple", "Their outputs may still differ. \
                    Follow-ups try them on more pairs.") }
            } else {
                <Grid label="Tuples on which the processors disagree"
                    class={classes!("wide", "titled")} {rows}
                    header={html! { <div class="element" role="columnheader">{ heading }</div> }}
                    selected={Some(selected)} onpick={move |row| pick.set(row)} {row}
                    onshow={move |rows| show.set(blocks(&rows))} columns={Some(columns)} />
                { pair::explanation(details.unwrap_or_default()) }
            }
        </div>
    }
}

fn found(answered: &Option<Answered<Disagreements>>, row: usize) -> Option<&Disagreement> {
    let answered = answered.as_ref()?;
    answered
        .answer()
        .ok()?
        .get(row.checked_sub(answered.question().0.start)?)
}

/// A cell leads to the plot of its relation and its processor.
fn matrix(case: &Case) -> Html {
    let report = &case.judged.report;
    let cell = |relation: usize, processor: usize| {
        let (standing, words) = case.judged.tally(relation, Some(processor)).standing();
        let focus = Focus {
            check: Some(report.relations[relation].name.clone()),
            input: Some(report.processors[processor].name.clone()),
        };
        let send = case.send().clone();
        let onclick = move |_| {
            send.emit(Event::Focus(focus.clone()));
            send.emit(Event::Show(Tab::Plot));
        };
        html! {
            <td class={(standing == Verdict::Fail).then_some("is-fail")}>
                <button title="Show the plot" {onclick}>{ verdict(standing) }{ words }</button>
            </td>
        }
    };
    let is_one_of_many = report.processors.len() > 1;
    html! {
        <div class="crossed">
            <table aria-label="Relations by processors">
                <thead>
                    <tr>
                        <th scope="col">{ "Relation" }</th>
                        for processor in &report.processors {
                            <th scope="col">{ &processor.name }</th>
                         }
                        if is_one_of_many { <th scope="col" class="disputed">{ "Disagree" }</th> }
                    </tr>
                </thead>
                <tbody>
                    for (index, relation) in report.relations.iter().enumerate() {
                        <tr>
                            <th scope="row">{ &relation.name }</th>
                            { for (0..report.processors.len()).map(|it| cell(index, it)) }
                            if is_one_of_many {
                                <td class="disputed">{ grouped(relation.disagreements as u64) }</td>
                            }
                        </tr>
                    }
                </tbody>
            </table>
        </div>
    }
}

fn details(case: &Case, tuple: &Disagreement) -> Html {
    let outcomes = tuple
        .outcomes
        .iter()
        .map(|(name, it)| format!("{it} for {name}"));
    let outcomes: Vec<String> = outcomes.collect();
    html! {
        <>
            <p>
                <b>{ &tuple.relation }</b>{ format!(" {}.", outcomes.join(", and ")) }
            </p>
            { pair::changes(case, case.judged.pairs(&tuple.models)) }
        </>
    }
}
