//! The formulas that score elements: the published ones, and those of a workspace's own.

use rank::{Expression, FORMULAS, Ranking, Spectrum};
use syntax::{Diagnostic, Name, Sources, Span};

use crate::report::{Formula, RankingReport};
use crate::{Error, Workspace};

/// The published formulas, which [`crate::Results::ranking`] can use in every workspace.
pub fn formulas() -> Vec<Formula> {
    let describe = |own: &rank::Formula| Formula {
        name: own.name.into(),
        title: own.title.into(),
        definition: own.definition.into(),
    };
    FORMULAS.iter().map(describe).collect()
}

/// Whether `tracelight.json` could hold this formula. An error is placed in a file that is called
/// `name` or `definition`, and holds just that.
pub fn check_formula(name: &str, definition: &str) -> Result<(), Error> {
    let mut sources = Sources::default();
    let mut written = |path, text: &str| Name {
        span: Span::new(sources.add(path, text), 0..text.len()),
        text: text.into(),
    };
    let (name, definition) = (written("name", name), written("definition", definition));
    let checked = OwnFormula::new(name, definition, &[]).expression;
    checked
        .map(drop)
        .map_err(|error| Error::new(&sources, error))
}

/// A formula in `tracelight.json`. An error in it stops only the ranking that asks for it.
#[derive(Clone, Debug)]
pub(crate) struct OwnFormula {
    name: String,
    definition: String,
    pub(crate) expression: Result<Expression, Diagnostic>,
}

/// A formula that was asked for by its name.
pub(crate) enum Chosen<'a> {
    Published(&'static rank::Formula),
    Own(&'a str, &'a Expression),
}

impl Workspace {
    /// The formulas of its own, in the order of `tracelight.json`, even those that have errors.
    pub fn formulas(&self) -> Vec<Formula> {
        let describe = |own: &OwnFormula| Formula {
            name: own.name.clone(),
            title: own.name.clone(),
            definition: own.definition.clone(),
        };
        self.0.formulas.iter().map(describe).collect()
    }

    pub(crate) fn formula(&self, name: &str) -> Result<Chosen<'_>, Error> {
        let own = &self.0.formulas;
        // A formula that takes another's name has an error, which must not go unseen.
        if let Some(own) = own.iter().rfind(|own| own.is_named(name)) {
            return match &own.expression {
                Ok(expression) => Ok(Chosen::Own(&own.name, expression)),
                Err(error) => Err(self.0.error(error.clone())),
            };
        }
        let own: Vec<&str> = own.iter().map(|own| own.name.as_str()).collect();
        published_formula(name, &own).map(Chosen::Published)
    }
}

/// `others` are the names that could have been meant besides those of the published formulas.
pub(crate) fn published_formula(
    name: &str,
    others: &[&str],
) -> Result<&'static rank::Formula, Error> {
    rank::Formula::named(name).ok_or_else(|| {
        let published = FORMULAS.iter().map(|own| own.name);
        let names: Vec<&str> = others.iter().copied().chain(published).collect();
        let error =
            Diagnostic::error(None, format!("there is no formula `{name}`")).suggest(name, &names);
        Error::unplaced(error.hint(format!("the formulas are {}", names.join(", "))))
    })
}

impl OwnFormula {
    pub(crate) fn new(name: Name, definition: Name, earlier: &[OwnFormula]) -> OwnFormula {
        let refuse = |message: String| Err(Diagnostic::error(name.span, message));
        let expression = if rank::Formula::plain(&name.text).is_empty() {
            refuse("a formula needs a name".into())
        } else if rank::Formula::plain(&name.text) == RankingReport::DEFAULT {
            refuse("this name is taken by the default ranking".into())
        } else if let Some(other) = rank::Formula::named(&name.text) {
            refuse(format!("this name is taken by the formula {}", other.title))
        } else if let Some(other) = earlier.iter().find(|own| own.is_named(&name.text)) {
            refuse(format!("there is already a formula `{}`", other.name))
        } else {
            Expression::parse(definition.span, &definition.text)
        };
        OwnFormula {
            name: name.text,
            definition: definition.text,
            expression,
        }
    }

    fn is_named(&self, name: &str) -> bool {
        rank::Formula::plain(&self.name) == rank::Formula::plain(name)
    }
}

impl Chosen<'_> {
    pub(crate) fn name(&self) -> &str {
        match self {
            Chosen::Published(formula) => formula.name,
            Chosen::Own(name, _) => name,
        }
    }

    pub(crate) fn rank(&self, spectrum: &Spectrum) -> Option<Ranking> {
        match self {
            Chosen::Published(formula) => spectrum.rank(formula),
            Chosen::Own(_, expression) => spectrum.rank_by_expression(expression),
        }
    }
}
