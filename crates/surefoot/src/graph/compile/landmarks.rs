//! What the gait asks of a cycle on every frame, read from the clip once.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::clip::Clip;
use crate::math::curve::mix;
use crate::math::{level, rotation, trig};

const SPREAD_SAMPLES: u8 = 24;
/// A foot is kept at this many even moments of its stance, and as many of its swing.
const KEYS: usize = 48;

#[derive(Debug)]
pub(crate) struct Landmarks {
    pub legs: Vec<LegMarks>,
    /// The mean of the legs'.
    pub duty: f32,
    /// The length of the cycle's velocity, and its direction.
    pub speed: f32,
    pub way: Vec3,
    /// The way that two legs' hips face through it, as in a strafe. A long body keeps in line.
    pub hips_turn: f32,
    /// The height that the hips would keep with no bob.
    pub top: f32,
    /// The farthest apart that the first two ankles get.
    pub spread: f32,
}

#[derive(Debug)]
pub(crate) struct LegMarks {
    /// The flat foot in the middle of its stance.
    pub base: Vec3,
    pub yaw: f32,
    /// The phase of its landing, as a sine and a cosine.
    pub beat: Vec2,
    /// From one landing to the next.
    keys: [FootKey; 2 * KEYS + 1],
}

/// A foot at one moment of its cycle, with its toes out of the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FootKey {
    pub base: Vec3,
    pub pitch: f32,
}

impl LegMarks {
    /// The foot `progress` of the way through its stance, or from 1 to 2, through its swing.
    #[inline]
    pub fn at(&self, progress: f32) -> FootKey {
        let place = progress.clamp(0.0, 2.0) * KEYS as f32;
        let key = usize::from(place as u8).min(2 * KEYS - 1);
        let (from, to, share) = (self.keys[key], self.keys[key + 1], place - key as u8 as f32);
        FootKey { base: from.base.lerp(to.base, share), pitch: mix(from.pitch, to.pitch, share) }
    }

    pub fn lift(&self) -> FootKey {
        self.keys[KEYS]
    }

    pub fn landing(&self) -> FootKey {
        self.keys[2 * KEYS]
    }
}

impl Landmarks {
    pub(super) fn of(clip: &Clip) -> Option<Self> {
        let (cycle, limbs) = (clip.cycle()?, &clip.rig().figure().limbs);
        let leg = |leg: usize| {
            let at = |progress: f32| clip.foot(leg, cycle.leg_time(leg, progress));
            LegMarks {
                base: level(at(0.0).base.midpoint(at(1.0).base)),
                yaw: at(0.4).yaw,
                beat: trig::sin_cos(TAU * cycle.legs[leg].landing).into(),
                keys: std::array::from_fn(|key| {
                    let foot = limbs[leg].unburied(at(key as f32 / KEYS as f32));
                    FootKey { base: foot.base, pitch: foot.tilt.pitch }
                }),
            }
        };
        let across = |leg: usize| {
            let hip = |side: usize| clip.foot(side, cycle.leg_time(leg, 0.5)).hip;
            hip(0) - hip(1)
        };
        let spread = |sample: u8| {
            let seconds = cycle.time_at(f32::from(sample) / f32::from(SPREAD_SAMPLES));
            clip.foot(0, seconds).ankle.distance(clip.foot(1, seconds).ankle)
        };
        let [landing, middle, lift] = [0.0, 0.5, 1.0].map(|progress| clip.hips_height(cycle.leg_time(0, progress)));
        Some(Self {
            legs: (0..limbs.len()).map(leg).collect(),
            duty: cycle.legs.iter().map(|leg| leg.duty).sum::<f32>() / limbs.len() as f32,
            speed: cycle.velocity.length(),
            way: cycle.velocity.normalize_or_zero(),
            hips_turn: if limbs.len() == 2 { rotation::yaw_of((across(0) + across(1)).cross(Vec3::Y)) } else { 0.0 },
            spread: (0..SPREAD_SAMPLES).map(spread).fold(0.0, f32::max),
            top: middle.max(0.5 * (landing + lift)),
        })
    }
}
