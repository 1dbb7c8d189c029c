//! Assembles joints and lofts into a skinned body.

use glam::{Mat4, Vec3};
use surefoot::rig::BoneMap;
use surefoot::{Joint, Skeleton, Transform};

use super::loft::Loft;
use crate::{Binding, Body, Mesh};

/// Linear red, green and blue.
pub(super) type Paint = [f32; 3];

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

    pub fn finish(self) -> Body {
        let binds: Vec<_> = self.places.iter().map(|&place| Mat4::from_translation(-place).to_cols_array()).collect();
        let meshes = self.coats.into_iter().map(|coat| {
            let Coat { paint: [red, green, blue], positions, normals, triangles, influences, weights } = coat;
            let (joints, inverse_binds) = ((0..binds.len()).collect(), binds.clone());
            let binding = Binding::Skinned { influences, weights, joints, inverse_binds };
            Mesh { positions, normals, triangles, colour: [red, green, blue, 1.0], binding }
        });
        let skeleton = Skeleton::new(self.joints).expect("each joint is added after its parent");
        Body { skeleton, meshes: meshes.collect(), bone_map: BoneMap::default() }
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
