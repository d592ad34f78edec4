//! A rule file as it is written. Both grammars give this one tree.

use syntax::{Name, Span};

use super::Quantity;

pub(super) struct File {
    pub(super) metamodel: Name,
    pub(super) imports: Vec<Import>,
    pub(super) contexts: Vec<Context>,
}

pub(super) enum Import {
    Path(Name),
    Ruleset(Name),
}

pub(super) struct Context {
    pub(super) class: Name,
    pub(super) rules: Vec<Rule>,
}

pub(super) struct Rule {
    pub(super) condition: Option<Name>,
    pub(super) body: Body,
    pub(super) description: Option<String>,
    pub(super) span: Span,
}

pub(super) enum Body {
    Covers(Vec<Name>),
    CoveredBy(Quantity, Option<Name>),
    CoveredByAnyContent(Option<Name>),
    Ignore {
        subtypes: bool,
    },
    IgnoreIf {
        inside: bool,
        containers: Vec<Name>,
    },
    Branches {
        queries: Vec<Name>,
        elses: Vec<Span>,
    },
}
