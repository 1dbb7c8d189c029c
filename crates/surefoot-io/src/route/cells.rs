//! Numbers and flags as people and spreadsheets write them.

use crate::error::{Result, quoted, refuse};

/// What comes between the whole part of a file's numbers and the fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
    /// The file does not settle it, so a number that reads both ways is refused.
    Unknown,
}

impl DecimalMark {
    /// Decided by the numbers that can be read only one way, and failing those by custom.
    pub fn of(numbers: impl Iterator<Item = String>, separator: u8) -> Self {
        let (mut point, mut comma, mut any_comma) = (false, false, false);
        for text in numbers.filter(|cell| !cell.is_empty()).map(|cell| plain(&cell)) {
            any_comma |= text.contains(',');
            match (Self::Point.read(&text), Self::Comma.read(&text)) {
                (Some(_), None) => point = true,
                (None, Some(_)) => comma = true,
                _ => {}
            }
        }
        match (point, comma) {
            (true, false) => Self::Point,
            (false, true) => Self::Comma,
            (false, false) if !any_comma => Self::Point,
            (false, false) if separator == b';' => Self::Comma,
            _ => Self::Unknown,
        }
    }

    /// `None` for an empty cell.
    pub fn number(self, cell: &str) -> Result<Option<f64>> {
        if cell.is_empty() {
            return Ok(None);
        }
        let text = plain(cell);
        let number = match (Self::Point.read(&text), Self::Comma.read(&text)) {
            (Some(point), Some(comma)) if point != comma => match self {
                Self::Point => point,
                Self::Comma => comma,
                Self::Unknown => refuse!(
                    "{} could be {point} or {comma}; use one decimal mark throughout, and no thousands separator",
                    quoted(cell)
                ),
            },
            (Some(number), _) | (_, Some(number)) => number,
            (None, None) => refuse!("{} is not a finite number", quoted(cell)),
        };
        Ok(Some(number))
    }

    fn read(self, text: &str) -> Option<f64> {
        let (decimal, grouping) = if self == Self::Comma { (',', '.') } else { ('.', ',') };
        let (whole, fraction) = text.split_at(text.find(decimal).unwrap_or(text.len()));
        let is_grouping = |mark: char| mark == grouping || mark.is_whitespace() || matches!(mark, '\'' | '’');
        let mut groups = whole.trim_start_matches(['+', '-']).split(is_grouping);
        let first = groups.next()?;
        let leads_groups = (1..=3).contains(&first.len()) && !first.starts_with('0');
        let is_group = |group: &str| group.len() == 3 && group.bytes().all(|digit| digit.is_ascii_digit());
        if !groups.all(|group| leads_groups && is_group(group)) || fraction.contains(grouping) {
            return None;
        }
        let text = whole.replace(is_grouping, "") + &fraction.replacen(decimal, ".", 1);
        text.parse().ok().filter(|number: &f64| number.is_finite())
    }
}

/// With a typographer's minus sign, and the full-width forms of East Asian keyboards, made ASCII.
fn plain(cell: &str) -> String {
    let ascii = |letter: char| match letter {
        '\u{2212}' | '\u{2013}' => '-',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(letter) - 0xfee0) as u8),
        _ => letter,
    };
    cell.chars().map(ascii).collect()
}

/// `None` for an empty cell. Spreadsheets translate TRUE and FALSE.
pub fn flag(cell: &str) -> Result<Option<bool>> {
    const YES: [&str; 12] =
        ["true", "yes", "y", "t", "on", "x", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"];
    const NO: [&str; 9] = ["false", "no", "n", "f", "off", "falsch", "faux", "falso", "onwaar"];
    let word = cell.to_lowercase();
    let number = word.replace(',', ".").parse::<f64>().ok();
    match word.as_str() {
        "" => Ok(None),
        word if YES.contains(&word) || number == Some(1.0) => Ok(Some(true)),
        word if NO.contains(&word) || number == Some(0.0) => Ok(Some(false)),
        _ => refuse!("{} is neither 1 nor 0, true nor false, yes nor no", quoted(cell)),
    }
}

/// From 0 to 1, as a number, a percentage or a flag. An empty cell is 0.
pub fn share(cell: &str) -> Result<f32> {
    let text = plain(cell).replace(',', ".");
    let number =
        text.strip_suffix('%').map_or(text.parse(), |percent| percent.trim().parse().map(|all: f32| all / 100.0));
    match (number, flag(cell)) {
        (Ok(number), _) if (0.0..=1.0).contains(&number) => Ok(number),
        (_, Ok(flag)) => Ok(f32::from(flag == Some(true))),
        _ => refuse!("{} is neither a number from 0 to 1, nor true or false", quoted(cell)),
    }
}
