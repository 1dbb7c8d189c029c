//! Grounds whose distance from any point is known exactly.

use glam::{DVec2, DVec3, Vec3};
use surefoot::ground::{Hit, Probe, TriangleMesh};
use surefoot::{Ground, WorldTransform};

use super::Cue;

/// Metres from the origin to the edge of a land.
const REACH: f64 = 600.0;
/// Ground farther along than this from a point is not looked at.
const NEAR: f64 = 0.3;

pub trait Solid {
    /// The distance to the surface, negative inside it.
    fn gap(&self, point: DVec3) -> f64;
}

/// A profile that rises and falls along Z, and is the same at every X.
pub struct Land {
    /// Each corner's z and y, in order of z.
    corners: Vec<DVec2>,
    mesh: TriangleMesh,
}

impl Land {
    /// It is level before the first corner and after the last.
    pub fn new(corners: &[[f64; 2]]) -> Self {
        let ends = [[-REACH, corners[0][1]], [REACH, corners[corners.len() - 1][1]]];
        let corners: Vec<_> = [&ends[..1], corners, &ends[1..]].concat().into_iter().map(DVec2::from).collect();
        Self { mesh: mesh(&corners, |point| point), corners }
    }

    pub fn flat() -> Self {
        Self::new(&[[0.0, 0.0]])
    }

    /// It rises toward +Z through the origin.
    pub fn slope(degrees: f64) -> Self {
        Self::new(&[-30.0, 30.0].map(|z| [z, z * degrees.to_radians().tan()]))
    }

    /// A face at `z`, up or down to `height`.
    pub fn ledge(z: f64, height: f64) -> Self {
        Self::new(&[[z, 0.0], [z, height]])
    }

    /// Z of the first riser, the depth of a tread, and the number of risers.
    pub const FIRST_RISER: f64 = 1.013;
    pub const TREAD: f64 = 0.3;
    pub const RISERS: u32 = 16;

    /// A negative `rise` goes down.
    pub fn stairs(rise: f64) -> Self {
        let riser = |n: f64| [n, n + 1.0].map(|level| [Self::FIRST_RISER + n * Self::TREAD, level * rise]);
        Self::new(&(0..Self::RISERS).map(f64::from).flat_map(riser).collect::<Vec<_>>())
    }

    pub fn height(&self, z: f64) -> f64 {
        let next = self.corners.partition_point(|corner| corner.x <= z);
        let (a, b) = (self.corners[next - 1], self.corners[next]);
        a.y + (b.y - a.y) * (z - a.x) / (b.x - a.x)
    }

    /// A root on the surface.
    pub fn stand(&self, x: f64, z: f64, yaw_degrees: f64) -> Cue {
        Cue::at([x, self.height(z), z], yaw_degrees)
    }

    /// The same shape, somewhere else.
    pub fn placed(&self, place: WorldTransform) -> TriangleMesh {
        mesh(&self.corners, |point| place.to_world(point))
    }

    /// The same shape, at another size.
    pub fn scaled(&self, size: f64) -> TriangleMesh {
        mesh(&self.corners, |point| point.map(|part| part * size))
    }
}

fn mesh(corners: &[DVec2], place: impl Fn([f64; 3]) -> [f64; 3]) -> TriangleMesh {
    let points: Vec<_> = corners.iter().flat_map(|at| [-REACH, REACH].map(|x| place([x, at.y, at.x]))).collect();
    let strips = (0..corners.len() as u32 - 1).map(|strip| 2 * strip);
    let triangles: Vec<_> = strips.flat_map(|i| [[i, i + 2, i + 1], [i + 1, i + 2, i + 3]]).collect();
    TriangleMesh::new(&points, &triangles).unwrap()
}

impl Ground for Land {
    fn cast(&self, probe: &Probe) -> Option<Hit> {
        self.mesh.cast(probe)
    }
}

impl Solid for Land {
    fn gap(&self, point: DVec3) -> f64 {
        let (point, over) = (DVec2::new(point.z, point.y), point.y - self.height(point.z));
        let mut next = self.corners.partition_point(|corner| corner.x < point.x - NEAR);
        let mut distance = over.abs();
        while self.corners[next - 1].x < point.x + NEAR {
            let (from, edge) = (self.corners[next - 1], self.corners[next] - self.corners[next - 1]);
            let share = ((point - from).dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
            distance = distance.min(point.distance(from + edge * share));
            next += 1;
        }
        distance.copysign(over)
    }
}

/// A ball about the origin, of this radius.
pub struct Planet(pub f64);

impl Ground for Planet {
    fn cast(&self, probe: &Probe) -> Option<Hit> {
        let (origin, direction) = (DVec3::from(probe.origin), Vec3::from(probe.direction).as_dvec3().normalize());
        let nearest = -origin.dot(direction);
        let travel = nearest - (self.0 * self.0 - origin.length_squared() + nearest * nearest).sqrt();
        let point = origin + direction * travel;
        (0.0..=probe.length.into()).contains(&travel).then(|| Hit::new(point.into(), (point / self.0).as_vec3().into()))
    }
}

impl Solid for Planet {
    fn gap(&self, point: DVec3) -> f64 {
        point.length() - self.0
    }
}
