//! Points a joint at a place in the world, by the spine, and keeps a hand on what another joint holds.

use glam::{DVec3, Quat, Vec3};

use super::head::turn_toward;
use super::torso::turn_evenly;
use crate::ik::{EndRotation, Goal, Space};
use crate::math::curve::{Ramp, soft_cap};
use crate::math::{Frame, Spring, Sprung, level, rotation, trig};
use crate::motion::{Aim, Grip, Input, Motion, UpdateError};
use crate::rig::{Bone, Figure, HangingArm};
use crate::skeleton::Pose;

/// An aim and a grip come and go in about a quarter of a second.
const FADE: Spring = Spring::critical(4.0);
/// The farthest that it aims from the way that it faces, and up or down. Each limit sets in over this angle.
const MAX_YAW: f32 = 1.75;
const MAX_PITCH: f32 = 1.3;
const ROUNDING: f32 = 0.15;
/// A point that is nearer to the chest is taken to be this far off, since it would be behind a muzzle.
const MIN_DISTANCE: f32 = 1.3;
/// Over these angles from the way that the body faces, an axis is no longer held in aim, and is left to its own limb.
const IN_AIM: Ramp = Ramp { from: 1.35, to: 0.95 };
/// Each turn moves the joint, and so changes the way to the point by a little.
const ROUNDS: usize = 3;

/// What the host last asked for, and how much of it shows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aiming {
    aim: Option<Aim>,
    grip: Option<Grip>,
    weights: [Sprung<f32>; 2],
}

/// Checks what [`Input`] cannot without the rig.
pub(crate) fn check_aim(input: &Input<'_>, figure: &Figure) -> Result<(), UpdateError> {
    let (skeleton, anatomy) = (figure.jointed_skeleton(), &figure.anatomy);
    let is_free = |joint: usize| {
        let leg_roots = || anatomy.legs.iter().flat_map(|leg| [leg.joints[0], leg.foot]);
        joint < skeleton.len()
            && skeleton.is_within(joint, anatomy.pelvis)
            && !leg_roots().any(|leg| skeleton.is_within(joint, leg) || skeleton.is_within(leg, joint))
    };
    if input.aim.is_some_and(|aim| !is_free(aim.joint)) {
        return Err(UpdateError::BadInput {
            field: "aim",
            expected: "of a joint of the upper body, which carries no leg",
        });
    }
    let is_usable = |grip: Grip| {
        let arm = arm_of(figure, grip.hand).filter(|arm| arm.solver.is_some());
        arm.is_some_and(|arm| grip.joint < skeleton.len() && !skeleton.is_within(grip.joint, arm.shoulder.joint))
    };
    if input.grip.is_some_and(|grip| !is_usable(grip)) {
        let expected = "of the wrist of an arm that has an elbow, on a joint that this arm does not carry";
        return Err(UpdateError::BadInput { field: "grip", expected });
    }
    Ok(())
}

fn arm_of(figure: &Figure, hand: usize) -> Option<&HangingArm> {
    figure.arms.iter().find(|arm| arm.wrist.is_some_and(|wrist| wrist.joint == hand))
}

impl Aiming {
    /// With no `dt` it is settled at once.
    pub fn follow(&mut self, dt: Option<f32>, input: &Input<'_>) {
        for (weight, is_asked) in self.weights.iter_mut().zip([input.aim.is_some(), input.grip.is_some()]) {
            match dt {
                Some(dt) => weight.settle(FADE, dt, f32::from(is_asked)),
                None => *weight = Sprung::at(f32::from(is_asked)),
            }
        }
        self.aim = input.aim.or(self.aim.filter(|_| self.weights[0].value > 0.0));
        self.grip = input.grip.or(self.grip.filter(|_| self.weights[1].value > 0.0));
    }

    #[inline]
    pub fn is_active(&self) -> bool {
        self.aim.is_some() || self.grip.is_some()
    }

    #[inline]
    pub fn weight(&self) -> f32 {
        self.weights[0].value
    }

    pub fn shift_origin(&mut self, offset: DVec3) {
        self.aim.iter_mut().for_each(|aim| aim.point += offset);
    }

