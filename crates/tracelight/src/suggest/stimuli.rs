//! What the suite sends to its model, and random variations of that.

use std::ops::Range;

use language::Engine;
use model::{ElementId, Store, Value};
use mutation::Dice;
use syntax::{TokenKind, quote, unquote};
use tdl::{Sender, Test};

use crate::report::{Blank, BlankKind, Offer, OfferKind};
use crate::trace::Stage;

/// Statements of the short form, with no assertion among them.
pub(super) type Script = Vec<String>;

/// The most elements that values are taken from, and the most bytes of a text that is.
const ELEMENTS: usize = 5_000;
const WORD_BYTES: usize = 80;

/// The most statements in a variation.
const STATEMENTS: usize = 40;

/// The statements that are drawn for one to be chosen.
const DRAWS: usize = 6;

pub(super) struct Stimuli {
    /// Those of the suite's tests.
    pub(super) seeds: Vec<Script>,
    /// The statements of the seeds, each once, and what else the language lets a test send.
    statements: Vec<String>,
    offers: Vec<Offer>,
    words: Words,
}

#[derive(Default)]
pub(super) struct Words {
    texts: Vec<String>,
    numbers: Vec<i64>,
    names: Vec<String>,
}

impl Stimuli {
    pub(super) fn new(stage: &Stage, tests: &[&Test]) -> Stimuli {
        let seeds: Vec<Script> = tests.iter().map(|test| script_of(stage, test)).collect();
        let mut statements = seeds.concat();
        statements.sort();
        statements.dedup();
        let mut words = Words::of(stage.store(), stage.store().attached());
        for statement in &statements {
            for (kind, range) in literals(statement) {
                match kind {
                    TokenKind::String => words.texts.push(unquote(&statement[range])),
                    _ => words.numbers.extend(statement[range].parse::<i64>()),
                }
            }
        }
        words.numbers.extend([0, 1]);
        // Setting state can put a model where no run leads, so only a suite that does so is
        // followed in that, and never with references.
        let sets = statements.is_empty() || statements.iter().any(|own| own.starts_with("set "));
        let is_plain = |own: &Blank| own.choices.iter().all(|own| own.parse::<bool>().is_ok());
        let mut offers = crate::play::offers(stage, std::iter::empty());
        offers.retain(|offer| match offer.kind {
            OfferKind::Event => true,
            OfferKind::Run => offer.parts == ["run"],
            OfferKind::Set => sets && offer.blanks.iter().all(is_plain),
            _ => false,
        });
        Stimuli {
            seeds,
            statements,
            offers,
            words,
        }
    }

    /// Makes a few changes to a script, with a liking for the words of a `clue`.
    pub(super) fn vary(&self, parent: &[String], clue: &Words, dice: &mut Dice) -> Script {
        let mut script = parent.to_vec();
        for _ in 0..[1, 1, 2, 3][dice.below(4)] {
            let position = dice.below(script.len() + 1);
            match dice.below(10) {
                0..=4 if self.change_literal(&mut script, clue, dice).is_some() => {}
                0 | 1 | 5 => {
                    script.truncate(position.max(1));
                    script.extend(self.statement(clue, dice));
                }
                6 if position < script.len() => drop(script.remove(position)),
                7 => drop(script.splice(position..position, self.statement(clue, dice))),
                2 | 8 => script.extend(dice.pick(&self.seeds).into_iter().flatten().cloned()),
                _ => script.extend(self.statement(clue, dice)),
            }
        }
        script.truncate(STATEMENTS);
        script
    }

    fn statement(&self, clue: &Words, dice: &mut Dice) -> Option<String> {
        let mut draw = || match dice.below(2) {
            0 if !self.statements.is_empty() => dice.pick(&self.statements).cloned(),
            _ => Some(self.fill(dice.pick(&self.offers)?, clue, dice)),
        };
        let drawn: Vec<String> = (0..DRAWS).filter_map(|_| draw()).collect();
        clue.favourite(&drawn, dice).cloned()
    }

