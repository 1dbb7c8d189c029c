//! Bends one leg to its target.

use glam::{Quat, Vec3, Vec3A};

use super::{FootTarget, Jointing, Limb, Start};
use crate::ik::hinge::Hinge;
use crate::math::Frame;
use crate::math::rotation::turned;
use crate::rig::long_leg::LongLeg;
use crate::skeleton::Pose;

/// A sole that is fixed to its leg tilts with it, which moves the target, so the two are settled in so many rounds.
const ROLLING_ROUNDS: usize = 4;
/// The tuck of the lowest joint, in the square and in the cube of how far the foot points down.
const TUCK: (f32, f32) = (0.3, 0.7);

impl Limb {
    /// Poses the leg. `model` and `pelvis` are frames in the target's space.
    pub fn reach(&self, pose: &mut Pose, model: &Frame, pelvis: (usize, Frame), target: &FootTarget) {
        let bend = |pose: &mut Pose, target: &FootTarget| match &self.long {
            None if self.jointing == Jointing::Legless => {
                Bent { above_foot: None, ankle: target.ankle, last: Frame::IDENTITY }
            }
            None => self.bend_knee(pose, pelvis, target),
            Some(long) => self.bend_long(long, pose, pelvis, target),
        };
        let (Bent { above_foot, ankle, last }, sole) = match self.soft_sole {
            None => (bend(pose, target), target.sole),
            // The shin drags the sole, so the leg is bent once to learn where the shin will be.
            Some(in_knee) => {
                let toe_bend = self.toe_bend_in(pose) + target.toe_bend;
                let shin = pelvis.1.rotation * pose.frame_below(Some(pelvis.0), self.knee).rotation;
                let shin = bend(pose, &self.soften(target, shin * in_knee, toe_bend)).last.rotation;
                let softened = self.soften(target, shin * in_knee, toe_bend);
                (bend(pose, &softened), softened.sole)
            }
        };
        let foot_rotation = sole * self.shape.rotation;
        match (above_foot, self.detached) {
            (Some(above_foot), _) => pose.orient(self.foot, &above_foot, foot_rotation),
            (None, Some(foot)) => {
                let (above_foot, carried) = (*model * pose.parent_frame(self.foot), last * foot);
                let foot = if self.has_foot() { (ankle, foot_rotation) } else { (carried.position, carried.rotation) };
                pose.place(self.foot, &above_foot, foot.0, foot.1);
            }
            (None, None) => {}
        }
        if let Some((toes, axis)) = self.toes.filter(|_| target.toe_bend != 0.0) {
            toes.turn(pose, axis * target.toe_bend);
        }
        self.place_markers(pose);
    }

    /// After another solver has moved the leg, puts back what does not hang from it. The foot's rotation was `rotation`.
    pub fn rejoin(&self, pose: &mut Pose, rotation: Quat) {
        if let Some(foot) = self.detached.map(|foot| pose.model_frame(self.knee) * foot) {
            let rotation = if self.has_foot() { rotation } else { foot.rotation };
            pose.place(self.foot, &pose.parent_frame(self.foot), foot.position, rotation);
        }
        self.place_markers(pose);
    }

    fn place_markers(&self, pose: &mut Pose) {
        for marker in &self.markers {
            let frame = pose.model_frame(marker.follows) * marker.offset;
            pose.place(marker.joint, &pose.parent_frame(marker.joint), frame.position, frame.rotation);
        }
    }

    /// Where the leg ends, and the frame of its foot's parent if that is part of the leg.
    #[inline(always)]
    fn end(&self, pose: &Pose, knee: Frame) -> (Vec3, Option<Frame>) {
        match self.tip.as_ref().map(|tip| tip.place).or(self.detached.map(|foot| foot.position)) {
            Some(end) => (knee.point(end), None),
            None => {
                let (above_foot, foot) = descend(pose, (self.knee, knee), self.foot);
                (foot.position, Some(above_foot))
            }
        }
    }

