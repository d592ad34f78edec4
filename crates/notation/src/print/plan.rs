//! Chooses how to write one element: the form, and the alternatives in it, that say the most.

mod assign;

use model::{ClassId, ElementId, FeatureId, Store, Value};

use super::Cautions;
use super::piece::Piece;
use super::routes::{Route, Routes};
use super::spell;
use crate::grammar::{Count, Grammar, Mark, Origin, Pattern};

pub(super) struct Planner<'a, 's> {
    pub(super) grammar: &'a Grammar,
    pub(super) store: &'s Store,
    pub(super) routes: &'s mut Routes<'a>,
    pub(super) cautions: &'s Cautions,
    pub(super) element: ElementId,
    /// The features that the form must leave to the suffix.
    pub(super) withheld: Vec<FeatureId>,
    /// Whether a choice of rules for a child is made by planning the child with each.
    pub(super) looks_inside: bool,
}

/// How much of each slot the text says so far.
#[derive(Clone)]
struct Progress {
    slots: Vec<Said>,
    score: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Said {
    /// So many of the first values.
    Values(usize),
    /// A constant has set it, rightly or wrongly, and text may still replace that.
    Constant(bool),
}

impl<'a> Planner<'a, '_> {
    /// The pieces of the element, unless the context has no form left for it.
    pub(super) fn plan(mut self, context: usize) -> Option<Vec<Piece<'a>>> {
        let routes = self.routes.find(context, self.class());
        let plans: Vec<_> = routes.iter().filter_map(|own| self.route(own)).collect();
        let top = plans.iter().map(|(score, _)| *score).max()?;
        let misread = self.cautions.misread.get(&self.element);
        let best = plans.into_iter().filter(|(score, _)| *score == top);
        let mut best: Vec<_> = best.map(|(_, pieces)| pieces).collect();
        // Forms that say the same may still differ in how well their rules suit the children.
        if self.looks_inside && best.len() > 1 {
            best.sort_by_cached_key(|pieces| {
                pieces
                    .chunks(1)
                    .map(|own| self.inner_escapes(own))
                    .sum::<i64>()
            });
        }
        best.into_iter().nth(misread.copied().unwrap_or(0))
    }

    fn route(&mut self, route: &Route<'a>) -> Option<(i64, Vec<Piece<'a>>)> {
        let features = self.grammar.metamodel.features_of(self.class());
        let suffixed =
            |&feature: &FeatureId| self.cautions.suffixed.contains(&(self.element, feature));
        self.withheld = features.iter().copied().filter(suffixed).collect();
        loop {
            let (mut progress, mut pieces) = (self.start(), Vec::new());
            let mut closers = Vec::new();
            for pass in &route.passes {
                let Origin::Pass { before, .. } = pass.origin else {
                    continue;
                };
                self.sequence(&pass.parts[..before], false, &mut progress, &mut pieces)?;
                closers.push(&pass.parts[before..]);
            }
            pieces.push(Piece::Open);
            if let Origin::Wrap {
                assignment, head, ..
            } = route.form.origin
            {
                self.assign(assignment, Some(head), &mut progress, &mut pieces)?;
            }
            // At the top of a file there are no braces to tell that lists take a line an item.
            let parts = &route.form.parts;
            let is_top = route.form.rule == 0 && !parts.iter().any(|part| self.is(part, "{"));
            self.sequence(parts, is_top, &mut progress, &mut pieces)?;
            let unsaid = features.iter().zip(&progress.slots);
            let unsaid: Vec<_> = unsaid
                .filter(|&(&own, &said)| self.is_unsaid(own, said))
                .collect();
            // A suffix replaces a whole list, so the text must not say half of it.
            let halves = unsaid
                .iter()
                .filter(|(_, said)| matches!(said, Said::Values(1..)));
            let before = self.withheld.len();
            self.withheld.extend(halves.map(|(feature, _)| **feature));
            if self.withheld.len() > before {
                continue;
            }
            pieces.push(Piece::End(
                self.element,
                unsaid.iter().map(|(own, _)| **own).collect(),
            ));
            for parts in closers.into_iter().rev() {
                self.sequence(parts, false, &mut progress, &mut pieces)?;
            }
            return Some((progress.score, pieces));
        }
    }

    fn start(&self) -> Progress {
        let count = self.grammar.metamodel.features_of(self.class()).len();
        Progress {
            slots: vec![Said::Values(0); count],
            score: 0,
        }
    }

    fn is_unsaid(&self, feature: FeatureId, said: Said) -> bool {
        match said {
            _ if self.withheld.contains(&feature) => true,
            Said::Constant(is_right) => !is_right,
            Said::Values(0) => spell::is_needed(self.grammar, self.store, self.element, feature),
            Said::Values(count) => count < self.values(feature).len(),
        }
    }

    /// Between braces, and wherever `lines` holds, each repetition and optional group has its line.
    fn sequence(
        &mut self,
        parts: &'a [Pattern],
        mut lines: bool,
        progress: &mut Progress,
        pieces: &mut Vec<Piece<'a>>,
    ) -> Option<()> {
        for part in parts {
            lines = (lines || self.is(part, "{")) && !self.is(part, "}");
            match part {
                Pattern::Repeat(body, count, _) => {
                    self.repeat(body, *count, lines, progress, pieces)?
                }
                _ => self.pattern(part, progress, pieces)?,
            }
        }
        Some(())
    }

    fn pattern(
        &mut self,
        pattern: &'a Pattern,
        progress: &mut Progress,
        pieces: &mut Vec<Piece<'a>>,
    ) -> Option<()> {
        match pattern {
            &Pattern::Keyword(keyword) => {
                pieces.push(Piece::Keyword(&self.grammar.keywords[keyword]))
            }
            &Pattern::Layout(mark) => pieces.push(Piece::Mark(mark)),
            &Pattern::Assign(assignment) => self.assign(assignment, None, progress, pieces)?,
            Pattern::Sequence(parts) => self.sequence(parts, false, progress, pieces)?,
            Pattern::Repeat(body, count, _) => {
                self.repeat(body, *count, false, progress, pieces)?
            }
            Pattern::Choice(alternatives) => {
                let is_assignment = |own: &Pattern| matches!(own, Pattern::Assign(_));
                let compares = self.looks_inside && alternatives.iter().all(is_assignment);
                let attempts = alternatives.iter().rev().filter_map(|alternative| {
                    let (mut after, own) = self.attempt(alternative, progress)?;
                    after.score -= if compares {
                        self.inner_escapes(&own)
                    } else {
                        0
                    };
                    Some((after, own))
                });
                let (best, own) = attempts.max_by_key(|(after, _)| after.score)?;
                *progress = best;
                pieces.extend(own);
            }
            Pattern::Not(_) | Pattern::Matching(_) => {}
            _ => return None,
        }
        Some(())
    }

    fn repeat(
        &mut self,
        body: &'a Pattern,
        count: Count,
        lines: bool,
        progress: &mut Progress,
        pieces: &mut Vec<Piece<'a>>,
    ) -> Option<()> {
        let is_group = matches!(body, Pattern::Sequence(_) | Pattern::Choice(_));
        let lines = lines && (is_group || count != Count::Optional);
        let mut required = count == Count::AtLeastOne;
        loop {
            let attempt = self.attempt(body, progress);
            let gains = |(after, _): &(Progress, _)| required || after.score > progress.score;
            let Some((after, own)) = attempt.filter(gains) else {
                return (!required).then_some(());
            };
            *progress = after;
            if lines && !matches!(own.first(), Some(Piece::Keyword(","))) {
                pieces.push(Piece::Mark(Mark::Newline));
            }
            pieces.extend(own);
            required = false;
            if count == Count::Optional {
                return Some(());
            }
        }
    }

    fn attempt(
        &mut self,
        pattern: &'a Pattern,
        progress: &Progress,
    ) -> Option<(Progress, Vec<Piece<'a>>)> {
        let (mut after, mut pieces) = (progress.clone(), Vec::new());
        self.pattern(pattern, &mut after, &mut pieces)?;
        Some((after, pieces))
    }

    fn values(&self, feature: FeatureId) -> &[Value] {
        match self.grammar.metamodel.is_saved(feature) {
            true => self.store.values(self.element, feature),
            false => &[],
        }
    }

    fn class(&self) -> ClassId {
        self.store.class(self.element)
    }

    fn is(&self, pattern: &Pattern, symbol: &str) -> bool {
        matches!(*pattern, Pattern::Keyword(own) if self.grammar.keywords[own] == symbol)
    }
}
