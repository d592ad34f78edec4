//! A contract as a list of words, which can be rewritten and spliced without losing its places.

use model::Metamodel;
use script::Dialect;
use script::ast::Expression;
use syntax::{Diagnostic, FileId, Name, Span, TokenKind};

#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub(crate) kind: TokenKind,
    pub(crate) text: String,
    pub(crate) span: Span,
    /// The white space before it, if it is the first of its line.
    pub(crate) indent: Option<usize>,
}

/// The keywords that stand between two operands, and those that stand before one.
const BETWEEN: [&str; 10] = [
    "and", "or", "xor", "implies", "then", "else", "elseif", "in", "div", "mod",
];
const BEFORE: [&str; 3] = ["not", "if", "let"];

/// Words from anywhere in a file, joined into one text for the parser.
pub(crate) struct Spliced {
    text: Name,
    /// Where each word starts in the text, and where it is written.
    places: Vec<(u32, Span)>,
}

/// Comments included.
pub(crate) fn words(file: FileId, text: &str) -> Vec<Word> {
    let lexicon = Dialect::Ocl.lexicon();
    let word = |token: syntax::Token| {
        let range = token.start as usize..token.end as usize;
        let before = text[..range.start].trim_end_matches([' ', '\t', '\u{a0}']);
        let is_first = before.is_empty() || before.ends_with(['\n', '\r']);
        Word {
            kind: token.kind,
            text: text[range.clone()].into(),
            indent: is_first.then(|| range.start - before.len()),
            span: Span::new(file, range),
        }
    };
    syntax::tokenize(text, &lexicon).map(word).collect()
}

/// Eclipse OCL also takes `Class::allInstances()`, and a `_` before a name that is a keyword.
pub(crate) fn respelt(words: &[Word], metamodel: &Metamodel) -> Vec<Word> {
    let features = metamodel.features.iter().map(|own| &own.name);
    let names = features.chain(metamodel.literals.iter().map(|own| &own.name));
    let is_known = |name: &str| names.clone().any(|own| own == name);
    let mut words = words.to_vec();
    for index in 1..words.len() {
        let word = &words[index].text;
        let is_escaped = || word.strip_prefix('_').is_some_and(is_known) && !is_known(word);
        match words[index - 1].text.as_str() {
            "::" if word == "allInstances" => words[index - 1].text = ".".into(),
            "." | "::" if is_escaped() => drop(words[index].text.remove(0)),
            _ => {}
        }
    }
    words
}

/// Whether an expression could end before the word at an index.
pub(crate) fn follows_operand(words: &[Word], index: usize) -> bool {
    let behind = |distance| words.get(index.wrapping_sub(distance));
    let is_member = behind(2).is_some_and(|own| matches!(&*own.text, "." | "->" | "::"));
    behind(1).is_some_and(|Word { kind, text, .. }| match kind {
        TokenKind::Symbol => text == ")" || text == "}",
        _ => is_member || !BETWEEN.contains(&&**text) && !BEFORE.contains(&&**text),
    })
}

/// Whether no expression starts with a word.
pub(crate) fn continues(Word { kind, text, .. }: &Word) -> bool {
    match kind {
        TokenKind::Symbol => text != "(" && text != "-",
        _ => BETWEEN.contains(&&**text) || text == "endif",
    }
}

impl Word {
    pub(crate) fn name(&self) -> Name {
        let (text, span) = (self.text.clone(), self.span);
        Name { text, span }
    }
}

impl Spliced {
    /// `whole` is the place to blame if there is no word. The text's spans begin at `start`, so
    /// that they differ from those of every other text.
    pub(crate) fn new(words: &[Word], whole: Span, start: usize) -> Spliced {
        let (mut text, mut places) = (String::new(), Vec::new());
        for word in words {
            places.push(((start + text.len()) as u32, word.span));
            text.extend([&word.text, " "]);
        }
        places.extend(words.is_empty().then_some((0, whole)));
        let span = Span::new(whole.file, start..start + text.len());
        Spliced {
            text: Name { text, span },
            places,
        }
    }

    pub(crate) fn parse(&self) -> Result<Expression, Vec<Diagnostic>> {
        script::parse_query(&self.text).map_err(|errors| self.all_placed(errors))
    }

    pub(crate) fn end(&self) -> usize {
        self.text.span.end as usize
    }

    /// The place in the file of a stretch of the joined text.
    pub(crate) fn origin(&self, span: Span) -> Span {
        let word = |offset: u32| {
            let after = self.places.partition_point(|&(start, _)| start <= offset);
            self.places[after.saturating_sub(1)].1
        };
        word(span.start).to(word(span.end.saturating_sub(1).max(span.start)))
    }

    pub(crate) fn placed(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let notes = diagnostic.notes.iter_mut().map(|note| &mut note.span);
        for span in notes.chain([&mut diagnostic.span]).flatten() {
            if span.file == self.text.span.file {
                *span = self.origin(*span);
            }
        }
        diagnostic
    }

    pub(crate) fn all_placed(&self, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        diagnostics
            .into_iter()
            .map(|own| self.placed(own))
            .collect()
    }

    /// The words of an expression, without any brackets around it all.
    pub(crate) fn spell(&self, expression: &Expression) -> Vec<&str> {
        let (range, start) = (expression.span.range(), self.text.span.start as usize);
        let range = range.start - start..range.end - start;
        let mut words: Vec<&str> = self.text.text[range].split(' ').collect();
        while is_bracketed(&words) {
            words.pop();
            words.remove(0);
        }
        words
    }
}

fn is_bracketed(words: &[&str]) -> bool {
    let mut depth = 0;
    let closes = |word: &&str| {
        depth += i32::from(*word == "(") - i32::from(*word == ")");
        depth == 0
    };
    words.len() > 2 && words.iter().position(closes) == Some(words.len() - 1)
}