    fn bend_knee(&self, pose: &mut Pose, pelvis: (usize, Frame), target: &FootTarget) -> Bent {
        let (above_hip, hip) = descend(pose, pelvis, self.hip);
        let is_flat = self.jointing == Jointing::Flat;
        let (above_knee, knee) = descend(pose, if is_flat { pelvis } else { (self.hip, hip) }, self.knee);
        let (ankle, above_foot) = self.end(pose, knee);
        let hinge = Hinge {
            upper: (knee.position - hip.position).into(),
            lower: (ankle - knee.position).into(),
            axis: turned(hip.rotation, self.axis_in_hip.into()),
        };
        let mut to_ankle = Vec3A::from(target.ankle - hip.position);
        if target.reserve > 0.0 {
            to_ankle = Vec3::from(to_ankle).clamp_length_max(self.length - target.reserve).into();
        }
        let turns = if target.start == Start::Rest { hinge } else { hinge.as_bent(to_ankle) }.solve(
            to_ankle,
            hinge.axis,
            target.knee_axis.into(),
        );
        let last =
            Frame { position: hip.position + Vec3::from(turned(turns.upper, hinge.upper)), ..knee.turned(turns.lower) };
        let thigh = if target.is_hinged { hinge.realigned(turns) } else { turns.upper };
        pose.orient(self.hip, &above_hip, thigh * hip.rotation);
        if is_flat {
            pose.place(self.knee, &above_knee, last.position, last.rotation);
        } else {
            pose.orient(self.knee, &above_knee.turned(thigh), last.rotation);
        }
        let above_foot = above_foot.map(|frame| frame.turned(turns.lower));
        Bent { above_foot, ankle: last.position + Vec3::from(turned(turns.lower, hinge.lower)), last }
    }

    fn bend_long(&self, long: &LongLeg, pose: &mut Pose, pelvis: (usize, Frame), target: &FootTarget) -> Bent {
        let mut above_foot = None;
        let mut read = |pose: &Pose| {
            long.posed(pose, pelvis, |last| {
                let (end, above) = self.end(pose, last);
                above_foot = above;
                end
            })
        };
        let leg = read(pose);
        let (relaxed, leg) = match target.start {
            Start::Rest => (1.0, leg),
            Start::Followed => (0.0, leg),
            Start::Borrowed => (long.relax(pose, &leg, target.ankle), read(pose)),
        };
        let solution = match self.tip.as_ref().filter(|tip| tip.rolls()) {
            None => {
                // The lowest joint takes up the bend as the foot points down, slowly at first, since a little does a
                // lot. An animation does its own tucking.
                let down = (-(target.sole * Vec3::Z).y).max(0.0);
                let tuck = down * down * (TUCK.0 + TUCK.1 * down) * relaxed;
                long.solve(&leg, target.ankle, target.knee_axis, tuck)
            }
            Some(tip) => {
                // The whole leg turns as its sole should, so that a planted one does not twist.
                let turn = self.heading(target.sole * self.axis_in_sole) * self.heading(target.knee_axis).conjugate();
                let solve = |rotation: Quat| {
                    let end = target.ankle + tip.rolled(&self.shape, rotation, target.sole);
                    long.solve(&leg, end, turn * target.knee_axis, 0.0)
                };
                (1..ROLLING_ROUNDS).fold(solve(leg.last_rotation()), |last, _| solve(last.turn() * leg.last_rotation()))
            }
        };
        let last = long.write(pose, pelvis, &leg, &solution);
        Bent { above_foot: above_foot.map(|frame| frame.turned(solution.turn())), ankle: solution.end(), last }
    }
}

/// A leg that has been bent, before its foot is turned.
struct Bent {
    /// Only its rotation has been brought up to date.
    above_foot: Option<Frame>,
    ankle: Vec3,
    last: Frame,
}

/// The frames of a joint's parent and of the joint, given that of an ancestor.
#[inline(always)]
pub(in crate::rig) fn descend(pose: &Pose, (ancestor, frame): (usize, Frame), joint: usize) -> (Frame, Frame) {
    let between = pose.skeleton().parent(joint).filter(|&parent| parent != ancestor);
    let parent = between.map_or(frame, |parent| frame * pose.frame_below(Some(ancestor), parent));
    (parent, parent * pose.local_frame(joint))
}
