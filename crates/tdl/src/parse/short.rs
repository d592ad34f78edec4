//! The short form of a test.

use language::{EventKind, Interface};
use script::Dialect;
use syntax::{Diagnostic, Name, Parsed, Parser, Span, TokenKind};

use super::data::{arguments, data};
use crate::ast::{Annotations, Argument, Behaviour, Channel, Data, DataForm, Form, Route, Test};
use crate::{Sender, names};

const STATEMENTS: &[&str] = &[
    "set",
    "run",
    "check",
    "send",
    "expect",
    "query",
    "answer",
    "runAsync",
    "wait",
    "stop",
    "reset",
    "terminate",
];

/// The words that start a statement: the language's verbs, and the fixed ones.
pub(super) fn statements(interface: &Interface) -> impl Iterator<Item = &str> {
    let verbs = interface
        .events
        .iter()
        .filter(|event| event.kind == EventKind::Verb);
    verbs
        .map(|verb| verb.name.as_str())
        .chain(STATEMENTS.iter().copied())
}

pub(super) fn at_test(parser: &Parser<'_>) -> bool {
    parser.at("test") && !matches!(parser.peek_ahead(2), "(" | ";")
}

pub(super) fn test(
    parser: &mut Parser<'_>,
    declaration: usize,
    interface: &Interface,
) -> Parsed<Test> {
    parser.expect("test")?;
    let name = match parser.kind() {
        TokenKind::Name => parser.name("a name")?,
        _ => parser.string("the test's name, in quotes")?,
    };
    let model = parser
        .eat("on")
        .then(|| parser.string("a model's path, in quotes"))
        .transpose()?;
    parser.expect("{")?;
    let mut behaviours = Vec::new();
    let next_test =
        |parser: &Parser<'_>| parser.at("test") && parser.kind_ahead(1) == TokenKind::String;
    while !parser.at("}") && !parser.at_end() && !next_test(parser) {
        let resumes = |parser: &Parser<'_>| statements(interface).any(|word| parser.at(word));
        behaviours.extend(parser.recover(resumes, |parser| statement(parser, interface)));
        parser.eat(";");
    }
    parser.expect("}")?;
    Ok(Test {
        name,
        declaration,
        configuration: None,
        model,
        behaviours,
        annotations: Annotations::default(),
    })
}

fn statement(parser: &mut Parser<'_>, interface: &Interface) -> Parsed<Behaviour> {
    if !statements(interface).any(|word| parser.at(word)) {
        let error =
            parser.expected("a statement, such as `set`, `run`, `check`, `send` or `expect`");
        return Err(error.suggest(parser.peek(), statements(interface)));
    }
    let keyword = parser.name("a statement")?;
    let start = keyword.span;
    let from_tester =
        |channel, value| Form::Message(Route::Implied(Sender::Tester, channel), value);
    let from_model = |channel, value| Form::Message(Route::Implied(Sender::Model, channel), value);
    let command = |name: &str| from_tester(Channel::General, using(name, start, Vec::new()));
    let verb = interface
        .events
        .iter()
        .find(|event| event.kind == EventKind::Verb && event.name == keyword.text);
    let form = match keyword.text.as_str() {
        _ if verb.is_some() => {
            let takes_arguments = verb.is_some_and(|verb| !verb.parameters.is_empty());
            let arguments = verb_arguments(parser, takes_arguments)?;
            from_tester(
                Channel::General,
                Data {
                    span: parser.span_from(start),
                    form: DataForm::Use(keyword, arguments),
                },
            )
        }
        "set" => from_tester(Channel::State, state(parser)?),
        "send" => from_tester(Channel::General, data(parser)?),
        "expect" if at_assignment(parser) => from_model(Channel::State, state(parser)?),
        "expect" => from_model(Channel::General, data(parser)?),
        "check" => Form::Check(expression(parser)?),
        "query" => from_tester(Channel::Query, query(parser, start)?),
        "answer" => from_model(Channel::Query, data(parser)?),
        "run" => command(names::RUN),
        "runAsync" => command(names::RUN_ASYNCHRONOUSLY),
        "stop" => command(names::STOP),
        "reset" => command(names::RESET),
        "wait" => Form::Wait(Name {
            text: parser.integer()?.to_string(),
            span: parser.span_from(start),
        }),
        _ => Form::Terminate,
    };
    Ok(Behaviour {
        span: parser.span_from(start),
        form,
    })
}

/// `verb(a, b)`, or `verb a(b)`, which reads better where `a` names what is called or sent.
fn verb_arguments(parser: &mut Parser<'_>, takes_arguments: bool) -> Parsed<Vec<Argument>> {
    if parser.at("(") || !takes_arguments {
        return arguments(parser);
    }
    let first = data(parser)?;
    let DataForm::Use(name, rest) = first.form else {
        return Ok(vec![Argument {
            name: None,
            value: first,
        }]);
    };
    let first = Argument {
        name: None,
        value: using(&name.text, name.span, Vec::new()),
    };
    Ok(std::iter::once(first).chain(rest).collect())
}

fn at_assignment(parser: &mut Parser<'_>) -> bool {
    parser.probe(|parser| {
        parser.qualified_name(".", "a name").is_ok() && (parser.at("=") || parser.at(":="))
    })
}

/// An instance, or a list of `feature = value` and `element.feature = value`.
fn state(parser: &mut Parser<'_>) -> Parsed<Data> {
    if !at_assignment(parser) {
        let value = data(parser)?;
        if matches!(&value.form, DataForm::Use(_, arguments) if arguments.is_empty()) {
            return Err(Diagnostic::error(value.span, "this sets nothing")
                .hint("write `set feature = value`"));
        }
        return Ok(value);
    }
    let start = parser.span();
    let mut instances = Vec::new();
    while instances.is_empty() || parser.eat(",") {
        let path = parser.qualified_name(".", "a feature")?;
        let (element, feature) = path
            .text
            .rsplit_once('.')
            .unwrap_or((names::ROOT, &path.text));
        if !parser.eat(":=") {
            parser.expect("=")?;
        }
        let argument = Argument {
            name: Some(Name {
                text: feature.into(),
                span: path.span,
            }),
            value: data(parser)?,
        };
        instances.push(Data {
            span: parser.span_from(path.span),
            ..using(element, path.span, vec![argument])
        });
    }
    Ok(match <[Data; 1]>::try_from(instances) {
        Ok([only]) => only,
        Err(several) => Data {
            span: parser.span_from(start),
            form: DataForm::Collection(several),
        },
    })
}

/// `query EXPRESSION`, optionally followed by `on INSTANCE`.
fn query(parser: &mut Parser<'_>, start: Span) -> Parsed<Data> {
    let text = expression(parser)?;
    let member = |name: &str, value: Data| Argument {
        name: Some(Name {
            text: name.into(),
            span: value.span,
        }),
        value,
    };
    let mut arguments = vec![member(
        "query",
        Data {
            span: text.span,
            form: DataForm::Literal(text),
        },
    )];
    if parser.eat("on") {
        arguments.push(member("context", data(parser)?));
    }
    Ok(using(names::QUERY, start, arguments))
}

/// The text of an OCL expression. It is compiled later, once the model is known.
fn expression(parser: &mut Parser<'_>) -> Parsed<Name> {
    let span = script::parse_expression(parser, Dialect::Ocl)?.span;
    Ok(Name {
        text: parser.text(span).into(),
        span,
    })
}

fn using(name: &str, span: Span, arguments: Vec<Argument>) -> Data {
    Data {
        span,
        form: DataForm::Use(
            Name {
                text: name.into(),
                span,
            },
            arguments,
        ),
    }
}
