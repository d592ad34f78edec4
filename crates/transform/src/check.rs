//! The names of a module's classes, features and operations.
//!
//! ATL's engines check nothing, and much published ATL declares types that are wrong. So an error
//! here is only what can never be right. What is wrong by the declared types is a warning. So is
//! a feature of the wrong class of the right side: a rule with one runs well as long as it takes no
//! element, and published faulty versions have such rules.

mod types;
mod unused;

use model::{ClassId, Metamodel};
use rustc_hash::FxHashSet;
use script::ast::{Call, Expression, Form, Operator};
use script::{Program, Ty, sight};
use syntax::{Diagnostic, Name, Severity};

use crate::ast::{Binding, Helper, Module, Rule, RuleKind, descendants};
use crate::host::OPERATIONS;
use crate::lower::{MODULE, build, is_module_attribute};
use crate::parse::unsupported;
use crate::{Side, Transformation};
pub(crate) use types::type_names;
pub(crate) use unused::forgive_unused;

/// The pseudo-feature by which ATL reads and writes an element's `xmi:id`.
pub(crate) const XMI_ID: &str = "__xmiID__";

/// The library's operations that reach a disk or Java.
const UNSUPPORTED: &[&str] = &["writeTo", "writeToWithCharset", "refInvokeOperation"];

struct Checker<'a> {
    transformation: &'a Transformation,
    metamodel: &'a Metamodel,
    /// The names that something may have: features, attribute helpers and parts of tuples.
    known: FxHashSet<&'a str>,
    /// Each name with its number of parameters.
    operations: Vec<(&'a str, usize)>,
    problems: &'a mut Vec<Diagnostic>,
}

/// Checks the features and operations of a module whose expressions have their types.
pub(crate) fn members(transformation: &Transformation, problems: &mut Vec<Diagnostic>) {
    let (module, metamodel) = (
        &transformation.module,
        &*transformation.metamodels.metamodel,
    );
    let mut known: FxHashSet<&str> = metamodel.features.iter().map(|own| &*own.name).collect();
    known.extend(["name", XMI_ID]);
    let library = OPERATIONS
        .iter()
        .filter_map(|&(name, count, _)| Some((name, count?)));
    let mut operations: Vec<(&str, usize)> = Program::atl_library().chain(library).collect();
    operations.extend(sight::ITERATORS.iter().map(|&name| (name, 1)));
    for Helper {
        name, parameters, ..
    } in transformation.helpers()
    {
        match parameters {
            Some(parameters) => operations.push((&name.text, parameters.len())),
            None => drop(known.insert(&name.text)),
        }
    }
    let callable = module
        .rules
        .iter()
        .filter(|rule| rule.kind != RuleKind::Matched);
    operations.extend(callable.map(|rule| (&*rule.name.text, rule.sources.len())));
    for inner in module.expressions().flat_map(descendants) {
        if let Form::Tuple(parts) = &inner.form {
            known.extend(parts.iter().map(|part| &*part.variable.name.text));
        }
    }
    let mut checker = Checker {
        transformation,
        metamodel,
        known,
        operations,
        problems,
    };
    for inner in module.expressions().flat_map(descendants) {
        match &inner.form {
            Form::Feature(object, name) => checker.feature(object, name),
            Form::Call(call) => checker.call(call),
            Form::Name(name) => checker.literal(name),
            _ => {}
        }
    }
    (0..module.rules.len()).for_each(|rule| checker.rule(rule));
}

