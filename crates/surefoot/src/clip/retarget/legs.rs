//! Carries the legs over by their soles. A foot of another size rolls over the same place, and the hips keep their
//! place over the feet.

use std::f32::consts::PI;

use glam::{Quat, Vec3};

use super::{frame_of, trunk};
use crate::clip::timeline::Timeline;
use crate::math::curve::{mix, smoothstep};
use crate::math::{Frame, level, rotation};
use crate::rig::{Figure, FootPose, FootTarget, Limb, Start, Tilt};
use crate::skeleton::Pose;

/// The share of its length past which a leg is never stretched.
const MOST_REACH: f32 = 0.998;
/// The sines of the bends over which a knee comes to show its own axis.
const TELLING_BEND: (f32, f32) = (0.15, 0.45);
/// A foot that is banked or pitched by the first of these does not roll on its sole, and by the second it does.
const ON_ITS_SIDE: (f32, f32) = (1.3, 0.7);
const UPSIDE_DOWN: (f32, f32) = (2.6, 1.8);
/// Toes that the source lacks straighten over this height.
const TOES_LIFT: f32 = 0.05;
/// Captured toes are noisy, and real ones hardly bend down.
const LEAST_TOE_BEND: f32 = -0.1;
/// Seconds each way over which the hips come down for a foot that they could not reach.
const EASING: f32 = 0.12;

/// One foot of the target in one frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Foot {
    /// As [`FootPose::base`].
    pub base: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub is_planted: bool,
    /// With its ankle measured from the base.
    target: FootTarget,
    /// The share of its length to which the source's leg is stretched.
    reach: f32,
}

/// What the target's legs should do, in place and in character space.
pub(super) struct Legs {
    /// For each frame, the middle of the hip joints.
    pub hips: Vec<Vec3>,
    /// For each leg, each frame.
    pub feet: Vec<Vec<Foot>>,
}

impl Legs {
    pub fn read(source: &Figure, target: &Figure, given: &[Pose]) -> Self {
        let are_people = source.limbs.iter().chain(&target.limbs).all(|limb| !limb.is_long());
        // A person's knees are to bend as the source's do. Any other leg keeps its own crouch.
        let height = |figure: &Figure| match are_people {
            true => figure.limbs[0].shape.rocker.ankle_height,
            false => figure.stance.standing_height,
        };
        let rise = height(target) - height(source);
        let hips = given.iter().map(|pose| {
            let hips = middle(source, pose, &source.to_character);
            // A body that lies on the ground is no higher for having thick soles.
            hips + Vec3::Y * rise * (2.0 * hips.y / source.stance.standing_height).clamp(0.0, 1.0)
        });
        let leg = |leg: usize| {
            let [from, to] = [source, target].map(|figure| figure.stance.homes[leg]);
            let aside = if are_people { Vec3::X * (to.track - from.track) } else { to.standing - from.standing };
            given.iter().map(|pose| Foot::read(source, leg, &target.limbs[leg], pose, aside)).collect()
        };
        Self { hips: hips.collect(), feet: (0..source.limbs.len()).map(leg).collect() }
    }

    /// Moves and bends `poses`, whose trunks have been turned. `models` are the model's frames in character space.
    pub fn pose(&self, figure: &Figure, poses: &mut [Pose], models: &[Frame], timeline: Timeline) {
        let mut drops = Vec::new();
        for (frame, (pose, model)) in poses.iter_mut().zip(models).enumerate() {
            trunk::shift(figure, pose, model, self.hips[frame] - middle(figure, pose, model));
            let planted = self.at(figure, frame).filter(|(_, foot)| foot.is_planted);
            drops.push(planted.map(|(limb, foot)| foot.drop(limb, hip(limb, pose, model))).fold(0.0, f32::max));
        }
        let pelvis = figure.anatomy.pelvis;
        for (frame, ((pose, model), drop)) in poses.iter_mut().zip(models).zip(eased(&drops, timeline)).enumerate() {
            trunk::shift(figure, pose, model, Vec3::NEG_Y * drop);
            for (limb, foot) in self.at(figure, frame) {
                let hip = hip(limb, pose, model);
                let ankle = hip + (foot.ankle() - hip).clamp_length_max(foot.longest(limb));
                let above = *model * pose.model_frame(pelvis);
                limb.reach(pose, model, (pelvis, above), &FootTarget { ankle, ..foot.target });
            }
        }
    }

    fn at<'a>(&'a self, figure: &'a Figure, frame: usize) -> impl Iterator<Item = (&'a Limb, &'a Foot)> {
        figure.limbs.iter().zip(self.feet.iter().map(move |leg| &leg[frame]))
    }
}

