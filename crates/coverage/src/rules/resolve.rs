//! Looks up the names of a rule file in the metamodel, and rejects rules that make no sense.

use model::{ClassId, FeatureId, Metamodel};
use syntax::{Diagnostic, Name, limits};

use super::ast::{self, Body};
use super::{Contents, Effect, Quantity, Reading, Rule};
use crate::QueryChecker;

/// The rules of one file, without those that have an error.
pub(super) fn file(
    file: &ast::File,
    metamodel: &Metamodel,
    checker: &mut dyn QueryChecker,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Rule> {
    if let Err(error) = check_metamodel(&file.metamodel, metamodel) {
        // Every class name would be wrong too, which tells nothing more.
        diagnostics.push(error);
        return Vec::new();
    }
    let mut resolver = Resolver {
        metamodel,
        checker,
        rules: Vec::new(),
        diagnostics: Vec::new(),
    };
    for context in &file.contexts {
        resolver.context(context);
    }
    diagnostics.extend(resolver.diagnostics.into_iter().take(limits::DIAGNOSTICS));
    resolver.rules
}

fn check_metamodel(name: &Name, metamodel: &Metamodel) -> Result<(), Diagnostic> {
    let is_named = |package: &model::Package| {
        package.name.to_lowercase() == last_part(&name.text).to_lowercase()
            || package.uri == name.text
    };
    if metamodel.packages.iter().any(is_named) {
        return Ok(());
    }
    let (written, own) = (&name.text, metamodel.name());
    let message = format!("these rules are for the metamodel `{written}`, not for `{own}`");
    Err(Diagnostic::error(name.span, message).suggest(written, [own]))
}

fn last_part(name: &str) -> &str {
    name.rsplit(['.', ':']).next().unwrap_or(name)
}

struct Resolver<'a> {
    metamodel: &'a Metamodel,
    checker: &'a mut dyn QueryChecker,
    rules: Vec<Rule>,
    diagnostics: Vec<Diagnostic>,
}

