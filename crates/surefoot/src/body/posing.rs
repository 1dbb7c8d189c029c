//! Makes a whole pose from the gait and the stages: sway and lean first, and the limit of the legs' reach last.

use glam::{Quat, Vec3};

use super::back::Back;
use super::reach::{self, Span};
use super::staged::{PELVIS_TILT, Staged};
use crate::gait::{Carriage, Hips};
use crate::math::{Frame, Yaw, rotation};
use crate::rig::{FORE, FootTarget, HIND, turn_chain};
use crate::skeleton::Pose;

/// Everything that a procedural pose is made from.
pub(crate) struct Posing<'a> {
    pub staged: Staged<'a>,
    pub carriage: &'a Carriage,
}

/// A trunk in the character's space.
struct Placed<'a> {
    /// The middle of the hips.
    centre: Vec3,
    turn: Quat,
    back: &'a Back<'a>,
}

impl Placed<'_> {
    fn hip(&self, leg: usize) -> Vec3 {
        self.centre + self.turn * self.back.hip(leg)
    }
}

impl Posing<'_> {
    /// `model` is the model's frame in the character's space.
    pub fn write(&self, model: &Frame, pose: &mut Pose) {
        let Staged { figure, tuning, body, .. } = self.staged;
        let joint = figure.anatomy.pelvis;
        pose.copy_from(&figure.relaxed);
        let hips = self.carriage.hips(&tuning.body);
        let (bend, heights) = (self.bend(&hips), self.heights(&hips));
        let back = Back::new(figure, bend);

        let mut trunk = self.place(&hips, &back, heights);
        let limited = reach::limited(heights, self.rooms(&trunk));
        if figure.trunk.build.is_long() {
            trunk = self.place(&hips, &back, limited);
        } else {
            trunk.centre.y += limited[HIND] - heights[HIND];
        }

        let position = trunk.centre + trunk.turn * back.carried(figure.pelvis.position - figure.stance.rest_hips);
        let turn = trunk.turn * back.pelvis_turn();
        let pelvis = Frame { position, ..figure.pelvis.turned(turn) };
        pose.place(joint, &(*model * pose.parent_frame(joint)), pelvis.position, pelvis.rotation);
        turn_chain(&figure.spine[..figure.trunk.back_joints()], pose, bend);
        self.write_torso(turn * rotation::from_vector(bend), pose);
        self.carriage.pose_arms(figure, &tuning.body, self.staged.stoop().x, pose);
        body.tail.write(figure, &tuning.body, pose);
        figure.wings.iter().for_each(|wing| wing.fold(pose, tuning.body.wing_fold * self.carriage.wings_folded()));
        for (leg, limb) in figure.limbs.iter().enumerate() {
            let mut target = self.target(leg);
            target.ankle = self.span(leg, trunk.hip(leg) - target.ankle).ease(target.ankle);
            limb.reach(pose, model, (joint, pelvis), &target);
        }
    }

    /// How far each end could rise.
    pub fn room(&self) -> [f32; 2] {
        let hips = self.carriage.hips(&self.staged.tuning.body);
        let back = Back::new(self.staged.figure, self.bend(&hips));
        self.rooms(&self.place(&hips, &back, self.heights(&hips)))
    }

    /// A hip, before the limit of the legs' reach.
    pub fn hip(&self, leg: usize) -> Vec3 {
        let hips = self.carriage.hips(&self.staged.tuning.body);
        self.place(&hips, &Back::new(self.staged.figure, self.bend(&hips)), self.heights(&hips)).hip(leg)
    }

    #[inline]
    pub fn target(&self, leg: usize) -> FootTarget {
        self.staged.with_basic(leg, self.staged.feet.target(leg))
    }

    #[inline]
    fn span(&self, leg: usize, to_hip: Vec3) -> Span<'_> {
        Span { limb: &self.staged.figure.limbs[leg], to_hip, freedom: self.staged.feet.freedom(leg), own: None }
    }

    fn rooms(&self, placed: &Placed<'_>) -> [f32; 2] {
        let figure = self.staged.figure;
        let span = |leg: usize| self.span(leg, placed.hip(leg) - self.target(leg).ankle);
        let legs = figure.stance.homes.iter().enumerate().map(|(leg, home)| (home.hip.z, span(leg)));
        reach::rooms(&figure.trunk, legs, self.staged.give())
    }

    /// The height of each end, before the limit of the legs' reach.
    fn heights(&self, hips: &Hips) -> [f32; 2] {
        let (carried, basic) = (hips.ends(0.0), self.staged.basic_ends());
        let offsets = self.staged.body.pelvis.offsets(0.0, self.staged.weight());
        [HIND, FORE].map(|end| carried[end] + offsets[end] + basic[end])
    }

    fn bend(&self, hips: &Hips) -> Vec3 {
        hips.bend + Vec3::Y * self.staged.body.pelvis.bend.value
    }

    fn place<'a>(&self, hips: &Hips, back: &'a Back<'a>, heights: [f32; 2]) -> Placed<'a> {
        let trunk = &self.staged.figure.trunk;
        let bearing = self.staged.body.bearing(trunk, self.staged.weight());
        let height = Vec3::Y * trunk.between(heights, 0.0);
        // The hips of a long body are turned by its bend, and it stays in line as a whole.
        let (own, tilt) = if trunk.build.is_long() { (hips.turn.with_y(0.0), 1.0) } else { (hips.turn, PELVIS_TILT) };
        let mut turn = rotation::from_vector(self.staged.tilt() * tilt) * rotation::yaw(hips.yaw + self.staged.turned);
        if trunk.build.is_long() {
            turn *= rotation::about(Vec3::NEG_X, trunk.pitch(heights));
        }
        turn *=
            rotation::from_vector(own + Vec3::Z * bearing.roll + self.staged.stoop() * PELVIS_TILT + self.staged.lie());
        let centre = self.carriage.centre + Yaw::new(hips.yaw) * hips.sway + bearing.shift + height + self.staged.moved;
        Placed { centre, turn, back }
    }

    /// Poses what rises from a pelvis, or from the fore end of a long back, that has the turn `base`.
    fn write_torso(&self, base: Quat, pose: &mut Pose) {
        let Staged { figure, tuning, body, .. } = self.staged;
        let torso = &figure.spine[figure.trunk.back_joints()..];
        let chest = if torso.is_empty() {
            base
        } else {
            self.staged.chest(body.lean.twist(), self.carriage.chest_turn(&tuning.body))
        };
        turn_chain(torso, pose, rotation::to_vector(base.conjugate() * chest));
        self.staged.write_head(chest, 1.0, 1.0, Vec3::X * self.carriage.neck_pitch(figure.trunk.neck_reach), pose);
    }
}
