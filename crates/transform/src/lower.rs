//! Turns a module into functions, whose bodies are expressions with requests to the host.

mod apply;
pub(crate) mod build;
mod calls;
mod matching;

use std::sync::Arc;

use model::{ClassId, FeatureId};
use rustc_hash::{FxHashMap, FxHashSet};
use script::ast::{Expression, Form, TypeName};
use script::{Dialect, Function, FunctionId, Program, Ty};
use syntax::{Diagnostic, Name, Span};

use crate::ast::{Helper, RuleKind, descendants};
use crate::host::{Memo, OPERATIONS, Service};
use crate::{Side, Transformation, hoist};
use build::{before, block, call, choice, define, variable, with};

pub(crate) const MODULE: &str = "thisModule";

/// Variables and functions of the compiler's own have a space in their names.
const LINK: &str = "the link";

struct Lowering<'a> {
    transformation: &'a Transformation,
    program: Program,
    services: Vec<Service>,
    problems: &'a mut Vec<Diagnostic>,
    /// Each function with the type of `self` and its body. All are declared before any is compiled.
    bodies: Vec<(FunctionId, Ty, Expression)>,
    parts: FxHashMap<Span, usize>,
    features: FxHashMap<&'a str, Arc<[Option<FeatureId>]>>,
    /// The names of the operations whose calls cannot be left out.
    effects: FxHashSet<&'a str>,
}

/// Gives the program, what its requests mean, and the function that runs it all.
pub(crate) fn lower(
    transformation: &Transformation,
    problems: &mut Vec<Diagnostic>,
) -> (Program, Vec<Service>, FunctionId) {
    let parts = transformation.parts.iter().map(|part| part.span);
    let mut lowering = Lowering {
        transformation,
        program: transformation.program.clone(),
        services: Vec::new(),
        problems,
        bodies: Vec::new(),
        parts: parts.zip(0..).collect(),
        features: FxHashMap::default(),
        effects: effects(transformation),
    };
    lowering.library();
    for (index, helper) in transformation.helpers().enumerate() {
        lowering.helper(index, helper);
    }
    // An expression keeps the types that it has first, which must be those in its own rule.
    let family = transformation.family();
    let mut rules: Vec<usize> = (0..family.rules.len()).collect();
    rules.sort_by_cached_key(|&rule| family.lineage(rule).count());
    rules.iter().for_each(|&rule| lowering.application(rule));
    rules.iter().for_each(|&rule| lowering.entrance(rule));
    let main = lowering.main();
    let mut program = lowering.program;
    program.types = Some(FxHashMap::default());
    for (id, receiver, body) in lowering.bodies {
        let (_, found) = script::compile_body(&mut program, id, Dialect::Atl, receiver, &body);
        lowering.problems.extend(found);
    }
    (program, lowering.services, main)
}

impl<'a> Lowering<'a> {
    fn library(&mut self) {
        let at = self.transformation.module.name.span;
        for &(name, count, operation) in OPERATIONS {
            let parameters = (0..count.unwrap_or(0)).map(|index| (format!("{index}"), Ty::Any));
            let mut function = Function::new(name, self.module_class(), Ty::Any, before(at));
            function.parameters = parameters.collect();
            let names = function.parameters.iter().map(|(name, _)| name.as_str());
            let arguments = ["self"].into_iter().chain(names);
            let arguments = arguments.map(|name| variable(name, at)).collect();
            let body = self.ask(Service::Library(operation), arguments, at);
            let id = self.program.add_helper(Ty::Any, count, function);
            self.bodies.push((id, Ty::Any, body));
        }
    }

    fn helper(&mut self, index: usize, helper: &Helper) {
        let at = helper.name.span;
        let part = self.parts.get(&helper.span).copied();
        let note = part.map(|part| self.ask(Service::Note(part), Vec::new(), at));
        let mut body = block(
            note.into_iter()
                .chain([self.written(&helper.body)])
                .collect(),
            at,
        );
        if helper.parameters.is_none() && part.is_some() || is_module_attribute(helper) {
            body = self.remembered(Memo::Attribute(index), &[variable("self", at)], body);
        }
        let parameters = helper.parameters.as_ref().map(|all| {
            let typed = all.iter().map(|own| (&*own.name.text, own.ty.as_ref()));
            typed.collect()
        });
        let context = helper.context.as_ref().map(|own| self.resolve(own));
        let id = self.function(context, &helper.name, parameters, body);
        self.program[id].result = self.resolve(&helper.result);
    }

    /// Attributes, the entry point, matching, applying, and the end point, in that order.
    fn main(&mut self) -> FunctionId {
        let (transformation, module) = (self.transformation, &self.transformation.module);
        let at = module.name.span;
        let attributes = module.helpers.iter().filter(|own| is_module_attribute(own));
        let read = |helper: &Helper| {
            let (object, name) = (variable(MODULE, at), build::name(&helper.name.text, at));
            Expression::new(Form::Feature(Box::new(object), name), before(at))
        };
        let mut steps: Vec<Expression> = attributes.map(read).collect();
        let point = |kind| {
            let rule = module.rules.iter().find(|rule| rule.kind == kind)?;
            let arguments = vec![build::null(at); rule.sources.len()];
            Some(call(variable(MODULE, at), &rule.name.text, arguments))
        };
        steps.extend(point(RuleKind::Entrypoint));
        let rules =
            || (module.rules.iter().enumerate()).filter(|own| own.1.kind == RuleKind::Matched);
        for (_, rule) in rules().filter(|&(index, _)| transformation.parent(index).is_none()) {
            let matcher = matching::matcher_name(rule);
            steps.push(call(variable(MODULE, at), &matcher.text, Vec::new()));
        }
        for (index, rule) in rules().filter(|(_, rule)| !rule.is_abstract) {
            let links = self.ask(Service::Links(index), Vec::new(), at);
            steps.push(build::each(
                LINK,
                links,
                apply::apply(rule, variable(LINK, at)),
            ));
        }
        steps.extend(point(RuleKind::Endpoint));
        let name = build::name("the module", at);
        self.function(None, &name, Some(Vec::new()), block(steps, at))
    }

