//! The timing of clips, fitted to the true speed. Rate and stride share the difference.

use super::Stride;
use super::stride::{Footfalls, Going, JINKING, LEAST_SPEED};
use crate::math::curve::{mix, smoothstep, soft_min};
use crate::math::trig;
use crate::settings::Phases;

/// The power of the change of speed that goes into the rate: in a walk and in a run, slowed and hurried.
const WALKING_RATE: (f32, f32) = (0.5, 0.7);
const RUNNING_RATE: (f32, f32) = (0.0, 0.4);
/// A contact is let grow to this length, or to this many times the clip's own.
const LONGEST_CONTACT: (f32, f32) = (0.95, 1.12);
/// No cycle is slowed beyond this, or this many times the clip's own.
const LONGEST_CYCLE: (f32, f32) = (1.4, 1.1);
/// At a walking speed two feet overlap, whatever the clip does.
const LEAST_WALKING_DUTY: f32 = 0.57;
/// No fitted duty is outside these.
const DUTIES: (f32, f32) = (0.12, 0.8);
/// Steps across the clip's direction are shorter by this share, of which a run is spared this share.
const SIDEWAYS_SHORTENING: f32 = 0.42;
const RUNNING_SPARED: f32 = 0.5;
/// Over these duties a clip is a run. One that is slowed keeps its feet down longer, by at most the inverse of this.
const RUNNING_DUTIES: (f32, f32) = (0.5, 0.35);
const LEAST_SLOWING: f32 = 0.6;
/// The limit that the longest contact puts on the cycle sets in over this time.
const ROUNDING: f32 = 0.05;

/// A clip's roll and swing would be snatched in steps that are this many times as quick, so the gait's own take over.
const HASTY: (f32, f32) = (1.3, 2.2);
/// Below these speeds the steps are the gait's own.
const TAKING_OVER: (f32, f32) = (0.1, 0.55);

/// How the cycles that are playing would step, left to themselves. Units are standard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cadence {
    pub speed: f32,
    /// From the root's facing to the travel, and to the facing of the hips.
    pub direction: f32,
    pub turn: f32,
    pub cycle: f32,
    pub duty: f32,
    /// The farthest apart that the ankles get.
    pub spread: f32,
    pub phases: Phases,
}

/// How far the gait has kept to a [`Cadence`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Warp {
    /// The stride against the clip's own.
    pub stretch: f32,
    /// From 0 to 1: how well the clip's way of stepping suits the speed and the direction.
    pub likeness: f32,
    /// The cycle against the clip's own.
    pub slowness: f32,
}

impl Warp {
    /// The clock runs this many times as fast as the cadence would have it, as it does on stairs.
    pub(super) fn hasten(&mut self, haste: f32) {
        (self.stretch, self.slowness) = (self.stretch / haste, self.slowness / haste);
        self.likeness *= smoothstep(HASTY.1, HASTY.0, haste);
    }

    /// The share of the clip's bob that a shortened stride does without.
    pub fn flattening(&self) -> f32 {
        let stretch = self.stretch.clamp(0.0, 1.0);
        1.0 - (stretch * stretch.sqrt()).min(self.slowness.powi(3))
    }
}

impl Cadence {
    /// Replaces the gait's own timing. `length` scales the step.
    pub(super) fn fit(&self, stride: &mut Stride, going: &Going, length: f32) -> Warp {
        let (across, along) = trig::sin_cos(going.bearing + self.turn - self.direction);
        let speed = stride.speed.max(LEAST_SPEED);
        let ratio = speed / self.speed.max(LEAST_SPEED);
        let runs = smoothstep(RUNNING_DUTIES.0, RUNNING_DUTIES.1, self.duty);
        let [walking, running] =
            [WALKING_RATE, RUNNING_RATE].map(|(slowed, hurried)| if ratio < 1.0 { slowed } else { hurried });
        let power = mix(walking, running, runs);
        let cycle = (self.cycle * libm::powf(ratio, -power)).min(LONGEST_CYCLE.0.max(LONGEST_CYCLE.1 * self.cycle));
        let cycle = cycle * length * (1.0 - SIDEWAYS_SHORTENING * across.abs() * (1.0 - RUNNING_SPARED * runs));

        // A slowed run keeps its feet down longer, and a walk that is hurried into a run, shorter.
        let longest = LONGEST_CONTACT.0.max(LONGEST_CONTACT.1 * self.speed * self.cycle * self.duty);
        let duty = mix(self.duty, self.duty / ratio.sqrt().clamp(LEAST_SLOWING, 1.0), runs);
        let duty = mix(duty.max(LEAST_WALKING_DUTY), duty.min(longest / (speed * cycle)), stride.run);
        let duty = duty.clamp(DUTIES.0, DUTIES.1);
        let cycle = soft_min(cycle, longest / (speed * duty), ROUNDING);

        // A body that is thrown about needs quicker steps than any clip has.
        let share = smoothstep(TAKING_OVER.0, TAKING_OVER.1, speed) * smoothstep(JINKING, 0.0, going.agitation);
        stride.cycle = mix(stride.cycle, cycle, share);
        (stride.duty, stride.lead) = (mix(stride.duty, duty, share), 0.5);
        (stride.shortest, stride.easy_swing) = (stride.shortest.min(stride.cycle), stride.easy_swing * (1.0 - share));
        if share > 0.5 && along > 0.5 {
            stride.footfalls = Footfalls::Table(self.phases);
        }
        Warp {
            slowness: stride.cycle / self.cycle,
            stretch: ratio * stride.cycle / self.cycle,
            likeness: share * along.max(0.0) * along,
        }
    }
}
