//! What the page tells the user apart from results.

use crate::session::Command;

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub topic: Topic,
    pub tone: Tone,
    pub text: String,
    /// A heading, and lines that unfold below it.
    pub details: Option<(String, Vec<String>)>,
    pub offer: Option<(&'static str, Command)>,
}

/// A notice takes the place of the last on its topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Engine,
    Storage,
    Release,
    /// It goes when another workspace is opened.
    Workspace,
    /// Why what the user just asked for was not done. It goes at the next command.
    Refusal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Plain,
    Warning,
}

impl Notice {
    pub fn warning(topic: Topic, text: impl Into<String>) -> Notice {
        Notice {
            topic,
            tone: Tone::Warning,
            text: text.into(),
            details: None,
            offer: None,
        }
    }

    pub fn plain(topic: Topic, text: impl Into<String>) -> Notice {
        Notice {
            tone: Tone::Plain,
            ..Notice::warning(topic, text)
        }
    }

    pub fn offering(self, label: &'static str, command: Command) -> Notice {
        Notice {
            offer: Some((label, command)),
            ..self
        }
    }
}
