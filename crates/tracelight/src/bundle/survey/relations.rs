//! Writes the manifest for a project of metamorphic relations that has none.

use syntax::{Sheet, path};

use super::likeliest;
use crate::report::{Ignored, Survey};
use crate::workspace::has_any;
use crate::{Bundle, Error, Relations, RelationsSetup, builtin, manifest};

const SOURCES: &[&str] = &["gotten", "followup", "processor", "md"];

impl Bundle {
    pub(super) fn arrange_relations(&mut self, survey: &mut Survey) -> Result<(), Error> {
        let mut programs: Vec<String> = self.paths(&["gotten"]).cloned().collect();
        // Eclipse copies what is in `src` to `bin`.
        if programs.iter().any(|own| !is_built(own)) {
            programs.retain(|own| !is_built(own));
        }
        if programs.len() > 1 {
            let count = programs.len();
            (survey.remarks).push(format!(
                "There are {count} programs: choose one above its editor."
            ));
        }
        self.set("relations", likeliest(&programs))?;
        let mut sources = builtin::sources(self.clone());
        let mut has_runs = |own: &&String| {
            let file = sources.load(own).ok();
            file.is_some_and(|file| {
                Sheet::read(file, &sources.get(file).text, &["processor"]).is_some()
            })
        };
        let outputs: Vec<String> = self
            .paths(&["csv"])
            .filter(&mut has_runs)
            .cloned()
            .collect();
        self.set("outputs", Some(outputs).filter(|own| !own.is_empty()))?;
        let opened = Relations::open(self.clone(), &RelationsSetup::default());
        // What another program, or this one once it is mended, would read is not known.
        if programs.len() > 1 || opened.outline().is_err() {
            return Ok(());
        }
        self.files.retain(|file, _| {
            let is_own = has_any(file, SOURCES) && !is_built(file) || file == manifest::FILE_NAME;
            let is_used = is_own || opened.source(file).is_some();
            survey.ignored.extend((!is_used).then(|| Ignored {
                file: file.clone(),
                reason: "the relations do not use this".into(),
            }));
            is_used
        });
        Ok(())
    }
}

fn is_built(file: &str) -> bool {
    path::parent(file).split('/').any(|folder| folder == "bin")
}
