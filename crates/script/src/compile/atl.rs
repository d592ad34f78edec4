//! What ATL lowers in its own way.
//!
//! Its engines ignore declared types, and many published ones are wrong. So types are worked out
//! here for the host's checks alone, and the values choose each operation as the code runs.

use model::{Kind, Type, Value};
use syntax::{Diagnostic, Name};

use super::emit::Jump;
use super::iterator::ITERATORS;
use super::{Compiler, Typed};
use crate::ast::{Call, Expression, Form, Logic, Operator};
use crate::library::{Shape, atl, operators};
use crate::{Arithmetic, Comparison, Dialect, Instruction, Operand, Register, Ty};

impl Compiler<'_> {
    /// Compiles an expression, unless it is lowered as in the other dialects.
    pub(super) fn atl_form(&mut self, expression: &Expression, to: Register) -> Option<Typed> {
        let span = expression.span;
        Some(match &expression.form {
            Form::Name(name) => match name.text.as_str() {
                "Collection" | "Map" => Typed::new(self.text(&name.text), Ty::Any),
                "TupleType" => Typed::new(self.text(Kind::Tuple.name()), Ty::Any),
                other => self.literal(other.strip_prefix('#')?),
            },
            Form::Feature(object, name) => {
                let object = self.expression(object, to);
                self.atl_feature(&object, name, to)
            }
            Form::Call(call) => self.atl_call(call, to),
            Form::Negate(operand) => {
                let zero = Typed::new(self.constant(Value::Integer(0)), Ty::Any);
                let operand = self.expression(operand, to);
                self.arithmetic(Arithmetic::Subtract, zero, operand, to, span)
            }
            Form::Binary(Operator::Arithmetic(operator), left, right) => {
                let (left, right) = (self.expression(left, to), self.value(right));
                let (ty, operator) = (left.ty, *operator);
                let (left, right) = (left.operand, right.operand);
                let instruction = Instruction::Arithmetic {
                    operator,
                    to,
                    left,
                    right,
                };
                match operator {
                    Arithmetic::Add => self.native(to, &atl::ADD, &[left, right], span),
                    _ => self.emit(instruction, span),
                }
                Typed::new(to, ty)
            }
            Form::Binary(Operator::Logic(logic), left, right) if self.is_eager() => {
                let native = match logic {
                    Logic::And => &atl::AND,
                    Logic::Or => &atl::OR,
                    Logic::Implies => &atl::IMPLIES,
                    Logic::Xor => &operators::XOR,
                };
                let operands = [self.value(left).operand, self.value(right).operand];
                self.native(to, native, &operands, span);
                Typed::new(to, Ty::Boolean)
            }
            _ => return None,
        })
    }

    pub(super) fn is_eager(&self) -> bool {
        self.dialect == Dialect::Atl && !self.program.short_circuits
    }

    /// Jumps on any value but `true`, as `if` does.
    pub(super) fn unless_true(&mut self, condition: &Expression) -> Vec<Jump> {
        if let Form::Not(_) | Form::Binary(Operator::Comparison(_) | Operator::Logic(_), ..) =
            condition.form
        {
            return self.branch(condition, false);
        }
        self.scoped(|this| {
            let value = this.value(condition).operand;
            let truth = this.constant(Value::Boolean(true));
            vec![this.compare(Comparison::Equal, value, truth, false, condition.span)]
        })
    }

    /// A literal belongs to no enum, so the first that is spelt alike stands for all of them.
    /// One that no enum has is its text, which equals no literal.
    fn literal(&mut self, text: &str) -> Typed {
        let mut literals = self.metamodel.literal_ids();
        let operand = match literals.find(|&id| self.metamodel[id].text == text) {
            Some(literal) => self.constant(Value::Literal(literal)),
            None => self.text(text),
        };
        Typed::new(operand, Ty::Any)
    }

    fn atl_feature(&mut self, object: &Typed, name: &Name, to: Register) -> Typed {
        self.look(name, Some(&object.ty));
        let (span, all) = (name.span, self.features(&Ty::Any, &name.text));
        let selector = self.program.selector_ids.get(&(name.text.clone(), None));
        let selector = selector.copied();
        if let Some(selector) = selector {
            let first = self.hold(object.operand, span);
            let instruction = Instruction::Call {
                to,
                first,
                selector,
            };
            self.emit(instruction, span);
        } else if let Some(&first) = all.first() {
            let (object, table) = (object.operand, self.program.table(first));
            if all.iter().any(|&id| self.metamodel[id].is_many()) {
                self.emit(Instruction::GetSequence { to, object, table }, span);
            } else {
                self.emit(Instruction::Get { to, object, table }, span);
            }
        } else {
            let key = self.text(&name.text);
            self.native(to, &operators::PART, &[object.operand, key], span);
        }
        if (all.iter()).any(|&id| matches!(self.metamodel[id].ty, Type::Enum(_))) {
            self.native(to, &atl::FIRST_LITERAL, &[to.into()], span);
        }
        let helpers = selector.map_or(Ty::Void, |own| self.helper_type(own, &object.ty));
        let stored = self.feature_type(&self.features(&object.ty, &name.text));
        let ty = match (&object.ty, helpers.join(&stored, &self.metamodel)) {
            (Ty::Tuple(parts), _) => {
                let part = parts.iter().find(|(own, _)| *own == name.text);
                part.map_or(Ty::Any, |(_, ty)| ty.clone())
            }
            (_, Ty::Void) => Ty::Any,
            (_, ty) => ty,
        };
        Typed::new(to, ty)
    }

    /// `.` and `->` call the same operations.
    fn atl_call(&mut self, call: &Call, to: Register) -> Typed {
        let (name, span) = (call.name.text.as_str(), call.name.span);
        let Some(receiver) = &call.receiver else {
            let error = Diagnostic::error(span, "a call needs a receiver");
            return self.report(error.hint(format!("write `thisModule.{name}`")));
        };
        let key = (name.to_owned(), Some(call.arguments.len()));
        let is_iterator =
            ITERATORS.contains(&name) && !self.program.selector_ids.contains_key(&key);
        if !call.iterators.is_empty() || call.arrow && is_iterator {
            return self.arrow_call(call, receiver, to);
        }
        if matches!(&receiver.form, Form::Name(own) if own.text == "super")
            && self.local("super").is_none()
        {
            return self.super_call(call, to);
        }
        let (first, types) = self.in_a_row([receiver].into_iter().chain(&call.arguments));
        let selector = self.program.atl_selector(name, key.1);
        let own = &self.program.selectors[selector as usize];
        let (natives, has_helpers) = (
            own.library.clone(),
            own.definitions.len() + own.others.len(),
        );
        match natives[..] {
            [native] if has_helpers == 0 && native.takes[0] == Shape::Any => {
                let operands = (first.0..).take(types.len()).map(Operand);
                self.native(to, native, &operands.collect::<Vec<_>>(), span);
            }
            _ => {
                let instruction = Instruction::Call {
                    to,
                    first,
                    selector,
                };
                self.emit(instruction, span);
            }
        }
        let possible = natives.iter().filter(|own| own.takes[0].takes(&types[0]));
        let results = possible.map(|native| native.result(&self.metamodel, &types));
        let helpers = self.helper_type(selector, &types[0]);
        let joined = results.fold(helpers, |all, own| all.join(&own, &self.metamodel));
        let ty = match (name, &types[0], joined) {
            ("allInstances" | "allInstancesFrom", Ty::Type(of), _) => {
                Ty::List(Kind::OrderedSet, of.clone())
            }
            (.., Ty::Void) => Ty::Any,
            (.., ty) => ty,
        };
        Typed::new(to, ty)
    }

    /// What the helpers give that a receiver might run. It is `Void` if there are none.
    fn helper_type(&self, selector: u32, receiver: &Ty) -> Ty {
        let (program, metamodel) = (&*self.program, &*self.metamodel);
        let selector = &program.selectors[selector as usize];
        let on_classes =
            (selector.definitions.iter()).map(|&id| (Ty::Class(program[id].class), id));
        let all = on_classes.chain(selector.others.iter().cloned());
        all.filter(|(context, _)| receiver.may_fit(context, metamodel))
            .fold(Ty::Void, |all, (_, id)| {
                all.join(&program[id].result, metamodel)
            })
    }
}
