//! The two transforms that cross the public API.

use glam::{DQuat, DVec3, Mat4, Quat, Vec3};

use super::rotation;

/// A translation, rotation and scale, relative to a parent joint or to the model.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Transform {
    /// Applied last.
    pub translation: [f32; 3],
    /// A unit quaternion, `[x, y, z, w]`.
    pub rotation: [f32; 4],
    /// Applied first.
    pub scale: [f32; 3],
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::from_translation([0.0; 3]);

    /// Moves without turning or scaling.
    pub const fn from_translation(translation: [f32; 3]) -> Self {
        Self { translation, rotation: [0.0, 0.0, 0.0, 1.0], scale: [1.0; 3] }
    }

    /// The same transform as a column-major matrix.
    pub fn to_matrix(&self) -> [f32; 16] {
        self.matrix().to_cols_array()
    }

    /// Whether no component is NaN or infinite.
    pub fn is_finite(&self) -> bool {
        self.translation.iter().chain(&self.rotation).chain(&self.scale).all(|value| value.is_finite())
    }

    pub(crate) fn matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(
            self.scale.into(),
            Quat::from_array(self.rotation),
            self.translation.into(),
        )
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// A place and an orientation in the world. The position is 64-bit, so it stays exact far from the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct WorldTransform {
    /// Metres.
    pub position: [f64; 3],
    /// A unit quaternion, `[x, y, z, w]`.
    pub rotation: [f32; 4],
}

impl WorldTransform {
    /// At the origin, not turned.
    pub const IDENTITY: Self = Self::at([0.0; 3]);

    /// At `position`, not turned.
    pub const fn at(position: [f64; 3]) -> Self {
        Self { position, rotation: [0.0, 0.0, 0.0, 1.0] }
    }

    /// At `position`, turned `yaw` radians about +Y: a quarter turn takes +Z to +X.
    pub fn from_yaw(position: [f64; 3], yaw: f32) -> Self {
        Self { position, rotation: rotation::yaw(yaw).to_array() }
    }

    /// Takes a point from this transform's own space into the world.
    pub fn to_world(&self, local: [f64; 3]) -> [f64; 3] {
        (DVec3::from(self.position) + self.orientation() * DVec3::from(local)).into()
    }

    /// Takes a point from the world into this transform's own space.
    pub fn to_local(&self, world: [f64; 3]) -> [f64; 3] {
        (self.orientation().conjugate() * (DVec3::from(world) - DVec3::from(self.position))).into()
    }

    pub(crate) fn orientation(&self) -> DQuat {
        let [x, y, z, w] = self.rotation.map(f64::from);
        DQuat::from_xyzw(x, y, z, w).normalize()
    }

    /// Whether the position is one that a world could hold, and the rotation is near enough to unit length.
    #[inline]
    pub(crate) fn is_usable(&self) -> bool {
        let length_squared: f32 = self.rotation.iter().map(|part| part * part).sum();
        is_in_world(self.position.into()) && (0.8..1.25).contains(&length_squared)
    }
}

impl Default for WorldTransform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// Past this many metres from the origin, 64 bits no longer hold a tenth of a millimetre.
pub(crate) const WORLD_EXTENT: f64 = 1e12;

#[inline]
pub(crate) fn is_in_world(point: DVec3) -> bool {
    point.abs().cmplt(DVec3::splat(WORLD_EXTENT)).all()
}

/// The part of `vector` that lies in the ground plane, for +Y up.
#[inline]
pub(crate) fn level(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.z)
}

/// A normal is taken to point at least this far up, so that the rise of a wall is finite.
const LEAST_UPWARD: f32 = 0.05;

/// How far a plane with this normal rises over the level part of `offset`.
#[inline]
pub(crate) fn rise(normal: Vec3, offset: Vec3) -> f32 {
    -level(normal).dot(offset) / normal.y.max(LEAST_UPWARD)
}
