//! Basic foot IK in a character, and the change between that and the feet stage.

use glam::Vec3;

use super::Stages;
use crate::ground::Ground;
use crate::math::Yaw;
use crate::motion::Sensor;
use crate::rig::Figure;
use crate::settings::FeetMode;

impl Stages {
    /// Passes the ground's height between basic feet and the feet stage, so that a change of mode does not pop.
    pub(super) fn hand_over(&mut self, from_basic: bool, figure: &Figure) {
        let pelvis_before = self.basic.pelvis(figure, |_| 1.0);
        for leg in 0..figure.limbs.len() {
            let taken = if from_basic { (0.0, Vec3::Y) } else { self.feet.ground_under(leg) };
            let (height, normal) = self.basic.exchange(leg, taken);
            self.feet.raise(leg, height - taken.0, normal);
        }
        self.body.stay_behind(Vec3::Y * (self.basic.pelvis(figure, |_| 1.0) - pelvis_before));
    }

    pub(super) fn step_basic(&mut self, dt: f32, ground: &dyn Ground, figure: &Figure) {
        let (tuning, yaw) =
            (&self.tuning.feet, if self.is_staged() { self.drives.hips_yaw() } else { self.motion.yaw });
        self.basic.fade(dt, self.motion.air.airborne, tuning);
        if tuning.mode == FeetMode::Basic {
            let sensor = Sensor { ground: Some(ground), space: &self.motion.space, tuning, log: self.traces.log() };
            let mut carrier = None;
            for leg in 0..figure.limbs.len() {
                let ankle = match self.drives.animated().filter(|_| !self.is_staged()) {
                    Some(animated) => Yaw::new(yaw) * animated.foot(leg).ankle,
                    None => self.feet.target(leg).ankle,
                };
                let under = self.basic.trace(dt, &sensor, leg, ankle, yaw).filter(|_| self.feet.is_planted(leg));
                carrier = under.or(carrier);
            }
            if let Some(carrier) = carrier.filter(|&carrier| carrier != self.motion.carrier.id) {
                self.motion.carrier = sensor.surface(carrier);
            }
        }
    }
}
