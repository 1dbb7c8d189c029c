//! Rotations that stay exact for small angles and give the same bits on every platform.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3, Vec3A};
use wide::f32x4;

use super::{Yaw, trig};

/// A turn of `angle` about the unit vector `axis`.
#[inline(always)]
pub(crate) fn about(axis: Vec3, angle: f32) -> Quat {
    let parts = f32x4::from_array([axis.x * angle, axis.y * angle, axis.z * angle, 1.0]);
    Quat::from_array((parts * trig::half_angle(angle * angle)).to_array())
}

/// A turn about +Y.
#[inline(always)]
pub(crate) fn yaw(angle: f32) -> Quat {
    Quat::from_array((f32x4::from_array([0.0, angle, 0.0, 1.0]) * trig::half_angle(angle * angle)).to_array())
}

/// The level unit vector that a yaw faces.
#[inline(always)]
pub(crate) fn heading(yaw: f32) -> Vec3 {
    Yaw::new(yaw).ahead()
}

/// The yaw that faces along `direction`.
#[inline]
pub(crate) fn yaw_of(direction: Vec3) -> f32 {
    trig::atan2(direction.x, direction.z)
}

/// A turn about `vector` by its length.
#[inline(always)]
pub(crate) fn from_vector(vector: Vec3) -> Quat {
    let parts = f32x4::from_array(vector.extend(1.0).into());
    Quat::from_array((parts * trig::half_angle(vector.length_squared())).to_array())
}

/// The axis of the shorter way round, with the angle as its length.
#[inline]
pub(crate) fn to_vector(rotation: Quat) -> Vec3 {
    let rotation = if rotation.w < 0.0 { -rotation } else { rotation };
    let sin = Vec3A::from_vec4(rotation.into()).length();
    if sin < 1e-9 { Vec3::ZERO } else { rotation.xyz() * (2.0 * trig::atan2(sin, rotation.w) / sin) }
}

/// Sums in a fixed order: a four-wide dot product rounds differently on Arm.
#[inline(always)]
pub(crate) fn normalized(rotation: Quat) -> Quat {
    let parts = f32x4::from_array(rotation.into());
    let squares = parts * parts;
    let pairs = squares + squares.shuffle_consts::<1, 0, 3, 2>();
    let sum = pairs + pairs.shuffle_consts::<2, 3, 0, 1>();
    if sum.as_array()[0] > 1e-30 { Quat::from_array((parts / sum.sqrt()).to_array()) } else { Quat::IDENTITY }
}

/// `rotation * vector`, in fewer steps since the rotation is of unit length.
#[inline(always)]
pub(crate) fn turned(rotation: Quat, vector: Vec3A) -> Vec3A {
    let parts = glam::Vec4::from(rotation);
    let axis = Vec3A::from_vec4(parts);
    let swept = axis.cross(vector + vector);
    vector + swept * parts.w + axis.cross(swept)
}

/// The shortest turn from one direction to another. Neither need be of unit length; a zero one gives no turn.
#[inline]
pub(crate) fn between(from: impl Into<Vec3A>, to: impl Into<Vec3A>) -> Quat {
    let (from, to): (Vec3A, Vec3A) = (from.into(), to.into());
    let lengths = (from.length_squared() * to.length_squared()).sqrt();
    if lengths < 1e-18 {
        return Quat::IDENTITY;
    }
    let w = 1.0 + from.dot(to) / lengths;
    if w < 1e-6 {
        return about(Vec3::from(from).normalize().any_orthonormal_vector(), PI);
    }
    normalized(Quat::from_vec4((from.cross(to) / lengths).extend(w)))
}

/// The share `weight` of the shorter way from `from` to `to`.
#[inline]
pub(crate) fn mix(from: Quat, to: Quat, weight: f32) -> Quat {
    match weight {
        ..=0.0 => from,
        1.0.. => to,
        _ => from_vector(to_vector(to * from.conjugate()) * weight) * from,
    }
}

/// The unsigned angle between two directions.
pub(crate) fn angle_between(a: Vec3, b: Vec3) -> f32 {
    trig::atan2(a.cross(b).length(), a.dot(b))
}

/// The angle from `from` to `to`, seen along the unit vector `axis`.
pub(crate) fn angle_about(axis: Vec3, from: Vec3, to: Vec3) -> f32 {
    trig::atan2(from.cross(to).dot(axis), from.dot(to) - from.dot(axis) * to.dot(axis))
}

/// The same angle, between -π and π.
#[inline(always)]
pub(crate) fn wrapped(angle: f32) -> f32 {
    #[cold]
    #[inline(never)]
    fn unwound(angle: f32) -> f32 {
        angle - TAU * libm::roundf(angle / TAU)
    }
    if angle.abs() <= PI { angle } else { unwound(angle) }
}
