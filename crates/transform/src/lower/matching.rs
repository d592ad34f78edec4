//! The first half of a rule: choosing among it and its sub-rules, and creating its targets.

use script::Ty;
use script::ast::{Expression, TypeName};
use syntax::{Diagnostic, Name};

use super::apply::{apply, variables};
use super::build::{
    self, assign, block, boolean, call, choice, define, null, variable, when, with,
};
use super::{LINK, Lowering};
use crate::Side;
use crate::ast::{Rule, RuleKind, Source, Target};
use crate::host::{Layout, Memo, Service};
use crate::transformation::ModelSet;

const TAKEN: &str = "is taken";
const MADE: &str = "was made";

pub(super) fn matcher_name(rule: &Rule) -> Name {
    build::name(&format!("match {}", rule.name.text), rule.name.span)
}

impl Lowering<'_> {
    /// The function by which a rule is matched or called. A matched sub-rule is part of its parent's.
    pub(super) fn entrance(&mut self, index: usize) {
        let family = self.transformation.family();
        let rule = &family.rules[index];
        let (at, is_matched) = (rule.name.span, rule.kind == RuleKind::Matched);
        if is_matched && family.parents[index].is_some() {
            return;
        }
        let arguments: Vec<_> = (rule.sources.iter())
            .map(|own| variable(&own.name.text, at))
            .collect();
        let unique = (rule.kind == RuleKind::UniqueLazy).then_some(index);
        let mut fired = self.fire(index, unique);
        if is_matched || family.children(index).next().is_some() {
            fired = self.guarded(rule, fired);
        } else if let Some(span) = rule.guard_span.filter(|_| rule.parent.is_none()) {
            let message = "this guard is ignored, since a lazy rule runs whenever it is called";
            self.problems.push(Diagnostic::warning(span, message));
        }
        let begin = self.ask(
            Service::Begin(index),
            arguments.iter().take(1).cloned().collect(),
            at,
        );
        let end = self.ask(Service::End, vec![fired], at);
        let mut body = block(vec![begin, end], at);
        if is_matched {
            body = self.for_all(rule.sources.iter(), body);
            self.function(None, &matcher_name(rule), Some(Vec::new()), body);
            return;
        }
        if unique.is_some() {
            body = self.recalled(Memo::Unique(index), &arguments[..1], body);
            if let Some(second) = rule.sources.get(1) {
                let message = "a unique lazy rule is looked up by its first argument alone";
                let warning = Diagnostic::warning(second.span, message);
                (self.problems).push(warning.hint("to tell all apart, pass one tuple"));
            }
        }
        let parameters = (rule.sources.iter()).map(|own| (&*own.name.text, Some(&own.ty)));
        let id = self.function(None, &rule.name, Some(parameters.collect()), body);
        if let Some(first) = rule.targets.first().filter(|_| !rule.kind.is_called()) {
            self.program[id].result = self.resolve(&build::plain_type(&first.class));
        }
    }

    /// Fires the first sub-rule that matches, or else the rule itself. As in Eclipse, those with a
    /// guard are tried first.
    fn fire(&mut self, index: usize, unique: Option<usize>) -> Expression {
        let family = self.transformation.family();
        let (rule, at) = (&family.rules[index], family.rules[index].name.span);
        let own = if rule.is_abstract {
            null(at)
        } else {
            self.create(index, unique)
        };
        let mut children: Vec<usize> = family.children(index).collect();
        children.sort_by_key(|&child| family.rules[child].guard.is_none());
        let mut steps = Vec::new();
        for child in children {
            let attempt = self.attempt(index, child, unique);
            steps.push(choice(variable(TAKEN, at), null(at), attempt));
        }
        if steps.is_empty() {
            return own;
        }
        let own = vec![self.ask(Service::Turn(index), Vec::new(), at), own];
        steps.push(choice(
            variable(TAKEN, at),
            variable(MADE, at),
            block(own, at),
        ));
        let state = [(TAKEN, boolean(false, at)), (MADE, null(at))];
        let state = state.map(|(name, value)| define(name, None, value));
        with(state.into(), block(steps, at))
    }

    /// Tries a sub-rule on its parent's source elements, and on any further ones that it has.
    fn attempt(&mut self, parent: usize, child: usize, unique: Option<usize>) -> Expression {
        let family = self.transformation.family();
        let (rule, at) = (&family.rules[child], family.rules[child].name.span);
        let known = family.merged(parent).sources;
        let is_known = |own: &&Source| known.iter().any(|other| other.name.text == own.name.text);
        let (shared, further): (Vec<&Source>, Vec<&Source>) =
            rule.sources.iter().partition(is_known);
        let made = assign(MADE, self.fire(child, unique));
        let fired = self.guarded(
            rule,
            block(vec![assign(TAKEN, boolean(true, at)), made], at),
        );
        let turn = self.ask(Service::Turn(child), Vec::new(), at);
        let mut body = block(vec![turn, self.for_all(further.into_iter(), fired)], at);
        for Source { name, ty, .. } in shared.into_iter().rev() {
            let (element, class) = (variable(&name.text, at), variable(&ty.name.text, at));
            let narrowed = vec![define(&name.text, Some(ty), element.clone())];
            body = when(
                call(element, "oclIsKindOf", vec![class]),
                with(narrowed, body),
            );
        }
        body
    }

    fn guarded(&mut self, rule: &Rule, body: Expression) -> Expression {
        let Some((guard, span)) = rule.guard.as_ref().zip(rule.guard_span) else {
            return body;
        };
        let part = self.parts[&guard.span];
        let note = self.ask(Service::Note(part), Vec::new(), span);
        let value = self.written(guard);
        let test = self.ask_at(Service::Test(part), vec![value], span);
        when(block(vec![note, test], span), body)
    }

    /// Evaluates the body on each combination of elements.
    fn for_all<'s>(
        &mut self,
        sources: impl DoubleEndedIterator<Item = &'s Source>,
        mut body: Expression,
    ) -> Expression {
        for source in sources.rev() {
            let Source { name, ty, .. } = source;
            let found = self.class_in(ty, &source.models, Side::Source);
            let instances = match found {
                Some((class, models)) => {
                    self.ask(Service::Instances(class, models), Vec::new(), name.span)
                }
                None => null(name.span),
            };
            let typed = define(&name.text, Some(ty), variable(&name.text, name.span));
            body = build::each(&name.text, instances, with(vec![typed], body));
        }
        body
    }

    /// Creates a rule's targets and its link. Unless it is matched, it is then applied at once.
    fn create(&mut self, index: usize, unique: Option<usize>) -> Expression {
        let family = self.transformation.family();
        let (rule, merged) = (&family.rules[index], family.merged(index));
        let at = rule.name.span;
        let mut defined = Vec::new();
        for &own in &merged.using {
            let (name, ty) = (&own.variable.name.text, own.variable.ty.as_ref());
            defined.push(define(name, ty, self.written(&own.value)));
        }
        for (target, _) in &merged.targets {
            defined.push(define(&target.name.text, None, self.creation(target)));
        }
        let is_own = |&at: &usize| {
            (rule.sources.iter()).any(|own| own.name.text == merged.sources[at].name.text)
        };
        let mut key: Vec<usize> = (0..merged.sources.len()).filter(is_own).collect();
        key.retain(|_| rule.kind == RuleKind::Matched && rule.is_default);
        key.sort_by_key(|&at| &merged.sources[at].name.text);
        let layout = Layout {
            rule: index,
            sources: merged.sources.len(),
            key,
            targets: (merged.targets.iter())
                .map(|(own, _)| self.parts[&own.span])
                .collect(),
        };
        let values = variables(&merged)
            .into_iter()
            .map(|(name, _)| variable(name, at));
        let link = self.ask_at(Service::Link(Box::new(layout)), values.collect(), at);
        if rule.kind == RuleKind::Matched {
            return with(defined, link);
        } else if rule.kind.is_called() {
            return with(defined, apply(rule, link));
        }
        let first = merged.targets.first();
        let first = first.map_or(null(at), |(own, _)| variable(&own.name.text, at));
        let mut steps = Vec::new();
        // The bindings may lead back to this very call. Eclipse files it under each argument.
        if let Some(called) = unique {
            for source in &family.rules[called].sources {
                let entry = vec![variable(&source.name.text, at), first.clone()];
                steps.push(self.ask(Service::Remember(Memo::Unique(called)), entry, at));
            }
        }
        steps.extend([apply(rule, variable(LINK, at)), first]);
        defined.push(define(LINK, None, link));
        with(defined, block(steps, at))
    }

    fn creation(&mut self, target: &Target) -> Expression {
        let class = build::plain_type(&target.class);
        let found = self.class_in(&class, target.model.as_slice(), Side::Target);
        let Some((class, model)) = found.and_then(|(own, all)| Some((own, all.models().next()?)))
        else {
            return null(target.span);
        };
        let items = (target.foreach.iter())
            .map(|(_, items)| self.written(items))
            .collect();
        let part = self.parts[&target.span];
        self.ask_at(Service::Create { part, class, model }, items, target.span)
    }

    /// The class of a pattern's element, with the models on its side that are meant.
    fn class_in(
        &mut self,
        written: &TypeName,
        named: &[Name],
        side: Side,
    ) -> Option<(model::ClassId, ModelSet)> {
        let (transformation, Name { text, span }) = (self.transformation, &written.name);
        let mut report = |error| self.problems.push(error);
        let (metamodel, word) = (text.split('!').next().unwrap_or_default(), side.word());
        let Some(&Ty::Class(class)) = self.program.type_names.get(text) else {
            if transformation.metamodels.resolve(&written.name).is_ok() || !text.contains('!') {
                let error = Diagnostic::error(*span, format!("`{text}` is not a class"));
                report(error.hint("name a class with its metamodel, as in `Shop!Item`"));
            }
            return None;
        };
        let models: Vec<_> = transformation.module.models().collect();
        let mut possible: Vec<usize> = transformation.models_on(side).models().collect();
        possible.retain(|&own| models[own].metamodel.text == metamodel);
        let names = || possible.iter().map(|&own| &models[own].name.text);
        if possible.is_empty() {
            let message = format!("no {word} model has the metamodel `{metamodel}`");
            report(Diagnostic::error(*span, message));
        }
        for name in named
            .iter()
            .filter(|own| !names().any(|name| *name == own.text))
        {
            let message = format!("`{}` is no {word} model of `{metamodel}`", name.text);
            report(Diagnostic::error(name.span, message).suggest(&name.text, names()));
        }
        let is_named = |own: usize| named.iter().any(|name| name.text == models[own].name.text);
        possible.retain(|&own| named.is_empty() || is_named(own));
        Some((class, ModelSet::of(possible)))
    }
}

impl Side {
    fn word(self) -> &'static str {
        match self {
            Side::Source => "source",
            Side::Target => "target",
        }
    }
}
