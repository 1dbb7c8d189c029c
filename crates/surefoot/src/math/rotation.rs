//! Rotations that stay exact for small angles and give the same bits on every platform.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};

/// A turn of `angle` about the unit vector `axis`.
pub(crate) fn about(axis: Vec3, angle: f32) -> Quat {
    let (sin, cos) = libm::sincosf(0.5 * angle);
    Quat::from_xyzw(axis.x * sin, axis.y * sin, axis.z * sin, cos)
}

/// A turn about +Y.
pub(crate) fn yaw(angle: f32) -> Quat {
    about(Vec3::Y, angle)
}

/// The level unit vector that a yaw faces.
pub(crate) fn heading(yaw: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(yaw);
    Vec3::new(sin, 0.0, cos)
}

/// The yaw that faces along `direction`.
pub(crate) fn yaw_of(direction: Vec3) -> f32 {
    libm::atan2f(direction.x, direction.z)
}

/// A turn about `vector` by its length.
pub(crate) fn from_vector(vector: Vec3) -> Quat {
    let angle = vector.length();
    if angle < 1e-9 { Quat::IDENTITY } else { about(vector / angle, angle) }
}

/// The axis of the shorter way round, with the angle as its length.
pub(crate) fn to_vector(rotation: Quat) -> Vec3 {
    let rotation = if rotation.w < 0.0 { -rotation } else { rotation };
    let sin = rotation.xyz().length();
    if sin < 1e-9 { Vec3::ZERO } else { rotation.xyz() * (2.0 * libm::atan2f(sin, rotation.w) / sin) }
}

/// Sums in a fixed order: a four-wide dot product rounds differently on Arm.
pub(crate) fn normalized(rotation: Quat) -> Quat {
    let length_squared = rotation.xyz().length_squared() + rotation.w * rotation.w;
    if length_squared > 1e-30 { rotation * (1.0 / length_squared.sqrt()) } else { Quat::IDENTITY }
}

/// The shortest turn from one direction to another. Neither need be of unit length; a zero one gives no turn.
pub(crate) fn between(from: Vec3, to: Vec3) -> Quat {
    let lengths = (from.length_squared() * to.length_squared()).sqrt();
    if lengths < 1e-18 {
        return Quat::IDENTITY;
    }
    let (axis, w) = (from.cross(to) / lengths, 1.0 + from.dot(to) / lengths);
    if w < 1e-6 {
        return about(from.normalize().any_orthonormal_vector(), PI);
    }
    normalized(Quat::from_xyzw(axis.x, axis.y, axis.z, w))
}

/// The share `weight` of the shorter way from `from` to `to`.
pub(crate) fn mix(from: Quat, to: Quat, weight: f32) -> Quat {
    match weight {
        ..=0.0 => from,
        1.0.. => to,
        _ => from_vector(to_vector(to * from.conjugate()) * weight) * from,
    }
}

/// The unsigned angle between two directions.
pub(crate) fn angle_between(a: Vec3, b: Vec3) -> f32 {
    libm::atan2f(a.cross(b).length(), a.dot(b))
}

/// The angle from `from` to `to`, seen along the unit vector `axis`.
pub(crate) fn angle_about(axis: Vec3, from: Vec3, to: Vec3) -> f32 {
    libm::atan2f(from.cross(to).dot(axis), from.dot(to) - from.dot(axis) * to.dot(axis))
}

/// The same angle, between -π and π.
pub(crate) fn wrapped(angle: f32) -> f32 {
    if angle.abs() <= PI { angle } else { angle - TAU * libm::roundf(angle / TAU) }
}
