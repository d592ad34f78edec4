//! Checks that a grammar builds what its metamodel allows, and that parsing with it ends.

use model::{ClassId, Feature, FeatureId, Primitive, Store, Type};
use rustc_hash::FxHashSet;
use syntax::{Diagnostic, Name, Parsed, Span, limits};

use super::{Assignment, Count, Form, Grammar, Operator, Origin, Pattern, Source, Terminal};

struct Checker<'a> {
    grammar: &'a Grammar,
    /// It reads constants as a model's store will.
    store: Store,
    /// Whether each rule can match no text.
    empty: Vec<bool>,
    written: FxHashSet<FeatureId>,
    errors: Vec<Diagnostic>,
}

/// Gives the features that the grammar sets.
pub(super) fn check(grammar: &Grammar) -> Result<FxHashSet<FeatureId>, Vec<Diagnostic>> {
    let mut checker = Checker {
        grammar,
        store: Store::new(grammar.metamodel.clone()),
        empty: vec![false; grammar.rules.len()],
        written: FxHashSet::default(),
        errors: Vec::new(),
    };
    for form in grammar.contexts.iter().flatten() {
        match checker.origin(form) {
            Ok(class) => form.parts.iter().for_each(|part| checker.part(part, class)),
            Err(error) => checker.errors.push(error),
        }
    }
    checker.progress();
    verdict(checker.errors).map(|()| checker.written)
}

/// The errors in the order of the file, one for each place.
pub(crate) fn verdict(mut errors: Vec<Diagnostic>) -> Result<(), Vec<Diagnostic>> {
    errors.sort_by_key(|error| error.span);
    errors.dedup_by_key(|error| error.span);
    errors.truncate(limits::DIAGNOSTICS);
    if errors.is_empty() {
        Ok(())
    } else {
        Err(errors)
    }
}

