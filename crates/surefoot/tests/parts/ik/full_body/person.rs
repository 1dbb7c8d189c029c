//! A person, legal poses of it, and goals taken from them. The benchmark shares these.

use glam::{Mat3, Mat4, Quat, Vec2, Vec3};
use surefoot::ik::{Effector, FullBody};
use surefoot::{Joint, Pose, Rig, Skeleton, Transform};

pub const PELVIS: usize = 0;
pub const HEAD: usize = 5;
pub const HANDS: [usize; 2] = [9, 17];
pub const FEET: [usize; 2] = [12, 20];
pub const ENDS: [usize; 5] = [FEET[0], FEET[1], HANDS[0], HANDS[1], HEAD];

/// Of 1.8 m, with dead straight limbs, and arms lowered from a T pose by `droop` radians.
pub fn joints(droop: f32) -> Vec<Joint> {
    let mut joints = Vec::new();
    let mut chain = |mut parent: Option<usize>, suffix: &str, bones: &[(&str, Vec3)]| {
        for (name, offset) in bones {
            joints.push(Joint::new(format!("{name}{suffix}"), parent, Transform::from_translation(offset.to_array())));
            parent = Some(joints.len() - 1);
        }
    };
    let trunk = [("hips", 0.98), ("spine1", 0.09), ("spine2", 0.11), ("spine3", 0.13), ("neck", 0.2), ("head", 0.1)];
    chain(None, "", &trunk.map(|(name, rise)| (name, Vec3::Y * rise)));
    for (suffix, side) in [("_l", 1.0), ("_r", -1.0)] {
        let (out, arm) = (Vec3::X * side, Vec3::new(side * droop.cos(), -droop.sin(), 0.0));
        let collar = ("clavicle", 0.04 * out + 0.125 * Vec3::Y);
        chain(Some(3), suffix, &[collar, ("upperarm", 0.16 * out), ("forearm", 0.29 * arm), ("hand", 0.255 * arm)]);
        let (thigh, toe) = (("thigh", 0.09 * out - 0.04 * Vec3::Y), ("toe", Vec3::new(0.0, -0.07, 0.13)));
        chain(Some(PELVIS), suffix, &[thigh, ("shin", -0.43 * Vec3::Y), ("foot", -0.42 * Vec3::Y), toe]);
    }
    joints
}

pub fn rig(droop: f32) -> Rig {
    Rig::builder(&Skeleton::new(joints(droop)).unwrap()).build().unwrap()
}

/// A linear congruential generator.
pub struct Dice(pub u64);

impl Dice {
    pub fn between(&mut self, [least, most]: [f32; 2]) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        least + (most - least) * (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    /// No component is larger than `reach`.
    pub fn vector(&mut self, reach: f32) -> Vec3 {
        [(); 3].map(|()| self.between([-reach, reach])).into()
    }
}

pub fn placement(pose: &Pose, joint: usize) -> (Vec3, Quat) {
    let (_, rotation, position) = Mat4::from_cols_array(&pose.model_matrix(joint)).to_scale_rotation_translation();
    (position, rotation.normalize())
}

/// How far out a swing is: 1 on the edge of its ranges.
pub fn outness(swing: Vec2, ranges: [[f32; 2]; 2]) -> f32 {
    let tangents = swing.normalize_or_zero() * (0.25 * swing.length()).tan();
    let share =
        |axis: usize| tangents[axis] / (0.25 * ranges[axis][usize::from(swing[axis] > 0.0)]).tan().abs().max(1e-9);
    share(0).hypot(share(1))
}

/// Every joint is anywhere within its limit. The pelvis is up to 30 cm and half a radian off on each axis.
pub fn legal_pose(solver: &FullBody, rest: &Pose, dice: &mut Dice) -> Pose {
    let mut pose = rest.clone();
    for (index, joint) in rest.skeleton().joints().iter().enumerate() {
        let mut local = joint.rest;
        let turn = match solver.limit_of(index) {
            None if solver.stiffness_of(index).is_none() => continue,
            None => {
                local.translation = (Vec3::from(local.translation) + dice.vector(0.3)).into();
                Quat::from_scaled_axis(dice.vector(0.5))
            }
            Some(limit) => {
                let (axes, [twist, first, second]) = (Mat3::from_cols_array_2d(&limit.axes()), limit.ranges());
                let mut swings = std::iter::repeat_with(|| Vec2::new(dice.between(first), dice.between(second)));
                let swing = swings.find(|&swing| outness(swing, [first, second]) <= 1.0).unwrap();
                Quat::from_scaled_axis(axes.y_axis * swing.x + axes.z_axis * swing.y)
                    * Quat::from_axis_angle(axes.x_axis, dice.between(twist))
                    * Quat::from_array(limit.centre())
            }
        };
        let parent = joint.parent.map_or(Quat::IDENTITY, |parent| placement(rest, parent).1);
        local.rotation = (parent.inverse() * turn * parent * Quat::from_array(local.rotation)).normalize().into();
        pose.set_local(index, local);
    }
    pose
}

pub fn effector_at(joint: usize, position: Vec3) -> Effector {
    Effector::at(joint, position.as_dvec3().into())
}

/// Effectors for the feet, hands and head, where `pose` has them.
pub fn goals_from(pose: &Pose, with_rotations: bool) -> [Effector; 5] {
    ENDS.map(|joint| {
        let (position, rotation) = placement(pose, joint);
        let effector = effector_at(joint, position);
        if with_rotations { effector.rotation(rotation.into()) } else { effector }
    })
}

/// Knees a little bent, and arms hanging.
pub fn standing(rig: &Rig) -> Pose {
    let mut pose = rig.rest_pose();
    let mut turn = |joint: usize, turn: Vec3| {
        pose.set_local(joint, Transform { rotation: Quat::from_scaled_axis(turn).into(), ..pose.local(joint) });
    };
    for (hand, foot, side) in [(HANDS[0], FEET[0], 1.0), (HANDS[1], FEET[1], -1.0)] {
        turn(hand - 2, Vec3::Z * -1.35 * side);
        turn(hand - 1, Vec3::Y * -0.3 * side);
        for (joint, angle) in [(foot - 2, -0.1), (foot - 1, 0.2), (foot, -0.1)] {
            turn(joint, Vec3::X * angle);
        }
    }
    pose
}

/// So many frames of a body that goes from one legal pose to the next every 45, and is still for an instant in each.
pub fn dance(solver: &FullBody, rest: &Pose, dice: &mut Dice, frames: usize) -> Vec<Pose> {
    const BEAT: usize = 45;
    let keys: Vec<Pose> = (0..frames / BEAT + 2).map(|_| legal_pose(solver, rest, dice)).collect();
    let frame = |frame: usize| {
        let (mut pose, share) = (rest.clone(), (frame % BEAT) as f32 / BEAT as f32);
        pose.blend(&keys[frame / BEAT], &keys[frame / BEAT + 1], share * share * (3.0 - 2.0 * share)).unwrap();
        pose
    };
    (0..frames).map(frame).collect()
}