impl Foot {
    /// `aside` is how far the foot of `to` belongs from the source's, as the pelvis sees it.
    fn read(source: &Figure, leg: usize, to: &Limb, pose: &Pose, aside: Vec3) -> Self {
        let from = &source.limbs[leg];
        let FootPose { base, yaw, tilt, hip, ankle } = from.read(pose, &source.to_character);
        let pelvis = frame_of(source, pose, source.anatomy.pelvis).rotation * source.pelvis.rotation.conjugate();
        let (own, heading) = (own_tilt(from, to, &tilt, base.y), rotation::yaw(yaw));
        let rolls = smoothstep(ON_ITS_SIDE.0, ON_ITS_SIDE.1, tilt.bank.abs())
            * smoothstep(UPSIDE_DOWN.0, UPSIDE_DOWN.1, tilt.pitch.abs());
        let rolled = heading * to.shape.rolled(&own);
        let base = base + level(pelvis * aside) + level(ankle - base - rolled) * (1.0 - rolls);
        let target = FootTarget {
            ankle: rolled,
            sole: heading * own.rotation(),
            normal: Vec3::Y,
            start: Start::Rest,
            toe_bend: own.toe_bend,
            knee_axis: knee_axis(source, leg, to, pose, pelvis),
        };
        Self { base, yaw, pitch: own.pitch, is_planted: false, target, reach: hip.distance(ankle) / from.length }
    }

    fn ankle(&self) -> Vec3 {
        self.base + self.target.ankle
    }

    /// A knee near straight turns a great deal for a small change of reach, so it may open only half of what is left.
    fn longest(&self, limb: &Limb) -> f32 {
        limb.length * if limb.is_long() { 1.0 } else { mix(self.reach.min(MOST_REACH), MOST_REACH, 0.5) }
    }

    /// How far the hip must come down to reach it.
    fn drop(&self, limb: &Limb, hip: Vec3) -> f32 {
        let (span, longest) = (hip - self.ankle(), self.longest(limb));
        // Past half a leg out, lowering the hips costs far more than it gains.
        span.y - (longest * longest - level(span).length_squared()).max(0.25 * longest * longest).sqrt()
    }
}

fn own_tilt(from: &Limb, to: &Limb, tilt: &Tilt, height: f32) -> Tilt {
    if !to.has_foot() {
        return Tilt::default();
    }
    // A long foot that rose as steeply as a short one would lift the ankle up to the knee.
    let spared = (1.0 - to.shape.rocker.heel_scale() / from.shape.rocker.heel_scale()).max(0.0);
    let pitch = tilt.pitch - spared * libm::sinf(tilt.pitch).min(0.0) * libm::cosf(tilt.bank);
    let toe_bend = match (from.shape.rocker.toe_joint, to.shape.rocker.toe_joint) {
        (_, None) => 0.0,
        (None, _) => to.shape.rocker.toe_bend(pitch) * smoothstep(TOES_LIFT, 0.0, height),
        _ => tilt.toe_bend.max(LEAST_TOE_BEND) * (1.0 - spared),
    };
    Tilt { pitch, bank: tilt.bank, toe_bend }
}

/// `pelvis` is how the source's is turned from its rest pose.
fn knee_axis(source: &Figure, leg: usize, to: &Limb, pose: &Pose, pelvis: Quat) -> Vec3 {
    let from = &source.limbs[leg];
    let axis = from.target_in(pose, &source.to_character).knee_axis;
    if from.is_long() || to.is_long() {
        let at_rest = |limb: &Limb| pelvis * rotation::yaw(limb.shape.rest_yaw) * limb.axis_in_sole;
        return rotation::between(at_rest(from), axis) * at_rest(to);
    }
    let joints = [from.hip, source.anatomy.legs[leg].joints[1], from.foot];
    let [hip, knee, ankle] = joints.map(|joint| frame_of(source, pose, joint).position);
    let bend = (knee - hip).normalize_or_zero().cross((ankle - knee).normalize_or_zero());
    axis.lerp(bend.normalize_or_zero(), smoothstep(TELLING_BEND.0, TELLING_BEND.1, bend.dot(axis))).normalize_or(axis)
}

fn hip(limb: &Limb, pose: &Pose, model: &Frame) -> Vec3 {
    model.point(pose.model_frame(limb.hip).position)
}

fn middle(figure: &Figure, pose: &Pose, model: &Frame) -> Vec3 {
    figure.limbs.iter().map(|limb| hip(limb, pose, model)).sum::<Vec3>() / figure.limbs.len() as f32
}

/// A smooth curve that is nowhere less than `values`.
fn eased(values: &[f32], timeline: Timeline) -> Vec<f32> {
    let last = values.len() as isize - 1;
    let reach = ((EASING / timeline.duration * last as f32) as isize).min(last);
    let index = |frame: isize| if timeline.looping { frame.rem_euclid(last) } else { frame.clamp(0, last) } as usize;
    let most = |frame: isize| (-reach..=reach).map(|by| values[index(frame + by)]).fold(0.0, f32::max);
    let widened: Vec<f32> = (0..=last).map(most).collect();
    let weight = |by: isize| 1.0 + libm::cosf(PI * by as f32 / (reach + 1) as f32);
    let total: f32 = (-reach..=reach).map(weight).sum();
    let mean = |frame: isize| (-reach..=reach).map(|by| widened[index(frame + by)] * weight(by)).sum::<f32>() / total;
    (0..=last).map(mean).collect()
}
