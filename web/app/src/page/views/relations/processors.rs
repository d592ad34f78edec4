//! The Processors tab: each run with its outputs, and the way in for outputs recorded elsewhere.

use logic::errand::Product;
use logic::relations::tables::{Run, duty};
use logic::session::{Command, Event};
use logic::words::count;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Case, feature_columns, labelled, pair, title_cell};
use crate::browser;
use crate::views::problem::anywhere;
use crate::widgets::{Grid, empty, icon, term};

#[component]
pub(super) fn Processors(case: &Case) -> Html {
    let (judged, info) = (&case.judged, &case.judged.report.processors[case.processor]);
    let runs = use_memo((judged.clone(), case.processor), |(judged, it)| {
        judged.runs(*it)
    });
    let picked = use_state_eq(Vec::<String>::new);
    let selected = runs
        .iter()
        .position(|it| it.models == *picked)
        .or((!runs.is_empty()).then_some(0));
    let (listed, pick) = (runs.clone(), picked.setter());
    let onpick = move |row: usize| pick.set(listed[row].models.clone());
    let valued = runs.clone();
    let columns = feature_columns(&judged.outline.outputs, move |row, feature| {
        valued.get(row)?.ran.as_ref()?.outputs.get(feature).cloned()
    });
    let (named, drawn) = (judged.clone(), runs.clone());
    let row = move |row: usize| {
        let run = &drawn[row];
        let sign = run.problems.first().map(|it| match it.cause.is_error() {
            true => icon(("fail", "went wrong")),
            false => icon(("warning", "still needed")),
        });
        let relation = run
            .models
            .iter()
            .find_map(|it| named.model(it)?.relation.as_deref());
        (
            Classes::new(),
            title_cell(
                sign,
                0,
                &named.case_name(&run.models),
                relation.unwrap_or_default(),
            ),
        )
    };
    let header = html! {
        <div class="element" role="columnheader">
            { term("Test case",
                "One model of each metamodel. It runs once, however many tuples it is in.") }
        </div>
    };
    html! {
        <div class="sheet relations">
            <div class="tools flowing">
                { labelled("Processor", case.processor_select()) }
                <p class="intro">
                    { duty(info.kind) }
                    for (key, value) in &info.metadata { { format!(" {key}: {value}.") } }
                </p>
            </div>
            <Recording ..case.clone() />
            <Grid label="Runs" class={classes!("wide", "titled")} rows={runs.len()} {header}
                {selected} {onpick} {row} columns={Some(columns)} />
            { pair::explanation(selected.map(|it| details(case, &runs[it])).unwrap_or_default()) }
        </div>
    }
}

pub(super) fn none(case: &Case) -> Html {
    html! {
        <div class="sheet relations">
            <Recording ..case.clone() />
            { empty("Nothing runs the models yet", "Run them elsewhere, fill in the blank CSV, \
                and add it here. Or add a `.processor` file under Files, which names a language \
                or a transformation.") }
        </div>
    }
}

#[component]
fn Recording(case: &Case) -> Html {
    let (input, brought) = (use_node_ref(), case.send().reform(Event::Brought));
    let onchange = move |event: yew::Event| {
        browser::deliver(
            browser::read_chosen(&event.target_unchecked_into()),
            brought.clone(),
        );
    };
    let chooser = input.clone();
    let choose = move |_| {
        chooser
            .cast::<HtmlInputElement>()
            .into_iter()
            .for_each(|it| it.click())
    };
    let blank = case
        .send()
        .reform(|_| Event::Command(Command::Produce(Product::Blank)));
    let needed = case.judged.runs_needed();
    html! {
        <div class="tools flowing">
            <input ref={input} id="outputs" type="file" accept=".csv"
                hidden=true multiple=true {onchange} />
            <button class="button" onclick={choose}
                title="A CSV file with a row for each run. You can also drop it on the page.">
                { "Add recorded outputs" }
            </button>
            if needed != Some(0) {
                <button class="button" onclick={blank}
                    title="A row for each run that is still needed">
                    { "Save a blank CSV" }
                </button>
            }
            <p class="intro">{ match needed {
                None => "For a simulator that runs elsewhere".into(),
                Some(0) => "Every run is recorded".into(),
                Some(runs) => format!("{} still needed", count(runs as u64, "run")),
            } }</p>
        </div>
    }
}

fn details(case: &Case, run: &Run) -> Html {
    let (go, generated) = (
        case.send().reform(Event::Goto),
        run.ran.as_ref().and_then(|it| it.generated.as_ref()),
    );
    html! {
        <>
            <p class="models">
                <b>{ "Test case:" }</b>
                { for run.models.iter().filter_map(|it| pair::link(&case.judged, it, case.send())) }
            </p>
            for lost in &run.problems {
                <div class={(!lost.cause.is_error()).then_some("is-inconclusive")}>
                    <div class="finding">{ anywhere(&lost.problem, &go) }</div>
                </div>
                <p>{ format!("This costs {} of {}.",
                    count(lost.tuples as u64, "tuple"), lost.relations.join(", ")) }</p>
            }
            if let Some(generated) = generated {
                <p>{ "The processor makes this input of it:" }</p>
                <pre class="filled">{ generated.trim() }</pre>
            }
        </>
    }
}
