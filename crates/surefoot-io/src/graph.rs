//! Graph files.

use std::path::Path;

use surefoot::graph::{Description, GraphError};

use crate::error::Result;
use crate::source::{self, Loaded};
use crate::{limits, typed_toml};

/// Reads the description of an animation graph from a TOML file, as forgivingly as
/// [`read_settings`](crate::read_settings). Its names are checked when it is made into a
/// [`Graph`](surefoot::graph::Graph).
pub fn read_graph(path: impl AsRef<Path>) -> Result<Loaded<Description>> {
    source::load_up_to(limits::TOML_BYTES, path.as_ref(), |bytes, log| {
        typed_toml::read(bytes, log, Description::from_toml, GraphError::line)
    })
}
