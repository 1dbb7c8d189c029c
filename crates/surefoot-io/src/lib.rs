//! Reads characters, terrain, routes and settings for surefoot, and writes what it makes as GLB.
//!
//! A file that cannot be used gives an [`Error`] that names it, the line where there is one, and the cause.
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("floor.obj");
//! std::fs::write(&path, "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3 4\n")?;
//!
//! let floor = surefoot_io::read_terrain(&path)?;
//! assert_eq!(floor.value.triangles.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animations;
mod bvh;
mod document;
mod error;
mod fbx;
mod format;
mod glb;
mod graph;
mod heightmap;
mod limits;
mod model;
mod obj;
mod options;
mod outputs;
mod placing;
mod raw_heights;
mod recording;
mod route;
mod settings;
mod source;
mod takes;
mod terrain;
mod typed_toml;

pub use animations::read_animations;
pub use error::Error;
pub use glb::{encode_animations, encode_glb};
pub use graph::read_graph;
pub use model::{Model, read_character};
pub use options::ReadOptions;
pub use outputs::Outputs;
pub use recording::Recording;
pub use route::{RouteFile, read_route};
pub use settings::{read_settings, read_style};
pub use source::Loaded;
pub use terrain::read_terrain;
