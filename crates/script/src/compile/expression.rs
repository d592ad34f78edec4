//! Literals, names, operators and the forms that choose among values.

use model::{Kind, Value};
use syntax::{Diagnostic, Name, Span};

use super::{Compiler, Typed};
use crate::ast::{Binding, Expression, Form, Logic, Operator, Switch};
use crate::library::{map, operators};
use crate::{Arithmetic, Comparison, Dialect, Instruction, Register, Ty};

impl Compiler<'_> {
    /// Compiles an expression whose value lasts until the current scope ends.
    pub(super) fn value(&mut self, expression: &Expression) -> Typed {
        let to = self.register();
        self.expression(expression, to)
    }

    /// Compiles an expression whose value must end up in a register.
    pub(super) fn value_into(&mut self, expression: &Expression, to: Register) -> Ty {
        let value = self.expression(expression, to);
        self.copy(to, value.operand, expression.span);
        value.ty
    }

    /// The result is in `to`, a variable or a constant. The expression must not read `to`.
    pub(super) fn expression(&mut self, expression: &Expression, to: Register) -> Typed {
        let value = self.scoped(|this| this.form(expression, to));
        if let Some(types) = &mut self.program.types {
            (types.entry(expression.span)).or_insert_with(|| value.ty.clone());
        }
        value
    }

    fn form(&mut self, expression: &Expression, to: Register) -> Typed {
        let span = expression.span;
        if self.dialect == Dialect::Atl
            && let Some(value) = self.atl_form(expression, to)
        {
            return value;
        }
        match &expression.form {
            Form::Null => Typed::new(self.constant(Value::Null), Ty::Void),
            Form::Invalid => {
                self.fail("the value is `invalid`", span);
                Typed::new(to, Ty::Void)
            }
            Form::Boolean(truth) => Typed::new(self.constant(Value::Boolean(*truth)), Ty::Boolean),
            Form::Integer(number) => {
                Typed::new(self.constant(Value::Integer(*number)), Ty::Integer)
            }
            Form::Real(number) => Typed::new(self.constant(Value::Real(*number)), Ty::Real),
            Form::Text(text) => Typed::new(self.text(text), Ty::Text),
            Form::Name(name) => self.name(name, to),
            Form::TypeSet(names) => self.type_set(names, to, span),
            Form::Collection(kind, items) => self.collection(*kind, items, to, span),
            Form::Tuple(parts) => self.tuple(parts, to, span),
            Form::Map(entries) => self.map(entries, to, span),
            Form::Feature(object, name) => {
                let object = self.expression(object, to);
                self.feature(object, name, to)
            }
            Form::Call(call) => self.call(call, to),
            Form::Negate(operand) => {
                let zero = Typed::new(self.constant(Value::Integer(0)), Ty::Integer);
                let operand = self.expression(operand, to);
                self.arithmetic(Arithmetic::Subtract, zero, operand, to, span)
            }
            Form::Binary(Operator::Arithmetic(operator), left, right) => {
                let (left, right) = (self.expression(left, to), self.value(right));
                self.arithmetic(*operator, left, right, to, span)
            }
            Form::Binary(Operator::Logic(Logic::Xor), left, right) => self.xor(left, right, to),
            Form::Not(_) | Form::Binary(..) => {
                let untrue = self.branch(expression, false);
                self.truth(untrue, to, span)
            }
            Form::If(parts) => self.conditional(parts, to, span),
            Form::Let(bindings, body) => self.bindings(bindings, body, to),
            Form::Switch(switch) => self.switch(switch, to, span),
            Form::Block(parts) => self.sequence(parts, to),
            Form::Assign(name, value) => self.store_in(name, value),
            Form::Once(name, value) => self.once(name, value, to),
            Form::Request(request) => self.request(request, to, span),
        }
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Arithmetic,
        left: Typed,
        right: Typed,
        to: Register,
        span: Span,
    ) -> Typed {
        let (a, b) = (&left.ty, &right.ty);
        let (left, right) = (left.operand, right.operand);
        let numeric = |ty: &Ty| ty.is_number() || ty.is_unknown();
        let ty = match operator {
            Arithmetic::Add if a.kind().is_none() && (*a == Ty::Text || *b == Ty::Text) => {
                match self.program.strict_text {
                    true => self.native(to, &operators::STRICT_CONCAT, &[left, right], span),
                    false => self.emit(Instruction::Concat { to, left, right }, span),
                }
                return Typed::new(to, Ty::Text);
            }
            Arithmetic::Add | Arithmetic::Subtract if a.kind().is_some() => {
                let kind = a.kind().unwrap_or(Kind::Sequence);
                Ty::list(kind, a.item().join(b.item(), &self.metamodel))
            }
            Arithmetic::RealDivide if numeric(a) && numeric(b) => Ty::Real,
            _ if numeric(a) && numeric(b) => a.join(b, &self.metamodel),
            _ if a.is_unknown() || b.is_unknown() => Ty::Any,
            _ => {
                let (a, b) = (self.show(a), self.show(b));
                return self.error(
                    span,
                    format!("this operator needs numbers, but gets `{a}` and `{b}`"),
                );
            }
        };
        self.emit(
            Instruction::Arithmetic {
                operator,
                to,
                left,
                right,
            },
            span,
        );
        Typed::new(to, ty)
    }

    fn name(&mut self, name: &Name, to: Register) -> Typed {
        self.look(name, None);
        if let Some(local) = self.local(&name.text).cloned() {
            if local.may_be_invalid {
                self.require(local.register, name.span);
            }
            return Typed::new(local.register, local.ty);
        }
        if let Some(source) = self.implicit_source(|this, ty| this.has_feature(ty, &name.text)) {
            return self.feature(source, name, to);
        }
        let hosts = self.program.type_names.get(&name.text).cloned();
        if let Some(ty) = hosts.or_else(|| Ty::named(&self.metamodel, &name.text)) {
            return self.type_value(ty);
        }
        self.named_constant(name)
            .unwrap_or_else(|error| self.report(error))
    }

    /// In OCL, the innermost unnamed iterator or `self` that has what is asked for.
    pub(super) fn implicit_source(&self, has: impl Fn(&Self, &Ty) -> bool) -> Option<Typed> {
        let mut sources = self.locals.iter().rev().filter(|local| local.implicit);
        let source = sources.find(|local| self.dialect == Dialect::Ocl && has(self, &local.ty))?;
        Some(Typed::new(source.register, source.ty.clone()))
    }

    /// An element of the model, or an enum literal, which needs its enum only if it is ambiguous.
    fn named_constant(&mut self, name: &Name) -> Result<Typed, Diagnostic> {
        let metamodel = &*self.metamodel;
        let (prefix, last) = name.text.rsplit_once("::").unwrap_or(("", &name.text));
        let within = Ty::named(metamodel, prefix);
        let literals = metamodel.literal_ids().filter(|&literal| match &within {
            Some(ty) => *ty == Ty::Enum(metamodel[literal].owner),
            None => prefix.is_empty() && self.dialect == Dialect::Ocl,
        });
        let mut known: Vec<(&str, Value, Ty)> = literals
            .map(|id| {
                (
                    &*metamodel[id].name,
                    Value::Literal(id),
                    Ty::Enum(metamodel[id].owner),
                )
            })
            .collect();
        if let Some(store) = self.store {
            known.extend(
                store
                    .attached()
                    .filter(|&own| store.is_kept(own))
                    .filter_map(|own| {
                        let ty = Ty::Class(store.class(own));
                        let suits = within
                            .as_ref()
                            .map_or(prefix.is_empty(), |of| ty.may_fit(of, metamodel));
                        Some((store.name(own).filter(|_| suits)?, Value::Element(own), ty))
                    }),
            );
        }
        let matches: Vec<_> = known.iter().filter(|(own, ..)| *own == last).collect();
        match matches[..] {
            [(_, value, ty)] => {
                let (value, ty) = (*value, ty.clone());
                Ok(Typed::new(self.constant(value), ty))
            }
            [] => Err(self.unknown_name(name, last, known.iter().map(|(own, ..)| *own))),
            [(_, _, ty), ..] => {
                let message = format!("{} things are named `{last}`", matches.len());
                let hint = format!(
                    "say which, as in `{}::{last}`, or navigate to it",
                    self.show(ty)
                );
                Err(Diagnostic::error(name.span, message).hint(hint))
            }
        }
    }

    fn unknown_name<'n>(
        &'n self,
        name: &Name,
        last: &str,
        constants: impl Iterator<Item = &'n str>,
    ) -> Diagnostic {
        let error = Diagnostic::error(name.span, format!("nothing is named `{}` here", name.text));
        let own = self.function.class;
        if self.metamodel.feature(own, &name.text).is_some() {
            return error.hint(format!("write `self.{}`", name.text));
        }
        let locals = self.locals.iter().map(|local| local.name.as_str());
        let features = self
            .metamodel
            .feature_names(own)
            .filter(|_| self.dialect == Dialect::Ocl);
        let mut hosts: Vec<&str> = self.program.type_names.keys().map(|own| &**own).collect();
        hosts.sort_unstable();
        error.suggest(
            last,
            locals
                .chain(features)
                .chain(constants)
                .chain(self.metamodel.class_names())
                .chain(hosts),
        )
    }

    pub(super) fn type_value(&mut self, ty: Ty) -> Typed {
        let operand = match &ty {
            Ty::Class(class) => self.constant(Value::Class(*class)),
            Ty::Enum(of) => self.constant(Value::Enum(*of)),
            Ty::List(kind, _) => self.text(kind.name()),
            built_in => self.text(&self.show(built_in)),
        };
        Typed::new(operand, Ty::Type(Box::new(ty)))
    }

    fn type_set(&mut self, names: &[Name], to: Register, span: Span) -> Typed {
        self.load(to, Value::List(Kind::Sequence, model::List::EMPTY), span);
        let mut joined = Ty::Void;
        for name in names {
            let ty = self.resolve(&crate::ast::TypeName {
                name: name.clone(),
                arguments: Vec::new(),
            });
            joined = joined.join(&ty, &self.metamodel);
            let value = self.type_value(ty).operand;
            self.emit(Instruction::Push { list: to, value }, span);
        }
        Typed::new(to, Ty::Type(Box::new(joined)))
    }

    fn collection(
        &mut self,
        kind: Kind,
        items: &[(Expression, Option<Expression>)],
        to: Register,
        span: Span,
    ) -> Typed {
        if items.is_empty() {
            return Typed::new(self.empty(kind), Ty::list(kind, Ty::Void));
        }
        self.load(to, Value::List(Kind::Sequence, model::List::EMPTY), span);
        let mut joined = Ty::Void;
        for (first, last) in items {
            self.scoped(|this| {
                let value = this.value(first);
                joined = joined.join(&value.ty, &this.metamodel);
                let Some(last) = last else {
                    return this.emit(
                        Instruction::Push {
                            list: to,
                            value: value.operand,
                        },
                        first.span,
                    );
                };
                let end = this.value(last);
                this.expect(&value.ty, &Ty::Integer, first.span);
                this.expect(&end.ty, &Ty::Integer, last.span);
                this.native(
                    to,
                    &operators::RANGE,
                    &[to.into(), value.operand, end.operand],
                    span,
                );
            });
        }
        let ty = Ty::list(kind, joined);
        self.convert(
            to,
            &Typed::new(to, Ty::list(Kind::Sequence, Ty::Any)),
            &ty,
            span,
        );
        Typed::new(to, ty)
    }

    fn tuple(&mut self, parts: &[Binding], to: Register, span: Span) -> Typed {
        let mut sorted: Vec<&Binding> = parts.iter().collect();
        sorted.sort_by_key(|part| &part.variable.name.text);
        self.load(to, Value::List(Kind::Tuple, model::List::EMPTY), span);
        let mut types: Vec<(String, Ty)> = Vec::new();
        for Binding { variable, value } in sorted {
            let name = &variable.name;
            if types.last().is_some_and(|(last, _)| *last == name.text) {
                self.error(
                    name.span,
                    format!("the tuple has two parts named `{}`", name.text),
                );
            }
            let (key, value) = (self.text(&name.text), self.value(value));
            self.emit(
                Instruction::Push {
                    list: to,
                    value: key,
                },
                span,
            );
            self.emit(
                Instruction::Push {
                    list: to,
                    value: value.operand,
                },
                span,
            );
            types.push((name.text.clone(), value.ty));
        }
        Typed::new(to, Ty::Tuple(types))
    }

    fn map(&mut self, entries: &[(Expression, Expression)], to: Register, span: Span) -> Typed {
        self.load(to, Value::List(Kind::Map, model::List::EMPTY), span);
        let mut ty = Ty::Map(Box::new(Ty::Void), Box::new(Ty::Void));
        for (key, value) in entries {
            self.scoped(|this| {
                let (key, value) = (this.value(key), this.value(value));
                this.native(
                    to,
                    &map::PUT,
                    &[to.into(), key.operand, value.operand],
                    span,
                );
                ty = map::PUT.result(&this.metamodel, &[ty.clone(), key.ty, value.ty]);
            });
        }
        Typed::new(to, ty)
    }

    fn conditional(
        &mut self,
        [condition, yes, no]: &[Expression; 3],
        to: Register,
        span: Span,
    ) -> Typed {
        let otherwise = match self.dialect {
            Dialect::Atl => self.unless_true(condition),
            _ => self.branch(condition, false),
        };
        let yes = self.value_into(yes, to);
        let done = self.jump(span);
        self.land(otherwise);
        let no = self.value_into(no, to);
        self.land([done]);
        Typed::new(to, yes.join(&no, &self.metamodel))
    }

    fn bindings(&mut self, bindings: &[Binding], body: &Expression, to: Register) -> Typed {
        for binding in bindings {
            let register = self.register();
            let ty = self.guarded(register, |this| this.initialize(binding, register));
            self.bind(&binding.variable.name.text, register, ty)
                .may_be_invalid = true;
        }
        Typed::new(to, self.value_into(body, to))
    }

    /// Puts a binding's value in a register, and gives the type of its variable.
    pub(super) fn initialize(&mut self, binding: &Binding, to: Register) -> Ty {
        let value = self.expression(&binding.value, to);
        let ty = binding
            .variable
            .ty
            .as_ref()
            .map_or(value.ty.clone(), |ty| self.resolve(ty));
        self.expect(&value.ty, &ty, binding.value.span);
        self.convert_declared(to, &value, &ty, binding.value.span);
        ty
    }

    fn switch(&mut self, switch: &Switch, to: Register, span: Span) -> Typed {
        let subject = self.register();
        let ty = self.value_into(&switch.subject, subject);
        if let Some(name) = &switch.name {
            self.bind(&name.text, subject, ty.clone());
        }
        let (mut joined, mut done) = (Ty::Void, Vec::new());
        for case in &switch.cases {
            self.scoped(|this| {
                let (mut next, test) = (Vec::new(), this.register());
                let unless = Instruction::JumpIf {
                    when: false,
                    value: test.into(),
                    target: 0,
                };
                if let Some(guard) = &case.guard {
                    let narrowed = this.resolve(guard);
                    let guard_type = this.type_value(narrowed.clone());
                    let name = Name {
                        text: "oclIsKindOf".into(),
                        span: guard.name.span,
                    };
                    this.library_call(
                        &name,
                        &[Typed::new(subject, ty.clone()), guard_type],
                        false,
                        test,
                    );
                    next.push(this.jump_by(unless, span));
                    if let Some(name) = &switch.name {
                        this.bind(&name.text, subject, narrowed);
                    }
                }
                if let Some(expected) = &case.test {
                    next.push(if this.value_into(expected, test) == Ty::Boolean {
                        this.jump_by(unless, expected.span)
                    } else {
                        this.compare(Comparison::Equal, subject.into(), test.into(), false, span)
                    });
                }
                joined = joined.join(&this.value_into(&case.value, to), &this.metamodel);
                done.push(this.jump(span));
                this.land(next);
            });
        }
        joined = joined.join(&self.value_into(&switch.default, to), &self.metamodel);
        self.land(done);
        Typed::new(to, joined)
    }
}
