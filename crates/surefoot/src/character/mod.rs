//! The whole job in one call.

mod builder;
mod correct;
mod crowd;
mod debug;
mod detail;
mod drives;
mod full_body;
mod notes;
mod pacer;
mod stages;
mod stretch;
mod switch;
mod undo;

use std::sync::Arc;

pub use builder::{CharacterBuilder, CharacterError};
pub use crowd::{Crowd, CrowdError, Member};
pub use debug::DebugShape;
pub use detail::Detail;
use detail::Stillness;
use drives::{Cue, Kind};
use full_body::Reaching;
pub use notes::Note;
use notes::Notes;
use pacer::Pacer;
use stages::Stages;
use stretch::{Call, Stretch};
use undo::Undo;

use crate::body::check_aim;
use crate::feet::Footstep;
use crate::graph::Player;
use crate::ground::Ground;
use crate::math::WorldTransform;
use crate::motion::{BodyOffset, Input, Locomotion, UpdateError, check_pose};
use crate::rig::Rig;
use crate::settings::{Settings, SettingsError, Style, Styling};
use crate::skeleton::Pose;

/// One walking character: the small state that belongs to it alone. A clone carries on exactly as the original would.
///
/// An update never panics, and allocates nothing but in the first call of [`Self::correct`]. The same inputs and hits give
/// the same bits.
#[derive(Clone, Debug)]
pub struct Character {
    rig: Rig,
    settings: Arc<Settings>,
    stages: Stages,
    undo: Option<Box<Undo>>,
    detail: Detail,
    pacer: Pacer,
    stillness: Stillness,
    notes: Notes,
    stretch: Stretch,
    /// That of the last update.
    root: WorldTransform,
}

