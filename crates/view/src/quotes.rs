//! The text of elements in the language's notation, even if the model's file is XMI.

use language::Budget;
use model::{ClassId, ElementId, Model};
use rustc_hash::FxHashMap;
use syntax::{Sources, Span};

use crate::Source;

pub(crate) struct Quotes {
    sources: Sources,
    /// For each element of an XMI file, its place in a printed copy.
    printed: FxHashMap<(Span, ClassId), Span>,
}

impl Quotes {
    pub(crate) fn new(source: Source<'_>) -> Quotes {
        let mut sources = source.sources.clone();
        let is_xmi = model::is_xml(&sources.get(source.document.file).text);
        let printed = is_xmi.then(|| print(source, &mut sources)).flatten();
        Quotes {
            sources,
            printed: printed.unwrap_or_default(),
        }
    }

    /// An element that has no text goes by its class and name.
    pub(crate) fn of(&self, model: &Model, element: ElementId) -> String {
        let span = model.span(element).and_then(|span| {
            let is_text = || !model::is_xml(&self.sources.get(span.file).text);
            let printed = self.printed.get(&(span, model.store.class(element)));
            printed.copied().or_else(|| is_text().then_some(span))
        });
        match span {
            Some(span) => self.sources.text(span).trim_end_matches(';').to_owned(),
            None => model.store.label(element),
        }
    }
}

fn print(source: Source<'_>, sources: &mut Sources) -> Option<FxHashMap<(Span, ClassId), Span>> {
    let Source {
        language, model, ..
    } = source;
    let (budget, document) = (Budget::default(), model.documents.first()?);
    let text = language
        .print_model(&mut model.clone(), sources, budget)
        .ok()?;
    let file = sources.add(&format!("{}.text", sources.get(document.file).path), text);
    let copy = language.read_model(sources, file, budget).ok()?;
    let twins = copy.fragments(copy.document(file)?).into_iter();
    let twins: FxHashMap<_, _> = twins.map(|(twin, fragment)| (fragment, twin)).collect();
    let places = model
        .fragments(document)
        .into_iter()
        .filter_map(|(element, fragment)| {
            let key = (model.span(element)?, model.store.class(element));
            Some((key, copy.span(*twins.get(&fragment)?)?))
        });
    Some(places.collect())
}
