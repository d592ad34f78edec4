//! The comment that an author wrote about a declaration.

use syntax::TokenKind;

use crate::format::PLAIN;

/// How far from a name its comment is looked for, which matters in a file that is one long line.
const REACH: usize = 2_000;

/// The comment on the lines right above an offset, or else at the end of its own line.
pub(super) fn about(text: &str, offset: usize) -> Option<String> {
    if model::is_xml(text) || !text.is_char_boundary(offset) {
        return None;
    }
    let before = &text[text.floor_char_boundary(offset.saturating_sub(REACH))..offset];
    let after = &text[offset..text.floor_char_boundary(offset + REACH)];
    let above = before.rsplit('\n').skip(1).map(str::trim);
    let is_annotation = |line: &&str| line.starts_with('@') && !line.ends_with([';', '{', '}']);
    let mut in_block = false;
    let is_comment = |line: &&str| {
        let is_inside =
            in_block || line.ends_with("*/") && (line.starts_with("/*") || !line.contains("/*"));
        in_block = is_inside && !line.starts_with("/*");
        is_inside || line.starts_with("//") || line.starts_with("--")
    };
    let mut lines: Vec<&str> = above
        .skip_while(is_annotation)
        .take_while(is_comment)
        .collect();
    lines.reverse();
    if lines.is_empty() {
        let rest = after.lines().next()?;
        let last = syntax::tokenize(rest, &PLAIN)
            .last()
            .filter(|own| own.kind == TokenKind::Comment)?;
        lines.push(&rest[last.start as usize..]);
    }
    let bare = lines.iter().map(|line| {
        line.trim_end_matches("*/")
            .trim_start_matches("--")
            .trim_start_matches(['/', '*'])
            .trim()
    });
    let comment = bare
        .filter(|line| !line.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    Some(comment).filter(|comment| !comment.is_empty())
}

#[cfg(test)]
mod tests {
    fn about(text: &str) -> Option<String> {
        super::about(text, text.find("name")?)
    }

    #[test]
    fn a_comment_stands_above_or_behind_a_declaration() {
        let expected = Some("One, two.".to_owned());
        assert_eq!(
            about("// Far.\n\n// One,\r\n// two.\r\n@step\r\ndef name"),
            expected
        );
        assert_eq!(about("/**\n * One,\n * two.\n */\nclass name"), expected);
        assert_eq!(
            about("a; /* Other. */\nint name = '//'; // One, two."),
            expected
        );
        assert_eq!(about("// Other.\n@dynamic int a;\nint name;"), None);
    }
}
