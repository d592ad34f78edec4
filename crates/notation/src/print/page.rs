//! Spaces, line breaks and indentation between tokens.

use syntax::Lexicon;

use crate::grammar::{Mark, PLAIN};

/// Deeper levels are not indented further, which keeps the text's size linear.
const LEVELS: usize = 40;

pub(super) struct Page<'a> {
    pub(super) text: String,
    symbols: Vec<&'a str>,
    level: usize,
    /// What the last token and the marks since then ask for. The strongest wins.
    gap: Gap,
    /// Where the last token starts.
    last: usize,
    after_value: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Usual,
    Glue,
    Space,
    Newline,
    Blank,
}

impl<'a> Page<'a> {
    pub(super) fn new(symbols: Vec<&'a str>) -> Page<'a> {
        Page {
            text: String::new(),
            symbols,
            level: 0,
            gap: Gap::Usual,
            last: 0,
            after_value: false,
        }
    }

    pub(super) fn mark(&mut self, mark: Mark) {
        match mark {
            Mark::Indent => self.level += 1,
            Mark::Outdent => self.level = self.level.saturating_sub(1),
            Mark::Glue => self.gap = self.gap.max(Gap::Glue),
            // It keeps a line together, as `else` after `}` and the head of a `for` need.
            Mark::Space => self.gap = Gap::Space,
            Mark::Newline => self.gap = self.gap.max(Gap::Newline),
            Mark::Blank => self.gap = Gap::Blank,
        }
    }

    /// Writes a keyword, with the layout that is usual around it, and gives its offset.
    pub(super) fn keyword(&mut self, word: &str) -> usize {
        let last = &self.text[self.last..];
        let after_operand = self.after_value || matches!(last, ")" | "]");
        let after_brace = last == "{" && !self.after_value;
        match word {
            "}" => {
                self.mark(Mark::Outdent);
                self.gap = if after_brace { Gap::Glue } else { Gap::Newline };
            }
            "," | ";" | ")" | "]" | "." | ":" => self.mark(Mark::Glue),
            "(" | "[" if after_operand => self.mark(Mark::Glue),
            _ if after_brace => self.gap = self.gap.min(Gap::Newline),
            _ => {}
        }
        let offset = self.put(word);
        self.after_value = false;
        self.level += usize::from(word == "{");
        match word {
            "{" | "}" | ";" => self.mark(Mark::Newline),
            "(" | "[" | "." => self.mark(Mark::Glue),
            _ => {}
        }
        offset
    }

    /// Writes a name, a literal or a part of an escape, and gives its offset.
    pub(super) fn value(&mut self, token: &str) -> usize {
        if &self.text[self.last..] == "{" {
            self.gap = self.gap.min(Gap::Newline);
        }
        self.after_value = true;
        self.put(token)
    }

    /// Keeps a suffix on the line of its element, and gives the mark that is due after it.
    pub(super) fn hold(&mut self) -> Option<Mark> {
        (std::mem::replace(&mut self.gap, Gap::Space) >= Gap::Newline).then_some(Mark::Newline)
    }

    fn put(&mut self, token: &str) -> usize {
        match std::mem::replace(&mut self.gap, Gap::Usual) {
            _ if self.text.is_empty() => {}
            Gap::Glue if !self.would_merge(token) => {}
            gap @ (Gap::Newline | Gap::Blank) => {
                self.text
                    .push_str(if gap == Gap::Blank { "\n\n" } else { "\n" });
                self.text.push_str(&"  ".repeat(self.level.min(LEVELS)));
            }
            _ => self.text.push(' '),
        }
        self.last = self.text.len();
        self.text.push_str(token);
        self.last
    }

    /// Whether a token would run together with the last one, as in `-` and `-` or `1` and `.5`.
    fn would_merge(&self, token: &str) -> bool {
        let last = &self.text[self.last..];
        let (joined, symbols) = (format!("{last}{token}"), &self.symbols);
        let lexicon = Lexicon { symbols, ..PLAIN };
        let mut tokens = syntax::tokenize(&joined, &lexicon);
        !tokens.any(|own| own.end as usize == last.len())
    }
}
