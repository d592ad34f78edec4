//! Works out the derived features that an assertion names, since matching reads only the store.

use std::sync::Arc;

use language::{Engine, QueryError};
use model::{Feature, Value};
use syntax::{Diagnostic, Name};

use crate::test::{Pattern, Term};

/// Stores their present values, and tells whether that took any query. `invalid` is stored as unset.
pub(super) fn refresh(engine: &mut dyn Engine, patterns: &[Pattern]) -> Result<bool, Diagnostic> {
    let metamodel = Arc::clone(engine.model().store.metamodel());
    // A write to a containment or to one end of a pair would change other features too.
    let is_apart = |own: &Feature| own.derived && !own.containment && own.opposite.is_none();
    let mut has_queried = false;
    for id in metamodel
        .feature_ids()
        .filter(|&id| is_apart(&metamodel[id]))
    {
        let Feature { name, owner, .. } = &metamodel[id];
        let Some(span) = patterns
            .iter()
            .find_map(|own| mention(own, name))
            .map(|own| own.span)
        else {
            continue;
        };
        let text = format!("self._{}", syntax::quote(name, '\''));
        let query = Name { text, span };
        for element in Vec::from_iter(engine.model().store.instances(*owner)) {
            has_queried = true;
            let value = match engine.query(*owner, element, &query) {
                Ok(value) => value,
                Err(QueryError::Limit(error)) => return Err(error),
                Err(_) => Value::Null,
            };
            let stored = engine.store_mut().set(element, id, value);
            stored.map_err(|error| Diagnostic::error(span, error.to_string()))?;
        }
    }
    Ok(has_queried)
}

fn mention<'a>(pattern: &'a Pattern, feature: &str) -> Option<&'a Name> {
    pattern.members.iter().find_map(|(name, term)| match term {
        Term::Any => None,
        _ if name.text == feature => Some(name),
        _ => mention_inside(term, feature),
    })
}

fn mention_inside<'a>(term: &'a Term, feature: &str) -> Option<&'a Name> {
    match term {
        Term::Element(pattern) => mention(pattern, feature),
        Term::List(terms) => terms.iter().find_map(|own| mention_inside(own, feature)),
        _ => None,
    }
}
