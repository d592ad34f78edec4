//! What a run tells of itself, for contracts and rankings.

use fixedbitset::FixedBitSet;
use model::{ElementId, FeatureId};
use syntax::{Diagnostic, Span};

use crate::ast::Module;

/// A rule is its index among the module's rules, and a part its index among the parts.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// The rules that fired, with their ancestors.
    pub rules: FixedBitSet,
    /// The parts that were evaluated.
    pub parts: FixedBitSet,
    pub warnings: Vec<Diagnostic>,
    /// What `debug` and `println` have written.
    pub output: Vec<String>,
    /// This and the two below are kept only if the run is asked for details.
    pub links: Vec<Link>,
    pub writes: Vec<Written>,
    pub guards: Vec<Tested>,
}

/// One firing of a rule.
#[derive(Clone, Debug)]
pub struct Link {
    pub rule: usize,
    pub sources: Vec<ElementId>,
    /// Each element with the part that made it.
    pub targets: Vec<(usize, ElementId)>,
}

/// One evaluation of a binding or an assignment, even if its value was undefined or dropped.
#[derive(Clone, Copy, Debug)]
pub struct Written {
    pub element: ElementId,
    pub feature: FeatureId,
    pub part: usize,
    pub link: usize,
}

/// One answer of a guard, on its first source element.
#[derive(Clone, Copy, Debug)]
pub struct Tested {
    pub part: usize,
    pub element: ElementId,
    pub holds: bool,
}

/// A piece of a module that a run evaluates as a whole.
#[derive(Clone, Debug)]
pub struct Part {
    pub kind: PartKind,
    /// The rule in which it is written. A helper has none.
    pub rule: Option<usize>,
    pub span: Span,
    /// The name of its helper, variable or feature. A guard has that of its rule.
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    Guard,
    Target,
    Binding,
    Assignment,
    Helper,
}

/// Those of the rules, and then the helpers.
pub(crate) fn parts(module: &Module) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut add = |kind, rule, span, name: &syntax::Name| {
        let name = name.text.clone();
        parts.push(Part {
            kind,
            rule,
            span,
            name,
        });
    };
    for (index, rule) in module.rules.iter().enumerate() {
        let within = Some(index);
        if let Some(guard) = &rule.guard {
            add(PartKind::Guard, within, guard.span, &rule.name);
        }
        for target in &rule.targets {
            add(PartKind::Target, within, target.span, &target.name);
            for binding in &target.bindings {
                add(PartKind::Binding, within, binding.span, &binding.feature);
            }
        }
        for (_, binding) in rule.assignments() {
            add(PartKind::Assignment, within, binding.span, &binding.feature);
        }
    }
    for helper in &module.helpers {
        add(PartKind::Helper, None, helper.span, &helper.name);
    }
    parts
}
