//! OCL over the source and the target of a run together.

use std::sync::Arc;

use model::{ClassId, ElementId, FeatureId, Kind, Observer, Store, Value};
use rustc_hash::FxHashMap;
use script::ast::{Expression, Form};
use script::{Dialect, Function, FunctionId, Program, Ty};
use syntax::{Diagnostic, Span, has_errors};
use vm::{Cause, Fuel};

use crate::budget::Metered;
use crate::lower::build;
use crate::{Budget, Run, Side, Transformation, hoist};

const SIDES: [(Side, &str); 2] = [(Side::Source, "Src"), (Side::Target, "Trg")];

/// The request that hands over a query's value. Any other asks for a class's instances on a side.
const RESULT: u32 = u32::MAX;

/// Queries for one transformation, and for its variants.
#[derive(Clone, Debug)]
pub struct Queries {
    program: Program,
    /// The classes of each side, by their plain names.
    classes: [FxHashMap<String, ClassId>; 2],
    module: ClassId,
}

#[derive(Clone, Debug)]
pub struct Query {
    pub function: FunctionId,
    pub ty: Ty,
    pub warnings: Vec<Diagnostic>,
}

/// Evaluates queries on one run that is over. The values that it gives last as long as it does.
#[derive(Clone, Debug)]
pub struct Evaluator {
    metered: Metered,
    instances: FxHashMap<u32, Value>,
    /// The classes whose instances have been asked for, while reads are logged.
    classes: Option<Vec<(ClassId, Side)>>,
}

#[derive(Clone, Debug, Default)]
pub struct Reads {
    pub slots: Vec<(ElementId, FeatureId)>,
    pub classes: Vec<(ClassId, Side)>,
}

/// Why a query has no value.
#[derive(Clone, Debug)]
pub enum Stopped {
    Invalid(Diagnostic),
    Limit(Diagnostic),
}

impl Queries {
    pub fn new(transformation: &Transformation) -> Queries {
        let (module, metamodels) = (&transformation.module, &transformation.metamodels);
        let metamodel = &metamodels.metamodel;
        let classes = [&module.sources, &module.targets].map(|models| {
            let all = (models.iter()).flat_map(|own| metamodels.classes(&own.metamodel.text));
            all.rev()
                .map(|id| (metamodel[id].name.clone(), id))
                .collect()
        });
        let with_derivations = script::compile(Arc::clone(metamodel), &[]);
        let mut program =
            with_derivations.map_or_else(|_| Program::new(Arc::clone(metamodel)), |own| own.0);
        program.types = Some(FxHashMap::default());
        program.strict_text = true;
        Queries {
            program,
            classes,
            module: metamodels.module,
        }
    }

    /// `SrcName` and `TrgName` say their side. A plain name is looked for on the side `plain` first.
    pub fn class(&self, name: &str, plain: Side) -> Option<(ClassId, Side)> {
        let on = |side: Side, name: &str| Some((*self.classes[side as usize].get(name)?, side));
        (SIDES.iter())
            .find_map(|&(side, prefix)| on(side, name.strip_prefix(prefix)?))
            .or_else(|| on(plain, name))
            .or_else(|| SIDES.iter().find_map(|&(side, _)| on(side, name)))
    }

    pub fn compile(
        &mut self,
        expression: &Expression,
        parameters: &[(String, Ty)],
        plain: Side,
    ) -> Result<Query, Vec<Diagnostic>> {
        let names = SIDES.iter().flat_map(|&(side, prefix)| {
            let names = self.classes[side as usize].keys();
            names.flat_map(move |name| [name.clone(), format!("{prefix}{name}")])
        });
        let typed = |name: String| Some((Ty::Class(self.class(&name, plain)?.0), name));
        // A class with the name of one of OCL's own types goes by its prefix.
        let names =
            names.filter(|own| !matches!(&**own, "Boolean" | "Integer" | "Real" | "String"));
        let types = names.filter_map(typed).map(|(ty, name)| (name, ty));
        self.program.type_names = types.collect();
        let (mut body, span) = (expression.clone(), expression.span);
        self.ask_for_instances(&mut body, plain);
        hoist::hoist(&mut body, &|_| false);
        let body = build::request(RESULT, vec![body], None, build::before(span));
        let function = self.program.add(Function {
            parameters: parameters.to_vec(),
            ..Function::new("query", self.module, Ty::Any, span)
        });
        let (ty, warnings) = script::compile_body(
            &mut self.program,
            function,
            Dialect::Ocl,
            Ty::Boolean,
            &body,
        );
        if has_errors(&warnings) {
            return Err(warnings);
        }
        Ok(Query {
            function,
            ty,
            warnings,
        })
    }

