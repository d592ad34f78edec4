//! The smallest edits of whatever a premise reads.

use model::{ElementId, FeatureId, Read, ReadLog, Store, Type, Value};
use mutation::{Datum, Dice};
use rustc_hash::FxHashSet;
use syntax::{Lexicon, TokenKind};

use super::step::{Action, Slot, number};
use super::{Quest, Workbench};
use crate::Term;

/// The most elements whose edits of one feature are tried, and the most other values for each.
const VARIETY: usize = 24;

impl Quest<'_> {
    /// The domains whose models the premise lets differ. If it asks only for equal models, the
    /// follow-up is a copy in the first.
    pub fn open_domains(project: &crate::Project, relation: usize) -> Vec<usize> {
        let premise = &project.relations[relation].premise;
        let is_fixed = |index: usize| {
            let mut parts = conjuncts(premise).into_iter();
            parts.any(|own| matches!(*own, Term::Same { domain, mask: 0, .. } if domain == index))
        };
        let is_read = |index: usize| {
            premise.parts().into_iter().any(|own| match *own {
                Term::Input { side, domain, .. } => domain == index && side == 1,
                Term::Same { domain, .. } => domain == index,
                _ => false,
            })
        };
        let domains = 0..project.domains.len();
        let open: Vec<usize> = domains
            .filter(|&own| is_read(own) && !is_fixed(own))
            .collect();
        if open.is_empty() { vec![0] } else { open }
    }
}

fn conjuncts(term: &Term) -> Vec<&Term> {
    match term {
        Term::Binary(crate::Binary::And, parts) => parts.iter().flat_map(conjuncts).collect(),
        _ => vec![term],
    }
}

/// The features of the follow-up that the premise reads.
pub(super) fn features_read(quest: &Quest) -> Vec<usize> {
    let feature = |term: &Term| match *term {
        Term::Input {
            side: 1,
            domain,
            feature,
        } if domain == quest.domain => Some(feature),
        _ => None,
    };
    quest
        .premise()
        .parts()
        .into_iter()
        .filter_map(feature)
        .collect()
}

/// They take turns by feature, so that the first few are of different kinds.
pub(super) fn knobs(bench: &mut Workbench, dice: &mut Dice) -> Vec<Action> {
    let mut slots = slots(bench);
    slots.sort_by_key(|&(element, feature)| (feature.index(), element));
    slots.dedup();
    let (store, texts) = (&bench.model.store, mentioned_texts(&bench.quest));
    let mut ranked = Vec::new();
    for group in slots.chunk_by(|a, b| a.1 == b.1) {
        let mut group = group.to_vec();
        dice.thin(&mut group, VARIETY);
        let values = values(bench, group[0].1, &texts, dice);
        let edits = group.iter().flat_map(|&slot| edits(store, slot, &values));
        let mut edits: Vec<Action> = edits.collect();
        dice.thin(&mut edits, VARIETY * 4);
        ranked.extend(edits.into_iter().enumerate());
    }
    ranked.sort_by_key(|own| own.0);
    ranked.into_iter().map(|own| own.1).collect()
}

/// What the premise's features read and its `sameExcept` leaves out. If that is nothing, and the
/// source itself will not do, it is everything.
fn slots(bench: &mut Workbench) -> Vec<Slot> {
    let (quest, log) = (bench.quest, ReadLog::default());
    bench.model.store.log_reads(Some(log.clone()));
    for feature in features_read(&quest) {
        // A feature that fails has still read what it would need.
        let _ = bench.profiler.feature(&mut bench.model, feature);
    }
    bench.model.store.log_reads(None);
    let read: FxHashSet<Read> = log.take().into_iter().collect();
    let mut excepted = Vec::new();
    for part in quest.premise().parts() {
        if let Term::Same { domain, mask, .. } = *part
            && domain == quest.domain
        {
            excepted.extend(&quest.domain().masks[mask]);
        }
    }
    let unedited = bench.attempt(&super::Plan::default());
    let is_open = read.is_empty() && unedited.is_none_or(|own| own.distance > 0.0);
    let store = &bench.model.store;
    let metamodel = store.metamodel();
    let of_element = |&element: &ElementId| {
        let features = metamodel.features_of(store.class(element)).iter();
        features.map(move |&feature| (element, feature))
    };
    let is_wanted = |&(element, feature): &Slot| {
        let is_excepted = |own: &(_, FeatureId)| own.1 == feature && store.is_a(element, own.0);
        metamodel.is_saved(feature)
            && (is_open
                || read.contains(&Read::Slot(element, feature))
                || excepted.iter().any(is_excepted))
    };
    bench
        .elements
        .iter()
        .flat_map(of_element)
        .filter(is_wanted)
        .collect()
}

