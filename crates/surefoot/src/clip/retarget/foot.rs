//! What one foot of the target does in one frame. A foot of another size rolls over the same place.

use glam::{Quat, Vec3};

use crate::math::curve::{mix, smoothstep};
use crate::math::{level, rotation};
use crate::rig::{Figure, FootPose, FootTarget, Limb, Start, Tilt};
use crate::skeleton::Pose;

/// The share of its length past which a leg is never stretched.
const MOST_REACH: f32 = 0.998;
/// The sines of the bends over which a knee comes to show its own axis.
const TELLING_BEND: (f32, f32) = (0.15, 0.45);
/// A foot that is banked or pitched by the first of these does not roll on its sole, and by the second it does.
const ON_ITS_SIDE: (f32, f32) = (1.3, 0.7);
const UPSIDE_DOWN: (f32, f32) = (2.6, 1.8);
/// A sole this high is well clear of the ground, and a long foot may give up this share of its height.
const ALOFT: f32 = 0.2;
const MOST_LOWERED: f32 = 0.75;
/// Under this height and past this pitch, the ground bends the toes, whatever the source's do.
const TOES_LIFT: f32 = 0.05;
const ON_TOES: f32 = -0.15;
/// Captured toes are noisy, and real ones hardly bend down.
const LEAST_TOE_BEND: f32 = -0.1;
/// A rolling foot may lift its ankle this much higher than the source's does, and keeps this share of its roll at least.
const MORE_RISE: f32 = 0.015;
const LEAST_ROLL: f32 = 0.35;
/// The share is found to one part in two to this power.
const HALVINGS: usize = 12;
/// A leg whose hip is less than the first of these over its ankle is kneeling or lying, and by the second it stands.
const STANDING: (f32, f32) = (0.35, 0.55);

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

impl Foot {
    /// `aside` is how far the foot of `to` belongs from the source's, as the pelvis sees it, and `floor` is the
    /// height of the ground that the source's is on.
    pub fn read(source: &Figure, leg: usize, to: &Limb, pose: &Pose, aside: Vec3, floor: f32) -> Self {
        let from = &source.limbs[leg];
        let foot @ FootPose { base, yaw, tilt, hip, ankle } = from.read(pose, &source.to_character);
        let pelvis = source.frame_in(pose, source.anatomy.pelvis).rotation * source.pelvis.rotation.conjugate();
        let (own, heading) = (own_tilt(from, to, &foot, floor), rotation::yaw(yaw));
        let rolled = heading * to.shape.rolled(&own);
        // Clear of the ground it is the ankle that keeps the source's place, for as long as the sole stays clear.
        let (clearance, ankle_off) = ((base.y - floor).max(0.0), ankle - base - rolled);
        let free = smoothstep(0.0, ALOFT, clearance).max(1.0 - on_its_sole(&tilt));
        let thicker = to.shape.rocker.ankle_height - from.shape.rocker.ankle_height;
        let lowered = (ankle_off.y + thicker).clamp(-MOST_LOWERED * clearance, 0.0) * smoothstep(0.0, ALOFT, clearance);
        let base = base + level(pelvis * aside) + (ankle_off * free).with_y(lowered);
        let target = FootTarget {
            is_hinged: false,
            reserve: 0.0,
            ankle: rolled,
            sole: heading * own.rotation(),
            normal: Vec3::Y,
            start: Start::Rest,
            toe_bend: own.toe_bend,
            knee_axis: knee_axis(source, leg, to, pose, pelvis),
        };
        Self { base, yaw, pitch: own.pitch, is_planted: false, target, reach: hip.distance(ankle) / from.length }
    }

    /// What to ask of a leg whose hip is at `hip`. A swinging foot that is out of reach is drawn in.
    pub fn target(&self, limb: &Limb, hip: Vec3) -> FootTarget {
        FootTarget { ankle: hip + (self.ankle() - hip).clamp_length_max(self.longest(limb)), ..self.target }
    }

    fn ankle(&self) -> Vec3 {
        self.base + self.target.ankle
    }

    /// A knee near straight turns a great deal for a small change of reach, so it may open only half of what is left.
    fn longest(&self, limb: &Limb) -> f32 {
        limb.length * if limb.is_long() { 1.0 } else { mix(self.reach.min(MOST_REACH), MOST_REACH, 0.5) }
    }

    /// About how far the hip must come down for the knee to bend as the source's does. A level leg has no say.
    pub fn drop_to_match(&self, limb: &Limb, hip: Vec3) -> f32 {
        let span = hip - self.ankle();
        (span.length() - self.reach.min(MOST_REACH) * limb.length) * span.normalize_or_zero().y
    }

    /// How far the hip must come down to reach it at all.
    pub fn drop_to_reach(&self, limb: &Limb, hip: Vec3) -> f32 {
        let (span, length) = (hip - self.ankle(), self.longest(limb));
        // For a leg that is nearer level than upright, lowering the hips costs far more than it gains.
        span.y
            - (length * length - level(span).length_squared()).max((0.25 * length * length).min(span.y * span.y)).sqrt()
    }
}

/// A long foot that rolled as far as a short one would lift the ankle and fold the knee, and so would the foot of a
/// capture whose toes go through the floor. So it rolls only as far as lifts the ankle about as high as the source's.
fn own_tilt(from: &Limb, to: &Limb, foot: &FootPose, floor: f32) -> Tilt {
    if !to.has_foot() {
        return Tilt::default();
    }
    let (tilt, rocker) = (foot.tilt, &to.shape.rocker);
    let rolled = |share: f32| {
        let pitch = tilt.pitch - (1.0 - share) * tilt.pitch.min(0.0);
        let given = from.shape.rocker.toe_joint.map_or(0.0, |_| tilt.toe_bend.max(LEAST_TOE_BEND) * share);
        let pressed = smoothstep(TOES_LIFT, 0.0, foot.base.y - floor) * smoothstep(0.0, ON_TOES, pitch);
        let toe_bend = rocker.toe_joint.map_or(0.0, |_| mix(given, rocker.toe_bend(pitch), pressed));
        Tilt { pitch, bank: tilt.bank, toe_bend }
    };
    let rise = (foot.ankle.y - floor - from.shape.rocker.ankle_height).max(0.0);
    let fits = |share: f32| to.shape.rolled(&rolled(share)).y <= rocker.ankle_height + rise + MORE_RISE;
    if tilt.pitch >= 0.0 || fits(1.0) {
        return rolled(1.0);
    }
    let halve = |(low, high): (f32, f32), _| {
        if fits(low.midpoint(high)) { (low.midpoint(high), high) } else { (low, low.midpoint(high)) }
    };
    let (share, _) = (0..HALVINGS).fold((LEAST_ROLL, 1.0), halve);
    rolled(mix(1.0, share, on_its_sole(&tilt) * smoothstep(STANDING.0, STANDING.1, foot.hip.y - foot.ankle.y)))
}

/// From 1 for a foot that can roll on its sole to 0 for one that lies some other way.
fn on_its_sole(tilt: &Tilt) -> f32 {
    smoothstep(ON_ITS_SIDE.0, ON_ITS_SIDE.1, tilt.bank.abs())
        * smoothstep(UPSIDE_DOWN.0, UPSIDE_DOWN.1, tilt.pitch.abs())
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
    let [hip, knee, ankle] = joints.map(|joint| source.frame_in(pose, joint).position);
    let bend = (knee - hip).normalize_or_zero().cross((ankle - knee).normalize_or_zero());
    axis.lerp(bend.normalize_or_zero(), smoothstep(TELLING_BEND.0, TELLING_BEND.1, bend.dot(axis))).normalize_or(axis)
}
