//! The class diagram of a metamodel.

use model::{Feature, FeatureId, Metamodel, Type};

use super::{Item, MOST_NODES, Node, Scene};
use crate::content::Content;
use crate::geometry::Direction;
use crate::shape::Line;

/// With more references than this, they are lines of text, and only inheritance is drawn.
const MOST_ARROWS: usize = 16;

pub(crate) fn classes(metamodel: &Metamodel) -> Scene {
    let mut scene = Scene::default();
    let is_drawn = |index: usize| index < MOST_NODES;
    let target = |feature: &Feature| match feature.ty {
        Type::Class(class) if is_drawn(class.index()) => Some(class.index()),
        _ => None,
    };
    let has_arrows = metamodel.features.iter().filter_map(target).count() <= MOST_ARROWS;
    if !has_arrows {
        scene.direction = Some(Direction::Right);
    }
    for id in metamodel.class_ids().take(MOST_NODES) {
        let class = &metamodel[id];
        let mut content = Content::labelled(&class.name);
        if class.is_abstract {
            content.value = "abstract".into();
        }
        for own in metamodel
            .feature_ids()
            .filter(|&own| metamodel[own].owner == id)
        {
            let feature = &metamodel[own];
            let (name, rest) = (&feature.name, qualities(feature));
            match target(feature).filter(|_| has_arrows) {
                None => {
                    let ty = metamodel.type_name(feature.ty);
                    let mark = if feature.containment { "◆ " } else { "" };
                    content.details.push(format!("{mark}{name}: {ty}{rest}"));
                }
                Some(_) if is_way_back(metamodel, own) => {}
                Some(target) => {
                    let line = if feature.containment {
                        Line::Owns
                    } else {
                        Line::Arrow
                    };
                    let back = feature.opposite.map(|other| &metamodel[other]);
                    let back = back.map(|other| format!(" #{}{}", other.name, qualities(other)));
                    let label = format!("{name}{rest}{}", back.unwrap_or_default());
                    scene.link(id.index(), target, line, Item::labelled(label));
                }
            }
        }
        for supertype in class.supertypes.iter().filter(|own| is_drawn(own.index())) {
            scene.link(
                supertype.index(),
                id.index(),
                Line::Inherits,
                Item::default(),
            );
        }
        scene.nodes.push(Node {
            item: Item::of_class(Some(id), content),
            ..Node::default()
        });
    }
    for own in metamodel.enums.iter().take(MOST_NODES - scene.nodes.len()) {
        let content = Content {
            details: own
                .literals
                .iter()
                .map(|&id| metamodel[id].name.clone())
                .collect(),
            value: "enum".into(),
            ..Content::labelled(&own.name)
        };
        scene.nodes.push(Node {
            item: Item::of_class(None, content),
            ..Node::default()
        });
    }
    let count = metamodel.classes.len() + metamodel.enums.len();
    if count > MOST_NODES {
        scene.remark = Some(format!(
            "Only the first {MOST_NODES} of {count} classes are drawn."
        ));
    }
    scene
}

/// Two opposite references share one arrow, which follows the containment or else the first.
fn is_way_back(metamodel: &Metamodel, feature: FeatureId) -> bool {
    let precedence = |own: FeatureId| (!metamodel[own].containment, metamodel[own].is_many(), own);
    let opposite = metamodel[feature].opposite;
    opposite.is_some_and(|other| precedence(other) < precedence(feature))
}

fn qualities(feature: &Feature) -> String {
    let bounds = match (feature.lower, feature.upper) {
        (_, Some(1)) => String::new(),
        (0, None) => "[*]".into(),
        (lower, None) => format!("[{lower}..*]"),
        (lower, Some(upper)) => format!("[{lower}..{upper}]"),
    };
    bounds + if feature.dynamic { " {dynamic}" } else { "" }
}
