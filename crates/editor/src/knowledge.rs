//! What is known of a language, whether or not its files have errors.

use std::sync::Arc;

use language::{Budget, Descriptor, Interface, Language};
use model::{Declarations, Metamodel, Model};
use script::Program;
use script::ast::Behavior;
use syntax::{Diagnostic, FileId, Name, Sources, Span, path};

use crate::cursor::Cursor;
use crate::module::{Models, Module};
use crate::{Assistant, forgive};

pub(crate) struct Knowledge {
    pub(crate) sources: Sources,
    pub(crate) metamodel: Arc<Metamodel>,
    pub(crate) program: Arc<Program>,
    pub(crate) interface: Interface,
    /// Absent if this was pieced together from files that are being edited.
    pub(crate) language: Option<Arc<Language>>,
    pub(crate) budget: Budget,
    pub(crate) model: Option<FileId>,
    pub(crate) root: String,
    /// Those of the transformation, if that is what the metamodel belongs to.
    pub(crate) models: Option<Arc<Models>>,
}

/// The files of a language that say what names there are.
#[derive(Default)]
struct Parts {
    metamodels: Vec<String>,
    semantics: Vec<String>,
    interfaces: Vec<String>,
}

impl Knowledge {
    pub(crate) fn of_loaded(assistant: &Assistant) -> Option<Knowledge> {
        let language = assistant.language.as_ref()?;
        Some(Knowledge {
            interface: language.interface.clone(),
            language: Some(Arc::clone(language)),
            ..Knowledge::new(assistant, Arc::clone(language.semantics()))
        })
    }

    /// Of the language to which the cursor's file belongs, which need not be the workspace's.
    pub(crate) fn around(assistant: &Assistant, cursor: &Cursor) -> Option<Knowledge> {
        let mut sources = assistant.sources.clone();
        let own = sources.get(cursor.file).path.clone();
        let is_metamodel = path::has_extension(&own, "emf") || path::has_extension(&own, "ecore");
        let mut parts = match (
            Parts::near(&mut sources, &own),
            Knowledge::of_loaded(assistant),
        ) {
            (Some(parts), _) => parts,
            (None, Some(loaded)) if !is_metamodel => return Some(loaded),
            _ => Parts::default(),
        };
        if is_metamodel && !parts.metamodels.contains(&own) {
            parts.metamodels.push(own);
        }
        let metamodel = forgive::read(&mut sources, Some(cursor.word_span()), |sources| {
            let files = load(sources, &parts.metamodels);
            Metamodel::new(model::read_metamodel(sources, &files)?.0)
        });
        let metamodel = metamodel.or_else(|| Metamodel::new(Declarations::new()).ok())?;
        let behaviors = load(&mut sources, &parts.semantics).into_iter();
        let behaviors =
            behaviors.filter_map(|file| script::sketch_behavior(file, &sources.get(file).text).0);
        let mut behaviors: Vec<Behavior> = behaviors.collect();
        let metamodel = Arc::new(declare(metamodel, &mut behaviors));
        let interfaces = load(&mut sources, &parts.interfaces);
        Some(Knowledge {
            interface: Interface::sketch(&sources, &interfaces, &metamodel),
            sources,
            ..Knowledge::new(
                assistant,
                Arc::new(script::sight::signatures(metamodel, &behaviors)),
            )
        })
    }

    /// Of the metamodels of a transformation, for one of its files.
    pub(crate) fn of_module(
        assistant: &Assistant,
        module: &Module,
        file: FileId,
    ) -> Option<Knowledge> {
        let mut sources = assistant.sources.clone();
        let models = Models::read(&mut sources, module, file)?;
        let program = Program::new(Arc::clone(&models.metamodels.metamodel));
        Some(Knowledge {
            sources,
            models: Some(Arc::new(models)),
            ..Knowledge::new(assistant, Arc::new(program))
        })
    }

    /// Of Ecore itself, whose models the `.ecore` files are.
    pub(crate) fn of_ecore() -> Option<Knowledge> {
        let mut sources = Sources::default();
        let text = "package a; import 'http://www.eclipse.org/emf/2002/Ecore';
            class A extends ecore.EClass {}";
        let file = sources.add("", text);
        let metamodel =
            Metamodel::new(model::read_metamodel(&mut sources, &[file]).ok()?.0).ok()?;
        let assistant = Assistant {
            sources,
            language: None,
            budget: Budget::default(),
            model: None,
            root: String::new(),
            module: None,
        };
        Some(Knowledge::new(
            &assistant,
            Arc::new(Program::new(Arc::new(metamodel))),
        ))
    }

