//! The kinds of file, and what each allows at a word.

mod ale;
mod atl;
mod contracts;
mod derived;
pub(crate) mod descriptor;
mod emfatic;
mod grammar;
pub(crate) mod markup;
mod model_text;
mod rules;
pub(crate) mod short_test;
mod standard_test;
pub(crate) mod view;
mod xmi;

use language::Language;
use script::{Dialect, Ty};
use syntax::{Lexicon, Source, Token, path};

use crate::cursor::Cursor;
use crate::knowledge::Knowledge;
use crate::{Entry, glossary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Model,
    Xmi,
    Suite,
    Descriptor,
    Emfatic,
    Ecore,
    Ale,
    Grammar,
    Interface,
    Rules,
    View,
    Mutator,
    Relations,
    Processor,
    Recipe,
    Json,
    Atl,
    Contracts,
}

const EXTENSIONS: &[(&str, Format)] = &[
    ("tdl", Format::Suite),
    ("tdlan2", Format::Suite),
    ("dsl", Format::Descriptor),
    ("emf", Format::Emfatic),
    ("ecore", Format::Ecore),
    ("ale", Format::Ale),
    ("grammar", Format::Grammar),
    ("bi", Format::Interface),
    ("cov", Format::Rules),
    ("view", Format::View),
    ("mutator", Format::Mutator),
    ("gotten", Format::Relations),
    ("processor", Format::Processor),
    ("followup", Format::Recipe),
    ("json", Format::Json),
    ("atl", Format::Atl),
    ("ocl", Format::Contracts),
];

pub(crate) const PLAIN: Lexicon = Lexicon {
    line_comments: &["//"],
    symbols: &["+=", "?=", "::", "->"],
};

impl Format {
    pub(crate) fn of(source: &Source) -> Format {
        let known = EXTENSIONS
            .iter()
            .find(|(own, _)| path::has_extension(&source.path, own));
        match (
            known.map(|&(_, format)| format),
            model::is_xml(&source.text),
        ) {
            (Some(Format::Emfatic), true) => Format::Ecore,
            (Some(format), _) => format,
            (None, true) => Format::Xmi,
            (None, false) => Format::Model,
        }
    }

    /// Whether it is part of a language, as opposed to being written in one.
    pub(crate) fn defines_language(self) -> bool {
        !matches!(
            self,
            Format::Model | Format::Xmi | Format::Suite | Format::Atl | Format::Contracts
        )
    }

    /// Whether a [`crate::RelationsAssistant`] answers for it.
    pub(crate) fn is_of_relations(self) -> bool {
        matches!(self, Format::Relations | Format::Processor | Format::Recipe)
    }

    /// XML and properties have none, and find their own words.
    pub(crate) fn tokens(self, text: &str, language: Option<&Language>) -> Vec<Token> {
        let lexicon = match (self, language) {
            (Format::Xmi | Format::Ecore | Format::Descriptor, _) => return Vec::new(),
            (Format::Model, Some(language)) => return language.grammar().tokens(text),
            (Format::Suite | Format::View, _) => tdl::lexicon(),
            (Format::Ale, _) => Dialect::Aql.lexicon(),
            (Format::Atl, _) => Dialect::Atl.lexicon(),
            (Format::Contracts, _) => Dialect::Ocl.lexicon(),
            _ if self.is_of_relations() => metamorphic::lexicon(),
            _ => PLAIN,
        };
        syntax::tokenize(text, &lexicon).collect()
    }

