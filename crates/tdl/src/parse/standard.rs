//! The declarations and behaviours of TDLan2.

use syntax::{Diagnostic, Name, Parsed, Parser, TokenKind};

use super::data::{arguments, data};
use crate::Sender;
use crate::ast::{
    Annotations, Behaviour, Component, Configuration, Form, Gate, Instance, Package, Route, Test,
    Type,
};

/// The words that start the parts of TDL which no suite for an executable language uses.
const UNSUPPORTED_BEHAVIOURS: &str = "alternatively assert break default execute if interrupt optionally perform \
    repeat run set start stop time variable";
const UNSUPPORTED_ELEMENTS: &str =
    "Action Collection Function Map Note Package Predefined Signature Time Use";

pub(super) fn element(
    parser: &mut Parser<'_>,
    declaration: usize,
    package: &mut Package,
) -> Parsed<()> {
    let name = |parser: &mut Parser<'_>| parser.name("a name");
    match (parser.peek(), parser.peek_ahead(1)) {
        ("Import", _) => {
            parser.expect_all(&["Import", "all", "from"])?;
            package
                .imports
                .push(parser.qualified_name(".", "a package's name")?);
        }
        ("Annotation", _) => drop((parser.bump(), name(parser)?)),
        ("Type", _) => package.types.push(data_type(parser)?),
        ("Gate", "Type") => {
            parser.expect_all(&["Gate", "Type"])?;
            let own = name(parser)?;
            parser.expect("accepts")?;
            package.gate_types.push((own, parser.list(";", name)?));
            return Ok(());
        }
        ("Component", "Type") => {
            return component_type(parser).map(|own| package.component_types.push(own));
        }
        ("Test", "Configuration") => {
            return configuration(parser).map(|own| package.configurations.push(own));
        }
        ("Test", "Description") => {
            return test(parser, declaration).map(|own| package.tests.push(own));
        }
        ("Test", kind @ ("Objective" | "Implementation")) => {
            return Err(unsupported(parser, &format!("Test {kind}")));
        }
        _ if parser.kind_ahead(1) == TokenKind::Name
            && matches!(parser.peek_ahead(2), "(" | ";")
            && !parser.at("Time") =>
        {
            let (ty, name) = (name(parser)?, name(parser)?);
            package.instances.push(Instance {
                ty,
                name,
                arguments: arguments(parser)?,
            });
        }
        (word, _) if UNSUPPORTED_ELEMENTS.split(' ').any(|own| own == word) => {
            return Err(unsupported(parser, word));
        }
        (word, _) => {
            let error = parser.expected("a test, such as `test \"name\" { … }`, or a declaration");
            return Err(error.suggest(word, ["test", "Test", "Type", "Import", "Package"]));
        }
    }
    annotations(parser)?;
    parser.expect(";").map(drop)
}

fn unsupported(parser: &Parser<'_>, construct: &str) -> Diagnostic {
    Diagnostic::error(
        parser.span(),
        format!("the TDL construct `{construct}` is not supported"),
    )
}

/// Members are read but not kept, since matching goes by the metamodel.
fn data_type(parser: &mut Parser<'_>) -> Parsed<Type> {
    parser.expect("Type")?;
    let name = parser.name("the type's name")?;
    let supertype = parser
        .eat("extends")
        .then(|| parser.name("a type"))
        .transpose()?;
    if parser.eat("(") {
        parser.list(")", |parser| {
            typed(parser).and_then(|_| annotations(parser))
        })?;
    }
    Ok(Type { name, supertype })
}

/// `NAME of type TYPE`.
fn typed(parser: &mut Parser<'_>) -> Parsed<(Name, Name)> {
    let name = parser.name("a name")?;
    parser.expect_all(&["of", "type"])?;
    Ok((name, parser.name("a type")?))
}

