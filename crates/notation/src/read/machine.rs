//! Matches tokens against rules. The first alternative that matches wins.
//!
//! The stack is on the heap, and each rule's result at each place is remembered, so that going
//! back to try another alternative does not parse anything twice.

use std::ops::Range;

use model::ClassId;
use rustc_hash::FxHashMap;
use syntax::{Diagnostic, Parser, limits};

use super::Rejections;
use super::failure::{Expected, Failure};
use super::lex::{Kind, Lexeme};
use super::program::{Attempt, Op, START};
use super::terminals::Tokens;
use crate::grammar::{Grammar, Source};

/// The matches of rules, inner ones first. Some are left from alternatives that failed.
#[derive(Default)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) events: Vec<Event>,
    pub(super) roots: Vec<usize>,
}

pub(super) struct Node {
    /// An escape has none.
    pub(super) rule: Option<usize>,
    pub(super) tokens: Range<usize>,
    pub(super) events: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Event {
    /// The node of an unassigned call.
    Pass(usize),
    /// An assignment and a node.
    Child(usize, usize),
    /// An assignment, and the start and end of its tokens.
    Value(usize, usize, usize),
    Create(ClassId),
    /// A class, an assignment, and the position of the action.
    Wrap(ClassId, usize, usize),
}

#[derive(Clone, Copy)]
struct Frame {
    kind: FrameKind,
    resume: usize,
    position: usize,
    events: usize,
    item: Option<usize>,
    /// How much was expected at `position` before.
    expected: usize,
}

#[derive(Clone, Copy)]
enum FrameKind {
    Try(Attempt),
    Call { rule: usize, escapes: bool },
}

struct Machine<'a> {
    grammar: &'a Grammar,
    tokens: Tokens<'a>,
    rejections: &'a Rejections,
    tree: Tree,
    events: Vec<Event>,
    frames: Vec<Frame>,
    /// The node and the end of a rule's match at a position, if it has one.
    memo: FxHashMap<(u32, u32), Option<(u32, u32)>>,
    /// The calls in progress, for each rule.
    depths: Vec<usize>,
    position: usize,
    /// Where the innermost item of a list starts.
    item: Option<usize>,
    look_aheads: usize,
    failure: Failure,
}

pub(super) fn parse(
    grammar: &Grammar,
    tokens: Tokens,
    rejections: &Rejections,
) -> Result<Tree, Box<Failure>> {
    let mut machine = Machine {
        grammar,
        tokens,
        rejections,
        tree: Tree::default(),
        events: Vec::new(),
        frames: Vec::new(),
        memo: FxHashMap::default(),
        depths: vec![0; grammar.rules.len()],
        position: 0,
        item: None,
        look_aheads: 0,
        failure: Failure::default(),
    };
    match machine.roots() {
        Some(()) => Ok(machine.tree),
        None => Err(Box::new(machine.failure)),
    }
}

