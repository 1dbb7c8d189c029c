//! Where a crowd walks: straight ahead or restlessly on an endless plane, or round circles that are scattered over a terrain.

use std::f64::consts::TAU;
use std::path::Path;

use anyhow::{Context, Result};
use glam::{DVec3, Quat};
use surefoot::ground::{Plane, Probe, TriangleMesh};
use surefoot::{Ground, WorldTransform};
use surefoot_scenes::courses;

use crate::args::Bench;
use crate::cast::{Cast, Inputs, Source};

/// Multiples of these never repeat, and so scatter evenly.
const SCATTER: [f64; 3] = [0.819_172_513_396, 0.671_043_606_704, 0.549_700_477_902];
/// The share of a terrain's width that is a circle's radius.
const RADIUS: f64 = 0.2;
/// The headings on a plane.
const HEADINGS: u8 = 16;
/// A restless player holds a key for this many seconds, and goes at one of these multiples of the speed.
const KEY_HELD: f64 = 0.7;
const PACES: [f64; 5] = [0.0, 1.0, 1.0, 3.0, 3.0];

pub struct Field {
    plane: Plane,
    /// With its least and its greatest corner.
    terrain: Option<(TriangleMesh, DVec3, DVec3)>,
    speed: f64,
    is_restless: bool,
    facing_correction: Quat,
    /// The root after one second along each heading.
    headings: Vec<WorldTransform>,
}

impl Field {
    pub fn new(args: &Bench, speed: f64, cast: &Cast, inputs: &mut Inputs) -> Result<Self> {
        let load = |path: &Path| {
            let source = Source::of(path, "terrain", courses::names())?;
            let terrain = args.level.read(source, 1.0, &args.casting.reading, inputs)?;
            let leg = f64::from(cast.rig.leg_length()) * args.scale.unwrap_or(1.0);
            if let Some(doubt) = args.level.doubt(source, &terrain, leg) {
                inputs.note(format!("{}: {doubt}", path.display()));
            }
            let points = || terrain.points.iter().map(|&point| DVec3::from(point));
            let ground = terrain.ground().with_context(|| path.display().to_string())?;
            anyhow::Ok((ground, points().fold(DVec3::MAX, DVec3::min), points().fold(DVec3::MIN, DVec3::max)))
        };
        let (terrain, facing_correction) =
            (args.terrain.as_deref().map(load).transpose()?, Quat::from_array(cast.rig.facing_correction()));
        let mut field = Self {
            plane: Plane::default(),
            terrain,
            speed,
            is_restless: false,
            facing_correction,
            headings: Vec::new(),
        };
        let yaws = (0..HEADINGS).map(|heading| TAU * f64::from(heading) / f64::from(HEADINGS));
        field.headings = yaws.map(|yaw| field.root(DVec3::new(yaw.sin(), 0.0, yaw.cos()) * speed, yaw)).collect();
        Ok(field)
    }

    pub fn restless(self, is_restless: bool) -> Self {
        Self { is_restless, ..self }
    }

    pub fn ground(&self) -> &(dyn Ground + Sync) {
        self.terrain.as_ref().map_or(&self.plane, |(ground, ..)| ground)
    }

    /// Puts a character's root where it is after walking for `seconds`. Over a hole it keeps its height.
    pub fn lead(&self, index: usize, seconds: f64, root: &mut WorldTransform) {
        if self.is_restless {
            let key = (seconds / KEY_HELD).floor() + 1000.0 * index as f64;
            let [way, pace] = [0, 1].map(|part| (SCATTER[part] * key).fract());
            let heading = self.headings[(way * f64::from(HEADINGS)) as usize];
            let step =
                DVec3::from(heading.position) * PACES[(pace * PACES.len() as f64) as usize] * f64::from(super::DT);
            *root = WorldTransform { position: (DVec3::from(root.position) + step).into(), ..heading };
            return;
        }
        let Some((ground, least, most)) = &self.terrain else {
            let heading = self.headings[index % usize::from(HEADINGS)];
            *root = WorldTransform { position: heading.position.map(|part| part * seconds), ..heading };
            return;
        };
        let ([x, z, start], size) = (SCATTER.map(|step| (0.5 + step * index as f64).fract()), *most - *least);
        let radius = (RADIUS * size.x.min(size.z)).max(f64::EPSILON);
        let centre = least.midpoint(*most) + 2.0 * RADIUS * size * DVec3::new(x - 0.5, 0.0, z - 0.5);
        let yaw = TAU * start + self.speed * seconds / radius;
        let above = (centre + radius * DVec3::new(-yaw.cos(), 0.0, yaw.sin())).with_y(most.y + 1.0);
        let hit = ground.cast(&Probe::ray(above.into(), [0.0, -1.0, 0.0], size.y as f32 + 2.0));
        *root = self.root(above.with_y(hit.map_or(root.position[1], |hit| hit.point[1])), yaw);
    }

    fn root(&self, position: DVec3, yaw: f64) -> WorldTransform {
        let rotation = Quat::from_rotation_y((yaw % TAU) as f32) * self.facing_correction;
        WorldTransform { position: position.into(), rotation: rotation.into() }
    }
}
