//! The character, as triangles.

use std::borrow::Cow;

use glam::{DVec3, Quat, Vec3, Vec3A};
use surefoot_scenes::Mesh;

use super::film::Shot;
use super::shade::{Face, Finish};
use super::{Subject, sticks};

/// Metres. Everything about a picture is laid out for a person this tall, and scaled to the character.
const PERSON: f64 = 1.8;
/// A mesh whose colour is all in a texture has this one, which would be lost against the floor.
const UNPAINTED: [f32; 4] = [1.0; 4];
/// What it is drawn in instead.
const CLAY: Vec3A = Vec3A::new(0.85, 0.42, 0.2);
/// A low, wide body counts as this many times as tall as its radius.
const WIDE_BODY: f64 = 1.5;

/// The space that the character takes up round its root, in metres.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub height: f64,
    pub radius: f64,
}

impl Extent {
    /// The character's size, where a person's is 1.
    pub fn unit(&self) -> f64 {
        self.height.max(WIDE_BODY * self.radius).max(1e-6) / PERSON
    }
}

pub struct Actor<'a> {
    meshes: Cow<'a, [Mesh]>,
    scale: f32,
    pub extent: Extent,
}

impl<'a> Actor<'a> {
    /// It is measured as it stands in the `first` shot.
    pub fn new(&Subject { body, rig, scale, .. }: &Subject<'a>, first: &Shot) -> Self {
        let is_bare = body.meshes.iter().all(|mesh| mesh.triangles.is_empty());
        let meshes = if is_bare { Cow::Owned(sticks::figure(rig)) } else { Cow::Borrowed(&body.meshes[..]) };
        let mut actor = Self { meshes, scale, extent: Extent { height: 0.0, radius: 0.0 } };
        let mut extent = actor.extent;
        actor.for_each_face(first, first.root.position.into(), 1.0, |face| {
            for corner in face.corners {
                extent.height = extent.height.max(corner.y);
                extent.radius = extent.radius.max(corner.with_y(0.0).length());
            }
        });
        actor.extent = extent;
        actor
    }

    pub fn triangles(&self) -> usize {
        self.meshes.iter().map(|mesh| mesh.triangles.len()).sum()
    }

    /// Adds the posed triangles, measured from `origin` in lengths of `unit`.
    pub fn add_faces(&self, shot: &Shot, origin: DVec3, unit: f64, faces: &mut Vec<Face>) {
        self.for_each_face(shot, origin, unit, |face| faces.push(face));
    }

    fn for_each_face(&self, shot: &Shot, origin: DVec3, unit: f64, mut take: impl FnMut(Face)) {
        let (matrices, turn) = (shot.pose.model_matrices(), Quat::from_array(shot.root.rotation));
        let offset = DVec3::from(shot.root.position) - origin;
        for mesh in self.meshes.iter() {
            let colour = if mesh.colour == UNPAINTED { CLAY } else { Vec3A::from_slice(&mesh.colour) };
            let placed = |(position, normal)| {
                let position = turn * Vec3::from_array(position) * self.scale;
                ((offset + position.as_dvec3()) / unit, turn * Vec3A::from_array(normal))
            };
            let vertices: Vec<(DVec3, Vec3A)> = mesh.posed(&matrices).map(placed).collect();
            let vertex = |index: u32| vertices.get(index as usize).copied().filter(|(place, _)| place.is_finite());
            let faces = mesh.triangles.iter().filter_map(|&[a, b, c]| {
                let corners = [vertex(a)?, vertex(b)?, vertex(c)?];
                Face::new(corners, colour, Finish::Glossy)
            });
            faces.for_each(&mut take);
        }
    }
}
