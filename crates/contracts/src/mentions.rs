//! The classes and features that an expression mentions.

use model::{ClassId, FeatureId, Metamodel};
use script::Ty;
use script::ast::{Expression, Form, Variable};
use syntax::{Name, Span};
use transform::Side;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mention {
    pub(crate) span: Span,
    /// The class that is named, or the static class of what the feature is read on.
    pub(crate) class: ClassId,
    pub(crate) side: Side,
    pub(crate) feature: Option<FeatureId>,
    /// Not so if it is only the class at the far end of a reference.
    pub(crate) counts_class: bool,
}

/// What the checker of one dialect has found out.
pub(crate) trait Types {
    fn metamodel(&self) -> &Metamodel;
    fn type_of(&self, span: Span) -> Option<&Ty>;
    fn class(&self, name: &str) -> Option<(ClassId, Side)>;
    /// The side of a class, or `likely` if source and target have the same metamodel.
    fn side(&self, class: ClassId, likely: Side) -> Side;
}

pub(crate) struct Mentions<'a> {
    types: &'a dyn Types,
    /// The variables in scope, each with the side that its value comes from.
    pub(crate) variables: Vec<(String, Side)>,
    pub(crate) found: Vec<Mention>,
}

impl<'a> Mentions<'a> {
    pub(crate) fn new(types: &'a dyn Types) -> Mentions<'a> {
        Mentions {
            types,
            variables: Vec::new(),
            found: Vec::new(),
        }
    }

    /// Gives the side that the expression's value comes from.
    pub(crate) fn walk(&mut self, expression: &Expression) -> Side {
        let scope = self.variables.len();
        let side = match &expression.form {
            Form::Name(name) => match self.variables.iter().rfind(|own| own.0 == name.text) {
                Some(&(_, side)) => side,
                None => self.named(name, None).map_or(Side::Source, |own| own.1),
            },
            Form::Feature(object, name) => self.navigation(object, name),
            Form::Call(call) => {
                let side = call
                    .receiver
                    .as_ref()
                    .map_or(Side::Source, |own| self.walk(own));
                call.iterators
                    .iter()
                    .for_each(|own| self.declare(own, side));
                for binding in call.accumulator.iter() {
                    self.bind(&binding.variable, &binding.value);
                }
                self.walk_all(&call.arguments);
                side
            }
            Form::Let(bindings, body) => {
                (bindings.iter()).for_each(|own| self.bind(&own.variable, &own.value));
                self.walk(body)
            }
            form => self.walk_all(form.children()),
        };
        self.variables.truncate(scope);
        side
    }

    /// A feature that is read or set on the value of an expression.
    pub(crate) fn navigation(&mut self, object: &Expression, name: &Name) -> Side {
        let side = self.walk(object);
        let ty = self.types.type_of(object.span);
        if let Some(&Ty::Class(class)) = ty.map(Ty::item) {
            let is_variable = matches!((&object.form, ty), (Form::Name(_), Some(Ty::Class(_))));
            self.feature(class, self.types.side(class, side), name, is_variable);
        }
        side
    }

    pub(crate) fn feature(&mut self, class: ClassId, side: Side, name: &Name, counts_class: bool) {
        // ATL may read a feature that only some subclass has.
        let metamodel = self.types.metamodel();
        let mut classes = [class].into_iter().chain(metamodel.subclasses(class));
        let feature = classes.find_map(|own| metamodel.feature(own, &name.text));
        self.found.extend(feature.map(|feature| Mention {
            span: name.span,
            class,
            side,
            feature: Some(feature),
            counts_class,
        }));
    }

    /// `side` is given where the place of the name decides it.
    pub(crate) fn named(&mut self, name: &Name, side: Option<Side>) -> Option<(ClassId, Side)> {
        let (class, own_side) = self.types.class(&name.text)?;
        let side = self.types.side(class, side.unwrap_or(own_side));
        self.found.push(Mention {
            span: name.span,
            class,
            side,
            feature: None,
            counts_class: true,
        });
        Some((class, side))
    }

    fn walk_all<'e>(&mut self, all: impl IntoIterator<Item = &'e Expression>) -> Side {
        (all.into_iter()).fold(Side::Source, |_, own| self.walk(own))
    }

    fn bind(&mut self, variable: &Variable, value: &Expression) {
        let side = self.walk(value);
        self.declare(variable, side);
    }

    fn declare(&mut self, variable: &Variable, side: Side) {
        if let Some(ty) = &variable.ty {
            self.named(&ty.name, Some(side));
        }
        self.variables.push((variable.name.text.clone(), side));
    }
}

pub(crate) fn side_of(of: &transform::Transformation, class: ClassId, likely: Side) -> Side {
    let mut sides = [likely, Side::Source, Side::Target].into_iter();
    sides.find(|&side| of.is_on(class, side)).unwrap_or(likely)
}
