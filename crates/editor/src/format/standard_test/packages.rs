//! The names that a suite, the packages around it and the generated library declare.
//!
//! They are found by the words before them, so an error elsewhere in a file hides none.

use syntax::{Span, TokenKind, path};

use crate::cursor::{Cursor, Words};
use crate::knowledge::Knowledge;

pub(super) struct Declaration {
    pub(super) name: String,
    pub(super) what: What,
    /// The generated library is in no file.
    pub(super) span: Option<Span>,
}

#[derive(PartialEq)]
pub(super) enum What {
    Package,
    Type,
    Member,
    /// With its type.
    Instance(String),
    Configuration,
    Tester,
    Model,
    Gate,
}

impl Declaration {
    pub(super) fn ty(&self) -> Option<&str> {
        match &self.what {
            What::Instance(ty) => Some(ty),
            _ => None,
        }
    }
}

/// The suite's own come first, and the library's last.
pub(super) fn declarations(knowledge: &mut Knowledge, cursor: &Cursor) -> Vec<Declaration> {
    let lexicon = tdl::lexicon();
    let read = |file, text| scan(&Words::new(file, text, syntax::tokenize(text, &lexicon)));
    let mut all = scan(cursor);
    let mut paths = knowledge.sources.list(&knowledge.root);
    paths.retain(|own| path::has_extension(own, "tdl") || path::has_extension(own, "tdlan2"));
    let files: Vec<_> = paths
        .iter()
        .filter_map(|own| knowledge.sources.load(own).ok())
        .collect();
    for file in files.into_iter().filter(|&file| file != cursor.file) {
        let text = knowledge.sources.get(file).text.as_str();
        if !tdl::Suite::has_tests(text) {
            all.extend(read(file, text));
        }
    }
    let library = tdl::library(&knowledge.metamodel, &knowledge.interface, "");
    let generated = library.iter().flat_map(|own| read(cursor.file, &own.text));
    all.extend(generated.map(|own| Declaration { span: None, ..own }));
    all
}

fn scan(words: &Words) -> Vec<Declaration> {
    let declaration = |index: usize| {
        let (before, earlier) = (words.behind(index, 1), words.behind(index, 2));
        let what = match before {
            "Package" => What::Package,
            "Type" => What::Type,
            "Configuration" => What::Configuration,
            "Tester" => What::Tester,
            "SUT" => What::Model,
            "gate" => What::Gate,
            "(" | "," if words.at(index + 1) == "of" => What::Member,
            _ if before != "Annotation"
                && words.is(index.wrapping_sub(1), TokenKind::Name)
                && matches!(earlier, "" | ";" | "{" | "}")
                && matches!(words.at(index + 1), "(" | ";" | "with") =>
            {
                What::Instance(before.into())
            }
            _ => return None,
        };
        Some(Declaration {
            name: words.at(index).into(),
            what,
            span: Some(words.span(index)),
        })
    };
    (0..words.tokens.len())
        .filter(|&index| words.is(index, TokenKind::Name))
        .filter_map(declaration)
        .collect()
}
