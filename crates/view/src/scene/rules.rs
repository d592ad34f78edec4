//! The scene that the rules of a `.view` file make of a model.

use model::ElementId;
use rustc_hash::FxHashMap;
use syntax::Diagnostic;

use super::{Item, MOST_EDGES, MOST_NODES, Node, Origin, Scene, flow, too_large};
use crate::ast::{Definition, Query, Rule, Style};
use crate::content::Content;
use crate::reader::Reader;
use crate::shape::{Line, Shape};
use crate::{Source, Subject};

pub(super) struct Builder<'a, 'b> {
    pub(super) scene: Scene,
    pub(super) reader: &'a mut Reader<'b>,
    /// The first nodes of the scene, each with its properties.
    pub(super) styled: Vec<(ElementId, Style)>,
    pub(super) nodes: FxHashMap<ElementId, usize>,
}

pub(crate) fn by_rules(
    definition: &Definition,
    source: Source<'_>,
    reader: &mut Reader<'_>,
) -> Result<Scene, Diagnostic> {
    let scene = Scene {
        direction: definition.direction,
        ..Scene::default()
    };
    let mut builder = Builder {
        scene,
        reader,
        styled: Vec::new(),
        nodes: FxHashMap::default(),
    };
    let elements: Vec<ElementId> = source.model.elements(source.document).collect();
    for &element in &elements {
        builder.add_node(&definition.nodes, element);
        if builder.styled.len() > MOST_NODES {
            return Err(too_large(MOST_NODES, "nodes"));
        }
    }
    builder.nest();
    for &element in &elements {
        for rule in &definition.edges {
            builder.add_edges(rule, element)?;
        }
    }
    flow::connect(&mut builder);
    Ok(builder.scene)
}

impl Builder<'_, '_> {
    fn applies(&mut self, rule: &Rule, element: ElementId) -> bool {
        self.reader.model.store.is_a(element, rule.class)
            && (rule.when.is_none() || self.reader.holds(rule.when.as_ref(), element))
    }

    fn add_node(&mut self, rules: &[Rule], element: ElementId) {
        let mut style = None::<Style>;
        for rule in rules.iter().filter(|rule| self.applies(rule, element)) {
            style.get_or_insert_default().adopt(&rule.style);
        }
        let Some(style) = style else { return };
        let node = Node {
            item: self.item(&style, element, Some(Subject::Element(element))),
            parent: None,
            shape: style.shape.unwrap_or_default(),
            part: style.part.as_ref().map(|(kind, _)| *kind),
            is_final: self.reader.holds(style.is_final.as_ref(), element),
            has_own_label: style.label.is_some(),
            width: style.width.unwrap_or(0),
        };
        self.nodes.insert(element, self.styled.len());
        self.scene.nodes.push(node);
        self.styled.push((element, style));
    }

    /// Puts nodes inside one another, and gives the initial ones their arrows.
    fn nest(&mut self) {
        for (index, (element, style)) in self.styled.clone().into_iter().enumerate() {
            let parent = style
                .inside
                .and_then(|own| self.ends(Some(&own), element).pop());
            let nodes = &mut self.scene.nodes;
            // Nodes that are said to be inside each other would have no size.
            if !std::iter::successors(parent, |&own| nodes[own].parent).any(|own| own == index) {
                nodes[index].parent = parent;
            }
            if self.reader.holds(style.is_initial.as_ref(), element) {
                let dot = self.scene.add_symbol(Shape::Dot, index);
                self.scene.link(dot, index, Line::Arrow, Item::default());
            }
        }
    }

    fn add_edges(&mut self, rule: &Rule, element: ElementId) -> Result<(), Diagnostic> {
        if !self.applies(rule, element) {
            return Ok(());
        }
        let mut style = rule.style.clone();
        style.label.get_or_insert_default();
        let targets = self.ends(style.to.as_ref(), element);
        // An element that is a node is picked and coloured there.
        let subject = (!self.nodes.contains_key(&element)).then_some(Subject::Element(element));
        for from in self.ends(style.from.as_ref(), element) {
            for &to in &targets {
                let item = self.item(&style, element, subject);
                self.scene
                    .link(from, to, style.line.unwrap_or_default(), item);
                if self.scene.edges.len() > MOST_EDGES {
                    return Err(too_large(MOST_EDGES, "edges"));
                }
            }
        }
        Ok(())
    }

    /// The nodes that a query gives, or else `self`. What is no node gives the one around it.
    fn ends(&mut self, query: Option<&Query>, element: ElementId) -> Vec<usize> {
        let elements = query.map_or(vec![element], |query| self.reader.elements(query, element));
        let store = &self.reader.model.store;
        let node = |own| {
            store
                .ancestry(own)
                .find_map(|outer| self.nodes.get(&outer).copied())
        };
        elements.into_iter().filter_map(node).collect()
    }

    fn item(&mut self, style: &Style, element: ElementId, subject: Option<Subject>) -> Item {
        Item {
            subject,
            content: Content::by_style(style, element, self.reader),
            origin: Origin::Styled(element, Box::new(style.clone())),
        }
    }
}
