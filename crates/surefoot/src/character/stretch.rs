//! Updates of a model that is scaled unevenly: each is an even update, whose legs are then fitted to the stretch.

use glam::{DVec3, Vec3};

use super::Character;
use super::drives::Kind;
use super::undo::Undo;
use crate::ground::Ground;
use crate::ik::Effector;
use crate::math::Ease;
use crate::motion::{Input, UpdateError, check_pose};
use crate::rig::keep_feet;
use crate::settings::FeetMode;
use crate::skeleton::Pose;

/// Scales that differ by less than this share are the same but for rounding.
const EVEN: f32 = 1e-4;
/// How the even model follows the height of the true one. Any quicker, and a squash would drag its planted feet.
const GROWING: Ease = Ease::new(2.0, 2.0);
/// A model that is suddenly this many times taller or shorter has been resized, and not squashed.
const MAX_SQUASH: f32 = 2.0;

/// What a character keeps of its model's uneven scale.
#[derive(Clone, Debug, Default)]
pub(super) struct Stretch {
    /// The even scale that the last update was solved for, or 0 before the first.
    scale: f32,
    /// The scale of each axis over that. None while they are all the same.
    ratios: Option<Vec3>,
    /// The last corrected pose, before and after it was fitted.
    undo: Option<Box<Undo>>,
}

/// One of a character's updates, with its pose.
pub(super) enum Call<'a> {
    Advance,
    Update(&'a mut Pose),
    Correct(&'a mut Pose),
}

impl Character {
    /// Makes a `call` whose `input` has a scale for each axis, or whose pose was corrected under one.
    #[cold]
    pub(super) fn stretched(
        &mut self,
        call: Call<'_>,
        dt: f32,
        input: &Input<'_>,
        ground: &dyn Ground,
    ) -> Result<(), UpdateError> {
        let scales = input.axis_scales.unwrap_or(Vec3::splat(input.scale));
        if !scales.to_array().iter().all(|scale| (1e-9..1e9).contains(scale)) {
            return Err(UpdateError::BadInput { field: "scale", expected: "between 1e-9 and 1e9 on every axis" });
        }
        let (height, last) = ((scales * Vec3::from(self.rig.anatomy().up)).length(), self.stretch.scale);
        let growth = if input.reset { 0.0 } else { last / height };
        let is_squashed = (1.0 / MAX_SQUASH..MAX_SQUASH).contains(&growth) && (growth - 1.0).abs() > EVEN;
        let scale = if is_squashed && dt >= 0.0 { GROWING.step(last, height, dt) } else { height };
        let ratios = Some(scales / scale).filter(|ratios| !ratios.abs_diff_eq(Vec3::ONE, EVEN));

        let (mut even, mut effectors) = (*input, [Effector::hold(0); Input::MAX_EFFECTORS]);
        (even.scale, even.axis_scales) = (scale, None);
        if let Some(ratios) = ratios.filter(|_| input.effectors.len() <= effectors.len()) {
            let unstretched =
                |point| input.root.to_world((DVec3::from(input.root.to_local(point)) / ratios.as_dvec3()).into());
            for (effector, given) in effectors.iter_mut().zip(input.effectors) {
                *effector = *given;
                effector.position = given.position.map(unstretched);
            }
            even.effectors = &effectors[..input.effectors.len()];
            even.aim.iter_mut().for_each(|aim| aim.point = unstretched(aim.point.into()).into());
            even.look_at = input.look_at.map(|point| unstretched(point.into()).into());
        }

        self.check(dt, &even)?;
        if let Call::Update(pose) | Call::Correct(pose) = &call {
            check_pose(pose, &self.rig)?;
        }
        if let Call::Correct(pose) = &call
            && let Some(joint) = pose.first_unusable()
        {
            return Err(UpdateError::BadPose { joint });
        }

        let mut undo = std::mem::take(&mut self.stretch).undo;
        match call {
            Call::Advance => self.advance(dt, &even, ground)?,
            Call::Update(pose) => {
                self.update(dt, &even, ground, pose)?;
                self.stretch.ratios = ratios;
                if self.detail.posed {
                    self.fit_stretch(pose);
                }
            }
            Call::Correct(pose) => {
                undo.iter_mut().for_each(|undo| undo.restore(pose));
                self.correct(dt, &even, ground, pose)?;
                self.stretch.ratios = ratios;
                if ratios.is_some() && self.detail.posed {
                    let undo = self.stretch.undo.insert(undo.unwrap_or_else(|| Undo::new(&self.rig)));
                    undo.before.copy_from(pose);
                    self.fit_stretch(pose);
                    self.stretch.undo.iter_mut().for_each(|undo| undo.after.copy_from(pose));
                }
            }
        }
        (self.stretch.scale, self.stretch.ratios) = (scale, ratios);
        Ok(())
    }

    /// Whether an update must go through [`Self::stretched`].
    #[inline]
    pub(super) fn is_stretched(&mut self, input: &Input<'_>) -> bool {
        let is_stretched = input.axis_scales.is_some() || self.stretch.ratios.is_some();
        if !is_stretched {
            self.stretch.scale = input.scale;
        }
        is_stretched
    }

    pub(super) fn fit_stretch(&self, pose: &mut Pose) {
        let Some(ratios) = self.stretch.ratios else { return };
        // The host's pose is its own wherever the feet are not being placed.
        let weight = |leg: usize| match self.stages.drives.kind {
            Kind::Host if self.settings.feet.mode == Some(FeetMode::Off) => 0.0,
            Kind::Host => self.stages.feet.weight(leg),
            _ => 1.0,
        };
        self.rig.figure().jointed(pose, |pose| keep_feet(self.rig.jointed().figure(), ratios, &weight, pose));
    }
}
