//! `--compare`: the same walk with each way of placing feet.

use surefoot::settings::FeetMode;

use super::report::Report;

/// The last is the one that is written.
pub const MODES: [(&str, FeetMode); 3] = [("off", FeetMode::Off), ("basic", FeetMode::Basic), ("full", FeetMode::Full)];

/// A line for each of [`MODES`].
pub fn table(reports: &[Report]) -> String {
    let mut table = "feet   slide cm   sink cm  hover cm    probes    dip cm    jolt g spread cm\n".to_owned();
    for ((name, _), report) in MODES.iter().zip(reports) {
        table += &format!("{name:5}{}\n", report.figures().map(|figure| format!("{figure:10.2}")).concat());
    }
    table
}
