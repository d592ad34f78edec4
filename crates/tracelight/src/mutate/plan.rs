//! Works out which mutants there are to try.

use std::sync::OnceLock;

use language::{Fuel, Language};
use mutation::{Bench, Brood, Edit, Generator, Operator};
use syntax::{Diagnostic, FileId, Sources, path};

use super::texts::Splice;
use super::trial::Fate;
use super::{MutationSetup, ready};
use crate::{Error, Workspace};

/// What applying one operator takes from a slice.
const OPERATOR_FUEL: i64 = 500_000;

pub(crate) struct Plan {
    /// It has surveyed the tests, unless the mutants are ready-made.
    pub(super) bench: Bench,
    pub(super) groups: Vec<Group>,
    /// A mutant's id is its position here, from 1.
    pub(crate) candidates: Vec<Candidate>,
}

/// An operator, or a folder of ready-made mutants.
pub(super) struct Group {
    pub(super) name: String,
    pub(super) description: String,
    pub(super) sampled_from: Option<u64>,
}

pub(crate) struct Candidate {
    pub(super) group: usize,
    pub(super) file: String,
    pub(crate) origin: Origin,
    pub(super) fate: OnceLock<Fate>,
    /// How its text differs, once somebody has asked.
    pub(super) splice: OnceLock<Option<Splice>>,
}

pub(crate) enum Origin {
    Edit(Edit),
    File(String),
}

pub(super) struct Planner {
    bench: Bench,
    setup: MutationSetup,
    /// The paths of the ready-made mutants.
    files: Vec<String>,
    operators: Vec<Operator>,
    generator: Generator,
    /// One for each operator so far.
    broods: Vec<Brood>,
}

/// The operators in some files, or else in the language's. Nothing stands for the generic ones.
pub(crate) fn load_operators(
    sources: &mut Sources,
    paths: &[String],
    language: &Language,
    descriptor: FileId,
) -> Result<Option<Vec<Operator>>, Vec<Diagnostic>> {
    let own = language.descriptor.mutation_operators.iter();
    let wanted: Vec<_> = match paths {
        [] => own
            .map(|own| {
                (
                    model::resolve_path(sources, descriptor, &own.text),
                    Some(own.span),
                )
            })
            .collect(),
        _ => paths.iter().map(|path| (path.clone(), None)).collect(),
    };
    let (mut operators, mut errors) = (Vec::new(), Vec::new());
    for (path, mention) in &wanted {
        if path == "generic" {
            operators.extend(mutation::generic_operators(&language.metamodel));
            continue;
        }
        let file = sources.load(path).map_err(|error| error.or_at(*mention))?;
        match mutation::parse_operators(file, &sources.get(file).text, &language.metamodel) {
            Ok(own) => operators.extend(own),
            Err(own) => errors.extend(own),
        }
    }
    match errors.is_empty() {
        true => Ok((!wanted.is_empty()).then_some(operators)),
        false => Err(errors),
    }
}

impl Planner {
    pub(super) fn new(
        workspace: &Workspace,
        setup: &MutationSetup,
        bench: Bench,
    ) -> Result<Planner, Error> {
        let (files, operators) = match (&setup.folder, &workspace.0.operators) {
            (Some(folder), _) => (ready::list(workspace, folder)?, Vec::new()),
            (None, Ok(Some(operators))) => (Vec::new(), operators.clone()),
            (None, Ok(None)) => (
                Vec::new(),
                mutation::generic_operators(&bench.language().metamodel),
            ),
            (None, Err(errors)) => return Err(workspace.0.error(errors.clone())),
        };
        Ok(Planner {
            generator: Generator::new(bench.model(), bench.document(), setup.seed),
            bench,
            setup: setup.clone(),
            files,
            operators,
            broods: Vec::new(),
        })
    }

    /// Gives the plan once there is one.
    pub(super) fn advance(&mut self, slice: &mut Fuel) -> Option<Plan> {
        if self.files.is_empty() && !self.bench.survey(slice) {
            return None;
        }
        for operator in &self.operators[self.broods.len()..] {
            if slice.is_spent() {
                return None;
            }
            self.broods
                .push(self.generator.brood(operator, self.setup.limit));
            slice.0 -= OPERATOR_FUEL;
        }
        let mut plan = Plan {
            bench: self.bench.clone(),
            groups: Vec::new(),
            candidates: Vec::new(),
        };
        Brood::share(&mut self.broods, self.setup.limit);
        for (operator, brood) in self.operators.iter().zip(self.broods.drain(..)) {
            plan.groups.push(Group {
                name: operator.name.clone(),
                description: operator.description.clone(),
                sampled_from: brood.sampled_from,
            });
            for edit in brood.edits {
                let file = format!(
                    "{}/Output{}.model",
                    operator.name,
                    plan.candidates.len() + 1
                );
                plan.add(file, Origin::Edit(edit));
            }
        }
        let folder = path::normalize(self.setup.folder.as_deref().unwrap_or_default());
        for path in self.files.drain(..) {
            let file = path::relative(&folder, &path);
            let name = path::parent(&file);
            if plan.groups.last().is_none_or(|last| last.name != name) {
                plan.groups.push(Group {
                    name: name.into(),
                    description: String::new(),
                    sampled_from: None,
                });
            }
            plan.add(file, Origin::File(path));
        }
        Some(plan)
    }
}

impl Plan {
    /// Adds a mutant to the latest group.
    fn add(&mut self, file: String, origin: Origin) {
        self.candidates.push(Candidate {
            group: self.groups.len() - 1,
            file,
            origin,
            fate: OnceLock::new(),
            splice: OnceLock::new(),
        });
    }
}
