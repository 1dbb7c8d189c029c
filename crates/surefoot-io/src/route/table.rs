//! Finds the table in a route's text: its separator, its header and its rows.

use super::header::{Column, Header};
use crate::error::{Error, Result, refuse};
use crate::limits;

const SEPARATORS: [u8; 5] = *b",;\t| ";
/// How many lines of titles and comments may come before the header.
const LONGEST_PREAMBLE: usize = 200;

#[derive(Debug)]
pub struct Row {
    pub line: usize,
    /// Trimmed.
    pub cells: Vec<String>,
}

#[derive(Debug)]
pub struct Table<'a> {
    pub header: Header,
    pub separator: u8,
    headings: Row,
    /// From the header on.
    text: &'a str,
    /// The line of the row that gives units.
    units: Option<usize>,
}

impl<'a> Table<'a> {
    pub fn find(text: &'a str) -> Result<Self> {
        if text.trim().is_empty() {
            refuse!("is empty");
        }
        let no_header = || Error::new("has no header; a route starts with a row of names such as `t,x,z`");
        let (skipped, separator) = likeliest_header(text).ok_or_else(no_header)?;
        let text = &text[text.split_inclusive('\n').take(skipped).map(str::len).sum()..];
        let headings = split(text, separator, skipped + 1).next().ok_or_else(no_header)??;
        let header = Header::new(&headings.cells).map_err(|error| error.on_line(headings.line))?;
        let mut table = Self { header, separator, headings, text, units: None };
        let first = table.rows().next().transpose()?;
        if let Some(first) = first
            && table.header.is_units(&first).map_err(|error| error.on_line(first.line))?
        {
            table.units = Some(first.line);
        }
        Ok(table)
    }

    /// Without empty rows, comments, units and the header with its repeats. Rows are not kept, as they may be many.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row>> {
        let is_data = |row: &Row| {
            let is_comment = row.cells.first().is_some_and(|cell| is_comment(cell));
            let is_heading = row.cells == self.headings.cells || Some(row.line) == self.units;
            !is_comment && !is_heading && row.cells.iter().any(|cell| !cell.is_empty())
        };
        split(self.text, self.separator, self.headings.line).filter(move |row| row.as_ref().map_or(true, is_data))
    }

    pub fn header_line(&self) -> usize {
        self.headings.line
    }
}

/// The fence of a table pasted from Markdown is one, and a spreadsheet's own error, such as `#REF!`, is not.
fn is_comment(cell: &str) -> bool {
    let is_sheet_error = cell == "#N/A" || (cell.ends_with(['!', '?']) && !cell.contains(char::is_lowercase));
    cell.starts_with("```") || (cell.starts_with('#') && !is_sheet_error)
}

/// The index of the line that is most like a header, and its separator.
fn likeliest_header(text: &str) -> Option<(usize, u8)> {
    let lines = text.lines().take(LONGEST_PREAMBLE).enumerate();
    let choices = lines.flat_map(|(index, line)| SEPARATORS.map(|separator| (index, line, separator)));
    let scored = choices.filter_map(|(index, line, separator)| {
        let cells = split(line, separator, 0).next()?.ok()?.cells;
        let named: Vec<Column> = cells.iter().filter_map(|cell| Some(Column::named(cell)?.0)).collect();
        let needed = [Column::T, Column::X, Column::Z].iter().filter(|column| named.contains(column)).count();
        // A title or a comment may speak of "t x z" too, so a true table is preferred.
        let score = (needed, separator != b' ', !line.starts_with('#'), named.len());
        (needed > 0).then_some((std::cmp::Reverse(score), index, separator))
    });
    scored.min().map(|(_, index, separator)| (index, separator))
}

fn split(text: &str, separator: u8, first_line: usize) -> Box<dyn Iterator<Item = Result<Row>> + '_> {
    if separator == b' ' {
        let rows = text.trim_start_matches('#').lines().zip(first_line..);
        return Box::new(rows.map(|(text, line)| row(line, text.split_whitespace())));
    }
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut record, mut start, mut line) = (csv::StringRecord::new(), 0, first_line);
    let mut next = move || {
        if !reader.read_record(&mut record).map_err(|error| Error::new(error).on_line(line))? {
            return Ok(None);
        }
        // The reader's own line numbers leave out the empty lines that it skips.
        let end = reader.position().byte() as usize;
        let source = text.get(start..end).unwrap_or_default();
        let row_line = line + source.len() - source.trim_start_matches('\n').len();
        (start, line) = (end, line + source.matches('\n').count());
        if source.trim_matches('\n').contains('\n') && source.matches('"').count() % 2 == 1 {
            return Err(Error::new("a quotation mark is opened and never closed").on_line(row_line));
        }
        row(row_line, record.iter().map(|cell| cell.trim().trim_matches(['"', '\'', '\u{feff}']).trim())).map(Some)
    };
    Box::new(std::iter::from_fn(move || next().transpose()))
}

fn row<'a>(line: usize, cells: impl Iterator<Item = &'a str>) -> Result<Row> {
    let cells: Vec<String> = cells.take(limits::CELLS + 1).map(str::to_owned).collect();
    limits::check(cells.len(), limits::CELLS, "cells in a row").map_err(|error| error.on_line(line))?;
    Ok(Row { line, cells })
}
