//! Random values for attributes.

use model::{ElementId, FeatureId, Primitive, Store, Type, Value};
use mutation::Dice;

/// They are few, so that equal values occur.
const WORDS: &[&str] = &[
    "amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heath",
];

/// Gives an attribute its values. `number` counts the instances of the element's class, from 1.
pub(super) fn fill(
    store: &mut Store,
    dice: &mut Dice,
    element: ElementId,
    id: FeatureId,
    number: usize,
) {
    let metamodel = store.metamodel().clone();
    let feature = &metamodel[id];
    let is_name = feature.is_id || feature.name == "name" || feature.name == "id";
    let more = match feature.is_many() {
        true => dice.below(3),
        false => usize::from(is_name || dice.below(4) > 0),
    };
    let count = (feature.lower as usize + more).min(feature.upper.unwrap_or(u32::MAX) as usize);
    let first = dice.below(WORDS.len() * 20);
    let values = (first..first + count.min(1000)).filter_map(|pick| {
        let data = match feature.ty {
            Type::Data(data) => &metamodel[data],
            Type::Enum(of) => {
                let literals = &metamodel[of].literals;
                return Some(Value::Literal(*literals.get(pick % literals.len().max(1))?));
            }
            _ => return None,
        };
        let text = match (data.primitive, data.name.as_str()) {
            (Primitive::Boolean, _) => return Some(Value::Boolean(pick % 2 == 0)),
            (Primitive::Integer, _) if feature.is_id => {
                return Some(Value::Integer(element.0.into()));
            }
            (Primitive::Integer, _) => return Some(Value::Integer(pick as i64 % 20)),
            (Primitive::Real, _) => return Some(Value::Real(pick as f64 / 4.0)),
            (_, "EDate") => format!("2024-01-{:02}T00:00:00.000+0000", 1 + pick % 28),
            (_, "EChar" | "ECharacterObject") => (97 + pick % 26).to_string(),
            (_, "EByteArray") => format!("{:02X}", pick % 256),
            (_, "EJavaClass") => "java.lang.String".to_owned(),
            (Primitive::Any, _) if feature.lower == 0 => return None,
            _ if is_name && !feature.is_many() => {
                format!("{}{number}", metamodel[store.class(element)].name)
            }
            _ => WORDS[pick % WORDS.len()].to_owned(),
        };
        Some(store.new_text(&text))
    });
    let values: Vec<Value> = values.collect();
    // The values have the feature's type, so the store takes them.
    let _ = match values[..] {
        _ if feature.is_many() => store.set_all(element, id, values),
        [value] => store.set(element, id, value),
        _ => Ok(()),
    };
}
