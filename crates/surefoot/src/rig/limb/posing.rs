//! Bends one leg to its target.

use glam::{Quat, Vec3, Vec3A};

use super::{Descents, FootTarget, Limb, Start};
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
        let softened = self.soft_sole.map(|in_knee| self.learn_drag(pose, pelvis, target, in_knee));
        let target = softened.as_ref().unwrap_or(target);
        let Bent { above_foot, ankle, last } = self.bend(pose, pelvis, target);
        let foot_rotation = target.sole * self.shape.rotation;
        match (above_foot, self.detached) {
            (Some(above_foot), _) => {
                pose.orient_locally(self.descents.foot.end, above_foot.conjugate() * foot_rotation)
            }
            (None, Some(foot)) => {
                let (above_foot, carried) = (*model * pose.parent_frame(self.foot), last * foot);
                let foot = if self.has_foot() { (ankle, foot_rotation) } else { (carried.position, carried.rotation) };
                pose.place(self.foot, &above_foot, foot.0, foot.1);
            }
            (None, None) => {}
        }
        if let Some(toes) = self.toes.as_ref().filter(|_| target.toe_bend != 0.0) {
            toes.bend(pose, target.toe_bend);
        }
        self.place_markers(pose);
    }

    /// The shin drags a soft sole, so the leg is bent once to learn where the shin will be. Returns the target for that.
    #[inline(never)]
    fn learn_drag(&self, pose: &mut Pose, pelvis: (usize, Frame), target: &FootTarget, in_knee: Quat) -> FootTarget {
        let toe_bend = self.toe_bend_in(pose) + target.toe_bend;
        let shin = pelvis.1.rotation * pose.frame_below(Some(pelvis.0), self.knee).rotation;
        let shin = self.bend(pose, pelvis, &self.soften(target, shin * in_knee, toe_bend)).last.rotation;
        self.soften(target, shin * in_knee, toe_bend)
    }

    #[inline(always)]
    fn bend(&self, pose: &mut Pose, pelvis: (usize, Frame), target: &FootTarget) -> Bent {
        match &self.long {
            None if !self.has_bones => Bent { above_foot: None, ankle: target.ankle, last: Frame::IDENTITY },
            None => self.bend_knee(pose, pelvis, target),
            Some(long) => self.bend_long(long, pose, pelvis, target),
        }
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

    /// Where the leg ends in the knee's space, and the rotation of its foot's parent there if that is part of the leg.
    #[inline(always)]
    fn end(&self, pose: &Pose) -> (Vec3, Option<Quat>) {
        match self.tip.as_ref().map(|tip| tip.place).or(self.detached.map(|foot| foot.position)) {
            Some(end) => (end, None),
            None => {
                let foot = pose.local_frame(self.descents.foot.end).position;
                let carrier = self.descents.foot.carrier(pose);
                carrier.map_or((foot, Some(Quat::IDENTITY)), |carrier| (carrier.point(foot), Some(carrier.rotation)))
            }
        }
    }

    /// It is solved along the hip joint's own axes, where the least has to be turned.
    #[inline(always)]
    fn bend_knee(&self, pose: &mut Pose, pelvis: (usize, Frame), target: &FootTarget) -> Bent {
        let Descents { hip: to_hip, knee: to_knee, .. } = &self.descents;
        let own = pose.local_frame(to_hip.end);
        let hip = to_hip.parent(pelvis.1, pose) * own;
        let knee = to_knee.frame(pose);
        let (end, above_foot) = self.end(pose);
        let hinge = Hinge {
            upper: Vec3A::from(knee.position) * hip.scale,
            lower: turned(knee.rotation, Vec3A::from(end) * (knee.scale * hip.scale)),
            axis: self.axis_in_hip.into(),
        };
        let unturned = |vector: Vec3A| turned(hip.rotation.conjugate(), vector);
        let mut to_ankle = unturned(Vec3A::from(target.ankle) - Vec3A::from(hip.position));
        let (most, square) = (self.length - target.reserve, to_ankle.length_squared());
        if target.reserve > 0.0 && square > most * most {
            to_ankle *= most / square.sqrt();
        }
        let bent = if target.start == Start::Rest { hinge } else { hinge.as_bent(to_ankle) };
        let turns = bent.solve(to_ankle, hinge.axis, unturned(target.knee_axis.into()));
        let thigh = if target.is_hinged { hinge.realigned(turns) } else { turns.upper };
        let shin = turns.lower * knee.rotation;
        pose.orient_locally(to_hip.end, own.rotation * thigh);
        let mut last = Frame { rotation: hip.rotation * shin, scale: hip.scale * knee.scale, ..hip };
        // Only what does not hang from the leg needs to know where that has gone.
        if above_foot.is_none() {
            last.position += Vec3::from(turned(hip.rotation * turns.upper, hinge.upper));
        }
        let parent = to_knee.carrier(pose).map_or(thigh, |carrier| thigh * carrier.rotation);
        pose.orient_locally(to_knee.end, parent.conjugate() * shin);
        Bent { above_foot: above_foot.map(|carrier| last.rotation * carrier), ankle: last.point(end), last }
    }

    #[inline(never)]
    fn bend_long(&self, long: &LongLeg, pose: &mut Pose, pelvis: (usize, Frame), target: &FootTarget) -> Bent {
        let mut above_foot = None;
        let mut read = |pose: &Pose| {
            long.posed(pose, pelvis, |last| {
                let (end, carrier) = self.end(pose);
                above_foot = carrier.map(|carrier| last.rotation * carrier);
                last.point(end)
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
        let last = long.write(pose, &leg, &solution);
        Bent { above_foot: above_foot.map(|rotation| solution.turn() * rotation), ankle: solution.end(), last }
    }
}

/// A leg that has been bent, before its foot is turned.
struct Bent {
    /// The rotation of the foot's parent, if that is part of the leg. The two places then are not worked out.
    above_foot: Option<Quat>,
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
