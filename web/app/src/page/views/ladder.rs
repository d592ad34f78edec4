//! A ranking before and after its ties were broken, for rules and for ready spectra.

use std::rc::Rc;

use logic::ladder::{Ladder, Rung};
use logic::outcome::{RankingRow, Selection};
use logic::protocol::Choices;
use logic::session::Event;
use logic::words;
use tracelight::Convention;
use tracelight::report::{Counts, Formula};
use yew::prelude::*;

use super::View;
use super::ranking::explanation::working;
use crate::widgets::{Grid, Select, prose, term};

/// What a view needs to show and to change how things are ranked.
#[derive(Clone, PartialEq)]
pub(super) struct Scorer {
    pub choices: Choices,
    pub selection: Option<Selection>,
    pub send: Callback<Event>,
    formulas: Rc<[Formula]>,
    /// The name of the one that gave the results on screen.
    formula: String,
}

impl Scorer {
    pub(super) fn new(view: &View, formula: &str) -> Scorer {
        Scorer {
            choices: view.session.choices.clone(),
            selection: view.session.selection.clone(),
            send: view.send.clone(),
            formulas: view.session.formulas[..].into(),
            formula: formula.into(),
        }
    }

    /// What a control does with its value.
    pub(super) fn change<T: 'static>(&self, change: fn(&mut Choices, T)) -> Callback<T> {
        let choices = self.choices.clone();
        self.send.reform(move |value| {
            let mut choices = choices.clone();
            change(&mut choices, value);
            Event::Choose(choices)
        })
    }

    pub(super) fn formula_menu(&self) -> Html {
        html! {
            <div class="labelled">
                { term("Formula", "Spectrum-based fault localization: a formula scores each \
                    thing by the failing and the passing runs that reach it.") }
                <Select label="Formula" onchange={self.send.reform(Event::Formula)}
                    value={self.choices.scoring.formula.clone().unwrap_or(self.formula.clone())}>
                    for formula in &*self.formulas {
                        <option value={formula.name.clone()}>{ &formula.title }</option>
                    }
                </Select>
            </div>
        }
    }

    pub(super) fn formula_tools(&self) -> Html {
        let scoring = &self.choices.scoring;
        let toggle = self.change(|choices, _: yew::Event| {
            choices.scoring.convention = match choices.scoring.convention {
                Convention::Textbook => Convention::Troya,
                _ => Convention::Textbook,
            };
        });
        html! {
            <>
                { self.formula_menu() }
                <div class="tick">
                    <input type="checkbox" aria-label="As published" onchange={toggle}
                        checked={scoring.convention == Convention::Troya} />
                    { term("As published", "Scores as the tool of Troya et al. does, which published \
                        tables follow: a zero denominator gives 1, not ∞.") }
                </div>
            </>
        }
    }

    /// The table, and how the selected row or else the first comes by its rank. `breaker` says
    /// what orders equal scores.
    pub(super) fn ladder(&self, ladder: &Rc<Ladder>, breaker: &'static str) -> Html {
        let selected = self.selection.as_ref().and_then(|it| ladder.row_of(it));
        let rung = selected
            .and_then(|row| ladder.rung(row))
            .or(ladder.rungs.first());
        html! {
            <>
                { self.table(ladder, selected, breaker) }
                { rung.map(|rung| self.explanation(ladder, rung, breaker)) }
            </>
        }
    }

    fn table(&self, ladder: &Rc<Ladder>, selected: Option<usize>, breaker: &str) -> Html {
        let Ladder { noun, trial, .. } = **ladder;
        let is_weighed = ladder.rungs.iter().any(|it| it.weight.is_some());
        let has_before = is_weighed || ladder.is_reordered();
        let heading = |class: &'static str, name: &str, meaning: String| {
            html! { <div {class} role="columnheader">{ term(name, &meaning) }</div> }
        };
        let header = html! {
            <>
                { heading("rank", "Rank", format!("How many {noun}s you read, from the top, to come \
                    to this one. Those that tie share a range.")) }
                if has_before {
                    { heading("before", "Before", "Its rank by the score alone, before ties were \
                        broken.".into()) }
                }
                <div class="element" role="columnheader"><span class="sentence">{ noun }</span></div>
                { heading("count", "Failing", format!("How many failing {trial}s reach it (ncf).")) }
                { heading("count", "Passing", format!("How many passing {trial}s reach it (ncs).")) }
                { heading("score", "Score", format!("Suspiciousness: high if failing {trial}s reach \
                    it and passing ones do not.")) }
                if is_weighed {
                    { heading("weight", breaker, "Among equal scores, the higher value goes first. \
                        The Matching tab explains it.".into()) }
                }
            </>
        };
        let (picked, drawn, send) = (ladder.clone(), ladder.clone(), self.send.clone());
        let onpick = move |row| {
            if let Some(rung) = picked.rung(row) {
                send.emit(pick(rung));
            }
        };
        let class = classes!(
            "ranking",
            "ladder",
            (ladder.rungs.len() > 999).then_some("long")
        );
        html! {
            <Grid key={noun} label={format!("The {noun}s, most suspicious first")} {class}
                rows={ladder.rows.len()} {header} {selected} {onpick}
                row={move |index| row(&drawn, index, has_before)} />
        }
    }

    fn explanation(&self, ladder: &Ladder, rung: &Rung, breaker: &str) -> Html {
        let (
            Counts {
                ncf, nuf, ncs, nus, ..
            },
            standing,
        ) = (rung.counts, &rung.standing);
        let (noun, exam) = (ladder.noun, &standing.exam);
        let formula = self.formulas.iter().find(|it| it.name == self.formula);
        // The published convention is not what the definition says.
        let formula = formula.filter(|_| self.choices.scoring.convention == Convention::Textbook);
        html! {
            <div class="explanation">
                <p><b>{ format!("Rank {}: ", rung.rank()) }</b><code>{ &rung.text }</code></p>
                <p>
                    { ladder.evidence(rung) }
                    if rung.is_moved() {
                        { format!(" By its score alone it has rank {}, and {breaker} breaks that \
                            tie.", rung.rank_by_score()) }
                    }
                    { " If the fault is here, the " }
                    { term("EXAM", &format!("The share of the {noun}s that you examine, from the \
                        top, until you come to the fault. Lower is better.")) }
                    { " is " }<b>{ format!("{:.4}", exam.average) }</b>
                    if standing.rank < standing.worst {
                        { format!(" on average, {:.4} at best and {:.4} at worst", exam.best, exam.worst) }
                    }
                    { "." }
                </p>
                { formula.map(|it| working(it, [ncf, nuf, ncs, nus], standing.score)) }
            </div>
        }
    }
}

