//! Says how to make a feature that a test tries to set into runtime state.

use model::{FeatureId, Store};
use syntax::{Diagnostic, Sources, Span};
use tdl::Test;

pub(super) fn warnings(sources: &Sources, store: &Store, test: &Test) -> Vec<Diagnostic> {
    let warn = |(span, id): (Span, FeatureId)| {
        let feature = &store.metamodel()[id];
        let message = format!(
            "`{}` is not `dynamic`, so a test cannot set it",
            feature.name
        );
        let mut warning = Diagnostic::warning(span, message).note(feature.span, "its declaration");
        warning
            .hints
            .extend(feature.span.map(|own| remedy(sources, own)));
        warning
    };
    test.fixed_features(store).into_iter().map(warn).collect()
}

fn remedy(sources: &Sources, declaration: Span) -> String {
    let text = &sources.get(declaration.file).text;
    if model::is_xml(text) {
        return r#"add `<eAnnotations source="dynamic"/>` inside its `eStructuralFeatures`"#.into();
    }
    let (before, after) = text.split_at(declaration.start as usize);
    let before = before.rsplit([';', '{', '\n']).next().unwrap_or_default();
    let after = after.split([';', '\n']).next().unwrap_or_default();
    format!("declare it as `@dynamic {}{after};`", before.trim_start())
}
