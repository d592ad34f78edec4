//! A `.gotten` program with its metamodels and models, loaded and checked.

mod domain;
mod languages;
mod places;
mod specimens;

use language::Budget;
use syntax::{Diagnostic, FileId, Name, Sources, Span, has_errors, path};

use crate::ast::{Declared, Formula, Program};
use crate::check::Checker;
use crate::{Profile, Relation, Sort, Term, sketch};
pub use domain::{Domain, InputFeature};
pub use languages::Languages;
pub use specimens::{Origin, Specimen};

pub struct Project {
    pub file: FileId,
    /// The folder from which reports and outputs files name models.
    pub root: String,
    /// One for each `metamodel` line.
    pub domains: Vec<Domain>,
    pub outputs: Vec<Declared>,
    pub metadata: Vec<Declared>,
    pub relations: Vec<Relation>,
    pub warnings: Vec<Diagnostic>,
}

impl Project {
    /// Without a `root`, it is the folder in which the program's Eclipse paths turn out to start,
    /// or else the program's own.
    pub fn load(
        sources: &mut Sources,
        file: FileId,
        root: Option<&str>,
        languages: &mut Languages,
        budget: Budget,
    ) -> Result<Project, Vec<Diagnostic>> {
        let (program, errors) = sketch(file, &sources.get(file).text);
        let mut problems = stop_at_errors(errors)?;
        problems.extend(clashes(&program));
        if program.metamodels.is_empty() {
            let error = Diagnostic::error(Span::new(file, 0..0), "the program names no metamodel");
            return Err(error
                .hint(r#"begin with `metamodel NAME "PATH"` and `models "FOLDER"`"#)
                .into());
        }
        let (mut project, errors) = Project::outline(sources, file, &program, root, languages);
        problems.extend(errors);
        if project.domains.len() < program.metamodels.len() {
            return Err(problems);
        }
        problems.extend(project.add_features(&program, budget));
        problems.extend(project.add_relations(sources, &program));
        let mut problems = stop_at_errors(problems)?;
        for (index, written) in program.metamodels.iter().enumerate() {
            let specimens =
                project.specimens(sources, index, written.folder.span, budget, &mut problems);
            project.domains[index].specimens = specimens;
        }
        project.warnings = stop_at_errors(problems)?;
        Ok(project)
    }

    /// Only the metamodels, as far as they can be read, which is all that an editor needs.
    pub fn outline(
        sources: &mut Sources,
        file: FileId,
        program: &Program,
        root: Option<&str>,
        languages: &mut Languages,
    ) -> (Project, Vec<Diagnostic>) {
        let mut project = Project {
            file,
            root: root.map_or_else(|| places::root(sources, file, program), path::normalize),
            domains: Vec::new(),
            outputs: program.outputs.clone(),
            metadata: program.metadata.clone(),
            relations: Vec::new(),
            warnings: Vec::new(),
        };
        let mut problems = Vec::new();
        for written in &program.metamodels {
            match Domain::load(sources, &project, written, languages) {
                Ok((domain, warnings)) => {
                    project.domains.push(domain);
                    problems.extend(warnings);
                }
                Err(errors) => problems.extend(errors),
            }
        }
        (project, problems)
    }

    /// Checks a further formula over the program's features.
    pub fn check(&self, formula: &Formula) -> Result<(Term, Sort), Diagnostic> {
        let mut checker = Checker::new(&self.domains, &self.outputs);
        let checked = checker.term(formula)?;
        if !checker
            .masks
            .iter()
            .eq(self.domains.iter().map(|own| &own.masks))
        {
            let message = "`sameExcept` can be used here only as one of the relations uses it";
            return Err(Diagnostic::error(formula.span, message));
        }
        Ok(checked)
    }

    /// What reports call the file at a path.
    pub fn name(&self, path: &str) -> String {
        path::relative(&self.root, path)
    }

    /// The models of a test case, which has the position of one in each domain.
    pub fn models<'a>(&'a self, case: &'a [usize]) -> impl Iterator<Item = &'a Specimen> {
        self.domains
            .iter()
            .zip(case)
            .map(|(domain, &index)| &domain.specimens[index])
    }

    pub fn profiles<'a>(&'a self, case: &'a [usize]) -> Vec<&'a Profile> {
        self.models(case).map(|own| &own.profile).collect()
    }

    pub fn output(&self, name: &str) -> Option<usize> {
        self.outputs.iter().position(|own| own.name.text == name)
    }

    fn add_features(&mut self, program: &Program, budget: Budget) -> Vec<Diagnostic> {
        let mut problems = Vec::new();
        let names: Vec<&str> = program
            .metamodels
            .iter()
            .map(|own| own.name.text.as_str())
            .collect();
        for block in &program.inputs {
            let index = match &block.metamodel {
                Some(Name { text, span }) => {
                    names.iter().position(|own| own == text).ok_or_else(|| {
                        Diagnostic::error(*span, format!("there is no metamodel `{text}`"))
                            .suggest(text, &names)
                    })
                }
                None if names.len() == 1 => Ok(0),
                None => Err(Diagnostic::error(
                    block.keyword,
                    "say which metamodel these features are of",
                )
                .hint(format!("write it as in `{} input Features`", names[0]))),
            };
            match index {
                Ok(index) => {
                    problems.extend(self.domains[index].add_features(&block.features, budget))
                }
                Err(error) => problems.push(error),
            }
        }
        for domain in &self.domains {
            let inputs = domain.features.iter().map(|own| &own.name);
            let names = inputs.chain(self.outputs.iter().map(|own| &own.name));
            problems.extend(repeated("feature", names, str::to_owned));
        }
        problems.dedup();
        problems
    }

    fn add_relations(&mut self, sources: &Sources, program: &Program) -> Vec<Diagnostic> {
        let (mut checker, mut problems) = (Checker::new(&self.domains, &self.outputs), Vec::new());
        for written in &program.relations {
            match checker.relation(sources, written) {
                Ok(relation) => {
                    if relation.outputs.iter().all(Vec::is_empty) {
                        let message =
                            "this relation reads no output feature, so it tests no processor";
                        problems.push(Diagnostic::warning(relation.name.span, message));
                    }
                    self.relations.push(relation);
                }
                Err(error) => problems.push(error),
            }
        }
        let masks = checker.masks;
        self.domains
            .iter_mut()
            .zip(masks)
            .for_each(|(domain, masks)| domain.masks = masks);
        problems
    }
}

/// Gives the warnings, if that is all there is.
fn stop_at_errors(problems: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
    if has_errors(&problems) {
        Err(problems)
    } else {
        Ok(problems)
    }
}

fn clashes(program: &Program) -> Vec<Diagnostic> {
    let metamodels = program.metamodels.iter();
    let variables = repeated(
        "variable",
        metamodels.clone().flat_map(|own| &own.variables),
        str::to_owned,
    );
    let hint = "give each metamodel variables of its own, as in `with w1, w2`";
    let mut errors: Vec<Diagnostic> = variables.into_iter().map(|own| own.hint(hint)).collect();
    errors.dedup_by_key(|error| error.span);
    errors.extend(repeated(
        "metamodel",
        metamodels.map(|own| &own.name),
        str::to_owned,
    ));
    // The folder of a relation's follow-ups has its name in lower case.
    errors.extend(repeated(
        "relation",
        program.relations.iter().map(|own| &own.name),
        str::to_lowercase,
    ));
    errors
}

fn repeated<'a>(
    what: &str,
    names: impl Iterator<Item = &'a Name>,
    key: fn(&str) -> String,
) -> Vec<Diagnostic> {
    let mut seen = rustc_hash::FxHashMap::default();
    let clash = |name: &'a Name| {
        let earlier: &Name = seen.insert(key(&name.text), name)?;
        let message = format!("there is a {what} `{}` already", earlier.text);
        Some(Diagnostic::error(name.span, message).note(earlier.span, "it is declared here"))
    };
    names.filter_map(clash).collect()
}