    /// The static type that the expression at a place had when it was first compiled.
    pub fn type_of(&self, span: Span) -> Option<&Ty> {
        self.program.types.as_ref()?.get(&span)
    }

    /// The store has both sides, so `allInstances` must be told which is meant.
    fn ask_for_instances(&mut self, expression: &mut Expression, plain: Side) {
        let of = match &expression.form {
            Form::Feature(of, name) if name.text == "allInstances" => Some(&**of),
            Form::Call(call) if call.name.text == "allInstances" && call.arguments.is_empty() => {
                call.receiver.as_ref()
            }
            _ => None,
        };
        if let Some(Expression {
            form: Form::Name(name),
            span,
            ..
        }) = of
            && let Some((class, side)) = self.class(&name.text, plain)
        {
            let types = self.program.types.get_or_insert_default();
            types.insert(*span, Ty::Type(Box::new(Ty::Class(class))));
            let (service, ty) = (
                2 * class.0 + side as u32,
                Ty::list(Kind::Set, Ty::Class(class)),
            );
            *expression = build::request(service, Vec::new(), Some(ty), expression.span);
        }
        for child in expression.form.children_mut() {
            self.ask_for_instances(child, plain);
        }
    }
}

impl Evaluator {
    pub fn new(run: &Run, budget: Budget) -> Evaluator {
        Evaluator {
            metered: Metered::new(budget, &run.model.store),
            instances: FxHashMap::default(),
            classes: None,
        }
    }

    pub fn evaluate(
        &mut self,
        queries: &Queries,
        run: &mut Run,
        query: &Query,
        arguments: &[Value],
    ) -> Result<Value, Stopped> {
        self.start(queries, query, arguments);
        loop {
            if let Some(outcome) = self.advance(queries, run, &mut Fuel::new(u64::MAX)) {
                return outcome;
            }
        }
    }

    /// Starts a query, which has the whole budget to itself.
    pub fn start(&mut self, queries: &Queries, query: &Query, arguments: &[Value]) {
        let arguments = [&[Value::Null], arguments].concat();
        (self.metered.machine).start(&queries.program, query.function, &arguments);
    }

    /// Spends about as much fuel as there is, and gives the outcome once there is one.
    pub fn advance(
        &mut self,
        queries: &Queries,
        run: &mut Run,
        fuel: &mut Fuel,
    ) -> Option<Result<Value, Stopped>> {
        let mut server = Server {
            transformation: &run.transformation,
            models: &run.models,
            instances: &mut self.instances,
            classes: &mut self.classes,
        };
        let store = &mut run.model.store;
        let outcome = self
            .metered
            .advance(&queries.program, store, fuel, &mut server)?;
        let value = self.metered.machine.held.last().copied();
        Some(
            outcome
                .map(|()| value.unwrap_or(Value::Null))
                .map_err(|failure| {
                    let span = failure.callers.last().map(|own| own.span);
                    let error = Diagnostic::error(span, failure.message);
                    match failure.cause {
                        Cause::Error => Stopped::Invalid(error),
                        _ => Stopped::Limit(error),
                    }
                }),
        )
    }

    pub fn log_reads(&mut self, on: bool) {
        self.metered.machine.reads = on.then(Vec::new);
        self.classes = on.then(Vec::new);
    }

    /// What has been read since the last call, with repeats.
    pub fn take_reads(&mut self) -> Reads {
        let slots = self.metered.machine.reads.as_mut().map(std::mem::take);
        let classes = self.classes.as_mut().map(std::mem::take);
        Reads {
            slots: slots.unwrap_or_default(),
            classes: classes.unwrap_or_default(),
        }
    }
}

struct Server<'a> {
    transformation: &'a Transformation,
    models: &'a crate::host::Models,
    instances: &'a mut FxHashMap<u32, Value>,
    classes: &'a mut Option<Vec<(ClassId, Side)>>,
}

impl Observer for Server<'_> {
    fn serve(
        &mut self,
        store: &mut Store,
        held: &mut Vec<Value>,
        service: u32,
        arguments: &[Value],
    ) -> Result<Value, String> {
        if service == RESULT {
            held.extend(arguments);
            return Ok(Value::Null);
        }
        let (class, (side, _)) = (ClassId(service / 2), SIDES[service as usize % 2]);
        self.classes
            .iter_mut()
            .for_each(|all| all.push((class, side)));
        Ok(*self.instances.entry(service).or_insert_with(|| {
            let models = self.transformation.models_on(side);
            let list = self.models.instances(store, class, models);
            *held.push_mut(Value::List(Kind::Set, list))
        }))
    }
}
