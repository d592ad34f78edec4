//! The forms that a host builds around its users' expressions.

use model::Value;
use syntax::{Name, Span};

use super::{Compiler, Typed};
use crate::ast::{Expression, Request};
use crate::{Instruction, Register, Ty};

impl Compiler<'_> {
    pub(super) fn sequence(&mut self, parts: &[Expression], to: Register) -> Typed {
        let mut last = None;
        for part in parts {
            last = Some(self.expression(part, to));
        }
        last.unwrap_or_else(|| Typed::new(self.constant(Value::Null), Ty::Void))
    }

    pub(super) fn store_in(&mut self, name: &Name, value: &Expression) -> Typed {
        let Some(variable) = self.local(&name.text).map(|local| local.register) else {
            let message = format!("there is no variable `{}` here", name.text);
            return self.error(name.span, message);
        };
        let value = self.value(value);
        self.copy(variable, value.operand, name.span);
        Typed::new(variable, value.ty)
    }

    pub(super) fn once(&mut self, name: &Name, value: &Expression, to: Register) -> Typed {
        let Some(variable) = self.local(&name.text).map(|local| local.register) else {
            return self.expression(value, to);
        };
        let if_known = Instruction::JumpIfNull {
            when: false,
            value: variable.into(),
            target: 0,
        };
        let known = self.jump_by(if_known, name.span);
        let kept = self.store_in(name, value);
        self.land([known]);
        kept
    }

    pub(super) fn request(&mut self, request: &Request, to: Register, span: Span) -> Typed {
        let (first, types) = self.in_a_row(&request.arguments);
        let instruction = Instruction::Request {
            to,
            first,
            count: types.len() as u16,
            service: request.service,
        };
        self.emit(instruction, span);
        let ty = request.ty.as_ref().or(types.last());
        Typed::new(to, ty.cloned().unwrap_or(Ty::Any))
    }

    /// Puts values in new registers. It gives the first of them, and the type of each value.
    pub(super) fn in_a_row<'e>(
        &mut self,
        values: impl IntoIterator<Item = &'e Expression>,
    ) -> (Register, Vec<Ty>) {
        let (mut first, mut types) = (None, Vec::new());
        for value in values {
            let register = self.register();
            first.get_or_insert(register);
            types.push(self.value_into(value, register));
        }
        (first.unwrap_or(Register(0)), types)
    }
}
