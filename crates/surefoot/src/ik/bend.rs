//! Which way a limb bends.

use std::f32::consts::PI;

use glam::{Mat4, Quat, Vec3, Vec3A};

use super::error::PARALLEL;
use crate::math::curve::smoothstep;
use crate::math::{level, rotation, trig};
use crate::skeleton::Skeleton;

/// The sine of a bend, about 12 degrees, under which a limb may just be over-extended.
const CLEAR_BEND: f32 = 0.2;
/// The sine of a bend, 30 degrees, at which an input pose is believed over the rest pose.
const CERTAIN_BEND: f32 = 0.5;
/// The sine of the least bend, about half a degree, that a rigger puts in on purpose.
const FAINT_BEND: f32 = 0.01;
/// The sine of a bend, about 6 degrees, that can come from placing joints by eye.
const SLIGHT_BEND: f32 = 0.1;
/// Such a bend is not believed if it points this far from the usual way.
const UNUSUAL: f32 = 45_f32.to_radians();
/// Toes stand off the line of a leg by more than 30 degrees, and fingers off that of an arm by less.
const TOE_SINE: f32 = 0.5;
/// Toes lie in this lowest share of a skeleton's height.
const TOE_HEIGHT: f32 = 0.1;
/// A limb hangs if it drops by over this many times as far as it reaches out.
const HANGING_SLOPE: f32 = 2.0;
/// The sine of the angle between the target and the joint target, 40 degrees, inside which the roll fades.
const NEAR_TARGET: f32 = 0.643;
/// The sine of the angle, about 3 degrees, inside which a joint target lies on the input limb and says nothing.
const NEAR_INPUT: f32 = 0.05;

/// The hinge's axis in model space, for a limb whose skeleton has these model-space matrices.
pub(super) fn rest_axis(skeleton: &Skeleton, matrices: &[Mat4], joints: [usize; 3]) -> Vec3 {
    let at = |joint: usize| matrices[joint].w_axis.truncate();
    let [base, middle, end] = joints.map(at);
    let upper = (middle - base).normalize_or_zero();
    let bend = upper.cross((end - middle).normalize_or_zero());
    let beyond = (0..skeleton.len()).filter(|&joint| skeleton.is_within(joint, joints[2]));
    let toward_toes = beyond.map(|joint| at(joint) - end).sum::<Vec3>().normalize_or_zero().cross(upper);
    if bend.length() < CLEAR_BEND && toward_toes.length() > TOE_SINE {
        return toward_toes.normalize();
    }
    // A limb that hangs is a leg, whose knee leads; any other is an arm, whose elbow trails.
    let (facing, hangs) = (facing(skeleton, at), -upper.y > level(upper).length() * HANGING_SLOPE);
    let usual = facing.unwrap_or(Vec3::Z).cross(upper) * if hangs { 1.0 } else { -1.0 };
    let is_doubtful = facing.is_some() && bend.length() < SLIGHT_BEND && rotation::angle_between(bend, usual) > UNUSUAL;
    let axis = if bend.length() > FAINT_BEND && !is_doubtful { bend } else { usual };
    if axis.length() > FAINT_BEND { axis.normalize() } else { Vec3::NEG_Y.cross(upper).normalize_or(Vec3::X) }
}

/// The way that a skeleton's toes point, if it has any.
fn facing(skeleton: &Skeleton, at: impl Fn(usize) -> Vec3) -> Option<Vec3> {
    let heights = || (0..skeleton.len()).map(|joint| at(joint).y);
    let (low, high) = (heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max));
    let is_low = |joint: usize| at(joint).y < low + TOE_HEIGHT * (high - low);
    let is_toe = |&joint: &usize| is_low(joint) && skeleton.children(joint).is_empty();
    let toes = (0..skeleton.len()).filter(is_toe).filter_map(|toe| Some(at(toe) - at(skeleton.parent(toe)?)));
    let pointing = toes.sum::<Vec3>().normalize_or_zero();
    (level(pointing).length() > TOE_SINE).then(|| level(pointing).normalize())
}

/// The rig's axis, giving way to the plane in which the pose is clearly bent: clips do not all keep to a hinge. The
/// bones are unit vectors, and the result is square to the `upper`.
#[inline(always)]
pub(super) fn posed_axis(rig_axis: impl FnOnce() -> Vec3A, upper: Vec3A, lower: Vec3A) -> Vec3A {
    let bend = upper.cross(lower);
    let sine = bend.length();
    if sine >= CERTAIN_BEND {
        return bend / sine;
    }
    let square = rig_axis().reject_from_normalized(upper);
    let square = if square.length() > PARALLEL { square.normalize() } else { upper.any_orthonormal_vector() };
    if sine <= CLEAR_BEND {
        return square;
    }
    let (belief, across) = (smoothstep(CLEAR_BEND, CERTAIN_BEND, sine), upper.cross(square));
    let (sin, cos) = trig::sin_cos(belief * trig::atan2(bend.dot(across), bend.dot(square)));
    square * cos + across * sin
}

/// The shortest turn between two unit lines, exact even where they are opposite. There it goes about the hinge's axis.
/// Its length is from 1 to 2.
#[inline(always)]
pub(super) fn swing(from: Vec3A, to: Vec3A, axis: impl FnOnce() -> Vec3A) -> Quat {
    let cos = from.dot(to);
    if cos > 0.0 {
        Quat::from_vec4(from.cross(to).extend(1.0 + cos))
    } else {
        wide_swing(from.into(), to.into(), axis().into())
    }
}

#[cold]
fn wide_swing(from: Vec3, to: Vec3, axis: Vec3) -> Quat {
    let square = |axis: Vec3| axis.reject_from_normalized(from).try_normalize();
    let normal = Some(from.cross(to)).filter(|normal| normal.length() > 1e-6).unwrap_or(axis);
    rotation::about(square(normal).unwrap_or(from.any_orthonormal_vector()), rotation::angle_between(from, to))
}

/// The roll about the limb's line that turns its middle toward `pole`. Each of `input` and `solved` is a unit line and
/// the hinge's axis.
///
/// Facing the pole wherever the target is would flip the limb as the target passes the pole. So the input limb faces it
/// fully and is swung, and the roll that is then still wanted fades out where it would become that flip.
pub(super) fn roll_toward(pole: Vec3A, input: (Vec3A, Vec3A), solved: (Vec3A, Vec3A)) -> f32 {
    let pole = pole.normalize_or_zero();
    let wanted = |(line, axis): (Vec3A, Vec3A), near: f32| {
        let wished = pole.cross(line);
        (trig::atan2(axis.cross(wished).dot(line), axis.dot(wished)), (wished.length() / near).min(1.0))
    };
    let ((before, clear_before), (after, clear_after)) = (wanted(input, NEAR_INPUT), wanted(solved, NEAR_TARGET));
    let rest = rotation::wrapped(after - before * clear_before);
    before * clear_before + rest.abs().min(PI - rest.abs()).copysign(rest) * clear_after
}
