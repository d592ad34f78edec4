//! Walks along containment, without recursion.

use super::Store;
use crate::{ClassId, ElementId};

impl Store {
    /// The elements directly inside one, in document order.
    pub fn children(&self, element: ElementId) -> impl Iterator<Item = ElementId> + '_ {
        if self.logs_reads() {
            self.note_features(element, |feature| self.metamodel[feature].containment);
        }
        let slots = &self.slots[self.slot_range(element)];
        let containments = self.metamodel.containment_slots(self.class(element));
        let values = containments
            .iter()
            .flat_map(|&slot| self.spread(&slots[slot as usize]));
        values.filter_map(|value| value.element())
    }

    /// The element and everything inside it, in document order.
    pub fn subtree(&self, element: ElementId) -> impl Iterator<Item = ElementId> + '_ {
        let mut last = None;
        let mut path = Vec::new();
        std::iter::from_fn(move || {
            let Some(parent) = last else {
                return Some(*last.insert(element));
            };
            path.push(self.children(parent));
            while let Some(siblings) = path.last_mut() {
                if let Some(next) = siblings.next() {
                    return Some(*last.insert(next));
                }
                path.pop();
            }
            None
        })
        .fuse()
    }

    /// The element and then its containers, nearest first.
    pub fn ancestry(&self, element: ElementId) -> impl Iterator<Item = ElementId> + '_ {
        std::iter::successors(Some(element), |&inner| self.container(inner))
    }

    /// Every element that is attached to a root, in document order.
    pub fn attached(&self) -> impl Iterator<Item = ElementId> + '_ {
        let roots = self
            .roots
            .iter()
            .filter(|&&root| self.container(root).is_none());
        roots.flat_map(|&root| self.subtree(root))
    }

    /// The attached elements of a class and its subclasses.
    pub fn instances(&self, class: ClassId) -> impl Iterator<Item = ElementId> + '_ {
        self.attached()
            .filter(move |&element| self.is_a(element, class))
    }
}
