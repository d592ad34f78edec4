//! Generates the TDL library of a language, which standard suites import.

use std::fmt::Write;

use language::{EventKind, Interface, Ty};
use model::{ClassId, EnumId, Metamodel, Type};
use rustc_hash::FxHashSet;

use crate::names::{self, escape};

#[derive(Clone, Debug)]
pub struct LibraryFile {
    pub package: String,
    pub text: String,
}

/// The packages that a suite can import without having their files.
pub(crate) fn package_names(languages: &[String]) -> impl Iterator<Item = String> + '_ {
    let specific = languages.iter().flat_map(|name| {
        [
            format!("{name}SpecificTypes"),
            format!("{name}SpecificEvents"),
        ]
    });
    specific.chain(["common".into(), "testConfiguration".into()])
}

/// `language` is what the configuration gives as `DSLName`.
pub fn library(metamodel: &Metamodel, interface: &Interface, language: &str) -> Vec<LibraryFile> {
    let names = LibraryNames::new(metamodel, interface);
    let mut files = vec![
        package("common", &[], common()),
        package(&names.types_package, &[], types(metamodel, &names)),
    ];
    let mut imports = vec!["common", &names.types_package];
    if !interface.events.is_empty() {
        files.push(package(
            &names.events_package,
            &imports,
            events(metamodel, interface, &names),
        ));
        imports.push(&names.events_package);
    }
    let body = components(&names)
        + &configuration(
            &names,
            &format!("{}Configuration", names.sut),
            "TODO: the model's path",
            language,
        );
    files.push(package("testConfiguration", &imports, body));
    files
}

/// What the library calls each thing. A name that is reserved, or taken earlier, gets a `_`.
pub(crate) struct LibraryNames {
    pub(crate) sut: String,
    pub(crate) types_package: String,
    pub(crate) events_package: String,
    pub(crate) classes: Vec<String>,
    pub(crate) events: Vec<String>,
    enums: Vec<String>,
    literals: Vec<String>,
    data_types: Vec<String>,
    pub(crate) taken: FxHashSet<String>,
}

impl LibraryNames {
    pub(crate) fn new(metamodel: &Metamodel, interface: &Interface) -> LibraryNames {
        let fixed = [
            names::QUERY_TYPE,
            names::QUERY,
            names::COMMAND_TYPE,
            "Verdict",
            "TestSystem",
            "MUT",
        ];
        let mut taken: FxHashSet<String> = fixed
            .into_iter()
            .chain(names::COMMANDS)
            .map(String::from)
            .collect();
        let mut fresh = |name: &String| {
            let name = escape(name, |own| taken.contains(own));
            taken.insert(name.clone());
            name
        };
        let classes = metamodel
            .classes
            .iter()
            .map(|class| fresh(&class.name))
            .collect();
        let enums = metamodel.enums.iter().map(|of| fresh(&of.name)).collect();
        let data_types = metamodel
            .data_types
            .iter()
            .map(|data| fresh(&data.name))
            .collect();
        let literals = metamodel
            .literals
            .iter()
            .map(|literal| fresh(&literal.name))
            .collect();
        let events = interface
            .events
            .iter()
            .map(|event| fresh(&event.name))
            .collect();
        let sut = escape(metamodel.name(), |own| own == "tester");
        let (types_package, events_package) = (
            format!("{sut}SpecificTypes"),
            format!("{sut}SpecificEvents"),
        );
        LibraryNames {
            sut,
            types_package,
            events_package,
            classes,
            events,
            enums,
            literals,
            data_types,
            taken,
        }
    }

    fn of(&self, ty: Type) -> &str {
        match ty {
            Type::Class(class) => &self.classes[class.index()],
            Type::Enum(of) => &self.enums[of.index()],
            Type::Data(data) => &self.data_types[data.index()],
            Type::Element => "EObject",
        }
    }
}

fn package(name: &str, imports: &[&str], body: String) -> LibraryFile {
    let imports: String = imports
        .iter()
        .map(|import| format!("  Import all from {import};\n"))
        .collect();
    let gap = if imports.is_empty() { "" } else { "\n" };
    LibraryFile {
        package: name.into(),
        text: format!("Package {name} {{\n{imports}{gap}{body}}}\n"),
    }
}

fn common() -> String {
    // Eclipse's tool spells the third verdict this way, and suites written for it name it so.
    let mut body = String::from(
        "  Type Verdict;\n  Verdict PASS;\n  Verdict FAIL;\n  Verdict INCONCLUSINVE;\n\n",
    );
    let _ = writeln!(body, "  Type {};", names::COMMAND_TYPE);
    for command in names::COMMANDS {
        let _ = writeln!(body, "  {} {command};", names::COMMAND_TYPE);
    }
    body + "\n  Type EObject;\n  Type OCL (context of type EObject, query of type EString);\n  OCL oclQuery (context = ?, query = ?);\n"
}

fn types(metamodel: &Metamodel, names: &LibraryNames) -> String {
    let mut body = String::from("  Annotation abstract;\n  Annotation dynamic;\n\n");
    body.extend(
        metamodel
            .class_ids()
            .map(|class| class_type(metamodel, class, names)),
    );
    body.extend(
        metamodel
            .enum_ids()
            .map(|of| enum_type(metamodel, of, names)),
    );
    body.push('\n');
    body.extend(
        names
            .data_types
            .iter()
            .map(|name| format!("  Type {name};\n")),
    );
    body
}

