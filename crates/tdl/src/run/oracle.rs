//! Assertions on events and on the results of OCL.

use language::{Engine, EventId, Occurrence, QueryError};
use model::{ElementId, Store, Value};
use script::Comparison;
use script::ast::{Form, Operator};
use syntax::{Diagnostic, Name, Span};

use super::matching::is_state;
use super::mismatch::{join, show_like, show_term, where_they_part};
use super::{Matcher, MessageOutcome, Verdict};
use crate::test::{Pattern, Term};

type Answer = Result<Value, Diagnostic>;

/// Takes the oldest exposed event, whichever it is, and holds it against the expected one.
pub(super) fn expect(
    engine: &mut dyn Engine,
    event: EventId,
    terms: &[Term],
    fuel: u64,
) -> Result<MessageOutcome, Diagnostic> {
    let occurrence = engine.take_event();
    let (store, interface) = (&engine.model().store, engine.interface());
    let matcher = Matcher::new(store, fuel);
    let same = occurrence
        .as_ref()
        .filter(|own| interface[own.event].name == interface[event].name);
    if same.is_some_and(|own| {
        terms
            .iter()
            .zip(&own.arguments)
            .all(|(term, &value)| matcher.holds(term, value))
    }) {
        return Ok(MessageOutcome::PASS);
    }
    matcher.within_budget()?;
    let expected = format!(
        "{}({})",
        interface[event].name,
        join(terms.iter().map(|term| show_term(store, term, Value::Null)))
    );
    let (message, actual) = match &occurrence {
        None => ("an event was expected, but nothing came", "nothing".into()),
        Some(own) => (
            "another event came",
            show_occurrence(engine, own, if same.is_some() { terms } else { &[] }),
        ),
    };
    Ok(MessageOutcome::differs(
        Diagnostic::error(None, message),
        expected,
        actual,
    ))
}

/// The problem of a test that ends with events in the queue.
pub(super) fn left_overs(engine: &mut dyn Engine) -> Option<Diagnostic> {
    const LISTED: usize = 3;
    let (mut shown, mut count) = (Vec::new(), 0_u64);
    while let Some(occurrence) = engine.take_event() {
        count += 1;
        shown.extend((shown.len() < LISTED).then(|| show_occurrence(engine, &occurrence, &[])));
    }
    let number = if count == 1 {
        "an event".into()
    } else {
        format!("{count} events")
    };
    let more = if count > LISTED as u64 { ", …" } else { "" };
    let message = format!(
        "the model exposed {number} that the test does not expect: {}{more}",
        shown.join(", ")
    );
    (count > 0).then(|| Diagnostic::error(None, message))
}

/// An element shows the members that a term names, or else its state.
fn show_occurrence(engine: &dyn Engine, occurrence: &Occurrence, terms: &[Term]) -> String {
    let store = &engine.model().store;
    let arguments = occurrence
        .arguments
        .iter()
        .enumerate()
        .map(|(index, &value)| match (terms.get(index), value) {
            (None, Value::Element(element)) => show_state(store, element),
            (term, _) => show_like(store, value, term.unwrap_or(&Term::Any)),
        });
    format!(
        "{}({})",
        engine.interface()[occurrence.event].name,
        join(arguments)
    )
}

fn show_state(store: &Store, element: ElementId) -> String {
    let metamodel = store.metamodel();
    let features = metamodel.features_of(store.class(element)).iter();
    let state = features.filter(|&&id| is_state(metamodel, id) && !metamodel[id].is_reference());
    let members: Vec<String> = state
        .map(|&id| {
            format!(
                "{} = {}",
                metamodel[id].name,
                store.show(store.get(element, id))
            )
        })
        .collect();
    if members.is_empty() {
        store.label(element)
    } else {
        format!("{}({})", store.label(element), members.join(", "))
    }
}

/// Evaluates a query, and keeps its result for the assertion that follows.
pub(super) fn query(
    engine: &mut dyn Engine,
    context: Option<&Pattern>,
    text: &Name,
    fuel: u64,
    answer: &mut Option<Answer>,
) -> Result<MessageOutcome, Diagnostic> {
    let find = |pattern| {
        let matcher = Matcher::by_static_members(&engine.model().store, fuel);
        matcher.only(pattern, matcher.candidates(pattern))
    };
    let element = context.map(find).transpose()?;
    let (result, outcome) = match evaluate(engine, element, text)? {
        Err((Verdict::Fail, error)) => (
            Err(error.clone()),
            MessageOutcome::new(Verdict::Fail, error),
        ),
        result => (result.map_err(|(_, error)| error), MessageOutcome::PASS),
    };
    *answer = Some(result);
    Ok(outcome)
}

