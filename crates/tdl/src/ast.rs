//! The syntax tree of a suite, which the standard form and the short form share.

use syntax::{Name, Span};

use crate::Sender;

#[derive(Clone, Debug, Default)]
pub(crate) struct Package {
    pub(crate) name: Option<Name>,
    pub(crate) imports: Vec<Name>,
    pub(crate) types: Vec<Type>,
    pub(crate) instances: Vec<Instance>,
    /// Each gate type with the types that it accepts.
    pub(crate) gate_types: Vec<(Name, Vec<Name>)>,
    /// Each component type with the names and types of its gates.
    pub(crate) component_types: Vec<(Name, Vec<(Name, Name)>)>,
    pub(crate) configurations: Vec<Configuration>,
    pub(crate) tests: Vec<Test>,
}

#[derive(Clone, Debug)]
pub(crate) struct Type {
    pub(crate) name: Name,
    pub(crate) supertype: Option<Name>,
}

#[derive(Clone, Debug)]
pub(crate) struct Instance {
    pub(crate) ty: Name,
    pub(crate) name: Name,
    pub(crate) arguments: Vec<Argument>,
}

#[derive(Clone, Debug)]
pub(crate) struct Configuration {
    pub(crate) name: Name,
    pub(crate) components: Vec<Component>,
}

#[derive(Clone, Debug)]
pub(crate) struct Component {
    pub(crate) name: Name,
    pub(crate) role: Sender,
    pub(crate) ty: Name,
    pub(crate) annotations: Annotations,
}

/// What stands in `with { … }`: names, each with an optional string.
#[derive(Clone, Debug, Default)]
pub(crate) struct Annotations(pub(crate) Vec<(Name, Option<Name>)>);

#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub(crate) name: Name,
    /// Its position among the package's declarations, imports excluded.
    pub(crate) declaration: usize,
    /// A short test has none.
    pub(crate) configuration: Option<Name>,
    /// The file that a short test names after `on`.
    pub(crate) model: Option<Name>,
    pub(crate) behaviours: Vec<Behaviour>,
    pub(crate) annotations: Annotations,
}

#[derive(Clone, Debug)]
pub(crate) struct Behaviour {
    pub(crate) span: Span,
    pub(crate) form: Form,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Message(Route, Data),
    Check(Name),
    Wait(Name),
    Terminate,
}

#[derive(Clone, Debug)]
pub(crate) enum Route {
    Gates {
        from: Gate,
        to: Gate,
    },
    /// The short form names no gates. The keyword says who sends, and what kind of thing.
    Implied(Sender, Channel),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Channel {
    /// The value decides what the message means.
    General,
    State,
    Query,
}

#[derive(Clone, Debug)]
pub(crate) struct Gate {
    pub(crate) component: Name,
    pub(crate) name: Name,
}

#[derive(Clone, Debug)]
pub(crate) struct Data {
    pub(crate) span: Span,
    pub(crate) form: DataForm,
}

#[derive(Clone, Debug)]
pub(crate) enum DataForm {
    Any,
    Null,
    /// The span leaves out any quotes.
    Literal(Name),
    /// A number or a truth value without quotes.
    Bare(Name),
    Use(Name, Vec<Argument>),
    Collection(Vec<Data>),
}

#[derive(Clone, Debug)]
pub(crate) struct Argument {
    /// The short form may go by position instead.
    pub(crate) name: Option<Name>,
    pub(crate) value: Data,
}

impl Annotations {
    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(own, _)| own.text == name)
    }

    pub(crate) fn value(&self, name: &str) -> Option<&Name> {
        self.0.iter().find(|(own, _)| own.text == name)?.1.as_ref()
    }
}
