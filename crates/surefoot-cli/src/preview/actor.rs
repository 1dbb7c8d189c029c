//! The character, as triangles.

use std::borrow::Cow;

use glam::{DVec3, Mat4, Quat, Vec3, Vec3A};
use surefoot_scenes::{Binding, Body, Mesh};

use super::film::Shot;
use super::shade::{Face, Finish};

/// Metres. Everything about a picture is laid out for a person this tall, and scaled to the character.
const PERSON: f64 = 1.8;
/// A mesh whose colour is all in a texture has this one, which would be lost against the floor.
const UNPAINTED: [f32; 4] = [1.0; 4];
/// What it is drawn in instead.
const CLAY: Vec3A = Vec3A::new(0.85, 0.42, 0.2);
/// The thickest that a stick gets, as a share of the skeleton's size.
const STICK_RADIUS: f32 = 0.016;

/// The space that the character takes up round its root, in metres.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub height: f64,
    pub radius: f64,
}

impl Extent {
    /// The character's size, where a person's is 1.
    pub fn unit(&self) -> f64 {
        self.height.max(1.5 * self.radius).max(1e-6) / PERSON
    }
}

pub struct Actor<'a> {
    meshes: Cow<'a, [Mesh]>,
    scale: f32,
    pub extent: Extent,
}

impl<'a> Actor<'a> {
    /// It is measured as it stands in the `first` shot.
    pub fn new(body: &'a Body, scale: f32, first: &Shot) -> Self {
        let is_bare = body.meshes.iter().all(|mesh| mesh.triangles.is_empty());
        let meshes = if is_bare { Cow::Owned(sticks(body)) } else { Cow::Borrowed(&body.meshes[..]) };
        let mut actor = Self { meshes, scale, extent: Extent { height: 0.0, radius: 0.0 } };
        let mut faces = Vec::new();
        actor.add_faces(first, first.root.position.into(), 1.0, &mut faces);
        for corner in faces.iter().flat_map(|face| face.corners) {
            actor.extent.height = actor.extent.height.max(corner.y);
            actor.extent.radius = actor.extent.radius.max(corner.with_y(0.0).length());
        }
        actor
    }

    /// Adds the posed triangles, measured from `origin` in lengths of `unit`.
    pub fn add_faces(&self, shot: &Shot, origin: DVec3, unit: f64, faces: &mut Vec<Face>) {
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
            faces.extend(mesh.triangles.iter().filter_map(|&[a, b, c]| {
                let corners = [vertex(a)?, vertex(b)?, vertex(c)?];
                Face::new(corners, colour, Finish::Glossy)
            }));
        }
    }
}

/// A tapering stick from each joint to each of its children. A root at the model's origin is not a bone.
fn sticks(body: &Body) -> Vec<Mesh> {
    let rest: Vec<Mat4> = body.skeleton.rest_pose().model_matrices().iter().map(Mat4::from_cols_array).collect();
    let place = |joint: usize| rest[joint].w_axis.truncate();
    let size = (0..rest.len()).map(|joint| place(joint).length()).fold(0.0, f32::max);
    let bones = body.skeleton.joints().iter().enumerate().filter_map(|(child, joint)| Some((joint.parent?, child)));
    let sticks = bones.filter(|&(parent, _)| place(parent).length() > 1e-3 * size).filter_map(|(parent, child)| {
        let (from, bone) = (place(parent), place(child) - place(parent));
        let (across, deep) = bone.try_normalize()?.any_orthonormal_pair();
        let radius = (0.2 * bone.length()).min(STICK_RADIUS * size);
        let ring = [across, deep, -across, -deep].map(|side| from + 0.2 * bone + side * radius);
        let into_parent = rest[parent].inverse();
        let points = ring.into_iter().chain([from, from + bone]);
        Some(Mesh {
            positions: points.map(|point| into_parent.transform_point3(point).into()).collect(),
            normals: Vec::new(),
            triangles: (0..4).flat_map(|side| [[4, (side + 1) % 4, side], [5, side, (side + 1) % 4]]).collect(),
            colour: UNPAINTED,
            binding: Binding::Rigid(parent),
        })
    });
    sticks.collect()
}