pub(super) fn pick(rung: &Rung) -> Event {
    Event::Pick(Some(rung.selection.clone()), rung.location.clone())
}

/// The cell that names a row: its line, its text, and a word about it.
pub(super) fn name_cell(line: Option<u32>, text: &str, aside: &str) -> Html {
    html! {
        <div class="element" role="rowheader" title={format!("{text} {aside}")} style="--depth: 0">
            <span class="line">{ line }</span>
            <code>{ text }</code>
            <span class="class">{ aside }</span>
        </div>
    }
}

fn row(ladder: &Ladder, index: usize, has_before: bool) -> (Classes, Html) {
    let rung = match ladder.rows[index] {
        RankingRow::Element(index) => &ladder.rungs[index],
        RankingRow::Tie(index) => {
            let tie = &ladder.ties[index];
            let count = words::count((tie.worst - tie.best + 1) as u64, ladder.noun);
            let cell = html! {
                <div role="gridcell" title={tie.reason.clone()}>
                    <b>{ count }{ " tie: " }</b>{ prose(&tie.reason) }
                </div>
            };
            return (classes!("tie"), cell);
        }
    };
    let (counts, standing) = (rung.counts, &rung.standing);
    let share = |part: u32, rest: u32| format!("{part} of {}", u64::from(part) + u64::from(rest));
    let heat = format!("--heat-share: {:.3}", ladder.scale.heat(standing.score));
    let cells = html! {
        <>
            <div class="rank" role="gridcell"><span>{ rung.rank() }</span></div>
            if has_before {
                <div class={classes!("before", rung.is_moved().then_some("moved"))} role="gridcell">
                    { rung.rank_by_score() }
                </div>
            }
            { name_cell(rung.location.as_ref().map(|it| it.line), &rung.text, &rung.aside) }
            <div class="count" role="gridcell">{ share(counts.ncf, counts.nuf) }</div>
            <div class="count" role="gridcell">{ share(counts.ncs, counts.nus) }</div>
            <div class="score" role="gridcell">
                <span class="heat" style={heat} />{ standing.score.to_string() }
            </div>
            if let Some(weight) = rung.weight {
                <div class="weight" role="gridcell">{ format!("{weight:.2}") }</div>
            }
        </>
    };
    let (first, tied) = (standing.rank == 1, standing.rank < standing.worst);
    (
        classes!(first.then_some("first"), tied.then_some("tied")),
        cells,
    )
}
