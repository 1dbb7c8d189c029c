//! Turns the state of the stages into a pose, and changes nothing.

use glam::Vec3;

use super::Stages;
use crate::body::{BasePose, Corrector, Staged};
use crate::character::drives::Kind;
use crate::character::full_body::Finished;
use crate::math::curve::smoothstep;
use crate::math::{WorldTransform, Yaw, rotation};
use crate::motion::UpdateError;
use crate::rig::Figure;
use crate::settings::FeetMode;
use crate::skeleton::Pose;

/// A foot with this much freedom is eased away from its target on purpose.
const FREED: f32 = 0.05;
/// From this speed on, the hips' plan has already given the feet all that posture allows.
const UNDER_WAY: f32 = 0.3;

impl Stages {
    /// `is_current` says that the stages have come up to this very `root`.
    pub fn solve(
        &self,
        root: &WorldTransform,
        is_current: bool,
        figure: &Figure,
        pose: &mut Pose,
    ) -> Result<(), UpdateError> {
        let offset = if is_current { Default::default() } else { self.motion.moved_to(root, &self.tuning.motion) };
        let corrector = self.corrector(figure, offset).ok_or(UpdateError::NotAdvanced)?;
        match (self.drives.kind, &self.drives.player) {
            (Kind::Gait, _) => corrector.staged.write_gait(&self.drives.gait.carriage, pose),
            (Kind::Graph, Some(player)) => player.write_pose(pose),
            _ => {}
        }
        let model = self.motion.model_frame(root, figure.to_character.scale);
        // A foot that is in the air, or is not being put on the ground, is not short of anything.
        let wanted = |leg: usize| {
            let standing = smoothstep(UNDER_WAY, 0.0, self.motion.speed()) * (1.0 - self.motion.unsteadiness());
            (corrector.target(leg), smoothstep(FREED, 0.0, self.feet.freedom(leg)) * self.feet.weight(leg) * standing)
        };
        let finished = Finished { figure, solver: self.tuning.body.solver, root, model: &model, wanted };
        figure.solvable(pose, |pose| {
            corrector.write(&model, pose);
            if !self.drag.is_empty() && self.tuning.feet.mode == FeetMode::Full {
                self.drag.lift(figure, &model, self.drives.drive(figure).hips.facing, self.feet.most_weight(), pose);
            }
            if self.aiming.is_active() {
                self.aiming.point(figure, &self.motion, &model, self.looking, self.drives.kind == Kind::Gait, pose);
            }
            self.reaching.finish(&finished, pose);
            self.aiming.grip(figure, pose);
        });
        Ok(())
    }

    pub fn aim_again(&self, root: &WorldTransform, figure: &Figure, pose: &mut Pose) {
        if self.aiming.is_active() {
            let model = self.motion.model_frame(root, figure.to_character.scale);
            figure.solvable(pose, |pose| {
                self.aiming.point(figure, &self.motion, &model, self.looking, false, pose);
                self.aiming.grip(figure, pose);
            });
        }
    }

    /// For a root that has moved and turned this far since the stages were advanced.
    #[inline(always)]
    pub fn corrector<'a>(&'a self, figure: &'a Figure, offset: (Vec3, f32)) -> Option<Corrector<'a>> {
        let base = match self.drives.animated() {
            None => BasePose::Gait(&self.drives.gait.carriage),
            Some(animated) if self.drives.kind == Kind::Graph => BasePose::Graph {
                animated,
                held: self.drives.player.as_ref().map_or(0.0, |player| player.chest_held()),
            },
            Some(animated) => BasePose::Host { animated, staged: self.is_staged() },
        };
        self.started.then(|| Corrector::new(self.staged(figure, offset), base, self.looking))
    }

    #[inline(always)]
    fn staged<'a>(&'a self, figure: &'a Figure, (moved, turned): (Vec3, f32)) -> Staged<'a> {
        let Self { tuning, motion, feet, body, knees, drives, .. } = self;
        let (basic, yaw) = ((tuning.feet.mode == FeetMode::Basic).then_some(&self.basic), drives.hips_yaw());
        let facing = if turned == 0.0 { motion.facing } else { Yaw::new(motion.yaw + turned) };
        let rotation = rotation::yaw(motion.yaw + turned);
        Staged {
            figure,
            tuning,
            motion,
            feet,
            body,
            knees,
            basic,
            yaw,
            facing,
            rotation,
            moved,
            turned,
            aiming: self.aiming.weight(),
        }
    }
}
