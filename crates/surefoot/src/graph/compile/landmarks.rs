//! What the gait asks of a cycle on every frame, read from the clip once.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::clip::Clip;
use crate::math::{level, rotation, trig};
use crate::rig::FootPose;

const SPREAD_SAMPLES: u8 = 24;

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
    /// The foot as it lifts, and as it lands again.
    pub lift: FootPose,
    pub landing: FootPose,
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
                lift: limbs[leg].unburied(at(1.0)),
                landing: limbs[leg].unburied(at(2.0)),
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
