//! Works out what can be sent to a model, from its language's events, verbs and runtime state.

use language::{Engine, Event, EventKind, Stimulus, Ty};
use model::{ElementId, Type, Value};
use tdl::Sender;

use super::choices::{CHOICES, Choice, blank, choices, outline};
use super::script::applied;
use crate::places;
use crate::report::{Blank, BlankKind, Offer, OfferKind};
use crate::trace::{Slot, Stage, is_word};

/// An event with more combinations of arguments than this gets a form, and not a button for each.
const BUTTONS: usize = 16;
const EXAMPLES: usize = 6;

/// `done` are the statements that have been carried out.
pub(crate) fn all<'a>(stage: &Stage, done: impl DoubleEndedIterator<Item = &'a str>) -> Vec<Offer> {
    let events = &stage.start.interface().events;
    let (verbs, others): (Vec<_>, Vec<_>) = (events.iter())
        .filter(|event| event.kind != EventKind::Exposed)
        .partition(|event| first_element(event).is_some());
    let mut offers: Vec<Offer> = verbs.iter().flat_map(|verb| naming(stage, verb)).collect();
    // A verb is a language's shorter way to send what its events are about.
    let covered: Vec<String> = offers.iter().map(|own| own.label.clone()).collect();
    for offer in others
        .iter()
        .flat_map(|event| sending(stage, event, &covered))
    {
        let is_same = |own: &Offer| (&own.subject, &own.label) == (&offer.subject, &offer.label);
        if !offers.iter().any(is_same) {
            offers.push(offer);
        }
    }
    if stage.start.clone().start(Stimulus::Run).is_ok() {
        let mut commands = done.filter(|own| matches!(*own, "runAsync" | "stop" | "reset"));
        let runs: &[_] = match commands.next_back() {
            Some("runAsync") => &[("Let time pass", "wait 1000"), ("Stop the run", "stop")],
            _ => &[
                ("Run the model", "run"),
                ("Run in the background", "runAsync"),
            ],
        };
        let run = |&(label, text): &(&str, &str)| ready(OfferKind::Run, "", label, text.into());
        offers.extend(runs.iter().map(run));
    }
    let slots = stage.listed(std::iter::empty()).into_iter();
    offers.extend(slots.filter_map(|slot| setting(stage, slot)));
    let known = offers.len();
    for example in examples(stage) {
        let is_new = !offers.iter().any(|own| own.parts == [&*example]);
        if is_new && offers.len() < known + EXAMPLES {
            offers.push(ready(OfferKind::Example, "", &example, example.clone()));
        }
    }
    offers
}

fn ready(kind: OfferKind, subject: &str, label: &str, statement: String) -> Offer {
    Offer {
        kind,
        subject: subject.into(),
        label: label.into(),
        parts: vec![statement],
        blanks: Vec::new(),
    }
}

/// The type of the element that a verb such as `signal coin(50)` is about.
fn first_element(event: &Event) -> Option<&Ty> {
    match &event.parameters[..] {
        [(_, ty @ Ty::Class(_))] | [(_, ty @ Ty::Class(_)), (_, Ty::List(..))] => {
            (event.kind == EventKind::Verb).then_some(ty)
        }
        _ => None,
    }
}

/// An offer for each element that a verb takes. The element's named parts say what else it needs.
fn naming(stage: &Stage, verb: &Event) -> Vec<Offer> {
    let (store, events) = (stage.store(), &stage.start.interface().events);
    let takes = |verb: &Event, element| {
        let first = verb
            .parameters
            .first()
            .filter(|_| verb.kind == EventKind::Verb);
        first.is_some_and(|(_, ty)| {
            matches!(ty, Ty::Class(_)) && ty.accepts(store, Value::Element(element))
        })
    };
    let offer = |element: ElementId| {
        let name = stage.mention(element)?;
        let rivals = events
            .iter()
            .filter(|own| takes(own, element) || own.name == name);
        let word = if rivals.count() == 1 && is_word(&name) {
            "send"
        } else {
            &verb.name
        };
        let statement = format!("{word} {name}");
        let mut offer = ready(
            OfferKind::Event,
            &verb.name,
            &stage.path(element)?,
            statement,
        );
        let parts: Vec<&str> = store
            .children(element)
            .filter_map(|own| store.name(own))
            .collect();
        if verb.parameters.len() > 1 && !parts.is_empty() {
            offer.parts = vec![format!("{word} {name}("), ")".into()];
            offer
                .blanks
                .extend(blank(stage, &parts.join(", "), &Ty::Any));
        }
        Some(offer)
    };
    let elements = store.attached().filter(|&element| takes(verb, element));
    elements.take(CHOICES).filter_map(offer).collect()
}

