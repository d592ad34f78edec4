//! The verb `diagram`, which writes a picture as SVG.

use clap::{Args, ValueEnum};

use super::{Opened, Outcome, files, open};
use crate::arguments::Input;
use crate::console::Console;

#[derive(Args)]
pub(crate) struct DiagramArguments {
    #[command(flatten)]
    input: Input,
    /// The diagram's title, such as Objects or Classes [default: the language's first]
    #[arg(long, value_name = "TITLE")]
    title: Option<String>,
    /// Run the suite, and colour the diagram by its results
    #[arg(long, value_enum, value_name = "BY")]
    colour: Option<Colour>,
    /// The file to write [default: the standard output]
    #[arg(long, value_name = "FILE")]
    output: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Colour {
    Coverage,
    Rank,
}

pub(super) fn diagram(console: &mut Console, arguments: &DiagramArguments) -> Outcome {
    let Opened {
        workspace, disk, ..
    } = open(console, &arguments.input, &[])?;
    console.warn(&workspace);
    let mut drawing = workspace.draw(arguments.title.as_deref())?;
    match arguments.colour {
        Some(Colour::Coverage) => drawing.mark_coverage(&workspace.test()?.coverage().total),
        Some(Colour::Rank) => drawing.mark_suspects(&workspace.test()?.ranking(None)?),
        None => {}
    }
    let text = drawing.diagram(None).svg();
    files::deliver(console, text, arguments.output.as_deref(), &disk)
}
