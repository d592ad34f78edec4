//! Tells what a workspace is for, and runs one of any kind.

use serde_json::Value;
use syntax::{Files, path};

use crate::report::Kind;
use crate::workspace::{SUITES, has_any};
use crate::{
    Bundle, Dependents, Digest, Error, Relations, RelationsSetup, Selection, Setup, Spectrum,
    Transformation, TransformationSetup, Workspace, bundle, manifest, spectrum,
};

/// The field of a manifest that settles each kind.
const FIELDS: &[(&str, Kind)] = &[
    ("relations", Kind::Relations),
    ("transformation", Kind::Transformation),
    ("spectrum", Kind::Spectrum),
    ("suite", Kind::Tests),
    ("model", Kind::Tests),
    ("language", Kind::Tests),
];

impl Kind {
    /// The kind of a file or a folder, by its `tracelight.json` or else by the files that are there.
    /// The empty path is the top folder.
    pub fn of(files: &impl Files, path: &str) -> Kind {
        let opened = path::normalize(path);
        let folder = manifest::folder_of(&opened);
        if let Some(kind) = declared(files, folder) {
            return kind;
        }
        let mut inside = files.list(folder);
        inside.extend(inside.is_empty().then(|| opened.clone()));
        let is_module = |own: &String| {
            path::has_extension(own, "atl") && (path::parent(own) == folder || *own == opened)
        };
        let has_program = inside.iter().any(|own| path::has_extension(own, "gotten"))
            && !inside.iter().any(|own| has_any(own, SUITES));
        if has_program || has_any(&opened, &["processor", "followup"]) {
            Kind::Relations
        } else if inside.iter().any(is_module) {
            Kind::Transformation
        } else if inside.iter().any(|own| has_any(own, SUITES)) {
            Kind::Tests
        } else if spectrum::is_among(files, &inside) {
            Kind::Spectrum
        } else {
            Kind::Tests
        }
    }
}

/// A manifest that is being edited keeps its kind, even while it is no JSON.
fn declared(files: &impl Files, folder: &str) -> Option<Kind> {
    let bytes = files.read(&path::join(folder, manifest::FILE_NAME)).ok()?;
    let text = bundle::text(manifest::FILE_NAME, bytes).ok()?;
    let fields = serde_json::from_str::<Value>(text.trim_start_matches('\u{feff}'));
    let has = |name: &str| match &fields {
        Ok(fields) => !fields[name].is_null(),
        Err(_) => text.contains(&format!("\"{name}\"")),
    };
    Some(FIELDS.iter().find(|own| has(own.0))?.1)
}

impl Bundle {
    /// Runs the workspace, whatever its kind, for what a link records of its results.
    pub fn digest(&self) -> Result<Digest, Error> {
        let files = self.clone();
        match Kind::of(self, "") {
            Kind::Tests => Ok(Workspace::open(files, &Setup::default()).test()?.digest()),
            Kind::Transformation => {
                let opened = Transformation::open(files, &TransformationSetup::default());
                Ok(opened.start_checking(Dependents::Skip)?.finish()?.digest())
            }
            Kind::Relations => {
                let opened = Relations::open(files, &RelationsSetup::default());
                Ok(opened
                    .start(&Selection::default(), Vec::new())?
                    .finish()
                    .digest())
            }
            Kind::Spectrum => Spectrum::open(files, &[""], None).digest(),
        }
    }
}
