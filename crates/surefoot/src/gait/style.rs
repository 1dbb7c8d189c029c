//! The shape of a step: how the foot rolls, and how high it is lifted.

use glam::Vec3;

use super::Placement;
use super::manner::{Roll, Tread};
use crate::math::curve::{bump, mix, smoothstep};

use crate::rig::FootShape;

/// The speed at which a foot has its full roll.
const CAPTURED_SPEED: f32 = 1.3;
/// A person's foot, from end to end. A longer one raises its toes less.
const USUAL_LENGTH: f32 = 0.32;

pub(super) struct Style {
    roll: Roll,
    /// How much farther the toes drop early in the swing.
    follow_through: f32,
    /// The shares of the swing for which they do, and after which they start to come level.
    flip_lasts: f32,
    trails: f32,
    spare: f32,
    longest: f32,
    easy_swing: f32,
    striding: f32,
    run: f32,
    lift: f32,

    /// A runner's heel is kicked up and back.
    kick: Vec3,
}

impl Style {
    /// `length` is that of the legs. The steeper the ground, the less a swing can be skimped.
    pub fn new(placement: &Placement<'_>, tread: &Tread, length: f32, steepness: f32) -> Self {
        let Placement { motion, stride, tuning, facing, .. } = *placement;
        let folding = (length / tread.shortest).min(1.0).powi(2);
        let (run, ahead) = (stride.run, stride.forward.max(0.0) * stride.forward);
        let (back, across) = (stride.forward.min(0.0) * stride.forward, stride.sideways * stride.sideways);
        let ratio = stride.speed / CAPTURED_SPEED;
        let vigour = (1.35 * ratio / (0.35 + ratio)).min(1.08) * smoothstep(0.0, 0.5, stride.speed) * tuning.feet.roll;
        let blend = |angle: fn(&Roll) -> f32| {
            let straight = mix(angle(&tread.ahead[0]), angle(&tread.ahead[1]), run);
            vigour * (ahead * straight + back * angle(&tread.backward) + across * angle(&tread.sideways))
        };
        let by_gait = |[walking, running]: [f32; 2]| mix(walking, running, run);
        let kick = run * (0.05 * stride.speed).min(0.36) * mix(0.45, 1.0, ahead) * (1.0 - 0.7 * motion.erratic);
        Self {
            roll: Roll { strike: blend(|roll| roll.strike), push: blend(|roll| roll.push) },
            follow_through: (tread.droop + vigour * ahead * by_gait(tread.flip)) * folding * tuning.feet.roll.min(1.0),
            flip_lasts: by_gait(tread.flip_lasts),
            trails: by_gait(tread.trails),
            spare: tread.spare * tuning.feet.roll.min(1.0),
            longest: tread.longest,
            easy_swing: tread.easy_swing * mix(1.0, 0.6, smoothstep(0.1, 0.4, steepness)),
            striding: smoothstep(0.1, 0.5, stride.speed) * (1.0 - back),
            run,
            lift: tuning.gait.step_height * by_gait(tread.lift) * folding,

            kick: (Vec3::Y - facing.turn.ahead() * 0.35 * ahead) * kick * tread.kick,
        }
    }

    /// The pitch `progress` of the way through a stance, or past 1, through the swing that follows it.
    pub fn pitch(&self, shape: &FootShape, progress: f32) -> f32 {
        let (strike, push) = (self.roll.strike, self.roll.push);
        let pitch = if progress < 1.0 {
            let start = mix(0.52, 0.3, self.run);
            let rising = ((progress - start) / (1.0 - start)).max(0.0);
            let late = rising * rising * mix(mix(0.45, 1.0, rising), 1.0, self.run);
            strike * (1.0 - smoothstep(-0.04, mix(0.17, 0.25, self.run), progress)) - push * late
        } else {
            let swing = progress - 1.0;
            let coming_round = smoothstep(self.trails, mix(0.97, 0.88, self.run), swing);
            let reaching = self.run * 0.8 * strike * bump((swing - 0.7) / 0.3);
            mix(-push, strike, coming_round) - self.follow_through * bump(swing / self.flip_lasts) + reaching
        };
        pitch
            * if pitch < 0.0 {
                shape.rocker.heel_scale().min(self.longest / shape.most.y.max(1e-3))
            } else {
                (USUAL_LENGTH / (2.0 * shape.half_size().y)).min(1.0)
            }
    }

    /// A heel may rise late in a stance, and whenever the foot is well `behind` its hip.
    pub fn spare_pitch(&self, shape: &FootShape, progress: f32, behind: f32) -> f32 {
        let late = self.striding * smoothstep(0.3, 0.75, progress) * (1.0 - 0.2 * smoothstep(0.8, 1.0, progress));
        self.spare * shape.rocker.heel_scale() * late.max(0.8 * smoothstep(0.15, 0.35, behind))
    }

    /// A long foot spans more bumps, and is lifted higher. The swing lasts `seconds`.
    pub fn lift(&self, shape: &FootShape, seconds: f32) -> f32 {
        let length = (2.0 * shape.half_size().y).min(self.longest);
        self.lift * (length / USUAL_LENGTH).max(1.0).sqrt() * (seconds / self.easy_swing).min(1.0)
    }

    pub fn kick(&self, shape: &FootShape, progress: f32) -> Vec3 {
        let (early, late) = (progress, 1.0 - progress);
        let kicking = early * early * late * late * (late + 0.25) * 20.0;
        self.kick * kicking * shape.rocker.heel_scale()
    }

    /// How far long claws reach past the flat of the sole.
    pub fn claws(&self, shape: &FootShape) -> f32 {
        (shape.most.y - shape.rocker.tip) * f32::from(shape.rocker.bends && shape.most.y > self.longest)
    }
}
