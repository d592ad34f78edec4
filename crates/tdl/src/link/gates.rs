//! Who sends a message of the standard form, and over what kind of gate.

use syntax::{Diagnostic, Name};

use super::Linker;
use crate::ast::{Annotations, Channel, Component, Gate};
use crate::{Sender, names};

impl Linker<'_> {
    /// The components of a declared configuration, or of the one that the library gives.
    pub(super) fn components(&self, name: &Name) -> Result<Vec<Component>, Diagnostic> {
        if let Some(configuration) = self.suite.configuration(&name.text) {
            return Ok(configuration.components.clone());
        }
        let languages = &self.suite.language_names;
        let generated = || {
            languages
                .iter()
                .map(|language| format!("{language}Configuration"))
        };
        if !generated().any(|own| own.eq_ignore_ascii_case(&name.text)) {
            let known = self
                .suite
                .configurations()
                .map(|own| own.name.text.clone())
                .chain(generated());
            let error = Diagnostic::error(
                name.span,
                format!("there is no configuration `{}`", name.text),
            );
            return Err(error.suggest(&name.text, known));
        }
        let component = |text: &str, role| {
            let own = Name {
                text: text.into(),
                span: name.span,
            };
            Component {
                name: own,
                role,
                ty: name.clone(),
                annotations: Annotations::default(),
            }
        };
        let models = languages
            .iter()
            .map(|language| component(language, Sender::Model));
        Ok(models
            .chain([component("tester", Sender::Tester)])
            .collect())
    }

    pub(super) fn route(
        &self,
        components: &[Component],
        from: &Gate,
        to: &Gate,
    ) -> Result<(Sender, Channel), Diagnostic> {
        let ((sender, channel), (receiver, _)) =
            (self.gate(components, from)?, self.gate(components, to)?);
        if sender == receiver {
            return Err(Diagnostic::error(
                to.component.span,
                "a message goes between the tester and the model",
            ));
        }
        Ok((sender, channel))
    }

    fn gate(&self, components: &[Component], gate: &Gate) -> Result<(Sender, Channel), Diagnostic> {
        let Gate {
            component: owner,
            name,
        } = gate;
        let component = components
            .iter()
            .find(|own| own.name.text == owner.text)
            .ok_or_else(|| {
                let known: Vec<&str> = components
                    .iter()
                    .map(|own| own.name.text.as_str())
                    .collect();
                Diagnostic::error(
                    owner.span,
                    format!("the configuration has no component `{}`", owner.text),
                )
                .hint(format!("it has `{}`", known.join("`, `")))
            })?;
        let packages = || self.suite.packages.iter();
        let mut types = packages().flat_map(|package| &package.component_types);
        let declared = types
            .find(|(own, _)| own.text == component.ty.text)
            .map_or(&[][..], |(_, gates)| gates);
        let ty = declared
            .iter()
            .find(|(own, _)| own.text == name.text)
            .map(|(_, ty)| ty);
        if ty.is_none() && !names::GATES.contains(&name.text.as_str()) {
            let known = declared
                .iter()
                .map(|(own, _)| own.text.as_str())
                .chain(names::GATES.iter().copied());
            let error = Diagnostic::error(
                name.span,
                format!("`{}` has no gate `{}`", owner.text, name.text),
            );
            return Err(error.suggest(&name.text, known));
        }
        let carries_queries = name.text.starts_with("ocl")
            || packages()
                .flat_map(|package| &package.gate_types)
                .any(|(own, accepted)| {
                    ty.is_some_and(|ty| ty.text == own.text)
                        && accepted.iter().all(|ty| ty.text == names::QUERY_TYPE)
                });
        Ok((
            component.role,
            if carries_queries {
                Channel::Query
            } else {
                Channel::General
            },
        ))
    }
}

pub(super) fn is_reactive(gate: &Gate) -> bool {
    gate.name.text.starts_with("reactive") || gate.name.text.starts_with("dslSpecific")
}
