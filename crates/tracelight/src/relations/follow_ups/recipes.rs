//! The `.followup` files beside a program.

use metamorphic::{Project, Recipe};
use syntax::{Diagnostic, Severity, Sources, path};

use crate::Error;

/// An error in one stops only the search for follow-ups, and not the judging of those there are.
#[derive(Default)]
pub(crate) struct Recipes {
    recipes: Vec<Recipe>,
    errors: Vec<Diagnostic>,
}

impl Recipes {
    pub(crate) fn read(sources: &mut Sources, project: &Project) -> Recipes {
        let folder = path::parent(&sources.get(project.file).path).to_owned();
        let mut files = sources.list(&folder);
        files.retain(|own| path::parent(own) == folder && path::has_extension(own, "followup"));
        let mut all = Recipes::default();
        for path in files {
            let file = sources.load(&path).map_err(|error| vec![error]);
            match file.and_then(|file| metamorphic::parse_recipes(project, sources, file)) {
                Ok(recipes) => all.recipes.extend(recipes),
                Err(errors) => all.errors.extend(errors),
            }
        }
        all
    }

    /// The errors, as what they are to everything but a search.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.errors.iter().map(|error| Diagnostic {
            severity: Severity::Warning,
            ..error.clone()
        })
    }

    pub(super) fn checked(&self, sources: &Sources) -> Result<&[Recipe], Error> {
        match self.errors.is_empty() {
            true => Ok(&self.recipes),
            false => Err(Error::new(sources, self.errors.clone())),
        }
    }

    pub(super) fn get(&self, index: usize) -> &Recipe {
        &self.recipes[index]
    }

    /// A warning for each whose follow-ups go where the program does not look for them.
    pub(super) fn strays(&self, project: &Project) -> impl Iterator<Item = Diagnostic> {
        self.recipes.iter().filter_map(|recipe| {
            let models = &project.domains[recipe.domain].folder;
            let message = "follow-ups in this output folder are not judged";
            let hint = format!("the program looks for them in `{}`", project.name(models));
            (recipe.folder != *models).then(|| Diagnostic::warning(recipe.span, message).hint(hint))
        })
    }
}
