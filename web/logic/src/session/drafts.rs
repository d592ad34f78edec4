//! The examples, each with the user's edits.

use std::rc::Rc;

use tracelight::report::Example;

use crate::protocol::Sample;
use crate::text::Pane;

#[derive(Debug, Default)]
pub struct Drafts {
    all: Vec<Draft>,
    open: usize,
}

#[derive(Debug)]
struct Draft {
    sample: Sample,
    /// The text of each editor, where it differs from the example's.
    edits: [Option<Rc<str>>; 2],
}

impl Drafts {
    pub(super) fn new(samples: Vec<Sample>) -> Drafts {
        let draft = |sample| Draft {
            sample,
            edits: [None, None],
        };
        let all = samples.into_iter().map(draft).collect();
        Drafts { all, open: 0 }
    }

    pub fn example(&self) -> Option<&Example> {
        Some(&self.all.get(self.open)?.sample.example)
    }

    /// The examples under the title of their language, each with whether it has edits.
    pub fn menu(&self) -> Vec<(&str, Vec<(&Example, bool)>)> {
        let mut groups = Vec::<(&str, Vec<_>)>::new();
        for draft in &self.all {
            let example = &draft.sample.example;
            let item = (example, draft.is_edited());
            match groups.iter_mut().find(|group| group.0 == example.language) {
                Some(group) => group.1.push(item),
                None => groups.push((&example.language, vec![item])),
            }
        }
        groups
    }

    pub fn is_edited(&self) -> bool {
        self.all.get(self.open).is_some_and(Draft::is_edited)
    }

    pub fn any_edited(&self) -> bool {
        self.all.iter().any(Draft::is_edited)
    }

    pub fn path(&self, pane: Pane) -> &str {
        self.example().map_or("", |example| match pane {
            Pane::Model => &example.model,
            Pane::Suite => &example.suite,
        })
    }

    pub(super) fn open(&mut self, id: &str) -> bool {
        let found = self.all.iter().position(|it| it.sample.example.id == id);
        self.open = found.unwrap_or(self.open);
        found.is_some()
    }

    pub(super) fn original(&self, pane: Pane) -> &str {
        let draft = self.all.get(self.open).into_iter();
        let mut files = draft.flat_map(|draft| &draft.sample.files);
        let file = files.find(|file| file.0 == self.path(pane));
        file.map_or("", |file| &file.1)
    }

    pub(super) fn text(&self, pane: Pane) -> Rc<str> {
        let draft = self.all.get(self.open);
        let edited = draft.and_then(|draft| draft.edits[pane as usize].clone());
        // An editor counts every line break as one position.
        edited.unwrap_or_else(|| self.original(pane).replace("\r\n", "\n").into())
    }

    pub(super) fn write(&mut self, pane: Pane, text: &str) {
        let edit = (text != self.original(pane).replace("\r\n", "\n")).then(|| text.into());
        if let Some(draft) = self.all.get_mut(self.open) {
            draft.edits[pane as usize] = edit;
        }
    }

    /// The open example's workspace as the editors have it.
    pub(super) fn files(&self) -> Vec<(String, String)> {
        let draft = self.all.get(self.open).into_iter();
        let files = draft.flat_map(|draft| &draft.sample.files);
        let current = |(path, text): &(String, String)| {
            let pane = Pane::ALL.into_iter().find(|pane| self.path(*pane) == path);
            let text = pane.map_or_else(|| text.clone(), |pane| self.text(pane).to_string());
            (path.clone(), text)
        };
        files.map(current).collect()
    }
}

impl Draft {
    fn is_edited(&self) -> bool {
        self.edits.iter().any(Option::is_some)
    }
}
