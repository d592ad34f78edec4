//! A compiled module.

use std::sync::Arc;

use model::{ClassId, Model};
use script::ast::Form;
use script::{FunctionId, Program, Ty};
use syntax::{Diagnostic, FileId, Severity, Sources, Span, has_errors, limits};

use crate::ast::{Helper, Module, descendants};
use crate::host::Service;
use crate::read::read_module;
use crate::rules::Family;
use crate::{Metamodels, Part, check, lower, metamodels, parse, record, rules};

/// The most models of one module, so that a set of them fits a number.
pub(crate) const MODELS: usize = 64;

/// The derived features of Ecore, which EMF computes in Java.
const ECORE_HELPERS: &str = include_str!("ecore.atl");

#[derive(Debug)]
pub struct Transformation {
    pub module: Module,
    pub metamodels: Arc<Metamodels>,
    pub warnings: Vec<Diagnostic>,
    pub parts: Vec<Part>,
    pub(crate) parents: Vec<Option<usize>>,
    /// Helpers that the module does not write, and that are no parts of it.
    pub(crate) built_in: Vec<Helper>,
    /// Whether it asks for IDs, which are the fragments of the elements that have none.
    reads_ids: bool,
    pub(crate) program: Program,
    pub(crate) services: Vec<Service>,
    pub(crate) main: FunctionId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    Source,
    Target,
}

/// Some of a module's models, with one bit for each by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ModelSet(pub(crate) u64);

impl Transformation {
    /// `given` has the path of a metamodel by its name. The others are looked for near the module.
    pub fn load(
        sources: &mut Sources,
        file: FileId,
        given: &[(String, String)],
    ) -> Result<Transformation, Vec<Diagnostic>> {
        let (module, missing) = read_module(sources, file)?;
        let metamodels = Metamodels::load(sources, &module, given)?;
        Transformation::compile(sources, module, missing, Arc::new(metamodels))
    }

    /// Another module for the same metamodels, which runs on the same models.
    pub fn variant(
        &self,
        sources: &mut Sources,
        file: FileId,
    ) -> Result<Transformation, Vec<Diagnostic>> {
        let (module, missing) = read_module(sources, file)?;
        let metamodels = |own: &Module| -> Vec<String> {
            let names = own.models().map(|model| model.metamodel.text.clone());
            names.chain([own.sources.len().to_string()]).collect()
        };
        if metamodels(&module) != metamodels(&self.module) {
            let message = format!("this has other metamodels than `{}`", self.module.name.text);
            return Err(Diagnostic::error(module.name.span, message).into());
        }
        Transformation::compile(sources, module, missing, Arc::clone(&self.metamodels))
    }

    /// The libraries that are `missing` are errors only if there are others, which they may explain.
    fn compile(
        sources: &mut Sources,
        module: Module,
        mut missing: Vec<Diagnostic>,
        metamodels: Arc<Metamodels>,
    ) -> Result<Transformation, Vec<Diagnostic>> {
        let mut problems = Vec::new();
        let parents = rules::parents(&module.rules, &mut problems);
        if !problems.is_empty() {
            return Err(problems);
        }
        let mut built_in = Vec::new();
        if let Some(name) = metamodels.ecore() {
            let text = ECORE_HELPERS.replace("Ecore!", &format!("{}!", syntax::quote(name, '"')));
            built_in = parse(sources.add("<Ecore's helpers>", &*text), &text)?.helpers;
        }
        built_in.extend(check::undeclared_attributes(&module, &mut problems));
        let mut program = Program::new(Arc::clone(&metamodels.metamodel));
        let text = &sources.get(module.name.span.file).text;
        program.short_circuits =
            metamodels::settings(text, "@atlcompiler").any(|own| own == "emftvm");
        let reads_ids = (module.expressions().flat_map(descendants)).any(|own| match &own.form {
            Form::Feature(_, name) => name.text == check::XMI_ID,
            Form::Call(call) => call.name.text == "getInstanceById",
            _ => false,
        });
        let mut compiled = Transformation {
            parts: record::parts(&module),
            reads_ids,
            module,
            metamodels,
            warnings: Vec::new(),
            parents,
            built_in,
            program,
            services: Vec::new(),
            main: FunctionId(0),
        };
        compiled.program.type_names = check::type_names(&compiled, &mut problems);
        let lowered = lower::lower(&compiled, &mut problems);
        (compiled.program, compiled.services, compiled.main) = lowered;
        check::members(&compiled, &mut problems);
        check::forgive_unused(&compiled.module, &mut problems);
        if !has_errors(&problems) {
            (missing.iter_mut()).for_each(|own| own.severity = Severity::Warning);
        }
        problems.append(&mut missing);
        // What several rules inherit is compiled for each of them.
        problems.sort_by_key(|problem| (problem.span, !problem.is_error()));
        problems.dedup_by_key(|problem| problem.span);
        if has_errors(&problems) {
            problems.retain(Diagnostic::is_error);
            problems.truncate(limits::DIAGNOSTICS);
            return Err(problems);
        }
        problems.truncate(limits::DIAGNOSTICS);
        compiled.warnings = problems;
        Ok(compiled)
    }

