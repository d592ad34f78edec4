//! The Results tab: the tuples of each relation, by their outcomes.

use std::rc::Rc;

use logic::outcome::Selection;
use logic::relations::tuples::{Filter, Place, Row, Tree, Tuples, blocks};
use logic::relations::{Judged, outcome};
use logic::session::Event;
use logic::tabs::Tab;
use logic::words::{count, grouped};
use tracelight::report::TupleResult;
use yew::prelude::*;

use super::{Case, follow_ups, pair, select, title_cell, verdict};
use crate::ask::{Answered, use_answer};
use crate::widgets::{Grid, ornament, segments, term};

#[component]
pub(super) fn Results(case: &Case) -> Html {
    let judged = &case.judged;
    let (relation, processor) = (use_state_eq(String::new), use_state_eq(String::new));
    let (filter, drawn) = (
        use_state_eq(Filter::default),
        use_state_eq(|| blocks(&(0..0))),
    );
    let (relations, processors) = (case.relation_names(), case.processor_names());
    let only_relation = relations.iter().position(|it| *it == *relation);
    let only = processors.iter().position(|it| *it == *processor);
    let tree = Rc::new(Tree::new(judged, only_relation, only, *filter));
    // A row that was picked among other rows means nothing among these.
    let picked = use_state_eq(|| None::<(Rc<Tree>, usize)>);
    let selected = picked
        .as_ref()
        .filter(|it| it.0 == tree)
        .map(|it| it.1)
        .or(tree.first());
    let places = (*drawn)
        .clone()
        .chain(selected)
        .filter_map(|it| tree.place(it));
    let answered = use_answer(Some(Tuples {
        processor: only.map(|it| processors[it].clone()),
        places: places.collect(),
    }));
    let details = match selected.and_then(|it| tree.row(it)) {
        Some(Row::Tuple(place)) => found(&answered, place).map(|it| pair::tuple(case, it)),
        Some(Row::Relation(index)) => Some(relation_details(judged, index, only)),
        None => Some(pair::explanation(html! { <p>{ advice(*filter) }</p> })),
    };
    let onpick = {
        let (tree, picked, send, report) = (
            tree.clone(),
            picked.setter(),
            case.send().clone(),
            judged.report.clone(),
        );
        move |row| {
            picked.set(Some((tree.clone(), row)));
            if let Some(
                Row::Relation(index)
                | Row::Tuple(Place {
                    relation: index, ..
                }),
            ) = tree.row(row)
            {
                let own = &report.relations[index];
                send.emit(Event::Pick(
                    Some(Selection::Relation(own.name.clone())),
                    Some(own.location.clone()),
                ));
            }
        }
    };
    let header = html! {
        <>
            <div class="element" role="columnheader">
                { term("Tuple", "Two test cases that a relation is judged on: two sources, or a \
                    source and one of its follow-ups, which have numbers.") }
            </div>
            <div class="by" role="columnheader">{ "Processor" }</div>
            <div class="outcome" role="columnheader">
                { term("Outcome", "A tuple is evaluable if it makes the premise true. It has then \
                    passed or failed, as the conclusion says.") }
            </div>
        </>
    };
    let (rows, shown, show) = (tree.rows, judged.clone(), drawn.setter());
    let set = |state: &UseStateHandle<String>| {
        let setter = state.setter();
        Callback::from(move |name| setter.set(name))
    };
    let choose = filter.setter();
    html! {
        <div class="sheet relations">
            <div class="tools flowing">
                { follow_ups::button(case) }
                { select("Relation", Some("All relations"), &relations,
                    only_relation.map_or("", |it| &relations[it]), set(&relation)) }
                if processors.len() > 1 {
                    { select("Processor", Some("All processors"), &processors,
                        only.map_or("", |it| &processors[it]), set(&processor)) }
                }
                { segments("Outcomes to show", *filter, Callback::from(move |it| choose.set(it))) }
            </div>
            <div>{ unjudged(case) }</div>
            <Grid label="Tuples, by relation" class={classes!("tuples", "titled")} {rows} {header}
                {selected} {onpick} onshow={move |rows| show.set(blocks(&rows))}
                row={move |index| row(&shown, tree.row(index), only, &answered)} />
            { details.unwrap_or_else(|| pair::explanation(Html::default())) }
        </div>
    }
}

fn found(answered: &Option<Answered<Tuples>>, place: Place) -> Option<&TupleResult> {
    let answered = answered.as_ref()?;
    let position = answered
        .question()
        .places
        .iter()
        .position(|it| *it == place)?;
    answered.answer().ok()?.get(position)?.as_ref()
}

fn row(
    judged: &Judged,
    row: Option<Row>,
    only: Option<usize>,
    answered: &Option<Answered<Tuples>>,
) -> (Classes, Html) {
    match row {
        Some(Row::Relation(index)) => {
            let (standing, words) = judged.tally(index, only).standing();
            let name = &judged.report.relations[index].name;
            (
                classes!("group"),
                title_cell(Some(verdict(standing)), 0, name, &words),
            )
        }
        Some(Row::Tuple(place)) => {
            let (tuple, (class, words)) = (found(answered, place), outcome(place.outcome));
            let name = tuple.map_or("…".into(), |it| judged.pair_name(&it.models));
            let cells = html! {
                <>
                    { title_cell(None, 1, &name, "") }
                    <div class="by" role="gridcell">
                        <span>{ tuple.map(|it| it.processor.clone()) }</span>
                    </div>
                    <div class="outcome" role="gridcell">{ ornament(class) }{ words }</div>
                </>
            };
            (Classes::new(), cells)
        }
        None => Default::default(),
    }
}

fn relation_details(judged: &Judged, index: usize, only: Option<usize>) -> Html {
    let (relation, tally) = (&judged.report.relations[index], judged.tally(index, only));
    let (standing, words) = tally.standing();
    let idle = count(tally.not_evaluable as u64, "tuple");
    pair::explanation(html! {
        <>
            <p class="verdict">
                { verdict(standing) }<b>{ format!("{} {words}.", relation.name) }</b>
            </p>
            <p class="filled"><code>{ &relation.text }</code></p>
            <p>{ format!("Its premise is false for {idle}. Follow-ups make it true.") }</p>
        </>
    })
}

fn advice(filter: Filter) -> &'static str {
    match filter {
        Filter::Failed => "No tuple fails. Follow-ups try the relations on more pairs.",
        Filter::Passed => "No tuple passes.",
        Filter::NotEvaluable => "No tuple makes a premise false.",
        _ => {
            "No pair of test cases makes a premise true, so nothing is tested yet. Generate \
              follow-ups, which do."
        }
    }
}

fn unjudged(case: &Case) -> Option<Html> {
    let lost = Some(case.judged.report.total.unjudged).filter(|it| *it > 0)?;
    let onclick = case.send().reform(|_| Event::Show(Tab::Processors));
    let tuples = if lost == 1 { "tuple is" } else { "tuples are" };
    Some(html! {
        <div class="remarks">
            { ornament("warning") }
            <p>
                { format!("{} {tuples} not judged, for want of a run or a value. ",
                    grouped(lost as u64)) }
                <button class="link" {onclick}>{ "See which runs" }</button>
            </p>
        </div>
    })
}
