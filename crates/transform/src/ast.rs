//! The syntax tree of an ATL file.

use script::ast::{self, Expression, TypeName, Variable};
use syntax::{Name, Span};

/// A module, or a library, which has no models and no rules.
#[derive(Clone, Debug)]
pub struct Module {
    pub name: Name,
    pub targets: Vec<ModelName>,
    pub sources: Vec<ModelName>,
    pub libraries: Vec<Name>,
    /// Once it is compiled, those of its libraries come first.
    pub helpers: Vec<Helper>,
    pub rules: Vec<Rule>,
}

/// `IN : Shop`.
#[derive(Clone, Debug)]
pub struct ModelName {
    pub name: Name,
    pub metamodel: Name,
}

#[derive(Clone, Debug)]
pub struct Helper {
    pub span: Span,
    pub context: Option<TypeName>,
    pub name: Name,
    /// An attribute has none.
    pub parameters: Option<Vec<Variable>>,
    pub result: TypeName,
    pub body: Expression,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    Matched,
    Lazy,
    UniqueLazy,
    Called,
    Entrypoint,
    Endpoint,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub span: Span,
    pub name: Name,
    pub kind: RuleKind,
    pub is_abstract: bool,
    /// Whether its source stands for its target in bindings, which `nodefault` turns off.
    pub is_default: bool,
    pub parent: Option<Name>,
    /// What follows `from`, or a called rule's parameters.
    pub sources: Vec<Source>,
    pub guard: Option<Expression>,
    /// The guard with its parentheses.
    pub guard_span: Option<Span>,
    pub using: Vec<ast::Binding>,
    pub targets: Vec<Target>,
    /// The `do` block.
    pub actions: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Source {
    pub span: Span,
    pub name: Name,
    pub ty: TypeName,
    /// The models to look in, if not all.
    pub models: Vec<Name>,
}

#[derive(Clone, Debug)]
pub struct Target {
    pub span: Span,
    pub name: Name,
    pub class: Name,
    pub model: Option<Name>,
    /// The variable and the collection of `distinct … foreach`.
    pub foreach: Option<(Name, Expression)>,
    pub bindings: Vec<Binding>,
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub span: Span,
    pub feature: Name,
    /// Whether it is written `<:=`, and so empties the feature first.
    pub replaces: bool,
    pub value: Expression,
}

#[derive(Clone, Debug)]
pub enum Statement {
    /// A variable, and its new value.
    Assign(Expression, Expression),
    /// An element or the module, and what it gets.
    Set(Expression, Binding),
    Evaluate(Expression),
    If(Expression, Vec<Statement>, Vec<Statement>),
    For(Name, Expression, Vec<Statement>),
}

impl Module {
    /// The source models, and then the target models. A model's number is its position here.
    pub fn models(&self) -> impl Iterator<Item = &ModelName> {
        self.sources.iter().chain(&self.targets)
    }

    /// Every expression that is part of no other.
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let helpers = self.helpers.iter().map(|helper| &helper.body);
        helpers.chain(self.rules.iter().flat_map(Rule::expressions))
    }
}

impl RuleKind {
    /// Whether the rule has parameters in place of `from`.
    pub fn is_called(self) -> bool {
        matches!(self, Self::Called | Self::Entrypoint | Self::Endpoint)
    }
}

impl Rule {
    /// Every expression that is part of no other.
    pub fn expressions(&self) -> Vec<&Expression> {
        let mut all: Vec<&Expression> = self.guard.iter().collect();
        all.extend(self.using.iter().map(|variable| &variable.value));
        for target in &self.targets {
            all.extend(target.foreach.iter().map(|(_, items)| items));
            all.extend(target.bindings.iter().map(|binding| &binding.value));
        }
        for statement in self.statements() {
            match statement {
                Statement::Assign(variable, value) => all.extend([variable, value]),
                Statement::Set(object, binding) => all.extend([object, &binding.value]),
                Statement::Evaluate(value)
                | Statement::If(value, ..)
                | Statement::For(_, value, _) => all.push(value),
            }
        }
        all
    }

    /// Each `object.feature <- value` in the `do` block.
    pub fn assignments(&self) -> Vec<(&Expression, &Binding)> {
        let sets = self.statements().into_iter().filter_map(|own| match own {
            Statement::Set(object, binding) => Some((object, binding)),
            _ => None,
        });
        sets.collect()
    }

    /// The statements at any depth, in the order of the text.
    pub(crate) fn statements(&self) -> Vec<&Statement> {
        let mut pending: Vec<&Statement> = self.actions.iter().rev().collect();
        let mut all = Vec::new();
        while let Some(statement) = pending.pop() {
            match statement {
                Statement::If(_, yes, no) => pending.extend(yes.iter().chain(no).rev()),
                Statement::For(_, _, body) => pending.extend(body.iter().rev()),
                _ => {}
            }
            all.push(statement);
        }
        all
    }
}

/// An expression and all those inside it, each before its parts.
pub fn descendants(expression: &Expression) -> impl Iterator<Item = &Expression> {
    let mut pending = vec![expression];
    std::iter::from_fn(move || {
        let next = pending.pop()?;
        pending.extend(next.form.children().into_iter().rev());
        Some(next)
    })
}
