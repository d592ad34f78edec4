//! Looks up the names in a grammar, and writes its fragments and enum rules out in place.

mod values;

use std::sync::Arc;

use model::{ClassId, Classifier, Metamodel, Type};
use regex_lite::Regex;
use rustc_hash::FxHashMap;
use syntax::{Diagnostic, FileId, Name, Parsed, Span, limits};

use super::parse::{Body, Definition, Definitions, Term};
use super::{Grammar, Pattern, Rule, Source, Terminal};

/// The number of parts in a grammar once its fragments are written out.
const PARTS: usize = 100_000;

const TERMINALS: [(&str, Terminal); 6] = [
    ("ID", Terminal::Id),
    ("STRING", Terminal::String),
    ("NAME", Terminal::Name),
    ("DOTTED", Terminal::Dotted),
    ("INT", Terminal::Int),
    ("REAL", Terminal::Real),
];

struct Resolver<'a> {
    grammar: Grammar,
    /// Each definition, with its index among the rules if it is one.
    definitions: FxHashMap<&'a str, (&'a Definition, usize)>,
    names: Vec<&'a str>,
    /// The definition in hand, and the fragments that are being written out in it.
    open: Vec<&'a Name>,
    parts: usize,
    errors: Vec<Diagnostic>,
}

pub(super) fn resolve(
    definitions: &Definitions,
    file: FileId,
    metamodel: &Arc<Metamodel>,
) -> Result<Grammar, Vec<Diagnostic>> {
    let mut resolver = Resolver {
        grammar: Grammar::derive(metamodel),
        definitions: FxHashMap::default(),
        names: TERMINALS.map(|(name, _)| name).into(),
        open: Vec::new(),
        parts: 0,
        errors: Vec::new(),
    };
    let mut rules = 0;
    for definition in &definitions.rules {
        let Name { text, span } = &definition.name;
        let earlier = resolver.definitions.insert(text, (definition, rules));
        if earlier.is_some() || terminal(text).is_some() {
            let error = Diagnostic::error(*span, format!("there is already a rule `{text}`"));
            resolver.errors.push(error);
        }
        resolver.names.push(text);
        rules += usize::from(matches!(definition.body, Body::Rule(_)));
    }
    if rules == 0 {
        let error = Diagnostic::error(Span::new(file, 0..0), "this grammar has no rule");
        return Err(error.hint("the first rule describes a whole file").into());
    }
    for definition in &definitions.rules {
        if let Err(error) = resolver.define(definition) {
            resolver.errors.push(error);
        }
    }
    let reserved = definitions.reserved.iter().map(|word| word.text.clone());
    resolver.grammar.reserved = reserved.collect();
    super::check::verdict(resolver.errors).map(|()| resolver.grammar)
}

impl<'a> Resolver<'a> {
    fn define(&mut self, definition: &'a Definition) -> Parsed<()> {
        let Definition { name, returns, .. } = definition;
        self.open = vec![name];
        match &definition.body {
            Body::Rule(term) => {
                let body = self.pattern(term, 0);
                let namesake = self.grammar.metamodel.class(&name.text);
                let ty = match returns {
                    Some(class) => self.element_type(class)?,
                    None => namesake.map_or(Type::Element, Type::Class),
                };
                self.grammar.rules.push(Rule {
                    name: name.text.clone(),
                    ty,
                    body,
                    span: name.span,
                });
            }
            Body::Fragment(term) => drop(self.pattern(term, 0)),
            Body::Enum(literals) => {
                for (literal, _) in literals {
                    self.literal(definition, literal)?;
                }
            }
        }
        Ok(())
    }

    fn pattern(&mut self, term: &'a Term, depth: usize) -> Pattern {
        self.parts += 1;
        let result = match term {
            _ if depth > limits::NESTING || self.parts > PARTS => Err(self.too_large()),
            Term::Sequence(terms) => Ok(Pattern::Sequence(self.patterns(terms, depth))),
            Term::Choice(terms) => Ok(Pattern::Choice(self.patterns(terms, depth))),
            Term::Repeat(body, count, span) => {
                let body = Box::new(self.pattern(body, depth + 1));
                Ok(Pattern::Repeat(body, *count, *span))
            }
            Term::Not(body) => Ok(Pattern::Not(Box::new(self.pattern(body, depth + 1)))),
            Term::Call(name) => self.call(name, depth),
            _ => self.leaf(term),
        };
        result.unwrap_or_else(|error| {
            self.errors.push(error);
            Pattern::Sequence(Vec::new())
        })
    }

