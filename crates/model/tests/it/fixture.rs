//! Loads files from memory, and shows what came of them as text.

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use syntax::{Diagnostic, MemoryFiles, Sources};
use tracelight_model::{Metamodel, Model, read_metamodel, read_xmi};

pub(crate) const NAMESPACES: &str = "xmlns:xmi=\"http://www.omg.org/XMI\" \
    xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\" xmlns:t=\"urn:town\"";

pub(crate) fn sources(files: &[(&str, &str)]) -> Sources {
    Sources::new(Arc::new(MemoryFiles::from_iter(files.iter().copied())))
}

fn describe(sources: &Sources, diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics
        .iter()
        .map(|own| sources.describe(own))
        .collect()
}

/// The metamodel in the first file, with its warnings.
pub(crate) fn define(files: &[(&str, &str)]) -> Result<(Metamodel, Vec<String>), Vec<String>> {
    let mut sources = sources(files);
    let file = sources.load(files[0].0).unwrap();
    read_metamodel(&mut sources, &[file])
        .and_then(|(declared, warnings)| {
            Ok((Metamodel::new(declared)?, describe(&sources, &warnings)))
        })
        .map_err(|errors| describe(&sources, &errors))
}

pub(crate) fn metamodel(files: &[(&str, &str)]) -> Arc<Metamodel> {
    let (metamodel, warnings) = define(files).unwrap();
    assert_eq!(warnings, [""; 0]);
    Arc::new(metamodel)
}

pub(crate) fn town() -> Arc<Metamodel> {
    metamodel(&[("town.emf", include_str!("town.emf"))])
}

/// A file whose root is a town. The contents start on line 2.
pub(crate) fn town_file(attributes: &str, contents: &str) -> String {
    format!("<t:Town {NAMESPACES} {attributes}>\n{contents}\n</t:Town>")
}

/// The model in the first file.
pub(crate) fn load(
    metamodel: &Arc<Metamodel>,
    files: &[(&str, &str)],
) -> Result<(Model, Sources), Vec<String>> {
    let mut sources = sources(files);
    let file = sources.load(files[0].0).unwrap();
    match read_xmi(&mut sources, metamodel, file) {
        Ok(model) => Ok((model, sources)),
        Err(errors) => Err(describe(&sources, &errors)),
    }
}

pub(crate) fn load_town(attributes: &str, contents: &str) -> Model {
    let text = town_file(attributes, contents);
    load(&town(), &[("a.xmi", &text)]).unwrap().0
}

/// The values of `name.feature`, where elements go by their names.
pub(crate) fn values(model: &Model, query: &str) -> Vec<String> {
    let store = &model.store;
    let (name, feature) = query.split_once('.').unwrap();
    let element = store
        .attached()
        .find(|&own| store.name(own) == Some(name))
        .unwrap();
    let feature = store
        .metamodel()
        .feature(store.class(element), feature)
        .unwrap();
    let spell = |&value: &tracelight_model::Value| match value.element() {
        Some(target) => store
            .name(target)
            .map_or_else(|| store.label(target), String::from),
        None => store.spell(value).into_owned(),
    };
    store.values(element, feature).iter().map(spell).collect()
}

/// A class's features, inherited ones too, as `name: Type[lower..upper]#opposite`.
pub(crate) fn features(metamodel: &Metamodel, class: &str) -> Vec<String> {
    let describe = |&id: &tracelight_model::FeatureId| {
        let feature = &metamodel[id];
        let mut text = format!("{}: {}", feature.name, metamodel.type_name(feature.ty));
        match (feature.lower, feature.upper) {
            (0, Some(1)) => {}
            (lower, Some(upper)) => text += &format!("[{lower}..{upper}]"),
            (lower, None) => text += &format!("[{lower}..*]"),
        }
        text.extend(
            feature
                .opposite
                .map(|back| format!("#{}", metamodel[back].name)),
        );
        text
    };
    let class = metamodel.class(class).unwrap();
    metamodel.features_of(class).iter().map(describe).collect()
}

pub(crate) fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
