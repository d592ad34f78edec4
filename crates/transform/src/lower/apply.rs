//! The second half of a rule: its bindings and its `do` block, on one link.

use script::Arithmetic;
use script::ast::{Expression, Form, Operator, TypeName};
use syntax::Name;

use super::build::{self, assign, block, call, choice, define, each, null, variable, with};
use super::{LINK, Lowering, MODULE};
use crate::ast::{Binding, Rule, Statement, Target};
use crate::host::{Memo, Service, Write};
use crate::rules::Merged;

const RESULT: &str = "the result";
const POSITION: &str = "the position";

/// Applies a rule to one of its links.
pub(super) fn apply(rule: &Rule, link: Expression) -> Expression {
    call(
        variable(MODULE, rule.name.span),
        &name(rule).text,
        vec![link],
    )
}

/// The names and types of what a link holds.
pub(super) fn variables<'a>(merged: &Merged<'a>) -> Vec<(&'a str, Option<TypeName>)> {
    let sources = (merged.sources.iter()).map(|own| (&*own.name.text, Some(own.ty.clone())));
    let using = merged.using.iter().map(|own| &own.variable);
    let targets = merged.targets.iter().map(|(target, _)| {
        let class = build::plain_type(&target.class);
        let ty = match target.foreach {
            Some(_) => TypeName {
                name: build::name("Sequence", target.span),
                arguments: vec![class],
            },
            None => class,
        };
        (&*target.name.text, Some(ty))
    });
    let using = using.map(|own| (&*own.name.text, own.ty.clone()));
    sources.chain(using).chain(targets).collect()
}

fn name(rule: &Rule) -> Name {
    build::name(&format!("apply {}", rule.name.text), rule.name.span)
}

impl<'a> Lowering<'a> {
    /// An abstract rule's is never called, and is compiled for its types and errors.
    pub(super) fn application(&mut self, index: usize) {
        let family = self.transformation.family();
        let (rule, merged) = (&family.rules[index], family.merged(index));
        let at = rule.name.span;
        let mut defined = vec![define(RESULT, None, null(at))];
        for (position, (name, ty)) in variables(&merged).into_iter().enumerate() {
            let value = self.ask(Service::Variable(position), Vec::new(), at);
            defined.push(define(name, ty.as_ref(), value));
        }
        let mut steps = Vec::new();
        for (target, bindings) in &merged.targets {
            steps.push(self.bindings(target, bindings));
        }
        // A rule's result is its last expression. A call is that only if there is no other kind.
        let gives_value = rule.statements().iter().any(
            |own| matches!(own, Statement::Evaluate(value) if !matches!(value.form, Form::Call(_))),
        );
        steps.push(self.statements(&rule.actions, gives_value, rule));
        steps.push(self.ask(Service::End, vec![variable(RESULT, at)], at));
        let resume = self.ask(Service::Resume, vec![variable(LINK, at)], at);
        let body = block(vec![resume, with(defined, block(steps, at))], at);
        self.function(None, &name(rule), Some(vec![(LINK, None)]), body);
    }

    fn bindings(&mut self, target: &Target, bindings: &[&'a Binding]) -> Expression {
        let at = target.span;
        let pick = |this: &mut Self, value: Expression, span| match target.foreach {
            Some(_) => this.ask_at(Service::Pick, vec![variable(POSITION, at), value], span),
            None => value,
        };
        let mut steps = Vec::new();
        for &binding in bindings {
            let object = pick(self, variable(&target.name.text, at), at);
            let value = self.written(&binding.value);
            let value = pick(self, value, binding.span);
            steps.push(self.write(object, binding, value, true));
        }
        let Some((item, items)) = &target.foreach else {
            return block(steps, at);
        };
        let number = |own| Expression::new(Form::Integer(own), build::before(at));
        let add = Operator::Arithmetic(Arithmetic::Add);
        let next = Form::Binary(add, Box::new(variable(POSITION, at)), Box::new(number(1)));
        steps.push(assign(POSITION, Expression::new(next, build::before(at))));
        let all = each(&item.text, self.written(items), block(steps, at));
        with(vec![define(POSITION, None, number(0))], all)
    }

    fn write(
        &mut self,
        object: Expression,
        binding: &'a Binding,
        value: Expression,
        resolves: bool,
    ) -> Expression {
        let (metamodel, name) = (&self.program.metamodel, binding.feature.text.as_str());
        let features = self.features.entry(name).or_insert_with(|| {
            let classes = metamodel.class_ids();
            classes.map(|own| metamodel.feature(own, name)).collect()
        });
        let write = Write {
            part: self.parts[&binding.span],
            features: features.clone(),
            resolves,
            replaces: binding.replaces,
        };
        let note = self.ask(Service::Note(write.part), Vec::new(), binding.span);
        let bind = self.ask_at(
            Service::Bind(Box::new(write)),
            vec![object, value],
            binding.span,
        );
        block(vec![note, bind], binding.span)
    }

    fn statements(&mut self, all: &'a [Statement], gives_value: bool, rule: &Rule) -> Expression {
        let mut steps = Vec::new();
        for statement in all {
            steps.push(match statement {
                Statement::Assign(Expression { form, span, .. }, value) => {
                    let Form::Name(name) = form else { continue };
                    let assignment = Form::Assign(name.clone(), Box::new(self.written(value)));
                    Expression::new(assignment, *span)
                }
                Statement::Set(object, binding) => self.assignment(object, binding),
                Statement::Evaluate(value)
                    if gives_value && matches!(value.form, Form::Call(_)) =>
                {
                    self.written(value)
                }
                Statement::Evaluate(value) => assign(RESULT, self.written(value)),
                Statement::If(condition, yes, no) => choice(
                    self.written(condition),
                    self.statements(yes, gives_value, rule),
                    self.statements(no, gives_value, rule),
                ),
                Statement::For(item, items, body) => each(
                    &item.text,
                    self.written(items),
                    self.statements(body, gives_value, rule),
                ),
            });
        }
        block(steps, rule.name.span)
    }

    fn assignment(&mut self, object: &Expression, binding: &'a Binding) -> Expression {
        let is_module =
            matches!(&object.form, Form::Name(own) if own.text == MODULE || own.text == "self");
        let attribute = self.transformation.module_attribute(&binding.feature.text);
        let (object, value) = (self.written(object), self.written(&binding.value));
        let Some(attribute) = attribute.filter(|_| is_module) else {
            return self.write(object, binding, value, false);
        };
        let (at, memo) = (binding.span, Memo::Attribute(attribute));
        let note = self.ask(Service::Note(self.parts[&at]), Vec::new(), at);
        let set = self.ask(Service::Remember(memo), vec![object, value], at);
        block(vec![note, set], at)
    }
}