impl Machine<'_> {
    fn roots(&mut self) -> Option<()> {
        let end = self.tokens.lexemes.len() - 1;
        let is_escape = |lexeme: &Lexeme| matches!(lexeme.kind, Kind::Inline(_) | Kind::Missing);
        // A file of nothing but escapes means the same under every grammar.
        let plain = end > 0 && self.tokens.lexemes[..end].iter().all(is_escape);
        loop {
            let start = self.position;
            let matched = !plain && self.run()?;
            let node = match self.events.pop() {
                Some(Event::Pass(node)) if matched && (self.position > start || end == 0) => node,
                _ if is_escape(&self.tokens.lexemes[start]) => self.escape(start),
                _ => return None,
            };
            self.tree.roots.push(node);
            if self.position == end {
                return Some(());
            }
            self.expect(Expected::End);
        }
    }

    /// Whether one root matches. It is `None` if parsing cannot go on.
    fn run(&mut self) -> Option<bool> {
        let program = &self.grammar.program;
        let mut next = START;
        loop {
            let op = &program.code[next];
            next += 1;
            let matches = match *op {
                Op::Halt => return Some(true),
                Op::Fail => false,
                Op::Keyword(keyword) => {
                    let found = self.tokens.lexemes[self.position].keyword == Some(keyword);
                    self.advance(
                        found.then_some(self.position + 1),
                        Expected::Keyword(keyword),
                    )
                }
                Op::Skip(terminal) => {
                    let end = self.tokens.terminal(terminal, self.position);
                    self.advance(end, Expected::Terminal(terminal))
                }
                Op::Assign(assignment) => self.assign(assignment),
                Op::Create(class) => self.note(Event::Create(class)),
                Op::Wrap(class, to) => self.note(Event::Wrap(class, to, self.position)),
                Op::Call(rule, escapes) => {
                    match self.memo.get(&(rule as u32, self.position as u32)) {
                        Some(&result) => self.leave(rule, escapes, result),
                        None => {
                            self.enter(rule, escapes, next)?;
                            next = program.entries[rule];
                            true
                        }
                    }
                }
                Op::Return => {
                    next = self.finish()?;
                    true
                }
                Op::Try(target, attempt) => {
                    self.look_aheads += usize::from(attempt == Attempt::LookAhead);
                    self.push(FrameKind::Try(attempt), target);
                    true
                }
                Op::Commit(target) | Op::Jump(target) => {
                    if matches!(op, Op::Commit(_)) {
                        self.pop();
                    }
                    next = target;
                    true
                }
                Op::Refuse => self.pop().is_none(),
                Op::Item => {
                    if self.tokens.starts_item(self.position) {
                        self.item = Some(self.position);
                    }
                    true
                }
                Op::Error(ref message) => {
                    let start = self.frames.last()?.position;
                    self.stop(
                        start,
                        Diagnostic::error(self.tokens.span(start..self.position), message),
                    );
                    return None;
                }
            };
            if !matches {
                let Some(resume) = self.backtrack() else {
                    return Some(false);
                };
                next = resume;
            }
        }
    }

    fn assign(&mut self, assignment: usize) -> bool {
        let start = self.position;
        let (end, expected) = match self.grammar.assignments[assignment].source {
            Source::Terminal(terminal) => (
                self.tokens.terminal(terminal, start),
                Expected::Terminal(terminal),
            ),
            Source::Reference { ty, spelling, .. } => {
                let offset = self.tokens.lexemes[start].span.start;
                let rejected = self.rejections.at(offset).contains(&assignment);
                let end = self.tokens.reference(spelling, start).filter(|_| !rejected);
                (end, Expected::Reference(ty))
            }
            Source::Constant { keywords, .. } => {
                return self.note(Event::Value(assignment, start - keywords, start));
            }
            Source::Rule(_) | Source::Current => {
                if let Some(Event::Pass(node)) = self.events.pop() {
                    self.events.push(Event::Child(assignment, node));
                }
                return true;
            }
        };
        if self.tokens.lexemes[start].kind == Kind::Missing {
            self.position += 1;
            return true;
        }
        self.advance(end, expected) && self.note(Event::Value(assignment, start, self.position))
    }

    fn enter(&mut self, rule: usize, escapes: bool, resume: usize) -> Option<()> {
        if self.depths[rule] > limits::NESTING {
            self.item = None;
            self.stop(
                self.position,
                Parser::too_deep(self.tokens.lexemes[self.position].span),
            );
            return None;
        }
        self.depths[rule] += 1;
        self.push(FrameKind::Call { rule, escapes }, resume);
        Some(())
    }

    /// Ends the call in progress with a match, and gives the caller's address.
    fn finish(&mut self) -> Option<usize> {
        let frame = self.pop()?;
        let FrameKind::Call { rule, escapes } = frame.kind else {
            return None;
        };
        let end = std::mem::replace(&mut self.position, frame.position);
        let node = if let [Event::Pass(only)] = self.events[frame.events..] {
            self.events.pop();
            only
        } else {
            let first = self.tree.events.len();
            self.tree.events.extend(self.events.drain(frame.events..));
            self.tree.nodes.push(Node {
                rule: Some(rule),
                tokens: frame.position..end,
                events: first..self.tree.events.len(),
            });
            self.tree.nodes.len() - 1
        };
        let result = Some((node as u32, end as u32));
        // An empty match can be used twice at one place, and each use needs its own element.
        if end > frame.position {
            self.memo
                .insert((rule as u32, frame.position as u32), result);
        }
        self.leave(rule, escapes, result);
        Some(frame.resume)
    }

    /// Takes the result of a call at the present position, or an escape in its place.
    fn leave(&mut self, rule: usize, escapes: bool, result: Option<(u32, u32)>) -> bool {
        let is_escape = match self.tokens.lexemes[self.position].kind {
            Kind::Inline(class) => self
                .grammar
                .metamodel
                .fits(class, self.grammar.rules[rule].ty),
            kind => kind == Kind::Missing,
        };
        let node = match result.map(|(node, end)| (node as usize, end as usize)) {
            Some((node, end)) if end > self.position || !(escapes && is_escape) => {
                self.position = end;
                node
            }
            _ if escapes && is_escape => self.escape(self.position),
            _ => return false,
        };
        self.note(Event::Pass(node))
    }

    fn escape(&mut self, position: usize) -> usize {
        self.position = position + 1;
        self.tree.nodes.push(Node {
            rule: None,
            tokens: position..self.position,
            events: 0..0,
        });
        self.tree.nodes.len() - 1
    }

    /// Goes back to the latest place that has something else to try, and gives its address.
    fn backtrack(&mut self) -> Option<usize> {
        loop {
            let frame = self.pop()?;
            self.position = frame.position;
            self.events.truncate(frame.events);
            match frame.kind {
                FrameKind::Try(attempt) => {
                    if attempt == Attempt::Operator {
                        self.failure.forget(frame.position, frame.expected);
                    }
                    return Some(frame.resume);
                }
                FrameKind::Call { rule, escapes } => {
                    self.memo.insert((rule as u32, frame.position as u32), None);
                    self.failure.sum_up(frame.position, frame.expected, rule);
                    if self.leave(rule, escapes, None) {
                        return Some(frame.resume);
                    }
                }
            }
        }
    }

    fn push(&mut self, kind: FrameKind, resume: usize) {
        self.frames.push(Frame {
            kind,
            resume,
            position: self.position,
            events: self.events.len(),
            item: self.item,
            expected: self.failure.count_at(self.position),
        });
    }

    fn pop(&mut self) -> Option<Frame> {
        let frame = self.frames.pop()?;
        self.item = frame.item;
        match frame.kind {
            FrameKind::Try(attempt) => {
                self.look_aheads -= usize::from(attempt == Attempt::LookAhead)
            }
            FrameKind::Call { rule, .. } => self.depths[rule] -= 1,
        }
        Some(frame)
    }

    fn advance(&mut self, end: Option<usize>, expected: Expected) -> bool {
        match end {
            Some(end) => self.position = end,
            None => self.expect(expected),
        }
        end.is_some()
    }

    fn expect(&mut self, expected: Expected) {
        if self.look_aheads == 0 {
            self.failure.add(self.position, self.item, expected);
        }
    }

    fn note(&mut self, event: Event) -> bool {
        self.events.push(event);
        true
    }

    fn stop(&mut self, position: usize, error: Diagnostic) {
        self.failure = Failure::fatal(position, self.item, error);
    }
}
