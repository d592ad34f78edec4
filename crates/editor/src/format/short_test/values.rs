//! What follows a statement's keyword: events, elements, their features and their values.

use language::{Event, EventKind};
use model::{ElementId, FeatureId, Model};
use script::Ty;

use super::{Statement, use_of};
use crate::Entry;
use crate::cursor::{Cursor, name_of};
use crate::knowledge::Knowledge;

struct Values<'a> {
    knowledge: &'a Knowledge,
    cursor: &'a Cursor<'a>,
    model: &'a Model,
    keyword: &'a str,
    /// The keyword's token.
    start: usize,
}

pub(super) fn offers(
    knowledge: &Knowledge,
    cursor: &Cursor,
    model: &Model,
    statement: &Statement,
) -> Vec<Entry> {
    let values = Values {
        knowledge,
        cursor,
        model,
        keyword: cursor.at(statement.keyword),
        start: statement.keyword,
    };
    let bracket = statement.open.last().copied();
    let head = bracket
        .filter(|&own| cursor.at(own) == "(")
        .map(|own| cursor.behind(own, 1));
    let mut entries = match (cursor.before(1), bracket) {
        (".", _) => values.members(bracket.is_none()),
        ("=" | ":=", _) => values.of(&values.assigned(head).unwrap_or(Ty::Any)),
        (_, Some(bracket)) => match head {
            Some(head) => values.arguments(head, bracket),
            None => values.of(&Ty::Element),
        },
        (_, None) => values.subjects(),
    };
    if cursor.in_string() {
        entries.retain(|entry| entry.label.starts_with('"'));
    }
    entries
}

