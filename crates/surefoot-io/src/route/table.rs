//! Finds the table in a route's text: its separator, its header and its rows.

use super::header::{Column, Header};
use crate::error::{Error, Result, refuse};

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
pub struct Table {
    pub header: Header,
    /// Without empty rows, comments, units and repeats of the header.
    pub rows: Vec<Row>,
    pub separator: u8,
}

impl Table {
    pub fn find(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            refuse!("is empty");
        }
        let Some((skipped, separator)) = likeliest_header(text) else {
            refuse!("has no header; a route starts with a row of names such as `t,x,z`");
        };
        let start: usize = text.split_inclusive('\n').take(skipped).map(str::len).sum();
        let mut rows = split(&text[start..], separator, skipped + 1)?;
        let headings = rows.remove(0);
        let header = Header::new(&headings.cells).map_err(|error| error.on_line(headings.line))?;
        let is_data = |row: &Row| {
            let is_comment = row.cells.first().is_some_and(|cell| is_comment(cell));
            !is_comment && row.cells != headings.cells && row.cells.iter().any(|cell| !cell.is_empty())
        };
        rows.retain(is_data);
        if let Some(first) = rows.first()
            && header.is_units(first).map_err(|error| error.on_line(first.line))?
        {
            rows.remove(0);
        }
        Ok(Self { header, rows, separator })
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
        let cells = split(line, separator, 0).ok()?.pop()?.cells;
        let named: Vec<Column> = cells.iter().filter_map(|cell| Some(Column::named(cell)?.0)).collect();
        let needed = Column::NEEDED.iter().filter(|column| named.contains(column)).count();
        // A title or a comment may speak of "t x z" too, so a true table is preferred.
        let score = (needed, separator != b' ', !line.starts_with('#'), named.len());
        (needed > 0).then_some((std::cmp::Reverse(score), index, separator))
    });
    scored.min().map(|(_, index, separator)| (index, separator))
}

fn split(text: &str, separator: u8, first_line: usize) -> Result<Vec<Row>> {
    if separator == b' ' {
        let cells = |line: &str| line.split_whitespace().map(str::to_owned).collect();
        let rows = text.trim_start_matches('#').lines().zip(first_line..);
        return Ok(rows.map(|(text, line)| Row { line, cells: cells(text) }).collect());
    }
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    let (mut start, mut line) = (0, first_line);
    while reader.read_record(&mut record).map_err(|error| Error::new(error).on_line(line))? {
        // The reader's own line numbers leave out the empty lines that it skips.
        let end = reader.position().byte() as usize;
        let source = text.get(start..end).unwrap_or_default();
        let row_line = line + source.len() - source.trim_start_matches('\n').len();
        if source.trim_matches('\n').contains('\n') && source.matches('"').count() % 2 == 1 {
            return Err(Error::new("a quotation mark is opened and never closed").on_line(row_line));
        }
        let cells = record.iter().map(|cell| cell.trim().trim_matches(['"', '\'', '\u{feff}']).trim().to_owned());
        rows.push(Row { line: row_line, cells: cells.collect() });
        (start, line) = (end, line + source.matches('\n').count());
    }
    Ok(rows)
}
