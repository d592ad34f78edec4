//! A diagram that has been laid out, and can be painted for any moment.

use language::Evaluator;
use model::{ClassId, ElementId, Model};
use syntax::Diagnostic;

use crate::content::Content;
use crate::geometry::Direction;
use crate::layout::{Layout, Link};
use crate::paint::{self, Look, Plan};
use crate::quotes::Quotes;
use crate::reader::Reader;
use crate::scene::{self, Item, MOST_EDGES, Origin, Scene};
use crate::{Figure, Mark};

/// A diagram with no more edges than this is laid out both ways, if its view names no direction.
const MOST_EDGES_TRIED_TWICE: usize = 80;

pub struct Drawing {
    scene: Scene,
    plans: Vec<Plan>,
    layout: Layout,
    /// What evaluates the view's queries, if the scene has any.
    queries: Option<(Evaluator, Quotes)>,
}

/// What a figure stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Element(ElementId),
    /// The way from a branching point to an element, or the way past all of them.
    Branch(ElementId, Option<ElementId>),
    Class(ClassId),
}

/// The state of a run.
pub struct Moment<'a> {
    pub model: &'a Model,
    /// The elements whose steps are in progress, outermost first.
    pub stack: &'a [ElementId],
    /// The element of this model that is one of the drawn model.
    pub twin: &'a dyn Fn(ElementId) -> Option<ElementId>,
}

impl Drawing {
    pub(crate) fn new(
        scene: Scene,
        queries: Option<(Evaluator, Quotes)>,
    ) -> Result<Drawing, Diagnostic> {
        if scene.edges.len() > MOST_EDGES {
            return Err(scene::too_large(MOST_EDGES, "edges"));
        }
        let is_group = |index| scene.nodes.iter().any(|own| own.parent == Some(index));
        let plans: Vec<Plan> = (scene.nodes.iter().enumerate())
            .map(|(index, node)| Plan::new(node, is_group(index)))
            .collect();
        let links: Vec<Link> = scene.edges.iter().map(paint::link).collect();
        let directions = match scene.direction {
            Some(direction) => vec![direction],
            None if links.len() > MOST_EDGES_TRIED_TWICE => vec![Direction::Down],
            None => vec![Direction::Down, Direction::Right],
        };
        let layouts = directions.into_iter().filter_map(|direction| {
            let blocks = scene.nodes.iter().zip(&plans);
            let blocks: Vec<_> = blocks
                .map(|(node, plan)| plan.block(node, direction))
                .collect();
            Layout::new(&blocks, &links, direction)
        });
        let layout = layouts.min_by(|left, right| left.bulk().total_cmp(&right.bulk()));
        let layout = layout.ok_or_else(scene::too_tangled)?;
        Ok(Drawing {
            scene,
            plans,
            layout,
            queries,
        })
    }

    /// Its width and height.
    pub fn size(&self) -> (f64, f64) {
        (self.layout.size.x.ceil(), self.layout.size.y.ceil())
    }

    /// What it leaves out.
    pub fn remark(&self) -> Option<&str> {
        self.scene.remark.as_deref()
    }

    /// What each figure stands for, in the order of [`Drawing::figures`].
    pub fn subjects(&self) -> Vec<Option<Subject>> {
        let items: Vec<&Item> = self.items().collect();
        self.order()
            .into_iter()
            .map(|index| items[index].subject)
            .collect()
    }

    /// The figures from back to front, each with the mark at its position. The problem is that of
    /// a query which failed at this moment.
    pub fn figures(
        &self,
        moment: Option<&Moment<'_>>,
        marks: &[Option<Mark>],
    ) -> (Vec<Figure>, Option<Diagnostic>) {
        let (contents, problem) = match moment {
            Some(moment) => self.contents(moment),
            None => (
                self.items().map(|item| item.content.clone()).collect(),
                None,
            ),
        };
        let Drawing {
            scene,
            plans,
            layout,
            ..
        } = self;
        let figure = |(position, index): (usize, usize)| {
            let look = Look {
                content: &contents[index],
                mark: marks.get(position).copied().flatten(),
            };
            match index.checked_sub(plans.len()) {
                None => plans[index].paint(
                    &scene.nodes[index],
                    layout.boxes[index],
                    layout.direction,
                    look,
                ),
                Some(edge) => paint::edge(scene, &scene.edges[edge], &layout.routes[edge], look),
            }
        };
        (
            self.order().into_iter().enumerate().map(figure).collect(),
            problem,
        )
    }

    fn items(&self) -> impl Iterator<Item = &Item> {
        let nodes = self.scene.nodes.iter().map(|own| &own.item);
        nodes.chain(self.scene.edges.iter().map(|own| &own.item))
    }

    /// Groups from the outside in, then edges, then the other nodes.
    fn order(&self) -> Vec<usize> {
        let nodes = &self.scene.nodes;
        let mut order: Vec<usize> = (0..nodes.len() + self.scene.edges.len()).collect();
        order.sort_by_cached_key(|&index| match self.plans.get(index).map(Plan::is_group) {
            Some(true) => (
                0,
                std::iter::successors(Some(index), |&own| nodes[own].parent).count(),
            ),
            None => (1, 0),
            Some(false) => (2, 0),
        });
        order
    }

    fn contents(&self, moment: &Moment<'_>) -> (Vec<Content>, Option<Diagnostic>) {
        let mut reader = (self.queries.as_ref())
            .map(|(evaluator, quotes)| Reader::new(moment.model, evaluator.clone(), quotes));
        let mut read = |item: &Item| match &item.origin {
            Origin::Fixed => None,
            Origin::Object(own) => Some(Content::of_object(
                &moment.model.store,
                (moment.twin)(*own)?,
            )),
            Origin::Styled(own, style) => Some(Content::by_style(
                style,
                (moment.twin)(*own)?,
                reader.as_mut()?,
            )),
        };
        let contents = self
            .items()
            .map(|item| read(item).unwrap_or_else(|| item.content.clone()));
        let mut contents: Vec<Content> = contents.collect();
        let problem = reader.and_then(|own| own.finish().err());
        if problem.is_some() {
            contents = self.items().map(|item| item.content.clone()).collect();
        }
        let elements: Vec<Option<ElementId>> = (self.items())
            .map(|item| match item.subject {
                Some(Subject::Element(own)) => (moment.twin)(own),
                _ => None,
            })
            .collect();
        let stepping = moment
            .stack
            .iter()
            .rev()
            .find(|&&own| elements.contains(&Some(own)));
        for (content, element) in contents.iter_mut().zip(&elements) {
            content.is_active |= element.is_some() && element.as_ref() == stepping;
        }
        (contents, problem)
    }
}
