//! Writes the manifest for an ATL project that has none.

use serde_json::json;
use syntax::path;

use super::likeliest;
use crate::report::{Ignored, Survey};
use crate::workspace::{METAMODELS, XMI_MODELS, has_any};
use crate::{Bundle, Error, Transformation, TransformationSetup, builtin};

const SOURCES: &[&str] = &["atl", "ocl", "md", "project"];

/// So many inputs are generated if the project has none.
const GENERATED: u64 = 20;

impl Bundle {
    pub(super) fn arrange_transformation(&mut self, survey: &mut Survey) -> Result<(), Error> {
        let mut sources = builtin::sources(self.clone());
        let mut parse = |own: &str| {
            let file = sources.load(own).ok()?;
            transform::parse(file, &sources.get(file).text).ok()
        };
        let all: Vec<String> = self.paths(&["atl"]).cloned().collect();
        let mut modules = all.clone();
        modules.retain(|own| parse(own).is_none_or(|library| !library.sources.is_empty()));
        let module = likeliest(&modules).or(likeliest(&all)).unwrap_or_default();
        if modules.len() > 1 {
            let count = modules.len();
            (survey.remarks).push(format!(
                "There are {count} transformations: choose one above its editor."
            ));
        }
        self.set("transformation", module.as_str())?;
        let contracts: Vec<String> = self.paths(&["ocl"]).cloned().collect();
        self.set("contracts", likeliest(&contracts))?;
        // By itself, a module finds only the metamodels in or below its own folder.
        for model in parse(&module).iter().flat_map(|own| own.models()) {
            let name = &model.metamodel.text;
            let mut named: Vec<String> = self.paths(METAMODELS).cloned().collect();
            named.retain(|own| path::stem(own).eq_ignore_ascii_case(name));
            if !named
                .iter()
                .any(|own| path::is_inside(own, path::parent(&module)))
                && !named.is_empty()
            {
                self.set(&format!("metamodels.{name}"), likeliest(&named))?;
            }
        }
        self.choose_inputs(survey)
    }

    /// The inputs are the models that the module can read, wherever they are.
    fn choose_inputs(&mut self, survey: &mut Survey) -> Result<(), Error> {
        let mut setup = TransformationSetup::default();
        let bare = Transformation::open(self.clone(), &setup).0;
        let is_model = |(file, text): &(&str, &str)| match bare.compiled {
            _ if bare.sources.find(file).is_some() => false,
            Some(_) => model::xmi_namespace(text.trim_start_matches('\u{feff}')).is_some(),
            None => has_any(file, XMI_MODELS),
        };
        setup.inputs = self
            .files()
            .filter(is_model)
            .map(|own| own.0.into())
            .collect();
        let opened = Transformation::open(self.clone(), &setup).0;
        let mut inputs = setup.inputs;
        let mut models = inputs.clone();
        for (index, input) in opened.inputs.iter().enumerate() {
            if let Some(error) = opened
                .read_input(index)
                .1
                .err()
                .and_then(|own| own.into_iter().next())
            {
                inputs.retain(|own| *own != input.path);
                if !has_any(&input.path, METAMODELS) {
                    let reason = format!("this is no input, since {}", error.message);
                    survey.ignored.push(Ignored {
                        file: input.path.clone(),
                        reason,
                    });
                }
            }
        }
        models.push(crate::manifest::FILE_NAME.into());
        self.files.retain(|file, _| {
            let is_used = models.contains(file) || has_any(file, &[SOURCES, METAMODELS].concat());
            if !is_used {
                let reason = "this is no transformation, contract, metamodel or model".into();
                survey.ignored.push(Ignored {
                    file: file.clone(),
                    reason,
                });
            }
            is_used
        });
        if inputs.is_empty() {
            (survey.remarks).push(format!(
                "None of these files is an input, so {GENERATED} are generated."
            ));
            return self.set("generate", json!({ "count": GENERATED }));
        }
        self.set("inputs", inputs)
    }
}
