//! Splits a file into its contracts, in the plain or the extended form.

use syntax::{Diagnostic, FileId, Name, Parsed, Span, TokenKind};
use transform::Side;

use crate::words::{Word, continues, follows_operand, words};

/// A contract as it is written.
#[derive(Debug)]
pub(crate) struct Written {
    pub(crate) name: Name,
    pub(crate) depends_on: Vec<Name>,
    pub(crate) variables: Vec<Variable>,
    /// A contract and one of its hooks.
    pub(crate) extends: Option<(Name, Name)>,
    pub(crate) check: Vec<Word>,
    /// The offset from which on its check may stand.
    pub(crate) check_start: Option<u32>,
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

/// A file's contracts, as far as they can be told apart.
pub(crate) struct Document {
    pub(crate) contracts: Vec<Written>,
    /// Any `-- CHECK` makes it so.
    pub(crate) is_extended: bool,
    /// The comments that start a part of an extended contract.
    pub(crate) marks: Vec<Span>,
    pub(crate) errors: Vec<Diagnostic>,
}

pub(crate) fn parse(file: FileId, text: &str) -> Document {
    let words = words(file, text);
    let is_extended = (words.iter()).any(|word| matches!(mark(word), Some(Mark::Check(_))));
    let mut document = Document {
        contracts: Vec::new(),
        is_extended,
        marks: Vec::new(),
        errors: Vec::new(),
    };
    match is_extended {
        true => document.read_extended(&words),
        false => document.read_plain(words),
    }
    document
}

impl Document {
    /// A line starts a contract unless it is indented more than the first, or cannot stand alone.
    fn read_plain(&mut self, mut words: Vec<Word>) {
        words.retain(|own| !is_comment(own));
        let margin = words.first().and_then(|own| own.indent).unwrap_or(0);
        let starts = |&index: &usize| {
            let is_at_margin = words[index].indent.is_some_and(|own| own <= margin);
            let may_start = || follows_operand(&words, index) || words[index - 1].text == ";";
            index == 0 || is_at_margin && may_start() && !continues(&words[index])
        };
        let starts: Vec<usize> = (0..words.len()).filter(starts).collect();
        for (index, &start) in starts.iter().enumerate() {
            let end = starts.get(index + 1).copied().unwrap_or(words.len());
            let (text, span) = (format!("OCL{}", index + 1), words[start].span);
            let mut contract = Written::new(Name { text, span }, Vec::new());
            contract.check = words[start..end].to_vec();
            contract.check.pop_if(|last| last.text == ";");
            contract.check_start = Some(span.start);
            if let [first, second, ..] = &contract.check[..]
                && matches!(&*first.text, "context" | "package" | "import" | "inv")
                && (second.kind != TokenKind::Symbol || second.text == ":")
            {
                let message = format!("a contract is a bare expression, with no `{}`", first.text);
                let hint = "write `SrcClass.allInstances()->forAll(x | …)` for an invariant";
                self.errors
                    .push(Diagnostic::error(span, message).hint(hint));
            }
            self.contracts.push(contract);
        }
    }

    fn read_extended(&mut self, words: &[Word]) {
        let marks = words.iter().enumerate();
        let marks: Vec<(usize, Mark)> =
            (marks.filter_map(|(index, word)| Some((index, mark(word)?)))).collect();
        self.marks = marks.iter().map(|own| words[own.0].span).collect();
        if let Some(stray) = words[..marks[0].0].iter().find(|own| !is_comment(own)) {
            let error = Diagnostic::error(stray.span, "this belongs to no contract");
            let hint = "in a file with `-- CHECK`, each contract has a name and a check";
            self.errors.push(error.hint(hint));
        }
        let mut open: Option<Written> = None;
        for (index, (start, mark)) in marks.iter().enumerate() {
            let end = marks.get(index + 1).map_or(words.len(), |own| own.0);
            let body = words[start + 1..end].iter().filter(|own| !is_comment(own));
            let (mut body, span) = (body.cloned().collect::<Vec<Word>>(), words[*start].span);
            let named = open.take().or_else(|| header_above(words, *start));
            let mut contract = named.unwrap_or_else(|| {
                let hint = "write `-- NAME` or `-- NAME depends on OTHER, ANOTHER` above it";
                let error = Diagnostic::error(span, "this contract has no name");
                self.errors.push(error.hint(hint));
                let text = String::new();
                Written::new(Name { text, span }, Vec::new())
            });
            match mark {
                Mark::Check(extended) => {
                    let extended = extended.as_ref().map(hook);
                    contract.extends = extended.and_then(|own| self.keep(own));
                    body.pop_if(|last| last.text == ";");
                    if body.is_empty() {
                        (self.errors).push(Diagnostic::error(span, "this check is empty"));
                    }
                    (contract.check, contract.check_start) = (body, Some(span.end));
                }
                &Mark::Elements(side) => {
                    let starts = |last: &Word, next: &Word| next.text == "var" && last.text != ".";
                    for line in body.chunk_by(|last, next| !starts(last, next)) {
                        contract.variables.extend(self.keep(variable(line, side)));
                    }
                    // A second part for one side is another contract's, if a name stands above it.
                    let has_side = |side| contract.variables.iter().any(|own| own.side == side);
                    let is_next = |(at, next): &(usize, Mark)| {
                        header_above(words, *at).is_some_and(|own| {
                            !own.depends_on.is_empty()
                                || matches!(*next, Mark::Elements(side) if has_side(side))
                        })
                    };
                    if !marks.get(index + 1).is_none_or(is_next) {
                        open = Some(contract);
                        continue;
                    }
                    let message = format!("`{}` has no `-- CHECK`", contract.name.text);
                    (self.errors).push(Diagnostic::error(contract.name.span, message));
                }
            }
            self.contracts.push(contract);
        }
    }

    fn keep<T>(&mut self, parsed: Parsed<T>) -> Option<T> {
        parsed.map_err(|error| self.errors.push(error)).ok()
    }
}

impl Written {
    fn new(name: Name, depends_on: Vec<Name>) -> Written {
        Written {
            name,
            depends_on,
            variables: Vec::new(),
            extends: None,
            check: Vec::new(),
            check_start: None,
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

fn variable(line: &[Word], side: Side) -> Parsed<Variable> {
    let length = line.len() - usize::from(line[line.len() - 1].text == ";");
    match &line[..length] {
        [var, name, equals, value @ ..]
            if var.text == "var" && name.kind == TokenKind::Name && equals.text == "=" =>
        {
            let (name, value) = (name.name(), value.to_vec());
            Ok(Variable { name, side, value })
        }
        _ => Err(Diagnostic::error(line[0].span, "expected `var NAME = …;`")),
    }
}
