//! The flag `--report KIND=PATH`.

use clap::Args;
use tracelight::{Export, Results};

use crate::failure::Failure;
use crate::paths::Paths;
use crate::save::Output;

#[derive(Args, Default)]
pub(crate) struct Reports {
    #[arg(
        long = "report",
        value_name = "KIND=PATH",
        value_parser = parse,
        help = format!("Also write a report; can be repeated. KIND is one of {}", kinds())
    )]
    wanted: Vec<(Export, String)>,
}

impl Reports {
    /// The reports that link to the workspace's files, by paths that count from their own.
    pub(crate) fn linking(&self) -> Vec<&str> {
        let links = |format: &Export| {
            matches!(
                format,
                Export::TestXmi | Export::CoverageXmi | Export::BranchXmi
            )
        };
        self.wanted
            .iter()
            .filter(|(format, _)| links(format))
            .map(|(_, path)| path.as_str())
            .collect()
    }

    pub(crate) fn outputs(&self, results: &Results, paths: &Paths) -> Result<Vec<Output>, Failure> {
        let mut files = Vec::new();
        for (format, path) in &self.wanted {
            files.extend(results.export(*format, &paths.spell(path))?);
        }
        Ok(files
            .into_iter()
            .map(|(path, text)| Output { path, text })
            .collect())
    }
}

fn parse(value: &str) -> Result<(Export, String), String> {
    let (name, path) = value.split_once('=').unwrap_or((value, ""));
    match Export::ALL.iter().find(|own| own.name() == name) {
        None => Err(format!(
            "it has to be KIND=PATH, where KIND is one of {}",
            kinds()
        )),
        Some(_) if path.is_empty() => Err(format!("say where to write it, as in `{name}=PATH`")),
        Some(format) => Ok((*format, path.into())),
    }
}

fn kinds() -> String {
    let names: Vec<&str> = Export::ALL.iter().map(|own| own.name()).collect();
    names.join(", ")
}
