//! What the annotations on ALE's operations make of them.

mod missing;

use model::{ClassId, FeatureId};
use script::ast::Tag;
use script::{Function, FunctionId, Program, Ty};
use syntax::{Diagnostic, Name, Span};

use crate::{Event, EventId, EventKind, Interface};

#[derive(Clone, Debug, Default)]
pub(crate) struct Roles {
    pub(crate) mains: Vec<FunctionId>,
    pub(crate) inits: Vec<FunctionId>,
    pub(crate) checks: Vec<FunctionId>,
    pub(crate) scopes: Vec<(FeatureId, FunctionId)>,
    /// The operations that handle each accepted event and each verb.
    pub(crate) handlers: Vec<(EventId, FunctionId)>,
}

const TAGS: &[&str] = &[
    "step",
    "main",
    "init",
    "check",
    "scope",
    "accepts",
    "exposes",
    "runToCompletion",
    "callable",
];

impl Roles {
    /// Reads the annotations, and adds the verbs to the interface. `file` is the `.dsl` file.
    pub(crate) fn assign(
        program: &mut Program,
        interface: &mut Interface,
        file: Span,
        problems: &mut Vec<Diagnostic>,
    ) -> Roles {
        let mut roles = Roles::default();
        for id in program.function_ids() {
            for tag in program[id].tags.clone() {
                problems.extend(roles.add(program, interface, id, &tag).err());
            }
        }
        for event in interface.ids() {
            let handled = roles.handlers.iter().any(|&(own, _)| own == event);
            let mut functions = program.functions.iter();
            if !handled && !functions.any(|function| function.exposes == Some(event.0)) {
                problems.push(missing::operation(program, &interface[event]));
            }
        }
        let place = program
            .functions
            .iter()
            .find(|function| !function.behavior.is_empty())
            .map_or(file, |function| function.span);
        if roles.mains.is_empty() && roles.handlers.is_empty() {
            let error = Diagnostic::error(
                place,
                "the semantics has no `@main` operation, so nothing can run",
            );
            problems.push(
                error.hint("put `@main` on the operation of the root class that runs a model"),
            );
        } else if !program.functions.iter().any(|function| function.is_step) {
            problems.push(missing::step(program).or_at(place));
        }
        roles
    }

    fn add(
        &mut self,
        program: &mut Program,
        interface: &mut Interface,
        id: FunctionId,
        tag: &Tag,
    ) -> Result<(), Diagnostic> {
        let (function, name) = (&program[id], tag.name.text.as_str());
        let wrong = |rule: &str| {
            Err(Diagnostic::error(
                function.span,
                format!("an operation with `@{name}` {rule}"),
            ))
        };
        let takes_names = matches!(name, "scope" | "accepts" | "exposes");
        if TAGS.contains(&name) && takes_names == tag.arguments.is_empty() {
            let form = if takes_names {
                format!("`@{name}(NAME)`")
            } else {
                format!("`@{name}` alone")
            };
            return Err(Diagnostic::error(
                tag.name.span,
                format!("this annotation is written {form}"),
            ));
        }
        match name {
            "step" | "runToCompletion" => {}
            "main" | "check" | "scope" if !function.parameters.is_empty() => {
                return wrong("takes no parameters");
            }
            "init"
                if function.parameters.len() > 1
                    || function
                        .parameters
                        .iter()
                        .any(|(_, ty)| *ty.item() != Ty::Text) =>
            {
                return wrong("takes no parameter, or one `String`");
            }
            "main" | "init" => {
                let entries = if name == "main" {
                    &mut self.mains
                } else {
                    &mut self.inits
                };
                let rival = |&&other: &&FunctionId| {
                    program[other].class == function.class && program[other].name != function.name
                };
                if let Some(&other) = entries.iter().find(rival) {
                    let error = Diagnostic::error(
                        function.span,
                        format!("a class can have only one `@{name}`"),
                    );
                    return Err(error.note(program[other].span, "the other one"));
                }
                entries.push(id);
            }
            "check" => self.checks.push(id),
            "scope" => {
                for reference in &tag.arguments {
                    self.scopes
                        .push((scoped_reference(program, function.class, reference)?, id));
                }
            }
            "accepts" => {
                for event in &tag.arguments {
                    self.handlers.push((
                        tied_event(program, interface, function, event, EventKind::Accepted)?,
                        id,
                    ));
                }
            }
            "exposes" if !function.is_step || tag.arguments.len() > 1 => {
                return wrong("is a `@step` and names one event");
            }
            "exposes" => {
                let event = tied_event(
                    program,
                    interface,
                    function,
                    &tag.arguments[0],
                    EventKind::Exposed,
                )?;
                program[id].exposes = Some(event.0);
            }
            "callable" => {
                self.handlers
                    .push((EventId(interface.events.len() as u32), id));
                let (name, parameters) = (function.name.clone(), function.parameters.clone());
                interface.events.push(Event {
                    name,
                    kind: EventKind::Verb,
                    parameters,
                    span: Some(function.span),
                });
            }
            _ => {
                let warning =
                    Diagnostic::warning(tag.name.span, format!("`@{name}` has no meaning here"));
                return Err(warning.suggest(name, TAGS));
            }
        }
        Ok(())
    }
}

