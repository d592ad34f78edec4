//! The formulas that Troya et al. 2018 collected, in their textbook forms.

use crate::Counts;
use crate::score::Score::{self, OverRoot, Ratio, RootPlus};

/// A way to turn an element's four counts into a score. A higher score is more suspicious.
#[derive(Debug)]
pub struct Formula {
    pub name: &'static str,
    /// Other spellings, as in other tools.
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    pub definition: &'static str,
    /// Takes `ncf`, `nuf`, `ncs` and `nus`.
    function: fn(i128, i128, i128, i128) -> Score,
}

impl Formula {
    /// The formula with this name, alias or title. Letter case, spaces, `-` and `_` do not count.
    pub fn named(written: &str) -> Option<&'static Formula> {
        let wanted = Formula::plain(written);
        FORMULAS.iter().find(|formula| {
            let own = [formula.name, formula.title];
            own.iter()
                .chain(formula.aliases)
                .any(|name| Formula::plain(name) == wanted)
        })
    }

    /// What counts of a formula's name.
    pub fn plain(name: &str) -> String {
        name.to_lowercase().replace([' ', '-', '_'], "")
    }

    /// A zero numerator gives 0. Otherwise a zero denominator gives +∞.
    pub fn score(&self, counts: Counts) -> f64 {
        self.exact(counts).value()
    }

    /// A zero denominator gives 1, and Ochiai 2 has 0.1 more in its denominator.
    pub(crate) fn as_troya(&self, counts: Counts) -> Score {
        match self.exact(counts) {
            OverRoot(n, x, y) if self.name == "ochiai2" => {
                Score::Rounded(n as f64 / ((x as f64 * y as f64).sqrt() + 0.1))
            }
            score if score.value().is_infinite() => Ratio(1, 1),
            score => score,
        }
    }

    pub(crate) fn exact(&self, counts: Counts) -> Score {
        let Counts { ncf, nuf, ncs, nus } = counts;
        (self.function)(ncf.into(), nuf.into(), ncs.into(), nus.into())
    }
}

/// In the order of their names.
pub static FORMULAS: [Formula; 18] = [
    Formula {
        name: "arithmeticmean",
        aliases: &[],
        title: "Arithmetic Mean",
        definition: "2(ncf·nus − nuf·ncs) / ((ncf + ncs)(nuf + nus) + (ncf + nuf)(ncs + nus))",
        function: |a, b, c, d| Ratio(2 * (a * d - b * c), (a + c) * (b + d) + (a + b) * (c + d)),
    },
    Formula {
        name: "barinel",
        aliases: &[],
        title: "Barinel",
        definition: "1 − ncs / (ncf + ncs)",
        function: |a, _, c, _| Ratio(a, a + c),
    },
    Formula {
        name: "baroniurbanibuser",
        aliases: &["baronietal"],
        title: "Baroni-Urbani & Buser",
        definition: "(√(ncf·nus) + ncf) / (√(ncf·nus) + ncf + nuf + ncs)",
        function: |a, b, c, d| RootPlus(a * d, a, a + b + c),
    },
    Formula {
        name: "braunbanquet",
        aliases: &[],
        title: "Braun-Banquet",
        definition: "ncf / max(ncf + ncs, ncf + nuf)",
        function: |a, b, c, _| Ratio(a, a + b.max(c)),
    },
    Formula {
        name: "cohen",
        aliases: &[],
        title: "Cohen",
        definition: "2(ncf·nus − nuf·ncs) / ((ncf + ncs)(ncs + nus) + (ncf + nuf)(nuf + nus))",
        function: |a, b, c, d| Ratio(2 * (a * d - b * c), (a + c) * (c + d) + (a + b) * (b + d)),
    },
    Formula {
        name: "dstar",
        aliases: &[],
        title: "D*",
        definition: "ncf² / (nuf + ncs)",
        function: |a, b, c, _| Ratio(a * a, b + c),
    },
    Formula {
        name: "kulczynski2",
        aliases: &["kulcynski2"],
        title: "Kulczynski 2",
        definition: "(ncf / (ncf + nuf) + ncf / (ncf + ncs)) / 2",
        function: |a, b, c, _| Ratio(a * (2 * a + b + c), 2 * (a + b) * (a + c)),
    },
    Formula {
        name: "mountford",
        aliases: &[],
        title: "Mountford",
        definition: "ncf / ((ncf·ncs + ncf·nuf) / 2 + nuf·ncs)",
        function: |a, b, c, _| Ratio(2 * a, a * c + a * b + 2 * b * c),
    },
    Formula {
        name: "ochiai",
        aliases: &[],
        title: "Ochiai",
        definition: "ncf / √((ncf + nuf)(ncf + ncs))",
        function: |a, b, c, _| OverRoot(a, a + b, a + c),
    },
    Formula {
        name: "ochiai2",
        aliases: &[],
        title: "Ochiai 2",
        definition: "ncf·nus / √((ncf + ncs)(nuf + nus)(ncf + nuf)(ncs + nus))",
        function: |a, b, c, d| OverRoot(a * d, (a + c) * (b + d), (a + b) * (c + d)),
    },
    Formula {
        name: "op2",
        aliases: &[],
        title: "Op2",
        definition: "ncf − ncs / (ncs + nus + 1)",
        function: |a, _, c, d| Ratio(a * (c + d + 1) - c, c + d + 1),
    },
    Formula {
        name: "phi",
        aliases: &[],
        title: "Phi",
        definition: "(ncf·nus − nuf·ncs) / √((ncf + ncs)(nuf + nus)(ncf + nuf)(ncs + nus))",
        function: |a, b, c, d| OverRoot(a * d - b * c, (a + c) * (b + d), (a + b) * (c + d)),
    },
    Formula {
        name: "pierce",
        aliases: &[],
        title: "Pierce",
        definition: "(ncf·nuf + nuf·ncs) / (ncf·nuf + 2·nuf·nus + ncs·nus)",
        function: |a, b, c, d| Ratio(a * b + b * c, a * b + 2 * b * d + c * d),
    },
    Formula {
        name: "rogerstanimoto",
        aliases: &[],
        title: "Rogers & Tanimoto",
        definition: "(ncf + nus) / (ncf + nus + 2(nuf + ncs))",
        function: |a, b, c, d| Ratio(a + d, a + d + 2 * (b + c)),
    },
    Formula {
        name: "russelrao",
        aliases: &["russellrao"],
        title: "Russel & Rao",
        definition: "ncf / (ncf + nuf + ncs + nus)",
        function: |a, b, c, d| Ratio(a, a + b + c + d),
    },
    Formula {
        name: "simplematching",
        aliases: &[],
        title: "Simple Matching",
        definition: "(ncf + nus) / (ncf + nuf + ncs + nus)",
        function: |a, b, c, d| Ratio(a + d, a + b + c + d),
    },
    Formula {
        name: "tarantula",
        aliases: &[],
        title: "Tarantula",
        definition: "(ncf / (ncf + nuf)) / (ncf / (ncf + nuf) + ncs / (ncs + nus))",
        function: |a, b, c, d| {
            // With no passing test, the share of them that cover an element is 0.
            let passing = (c + d).max(1);
            Ratio(a * passing, a * passing + c * (a + b))
        },
    },
    Formula {
        name: "zoltar",
        aliases: &[],
        title: "Zoltar",
        definition: "ncf / (ncf + nuf + ncs + 10000·nuf·ncs / ncf)",
        function: |a, b, c, _| Ratio(a * a, a * (a + b + c) + 10_000 * b * c),
    },
];
