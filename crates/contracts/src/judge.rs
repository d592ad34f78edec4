//! Evaluates contracts on one run, and finds the elements that violate them.

use model::{ClassId, ElementId, FeatureId, Value};
use rustc_hash::FxHashSet;
use syntax::{Diagnostic, Span};
use transform::{Budget, Evaluator, Fuel, Run, Side, Stopped};

use crate::Contracts;
use crate::compile::{Inside, Node};

/// The most violations that are looked for in one input.
const VIOLATIONS: usize = 20;

/// The work after which no further violation is looked for.
const SEARCH_FUEL: u64 = 20_000_000;

/// The log of reads has repeats, so it is emptied this often.
const SLICE_FUEL: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Holds,
    Fails,
    /// This contract, which it depends on directly or not, fails.
    Skipped(usize),
}

/// What a verdict rests on. For a contract that fails, that is what its violations rest on.
#[derive(Debug, Default)]
pub struct Evidence {
    pub violations: Vec<Violation>,
    pub(crate) reads: FxHashSet<(ElementId, FeatureId)>,
    /// The classes whose instances were asked for.
    pub(crate) classes: FxHashSet<(ClassId, Side)>,
}

#[derive(Debug)]
pub struct Violation {
    /// That of the innermost `forAll` around the condition.
    pub element: Option<ElementId>,
    /// The innermost condition that is not true.
    pub condition: Span,
    /// Why the condition has no value, unless it is just false.
    pub problem: Option<Diagnostic>,
}

pub struct Judge<'a> {
    contracts: &'a Contracts,
    run: &'a mut Run,
    evaluator: Evaluator,
    /// Each variable is computed once.
    variables: Vec<Option<Evaluated>>,
    /// The values of the variables and iterators in scope.
    scope: Vec<Value>,
    /// The fuel that all evaluations have taken.
    pub spent: u64,
    search_ends: u64,
}

type Evaluated = Result<Value, Problem>;

#[derive(Clone)]
struct Problem {
    cause: Diagnostic,
    is_limit: bool,
}

