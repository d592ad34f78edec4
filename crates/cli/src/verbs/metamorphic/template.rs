//! The verb `processor`, which writes the start of an external program.

use clap::Args;
use serde_json::json;

use super::RelationsFlags;
use crate::console::{Console, Exit};
use crate::page::DIM;
use crate::render::{self, shell_word};
use crate::save::{self, Output};
use crate::verbs::Outcome;

const TEMPLATE: &str = include_str!("template.py");

#[derive(Args)]
pub(crate) struct TemplateArguments {
    #[command(flatten)]
    workspace: RelationsFlags,
    /// The Python file to write. It must not exist yet [default: the standard output]
    #[arg(long, value_name = "FILE")]
    output: Option<String>,
}

pub(crate) fn template(console: &mut Console, arguments: &TemplateArguments) -> Outcome {
    let outline = arguments.workspace.open(console, &[])?.0.outline()?;
    // A string or a list of strings in JSON is one in Python too.
    let list = |names: Vec<&String>| {
        let names: Vec<String> = names.iter().map(|own| json!(own).to_string()).collect();
        format!("[{}]", names.join(", "))
    };
    let metadata = outline
        .metadata
        .iter()
        .filter(|own| *own != "Name")
        .map(|own| format!("{}: \"\"", json!(own)));
    let outputs = list(outline.outputs.iter().map(|own| &own.name).collect());
    let metadata = metadata.collect::<Vec<_>>().join(", ");
    let text = TEMPLATE
        .replacen(
            "OUTPUTS: list[str] = []",
            &format!("OUTPUTS: list[str] = {outputs}"),
            1,
        )
        .replacen(
            "METADATA: dict[str, str] = {}",
            &format!("METADATA: dict[str, str] = {{{metadata}}}"),
            1,
        );
    let Some(path) = &arguments.output else {
        console.answer_verbatim(&json!({ "files": [{ "path": null, "text": text }] }), text);
        return Ok(Exit::Well);
    };
    let files = [Output {
        path: path.clone(),
        text,
    }];
    save::create(&files)?;
    console.answer(&json!({ "files": files }), |page, _| {
        render::written(page, &files);
        let program = shell_word(&format!("python3 {}", shell_word(path)));
        let workspace = shell_word(&arguments.workspace.path);
        page.say(
            DIM,
            format!(
                "Set its COMMAND, and then: tracelight metamorphic {workspace} --program {program}"
            ),
        );
    });
    Ok(Exit::Well)
}
