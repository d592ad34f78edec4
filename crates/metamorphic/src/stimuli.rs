//! Turns a test case into the short test that a language's processor runs.

use syntax::{Diagnostic, FileId, Name, Sources, Span};

use crate::{Datum, Profile, Project, ast};

/// A processor's stimuli, with a gap for each input feature that they mention.
#[derive(Clone, Debug)]
pub struct Stimuli {
    /// Without a block of its own, a processor just runs the model.
    block: Option<Span>,
    processor: Span,
    gaps: Vec<Gap>,
}

#[derive(Clone, Debug)]
struct Gap {
    span: Span,
    domain: usize,
    feature: usize,
    holds_statements: bool,
}

/// A suite with one test, which knows where its parts come from.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub text: String,
    /// The offset of each part, its origin, and whether it is a plain copy of that.
    parts: Vec<(u32, Span, bool)>,
}

impl Stimuli {
    pub fn new(project: &Project, written: &ast::Processor) -> Result<Stimuli, Diagnostic> {
        let gap = |&(Name { ref text, span }, holds_statements): &(Name, bool)| {
            let mut domains = project.domains.iter().enumerate();
            let found = domains.find_map(|(index, own)| Some((index, own.feature(text)?)));
            let (domain, feature) = found.ok_or_else(|| {
                let features = project.domains.iter().flat_map(|own| &own.features);
                Diagnostic::error(span, format!("there is no input feature `{text}`"))
                    .suggest(text, features.map(|own| &own.name.text))
            })?;
            Ok(Gap {
                span,
                domain,
                feature,
                holds_statements,
            })
        };
        let gaps = written
            .stimuli
            .iter()
            .flat_map(|block| &block.gaps)
            .map(gap);
        Ok(Stimuli {
            block: written.stimuli.as_ref().map(|block| block.span),
            processor: written.name.span,
            gaps: gaps.collect::<Result<_, Diagnostic>>()?,
        })
    }

    pub fn script(&self, sources: &Sources, profiles: &[&Profile]) -> Script {
        let mut script = Script::default();
        script.add("test \"stimuli\" ", self.processor, false);
        let Some(mut rest) = self.block else {
            script.add("{ run }", self.processor, false);
            return script;
        };
        for gap in &self.gaps {
            let before = Span {
                end: gap.span.start,
                ..rest
            };
            script.add(sources.text(before), before, true);
            let text = match &profiles[gap.domain].features[gap.feature] {
                Datum::Set(items) if gap.holds_statements => {
                    items.plain.iter().map(|own| own.spell() + "\n").collect()
                }
                datum if gap.holds_statements => datum.spell() + "\n",
                datum => literal(datum),
            };
            script.add(&text, gap.span, false);
            rest.start = gap.span.end;
        }
        script.add(sources.text(rest), rest, true);
        script
    }
}

impl Script {
    /// Moves the places in a problem from the `file` that holds this text to the processor.
    pub fn trace_back(&self, file: FileId, mut problem: Diagnostic) -> Diagnostic {
        let notes = problem.notes.iter_mut().map(|note| &mut note.span);
        for span in notes
            .chain([&mut problem.span])
            .flatten()
            .filter(|own| own.file == file)
        {
            let Some(&(offset, origin, is_copy)) =
                self.parts.iter().rfind(|own| own.0 <= span.start)
            else {
                continue;
            };
            let moved = |position: u32| (origin.start + position - offset).min(origin.end);
            *span = match is_copy {
                true => Span {
                    start: moved(span.start),
                    end: moved(span.end),
                    ..origin
                },
                false => origin,
            };
        }
        problem
    }

    fn add(&mut self, text: &str, origin: Span, is_copy: bool) {
        self.parts.push((self.text.len() as u32, origin, is_copy));
        self.text.push_str(text);
    }
}

fn literal(datum: &Datum) -> String {
    match datum {
        Datum::Text(text) => syntax::quote(text, '"'),
        Datum::Set(items) => {
            format!(
                "{{{}}}",
                items
                    .plain
                    .iter()
                    .map(literal)
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
        _ => datum.to_string(),
    }
}