impl<'a> Judge<'a> {
    /// The run is over. Each contract gets the whole budget.
    pub fn new(contracts: &'a Contracts, run: &'a mut Run, budget: Budget) -> Judge<'a> {
        Judge {
            contracts,
            evaluator: Evaluator::new(run, budget),
            run,
            variables: vec![None; contracts.variables.len()],
            scope: Vec::new(),
            spent: 0,
            search_ends: 0,
        }
    }

    /// A failed run fails every contract. If `skips`, a contract is evaluated only once those that
    /// it is declared to depend on hold.
    pub fn verdicts(&mut self, skips: bool) -> Vec<Verdict> {
        let contracts = self.contracts;
        let mut verdicts = vec![Verdict::Fails; contracts.list.len()];
        for &index in &contracts.order {
            let contract = &contracts.list[index];
            let obstacle = contract
                .parents
                .iter()
                .find_map(|&own| match verdicts[own] {
                    Verdict::Holds => None,
                    Verdict::Fails => Some(own),
                    Verdict::Skipped(cause) => Some(cause),
                });
            if let Some(cause) = obstacle.filter(|_| skips && contracts.is_extended) {
                verdicts[index] = Verdict::Skipped(cause);
            } else if self.run.failure.is_none()
                && self.enter(&contract.variables).is_ok()
                && self.is_true(&contract.check)
            {
                verdicts[index] = Verdict::Holds;
            }
        }
        verdicts
    }

    /// Evaluates a contract once more, for what its verdict rests on.
    pub fn examine(&mut self, index: usize) -> Evidence {
        let contracts = self.contracts;
        let (contract, mut evidence) = (&contracts.list[index], Evidence::default());
        if self.run.failure.is_some() {
            return evidence;
        }
        let entered = self.enter(&contract.variables).map_err(|own| Problem {
            is_limit: true,
            ..own
        });
        match entered.and_then(|()| self.watch(&contract.check, &mut evidence)) {
            Ok(Value::Boolean(true)) => {}
            Err(problem) if problem.is_limit => evidence.violations.push(Violation {
                element: None,
                condition: contract.span,
                problem: Some(problem.cause),
            }),
            _ => {
                evidence = Evidence::default();
                self.search_ends = self.spent + SEARCH_FUEL;
                self.explain(&contract.check, None, &mut evidence);
            }
        }
        for variable in contract
            .variables
            .iter()
            .map(|&own| &contracts.variables[own])
        {
            if self.enter(&variable.sees).is_ok() {
                let _ = self.watch(&variable.value, &mut evidence);
            }
        }
        evidence
    }

    /// Makes some variables the whole scope. Each comes after those that it sees.
    fn enter(&mut self, visible: &[usize]) -> Result<(), Problem> {
        let (contracts, mut scope) = (self.contracts, Vec::new());
        for &index in visible {
            let variable = &contracts.variables[index];
            let value = self.variables[index].take().unwrap_or_else(|| {
                let seen = variable
                    .sees
                    .iter()
                    .filter_map(|&own| self.variables[own].clone());
                self.scope = seen.collect::<Result<_, _>>()?;
                self.evaluate(&variable.value)
            });
            scope.push(self.variables[index].insert(value).clone()?);
        }
        self.scope = scope;
        Ok(())
    }

    fn evaluate(&mut self, node: &Node) -> Evaluated {
        self.run_logged(node, None)
    }

    /// Evaluates something, and adds what it reads.
    fn watch(&mut self, node: &Node, evidence: &mut Evidence) -> Evaluated {
        self.run_logged(node, Some(evidence))
    }

    fn run_logged(&mut self, node: &Node, mut evidence: Option<&mut Evidence>) -> Evaluated {
        self.evaluator.log_reads(evidence.is_some());
        let queries = &self.contracts.queries;
        self.evaluator.start(queries, &node.query, &self.scope);
        loop {
            let mut fuel = Fuel::new(SLICE_FUEL);
            let outcome = self.evaluator.advance(queries, self.run, &mut fuel);
            self.spent += SLICE_FUEL.saturating_add_signed(-fuel.0);
            if let Some(evidence) = &mut evidence {
                let reads = self.evaluator.take_reads();
                evidence.reads.extend(reads.slots);
                evidence.classes.extend(reads.classes);
            }
            let (cause, is_limit) = match outcome {
                None => continue,
                Some(Ok(value)) => return Ok(value),
                Some(Err(Stopped::Invalid(cause))) => (cause, false),
                Some(Err(Stopped::Limit(cause))) => (cause, true),
            };
            let cause = node.text.placed(cause).or_at(node.span);
            return Err(Problem { cause, is_limit });
        }
    }

    fn is_true(&mut self, node: &Node) -> bool {
        matches!(self.evaluate(node), Ok(Value::Boolean(true)))
    }

    /// Goes down a condition that is not true, to its innermost parts that are not.
    fn explain(&mut self, node: &Node, element: Option<ElementId>, evidence: &mut Evidence) {
        let known = evidence.violations.len();
        match &node.inside {
            Inside::Parts(parts) => {
                if let Some(part) = parts.iter().find(|part| !self.is_true(part)) {
                    self.explain(part, element, evidence);
                }
            }
            Inside::Every(nodes) => {
                let [source, body] = &**nodes;
                for item in self.items(source) {
                    let found = evidence.violations.len();
                    if found > known && (found >= VIOLATIONS || self.spent > self.search_ends) {
                        break;
                    }
                    self.scope.push(item);
                    if !self.is_true(body) {
                        self.explain(body, item.element().or(element), evidence);
                    }
                    self.scope.pop();
                }
            }
            Inside::Some(source, conditions) => {
                if let Some((item, unmet)) = self.nearest(source, conditions) {
                    self.scope.push(item);
                    self.explain(unmet, element, evidence);
                    self.scope.pop();
                }
            }
            Inside::Nothing => {}
        }
        if evidence.violations.len() == known {
            let problem = self.watch(node, evidence).err();
            evidence.violations.push(Violation {
                element,
                condition: node.span,
                problem: problem.map(|own| own.cause),
            });
        }
    }

    /// The item that was most likely meant, since it meets the most conditions from the first on,
    /// with the condition that stops it.
    fn nearest<'n>(&mut self, source: &Node, all: &'n [Node]) -> Option<(Value, &'n Node)> {
        let mut best = (0, Value::Null);
        for item in self.items(source) {
            self.scope.push(item);
            let met = all.iter().take_while(|own| self.is_true(own)).count();
            self.scope.pop();
            if met > best.0 {
                best = (met, item);
            }
        }
        Some((best.1, all.get(best.0)?)).filter(|_| best.0 > 0)
    }

    fn items(&mut self, source: &Node) -> Vec<Value> {
        let value = self.evaluate(source).unwrap_or(Value::Null);
        self.run.model.store.spread(&value).to_vec()
    }
}
