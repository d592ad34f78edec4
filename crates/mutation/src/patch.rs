//! An edit as a change of the model's own text, which keeps the author's comments and layout.
//!
//! The model is printed before and after the edit. What differs between the two prints is carried
//! over to the author's text, element by element, and the result is read back to make sure.

mod merge;
mod tokens;

use std::sync::Arc;

use language::{Budget, Language};
use model::{ElementId, Model};
use rustc_hash::FxHashSet;
use syntax::{Source, Sources};

use crate::Refusal;
use crate::bench::saved_elements;
use merge::Layout;
use tokens::{Content, Item, Text};

/// Writes the edits of one model into its text.
#[derive(Clone)]
pub struct Patcher {
    language: Arc<Language>,
    sources: Sources,
    budget: Budget,
    document: usize,
    source: Arc<Source>,
    written: Arc<Text>,
    printed: Arc<Text>,
}

/// How much of the author's spelling is given up. Comments stay in any case.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    ChangedTokens,
    ChangedElements,
    AllElements,
}

impl Patcher {
    /// Takes the model as it was loaded, and the index of the document that edits change.
    pub fn new(
        language: &Arc<Language>,
        sources: &Sources,
        unedited: &Model,
        document: usize,
        budget: Budget,
    ) -> Result<Patcher, Refusal> {
        let source = Arc::clone(sources.get(unedited.documents[document].file));
        let elements = saved_elements(unedited, document);
        let spans = elements.iter().map(|&own| (own, unedited.span(own)));
        let mut patcher = Patcher {
            written: Arc::new(Text::new(language.grammar(), &source.text, spans)),
            printed: Arc::default(),
            language: Arc::clone(language),
            sources: sources.clone(),
            budget,
            document,
            source,
        };
        patcher.printed = Arc::new(patcher.print(&mut patcher.opened(unedited))?);
        Ok(patcher)
    }

    /// The whole text of the file, with the edit in it.
    pub fn patch(&self, edited: &Model) -> Result<String, Refusal> {
        let mut edited = self.opened(edited);
        let wanted = self.print(&mut edited)?;
        let is_faithful = |text: &String| {
            (self.read(text)).is_ok_and(|twin| model::difference(&edited, &twin).is_none())
        };
        [
            Reach::ChangedTokens,
            Reach::ChangedElements,
            Reach::AllElements,
        ]
        .into_iter()
        .filter_map(|reach| self.write(&wanted, reach))
        .find(is_faithful)
        .ok_or_else(|| Refusal("the edited model has no text that reads back the same".into()))
    }

    /// Whether a patched text has had to spell out what the language's notation cannot say.
    pub(crate) fn adds_escapes(&self, text: &str) -> bool {
        let escapes = |text: &str| {
            let tokens = self.language.grammar().tokens(text).into_iter();
            tokens
                .filter(|own| text[own.start as usize..].starts_with('@'))
                .count()
        };
        !model::is_xml(text) && escapes(text) > escapes(&self.source.text)
    }

    /// The model as if the edited file had been opened, since that is the one that gets printed.
    fn opened(&self, model: &Model) -> Model {
        let mut model = model.clone();
        model.documents[..=self.document].rotate_right(1);
        model
    }

    fn print(&self, model: &mut Model) -> Result<Text, Refusal> {
        let text = if model::is_xml(&self.source.text) {
            let text = model::write_xmi(model, &self.sources, &self.source.path);
            // The file may declare an encoding that has no other characters.
            let spell = |own: char| match own.is_ascii() || self.source.text.contains(own) {
                true => own.to_string(),
                false => format!("&#x{:X};", u32::from(own)),
            };
            text.chars().map(spell).collect()
        } else {
            (self.language).print_model(model, &self.sources, self.budget)?
        };
        let twin = self.read(&text)?;
        let spans = saved_elements(&twin, 0)
            .into_iter()
            .map(|own| twin.span(own));
        let spans = saved_elements(model, 0).into_iter().zip(spans);
        Ok(Text::new(self.language.grammar(), &text, spans))
    }

    fn read(&self, text: &str) -> Result<Model, Refusal> {
        let mut sources = self.sources.clone();
        let file = sources.add(&self.source.path, text);
        Ok(self.language.read_model(&mut sources, file, self.budget)?)
    }

    /// There is no text if an element would stand in two places.
    fn write(&self, wanted: &Text, reach: Reach) -> Option<String> {
        let (mut text, mut met) = (String::new(), FxHashSet::default());
        let mut open = vec![self.items(None, "", wanted, reach).into_iter()];
        while let Some(items) = open.last_mut() {
            let Some(Item { lead, content }) = items.next() else {
                open.pop();
                continue;
            };
            text.push_str(&lead);
            match content {
                Content::Token(token) => {
                    let is_word = |own: char| own.is_alphanumeric() || own == '_';
                    if text.ends_with(is_word) && token.starts_with(is_word) {
                        text.push(' ');
                    }
                    text.push_str(&token);
                }
                Content::Child(child) => {
                    met.insert(child).then_some(())?;
                    let indent = tokens::last_indent(&text);
                    open.push(self.items(Some(child), indent, wanted, reach).into_iter());
                }
            }
        }
        Some(text + &self.written.tail)
    }

    /// The text of an element that starts on a line with this indentation, or of the whole file.
    fn items(&self, owner: Option<ElementId>, indent: &str, to: &Text, reach: Reach) -> Vec<Item> {
        let [written, printed, wanted] =
            [&*self.written, &*self.printed, to].map(|text| text.part(owner));
        let layout = Layout {
            indent,
            unit: &self.written.unit,
            line_break: self.written.line_break,
        };
        let (ours, theirs) = (layout.shifted(written), layout.restyled(wanted));
        match reach {
            _ if ours.is_empty() => theirs,
            Reach::ChangedTokens => merge::merge(&ours, &printed.items, &theirs),
            Reach::ChangedElements if printed.says_the_same(wanted) => ours,
            _ => merge::merge(&ours, &ours, &theirs),
        }
    }
}
