//! The usual foot IK: one trace a foot, an eased height, and a dropped pelvis.

use glam::{Quat, Vec3};

use super::fit::limited;
use crate::ground::{Ground, SurfaceId};
use crate::math::{Ease, Incline, level, rotation};
use crate::motion::{Input, Motion, Sensor, UpdateError, check_pose};
use crate::rig::{Figure, FootTarget, Rig};
use crate::settings::{FeetTuning, Settings, SettingsError, Tuning};
use crate::skeleton::Pose;

/// The trace is this far ahead of the ankle, and starts at this share of `feet.probe_above`: 30 cm.
const TRACE_LEAD: f32 = 0.05;
const TRACE_ABOVE: f32 = 0.6;
const EASE: Ease = Ease::new(15.0, 15.0);

/// How far the ground under each foot is from the root's level, and how it is tipped.
#[derive(Clone, Debug)]
pub(crate) struct Offsets {
    legs: Vec<(f32, Vec3)>,
    /// The share of the correction that is in force: it fades out in the air.
    pub presence: f32,
}

impl Offsets {
    pub fn new(legs: usize) -> Self {
        Self { legs: vec![(0.0, Vec3::Y); legs], presence: 1.0 }
    }

    /// Replaces one leg's height and tilt, and returns what they were.
    pub fn exchange(&mut self, leg: usize, ground: (f32, Vec3)) -> (f32, Vec3) {
        std::mem::replace(&mut self.legs[leg], ground)
    }

    /// An infinite `dt` settles at once.
    pub fn fade(&mut self, dt: f32, airborne: bool, tuning: &FeetTuning) {
        self.presence = Ease::new(tuning.fade_in, tuning.fade_out).step(self.presence, f32::from(!airborne), dt);
    }

    /// Returns what is under the foot.
    pub fn trace(&mut self, dt: f32, sensor: &Sensor<'_>, leg: usize, ankle: Vec3, yaw: f32) -> Option<SurfaceId> {
        let (point, tuning) = (level(ankle) + rotation::heading(yaw) * TRACE_LEAD, sensor.tuning);
        let ground = sensor.down(point, TRACE_ABOVE * tuning.probe_above, tuning.probe_below);
        let (height, normal) = ground.filter(|ground| sensor.is_walkable(ground)).map_or((0.0, Vec3::Y), |ground| {
            (ground.point.y + ground.rise(ankle - point), limited(sensor, ground.normal, rotation::yaw(yaw)))
        });
        let (share, (own_height, own_normal)) = (EASE.step(0.0, 1.0, dt), &mut self.legs[leg]);
        *own_height += (height - *own_height) * share;
        *own_normal = own_normal.lerp(normal, share);
        ground.map(|ground| ground.surface)
    }

    /// How far the middle of the hips moves.
    pub fn pelvis(&self, figure: &Figure, weight: impl Fn(usize) -> f32) -> f32 {
        figure.trunk.between(self.ends(figure, weight), 0.0)
    }

    /// How far the hind end and the fore end move: with the slope between them, and down to the lowest foot.
    pub fn ends(&self, figure: &Figure, weight: impl Fn(usize) -> f32) -> [f32; 2] {
        let feet = self.legs.iter().zip(&figure.limbs).zip(&figure.stance.homes).enumerate();
        let feet = feet.map(|(leg, (((height, normal), limb), home))| {
            let height = height + (normal.y - 1.0) * limb.shape.rocker.ankle_height;
            Vec3::new(0.0, height * weight(leg) * self.presence, home.standing.z)
        });
        let slope = if figure.trunk.build.is_long() { Incline::through(feet.clone()).gradient.z } else { 0.0 };
        let lowest = feet.map(|foot| foot.y - slope * foot.z).fold(f32::INFINITY, f32::min);
        figure.trunk.ends.map(|ahead| lowest + slope * ahead)
    }