    pub(crate) fn new(assistant: &Assistant, program: Arc<Program>) -> Knowledge {
        Knowledge {
            sources: assistant.sources.clone(),
            metamodel: Arc::clone(&program.metamodel),
            program,
            interface: Interface::default(),
            language: None,
            budget: assistant.budget,
            model: assistant.model,
            root: assistant.root.clone(),
            models: None,
        }
    }

    /// A model, without the parts that have errors.
    pub(crate) fn sketch(&mut self, file: FileId) -> Option<Model> {
        let source = Arc::clone(self.sources.get(file));
        if !model::is_xml(&source.text) {
            let language = self.language.clone()?;
            return language.grammar().sketch(
                &mut self.sources,
                file,
                &mut language.scopes(self.budget),
            );
        }
        forgive::read(&mut self.sources, None, |sources| {
            let file = sources.find_latest(&source.path).unwrap_or(file);
            model::read_xmi(sources, &self.metamodel, file)
        })
    }

    pub(crate) fn path(&self, file: FileId) -> &str {
        &self.sources.get(file).path
    }

    /// Whether a span holds the cursor's word. A forgiven text is another file at the same path.
    pub(crate) fn holds(&self, span: Option<Span>, cursor: &Cursor) -> bool {
        span.is_some_and(|span| {
            span.start as usize <= cursor.word.start
                && cursor.word.end <= span.end as usize
                && self.path(span.file) == self.path(cursor.file)
        })
    }
}

impl Parts {
    /// Those of the nearest `.dsl` file that names a file, or else of one beside it.
    fn near(sources: &mut Sources, own: &str) -> Option<Parts> {
        let mut beside = None;
        let folders = std::iter::successors(Some(path::parent(own)), |&folder| {
            Some(path::parent(folder)).filter(|&above| above != folder && above != "/")
        });
        // A language may be spread over Eclipse projects, which lie a few folders apart.
        for folder in folders.take(3) {
            let mut descriptors = sources.list(folder);
            descriptors.retain(|it| path::has_extension(it, "dsl"));
            for file in load(sources, &descriptors) {
                let source = Arc::clone(sources.get(file));
                let descriptor = Descriptor::parse(file, &source.path, &source.text);
                let paths = |names: &[Name]| -> Vec<String> {
                    names
                        .iter()
                        .map(|name| model::resolve_path(sources, file, &name.text))
                        .collect()
                };
                let parts = Parts {
                    metamodels: paths(&descriptor.metamodels),
                    semantics: paths(&descriptor.semantics),
                    interfaces: paths(&descriptor.interfaces),
                };
                let others = [
                    paths(&descriptor.grammars),
                    paths(&descriptor.coverage_rules),
                ];
                let lists = [&parts.metamodels, &parts.semantics, &parts.interfaces];
                if lists
                    .into_iter()
                    .chain(&others)
                    .flatten()
                    .any(|it| it == own)
                {
                    return Some(parts);
                } else if path::parent(&source.path) == path::parent(own) {
                    beside = beside.or(Some(parts));
                }
            }
            if beside.is_some() {
                break;
            }
        }
        beside
    }
}

fn load(sources: &mut Sources, paths: &[String]) -> Vec<FileId> {
    paths
        .iter()
        .filter_map(|own| sources.load(own).ok())
        .collect()
}

/// Adds what the semantics declares, but for the declarations that have errors.
fn declare(metamodel: Metamodel, behaviors: &mut [Behavior]) -> Metamodel {
    let errors = match script::declare(metamodel.clone(), behaviors) {
        Ok(complete) => return complete,
        Err(errors) => errors,
    };
    let is_sound = |span: Span| {
        let is_inside =
            |own: Span| own.file == span.file && span.range().contains(&(own.start as usize));
        !errors
            .iter()
            .any(|error: &Diagnostic| error.span.is_some_and(is_inside))
    };
    for behavior in behaviors.iter_mut() {
        behavior.classes.retain(|class| is_sound(class.name.span));
        for class in &mut behavior.classes {
            class.extends.retain(|name| is_sound(name.span));
            class.features.retain(|own| {
                is_sound(
                    own.opposite
                        .as_ref()
                        .unwrap_or(&own.ty.name)
                        .span
                        .to(own.name.span),
                )
            });
        }
    }
    script::declare(metamodel.clone(), behaviors).unwrap_or(metamodel)
}
