//! Spectra that other tools have recorded.

mod gzoltar;
mod listing;
mod statics;
mod tables;
mod xmi;

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use syntax::{Diagnostic, FileId, Files, Parsed, Sources, path};

use crate::report::{self, Kind, Layout, SpectrumReport, Suspect, TieBreak, Verdict};
use crate::scoring::{self, Statics};
use crate::workspace::{has_any, read_manifest};
use crate::{Digest, Error, Scoring, places};

/// The extensions of what may lie beside a table in a folder that holds nothing else.
const TABLES: &[&str] = &["csv", "tsv"];
const NOTES: &[&str] = &["json", "md", "txt"];

/// Which tests cover which elements, as a CSV file of counts, a CSV matrix with verdicts, GZoltar's
/// files, or the XMI reports of Khorram et al.
///
/// ```
/// use tracelight::{MemoryFiles, Scoring, Spectrum};
///
/// let counts = "element,ncf,nuf,ncs,nus\nA,1,1,3,0\nB,2,0,1,2\n";
/// let spectrum = Spectrum::open(MemoryFiles::from_iter([("s.csv", counts)]), &["s.csv"], None);
/// let report = spectrum.rank(&Scoring::default(), &["A"])?;
/// assert_eq!(report.ranking[0].element, "B");
/// assert_eq!(report.exam.map(|exam| exam.worst), Some(1.0));
/// # Ok::<(), tracelight::Error>(())
/// ```
#[derive(Clone)]
pub struct Spectrum {
    sources: Sources,
    /// The first of its paths, or what the manifest in that folder names.
    path: String,
    recorded: Parsed<Recorded>,
    statics: Option<Parsed<FileId>>,
}

#[derive(Clone)]
struct Recorded {
    elements: Vec<Label>,
    spectrum: rank::Spectrum,
    warnings: Vec<Diagnostic>,
}

#[derive(Clone)]
struct Label {
    element: String,
    name: Option<String>,
}

impl Spectrum {
    /// `paths` are the spectrum's files, or their folder. A file that belongs with one of them is
    /// found beside it. `statics` is a CSV file with what the tie-breakers need. Errors wait for
    /// [`Spectrum::rank`].
    pub fn open(
        files: impl Files + 'static,
        paths: &[impl AsRef<str>],
        statics: Option<&str>,
    ) -> Spectrum {
        let mut sources = Sources::new(Arc::new(files));
        let named = |given: &str| {
            let given = path::normalize(given);
            let inner = read_manifest(&mut sources, &given)?.spectrum;
            Ok(inner.map(|own| path::join(&given, &own)).unwrap_or(given))
        };
        let paths: Parsed<Vec<String>> = paths.iter().map(AsRef::as_ref).map(named).collect();
        Spectrum {
            path: paths.iter().flatten().next().cloned().unwrap_or_default(),
            recorded: paths.and_then(|paths| read(&mut sources, &paths)),
            statics: statics.map(|path| sources.load(path)),
            sources,
        }
    }

    /// The text of a file that was read.
    pub fn source(&self, path: &str) -> Option<&str> {
        Some(&self.sources.get(self.sources.find_latest(path)?).text)
    }

    /// Why it cannot be read, or else its warnings.
    pub fn diagnostics(&self) -> Vec<report::Diagnostic> {
        let problems = match &self.recorded {
            Ok(recorded) => &recorded.warnings[..],
            Err(error) => std::slice::from_ref(error),
        };
        let placed = |own| places::diagnostic(&self.sources, own);
        problems.iter().map(placed).collect()
    }

    /// The file that was opened, and the tables that could take its place.
    pub fn layout(&self) -> Layout {
        let mut tables = self.sources.list(path::parent(&self.path));
        tables.retain(|own| has_any(own, TABLES) && !gzoltar::is_part(&self.sources, own));
        let model = self.file();
        tables.extend(model.clone().filter(|own| !tables.contains(own)));
        Layout {
            kind: Kind::Spectrum,
            model,
            models: tables,
            ..Layout::default()
        }
    }

    /// What a link records: each element's counts, from which any ranking follows.
    pub fn digest(&self) -> Result<Digest, Error> {
        let refuse = |error: &Diagnostic| Error::new(&self.sources, error.clone());
        let Recorded {
            elements, spectrum, ..
        } = self.recorded.as_ref().map_err(refuse)?;
        let fact = |(label, own): (&Label, rank::Counts)| {
            format!(
                "{} {} {} {} {};",
                label.element, own.ncf, own.nuf, own.ncs, own.nus
            )
        };
        let facts = elements.iter().zip(spectrum.counts()).map(fact).collect();
        let verdict = if spectrum.failing() > 0 {
            Verdict::Fail
        } else {
            Verdict::Pass
        };
        Ok(Digest::new([(
            self.file().unwrap_or_default(),
            verdict,
            facts,
        )]))
    }

