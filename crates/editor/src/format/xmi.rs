//! A model in XMI, and a metamodel in Ecore, which is a model of Ecore's own classes.

use std::ops::Range;

use model::{ClassId, FeatureId, Metamodel, Type};
use script::Ty;

use super::markup::{self, Tag};
use super::model_text::{innermost, written_features};
use crate::Entry;
use crate::cursor::Cursor;
use crate::knowledge::Knowledge;

const TYPE_ATTRIBUTES: [&str; 2] = ["xsi:type", "xmi:type"];
const ECORE_TYPES: [&str; 5] = ["EString", "EInt", "EBoolean", "EDouble", "ELong"];

/// What is being written.
enum Place<'a> {
    /// A tag, with the class of its container and whether its `<` is there.
    Child(Option<ClassId>, bool),
    Attribute(ClassId),
    Class(Type),
    Value(FeatureId),
    End(&'a str),
}

pub(super) fn in_model(knowledge: &mut Knowledge, cursor: &mut Cursor) -> Option<Vec<Entry>> {
    let metamodel = knowledge.metamodel.clone();
    match place(&metamodel, cursor)? {
        Place::Value(feature) if metamodel[feature].is_reference() => {
            let model = knowledge.sketch(cursor.file)?;
            let mut targets = model.fragments(model.documents.first()?);
            targets
                .retain(|&(own, _)| metamodel.fits(model.store.class(own), metamodel[feature].ty));
            let entry = |(own, fragment): (_, String)| {
                let label = model.ids.get(&own).map_or(fragment, |id| id.to_string());
                Entry {
                    detail: model.store.label(own),
                    ..knowledge.element(&model, own).labelled(label)
                }
            };
            Some(targets.into_iter().map(entry).collect())
        }
        place => Some(structure(knowledge, place)),
    }
}

pub(super) fn in_metamodel(knowledge: &Knowledge, cursor: &mut Cursor) -> Option<Vec<Entry>> {
    let (ecore, metamodel) = (Knowledge::of_ecore()?, &knowledge.metamodel);
    let place = place(&ecore.metamodel, cursor)?;
    let path = |entry: Entry| {
        let label = format!("#//{}", entry.label);
        entry.labelled(label)
    };
    let feature = match place {
        Place::Value(feature) => ecore.metamodel[feature].name.as_str(),
        _ => "",
    };
    Some(match feature {
        "eSuperTypes" => knowledge.classes().into_iter().map(path).collect(),
        "eType" => {
            let plain = ECORE_TYPES.map(|name| Entry {
                insert: Some(format!(
                    "ecore:EDataType http://www.eclipse.org/emf/2002/Ecore#//{name}"
                )),
                ..Entry::new("type", name, "One of Ecore's own types.")
            });
            let own = [knowledge.classes(), knowledge.enums()].concat();
            own.into_iter().map(path).chain(plain).collect()
        }
        "eOpposite" => {
            let references = metamodel
                .feature_ids()
                .filter(|&id| metamodel[id].is_reference());
            let label = |id: FeatureId| {
                format!(
                    "#//{}/{}",
                    metamodel[metamodel[id].owner].name, metamodel[id].name
                )
            };
            references
                .map(|id| knowledge.feature(id).labelled(label(id)))
                .collect()
        }
        // Ecore's own classes are in no file that could be shown.
        _ => structure(&ecore, place)
            .into_iter()
            .map(|own| Entry {
                definition: None,
                ..own
            })
            .collect(),
    })
}

/// The element that the word of a reference leads to, however it is written.
pub(super) fn target(knowledge: &mut Knowledge, cursor: &mut Cursor) -> Option<Entry> {
    let Place::Value(feature) = place(&knowledge.metamodel.clone(), cursor)? else {
        return None;
    };
    let model = knowledge.sketch(cursor.file)?;
    let element = innermost(knowledge, &model, cursor)?;
    if !knowledge.metamodel[feature].is_reference() {
        return Some(knowledge.feature(feature));
    }
    written_features(knowledge, &model, element, cursor)
        .contains(&feature)
        .then_some(())?;
    let before = cursor
        .text
        .get(model.value_span(element, feature)?.start as usize..cursor.word.start)?;
    let target = model
        .store
        .values(element, feature)
        .get(before.split_whitespace().count())?;
    Some(knowledge.element(&model, target.element()?))
}

