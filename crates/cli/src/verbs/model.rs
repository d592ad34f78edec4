//! The verbs that need no suite: `check`, `run` and `query`.

use serde_json::json;
use tracelight::report::{Kind, Severity};
use tracelight::{Spectrum, TransformationSetup};

use super::{Outcome, open, transform};
use crate::arguments::Input;
use crate::console::{Console, Exit};
use crate::disk::Disk;
use crate::page::{BOLD, GREEN, PLAIN, RED, YELLOW, counted};

pub(super) fn check(console: &mut Console, input: &Input) -> Outcome {
    let path = transform::spelt(&input.path);
    let kind = (input.language.is_none()).then(|| Kind::of(&Disk::default(), &path));
    let diagnostics = match kind {
        Some(Kind::Transformation) => {
            let mut setup = TransformationSetup::default();
            setup.path = path;
            transform::open(console, &setup).0.diagnostics()
        }
        Some(Kind::Relations) => super::metamorphic::check(console, input)?,
        Some(Kind::Spectrum) => {
            let spectrum = Spectrum::open(Disk::default(), &[path], None);
            console.texts.spectrum.insert(spectrum).diagnostics()
        }
        _ => open(console, input, &[])?.workspace.diagnostics(),
    };
    let errors = diagnostics
        .iter()
        .filter(|own| own.severity == Severity::Error)
        .count();
    let warnings = counted(diagnostics.len() - errors, "warning");
    console.complain(&diagnostics);
    console.answer(
        &json!({ "diagnostics": diagnostics }),
        |page, _| match errors {
            0 if diagnostics.is_empty() => page.say(GREEN, "No errors and no warnings."),
            0 => page.say(YELLOW, format!("No errors, {warnings}.")),
            _ => page.say(RED, format!("{}, {warnings}.", counted(errors, "error"))),
        },
    );
    Ok(if errors == 0 {
        Exit::Well
    } else {
        Exit::BadInput
    })
}

pub(super) fn run(console: &mut Console, input: &Input) -> Outcome {
    let workspace = open(console, input, &[])?.workspace;
    console.warn(&workspace);
    let report = workspace.run()?;
    console.answer(&report, |page, _| {
        report.output.iter().for_each(|line| page.say(PLAIN, line));
        page.gap();
        let ending = if report.problem.is_some() {
            "Stopped"
        } else {
            "Finished"
        };
        let end = if report.lines.is_empty() { '.' } else { ':' };
        page.say(
            BOLD,
            format!("{ending} after {}{end}", counted(report.steps, "step")),
        );
        report
            .lines
            .iter()
            .for_each(|line| page.say(PLAIN, format!("  {line}")));
    });
    console.complain(&report.problem);
    Ok(if report.problem.is_none() {
        Exit::Well
    } else {
        Exit::BadInput
    })
}

/// Shows no warnings, since finding them would run the language's checks on the whole model.
pub(super) fn query(console: &mut Console, input: &Input, expression: String) -> Outcome {
    let report = open(console, input, &[])?.workspace.query(&expression);
    console.texts.query = expression;
    let report = report?;
    console.answer(&report, |page, _| page.say(PLAIN, &report.text));
    Ok(Exit::Well)
}
