//! Resolves assignments and keywords.

use syntax::{Diagnostic, Name, Parsed, TokenKind};

use super::{Resolver, terminal};
use crate::grammar::parse::{Body, Term};
use crate::grammar::{
    self, Assignment, Mark, Operator, PLAIN, Pattern, Source, Spelling, Terminal,
};

impl Resolver<'_> {
    pub(super) fn assign(
        &mut self,
        feature: &Name,
        operator: Operator,
        value: &Term,
    ) -> Parsed<Pattern> {
        let source = match value {
            Term::Choice(values) => {
                let each = values.iter().map(|v| self.assign(feature, operator, v));
                return each.collect::<Parsed<_>>().map(Pattern::Choice);
            }
            Term::Keyword(word) if operator == Operator::Flag => {
                return self.spelt(feature, operator, word, "true");
            }
            Term::Keyword(word) => return self.spelt(feature, operator, word, &word.text),
            _ if operator == Operator::Flag => {
                return Err(Diagnostic::error(feature.span, "`?=` takes a keyword"));
            }
            Term::Reference {
                class,
                terminal,
                tentative,
            } => Source::Reference {
                ty: self.element_type(class)?,
                spelling: terminal.as_ref().map_or(Ok(Spelling::ANY), spelling)?,
                tentative: *tentative,
            },
            Term::Call(name) => match terminal(&name.text) {
                Some(terminal) => Source::Terminal(terminal),
                None => return self.assign_rule(feature, operator, name),
            },
            _ => {
                let message = "a feature takes a keyword, a terminal, a rule or a `[Class]`";
                return Err(Diagnostic::error(feature.span, message));
            }
        };
        Ok(Pattern::Assign(self.add(feature, operator, source)))
    }

    fn assign_rule(&mut self, feature: &Name, operator: Operator, rule: &Name) -> Parsed<Pattern> {
        let (definition, index) = self.definition(rule)?;
        match &definition.body {
            Body::Rule(_) => Ok(Pattern::Assign(self.add(
                feature,
                operator,
                Source::Rule(index),
            ))),
            Body::Enum(literals) => {
                let each = literals.iter().map(|(literal, word)| {
                    let text = self.literal(definition, literal)?;
                    self.spelt(feature, operator, word, &text)
                });
                each.collect::<Parsed<_>>().map(Pattern::Choice)
            }
            Body::Fragment(_) => {
                let message = format!("`{}` is a fragment, so it has no value", rule.text);
                Err(Diagnostic::error(rule.span, message))
            }
        }
    }

    /// A keyword that stands for a value.
    fn spelt(&mut self, to: &Name, operator: Operator, word: &Name, text: &str) -> Parsed<Pattern> {
        let mut parts = self.keywords(word)?;
        let is_keyword = |part: &&Pattern| matches!(part, Pattern::Keyword(_));
        let (text, keywords) = (text.to_owned(), parts.iter().filter(is_keyword).count());
        let assignment = self.add(to, operator, Source::Constant { text, keywords });
        parts.push(Pattern::Assign(assignment));
        Ok(Pattern::Sequence(parts))
    }

    /// A keyword such as `System.out` is several tokens, which are printed as it has them.
    pub(super) fn keywords(&mut self, word: &Name) -> Parsed<Vec<Pattern>> {
        let tokens: Vec<_> = syntax::tokenize(&word.text, &PLAIN).collect();
        let is_odd = |kind| {
            matches!(
                kind,
                TokenKind::String | TokenKind::Comment | TokenKind::Unclosed
            )
        };
        if tokens.is_empty() || tokens.iter().any(|token| is_odd(token.kind)) {
            let message = "a keyword cannot be empty, or start a string or a comment";
            return Err(Diagnostic::error(word.span, message));
        }
        if grammar::is_long_symbol(&word.text) {
            return Ok(vec![self.keyword(&word.text)]);
        }
        let mut parts = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            if index > 0 && tokens[index - 1].end == token.start {
                parts.push(Pattern::Layout(Mark::Glue));
            }
            parts.push(self.keyword(&word.text[token.start as usize..token.end as usize]));
        }
        Ok(parts)
    }

    fn keyword(&mut self, word: &str) -> Pattern {
        self.parts += 1;
        let keywords = &mut self.grammar.keywords;
        let id = self.grammar.keyword_ids.entry(word.to_owned());
        Pattern::Keyword(*id.or_insert_with(|| {
            keywords.push(word.to_owned());
            keywords.len() - 1
        }))
    }

    pub(super) fn add(&mut self, feature: &Name, operator: Operator, source: Source) -> usize {
        self.grammar.assignments.push(Assignment {
            feature: feature.text.clone(),
            operator,
            source,
            span: feature.span,
        });
        self.grammar.assignments.len() - 1
    }
}

fn spelling(name: &Name) -> Parsed<Spelling> {
    match terminal(&name.text) {
        Some(terminal @ (Terminal::Id | Terminal::Name | Terminal::Dotted)) => Ok(Spelling {
            quoted: terminal == Terminal::Name,
            qualified: terminal == Terminal::Dotted,
        }),
        _ => Err(Diagnostic::error(
            name.span,
            "a reference is an `ID`, a `NAME` or a `DOTTED`",
        )),
    }
}
