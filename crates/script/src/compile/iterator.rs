//! Calls with `->`. Iterators become loops in the calling function.

use model::{Kind, List, Value};
use syntax::{Diagnostic, Name, Span};

use super::emit::Jump;
use super::{Compiler, Typed};
use crate::ast::{Call, Expression, Form, Variable};
use crate::library::{atl, operators};
use crate::{Arithmetic, Comparison, Dialect, Instruction, Register, Ty};

pub(super) const ITERATORS: &[&str] = &[
    "select",
    "reject",
    "collect",
    "collectNested",
    "exists",
    "forAll",
    "any",
    "one",
    "isUnique",
    "sortedBy",
    "closure",
    "iterate",
];

/// What is wanted of an iterator's result. A count or a sum needs no collection to be built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sink {
    List,
    Count,
    Sum,
}

/// An iterator whose source has been compiled.
struct Loop<'c> {
    call: &'c Call,
    body: &'c Expression,
    source: Typed,
    to: Register,
    span: Span,
}

impl Compiler<'_> {
    pub(super) fn arrow_call(&mut self, call: &Call, receiver: &Expression, to: Register) -> Typed {
        let name = call.name.text.as_str();
        if ITERATORS.contains(&name) {
            return self.iterator(call, receiver, Sink::List, to);
        } else if !call.iterators.is_empty() {
            let error = Diagnostic::error(call.name.span, format!("there is no iterator `{name}`"));
            return self.report(error.suggest(name, ITERATORS));
        }
        let fused = match &receiver.form {
            Form::Call(inner) if inner.arrow && call.arguments.is_empty() => {
                match (&*inner.name.text, name) {
                    ("select" | "reject", "size") => Some((inner, Sink::Count)),
                    ("collect", "sum") => Some((inner, Sink::Sum)),
                    _ => None,
                }
            }
            _ => None,
        };
        let source =
            match fused.and_then(|(inner, sink)| Some((inner, inner.receiver.as_ref()?, sink))) {
                Some((inner, source, sink)) => {
                    match self.scoped(|this| this.iterator(inner, source, sink, to)) {
                        total if total.ty.is_number() => return total,
                        collected => collected,
                    }
                }
                None => self.source(receiver, to),
            };
        if name == "log" && call.arguments.is_empty() {
            return self.effect(crate::Effect::Print, source.operand, to, &call.name);
        }
        let mut values = vec![source];
        values.extend(call.arguments.iter().map(|argument| self.value(argument)));
        self.library_call(&call.name, &values, true, to)
    }

    /// The receiver of `->`. A single value becomes a set of one, and null an empty one.
    fn source(&mut self, receiver: &Expression, to: Register) -> Typed {
        let value = self.expression(receiver, to);
        if self.dialect == Dialect::Atl {
            self.native(to, &atl::ITEMS, &[value.operand], receiver.span);
            let item = value.ty.kind().map_or(Ty::Any, |_| value.ty.item().clone());
            return Typed::new(to, Ty::list(Kind::Sequence, item));
        }
        if matches!(value.ty, Ty::List(..) | Ty::Map(..)) {
            return value;
        }
        self.native(to, &operators::AS_LIST, &[value.operand], receiver.span);
        let kind = if value.ty == Ty::Any {
            Kind::Sequence
        } else {
            Kind::OrderedSet
        };
        Typed::new(to, Ty::list(kind, value.ty))
    }

    fn iterator(&mut self, call: &Call, receiver: &Expression, sink: Sink, to: Register) -> Typed {
        let (name, span) = (call.name.text.as_str(), call.name.span);
        let source = self.source(receiver, to);
        let most = if matches!(name, "exists" | "forAll") {
            usize::MAX
        } else {
            1
        };
        let named = self.dialect == Dialect::Ocl || !call.iterators.is_empty();
        let fits = named
            && call.iterators.len() <= most
            && call.accumulator.is_some() == (name == "iterate");
        let ([body], true) = (&call.arguments[..], fits && source.ty.kind().is_some()) else {
            let form = if name == "iterate" {
                "x; total = 0"
            } else {
                "x"
            };
            return self.error(
                span,
                format!("`{name}` is written `collection->{name}({form} | …)`"),
            );
        };
        let source = Typed::new(self.hold(source.operand, span), source.ty);
        let over = Loop {
            call,
            body,
            source,
            to,
            span,
        };
        match name {
            "select" | "reject" => self.select(&over, name == "select", sink),
            "collect" if self.dialect != Dialect::Atl => {
                self.collect(over.source.clone(), sink, to, span, |this, item, to| {
                    this.bind_item(call.iterators.first(), &item);
                    this.expression(body, to)
                })
            }
            "collect" | "collectNested" => {
                let kind = collected_kind(&over.source.ty);
                Typed::new(to, Ty::list(kind, self.keys(&over, kind, to)))
            }
            "exists" | "forAll" => self.quantify(&over, name == "exists"),
            "any" => self.any(&over),
            "one" => {
                let (count, one) = (
                    self.select(&over, true, Sink::Count),
                    self.constant(Value::Integer(1)),
                );
                let several = self.compare(Comparison::Equal, count.operand, one, false, span);
                self.truth(vec![several], to, span)
            }
            "isUnique" => {
                self.keys(&over, Kind::Sequence, to);
                self.native(to, &operators::ALL_DIFFER, &[to.into()], span);
                Typed::new(to, Ty::Boolean)
            }
            "sortedBy" => {
                self.keys(&over, Kind::Sequence, to);
                self.native(
                    to,
                    &operators::SORT,
                    &[over.source.operand, to.into()],
                    span,
                );
                let unique = over.source.ty.kind().is_some_and(Kind::is_unique);
                let kind = if unique {
                    Kind::OrderedSet
                } else {
                    Kind::Sequence
                };
                Typed::new(to, Ty::list(kind, over.source.ty.item().clone()))
            }
            "closure" => self.closure(&over),
            _ => self.iterate(&over),
        }
    }

    /// Repeats a part with one of the iterator's variables bound to each item.
    fn repeat<T>(
        &mut self,
        over: &Loop<'_>,
        variable: usize,
        part: impl FnOnce(&mut Self, Register) -> T,
    ) -> T {
        self.scoped(|this| {
            let list = this.hold(over.source.operand, over.span);
            this.each(list, over.span, |this, item| {
                this.bind_item(
                    over.call.iterators.get(variable),
                    &Typed::new(item, over.source.ty.item().clone()),
                );
                part(this, item)
            })
        })
    }

    fn bind_item(&mut self, variable: Option<&Variable>, item: &Typed) {
        let register = Register(item.operand.0);
        let Some(Variable { name, ty }) = variable else {
            self.bind("", register, item.ty.clone()).implicit = true;
            return;
        };
        let ty = ty.as_ref().map_or(item.ty.clone(), |ty| self.resolve(ty));
        self.expect(&item.ty, &ty, name.span);
        self.bind(&name.text, register, ty);
    }

    fn select(&mut self, over: &Loop<'_>, wanted: bool, sink: Sink) -> Typed {
        let Loop { to, span, .. } = *over;
        let empty = Value::List(over.source.ty.kind().unwrap_or(Kind::Sequence), List::EMPTY);
        let counts = sink == Sink::Count;
        self.load(to, if counts { Value::Integer(0) } else { empty }, span);
        self.repeat(over, 0, |this, item| {
            let skipped = if this.dialect == Dialect::Atl && !wanted {
                let kept = this.unless_true(over.body);
                let skipped = this.jump(span);
                this.land(kept);
                vec![skipped]
            } else {
                this.branch(over.body, !wanted)
            };
            if counts {
                let right = this.constant(Value::Integer(1));
                this.emit(
                    Instruction::Arithmetic {
                        operator: Arithmetic::Add,
                        to,
                        left: to.into(),
                        right,
                    },
                    span,
                );
            } else {
                this.emit(
                    Instruction::Push {
                        list: to,
                        value: item.into(),
                    },
                    span,
                );
            }
            this.land(skipped);
        });
        Typed::new(
            to,
            if counts {
                Ty::Integer
            } else {
                over.source.ty.clone()
            },
        )
    }

    /// Gathers what a part gives for each item, flattened. A sum is given only if that is possible.
    pub(super) fn collect(
        &mut self,
        source: Typed,
        sink: Sink,
        to: Register,
        span: Span,
        part: impl FnOnce(&mut Self, Typed, Register) -> Typed,
    ) -> Typed {
        let aql = self.dialect == Dialect::Aql;
        let stays_set = aql && source.ty.kind().is_some_and(Kind::is_unique);
        let kind = collected_kind(&source.ty);
        let list = self.hold(source.operand, span);
        let start = self.function.code.len();
        self.load(to, Value::List(kind, List::EMPTY), span);
        let ty = self.each(list, span, |this, item| {
            let result = this.register();
            let Typed { operand: value, ty } =
                part(this, Typed::new(item, source.ty.item().clone()), result);
            if ty.kind().is_some() || ty == Ty::Any {
                let gather = if aql {
                    &operators::GATHER
                } else {
                    &operators::GATHER_ALL
                };
                this.native(to, gather, &[to.into(), value], span);
                return Ty::list(kind, ty.leaf().clone());
            }
            let null = this.constant(Value::Null);
            let dropped = aql.then(|| this.compare(Comparison::Equal, value, null, true, span));
            let sums = sink == Sink::Sum && ty.is_number() && !stays_set;
            if sums {
                this.function.code[start] = Instruction::Move {
                    to,
                    from: this.constant(Value::Integer(0)),
                };
                this.emit(
                    Instruction::Arithmetic {
                        operator: Arithmetic::Add,
                        to,
                        left: to.into(),
                        right: value,
                    },
                    span,
                );
            } else {
                this.emit(Instruction::Push { list: to, value }, span);
            }
            this.land(dropped);
            if sums { ty } else { Ty::list(kind, ty) }
        });
        if !stays_set {
            return Typed::new(to, ty);
        }
        let set = Ty::list(Kind::OrderedSet, ty.item().clone());
        self.convert(to, &Typed::new(to, ty), &set, span);
        Typed::new(to, set)
    }

    /// Gathers the body's value for each item, as it is, and gives its type.
    fn keys(&mut self, over: &Loop<'_>, kind: Kind, to: Register) -> Ty {
        self.load(to, Value::List(kind, List::EMPTY), over.span);
        self.repeat(over, 0, |this, _| {
            let Typed { operand: value, ty } = this.value(over.body);
            this.emit(Instruction::Push { list: to, value }, over.span);
            ty
        })
    }

    /// `exists` looks for an item whose body is true, and `forAll` for one whose body is false.
    /// In OCL, finding one outweighs an error on another item.
    fn quantify(&mut self, over: &Loop<'_>, sought: bool) -> Typed {
        self.load(over.to, Value::Boolean(!sought), over.span);
        let found = self.seek(over, 0, sought);
        self.require(over.to, over.span);
        let done = self.jump(over.span);
        self.land(found);
        self.load(over.to, Value::Boolean(sought), over.span);
        self.land([done]);
        Typed::new(over.to, Ty::Boolean)
    }

    fn seek(&mut self, over: &Loop<'_>, variable: usize, sought: bool) -> Vec<Jump> {
        self.repeat(over, variable, |this, _| {
            if variable + 1 < over.call.iterators.len() {
                return this.seek(over, variable + 1, sought);
            }
            this.guarded(over.to, |this| this.branch(over.body, sought))
        })
    }

    fn any(&mut self, over: &Loop<'_>) -> Typed {
        self.load(over.to, Value::Null, over.span);
        let found = self.repeat(over, 0, |this, item| {
            let skipped = this.branch(over.body, false);
            this.copy(over.to, item.into(), over.span);
            let found = this.jump(over.span);
            this.land(skipped);
            found
        });
        self.land([found]);
        Typed::new(over.to, over.source.ty.item().clone())
    }

    /// Breadth first: each round takes the body of what the round before it added.
    fn closure(&mut self, over: &Loop<'_>) -> Typed {
        let Loop { to, span, .. } = *over;
        let ordered = over.source.ty.kind().is_some_and(Kind::is_ordered);
        let kind = if ordered { Kind::OrderedSet } else { Kind::Set };
        let (fresh, known) = (Register(over.source.operand.0), self.register());
        self.load(to, Value::List(kind, List::EMPTY), span);
        let target = self.here();
        self.emit(
            Instruction::Size {
                to: known,
                list: to.into(),
            },
            span,
        );
        let ty = self.repeat(over, 0, |this, _| {
            let reached = this.value(over.body);
            this.native(to, &operators::ADD_ALL, &[to.into(), reached.operand], span);
            Ty::list(kind, reached.ty.item().clone())
        });
        let values = [Typed::new(to, ty.clone()), Typed::new(known, Ty::Integer)];
        self.library_call(
            &Name {
                text: "drop".into(),
                span,
            },
            &values,
            true,
            fresh,
        );
        self.emit(
            Instruction::Size {
                to: known,
                list: fresh.into(),
            },
            span,
        );
        let zero = self.constant(Value::Integer(0));
        let done = self.compare(Comparison::Equal, known.into(), zero, true, span);
        self.emit(Instruction::Loop { target }, span);
        self.land([done]);
        Typed::new(to, ty)
    }

    fn iterate(&mut self, over: &Loop<'_>) -> Typed {
        let Some(accumulator) = &over.call.accumulator else {
            return Typed::new(over.to, Ty::Any);
        };
        let mut ty = self.initialize(accumulator, over.to);
        self.bind(&accumulator.variable.name.text, over.to, ty.clone());
        self.repeat(over, 0, |this, _| {
            let next = this.value(over.body);
            if accumulator.variable.ty.is_some() {
                this.expect(&next.ty, &ty, over.body.span);
                this.convert_declared(over.to, &next, &ty, over.span);
            } else {
                this.copy(over.to, next.operand, over.span);
                ty = ty.join(&next.ty, &this.metamodel);
            }
        });
        Typed::new(over.to, ty)
    }
}

fn collected_kind(source: &Ty) -> Kind {
    if source.kind().is_none_or(Kind::is_ordered) {
        Kind::Sequence
    } else {
        Kind::Bag
    }
}
