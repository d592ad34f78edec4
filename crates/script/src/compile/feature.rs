//! Reading and writing features.

use model::{FeatureId, Kind};
use syntax::{Diagnostic, Name, Span};

use super::iterator::Sink;
use super::{Compiler, Typed};
use crate::library::operators;
use crate::{Dialect, Instruction, Register, Ty, Update};

impl Compiler<'_> {
    pub(super) fn feature(&mut self, object: Typed, name: &Name, to: Register) -> Typed {
        self.look(name, Some(&object.ty));
        let part = match &object.ty {
            Ty::List(..) => {
                return self.collect(object, Sink::List, to, name.span, |this, item, to| {
                    this.feature(item, name, to)
                });
            }
            Ty::Tuple(parts) => parts
                .iter()
                .find(|(own, _)| *own == name.text)
                .map(|(_, ty)| ty.clone()),
            Ty::Type(_) | Ty::Enum(_) if name.text == "name" => Some(Ty::Text),
            _ => None,
        };
        let features = self.features(&object.ty, &name.text);
        let Some(&first) = features.first() else {
            let Some(ty) = part.or(object.ty.is_unknown().then_some(Ty::Any)) else {
                return self.report(self.unknown_feature(&object.ty, name));
            };
            let key = self.text(&name.text);
            self.native(to, &operators::PART, &[object.operand, key], name.span);
            return Typed::new(to, ty);
        };
        let ty = self.feature_type(&features);
        let table = self.program.table(first);
        if let Some(&selector) = self.program.selector_ids.get(&(name.text.clone(), None)) {
            let first = self.hold(object.operand, name.span);
            self.emit(
                Instruction::Call {
                    to,
                    first,
                    selector,
                },
                name.span,
            );
            self.convert(to, &Typed::new(to, Ty::Any), &ty, name.span);
        } else if self.dialect == Dialect::Aql && (ty == Ty::Any || ty.kind().is_some()) {
            self.emit(
                Instruction::GetSequence {
                    to,
                    object: object.operand,
                    table,
                },
                name.span,
            );
        } else {
            self.emit(
                Instruction::Get {
                    to,
                    object: object.operand,
                    table,
                },
                name.span,
            );
        }
        Typed::new(to, ty)
    }

    pub(super) fn update(
        &mut self,
        object: &Typed,
        name: &Name,
        update: Update,
        value: &Typed,
        span: Span,
    ) {
        let features = self.features(&object.ty, &name.text);
        let Some(&first) = features.first() else {
            if object.ty != Ty::Any || !self.diagnostics.iter().any(Diagnostic::is_error) {
                self.report(self.unknown_feature(&object.ty, name));
            }
            return;
        };
        self.check_update(&self.feature_type(&features), update, &value.ty, span);
        let table = self.program.table(first);
        let (object, value) = (object.operand, value.operand);
        self.emit(
            Instruction::Update {
                update,
                object,
                value,
                table,
            },
            name.span,
        );
    }

    /// Checks `:=`, `+=` or `-=` on a variable or feature of a type.
    pub(super) fn check_update(&mut self, target: &Ty, update: Update, value: &Ty, span: Span) {
        match (target, update) {
            (Ty::List(_, item), _) if !value.may_fit(target, &self.metamodel) => {
                self.expect(value.item(), item, span);
            }
            (Ty::List(..), _) | (Ty::Text, Update::Add) => {}
            (_, Update::Set) | (Ty::Integer | Ty::Real | Ty::Any, _) => {
                self.expect(value, target, span)
            }
            _ => {
                let message = format!(
                    "a value of type `{}` is not added to or taken from",
                    self.show(target)
                );
                self.report(Diagnostic::error(span, message).hint("assign it with `:=`"));
            }
        }
    }

    pub(super) fn has_feature(&self, ty: &Ty, name: &str) -> bool {
        match ty {
            Ty::Tuple(parts) => parts.iter().any(|(own, _)| own == name),
            _ => !self.features(ty, name).is_empty(),
        }
    }

    /// The feature that a type has, or else all of that name that a value of it might have.
    pub(super) fn features(&self, ty: &Ty, name: &str) -> Vec<FeatureId> {
        let metamodel = &*self.metamodel;
        if let Ty::Class(class) = *ty
            && let Some(feature) = metamodel.feature(class, name)
        {
            return vec![feature];
        }
        let possible = |&id: &FeatureId| {
            metamodel[id].name == name && ty.may_fit(&Ty::Class(metamodel[id].owner), metamodel)
        };
        metamodel.feature_ids().filter(possible).collect()
    }

    pub(super) fn feature_type(&self, features: &[FeatureId]) -> Ty {
        features.iter().fold(Ty::Void, |joined, feature| {
            let declared = self.program.feature_types.get(feature).cloned();
            let ty = match declared.unwrap_or_else(|| Ty::of_feature(&self.metamodel, *feature)) {
                Ty::List(_, item) if self.dialect != Dialect::Ocl => Ty::List(Kind::Sequence, item),
                ty => ty,
            };
            joined.join(&ty, &self.metamodel)
        })
    }

    fn unknown_feature(&self, ty: &Ty, name: &Name) -> Diagnostic {
        let message = format!("`{}` has no feature `{}`", self.show(ty), name.text);
        let error = Diagnostic::error(name.span, message);
        match ty {
            Ty::Text if name.text == "length" => error.hint("write `size()`"),
            _ if self.has_operation(ty, &name.text, 0) => {
                error.hint(format!("write `{}()`", name.text))
            }
            Ty::Class(class) => error.suggest(&name.text, self.metamodel.feature_names(*class)),
            Ty::Tuple(parts) => error.suggest(&name.text, parts.iter().map(|(name, _)| name)),
            _ => error,
        }
    }
}
