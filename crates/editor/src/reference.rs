//! A language's reference, worked out from its grammar, its events and its metamodel.

use language::EventKind;
use model::Model;
use notation::words;

use crate::cursor::spell;
use crate::entry::capital;
use crate::format::short_test::use_of;
use crate::glossary;
use crate::knowledge::Knowledge;

#[derive(Clone, Debug)]
pub struct Section {
    pub title: &'static str,
    pub introduction: &'static str,
    pub forms: Vec<Form>,
}

#[derive(Clone, Debug)]
pub struct Form {
    /// Gaps stand between `‹` and `›`.
    pub text: String,
    pub about: String,
    pub place: Place,
}

/// Where a form is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Model,
    /// In a model, were it text and not XMI.
    Notation,
    /// A whole test.
    Suite,
    /// A line of a test.
    Test,
    Condition,
    /// In an ATL module.
    Module,
    /// In a file of contracts.
    Contracts,
}

pub(crate) fn of_transformations() -> Vec<Section> {
    let section = |title, introduction, glossary, place| {
        let forms = glossary::forms(glossary).into_iter();
        Section {
            title,
            introduction,
            forms: forms
                .map(|(text, about)| Form { text, about, place })
                .collect(),
        }
    };
    vec![
        section(
            "Rules and helpers",
            "A transformation in ATL says what each source element becomes.",
            "atl forms",
            Place::Module,
        ),
        section(
            "Contracts",
            "A contract is a condition in OCL on an input and its result.",
            "contract forms",
            Place::Contracts,
        ),
    ]
}

/// Its forms go into several kinds of file, so none has a place to be inserted at.
pub(crate) fn of_relations() -> Vec<Section> {
    let section = |title, introduction, glossaries: &[&str]| {
        let forms = glossaries.iter().flat_map(|own| glossary::forms(own));
        let place = Place::Notation;
        Section {
            title,
            introduction,
            forms: forms
                .map(|(text, about)| Form { text, about, place })
                .collect(),
        }
    };
    vec![
        section(
            "Programs",
            "A `.gotten` file names the models, their features and the relations.",
            &["relations sections", "relations inputs", "relations types"],
        ),
        section(
            "Relations",
            "A relation says how the outputs of two test cases have to compare.",
            &["relations formulas", "relations sets"],
        ),
        section(
            "Processors",
            "A `.processor` file says how a test case is run.",
            &["processor declarations", "processor parts"],
        ),
        section(
            "Follow-ups",
            "A `.followup` file says which edits make the follow-ups for a relation.",
            &["follow-up words"],
        ),
    ]
}

pub(crate) fn sections(mut knowledge: Knowledge) -> Vec<Section> {
    let model = knowledge.model.and_then(|file| knowledge.sketch(file));
    let (knowledge, model) = (&knowledge, model.as_ref());
    let events = [
        (EventKind::Accepted, "send "),
        (EventKind::Exposed, "expect "),
    ];
    let conditions = glossary::forms("common OCL").into_iter();
    let is_xmi = knowledge
        .model
        .is_some_and(|file| model::is_xml(&knowledge.sources.get(file).text));
    let (place, introduction) = match is_xmi {
        true => (
            Place::Notation,
            "How the parts of a model are written once it is shown as text.",
        ),
        false => (Place::Model, "How the parts of a model are written."),
    };
    let sections = [
        ("Model", introduction, notation(knowledge, place)),
        (
            "Tests",
            "A test sets the model's state or sends it events, and says what should follow.",
            tests(knowledge),
        ),
        (
            "Events",
            "What a test can send to the model, and what it can expect back.",
            events
                .iter()
                .flat_map(|&(kind, keyword)| uses(knowledge, model, kind, keyword))
                .collect(),
        ),
        (
            "Verbs",
            "The statements that this language adds to tests.",
            uses(knowledge, model, EventKind::Verb, ""),
        ),
        (
            "State",
            "What changes as the model runs. A test can `set` it and `check` it.",
            model.map_or_else(Vec::new, |model| state(knowledge, model)),
        ),
        (
            "Conditions",
            "`check` takes a condition in OCL, the Object Constraint Language.",
            conditions
                .map(|(text, about)| Form {
                    text,
                    about,
                    place: Place::Condition,
                })
                .collect(),
        ),
    ];
    let sections = sections.into_iter().filter(|(.., forms)| !forms.is_empty());
    sections
        .map(|(title, introduction, forms)| Section {
            title,
            introduction,
            forms,
        })
        .collect()
}

