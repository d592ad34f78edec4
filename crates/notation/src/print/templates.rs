//! Each form of a grammar as a text with gaps, for a reference to show and an editor to insert.

use model::{ClassId, Type};

use super::page::Page;
use super::spell;
use crate::Grammar;
use crate::grammar::{self, Count, Mark, Operator, Pattern, Source, Terminal};

/// One way to write an element.
#[derive(Clone, Debug)]
pub struct Template {
    pub class: ClassId,
    /// Each gap is a feature's name between `‹` and `›`.
    pub text: String,
    /// The keywords of the alternatives and optional parts that the text leaves out.
    pub variants: Vec<String>,
}

struct Writer<'a> {
    grammar: &'a Grammar,
    class: ClassId,
    page: Page<'a>,
    variants: Vec<String>,
    /// The gap for the element that an operator wraps.
    operand: &'a str,
    braces: usize,
    has_keyword: bool,
    /// The length of the text after a choice, such as of a function's names, to which `(` sticks.
    chosen: usize,
}

impl Grammar {
    /// In the order of the rules. A form that is nothing but gaps has none.
    pub fn templates(&self) -> Vec<Template> {
        if self.is_derived() {
            return self
                .metamodel
                .class_ids()
                .filter_map(|class| self.derived(class))
                .collect();
        }
        let mut templates: Vec<Template> = Vec::new();
        for rule in &self.rules {
            for form in alternatives(&rule.body) {
                let (mut classes, mut passes) = (Vec::new(), false);
                visit(form, &mut |part| match *part {
                    Pattern::Create(class, _) => classes.push((class, "")),
                    Pattern::Wrap(class, to) => {
                        classes.push((class, &self.assignments[to].feature))
                    }
                    Pattern::Call(..) => passes = true,
                    _ => {}
                });
                if let (Type::Class(class), true) = (rule.ty, classes.is_empty() && !passes) {
                    classes.push((class, ""));
                }
                for (class, operand) in classes {
                    let template = self.template(form, class, operand);
                    let is_new = |new: &Template| templates.iter().all(|own| own.text != new.text);
                    let template = template.filter(is_new);
                    templates.extend(template);
                }
            }
        }
        templates
    }

    fn template<'a>(
        &'a self,
        form: &Pattern,
        class: ClassId,
        operand: &'a str,
    ) -> Option<Template> {
        let mut writer = Writer {
            grammar: self,
            class,
            page: Page::new(self.symbols()),
            variants: Vec::new(),
            operand,
            braces: 0,
            has_keyword: false,
            chosen: 0,
        };
        writer.write(form);
        let (text, variants) = (writer.page.text, writer.variants);
        let says_something = (writer.has_keyword || !variants.is_empty()) && text.len() > 1;
        says_something.then_some(Template {
            class,
            text,
            variants,
        })
    }

    fn derived(&self, class: ClassId) -> Option<Template> {
        let metamodel = &*self.metamodel;
        if metamodel[class].is_abstract || metamodel.is_runtime_only(class) {
            return None;
        }
        let title = grammar::title(metamodel, class);
        let mut text = spell::word(&metamodel[class].name);
        text += if title.is_some() {
            " ‹name› {"
        } else {
            " {"
        };
        for &id in metamodel.features_of(class) {
            let (feature, name) = (&metamodel[id], &metamodel[id].name);
            if metamodel.is_saved(id) && !feature.dynamic && Some(id) != title {
                text += &match (feature.is_many(), metamodel.is_text(feature.ty)) {
                    (true, _) => format!("\n  {name}: [‹{name}›]"),
                    (_, true) => format!("\n  {name}: \"‹{name}›\""),
                    _ => format!("\n  {name}: ‹{name}›"),
                };
            }
        }
        text += if text.ends_with('{') { "}" } else { "\n}" };
        Some(Template {
            class,
            text,
            variants: Vec::new(),
        })
    }
}

