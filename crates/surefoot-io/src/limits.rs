//! Sizes past which a file is refused. Each is far above real use, and stops a small file from claiming all memory.

use crate::error::{Result, refuse};

/// Bytes in one file, and in all the buffers of one glTF.
pub const FILE_BYTES: usize = 1 << 30;
/// Nodes in a character.
pub const NODES: usize = 65_535;
/// Nodes in one chain from a root to a leaf.
pub const DEPTH: usize = 1_024;
/// Points or triangles in one character or terrain, each use of a mesh counted.
pub const ELEMENTS: usize = 20_000_000;
/// Frames times animated channels in one recording, or in the animations of one file.
pub const KEYS: usize = 50_000_000;
/// Frames times joints in one BVH take.
pub const POSES: usize = 8_000_000;
/// Bytes in the name of one BVH joint.
pub const NAME_BYTES: usize = 1_024;

pub fn check(count: usize, limit: usize, things: &str) -> Result<()> {
    if count > limit {
        refuse!("{count} {things} is over the limit of {limit}");
    }
    Ok(())
}
