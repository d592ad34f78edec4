//! Colours for an editor, from the lexers that the parsers use.

use syntax::{Token, TokenKind};

use crate::Workspace;
use crate::report::{Highlight, HighlightKind};

impl Workspace {
    /// The tokens to colour in the suite or in a text model. It works while they have errors.
    pub fn highlights(&self, path: &str) -> Vec<Highlight> {
        let contents = &*self.0;
        let (Some(file), Some(language)) = (contents.sources.find_latest(path), &contents.language)
        else {
            return Vec::new();
        };
        let text = &contents.sources.get(file).text;
        if Some(file) == contents.suite_file {
            let lexicon = tdl::lexicon();
            return classify(text, syntax::tokenize(text, &lexicon), |word| {
                tdl::is_keyword(word, &language.interface)
            });
        } else if model::is_xml(text) {
            return Vec::new();
        }
        classify(text, language.grammar().tokens(text), |word| {
            language.grammar().is_keyword(word)
        })
    }
}

fn classify(
    text: &str,
    tokens: impl IntoIterator<Item = Token>,
    is_keyword: impl Fn(&str) -> bool,
) -> Vec<Highlight> {
    let highlight = |Token { kind, start, end }| {
        let word = text.get(start as usize..end as usize)?;
        let kind = match kind {
            TokenKind::Name => is_keyword(word).then_some(HighlightKind::Keyword)?,
            TokenKind::Integer | TokenKind::Real => HighlightKind::Number,
            TokenKind::Unclosed if word.starts_with('/') => HighlightKind::Comment,
            TokenKind::String | TokenKind::Unclosed => HighlightKind::String,
            TokenKind::Comment => HighlightKind::Comment,
            TokenKind::Symbol | TokenKind::End => HighlightKind::Symbol,
        };
        Some(Highlight { start, end, kind })
    };
    tokens.into_iter().filter_map(highlight).collect()
}