fn notation(knowledge: &Knowledge, place: Place) -> Vec<Form> {
    let templates = knowledge
        .language
        .iter()
        .flat_map(|language| language.grammar().templates());
    let form = |template: notation::Template| {
        let class = knowledge.class(template.class);
        let mut about = format!("{}.", capital(&words::noun(&class.label)));
        if let Some(comment) = class.comment {
            about += &format!(" {comment}");
        }
        if !template.variants.is_empty() {
            about += &format!(" Also with `{}`.", template.variants.join("`, `"));
        }
        Form {
            text: template.text,
            about,
            place,
        }
    };
    templates.map(form).collect()
}

/// Only what the language can do: `send` needs events, and `run` a `@main`.
fn tests(knowledge: &Knowledge) -> Vec<Form> {
    let has = |kind| knowledge.events(kind).next().is_some();
    let runs = knowledge
        .program
        .functions
        .iter()
        .any(|own| own.tag("main").is_some());
    let statement = |(text, _): (String, String)| {
        let keyword = text.split_whitespace().next()?;
        let applies = match keyword {
            "send" => has(EventKind::Accepted),
            "expect" => has(EventKind::Exposed),
            "run" | "runAsync" => runs,
            _ => true,
        };
        let about = glossary::find(&["statements"], keyword)
            .filter(|_| applies)?
            .about;
        Some(Form {
            text,
            about,
            place: Place::Test,
        })
    };
    let test = glossary::forms("suite")
        .into_iter()
        .map(|(text, about)| Form {
            text,
            about,
            place: Place::Suite,
        });
    test.chain(
        glossary::forms("statement forms")
            .into_iter()
            .filter_map(statement),
    )
    .collect()
}

fn uses(knowledge: &Knowledge, model: Option<&Model>, kind: EventKind, keyword: &str) -> Vec<Form> {
    let form = |id| {
        let parameters = knowledge.interface[id].parameters.iter();
        let takes: Vec<String> = parameters.map(|(_, ty)| knowledge.in_words(ty)).collect();
        let takes = (!takes.is_empty()).then(|| format!("Takes {}.", takes.join(" and ")));
        let about: Vec<String> = knowledge
            .event(id)
            .comment
            .into_iter()
            .chain(takes)
            .collect();
        Form {
            text: format!("{keyword}{}", use_of(knowledge, id, model)),
            about: about.join(" "),
            place: Place::Test,
        }
    };
    knowledge.events(kind).map(form).collect()
}

/// Each dynamic feature that the root or a named element of the model has.
fn state(knowledge: &Knowledge, model: &Model) -> Vec<Form> {
    let (metamodel, store) = (&knowledge.metamodel, &model.store);
    let form = |id| {
        let feature: &model::Feature = &metamodel[id];
        let owner = match model.root().filter(|&root| store.is_a(root, feature.owner)) {
            Some(_) => String::new(),
            None => format!(
                "‹{}›.",
                spell(
                    store
                        .instances(feature.owner)
                        .find_map(|own| store.name(own))?
                )
            ),
        };
        let comment = knowledge.feature(id).comment;
        let about = comment.unwrap_or_else(|| format!("It {}.", knowledge.role(id)));
        let test = if feature.is_many() {
            "->size() = ‹number›"
        } else {
            " = ‹value›"
        };
        Some(Form {
            text: format!("check {owner}{}{test}", feature.name),
            about,
            place: Place::Test,
        })
    };
    metamodel
        .feature_ids()
        .filter(|&id| metamodel[id].dynamic && !metamodel[id].is_internal())
        .filter_map(form)
        .collect()
}
