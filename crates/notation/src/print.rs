//! Model to text. Each draft is read back, and whatever came out differently is written more
//! explicitly in the next, down to the derived notation with fragments for references.

mod derived;
mod nameable;
mod page;
mod piece;
mod plan;
mod routes;
mod spell;
mod templates;
mod verify;
mod writer;

use model::{ElementId, FeatureId, Model};
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::{Diagnostic, Sources};

use crate::outline::Outline;
use crate::{Grammar, Scopes};
pub use nameable::Nameable;
pub use templates::Template;

/// The drafts after which the grammar is given up, after which names are, and after which all is.
const PLAIN_AFTER: usize = 10;
const FRAGMENTS_AFTER: usize = 14;
const DRAFTS: usize = 18;

/// Where the earlier drafts have shown that the usual way of writing is misread.
#[derive(Default)]
struct Cautions {
    /// Whether a name that is spelt like a keyword gets a `^`.
    carets: bool,
    /// The features that go in a suffix.
    suffixed: FxHashSet<(ElementId, FeatureId)>,
    /// The elements whose references are written as fragments.
    exact: FxHashSet<ElementId>,
    /// How many of the equally good forms of an element have failed.
    misread: FxHashMap<ElementId, usize>,
    /// The elements that are written in the derived notation.
    inline: FxHashSet<ElementId>,
}

impl Grammar {
    /// The text of a model's first document. Links to the others are relative to its folder.
    pub fn print(
        &self,
        model: &mut Model,
        sources: &Sources,
        scopes: &mut dyn Scopes,
    ) -> Result<String, Vec<Diagnostic>> {
        let Some(document) = model.documents.first().cloned() else {
            return Err(Diagnostic::error(None, "there is no model to print").into());
        };
        // Another name in the same folder, since a linked file may link back to the original.
        let path = format!("{} as text", sources.get(document.file).path);
        let outline = Outline::new(model);
        let mut cautions = Cautions::default();
        let mut cause = String::new();
        for draft in 0..DRAFTS {
            if draft == PLAIN_AFTER {
                cautions.inline.extend(&document.roots);
            } else if draft == FRAGMENTS_AFTER {
                cautions.exact.extend(&outline.own);
            }
            scopes.restart();
            let printed = writer::write(self, model, sources, scopes, &outline, &cautions)?;
            let mut scratch = sources.clone();
            let file = scratch.add(&path, printed.text.as_str());
            let faults = match self.read(&mut scratch, file, scopes) {
                Ok(twin) => verify::differences(model, &outline, &twin),
                Err(errors) => {
                    cause.extend(
                        errors
                            .first()
                            .filter(|_| cause.is_empty())
                            .map(|e| &*e.message),
                    );
                    verify::culprits(&errors, file, &printed)
                }
            };
            if faults.is_empty() {
                return Ok(printed.text);
            }
            cautions.learn(model, &printed, &faults);
        }
        let span = model.root().and_then(|root| model.span(root));
        let error = Diagnostic::error(span, "this model has no text that reads back the same");
        Err(if cause.is_empty() {
            error
        } else {
            error.hint(cause)
        }
        .into())
    }
}
