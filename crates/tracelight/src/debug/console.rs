//! OCL on the state at a position.

use language::Engine;
use model::Value;

use super::Debugger;
use crate::Error;
use crate::trace::is_word;

impl Debugger {
    /// Evaluates OCL at a position, with the root as `self`, and gives the value in words. The
    /// variables of a program can be named too. Nothing that the query does lasts.
    pub fn query(&mut self, position: u64, expression: &str) -> Result<String, Error> {
        let mut snapshot = self.snapshot(position);
        let (stage, lexicon) = (&self.stage, tdl::lexicon());
        let tokens: Vec<_> = syntax::tokenize(expression, &lexicon).collect();
        let word = |token: &syntax::Token| &expression[token.start as usize..token.end as usize];
        let mut query = expression.to_owned();
        // The first of several namesakes is the innermost, and so is bound last.
        for row in stage.rows(&mut snapshot.engine, &[]) {
            if let Some(variable) = row.variable
                && is_word(&row.name)
                && tokens.iter().any(|token| word(token) == row.name)
                && let store = &snapshot.engine.model().store
                && let Some(literal) = stage.literal(store, Value::Element(variable))
            {
                query = format!("let {} = {literal} in {query}", row.name);
            }
        }
        let value = snapshot.evaluate(query)?;
        Ok(stage.shapes.show(&snapshot.engine.model().store, value))
    }
}