    fn patterns(&mut self, terms: &'a [Term], depth: usize) -> Vec<Pattern> {
        let mut patterns = Vec::new();
        for term in terms {
            patterns.push(self.pattern(term, depth + 1));
        }
        patterns
    }

    fn too_large(&self) -> Diagnostic {
        let message = format!(
            "this goes past the limit of {} levels or {PARTS} parts in a grammar",
            limits::NESTING
        );
        Diagnostic::error(self.open.first().map(|name| name.span), message)
    }

    fn leaf(&mut self, term: &'a Term) -> Parsed<Pattern> {
        Ok(match term {
            Term::Keyword(word) => match self.keywords(word)?.as_slice() {
                [only] => only.clone(),
                several => Pattern::Sequence(several.to_vec()),
            },
            Term::Assign(feature, operator, value) => self.assign(feature, *operator, value)?,
            Term::Constant(feature, operator, value) => {
                let (text, keywords) = (value.text.clone(), 0);
                Pattern::Assign(self.add(feature, *operator, Source::Constant { text, keywords }))
            }
            Term::Create(class) => Pattern::Create(self.class(class)?, class.span),
            Term::Wrap(class, feature, operator) => {
                let class = self.class(class)?;
                Pattern::Wrap(class, self.add(feature, *operator, Source::Current))
            }
            Term::Reference { class, .. } => return Err(unassigned(class)),
            Term::Matching(expression) => Pattern::Matching(anchored(expression)?),
            Term::Error(message) => Pattern::Error(message.text.clone()),
            Term::Layout(mark) => Pattern::Layout(*mark),
            _ => self.pattern(term, 0),
        })
    }

    fn call(&mut self, name: &'a Name, depth: usize) -> Parsed<Pattern> {
        if let Some(terminal) = terminal(&name.text) {
            return Ok(Pattern::Skip(terminal, name.span));
        }
        let (definition, index) = self.definition(name)?;
        match &definition.body {
            Body::Rule(_) => Ok(Pattern::Call(index, name.span)),
            Body::Enum(_) => Err(unassigned(name)),
            Body::Fragment(_) if self.open.iter().any(|open| open.text == name.text) => {
                let message = format!("the fragment `{}` contains itself", name.text);
                Err(Diagnostic::error(name.span, message))
            }
            Body::Fragment(term) => {
                self.open.push(name);
                let pattern = self.pattern(term, depth + 1);
                self.open.pop();
                Ok(pattern)
            }
        }
    }

    fn definition(&self, name: &Name) -> Parsed<(&'a Definition, usize)> {
        self.definitions.get(&*name.text).copied().ok_or_else(|| {
            Diagnostic::error(name.span, format!("there is no rule `{}`", name.text))
                .suggest(&name.text, &self.names)
        })
    }

    fn literal(&self, rule: &Definition, literal: &Name) -> Parsed<String> {
        let metamodel = &self.grammar.metamodel;
        let name = rule.returns.as_ref().unwrap_or(&rule.name);
        let Some(Classifier::Enum(of)) = metamodel.classifier(&name.text) else {
            let error = Diagnostic::error(name.span, format!("there is no enum `{}`", name.text));
            return Err(error.suggest(&name.text, metamodel.enums.iter().map(|of| &of.name)));
        };
        let literals = || metamodel[of].literals.iter().map(|&id| &metamodel[id]);
        let found = literals().find(|own| own.name == literal.text);
        found.map(|own| own.text.clone()).ok_or_else(|| {
            let message = format!("`{}` has no literal `{}`", name.text, literal.text);
            Diagnostic::error(literal.span, message)
                .suggest(&literal.text, literals().map(|own| &own.name))
        })
    }

    fn element_type(&self, name: &Name) -> Parsed<Type> {
        match self.class(name) {
            Err(_) if name.text == "EObject" => Ok(Type::Element),
            class => class.map(Type::Class),
        }
    }

    fn class(&self, name: &Name) -> Parsed<ClassId> {
        super::class(&self.grammar.metamodel, name)
    }
}

fn terminal(name: &str) -> Option<Terminal> {
    let found = TERMINALS.iter().find(|(own, _)| *own == name);
    found.map(|&(_, terminal)| terminal)
}

fn anchored(expression: &Name) -> Parsed<Regex> {
    Regex::new(&format!("^(?:{})", expression.text)).map_err(|cause| {
        let message = format!("this is no regular expression: {cause}");
        Diagnostic::error(expression.span, message)
    })
}

pub(super) fn unassigned(name: &Name) -> Diagnostic {
    Diagnostic::error(name.span, "this value is not kept anywhere")
        .hint("give it to a feature, by writing `feature=` before it")
}
