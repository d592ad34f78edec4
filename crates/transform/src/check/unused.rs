//! The helpers and rules that no run can reach.

use rustc_hash::FxHashMap;
use script::ast::{Expression, Form};
use syntax::{Diagnostic, Severity, Span};

use crate::ast::{Module, RuleKind, descendants};
use crate::lower::is_module_attribute;

/// Makes a warning of each error in them. Published modules have leftovers that no longer fit
/// their metamodels, and run all the same.
pub(crate) fn forgive_unused(module: &Module, problems: &mut [Diagnostic]) {
    let mut unused: FxHashMap<&str, Vec<(Span, Vec<&Expression>)>> = FxHashMap::default();
    let mut pending: Vec<&Expression> = Vec::new();
    for helper in &module.helpers {
        if is_module_attribute(helper) {
            pending.push(&helper.body);
        } else {
            let namesakes = unused.entry(&helper.name.text).or_default();
            namesakes.push((helper.span, vec![&helper.body]));
        }
    }
    for rule in &module.rules {
        let is_callable = matches!(
            rule.kind,
            RuleKind::Lazy | RuleKind::UniqueLazy | RuleKind::Called
        );
        let is_it = |own: &Option<syntax::Name>| own.iter().any(|own| own.text == rule.name.text);
        let has_kin = rule.parent.is_some() || module.rules.iter().any(|own| is_it(&own.parent));
        if is_callable && !has_kin {
            let namesakes = unused.entry(&rule.name.text).or_default();
            namesakes.push((rule.span, rule.expressions()));
        } else {
            pending.extend(rule.expressions());
        }
    }
    while let Some(expression) = pending.pop() {
        for inner in descendants(expression) {
            let name = match &inner.form {
                Form::Feature(_, name) => name,
                Form::Call(call) => &call.name,
                _ => continue,
            };
            let reached = unused.remove(&*name.text).unwrap_or_default();
            pending.extend(reached.into_iter().flat_map(|(_, all)| all));
        }
    }
    for problem in problems {
        let holds = |outer: Span, inner: Span| {
            outer.file == inner.file && outer.range().contains(&inner.range().start)
        };
        let mut spans = unused.values().flatten();
        if (problem.span).is_some_and(|span| spans.any(|own| holds(own.0, span))) {
            problem.severity = Severity::Warning;
        }
    }
}
