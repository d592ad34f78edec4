//! Seeds faults into a transformation, of the kinds that Troya et al. 2018 used.

use std::ops::Range;

use model::{ClassId, FeatureId, Metamodel};
use script::Ty;
use syntax::Span;
use transform::ast::{Binding, Rule, RuleKind, Target};
use transform::{Side, Transformation};

/// One edit of the transformation's text. Its result may have errors.
#[derive(Clone, Debug)]
pub struct Mutation {
    /// Such as `binding removed`.
    pub kind: &'static str,
    /// The feature, class or condition that it is about.
    pub subject: String,
    replaced: Range<usize>,
    replacement: String,
}

struct Seeder<'a> {
    transformation: &'a Transformation,
    metamodel: &'a Metamodel,
    text: &'a str,
    found: Vec<Mutation>,
}

/// In the order of the rules. `text` is the transformation's.
pub fn mutations(transformation: &Transformation, text: &str) -> Vec<Mutation> {
    let mut seeder = Seeder {
        transformation,
        metamodel: &transformation.metamodels.metamodel,
        text,
        found: Vec::new(),
    };
    for rule in &transformation.module.rules {
        if rule.kind == RuleKind::Matched {
            seeder.guards(rule);
            seeder.sources(rule);
        }
        (0..rule.targets.len()).for_each(|index| seeder.target(rule, index));
    }
    seeder.found
}

impl Mutation {
    pub fn apply(&self, text: &str) -> String {
        let (before, after) = (&text[..self.replaced.start], &text[self.replaced.end..]);
        [before, &self.replacement, after].concat()
    }
}

impl<'a> Seeder<'a> {
    fn guards(&mut self, rule: &Rule) {
        let Some(last) = rule.sources.last() else {
            return;
        };
        let guard = rule
            .guard_span
            .map(|span| (span.range(), self.written(span)));
        if let Some((range, guard)) = guard.clone() {
            self.add("guard negated", guard, range, format!("(not {guard})"));
        }
        let Some(class) = self.transformation.metamodels.class(&last.ty.name.text) else {
            return;
        };
        for &feature in self.metamodel.features_of(class) {
            let read = format!("{}.{}", self.written(last.name.span), self.name(feature));
            let condition = match Ty::of_feature(self.metamodel, feature) {
                Ty::Boolean => read,
                Ty::List(..) => format!("{read}->notEmpty()"),
                _ if self.metamodel[feature].lower == 0 => format!("not {read}.oclIsUndefined()"),
                _ => continue,
            };
            let (range, text) = match guard.clone() {
                Some((range, guard)) => (range, format!("({guard} and ({condition}))")),
                None => (after(last.span), format!(" ({condition})")),
            };
            self.add("guard added", &condition, range, text);
        }
    }

    fn sources(&mut self, rule: &Rule) {
        let spans: Vec<Span> = rule.sources.iter().map(|own| own.span).collect();
        let Some(last) = rule.sources.last() else {
            return;
        };
        let class = self.written(last.ty.name.span);
        let added = format!(", seeded : {class}");
        self.add("source element added", class, after(last.span), added);
        if spans.len() > 1 {
            let range = with_comma(&spans, spans.len() - 1);
            self.add("source element removed", class, range, String::new());
        }
    }

    fn target(&mut self, rule: &Rule, index: usize) {
        let target = &rule.targets[index];
        let Some(class) = self.transformation.metamodels.class(&target.class.text) else {
            return;
        };
        let spans: Vec<Span> = rule.targets.iter().map(|own| own.span).collect();
        let written = self.written(target.class.span);
        self.add(
            "target element removed",
            written,
            with_comma(&spans, index),
            String::new(),
        );
        if !self.metamodel[class].is_abstract {
            let added = format!(", seeded : {written}");
            self.add("target element added", written, after(target.span), added);
        }
        let prefix = written.split_once('!').map_or("", |own| own.0);
        for sibling in self.siblings(class) {
            let other = format!("{prefix}!{}", self.metamodel[sibling].name);
            self.add(
                "target class swapped",
                &other,
                target.class.span.range(),
                other.clone(),
            );
        }
        let spans: Vec<Span> = target.bindings.iter().map(|own| own.span).collect();
        for (index, binding) in target.bindings.iter().enumerate() {
            let name = &binding.feature.text;
            self.add(
                "binding removed",
                name,
                with_comma(&spans, index),
                String::new(),
            );
            self.change(class, binding);
        }
        self.add_bindings(class, target);
    }

    fn change(&mut self, class: ClassId, binding: &Binding) {
        let Some(feature) = self.metamodel.feature(class, &binding.feature.text) else {
            return;
        };
        let value = self.written(binding.value.span);
        let other = match Ty::of_feature(self.metamodel, feature) {
            Ty::Text => "'seeded'".into(),
            Ty::Boolean => format!("not ({value})"),
            Ty::Integer | Ty::Real => format!("({value}) + 1"),
            Ty::List(..) => format!("Sequence{{{value}}}->flatten()->first()"),
            _ => "OclUndefined".into(),
        };
        self.add(
            "binding changed",
            &binding.feature.text,
            binding.value.span.range(),
            other,
        );
    }

    fn add_bindings(&mut self, class: ClassId, target: &Target) {
        for &feature in self.metamodel.features_of(class) {
            let name = &self.metamodel[feature].name;
            let value = match Ty::of_feature(self.metamodel, feature) {
                _ if target.bindings.iter().any(|own| own.feature.text == *name) => continue,
                Ty::Text => "'seeded'",
                Ty::Boolean => "true",
                Ty::Integer | Ty::Real => "7",
                _ => continue,
            };
            let binding = format!("{} <- {value}", self.name(feature));
            let end = target.span.end as usize;
            let (range, text) = match target.bindings.last() {
                Some(last) => (after(last.span), format!(", {binding}")),
                None if self.text[..end].ends_with(')') => (end - 1..end - 1, binding),
                None => (end..end, format!(" ({binding})")),
            };
            self.add("binding added", name, range, text);
        }
    }

    /// The concrete classes below one of its direct superclasses.
    fn siblings(&self, class: ClassId) -> Vec<ClassId> {
        let metamodel = self.metamodel;
        let is_sibling = |&other: &ClassId| {
            let mut above = metamodel[class].supertypes.iter();
            !metamodel.conforms(other, class)
                && !metamodel[other].is_abstract
                && self.transformation.is_on(other, Side::Target)
                && above.any(|&own| metamodel.conforms(other, own))
        };
        metamodel.class_ids().filter(is_sibling).collect()
    }

    /// In quotes, since it may be a keyword.
    fn name(&self, feature: FeatureId) -> String {
        format!("\"{}\"", self.metamodel[feature].name)
    }

    fn written(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    fn add(&mut self, kind: &'static str, subject: &str, range: Range<usize>, text: String) {
        let words: Vec<&str> = subject.split_whitespace().collect();
        self.found.push(Mutation {
            kind,
            subject: words.join(" ").replace('"', ""),
            replaced: range,
            replacement: text,
        });
    }
}

fn after(span: Span) -> Range<usize> {
    span.end as usize..span.end as usize
}

/// One item of a list, with the comma on one of its sides.
fn with_comma(items: &[Span], index: usize) -> Range<usize> {
    let own = items[index].range();
    match (items.get(index + 1), index.checked_sub(1)) {
        (Some(next), _) => own.start..next.start as usize,
        (None, Some(before)) => items[before].end as usize..own.end,
        (None, None) => own,
    }
}
