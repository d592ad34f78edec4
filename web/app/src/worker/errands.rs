//! Opens, links, zips and converts whole workspaces for the page.

use logic::errand::{Blobs, ByteBuf, Done, Errand, Product, Sight, Texts};
use tracelight::{Bundle, Error, Form, Link, Results, Setup, Workspace};

use crate::router::{Router, say};
use crate::shelf::Shelf;

/// A link waits this many slices for the tests to end, and then goes without their results.
const PATIENCE: u32 = 150;
const ARCHIVE_NOTE: &str = include_str!("archive.txt");

#[derive(Default)]
struct Waited(u32);

pub(crate) fn register(router: &mut Router) {
    router.in_slices(|shelf, errand: &Errand| {
        let waits = match errand {
            _ if !shelf.is_testing => false,
            Errand::Produce(Product::Report(_) | Product::Json) => true,
            Errand::Link(..) | Errand::Archive { .. } => {
                shelf.latest()?.with(|_, waited: &mut Waited| {
                    waited.0 += 1;
                    waited.0 < PATIENCE
                })
            }
            _ => false,
        };
        if waits {
            Ok(None)
        } else {
            run(shelf, errand).map(Some)
        }
    });
}

fn run(shelf: &mut Shelf, errand: &Errand) -> Result<Done, String> {
    let results = shelf.latest().ok().and_then(|it| it.results.as_ref());
    let done = match errand {
        Errand::Follow(link) => {
            Link::parse(link).map(|it| Done::Followed(texts(&it.bundle), it.view))
        }
        Errand::Compare(link) => Link::parse(link).map(|it| Done::Compared(it.compare(results))),
        Errand::Import(files) => import(files),
        Errand::NewModel(language) => Ok(Done::Created(tracelight::starter_files(language))),
        Errand::NewLanguage => Ok(Done::Created(tracelight::new_language())),
        Errand::Link(files, sight) => link(files, sight, results).map(Done::Linked),
        Errand::Zip(files) => zip(".zip", files.clone(), &[]),
        Errand::Archive { files, sight, site } => {
            link(files, sight, results).and_then(|link| archive(files, &link, site))
        }
        Errand::Switch { to_xmi } => {
            let form = if *to_xmi { Form::Xmi } else { Form::Text };
            convert_model(shelf, form, None).map(Done::Switched)
        }
        Errand::Colour(path) => {
            let highlights = shelf.latest().map(|it| it.workspace.highlights(path));
            Ok(Done::Coloured(path.clone(), highlights.unwrap_or_default()))
        }
        Errand::Produce(product) => return produce(shelf, *product),
    };
    done.map_err(say)
}

fn import(files: &Blobs) -> Result<Done, Error> {
    let (mut bundle, survey) = Bundle::import(bytes(files))?;
    let name = files
        .first()
        .and_then(|it| it.0.split('/').next())
        .unwrap_or_default();
    let is_titled = bundle
        .files()
        .any(|(path, text)| path == logic::draft::MANIFEST && text.contains(r#""title""#));
    if survey.is_whole && !is_titled {
        // A manifest with a flaw opens all the same, to be mended in the page.
        let _ = bundle.set("title", name.trim_end_matches(".zip"));
    }
    Ok(Done::Imported(texts(&bundle), survey))
}

fn link(files: &Texts, sight: &Sight, results: Option<&Results>) -> Result<String, Error> {
    let mut link = Link::new(Bundle::new(files.clone())?, results);
    link.view.clone_from(sight);
    link.fragment()
}

/// The site, made to open the link, beside the workspace as a folder for the command line.
fn archive(files: &Texts, link: &str, site: &Blobs) -> Result<Done, Error> {
    let mut site = bytes(site);
    for (_, page) in site.iter_mut().filter(|it| it.0 == "index.html") {
        let start = format!(r#"<body data-start="{link}" "#);
        *page = String::from_utf8_lossy(page)
            .replacen("<body ", &start, 1)
            .into();
    }
    let inside = files
        .iter()
        .map(|(path, text)| (format!("workspace/{path}"), text.clone()));
    zip(
        "-archive.zip",
        inside
            .chain([("README.txt".into(), ARCHIVE_NOTE.into())])
            .collect(),
        &site,
    )
}

fn produce(shelf: &mut Shelf, product: Product) -> Result<Done, String> {
    let held = shelf.latest()?;
    let results = held
        .results
        .as_ref()
        .ok_or("there are no results of this text to report: mend its errors, or press Run");
    let single = |name: &'static str, text| (name, vec![(name.into(), text)]);
    let files: Result<(&str, Texts), Error> = match product {
        Product::Report(format) => results?
            .export(format, format.file_name())
            .map(|it| (format.file_name(), it)),
        Product::Json => json(results?).map(|it| ("results", it)),
        Product::Xmi => {
            convert_model(shelf, Form::Xmi, Some("model.xmi")).map(|it| single("model.xmi", it))
        }
        Product::Tdl => held
            .workspace
            .convert(Form::Tdl, "suite.tdlan2")
            .map(|it| single("suite.tdlan2", it)),
        Product::Library => held.workspace.library().map(|it| ("library", it)),
    };
    match files.map_err(say)? {
        (name, mut files) if files.len() == 1 => Ok(Done::File(
            format!("-{name}"),
            ByteBuf::from(files.remove(0).1),
        )),
        (name, files) => zip(&format!("-{name}.zip"), files, &[]).map_err(say),
    }
}

/// The model in the editor is opened on its own, since the tests may run others that link to it.
fn convert_model(shelf: &Shelf, form: Form, destination: Option<&str>) -> Result<String, Error> {
    let layout = Workspace::open(shelf.texts.clone(), &Setup::default()).layout();
    let mut setup = Setup::default();
    (setup.path, setup.language) = (layout.model.unwrap_or_default(), layout.language);
    Workspace::open(shelf.texts.clone(), &setup).convert(form, destination.unwrap_or(&setup.path))
}

fn json(results: &Results) -> Result<Texts, Error> {
    let reports = [
        ("test.json", serde_json::to_string(&results.tests())),
        ("coverage.json", serde_json::to_string(&results.coverage())),
        (
            "locate.json",
            serde_json::to_string(&results.ranking(None)?),
        ),
    ];
    Ok(reports
        .map(|(name, text)| (name.into(), text.unwrap_or_default()))
        .into())
}

fn zip(ending: &str, files: Texts, others: &[(String, Vec<u8>)]) -> Result<Done, Error> {
    Ok(Done::File(
        ending.into(),
        Bundle::new(files)?.zip(others)?.into(),
    ))
}

fn texts(bundle: &Bundle) -> Texts {
    bundle
        .files()
        .map(|(path, text)| (path.into(), text.into()))
        .collect()
}

fn bytes(files: &Blobs) -> Vec<(String, Vec<u8>)> {
    files
        .iter()
        .map(|(path, bytes)| (path.clone(), bytes.to_vec()))
        .collect()
}