impl Resolver<'_> {
    fn context(&mut self, context: &ast::Context) {
        let Some(class) = self.class(&context.class) else {
            return;
        };
        let excludes = |body: &Body| matches!(body, Body::Ignore { .. } | Body::IgnoreIf { .. });
        let includes = |body: &Body| !excludes(body) && !matches!(body, Body::Branches { .. });
        let exclusion = context.rules.iter().find(|rule| excludes(&rule.body));
        let inclusion = context.rules.iter().find(|rule| includes(&rule.body));
        if let (Some(exclusion), Some(inclusion)) = (exclusion, inclusion) {
            let name = &context.class.text;
            let message = format!("this context both covers and ignores `{name}`");
            let error = Diagnostic::error(exclusion.span, message)
                .note(inclusion.span, "this rule covers")
                .hint("if both are meant, give each a context of its own");
            self.diagnostics.push(error);
            return;
        }
        for rule in &context.rules {
            if let Some(condition) = &rule.condition {
                self.query(class, condition);
            }
            let effects = self.effects(class, rule).unwrap_or_default();
            self.rules.extend(effects.into_iter().map(|effect| Rule {
                context: class,
                condition: rule.condition.clone(),
                effect,
                description: rule.description.clone(),
                span: rule.span,
            }));
        }
    }

    fn effects(&mut self, class: ClassId, rule: &ast::Rule) -> Option<Vec<Effect>> {
        Some(vec![match &rule.body {
            Body::Covers(references) => {
                let covers = |name| self.covers(class, name);
                return Some(references.iter().filter_map(covers).collect());
            }
            Body::CoveredBy(quantity, Some(name)) => Effect::CoveredBy(
                *quantity,
                Contents::Children(self.containment(class, name)?),
            ),
            Body::CoveredBy(quantity, None) => {
                Effect::CoveredBy(*quantity, Contents::Descendants(None))
            }
            Body::CoveredByAnyContent(name) => {
                let below = match name {
                    Some(name) => Some(self.containment(class, name)?),
                    None => None,
                };
                Effect::CoveredBy(Quantity::One, Contents::Descendants(below))
            }
            &Body::Ignore { subtypes } => Effect::Ignore { subtypes },
            Body::IgnoreIf { inside, containers } => {
                let classes: Vec<_> = containers.iter().map(|name| self.class(name)).collect();
                Effect::IgnoreIf {
                    inside: *inside,
                    containers: classes.into_iter().collect::<Option<_>>()?,
                }
            }
            Body::Branches { queries, elses } => {
                queries.iter().for_each(|query| self.query(class, query));
                if let Some(&second) = elses.get(1) {
                    let message = "a rule can have only one `branch else`";
                    return self.reject(Diagnostic::error(second, message));
                }
                if queries.is_empty() {
                    let error = Diagnostic::error(rule.span, "this rule has no explicit branch");
                    return self.reject(error.hint("add one, as in `branch \"self.body\"`"));
                }
                Effect::Branches {
                    queries: queries.clone(),
                    has_else: !elses.is_empty(),
                }
            }
        }])
    }

    fn covers(&mut self, class: ClassId, name: &Name) -> Option<Effect> {
        let id = self.reference(class, name)?;
        let reference = &self.metamodel[id];
        let reading = if reference.derived {
            let query = Name {
                text: format!("self.{}", reference.name),
                span: name.span,
            };
            self.query(class, &query);
            Reading::Derived(query)
        } else if reference.dynamic {
            Reading::AfterRun
        } else {
            Reading::AsLoaded
        };
        Some(Effect::Covers(id, reading))
    }

    fn class(&mut self, name: &Name) -> Option<ClassId> {
        let (metamodel, written) = (self.metamodel, &name.text);
        metamodel.class(&written.replace('.', "::")).or_else(|| {
            let message = format!("`{}` has no class `{written}`", metamodel.name());
            let error = Diagnostic::error(name.span, message);
            self.reject(error.suggest(last_part(written), metamodel.class_names()))
        })
    }

    fn reference(&mut self, class: ClassId, name: &Name) -> Option<FeatureId> {
        let (metamodel, written) = (self.metamodel, last_part(&name.text));
        let owner = &metamodel[class].name;
        match metamodel.feature(class, written) {
            Some(feature) if metamodel[feature].is_reference() => Some(feature),
            Some(_) => {
                let message = format!("`{written}` is an attribute of `{owner}`, not a reference");
                self.reject(Diagnostic::error(name.span, message))
            }
            None => {
                let features = metamodel
                    .features_of(class)
                    .iter()
                    .map(|&id| &metamodel[id]);
                let references = features.filter(|feature| feature.is_reference());
                let message = format!("`{owner}` has no reference `{written}`");
                let mut error = Diagnostic::error(name.span, message)
                    .suggest(written, references.map(|reference| &reference.name));
                let has_it = |&own: &ClassId| metamodel.feature(own, written).is_some();
                if let Some(subclass) = metamodel.subclasses(class).find(has_it) {
                    error = error.hint(format!(
                        "only its subclass `{}` has one",
                        metamodel[subclass].name
                    ));
                }
                self.reject(error)
            }
        }
    }

    fn containment(&mut self, class: ClassId, name: &Name) -> Option<FeatureId> {
        let reference = self.reference(class, name)?;
        if self.metamodel[reference].containment {
            return Some(reference);
        }
        let (owner, written) = (&self.metamodel[class].name, &name.text);
        let message = format!("`{owner}` refers to its `{written}`, and does not contain it");
        let error = Diagnostic::error(name.span, message);
        self.reject(error.hint("only a containment reference can cover its owner"))
    }

    fn query(&mut self, class: ClassId, query: &Name) {
        let problems = self.checker.check(class, query).into_iter();
        self.diagnostics
            .extend(problems.map(|problem| problem.or_at(query.span)));
    }

    fn reject<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.diagnostics.push(error);
        None
    }
}