impl Values<'_> {
    /// Right after the keyword.
    fn subjects(&self) -> Vec<Entry> {
        let knowledge = self.knowledge;
        let events = |kind| -> Vec<Entry> {
            let event = |id| Entry {
                insert: Some(use_of(knowledge, id, Some(self.model))),
                ..knowledge.event(id)
            };
            knowledge.events(kind).map(event).collect()
        };
        let state = || {
            let own = self
                .model
                .root()
                .map(|root| self.features(root))
                .unwrap_or_default();
            [own, self.of(&Ty::Element)].concat()
        };
        match self.keyword {
            "send" => [self.implying(EventKind::Verb), events(EventKind::Accepted)].concat(),
            "set" => state(),
            "expect" => {
                let mut events = events(EventKind::Exposed);
                events.extend(self.implying(EventKind::Exposed));
                let is_second = !events.is_empty();
                let state = state().into_iter().map(|own| Entry {
                    rare: own.rare || is_second,
                    ..own
                });
                events.into_iter().chain(state).collect()
            }
            "wait" => Vec::new(),
            _ => self.of(&Ty::Element),
        }
    }

    /// The elements that stand for an event which takes them first.
    fn implying(&self, kind: EventKind) -> Vec<Entry> {
        let firsts = self
            .knowledge
            .events(kind)
            .filter_map(|id| self.knowledge.interface[id].parameters.first());
        firsts
            .filter(|(_, ty)| matches!(ty, Ty::Class(_)))
            .flat_map(|(_, ty)| self.of(ty))
            .collect()
    }

    /// After a dot: the named elements inside another, and at the top of a statement its features.
    fn members(&self, is_outermost: bool) -> Vec<Entry> {
        let (cursor, store) = (self.cursor, &self.model.store);
        let mut start = cursor.index;
        while cursor.behind(start, 1) == "." && start > 1 {
            start -= 2;
        }
        let names_state = is_outermost
            && matches!(self.keyword, "set" | "expect")
            && !cursor.behind(start, 1).ends_with('=');
        let mut entries = Vec::new();
        for outer in self.named(cursor.before(2)) {
            if names_state {
                entries.extend(self.features(outer));
            }
            let inside = store
                .subtree(outer)
                .skip(1)
                .filter(|&own| store.name(own).is_some());
            entries.extend(inside.map(|own| Entry {
                rare: store.container(own) != Some(outer),
                ..self.knowledge.element(self.model, own)
            }));
        }
        // A verb gives the name its own meaning, as to a method that a class inherits.
        if self.event(self.keyword).is_some() {
            entries.extend(self.of(&Ty::Element).into_iter().map(Entry::rare));
        }
        entries
    }

    /// Between the parentheses that follow an event, an element or a class.
    fn arguments(&self, head: &str, bracket: usize) -> Vec<Entry> {
        let (knowledge, cursor) = (self.knowledge, self.cursor);
        let Some(event) = self.event(head) else {
            // After a verb, they hold the arguments of whatever it calls.
            let calls = self.keyword == "send" && bracket == self.start + 2
                || self.event(self.keyword).is_some();
            if calls && knowledge.metamodel.class(head).is_none() {
                return Vec::new();
            }
            let class = knowledge
                .metamodel
                .class(head)
                .map(|class| knowledge.features(class, |_| true));
            let features = self
                .named(head)
                .into_iter()
                .flat_map(|own| self.features(own));
            return features
                .chain(class.into_iter().flatten())
                .map(|own| own.then(" = "))
                .collect();
        };
        let (mut depth, mut position) = (0, 0);
        for word in (bracket + 1..cursor.index).map(|own| cursor.at(own)) {
            depth += i32::from(matches!(word, "(" | "{")) - i32::from(matches!(word, ")" | "}"));
            position += usize::from(depth == 0 && word == ",");
        }
        let values = event
            .parameters
            .get(position)
            .map(|(_, ty)| self.of(ty))
            .unwrap_or_default();
        let names = parameters(knowledge, event)
            .into_iter()
            .map(Entry::rare)
            .collect();
        match cursor.at(cursor.index + 1) {
            "=" => [names, values].concat(),
            _ => [values, names].concat(),
        }
    }

    /// The type of the feature or parameter before the `=`.
    fn assigned(&self, head: Option<&str>) -> Option<Ty> {
        let (cursor, metamodel) = (self.cursor, &self.knowledge.metamodel);
        let name = cursor.before(2);
        if let Some(event) = head.and_then(|head| self.event(head)) {
            return event
                .parameters
                .iter()
                .find(|(own, _)| own == name)
                .map(|(_, ty)| ty.clone());
        }
        let owner = if cursor.before(3) == "." {
            cursor.before(4)
        } else {
            head.unwrap_or("self")
        };
        let classes = self
            .named(owner)
            .into_iter()
            .map(|own| self.model.store.class(own));
        let feature = classes
            .chain(metamodel.class(owner))
            .find_map(|class| metamodel.feature(class, name))?;
        Some(Ty::of(metamodel, metamodel[feature].ty))
    }

    /// The values of a type that can be listed. A verb may take an element's name as its text.
    fn of(&self, ty: &Ty) -> Vec<Entry> {
        match ty.item() {
            ty @ (Ty::Class(_) | Ty::Element) => self.knowledge.elements(self.model, ty),
            Ty::Text if self.event(self.keyword).is_some() => self.of(&Ty::Element),
            ty => self.knowledge.values(ty),
        }
    }

    /// Runtime state first, which is all that `set` can change.
    fn features(&self, element: ElementId) -> Vec<Entry> {
        let (knowledge, class) = (self.knowledge, self.model.store.class(element));
        let is_state = |id: FeatureId| knowledge.metamodel[id].dynamic;
        let others = knowledge.features(class, |id| !is_state(id) && self.keyword != "set");
        let all = knowledge
            .features(class, is_state)
            .into_iter()
            .chain(others.into_iter().map(Entry::rare));
        all.map(|entry| entry.then(" = ")).collect()
    }

    fn named(&self, word: &str) -> Vec<ElementId> {
        let (store, name) = (&self.model.store, name_of(word));
        match word {
            "self" => self.model.root().into_iter().collect(),
            _ => store
                .attached()
                .filter(|&own| store.name(own) == Some(&name))
                .collect(),
        }
    }

    fn event(&self, name: &str) -> Option<&Event> {
        let is_verb = name == self.keyword;
        let mut events = self.knowledge.interface.events.iter();
        events.find(|own| own.name == name && (own.kind == EventKind::Verb) == is_verb)
    }
}

pub(crate) fn parameters(knowledge: &Knowledge, event: &Event) -> Vec<Entry> {
    let parameter = |(name, ty): &(String, Ty)| {
        let about = format!(
            "A parameter of `{}`, which takes {}.",
            event.name,
            knowledge.in_words(ty)
        );
        Entry {
            detail: ty.show(&knowledge.metamodel),
            definition: event.span,
            ..Entry::new("variable", name, about)
        }
        .then(" = ")
    };
    event.parameters.iter().map(parameter).collect()
}
