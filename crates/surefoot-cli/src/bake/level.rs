//! Reads a level, and tells one that looks to be in other units or axes: neither OBJ nor a careless export says which
//! it has.

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use surefoot_io::ReadOptions;
use surefoot_scenes::{Terrain, courses};

use crate::args::{Level, Reading, Up};
use crate::cast::{Inputs, Source};

/// Floors have more area than walls. A level has +Z up if this many times as much faces along Z as along Y.
const MORE_AREA: f64 = 2.0;
/// In legs: a level that is this tall, and in which nine edges in ten are this long, has nothing of a body's size.
const MIN_HEIGHT: f64 = 12.0;
const MIN_EDGE: f64 = 6.0;
/// Triangles whose edges are measured.
const SAMPLES: usize = 10_000;

impl Level {
    /// A built-in terrain is made `size` times as large.
    pub fn read(&self, source: Source<'_>, size: f64, reading: &Reading, inputs: &mut Inputs) -> Result<Terrain> {
        match source {
            Source::File(path) => {
                let options = reading.options().terrain_z_up(self.terrain_up == Some(Up::Z));
                let options = self.terrain_scale.into_iter().fold(options, ReadOptions::terrain_scale);
                let sized = |options: ReadOptions, [width, height, depth]: [f64; 3]| {
                    options.heightmap_size(width, height, depth)
                };
                Ok(inputs.keep(self.heightmap_size.into_iter().fold(options, sized).read_terrain(path)?))
            }
            Source::BuiltIn(name) => {
                ensure!(
                    self.heightmap_size.is_none(),
                    "built-in terrain `{name}` has its own size; --heightmap-size is for a file"
                );
                ensure!(
                    self.terrain_scale.is_none() && self.terrain_up.is_none(),
                    "built-in terrain `{name}` has its own size and axes; --terrain-scale and --terrain-up are for a file"
                );
                courses::terrain(name, size).context("the terrain cannot be so large")
            }
        }
    }

    /// What looks wrong, with the flags that would decide it. `leg` is the character's, in metres.
    pub fn doubt(&self, source: Source<'_>, terrain: &Terrain, leg: f64) -> Option<String> {
        let is_mesh_file = matches!(source, Source::File(_)) && self.heightmap_size.is_none();
        is_mesh_file.then(|| doubt(terrain, leg, self.terrain_up.is_none(), self.terrain_scale.is_none()))?
    }
}

fn doubt(terrain: &Terrain, leg: f64, doubts_up: bool, doubts_scale: bool) -> Option<String> {
    let triangles = || terrain.corners().map(|corners| corners.map(DVec3::from));
    let points = terrain.points.iter().map(|&point| DVec3::from(point));
    let size = points.clone().fold(DVec3::MIN, DVec3::max) - points.fold(DVec3::MAX, DVec3::min);
    let area: DVec3 = triangles().map(|[a, b, c]| (b - a).cross(c - a).abs()).sum();
    let is_z_up = doubts_up && area.z > MORE_AREA * area.y && size.z < size.y;

    let sampled = triangles().step_by(terrain.triangles.len().div_ceil(SAMPLES).max(1));
    let mut edges: Vec<f64> = sampled.flat_map(|[a, b, c]| [a.distance(b), b.distance(c), c.distance(a)]).collect();
    edges.sort_by(f64::total_cmp);
    let is_coarse = edges.get(edges.len() / 10).is_some_and(|&edge| edge > MIN_EDGE * leg);
    let is_huge = doubts_scale && is_coarse && if is_z_up { size.z } else { size.y } > MIN_HEIGHT * leg;

    let signs = [(is_z_up, "to have +Z up (--terrain-up z)"), (is_huge, "to be in centimetres (--terrain-scale 0.01)")];
    let signs: Vec<&str> = signs.into_iter().filter_map(|(shows, sign)| shows.then_some(sign)).collect();
    (!signs.is_empty())
        .then(|| format!("it is read in metres with +Y up unless told, but looks {}", signs.join(" and ")))
}
