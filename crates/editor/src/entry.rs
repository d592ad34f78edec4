//! What a word can stand for, told in plain words.

mod behaviour;
mod comment;
mod element;

use std::collections::BTreeSet;

use model::{Annotation, ClassId, EnumId, FeatureId, LiteralId, Type};
use notation::words;
use script::Ty;
use syntax::Span;

use crate::cursor::{Cursor, name_of};
use crate::knowledge::Knowledge;

#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// The word, as it is written.
    pub label: String,
    /// What to type if that is more than the label. Gaps stand between `‹` and `›`.
    pub insert: Option<String>,
    /// Such as `keyword`, `type`, `feature`, `operation`, `event`, `element` or `variable`.
    pub kind: &'static str,
    /// Its type, class or signature.
    pub detail: String,
    /// A sentence or two, with names in backticks.
    pub about: String,
    /// What its author wrote about it.
    pub comment: Option<String>,
    pub definition: Option<Span>,
    /// Whether it is allowed here but seldom meant.
    pub rare: bool,
}

impl Entry {
    pub(crate) fn new(
        kind: &'static str,
        label: impl Into<String>,
        about: impl Into<String>,
    ) -> Entry {
        Entry {
            kind,
            label: label.into(),
            about: about.into(),
            ..Entry::default()
        }
    }

    pub(crate) fn labelled(self, label: impl Into<String>) -> Entry {
        Entry {
            label: label.into(),
            insert: None,
            ..self
        }
    }

    /// Makes some text follow the label when it is chosen.
    pub(crate) fn then(self, rest: &str) -> Entry {
        Entry {
            insert: Some(format!("{}{rest}", self.label)),
            ..self
        }
    }

    pub(crate) fn rare(self) -> Entry {
        Entry { rare: true, ..self }
    }

    pub(crate) fn is_named(&self, word: &str) -> bool {
        name_of(&self.label) == name_of(word)
    }
}

/// Of the entries with one label, the first.
pub(crate) fn distinct(mut entries: Vec<Entry>) -> Vec<Entry> {
    let mut seen = BTreeSet::new();
    entries.retain(|entry| seen.insert(entry.label.clone()));
    entries
}

/// If what would follow a word is there already, choosing an entry types only its label.
pub(crate) fn fit(entries: &mut [Entry], cursor: &Cursor) {
    let rest = cursor.text[cursor.word.end..].trim_start_matches(' ');
    if rest.starts_with(['(', '=', ':']) {
        entries.iter_mut().for_each(|entry| entry.insert = None);
    }
}

impl Knowledge {
    pub(crate) fn class(&self, id: ClassId) -> Entry {
        let class = &self.metamodel[id];
        let above = class
            .supertypes
            .iter()
            .map(|&own| format!("`{}`", self.metamodel[own].name));
        let above = above.collect::<Vec<_>>().join(" and of ");
        let mut about = match above.is_empty() {
            true => "A kind of element.".to_owned(),
            false => format!("A kind of {above}."),
        };
        if class.is_abstract {
            about += " It only groups other kinds.";
        }
        if self.metamodel.is_runtime_only(id) {
            about += " It exists only while a model runs.";
        }
        let features: Vec<&str> = self.metamodel.feature_names(id).collect();
        if !features.is_empty() {
            about += &format!(" It has `{}`.", features.join("`, `"));
        }
        Entry {
            detail: if class.is_abstract {
                "abstract class"
            } else {
                "class"
            }
            .into(),
            comment: self.documentation(&class.annotations, class.span),
            definition: class.span,
            ..Entry::new("type", &class.name, about)
        }
    }

    pub(crate) fn classes(&self) -> Vec<Entry> {
        self.metamodel
            .class_ids()
            .map(|id| self.class(id))
            .collect()
    }

    pub(crate) fn enums(&self) -> Vec<Entry> {
        self.metamodel
            .enum_ids()
            .map(|id| self.enumeration(id))
            .collect()
    }

    /// The classes that an element of a type can have in a file.
    pub(crate) fn concrete_classes(&self, ty: Type) -> impl Iterator<Item = ClassId> {
        let metamodel = &self.metamodel;
        metamodel.class_ids().filter(move |&id| {
            metamodel.fits(id, ty) && !metamodel[id].is_abstract && !metamodel.is_runtime_only(id)
        })
    }

    fn enumeration(&self, id: EnumId) -> Entry {
        let of = &self.metamodel[id];
        let literals = of
            .literals
            .iter()
            .map(|&own| format!("`{}`", self.metamodel[own].name));
        Entry {
            detail: "enum".into(),
            comment: self.comment(of.span),
            definition: of.span,
            ..Entry::new(
                "type",
                &of.name,
                format!("A choice of {}.", words::any_of(literals)),
            )
        }
    }

