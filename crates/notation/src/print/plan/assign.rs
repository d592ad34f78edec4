//! Plans one assignment, and scores what it says.

use model::{FeatureId, Value};

use super::{Planner, Progress, Said};
use crate::grammar::Source;
use crate::print::piece::{Link, MISSING, Piece};
use crate::print::spell;

/// Saying a value outweighs the escapes that it takes to get to it.
const SAID: i64 = 100;
const ESCAPE: i64 = 10;

impl<'a> Planner<'a, '_> {
    /// Writes the next value of a feature, or the mark for a missing one. An action's `current` is
    /// written in the context `head`.
    pub(super) fn assign(
        &mut self,
        id: usize,
        head: Option<usize>,
        progress: &mut Progress,
        pieces: &mut Vec<Piece<'a>>,
    ) -> Option<()> {
        let (metamodel, assignment) = (&self.grammar.metamodel, &self.grammar.assignments[id]);
        let feature = metamodel.feature(self.class(), &assignment.feature)?;
        let slot = metamodel.slot(self.class(), feature)?;
        let (said, is_many) = (progress.slots[slot], metamodel[feature].is_many());
        let index = if let Said::Values(count) = said {
            count
        } else {
            0
        };
        let value = self.values(feature).get(index).copied();
        let was_right = match said {
            Said::Constant(is_right) => is_right,
            Said::Values(_) => !is_many && !self.store.is_set(self.element, feature),
        };
        let gain = |is_right: bool| SAID * (i64::from(is_right) - i64::from(was_right));
        let is_open = !self.withheld.contains(&feature);
        match &assignment.source {
            Source::Constant { text, keywords } => {
                let is_right = value.is_some_and(|value| spell::means(self.store, text, value));
                if *keywords == 0 && !is_many && index == 0 {
                    progress.slots[slot] = Said::Constant(is_right);
                    progress.score += gain(is_right);
                    return Some(());
                }
                (is_right && (is_open || !is_many)).then_some(())?;
            }
            source => match value
                .filter(|_| is_open)
                .and_then(|v| self.piece(source, head, feature, v))
            {
                Some(piece) => {
                    progress.score -= ESCAPE * i64::from(matches!(piece, Piece::Derived(..)));
                    pieces.push(piece);
                }
                None => {
                    progress.score -= ESCAPE;
                    pieces.push(MISSING);
                    return Some(());
                }
            },
        }
        progress.slots[slot] = Said::Values(index + 1);
        progress.score += gain(true);
        Some(())
    }

    /// The cost of a child that its rule cannot write without an escape.
    pub(super) fn inner_escapes(&mut self, pieces: &[Piece]) -> i64 {
        let &[Piece::Element(element, context)] = pieces else {
            return 0;
        };
        let inner = Planner {
            routes: &mut *self.routes,
            element,
            withheld: Vec::new(),
            looks_inside: false,
            ..*self
        };
        let is_escape = |piece: &Piece| match piece {
            Piece::End(_, suffix) => !suffix.is_empty(),
            _ => matches!(piece, Piece::Derived(..)),
        };
        ESCAPE
            * i64::from(
                inner
                    .plan(context)
                    .is_none_or(|own| own.iter().any(is_escape)),
            )
    }

    fn piece(
        &mut self,
        source: &Source,
        head: Option<usize>,
        feature: FeatureId,
        value: Value,
    ) -> Option<Piece<'a>> {
        let (metamodel, element) = (&self.grammar.metamodel, self.element);
        let fitting = |ty| {
            value
                .element()
                .filter(|&own| metamodel.fits(self.store.class(own), ty))
        };
        let (child, context) = match *source {
            Source::Terminal(terminal) => {
                return spell::terminal(
                    self.grammar,
                    self.store,
                    terminal,
                    value,
                    self.cautions.carets,
                );
            }
            Source::Reference { ty, spelling, .. } => {
                let target = fitting(ty)?;
                return Some(Piece::Reference(Link {
                    element,
                    feature,
                    target,
                    ty,
                    spelling,
                }));
            }
            Source::Rule(rule) => (fitting(self.grammar.rules[rule].ty)?, rule),
            Source::Current | Source::Constant { .. } => (value.element()?, head?),
        };
        Some(
            match self
                .routes
                .find(context, self.store.class(child))
                .is_empty()
            {
                true => Piece::Derived(child, "@"),
                false => Piece::Element(child, context),
            },
        )
    }
}
