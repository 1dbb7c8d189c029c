//! Poses any leg that is not a person's: one that zig-zags or sprawls, has a shoulder, or has only one bone.

use glam::{Quat, Vec3};

use super::Leg;
use super::limb::descend;
use super::survey::Survey;
use crate::ik::hinge::roll;
use crate::ik::linkage::{Bones, Folded, Linkage, MOST_BONES};
use crate::math::curve::{smoothstep, soft_max, soft_min};
use crate::math::{Frame, rotation, trig};
use crate::skeleton::Pose;

/// The share of the foot's way that a shoulder goes along with, and the most that it turns to do so.
const SHOULDER_SHARE: f32 = 0.22;
const MOST_SHOULDER_TURN: f32 = 0.3;
/// The width over which that limit is rounded.
const SHOULDER_ROUNDING: f32 = 0.8 * MOST_SHOULDER_TURN;
/// A shoulder may cost the leg half of its slack and of this.
const SHOULDER_SLACK: f32 = 0.001;
/// A sprawling leg stops yawing after a foot that comes within about this share of its length of being under its hip.
const UNDER_HIP: f32 = 0.17;
/// A stiff leg comes out of its hip by at most this share of its length.
const MOST_PULLED_OUT: f32 = 0.1;
/// One that is drawn in by more than this share is lifted rather than swung.
const DRAWN_IN: f32 = 0.1;
/// A target this near to the leg's end, and an axis this near to its own, are the same but for rounding.
const UNMOVED: f32 = 4e-6;
/// Over these distances from an animation's foot, its leg's shape is given up.
const UNSUITED: (f32, f32) = (0.02, 0.3);

/// A leg's joints, and how they fold.
#[derive(Clone, Debug)]
pub(super) struct LongLeg {
    joints: Vec<usize>,
    shoulder: Option<usize>,
    /// None for a leg of one bone.
    linkage: Option<Linkage>,
    /// The body's up, in the frame of the hip's parent.
    up: Vec3,
    sprawls: bool,
    /// The axis that it folds about, in character space and in the hip's.
    pub axis: Vec3,
    axis_in_hip: Vec3,
    /// How far it reaches, and how near.
    pub length: f32,
    pub folded_length: f32,
}

/// A leg as it is in a pose.
pub(super) struct Posed {
    /// The frames of each joint's parent and of the joint.
    frames: [(Frame, Frame); MOST_BONES],
    shoulder: Option<(usize, Frame, Frame)>,
    bones: Bones,
}

/// A way for a [`Posed`] leg to meet a target.
pub(super) struct Solution {
    shoulder: Quat,
    hip: Vec3,
    swing: Quat,
    folded: Folded,
}

impl Solution {
    /// The turn of the last bone.
    pub fn turn(&self) -> Quat {
        self.swing * self.folded.turns[MOST_BONES - 1]
    }

    pub fn end(&self) -> Vec3 {
        self.hip + self.swing * self.folded.end
    }
}

impl LongLeg {
    /// Measures the leg in `pose`, where it ends at `end`. `usual` is the axis that its first knee is expected to have.
    pub fn new(survey: &Survey<'_>, pose: &Pose, leg: &Leg, end: Vec3, usual: Vec3, sprawls: bool) -> Self {
        let above = |joint: usize| (survey.to_character * pose.parent_frame(joint)).rotation;
        let at = |joint: &usize| survey.frame_in(pose, *joint).position;
        let mut bones = Bones::NONE;
        for (index, joint) in leg.joints.iter().enumerate() {
            bones.push(leg.joints.get(index + 1).map_or(end, at) - at(joint), above(*joint));
        }
        let linkage = (leg.joints.len() > 1).then(|| Linkage::new(&bones, usual, sprawls));
        let axis = linkage.as_ref().map_or(usual, |linkage| linkage.axis);
        Self {
            joints: leg.joints.clone(),
            shoulder: leg.shoulder,
            length: linkage.as_ref().map_or(bones.length(), |linkage| linkage.reach),
            folded_length: linkage.as_ref().map_or(0.0, |linkage| linkage.fold(&bones, 0.0, 0.0).end.length()),
            linkage,
            up: above(leg.joints[0]).conjugate() * Vec3::Y,
            sprawls,
            axis,
            axis_in_hip: survey.frame_in(pose, leg.joints[0]).rotation.conjugate() * axis,
        }
    }

    /// The leg under `pelvis`. `end` says where it ends, given its last joint's frame.
    pub fn posed(&self, pose: &Pose, pelvis: (usize, Frame), end: impl FnOnce(Frame) -> Vec3) -> Posed {
        let shoulder = self.shoulder.filter(|&joint| joint != pelvis.0).map(|joint| {
            let (above, frame) = descend(pose, pelvis, joint);
            (joint, above, frame)
        });
        let mut last = shoulder.map_or(pelvis, |(joint, _, frame)| (joint, frame));
        let mut frames = [(Frame::IDENTITY, Frame::IDENTITY); MOST_BONES];
        for (frames, &joint) in frames.iter_mut().zip(&self.joints) {
            *frames = descend(pose, last, joint);
            last = (joint, frames.1);
        }
        let (end, used, mut bones) = (end(last.1), &frames[..self.joints.len()], Bones::NONE);
        for (index, (above, frame)) in used.iter().enumerate() {
            bones.push(used.get(index + 1).map_or(end, |next| next.1.position) - frame.position, above.rotation);
        }
        Posed { frames, shoulder, bones }
    }

