//! The bodies of ALE's operations.

use model::{FeatureId, Value};
use syntax::{Diagnostic, Name, Span};

use super::{Compiler, Typed};
use crate::ast::{Expression, Form, Operator, Statement, TypeName};
use crate::library::operators;
use crate::{Arithmetic, Comparison, Instruction, Register, Ty, Update};

impl Compiler<'_> {
    pub(super) fn operation(&mut self, body: &[Statement]) {
        let (span, result) = (self.function.span, self.function.result.clone());
        for local in self.locals.clone() {
            self.convert(
                local.register,
                &Typed::new(local.register, Ty::Any),
                &local.ty,
                span,
            );
        }
        if result != Ty::Void && body.iter().any(|statement| statement.mentions("result")) {
            let (register, assigned) = (self.register(), self.register());
            self.start_empty(register, &result, span);
            self.load(assigned, Value::Boolean(false), span);
            self.bind("result", register, result.clone());
            self.assigned = Some(assigned);
        }
        self.block(body);
        if !matches!(body.last(), Some(Statement::Return(..))) {
            self.leave(span);
        }
        if result != Ty::Void && !self.gives_result {
            let message = format!("`{}` never gives its result", self.function.name);
            self.report(
                Diagnostic::warning(span, message).hint("assign `result`, or use `return`"),
            );
        }
    }

    /// The body of the function that gives an added feature its first value.
    pub(super) fn initializer(&mut self, feature: FeatureId, value: &Expression) {
        let name = Name {
            text: self.metamodel[feature].name.clone(),
            span: value.span,
        };
        let (object, initial) = (
            Typed::new(Register(0), Ty::Class(self.function.class)),
            self.value(value),
        );
        self.update(&object, &name, Update::Set, &initial, value.span);
        self.leave(value.span);
    }

    fn block(&mut self, statements: &[Statement]) {
        self.scoped(|this| {
            for statement in statements {
                match statement {
                    Statement::Declare(name, ty, value) => this.declare(name, ty, value.as_ref()),
                    _ => this.scoped(|this| this.statement(statement)),
                }
            }
        });
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Declare(name, ty, value) => self.declare(name, ty, value.as_ref()),
            Statement::Assign(target, update, value) => self.assign(target, *update, value),
            Statement::Evaluate(expression) => {
                if matches!(
                    expression.form,
                    Form::Binary(Operator::Comparison(Comparison::Equal), ..)
                ) {
                    let warning =
                        Diagnostic::warning(expression.span, "this compares, and changes nothing");
                    self.report(warning.hint("assign with `:=`"));
                }
                let ty = self.value(expression).ty;
                self.warn_of_dropped_copy(expression, &ty);
            }
            Statement::If(branches, otherwise) => {
                let mut done = Vec::new();
                for (index, (condition, block)) in branches.iter().enumerate() {
                    let next = self.branch(condition, false);
                    self.block(block);
                    if index + 1 < branches.len() || !otherwise.is_empty() {
                        done.push(self.jump(condition.span));
                    }
                    self.land(next);
                }
                self.block(otherwise);
                self.land(done);
            }
            Statement::While(condition, body) => {
                let target = self.here();
                let done = self.branch(condition, false);
                let breaks = self.loop_body(body);
                self.emit(Instruction::Loop { target }, condition.span);
                self.land(done.into_iter().chain(breaks));
            }
            Statement::For(name, items, body) => self.for_each(name, items, body),
            Statement::Return(span, None) => self.leave(*span),
            Statement::Return(span, Some(value)) => self.give(value, *span),
            Statement::Break(span) => {
                let jump = self.jump(*span);
                match self.breaks.last_mut() {
                    Some(breaks) => breaks.push(jump),
                    None => drop(self.error(*span, "`break` must be inside a loop".into())),
                }
            }
            Statement::WaitUntil(condition) => {
                let target = self.here();
                let over = self.branch(condition, true);
                self.emit(Instruction::Wait { target }, condition.span);
                self.land(over);
                self.emit(Instruction::Wake, condition.span);
            }
        }
    }

    /// Those who know Java write `list.add(item);`, which in AQL leaves the list as it is.
    fn warn_of_dropped_copy(&mut self, expression: &Expression, ty: &Ty) {
        const COPYING: &[&str] = &[
            "add",
            "append",
            "prepend",
            "insertAt",
            "including",
            "excluding",
            "put",
            "remove",
        ];
        if let (Form::Call(call), Ty::List(..) | Ty::Map(..)) = (&expression.form, ty)
            && let name = &call.name.text
            && COPYING.contains(&name.as_str())
            && !self.program.selectors.iter().any(|own| own.name == *name)
        {
            let message = format!("`{name}` gives a new collection, and changes nothing");
            let hint = "assign it with `:=`, or use `+=` or `-=`";
            self.report(Diagnostic::warning(call.name.span, message).hint(hint));
        }
    }

    fn declare(&mut self, name: &Name, written: &TypeName, value: Option<&Expression>) {
        let (ty, register) = (self.resolve(written), self.register());
        match value {
            Some(value) => {
                let initial = self.expression(value, register);
                self.expect(&initial.ty, &ty, value.span);
                self.convert(register, &initial, &ty, value.span);
            }
            None => self.start_empty(register, &ty, name.span),
        }
        self.introduce(name, register, ty);
    }

    fn introduce(&mut self, name: &Name, register: Register, ty: Ty) {
        if self.local(&name.text).is_some() {
            self.error(
                name.span,
                format!("there is a variable named `{}` already", name.text),
            );
        }
        self.bind(&name.text, register, ty);
    }

    fn start_empty(&mut self, register: Register, ty: &Ty, span: Span) {
        let value = match ty {
            Ty::Boolean => Value::Boolean(false),
            Ty::Integer => Value::Integer(0),
            Ty::Real => Value::Real(0.0),
            Ty::Text => Value::Text(model::Text::EMPTY),
            Ty::List(kind, _) => Value::List(*kind, model::List::EMPTY),
            Ty::Map(..) => Value::List(model::Kind::Map, model::List::EMPTY),
            _ => Value::Null,
        };
        self.load(register, value, span);
    }

    fn assign(&mut self, target: &Expression, update: Update, value: &Expression) {
        match &target.form {
            Form::Feature(object, name) => {
                let (object, assigned) = (self.value(object), self.value(value));
                self.update(&object, name, update, &assigned, value.span);
            }
            Form::Name(name) => match self.local(&name.text).cloned() {
                Some(local) if local.register != Register(0) => {
                    self.assign_variable(local.register, &local.ty, update, value);
                    if let Some(assigned) = self.assigned.filter(|_| name.text == "result") {
                        self.gives_result = true;
                        self.load(assigned, Value::Boolean(true), name.span);
                    }
                }
                None if name.text == "result" => {
                    self.error(
                        name.span,
                        format!("`{}` is `void`, so it has no result", self.function.name),
                    );
                }
                _ if self.value(target).ty != Ty::Any => {
                    self.error(name.span, format!("`{}` cannot be assigned", name.text));
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn assign_variable(&mut self, to: Register, ty: &Ty, update: Update, value: &Expression) {
        let (span, value) = (value.span, self.value(value));
        self.check_update(ty, update, &value.ty, span);
        let (left, right) = (to.into(), value.operand);
        match (update, ty) {
            (Update::Set, _) => self.convert(to, &value, ty, span),
            (Update::Add, Ty::List(..)) => {
                self.native(to, &operators::ADD_ALL, &[left, right], span)
            }
            (Update::Remove, Ty::List(..)) => {
                self.native(to, &operators::REMOVE_ALL, &[left, right], span)
            }
            (Update::Add, Ty::Text) => self.emit(Instruction::Concat { to, left, right }, span),
            _ => {
                let operator = if update == Update::Add {
                    Arithmetic::Add
                } else {
                    Arithmetic::Subtract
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
            }
        }
    }

    fn for_each(&mut self, name: &Name, items: &Expression, body: &[Statement]) {
        let list = self.register();
        let ty = self.value_into(items, list);
        if ty.kind().is_none() && !ty.is_unknown() {
            self.error(
                items.span,
                format!(
                    "`for` needs a collection, not a value of type `{}`",
                    self.show(&ty)
                ),
            );
        }
        let breaks = self.each(list, items.span, |this, item| {
            this.introduce(name, item, ty.item().clone());
            this.loop_body(body)
        });
        self.land(breaks);
    }

    fn loop_body(&mut self, body: &[Statement]) -> Vec<super::emit::Jump> {
        self.breaks.push(Vec::new());
        self.block(body);
        self.breaks.pop().unwrap_or_default()
    }

    fn give(&mut self, value: &Expression, span: Span) {
        let (wanted, to) = (self.function.result.clone(), self.register());
        if wanted == Ty::Void {
            self.error(
                span,
                format!("`{}` is `void`, so it has no result", self.function.name),
            );
        }
        let mut given = self.expression(value, to);
        self.expect(&given.ty, &wanted, value.span);
        if matches!(wanted, Ty::Real | Ty::List(..)) {
            self.convert(to, &given, &wanted, span);
            given.operand = to.into();
        }
        self.gives_result = true;
        self.emit(
            Instruction::Return {
                value: given.operand,
            },
            span,
        );
    }

    /// Returns `result`, which must have been assigned, or nothing.
    fn leave(&mut self, span: Span) {
        if self.function.result == Ty::Void {
            let value = self.constant(Value::Null);
            return self.emit(Instruction::Return { value }, span);
        }
        if let Some(assigned) = self.assigned {
            let missing = self.jump_by(
                Instruction::JumpIf {
                    when: false,
                    value: assigned.into(),
                    target: 0,
                },
                span,
            );
            self.emit(
                Instruction::Return {
                    value: Register(assigned.0 - 1).into(),
                },
                span,
            );
            self.land([missing]);
        }
        self.fail(
            &format!("`{}` ends without a result", self.function.name),
            span,
        );
    }
}
