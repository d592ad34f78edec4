//! The syntax trees of `.gotten` and `.processor` files.

use script::Comparison;
use syntax::{Name, Span};

use crate::{Binary, Datum, Sort, Unary};

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub metamodels: Vec<Metamodel>,
    pub inputs: Vec<Inputs>,
    pub outputs: Vec<Declared>,
    /// What each processor has to say of itself.
    pub metadata: Vec<Declared>,
    pub relations: Vec<Relation>,
}

#[derive(Clone, Debug)]
pub struct Metamodel {
    pub name: Name,
    pub path: Name,
    /// Without `with`, they are `m1` and `m2`, and have the place of the name.
    pub variables: [Name; 2],
    pub folder: Name,
}

/// A block of input features.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// It may be left out if there is only one.
    pub metamodel: Option<Name>,
    pub keyword: Span,
    pub features: Vec<Input>,
}

#[derive(Clone, Debug)]
pub struct Input {
    pub context: Option<Name>,
    pub declared: Declared,
    /// OCL, without any quotes around it.
    pub body: Name,
}

#[derive(Clone, Debug)]
pub struct Declared {
    pub name: Name,
    pub sort: Sort,
}

#[derive(Clone, Debug)]
pub struct Relation {
    pub name: Name,
    /// From the name to the closing bracket.
    pub span: Span,
    pub formula: Formula,
}

#[derive(Clone, Debug)]
pub struct Formula {
    pub form: Form,
    /// With any parentheses around it.
    pub span: Span,
    /// The height of the tree, which is bounded so that everything may recurse over it.
    pub(crate) height: usize,
}

#[derive(Clone, Debug)]
pub enum Form {
    Constant(Datum),
    /// A model variable, or `Class.feature`.
    Name(Name),
    /// A feature or a function. The span ends at its own closing parenthesis.
    Call(Name, Vec<Formula>, Span),
    /// `set->operation(…)`, with the set first.
    Arrow(Name, Vec<Formula>),
    Unary(Unary, Box<Formula>),
    Binary(Binary, Box<[Formula; 2]>),
    /// With the tolerance, and whether that is in per cent.
    Compare(Comparison, Box<[Formula; 2]>, Option<(Box<Formula>, bool)>),
}

/// A block of a `.processor` file.
#[derive(Clone, Debug)]
pub struct Processor {
    pub name: Name,
    pub metadata: Vec<(Name, String)>,
    pub language: Option<Name>,
    pub transformation: Option<Name>,
    /// The name and the path of each of a transformation's metamodels.
    pub metamodels: Vec<(Name, Name)>,
    /// The model that runs in every test case.
    pub model: Option<Name>,
    pub stimuli: Option<Block>,
    /// `model` or `language`.
    pub suspect: Option<Name>,
    /// Each output feature with its OCL.
    pub outputs: Vec<(Name, Name)>,
}

/// The statements of a short test.
#[derive(Clone, Debug)]
pub struct Block {
    /// With the braces.
    pub span: Span,
    /// Each `$Feature`, and whether it stands where a statement would.
    pub gaps: Vec<(Name, bool)>,
}
