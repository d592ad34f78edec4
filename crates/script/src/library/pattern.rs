//! Operations with regular expressions, which follow Java's as far as those need no backtracking.

use regex_lite::{Regex, RegexBuilder};

use super::Shape::Text;
use super::{Call, Fault, Gives, Native, Outcome, native, truth};

/// The most bytes that a compiled pattern may take.
const PATTERN_BYTES: usize = 1 << 18;

pub(super) const OPERATIONS: &[Native] = &[
    native("matches", &[Text, Text], Gives::Boolean, |call| {
        let whole = format!("^(?:{})$", call.string(1)?);
        truth(compile(call, &whole)?.is_match(call.string(0)?))
    }),
    native(
        "replace replaceFirst",
        &[Text, Text, Text],
        Gives::Text,
        |call| replace(call, 1),
    ),
    native("replaceAll", &[Text, Text, Text], Gives::Text, |call| {
        replace(call, usize::MAX)
    }),
    native("split", &[Text, Text], Gives::Texts, |call| {
        let pattern = compile(call, &String::from(call.string(1)?))?;
        let text = call.string(0)?;
        let (mut parts, mut start) = (Vec::new(), 0);
        for found in pattern.find_iter(text).filter(|found| found.end() > 0) {
            parts.push(start..found.start());
            start = found.end();
        }
        parts.push(start..text.len());
        while parts.len() > 1 && parts.pop_if(|last| last.start == last.end).is_some() {}
        call.give_texts(parts)
    }),
];

fn compile(call: &mut Call<'_>, pattern: &str) -> Result<Regex, Fault> {
    let steps = (call.text(0)?.len() as u64 + 64).saturating_mul(pattern.len() as u64 + 4);
    call.reserve(steps, 1)?;
    call.store.add_work(steps);
    let compiled = RegexBuilder::new(pattern).size_limit(PATTERN_BYTES).build();
    compiled.map_err(|error| {
        Fault::new(format!(
            "bad pattern {}: {error}",
            call.store.show(call.arguments[1])
        ))
    })
}

pub(super) fn replace(call: &mut Call<'_>, most: usize) -> Outcome {
    let pattern = compile(call, &String::from(call.string(1)?))?;
    let (text, template) = (call.string(0)?, call.string(2)?);
    let (mut result, mut done) = (String::new(), 0);
    for groups in pattern.captures_iter(text).take(most) {
        let whole = groups.get(0).map_or(done..done, |whole| whole.range());
        result.push_str(&text[done..whole.start]);
        done = whole.end;
        let mut characters = template.chars().peekable();
        while let Some(character) = characters.next() {
            match (
                character,
                characters.peek().and_then(|next| next.to_digit(10)),
            ) {
                ('\\', _) => result.extend(characters.next()),
                ('$', Some(group)) => {
                    characters.next();
                    result.extend(groups.get(group as usize).map(|group| group.as_str()));
                }
                _ => result.push(character),
            }
            call.reserve(result.len() as u64, 1)?;
        }
    }
    result.push_str(&text[done..]);
    call.give_text(result)
}
