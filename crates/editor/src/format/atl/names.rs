//! The types, helpers, rules and variables that can be named at one place in a module.

use std::ops::Range;

use script::ast::TypeName;
use script::{Dialect, Function, Ty};
use syntax::{Name, Span};
use transform::Side;

use crate::Entry;
use crate::cursor::{Cursor, Words, name_of, spell};
use crate::entry::arguments;
use crate::expression::{Scope, Variable};
use crate::format::emfatic::types;
use crate::knowledge::Knowledge;
use crate::module::{Declaration, Models};

pub(super) struct Names<'a> {
    pub(super) knowledge: &'a Knowledge,
    pub(super) models: &'a Models,
    declarations: &'a [Declaration],
    /// The helper or the rule that the cursor is in.
    pub(super) current: Option<&'a Declaration>,
    pub(super) scope: Scope,
}

impl<'a> Names<'a> {
    pub(super) fn new(
        knowledge: &'a Knowledge,
        models: &'a Models,
        declarations: &'a [Declaration],
        cursor: &Cursor,
    ) -> Option<Names<'a>> {
        let is_around = |own: &&Declaration| {
            let is_ended = matches!(cursor.at(own.tokens.end - 1), "}" | ";");
            let end = own.tokens.end + usize::from(!is_ended);
            own.name.span.file == cursor.file && (own.tokens.start + 1..end).contains(&cursor.index)
        };
        let mut names = Names {
            knowledge,
            models,
            declarations,
            current: declarations.iter().find(is_around),
            scope: Scope::new(knowledge, Dialect::Atl, cursor.file)?,
        };
        for model in models.header.models().map(|own| &own.metamodel.text) {
            for class in models.metamodels.classes(model).into_iter().rev() {
                let name = format!("{model}!{}", knowledge.metamodel[class].name);
                names
                    .scope
                    .program
                    .type_names
                    .insert(name, Ty::Class(class));
            }
        }
        for own in declarations.iter().filter(|own| is_member(own)) {
            let function = Function::new(
                &own.name.text,
                names.scope.module,
                names.result(own),
                own.name.span,
            );
            let (context, count) = (names.context(own), own.parameters.as_ref().map(Vec::len));
            names.scope.program.add_helper(context, count, function);
        }
        names.scope.variables.push(Variable {
            name: Name {
                text: "thisModule".into(),
                span: models.header.name.span,
            },
            ty: Ty::Class(names.scope.module),
            role: "The module, with its helpers and the rules that can be called",
        });
        names
            .current
            .into_iter()
            .for_each(|own| names.enter(own, cursor));
        Some(names)
    }

    /// A rule also has the variables of those that it extends.
    fn enter(&mut self, current: &Declaration, cursor: &Cursor) {
        let all = self.declarations;
        let line = std::iter::successors(Some(current), |own| {
            let parent = &own.parent.as_ref()?.text;
            all.iter()
                .find(|it| !it.is_helper() && it.name.text == *parent)
        });
        let line: Vec<&Declaration> = line.take(all.len()).collect();
        for typed in line.iter().rev().flat_map(|own| &own.variables) {
            let variable = Variable {
                name: typed.name.clone(),
                ty: self.resolve(&typed.ty),
                role: match typed.part {
                    None => "A parameter",
                    Some("from") => "A source element",
                    Some("to") => "A target element",
                    Some(_) => "A variable",
                },
            };
            (self.scope.variables).retain(|own| own.name.text != variable.name.text);
            self.scope.variables.push(variable);
        }
        self.scope.receiver = current.context.as_ref().map(|own| self.resolve(own));
        // `for (item in items)`, and the same after `foreach`.
        for index in current.tokens.start..cursor.index {
            if matches!(cursor.at(index), "for" | "foreach") && cursor.at(index + 3) == "in" {
                let mut depth = 1;
                let end = (index + 4..cursor.index).find(|&own| {
                    depth += i32::from(cursor.at(own) == "(") - i32::from(cursor.at(own) == ")");
                    depth == 0
                });
                let Some(end) = end else { continue };
                let items = self.scope.type_of(&words(cursor, index + 4..end));
                self.scope.variables.push(Variable {
                    name: Name {
                        text: name_of(cursor.at(index + 2)),
                        span: cursor.span(index + 2),
                    },
                    ty: items.item().clone(),
                    role: "A variable",
                });
            }
        }
    }

    pub(super) fn resolve(&self, written: &TypeName) -> Ty {
        let names = &self.scope.program.type_names;
        Ty::resolve_among(&self.knowledge.metamodel, names, written).unwrap_or(Ty::Any)
    }

    /// Those of the other side, if one is due, are rare.
    pub(super) fn types(&self, due: Option<Side>) -> Vec<Entry> {
        let mut entries = Vec::new();
        for side in [Side::Source, Side::Target] {
            let models = self.models.on(side).iter();
            let classes = models.flat_map(|own| self.knowledge.qualified_classes(self.models, own));
            let rare = due.is_some_and(|own| own != side);
            entries.extend(classes.map(|entry| Entry { rare, ..entry }));
        }
        let rare = due.is_some();
        entries.extend(
            types("atl types")
                .into_iter()
                .map(|entry| Entry { rare, ..entry }),
        );
        entries.sort_by_key(|entry| entry.rare);
        entries
    }

    /// Those that the current one could extend.
    pub(super) fn rules(&self) -> Vec<Entry> {
        let is_other =
            |own: &&Declaration| self.current.is_none_or(|it| it.name.span != own.name.span);
        let rules = self.declarations.iter().filter(|own| !own.is_helper());
        let entry = |own| Entry {
            insert: None,
            ..self.entry(own)
        };
        rules.filter(is_other).map(entry).collect()
    }

    /// The helpers and the rules that a value may have. The one that it is surest to run is first.
    pub(super) fn members(&self, receiver: &Ty) -> Vec<Entry> {
        let (metamodel, module) = (&*self.knowledge.metamodel, Ty::Class(self.scope.module));
        let distance = |context: &Ty| match (receiver, context) {
            (&Ty::Class(class), Ty::Class(owner)) => {
                metamodel.lineage(class).iter().position(|own| own == owner)
            }
            (Ty::Any, _) => None,
            _ => Some(usize::MAX - 1),
        };
        let all = self.declarations.iter().filter(|own| is_member(own));
        let mut found: Vec<_> = all.map(|own| (self.context(own), own)).collect();
        found.retain(|own| {
            (own.0 == module) == (*receiver == module) && receiver.may_fit(&own.0, metamodel)
        });
        found.sort_by_key(|own| distance(&own.0).unwrap_or(usize::MAX));
        let entry = |(context, own)| Entry {
            rare: distance(&context).is_none(),
            ..self.entry(own)
        };
        found.into_iter().map(entry).collect()
    }

    /// What a word declares.
    pub(super) fn declared_at(&self, word: Span) -> Option<Entry> {
        let declaration = self.declarations.iter().find(|own| own.name.span == word);
        let variable = self.scope.variables[1..]
            .iter()
            .find(|own| own.name.span == word);
        (declaration.map(|own| self.entry(own))).or(variable.map(|own| own.entry(self.knowledge)))
    }

    fn entry(&self, own: &Declaration) -> Entry {
        let show = |ty: &TypeName| self.resolve(ty).show(&self.knowledge.metamodel);
        let classes = |part| {
            let inside = own.variables.iter().filter(|it| it.part == Some(part));
            let names: Vec<String> = inside.map(|it| format!("`{}`", show(&it.ty))).collect();
            (!names.is_empty()).then(|| format!(" {part} {}", names.join(" and ")))
        };
        let (kind, about) = match &own.context {
            Some(context) => ("helper", format!("A helper of `{}`.", show(context))),
            None if own.is_helper() => ("helper", "A helper of the module.".to_owned()),
            None => {
                let article = if own.heading.starts_with(['a', 'e']) {
                    "An"
                } else {
                    "A"
                };
                let pattern: String = ["from", "to"].into_iter().filter_map(classes).collect();
                ("rule", format!("{article} {}{pattern}.", own.heading))
            }
        };
        let result = own.result.as_ref().filter(|_| is_member(own)).map(show);
        let mut entry = Entry {
            detail: result.clone().unwrap_or_default(),
            comment: self.knowledge.comment(Some(own.name.span)),
            definition: Some(own.name.span),
            ..Entry::new(kind, spell(&own.name.text), about)
        };
        let Some(parameters) = &own.parameters else {
            return entry;
        };
        entry.detail = arguments(
            parameters
                .iter()
                .map(|it| format!("{}: {}", it.name.text, show(&it.ty))),
        );
        entry.detail.extend(result.map(|it| format!(": {it}")));
        entry.then(&arguments(
            parameters.iter().map(|it| format!("‹{}›", it.name.text)),
        ))
    }

    fn context(&self, own: &Declaration) -> Ty {
        let written = own.context.as_ref();
        written.map_or(Ty::Class(self.scope.module), |own| self.resolve(own))
    }

    fn result(&self, own: &Declaration) -> Ty {
        own.result.as_ref().map_or(Ty::Any, |own| self.resolve(own))
    }
}

/// Whether it can follow a dot.
fn is_member(declaration: &Declaration) -> bool {
    declaration.is_helper() || declaration.parameters.is_some()
}

/// Some tokens as they are written.
pub(super) fn words(words: &Words, tokens: Range<usize>) -> Vec<Name> {
    let word = |index| Name {
        text: words.at(index).into(),
        span: words.span(index),
    };
    tokens.map(word).collect()
}