    /// Declares a function, on the module unless it has a context. An attribute has no parameters.
    fn function(
        &mut self,
        context: Option<Ty>,
        name: &Name,
        parameters: Option<Vec<(&str, Option<&TypeName>)>>,
        mut body: Expression,
    ) -> FunctionId {
        let (class, at) = (self.module_class(), name.span);
        if body.mentions(MODULE) {
            let service = self.service(Service::Module);
            let module = match context {
                Some(_) => build::request(service, Vec::new(), Some(Ty::Class(class)), before(at)),
                None => variable("self", at),
            };
            body = with(vec![define(MODULE, None, module)], body);
        }
        let mut function = Function::new(&name.text, class, Ty::Any, at);
        function.behavior = name.text.rsplit(' ').next().unwrap_or_default().to_owned();
        for (name, ty) in parameters.iter().flatten() {
            let ty = ty.map_or(Ty::Any, |ty| self.resolve(ty));
            function.parameters.push(((*name).to_owned(), ty));
        }
        let context = context.unwrap_or(Ty::Class(class));
        let count = parameters.map(|all| all.len());
        let id = self.program.add_helper(context.clone(), count, function);
        self.bodies.push((id, context, body));
        id
    }

    /// An expression of the module, which now does its costly work no more often than it must.
    fn written(&mut self, expression: &Expression) -> Expression {
        let (transformation, mut expression) = (self.transformation, expression.clone());
        let effects = std::mem::take(&mut self.effects);
        let is_helper = |name: &Name| {
            transformation
                .helpers()
                .any(|own| own.name.text == name.text)
        };
        let varies = |form: &Form| match form {
            Form::Name(name) => match transformation.program.type_names.get(&name.text) {
                Some(&Ty::Class(class)) => transformation.is_on(class, Side::Target),
                known => known.is_none() && !name.text.starts_with('#'),
            },
            Form::Call(call) => effects.contains(&*call.name.text) || is_helper(&call.name),
            _ => false,
        };
        calls::fit_arguments(&mut expression, transformation);
        calls::exhaust(&mut expression, &|name| effects.contains(name));
        hoist::keep_constant(&mut expression, &[], &varies, &mut |part| {
            let memo = Memo::Expression(self.services.len());
            build::wrap(part, |part| self.remembered(memo, &[], part).form);
        });
        hoist::hoist(&mut expression, &|name| effects.contains(name));
        self.effects = effects;
        expression
    }

    /// The value that a key has, which is that of the expression the first time.
    fn remembered(&mut self, memo: Memo, key: &[Expression], value: Expression) -> Expression {
        let (at, service) = (before(value.span), self.service(Service::Remember(memo)));
        let entry = key.iter().cloned().chain([value]).collect();
        self.recalled(memo, key, build::request(service, entry, None, at))
    }

    fn recalled(&mut self, memo: Memo, key: &[Expression], otherwise: Expression) -> Expression {
        let (at, recall) = (before(otherwise.span), self.service(Service::Recall));
        let knows = self.ask(Service::Knows(memo), key.to_vec(), at);
        choice(
            knows,
            build::request(recall, Vec::new(), Some(Ty::Void), at),
            otherwise,
        )
    }

    /// A request that cannot fail.
    fn ask(&mut self, service: Service, arguments: Vec<Expression>, at: Span) -> Expression {
        self.ask_at(service, arguments, before(at))
    }

    /// A request whose errors are those of a place.
    fn ask_at(&mut self, service: Service, arguments: Vec<Expression>, span: Span) -> Expression {
        build::request(self.service(service), arguments, Some(Ty::Any), span)
    }

    fn service(&mut self, service: Service) -> u32 {
        self.services.push(service);
        self.services.len() as u32 - 1
    }

    fn resolve(&self, written: &TypeName) -> Ty {
        let program = &self.program;
        Ty::resolve_among(&program.metamodel, &program.type_names, written).unwrap_or(Ty::Any)
    }

    fn module_class(&self) -> ClassId {
        self.transformation.metamodels.module
    }
}

pub(crate) fn is_module_attribute(helper: &Helper) -> bool {
    helper.context.is_none() && helper.parameters.is_none()
}

/// Rules, operations of the library with effects, and the helpers that lead to any of them.
fn effects(transformation: &Transformation) -> FxHashSet<&str> {
    let library = OPERATIONS.iter().filter(|own| own.2.has_effects());
    let rules = transformation.module.rules.iter();
    let mut pending: Vec<&str> = library.map(|own| own.0).collect();
    pending.extend(rules.map(|rule| rule.name.text.as_str()));
    let mut callers: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    for helper in transformation.helpers() {
        for inner in descendants(&helper.body) {
            if let Form::Call(call) = &inner.form {
                (callers.entry(&call.name.text).or_default()).push(&helper.name.text);
            }
        }
    }
    let mut effects = FxHashSet::default();
    while let Some(name) = pending.pop() {
        effects.insert(name);
        pending.extend(callers.remove(name).unwrap_or_default());
    }
    effects
}
