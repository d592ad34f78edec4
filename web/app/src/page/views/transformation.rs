//! The views of a transformation, and the controls that they share.

mod contracts;
mod graph;
mod matching;
mod models;
mod ranking;
mod rules;

use logic::kinds::Focus;
use logic::outcome::Selection;
use logic::session::Event;
use logic::tabs::Tab;
use logic::transformation::{self, Checked, short_name, without_generated};
use logic::words::file_name;
use tracelight::report::{Diagnostic, Location, Verdict};
use yew::prelude::*;

use super::View;
use super::ladder::{Scorer, name_cell};
use super::problem::anywhere;
use crate::widgets::{Columns, Select, empty, icon};

/// A menu lists so many inputs on each side of the one that is shown.
const INPUTS_LISTED: usize = 500;

/// What each of the views reads.
#[derive(Clone, Properties, PartialEq)]
struct Case {
    checked: Checked,
    /// The contract and the input that the views are about.
    contract: Option<usize>,
    input: usize,
    scorer: Scorer,
}

pub(super) fn panel(view: &View, checked: &Checked) -> Html {
    let focus = &view.session.focus;
    let case = Case {
        checked: checked.clone(),
        contract: checked.contract(focus),
        input: checked.input(focus),
        scorer: Scorer::new(view, &checked.report.formula),
    };
    match (view.session.tab, case.contract) {
        (Tab::Models, _) => html! { <models::Models ..case /> },
        (Tab::Rules | Tab::Matching | Tab::Ranking, _) if checked.report.rules.is_empty() => empty(
            "The transformation has no rules",
            "Write `rule Name { from s : In!Class to t : Out!Class }` in it.",
        ),
        (Tab::Rules, _) => rules::rules(&case),
        (_, None) => empty(
            "There are no contracts",
            "A contract says what every result must be. Write one on each line, such as \
             `SrcA.allInstances()->size() = TrgB.allInstances()->size()` for a source class `A` and \
             a target class `B`. Meanwhile, Models shows what the transformation makes.",
        ),
        (Tab::Graph, Some(contract)) => graph::graph(&case, contract),
        (Tab::Matching, Some(contract)) => html! { <matching::Matching {case} {contract} /> },
        (Tab::Ranking, Some(contract)) => html! { <ranking::Ranking {case} {contract} /> },
        (_, Some(contract)) => html! { <contracts::Contracts {case} {contract} /> },
    }
}

/// What a view reads that needs a contract.
#[derive(Properties, PartialEq)]
struct ContractProps {
    case: Case,
    contract: usize,
}

impl Case {
    fn send(&self) -> &Callback<Event> {
        &self.scorer.send
    }

    fn selected_rule(&self) -> Option<usize> {
        self.checked.selected_rule(self.scorer.selection.as_ref())
    }

    fn pick_contract(&self) -> Callback<usize> {
        let report = self.checked.report.clone();
        self.send().reform(move |index: usize| {
            let contract = &report.contracts[index];
            let selection = Selection::Contract(contract.name.clone());
            Event::Pick(Some(selection), Some(contract.location.clone()))
        })
    }

    fn pick_rule(&self) -> Callback<usize> {
        let report = self.checked.report.clone();
        self.send().reform(move |index: usize| {
            let rule = &report.rules[index];
            Event::Pick(
                Some(Selection::Rule(rule.rule.clone())),
                Some(rule.location.clone()),
            )
        })
    }

    fn pick_input(&self) -> Callback<usize> {
        let report = self.checked.report.clone();
        self.send().reform(move |index: usize| {
            let input = Some(report.inputs[index].input.clone());
            Event::Focus(Focus { check: None, input })
        })
    }

    fn go(&self) -> Callback<Location> {
        self.send()
            .reform(|location| Event::Pick(None, Some(location)))
    }

    fn problem(&self, problem: &Diagnostic) -> Html {
        anywhere(&without_generated(problem), &self.go())
    }