/// Of some operations, the one on the class nearest to a receiver's, or what overrides that.
pub(crate) fn nearest(
    program: &Program,
    operations: impl Iterator<Item = FunctionId> + Clone,
    class: ClassId,
) -> Option<FunctionId> {
    let mut lineage = program.metamodel.lineage(class).iter();
    let declared =
        lineage.find_map(|&above| operations.clone().find(|&id| program[id].class == above))?;
    program.dispatch(declared, class)
}

fn scoped_reference(
    program: &Program,
    class: ClassId,
    name: &Name,
) -> Result<FeatureId, Diagnostic> {
    let metamodel = &program.metamodel;
    let feature = metamodel.feature(class, &name.text);
    feature
        .filter(|&id| metamodel[id].is_reference() && !metamodel[id].containment)
        .ok_or_else(|| {
            let message = format!(
                "`{}` has no cross-reference `{}`",
                metamodel[class].name, name.text
            );
            Diagnostic::error(name.span, message)
                .suggest(&name.text, metamodel.feature_names(class))
        })
}

/// The event of a name whose parameters are the operation's receiver and then its parameters.
fn tied_event(
    program: &Program,
    interface: &Interface,
    function: &Function,
    name: &Name,
    kind: EventKind,
) -> Result<EventId, Diagnostic> {
    let of_kind = || interface.ids().filter(|&id| interface[id].kind == kind);
    let named = || of_kind().filter(|&id| interface[id].name == name.text);
    let receiver = Ty::Class(function.class);
    let types: Vec<&Ty> = std::iter::once(&receiver)
        .chain(function.parameters.iter().map(|(_, ty)| ty))
        .collect();
    let fits = |&id: &EventId| {
        let parameters = &interface[id].parameters;
        // An event with no parameters goes to the root, and an exposed one may leave some out.
        let counts = parameters.len().max(1) == types.len()
            || kind == EventKind::Exposed && parameters.len() < types.len();
        counts
            && parameters
                .iter()
                .zip(&types)
                .all(|((_, ty), own)| ty.may_fit(own, &program.metamodel))
    };
    named().find(fits).ok_or_else(|| match named().next() {
        Some(id) => Diagnostic::error(
            name.span,
            format!("this operation does not fit the event `{}`", name.text),
        )
        .note(interface[id].span, "the event")
        .hint("the event's first parameter is the receiver, and the others are the operation's"),
        None => {
            let kind = if kind == EventKind::Exposed {
                "exposed"
            } else {
                "accepted"
            };
            Diagnostic::error(
                name.span,
                format!("the interface has no {kind} event `{}`", name.text),
            )
            .suggest(&name.text, of_kind().map(|id| &interface[id].name))
        }
    })
}
