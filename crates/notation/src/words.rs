//! English for messages.

/// A class or rule name as a noun: `IntegerVariable` gives "integer variable".
pub fn noun(name: &str) -> String {
    let characters: Vec<char> = name.chars().collect();
    let is_lower = |index: usize| characters.get(index).is_some_and(|c| c.is_lowercase());
    let mut noun = String::new();
    for (index, character) in characters.iter().enumerate() {
        let starts_word = character.is_uppercase() && is_lower(index + 1);
        if index > 0 && (starts_word || character.is_uppercase() && is_lower(index - 1)) {
            noun.push(' ');
        }
        match starts_word {
            true => noun.extend(character.to_lowercase()),
            false => noun.push(*character),
        }
    }
    noun
}

/// The noun with its indefinite article.
pub fn one(name: &str) -> String {
    let noun = noun(name);
    let vowel = noun.starts_with(['a', 'e', 'i', 'o', 'A', 'E', 'I', 'O']);
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

/// The items as "a, b or c", each once.
pub fn any_of(items: impl IntoIterator<Item = String>) -> String {
    let mut distinct: Vec<String> = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    let last = distinct.pop().unwrap_or_default();
    if distinct.is_empty() {
        return last;
    }
    format!("{} or {last}", distinct.join(", "))
}
