//! Starts a language: from a small template, or from a metamodel that has no semantics yet.

mod sample;
mod stubs;

use std::sync::Arc;

use language::{AleEngine, Budget, Language};
use model::{ClassId, Metamodel};
use syntax::{Diagnostic, Files, Sources, has_errors, path};

use crate::workspace::{LANGUAGE_FILES, METAMODELS, SUITES, XMI_MODELS, has_any};
use crate::{Error, builtin, manifest};
use stubs::Stubs;

type Loaded<T> = Result<T, Vec<Diagnostic>>;

/// The path and the text of each file of a small workspace that has a language of its own.
pub fn new_language() -> Vec<(String, String)> {
    macro_rules! template {
        ($($file:literal),*) => {
            vec![$(($file.into(), include_str!(concat!("../template/", $file)).into())),*]
        };
    }
    template![
        "adventure.dsl",
        "adventure.emf",
        "adventure.ale",
        "adventure.grammar",
        "adventure.view",
        "adventure.cov",
        "castle.adventure",
        "castle.tdl",
        "tracelight.json"
    ]
}

/// The files to add to the top folder of `files`, which make a workspace of an `.ecore` or `.emf`
/// file in it: a `.dsl` file, semantics to fill in, a test, and a model unless there is one.
///
/// They take names that are free, but for `tracelight.json`.
pub fn scaffold(
    files: impl Files + 'static,
    metamodel: &str,
) -> Result<Vec<(String, String)>, Error> {
    let mut sources = builtin::sources(files);
    additions(&mut sources, &path::normalize(metamodel))
        .map_err(|errors| Error::new(&sources, errors))
}

fn additions(sources: &mut Sources, path: &str) -> Loaded<Vec<(String, String)>> {
    let file = sources.load(path)?;
    if !has_any(path, METAMODELS) {
        let error = Diagnostic::error(None, format!("`{path}` is no metamodel"));
        return Err(error.hint("name an `.ecore` or `.emf` file").into());
    }
    let (declarations, _) = model::read_metamodel(sources, &[file])?;
    let metamodel = Arc::new(Metamodel::new(declarations)?);
    let (model, root) = find_model(sources, &metamodel).unzip();
    let root = root.flatten().or_else(|| sample::root_class(&metamodel));
    let root = root.ok_or_else(|| {
        let message = format!("`{path}` has no class that a model could start with");
        Diagnostic::error(None, message).hint("add a class that is neither abstract nor dynamic")
    })?;

    let name = language_name(&metamodel, root);
    let stem = free_stem(sources, &name);
    let stubs = Stubs::new(&metamodel, root);
    let (semantics, suite) = (stubs.semantics(&name), stubs.suite());
    let [dsl, ale, tdl] = ["dsl", "ale", "tdl"].map(|extension| format!("{stem}.{extension}"));
    sources.add(&ale, semantics.as_str());

    // An Eclipse project may declare events, for which `check` then asks for operations.
    let mut interfaces = sources.list("");
    interfaces.retain(|own| path::has_extension(own, "bi"));
    let mut load = |interface: Option<&str>| -> Loaded<(String, Language)> {
        let text = descriptor(&name, path, &ale, interface);
        let file = sources.add(&dsl, text.as_str());
        Ok((text, Language::load(sources, file)?))
    };
    let with_events = interfaces.iter().find_map(|own| load(Some(own)).ok());
    let (descriptor, language) = with_events.map_or_else(|| load(None), Ok)?;

    let mut files = vec![(dsl.clone(), descriptor), (ale, semantics)];
    let model = match model {
        Some(model) => model,
        None => (files
            .push_mut(first_model(sources, language, root, &stem)?)
            .0)
            .clone(),
    };
    let fields = [
        ("title", &name),
        ("language", &dsl),
        ("model", &model),
        ("suite", &tdl),
    ];
    let fields = fields.map(|(key, value)| format!(",\n  \"{key}\": {}", serde_json::json!(value)));
    let manifest = format!("{{\n  \"version\": 1{}\n}}\n", fields.concat());
    files.extend([(tdl, suite), (manifest::FILE_NAME.into(), manifest)]);
    Ok(files)
}

