//! The tree of a model's elements, which needs no `.view` file.

use std::collections::VecDeque;

use super::{Item, Node, Origin, Scene};
use crate::content::Content;
use crate::geometry::Direction;
use crate::shape::Line;
use crate::{Source, Subject};

const MOST_OBJECTS: usize = 150;

/// The characters that a line of runtime state may grow by.
const ROOM_TO_CHANGE: usize = 6;

pub(crate) fn objects(
    Source {
        model, document, ..
    }: Source<'_>,
) -> Scene {
    let (store, metamodel) = (&model.store, model.store.metamodel());
    let mut scene = Scene {
        direction: Some(Direction::Right),
        ..Scene::default()
    };
    let mut pending: VecDeque<_> = document.roots.iter().map(|&root| (None, root)).collect();
    while scene.nodes.len() < MOST_OBJECTS
        && let Some((container, element)) = pending.pop_front()
    {
        let (index, content) = (scene.nodes.len(), Content::of_object(store, element));
        let features = metamodel.features_of(store.class(element)).iter();
        let state = features.map(|&id| &metamodel[id]).filter(|own| own.dynamic);
        let width = state.map(|own| own.name.chars().count() + " = null".len() + ROOM_TO_CHANGE);
        scene.nodes.push(Node {
            item: Item {
                subject: Some(Subject::Element(element)),
                content,
                origin: Origin::Object(element),
            },
            width: width.max().unwrap_or(0).min(60) as i32,
            ..Node::default()
        });
        if let Some(container) = container {
            scene.link(container, index, Line::Twig, Item::default());
        }
        let children = store.children(element).take(MOST_OBJECTS);
        pending.extend(children.map(|child| (Some(index), child)));
    }
    if !pending.is_empty() {
        let count = model.elements(document).count();
        scene.remark = Some(format!(
            "Only the top {MOST_OBJECTS} of {count} elements are drawn."
        ));
    }
    scene
}
