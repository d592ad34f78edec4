//! Measures and fits text. No font is at hand, so widths are those of a wide face.

use unicode_width::UnicodeWidthChar;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Font {
    Name,
    Code,
    Small,
}

impl Font {
    /// Its class in `figures.css`, whose sizes those here must match.
    pub(crate) fn class(self) -> &'static str {
        match self {
            Font::Name => "f-name",
            Font::Code => "f-code",
            Font::Small => "f-small",
        }
    }

    pub(crate) fn line_height(self) -> f64 {
        match self {
            Font::Name | Font::Code => 18.0,
            Font::Small => 16.0,
        }
    }

    pub(crate) fn width(self, text: &str) -> f64 {
        text.chars().map(|own| self.advance(own)).sum()
    }

    fn advance(self, character: char) -> f64 {
        let columns = character.width().unwrap_or(0) as f64;
        match (self, character) {
            (Font::Code, _) => 8.5 * columns,
            (Font::Small, _) => 7.3 * columns,
            (_, 'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | ';' | '\'') => 5.5,
            (_, 'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '/' | '-') => 7.0,
            (_, 'm' | 'w' | 'M' | 'W' | '@' | '%' | '…') => 15.0,
            _ if character.is_uppercase() => 11.0 * columns,
            _ => 9.7 * columns,
        }
    }

    /// Breaks a text at spaces into lines of a width. What is still too long ends in an ellipsis.
    pub(crate) fn fit(self, text: &str, width: f64, most_lines: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            let is_full = lines.len() >= most_lines;
            match lines.last_mut() {
                Some(line) if is_full || self.width(&format!("{line} {word}")) <= width => {
                    line.extend([" ", word]);
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines.truncate(most_lines);
        lines.into_iter().map(|own| self.cut(own, width)).collect()
    }

    fn cut(self, line: String, width: f64) -> String {
        if self.width(&line) <= width {
            return line;
        }
        let mut left = width - self.advance('…');
        let kept = line.chars().take_while(|&character| {
            left -= self.advance(character);
            left >= 0.0
        });
        kept.chain(['…']).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Font;

    #[test]
    fn breaks_at_spaces_and_cuts_the_rest() {
        let width = Font::Code.width("12345678");
        assert_eq!(
            Font::Code.fit("ab cd\n efg h", width, 3),
            ["ab cd", "efg h"]
        );
        assert_eq!(Font::Code.fit("ab cd efg hijkl m", width, 1), ["ab cd e…"]);
        assert_eq!(Font::Code.fit("状態状態状態", width, 2), ["状態状…"]);
    }
}