    pub(crate) fn literal(&self, id: LiteralId) -> Entry {
        let (name, of) = (
            &self.metamodel[id].name,
            &self.metamodel[self.metamodel[id].owner],
        );
        Entry {
            detail: of.name.clone(),
            definition: of.span,
            ..Entry::new(
                "value",
                name,
                format!("One of the values of `{}`.", of.name),
            )
        }
    }

    /// All the values of a type that has few.
    pub(crate) fn values(&self, ty: &Ty) -> Vec<Entry> {
        match *ty {
            Ty::Enum(of) => self.metamodel[of]
                .literals
                .iter()
                .map(|&own| self.literal(own))
                .collect(),
            Ty::Boolean => ["true", "false"]
                .map(|word| Entry::new("value", word, "A truth value."))
                .into(),
            _ => Vec::new(),
        }
    }

    /// A clause such as "holds text".
    pub(crate) fn role(&self, id: FeatureId) -> String {
        let (metamodel, feature) = (&*self.metamodel, &self.metamodel[id]);
        let verb = match feature.is_reference() {
            _ if feature.containment => "contains",
            _ if metamodel.is_container(id) => "lies in",
            true => "refers to",
            false => "holds",
        };
        format!("{verb} {}", self.in_words(&Ty::of_feature(metamodel, id)))
    }

    pub(crate) fn feature(&self, id: FeatureId) -> Entry {
        let (metamodel, feature) = (&*self.metamodel, &self.metamodel[id]);
        let mut about = format!(
            "A feature of `{}` that {}.",
            metamodel[feature.owner].name,
            self.role(id)
        );
        if feature.dynamic {
            about += " It changes during a run.";
        } else if feature.derived {
            about += " It is worked out from other features.";
        }
        Entry {
            detail: Ty::of_feature(metamodel, id).show(metamodel),
            comment: self.documentation(&feature.annotations, feature.span),
            definition: feature.span,
            ..Entry::new("feature", &feature.name, about)
        }
    }

    /// The features of a class that pass a test.
    pub(crate) fn features(&self, class: ClassId, test: impl Fn(FeatureId) -> bool) -> Vec<Entry> {
        let all = self.metamodel.features_of(class).iter().copied();
        all.filter(|&id| test(id))
            .map(|id| self.feature(id))
            .collect()
    }

    /// The features of a type, and then those that only some of its values have.
    pub(crate) fn possible_features(&self, ty: &Ty) -> Vec<Entry> {
        let metamodel = &*self.metamodel;
        let mut entries = match *ty {
            Ty::Class(class) => self.features(class, |_| true),
            _ => Vec::new(),
        };
        let others = metamodel
            .feature_ids()
            .filter(|&id| ty.may_fit(&Ty::Class(metamodel[id].owner), metamodel));
        entries.extend(others.map(|id| self.feature(id).rare()));
        entries
    }

    /// What is written about a class, or else about the nearest one that it extends.
    pub(crate) fn class_comment(&self, class: ClassId) -> Option<String> {
        let mut lineage = self
            .metamodel
            .lineage(class)
            .iter()
            .map(|&own| &self.metamodel[own]);
        lineage.find_map(|own| self.documentation(&own.annotations, own.span))
    }

    pub(crate) fn in_words(&self, ty: &Ty) -> String {
        match ty {
            Ty::Boolean => "`true` or `false`".into(),
            Ty::Integer => "a whole number".into(),
            Ty::Real => "a number".into(),
            Ty::Text => "text".into(),
            Ty::Element => "an element of any class".into(),
            Ty::List(_, item) if **item == Ty::Any => "any number of values".into(),
            Ty::List(_, item) => format!("any number of `{}`", item.show(&self.metamodel)),
            Ty::Any | Ty::Void => "any value".into(),
            _ => format!("one `{}`", ty.show(&self.metamodel)),
        }
    }

    /// Ecore keeps its comments in annotations.
    fn documentation(&self, annotations: &[Annotation], name: Option<Span>) -> Option<String> {
        let mut details = annotations.iter().flat_map(|own| &own.details);
        let written = details.find(|(key, _)| key == "documentation");
        written
            .map(|(_, text)| text.text.clone())
            .or_else(|| self.comment(name))
    }

    pub(crate) fn comment(&self, name: Option<Span>) -> Option<String> {
        let name = name?;
        comment::about(&self.sources.get(name.file).text, name.start as usize)
    }
}

pub(crate) fn arguments(each: impl Iterator<Item = String>) -> String {
    format!("({})", each.collect::<Vec<_>>().join(", "))
}

pub(crate) fn capital(text: &str) -> String {
    let mut characters = text.chars();
    characters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(characters)
        .collect()
}
