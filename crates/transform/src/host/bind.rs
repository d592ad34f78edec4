//! What `<-` does to a feature.

use model::{ElementId, FeatureId, Store, Type, Value};
use script::library::in_hash_order;
use syntax::Diagnostic;

use super::{Host, Write};
use crate::Written;
use crate::check::XMI_ID;

/// What a binding warns of. The run goes on, as it does in Eclipse.
pub(super) enum Odd {
    /// An element of another model, which is left out.
    Dropped(ElementId),
    /// An element of the wrong class, which a many-valued reference takes all the same.
    Misfit(ElementId),
}

impl Host<'_> {
    pub(super) fn bind(
        &mut self,
        store: &mut Store,
        held: &[Value],
        write: &Write,
        object: Value,
        value: Value,
    ) -> Result<(), String> {
        let part = &self.transformation.parts[write.part];
        let found = (object.element())
            .and_then(|own| Some((own, write.features[store.class(own).index()]?)));
        let Some((element, feature)) = found else {
            return match object {
                _ if value.is_null() => Ok(()),
                Value::Element(own) if part.name == XMI_ID => {
                    self.ids.insert(own, store.spell(value).into());
                    Ok(())
                }
                _ => Err(format!(
                    "{} has no feature `{}`",
                    store.show(object),
                    part.name
                )),
            };
        };
        if self.state.details {
            self.record.writes.push(Written {
                element,
                feature,
                part: write.part,
                link: self.state.link(),
            });
        }
        if write.replaces {
            unset(store, element, feature)?;
        }
        let resolving = write.resolves.then_some(held);
        let Some(odd) = self.put(store, resolving, element, feature, value)? else {
            return Ok(());
        };
        if (self.record.warnings.iter()).any(|own| own.span == Some(part.span)) {
            return Ok(());
        }
        let name = &part.name;
        let message = match odd {
            Odd::Misfit(misfit) => {
                let ty = store.metamodel().type_name(store.metamodel()[feature].ty);
                format!("`{name}` takes {}, which is no `{ty}`", store.label(misfit))
            }
            Odd::Dropped(dropped) => {
                let why = match (self.state.links).targets(store, held, Value::Element(dropped)) {
                    _ if !store.is_kept(dropped) => "it is in another target model",
                    Some(_) if !write.resolves => "`do` resolves no source element",
                    _ => "no rule makes a target element for it",
                };
                format!("`{name}` leaves out {}, since {why}", store.label(dropped))
            }
        };
        (self.record.warnings).push(Diagnostic::warning(part.span, message));
        Ok(())
    }

    /// Adds to a feature, or sets it. With the held values, it resolves source elements.
    pub(super) fn put(
        &mut self,
        store: &mut Store,
        held: Option<&[Value]>,
        element: ElementId,
        feature: FeatureId,
        value: Value,
    ) -> Result<Option<Odd>, String> {
        if value.is_null() {
            return Ok(None);
        }
        self.state.memory.source_writes += u64::from(store.is_kept(element));
        store.add_work(store.weight(value));
        let mut values = Vec::new();
        self.flatten(store, held, value, &mut values);
        let declared = &store.metamodel()[feature];
        let (is_many, ty) = (declared.is_many(), declared.ty);
        let refers = declared.is_reference() && !declared.containment;
        let is_lenient = is_many && declared.is_reference() && declared.opposite.is_none();
        if !is_many {
            values.truncate(1);
        }
        let home = self.models.home(element);
        let is_foreign = |own: &Value| {
            own.element()
                .is_some_and(|own| self.models.home(own) != home)
        };
        let dropped = values.iter().copied().find(is_foreign);
        values.retain(|own| !is_foreign(own));
        if let Type::Enum(of) = ty {
            for value in &mut values {
                let text = store.spell(*value);
                let literal = store.metamodel().literal(of, &text).ok_or_else(|| {
                    format!("`{}` has no literal `{text}`", store.metamodel()[of].name)
                })?;
                *value = Value::Literal(literal);
            }
        }
        let mut elements = values.iter().filter_map(|own| own.element());
        let is_misfit = |&own: &ElementId| !store.metamodel().fits(store.class(own), ty);
        let misfit = is_lenient.then(|| elements.find(is_misfit)).flatten();
        let result = match values[..] {
            _ if misfit.is_some() => values.iter().try_for_each(|&value| match value {
                Value::Element(target) => store.add_untyped(element, feature, target),
                _ => store.add(element, feature, value),
            }),
            [] if is_many || dropped.is_some() || matches!(ty, Type::Enum(_)) => Ok(()),
            [] => store.set(element, feature, Value::Null),
            [only] if !is_many => store.set(element, feature, only),
            // Adding them one by one would look for each among those before it.
            _ if refers && store.values(element, feature).is_empty() => {
                store.set_all(element, feature, values)
            }
            _ => (values.iter()).try_for_each(|&value| store.add(element, feature, value)),
        };
        result.map_err(|error| error.to_string())?;
        let dropped = dropped.and_then(Value::element).map(Odd::Dropped);
        Ok(misfit.map(Odd::Misfit).or(dropped))
    }

    fn flatten(&self, store: &Store, held: Option<&[Value]>, value: Value, all: &mut Vec<Value>) {
        let made = held.and_then(|held| self.state.links.targets(store, held, value));
        match (value, made) {
            (_, Some(([first, ..], _))) => all.extend(store.spread(first)),
            (Value::List(kind, list), _) if kind.is_collection() => {
                let reordered = in_hash_order(store, value);
                for &item in reordered.as_deref().unwrap_or(store.items(list)) {
                    self.flatten(store, held, item, all);
                }
            }
            (Value::Null, _) => {}
            _ => all.push(value),
        }
    }
}

pub(super) fn unset(store: &mut Store, element: ElementId, id: FeatureId) -> Result<(), String> {
    let default = store.default_value(store.class(element), id);
    (store.set(element, id, default)).map_err(|error| error.to_string())
}
