//! Gives features the values that `with {…}` asks for.

use std::sync::Arc;

use model::{ElementId, FeatureId};

use super::ast::{NewValue, Setting};
use super::run::Run;
use crate::{Change, Datum, Dice};

impl Run<'_> {
    /// All values are worked out before any is written, so that two features can trade theirs.
    pub(super) fn modify(&mut self, element: ElementId, settings: &[Setting]) -> Option<()> {
        let mut writes = Vec::new();
        for setting in settings {
            match setting {
                Setting::Set(member, value) => {
                    let feature = member.of(self.store, element)?;
                    let values = self.values(element, feature, value)?;
                    writes.push((feature, values.is_empty(), values));
                }
                Setting::Swap(first, second) => {
                    let (first, second) = (
                        first.of(self.store, element)?,
                        second.of(self.store, element)?,
                    );
                    for (to, from) in [(first, second), (second, first)] {
                        let values = self.store.values(element, from).iter();
                        writes.push((
                            to,
                            true,
                            values.map(|&own| Datum::of(self.store, own)).collect(),
                        ));
                    }
                }
            }
        }
        for &(feature, ..) in writes.iter().filter(|(_, empties, _)| *empties) {
            self.apply(Change::Set {
                element,
                feature,
                value: Datum::Null,
            })?;
        }
        for (feature, _, values) in writes {
            values
                .into_iter()
                .try_for_each(|value| self.insert(element, feature, None, value))?;
        }
        Some(())
    }

    fn values(&mut self, element: ElementId, id: FeatureId, new: &NewValue) -> Option<Vec<Datum>> {
        let metamodel = Arc::clone(self.store.metamodel());
        let written = match new {
            NewValue::Nothing => return Some(Vec::new()),
            NewValue::Other => return Some(vec![self.choose(|run| run.others(element, id))?]),
            NewValue::Elements(selection) => {
                let mut elements = self.select(selection, None)?;
                if !metamodel[id].is_many() {
                    elements = vec![self.choose_among(&elements)?];
                }
                return Some(elements.into_iter().map(Datum::Element).collect());
            }
            NewValue::Literal(text) => text.clone(),
            NewValue::RandomInteger(from, to) => self.dice().between(*from, *to).to_string(),
            NewValue::RandomText(from, to) => {
                let mut dice = self.dice();
                let letters = 0..dice.between(*from, *to);
                letters
                    .map(|_| char::from(b'a' + dice.below(26) as u8))
                    .collect()
            }
        };
        let value = self.store.parse(metamodel[id].ty, &written).ok()?;
        Some(vec![Datum::of(self.store, value)])
    }

    /// What they give depends on the choices so far, and not on the order of the combinations.
    fn dice(&mut self) -> Dice {
        self.draws += 1;
        Dice::new(self.seed, self.choices.path().chain([self.draws]))
    }
}