fn structure(knowledge: &Knowledge, place: Place) -> Vec<Entry> {
    let metamodel = &*knowledge.metamodel;
    let classes = |ty| -> Vec<Entry> {
        let prefixed = |id: ClassId| {
            let package = &metamodel[metamodel[id].package];
            let prefix = if package.prefix.is_empty() {
                &package.name
            } else {
                &package.prefix
            };
            knowledge
                .class(id)
                .labelled(format!("{prefix}:{}", metamodel[id].name))
        };
        knowledge.concrete_classes(ty).map(prefixed).collect()
    };
    match place {
        Place::Child(None, _) => classes(Type::Element),
        Place::Child(Some(class), is_open) => {
            let child = |&id: &FeatureId| {
                let is_abstract =
                    matches!(metamodel[id].ty, Type::Class(own) if metamodel[own].is_abstract);
                let rest = if is_abstract {
                    " xsi:type=\"‹›\"/>"
                } else {
                    " ‹›/>"
                };
                let open = if is_open { "" } else { "<" };
                Entry {
                    insert: Some(format!("{open}{}{rest}", metamodel[id].name)),
                    ..knowledge.feature(id)
                }
            };
            metamodel
                .features_of(class)
                .iter()
                .filter(|&&id| metamodel[id].containment)
                .map(child)
                .collect()
        }
        Place::Attribute(class) => {
            let mut entries = knowledge.features(class, |id| {
                metamodel.is_saved(id) && !metamodel[id].containment
            });
            entries.push(Entry::new(
                "keyword",
                "xsi:type",
                "Names the class of this element.",
            ));
            entries.push(
                Entry::new(
                    "keyword",
                    "xmi:id",
                    "What references can call this element.",
                )
                .rare(),
            );
            entries
                .into_iter()
                .map(|entry| entry.then("=\"‹›\""))
                .collect()
        }
        Place::Class(ty) => classes(ty),
        Place::Value(feature) => match metamodel[feature].ty {
            Type::Enum(of) => {
                let literals = metamodel[of].literals.iter();
                literals
                    .map(|&own| knowledge.literal(own).labelled(&metamodel[own].text))
                    .collect()
            }
            ty => knowledge.values(&Ty::of(metamodel, ty)),
        },
        Place::End(name) => vec![Entry::new("keyword", name, "Ends the element.")],
    }
}

/// It also sets the cursor's word.
fn place<'a>(metamodel: &Metamodel, cursor: &mut Cursor<'a>) -> Option<Place<'a>> {
    let (text, offset) = (cursor.text, cursor.offset);
    let touches = |range: &Range<usize>| (range.start..=range.end).contains(&offset);
    let mut open: Vec<(&str, Option<ClassId>)> = Vec::new();
    for tag in markup::scan(text)
        .tags
        .iter()
        .take_while(|tag| tag.range.start < offset)
    {
        let container = open.last().and_then(|&(_, class)| class);
        let (declared, class) = class_of(metamodel, text, tag, container);
        if offset > tag.range.end || tag.is_finished && offset == tag.range.end {
            if tag.is_end {
                open.pop();
            } else if tag.is_finished && !tag.is_empty {
                open.push((&text[tag.name.clone()], class));
            }
            continue;
        } else if touches(&tag.name) {
            cursor.word = tag.name.clone();
            return Some(if tag.is_end {
                Place::End(open.last()?.0)
            } else {
                Place::Child(container, true)
            });
        }
        for attribute in &tag.attributes {
            let name = &text[attribute.name.clone()];
            if touches(&attribute.name) {
                cursor.word = attribute.name.clone();
            } else if let Some(value) = attribute.value.clone().filter(touches) {
                let before =
                    text[value.start..offset].trim_end_matches(|own: char| !own.is_whitespace());
                let after = text[offset..value.end]
                    .split(char::is_whitespace)
                    .next()
                    .unwrap_or_default();
                cursor.word = value.start + before.len()..offset + after.len();
                return match TYPE_ATTRIBUTES.contains(&name) {
                    true => Some(Place::Class(declared)),
                    false => metamodel.feature(class?, name).map(Place::Value),
                };
            }
        }
        return class.map(Place::Attribute);
    }
    let class = open.last()?.1?;
    text[..offset]
        .trim_end()
        .ends_with('>')
        .then_some(Place::Child(Some(class), false))
}

/// The type that a tag's place allows, and the class that it has.
fn class_of(
    metamodel: &Metamodel,
    text: &str,
    tag: &Tag,
    container: Option<ClassId>,
) -> (Type, Option<ClassId>) {
    let local = |range: &Range<usize>| text[range.clone()].rsplit(':').next().unwrap_or_default();
    let feature = container.and_then(|class| metamodel.feature(class, local(&tag.name)));
    let declared = feature.map_or(Type::Element, |id| metamodel[id].ty);
    let written = tag
        .attributes
        .iter()
        .find(|own| TYPE_ATTRIBUTES.contains(&&text[own.name.clone()]));
    let written = written.and_then(|own| metamodel.class(local(own.value.as_ref()?)));
    let class = written.or_else(|| match declared {
        Type::Class(class) => Some(class),
        _ => metamodel.class(local(&tag.name)),
    });
    (declared, class)
}