    fn fill(&self, offer: &Offer, clue: &Words, dice: &mut Dice) -> String {
        let mut statement = String::new();
        for (index, part) in offer.parts.iter().enumerate() {
            statement.push_str(part);
            let Some(blank) = offer.blanks.get(index) else {
                continue;
            };
            statement += &match (clue.favourite(&blank.choices, dice), blank.kind, offer.kind) {
                (Some(choice), ..) => choice.clone(),
                (_, BlankKind::Text, _) => quote(self.text(clue, dice), '"'),
                (.., OfferKind::Set) => self.number(clue, dice).to_string(),
                _ => {
                    let values = (0..dice.below(4)).map(|_| match dice.below(5) {
                        0 => quote(self.text(clue, dice), '"'),
                        1 => (dice.below(2) == 0).to_string(),
                        _ => self.number(clue, dice).to_string(),
                    });
                    values.collect::<Vec<_>>().join(", ")
                }
            };
        }
        statement
    }

    /// Nothing if the script has no literal.
    fn change_literal(&self, script: &mut Script, clue: &Words, dice: &mut Dice) -> Option<()> {
        let of_line = |(line, statement): (usize, &String)| {
            literals(statement).into_iter().map(move |own| (line, own))
        };
        let all: Vec<_> = script.iter().enumerate().flat_map(of_line).collect();
        let (line, (kind, mut range)) = dice.pick(&all)?.clone();
        let (old, rest) = (&script[line][range.clone()], &script[line][range.end..]);
        let new = match (kind, old.parse::<i64>()) {
            (TokenKind::String, _) => quote(&self.change_text(&unquote(old), clue, dice), '"'),
            (_, Ok(number)) => match dice.below(12) {
                // In a list, an item can also go, or come twice.
                0 if rest.starts_with(',') => {
                    range.end += rest.len() - rest[1..].trim_start().len();
                    String::new()
                }
                1 if rest.starts_with([',', '}']) => {
                    format!("{number}, {}", number.saturating_add(1))
                }
                0..=3 => number.saturating_add([-1, 1][dice.below(2)]).to_string(),
                4 => number.saturating_neg().to_string(),
                5 => number.saturating_add(self.number(clue, dice)).to_string(),
                6 => dice
                    .between(0, number.saturating_abs().saturating_mul(2))
                    .to_string(),
                _ => self.number(clue, dice).to_string(),
            },
            _ => (old != "true").to_string(),
        };
        script[line].replace_range(range, &new);
        Some(())
    }

    fn change_text(&self, old: &str, clue: &Words, dice: &mut Dice) -> String {
        let (head, tail) = old.split_at(old.floor_char_boundary(dice.below(old.len() + 1)));
        let word = self.text(clue, dice);
        match dice.below(8) {
            0 => word.into(),
            1 => head.into(),
            2 => format!("{head}{word}{tail}"),
            3 | 4 => format!("{head}{word}"),
            _ => format!("{old}{word}"),
        }
    }

    fn text<'a>(&'a self, clue: &'a Words, dice: &mut Dice) -> &'a str {
        let near = dice.pick(&clue.texts).filter(|_| dice.below(2) == 0);
        near.or_else(|| dice.pick(&self.words.texts))
            .map_or("a", String::as_str)
    }

    /// One that is written somewhere, or its neighbour, since faults hide at boundaries.
    fn number(&self, clue: &Words, dice: &mut Dice) -> i64 {
        let near = dice.pick(&clue.numbers).filter(|_| dice.below(2) == 0);
        let number = near.or_else(|| dice.pick(&self.words.numbers)).copied();
        number
            .unwrap_or(0)
            .saturating_add([0, 0, -1, 1][dice.below(4)])
    }
}

