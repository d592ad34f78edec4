//! Resolves the names in a formula, and checks its types.

use model::{ClassId, FeatureId};
use script::Comparison;
use syntax::{Diagnostic, Name, Parsed, Sources, Span};

use crate::ast::{self, Declared, Form, Formula};
use crate::relation::Gap;
use crate::{Binary, Datum, Domain, Relation, Sort, Term, Tolerance, Unary, Variable};

const FUNCTIONS: [&str; 4] = ["abs", "min", "max", "sameExcept"];
const OPERATIONS: [&str; 7] = [
    "size",
    "isEmpty",
    "notEmpty",
    "includes",
    "includesAll",
    "excludes",
    "excludesAll",
];

pub(crate) struct Checker<'a> {
    domains: &'a [Domain],
    outputs: &'a [Declared],
    /// Those of each domain, with any that the formulas have added.
    pub(crate) masks: Vec<Vec<Vec<(ClassId, FeatureId)>>>,
    gaps: Vec<Gap>,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(domains: &'a [Domain], outputs: &'a [Declared]) -> Checker<'a> {
        let masks = domains.iter().map(|domain| domain.masks.clone()).collect();
        Checker {
            domains,
            outputs,
            masks,
            gaps: Vec::new(),
        }
    }

    pub(crate) fn relation(
        &mut self,
        sources: &Sources,
        written: &ast::Relation,
    ) -> Parsed<Relation> {
        self.gaps.clear();
        let Form::Binary(Binary::Implies, parts) = &written.formula.form else {
            let message = "a relation needs a premise and a conclusion";
            return Err(Diagnostic::error(written.formula.span, message)
                .hint("write `PREMISE implies CONCLUSION`"));
        };
        let terms = *self.both(&parts[0], &parts[1], Sort::Boolean)?;
        Ok(Relation::new(
            sources,
            written,
            terms,
            std::mem::take(&mut self.gaps),
        ))
    }

    pub(crate) fn term(&mut self, formula: &Formula) -> Parsed<(Term, Sort)> {
        match &formula.form {
            Form::Constant(datum) => {
                let sort = match datum {
                    Datum::Boolean(_) => Sort::Boolean,
                    Datum::Text(_) => Sort::Text,
                    _ => Sort::Number,
                };
                Ok((Term::Constant(datum.clone()), sort))
            }
            Form::Name(name) => Err(self.stray(name)),
            Form::Call(name, operands, span) => self.call(name, operands, *span),
            Form::Arrow(name, operands) => self.arrow(name, operands),
            Form::Unary(operator, operand) => {
                let sort = if *operator == Unary::Not {
                    Sort::Boolean
                } else {
                    Sort::Number
                };
                Ok((
                    Term::Unary(*operator, Box::new(self.typed(operand, sort)?)),
                    sort,
                ))
            }
            Form::Binary(operator, operands) => {
                let is_logic = matches!(operator, Binary::And | Binary::Or | Binary::Implies);
                let sort = if is_logic {
                    Sort::Boolean
                } else {
                    Sort::Number
                };
                Ok((
                    Term::Binary(*operator, self.both(&operands[0], &operands[1], sort)?),
                    sort,
                ))
            }
            Form::Compare(comparison, operands, None) => {
                Ok((self.comparison(*comparison, operands)?, Sort::Boolean))
            }
            Form::Compare(comparison, operands, Some((amount, relative))) => {
                let operands = self.both(&operands[0], &operands[1], Sort::Number)?;
                let amount = Box::new(self.typed(amount, Sort::Number)?);
                let tolerance = Tolerance {
                    amount,
                    relative: *relative,
                };
                Ok((
                    Term::Compare(*comparison, operands, Some(tolerance)),
                    Sort::Boolean,
                ))
            }
        }
    }

    fn typed(&mut self, formula: &Formula, wanted: Sort) -> Parsed<Term> {
        match self.term(formula)? {
            (term, sort) if sort == wanted => Ok(term),
            (_, sort) => Err(mismatch(formula, wanted, sort)),
        }
    }

    fn both(&mut self, left: &Formula, right: &Formula, sort: Sort) -> Parsed<Box<[Term; 2]>> {
        Ok(Box::new([
            self.typed(left, sort)?,
            self.typed(right, sort)?,
        ]))
    }

    fn comparison(&mut self, comparison: Comparison, [left, right]: &[Formula; 2]) -> Parsed<Term> {
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::Unequal);
        if is_equality && let (Form::Name(_), Form::Name(_)) = (&left.form, &right.form) {
            let same = self.same(left, right, &[])?;
            return Ok(match comparison {
                Comparison::Equal => same,
                _ => Term::Unary(Unary::Not, Box::new(same)),
            });
        }
        let ((first, sort), (second, other)) = (self.term(left)?, self.term(right)?);
        let has_null = [&first, &second]
            .iter()
            .any(|own| matches!(own, Term::Constant(Datum::Null)));
        if sort != other && !has_null {
            return Err(mismatch(right, sort, other));
        } else if !is_equality && matches!(sort, Sort::Boolean | Sort::Set) {
            let message = format!("a {} has no order", sort.name());
            let error = Diagnostic::error(left.span.to(right.span), message);
            return Err(
                error.hint("compare with `==` or `<>`, or sets by `->includes(…)` or `->size()`")
            );
        }
        Ok(Term::Compare(comparison, Box::new([first, second]), None))
    }

    fn call(&mut self, name: &Name, operands: &[Formula], span: Span) -> Parsed<(Term, Sort)> {
        let is_feature = self.feature_names().any(|own| own == name.text);
        let term = match (name.text.as_str(), operands) {
            (_, [variable]) if is_feature => return self.feature(name, variable, span),
            ("abs", [operand]) => {
                Term::Unary(Unary::Abs, Box::new(self.typed(operand, Sort::Number)?))
            }
            ("min", [left, right]) => {
                Term::Binary(Binary::Min, self.both(left, right, Sort::Number)?)
            }
            ("max", [left, right]) => {
                Term::Binary(Binary::Max, self.both(left, right, Sort::Number)?)
            }
            ("sameExcept", [left, right, features @ ..]) => {
                return Ok((self.same(left, right, features)?, Sort::Boolean));
            }
            (other, _) => {
                let wanted = match other {
                    _ if is_feature => "one model variable",
                    "abs" => "one number",
                    "min" | "max" => "two numbers",
                    "sameExcept" => {
                        "two model variables, and then each `Class.feature` that may differ"
                    }
                    _ => {
                        let error =
                            Diagnostic::error(name.span, format!("there is no feature `{other}`"));
                        return Err(error.suggest(other, self.feature_names().chain(FUNCTIONS)));
                    }
                };
                return Err(Diagnostic::error(span, format!("`{other}` takes {wanted}")));
            }
        };
        Ok((term, Sort::Number))
    }

    fn feature(&mut self, name: &Name, operand: &Formula, span: Span) -> Parsed<(Term, Sort)> {
        let (variable @ Variable { domain, side }, written) = self.variable(operand)?;
        let own = &self.domains[domain];
        let (term, sort) = if let Some(feature) = own.feature(&name.text) {
            (
                Term::Input {
                    side,
                    domain,
                    feature,
                },
                own.features[feature].sort,
            )
        } else if let Some(feature) = self
            .outputs
            .iter()
            .position(|own| own.name.text == name.text)
        {
            (Term::Output { side, feature }, self.outputs[feature].sort)
        } else {
            let message = format!("`{}` has no input feature `{}`", own.name.text, name.text);
            let mut error = Diagnostic::error(written, message);
            let owners = self
                .domains
                .iter()
                .filter(|own| own.feature(&name.text).is_some());
            let hints = owners.map(|own| format!("did you mean `{}`?", own.variables[side].text));
            error.hints.extend(hints);
            return Err(error);
        };
        let feature = Some((name.text.clone(), term.clone()));
        self.gaps.push(Gap {
            span,
            variable,
            feature,
        });
        Ok((term, sort))
    }

    fn arrow(&mut self, name: &Name, operands: &[Formula]) -> Parsed<(Term, Sort)> {
        let term = match (name.text.as_str(), operands) {
            (word @ ("size" | "isEmpty" | "notEmpty"), [operand]) => {
                let size = match self.term(operand)? {
                    (term, Sort::Set | Sort::Text) => Term::Unary(Unary::Size, Box::new(term)),
                    (_, sort) => return Err(mismatch(operand, Sort::Set, sort)),
                };
                let comparison = match word {
                    "size" => return Ok((size, Sort::Number)),
                    "isEmpty" => Comparison::Equal,
                    _ => Comparison::Greater,
                };
                Term::Compare(
                    comparison,
                    Box::new([size, Term::Constant(Datum::Number(0.0))]),
                    None,
                )
            }
            (word @ ("includes" | "includesAll" | "excludes" | "excludesAll"), [set, wanted]) => {
                let operator = if word.starts_with("in") {
                    Binary::Includes
                } else {
                    Binary::Excludes
                };
                Term::Binary(
                    operator,
                    Box::new([self.typed(set, Sort::Set)?, self.term(wanted)?.0]),
                )
            }
            (other, _) => {
                let message = format!("a Set has no operation `{other}` that takes this");
                return Err(Diagnostic::error(name.span, message)
                    .suggest(other, OPERATIONS)
                    .hint("it has size(), isEmpty(), notEmpty(), includes(…) and excludes(…)"));
            }
        };
        Ok((term, Sort::Boolean))
    }

    fn same(&mut self, left: &Formula, right: &Formula, features: &[Formula]) -> Parsed<Term> {
        let variables = [self.variable(left)?, self.variable(right)?];
        let domain = variables[0].0.domain;
        if variables[1].0.domain != domain {
            let message = "these two models have different metamodels, so they are never equal";
            return Err(Diagnostic::error(left.span.to(right.span), message));
        }
        (self.gaps).extend(variables.map(|(variable, span)| Gap {
            span,
            variable,
            feature: None,
        }));
        let masked = features
            .iter()
            .map(|own| masked(&self.domains[domain], own));
        let (masked, masks) = (masked.collect::<Parsed<Vec<_>>>()?, &mut self.masks[domain]);
        let mask = masks
            .iter()
            .position(|own| *own == masked)
            .unwrap_or_else(|| {
                masks.push(masked);
                masks.len() - 1
            });
        Ok(Term::Same {
            domain,
            sides: variables.map(|own| own.0.side),
            mask,
        })
    }

    /// With the place of its name.
    fn variable(&self, formula: &Formula) -> Parsed<(Variable, Span)> {
        let message = match &formula.form {
            Form::Name(name) => match self.variables().find(|own| own.1 == name.text) {
                Some((variable, _)) => return Ok((variable, name.span)),
                None => format!("there is no variable `{}`", name.text),
            },
            _ => "expected a model variable".into(),
        };
        let names: Vec<&str> = self.variables().map(|own| own.1).collect();
        let hint = format!("the variables are {}", names.join(", "));
        Err(Diagnostic::error(formula.span, message).hint(hint))
    }

    /// Why a bare name is no value.
    fn stray(&self, name: &Name) -> Diagnostic {
        let Name { text, span } = name;
        if self.variables().any(|own| own.1 == text) {
            Diagnostic::error(*span, format!("`{text}` is a whole model"))
                .hint("read a feature of it, or compare it with another by `==`")
        } else if self.feature_names().any(|own| own == text) {
            let first = self.variables().next().map_or("m1", |own| own.1);
            Diagnostic::error(*span, format!("`{text}` needs a model variable"))
                .hint(format!("write it as in `{text}({first})`"))
        } else {
            Diagnostic::error(*span, format!("there is no feature or variable `{text}`")).suggest(
                text,
                self.feature_names()
                    .chain(self.variables().map(|own| own.1)),
            )
        }
    }

    fn variables(&self) -> impl Iterator<Item = (Variable, &'a str)> + use<'a> {
        self.domains.iter().enumerate().flat_map(|(domain, own)| {
            [0, 1].map(|side| (Variable { domain, side }, own.variables[side].text.as_str()))
        })
    }

    fn feature_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let inputs = self
            .domains
            .iter()
            .flat_map(|own| &own.features)
            .map(|own| &own.name);
        (inputs.chain(self.outputs.iter().map(|own| &own.name))).map(|name| name.text.as_str())
    }
}

fn masked(domain: &Domain, formula: &Formula) -> Parsed<(ClassId, FeatureId)> {
    let parts = match &formula.form {
        Form::Name(name) => name.text.rsplit_once('.'),
        _ => None,
    };
    let (owner, name) = parts.ok_or(Diagnostic::error(formula.span, "expected `Class.feature`"))?;
    let class = domain.class(owner, formula.span)?;
    let feature = domain.metamodel.feature(class, name).ok_or_else(|| {
        Diagnostic::error(formula.span, format!("`{owner}` has no feature `{name}`"))
            .suggest(name, domain.metamodel.feature_names(class))
    })?;
    Ok((class, feature))
}

fn mismatch(formula: &Formula, wanted: Sort, found: Sort) -> Diagnostic {
    let message = format!("expected a {}, found a {}", wanted.name(), found.name());
    Diagnostic::error(formula.span, message)
}
