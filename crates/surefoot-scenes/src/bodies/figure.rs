//! Assembles joints and lofts into a skinned body.

use glam::{Mat4, Quat, Vec3};
use surefoot::rig::BoneMap;
use surefoot::{Joint, Skeleton, Transform};

use super::loft::{Loft, Section};
use crate::{Binding, Body, Mesh};

/// Linear red, green and blue.
pub(super) type Paint = [f32; 3];

pub(super) const SHELL: Paint = [0.92, 0.36, 0.045];
pub(super) const JOINT: Paint = [0.03, 0.038, 0.055];
pub(super) const TRIM: Paint = [0.86, 0.86, 0.84];

/// The parts of one colour.
#[derive(Default)]
struct Coat {
    paint: Paint,
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
    influences: Vec<[u16; 4]>,
    weights: Vec<[f32; 4]>,
}

/// A body in the making. It stands on y = 0 and faces +Z, and all places are in model space.
#[derive(Default)]
pub(super) struct Figure {
    joints: Vec<Joint>,
    places: Vec<Vec3>,
    coats: Vec<Coat>,
    suffix: &'static str,
    is_mirrored: bool,
}

impl Figure {
    /// Runs `build`, which describes the left side, for the left and again for the right.
    pub fn on_each_side(&mut self, build: impl Fn(&mut Self)) {
        for side in [("_l", false), ("_r", true)] {
            (self.suffix, self.is_mirrored) = side;
            build(self);
        }
        (self.suffix, self.is_mirrored) = ("", false);
    }

    pub fn joint(&mut self, name: &str, parent: Option<usize>, place: Vec3) -> usize {
        let place = self.sided(place);
        let offset = place - parent.map_or(Vec3::ZERO, |parent| self.places[parent]);
        let rest = Transform::from_translation(offset.into());
        self.joints.push(Joint::new(format!("{name}{}", self.suffix), parent, rest));
        self.places.push(place);
        self.joints.len() - 1
    }

    /// Joints of which each carries the next.
    pub fn chain<const N: usize>(&mut self, mut parent: usize, joints: [(&str, Vec3); N]) -> [usize; N] {
        joints.map(|(name, place)| {
            parent = self.joint(name, Some(parent), place);
            parent
        })
    }

    /// Adds a part that follows one joint.
    pub fn rigid(&mut self, paint: Paint, joint: usize, loft: Loft<'_>) {
        self.skinned(paint, &[(joint, 0.0)], loft);
    }

    /// Adds a part that bends. Each knot is a joint, and how far along the loft that joint alone moves it.
    pub fn skinned(&mut self, paint: Paint, knots: &[(usize, f32)], loft: Loft<'_>) {
        let surface = loft.surface();
        let [positions, normals] = [&surface.positions, &surface.normals()]
            .map(|vectors| vectors.iter().map(|&vector| self.sided(vector).to_array()).collect::<Vec<_>>());
        let known = self.coats.iter().position(|coat| coat.paint == paint);
        let index = known.unwrap_or_else(|| {
            self.coats.push(Coat { paint, ..Coat::default() });
            self.coats.len() - 1
        });
        let coat = &mut self.coats[index];
        let first = coat.positions.len() as u32;
        let wound = |&[a, b, c]: &[u32; 3]| if self.is_mirrored { [a, c, b] } else { [a, b, c] };
        coat.triangles.extend(surface.triangles.iter().map(|triangle| wound(triangle).map(|corner| first + corner)));
        coat.positions.extend(positions);
        coat.normals.extend(normals);
        for &along in &surface.along {
            let (influences, weights) = blend(knots, along);
            coat.influences.push(influences);
            coat.weights.push(weights);
        }
    }

    /// Adds a sphere that follows one joint.
    pub fn ball(&mut self, paint: Paint, joint: usize, centre: Vec3, radius: f32) {
        let equator = [[0.0, radius, -radius, radius]];
        self.rigid(
            paint,
            joint,
            Loft { domes: [radius; 2], sides: 10, ..Loft::new(centre, Vec3::X, Vec3::Y, &equator) },
        );
    }

