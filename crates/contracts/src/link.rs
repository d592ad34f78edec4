//! What extended contracts say of each other: dependencies, their order, and hooks.

use syntax::{Diagnostic, Name, Parsed, TokenKind, limits};

use crate::parse::Written;
use crate::words::{Word, follows_operand};

/// The most words of a check with all that it extends.
const WORDS: usize = 100_000;

/// For each contract, those that it depends on. To extend a check is to depend on it.
pub(crate) fn dependencies(contracts: &[Written]) -> Parsed<Vec<Vec<usize>>> {
    let of_contract = |(index, contract): (usize, &Written)| {
        let first = find(contracts, &contract.name)?;
        if first != index {
            let message = format!("there is already a contract `{}`", contract.name.text);
            let error = Diagnostic::error(contract.name.span, message);
            return Err(error.note(contracts[first].name.span, "this is the first"));
        }
        let extended = contract.extends.iter().map(|(name, _)| name);
        let named = contract.depends_on.iter().chain(extended);
        let mut found: Vec<usize> = named
            .map(|own| find(contracts, own))
            .collect::<Parsed<_>>()?;
        found.sort_unstable();
        found.dedup();
        Ok(found)
    };
    contracts.iter().enumerate().map(of_contract).collect()
}

/// Each contract comes after those that it depends on, and otherwise as early as in the file.
/// The error is a cycle.
pub(crate) fn order(dependencies: &[Vec<usize>]) -> Result<Vec<usize>, Vec<usize>> {
    let (mut order, mut is_placed) = (Vec::new(), vec![false; dependencies.len()]);
    for start in 0..dependencies.len() {
        let mut path = vec![start];
        while let Some(&last) = path.last().filter(|_| !is_placed[start]) {
            let Some(&next) = dependencies[last].iter().find(|&&own| !is_placed[own]) else {
                is_placed[last] = true;
                order.extend(path.pop());
                continue;
            };
            if let Some(first) = path.iter().position(|&own| own == next) {
                return Err(path.split_off(first));
            }
            path.push(next);
        }
    }
    Ok(order)
}

pub(crate) fn cycle_error(contracts: &[Written], cycle: &[usize]) -> Diagnostic {
    let names = cycle.iter().chain(&cycle[..1]);
    let names: Vec<&str> = names.map(|&own| &*contracts[own].name.text).collect();
    let message = format!("`{}` depends on itself: {}", names[0], names.join(" → "));
    Diagnostic::error(contracts[cycle[0]].name.span, message)
}

/// The whole check of a contract, hooks included. `whole` has those of its dependencies.
pub(crate) fn expand(
    contracts: &[Written],
    whole: &[Vec<Word>],
    index: usize,
) -> Parsed<Vec<Word>> {
    let own = &contracts[index].check;
    let mut marked = hooks(own).peekable();
    while let Some((_, hook)) = marked.next() {
        if let Some((_, twin)) = marked.clone().find(|other| other.1.text == hook.text) {
            let message = format!("this check already has a hook `{}`", hook.text);
            return Err(Diagnostic::error(twin.span, message));
        }
    }
    let Some((name, hook)) = &contracts[index].extends else {
        return Ok(own.clone());
    };
    let base = find(contracts, name)?;
    let (written, outer) = (&contracts[base].check, &whole[base]);
    let found = hooks(written).find(|own| own.1.text == hook.text);
    let place = found.and_then(|(_, word)| outer.iter().position(|own| own.span == word.span));
    let Some(place) = place else {
        let known: Vec<&str> = hooks(written).map(|own| &*own.1.text).collect();
        let hint = match known[..] {
            [] => "mark a place in its check with a hook, such as `H1`".to_owned(),
            _ => format!("it has {}", known.join(", ")),
        };
        let message = format!("`{}` has no hook `{}`", name.text, hook.text);
        return Err(Diagnostic::error(hook.span, message).hint(hint));
    };
    if outer.len() + own.len() > WORDS {
        let limit = limits::grouped(WORDS as u64);
        let message = format!("the extended check goes past the limit of {limit} words");
        return Err(Diagnostic::error(name.span, message));
    }
    Ok([&outer[..place], own, &outer[place..]].concat())
}

/// An unused hook is empty.
pub(crate) fn without_hooks(words: &[Word]) -> Vec<Word> {
    let kept = (0..words.len()).filter(|&index| !is_hook(words, index));
    kept.map(|index| words[index].clone()).collect()
}

pub(crate) fn hooks(words: &[Word]) -> impl Iterator<Item = (usize, &Word)> + Clone {
    (words.iter().enumerate()).filter(|&(index, _)| is_hook(words, index))
}

/// A hook is `H` and a number after an operand, where no class or variable of that name can be.
fn is_hook(words: &[Word], index: usize) -> bool {
    let Word { kind, text, .. } = &words[index];
    let number = text.strip_prefix('H').filter(|_| *kind == TokenKind::Name);
    number.is_some_and(|own| own.parse::<u32>().is_ok()) && follows_operand(words, index)
}

fn find(contracts: &[Written], name: &Name) -> Parsed<usize> {
    let names = contracts.iter().map(|own| &own.name.text);
    names
        .clone()
        .position(|own| *own == name.text)
        .ok_or_else(|| {
            Diagnostic::error(name.span, format!("there is no contract `{}`", name.text))
                .suggest(&name.text, names)
        })
}
