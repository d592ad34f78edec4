//! What the planning of an element hands to the writer.

use std::borrow::Cow;

use model::{ElementId, FeatureId, Type};

use crate::grammar::{Mark, Spelling};

/// Something to write. Children are planned when their turn comes, so nothing recurses over them.
pub(super) enum Piece<'a> {
    Keyword(&'a str),
    Value(Cow<'a, str>),
    /// A name that is spelt like a keyword.
    BareKeyword(String),
    Mark(Mark),
    /// An element, in a context of the grammar.
    Element(ElementId, usize),
    /// An element in the derived notation, after a prefix.
    Derived(ElementId, &'static str),
    Reference(Link),
    /// The start of an element's own text.
    Open,
    /// The end of an element, with the features for its suffix.
    End(ElementId, Vec<FeatureId>),
    /// The end of an element that takes no suffix.
    Close(ElementId),
    /// The end of a suffix, which is the last of so many after one token.
    SuffixEnd(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) element: ElementId,
    pub(super) feature: FeatureId,
    pub(super) target: ElementId,
    pub(super) ty: Type,
    pub(super) spelling: Spelling,
}

pub(super) const MISSING: Piece = Piece::Value(Cow::Borrowed("@?"));