    /// The farther `target` is from where an animation has the leg, the less that shape suits. This eases its hinges
    /// back toward their rest, and returns by what share.
    pub fn relax(&self, pose: &mut Pose, leg: &Posed, target: Vec3) -> f32 {
        let share = smoothstep(UNSUITED.0, UNSUITED.1, target.distance(leg.frames[0].1.position + leg.bones.span()));
        for &joint in self.joints.iter().skip(1).filter(|_| share > 0.0) {
            let rest = Quat::from_array(pose.skeleton().joints()[joint].rest.rotation);
            pose.set_rotation(joint, rotation::mix(pose.rotation(joint), rest, share));
        }
        share
    }

    /// `axis` is the one that an upright leg should fold about. From 0 to 1, `tuck` folds its lowest joint most.
    pub fn solve(&self, leg: &Posed, target: Vec3, axis: Vec3, tuck: f32) -> Solution {
        let (above, hip) = leg.frames[0];
        let (span, own_axis) = (leg.bones.span(), hip.rotation * self.axis_in_hip);
        let unfolded = Folded { turns: [Quat::IDENTITY; MOST_BONES], end: span };
        let unmoved = Solution { shoulder: Quat::IDENTITY, hip: hip.position, swing: Quat::IDENTITY, folded: unfolded };
        if (hip.position + span).distance(target) < UNMOVED && (self.sprawls || own_axis.distance(axis) < UNMOVED) {
            return unmoved;
        }
        let (shoulder, hip) = leg.shoulder.map_or((Quat::IDENTITY, hip.position), |(_, _, shoulder)| {
            let blade = hip.position - shoulder.position;
            let turn = self.shoulder_turn(blade, span, target - hip.position);
            (turn, shoulder.position + turn * blade)
        });
        let (up, to) = (above.rotation * self.up, target - hip);
        let upright = |from: Vec3, to: Vec3| {
            let swing = rotation::between(from, to);
            roll(to.normalize_or_zero(), swing * own_axis, axis) * swing
        };
        let Some(linkage) = &self.linkage else {
            let length = span.length();
            let short = (length - to.length()).max(0.0);
            let to_aim = to - up * (short * short / (short + DRAWN_IN * length));
            let swing = if self.sprawls { self.sprawl(span, span, to, up) } else { upright(span, to_aim) };
            let slide = to - swing * span;
            let most = if short > 0.0 { length } else { MOST_PULLED_OUT * length };
            return Solution { shoulder, hip: hip + slide.clamp_length_max(most), swing, ..unmoved };
        };
        let folded = linkage.fold(&leg.bones, to.length(), tuck);
        let swing = if self.sprawls { self.sprawl(span, folded.end, to, up) } else { upright(folded.end, to) };
        Solution { shoulder, hip, swing, folded }
    }

    /// Carries the hip a little the way that the foot goes, but not so that the leg can no longer reach.
    fn shoulder_turn(&self, blade: Vec3, span: Vec3, to: Vec3) -> Quat {
        let wished = blade.cross((to - span) * SHOULDER_SHARE) / blade.length_squared().max(1e-6);
        let angle = soft_min(wished.length(), MOST_SHOULDER_TURN, SHOULDER_ROUNDING);
        let turn = wished.normalize_or_zero() * angle;
        let moved = rotation::from_vector(turn) * blade - blade;
        let lost = ((to - moved).length() - to.length()).max(0.0);
        let slack = (self.length - to.length()).max(0.0) + SHOULDER_SLACK;
        rotation::from_vector(turn * (slack / (slack + 2.0 * lost * lost / (lost + slack))))
    }

    /// Yaws toward the foot and then pitches, so that the knee stays up. `span` has been folded into `end`.
    fn sprawl(&self, span: Vec3, end: Vec3, to: Vec3, up: Vec3) -> Quat {
        let least = UNDER_HIP * UNDER_HIP * self.length * self.length;
        let along = soft_max(span.dot(to) - span.dot(up) * to.dot(up), least, least);
        let yaw = rotation::about(up, trig::atan2(span.cross(to).dot(up), along));
        rotation::between(yaw * span, to) * yaw * rotation::between(end, span)
    }

    /// Writes a solution into the pose, and returns the frame of the last joint.
    pub fn write(&self, pose: &mut Pose, leg: &Posed, solution: &Solution) -> Frame {
        let is_moved =
            solution.swing != Quat::IDENTITY || solution.end() != leg.frames[0].1.position + leg.bones.span();
        let mut above_turn = solution.shoulder;
        if let Some((joint, above, frame)) = leg.shoulder.filter(|_| is_moved) {
            pose.orient(joint, &above, solution.shoulder * frame.rotation);
        }
        let (mut last, mut next) = (Frame::IDENTITY, solution.hip);
        for (index, (&joint, &(above, frame))) in self.joints.iter().zip(&leg.frames).enumerate() {
            let turn = solution.swing * solution.folded.turns[index];
            last = Frame { position: next, ..frame.turned(turn) };
            if is_moved && self.linkage.is_some() {
                pose.orient(joint, &above.turned(above_turn), last.rotation);
            } else if is_moved {
                pose.place(joint, &above, last.position, last.rotation);
            }
            (above_turn, next) = (turn, next + turn * leg.bones.each()[index]);
        }
        last
    }
}

impl Posed {
    /// The rotation of the last joint.
    pub fn last_rotation(&self) -> Quat {
        self.frames[self.bones.each().len() - 1].1.rotation
    }
}