    /// Adds a round part with domed ends that follows one joint. `radii` are those at its start, a third of the way
    /// along and its end.
    pub fn rod(&mut self, paint: Paint, joint: usize, [from, to]: [Vec3; 2], radii: [f32; 3]) {
        let (length, domes) = (from.distance(to), [0.7 * radii[0], 0.7 * radii[2]]);
        let places = [domes[0], 0.35 * length, length - domes[1]];
        let sections = [0, 1, 2].map(|ring| [places[ring], radii[ring], -radii[ring], radii[ring]]);
        let depth = (to - from).normalize().any_orthonormal_vector();
        self.rigid(paint, joint, Loft { domes, sides: 10, ..Loft::new(from, to - from, depth, &sections) });
    }

    /// Adds a foot that stands flat on the floor under `ankle`, at most `size` wide, high and long.
    pub fn paw(&mut self, paint: Paint, knots: &[(usize, f32)], ankle: Vec3, size: Vec3) {
        const SHAPE: [Section; 4] =
            [[-0.12, 0.38, -0.4, 0.9], [0.15, 0.46, -0.5, 1.0], [0.42, 0.5, -0.5, 0.8], [0.6, 0.44, -0.4, 0.62]];
        let sections = SHAPE.map(|[z, x, low, high]| [z * size.z, x * size.x, low * size.y, high * size.y]);
        let lying = Loft::new(ankle.with_y(0.0), Vec3::Z, Vec3::Y, &sections);
        self.skinned(
            paint,
            knots,
            Loft { domes: [0.13 * size.z; 2], squareness: 2.6, floor: 0.0, curved: false, ..lying },
        );
    }

    pub fn finish(self) -> Body {
        self.finish_with_axes(|| Quat::IDENTITY)
    }

    /// `axes` gives each joint's rotation in model space, in turn.
    pub fn finish_with_axes(mut self, axes: impl FnMut() -> Quat) -> Body {
        let axes: Vec<Quat> = std::iter::repeat_with(axes).take(self.joints.len()).collect();
        for (joint, own) in self.joints.iter_mut().zip(&axes) {
            let to_parent = joint.parent.map_or(Quat::IDENTITY, |parent| axes[parent].conjugate());
            joint.rest.translation = (to_parent * Vec3::from(joint.rest.translation)).into();
            joint.rest.rotation = (to_parent * *own).into();
        }
        let bind = |(&place, own): (&Vec3, &Quat)| Mat4::from_quat(own.conjugate()) * Mat4::from_translation(-place);
        let binds: Vec<_> = self.places.iter().zip(&axes).map(|joint| bind(joint).to_cols_array()).collect();
        let meshes = self.coats.into_iter().map(|coat| {
            let Coat { paint: [red, green, blue], positions, normals, triangles, influences, weights } = coat;
            let (joints, inverse_binds) = ((0..binds.len()).collect(), binds.clone());
            let binding = Binding::Skinned { influences, weights, joints, inverse_binds };
            let mut mesh = Mesh::new(binding, [red, green, blue, 1.0]);
            (mesh.positions, mesh.normals, mesh.triangles) = (positions, normals, triangles);
            mesh
        });
        let skeleton = Skeleton::new(self.joints).expect("each joint is added after its parent");
        Body::new(skeleton, meshes.collect(), BoneMap::default())
    }

    fn sided(&self, vector: Vec3) -> Vec3 {
        if self.is_mirrored { vector.with_x(-vector.x) } else { vector }
    }
}

/// Slots with no weight name joint 0, as glTF asks.
fn blend(knots: &[(usize, f32)], along: f32) -> ([u16; 4], [f32; 4]) {
    let next = knots.partition_point(|&(_, at)| at <= along);
    let ((from, start), (to, end)) = (knots[next.saturating_sub(1)], knots[next.min(knots.len() - 1)]);
    if from == to || along == start {
        return ([from as u16, 0, 0, 0], [1.0, 0.0, 0.0, 0.0]);
    }
    let share = (along - start) / (end - start);
    ([from as u16, to as u16, 0, 0], [1.0 - share, share, 0.0, 0.0])
}
