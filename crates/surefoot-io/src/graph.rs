//! Graph files.

use std::path::Path;

use surefoot::graph::Description;

use crate::error::Result;
use crate::settings::on_its_line;
use crate::source::{self, Loaded};

/// Reads the description of an animation graph from a TOML file, in any of the encodings and line ends that editors
/// save. Its names are checked when it is made into a [`Graph`](surefoot::graph::Graph).
pub fn read_graph(path: impl AsRef<Path>) -> Result<Loaded<Description>> {
    source::load(path.as_ref(), |bytes, _| {
        let text = source::text(bytes)?;
        Description::from_toml(&text).map_err(|error| on_its_line(&error, error.line(), &text))
    })
}
