//! The tabs, menus and words of each kind of workspace.

use tracelight::Export;
use tracelight::report::Kind;

use crate::errand::Product;
use crate::tabs::{Side, Tab};

/// The headings of a menu, each with its titled items.
type Menu = Vec<(&'static str, Vec<(&'static str, Product)>)>;

pub struct Profile {
    /// The first is the one that opens.
    pub tabs: &'static [Tab],
    pub sides: &'static [(Side, &'static str)],
    /// The name of each editor.
    pub editors: [&'static str; 3],
    /// The manifest's field and the menu's label for the file of the first editor, and of the
    /// second if there is one.
    pub files: &'static [(&'static str, &'static str)],
    /// How the names of the second editor's files end.
    pub endings: &'static [&'static str],
    /// What a run is called while it goes on, what starts another, and what its progress counts.
    pub running: &'static str,
    pub again: &'static str,
    pub unit: &'static str,
    /// The command that starts another workspace like this one.
    pub fresh: &'static str,
    /// What a link's receiver can rely on.
    pub reproduced: &'static str,
    pub products: fn() -> Menu,
}

pub fn profile(kind: Kind) -> &'static Profile {
    match kind {
        Kind::Transformation => &TRANSFORMATION,
        Kind::Spectrum => &SPECTRUM,
        Kind::Relations => &RELATIONS,
        _ => &TESTS,
    }
}

const TESTS: Profile = Profile {
    tabs: &[
        Tab::Tests,
        Tab::Trace,
        Tab::Play,
        Tab::Coverage,
        Tab::Ranking,
        Tab::Mutants,
    ],
    sides: &[
        (Side::Model, "Model"),
        (Side::Diagram, "Diagram"),
        (Side::Language, "Language"),
    ],
    editors: ["Model", "Test suite", "Language file"],
    files: &[("model", "Model file"), ("suite", "Suite file")],
    endings: &[".tdl", ".tdlan2"],
    running: "Running the tests…",
    again: "Run the tests again",
    unit: "Test",
    fresh: "New model",
    reproduced: "every verdict, and what each test covers",
    products: || {
        let reports = Export::ALL
            .iter()
            .map(|it| (it.title(), Product::Report(*it)));
        let json = ("Verdicts, coverage and ranking (JSON)", Product::Json);
        let eclipse = vec![
            ("The model (XMI)", Product::Xmi),
            ("The suite (standard TDL)", Product::Tdl),
            ("The language's TDL library", Product::Library),
        ];
        vec![
            ("Reports", reports.chain([json]).collect()),
            ("For Eclipse", eclipse),
        ]
    },
};

const TRANSFORMATION: Profile = Profile {
    tabs: &[
        Tab::Contracts,
        Tab::Models,
        Tab::Graph,
        Tab::Rules,
        Tab::Matching,
        Tab::Ranking,
    ],
    sides: &[(Side::Model, "Transformation"), (Side::Language, "Files")],
    editors: ["Transformation", "Contracts", "Other file"],
    files: &[
        ("transformation", "Transformation file"),
        ("contracts", "Contracts file"),
    ],
    endings: &[".ocl"],
    running: "Checking the contracts…",
    again: "Check the contracts again",
    unit: "Input",
    fresh: "New transformation",
    reproduced: "every verdict, and the rules that fire on each input",
    products: || {
        let json = ("Verdicts, matching and rankings (JSON)", Product::Json);
        let models = vec![
            ("The inputs, generated ones too (XMI)", Product::Inputs),
            ("The target models (XMI)", Product::Targets),
        ];
        vec![("Reports", vec![json]), ("For Eclipse", models)]
    },
};

const SPECTRUM: Profile = Profile {
    tabs: &[Tab::Ranking],
    sides: &[(Side::Model, "Spectrum"), (Side::Language, "Files")],
    editors: ["Spectrum", "", "Other file"],
    files: &[("spectrum", "Spectrum file")],
    endings: &[],
    running: "Ranking…",
    again: "Rank again",
    unit: "Element",
    fresh: "New spectrum",
    reproduced: "the counts of every element",
    products: || vec![("Reports", vec![("The ranking (JSON)", Product::Json)])],
};

const RELATIONS: Profile = Profile {
    tabs: &[
        Tab::Results,
        Tab::Models,
        Tab::Processors,
        Tab::Plot,
        Tab::Compare,
        Tab::Ranking,
    ],
    sides: &[(Side::Model, "Relations"), (Side::Language, "Files")],
    editors: ["Relations", "Model", "Other file"],
    // All models take part, so the manifest does not say which is in the editor.
    files: &[("relations", "Relations file"), ("", "Model file")],
    endings: &[],
    running: "Judging the relations…",
    again: "Judge the relations again",
    unit: "Run",
    fresh: "New relations",
    reproduced: "the outcome of every tuple",
    products: || {
        let reports = vec![
            ("Every tuple (GOTTEN's CSV)", Product::Tuples),
            ("Every tuple (JUnit XML)", Product::Report(Export::Junit)),
            ("Counts, runs and rankings (JSON)", Product::Json),
        ];
        let blank = ("The runs still needed (blank CSV)", Product::Blank);
        vec![
            ("Reports", reports),
            ("For a simulator that runs elsewhere", vec![blank]),
        ]
    },
};
