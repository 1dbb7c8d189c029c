//! The character's surface, from which soles and girth are measured.

use glam::{Mat4, Vec3};

use super::RigError;
use crate::skeleton::Skeleton;

/// A skinned mesh as engines and glTF hold it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SkinnedMesh<'a> {
    positions: &'a [[f32; 3]],
    influences: &'a [[u16; 4]],
    weights: &'a [[f32; 4]],
    joints: &'a [usize],
    inverse_binds: &'a [[f32; 16]],
}

impl<'a> SkinnedMesh<'a> {
    /// `positions`, `influences` and `weights` have one entry a vertex. Each influence is an index into `joints`
    /// (the skeleton's indices) and `inverse_binds` (column-major matrices).
    pub fn new(
        positions: &'a [[f32; 3]],
        influences: &'a [[u16; 4]],
        weights: &'a [[f32; 4]],
        joints: &'a [usize],
        inverse_binds: &'a [[f32; 16]],
    ) -> Self {
        Self { positions, influences, weights, joints, inverse_binds }
    }
}

/// A vertex in the rest pose, in model space. Its weights sum to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SkinPoint {
    pub position: Vec3,
    pub joints: [u32; 4],
    pub weights: [f32; 4],
}

impl SkinPoint {
    /// How much of it follows the joints that `carries` accepts.
    pub fn share(&self, carries: impl Fn(usize) -> bool) -> f32 {
        self.joints.iter().zip(self.weights).filter(|&(&joint, _)| carries(joint as usize)).map(|(_, w)| w).sum()
    }

    /// Whether at least half of it follows the joints that `carries` accepts.
    pub fn follows(&self, carries: impl Fn(usize) -> bool) -> bool {
        self.share(carries) >= 0.5
    }
}

/// The vertices of a character's meshes, and the joints that they follow. It makes soles exact, and it tells real
/// bones from helpers. A rig keeps none of it.
#[derive(Clone, Debug)]
pub struct Skin {
    skeleton: Skeleton,
    rest: Vec<Mat4>,
    points: Vec<SkinPoint>,
}

impl Skin {
    /// A skin with no meshes yet.
    pub fn new(skeleton: &Skeleton) -> Self {
        Self { skeleton: skeleton.clone(), rest: skeleton.rest_matrices(), points: Vec::new() }
    }

    /// Adds a skinned mesh. Vertices with no weight are left out. After an error the skin is as it was.
    pub fn add_skinned(&mut self, mesh: SkinnedMesh<'_>) -> Result<(), RigError> {
        let SkinnedMesh { positions, influences, weights, joints, inverse_binds } = mesh;
        if influences.len() != positions.len() || weights.len() != positions.len() {
            let (positions, influences, weights) = (positions.len(), influences.len(), weights.len());
            return Err(bad(format!("{positions} positions, but {influences} influences and {weights} weights")));
        }
        if inverse_binds.len() < joints.len() {
            return Err(bad(format!("{} joints, but {} inverse bind matrices", joints.len(), inverse_binds.len())));
        }
        let palette = joints.iter().zip(inverse_binds);
        let palette: Vec<Mat4> = palette
            .map(|(&joint, bind)| Ok(self.rest(joint)? * Mat4::from_cols_array(bind)))
            .collect::<Result<_, _>>()?;
        let mut points = Vec::with_capacity(positions.len());
        for (vertex, ((&position, influences), weights)) in positions.iter().zip(influences).zip(weights).enumerate() {
            if !weights.iter().all(|weight| weight.is_finite()) {
                return Err(bad(format!("vertex {vertex} has a weight that is not finite")));
            }
            let total: f32 = weights.iter().map(|weight| weight.max(0.0)).sum();
            let mut point = SkinPoint { position: Vec3::ZERO, joints: [0; 4], weights: [0.0; 4] };
            for i in (0..4).filter(|&i| weights[i] > 0.0) {
                let slot = usize::from(influences[i]);
                let matrix = palette.get(slot).ok_or_else(|| {
                    bad(format!("vertex {vertex} follows joint {slot} of a skin that has {}", palette.len()))
                })?;
                (point.joints[i], point.weights[i]) = (joints[slot] as u32, weights[i] / total);
                point.position += matrix.transform_point3(position.into()) * point.weights[i];
            }
            points.extend((total > 0.0).then_some(point));
        }
        self.extend(points)
    }

    /// Adds a mesh that is fixed to one joint. `positions` are in that joint's space.
    pub fn add_rigid(&mut self, joint: usize, positions: &[[f32; 3]]) -> Result<(), RigError> {
        let matrix = self.rest(joint)?;
        let points = positions.iter().map(|&position| SkinPoint {
            position: matrix.transform_point3(position.into()),
            joints: [joint as u32; 4],
            weights: [1.0, 0.0, 0.0, 0.0],
        });
        self.extend(points.collect())
    }

    /// The vertices, if this is a skin of `skeleton`.
    pub(crate) fn points_for(&self, skeleton: &Skeleton) -> Result<&[SkinPoint], RigError> {
        let fits = self.skeleton.matches(skeleton);
        fits.then_some(&self.points[..]).ok_or_else(|| bad("it was made for another skeleton".into()))
    }

    fn rest(&self, joint: usize) -> Result<Mat4, RigError> {
        let missing = || bad(format!("a mesh follows joint #{joint}, but there are only {}", self.rest.len()));
        self.rest.get(joint).copied().ok_or_else(missing)
    }

    fn extend(&mut self, points: Vec<SkinPoint>) -> Result<(), RigError> {
        if points.iter().any(|point| !point.position.is_finite()) {
            return Err(bad("a vertex or an inverse bind matrix is not finite".into()));
        }
        self.points.extend(points);
        Ok(())
    }
}

fn bad(cause: String) -> RigError {
    RigError::BadSkin { cause }
}
