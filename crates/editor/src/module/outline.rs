//! The helpers and rules of an ATL text, found by their headings so that no error hides one.

use std::ops::Range;

use script::ast::TypeName;
use script::{Dialect, atl};
use syntax::{Name, Parser, TokenKind};

use crate::cursor::{Words, name_of};

/// The words that may stand before `rule`.
const MODIFIERS: [&str; 6] = [
    "abstract",
    "lazy",
    "unique",
    "entrypoint",
    "endpoint",
    "nodefault",
];

/// The most tokens of a type.
const TYPE_TOKENS: usize = 64;

pub(crate) struct Declaration {
    /// Such as `helper` or `unique lazy rule`.
    pub(crate) heading: String,
    pub(crate) name: Name,
    /// A helper's.
    pub(crate) context: Option<TypeName>,
    pub(crate) parent: Option<Name>,
    /// What a call gives values to. An attribute and a matched rule cannot be called.
    pub(crate) parameters: Option<Vec<Typed>>,
    /// Its parameters, its source and target elements, and what it is `using`.
    pub(crate) variables: Vec<Typed>,
    /// The type of a helper, or the first target element's of a rule.
    pub(crate) result: Option<TypeName>,
    /// Up to the brace or the semicolon that ends it, or else up to the next.
    pub(crate) tokens: Range<usize>,
}

/// `name : Type`.
#[derive(Clone)]
pub(crate) struct Typed {
    pub(crate) name: Name,
    pub(crate) ty: TypeName,
    /// The `from`, `using` or `to` that it follows, if any.
    pub(crate) part: Option<&'static str>,
}

pub(crate) fn declarations(words: &Words) -> Vec<Declaration> {
    let starts = |&index: &usize| match words.at(index) {
        _ if words.behind(index, 1) == "." => false,
        "helper" => matches!(words.at(index + 1), "context" | "def"),
        "rule" => name(words, index + 1).is_some(),
        _ => false,
    };
    let starts: Vec<usize> = (0..words.tokens.len()).filter(starts).collect();
    let ends = starts.iter().skip(1).copied().chain([words.tokens.len()]);
    let read = |(&start, end): (&usize, usize)| match words.at(start) {
        "helper" => helper(words, start..end),
        _ => rule(words, start..end),
    };
    starts.iter().zip(ends).filter_map(read).collect()
}

impl Declaration {
    pub(crate) fn is_helper(&self) -> bool {
        self.heading == "helper"
    }
}

fn helper(words: &Words, tokens: Range<usize>) -> Option<Declaration> {
    let own = tokens.clone().find(|&index| words.at(index) == "def")? + 2;
    let outermost = nested(words, own + 1..tokens.end).filter(|own| own.1 == 0);
    let find = |symbol| (outermost.clone().map(|own| own.0)).find(|&it| words.at(it) == symbol);
    let colon = find(":").unwrap_or(tokens.end);
    let listed = nested(words, own + 1..colon).filter(|own| own.1 == 1);
    let variables: Vec<Typed> = listed.filter_map(|own| typed(words, own.0, None)).collect();
    let has_context = words.at(tokens.start + 1) == "context";
    Some(Declaration {
        heading: "helper".into(),
        name: name(words, own)?,
        context: type_at(words, tokens.start + 2).filter(|_| has_context),
        parent: None,
        parameters: (words.at(own + 1) == "(").then(|| variables.clone()),
        variables,
        result: type_at(words, colon + 1),
        tokens: tokens.start..find(";").map_or(tokens.end, |own| own + 1),
    })
}

fn rule(words: &Words, mut tokens: Range<usize>) -> Option<Declaration> {
    let start = tokens.start;
    let before = (0..start)
        .rev()
        .take_while(|&own| MODIFIERS.contains(&words.at(own)));
    let heading = before.last().unwrap_or(start)..=start;
    let heading: Vec<&str> = heading.map(|own| words.at(own)).collect();
    let (mut variables, mut part) = (Vec::new(), None);
    for (index, depth) in nested(words, tokens.clone()) {
        let word = words.at(index);
        if (word, depth) == ("}", 0) {
            tokens.end = index + 1;
            break;
        } else if depth == 1 && words.at(index + 1) != ":" {
            let parts = ["from", "using", "to", "do"];
            part = parts.into_iter().find(|own| *own == word).or(part);
        } else if depth == 1 + usize::from(part == Some("using")) && words.behind(index, 1) != "let"
        {
            variables.extend(typed(words, index, part));
        }
    }
    let is_called = words.at(start + 2) == "(" || heading.contains(&"lazy");
    let given = variables
        .iter()
        .filter(|own| matches!(own.part, None | Some("from")));
    let made = variables.iter().find(|own| own.part == Some("to"));
    Some(Declaration {
        heading: heading.join(" "),
        name: name(words, start + 1)?,
        context: None,
        parent: name(words, start + 3).filter(|_| words.at(start + 2) == "extends"),
        parameters: is_called.then(|| given.cloned().collect()),
        result: made.map(|own| own.ty.clone()),
        variables,
        tokens,
    })
}

/// Each token with the number of brackets around it. A brace ends what is left open inside it.
fn nested(words: &Words, tokens: Range<usize>) -> impl Iterator<Item = (usize, usize)> + Clone {
    let mut open: Vec<&str> = Vec::new();
    let depths = tokens.map(|index| {
        match words.at(index) {
            bracket @ ("(" | "{") => {
                open.push(bracket);
                return (index, open.len() - 1);
            }
            ")" => drop(open.pop_if(|last| *last == "(")),
            "}" => open.truncate(open.iter().rposition(|own| *own == "{").unwrap_or(0)),
            _ => {}
        }
        (index, open.len())
    });
    depths.collect::<Vec<_>>().into_iter()
}

fn typed(words: &Words, index: usize, part: Option<&'static str>) -> Option<Typed> {
    let name = name(words, index).filter(|_| words.at(index + 1) == ":")?;
    let ty = type_at(
        words,
        index + 2 + usize::from(words.at(index + 2) == "distinct"),
    )?;
    Some(Typed { name, ty, part })
}

fn name(words: &Words, index: usize) -> Option<Name> {
    let is_name = words.is(index, TokenKind::Name) || words.at(index).starts_with('"');
    is_name.then(|| Name {
        text: name_of(words.at(index)),
        span: words.span(index),
    })
}

fn type_at(words: &Words, index: usize) -> Option<TypeName> {
    let last = (index..words.tokens.len()).take(TYPE_TOKENS).next_back()?;
    let span = words.span(index).to(words.span(last));
    let mut parser = Parser::embedded(span, &words.text[span.range()], &Dialect::Atl.lexicon());
    atl::type_name(&mut parser).ok()
}
