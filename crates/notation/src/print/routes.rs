//! The forms that can write a class in a context, and the brackets that lead to each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use model::ClassId;
use rustc_hash::FxHashMap;

use crate::grammar::{Form, Grammar, Origin, Pattern};

#[derive(Clone)]
pub(super) struct Route<'a> {
    /// The forms that pass the element through with text of their own, outermost first.
    pub(super) passes: Vec<&'a Form>,
    pub(super) form: &'a Form,
}

pub(super) struct Routes<'a> {
    grammar: &'a Grammar,
    known: FxHashMap<(usize, ClassId), Rc<[Route<'a>]>>,
}

impl<'a> Routes<'a> {
    pub(super) fn new(grammar: &'a Grammar) -> Routes<'a> {
        Routes {
            grammar,
            known: FxHashMap::default(),
        }
    }

    /// Those with the fewest keywords on the way come first, which gives minimal parentheses.
    pub(super) fn find(&mut self, context: usize, class: ClassId) -> Rc<[Route<'a>]> {
        let routes = self.known.entry((context, class));
        Rc::clone(routes.or_insert_with(|| search(self.grammar, context, class).into()))
    }
}

fn search(grammar: &Grammar, start: usize, class: ClassId) -> Vec<Route<'_>> {
    let mut routes = Vec::new();
    let mut seen = vec![false; grammar.contexts.len()];
    let mut ways: Vec<Vec<&Form>> = vec![Vec::new()];
    // Among equals, the alternative that the parser tries first comes first.
    let mut queue = BinaryHeap::from([Reverse((0, Vec::new(), start, 0))]);
    while let Some(Reverse((cost, choices, context, way))) = queue.pop() {
        if std::mem::replace(&mut seen[context], true) {
            continue;
        }
        for (index, form) in grammar.contexts[context].iter().enumerate() {
            let mut passes = ways[way].clone();
            let choices = [&choices[..], &[index]].concat();
            if let Origin::Pass { context, .. } = form.origin {
                let keywords: usize = form.parts.iter().map(keywords).sum();
                passes.extend((!form.parts.is_empty()).then_some(form));
                queue.push(Reverse((cost + keywords, choices, context, ways.len())));
                ways.push(passes);
            } else if form.class(grammar) == Some(class) {
                routes.push(((cost, choices), Route { passes, form }));
            }
        }
    }
    routes.sort_by(|(a, _), (b, _)| a.cmp(b));
    routes.into_iter().map(|(_, route)| route).collect()
}

fn keywords(pattern: &Pattern) -> usize {
    usize::from(pattern.contains(&|part| matches!(part, Pattern::Keyword(_))))
}