    /// Raises a foot to its ground and tips it about the point under its ankle.
    pub fn apply(&self, figure: &Figure, leg: usize, weight: f32, target: &mut FootTarget) {
        let ((height, normal), weight) = (self.legs[leg], weight * self.presence);
        let tip = rotation::mix(Quat::IDENTITY, rotation::between(Vec3::Y, normal), weight);
        let to_ankle = Vec3::Y * figure.limbs[leg].shape.rocker.ankle_height;
        target.ankle += Vec3::Y * height * weight + tip * to_ankle - to_ankle;
        target.sole = tip * target.sole;
    }
}

/// The foot IK that most games have, for any pose: the cheap level of detail, and the baseline to beat.
///
/// It has no locks and no look ahead, so feet slide as the pose does and sink into stairs. A
/// [`Character`](crate::Character) does the same when `feet.mode` is `basic`.
#[derive(Clone, Debug)]
#[doc(alias = "FootIK")]
pub struct BasicFeet {
    rig: Rig,
    settings: Settings,
    offsets: Offsets,
    targets: Vec<Option<FootTarget>>,
    started: bool,
}

impl BasicFeet {
    /// For poses of `rig`.
    pub fn new(rig: &Rig, settings: &Settings) -> Result<Self, SettingsError> {
        settings.validate()?;
        let legs = rig.anatomy().legs.len();
        let (offsets, targets) = (Offsets::new(legs), vec![None; legs]);
        Ok(Self { rig: rig.clone(), settings: settings.clone(), offsets, targets, started: false })
    }

    /// Adapts `pose`, which was made for level ground, to the real ground. Pass a fresh pose each frame.
    ///
    /// It fades out while [`Input::grounded`] is false.
    pub fn apply(
        &mut self,
        dt: f32,
        input: &Input<'_>,
        ground: &(impl Ground + ?Sized),
        pose: &mut Pose,
    ) -> Result<(), UpdateError> {
        let figure = self.rig.figure();
        input.check(dt, Some(figure.limbs.len()))?;
        check_pose(pose, &self.rig)?;
        let size = input.size(figure.leg_length);
        let tuning = Tuning::new(&self.settings, size);
        let motion = Motion::new(input, figure.to_character.rotation, size, &tuning.motion);
        let sensor = Sensor { ground: Some(&ground), space: &motion.space, tuning: &tuning.feet, log: None };
        let settled = std::mem::replace(&mut self.started, true) && !input.reset;
        let dt = if settled { dt / motion.space.tempo() } else { f32::INFINITY };
        self.offsets.fade(dt, input.grounded == Some(false), &tuning.feet);

        // The pose stands on the model's own origin, wherever the root is above the ground.
        let model = motion.model_frame(&input.root, figure.to_character.scale);
        let weight = |leg: usize| input.leg_weight(leg);
        for (leg, limb) in figure.limbs.iter().enumerate() {
            let mut target = limb.target_in(pose, &model);
            self.offsets.trace(dt, &sensor, leg, target.ankle, 0.0);
            self.offsets.apply(figure, leg, weight(leg), &mut target);
            target.ankle -= model.position;
            self.targets[leg] = Some(target);
        }
        if (0..figure.limbs.len()).all(|leg| weight(leg) * self.offsets.presence < 1e-4) && model.position == Vec3::ZERO
        {
            return Ok(());
        }
        figure.solvable(pose, |pose| {
            let joint = figure.anatomy.pelvis;
            let (above, mut pelvis) = (model * pose.parent_frame(joint), model * pose.model_frame(joint));
            let (ends, middle) = (self.offsets.ends(figure, weight), model.position + figure.stance.rest_hips);
            let pitch = rotation::about(Vec3::NEG_X, figure.trunk.pitch(ends));
            let pitched = middle + pitch * (pelvis.position - middle);
            pelvis.position = pitched + Vec3::Y * figure.trunk.between(ends, 0.0) - model.position;
            pelvis = pelvis.turned(pitch);
            pose.place(joint, &above, pelvis.position, pelvis.rotation);
            for (limb, target) in figure.limbs.iter().zip(self.targets.iter().flatten()) {
                limb.reach(pose, &model, (joint, pelvis), target);
            }
        });
        Ok(())
    }
}
