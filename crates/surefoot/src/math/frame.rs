//! The transform that the solvers compose.

use std::ops::Mul;

use glam::{Quat, Vec3};

use super::Transform;

/// A translation, a rotation and one scale. A mirror is held as a negative scale, which commutes with every
/// rotation, so a mirrored limb needs no case of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: f32,
}

impl Frame {
    pub const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: 1.0 };

    /// Exact where the three scales are equal in size.
    pub fn from_transform(transform: &Transform) -> Self {
        let (rotation, scale) = (Quat::from_array(transform.rotation), Vec3::from(transform.scale));
        let position = transform.translation.into();
        if scale.min_element() >= 0.0 {
            return Self { position, rotation, scale: scale.y };
        }
        let handedness = scale.signum().element_product();
        Self { position, rotation: rotation * Self::half_turn(scale), scale: scale.y.abs() * handedness }
    }

    /// The turn that [`Self::from_transform`] adds to account for the signs of `scale`.
    pub fn half_turn(scale: Vec3) -> Quat {
        let signs = scale.signum() * scale.signum().element_product();
        let axis = signs.max(Vec3::ZERO);
        if axis == Vec3::ONE { Quat::IDENTITY } else { Quat::from_xyzw(axis.x, axis.y, axis.z, 0.0) }
    }

    pub fn point(&self, local: Vec3) -> Vec3 {
        self.position + self.rotation * (local * self.scale)
    }

    /// The inverse of [`Self::point`].
    pub fn local_point(&self, point: Vec3) -> Vec3 {
        self.rotation.conjugate() * (point - self.position) / self.scale
    }

    /// The same frame, turned about its own position.
    pub fn turned(&self, turn: Quat) -> Self {
        Self { rotation: turn * self.rotation, ..*self }
    }
}

impl Mul for Frame {
    type Output = Self;

    fn mul(self, child: Self) -> Self {
        Self {
            position: self.point(child.position),
            rotation: self.rotation * child.rotation,
            scale: self.scale * child.scale,
        }
    }
}
