//! Infers which plain contract deepens which: it repeats the other, and asks for more inside.

use script::ast::{Expression, Form};
use syntax::Span;

use crate::shape::{Quantifier, Shape, conjuncts, shape};
use crate::words::Spliced;

pub(crate) struct Check<'a> {
    pub(crate) text: &'a Spliced,
    pub(crate) expression: &'a Expression,
}

/// What one contract deepens.
#[derive(Default)]
pub(crate) struct Deepening {
    /// The nearest contracts only, and not what those deepen in turn.
    pub(crate) parents: Vec<usize>,
    /// The conditions and collections that it repeats from them.
    pub(crate) repeated: Vec<Span>,
}

struct Comparison<'a> {
    deeper: &'a Spliced,
    general: &'a Spliced,
    /// The variables in scope, as each of the two calls them.
    variables: Vec<(&'a str, &'a str)>,
    repeated: Vec<Span>,
    /// Comparisons that may still be made, since conjunctions multiply them.
    patience: usize,
}

pub(crate) fn infer(checks: &[Check<'_>]) -> Vec<Deepening> {
    let row = |deeper| checks.iter().map(|own| repeats(deeper, own)).collect();
    let table: Vec<Vec<Option<Vec<Span>>>> = checks.iter().map(row).collect();
    // What deepens is longer, which leaves no cycle, and none between two that are the same.
    let length = |own: usize| checks[own].text.spell(checks[own].expression).len();
    let lengths: Vec<usize> = (0..checks.len()).map(length).collect();
    let deepens = |own: usize, other: usize| {
        table[own][other].is_some() && table[other][own].is_none() && lengths[own] > lengths[other]
    };
    let of_contract = |own: usize| {
        let all: Vec<usize> = (0..checks.len()).filter(|&it| deepens(own, it)).collect();
        let is_nearest = |it: &usize| !all.iter().any(|&between| deepens(between, *it));
        let repeated = all.iter().filter_map(|&it| table[own][it].clone());
        Deepening {
            parents: all.iter().copied().filter(is_nearest).collect(),
            repeated: repeated.flatten().collect(),
        }
    };
    (0..checks.len()).map(of_contract).collect()
}

/// The places where `deeper` repeats `general`, if it repeats all of it.
fn repeats<'a>(deeper: &Check<'a>, general: &Check<'a>) -> Option<Vec<Span>> {
    let mut comparison = Comparison {
        deeper: deeper.text,
        general: general.text,
        variables: Vec::new(),
        repeated: Vec::new(),
        patience: 1000,
    };
    let covers = comparison.covers(deeper.expression, general.expression, false);
    covers.then_some(comparison.repeated)
}

impl<'a> Comparison<'a> {
    /// Under a premise of its own, `deeper` singles out a case, in which it may ask something else
    /// of the same collection.
    fn covers(&mut self, deeper: &'a Expression, general: &'a Expression, is_case: bool) -> bool {
        let Some(patience) = self.patience.checked_sub(1) else {
            return false;
        };
        self.patience = patience;
        let known = self.repeated.len();
        let covers = match (shape(deeper), shape(general)) {
            (_, Shape::And(all)) => all.iter().all(|own| self.covers(deeper, own, is_case)),
            (Shape::And(all), _) => all.iter().any(|own| self.covers(own, general, is_case)),
            (Shape::Implies(premise, own), Shape::Implies(other_premise, other)) => {
                self.is_same(premise, other_premise) && self.covers(own, other, false)
            }
            (Shape::Implies(_, own), _) => self.covers(own, general, true),
            (Shape::Each(own), Shape::Each(other)) => self.iterates(&own, &other, is_case),
            _ => self.is_same(deeper, general),
        };
        if !covers {
            self.repeated.truncate(known);
        }
        covers
    }

    fn iterates(&mut self, own: &Quantifier<'a>, other: &Quantifier<'a>, is_case: bool) -> bool {
        let is_alike = own.name == other.name || (own.name, other.name) == ("one", "exists");
        let narrows = |this: &mut Self| {
            let whole = selected_from(own.source).filter(|_| other.name == "exists");
            whole.is_some_and(|whole| this.is_same(whole, other.source))
        };
        if !(is_alike && (self.is_same(own.source, other.source) || narrows(self))) {
            return false;
        }
        let names = (&*own.variable.name.text, &*other.variable.name.text);
        self.variables.push(names);
        let is_innermost = |part: &&Expression| matches!(shape(part), Shape::Other);
        let covers = is_case && conjuncts(other.body).iter().all(is_innermost)
            || self.covers(own.body, other.body, false);
        self.variables.pop();
        covers
    }

    /// Whether two expressions are the same but for the names of their variables.
    fn is_same(&mut self, deeper: &Expression, general: &Expression) -> bool {
        let (own, other) = (self.deeper.spell(deeper), self.general.spell(general));
        let agrees = |index: usize| {
            let is_member = index > 0 && matches!(own[index - 1], "." | "->" | "::");
            let pair = (own[index], other[index]);
            let mut variables = self.variables.iter().rev().filter(|_| !is_member);
            let bound = variables.find(|it| it.0 == pair.0 || it.1 == pair.1);
            bound.map_or(pair.0 == pair.1, |&bound| bound == pair)
        };
        let is_same = own.len() == other.len() && (0..own.len()).all(agrees);
        (self.repeated).extend(is_same.then(|| self.deeper.origin(deeper.span)));
        is_same
    }
}

fn selected_from(source: &Expression) -> Option<&Expression> {
    match &source.form {
        Form::Call(call) if matches!(&*call.name.text, "select" | "reject") => {
            call.receiver.as_ref()
        }
        _ => None,
    }
}
