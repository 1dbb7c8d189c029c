//! Sizes past which a file is refused. Each is far above real use, and stops a small file from claiming all memory.

use crate::error::{Result, refuse};

/// Bytes in one file, and in all the buffers of one glTF.
pub const FILE_BYTES: usize = 256 << 20;
/// Bytes in a route.
pub const ROUTE_BYTES: usize = 32 << 20;
/// Bytes in a settings or graph file.
pub const TOML_BYTES: usize = 256 << 10;
/// Numbers, strings, lists and objects in the JSON of one glTF. Each takes about a hundred bytes once it is read.
pub const JSON_VALUES: usize = 4_000_000;
/// Nodes in a character.
pub const NODES: usize = 65_535;
/// Nodes in one chain from a root to a leaf.
pub const DEPTH: usize = 1_024;
/// Points or triangles in one character or terrain, each use of a mesh counted.
pub const ELEMENTS: usize = 5_000_000;
/// Primitives in one glTF, each use of a mesh counted.
pub const PRIMITIVES: usize = 100_000;
/// Instances on one node of a glTF.
pub const INSTANCES: usize = 1_000_000;
/// The joints of each primitive's skin, summed over a character.
pub const BINDS: usize = 2_000_000;
/// Frames times animated channels in one recording, or in the animations of one file.
pub const KEYS: usize = 10_000_000;
/// Frames times joints in one BVH take.
pub const POSES: usize = 8_000_000;
/// Bytes in the name of one BVH joint.
pub const NAME_BYTES: usize = 1_024;
/// Corners of one OBJ face. Cutting up a concave one takes time in their square.
pub const CORNERS: usize = 4_096;
/// Rows in a route.
pub const ROWS: usize = 1_000_000;
/// Cells in a row of a route: as many as a spreadsheet has.
pub const CELLS: usize = 16_384;

pub fn check(count: usize, limit: usize, things: &str) -> Result<()> {
    if count > limit {
        refuse!("{count} {things} is over the limit of {limit}");
    }
    Ok(())
}

/// A count that a file claims. One that no `usize` holds is over every limit.
pub fn saturated(count: u64) -> usize {
    usize::try_from(count).unwrap_or(usize::MAX)
}