impl Writer<'_> {
    fn write(&mut self, pattern: &Pattern) {
        match pattern {
            &Pattern::Keyword(keyword) => self.keyword(&self.grammar.keywords[keyword]),
            &Pattern::Assign(assignment) => self.assignment(assignment, pattern),
            Pattern::Call(..) => drop(self.page.value(&format!("‹{}›", self.operand))),
            Pattern::Sequence(parts) => parts.iter().for_each(|part| self.write(part)),
            Pattern::Choice(_) => self.choice(pattern),
            Pattern::Repeat(body, count, _) => self.repetition(body, *count),
            &Pattern::Layout(mark) => self.page.mark(mark),
            _ => {}
        }
    }

    fn keyword(&mut self, word: &str) {
        self.has_keyword = true;
        self.braces =
            (self.braces + usize::from(word == "{")).saturating_sub(usize::from(word == "}"));
        if word == "(" && self.chosen == self.page.text.len() {
            self.page.mark(Mark::Glue);
        }
        self.page.keyword(word);
    }

    fn assignment(&mut self, assignment: usize, pattern: &Pattern) {
        let assignment = &self.grammar.assignments[assignment];
        let gap = format!("‹{}›", assignment.feature);
        match assignment.source {
            Source::Constant { .. } | Source::Current => {}
            Source::Rule(rule) if !self.takes_text(&self.grammar.rules[rule].body) => {}
            Source::Terminal(Terminal::String) => drop(self.page.value(&format!("\"{gap}\""))),
            _ if self.starts_with(pattern, "{") => {
                self.page.keyword("{");
                self.page.value(&gap);
                self.page.keyword("}");
            }
            _ => drop(self.page.value(&gap)),
        }
    }

    fn choice(&mut self, choice: &Pattern) {
        let all: Vec<&Pattern> = alternatives(choice).collect();
        if let Some(own) = all.iter().find(|own| self.makes_class(own)) {
            return self.write(own);
        }
        let block = all.iter().position(|own| self.starts_with(own, "{"));
        for (index, alternative) in all.iter().enumerate() {
            match index == block.unwrap_or(0) {
                true => self.write(alternative),
                false => self.leave_out(alternative),
            }
        }
        self.chosen = self.page.text.len();
    }

    fn repetition(&mut self, body: &Pattern, count: Count) {
        if self.makes_class(body) || count == Count::AtLeastOne {
            self.write(body);
        } else if body.wraps()
            || body.is_refusal()
            || self.starts_with(body, ",")
            || self.is_written(body)
        {
        } else if count == Count::Optional && (self.has_gap(body) || self.starts_with(body, "=")) {
            self.write(body);
        } else if self.braces > 0 && self.has_gap(body) {
            for alternative in alternatives(body) {
                self.page.mark(Mark::Newline);
                self.write(alternative);
            }
            self.page.mark(Mark::Newline);
        } else {
            alternatives(body).for_each(|own| self.leave_out(own));
        }
    }

    fn leave_out(&mut self, pattern: &Pattern) {
        if self.has_gap(pattern) {
            return;
        }
        visit(pattern, &mut |part| {
            if let &Pattern::Keyword(keyword) = part {
                let word = &self.grammar.keywords[keyword];
                if !"()[]{};,".contains(word.as_str()) && !self.variants.contains(word) {
                    self.variants.push(word.clone());
                }
            }
        });
    }

    fn makes_class(&self, pattern: &Pattern) -> bool {
        pattern.contains(&|part| {
            matches!(*part, Pattern::Create(class, _) | Pattern::Wrap(class, _)
                if class == self.class)
        })
    }

    fn has_gap(&self, pattern: &Pattern) -> bool {
        pattern.contains(&|part| {
            matches!(*part, Pattern::Assign(id)
                if !matches!(self.grammar.assignments[id].source, Source::Constant { .. }))
        })
    }

    fn takes_text(&self, pattern: &Pattern) -> bool {
        self.has_gap(pattern)
            || pattern.contains(&|part| matches!(part, Pattern::Keyword(_) | Pattern::Call(..)))
    }

    /// Whether it has gaps, and the text has each of them already.
    fn is_written(&self, pattern: &Pattern) -> bool {
        let is_new = |part: &Pattern| {
            matches!(*part, Pattern::Assign(id)
                if !self.page.text.contains(&format!("‹{}›", self.grammar.assignments[id].feature)))
        };
        self.has_gap(pattern) && !pattern.contains(&is_new)
    }

    /// It goes by first alternatives, and ends since no rule is left-recursive.
    fn starts_with(&self, pattern: &Pattern, word: &str) -> bool {
        let grammar = self.grammar;
        match pattern {
            &Pattern::Keyword(keyword) => grammar.keywords[keyword] == word,
            Pattern::Sequence(parts) | Pattern::Choice(parts) => {
                let is_silent =
                    |part: &&Pattern| matches!(part, Pattern::Create(..) | Pattern::Layout(_));
                let first = parts.iter().find(|part| !is_silent(part));
                first.is_some_and(|first| self.starts_with(first, word))
            }
            &Pattern::Call(rule, _) => self.starts_with(&grammar.rules[rule].body, word),
            &Pattern::Assign(id) => match (
                grammar.assignments[id].operator,
                &grammar.assignments[id].source,
            ) {
                (Operator::Set, &Source::Rule(rule)) => {
                    self.starts_with(&grammar.rules[rule].body, word)
                }
                _ => false,
            },
            _ => false,
        }
    }
}

/// Those that can match. Anything but a choice is its own one alternative.
fn alternatives(pattern: &Pattern) -> impl Iterator<Item = &Pattern> {
    let all = match pattern {
        Pattern::Choice(all) => all,
        _ => std::slice::from_ref(pattern),
    };
    all.iter().filter(|own| !own.is_refusal())
}

fn visit(pattern: &Pattern, take: &mut impl FnMut(&Pattern)) {
    match pattern {
        _ if pattern.is_refusal() => {}
        Pattern::Sequence(parts) | Pattern::Choice(parts) => {
            parts.iter().for_each(|part| visit(part, take));
        }
        Pattern::Repeat(body, ..) => visit(body, take),
        _ => take(pattern),
    }
}
