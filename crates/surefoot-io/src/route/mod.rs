//! Route files.

mod cells;
mod header;
mod table;
mod timing;

use std::path::{Path, PathBuf};

use surefoot_assets::{Route, RouteError, Waypoint};

use crate::error::{Error, Result, quoted, refuse};
use crate::source::{self, Loaded, Log};
use crate::{ReadOptions, limits};
use cells::DecimalMark;
use header::{Column, Header};
use table::{Row, Table};

/// A route that remembers the line of each row.
#[derive(Clone, Debug)]
pub struct RouteFile {
    route: Route,
    path: PathBuf,
    lines: Vec<usize>,
}

impl RouteFile {
    /// The route.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Gives a fault that was met in following the route its file and line.
    pub fn locate(&self, error: &RouteError) -> Error {
        on_its_line(error, &self.lines).in_file(&self.path)
    }
}

/// Reads a CSV route: a header, then rows of `t`, `x`, `z` and optionally `y`, `yaw` (degrees), `grounded`, `sprint`,
/// `teleport`, `crouch`, `look_x`, `look_y` and `look_z`.
///
/// It takes the encodings, separators and decimal marks that spreadsheets save.
///
/// A route with no `t` needs [`ReadOptions::route_speed`].
pub fn read_route(path: impl AsRef<Path>) -> Result<Loaded<RouteFile>> {
    ReadOptions::new().read_route(path)
}

impl ReadOptions {
    /// [`read_route`] with these options.
    pub fn read_route(&self, path: impl AsRef<Path>) -> Result<Loaded<RouteFile>> {
        let path = path.as_ref();
        source::load_up_to(limits::ROUTE_BYTES, path, |bytes, log| {
            if bytes.starts_with(b"PK\x03\x04") {
                refuse!("is a spreadsheet's own file or an archive; save the route as CSV");
            }
            let (waypoints, lines) = parse(&source::text(bytes, log)?, self.route_speed, log)?;
            let route = Route::new(waypoints).map_err(|error| on_its_line(&error, &lines))?;
            Ok(RouteFile { route, path: path.to_owned(), lines })
        })
    }
}

fn on_its_line(error: &RouteError, lines: &[usize]) -> Error {
    match lines.get(error.row) {
        Some(&line) => Error::new(error).on_line(line),
        None => Error::new(error),
    }
}

fn parse(text: &str, speed: Option<f64>, log: &mut Log) -> Result<(Vec<Waypoint>, Vec<usize>)> {
    let table = Table::find(text)?;
    let header = &table.header;
    if !header.ignored.is_empty() {
        let names: Vec<String> = header.ignored.iter().map(|name| quoted(name)).collect();
        log.notes.push(format!("columns that mean nothing to a route are left out: {}", names.join(", ")));
    }
    let rows = || table.rows().map_while(Result::ok).take(limits::ROWS + 1);
    limits::check(rows().count(), limits::ROWS, "rows")?;
    let numeric = || Column::NUMBERS.into_iter().chain(Column::LOOK);
    let numbers = rows().flat_map(|row| numeric().map(move |column| header.cell(&row, column).to_owned()));
    let mark = DecimalMark::of(numbers, table.separator);
    let is_timed =
        header.has(Column::T) && (speed.is_none() || rows().any(|row| !header.cell(&row, Column::T).is_empty()));
    let read =
        |row: Row| Ok((waypoint(header, &row, mark, is_timed).map_err(|error| error.on_line(row.line))?, row.line));
    let (mut waypoints, lines): (Vec<_>, Vec<_>) = table.rows().map(|row| read(row?)).collect::<Result<_>>()?;
    match speed {
        Some(_) if is_timed => log.notes.push("has its own times, so the speed is not used".to_owned()),
        Some(speed) if speed > 0.0 && speed.is_finite() => timing::pace(&mut waypoints, speed),
        Some(speed) => refuse!("cannot be walked at a speed of {speed}"),
        None if is_timed => {}
        None => {
            let cause = "the header has no `t` column; add one in seconds, or give a speed (--speed)";
            return Err(Error::new(cause).on_line(table.header_line()));
        }
    }
    Ok((waypoints, lines))
}

fn waypoint(header: &Header, row: &Row, mark: DecimalMark, is_timed: bool) -> Result<Waypoint> {
    header.check_width(row)?;
    let number = |column| mark.number(header.cell(row, column)).map_err(|error| error.within(column));
    let needed = |column| number(column)?.ok_or_else(|| Error::new(format!("{column} is empty")));
    let flag = |column| cells::flag(header.cell(row, column)).map_err(|error| error.within(column));
    let t = if is_timed { needed(Column::T)? } else { 0.0 };
    let look_at = match Column::LOOK.map(number) {
        [Ok(None), Ok(None), Ok(None)] => None,
        _ => Some([needed(Column::LookX)?, needed(Column::LookY)?, needed(Column::LookZ)?]),
    };
    let crouch = cells::share(header.cell(row, Column::Crouch)).map_err(|error| error.within(Column::Crouch))?;
    Ok(Waypoint::new(t, needed(Column::X)?, needed(Column::Z)?)
        .with_y(number(Column::Y)?)
        // Whole turns come off in 64 bits, where a long spin loses nothing.
        .with_yaw(number(Column::Yaw)?.map(|degrees| (degrees % 360.0).to_radians() as f32))
        .with_grounded(flag(Column::Grounded)?)
        .with_sprint(flag(Column::Sprint)?.unwrap_or(false))
        .with_crouch(crouch)
        .with_look_at(look_at)
        .with_teleport(flag(Column::Teleport)?.unwrap_or(false)))
}
