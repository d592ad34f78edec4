//! How a language says which elements a name can stand for.

use model::{ElementId, FeatureId, Store};
use syntax::Diagnostic;

/// A language's scoping rules. Linking and printing ask the same questions.
pub trait Scopes {
    /// The elements that a reference of `element` can name.
    fn scope(&mut self, store: &mut Store, element: ElementId, feature: FeatureId) -> Scope;

    /// The questions that follow may be about another store, so no value of the last is good.
    fn restart(&mut self) {}
}

#[derive(Clone, Debug)]
pub struct Scope {
    /// The first with the written name wins. `None` asks for the nearest one in the file.
    pub candidates: Result<Option<Vec<ElementId>>, Diagnostic>,
    /// The slots on which the answer depends. If one of them is not linked yet, the answer is
    /// ignored, and the question is asked again once it is.
    pub reads: Vec<(ElementId, FeatureId)>,
}

/// The default scope for every reference.
impl Scopes for () {
    fn scope(&mut self, _: &mut Store, _: ElementId, _: FeatureId) -> Scope {
        Scope {
            candidates: Ok(None),
            reads: Vec::new(),
        }
    }
}
