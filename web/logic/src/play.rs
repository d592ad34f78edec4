//! Driving the model by hand.

/// The statements that the user has sent so far, in the short form.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Play {
    pub statements: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Send(String),
}

impl Play {
    pub(crate) fn update(&mut self, action: Action) {
        match action {
            Action::Send(statement) => self.statements.push(statement),
        }
    }
}
