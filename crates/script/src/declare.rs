//! Adds what ALE declares to a metamodel, before its layouts are used.

use model::{Annotation, Class, ClassId, Feature, Metamodel, PackageId, Type};
use syntax::{Diagnostic, Name};

use crate::Ty;
use crate::ast::{AddedFeature, Behavior, Expression, Form};

/// The metamodel with the runtime classes and the features of the semantics. These features are
/// runtime state like any other, so traces show them and tests can set and check them.
pub fn declare(metamodel: Metamodel, behaviors: &[Behavior]) -> Result<Metamodel, Vec<Diagnostic>> {
    let bodies = || behaviors.iter().flat_map(|behavior| &behavior.classes);
    let mut declarations = metamodel.into_declarations();
    for body in bodies().filter(|body| !body.open) {
        let class = Class::new(&body.name.text, PackageId(0));
        declarations.add_class(Class {
            dynamic: true,
            span: Some(body.name.span),
            ..class
        });
    }
    let metamodel = Metamodel::new(declarations)?;

    let mut errors = Vec::new();
    let mut declarations = (*metamodel).clone();
    let mut opposites = Vec::new();
    for body in bodies() {
        let Ok(owner) = class_named(&metamodel, &body.name).map_err(|e| errors.push(e)) else {
            continue;
        };
        for supertype in body.extends.iter().filter(|_| !body.open) {
            let supertype = class_named(&metamodel, supertype).map_err(|error| errors.push(error));
            declarations[owner].supertypes.extend(supertype);
        }
        for added in &body.features {
            match feature(&metamodel, owner, added) {
                Ok(feature) => opposites.push((declarations.add_feature(feature), &added.opposite)),
                Err(error) => errors.push(error),
            }
        }
    }
    for (id, name) in opposites
        .into_iter()
        .filter_map(|(id, name)| Some((id, name.as_ref()?)))
    {
        let opposite = declarations.feature_ids().find(|&other| {
            declarations[other].name == name.text
                && matches!(declarations[id].ty, Type::Class(class)
                    if metamodel.conforms(class, declarations[other].owner))
        });
        if opposite.is_none() {
            let ty = declarations.type_name(declarations[id].ty);
            errors.push(Diagnostic::error(
                name.span,
                format!("`{ty}` has no feature `{}`", name.text),
            ));
        }
        declarations[id].opposite = opposite;
    }
    if errors.is_empty() {
        Metamodel::new(declarations)
    } else {
        Err(errors)
    }
}

/// The class that `open class` names, with `.` or `::` after its package.
pub(crate) fn class_named(metamodel: &Metamodel, name: &Name) -> Result<ClassId, Diagnostic> {
    metamodel
        .class(&name.text.replace('.', "::"))
        .ok_or_else(|| {
            let message = format!(
                "the metamodel `{}` has no class `{}`",
                metamodel.name(),
                name.text
            );
            Diagnostic::error(name.span, message).suggest(&name.text, metamodel.class_names())
        })
}

fn feature(
    metamodel: &Metamodel,
    owner: ClassId,
    added: &AddedFeature,
) -> Result<Feature, Diagnostic> {
    let declared = Ty::resolve(metamodel, &added.ty)?;
    let ecore = |name| metamodel.ecore_type(name).unwrap_or(Type::Element);
    let ty = match *declared.item() {
        Ty::Class(class) => Type::Class(class),
        Ty::Enum(of) => Type::Enum(of),
        Ty::Element => Type::Element,
        Ty::Boolean => ecore("EBoolean"),
        Ty::Integer => ecore("ELong"),
        Ty::Real => ecore("EDouble"),
        Ty::Text => ecore("EString"),
        _ => ecore("EJavaObject"),
    };
    let feature = Feature {
        upper: (!added.many && declared.kind().is_none()).then_some(1),
        unique: added.unique || declared.kind().is_some_and(|kind| kind.is_unique()),
        containment: added.contains,
        transient: true,
        dynamic: true,
        default: default(metamodel, added),
        annotations: Vec::from_iter(added.internal.then(|| Annotation {
            source: Annotation::INTERNAL.into(),
            details: Vec::new(),
        })),
        span: Some(added.name.span),
        ..Feature::new(&added.name.text, owner, ty)
    };
    if feature.containment && !feature.is_reference() {
        return Err(Diagnostic::error(
            added.name.span,
            "only elements can be contained",
        ));
    }
    Ok(feature)
}

/// A literal of the right type is simply the feature's default. Anything else needs code.
pub(crate) fn default(metamodel: &Metamodel, added: &AddedFeature) -> Option<String> {
    let Expression { form, .. } = added.initial.as_ref().filter(|_| !added.many)?;
    match (form, Ty::resolve(metamodel, &added.ty).ok()?) {
        (Form::Boolean(truth), Ty::Boolean) => Some(truth.to_string()),
        (Form::Integer(number), Ty::Integer | Ty::Real) => Some(number.to_string()),
        (Form::Text(text), Ty::Text) => Some(text.clone()),
        _ => None,
    }
}
