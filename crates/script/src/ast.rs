//! The syntax trees of expressions and of ALE files.

use model::Kind;
use syntax::{Name, Span};

use crate::{Arithmetic, Comparison, Ty, Update};

#[derive(Clone, Debug)]
pub struct Expression {
    pub form: Form,
    pub span: Span,
    /// The height of the tree, which is bounded so that everything may recurse over it.
    pub(crate) height: usize,
}

#[derive(Clone, Debug)]
pub enum Form {
    Null,
    Invalid,
    Boolean(bool),
    Integer(i64),
    Real(f64),
    Text(String),
    /// A variable, an implicit feature, a type or an enum literal. It may contain `::`.
    Name(Name),
    TypeSet(Vec<Name>),
    /// Each item is a value, or the two ends of a range.
    Collection(Kind, Vec<(Expression, Option<Expression>)>),
    Tuple(Vec<Binding>),
    Map(Vec<(Expression, Expression)>),
    Feature(Box<Expression>, Name),
    Call(Box<Call>),
    Not(Box<Expression>),
    Negate(Box<Expression>),
    Binary(Operator, Box<Expression>, Box<Expression>),
    If(Box<[Expression; 3]>),
    Let(Vec<Binding>, Box<Expression>),
    Switch(Box<Switch>),
    /// Has the value of its last part. No text spells this form or those below: a host builds them.
    Block(Vec<Expression>),
    Assign(Name, Box<Expression>),
    /// Is evaluated only while a variable is null, and is then kept there.
    Once(Name, Box<Expression>),
    Request(Box<Request>),
}

/// A call of [`model::Observer::serve`].
#[derive(Clone, Debug)]
pub struct Request {
    pub service: u32,
    pub arguments: Vec<Expression>,
    /// The type of the answer, unless it is that of the last argument.
    pub ty: Option<Ty>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Arithmetic(Arithmetic),
    Comparison(Comparison),
    Logic(Logic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    And,
    Or,
    Xor,
    Implies,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub receiver: Option<Expression>,
    /// Whether it is written with `->`, and so acts on a whole collection.
    pub arrow: bool,
    pub name: Name,
    /// The variables before `|`.
    pub iterators: Vec<Variable>,
    pub accumulator: Option<Binding>,
    pub arguments: Vec<Expression>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    pub ty: Option<TypeName>,
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub variable: Variable,
    pub value: Expression,
}

/// A type as it is written, such as `Sequence(lift::Call)`.
#[derive(Clone, Debug)]
pub struct TypeName {
    pub name: Name,
    pub arguments: Vec<TypeName>,
}

#[derive(Clone, Debug)]
pub struct Switch {
    pub name: Option<Name>,
    pub subject: Expression,
    pub cases: Vec<Case>,
    pub default: Expression,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub guard: Option<TypeName>,
    pub test: Option<Expression>,
    pub value: Expression,
}

/// One ALE file.
#[derive(Clone, Debug)]
pub struct Behavior {
    pub name: Name,
    /// Each imported behavior with its alias.
    pub imports: Vec<(Name, Name)>,
    /// The Java classes that it asks for.
    pub services: Vec<Name>,
    pub classes: Vec<ClassBody>,
}

#[derive(Clone, Debug)]
pub struct ClassBody {
    pub name: Name,
    /// Whether it adds to a class of the metamodel, as opposed to declaring a runtime class.
    pub open: bool,
    pub extends: Vec<Name>,
    pub features: Vec<AddedFeature>,
    pub operations: Vec<Operation>,
}

#[derive(Clone, Debug)]
pub struct AddedFeature {
    pub name: Name,
    pub ty: TypeName,
    pub internal: bool,
    pub contains: bool,
    pub unique: bool,
    pub many: bool,
    pub opposite: Option<Name>,
    pub initial: Option<Expression>,
}

#[derive(Clone, Debug)]
pub struct Operation {
    pub tags: Vec<Tag>,
    pub result: TypeName,
    pub name: Name,
    pub parameters: Vec<(Name, TypeName)>,
    pub body: Vec<Statement>,
}

/// An annotation, such as `@step` or `@accepts(ring)`.
#[derive(Clone, Debug)]
pub struct Tag {
    pub name: Name,
    pub arguments: Vec<Name>,
}

#[derive(Clone, Debug)]
pub enum Statement {
    Declare(Name, TypeName, Option<Expression>),
    Assign(Expression, Update, Expression),
    Evaluate(Expression),
    /// Each condition with its block, and then the `else` block.
    If(Vec<(Expression, Vec<Statement>)>, Vec<Statement>),
    While(Expression, Vec<Statement>),
    For(Name, Expression, Vec<Statement>),
    Return(Span, Option<Expression>),
    Break(Span),
    WaitUntil(Expression),
}

impl Statement {
    /// Whether a variable's name occurs anywhere in it.
    pub(crate) fn mentions(&self, variable: &str) -> bool {
        let in_block = |block: &[Statement]| block.iter().any(|inner| inner.mentions(variable));
        let within = |expression: &Expression| expression.mentions(variable);
        match self {
            Statement::Declare(name, _, value) => name.text == variable || value.iter().any(within),
            Statement::Assign(target, _, value) => within(target) || within(value),
            Statement::Evaluate(value) | Statement::WaitUntil(value) => within(value),
            Statement::If(branches, otherwise) => {
                in_block(otherwise)
                    || branches
                        .iter()
                        .any(|(condition, block)| within(condition) || in_block(block))
            }
            Statement::While(value, body) | Statement::For(_, value, body) => {
                within(value) || in_block(body)
            }
            Statement::Return(_, value) => value.iter().any(within),
            Statement::Break(_) => false,
        }
    }
}

impl Expression {
    pub fn new(form: Form, span: Span) -> Expression {
        let heights = form.children().into_iter().map(|child| child.height);
        let height = 1 + heights.max().unwrap_or(0);
        Expression { form, span, height }
    }