    /// Naming the `faulty` elements gives their EXAM.
    pub fn rank(
        &self,
        scoring: &Scoring,
        faulty: &[impl AsRef<str>],
    ) -> Result<SpectrumReport, Error> {
        let refuse = |error: Diagnostic| Error::new(&self.sources, error);
        let recorded = self.recorded.as_ref().map_err(|own| refuse(own.clone()))?;
        let scorer = scoring.scorer(TieBreak::None)?;
        let statics = self.statics(recorded, scorer.tie_break).map_err(refuse)?;
        let faulty = faulty.iter().map(|name| recorded.find(name.as_ref()));
        let faulty: Vec<usize> = faulty.collect::<Parsed<_>>().map_err(refuse)?;
        let scored = scorer.rank(&recorded.spectrum, &statics);
        let rows = scored.iter().flat_map(|scored| scored.rows());
        let ranking = rows.map(|(index, counts, standing)| Suspect {
            element: recorded.elements[index].element.clone(),
            name: recorded.elements[index].name.clone(),
            counts,
            standing,
        });
        let fault = scored.as_ref().and_then(|own| own.after.first_of(&faulty));
        let warning = |own| places::diagnostic(&self.sources, own);
        Ok(SpectrumReport {
            formula: scorer.formula.name.into(),
            tie_break: scorer.tie_break,
            failing: recorded.spectrum.failing() as usize,
            passing: recorded.spectrum.passing() as usize,
            ranking: ranking.collect(),
            remark: (scored.is_none())
                .then(|| "no test fails, so nothing points at a fault".into()),
            ties: scored.as_ref().map(|own| own.ties()).unwrap_or_default(),
            exam: fault.map(scoring::exam),
            warnings: recorded.warnings.iter().map(warning).collect(),
        })
    }

    /// The file that was opened or, for a folder, the first in it that was read.
    fn file(&self) -> Option<String> {
        let mut files = self
            .sources
            .list(&self.path)
            .into_iter()
            .chain([self.path.clone()]);
        files.find(|own| !has_any(own, &["json"]) && self.source(own).is_some())
    }

    fn statics(&self, recorded: &Recorded, tie_break: TieBreak) -> Parsed<Vec<Statics>> {
        match (self.statics.clone().transpose()?, tie_break) {
            (_, TieBreak::None) => Ok(Vec::new()),
            (Some(file), _) => statics::read(&self.sources, file, &recorded.elements, tie_break),
            (None, _) => {
                let title = tie_break.title();
                let message = format!("breaking ties by {title} needs a file of static values");
                Err(Diagnostic::error(None, message).hint(statics::FORM))
            }
        }
    }
}

impl Recorded {
    /// Each test gives whether it failed, and the elements that it covers.
    fn of_tests(elements: Vec<Label>, tests: Vec<(bool, FixedBitSet)>) -> Recorded {
        Recorded {
            spectrum: rank::Spectrum::new(0..elements.len(), tests),
            elements,
            warnings: Vec::new(),
        }
    }

    fn find(&self, wanted: &str) -> Parsed<usize> {
        let labels = self.elements.iter();
        if let Some(index) = labels.clone().position(|own| own.element == wanted) {
            return Ok(index);
        }
        let named =
            (labels.clone().enumerate()).filter(|own| own.1.name.as_deref() == Some(wanted));
        match named.collect::<Vec<_>>()[..] {
            [(index, _)] => Ok(index),
            [] => {
                let known = labels.flat_map(|own| own.name.iter().chain([&own.element]));
                let message = format!("the spectrum has no element `{wanted}`");
                Err(Diagnostic::error(None, message).suggest(wanted, known))
            }
            [(_, first), ..] => {
                let message = format!("several elements are named `{wanted}`");
                let hint = format!("name one as the spectrum does, such as `{}`", first.element);
                Err(Diagnostic::error(None, message).hint(hint))
            }
        }
    }
}

impl Label {
    fn new(element: &str) -> Label {
        Label {
            element: element.into(),
            name: None,
        }
    }
}

/// Whether some files are a spectrum and nothing else. A model's folder may hold a table too.
pub(crate) fn is_among(files: &impl Files, paths: &[String]) -> bool {
    let is_table = |own: &String| has_any(own, TABLES);
    paths.iter().any(|own| is_report(files, own))
        || paths.iter().any(is_table)
            && paths.iter().all(|own| is_table(own) || has_any(own, NOTES))
}

/// The file to open among some, which leads to any that belong with it.
pub(crate) fn likeliest<'a>(files: &impl Files, paths: &'a [String]) -> Option<&'a String> {
    let report = paths.iter().rfind(|own| is_report(files, own));
    report.or_else(|| paths.iter().find(|own| has_any(own, TABLES)))
}

/// Whether a file is GZoltar's matrix, or an XMI report.
fn is_report(files: &impl Files, file: &str) -> bool {
    let is_xmi = || {
        files
            .read(file)
            .is_ok_and(|own| xmi::is_report(&String::from_utf8_lossy(&own)))
    };
    gzoltar::is_matrix(file) || path::has_extension(file, "xmi") && is_xmi()
}

fn read(sources: &mut Sources, paths: &[String]) -> Parsed<Recorded> {
    let mut given = Vec::new();
    for path in paths {
        let inside = sources.list(path);
        given.extend(inside.is_empty().then(|| path.clone()));
        given.extend(inside);
    }
    if let Some(own) = given.iter().find(|own| gzoltar::is_part(sources, own)) {
        return gzoltar::read(sources, path::parent(own));
    }
    let is_xmi = |own: &&String| path::has_extension(own, "xmi");
    let is_csv = |own: &&String| path::has_extension(own, "csv");
    let tables: Vec<&String> = given.iter().filter(is_csv).collect();
    let reports: Vec<&String> = given.iter().filter(is_xmi).collect();
    let table = match (&given[..], &tables[..]) {
        (_, &[table]) => table,
        (_, []) if !reports.is_empty() => return xmi::read(sources, &reports),
        ([only], _) => only,
        (_, []) => {
            let hint = "give a CSV file, GZoltar's folder, or XMI reports of coverage and verdicts";
            return Err(Diagnostic::error(None, "there is no spectrum here").hint(hint));
        }
        (_, [first, second, ..]) => {
            let message = format!("there are several spectra, such as `{first}` and `{second}`");
            return Err(Diagnostic::error(None, message).hint("name one of them"));
        }
    };
    let file = sources.load(table)?;
    tables::read(sources, file)
}
