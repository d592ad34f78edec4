//! A `.cov` file.

use script::Dialect;

use crate::cursor::{Cursor, name_of};
use crate::expression::Code;
use crate::knowledge::Knowledge;
use crate::{Entry, glossary};

pub(super) fn offers(knowledge: &Knowledge, cursor: &mut Cursor) -> Option<Vec<Entry>> {
    let metamodel = &knowledge.metamodel;
    let is_context = |word: &str| word.eq_ignore_ascii_case("context");
    let brace = cursor
        .open_brackets()
        .into_iter()
        .rfind(|&own| is_context(cursor.behind(own, 2)));
    let class = brace.and_then(|own| metamodel.class(&name_of(cursor.behind(own, 1))));
    if cursor.in_string() && matches!(cursor.before(1), "when" | "branch") {
        let start = cursor.enter_string(&Dialect::Ocl.lexicon());
        let code = Code {
            start,
            dialect: Dialect::Ocl,
            class: class?,
            model: None,
        };
        return cursor.is_name().then(|| code.offers(knowledge, cursor))?;
    } else if !cursor.is_name() {
        return None;
    }
    // A comma may go on with a list of names, or start the next rule.
    let mut head = cursor.index;
    while cursor.behind(head, 1) == "," && head > 1 {
        head -= 2;
    }
    let mut entries = match cursor.behind(head, 1) {
        word if is_context(word) => knowledge.classes(),
        "containedBy" | "notContainedBy" => knowledge.classes(),
        "(" if cursor.behind(head, 2) == "containerType" => knowledge.classes(),
        "covers" | "reference" => knowledge.features(class?, |id| metamodel[id].is_reference()),
        "ONE" | "ALL" | "anyContent" | "containmentReference" => {
            knowledge.features(class?, |id| metamodel[id].containment)
        }
        "ruleset" | "metamodel" => return None,
        _ => Vec::new(),
    };
    if entries.is_empty() || head < cursor.index {
        let follows_rule = matches!(cursor.before(1), "{" | ",") || cursor.before(1).ends_with('"');
        let sections: &[&str] = match brace {
            None => &["rules declarations"],
            Some(_) if follows_rule => &["rules"],
            Some(_) => &["rules words", "rules"],
        };
        entries.extend(
            sections
                .iter()
                .flat_map(|section| glossary::entries(section)),
        );
    }
    Some(entries)
}
