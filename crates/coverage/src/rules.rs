//! Coverage rules: what they are, and how files become them.

mod ast;
mod imports;
mod lint;
mod parse;
mod resolve;

use std::sync::Arc;

use model::{ClassId, FeatureId, Metamodel};
use syntax::{Diagnostic, FileId, Name, Sources, Span, has_errors};

use crate::QueryChecker;

/// The rules of some files and of all that they import. A clone shares them.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    rules: Arc<[Rule]>,
    /// For each class, the rules that apply to its direct instances.
    by_class: Arc<[Vec<RuleId>]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RuleId(u32);

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) context: ClassId,
    pub(crate) condition: Option<Name>,
    pub(crate) effect: Effect,
    pub(crate) description: Option<String>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    /// A covered instance covers the values of this reference.
    Covers(FeatureId, Reading),
    /// An instance is covered by what it contains.
    CoveredBy(Quantity, Contents),
    Ignore {
        subtypes: bool,
    },
    IgnoreIf {
        inside: bool,
        containers: Vec<ClassId>,
    },
    Branches {
        queries: Vec<Name>,
        has_else: bool,
    },
}

/// Where the values of a reference come from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reading {
    AsLoaded,
    /// Runtime state, which has no value yet when the model is loaded.
    AfterRun,
    /// A derived reference, which only this query can work out.
    Derived(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    One,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contents {
    Children(FeatureId),
    /// At any depth, below one reference or below all.
    Descendants(Option<FeatureId>),
}

impl Rules {
    /// With no rules, an element is covered by its own steps alone.
    pub fn none() -> Rules {
        Rules::default()
    }

    /// Reads rule files and what they import, and gives the rules with their warnings. An import
    /// of `/PROJECT/file` is sought in the folder `root` first, and then above the importing file.
    pub fn load(
        sources: &mut Sources,
        files: &[FileId],
        root: &str,
        metamodel: &Metamodel,
        checker: &mut dyn QueryChecker,
    ) -> Result<(Rules, Vec<Diagnostic>), Vec<Diagnostic>> {
        let mut diagnostics = Vec::new();
        let mut rules = Vec::new();
        for file in imports::read_all(sources, files, root, &mut diagnostics) {
            rules.extend(resolve::file(&file, metamodel, checker, &mut diagnostics));
        }
        let applying = |class| {
            let numbered = (0..).map(RuleId).zip(&rules);
            let own = numbered.filter(|(_, rule)| rule.applies_to(class, metamodel));
            own.map(|(id, _)| id).collect()
        };
        let by_class = metamodel.class_ids().map(applying).collect();
        let rules = Rules {
            rules: rules.into(),
            by_class,
        };
        diagnostics.extend(lint::check(&rules, metamodel));
        if has_errors(&diagnostics) {
            Err(diagnostics)
        } else {
            Ok((rules, diagnostics))
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (RuleId, &Rule)> {
        (0..).map(RuleId).zip(self.rules.iter())
    }

    pub(crate) fn get(&self, id: RuleId) -> &Rule {
        &self.rules[id.0 as usize]
    }

    /// The rules for a direct instance of a class, whatever their conditions.
    pub(crate) fn of(&self, class: ClassId) -> impl Iterator<Item = (RuleId, &Rule)> {
        let ids = self.by_class.get(class.index()).into_iter().flatten();
        ids.map(|&id| (id, self.get(id)))
    }
}

impl Rule {
    fn applies_to(&self, class: ClassId, metamodel: &Metamodel) -> bool {
        match self.effect {
            Effect::Ignore { subtypes: false } => class == self.context,
            _ => metamodel.conforms(class, self.context),
        }
    }

    pub(crate) fn is_branching(&self) -> bool {
        matches!(self.effect, Effect::Branches { .. })
    }
}
