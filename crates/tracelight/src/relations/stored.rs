//! What the page and a link need to know of a workspace of relations.

use metamorphic::Outcome;
use syntax::path;

use super::{Relations, RelationsResults};
use crate::report::{Kind, Layout, Verdict};
use crate::{Digest, builtin};

impl Relations {
    /// The program stands as the `model`, and the models of its test cases as the `suites`. The
    /// language is the first built-in one that is in use.
    pub fn layout(&self) -> Layout {
        let contents = &*self.0;
        let mut programs = contents.sources.list(path::parent(&contents.manifest));
        programs.retain(|own| path::has_extension(own, "gotten"));
        let domains = contents.project.iter().flat_map(|own| &own.domains);
        let mut languages = contents.languages.loaded();
        let path_of = |file| contents.sources.get(file).path.clone();
        let language = languages.find(|own| builtin::is_embedded(&path_of(own.0)));
        Layout {
            kind: Kind::Relations,
            language: language.map(|own| path_of(own.0)),
            built_in: language.map(|own| path::stem(&path_of(own.0)).into()),
            title: language.and_then(|own| own.1.descriptor.title.clone()),
            model: contents.program.map(path_of),
            models: programs,
            suites: domains
                .flat_map(|own| &own.specimens)
                .map(|own| own.path.clone())
                .collect(),
            ..Layout::default()
        }
    }
}

impl RelationsResults {
    /// What a link records: for each relation, the outcome of each tuple on each processor.
    pub fn digest(&self) -> Digest {
        let letter = |outcome: &Option<Outcome>| match outcome {
            Some(Outcome::Passed) => 'P',
            Some(Outcome::Failed) => 'F',
            Some(Outcome::NotEvaluable) => 'N',
            None => '-',
        };
        Digest::new(
            self.relations
                .iter()
                .zip(&self.outcomes)
                .map(|(relation, outcomes)| {
                    let letters: String = outcomes.iter().map(letter).collect();
                    let verdict = match (letters.contains('F'), letters.contains('P')) {
                        (true, _) => Verdict::Fail,
                        (false, true) => Verdict::Pass,
                        (false, false) => Verdict::Inconclusive,
                    };
                    (relation.name.text.clone(), verdict, letters)
                }),
        )
    }
}
