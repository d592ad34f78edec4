//! Splits a file into its contracts, in the plain or the extended form.

use syntax::{Diagnostic, FileId, Name, Parsed, Span, TokenKind};
use transform::Side;

use crate::words::{Word, words};

/// A contract as it is written.
#[derive(Debug)]
pub(crate) struct Written {
    pub(crate) name: Name,
    pub(crate) depends_on: Vec<Name>,
    pub(crate) variables: Vec<Variable>,
    /// A contract and one of its hooks.
    pub(crate) extends: Option<(Name, Name)>,
    pub(crate) check: Vec<Word>,
}

#[derive(Debug)]
pub(crate) struct Variable {
    pub(crate) name: Name,
    pub(crate) side: Side,
    pub(crate) value: Vec<Word>,
}

/// A comment that starts a part of an extended contract.
enum Mark {
    Elements(Side),
    Check(Option<Name>),
}

/// Also tells whether the file is in the extended form, which any `-- CHECK` makes it.
pub(crate) fn parse(file: FileId, text: &str) -> Parsed<(Vec<Written>, bool)> {
    let words = words(file, text);
    if (words.iter()).any(|word| matches!(mark(word), Some(Mark::Check(_)))) {
        return Ok((extended(&words)?, true));
    }
    let mut contracts: Vec<Written> = Vec::new();
    for word in words.into_iter().filter(|own| !is_comment(own)) {
        if word.leads || contracts.is_empty() {
            let text = format!("OCL{}", contracts.len() + 1);
            let span = word.span;
            contracts.push(Written::new(Name { text, span }, Vec::new()));
        }
        contracts
            .last_mut()
            .into_iter()
            .for_each(|own| own.check.push(word.clone()));
    }
    Ok((contracts, false))
}

fn extended(words: &[Word]) -> Parsed<Vec<Written>> {
    let starts: Vec<usize> = (0..words.len())
        .filter(|&own| mark(&words[own]).is_some())
        .collect();
    if let Some(stray) = words[..starts[0]].iter().find(|own| !is_comment(own)) {
        let error = Diagnostic::error(stray.span, "this belongs to no contract");
        return Err(error.hint("in a file with `-- CHECK`, each contract has a name and a check"));
    }
    let mut contracts = Vec::new();
    let mut open: Option<Written> = None;
    for (index, &start) in starts.iter().enumerate() {
        let end = starts.get(index + 1).copied().unwrap_or(words.len());
        let body = words[start + 1..end].iter().filter(|own| !is_comment(own));
        let mut body: Vec<Word> = body.cloned().collect();
        let mut contract = match (open.take(), header_above(words, start)) {
            (Some(contract), _) | (None, Some(contract)) => contract,
            (None, None) => {
                let hint = "write `-- NAME` or `-- NAME depends on OTHER, ANOTHER` above it";
                let error = Diagnostic::error(words[start].span, "this contract has no name");
                return Err(error.hint(hint));
            }
        };
        match mark(&words[start]) {
            Some(Mark::Check(extended)) => {
                contract.extends = extended.as_ref().map(hook).transpose()?;
                body.pop_if(|last| last.text == ";");
                if body.is_empty() {
                    return Err(Diagnostic::error(words[start].span, "this check is empty"));
                }
                contract.check = body;
                contracts.push(contract);
            }
            Some(Mark::Elements(side)) => {
                contract.variables.extend(variables(&body, side)?);
                let follows = words.get(end).and_then(|_| header_above(words, end));
                if end == words.len() || follows.is_some_and(|own| !own.depends_on.is_empty()) {
                    let message = format!("`{}` has no `-- CHECK`", contract.name.text);
                    return Err(Diagnostic::error(contract.name.span, message));
                }
                open = Some(contract);
            }
            None => {}
        }
    }
    Ok(contracts)
}

impl Written {
    fn new(name: Name, depends_on: Vec<Name>) -> Written {
        Written {
            name,
            depends_on,
            variables: Vec::new(),
            extends: None,
            check: Vec::new(),
        }
    }
}

fn is_comment(word: &Word) -> bool {
    word.kind == TokenKind::Comment
}

/// The words of a `--` comment, with their places.
fn parts(comment: &Word) -> Vec<Name> {
    let text = comment
        .text
        .strip_prefix("--")
        .filter(|_| is_comment(comment));
    let mut start = comment.span.start as usize + 2;
    let pieces = (text.unwrap_or_default()).split_inclusive([' ', '\t', ',']);
    let part = |piece: &str| {
        let text = piece.trim_end_matches([' ', '\t', ',']);
        let span = Span::new(comment.span.file, start..start + text.len());
        start += piece.len();
        let text = text.to_owned();
        (!text.is_empty()).then_some(Name { text, span })
    };
    pieces.filter_map(part).collect()
}

fn mark(word: &Word) -> Option<Mark> {
    let parts = is_comment(word).then(|| parts(word))?;
    match parts
        .iter()
        .map(|own| own.text.as_str())
        .collect::<Vec<_>>()[..]
    {
        ["SRC"] | ["SRC", "Elements" | "elements"] => Some(Mark::Elements(Side::Source)),
        ["TRG"] | ["TRG", "Elements" | "elements"] => Some(Mark::Elements(Side::Target)),
        ["CHECK"] => Some(Mark::Check(None)),
        ["CHECK", "extends", ..] => Some(Mark::Check(parts.last().cloned())),
        _ => None,
    }
}

/// The nearest comment above a mark that has the shape of a header. The others are prose.
fn header_above(words: &[Word], start: usize) -> Option<Written> {
    let above = words[..start].iter().rev();
    let mut comments = above.take_while(|own| is_comment(own) && mark(own).is_none());
    comments.find_map(|comment| match &parts(comment)[..] {
        [name] if name.text.ends_with(char::is_alphanumeric) => {
            Some(Written::new(name.clone(), Vec::new()))
        }
        [name, depends, on, others @ ..]
            if depends.text == "depends" && on.text == "on" && !others.is_empty() =>
        {
            let others = others.iter().filter(|own| own.text != "and");
            Some(Written::new(name.clone(), others.cloned().collect()))
        }
        _ => None,
    })
}

fn hook(written: &Name) -> Parsed<(Name, Name)> {
    let Some((contract, hook)) = written.text.rsplit_once('.') else {
        let message = "expected a contract and its hook, such as `K1.H1`";
        return Err(Diagnostic::error(written.span, message));
    };
    let (file, range) = (written.span.file, written.span.range());
    let name = |text: &str, start: usize| Name {
        text: text.into(),
        span: Span::new(file, start..start + text.len()),
    };
    Ok((
        name(contract, range.start),
        name(hook, range.end - hook.len()),
    ))
}

fn variables(words: &[Word], side: Side) -> Parsed<Vec<Variable>> {
    let mut declared = Vec::new();
    let starts_next = |last: &Word, next: &Word| next.text == "var" && last.text != ".";
    for line in words.chunk_by(|last, next| !starts_next(last, next)) {
        let length = line.len() - usize::from(line[line.len() - 1].text == ";");
        match &line[..length] {
            [var, name, equals, value @ ..]
                if var.text == "var" && name.kind == TokenKind::Name && equals.text == "=" =>
            {
                let (text, span) = (name.text.clone(), name.span);
                let (name, value) = (Name { text, span }, value.to_vec());
                declared.push(Variable { name, side, value });
            }
            _ => return Err(Diagnostic::error(line[0].span, "expected `var NAME = …;`")),
        }
    }
    Ok(declared)
}
