//! Driving the model by hand.

use serde::{Deserialize, Serialize};
use tracelight::report::{BlankKind, Offer, OfferKind, PlayReport, StateValue};

use crate::protocol::Question;

/// The statements that the user has sent so far, in the short form.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Play {
    pub statements: Vec<String>,
}

impl Question for Play {
    type Answer = PlayReport;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Send(String),
    Undo,
    Restart,
}

impl Play {
    pub(crate) fn update(&mut self, action: Action) {
        match action {
            Action::Send(statement) if statement.trim().is_empty() => {}
            Action::Send(statement) => self.statements.push(statement.trim().into()),
            Action::Undo => drop(self.statements.pop()),
            Action::Restart => self.statements.clear(),
        }
    }
}

/// The offers in titled rows. Those that set a value are shown at that value instead.
pub fn groups(offers: &[Offer]) -> Vec<(&str, Vec<&Offer>)> {
    let mut groups: Vec<(&str, Vec<&Offer>)> = Vec::new();
    for offer in offers {
        let title = match offer.kind {
            OfferKind::Set => continue,
            OfferKind::Run => "Run",
            OfferKind::Example => "As the tests do",
            _ if offer.subject.is_empty() => "Send",
            _ => &offer.subject,
        };
        match groups.iter_mut().find(|group| group.0 == title) {
            Some(group) => group.1.push(offer),
            None => groups.push((title, vec![offer])),
        }
    }
    groups
}

/// The values to show, which are what the model has changed and then what can be set, and the rest.
pub fn arrange(report: &PlayReport) -> [Vec<&StateValue>; 2] {
    let is_input = |value: &StateValue| setter(&report.offers, &value.name).is_some();
    let (mut shown, rest): (Vec<_>, _) =
        (report.state.iter()).partition(|value| value.varies || is_input(value));
    // Groups of variables must stay as they are.
    if shown.iter().all(|value| value.heading.is_none()) {
        shown.sort_by_key(|value| is_input(value));
    }
    [shown, rest]
}

/// The offer that sets the value with this name.
pub fn setter<'a>(offers: &'a [Offer], name: &str) -> Option<&'a Offer> {
    (offers.iter()).find(|offer| offer.kind == OfferKind::Set && offer.subject == name)
}

/// An offer's statement, with what the user has put in its blanks. Text needs no quotes.
pub fn statement(offer: &Offer, values: &[String]) -> String {
    let filled = offer.blanks.iter().zip(values).map(|(blank, value)| {
        let is_quoted = value.len() > 1 && value.starts_with('"') && value.ends_with('"');
        match blank.kind {
            BlankKind::Text if !is_quoted && value != "null" => quote(value),
            _ => value.trim().into(),
        }
    });
    let pieces = offer.parts.iter().zip(filled.chain([String::new()]));
    pieces
        .map(|(part, value)| format!("{part}{value}"))
        .collect()
}

/// A test with this body, and a name that none of the others has.
pub fn test(body: &[String], others: &[String]) -> String {
    let mut names = (1..).map(|number| match number {
        1 => "played by hand".into(),
        _ => format!("played by hand {number}"),
    });
    let name = names.find(|name: &String| !others.contains(name));
    let body: String = body.iter().map(|line| format!("  {line}\n")).collect();
    format!("test {} {{\n{body}}}", quote(&name.unwrap_or_default()))
}

fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
