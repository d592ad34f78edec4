//! Evaluates a view's queries on a model.

use language::{Evaluator, QueryError};
use model::{ElementId, Model, Store, Value};
use syntax::Diagnostic;

use crate::ast::{Piece, Query};
use crate::quotes::Quotes;
use crate::{Setting, parts};

/// The bytes of one value, and the items of one collection, that a text keeps.
const LONGEST: usize = 300;
const MOST_ITEMS: usize = 40;

/// `invalid` counts as nothing. After any other problem, every query gives nothing.
pub(crate) struct Reader<'a> {
    /// A copy, since evaluating allocates in the store and can call operations that write.
    pub(crate) model: Model,
    evaluator: Evaluator,
    quotes: &'a Quotes,
    problem: Option<Diagnostic>,
}

type Spell = fn(&Reader<'_>, ElementId) -> String;

impl<'a> Reader<'a> {
    pub(crate) fn new(model: &Model, evaluator: Evaluator, quotes: &'a Quotes) -> Reader<'a> {
        Reader {
            model: model.clone(),
            evaluator,
            quotes,
            problem: None,
        }
    }

    pub(crate) fn finish(self) -> Result<(), Diagnostic> {
        self.problem.map_or(Ok(()), Err)
    }

    pub(crate) fn holds(&mut self, query: Option<&Query>, element: ElementId) -> bool {
        let truth = |_: &Store, value| match value {
            Value::Boolean(truth) => Some(truth),
            _ => None,
        };
        query.and_then(|query| self.one(query, element, "true or false", truth)) == Some(true)
    }

    pub(crate) fn integer(&mut self, query: &Query, element: ElementId) -> Option<i64> {
        self.one(query, element, "a whole number", |_, value| match value {
            Value::Integer(number) => Some(number),
            _ => None,
        })
    }

    pub(crate) fn setting(
        &mut self,
        name: &str,
        query: &Query,
        element: ElementId,
    ) -> Option<Setting> {
        let wanted = "a number, true or false, or a word such as `red`";
        self.one(query, element, wanted, |store, value| match value {
            Value::Boolean(truth) => Some(Setting::Boolean(truth)),
            Value::Integer(number) => Some(Setting::Number(number as f64)),
            Value::Real(number) if number.is_finite() => Some(Setting::Number(number)),
            Value::Text(_) | Value::Literal(_) => {
                let text = cut(&store.spell(value));
                parts::takes(name, &text).then_some(Setting::Text(text))
            }
            _ => None,
        })
    }

    pub(crate) fn elements(&mut self, query: &Query, element: ElementId) -> Vec<ElementId> {
        let values = self.values(query, element);
        if let Some(&other) = values.iter().find(|own| own.element().is_none()) {
            self.refuse(query, element, "elements", other);
        }
        values.into_iter().filter_map(Value::element).collect()
    }

    /// An element stands for its text in the model.
    pub(crate) fn text(&mut self, template: &[Piece], element: ElementId) -> String {
        self.fill(template, element, quote)
    }

    /// A collection that stands alone gives one line for each item.
    pub(crate) fn lines(&mut self, template: &[Piece], element: ElementId) -> Vec<String> {
        match template {
            [Piece::Query(query)] => self.spell(query, element, quote),
            _ => vec![self.text(template, element)],
        }
    }

    /// A statement, cut where a dial's position goes. An element stands for its name in a test.
    pub(crate) fn statement(&mut self, template: &[Piece], element: ElementId) -> Vec<String> {
        let pieces = template.split(|piece| matches!(piece, Piece::Position));
        pieces.map(|own| self.fill(own, element, mention)).collect()
    }

    fn fill(&mut self, template: &[Piece], element: ElementId, spell: Spell) -> String {
        let mut text = String::new();
        for piece in template {
            let queries = match piece {
                Piece::Query(query) => std::slice::from_ref(query),
                Piece::Optional(queries) => queries,
                Piece::Position => continue,
            };
            let parts: Vec<_> = queries
                .iter()
                .map(|own| self.spell(own, element, spell))
                .collect();
            if parts.iter().all(|items| !items.is_empty()) {
                text.extend(parts.iter().map(|items| items.join(", ")));
            }
        }
        text
    }

    fn spell(&mut self, query: &Query, element: ElementId, spell: Spell) -> Vec<String> {
        let (values, store) = (self.values(query, element), &self.model.store);
        let items = values.iter().take(MOST_ITEMS).map(|&value| match value {
            Value::Element(own) => cut(&spell(self, own)),
            Value::List(..) => store.show(value),
            _ => cut(&store.spell(value)),
        });
        items.filter(|item| !item.is_empty()).collect()
    }

    fn one<T>(
        &mut self,
        query: &Query,
        element: ElementId,
        wanted: &str,
        convert: impl FnOnce(&Store, Value) -> Option<T>,
    ) -> Option<T> {
        let value = self.value(query, element)?;
        let converted = convert(&self.model.store, value);
        if converted.is_none() {
            self.refuse(query, element, wanted, value);
        }
        converted
    }

    fn values(&mut self, query: &Query, element: ElementId) -> Vec<Value> {
        let value = self.value(query, element).unwrap_or(Value::Null);
        let items = self.model.store.spread(&value).iter().copied();
        items.filter(|own| !own.is_null()).collect()
    }

    fn value(&mut self, query: &Query, element: ElementId) -> Option<Value> {
        if self.problem.is_some() {
            return None;
        }
        match self
            .evaluator
            .query(&mut self.model, query.class, element, &query.text)
        {
            Ok(Value::Null | Value::Invalid) | Err(QueryError::Invalid(_)) => None,
            Ok(value) => Some(value),
            Err(error) => {
                self.problem = error.into_diagnostics().into_iter().next();
                // The budget of a view is fixed, so the advice to raise it does not apply.
                self.problem.iter_mut().for_each(|own| own.hints.clear());
                None
            }
        }
    }

    fn refuse(&mut self, query: &Query, element: ElementId, wanted: &str, found: Value) {
        let store = &self.model.store;
        let (label, found) = (store.label(element), store.show(found));
        let message = format!("expected {wanted}, but for {label} this gives `{found}`");
        self.problem = Some(Diagnostic::error(query.text.span, message));
    }
}

fn cut(text: &str) -> String {
    text[..text.floor_char_boundary(LONGEST)].to_owned()
}

fn quote(reader: &Reader<'_>, element: ElementId) -> String {
    reader.quotes.of(&reader.model, element)
}

/// The name by which a short test knows an element. Containers' names tell namesakes apart.
fn mention(reader: &Reader<'_>, element: ElementId) -> String {
    let store = &reader.model.store;
    let Some(name) = store.name(element) else {
        return "self".into();
    };
    if !syntax::is_name(name) {
        return format!("{}()", syntax::quote(name, '"'));
    }
    let is_namesake = |other| other != element && store.name(other) == Some(name);
    if !store.attached().any(is_namesake) {
        return name.into();
    }
    let names = store.ancestry(element).filter_map(|own| store.name(own));
    let mut path: Vec<&str> = names.take_while(|own| syntax::is_name(own)).collect();
    path.reverse();
    path.join(".")
}
