//! Turns the state of the stages into a pose, and changes nothing.

use glam::Vec3;

use super::Stages;
use crate::body::{Animator, Mending, Posing, Staged};
use crate::character::drives::Kind;
use crate::character::full_body::Finished;
use crate::character::poser::Poser;
use crate::math::WorldTransform;
use crate::math::curve::smoothstep;
use crate::motion::UpdateError;
use crate::rig::Figure;
use crate::settings::FeetMode;
use crate::skeleton::Pose;

/// A foot with this much freedom is eased away from its target on purpose.
const FREED: f32 = 0.05;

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
        let poser = self.poser(figure, offset).ok_or(UpdateError::NotAdvanced)?;
        let model = self.motion.model_frame(root, figure.to_character.scale);
        poser.write(&model, pose);
        // A foot that is in the air, or is not being put on the ground, is not short of anything.
        let wanted =
            |leg: usize| (poser.target(leg), smoothstep(FREED, 0.0, self.feet.freedom(leg)) * self.feet.weight(leg));
        self.reaching.finish(&Finished { figure, solver: self.tuning.body.solver, root, model: &model, wanted }, pose);
        Ok(())
    }

    /// For a root that has moved and turned this far since the stages were advanced.
    pub fn poser<'a>(&'a self, figure: &'a Figure, (moved, turned): (Vec3, f32)) -> Option<Poser<'a>> {
        let Self { tuning, motion, feet, body, drives, .. } = self;
        let (basic, yaw) = ((tuning.feet.mode == FeetMode::Basic).then_some(&self.basic), drives.hips_yaw());
        let staged = Staged { figure, tuning, motion, feet, body, basic, yaw, moved, turned };
        let mending = |animated, animator| Mending { staged, animated, animator, looking: self.looking };
        self.started.then(|| match drives.animated() {
            None => Poser::Gait(Posing { staged, carriage: &drives.gait.carriage }),
            Some(animated) if drives.kind == Kind::Graph => {
                Poser::Animated(mending(animated, Animator::Graph), drives.player.as_deref())
            }
            Some(animated) => Poser::Animated(mending(animated, Animator::Host { staged: self.is_staged() }), None),
        })
    }
}
