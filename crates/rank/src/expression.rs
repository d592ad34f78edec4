//! Formulas that users write, as arithmetic over the four counts.

use syntax::{Diagnostic, Lexicon, Parsed, Parser, Span, TokenKind};

use crate::Counts;

const COUNTS: [&str; 4] = ["ncf", "nuf", "ncs", "nus"];

const FUNCTIONS: [(&str, Step); 5] = [
    ("sqrt", Step::Unary(f64::sqrt)),
    ("abs", Step::Unary(f64::abs)),
    ("ln", Step::Unary(libm::log)),
    ("min", Step::Binary(f64::min)),
    ("max", Step::Binary(f64::max)),
];

const LEXICON: Lexicon<'static> = Lexicon {
    line_comments: &[],
    symbols: &["**"],
};

/// A sum that is this much smaller than its terms is only what rounding left of them.
const RESIDUE: f64 = 1e-14;

/// A formula in the notation of [`crate::Formula::definition`], or the same in ASCII.
#[derive(Clone, Debug)]
pub struct Expression {
    /// In postfix order, so that a long sum needs no recursion.
    steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Number(f64),
    Count(usize),
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
}

impl Expression {
    /// `origin` is where the text is written.
    pub fn parse(origin: Span, text: &str) -> Parsed<Expression> {
        // Unicode counts the middle dot as part of a name. What replaces it has as many bytes.
        let text = text.replace('·', "* ");
        let mut parser = Parser::embedded(origin, &text, &LEXICON);
        let mut expression = Expression { steps: Vec::new() };
        expression.sum(&mut parser)?;
        if !parser.at_end() {
            return Err(parser.expected("an operator, such as `+` or `*`"));
        }
        Ok(expression)
    }

    /// An operation that has no value, such as `0 / 0` or `sqrt(-1)`, gives 0.
    pub fn score(&self, counts: Counts) -> f64 {
        let Counts { ncf, nuf, ncs, nus } = counts;
        let mut stack = Vec::new();
        for step in &self.steps {
            let mut pop = || stack.pop().unwrap_or_default();
            let value = match *step {
                Step::Number(number) => number,
                Step::Count(index) => [ncf, nuf, ncs, nus][index].into(),
                Step::Unary(function) => function(pop()),
                Step::Binary(function) => {
                    let right = pop();
                    function(pop(), right)
                }
            };
            // Adding 0 turns -0 into 0, so that the numerator alone signs a division by zero.
            stack.push(if value.is_nan() { 0.0 } else { value + 0.0 });
        }
        stack.pop().unwrap_or_default()
    }

    fn sum(&mut self, parser: &mut Parser) -> Parsed<()> {
        self.product(parser)?;
        loop {
            let step = match parser.peek() {
                "+" => Step::Binary(add),
                "-" | "−" => Step::Binary(|left, right| add(left, -right)),
                _ => return Ok(()),
            };
            parser.bump();
            self.product(parser)?;
            self.steps.push(step);
        }
    }

    fn product(&mut self, parser: &mut Parser) -> Parsed<()> {
        self.factor(parser)?;
        let mut divided = false;
        loop {
            if parser.at("(") && divided {
                let message = "it is unclear whether this belongs to the denominator";
                return Err(Diagnostic::error(parser.span(), message)
                    .hint("put the whole denominator in brackets, or write `*`"));
            }
            divided = parser.eat("/");
            if !(divided || parser.eat("*") || parser.eat("×") || parser.at("(")) {
                return Ok(());
            }
            self.factor(parser)?;
            self.steps.push(if divided {
                Step::Binary(|left, right| left / right)
            } else {
                Step::Binary(|left, right| left * right)
            });
        }
    }

    fn factor(&mut self, parser: &mut Parser) -> Parsed<()> {
        parser.nested(|parser| {
            let step = match parser.peek() {
                "-" | "−" => Step::Unary(|value| -value),
                "√" => Step::Unary(f64::sqrt),
                _ => return self.power(parser),
            };
            parser.bump();
            self.factor(parser)?;
            self.steps.push(step);
            Ok(())
        })
    }

    fn power(&mut self, parser: &mut Parser) -> Parsed<()> {
        self.operand(parser)?;
        if parser.eat("²") {
            self.steps.push(Step::Unary(|value| value * value));
        // The lexer joins `^` to a name that follows it.
        } else if parser.eat("^") || parser.eat("**") || parser.peek().starts_with('^') {
            self.factor(parser)?;
            self.steps.push(Step::Binary(libm::pow));
        }
        Ok(())
    }

    fn operand(&mut self, parser: &mut Parser) -> Parsed<()> {
        if parser.eat("(") {
            self.sum(parser)?;
            return parser.expect(")").map(drop);
        } else if matches!(parser.kind(), TokenKind::Integer | TokenKind::Real)
            && let Ok(number) = parser.peek().parse()
        {
            parser.bump();
            self.steps.push(Step::Number(number));
            return Ok(());
        }
        let name = parser.name("a number, a count such as `ncf`, or `(`")?;
        if let Some(index) = COUNTS.iter().position(|own| *own == name.text) {
            self.steps.push(Step::Count(index));
            return Ok(());
        }
        let functions = FUNCTIONS.map(|(own, _)| own);
        let Some(&(_, step)) = FUNCTIONS.iter().find(|(own, _)| *own == name.text) else {
            let message = format!("`{}` is neither a count nor a function", name.text);
            let (counts, others) = (COUNTS.join(", "), functions.join(", "));
            return Err(Diagnostic::error(name.span, message)
                .suggest(&name.text, COUNTS.iter().chain(&functions))
                .hint(format!(
                    "the counts are {counts}, and the functions {others}"
                )));
        };
        parser.expect("(")?;
        self.sum(parser)?;
        if matches!(step, Step::Binary(_)) {
            parser.expect(",")?;
            self.sum(parser)?;
        }
        self.steps.push(step);
        parser.expect(")").map(drop)
    }
}

fn add(left: f64, right: f64) -> f64 {
    let sum = left + right;
    if sum.abs() < RESIDUE * left.abs() {
        0.0
    } else {
        sum
    }
}
