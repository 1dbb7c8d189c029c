//! Corrects a pose that the host animates.

use super::Character;
use super::drives::{Cue, Kind};
use super::stretch::Call;
use super::undo::Undo;
use crate::ground::Ground;
use crate::motion::{Input, UpdateError, check_pose};
use crate::skeleton::Pose;

impl Character {
    /// As [`Self::update`], but corrects a `pose` that the host has animated for level ground, in place.
    ///
    /// It needs no knowledge of the clip. Contacts are found from the pose, unless [`Input::contacts`] gives them. The
    /// correction is a bounded offset: where the pose and the ground cannot both be kept, the feet slide and the body
    /// stays as it was animated. A pose that is right already comes out as it went in. A joint that the host has not
    /// written since the last call is taken as it came in then, so corrections do not pile up. To jump about in a paused
    /// clip, as an editor does, set [`Input::reset`].
    ///
    /// The first call allocates three poses and the state that follows an animation. No later one allocates.
    ///
    /// ```
    /// # use surefoot::{Character, Input, Pose, WorldTransform, ground::Plane};
    /// # fn frame(hero: &mut Character, pose: &mut Pose, root: WorldTransform) -> Result<(), surefoot::UpdateError> {
    /// // Write the engine's animated joints into `pose` with `Pose::set_local`, then:
    /// hero.correct(1.0 / 60.0, &Input::at(root), &Plane::default(), pose)?;
    /// # Ok(()) }
    /// ```
    #[doc(alias = "FootPlacement")]
    pub fn correct(
        &mut self,
        dt: f32,
        input: &Input<'_>,
        ground: &(impl Ground + ?Sized),
        pose: &mut Pose,
    ) -> Result<(), UpdateError> {
        if self.is_stretched(input) {
            return self.stretched(Call::Correct(pose), dt, input, &ground);
        }
        check_pose(pose, &self.rig)?;
        self.check(dt, input)?;
        if let Some(joint) = pose.first_unusable() {
            return Err(UpdateError::BadPose { joint });
        }
        let (figure, undo) = (self.rig.figure(), self.undo.get_or_insert_with(|| Undo::new(&self.rig)));
        undo.restore(pose);
        let switches = self.stages.drives.kind != Kind::Host
            && self.stages.solve(&self.root, true, figure, &mut undo.after).is_ok();
        if switches {
            self.pacer.show(&mut undo.after);
            undo.switch.apply(&mut undo.after, 1.0);
        }
        (self.stillness, self.root) = (Default::default(), input.root);
        if let Some(dt) = self.pacer.wait(dt, switches || input.reset, &self.detail) {
            let cue = Cue { dt, is_coarse: self.detail.interval > 0.0, input, pose: Some(pose), figure };
            let is_current = self.stages.advance(&cue, &ground, &self.settings);
            if self.detail.posed {
                self.stages.solve(&input.root, is_current, figure, pose)?;
                self.pacer.next_pose(&self.detail).into_iter().for_each(|change| change.set_change(&undo.before, pose));
            }
        } else {
            self.stages.pause();
        }
        if switches {
            undo.switch.start(&undo.after, pose);
        }
        // At a lower rate it is the correction that runs late, over a pose that does not.
        if self.pacer.is_late() {
            self.pacer.show(&mut undo.after);
            pose.copy_from(&undo.before);
            pose.apply_change(&undo.after, 1.0);
        }
        undo.switch.advance(dt, input.reset);
        undo.switch.apply(pose, input.weight.clamp(0.0, 1.0) * f32::from(self.detail.posed));
        undo.after.copy_from(pose);
        Ok(())
    }

    /// The rate at which the host's animation would suit the root's speed and the slope, given the rate that it plays at
    /// now in [`Input::play_rate`]. It is from 0.5 to 2, changes smoothly, and is 1 unless a walk or a run is being corrected.
    ///
    /// [`Self::correct`] keeps the posture at any rate. At this one the feet need not skid or leave the ground early.
    pub fn suited_play_rate(&self) -> f32 {
        self.stages
            .drives
            .animated()
            .filter(|_| self.stages.drives.kind == Kind::Host)
            .map_or(1.0, |animated| animated.pace.suited())
    }
}
