//! A test after linking: every name resolved, and every instance spelt out.

use language::EventId;
use model::{ClassId, ElementId};
use syntax::{Diagnostic, Name, Span, TokenKind};

#[derive(Clone, Debug)]
pub struct Test {
    pub name: Name,
    /// Its position among its package's declarations, by which Eclipse's reports refer to it.
    pub declaration: usize,
    pub messages: Vec<Message>,
    /// Whether exposed events that no message takes fail the test.
    pub(crate) minds_left_overs: bool,
    /// The number of messages before the first `terminate`.
    pub(crate) end: Option<usize>,
    /// Each `waits for`, with the number of messages before it. They take no time.
    pub(crate) waits: Vec<(usize, String)>,
}

#[derive(Clone, Debug)]
pub struct Message {
    pub sender: Sender,
    pub span: Span,
    /// The part that says what is sent.
    pub content: Span,
    /// Its position among the test's behaviours, which include those that are no messages.
    pub behaviour: usize,
    /// An error here makes the test inconclusive when it gets this far.
    pub(crate) action: Result<Action, Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sender {
    Tester,
    Model,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Set(Vec<Pattern>),
    Assert(Vec<Pattern>),
    /// One of the library's execution commands, by its name there.
    Command(&'static str),
    Query {
        context: Option<Pattern>,
        text: Name,
    },
    Answer(Term),
    Check(Name),
    /// One term for each parameter of the event.
    Send(EventId, Vec<Term>),
    Expect(EventId, Vec<Term>),
}

/// What a test says of a value.
#[derive(Clone, Debug)]
pub(crate) enum Term {
    Any,
    Null,
    Literal(Name),
    Element(Pattern),
    List(Vec<Term>),
}

/// What a test says of an element.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub(crate) head: Head,
    /// Each by its name in the metamodel.
    pub(crate) members: Vec<(Name, Term)>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Head {
    Class(ClassId),
    Root(ElementId),
    /// A name that no declaration gives, with the loaded elements that have it. Held against a
    /// value that is no element, it is a literal.
    Named(String, Vec<ElementId>),
}

impl Message {
    /// Whether it takes the oldest event that the model has exposed.
    pub fn takes_event(&self) -> bool {
        matches!(self.action, Ok(Action::Expect(..)))
    }

    /// The literals and the names of elements in it, declared instances included.
    pub fn words(&self) -> Vec<String> {
        let (mut words, mut terms, mut patterns) = (Vec::new(), Vec::new(), Vec::new());
        match &self.action {
            Ok(Action::Set(own) | Action::Assert(own)) => patterns.extend(own),
            Ok(Action::Send(_, own) | Action::Expect(_, own)) => terms.extend(own),
            Ok(Action::Answer(own)) => terms.push(own),
            Ok(Action::Check(query) | Action::Query { text: query, .. }) => {
                let lexicon = crate::lexicon();
                words.extend(syntax::tokenize(&query.text, &lexicon).filter_map(|token| {
                    let word = &query.text[token.start as usize..token.end as usize];
                    match token.kind {
                        TokenKind::String => Some(syntax::unquote(word)),
                        TokenKind::Name | TokenKind::Integer | TokenKind::Real => Some(word.into()),
                        _ => None,
                    }
                }));
            }
            Ok(Action::Command(_)) | Err(_) => {}
        }
        loop {
            for pattern in patterns.drain(..) {
                if let Head::Named(path, _) = &pattern.head {
                    words.extend(path.rsplit('.').next().map(String::from));
                }
                terms.extend(pattern.members.iter().map(|member| &member.1));
            }
            match terms.pop() {
                Some(Term::Literal(literal)) => words.push(literal.text.clone()),
                Some(Term::Element(pattern)) => patterns.push(pattern),
                Some(Term::List(items)) => terms.extend(items),
                Some(Term::Any | Term::Null) => {}
                None => return words,
            }
        }
    }
}

impl Test {
    /// What would make the test inconclusive, as far as that is known before it runs.
    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.messages
            .iter()
            .filter_map(|message| message.action.as_ref().err())
    }

    /// Each OCL query, with the class of its `self` if the test names one that is not the root.
    pub fn queries(&self) -> impl Iterator<Item = (Option<ClassId>, &Name)> {
        self.messages
            .iter()
            .filter_map(|message| match message.action.as_ref().ok()? {
                Action::Check(text)
                | Action::Query {
                    context: None,
                    text,
                } => Some((None, text)),
                Action::Query {
                    context:
                        Some(Pattern {
                            head: Head::Class(class),
                            ..
                        }),
                    text,
                } => Some((Some(*class), text)),
                _ => None,
            })
    }
}