impl Checker<'_> {
    /// The class that a form makes, unless it passes an element through.
    fn origin(&mut self, form: &Form) -> Parsed<Option<ClassId>> {
        let Grammar {
            metamodel,
            rules,
            assignments,
            ..
        } = self.grammar;
        let rule = &rules[form.rule];
        let returns = metamodel.type_name(rule.ty);
        let span = match form.origin {
            Origin::Pass { context, .. } => {
                return match rules.get(context) {
                    Some(called) if !self.overlap(called.ty, rule.ty) => {
                        let message = format!("`{}` never gives a `{returns}`", called.name);
                        Err(Diagnostic::error(rule.span, message))
                    }
                    _ => Ok(None),
                };
            }
            Origin::New(action) => action.map_or(rule.span, |(_, span)| span),
            Origin::Wrap { assignment, .. } => assignments[assignment].span,
        };
        let Some(class) = form.class(self.grammar) else {
            let error = Diagnostic::error(span, format!("there is no class `{}`", rule.name))
                .suggest(&rule.name, metamodel.class_names());
            return Err(error.hint("to name the rule's class, write `returns Class`"));
        };
        super::require_concrete(metamodel, class, span)?;
        if !metamodel.fits(class, rule.ty) {
            let message = format!(
                "the rule returns `{returns}`, and `{}` is not a subclass of it",
                metamodel[class].name
            );
            return Err(Diagnostic::error(span, message));
        }
        if let Origin::Wrap { assignment, .. } = form.origin {
            self.assignment(&assignments[assignment], Some(class))?;
        }
        Ok(Some(class))
    }

    fn part(&mut self, pattern: &Pattern, class: Option<ClassId>) {
        match pattern {
            _ if pattern.is_refusal() => {}
            Pattern::Sequence(parts) | Pattern::Choice(parts) => {
                parts.iter().for_each(|part| self.part(part, class));
            }
            Pattern::Repeat(body, ..) => self.part(body, class),
            Pattern::Assign(id) => {
                let result = self.assignment(&self.grammar.assignments[*id], class);
                self.errors.extend(result.err());
            }
            &Pattern::Skip(_, span) => {
                let text = String::new();
                self.errors
                    .push(super::resolve::unassigned(&Name { text, span }));
            }
            _ => {}
        }
    }

    fn assignment(&mut self, assignment: &Assignment, class: Option<ClassId>) -> Parsed<()> {
        let metamodel = &self.grammar.metamodel;
        let (name, span) = (&assignment.feature, assignment.span);
        let Some(class) = class else {
            let message = format!("`{name}` cannot be set on the element of another rule");
            let hint = "assign that rule to a feature, or make it a `fragment`";
            return Err(Diagnostic::error(span, message).hint(hint));
        };
        let id = super::feature(metamodel, class, name, span)?;
        let feature = &metamodel[id];
        self.written.insert(id);
        if feature.is_many() != (assignment.operator == Operator::Add) {
            let (holds, operator) = match feature.is_many() {
                true => ("many values", "+="),
                false => ("one value", "="),
            };
            let error = Diagnostic::error(span, format!("`{name}` holds {holds}"));
            return Err(error.hint(format!("write `{name}{operator}`")));
        }
        let Some(given) = self.misfit(assignment, feature)? else {
            return Ok(());
        };
        let ty = metamodel.type_name(feature.ty);
        let (is, hint) = match feature.ty {
            _ if feature.containment => ("contains", format!("assign a rule that returns `{ty}`")),
            _ if feature.is_reference() => ("refers to", format!("assign `[{ty}]`")),
            _ => (
                "has the type",
                "assign a terminal, keyword or enum rule of that type".into(),
            ),
        };
        let message = format!("`{name}` {is} `{ty}`, so it cannot take {given}");
        Err(Diagnostic::error(span, message).hint(hint))
    }

    /// What the assignment gives, if the feature cannot take it.
    fn misfit(&mut self, assignment: &Assignment, feature: &Feature) -> Parsed<Option<String>> {
        let metamodel = &self.grammar.metamodel;
        let primitive = match feature.ty {
            Type::Data(data) => Some(metamodel[data].primitive),
            _ => None,
        };
        let is = |wanted| primitive == Some(wanted);
        let is_text = metamodel.is_text(feature.ty);
        let (fits, given) = match &assignment.source {
            _ if assignment.operator == Operator::Flag => (is(Primitive::Boolean), "`?=`".into()),
            Source::Constant { text, .. } if !feature.is_reference() => {
                let parsed = self.store.parse(feature.ty, text);
                return parsed.map(|_| None).map_err(|e| e.or_at(assignment.span));
            }
            Source::Constant { .. } => (false, "a constant".into()),
            Source::Terminal(Terminal::Int) => {
                let fits = is_text || is(Primitive::Integer) || is(Primitive::Real);
                (fits, "a whole number".into())
            }
            Source::Terminal(Terminal::Real) => (is_text || is(Primitive::Real), "a real".into()),
            Source::Terminal(_) => {
                let is_word = is(Primitive::Boolean) || matches!(feature.ty, Type::Enum(_));
                (is_text || is_word, "text".into())
            }
            Source::Current => (feature.containment, "`current`".into()),
            Source::Rule(rule) => {
                let rule = &self.grammar.rules[*rule];
                let fits = feature.containment && self.overlap(rule.ty, feature.ty);
                (fits, format!("the rule `{}`", rule.name))
            }
            &Source::Reference { ty, .. } => {
                let fits = match ty {
                    Type::Class(class) => metamodel.fits(class, feature.ty),
                    _ => ty == feature.ty,
                };
                (
                    fits && !feature.containment,
                    format!("`[{}]`", metamodel.type_name(ty)),
                )
            }
        };
        Ok((!fits).then_some(given))
    }

    fn overlap(&self, left: Type, right: Type) -> bool {
        let metamodel = &self.grammar.metamodel;
        let mut classes = metamodel.class_ids();
        classes.any(|class| metamodel.fits(class, left) && metamodel.fits(class, right))
    }

    /// Finds the loops and recursions that could go round without taking a token.
    fn progress(&mut self) {
        let rules = &self.grammar.rules;
        let mut firsts = vec![Vec::new(); rules.len()];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (index, rule) in rules.iter().enumerate().rev() {
                firsts[index].clear();
                let empty = self.enter(&rule.body, &mut firsts[index]);
                changed |= std::mem::replace(&mut self.empty[index], empty) != empty;
            }
        }
        rules.iter().for_each(|rule| self.loops(&rule.body));
        let (mut seen, mut open) = (vec![false; rules.len()], vec![false; rules.len()]);
        for start in 0..rules.len() {
            let mut path = vec![start];
            while let Some(&rule) = path.last() {
                (seen[rule], open[rule]) = (true, true);
                match firsts[rule].pop() {
                    Some((called, span)) if open[called] => {
                        let name = &rules[called].name;
                        let message = format!("`{name}` starts with itself, so it never ends");
                        let hint = "write a loop: `Term ({Sum.left=current} '+' right=Term)*`";
                        self.errors
                            .push(Diagnostic::error(span, message).hint(hint));
                    }
                    Some((called, _)) => path.extend((!seen[called]).then_some(called)),
                    None => {
                        open[rule] = false;
                        path.pop();
                    }
                }
            }
        }
    }

    fn loops(&mut self, pattern: &Pattern) {
        match pattern {
            Pattern::Sequence(parts) | Pattern::Choice(parts) => {
                parts.iter().for_each(|part| self.loops(part));
            }
            Pattern::Repeat(body, count, span) => {
                if *count != Count::Optional && self.enter(body, &mut Vec::new()) {
                    let message = "this can match no text, so repeating it never ends";
                    self.errors.push(Diagnostic::error(*span, message));
                }
                self.loops(body);
            }
            Pattern::Not(body) => self.loops(body),
            _ => {}
        }
    }

    /// Whether a pattern can match no text. It notes the rules that it calls before any token.
    fn enter(&self, pattern: &Pattern, firsts: &mut Vec<(usize, Span)>) -> bool {
        let (rule, span) = match pattern {
            Pattern::Keyword(_) | Pattern::Skip(..) | Pattern::Error(_) => return false,
            Pattern::Create(..) | Pattern::Wrap(..) | Pattern::Layout(_) | Pattern::Matching(_) => {
                return true;
            }
            Pattern::Sequence(parts) => return parts.iter().all(|part| self.enter(part, firsts)),
            Pattern::Choice(parts) => {
                return parts.iter().filter(|part| self.enter(part, firsts)).count() > 0;
            }
            Pattern::Repeat(body, Count::AtLeastOne, _) => return self.enter(body, firsts),
            Pattern::Repeat(body, ..) | Pattern::Not(body) => {
                self.enter(body, firsts);
                return true;
            }
            &Pattern::Call(rule, span) => (rule, span),
            &Pattern::Assign(id) => match self.grammar.assignments[id] {
                Assignment {
                    source: Source::Rule(rule),
                    span,
                    ..
                } => (rule, span),
                Assignment { ref source, .. } => return matches!(source, Source::Constant { .. }),
            },
        };
        firsts.push((rule, span));
        self.empty[rule]
    }
}
