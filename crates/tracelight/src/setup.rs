//! What to open, and how.

/// Paths are separated by `/`. Whatever is left out comes from the workspace's `tracelight.json`,
/// or else from the files that are there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// A workspace's folder, a suite, a model, or a file of a language. Empty is the top folder.
    pub path: String,
    /// The name of a built-in language, a `.dsl` file, or a folder with one.
    pub language: Option<String>,
    /// The model to run. It takes the place of `subject` if there is one, and otherwise of the
    /// models that the suite names.
    pub model: Option<String>,
    pub suite: Option<String>,
    /// The file whose coverage is counted, if the tests run other models that link to it.
    pub subject: Option<String>,
    /// The folder in which Eclipse's paths, such as `/Project/file`, start.
    pub root: Option<String>,
    /// A `.cov` file, or `none`. By default the language's own rules apply.
    pub rules: Option<String>,
    /// `.mutator` files, or `generic` for the operators that follow from the metamodel. By default
    /// the language's own apply, and the generic ones if it has none.
    pub operators: Vec<String>,
    /// The work that one run, event or query may do.
    pub fuel: Option<u64>,
    /// The megabytes that one test may take.
    pub memory: Option<u64>,
}