fn annotations(parser: &mut Parser<'_>) -> Parsed<Annotations> {
    let mut annotations = Vec::new();
    if parser.eat("with") {
        parser.expect("{")?;
        while !parser.eat("}") {
            let name = parser.name("an annotation")?;
            annotations.push((
                name,
                parser
                    .eat(":")
                    .then(|| parser.string("a string"))
                    .transpose()?,
            ));
            parser.expect(";")?;
        }
    }
    Ok(Annotations(annotations))
}

fn component_type(parser: &mut Parser<'_>) -> Parsed<(Name, Vec<(Name, Name)>)> {
    parser.expect_all(&["Component", "Type"])?;
    let name = parser.name("the component type's name")?;
    parser.expect_all(&["having", "{"])?;
    let mut gates = Vec::new();
    while !parser.eat("}") {
        if parser.at("timer") || parser.at("variable") {
            return Err(unsupported(parser, parser.peek()));
        }
        parser.expect("gate")?;
        gates.push(typed(parser)?);
        parser.expect(";")?;
    }
    Ok((name, gates))
}

fn configuration(parser: &mut Parser<'_>) -> Parsed<Configuration> {
    parser.expect_all(&["Test", "Configuration"])?;
    let name = parser.name("the configuration's name")?;
    parser.expect("{")?;
    let mut components = Vec::new();
    while !parser.eat("}") {
        if parser.eat("connect") {
            gate(parser)?;
            parser.expect("to")?;
            gate(parser)?;
        } else if parser.eat("create") {
            let role = match parser.peek() {
                "Tester" => Sender::Tester,
                "SUT" => Sender::Model,
                _ => return Err(parser.expected("`Tester` or `SUT`")),
            };
            parser.bump();
            let (name, ty) = typed(parser)?;
            components.push(Component {
                name,
                role,
                ty,
                annotations: annotations(parser)?,
            });
        } else {
            return Err(parser.expected("`create` or `connect`"));
        }
        parser.expect(";")?;
    }
    Ok(Configuration { name, components })
}

fn gate(parser: &mut Parser<'_>) -> Parsed<Gate> {
    let component = parser.name("a component, as in `tester.genericGate`")?;
    parser.expect(".")?;
    Ok(Gate {
        component,
        name: parser.name("a gate")?,
    })
}

fn test(parser: &mut Parser<'_>, declaration: usize) -> Parsed<Test> {
    parser.expect_all(&["Test", "Description"])?;
    let name = parser.name("the test's name")?;
    parser.expect_all(&["uses", "configuration"])?;
    let configuration = Some(parser.name("a configuration")?);
    parser.expect("{")?;
    let mut behaviours = Vec::new();
    while !parser.at("}") && !parser.at_end() {
        behaviours.extend(parser.recover(|parser| parser.peek_ahead(1) == ".", behaviour));
    }
    parser.expect("}")?;
    Ok(Test {
        name,
        declaration,
        configuration,
        model: None,
        behaviours,
        annotations: annotations(parser)?,
    })
}

fn behaviour(parser: &mut Parser<'_>) -> Parsed<Behaviour> {
    let start = parser.span();
    let form = match parser.peek() {
        _ if parser.peek_ahead(1) == "." => {
            let from = gate(parser)?;
            if matches!(parser.peek(), "triggers" | "accepts" | "calls" | "responds") {
                return Err(unsupported(parser, parser.peek()));
            }
            parser.expect("sends")?;
            let value = data(parser)?;
            parser.expect("to")?;
            Form::Message(
                Route::Gates {
                    from,
                    to: gate(parser)?,
                },
                value,
            )
        }
        "component" => {
            parser.bump();
            parser.name("a component")?;
            parser.expect_all(&["waits", "for"])?;
            Form::Wait(parser.string("a duration in quotes")?)
        }
        "terminate" => {
            parser.bump();
            Form::Terminate
        }
        word if UNSUPPORTED_BEHAVIOURS.split(' ').any(|own| own == word) => {
            return Err(unsupported(parser, word));
        }
        _ => return Err(parser.expected("a message, such as `tester.genericGate sends … to …`")),
    };
    parser.expect(";")?;
    Ok(Behaviour {
        span: parser.span_from(start),
        form,
    })
}