/// The strings in the premise and in the queries that it reads, which a feature may be tested for.
fn mentioned_texts(quest: &Quest) -> Vec<String> {
    let lexicon = Lexicon {
        line_comments: &["--"],
        symbols: &[],
    };
    let queries = features_read(quest).into_iter();
    let queries = queries.map(|own| &quest.domain().features[own].query.text);
    let mut texts = Vec::new();
    for text in queries.chain([&quest.project.relations[quest.relation].text]) {
        let strings = syntax::tokenize(text, &lexicon).filter(|own| own.kind == TokenKind::String);
        texts.extend(
            strings.map(|own| syntax::unquote(&text[own.start as usize..own.end as usize])),
        );
    }
    texts
}

/// What a feature could hold instead. Texts come from the relation and from all the sources.
fn values(bench: &Workbench, id: FeatureId, texts: &[String], dice: &mut Dice) -> Vec<Datum> {
    let (store, domain) = (&bench.model.store, bench.quest.domain());
    let metamodel = store.metamodel();
    let (feature, mut values) = (&metamodel[id], Vec::new());
    match feature.ty {
        _ if feature.containment => {}
        Type::Enum(of) => values.extend(metamodel[of].literals.iter().copied().map(Datum::Literal)),
        Type::Class(of) => values.extend(store.instances(of).map(Datum::Element)),
        _ => {
            let mut seen = FxHashSet::default();
            for specimen in domain.specimens[domain.sources()].iter().take(VARIETY) {
                let store = &specimen.model.store;
                let held = store
                    .instances(feature.owner)
                    .flat_map(|own| store.values(own, id));
                let held = held.filter(|own| own.element().is_none());
                let held = held.map(|&own| Datum::of(store, own));
                values.extend(held.filter(|own| seen.insert(own.clone())));
            }
        }
    }
    dice.thin(&mut values, VARIETY);
    if metamodel.is_text(feature.ty) {
        values.splice(..0, texts.iter().cloned().map(Datum::Text));
    }
    values
}

fn edits(store: &Store, slot: Slot, values: &[Datum]) -> Vec<Action> {
    let metamodel = store.metamodel();
    let (feature, held) = (&metamodel[slot.1], store.values(slot.0, slot.1));
    if feature.containment {
        let children = || held.iter().filter_map(|own| own.element());
        let mut edits: Vec<Action> = children().map(Action::Delete).collect();
        edits.extend(
            children()
                .filter(|_| feature.is_many())
                .map(Action::Duplicate),
        );
        if let (Type::Class(of), true) = (feature.ty, feature.is_many() || held.is_empty()) {
            let is_new = |&class: &_| children().all(|own| store.class(own) != class);
            let classes = metamodel
                .subclasses(of)
                .filter(|&own| !metamodel[own].is_abstract);
            edits.extend(
                classes
                    .filter(is_new)
                    .map(|class| Action::Create(slot, class)),
            );
        }
        return edits;
    }
    let held: Vec<Datum> = held.iter().map(|&own| Datum::of(store, own)).collect();
    let others = values.iter().filter(|own| !held.contains(own)).cloned();
    if feature.is_many() {
        let removals = held.iter().map(|own| Action::Remove(slot, own.clone()));
        return removals
            .chain(others.map(|own| Action::Add(slot, own)))
            .collect();
    }
    let mut near = match held.first() {
        Some(Datum::Integer(_) | Datum::Real(_)) => {
            let unit = unit(store, slot);
            return vec![Action::Shift(slot, -unit), Action::Shift(slot, unit)];
        }
        Some(Datum::Boolean(truth)) => return vec![Action::Set(slot, Datum::Boolean(!truth))],
        Some(Datum::Text(text)) => near_texts(text).map(Datum::Text).collect(),
        _ => Vec::new(),
    };
    near.extend(others);
    if feature.is_reference() && !held.is_empty() {
        near.push(Datum::Null);
    }
    near.into_iter().map(|own| Action::Set(slot, own)).collect()
}

/// With one of its last characters doubled or left out.
fn near_texts(text: &str) -> impl Iterator<Item = String> {
    let characters = text.char_indices().rev().take(VARIETY / 2);
    characters.flat_map(|(at, own)| {
        let end = at + own.len_utf8();
        [
            [&text[..end], &text[at..]].concat(),
            [&text[..at], &text[end..]].concat(),
        ]
    })
}

/// The least change of a number: 1, or for a fraction its second digit.
pub(super) fn unit(store: &Store, slot: Slot) -> f64 {
    if matches!(store.get(slot.0, slot.1), Value::Integer(_)) {
        return 1.0;
    }
    let written = format!("{:e}", number(store, slot).unwrap_or_default());
    let exponent = written
        .split_once('e')
        .and_then(|own| own.1.parse::<i32>().ok());
    format!("1e{}", exponent.unwrap_or(0) - 1)
        .parse()
        .unwrap_or(1.0)
}