    pub fn parent(&self, rule: usize) -> Option<usize> {
        self.parents[rule]
    }

    /// The static type of the expression at a place, as the rule or helper there sees it.
    pub fn type_of(&self, span: Span) -> Option<&Ty> {
        self.program.types.as_ref()?.get(&span)
    }

    /// Whether a model on one side may have instances of a class.
    pub fn is_on(&self, class: ClassId, side: Side) -> bool {
        self.models_with(class).0 & self.models_on(side).0 != 0
    }

    /// Reads the source models, of which there is one file for each.
    pub fn read(&self, sources: &mut Sources, files: &[FileId]) -> Result<Model, Vec<Diagnostic>> {
        let mut model = model::read_xmi_files(sources, &self.metamodels.metamodel, files)?;
        // The files that they link to come after them, and one file may be several models.
        let own = files.iter().filter_map(|&file| model.document(file));
        let linked = (model.documents.iter()).filter(|document| !files.contains(&document.file));
        model.documents = own.chain(linked).cloned().collect();
        for (declared, document) in self.module.sources.iter().zip(&model.documents) {
            let (name, metamodel) = (&declared.name.text, &declared.metamodel.text);
            let class = |root| model.store.class(root);
            let is_own = |&root: &_| self.metamodels.has(metamodel, class(root));
            if let Some(&root) = document.roots.first()
                && !document.roots.iter().any(is_own)
            {
                let found = self.metamodels.name_of(class(root)).unwrap_or("another");
                let message =
                    format!("`{name}` is a model of `{metamodel}`, and this is of `{found}`");
                return Err(Diagnostic::error(model.span(root), message).into());
            }
        }
        if self.reads_ids {
            for document in model.documents.clone() {
                for (element, fragment) in model.fragments(&document) {
                    model.ids.entry(element).or_insert(fragment.into());
                }
            }
        }
        Ok(model)
    }

    pub(crate) fn family(&self) -> Family<'_> {
        Family {
            rules: &self.module.rules,
            parents: &self.parents,
        }
    }

    /// The built-in ones come first, so that the module's own override them.
    pub(crate) fn helpers(&self) -> impl Iterator<Item = &Helper> {
        self.built_in.iter().chain(&self.module.helpers)
    }

    /// The place among the helpers of an attribute of the module.
    pub(crate) fn module_attribute(&self, name: &str) -> Option<usize> {
        let is_it = |own: &Helper| lower::is_module_attribute(own) && own.name.text == name;
        let found = self.helpers().enumerate().filter(|(_, own)| is_it(own));
        Some(found.last()?.0)
    }

    pub(crate) fn models_on(&self, side: Side) -> ModelSet {
        let is_source = |model| model < self.module.sources.len();
        let models = 0..self.module.models().count();
        ModelSet::of(models.filter(|&model| is_source(model) == (side == Side::Source)))
    }

    pub(crate) fn models_with(&self, class: ClassId) -> ModelSet {
        let models = self.module.models().enumerate();
        let having = models.filter(|(_, own)| self.metamodels.has(&own.metamodel.text, class));
        ModelSet::of(having.map(|(model, _)| model))
    }
}

impl ModelSet {
    pub(crate) fn of(models: impl IntoIterator<Item = usize>) -> ModelSet {
        ModelSet(models.into_iter().fold(0, |set, model| set | 1 << model))
    }

    pub(crate) fn models(self) -> impl Iterator<Item = usize> {
        (0..MODELS).filter(move |model| self.0 >> model & 1 == 1)
    }
}