/// Declares the attributes of the module that its rules assign, and that no helper declares.
pub(crate) fn undeclared_attributes(
    module: &Module,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Helper> {
    let declared = module.helpers.iter().filter(|own| is_module_attribute(own));
    let mut names: Vec<&String> = declared.map(|own| &own.name.text).collect();
    let mut added = Vec::new();
    for (object, binding) in module.rules.iter().flat_map(Rule::assignments) {
        let Name { text, span } = &binding.feature;
        if matches!(&object.form, Form::Name(own) if own.text == MODULE) && !names.contains(&text) {
            let warning = Diagnostic::warning(*span, format!("no helper declares `{text}`"));
            problems.push(warning.suggest(text, &names));
            names.push(text);
            added.push(Helper {
                span: build::before(*span),
                context: None,
                name: build::name(text, *span),
                parameters: None,
                result: build::plain_type(&build::name("OclAny", *span)),
                body: build::null(*span),
            });
        }
    }
    added
}

impl Checker<'_> {
    fn feature(&mut self, object: &Expression, name: &Name) {
        let ty = self.transformation.type_of(object.span).unwrap_or(&Ty::Any);
        let mut problem = match *ty {
            Ty::Class(class) if !self.may_have(class, &name.text) => self.lacks(class, name),
            _ if !self.known.contains(&*name.text) => {
                let message = format!("no class has a feature `{}`", name.text);
                let mut names: Vec<_> = self.known.iter().collect();
                names.sort();
                Diagnostic::error(name.span, message).suggest(&name.text, names)
            }
            Ty::List(..) => Diagnostic::error(name.span, "a collection has no features")
                .hint(format!("write `->collect(e | e.{})`", name.text)),
            _ => return,
        };
        if self.known.contains(&*name.text) {
            problem.severity = Severity::Warning;
        }
        self.problems.push(problem);
    }

    fn call(&mut self, call: &Call) {
        let (Name { text, span }, count) = (&call.name, call.arguments.len());
        if self.operations.contains(&(text, count)) || !call.iterators.is_empty() {
            return;
        }
        let namesake = self.operations.iter().find(|(name, _)| name == text);
        self.problems.push(match namesake {
            Some((_, wanted)) => {
                let plural = if *wanted == 1 { "" } else { "s" };
                let message = format!("`{text}` takes {wanted} argument{plural}, not {count}");
                Diagnostic::warning(*span, message)
            }
            None if UNSUPPORTED.contains(&&**text) => unsupported(*span, &format!("`{text}`")),
            None => Diagnostic::warning(*span, format!("nothing has an operation `{text}`"))
                .suggest(text, self.operations.iter().map(|(name, _)| name)),
        });
    }

    fn literal(&mut self, name: &Name) {
        let literals = || self.metamodel.literals.iter();
        if let Some(text) = name.text.strip_prefix('#')
            && !literals().any(|own| own.text == text || own.name == text)
        {
            let warning = Diagnostic::warning(name.span, format!("no enum has a literal `{text}`"));
            (self.problems).push(warning.suggest(text, literals().map(|own| &own.text)));
        }
    }

    fn rule(&mut self, index: usize) {
        let family = self.transformation.family();
        let (rule, merged) = (&family.rules[index], family.merged(index));
        let is_leaf = family.children(index).next().is_none();
        for (target, bindings) in &merged.targets {
            let Some(class) = self.class(&target.class) else {
                continue;
            };
            // A rule with sub-rules may be meant for their classes alone.
            for Binding { feature, value, .. } in bindings {
                let is_there = self.metamodel.feature(class, &feature.text).is_some()
                    || feature.text == XMI_ID
                    || (!is_leaf || rule.is_abstract || matches!(value.form, Form::Null))
                        && self.known.contains(&*feature.text);
                if !is_there {
                    self.problems
                        .push(self.misplaced(class, feature, Side::Target));
                }
            }
            if is_leaf && !rule.is_abstract && self.metamodel[class].is_abstract {
                let name = &self.metamodel[class].name;
                let message = format!(
                    "`{name}` is abstract, so `{}` cannot create it",
                    rule.name.text
                );
                (self.problems).push(Diagnostic::warning(target.class.span, message));
            }
        }
        for (object, binding) in rule.assignments() {
            self.feature(object, &binding.feature);
        }
        let inherited = family
            .lineage(index)
            .flat_map(|own| &family.rules[own].sources);
        let classes = inherited.filter_map(|own| Some((&own.name.text, self.class(&own.ty.name)?)));
        let classes: Vec<_> = classes.collect();
        let bindings = rule.targets.iter().flat_map(|target| &target.bindings);
        if rule.kind == RuleKind::Matched && !rule.is_abstract {
            for value in rule.guard.iter().chain(bindings.map(|own| &own.value)) {
                self.certain(value, &classes);
            }
        }
    }

    /// Reports what a matched rule always reads of a source element that never has it. `classes`
    /// has the variable's own class, and then those that the rule's ancestors give it.
    fn certain(&mut self, expression: &Expression, classes: &[(&String, ClassId)]) {
        let mut always = expression.form.children();
        match &expression.form {
            Form::Feature(object, name) => {
                let is_it =
                    |own: &String| matches!(&object.form, Form::Name(it) if it.text == *own);
                let mut all = classes.iter().filter(|own| is_it(own.0)).map(|own| own.1);
                if let Some(class) = all.next()
                    && all.all(|above| self.metamodel.conforms(class, above))
                    && !self.may_have(class, &name.text)
                {
                    self.problems
                        .push(self.misplaced(class, name, Side::Source));
                }
            }
            Form::If(_) | Form::Let(..) | Form::Binary(Operator::Logic(_), ..) => {
                always.truncate(1)
            }
            Form::Call(call) if !call.iterators.is_empty() => always.truncate(1),
            _ => {}
        }
        always
            .into_iter()
            .for_each(|own| self.certain(own, classes));
    }

    /// Whether some instance of a class has a feature or an attribute helper of a name.
    fn may_have(&self, class: ClassId, name: &str) -> bool {
        let features = self
            .metamodel
            .features
            .iter()
            .filter(|own| own.name == name);
        let mut owners = features.map(|own| Ty::Class(own.owner));
        name == XMI_ID
            || owners.any(|owner| Ty::Class(class).may_fit(&owner, self.metamodel))
            || self.helpers_on(class, false).any(|own| own == name)
    }

    /// The names of the operations, or else of the attributes, that an instance may have.
    fn helpers_on(&self, class: ClassId, operations: bool) -> impl Iterator<Item = &str> {
        let transformation = self.transformation;
        let suits = move |helper: &&Helper| {
            let context = helper.context.as_ref().map(|own| {
                let names = &transformation.program.type_names;
                Ty::resolve_among(self.metamodel, names, own).unwrap_or(Ty::Any)
            });
            let context = context.unwrap_or(Ty::Class(transformation.metamodels.module));
            helper.parameters.is_some() == operations
                && Ty::Class(class).may_fit(&context, self.metamodel)
        };
        transformation
            .helpers()
            .filter(suits)
            .map(|own| &*own.name.text)
    }

    /// That a class lacks a feature. It is a warning if another class on its side has one.
    fn misplaced(&self, class: ClassId, name: &Name, side: Side) -> Diagnostic {
        let mut problem = self.lacks(class, name);
        let has = |own| match side {
            Side::Source => self.may_have(own, &name.text),
            Side::Target => self.metamodel.feature(own, &name.text).is_some(),
        };
        if (self.metamodel.class_ids()).any(|own| self.transformation.is_on(own, side) && has(own))
        {
            problem.severity = Severity::Warning;
        }
        problem
    }

    fn lacks(&self, class: ClassId, name: &Name) -> Diagnostic {
        let message = format!(
            "`{}` has no feature `{}`",
            self.metamodel[class].name, name.text
        );
        let error = Diagnostic::error(name.span, message);
        if self.helpers_on(class, true).any(|own| own == name.text) {
            return error.hint(format!("write `{}()`", name.text));
        }
        let names = self.metamodel.feature_names(class);
        error.suggest(&name.text, names.chain(self.helpers_on(class, false)))
    }

    fn class(&self, name: &Name) -> Option<ClassId> {
        match self.transformation.program.type_names.get(&name.text)? {
            &Ty::Class(class) => Some(class),
            _ => None,
        }
    }
}
