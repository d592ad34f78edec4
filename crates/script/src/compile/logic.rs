//! Conditions, compiled to jumps.

use model::Value;
use syntax::{Diagnostic, Span};

use super::emit::Jump;
use super::{Compiler, Typed};
use crate::ast::{Expression, Form, Logic, Operator};
use crate::library::operators;
use crate::{Comparison, Dialect, Instruction, Operand, Register, Ty};

impl Compiler<'_> {
    /// Jumps if the condition's value is `when`, and otherwise goes on.
    pub(super) fn branch(&mut self, condition: &Expression, when: bool) -> Vec<Jump> {
        self.scoped(|this| match &condition.form {
            Form::Not(inner) => this.branch(inner, !when),
            Form::Binary(Operator::Logic(logic), left, right)
                if *logic != Logic::Xor && !this.is_eager() =>
            {
                this.connective(*logic, left, right, when)
            }
            Form::Binary(Operator::Comparison(comparison), left, right) => {
                let (left, right) = (this.value(left), this.value(right));
                this.check_comparable(*comparison, &left.ty, &right.ty, condition.span);
                vec![this.compare(
                    *comparison,
                    left.operand,
                    right.operand,
                    when,
                    condition.span,
                )]
            }
            _ => {
                let Typed { operand: value, ty } = this.value(condition);
                this.expect(&ty, &Ty::Boolean, condition.span);
                vec![this.jump_by(
                    Instruction::JumpIf {
                        when,
                        value,
                        target: 0,
                    },
                    condition.span,
                )]
            }
        })
    }

    /// In OCL an error on the left waits for the right, which may still decide the result.
    fn connective(
        &mut self,
        logic: Logic,
        left: &Expression,
        right: &Expression,
        when: bool,
    ) -> Vec<Jump> {
        let (left_decides, result) = (logic == Logic::Or, logic != Logic::And);
        let error = self.register();
        if self.dialect == Dialect::Ocl {
            self.load(error, Value::Null, left.span);
        }
        let mut decided = self.guarded(error, |this| this.branch(left, left_decides));
        if self.dialect == Dialect::Aql && when != result {
            let jumps = self.branch(right, when);
            self.land(decided);
            return jumps;
        }
        decided.extend(self.branch(right, result));
        self.require(error, left.span);
        if when == result {
            return decided;
        }
        let undecided = self.jump(right.span);
        self.land(decided);
        vec![undecided]
    }

    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        left: Operand,
        right: Operand,
        when: bool,
        span: Span,
    ) -> Jump {
        if matches!(comparison, Comparison::Equal | Comparison::Unequal)
            && matches!(self.constant_value(right), Some(Value::Null))
        {
            let when = when == (comparison == Comparison::Equal);
            return self.jump_by(
                Instruction::JumpIfNull {
                    when,
                    value: left,
                    target: 0,
                },
                span,
            );
        }
        self.jump_by(
            Instruction::JumpIfCompares {
                when,
                comparison,
                left,
                right,
                target: 0,
            },
            span,
        )
    }

    /// Gives false if one of the jumps was taken, and true if the code has come straight here.
    pub(super) fn truth(&mut self, untrue: Vec<Jump>, to: Register, span: Span) -> Typed {
        self.load(to, Value::Boolean(true), span);
        let done = self.jump(span);
        self.land(untrue);
        self.load(to, Value::Boolean(false), span);
        self.land([done]);
        Typed::new(to, Ty::Boolean)
    }

    pub(super) fn xor(&mut self, left: &Expression, right: &Expression, to: Register) -> Typed {
        let operands = [left, right].map(|side| {
            let value = self.value(side);
            self.expect(&value.ty, &Ty::Boolean, side.span);
            value.operand
        });
        self.native(to, &operators::XOR, &operands, left.span.to(right.span));
        Typed::new(to, Ty::Boolean)
    }

    fn check_comparable(&mut self, comparison: Comparison, left: &Ty, right: &Ty, span: Span) {
        if self.dialect == Dialect::Atl {
            return;
        }
        let alike = left.may_fit(right, &self.metamodel) || right.may_fit(left, &self.metamodel);
        let ordered = |ty: &Ty| {
            ty.is_number() || ty.is_unknown() || matches!(ty, Ty::Text | Ty::Enum(_) | Ty::Boolean)
        };
        let types = format!("`{}` and `{}`", self.show(left), self.show(right));
        if !matches!(comparison, Comparison::Equal | Comparison::Unequal) {
            if !(alike && ordered(left) && ordered(right)) {
                self.error(span, format!("values of the types {types} have no order"));
            }
        } else if !alike {
            self.report(Diagnostic::warning(
                span,
                format!("values of the types {types} are never equal"),
            ));
        }
    }
}
