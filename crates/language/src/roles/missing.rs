//! What a language that is being written still lacks, each with the line to add.

use script::{Function, Program, Ty};
use syntax::Diagnostic;

use crate::{Event, EventKind};

pub(super) fn step(program: &Program) -> Diagnostic {
    let written = || (program.functions.iter()).filter(|own| !own.behavior.is_empty());
    let likeliest = written().find(|own| own.tags.is_empty());
    let likeliest = likeliest.or_else(|| written().next());
    let example = |function: &Function| {
        let result = function.result.show(&program.metamodel);
        let signature = signature(program, &function.name, &function.parameters);
        format!(", as in `@step def {result} {signature}`")
    };
    let message = "no operation is a `@step`, so traces and coverage are empty";
    Diagnostic::warning(likeliest.map(|own| own.span), message).hint(format!(
        "put `@step` before the operations that make a model progress{}",
        likeliest.map(example).unwrap_or_default()
    ))
}

pub(super) fn operation(program: &Program, event: &Event) -> Diagnostic {
    let name = &event.name;
    let warning = Diagnostic::warning(
        event.span,
        format!("the event `{name}` is tied to no operation"),
    );
    let (class, parameters) = match event.parameters.split_first() {
        None => ("the root's class".into(), &[][..]),
        Some(((_, Ty::Class(class)), rest)) => {
            let class = &program.metamodel[*class].name;
            (format!("`open class {class}`"), rest)
        }
        Some(_) => return warning.hint("its first parameter must be the element that handles it"),
    };
    let signature = signature(program, name, parameters);
    warning.hint(if event.kind == EventKind::Exposed {
        format!("add `@step @exposes({name}) def void {signature} {{ }}` to {class}, and call it")
    } else {
        format!("add `@step @accepts({name}) def void {signature} {{ }}` to {class}")
    })
}

fn signature(program: &Program, name: &str, parameters: &[(String, Ty)]) -> String {
    let parameter = |(name, ty): &(String, Ty)| format!("{} {name}", ty.show(&program.metamodel));
    let parameters: Vec<String> = parameters.iter().map(parameter).collect();
    format!("{name}({})", parameters.join(", "))
}
