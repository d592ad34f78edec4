//! What is known of a transformation, whether or not its files have errors.

mod outline;

use model::ClassId;
use script::Dialect;
use syntax::{FileId, Sources, path};
use transform::{Metamodels, Side, ast};

use crate::Entry;
use crate::cursor::{Words, spell};
use crate::knowledge::Knowledge;
pub(crate) use outline::{Declaration, declarations};

/// Where a transformation's names come from.
#[derive(Clone)]
pub struct Module {
    /// The `.atl` file, if there is one.
    pub file: Option<FileId>,
    /// The path of a metamodel, by its name in the module.
    pub metamodels: Vec<(String, String)>,
}

/// The models that a module's header declares. It has none if that cannot be read.
pub(crate) struct Models {
    pub(crate) header: ast::Module,
    pub(crate) metamodels: Metamodels,
}

impl Models {
    /// A module goes by its own header, and any other file by that of the workspace's module.
    pub(crate) fn read(sources: &mut Sources, module: &Module, file: FileId) -> Option<Models> {
        let declared = header(sources, file).or_else(|| header(sources, module.file?));
        let empty = transform::parse(file, "library none;").ok();
        declared.into_iter().chain(empty).find_map(|header| {
            let metamodels = Metamodels::load(sources, &header, &module.metamodels).ok()?;
            Some(Models { header, metamodels })
        })
    }

    /// The classes of the models on one side.
    pub(crate) fn classes(&self, side: Side) -> Vec<ClassId> {
        let models = self.on(side).iter();
        (models.flat_map(|own| self.metamodels.classes(&own.metamodel.text))).collect()
    }

    pub(crate) fn on(&self, side: Side) -> &[ast::ModelName] {
        match side {
            Side::Source => &self.header.sources,
            Side::Target => &self.header.targets,
        }
    }
}

impl Knowledge {
    /// The name of a model's metamodel, and then each of its classes with that name before it.
    pub(crate) fn qualified_classes(&self, models: &Models, model: &ast::ModelName) -> Vec<Entry> {
        let (name, prefix) = (&model.metamodel.text, spell(&model.metamodel.text));
        let classes = models.metamodels.classes(name);
        let package = classes.first().map(|&id| self.metamodel[id].package);
        let whole = Entry {
            detail: "metamodel".into(),
            definition: package.and_then(|own| self.metamodel[own].span),
            ..Entry::new(
                "type",
                &prefix,
                format!("The metamodel of `{}`.", model.name.text),
            )
        };
        let qualified = classes.into_iter().map(|id| {
            (self.class(id)).labelled(format!("{prefix}!{}", spell(&self.metamodel[id].name)))
        });
        [whole.then("!")].into_iter().chain(qualified).collect()
    }

    /// The helpers and rules of a file, and then those of the libraries that its module uses.
    pub(crate) fn declarations(&mut self, models: &Models, words: &Words) -> Vec<Declaration> {
        let mut all = declarations(words);
        let mut files = self.sources.list(path::parent(self.path(words.file)));
        files.retain(|own| {
            let mut used = models.header.libraries.iter();
            path::has_extension(own, "atl")
                && own != self.path(words.file)
                && used.any(|name| path::stem(own).eq_ignore_ascii_case(&name.text))
        });
        for path in files {
            if let Ok(file) = self.sources.load(&path) {
                all.extend(declarations(&words_of(file, &self.sources.get(file).text)));
            }
        }
        all
    }
}

/// What stands before the first helper or rule, if that declares models.
fn header(sources: &Sources, file: FileId) -> Option<ast::Module> {
    let source = sources.get(file);
    let words = words_of(file, &source.text);
    let is_line = |&end: &usize| {
        let line = (0..end)
            .rev()
            .take_while(|&own| words.at(own) != ";")
            .last();
        line.is_some_and(|own| matches!(words.at(own), "module" | "create" | "uses"))
    };
    let ends = (0..words.tokens.len()).filter(|&own| words.at(own) == ";");
    let end = words.range(ends.take_while(is_line).last()?).end;
    transform::parse(file, &source.text[..end]).ok()
}

fn words_of(file: FileId, text: &str) -> Words<'_> {
    let tokens: Vec<_> = syntax::tokenize(text, &Dialect::Atl.lexicon()).collect();
    Words::new(file, text, tokens)
}
