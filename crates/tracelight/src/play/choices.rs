//! The values that a model has for a parameter or a feature.

use language::Ty;
use model::{ClassId, Type, Value};

use super::script::applied;
use crate::report::{Blank, BlankKind};
use crate::trace::{Stage, is_word};

pub(super) const CHOICES: usize = 200;

/// A value to choose: what a button calls it, and how a test writes it.
pub(super) type Choice = (String, String);

/// Nothing, if the model has no value of the type.
pub(super) fn blank(stage: &Stage, name: &str, ty: &Ty) -> Option<Blank> {
    let (kind, choices) = match (choices(stage, ty), ty) {
        (Some(choices), _) if choices.is_empty() => return None,
        (Some(choices), _) => (BlankKind::Choice, choices),
        (None, Ty::Text) => (BlankKind::Text, Vec::new()),
        (None, Ty::Class(class)) => (BlankKind::Values, made(stage, *class).0),
        (None, _) => (BlankKind::Values, Vec::new()),
    };
    Some(Blank {
        name: name.into(),
        kind,
        choices: choices.into_iter().map(|choice| choice.1).collect(),
    })
}

/// All the values of a type, if they are known.
pub(super) fn choices(stage: &Stage, ty: &Ty) -> Option<Vec<Choice>> {
    let (store, metamodel) = (stage.store(), stage.store().metamodel());
    let word = |word: &str| (word.to_owned(), word.to_owned());
    Some(match ty {
        Ty::Boolean => vec![word("false"), word("true")],
        Ty::Enum(of) => {
            let literals = metamodel[*of].literals.iter();
            literals.map(|&own| word(&metamodel[own].name)).collect()
        }
        Ty::Class(class) if metamodel.is_runtime_only(*class) => {
            let (choices, is_all) = made(stage, *class);
            is_all.then_some(choices)?
        }
        Ty::Class(_) | Ty::Element => {
            let fitting = (store.attached()).filter(|&own| ty.accepts(store, Value::Element(own)));
            let choice = |element| {
                let class = store.class(element);
                let is_alone = || store.instances(class).nth(1).is_none();
                let by_class = || is_alone().then(|| metamodel[class].name.clone());
                let written = stage.mention(element).or_else(by_class)?;
                Some((stage.path(element).unwrap_or(store.label(element)), written))
            };
            fitting.take(CHOICES).filter_map(choice).collect()
        }
        _ => return None,
    })
}

/// Instances of a run-time class that a test can make: one for each element that such an instance
/// can be about, or else one to fill in. Also tells whether none has anything to fill in.
fn made(stage: &Stage, class: ClassId) -> (Vec<Choice>, bool) {
    let (store, metamodel) = (stage.store(), stage.store().metamodel());
    let (mut all, mut is_all) = (Vec::new(), true);
    for class in metamodel.subclasses(class) {
        if metamodel[class].is_abstract {
            continue;
        }
        let features = metamodel
            .features_of(class)
            .iter()
            .map(|&id| (id, &metamodel[id]));
        let features = features.filter(|(_, own)| !own.is_many() && !own.transient);
        let attributes = features.clone().filter(|(_, own)| !own.is_reference());
        let members = attributes.map(|(id, own)| {
            format!(
                "{} = {}",
                own.name,
                store.show(store.default_value(class, id))
            )
        });
        let members: Vec<String> = members.collect();
        is_all &= members.is_empty();
        let about = features.clone().find_map(|(_, own)| match own.ty {
            Type::Class(of) if !metamodel.is_runtime_only(of) => Some((&own.name, of)),
            _ => None,
        });
        let name = &metamodel[class].name;
        let Some((feature, of)) = about else {
            all.push((name.clone(), applied(name, members)));
            continue;
        };
        let targets = choices(stage, &Ty::Class(of)).into_iter().flatten();
        all.extend(targets.map(|(label, target)| {
            let members = std::iter::once(format!("{feature} = {target}")).chain(members.clone());
            (label, applied(name, members.collect()))
        }));
    }
    (all, is_all)
}

/// The names of the root's parts, and of those parts of theirs that take steps.
pub(super) fn outline(stage: &Stage) -> Vec<String> {
    let (store, language) = (stage.store(), &stage.workspace.0.language);
    let named = |element| Some((element, store.name(element).filter(|own| is_word(own))?));
    let acts = |element| (language.iter()).any(|own| own.takes_steps(store.class(element)));
    let parts = (stage.model().root().into_iter()).flat_map(|root| store.children(root));
    let mut names = Vec::new();
    for (part, outer) in parts.filter_map(named).take(CHOICES) {
        names.push(outer.to_owned());
        let inner = store
            .children(part)
            .filter(|&own| acts(own))
            .filter_map(named);
        names.extend(inner.map(|(_, inner)| format!("{outer}.{inner}")));
    }
    names.dedup();
    names.truncate(CHOICES);
    names
}
