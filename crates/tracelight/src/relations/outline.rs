//! What a program declares, as a report.

use std::collections::BTreeMap;

use metamorphic::{Datum, Domain, Profile, Project, Relation, Sort, Term};
use syntax::Name;

use super::Relations;
use crate::report::{
    FeatureInfo, FeatureValue, InputMetamodel, InputModel, Pairs, RelationInfo, RelationsOutline,
};
use crate::{Error, places};

impl Relations {
    /// The program's metamodels, models, features and relations, and the processors. Nothing runs.
    pub fn outline(&self) -> Result<RelationsOutline, Error> {
        let project = self.0.project()?;
        Ok(RelationsOutline {
            metamodels: project
                .domains
                .iter()
                .map(|own| metamodel(project, own))
                .collect(),
            outputs: project
                .outputs
                .iter()
                .map(|own| feature(&own.name, own.sort))
                .collect(),
            metadata: project
                .metadata
                .iter()
                .map(|own| own.name.text.clone())
                .collect(),
            relations: project
                .relations
                .iter()
                .map(|own| self.relation(project, own))
                .collect(),
            processors: self
                .0
                .processors
                .iter()
                .map(|own| own.info.clone())
                .collect(),
            pairs: self.pairs(project),
        })
    }

    pub(super) fn pairs(&self, project: &Project) -> Pairs {
        self.0.pairs.unwrap_or(match project.usual_pairs() {
            metamorphic::Pairs::Sources => Pairs::Sources,
            _ => Pairs::FollowUps,
        })
    }

    fn relation(&self, project: &Project, relation: &Relation) -> RelationInfo {
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        for part in relation
            .premise
            .parts()
            .into_iter()
            .chain(relation.conclusion.parts())
        {
            let (names, name) = match *part {
                Term::Input {
                    domain, feature, ..
                } => (&mut inputs, &project.domains[domain].features[feature].name),
                Term::Output { feature, .. } => (&mut outputs, &project.outputs[feature].name),
                _ => continue,
            };
            if !names.contains(&name.text) {
                names.push(name.text.clone());
            }
        }
        RelationInfo {
            name: relation.name.text.clone(),
            text: relation.text.clone(),
            location: places::location(&self.0.sources, relation.span),
            inputs,
            outputs,
        }
    }
}

fn metamodel(project: &Project, domain: &Domain) -> InputMetamodel {
    let models = domain.specimens.iter().map(|own| InputModel {
        name: own.name.clone(),
        path: own.path.clone(),
        source: own
            .origin
            .as_ref()
            .map(|origin| domain.specimens[origin.source].name.clone()),
        relation: own.origin.as_ref().map(|origin| {
            let mut names = project.relations.iter().map(|own| &own.name.text);
            names
                .find(|name| name.to_lowercase() == origin.relation)
                .unwrap_or(&origin.relation)
                .clone()
        }),
    });
    InputMetamodel {
        name: domain.name.text.clone(),
        variables: domain.variables.clone().map(|own| own.text),
        features: domain
            .features
            .iter()
            .map(|own| feature(&own.name, own.sort))
            .collect(),
        models: models.collect(),
    }
}

fn feature(name: &Name, sort: Sort) -> FeatureInfo {
    FeatureInfo {
        name: name.text.clone(),
        kind: sort.name().to_lowercase(),
    }
}

pub(super) fn input_values(domain: &Domain, profile: &Profile) -> BTreeMap<String, FeatureValue> {
    values(
        domain.features.iter().map(|own| &own.name),
        &profile.features,
    )
}

pub(super) fn values<'a>(
    names: impl Iterator<Item = &'a Name>,
    data: &[Datum],
) -> BTreeMap<String, FeatureValue> {
    let value = |datum: &Datum| match datum {
        Datum::Null => FeatureValue::Null,
        Datum::Boolean(truth) => FeatureValue::Boolean(*truth),
        Datum::Number(number) => FeatureValue::Number(*number),
        Datum::Text(text) => FeatureValue::Text(text.to_string()),
        Datum::Set(items) => FeatureValue::Set { size: items.len() },
    };
    names
        .map(|name| name.text.clone())
        .zip(data.iter().map(value))
        .collect()
}