    /// Words that show their place in an editor when they are pressed.
    fn place(&self, words: Html, location: &Location) -> Html {
        let location = location.clone();
        html! { <button class="link" onclick={self.go().reform(move |_| location.clone())}>{ words }</button> }
    }

    fn contract_link(&self, name: &str) -> Option<Html> {
        let index = self.checked.contract_named(name)?;
        Some(
            html! { <button class="link" onclick={self.pick_contract().reform(move |_| index)}>{ name }</button> },
        )
    }

    fn rule_link(&self, name: &str) -> Option<Html> {
        let index = self.checked.rule_named(name)?;
        Some(html! {
            <button class="link" onclick={self.pick_rule().reform(move |_| index)}><code>{ name }</code></button>
        })
    }

    fn tab_link(&self, words: &str, tab: Tab) -> Html {
        html! { <button class="link" onclick={self.send().reform(move |_| Event::Show(tab))}>{ words }</button> }
    }

    fn rule_cell(&self, rule: usize) -> Html {
        let rule = &self.checked.report.rules[rule];
        name_cell(Some(rule.location.line), &rule.rule, "")
    }

    fn contract_menu(&self) -> Option<Html> {
        let contracts = self.checked.report.contracts.iter().enumerate();
        let options =
            contracts.map(|(index, it)| (index, Some(self.checked.standing(index).0), &*it.name));
        Some(menu(
            "Contract",
            options,
            self.contract?,
            self.pick_contract(),
        ))
    }

    fn input_menu(&self) -> Html {
        let inputs = self.checked.report.inputs.iter().enumerate();
        let near = inputs.filter(|it| it.0.abs_diff(self.input) <= INPUTS_LISTED);
        let verdict = |input| Some(self.checked.verdict(self.contract?, input));
        let options = near.map(|(index, it)| (index, verdict(index), file_name(&it.input)));
        menu("Input", options, self.input, self.pick_input())
    }

    /// A column for each input, headed by its name and by the verdict of a contract if one is given.
    fn input_columns(
        &self,
        contract: Option<usize>,
        cell: impl Fn(&Checked, usize, usize) -> Html + 'static,
    ) -> Columns {
        let (headings, cells) = (self.checked.clone(), self.checked.clone());
        let (pick, pick_cell) = (self.pick_input(), self.pick_input());
        Columns {
            count: self.checked.report.inputs.len(),
            selected: Some(self.input),
            heading: Callback::from(move |input: usize| {
                let name = &headings.report.inputs[input].input;
                html! {
                    <button class="caption" tabindex="-1" title={name.clone()} onclick={pick.reform(move |_| input)}>
                        <span class="name">{ short_name(name) }</span>
                        { contract.map(|it| verdict(headings.verdict(it, input))) }
                    </button>
                }
            }),
            cell: Callback::from(move |(row, input): (usize, usize)| {
                let onclick = pick_cell.reform(move |_| input);
                Some(html! { <span class="fill" {onclick}>{ cell(&cells, row, input) }</span> })
            }),
        }
    }
}

fn verdict(verdict: Verdict) -> Html {
    icon(transformation::verdict(verdict))
}

fn menu<'a>(
    label: &'static str,
    options: impl Iterator<Item = (usize, Option<Verdict>, &'a str)>,
    chosen: usize,
    pick: Callback<usize>,
) -> Html {
    let option = |(index, verdict, name): (usize, Option<Verdict>, &str)| {
        let sign = verdict.map_or("", |verdict| match verdict {
            Verdict::Pass => "✓ ",
            Verdict::Fail => "✗ ",
            _ => "– ",
        });
        html! { <option key={index} value={index.to_string()}>{ sign }{ name }</option> }
    };
    let onchange = move |value: String| value.parse().into_iter().for_each(|it| pick.emit(it));
    html! {
        <div class="labelled">
            <span>{ label }</span>
            <Select {label} value={chosen.to_string()} {onchange}>{ for options.map(option) }</Select>
        </div>
    }
}
