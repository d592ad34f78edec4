//! Plans an element, or a suffix, in the derived notation.

use model::{ElementId, FeatureId, Store, Value};

use super::piece::{Link, MISSING, Piece};
use super::{Cautions, spell};
use crate::grammar::{self, Grammar, Mark, Spelling};

/// The number of values that may share a line, if none of them is an element.
const ONE_LINE: usize = 6;

pub(super) fn element<'a>(
    grammar: &Grammar,
    store: &Store,
    cautions: &Cautions,
    element: ElementId,
    prefix: &str,
) -> Vec<Piece<'a>> {
    let (metamodel, class) = (&grammar.metamodel, store.class(element));
    let mut path = metamodel[class].name.clone();
    let mut package = Some(metamodel[class].package);
    while let Some(own) = package.filter(|_| metamodel.class(&path) != Some(class)) {
        path = format!("{}::{path}", metamodel[own].name);
        package = metamodel[own].parent;
    }
    let mut pieces = vec![Piece::Open, text(format!("{prefix}{path}"))];
    let is_written = |&feature: &FeatureId| {
        spell::is_needed(grammar, store, element, feature)
            || cautions.suffixed.contains(&(element, feature))
    };
    let mut features: Vec<_> = metamodel
        .features_of(class)
        .iter()
        .copied()
        .filter(is_written)
        .collect();
    if let Some(title) = grammar::title(metamodel, class).filter(is_written)
        && let Value::Text(name) = store.get(element, title)
    {
        pieces.push(text(spell::word(store.text(name))));
        features.retain(|&feature| feature != title);
    }
    pieces.extend(body(store, element, features, "{"));
    pieces.push(Piece::Close(element));
    pieces
}

/// Some features between braces. The contents come last.
pub(super) fn body<'a>(
    store: &Store,
    element: ElementId,
    mut features: Vec<FeatureId>,
    open: &'static str,
) -> Vec<Piece<'a>> {
    let metamodel = store.metamodel();
    features.sort_by_key(|&feature| metamodel[feature].containment);
    let is_long = |features: &[FeatureId]| {
        let count = |&own: &FeatureId| store.values(element, own).len();
        features
            .iter()
            .any(|own| metamodel[*own].containment && count(own) > 0)
            || features.iter().map(count).sum::<usize>() > ONE_LINE
    };
    let entries = features.iter().map(|&feature| {
        let values = store
            .values(element, feature)
            .iter()
            .map(|&value| match value.element() {
                Some(child) if metamodel[feature].containment => Piece::Derived(child, ""),
                Some(target) => Piece::Reference(Link {
                    element,
                    feature,
                    target,
                    ty: metamodel[feature].ty,
                    spelling: Spelling::ANY,
                }),
                None => text(spell::plain(store, value)),
            });
        let mut entry = vec![text(spell::word(&metamodel[feature].name) + ":")];
        if metamodel[feature].is_many() {
            entry.extend(list(
                ["[", "]"],
                is_long(&[feature]),
                values.map(|own| vec![own]),
            ));
        } else {
            entry.extend(values.chain([MISSING]).next());
        }
        entry
    });
    list([open, "}"], is_long(&features), entries)
}

fn list<'a>(
    [open, close]: [&'static str; 2],
    is_long: bool,
    items: impl Iterator<Item = Vec<Piece<'a>>>,
) -> Vec<Piece<'a>> {
    let mut pieces = vec![Piece::Value(open.into()), Piece::Mark(Mark::Indent)];
    let tight = || (open == "[").then_some(Piece::Mark(Mark::Glue));
    let mut is_empty = true;
    for item in items {
        match (is_long, std::mem::take(&mut is_empty)) {
            (true, _) => pieces.push(Piece::Mark(Mark::Newline)),
            (false, true) => pieces.extend(tight()),
            (false, false) => pieces.extend([Piece::Mark(Mark::Glue), Piece::Value(",".into())]),
        }
        pieces.extend(item);
    }
    pieces.push(Piece::Mark(Mark::Outdent));
    pieces.extend(match (is_empty, is_long) {
        (true, _) => Some(Piece::Mark(Mark::Glue)),
        (false, true) => Some(Piece::Mark(Mark::Newline)),
        (false, false) => tight(),
    });
    pieces.push(Piece::Value(close.into()));
    pieces
}

fn text<'a>(text: String) -> Piece<'a> {
    Piece::Value(text.into())
}
