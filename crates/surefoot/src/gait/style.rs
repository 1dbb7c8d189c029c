//! The shape of a step: how the foot rolls, and how high it is lifted.
//!
//! A pair of values in brackets is for a walk and a run.

use glam::Vec3;

use super::manner::{Roll, Tread};
use super::{Placement, Walker, by_gait};
use crate::math::curve::{Ramp, bump, mix, smoothstep};
use crate::motion::Wall;
use crate::rig::Limb;

/// The speed at which a foot has its full roll.
const CAPTURED_SPEED: f32 = 1.3;
/// The roll tends to the first of these with speed, and has half of that at the second, as a share of that speed.
const VIGOUR: (f32, f32) = (1.35, 0.35);
const MOST_VIGOUR: f32 = 1.08;
/// Over these speeds steps become strides. Under the second the roll fades away.
const STRIDING: (f32, f32) = (0.1, 0.5);
/// A person's foot, from end to end. A longer one raises its toes less.
const USUAL_LENGTH: f32 = 0.32;

/// Shares of a stance: the foot comes flat between the first and one of the second, and the heel rises from the third.
const FLATTENING: f32 = -0.04;
const FLAT_BY: [f32; 2] = [0.17, 0.25];
const HEEL_OFF: [f32; 2] = [0.52, 0.3];
/// A walker's heel starts to rise at this share of a runner's rate, and catches up by the lift.
const SLOW_HEEL: f32 = 0.45;
/// The foot has come round to its landing's pitch by this share of the swing.
const ROUND_BY: [f32; 2] = [0.97, 0.88];
/// A runner's toes reach up past that, by this share of it: from this share of the swing on, and for this share.
const REACHING: f32 = 0.8;
const REACHING_SPAN: (f32, f32) = (0.7, 0.3);

/// A heel's spare pitch comes in over these shares of a stance. From this share on it gives this share back.
const SPARING: (f32, f32) = (0.3, 0.75);
const SPENT: (f32, f32) = (0.8, 0.2);
/// At any time it has this share of it, once the foot is this far behind its hip.
const TRAILING_SPARE: f32 = 0.8;
const TRAILING: (f32, f32) = (0.15, 0.35);
/// Over these slopes a swing must have its full height in a time that falls to this share of the easy one.
const STEEP: (f32, f32) = (0.1, 0.4);
const STEEP_SWING: f32 = 0.6;

/// A runner's heel is kicked this high for each unit of speed, up to a limit, and this share as far back.
const KICK: f32 = 0.05;
const MOST_KICK: f32 = 0.36;
const KICK_BACK: f32 = 0.35;
/// It keeps this share of that going any way but ahead, and loses this share while the body is thrown about.
const SIDEWAYS_KICK: f32 = 0.45;
const JINKING_LOSS: f32 = 0.7;
/// It comes back over these distances from a wall. One that is to the side counts as this much farther.
const WALL_ROOM: Ramp = Ramp { from: 0.35, to: 0.9 };
const SIDE_ON_ROOM: f32 = 0.6;
/// The kick is an arch that peaks early, and the less so for a greater offset. The factor brings its peak to about 1.
const KICK_OFFSET: f32 = 0.25;
const KICK_FACTOR: f32 = 20.0;

