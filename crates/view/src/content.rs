//! What a node or an edge shows at one moment.

use model::{ElementId, Store, Value};

use crate::ast::Style;
use crate::reader::Reader;
use crate::{Control, Dial, Setting};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Content {
    pub(crate) label: String,
    pub(crate) details: Vec<String>,
    /// It lies on the outline, and so needs no room of its own.
    pub(crate) value: String,
    pub(crate) is_active: bool,
    pub(crate) settings: Vec<(String, Setting)>,
    pub(crate) control: Option<Control>,
}

impl Content {
    pub(crate) fn labelled(words: impl Into<String>) -> Content {
        Content {
            label: words.into(),
            ..Content::default()
        }
    }

    pub(crate) fn by_style(style: &Style, element: ElementId, reader: &mut Reader<'_>) -> Content {
        let label = match &style.label {
            Some(template) => reader.text(template, element),
            None => {
                let store = &reader.model.store;
                let name = store.name(element).map(String::from);
                name.unwrap_or_else(|| store.label(element))
            }
        };
        let details = style.details.iter().flatten();
        let details = details.flat_map(|own| reader.lines(own, element));
        let details = details.filter(|line| !line.trim().is_empty()).collect();
        let value = style.value.as_ref().map(|own| reader.text(own, element));
        let settings = style.part.iter().flat_map(|(_, settings)| settings);
        let settings = settings.filter_map(|(name, query)| {
            Some((name.clone(), reader.setting(name, query, element)?))
        });
        let mut content = Content {
            settings: settings.collect(),
            is_active: reader.holds(style.active.as_ref(), element),
            value: value.unwrap_or_default(),
            control: None,
            label,
            details,
        };
        content.control = content.control(style, element, reader);
        content
    }

    /// An element with its attributes and references. Runtime state has its line even while unset.
    pub(crate) fn of_object(store: &Store, element: ElementId) -> Content {
        let metamodel = store.metamodel();
        let features = metamodel.features_of(store.class(element)).iter();
        let details = features.filter_map(|&id| {
            let (feature, values) = (&metamodel[id], store.values(element, id));
            let is_name = feature.name == "name" && store.name(element).is_some();
            let is_saved = metamodel.is_saved(id) && store.is_set(element, id);
            let is_shown = feature.dynamic || is_saved && !feature.containment && !is_name;
            let items = values.iter().take(8).map(|&value| match value {
                Value::Element(own) => store
                    .name(own)
                    .map_or_else(|| store.show(value), String::from),
                _ => store.show(value),
            });
            is_shown.then(|| {
                let items = items.collect::<Vec<_>>().join(", ");
                match (feature.is_many(), values.len()) {
                    (true, ..=8) => format!("{} = {{{items}}}", feature.name),
                    (true, _) => format!("{} = {{{items}, …}}", feature.name),
                    (false, 0) => format!("{} = null", feature.name),
                    (false, _) => format!("{} = {items}", feature.name),
                }
            })
        });
        let role = store
            .place(element)
            .map(|(_, feature)| metamodel[feature].name.clone());
        Content {
            details: details.collect(),
            value: role.unwrap_or_default(),
            ..Content::labelled(store.label(element))
        }
    }

    fn control(
        &self,
        style: &Style,
        element: ElementId,
        reader: &mut Reader<'_>,
    ) -> Option<Control> {
        let is_down = style.release.as_ref().map(|_| self.is_active);
        let (templates, dial) = match (&style.turn, is_down) {
            (Some(turn), _) => (turn, Some(dial(style, element, reader))),
            (None, Some(true)) => (style.release.as_ref()?, None),
            (None, _) => (style.press.as_ref()?, None),
        };
        let pieces = templates.iter().map(|own| reader.statement(own, element));
        let pieces: Vec<_> = pieces.filter(|own| !own.concat().is_empty()).collect();
        let name = self.label.clone();
        (!pieces.is_empty()).then_some(Control {
            name,
            pieces,
            is_down,
            dial,
        })
    }
}

fn dial(style: &Style, element: ElementId, reader: &mut Reader<'_>) -> Dial {
    let (position, least, most) = match &style.dial {
        Some((query, least, most)) => (reader.integer(query, element), *least, *most),
        None => (None, 0, 100),
    };
    let position = position.map_or(least, |own| own.clamp(least.into(), most.into()) as i32);
    Dial {
        position,
        least,
        most,
    }
}
