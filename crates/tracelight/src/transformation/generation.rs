//! Inputs that are generated from a seed.

use serde::{Deserialize, Serialize};
use syntax::{Diagnostic, Files, limits};
use transform::{Generator, Metamodels};

use crate::{Error, builtin};

/// The most models that are generated at once, and the most elements in one and in all of them.
const MODELS: u64 = 100_000;
const SIZE: u64 = 1_000_000;
const ELEMENTS: u64 = 20_000_000;

/// Which models to generate. The same numbers give the same models on every machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Generation {
    pub count: u64,
    /// The elements in the last model. The sizes of the others rise evenly towards it.
    pub size: u64,
    pub seed: u64,
    /// The class of each model's root. By default it is the one that can contain the most.
    pub root: Option<String>,
}

impl Default for Generation {
    fn default() -> Generation {
        Generation {
            count: 100,
            size: 20,
            seed: 1,
            root: None,
        }
    }
}

/// The name and the XMI of random models that keep the bounds and the OCL invariants of the
/// metamodel at a path.
pub fn generate(
    files: impl Files + 'static,
    metamodel: &str,
    generation: &Generation,
) -> Result<Vec<(String, String)>, Error> {
    let mut sources = builtin::sources(files);
    let metamodels = Metamodels::single(&mut sources, "", metamodel);
    let metamodels = metamodels.map_err(|errors| Error::new(&sources, errors))?;
    let models = generation.prepare(&metamodels, "").and_then(|generator| {
        let model = |own| Ok((generation.name(own), generation.text(&generator, own)?));
        (0..generation.count).map(model).collect()
    });
    models.map_err(|error| Error::new(&sources, error))
}

impl Generation {
    pub(super) fn prepare(&self, all: &Metamodels, name: &str) -> Result<Generator, Diagnostic> {
        let amounts = [
            (self.count, MODELS, "generated models"),
            (self.size, SIZE, "elements in a generated model"),
            (
                self.count.saturating_mul(self.size),
                ELEMENTS,
                "generated elements",
            ),
        ];
        if let Some((_, limit, what)) = amounts.into_iter().find(|own| own.0 > own.1) {
            let message = format!(
                "this goes past the limit of {} {what}",
                limits::grouped(limit)
            );
            return Err(Diagnostic::error(None, message));
        }
        Generator::new(&all.metamodel, all.classes(name), self.root.as_deref())
    }

    /// The names sort in the order of the numbers.
    pub(super) fn name(&self, number: u64) -> String {
        let digits = self.count.to_string().len().max(3);
        format!("{:0digits$}.xmi", number + 1)
    }

    pub(super) fn text(&self, generator: &Generator, number: u64) -> Result<String, Diagnostic> {
        let size = (self.size * (number + 1)).div_ceil(self.count);
        generator.xmi(self.seed, number, size as usize)
    }
}
