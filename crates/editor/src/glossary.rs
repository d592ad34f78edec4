//! The fixed words of the tool languages, each with its meaning.
//!
//! `glossary/` holds them as sections under `[NAME]`. A line is `FORM — MEANING`, and may go on in
//! indented ones. A form is several words with one meaning, or else a text with gaps.

use crate::Entry;

const FILES: &[&str] = &[
    include_str!("glossary/relations.txt"),
    include_str!("glossary/tests.txt"),
    include_str!("glossary/languages.txt"),
    include_str!("glossary/library.txt"),
    include_str!("glossary/transformations.txt"),
];

/// Each form of a section with its meaning.
pub(crate) fn forms(section: &str) -> Vec<(String, String)> {
    let heading = format!("[{section}]");
    let lines = FILES.iter().flat_map(|file| file.lines());
    let own = lines
        .skip_while(|line| *line != heading)
        .skip(1)
        .take_while(|line| !line.starts_with('['));
    let mut forms: Vec<(String, String)> = Vec::new();
    for line in own {
        if let Some((form, meaning)) = line.split_once(" —") {
            forms.push((form.replace("\\n", "\n"), meaning.trim().to_owned()));
        } else if let Some((_, meaning)) = forms.last_mut() {
            *meaning = format!("{meaning} {}", line.trim()).trim().to_owned();
        }
    }
    forms
}

/// A text with gaps goes by its first word.
pub(crate) fn entries(section: &str) -> Vec<Entry> {
    let entries = |(form, meaning): (String, String)| -> Vec<Entry> {
        if !form.contains('‹') {
            return form
                .split(' ')
                .map(|word| Entry::new("keyword", word, &meaning))
                .collect();
        }
        let label = form
            .split(|own: char| !own.is_alphanumeric())
            .next()
            .unwrap_or_default();
        vec![Entry {
            insert: Some(form.clone()),
            ..Entry::new("keyword", label, meaning)
        }]
    };
    forms(section).into_iter().flat_map(entries).collect()
}

pub(crate) fn find(sections: &[&str], word: &str) -> Option<Entry> {
    sections
        .iter()
        .flat_map(|section| entries(section))
        .find(|entry| entry.label == word)
}
