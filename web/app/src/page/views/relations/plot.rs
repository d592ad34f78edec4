//! The Plot tab: an input feature against an output feature, with the violating pairs joined.

use logic::relations::plot::{MOST_PAIRS, Plot, Point};
use logic::relations::tuples::{Place, Tuples};
use logic::words::count;
use tracelight::report::{Outcome, TupleResult};
use yew::prelude::*;

use super::{Case, pair, select};
use crate::ask::use_answer;
use crate::widgets::{empty, pager, use_page};

#[component]
pub(super) fn Chart(case: &Case) -> Html {
    let (judged, relation) = (&case.judged, case.relation);
    let tally = judged.tally(relation, Some(case.processor));
    let place = |offset| Place {
        relation,
        outcome: Outcome::Failed,
        offset,
    };
    let processor = &judged.report.processors[case.processor].name;
    let question = Tuples {
        processor: Some(processor.clone()),
        places: (0..tally.failed.min(MOST_PAIRS)).map(place).collect(),
    };
    let answered = use_answer(Some(question.clone())).filter(|it| *it.question() == question);
    let answers = answered.iter().filter_map(|it| it.answer().ok());
    let failed: Vec<&TupleResult> = answers.flatten().flatten().collect();
    let (page, turn) = use_page(1, failed.len(), 0, None);
    // Features that were chosen for one relation say little of another.
    let chosen = [
        use_state_eq(|| (relation, String::new())),
        use_state_eq(|| (relation, String::new())),
    ];
    let axes = judged.axes(relation);
    let feature = |axis: usize| {
        let wanted = axes[axis]
            .iter()
            .find(|it| *chosen[axis] == (relation, (*it).clone()));
        wanted.or(axes[axis].first()).map(String::as_str)
    };
    let (Some(x), Some(y)) = (feature(0), feature(1)) else {
        return empty(
            "There is nothing to plot",
            "A plot needs an input and an output feature that are not strings.",
        );
    };
    let choose = |axis: usize| {
        let setter = chosen[axis].setter();
        Callback::from(move |name| setter.set((relation, name)))
    };
    let (plot, selected) = (
        judged.plot(relation, case.processor, [x, y], &failed),
        page.items().start,
    );
    let standing = format!(
        "{} {} for {processor}.",
        judged.report.relations[relation].name,
        tally.standing().1
    );
    let label = format!(
        "{y} against {x}, for {}. {standing}",
        count(plot.points.len() as u64, "run")
    );
    let details = failed.get(selected).map(|it| pair::tuple(case, it));
    html! {
        <div class="sheet relations">
            <div class="tools flowing">
                { case.relation_select() }{ case.processor_select() }
                <div class="labelled">
                    { select("Output feature", None, &axes[1], y, choose(1)) }{ "against" }
                    { select("Input feature", None, &axes[0], x, choose(0)) }
                </div>
            </div>
            <div class="scatter">{ picture(&plot, [x, y], label, selected, &turn) }</div>
            <div class="tools key">
                { pager("violating pairs", page, &turn, Html::default()) }
                <ul class="legend">
                    <li>{ sample(false, false) }{ "source" }</li>
                    <li>{ sample(true, false) }{ "follow-up" }</li>
                    <li>{ sample(false, true) }{ "in a violating pair" }</li>
                    if plot.left_out > 0 || tally.failed > MOST_PAIRS {
                        <li>{ "Not all are drawn" }</li>
                    }
                </ul>
            </div>
            { details.unwrap_or_else(|| pair::explanation(html! {
                <>
                    <p><b>{ standing }</b></p>
                    <p>{ "Each mark is one run. A line joins the runs of each failed tuple." }</p>
                </>
            })) }
        </div>
    }
}

/// Places are in per cent, so that marks and words keep their size in a pane of any shape.
fn picture(
    plot: &Plot,
    [x, y]: [&str; 2],
    label: String,
    selected: usize,
    pick: &Callback<usize>,
) -> Html {
    let across = |share: f64| format!("{:.2}%", 100.0 * share);
    let title = |feature: &str, axis: usize| match plot.is_logarithmic[axis] {
        true => format!("{feature} (logarithmic)"),
        false => feature.into(),
    };
    let up = |share: f64| across(1.0 - share);
    let line = |(index, ends): (usize, &Option<[usize; 2]>)| {
        let [from, to] = (*ends)?.map(|it| plot.points[it].at);
        Some(html! {
            <line class={classes!("violation", (index == selected).then_some("lit"))}
                x1={across(from[0])} y1={up(from[1])} x2={across(to[0])} y2={up(to[1])}
                onclick={pick.reform(move |_| index)} />
        })
    };
    let point = |(index, point): (usize, &Point)| {
        let has = |pair: &Option<[usize; 2]>| pair.is_some_and(|it| it.contains(&index));
        let is_lit = plot.pairs.get(selected).is_some_and(has);
        let pair = plot.pairs.iter().position(has);
        html! {
            <svg x={across(point.at[0])} y={up(point.at[1])} class={is_lit.then_some("lit")}
                onclick={pair.map(|pair| pick.reform(move |_| pair))}>
                <@{"title"}>{ &point.title }</@>
                { mark(point.is_follow_up, point.violates) }
            </svg>
        }
    };
    html! {
        <svg role="img" aria-label={label}>
            for (share, words) in &plot.ticks[0] {
                <line x1={across(*share)} x2={across(*share)} y1="0" y2="100%" />
                <text x={across(*share)} y="100%" dy="20" text-anchor="middle">{ words }</text>
            }
            for (share, words) in &plot.ticks[1] {
                <line y1={up(*share)} y2={up(*share)} x1="0" x2="100%" />
                <text y={up(*share)} dx="-12" dy="4" text-anchor="end">{ words }</text>
            }
            <text class="feature" x="50%" y="100%" dy="38" text-anchor="middle">
                { title(x, 0) }
            </text>
            <text class="feature" dx="-12" dy="-14">{ title(y, 1) }</text>
            { for plot.pairs.iter().enumerate().filter_map(line) }
            { for plot.points.iter().enumerate().map(point) }
        </svg>
    }
}

fn mark(is_follow_up: bool, violates: bool) -> Html {
    html! {
        <>
            if violates { <circle class="ring" r="8" /> }
            if is_follow_up {
                <path class={classes!("mark", "follow-up")} d="M0 -5 5 0 0 5 -5 0Z" />
            } else {
                <circle class="mark" r="4" />
            }
        </>
    }
}

fn sample(is_follow_up: bool, violates: bool) -> Html {
    html! { <svg viewBox="-9 -9 18 18" aria-hidden="true">{ mark(is_follow_up, violates) }</svg> }
}