    /// Whether a variable's name occurs anywhere in it.
    pub fn mentions(&self, variable: &str) -> bool {
        matches!(&self.form, Form::Name(name) if name.text == variable)
            || self
                .form
                .children()
                .iter()
                .any(|child| child.mentions(variable))
    }
}

/// The expressions directly inside a form, by shared or by mutable reference.
macro_rules! children {
    ($form:expr, $iter:ident $(, $mut:tt)?) => {
        match $form {
            Form::Collection(_, items) => items
                .$iter()
                .flat_map(|(first, last)| std::iter::once(first).chain(last))
                .collect(),
            Form::Tuple(parts) => parts.$iter().map(|part| &$($mut)? part.value).collect(),
            Form::Map(entries) => entries.$iter().flat_map(|(key, value)| [key, value]).collect(),
            Form::Feature(inner, _)
            | Form::Not(inner)
            | Form::Negate(inner)
            | Form::Assign(_, inner)
            | Form::Once(_, inner) => vec![&$($mut)? **inner],
            Form::Call(call) => {
                let Call { receiver, accumulator, arguments, .. } = &$($mut)? **call;
                let initial = accumulator.$iter().map(|binding| &$($mut)? binding.value);
                receiver.$iter().chain(initial).chain(arguments).collect()
            }
            Form::Binary(_, left, right) => vec![&$($mut)? **left, &$($mut)? **right],
            Form::If(parts) => parts.$iter().collect(),
            Form::Let(bindings, body) => {
                let values = bindings.$iter().map(|binding| &$($mut)? binding.value);
                values.chain([&$($mut)? **body]).collect()
            }
            Form::Switch(switch) => {
                let Switch { subject, cases, default, .. } = &$($mut)? **switch;
                let cases = cases.$iter();
                let cases = cases.flat_map(|Case { test, value, .. }| test.$iter().chain([value]));
                cases.chain([subject, default]).collect()
            }
            Form::Block(parts) => parts.$iter().collect(),
            Form::Request(request) => request.arguments.$iter().collect(),
            _ => Vec::new(),
        }
    };
}

impl Form {
    pub fn children(&self) -> Vec<&Expression> {
        children!(self, iter)
    }

    pub fn children_mut(&mut self) -> Vec<&mut Expression> {
        children!(self, iter_mut, mut)
    }
}
