//! Looks up the classes and features that a grammar or a model's text names.

use model::{ClassId, FeatureId, Metamodel};
use syntax::{Diagnostic, Name, Parsed, Span};

use crate::words;

/// The class that a grammar or a model names.
pub(crate) fn class(metamodel: &Metamodel, name: &Name) -> Parsed<ClassId> {
    metamodel.class(&name.text).ok_or_else(|| {
        Diagnostic::error(name.span, format!("there is no class `{}`", name.text))
            .suggest(&name.text, metamodel.class_names())
    })
}

/// The feature that a grammar or a model names. It is one that text can set.
pub(crate) fn feature(
    metamodel: &Metamodel,
    class: ClassId,
    name: &str,
    span: Span,
) -> Parsed<FeatureId> {
    let Some(feature) = metamodel.feature(class, name) else {
        let message = format!("`{}` has no feature `{name}`", metamodel[class].name);
        return Err(Diagnostic::error(span, message).suggest(name, metamodel.feature_names(class)));
    };
    if metamodel.is_container(feature) {
        let message = format!("`{name}` is the container, which follows from the nesting");
        return Err(Diagnostic::error(span, message));
    }
    Ok(feature)
}

/// The error for making an element of an abstract class.
pub(crate) fn require_concrete(metamodel: &Metamodel, class: ClassId, span: Span) -> Parsed<()> {
    if !metamodel[class].is_abstract {
        return Ok(());
    }
    let error = Diagnostic::error(span, format!("`{}` is abstract", metamodel[class].name));
    let concrete = metamodel
        .subclasses(class)
        .filter(|&own| !metamodel[own].is_abstract);
    let names = words::any_of(
        concrete
            .take(8)
            .map(|own| format!("`{}`", metamodel[own].name)),
    );
    Err(if names.is_empty() {
        error
    } else {
        error.hint(format!("use a subclass, such as {names}"))
    })
}

/// The feature that the derived notation writes between the class and the brace.
pub(crate) fn title(metamodel: &Metamodel, class: ClassId) -> Option<FeatureId> {
    let name = metamodel.feature(class, "name")?;
    (metamodel.is_text(metamodel[name].ty) && !metamodel[name].is_many()).then_some(name)
}