/// The least deep XMI model of the metamodel, with its root's class. A model with errors is taken
/// if there is no other, so that its author learns of them.
fn find_model(sources: &Sources, metamodel: &Arc<Metamodel>) -> Option<(String, Option<ClassId>)> {
    let packages = || metamodel.packages.iter();
    let mut extensions = [XMI_MODELS, &["xml"]].concat();
    extensions.extend(packages().flat_map(|own| [own.name.as_str(), own.prefix.as_str()]));
    let mut paths = sources.list("");
    paths.retain(|own| has_any(own, &extensions) && !has_any(own, METAMODELS));
    paths.sort_by_key(|own| own.matches('/').count());
    let mut broken = None;
    for path in paths {
        let mut sources = sources.clone();
        let Ok(file) = sources.load(&path) else {
            continue;
        };
        let namespace = model::xmi_namespace(&sources.get(file).text);
        if !namespace.is_some_and(|uri| packages().any(|own| own.uri == uri || own.name == uri)) {
            continue;
        }
        let model = model::read_xmi(&mut sources, metamodel, file).ok();
        match model.and_then(|model| Some(model.store.class(model.root()?))) {
            Some(class) => return Some((path, Some(class))),
            None => broken = broken.or(Some((path, None))),
        }
    }
    broken
}

/// It is also the extension of text models, so it must not be that of another kind of file.
fn language_name(metamodel: &Metamodel, root: ClassId) -> String {
    let package = &metamodel[metamodel[root].package].name;
    let mut name: String = package.to_lowercase();
    name.retain(|own| own.is_alphanumeric() || own == '_');
    let others = ["dsl", "view", "mutator", "json", "md", "zip"];
    let taken = [SUITES, METAMODELS, LANGUAGE_FILES, XMI_MODELS, &others].concat();
    if syntax::is_name(&name) && !taken.contains(&name.as_str()) {
        name
    } else {
        format!("my{name}")
    }
}

/// A name under which none of the new files would replace another.
fn free_stem(sources: &Sources, name: &str) -> String {
    let is_taken = |stem: &str| {
        let files = ["dsl", "ale", "tdl"].map(|extension| format!("{stem}.{extension}"));
        let models = [name, "xmi"].map(|extension| format!("{stem}-example.{extension}"));
        files.iter().chain(&models).any(|own| sources.exists(own))
    };
    let (mut stem, mut number) = (name.to_owned(), 1);
    while is_taken(&stem) {
        number += 1;
        stem = format!("{name}-{number}");
    }
    stem
}

fn descriptor(name: &str, metamodel: &str, semantics: &str, interface: Option<&str>) -> String {
    // A comma would start another path.
    let mention = |path: &str| model::encode_path(path).replace(',', "%2C");
    let metamodel = mention(metamodel);
    let interface = match interface {
        Some(own) => format!("behavioralInterface = {}\n", mention(own)),
        None => String::new(),
    };
    format!(
        "\
# The language's name, how the names of its text models end, and its files.
name = {name}
extension = {name}

ecore = {metamodel}
ale = {semantics}
{interface}
# A notation, a diagram and coverage rules of its own are optional.
# grammar = {name}.grammar
# view = {name}.view
# coverageRules = {name}.cov
"
    )
}

/// A model in text, or in XMI if it breaks an invariant of the metamodel, which would stop text.
fn first_model(
    sources: &mut Sources,
    language: Language,
    root: ClassId,
    stem: &str,
) -> Loaded<(String, String)> {
    let (language, budget) = (Arc::new(language), Budget::default());
    let path = format!("{stem}-example.{}", language.descriptor.name);
    let file = sources.add(&path, "");
    let mut model = sample::model(&language.metamodel, root, file);
    if has_errors(&AleEngine::new(Arc::clone(&language), model.clone(), budget)?.check_model()) {
        let path = format!("{stem}-example.xmi");
        let text = model::write_xmi(&model, sources, &path);
        return Ok((path, text));
    }
    let text = language.print_model(&mut model, sources, budget)?;
    let remark = "// A first model, to replace with your own.";
    Ok((path, format!("{remark}\n{text}")))
}
