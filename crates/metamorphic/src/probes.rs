//! A copy of a language's semantics that tells which of its operations and statements run.
//!
//! Each probe is a statement that logs its number, so ordinary runs pay nothing for this.

use std::sync::Arc;

use language::Language;
use script::Dialect;
use script::ast::Statement;
use syntax::{Diagnostic, FileId, Sources, Span, Token, TokenKind};

/// What a probe's line starts with.
const MARK: char = '\u{1}';

/// Operations with these tags serve to load a model, and not to run it.
const STATIC_TAGS: [&str; 2] = ["check", "scope"];

#[derive(Clone, Debug)]
pub struct Probe {
    /// An operation's name, a statement, or the head of one that has a block.
    pub span: Span,
    /// As `Class.operation`.
    pub operation: String,
    pub is_statement: bool,
}

/// Loads the language of a `.dsl` file once more. Its ALE files in `sources` then have the probes.
pub fn instrument(
    sources: &mut Sources,
    descriptor: FileId,
    language: &Language,
) -> Result<(Language, Vec<Probe>), Vec<Diagnostic>> {
    let mut probes = Vec::new();
    for written in &language.descriptor.semantics {
        let file = sources.load(&model::resolve_path(sources, descriptor, &written.text))?;
        let source = Arc::clone(sources.get(file));
        let lexicon = Dialect::Aql.lexicon();
        let tokens = syntax::tokenize(&source.text, &lexicon);
        let mut finder = Finder {
            file,
            text: &source.text,
            tokens: tokens
                .filter(|own| own.kind != TokenKind::Comment)
                .collect(),
            found: Vec::new(),
        };
        for class in script::parse_behavior(file, &source.text)?.classes {
            for operation in &class.operations {
                if operation
                    .tags
                    .iter()
                    .any(|tag| STATIC_TAGS.contains(&tag.name.text.as_str()))
                {
                    continue;
                }
                let (span, name) = (
                    operation.name.span,
                    format!("{}.{}", class.name.text, operation.name.text),
                );
                let body = finder.tokens[finder.next("{", span.end)].end;
                finder.found.push((
                    body,
                    Probe {
                        span,
                        operation: name.clone(),
                        is_statement: false,
                    },
                ));
                finder.block(&operation.body, &name);
            }
        }
        let (mut text, mut copied) = (String::new(), 0);
        for (offset, probe) in finder.found {
            text += &source.text[copied..offset as usize];
            text += &format!("'{MARK}{}'.log();", probes.len());
            probes.push(probe);
            copied = offset as usize;
        }
        sources.add(&source.path, text + &source.text[copied..]);
    }
    Ok((Language::load(sources, descriptor)?, probes))
}

/// The number of the probe that has logged a line, if one has.
pub fn number(line: &str) -> Option<usize> {
    line.strip_prefix(MARK)?.parse().ok()
}

struct Finder<'a> {
    file: FileId,
    text: &'a str,
    tokens: Vec<Token>,
    /// Each with the offset at which it goes, in the order of the text.
    found: Vec<(u32, Probe)>,
}

impl Finder<'_> {
    fn block(&mut self, statements: &[Statement], operation: &str) {
        for statement in statements {
            let (inside, blocks): (Span, Vec<&[Statement]>) = match statement {
                Statement::Declare(name, ..) => (name.span, Vec::new()),
                Statement::Assign(first, ..)
                | Statement::Evaluate(first)
                | Statement::WaitUntil(first) => (first.span, Vec::new()),
                Statement::Return(span, _) | Statement::Break(span) => (*span, Vec::new()),
                Statement::While(head, body) | Statement::For(_, head, body) => {
                    (head.span, vec![body])
                }
                Statement::If(branches, otherwise) => {
                    let blocks = branches
                        .iter()
                        .map(|own| &own.1[..])
                        .chain([&otherwise[..]]);
                    (branches[0].0.span, blocks.collect())
                }
            };
            // The tree has no place for a whole statement, but that starts where another ends.
            let before = self.tokens.partition_point(|own| own.start < inside.start);
            let first = (1..=before).rfind(|&own| matches!(self.word(own - 1), "{" | "}" | ";"));
            let start = self.tokens[first.unwrap_or(before)].start;
            let last = match blocks.is_empty() {
                true => self.next(";", inside.end),
                false => self.next("{", inside.end) - 1,
            };
            let span = Span {
                file: self.file,
                start,
                end: self.tokens[last].end,
            };
            self.found.push((
                start,
                Probe {
                    span,
                    operation: operation.into(),
                    is_statement: true,
                },
            ));
            blocks
                .into_iter()
                .for_each(|block| self.block(block, operation));
        }
    }

    /// The position of the first such token from an offset on.
    fn next(&self, word: &str, offset: u32) -> usize {
        let first = self.tokens.partition_point(|own| own.start < offset);
        (first..self.tokens.len())
            .find(|&own| self.word(own) == word)
            .unwrap_or(self.tokens.len() - 1)
    }

    fn word(&self, position: usize) -> &str {
        let token = self.tokens[position];
        &self.text[token.start as usize..token.end as usize]
    }
}