fn class_type(metamodel: &Metamodel, id: ClassId, names: &LibraryNames) -> String {
    let class = &metamodel[id];
    // TDL has one supertype, so what comes from the others is listed as the type's own.
    let supertype = class.supertypes.first();
    let features = metamodel
        .features_of(id)
        .iter()
        .map(|&feature| &metamodel[feature]);
    let members = features
        .filter(|feature| supertype.is_none_or(|&first| !metamodel.conforms(first, feature.owner)))
        .map(|feature| {
            format!(
                "{} of type {}{}",
                escape(&feature.name, |_| false),
                names.of(feature.ty),
                annotated(&[("dynamic", feature.dynamic)])
            )
        });
    let extends = supertype.map_or(String::new(), |first| {
        format!(" extends {}", names.classes[first.index()])
    });
    let marks = annotated(&[("abstract", class.is_abstract), ("dynamic", class.dynamic)]);
    format!(
        "  Type {}{extends} {}{marks};\n",
        names.classes[id.index()],
        member_list(members)
    )
}

fn enum_type(metamodel: &Metamodel, of: EnumId, names: &LibraryNames) -> String {
    let name = &names.enums[of.index()];
    let literals = metamodel[of]
        .literals
        .iter()
        .map(|literal| format!("  {name} {};\n", names.literals[literal.index()]));
    format!("\n  Type {name};\n{}", literals.collect::<String>())
}

fn events(metamodel: &Metamodel, interface: &Interface, names: &LibraryNames) -> String {
    let mut body = String::from("  Annotation AcceptedEvent;\n  Annotation ExposedEvent;\n");
    for (event, name) in interface.events.iter().zip(&names.events) {
        let parameters = || {
            event
                .parameters
                .iter()
                .map(|(name, ty)| (escape(name, |_| false), ty))
        };
        let members = member_list(parameters().map(|(name, ty)| {
            let ty = match *ty.item() {
                Ty::Class(class) => names.of(Type::Class(class)),
                Ty::Enum(of) => names.of(Type::Enum(of)),
                Ty::Element => "EObject",
                Ty::Boolean => "EBoolean",
                Ty::Integer => "EInt",
                Ty::Real => "EDouble",
                _ => metamodel
                    .ecore_type("EString")
                    .map_or("EString", |text| names.of(text)),
            };
            format!("{name} of type {ty}")
        }));
        let exposed = event.kind == EventKind::Exposed;
        let marks = annotated(&[("AcceptedEvent", !exposed), ("ExposedEvent", exposed)]);
        let free: Vec<String> = parameters()
            .map(|(name, _)| format!("{name} = ?"))
            .collect();
        let free = if free.is_empty() {
            String::new()
        } else {
            format!(" ({})", free.join(", "))
        };
        let _ = writeln!(
            body,
            "\n  Type {name} {members}{marks};\n  {name} {name}{free};"
        );
    }
    body
}

fn components(names: &LibraryNames) -> String {
    let mut body = String::from("  Annotation MUTPath;\n  Annotation DSLName;\n\n");
    let accepted = [
        names::COMMAND_TYPE.into(),
        names::QUERY_TYPE.into(),
        names.events.join(", "),
    ];
    body.extend(
        gates(names)
            .zip(accepted)
            .map(|(gate, types)| format!("  Gate Type {gate}Type accepts {types};\n")),
    );
    let gates: String = gates(names)
        .map(|gate| format!("    gate {gate} of type {gate}Type;\n"))
        .collect();
    body.extend(
        ["TestSystem", "MUT"]
            .map(|name| format!("\n  Component Type {name} having {{\n{gates}  }}\n")),
    );
    body
}

pub(crate) fn configuration(
    names: &LibraryNames,
    name: &str,
    model: &str,
    language: &str,
) -> String {
    let (sut, model, language) = (
        &names.sut,
        syntax::quote(model, '\''),
        syntax::quote(language, '\''),
    );
    let connections: String = gates(names)
        .map(|gate| format!("    connect tester.{gate} to {sut}.{gate};\n"))
        .collect();
    format!(
        "\n  Test Configuration {name} {{\n    create Tester tester of type TestSystem;\n    \
         create SUT {sut} of type MUT with {{\n      MUTPath: {model};\n      DSLName: {language};\n    }};\n\
         {connections}  }}\n"
    )
}

fn gates(names: &LibraryNames) -> impl Iterator<Item = &'static str> + use<> {
    names::GATES
        .iter()
        .copied()
        .take(if names.events.is_empty() { 2 } else { 3 })
}

fn member_list(members: impl Iterator<Item = String>) -> String {
    let members: Vec<String> = members.collect();
    if members.len() < 2 {
        format!("({})", members.concat())
    } else {
        format!("(\n    {}\n  )", members.join(",\n    "))
    }
}

fn annotated(marks: &[(&str, bool)]) -> String {
    let marks: String = marks
        .iter()
        .filter(|mark| mark.1)
        .map(|mark| format!(" {};", mark.0))
        .collect();
    if marks.is_empty() {
        marks
    } else {
        format!(" with {{{marks} }}")
    }
}
