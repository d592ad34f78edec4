//! Elements as they are written, and their way into a store.

use model::{ClassId, ElementId, FeatureId, Model, Type, Value};
use syntax::{Diagnostic, FileId, Span, limits};

use crate::{Grammar, words};

/// The model in the making. Its store holds only texts until [`Drafts::instantiate`].
pub(super) struct Drafts {
    pub(super) model: Model,
    pub(super) drafts: Vec<Draft>,
    pub(super) roots: Vec<usize>,
    pub(super) errors: Vec<Diagnostic>,
}

pub(super) struct Draft {
    pub(super) class: ClassId,
    pub(super) span: Span,
    pub(super) settings: Vec<Setting>,
}

/// One value of a feature.
pub(super) struct Setting {
    pub(super) feature: FeatureId,
    pub(super) span: Span,
    pub(super) value: Written,
}

pub(super) enum Written {
    Value(Value),
    /// A value that has no text, and that a later one may replace.
    Constant(Value),
    Child(usize),
    Reference(Reference),
    /// `@?` or `[]`.
    Nothing,
}

pub(super) struct Reference {
    pub(super) target: Target,
    pub(super) ty: Type,
    pub(super) span: Span,
    /// The assignment, if the parser has another alternative for this name.
    pub(super) tentative: Option<usize>,
}

pub(super) enum Target {
    Named(Vec<String>),
    /// A fragment, perhaps after a path and `#`.
    Address(String),
}

/// The references that are written for one feature of one element.
pub(super) struct Slot {
    pub(super) element: ElementId,
    pub(super) feature: FeatureId,
    pub(super) references: Vec<Reference>,
}

impl Drafts {
    pub(super) fn new(grammar: &Grammar) -> Drafts {
        Drafts {
            model: Model::new(grammar.metamodel.clone()),
            drafts: Vec::new(),
            roots: Vec::new(),
            errors: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, draft: Draft) -> usize {
        self.drafts.push(draft);
        self.drafts.len() - 1
    }

    /// Makes the elements, in document order, and gives the references that are left to link.
    pub(super) fn instantiate(
        mut self,
        file: FileId,
    ) -> Result<(Model, Vec<Slot>), Vec<Diagnostic>> {
        if let Some(extra) = self.drafts.get(limits::ELEMENTS) {
            let limit = limits::grouped(limits::ELEMENTS as u64);
            let message = format!("this goes past the limit of {limit} elements");
            return Err(Diagnostic::error(extra.span, message).into());
        }
        let slots = self.make(file);
        crate::grammar::verdict(self.errors)?;
        Ok((self.model, slots))
    }

    /// The same, with whatever has an error left out.
    pub(super) fn make(&mut self, file: FileId) -> Vec<Slot> {
        let metamodel = self.model.store.metamodel().clone();
        let (mut roots, mut slots) = (Vec::new(), Vec::new());
        let mut pending: Vec<_> = self.roots.iter().rev().map(|&root| (root, None)).collect();
        while let Some((index, place)) = pending.pop() {
            let Draft { class, span, .. } = self.drafts[index];
            let element = self.model.store.create(class);
            self.model.set_span(element, span);
            match place {
                Some((container, feature)) => self.contain(container, feature, element, span),
                None => roots.push(element),
            }
            let mut settings = std::mem::take(&mut self.drafts[index].settings);
            settings.sort_by_key(|setting| metamodel.slot(class, setting.feature));
            let first_child = pending.len();
            let mut settings = settings.into_iter().peekable();
            while let Some(feature) = settings.peek().map(|setting| setting.feature) {
                let own = std::iter::from_fn(|| settings.next_if(|next| next.feature == feature));
                let (children, references) = self.fill(element, feature, own);
                pending.extend(
                    children
                        .into_iter()
                        .map(|child| (child, Some((element, feature)))),
                );
                if !references.is_empty() {
                    slots.push(Slot {
                        element,
                        feature,
                        references,
                    });
                }
            }
            pending[first_child..].reverse();
        }
        self.model.add_document(file, roots);
        slots
    }

    /// Sets an attribute; for any other feature, gives its children or its references.
    fn fill(
        &mut self,
        element: ElementId,
        id: FeatureId,
        settings: impl Iterator<Item = Setting>,
    ) -> (Vec<usize>, Vec<Reference>) {
        let metamodel = self.model.store.metamodel().clone();
        let feature = &metamodel[id];
        let (mut values, mut children, mut references) = (Vec::new(), Vec::new(), Vec::new());
        let mut earlier = None;
        for Setting { span, value, .. } in settings {
            if !matches!(value, Written::Constant(_)) {
                if let Some(earlier) = earlier.replace(span).filter(|_| !feature.is_many()) {
                    let message = format!("`{}` is given twice, and holds one value", feature.name);
                    self.errors
                        .push(Diagnostic::error(span, message).note(earlier, "the other one"));
                }
                self.model.add_value_span(element, id, span);
            }
            match value {
                Written::Value(value) | Written::Constant(value) => values.push(value),
                Written::Child(child) => children.push(child),
                Written::Reference(reference) => references.push(reference),
                Written::Nothing if feature.is_many() || feature.is_reference() => {}
                Written::Nothing => values.push(Value::Null),
            }
        }
        let result = match values.last() {
            None => Ok(()),
            Some(_) if feature.is_many() => self.model.store.set_all(element, id, values),
            Some(&last) => self.model.store.set(element, id, last),
        };
        self.errors.extend(
            result
                .err()
                .map(|error| Diagnostic::error(earlier, error.to_string())),
        );
        (children, references)
    }

    fn contain(&mut self, container: ElementId, id: FeatureId, child: ElementId, span: Span) {
        let store = &mut self.model.store;
        let result = match store.metamodel()[id].is_many() {
            true => store.add(container, id, Value::Element(child)),
            false => store.set(container, id, Value::Element(child)),
        };
        let metamodel = store.metamodel();
        let (class, feature) = (store.class(child), &metamodel[id]);
        let message = match result {
            Ok(()) => return,
            Err(error) if metamodel.fits(class, feature.ty) => error.to_string(),
            Err(_) => format!(
                "expected {} for `{}`, found {}",
                words::one(metamodel.type_name(feature.ty)),
                feature.name,
                words::one(&metamodel[class].name)
            ),
        };
        self.errors.push(Diagnostic::error(span, message));
    }
}
