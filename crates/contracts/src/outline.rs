//! What an editor needs to know of a file of contracts, whatever errors it has.

use syntax::{FileId, Name, Span};
use transform::Side;

use crate::link;
use crate::parse::{self, Document, Written};
use crate::words::Word;

pub struct Outline(Document);

/// An extended contract as others can name it.
pub struct Heading {
    pub name: Name,
    pub depends_on: Vec<Name>,
    pub hooks: Vec<Name>,
}

/// What an expression that is being written can rely on.
pub struct Surroundings {
    /// Each comes after those that it sees.
    pub variables: Vec<Declared>,
    /// Where a class without a prefix is looked for first.
    pub side: Side,
    /// The expression so far. A fragment starts with the checks that it extends.
    pub words: Vec<Name>,
}

/// A `var` line.
pub struct Declared {
    pub name: Name,
    pub side: Side,
    pub value: Vec<Name>,
}

impl Outline {
    pub fn new(file: FileId, text: &str) -> Outline {
        Outline(parse::parse(file, text))
    }

    pub fn is_extended(&self) -> bool {
        self.0.is_extended
    }

    /// The comments such as `-- CHECK`.
    pub fn marks(&self) -> &[Span] {
        &self.0.marks
    }

    /// A plain file has none.
    pub fn headings(&self) -> Vec<Heading> {
        let all = self.0.contracts.iter();
        let named = all.filter(|own| self.is_extended() && !own.name.text.is_empty());
        let heading = |own: &Written| Heading {
            name: own.name.clone(),
            depends_on: own.depends_on.clone(),
            hooks: link::hooks(&own.check).map(|it| it.1.name()).collect(),
        };
        named.map(heading).collect()
    }

    /// Those of a word that starts at an offset. It is `None` outside the checks and the values of
    /// variables.
    pub fn surroundings(&self, offset: u32) -> Option<Surroundings> {
        let all = &self.0.contracts;
        let index = all.iter().rposition(|own| own.name.span.start <= offset)?;
        let seen = self.dependencies(index).into_iter();
        let mut variables: Vec<_> = seen.flat_map(|own| &all[own].variables).collect();
        let earlier = all[index].variables.iter();
        variables.extend(earlier.filter(|own| own.name.span.end < offset));
        let (side, words) = if all[index].check_start.is_some_and(|own| own <= offset) {
            (Side::Source, self.check_up_to(index, offset))
        } else {
            let own = variables
                .pop()
                .filter(|it| it.name.span.start > all[index].name.span.start)?;
            (own.side, up_to(&own.value, offset).to_vec())
        };
        let declared = |own: &parse::Variable| Declared {
            name: own.name.clone(),
            side: own.side,
            value: own.value.iter().map(Word::name).collect(),
        };
        Some(Surroundings {
            variables: variables.into_iter().map(declared).collect(),
            side,
            words: words.iter().map(Word::name).collect(),
        })
    }

    /// The contracts whose variables one sees, the most general first.
    fn dependencies(&self, index: usize) -> Vec<usize> {
        let direct = |own: &Written| -> Vec<usize> {
            let named = own
                .depends_on
                .iter()
                .chain(own.extends.iter().map(|it| &it.0));
            named.filter_map(|name| self.find(name)).collect()
        };
        let direct: Vec<Vec<usize>> = self.0.contracts.iter().map(direct).collect();
        let mut order = link::order(&direct).unwrap_or_default();
        let mut is_seen = vec![false; direct.len()];
        is_seen[index] = true;
        for &own in order.iter().rev() {
            if is_seen[own] {
                direct[own].iter().for_each(|&it| is_seen[it] = true);
            }
        }
        order.retain(|&own| is_seen[own] && own != index);
        order
    }

    fn check_up_to(&self, index: usize, offset: u32) -> Vec<Word> {
        let all = &self.0.contracts;
        let outwards = std::iter::successors(Some((index, offset)), |&(inner, _)| {
            let (name, hook) = all[inner].extends.as_ref()?;
            let outer = self.find(name)?;
            let (_, word) = link::hooks(&all[outer].check).find(|own| own.1.text == hook.text)?;
            Some((outer, word.span.start))
        });
        // Checks that extend each other in a circle would never end.
        let pieces = outwards.take(all.len());
        let mut pieces: Vec<_> = (pieces.map(|(own, end)| up_to(&all[own].check, end))).collect();
        pieces.reverse();
        link::without_hooks(&pieces.concat())
    }

    fn find(&self, name: &Name) -> Option<usize> {
        (self.0.contracts.iter()).position(|own| own.name.text == name.text)
    }
}

fn up_to(words: &[Word], offset: u32) -> &[Word] {
    &words[..words.partition_point(|own| own.span.start < offset)]
}