impl Character {
    /// Starts to build a character. Nothing but the rig is needed.
    pub fn builder(rig: &Rig) -> CharacterBuilder<'_> {
        CharacterBuilder::new(rig)
    }

    /// Lives through `dt` seconds that end with the root where `input` says, and writes the whole of `pose`.
    ///
    /// The first update starts settled. After an error, the character and the pose are as they were.
    pub fn update(
        &mut self,
        dt: f32,
        input: &Input<'_>,
        ground: &(impl Ground + ?Sized),
        pose: &mut Pose,
    ) -> Result<(), UpdateError> {
        if self.is_stretched(input) {
            return self.stretched(Call::Update(pose), dt, input, &ground);
        }
        check_pose(pose, &self.rig)?;
        self.check(dt, input)?;
        let switches = self.stages.drives.kind == Kind::Host;
        if let Some(dt) = self.pacer.wait(dt, switches || input.reset, &self.detail) {
            let (figure, is_coarse) = (self.rig.figure(), self.detail.interval > 0.0);
            let cue = Cue { dt, is_coarse, input, pose: None, figure };
            let is_current = self.stages.advance(&cue, &ground, &self.settings);
            if self.detail.posed {
                let pose = self.pacer.next_pose(&self.detail).unwrap_or(pose);
                self.stages.solve(&input.root, is_current, figure, pose)?;
            }
        } else {
            self.stages.pause();
        }
        self.ease_switch(dt, input, switches)?;
        if self.detail.posed {
            self.pacer.show(pose);
            self.undo.iter().for_each(|undo| undo.switch.apply(pose, 1.0));
            self.still_minor_joints(dt, pose);
        }
        Ok(())
    }

    /// The first half of [`Self::update`]: it decides, probes and makes footsteps. A server can stop there.
    pub fn advance(&mut self, dt: f32, input: &Input<'_>, ground: &(impl Ground + ?Sized)) -> Result<(), UpdateError> {
        if self.is_stretched(input) {
            return self.stretched(Call::Advance, dt, input, &ground);
        }
        self.check(dt, input)?;
        let switches = self.stages.drives.kind == Kind::Host;
        self.stillness = Stillness::default();
        let cue = Cue { dt: self.pacer.catch_up(dt), is_coarse: false, input, pose: None, figure: self.rig.figure() };
        self.stages.advance(&cue, &ground, &self.settings);
        self.ease_switch(dt, input, switches)
    }

    /// After the stages have been advanced under the character's own drive, which it `switches` to from the host's.
    fn ease_switch(&mut self, dt: f32, input: &Input<'_>, switches: bool) -> Result<(), UpdateError> {
        self.root = input.root;
        let Some(undo) = &mut self.undo else { return Ok(()) };
        if switches {
            self.stages.solve(&input.root, false, self.rig.figure(), &mut undo.before)?;
            undo.switch.start(&undo.after, &undo.before);
            undo.after.copy_from(&undo.before);
        }
        undo.switch.advance(dt, input.reset);
        Ok(())
    }

    /// The second half of [`Self::update`]: it writes the whole of `pose` for a model at `root`.
    ///
    /// If the root has moved since [`Self::advance`], the body goes with it and the feet stay where they are. After
    /// [`Self::correct`] it corrects that call's pose again; write it to another `pose` than the one that the host animates.
    pub fn solve(&self, root: WorldTransform, pose: &mut Pose) -> Result<(), UpdateError> {
        check_pose(pose, &self.rig)?;
        Input::at(root).check(0.0, None)?;
        if let Some(undo) = self.undo.as_ref().filter(|_| self.stages.drives.kind == Kind::Host) {
            pose.copy_from(&undo.before);
        }
        self.stages.solve(&root, false, self.rig.figure(), pose)?;
        self.undo.iter().for_each(|undo| undo.switch.apply(pose, self.stages.feet.most_weight()));
        self.fit_stretch(pose);
        Ok(())
    }

    /// Serves any aim and grip in a `pose` whose upper body has been animated since the update.
    pub(crate) fn aim_again(&self, root: &WorldTransform, pose: &mut Pose) {
        self.stages.aim_again(root, self.rig.figure(), pose);
    }

    /// The lifts and touchdowns of the last update.
    pub fn footsteps(&self) -> &[Footstep] {
        self.stages.feet.footsteps()
    }

    /// Whether a foot bears weight. False for a leg that the rig does not have.
    pub fn is_planted(&self, leg: usize) -> bool {
        leg < self.rig.figure().limbs.len() && self.stages.feet.is_planted(leg)
    }

    /// Its place in its graph, if it has one: the state, and the clip events and root motion of the last update.
    pub fn player(&self) -> Option<&Player> {
        self.stages.drives.player.as_deref()
    }

    /// The same, to set parameters and start actions. The character advances it.
    pub fn player_mut(&mut self) -> Option<&mut Player> {
        self.stages.drives.player.as_deref_mut()
    }

    /// How it is moving.
    pub fn locomotion(&self) -> Locomotion {
        self.stages.locomotion()
    }

    /// How far the body is from the root that it follows, for whatever should go with the body: a shadow, a camera.
    pub fn body_offset(&self) -> BodyOffset {
        let (space, to_root) = (&self.stages.motion.space, self.stages.motion.frame.to_root);
        BodyOffset {
            translation: (space.direction_to_world(-to_root.linear) * space.size).into(),
            yaw: -to_root.angular,
        }
    }

    /// How much of the correction for the ground is in force: it fades to 0 in the air, and back to 1 on landing.
    pub fn ground_weight(&self) -> f32 {
        self.stages.basic.presence
    }

    /// Call this when the host has added `offset` to every position in its world, `ground` included.
    pub fn shift_origin(&mut self, offset: [f64; 3], ground: &(impl Ground + ?Sized)) -> Result<(), UpdateError> {
        if !crate::math::is_in_world(offset.into()) {
            return Err(UpdateError::BadInput { field: "offset", expected: "finite and within 1e12 m" });
        }
        self.stages.shift_origin(offset.into(), &ground);
        Ok(())
    }

    /// The rig that it was built on.
    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// Its settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes its settings without breaking its stride. [`Settings::rig`] has no effect here: it is for building a rig.
    pub fn set_settings(&mut self, settings: impl Into<Arc<Settings>>) -> Result<(), SettingsError> {
        let settings = settings.into();
        settings.validate_for(self.rig.figure().limbs.len())?;
        Reaching::check_settings(&settings, self.rig.figure())?;
        self.stages.retune(&settings, self.rig.figure());
        self.settings = settings;
        self.notes.reconsider();
        Ok(())
    }

    /// Blends in these styles, each by a weight from 0 to 1, in place of any before. The change takes about a stride,
    /// unless it comes before the first update or a reset. It may be called on every frame; only the first call allocates.
    pub fn set_styles<'a>(&mut self, styles: impl IntoIterator<Item = (&'a Style, f32)>) -> Result<(), UpdateError> {
        let refusal = UpdateError::BadInput { field: "styles", expected: "of weights from 0 to 1" };
        let blend = Styling::blend(styles).ok_or(refusal)?;
        self.stages.styling.get_or_insert_with(Styling::new).aim(blend);
        Ok(())
    }

    /// Pushes the body at a `joint`, by a `velocity` in the world's axes. It gives way, steps if it must, and comes back
    /// to its root, which is not moved. For a person 0.5 m/s is a nudge, 1.5 takes a step and 4 is a stagger.
    #[doc(alias("HitReaction", "push"))]
    pub fn shove(&mut self, joint: usize, velocity: [f32; 3]) -> Result<(), UpdateError> {
        if joint >= self.rig.skeleton().len() {
            return Err(UpdateError::BadInput { field: "joint", expected: "an index into the skeleton" });
        }
        if !(0.0..1e6).contains(&glam::Vec3::from(velocity).length()) {
            return Err(UpdateError::BadInput { field: "velocity", expected: "finite and under 1e6" });
        }
        self.stages.shove(joint, velocity.into(), self.rig.figure());
        Ok(())
    }

    fn check(&mut self, dt: f32, input: &Input<'_>) -> Result<(), UpdateError> {
        let figure = self.rig.figure();
        input.check(dt, Some(figure.limbs.len()))?;
        if input.aim.is_some() || input.grip.is_some() {
            check_aim(input, figure)?;
        }
        Reaching::check(input, figure)?;
        self.notes.see(input);
        Ok(())
    }
}
