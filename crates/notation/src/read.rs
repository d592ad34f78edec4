//! Text to model: match the rules, make the elements, and link their references.

mod build;
mod derived;
mod draft;
mod external;
mod failure;
mod lex;
mod link;
mod machine;
mod mend;
mod program;
mod sketch;
mod terminals;
mod tree;
mod unlinked;

use model::Model;
use rustc_hash::FxHashMap;
use syntax::{Diagnostic, FileId, Sources};

use crate::{Grammar, Scopes};
use draft::Drafts;
use external::Externals;
use link::Unresolved;
pub(crate) use program::Program;
pub use sketch::Expectation;
use terminals::Tokens;

/// How often a text is parsed again because `[Class?]` references ruled alternatives out.
const ROUNDS: usize = 32;

/// For each offset, the assignments of tentative references that found nothing there.
#[derive(Default)]
struct Rejections(FxHashMap<u32, Vec<usize>>);

impl Rejections {
    fn at(&self, offset: u32) -> &[usize] {
        self.0.get(&offset).map_or(&[], Vec::as_slice)
    }
}

impl Grammar {
    /// Reads a model and the XMI files that it links to.
    pub fn read(
        &self,
        sources: &mut Sources,
        file: FileId,
        scopes: &mut dyn Scopes,
    ) -> Result<Model, Vec<Diagnostic>> {
        let source = sources.get(file).clone();
        let mut rejections = Rejections::default();
        let mut externals = Externals::default();
        let mut errors = Vec::new();
        for _ in 0..ROUNDS {
            let Some(drafts) = self.draft(file, &source.text, &rejections)? else {
                break;
            };
            let (mut model, slots) = drafts.instantiate(file)?;
            let files = externals.load(sources, file, &mut model, &slots)?;
            model.store.keep();
            scopes.restart();
            let unresolved = link::link(&mut model, &slots, &files, scopes);
            if unresolved.is_empty() {
                model.store.keep();
                return Ok(model);
            }
            let tentative: Vec<_> = unresolved
                .iter()
                .filter_map(Unresolved::rejection)
                .collect();
            errors = unlinked::describe(self, &model, unresolved, &rejections);
            if tentative.is_empty() {
                break;
            }
            for (offset, assignment) in tentative {
                rejections.0.entry(offset).or_default().push(assignment);
            }
        }
        Err(errors)
    }

    /// It is `None` if no alternative is left for some name, which is then to blame.
    fn draft(
        &self,
        file: FileId,
        text: &str,
        rejections: &Rejections,
    ) -> Result<Option<Drafts>, Vec<Diagnostic>> {
        let mut drafts = Drafts::new(self);
        if self.is_derived() {
            drafts.file(file, text);
            return Ok(Some(drafts));
        }
        let lexed = lex::lex(self, file, text)?;
        let lexemes = &lexed.lexemes;
        let tokens = Tokens { text, lexemes };
        let tree = match machine::parse(self, tokens, rejections) {
            Ok(tree) => tree,
            Err(failure) if rejections.0.is_empty() || failure.is_fatal() => {
                return Err(failure::diagnose(self, tokens, rejections, *failure));
            }
            Err(_) => return Ok(None),
        };
        build::build(self, tokens, &lexed.suffixes, &tree, &mut drafts);
        Ok(Some(drafts))
    }
}
