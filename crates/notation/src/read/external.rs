//! Brings in the XMI files that a text links to with `@"path#fragment"`.

use model::{ElementId, Model, Value};
use rustc_hash::FxHashMap;
use syntax::{Diagnostic, FileId, Sources};

use super::draft::{Slot, Target};

/// The files read so far, each as a model of its own.
#[derive(Default)]
pub(super) struct Externals(FxHashMap<FileId, Model>);

/// The file that each written path leads to.
pub(super) type Linked<'a> = FxHashMap<&'a str, FileId>;

impl Externals {
    pub(super) fn load<'a>(
        &mut self,
        sources: &mut Sources,
        from: FileId,
        model: &mut Model,
        slots: &'a [Slot],
    ) -> Result<Linked<'a>, Vec<Diagnostic>> {
        let mut files = Linked::from_iter([("", from)]);
        for reference in slots.iter().flat_map(|slot| &slot.references) {
            let Target::Address(address) = &reference.target else {
                continue;
            };
            let (written, _) = split(address);
            if files.contains_key(written) {
                continue;
            }
            let file = model::linked_file(sources, model.store.metamodel(), from, written)
                .map_err(|error| error.or_at(reference.span))?;
            files.insert(written, file);
            if model.document(file).is_some() {
                continue;
            }
            if !model::is_xml(&sources.get(file).text) {
                let path = &sources.get(file).path;
                let message = format!("`{path}` is not XMI, and a link can lead only into XMI");
                return Err(Diagnostic::error(reference.span, message).into());
            }
            let other = match self.0.remove(&file) {
                Some(other) => other,
                None => model::read_xmi(sources, model.store.metamodel(), file)?,
            };
            let copied = copy(&other, model);
            copied.map_err(|error| Diagnostic::error(reference.span, error.to_string()))?;
            self.0.insert(file, other);
        }
        Ok(files)
    }
}

/// The path, which is empty for the same file, and the fragment.
pub(super) fn split(address: &str) -> (&str, &str) {
    address.rsplit_once('#').unwrap_or(("", address))
}

/// Adds the documents of one model to another that lacks them.
fn copy(from: &Model, to: &mut Model) -> Result<(), model::EditError> {
    let mut twins: FxHashMap<ElementId, ElementId> = FxHashMap::default();
    let mut fresh = Vec::new();
    for document in &from.documents {
        if let Some(known) = to.document(document.file) {
            twins.extend(from.elements(document).zip(to.elements(known)));
            continue;
        }
        for element in from.elements(document) {
            let twin = to.store.create(from.store.class(element));
            twins.insert(element, twin);
            fresh.push((element, twin));
        }
        let roots = document.roots.iter().map(|root| twins[root]);
        to.add_document(document.file, roots.collect());
    }
    let metamodel = from.store.metamodel();
    for (element, twin) in fresh {
        if let Some(span) = from.span(element) {
            to.set_span(twin, span);
        }
        to.ids
            .extend(from.ids.get(&element).map(|id| (twin, id.clone())));
        for &feature in metamodel.features_of(from.store.class(element)) {
            if metamodel.is_container(feature) || !from.store.is_set(element, feature) {
                continue;
            }
            let values = from
                .store
                .values(element, feature)
                .iter()
                .map(|&value| match value {
                    Value::Element(target) => twins.get(&target).copied().into(),
                    Value::Text(text) => to.store.new_text(from.store.text(text)),
                    _ => value,
                });
            let mut values: Vec<Value> = values.collect();
            match metamodel[feature].is_many() {
                true => to.store.set_all(twin, feature, values)?,
                false => to
                    .store
                    .set(twin, feature, values.pop().unwrap_or(Value::Null))?,
            }
            if let Some(span) = from.value_span(element, feature) {
                to.add_value_span(twin, feature, span);
            }
        }
    }
    Ok(())
}
