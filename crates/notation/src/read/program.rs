//! Rules as instructions for the parsing machine.

use model::ClassId;
use regex_lite::Regex;

use crate::grammar::{Count, Grammar, Pattern, Source, Terminal};

#[derive(Debug, Default)]
pub(crate) struct Program {
    pub(super) code: Vec<Op>,
    /// Where each rule starts.
    pub(super) entries: Vec<usize>,
}

#[derive(Debug)]
pub(super) enum Op {
    Fail,
    Halt,
    Keyword(usize),
    Skip(Terminal),
    Assign(usize),
    Create(ClassId),
    Wrap(ClassId, usize),
    /// With `true`, an escape may stand in for the rule.
    Call(usize, bool),
    Return,
    /// Goes on, and comes back to try the target if that fails.
    Try(usize, Attempt),
    /// Forgets the latest `Try`, and jumps.
    Commit(usize),
    /// Forgets the latest `Try`, and fails.
    Refuse,
    Jump(usize),
    /// Marks a place from which a faulty item of a list can be left out.
    Item,
    Matching(Regex),
    Error(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attempt {
    Plain,
    /// An operator, which could follow any operand and so is no news in a message.
    Operator,
    LookAhead,
}

const FAIL: usize = 0;
/// The address of the code that parses one root.
pub(super) const START: usize = 1;

impl Program {
    pub(crate) fn compile(grammar: &Grammar) -> Program {
        let mut program = Program {
            code: vec![Op::Fail, Op::Call(0, true), Op::Halt],
            entries: Vec::new(),
        };
        for rule in &grammar.rules {
            program.entries.push(program.code.len());
            program.emit(grammar, &rule.body, rule.body.wraps());
            program.code.push(Op::Return);
        }
        program
    }

    /// In a rule that `wraps`, an unassigned call gives an operand, which can be an escape.
    fn emit(&mut self, grammar: &Grammar, pattern: &Pattern, wraps: bool) {
        match pattern {
            &Pattern::Keyword(keyword) => self.code.push(Op::Keyword(keyword)),
            &Pattern::Skip(terminal, _) => self.code.push(Op::Skip(terminal)),
            &Pattern::Assign(assignment) => {
                if let Source::Rule(rule) = grammar.assignments[assignment].source {
                    self.code.push(Op::Call(rule, true));
                }
                self.code.push(Op::Assign(assignment));
            }
            &Pattern::Call(rule, _) => self.code.push(Op::Call(rule, wraps)),
            &Pattern::Create(class, _) => self.code.push(Op::Create(class)),
            &Pattern::Wrap(class, assignment) => self.code.push(Op::Wrap(class, assignment)),
            Pattern::Matching(expression) => self.code.push(Op::Matching(expression.clone())),
            Pattern::Error(message) => self.code.push(Op::Error(message.clone())),
            Pattern::Layout(_) => {}
            Pattern::Sequence(parts) => {
                parts
                    .iter()
                    .for_each(|part| self.emit(grammar, part, wraps));
            }
            Pattern::Choice(alternatives) => {
                let mut commits = Vec::new();
                for alternative in alternatives {
                    let start = self.reserve();
                    self.emit(grammar, alternative, wraps);
                    commits.push(self.reserve());
                    self.code[start] = Op::Try(self.code.len(), attempt(alternative, false));
                }
                self.code.push(Op::Fail);
                for commit in commits {
                    self.code[commit] = Op::Commit(self.code.len());
                }
            }
            Pattern::Repeat(body, count, _) => {
                if *count == Count::AtLeastOne {
                    let first = self.code.len() + 3;
                    self.code
                        .extend([Op::Try(FAIL, Attempt::Plain), Op::Jump(first)]);
                }
                let start = self.reserve();
                let repeats = *count != Count::Optional;
                if repeats && !body.wraps() {
                    self.code.push(Op::Item);
                }
                self.emit(grammar, body, wraps);
                let end = self.code.len() + 1;
                self.code
                    .push(Op::Commit(if repeats { start } else { end }));
                self.code[start] = Op::Try(end, attempt(body, body.wraps()));
            }
            Pattern::Not(body) => {
                let start = self.reserve();
                self.emit(grammar, body, wraps);
                self.code.push(Op::Refuse);
                self.code[start] = Op::Try(self.code.len(), Attempt::LookAhead);
            }
        }
    }

    fn reserve(&mut self) -> usize {
        self.code.push(Op::Fail);
        self.code.len() - 1
    }
}

/// What leads only to an error must not be offered as something to write.
fn attempt(pattern: &Pattern, is_operator: bool) -> Attempt {
    match pattern {
        _ if pattern.is_refusal() => Attempt::LookAhead,
        _ if is_operator => Attempt::Operator,
        _ => Attempt::Plain,
    }
}