/// That of one leg.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Style {
    roll: Roll,
    /// How much farther the toes drop early in the swing.
    follow_through: f32,
    /// The shares of the swing for which they do, and after which they start to come level.
    flip_lasts: f32,
    trails: f32,
    /// The shares of a person's pitch that suit this foot, with its heel raised and with its toes raised.
    heel_up: f32,
    toes_up: f32,
    spare: f32,
    easy_swing: f32,
    striding: f32,
    run: f32,
    lift: f32,
    /// A runner's heel is kicked up and back, along the axes of the hips.
    kick: Vec3,
    pub landing_pitch: f32,
    /// How far long claws reach past the flat of the sole.
    pub claws: f32,
}
impl Style {
    /// The steeper the ground, the less a swing can be skimped.
    pub fn new(placement: &Placement<'_>, tread: &Tread, limb: &Limb, steepness: f32) -> Self {
        let Placement { walker: &Walker { motion, tuning, .. }, stride, facing, .. } = *placement;
        let (shape, folding) = (&limb.shape, (limb.length / tread.shortest).min(1.0).powi(2));
        let (run, ahead) = (stride.run, stride.forward.max(0.0) * stride.forward);
        let (back, across) = (stride.forward.min(0.0) * stride.forward, stride.sideways * stride.sideways);
        let ratio = stride.speed / CAPTURED_SPEED;
        let vigour = (VIGOUR.0 * ratio / (VIGOUR.1 + ratio)).min(MOST_VIGOUR)
            * smoothstep(0.0, STRIDING.1, stride.speed)
            * tuning.feet.roll;
        let blend = |angle: fn(&Roll) -> f32| {
            let straight = mix(angle(&tread.ahead[0]), angle(&tread.ahead[1]), run);
            vigour * (ahead * straight + back * angle(&tread.backward) + across * angle(&tread.sideways))
        };
        let flip = tread.droop + vigour * ahead * by_gait(tread.flip, run);
        // A runner who faces a wall has no room to lift a knee.
        let facing_away = |wall: Wall| 1.0 + wall.normal.dot(facing.turn.ahead());
        let room = motion
            .frame
            .wall()
            .map_or(1.0, |wall| WALL_ROOM.at(wall.gap(Vec3::ZERO) + SIDE_ON_ROOM * facing_away(wall)));
        let kick = room
            * run
            * (KICK * stride.speed).min(MOST_KICK)
            * mix(SIDEWAYS_KICK, 1.0, ahead)
            * (1.0 - JINKING_LOSS * motion.agitation);
        let (heel_scale, length) = (shape.rocker.heel_scale(), 2.0 * shape.half_size().y);
        // A long foot spans more bumps, and is lifted higher.
        let spanning = (length.min(tread.longest) / USUAL_LENGTH).max(1.0).sqrt();
        let style = Self {
            roll: Roll { strike: blend(|roll| roll.strike), push: blend(|roll| roll.push) },
            follow_through: flip * folding * tuning.feet.roll.min(1.0),
            flip_lasts: by_gait(tread.flip_lasts, run),
            trails: by_gait(tread.trails, run),
            heel_up: heel_scale.min(tread.longest / shape.most.y.max(1e-3)),
            toes_up: (USUAL_LENGTH / length).min(1.0),
            spare: tread.spare * tuning.feet.roll.min(1.0) * heel_scale,
            easy_swing: tread.easy_swing * mix(1.0, STEEP_SWING, smoothstep(STEEP.0, STEEP.1, steepness)),
            striding: smoothstep(STRIDING.0, STRIDING.1, stride.speed) * (1.0 - back),
            run,
            lift: tuning.gait.step_height * by_gait(tread.lift, run) * folding * spanning,
            kick: Vec3::new(0.0, 1.0, -KICK_BACK * ahead) * (kick * tread.kick * heel_scale),
            landing_pitch: 0.0,
            claws: (shape.most.y - shape.rocker.tip) * f32::from(shape.rocker.bends && shape.most.y > tread.longest),
        };
        Self { landing_pitch: style.scaled(style.roll.strike), ..style }
    }
    /// The pitch `progress` of the way through a stance, or past 1, through the swing that follows it.
    pub fn pitch(&self, progress: f32) -> f32 {
        let (strike, push) = (self.roll.strike, self.roll.push);
        let pitch = if progress < 1.0 {
            let start = by_gait(HEEL_OFF, self.run);
            let rising = ((progress - start) / (1.0 - start)).max(0.0);
            let late = rising * rising * mix(mix(SLOW_HEEL, 1.0, rising), 1.0, self.run);
            strike * (1.0 - smoothstep(FLATTENING, by_gait(FLAT_BY, self.run), progress)) - push * late
        } else {
            let swing = progress - 1.0;
            let coming_round = smoothstep(self.trails, by_gait(ROUND_BY, self.run), swing);
            let reaching = self.run * REACHING * strike * bump((swing - REACHING_SPAN.0) / REACHING_SPAN.1);
            mix(-push, strike, coming_round) - self.follow_through * bump(swing / self.flip_lasts) + reaching
        };
        self.scaled(pitch)
    }

    fn scaled(&self, pitch: f32) -> f32 {
        pitch * if pitch < 0.0 { self.heel_up } else { self.toes_up }
    }
    /// A heel may rise late in a stance, and whenever the foot is well `behind` its hip.
    pub fn spare_pitch(&self, progress: f32, behind: f32) -> f32 {
        let spent = SPENT.1 * smoothstep(SPENT.0, 1.0, progress);
        let late = self.striding * smoothstep(SPARING.0, SPARING.1, progress) * (1.0 - spent);
        self.spare * late.max(TRAILING_SPARE * smoothstep(TRAILING.0, TRAILING.1, behind))
    }

    /// For a swing that lasts `seconds`.
    pub fn lift(&self, seconds: f32) -> f32 {
        self.lift * if seconds < self.easy_swing { seconds / self.easy_swing } else { 1.0 }
    }

    pub fn kick(&self, progress: f32) -> Vec3 {
        let (early, late) = (progress, 1.0 - progress);
        let kicking = early * early * late * late * (late + KICK_OFFSET) * KICK_FACTOR;
        self.kick * kicking
    }
}
