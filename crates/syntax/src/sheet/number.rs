//! Numbers as spreadsheets show them.

/// What stands before a fraction. The other of the two may stand between thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    /// `1,500` could be a fraction or a thousand and a half, so the other numbers decide. If they
    /// cannot, semicolons between the cells are the sign of a decimal comma.
    pub(super) fn of<'a>(numbers: impl Iterator<Item = &'a str>, separator: u8) -> DecimalMark {
        let mut has_comma = false;
        for number in numbers {
            match number.matches(['.', ',']).next_back() {
                Some(".") if !is_grouped(number, '.') => return DecimalMark::Point,
                Some(",") if !is_grouped(number, ',') => return DecimalMark::Comma,
                last => has_comma |= last == Some(","),
            }
        }
        match has_comma && separator == b';' {
            true => DecimalMark::Comma,
            false => DecimalMark::Point,
        }
    }

    /// A cell's number, which is never NaN.
    pub fn number(self, cell: &str) -> Option<f64> {
        let text = (cell.replace([' ', '\u{a0}', '\u{202f}', '\'', '’'], "")).replace('−', "-");
        let (decimal, group) = match self {
            DecimalMark::Point => ('.', ','),
            DecimalMark::Comma => (',', '.'),
        };
        let whole = text.split(decimal).next().unwrap_or_default();
        let digits = match is_grouped(whole, group) {
            true => text.replace(group, ""),
            false => text,
        };
        let number: f64 = digits.replace(',', ".").parse().ok()?;
        (!number.is_nan()).then_some(number)
    }
}

/// Whether a whole number has this mark between its thousands.
fn is_grouped(text: &str, mark: char) -> bool {
    let Some((first, rest)) = text.trim_start_matches(['-', '+']).split_once(mark) else {
        return false;
    };
    let is_digits = |group: &str| group.bytes().all(|own| own.is_ascii_digit());
    (1..=3).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && (rest.split(mark)).all(|group| group.len() == 3 && is_digits(group))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_column_decides_what_a_comma_means() {
        for (cells, separator, numbers) in [
            (["1,500", "2,770.10"], b',', [1500.0, 2770.1]),
            (["1,500", "20,48"], b',', [1.5, 20.48]),
            (["1,500", "7"], b';', [1.5, 7.0]),
            (["1.500", "7"], b';', [1.5, 7.0]),
            (["1.500", "2.770,1"], b';', [1500.0, 2770.1]),
            (["7,53E+07", "−1\u{a0}234,5"], b';', [7.53e7, -1234.5]),
        ] {
            let mark = DecimalMark::of(cells.into_iter(), separator);
            assert_eq!(cells.map(|cell| mark.number(cell)), numbers.map(Some));
        }
        let odd = ["NaN", "1,2,3", "#DIV/0!"];
        assert_eq!(odd.map(|cell| DecimalMark::Point.number(cell)), [None; 3]);
    }
}