impl Words {
    /// Those in an element, or in its container if it is so small as to be only a part.
    pub(super) fn around(store: &Store, element: ElementId) -> Words {
        let mut words = Words::of(store, store.subtree(element));
        if let Some(outer) = store.container(element).filter(|_| words.texts.is_empty()) {
            words
                .numbers
                .extend(Words::of(store, store.subtree(outer).take(20)).numbers);
        }
        let outer = store.ancestry(element).filter_map(|own| store.name(own));
        words.names.extend(outer.take(3).map(String::from));
        words
    }

    /// Any of some texts or, half of the time, one of those that have most of these names in them.
    fn favourite<'a>(&self, texts: &'a [String], dice: &mut Dice) -> Option<&'a String> {
        let merit = |text: &String| {
            let words = text.split(|own: char| !own.is_alphanumeric() && own != '_');
            words
                .filter(|word| self.names.iter().any(|own| own == word))
                .count()
        };
        let least = texts.iter().map(merit).max().filter(|_| dice.below(2) == 0);
        let best: Vec<&String> = texts
            .iter()
            .filter(|own| Some(merit(own)) >= least)
            .collect();
        dice.pick(&best).copied()
    }

    pub(super) fn add(&mut self, store: &Store, value: Value) {
        match value {
            Value::Integer(number) => self.numbers.push(number),
            Value::Text(text) if (1..=WORD_BYTES).contains(&text.len()) => {
                self.texts.push(store.text(text).into());
            }
            Value::Element(element) => self.names.extend(store.name(element).map(String::from)),
            _ => {}
        }
    }

    fn of(store: &Store, elements: impl Iterator<Item = ElementId>) -> Words {
        let (metamodel, mut words) = (store.metamodel(), Words::default());
        for element in elements.take(ELEMENTS) {
            words.add(store, Value::Element(element));
            let features = metamodel.features_of(store.class(element)).iter();
            for &id in
                features.filter(|&&id| metamodel.is_saved(id) && metamodel[id].name != "name")
            {
                store
                    .values(element, id)
                    .iter()
                    .for_each(|&own| words.add(store, own));
            }
        }
        words.numbers.sort();
        words.numbers.dedup();
        for texts in [&mut words.texts, &mut words.names] {
            texts.sort();
            texts.dedup();
        }
        words
    }
}

/// The strings, the whole numbers with their signs, and the truth values in a statement.
pub(super) fn literals(statement: &str) -> Vec<(TokenKind, Range<usize>)> {
    let lexicon = tdl::lexicon();
    let literal = |token: syntax::Token| {
        let (start, end) = (token.start as usize, token.end as usize);
        let sign = token.kind == TokenKind::Integer && statement[..start].ends_with('-');
        let is_literal = matches!(token.kind, TokenKind::String | TokenKind::Integer)
            || matches!(&statement[start..end], "true" | "false");
        is_literal.then(|| (token.kind, start - usize::from(sign)..end))
    };
    syntax::tokenize(statement, &lexicon)
        .filter_map(literal)
        .collect()
}

/// A short test keeps its author's spelling, unless it waits, which is no message.
fn script_of(stage: &Stage, test: &Test) -> Script {
    let (interface, sources) = (stage.start.interface(), &stage.workspace.0.sources);
    let printed = tdl::to_short_form(&[(test, stage.store(), None)], interface).unwrap_or_default();
    let mut lines: Script = (printed
        .lines()
        .filter_map(|line| line.strip_prefix("  "))
        .map(String::from))
    .collect();
    let is_short = test.messages.iter().all(|own| own.span == own.content);
    if is_short && !lines.iter().any(|line| line.starts_with("wait ")) {
        let sent = test
            .messages
            .iter()
            .filter(|own| own.sender == Sender::Tester);
        lines = sent
            .map(|own| crate::places::one_line(sources, own.span))
            .collect();
    }
    let observes = ["check ", "expect ", "query ", "answer ", "terminate", " "];
    lines.retain(|line| !observes.iter().any(|own| line.starts_with(own)));
    lines
}