    /// The sections of the glossary that hold its keywords.
    pub(crate) fn keywords(self) -> &'static [&'static str] {
        match self {
            Format::Suite => &[
                "suite",
                "statements",
                "test words",
                "declarations",
                "standard",
                "operators",
            ],
            Format::Emfatic => &[
                "emfatic declarations",
                "emfatic members",
                "emfatic supertypes",
                "emfatic types",
            ],
            Format::Ale => &[
                "ale declarations",
                "ale members",
                "ale statements",
                "ale functions",
                "ale types",
                "operands",
                "operators",
            ],
            Format::Grammar => &["grammar declarations", "grammar words", "grammar terminals"],
            Format::Interface => &["interface"],
            Format::Rules => &[
                "rules declarations",
                "rules",
                "rules words",
                "rules of 2022",
            ],
            Format::View => &["view declarations", "view rules", "operands", "operators"],
            Format::Mutator => &["mutator"],
            Format::Recipe => &["follow-up words"],
            Format::Relations => &[
                "relations sections",
                "relations inputs",
                "relations formulas",
                "operands",
                "operators",
            ],
            Format::Processor => &[
                "processor declarations",
                "processor parts",
                "statements",
                "operands",
                "operators",
            ],
            Format::Atl => &[
                "atl header",
                "atl declarations",
                "atl words",
                "atl parts",
                "atl statements",
                "atl operands",
                "operators",
            ],
            Format::Contracts => &["contract variables", "operands", "operators"],
            _ => &[],
        }
    }

    /// What can stand at the cursor. It may narrow the word down, as to a name inside a string.
    pub(crate) fn offers(self, knowledge: &mut Knowledge, cursor: &mut Cursor) -> Vec<Entry> {
        let offers = match self {
            Format::Xmi => xmi::in_model(knowledge, cursor),
            Format::Ecore => xmi::in_metamodel(knowledge, cursor),
            Format::Descriptor => descriptor::offers(knowledge, cursor),
            Format::Suite => short_test::offers(knowledge, cursor),
            Format::Rules => rules::offers(knowledge, cursor),
            Format::Atl => atl::offers(knowledge, cursor),
            Format::Contracts => contracts::offers(knowledge, cursor),
            Format::Json | Format::Relations | Format::Processor | Format::Recipe => None,
            _ if !cursor.is_name() => None,
            Format::Model => model_text::offers(knowledge, cursor),
            Format::Emfatic => Some(emfatic::offers(knowledge, cursor)),
            Format::Ale => Some(ale::offers(knowledge, cursor)),
            Format::Grammar => Some(grammar::offers(knowledge, cursor)),
            Format::Interface => Some(emfatic::in_interface(knowledge, cursor)),
            Format::View => Some(view::offers(knowledge, cursor)),
            Format::Mutator => Some(self.any_word(knowledge)),
        };
        offers.unwrap_or_default()
    }

    pub(crate) fn explain(self, knowledge: &mut Knowledge, cursor: &mut Cursor) -> Option<Entry> {
        if self == Format::Model {
            return model_text::explain(knowledge, cursor);
        } else if self == Format::Atl {
            return atl::explain(knowledge, cursor);
        } else if self == Format::Contracts {
            return contracts::explain(knowledge, cursor);
        } else if self == Format::Xmi
            && let Some(target) = xmi::target(knowledge, cursor)
        {
            return Some(target);
        }
        let offers = self.offers(knowledge, cursor);
        let word = Some(cursor.written()).filter(|word| !word.is_empty())?;
        let spelt = |entries: Vec<Entry>| entries.into_iter().find(|entry| entry.is_named(word));
        let declared = self
            .defines_language()
            .then(|| declared(knowledge, cursor))
            .flatten();
        let is_member = matches!(cursor.before(1), "." | "->");
        let is_free =
            cursor.is_name() && !cursor.tokens.is_empty() && !is_member && self != Format::Json;
        declared.or_else(|| spelt(offers)).or_else(|| {
            let mut others = is_free.then(|| self.any_word(knowledge))?;
            // Out of its place, a feature's name could be that of any class, or of a variable.
            others.retain(|entry| entry.kind != "feature");
            spelt(others)
        })
    }

    fn any_word(self, knowledge: &Knowledge) -> Vec<Entry> {
        let keywords = self
            .keywords()
            .iter()
            .flat_map(|section| glossary::entries(section));
        let names = [
            knowledge.classes(),
            knowledge.enums(),
            knowledge.possible_features(&Ty::Any),
        ];
        keywords.chain(names.into_iter().flatten()).collect()
    }
}

/// What the word declares. An event leads on to the operation that it is tied to.
fn declared(knowledge: &Knowledge, cursor: &Cursor) -> Option<Entry> {
    let (metamodel, program, interface) = (
        &knowledge.metamodel,
        &knowledge.program,
        &knowledge.interface,
    );
    let holds = |span| knowledge.holds(span, cursor);
    let class = metamodel.class_ids().find(|&id| holds(metamodel[id].span));
    let feature = metamodel
        .feature_ids()
        .find(|&id| holds(metamodel[id].span));
    let operation = program
        .function_ids()
        .find(|&id| holds(Some(program[id].span)));
    let event = interface
        .ids()
        .find(|&id| holds(interface[id].span))
        .map(|id| Entry {
            definition: knowledge.handler(id).map(|own| program[own].span),
            ..knowledge.event(id)
        });
    (class.map(|id| knowledge.class(id)))
        .or(feature.map(|id| knowledge.feature(id)))
        .or(operation.map(|id| knowledge.operation(id)))
        .or(event)
}
