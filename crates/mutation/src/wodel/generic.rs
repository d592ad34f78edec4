//! The operators for a language that has none of its own.

use model::{ClassId, FeatureId, Metamodel};

use super::Operator;
use super::ast::{Command, Member, NewValue, Selection, Setting, Test, Wanted};

/// One for each value that a model can hold, each optional part, and each family of classes that
/// differ in nothing but their meaning. Runtime state and names are left alone.
pub fn generic_operators(metamodel: &Metamodel) -> Vec<Operator> {
    let mut operators: Vec<Operator> = Vec::new();
    let of_features = metamodel
        .feature_ids()
        .filter_map(|id| of_feature(metamodel, id));
    let of_classes = metamodel
        .class_ids()
        .filter_map(|id| of_class(metamodel, id));
    for (mut name, description, command) in of_features.chain(of_classes) {
        // Classes in two packages can share a name.
        while operators.iter().any(|own| own.name == name) {
            name.push('_');
        }
        operators.push(Operator {
            name,
            description,
            most: None,
            commands: vec![command],
        });
    }
    operators
}

fn of_feature(metamodel: &Metamodel, id: FeatureId) -> Option<(String, String, Command)> {
    let feature = &metamodel[id];
    let is_state = feature.dynamic || metamodel.is_runtime_only(feature.owner);
    let mirrors = !feature.containment
        && feature.is_many()
        && feature
            .opposite
            .is_some_and(|own| !metamodel[own].is_many());
    let is_written = metamodel.is_saved(id) || metamodel.is_container(id);
    if is_state || mirrors || !is_written || feature.is_id || feature.name == "name" {
        return None;
    }
    let (class, member) = (&metamodel[feature.owner].name, Member(vec![id]));
    let (name, title) = (
        format!("{class}_{}", feature.name),
        format!("`{class}.{}`", feature.name),
    );
    let mut selection = Selection::one(feature.owner);
    if feature.containment {
        selection.path.push(member);
        let is_optional = feature.is_many() || feature.lower == 0;
        let description = format!("Removes an element from {title}");
        return is_optional.then_some((name, description, Command::Remove(selection)));
    }
    let (description, value) = match feature.is_many() {
        true => (format!("Empties {title}"), NewValue::Nothing),
        false => (format!("Gives {title} another value"), NewValue::Other),
    };
    selection.condition = vec![vec![Test {
        path: vec![member.clone()],
        wanted: Wanted::Nothing,
        negated: true,
    }]];
    let settings = vec![Setting::Set(member, value)];
    Some((name, description, Command::Modify(selection, settings)))
}

fn of_class(metamodel: &Metamodel, id: ClassId) -> Option<(String, String, Command)> {
    let is_leaf = |own: ClassId| {
        !metamodel[own].is_abstract
            && !metamodel.is_runtime_only(own)
            && metamodel.subclasses(own).count() == 1
    };
    let shape = |own: ClassId| {
        let saved = metamodel
            .features_of(own)
            .iter()
            .filter(|&&id| metamodel.is_saved(id));
        let features = saved.map(|&id| (&metamodel[id].name, metamodel[id].ty));
        (&metamodel[own].supertypes, features.collect::<Vec<_>>())
    };
    if !is_leaf(id) || metamodel[id].supertypes.is_empty() {
        return None;
    }
    let is_twin = |&own: &ClassId| own != id && shape(own) == shape(id) && is_leaf(own);
    let twins: Vec<ClassId> = metamodel.class_ids().filter(is_twin).collect();
    let name = &metamodel[id].name;
    let description = format!("Turns `{name}` into another class with the same features");
    let has_twins = !twins.is_empty();
    has_twins.then(|| {
        (
            name.clone(),
            description,
            Command::Retype(Selection::one(id), twins),
        )
    })
}
