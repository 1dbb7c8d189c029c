//! The transform that the solvers compose.

use std::ops::Mul;

use glam::{Quat, Vec3, Vec3A};

use super::{Transform, rotation};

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
    #[inline(always)]
    pub fn from_transform(transform: &Transform) -> Self {
        let (rotation, [x, scale, z]) = (Quat::from_array(transform.rotation), transform.scale);
        let frame = Self { position: transform.translation.into(), rotation, scale };
        if (x.to_bits() | scale.to_bits() | z.to_bits()).cast_signed() >= 0 {
            frame
        } else {
            frame.mirrored(Vec3::new(x, scale, z))
        }
    }

    #[cold]
    fn mirrored(self, scale: Vec3) -> Self {
        if scale.min_element() >= 0.0 {
            return self;
        }
        let handedness = scale.signum().element_product();
        Self { rotation: self.rotation * Self::half_turn(scale), scale: scale.y.abs() * handedness, ..self }
    }

    /// The rotation of a transform with this `scale`, whose frame has the given one.
    #[cold]
    pub fn unmirrored(rotation: Quat, scale: Vec3) -> Quat {
        if scale.min_element() < 0.0 { rotation * Self::half_turn(scale).conjugate() } else { rotation }
    }

    /// The turn that [`Self::from_transform`] adds to account for the signs of `scale`.
    pub fn half_turn(scale: Vec3) -> Quat {
        let signs = scale.signum() * scale.signum().element_product();
        let axis = signs.max(Vec3::ZERO);
        if axis == Vec3::ONE { Quat::IDENTITY } else { Quat::from_xyzw(axis.x, axis.y, axis.z, 0.0) }
    }

    #[inline(always)]
    pub fn point(&self, local: Vec3) -> Vec3 {
        (Vec3A::from(self.position) + rotation::turned(self.rotation, Vec3A::from(local) * self.scale)).into()
    }

    /// The inverse of [`Self::point`].
    pub fn local_point(&self, point: Vec3) -> Vec3 {
        self.rotation.conjugate() * (point - self.position) / self.scale
    }

    /// The same frame, turned about its own position.
    #[inline(always)]
    pub fn turned(&self, turn: Quat) -> Self {
        Self { rotation: turn * self.rotation, ..*self }
    }
}

impl Mul for Frame {
    type Output = Self;

    #[inline(always)]
    fn mul(self, child: Self) -> Self {
        Self {
            position: self.point(child.position),
            rotation: self.rotation * child.rotation,
            scale: self.scale * child.scale,
        }
    }
}
