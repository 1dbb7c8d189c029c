//! Which column of a route is which.

use std::fmt;

use super::table::Row;
use crate::error::{Result, quoted, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    T,
    X,
    Y,
    Z,
    Yaw,
    Grounded,
    Sprint,
    Teleport,
    Crouch,
    LookX,
    LookY,
    LookZ,
}

impl Column {
    pub const NUMBERS: [Self; 5] = [Self::T, Self::X, Self::Y, Self::Z, Self::Yaw];
    pub const LOOK: [Self; 3] = [Self::LookX, Self::LookY, Self::LookZ];
    const ALL: [Self; 12] = [
        Self::T,
        Self::X,
        Self::Y,
        Self::Z,
        Self::Yaw,
        Self::Grounded,
        Self::Sprint,
        Self::Teleport,
        Self::Crouch,
        Self::LookX,
        Self::LookY,
        Self::LookZ,
    ];
    /// The column that a heading such as `X` or `time (s)` names, and the unit that it gives.
    pub fn named(heading: &str) -> Option<(Self, String)> {
        // NumPy writes its header as a comment.
        let heading = heading.trim_start_matches('#').to_lowercase();
        let (name, unit) = heading.split_once(['(', '[']).unwrap_or((&heading, ""));
        let name = if name.trim() == "time" { "t" } else { name.trim() };
        let column = Self::ALL.into_iter().find(|column| column.name() == name.replace([' ', '-', '.'], "_"))?;
        Some((column, unit.to_owned()))
    }

    /// A value in another unit would be silently misread.
    fn check_unit(self, written: &str) -> Result<()> {
        let unit = written.trim_matches(['(', ')', '[', ']', '-', ' ']).to_lowercase();
        match self.units() {
            known @ [wanted, ..] if !unit.is_empty() && !known.contains(&&*unit) => {
                refuse!("{self} must be in {wanted}, not {}", quoted(&unit))
            }
            _ => Ok(()),
        }
    }

    fn name(self) -> &'static str {
        ["t", "x", "y", "z", "yaw", "grounded", "sprint", "teleport", "crouch", "look_x", "look_y", "look_z"]
            [self as usize]
    }

    /// Ways to write its one unit, the plainest first. A flag has none.
    fn units(self) -> &'static [&'static str] {
        match self {
            Self::T => &["seconds", "s", "sec", "secs"],
            Self::X | Self::Y | Self::Z | Self::LookX | Self::LookY | Self::LookZ => &["metres", "m", "meters"],
            Self::Yaw => &["degrees", "deg", "°"],
            Self::Grounded | Self::Sprint | Self::Teleport | Self::Crouch => &[],
        }
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.name())
    }
}

#[derive(Debug)]
pub struct Header {
    /// Headings that name no column of a route.
    pub ignored: Vec<String>,
    places: [Option<usize>; Column::ALL.len()],
    /// The cells up to the last that has a heading.
    width: usize,
}

impl Header {
    pub fn new(headings: &[String]) -> Result<Self> {
        let mut header = Self { ignored: Vec::new(), places: Default::default(), width: 0 };
        for (place, heading) in headings.iter().enumerate().filter(|(_, heading)| !heading.is_empty()) {
            header.width = place + 1;
            let Some((column, unit)) = Column::named(heading) else {
                header.ignored.push(heading.clone());
                continue;
            };
            column.check_unit(&unit)?;
            if header.places[column as usize].replace(place).is_some() {
                refuse!("the header names {column} twice");
            }
        }
        if let Some(missing) = [Column::X, Column::Z].into_iter().find(|&column| !header.has(column)) {
            refuse!("the header has no {missing} column; a route needs `x` and `z`, and its `y` is up");
        }
        Ok(header)
    }

    pub fn has(&self, column: Column) -> bool {
        self.places[column as usize].is_some()
    }

    /// Empty if the header or the row does not have it.
    pub fn cell<'a>(&self, row: &'a Row, column: Column) -> &'a str {
        self.places[column as usize].and_then(|place| row.cells.get(place)).map_or("", String::as_str)
    }

    /// Whether a row gives units and not values. Units that a route does not use are refused.
    pub fn is_units(&self, row: &Row) -> Result<bool> {
        let mut cells = Column::NUMBERS.into_iter().chain(Column::LOOK).map(|column| (column, self.cell(row, column)));
        if cells.clone().any(|(_, cell)| cell.contains(char::is_numeric)) {
            return Ok(false);
        }
        cells.try_for_each(|(column, cell)| column.check_unit(cell)).map(|()| true)
    }

    /// A row that is too long or too short has slipped, or was cut off. Only flags and a look may be left off its end.
    pub fn check_width(&self, row: &Row) -> Result<()> {
        let (count, width) = (row.cells.len(), self.width);
        if row.cells.iter().skip(width).any(|cell| !cell.is_empty() && !cell.starts_with('#')) {
            refuse!(
                "the row has {count} cells, but the header has {width}; if its numbers have decimal commas, \
                 separate cells with semicolons"
            );
        }
        let is_cut_off = |&column: &Column| self.places[column as usize].is_some_and(|place| place >= count);
        if let Some(column) = Column::NUMBERS.into_iter().find(is_cut_off) {
            refuse!("the row ends before its {column}: it has {count} cells, and the header has {width}");
        }
        Ok(())
    }
}