/// A literal stands for the single result, and instances for the result's elements, in order.
pub(super) fn answer(
    store: &Store,
    answer: Option<&Answer>,
    term: &Term,
    fuel: u64,
) -> Result<MessageOutcome, Diagnostic> {
    let value = match answer
        .ok_or_else(|| Diagnostic::error(None, "no query has been sent for this to answer"))?
    {
        Ok(value) => *value,
        Err(_) if matches!(term, Term::Literal(literal) if literal.text == "invalid") => {
            return Ok(MessageOutcome::PASS);
        }
        Err(cause) => return Ok(invalid(cause.clone(), show_term(store, term, Value::Null))),
    };
    let matcher = Matcher::new(store, fuel);
    let items = store.spread(&value);
    let holds = match term {
        Term::Any => true,
        Term::List(terms) => {
            terms.len() == items.len()
                && terms
                    .iter()
                    .zip(items)
                    .all(|(term, &item)| matcher.holds(term, item))
        }
        _ => items.len() <= 1 && matcher.holds(term, value),
    };
    if holds {
        return Ok(MessageOutcome::PASS);
    }
    matcher.within_budget()?;
    let problem = Diagnostic::error(None, "the query's result is not as expected");
    Ok(MessageOutcome::differs(
        problem,
        show_term(store, term, value),
        show_like(store, value, term),
    ))
}

pub(super) fn check(engine: &mut dyn Engine, text: &Name) -> Result<MessageOutcome, Diagnostic> {
    match evaluate(engine, None, text)? {
        Ok(Value::Boolean(true)) => Ok(MessageOutcome::PASS),
        Ok(Value::Boolean(false)) => Ok(explain(engine, text).unwrap_or_else(|| {
            MessageOutcome::differs(
                Diagnostic::error(text.span, "the check does not hold"),
                "true".into(),
                "false".into(),
            )
        })),
        Ok(Value::Null) => Ok(MessageOutcome::differs(
            Diagnostic::error(text.span, "the check does not hold"),
            "true".into(),
            "null".into(),
        )),
        Ok(other) => {
            let message = format!(
                "a check must be true or false, but this is {}",
                engine.model().store.show(other)
            );
            Err(Diagnostic::error(text.span, message).hint("compare it with `=`"))
        }
        Err((Verdict::Fail, error)) => Ok(MessageOutcome::new(Verdict::Fail, error)),
        Err((_, cause)) => Ok(invalid(cause, "true".into())),
    }
}

/// Shows the two sides of a comparison that is false, looking into `and` for it.
fn explain(engine: &mut dyn Engine, text: &Name) -> Option<MessageOutcome> {
    let Form::Binary(operator, left, right) = script::parse_query(text).ok()?.form else {
        return None;
    };
    let part = |span: Span| {
        let own = text
            .text
            .get((span.start - text.span.start) as usize..(span.end - text.span.start) as usize)?;
        Some(Name {
            text: own.into(),
            span,
        })
    };
    let (left, right) = (part(left.span)?, part(right.span)?);
    let mut shown = |side: &Name| {
        let value = evaluate(engine, None, side).ok()?.ok()?;
        let store = &engine.model().store;
        Some((
            store.show(value),
            matches!(value, Value::Text(_)).then(|| store.spell(value).into_owned()),
        ))
    };
    let ((actual, actual_text), (expected, expected_text)) =
        (shown(&left)?, shown(&right).unwrap_or_default());
    let relation = match operator {
        Operator::Logic(script::ast::Logic::And) => {
            return explain(engine, if actual == "false" { &left } else { &right });
        }
        Operator::Comparison(Comparison::Equal) => "",
        Operator::Comparison(Comparison::Unequal) => "anything but ",
        Operator::Comparison(Comparison::Less) => "less than ",
        Operator::Comparison(Comparison::AtMost) => "at most ",
        Operator::Comparison(Comparison::Greater) => "more than ",
        Operator::Comparison(Comparison::AtLeast) => "at least ",
        _ => return None,
    };
    let subject = left.text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut problem = Diagnostic::error(text.span, format!("`{subject}` is not as expected"));
    problem.hints.extend(
        expected_text
            .zip(actual_text)
            .filter(|_| relation.is_empty())
            .and_then(|(a, b)| where_they_part(&a, &b)),
    );
    Some(MessageOutcome::differs(
        problem,
        format!("{relation}{expected}"),
        actual,
    ))
}

fn invalid(mut cause: Diagnostic, expected: String) -> MessageOutcome {
    cause.message = format!("the result is `invalid`: {}", cause.message);
    MessageOutcome::differs(cause, expected, "invalid".into())
}

/// The outer error is a query that does not parse. The inner one has the verdict that it gives its
/// own message: `invalid` is a result like any other, but going past a limit fails.
fn evaluate(
    engine: &mut dyn Engine,
    context: Option<ElementId>,
    text: &Name,
) -> Result<Result<Value, (Verdict, Diagnostic)>, Diagnostic> {
    let empty = || Diagnostic::error(text.span, "the model has no element");
    let element = context.or(engine.model().root()).ok_or_else(empty)?;
    match engine.query(engine.model().store.class(element), element, text) {
        Ok(value) => Ok(Ok(value)),
        Err(QueryError::Invalid(cause)) => Ok(Err((Verdict::Pass, cause))),
        Err(QueryError::Limit(error)) => Ok(Err((Verdict::Fail, error))),
        Err(QueryError::Malformed(errors)) => Err(errors
            .into_iter()
            .find(Diagnostic::is_error)
            .unwrap_or_else(empty)),
    }
}