/// An event gets no offer if the model has no arguments for it that are not `covered`.
fn sending(stage: &Stage, event: &Event, covered: &[String]) -> Vec<Offer> {
    let events = &stage.start.interface().events;
    let has_namesake = events.iter().filter(|own| own.name == event.name).count() > 1;
    let prefix = |name: &str| match has_namesake {
        true => format!("{name} = "),
        false => String::new(),
    };
    let head = match event.kind {
        EventKind::Verb => event.name.clone(),
        _ => format!("send {}", event.name),
    };
    let open = |(_, ty): &(String, Ty)| {
        let mut all = choices(stage, ty)?;
        all.retain(|choice| !covered.contains(&choice.0));
        Some(all)
    };
    let choices: Option<Vec<_>> = event.parameters.iter().map(open).collect();
    let count = |all: &Vec<Vec<Choice>>| all.iter().map(Vec::len).fold(1, usize::saturating_mul);
    let Some(choices) = choices.filter(|all| count(all) <= BUTTONS) else {
        return form(stage, event, &head, prefix).into_iter().collect();
    };
    let button = |number: usize| {
        let mut rest = number;
        let chosen = choices.iter().map(|all| {
            let index = rest % all.len();
            rest /= all.len();
            &all[index]
        });
        let (mut labels, values): (Vec<_>, Vec<_>) = chosen.cloned().unzip();
        let is_for_one = event.kind == EventKind::Accepted && !labels.is_empty();
        let subject = if is_for_one {
            labels.remove(0)
        } else {
            String::new()
        };
        let arguments = event.parameters.iter().zip(values);
        let arguments = arguments.map(|((name, _), value)| prefix(name) + &value);
        let (label, statement) = (
            applied(&event.name, labels),
            applied(&head, arguments.collect()),
        );
        ready(OfferKind::Event, &subject, &label, statement)
    };
    (0..count(&choices)).map(button).collect()
}

fn form(
    stage: &Stage,
    event: &Event,
    head: &str,
    prefix: impl Fn(&str) -> String,
) -> Option<Offer> {
    let blanks = event
        .parameters
        .iter()
        .map(|(name, ty)| blank(stage, name, ty));
    let mut blanks: Vec<Blank> = blanks.collect::<Option<_>>()?;
    let opening = |(index, blank): (usize, &Blank)| match index {
        0 => format!("{head}({}", prefix(&blank.name)),
        _ => format!(", {}", prefix(&blank.name)),
    };
    let mut parts: Vec<String> = blanks.iter().enumerate().map(opening).collect();
    parts.push(")".into());
    // In `verb a(b)`, the first word names something in the model.
    if let (EventKind::Verb, [first, _, ..]) = (event.kind, &mut blanks[..])
        && first.kind == BlankKind::Text
    {
        (first.kind, first.choices) = (BlankKind::Values, outline(stage));
        (parts[0], parts[1]) = (format!("{head} "), "(".into());
    }
    Some(Offer {
        kind: OfferKind::Event,
        subject: String::new(),
        label: event.name.clone(),
        parts,
        blanks,
    })
}

fn setting(stage: &Stage, slot: Slot) -> Option<Offer> {
    let metamodel = stage.store().metamodel();
    let feature = &metamodel[slot.1];
    // A test can set a reference only to an element that is there.
    let is_made = matches!(feature.ty, Type::Class(class) if metamodel.is_runtime_only(class));
    if feature.is_many() || feature.containment || is_made {
        return None;
    }
    let ([before, after], title) = (stage.assignment(slot)?, stage.title(slot));
    Some(Offer {
        kind: OfferKind::Set,
        label: "set".into(),
        parts: vec![format!("set {before}"), after],
        blanks: vec![blank(stage, &title, &Ty::of_feature(metamodel, slot.1))?],
        subject: title,
    })
}

/// What the suite's short tests send to this model.
fn examples(stage: &Stage) -> impl Iterator<Item = String> {
    let contents = &*stage.workspace.0;
    let tests = contents.tests.iter();
    let tests = tests.filter(|own| Some(contents.models[own.1].file) == contents.open_model);
    let messages = tests.flat_map(|own| &own.0.messages);
    let sent = messages.filter(|own| own.sender == Sender::Tester && own.span == own.content);
    let sent = sent.map(|message| places::one_line(&contents.sources, message.span));
    let is_command = |text: &str| {
        ["run", "stop", "reset", "query"]
            .iter()
            .any(|own| text.starts_with(own))
    };
    sent.filter(move |text| !is_command(text))
}
