//! Writes HTML. Only text that is part of the program can become markup.

use quick_xml::escape::escape;

use crate::export::xml::legal;

pub(super) struct Markup(String);

impl Markup {
    pub(super) fn new(head: &'static str) -> Markup {
        Markup(head.into())
    }

    pub(super) fn finish(self) -> String {
        self.0 + "\n</html>\n"
    }

    /// An attribute with no value is left out.
    pub(super) fn tag(
        &mut self,
        name: &'static str,
        attributes: &[(&'static str, &str)],
        fill: impl FnOnce(&mut Markup),
    ) {
        self.0.extend(["<", name]);
        for (name, value) in attributes.iter().filter(|(_, value)| !value.is_empty()) {
            self.0.extend([" ", name, "=\""]);
            self.text(value);
            self.0.push('"');
        }
        self.0.push('>');
        fill(self);
        self.0.extend(["</", name, ">"]);
        if matches!(name, "h2" | "p" | "li" | "tr" | "section") {
            self.0.push('\n');
        }
    }

    pub(super) fn text(&mut self, text: &str) {
        self.0 += &escape(legal(text));
    }

    pub(super) fn nest(&mut self, name: &'static str, class: &str, fill: impl FnOnce(&mut Markup)) {
        self.tag(name, &[("class", class)], fill);
    }

    pub(super) fn leaf(&mut self, name: &'static str, class: &str, text: &str) {
        self.nest(name, class, |page| page.text(text));
    }

    /// A link within the page.
    pub(super) fn link(&mut self, id: &str, text: &str) {
        self.tag("a", &[("href", &format!("#{id}"))], |page| page.text(text));
    }

    /// A message of the engine, whose backticks enclose words from the user's files.
    pub(super) fn prose(&mut self, mut message: &str) {
        while let Some((words, rest)) = message.split_once('`')
            && let Some((code, rest)) = rest.split_once('`')
        {
            self.text(words);
            self.leaf("code", "", code);
            message = rest;
        }
        self.text(message);
    }

    /// The column that is headed `wide` takes the room that the others leave.
    pub(super) fn table(&mut self, heads: &[&str], wide: &str, rows: impl FnOnce(&mut Markup)) {
        self.tag("div", &[("class", "table"), ("tabindex", "0")], |page| {
            page.nest("table", "", |page| {
                page.nest("thead", "", |page| {
                    page.nest("tr", "", |page| {
                        for head in heads {
                            page.leaf("th", if *head == wide { "wide" } else { "" }, head);
                        }
                    });
                });
                page.nest("tbody", "", rows);
            });
        });
    }
}
