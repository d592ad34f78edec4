//! The verb `generate`, which writes random models.

use clap::{Args, value_parser};
use serde_json::json;
use tracelight::Generation;

use super::Outcome;
use super::files::{deliver, inside};
use super::transform::spelt;
use crate::console::{Console, Exit};
use crate::disk::Disk;
use crate::failure::Failure;
use crate::page::{PLAIN, counted};
use crate::save;

#[derive(Args)]
pub(crate) struct GenerateArguments {
    /// An .ecore or .emf file
    metamodel: String,
    /// The number of models [default: 100 with --out, else 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    count: Option<u64>,
    #[command(flatten)]
    shape: Shape,
    /// The folder to write to. No file in it is overwritten [default: the standard output]
    #[arg(long, alias = "output", value_name = "FOLDER")]
    out: Option<String>,
}

// What generated models are like.
#[derive(Args)]
pub(super) struct Shape {
    /// The elements in the largest generated model [default: 20]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    size: Option<u64>,
    /// The same seed generates the same models [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The class of a generated model's root [default: the one that can contain the most]
    #[arg(long, value_name = "CLASS")]
    root_class: Option<String>,
}

impl Shape {
    /// What is asked for, unless nothing is.
    pub(super) fn generation(&self, count: Option<u64>) -> Option<Generation> {
        let mut generation = Generation::default();
        generation.count = count.unwrap_or(generation.count);
        generation.size = self.size.unwrap_or(generation.size);
        generation.seed = self.seed.unwrap_or(generation.seed);
        generation.root.clone_from(&self.root_class);
        let is_asked = count.or(self.size).or(self.seed).is_some() || self.root_class.is_some();
        is_asked.then_some(generation)
    }
}

pub(super) fn generate(console: &mut Console, arguments: &GenerateArguments) -> Outcome {
    let count = arguments.count.or(arguments.out.is_none().then_some(1));
    let generation = arguments.shape.generation(count).unwrap_or_default();
    if arguments.out.is_none() && generation.count > 1 {
        let message = "several models do not fit in the standard output";
        return Err(Failure::hinted(message, "name a folder with `--out`"));
    }
    let disk = Disk::default();
    let mut models = tracelight::generate(disk.clone(), &spelt(&arguments.metamodel), &generation)?;
    let Some(folder) = &arguments.out else {
        return deliver(console, models.swap_remove(0).1, None, &disk);
    };
    let outputs = inside(folder, models);
    save::create(&outputs)?;
    console.answer(&json!({ "files": outputs }), |page, _| {
        page.say(
            PLAIN,
            format!("Wrote {} to {folder}", counted(outputs.len(), "model")),
        );
    });
    Ok(Exit::Well)
}
