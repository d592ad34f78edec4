//! Where a faulty version of a transformation differs from the sound one.

use script::Dialect;
use syntax::{Sources, Span, TokenKind};
use transform::{Part, PartKind, Transformation};

use crate::blame::target_of;

/// Layout and comments make no difference.
#[derive(Clone, Debug)]
pub struct Faults {
    /// The faulty version's rules that are new or changed.
    pub rules: Vec<usize>,
    /// Its parts that are new or changed, or that have lost something.
    pub parts: Vec<usize>,
}

impl Faults {
    pub fn find(sources: &Sources, sound: &Transformation, faulty: &Transformation) -> Faults {
        let rules = |of: &Transformation| -> Vec<Vec<&str>> {
            (of.module.rules.iter())
                .map(|rule| tokens(sources, rule.span))
                .collect()
        };
        let parts = |of: &Transformation| -> Vec<_> {
            (of.parts.iter())
                .map(|part| identity(sources, of, part))
                .collect()
        };
        let mut faults = Faults {
            rules: new_ones(&rules(sound), &rules(faulty)),
            parts: new_ones(&parts(sound), &parts(faulty)),
        };
        for &rule in &faults.rules {
            let own = || (0..faulty.parts.len()).filter(|&it| faulty.parts[it].rule == Some(rule));
            if own().any(|part| faults.parts.contains(&part)) {
                continue;
            }
            // What is gone was in a target element, or else it has no part of its own.
            let name = &faulty.module.rules[rule].name.text;
            let before = sound.module.rules.iter().filter(|it| it.name.text == *name);
            let before: Vec<_> = before
                .flat_map(|it| &it.targets)
                .map(|it| tokens(sources, it.span))
                .collect();
            let heads = own()
                .filter(|&it| matches!(faulty.parts[it].kind, PartKind::Target | PartKind::Guard));
            let (shorter, others): (Vec<usize>, Vec<usize>) = heads.partition(|&it| {
                let target = target_of(faulty, &faulty.parts[it]);
                target.is_some_and(|own| !before.contains(&tokens(sources, own.span)))
            });
            faults
                .parts
                .extend(if shorter.is_empty() { others } else { shorter });
        }
        faults
    }
}

fn new_ones<T: PartialEq>(before: &[T], after: &[T]) -> Vec<usize> {
    (0..after.len())
        .filter(|&own| !before.contains(&after[own]))
        .collect()
}

/// A target element is its variable and its class, since each of its bindings is a part too.
fn identity<'a>(sources: &'a Sources, of: &Transformation, part: &Part) -> [Vec<&'a str>; 3] {
    let (rule, target) = (
        part.rule.map(|own| &of.module.rules[own]),
        target_of(of, part),
    );
    let own = match target {
        Some(target) if part.kind == PartKind::Target => target.class.span,
        _ => part.span,
    };
    [
        rule.map(|it| it.name.span),
        target.map(|it| it.name.span),
        Some(own),
    ]
    .map(|span| span.map(|span| tokens(sources, span)).unwrap_or_default())
}

fn tokens(sources: &Sources, span: Span) -> Vec<&str> {
    let (text, lexicon) = (sources.text(span), Dialect::Ocl.lexicon());
    let tokens = syntax::tokenize(text, &lexicon).filter(|own| own.kind != TokenKind::Comment);
    tokens
        .map(|own| &text[own.start as usize..own.end as usize])
        .collect()
}
