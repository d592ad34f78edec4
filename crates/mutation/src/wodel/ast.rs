//! Operators after checking: every class, feature and variable is resolved.

use model::{ClassId, ElementId, FeatureId, Store};

/// One block of a program: a kind of fault, and the commands that put it into a model.
#[derive(Clone, Debug)]
pub struct Operator {
    pub name: String,
    pub description: String,
    /// The most mutants that its file asks of it, unless that says `exhaustive`.
    pub most: Option<usize>,
    /// Each gives some elements, which later ones name by its position.
    pub(super) commands: Vec<Command>,
}

#[derive(Clone, Debug)]
pub(super) enum Command {
    Select(Selection, Option<Selection>),
    Modify(Selection, Vec<Setting>),
    Create(ClassId, Option<Place>, Vec<Setting>),
    Clone {
        original: Selection,
        deep: bool,
        place: Option<Place>,
        settings: Vec<Setting>,
    },
    Remove(Selection),
    Retype(Selection, Vec<ClassId>),
    Replace(Selection, Selection),
}

#[derive(Clone, Debug)]
pub(super) struct Selection {
    pub(super) start: Start,
    pub(super) path: Vec<Member>,
    /// Alternatives, each of tests that must all hold. With none, every candidate passes.
    pub(super) condition: Vec<Vec<Test>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Start {
    One(ClassId),
    All(ClassId),
    Variable(usize),
}

/// Where a new element goes: into a feature of an element, or into any that can hold it.
#[derive(Clone, Debug)]
pub(super) struct Place {
    pub(super) owner: Selection,
    pub(super) feature: Option<Member>,
}

/// The features of one name. A selection of `Expression`s can meet several called `value`.
#[derive(Clone, Debug)]
pub(super) struct Member(pub(super) Vec<FeatureId>);

/// Asks something of the values at the end of a path from the candidate.
#[derive(Clone, Debug)]
pub(super) struct Test {
    pub(super) path: Vec<Member>,
    pub(super) wanted: Wanted,
    pub(super) negated: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Wanted {
    Nothing,
    Literals(Vec<String>),
    Elements(Selection),
    Class(ClassId),
}

#[derive(Clone, Debug)]
pub(super) enum Setting {
    Set(Member, NewValue),
    Swap(Member, Member),
}

#[derive(Clone, Debug)]
pub(super) enum NewValue {
    Nothing,
    Literal(String),
    /// From the first number up to the second, which is left out.
    RandomInteger(i64, i64),
    /// The same, of the number of letters.
    RandomText(i64, i64),
    Elements(Selection),
    Other,
}

impl Selection {
    pub(super) fn one(class: ClassId) -> Selection {
        Selection {
            start: Start::One(class),
            path: Vec::new(),
            condition: Vec::new(),
        }
    }
}

impl Member {
    /// The one that an element has, if any.
    pub(super) fn of(&self, store: &Store, element: ElementId) -> Option<FeatureId> {
        let has = |&feature: &FeatureId| store.metamodel().slot(store.class(element), feature);
        self.0.iter().copied().find(|own| has(own).is_some())
    }
}