    /// `model` is the model's frame in the character's space. The head keeps its gaze by the share `looking`, and a
    /// pose that `is_relaxed` holds nothing in aim.
    pub fn point(
        &self,
        figure: &Figure,
        motion: &Motion,
        model: &Frame,
        looking: f32,
        is_relaxed: bool,
        pose: &mut Pose,
    ) {
        let Some(aim) = self.aim else { return };
        let (skeleton, weight) = (figure.jointed_skeleton(), self.weight().min(1.0));
        let carries = |bone: &Bone| skeleton.is_within(aim.joint, bone.joint);
        let torso = &figure.spine[figure.trunk.back_joints()..];
        let torso = &torso[..torso.iter().take_while(|bone| carries(bone)).count()];
        let axis = pose.own_axes(aim.joint) * aim.axis;
        let muzzle = |pose: &Pose| {
            let frame = *model * pose.model_frame(aim.joint);
            (frame.position, frame.rotation * axis * frame.scale.signum())
        };
        let facing = motion.yaw + motion.frame.to_root.angular;
        let chest = (*model * pose.model_frame(torso.last().map_or(aim.joint, |chest| chest.joint))).position;
        let target = chest + within_limits(motion.space.to_local(aim.point) - chest, facing);
        let looker = figure.head.filter(|head| looking > 0.0 && !carries(head));
        let (first, gaze) = (muzzle(pose), looker.map(|head| (head, head.attitude(pose, model))));
        let wanted = |from: Vec3| {
            rotation::mix(Quat::IDENTITY, rotation::between(first.1, (target - from).normalize_or(first.1)), weight)
                * first.1
        };

        let ahead = rotation::heading(facing);
        let held = if is_relaxed { 0.0 } else { IN_AIM.at(rotation::angle_between(first.1, ahead)) };
        let unturned = (figure.anatomy.pelvis, (*model * pose.model_frame(figure.anatomy.pelvis)).rotation);
        let share = |turn: Quat, share: f32| rotation::from_vector(rotation::to_vector(turn) * share);
        let faced = upright_turn(ahead, target - chest);
        turn_evenly(torso, model, unturned, pose, share(faced, (1.0 - held) * weight));
        for round in 0..if held > 0.0 { ROUNDS } else { 0 } {
            let (from, way) = muzzle(pose);
            let turn = upright_turn(way, wanted(from));
            turn_evenly(torso, model, unturned, pose, share(turn, if round == 0 { held } else { held.powi(4) }));
        }

        // Whatever the spine has left is the work of the limb that the joint is on.
        let shoulders = figure.arms.iter().map(|arm| &arm.shoulder);
        let pivot = shoulders.chain(&figure.head).find(|bone| carries(bone)).map_or(aim.joint, |bone| bone.joint);
        for _ in 0..ROUNDS {
            let ((from, way), parent) = (muzzle(pose), *model * pose.parent_frame(pivot));
            let turned = rotation::between(way, wanted(from)) * (parent * pose.local_frame(pivot)).rotation;
            pose.orient(pivot, &parent, turned);
        }
        if let Some((head, gaze)) = gaze {
            let back = share(gaze * head.attitude(pose, model).conjugate(), 0.5 * looking);
            turn_evenly(&figure.neck, model, unturned, pose, back);
            turn_evenly(&[head], model, unturned, pose, back);
        }
    }

    pub fn grip(&self, figure: &Figure, pose: &mut Pose) {
        let Some(grip) = self.grip else { return };
        let Some(solver) = arm_of(figure, grip.hand).and_then(|arm| arm.solver.as_ref()) else { return };
        let (position, rotation) = grip.in_model(pose);
        let goal = Goal::at(Space::Model, position.as_dvec3().into()).weight(self.weights[1].value);
        let end = rotation.map_or(EndRotation::KeepLocal, |rotation| EndRotation::Take(rotation.to_array()));
        // It is refused only for an arm that is scaled to nothing, which has no hand to show.
        let _ = solver.solve(pose, &goal.end_rotation(end));
    }
}

/// The `way` to a point, as near as a body that faces `yaw` can aim along it.
fn within_limits(way: Vec3, yaw: f32) -> Vec3 {
    let (turn, most) = turn_toward(way, yaw, MAX_YAW);
    let (sin, cos) = trig::sin_cos(soft_cap(pitch_of(way), MAX_PITCH, ROUNDING));
    let heading = rotation::heading(yaw + soft_cap(turn, most, ROUNDING * most / MAX_YAW));
    (heading * cos + Vec3::Y * sin) * way.length().max(MIN_DISTANCE)
}

fn pitch_of(way: Vec3) -> f32 {
    trig::atan2(way.y, level(way).length())
}

/// The turn between two directions by yaw and pitch, which rolls nothing.
fn upright_turn(from: Vec3, to: Vec3) -> Quat {
    let (from_yaw, to_yaw) = (rotation::yaw_of(from), rotation::yaw_of(to));
    rotation::yaw(to_yaw) * rotation::about(Vec3::X, pitch_of(from) - pitch_of(to)) * rotation::yaw(-from_yaw)
}
