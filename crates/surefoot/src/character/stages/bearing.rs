//! What a game adds to any drive: styles, variety, a crouch and shoves.

use glam::Vec3;

use super::Stages;
use crate::body::Bearer;
use crate::character::drives::{Cue, Kind};
use crate::math::level;
use crate::rig::Figure;
use crate::settings::{FeetMode, Settings, Tuning, Variety};

impl Stages {
    /// Resolves the settings for its size, styles, seed and level of detail.
    pub fn retune(&mut self, settings: &Settings, figure: &Figure) {
        let was_basic = self.tuning.feet.mode == FeetMode::Basic;
        self.motion.schedule.disturb();
        self.tuning = Tuning::for_figure(settings, self.size, figure);
        self.styling.iter().for_each(|styling| styling.apply(&mut self.tuning));
        self.variety = Variety::draw(if self.drives.kind == Kind::Host { 0 } else { self.seed }, &mut self.tuning);
        if self.basic_feet && self.tuning.feet.mode == FeetMode::Full {
            self.tuning.feet.mode = FeetMode::Basic;
        }
        if was_basic != (self.tuning.feet.mode == FeetMode::Basic) {
            self.hand_over(was_basic, figure);
        }
        self.set_targets(figure);
    }

    /// Lets a change of style go on. Returns whether there is one.
    #[inline]
    pub(super) fn follow_styles(&mut self, dt: Option<f32>) -> bool {
        let changing = self.styling.as_mut().filter(|styling| !styling.is_settled);
        changing.map(|styling| styling.follow(dt)).is_some()
    }

    /// An infinite `dt` settles at once.
    #[inline]
    pub(super) fn follow_posture(&mut self, dt: f32, cue: &Cue<'_>) {
        let Cue { input, figure, .. } = *cue;
        let animated = self.drives.animated();
        if self.body.posture.is_idle(&self.tuning, input.crouch > 0.0) {
            return;
        }
        let lame = usize::from(self.tuning.gait.limp < 0.0);
        let leans = self.feet.is_planted(lame) && !self.feet.is_planted(lame ^ 1);
        let hips = self.drives.drive(figure).hips;
        let bearer = Bearer {
            figure,
            tuning: &self.tuning,
            facing: hips.facing,
            crouch: input.crouch.clamp(0.0, 1.0),
            posed_height: animated.map(|animated| animated.height()),
            weight: cue.weight(),
            on_lame: hips.moving * f32::from(leans),
        };
        self.body.posture.update(dt, &bearer);
    }

    /// `velocity` is in the world.
    pub fn shove(&mut self, joint: usize, velocity: Vec3, figure: &Figure) {
        let velocity = self.motion.space.direction_to_local(velocity) / self.motion.space.tempo();
        let taken = self.motion.frame.take_shove(level(velocity));
        let at = figure.frame_in(&figure.relaxed, joint).position - figure.stance.rest_hips;
        self.body.shove(self.motion.facing * at, taken.with_y(velocity.y), figure);
        self.motion.schedule.disturb();
    }
}
