//! Contracts: their verdicts, the most general failures in full, and the matching tables.

use tracelight::report::{ContractResult, ContractsReport, RuleRank, Violation};

use super::spectrum::{HEADS, heads, legend, row, ties};
use super::{CELL, Texts, diagnostic, label, place};
use crate::page::Align::{Left, Right};
use crate::page::{BOLD, DIM, GREEN, PLAIN, Page, RED, YELLOW, counted, cut, piece};

/// The most violations and stopped runs that are spelt out.
const EXAMPLES: usize = 3;

pub(crate) fn contracts(page: &mut Page, texts: &Texts, report: &ContractsReport, top: usize) {
    page.gap();
    let verdicts = report.contracts.iter().map(|own| {
        let (word, remark) = verdict(report, own);
        vec![word, piece(PLAIN, &own.name), piece(PLAIN, remark)]
    });
    page.table(&[], verdicts.collect());
    let stopped: Vec<_> = report
        .inputs
        .iter()
        .filter(|own| own.problem.is_some())
        .collect();
    for input in stopped.iter().take(EXAMPLES) {
        page.gap();
        page.say(BOLD, format!("The transformation stops on {}", input.input));
        input
            .problem
            .iter()
            .for_each(|own| diagnostic(page, texts, own));
    }
    if stopped.len() > EXAMPLES {
        page.say(
            DIM,
            format!(
                "… and on {}.",
                counted(stopped.len() - EXAMPLES, "more input")
            ),
        );
    }
    let failing: Vec<_> = report
        .contracts
        .iter()
        .filter(|own| !own.failing.is_empty())
        .collect();
    for contract in failing.iter().filter(|own| own.follows.is_none()) {
        failure(page, texts, contract, top);
    }
    page.gap();
    let (all, inputs) = (
        report.contracts.len(),
        counted(report.inputs.len(), "input"),
    );
    if failing.is_empty() {
        return page.say(GREEN.bold(), format!("Every contract holds on {inputs}."));
    }
    page.say(
        RED.bold(),
        format!("{} of {all} contracts fail, on {inputs}.", failing.len()),
    );
    legend(page, &report.formula, report.tie_break);
    page.say(
        DIM,
        "Failing and Passing count the inputs on which the rule or the part matters.",
    );
}

fn verdict(report: &ContractsReport, contract: &ContractResult) -> (crate::page::Piece, String) {
    let (failing, skipped) = (contract.failing.len(), &contract.skipped);
    let mut remarks = Vec::new();
    if failing > 0 {
        let like = contract
            .follows
            .as_ref()
            .map(|own| format!(", where {own} fails too"));
        let inputs = counted(report.inputs.len(), "input");
        remarks.push(format!(
            "on {failing} of {inputs}{}",
            like.unwrap_or_default()
        ));
    }
    if let Some(first) = skipped.first() {
        let mut causes: Vec<&str> = skipped.iter().map(|own| own.because.as_str()).collect();
        causes.sort_by_key(|own| (*own != first.because, *own));
        causes.dedup();
        let inputs = counted(skipped.len(), "input");
        remarks.push(format!(
            "skipped on {inputs}, where {} fails",
            causes.join(" or ")
        ));
    }
    let word = match (failing, skipped.len()) {
        (0, 0) => piece(GREEN.bold(), "PASS"),
        (0, _) => piece(YELLOW.bold(), "SKIP"),
        _ => piece(RED.bold(), "FAIL"),
    };
    (word, remarks.join("; "))
}

fn failure(page: &mut Page, texts: &Texts, contract: &ContractResult, top: usize) {
    page.gap();
    let place_of_check = format!("  {}", place(Some(&contract.location)));
    page.line([
        piece(RED.bold(), &contract.name),
        piece(DIM, place_of_check),
    ]);
    let mut said = None;
    for violation in contract.violations.iter().take(EXAMPLES) {
        if said.replace(&violation.location) != Some(&violation.location) {
            page.say(PLAIN, format!("Not true: {}", violation.condition));
        }
        page.say(PLAIN, format!("  {}", culprit(violation)));
    }
    if contract.violations.len() > EXAMPLES {
        page.say(DIM, "  … and more, which `--format json` lists");
    }
    if let Some(problem) = contract
        .violations
        .iter()
        .find_map(|own| own.problem.as_ref())
    {
        diagnostic(page, texts, problem);
    }
    page.gap();
    let mut rows = vec![heads(HEADS.into_iter().chain(["CC", "RC", "RCR", "Rule"]))];
    rows.extend(contract.rules.iter().take(top).filter_map(|own| {
        let shares = [own.cc, own.rc, own.rcr].map(|share| format!("{share:.2}"));
        let rest = shares.into_iter().chain([own.rule.clone()]);
        Some(row(own.standing.as_ref()?, own.counts, rest))
    }));
    page.table(&[Right; 7], rows);
    ties(page, &contract.ties, top);
    if contract.parts.is_empty() {
        return;
    }
    page.gap();
    let mut rows = vec![heads(HEADS.into_iter().chain([
        "Place",
        "Rule",
        "Inside the rules",
    ]))];
    rows.extend(contract.parts.iter().take(top).map(|own| {
        let rule = own.rule.clone().unwrap_or_default();
        let part = format!("{} {}", own.kind, cut(&own.text, CELL));
        row(
            &own.standing,
            own.counts,
            [place(Some(&own.location)), rule, part],
        )
    }));
    page.table(&[Right; 4], rows);
}

fn culprit(violation: &Violation) -> String {
    let input = &violation.input;
    match &violation.element {
        None => format!("in {input}"),
        Some(own) if own.location.is_none() => {
            format!("for {} in the result of {input}", label(own))
        }
        Some(own) => format!("for {} at {}", label(own), place(own.location.as_ref())),
    }
}

pub(crate) fn matching(page: &mut Page, report: &ContractsReport) {
    let of_rules = report.rules.iter().map(|own| (&own.rule, &own.footprint));
    let of_contracts = report
        .contracts
        .iter()
        .map(|own| (&own.name, &own.footprint));
    let footprints = of_rules.chain(of_contracts);
    let footprints = footprints.map(|own| vec![piece(BOLD, own.0), piece(PLAIN, own.1.join(" "))]);
    page.table(&[], footprints.collect());
    let mut table = |title: &str, share: fn(&RuleRank) -> f64| {
        let names = report.rules.iter().map(|own| own.rule.as_str());
        let mut rows = vec![heads([title].into_iter().chain(names.clone()))];
        rows.extend(report.contracts.iter().map(|contract| {
            let highest = contract.rules.iter().map(share).fold(0.0, f64::max);
            let cells = names.clone().map(|name| {
                let value = contract
                    .rules
                    .iter()
                    .find(|own| own.rule == name)
                    .map_or(0.0, share);
                piece(
                    if value == highest { BOLD } else { PLAIN },
                    format!("{value:.2}"),
                )
            });
            [piece(PLAIN, &contract.name)]
                .into_iter()
                .chain(cells)
                .collect()
        }));
        page.gap();
        page.table(
            &[vec![Left], vec![Right; report.rules.len()]].concat(),
            rows,
        );
    };
    table("CC", |own| own.cc);
    table("RC", |own| own.rc);
    table("RCR", |own| own.rcr);
    let mut rows = vec![heads(["Contract", "Best match by CC"])];
    rows.extend(report.contracts.iter().map(|own| {
        vec![
            piece(PLAIN, &own.name),
            piece(PLAIN, own.best_match.join(", ")),
        ]
    }));
    page.gap();
    page.table(&[], rows);
}
