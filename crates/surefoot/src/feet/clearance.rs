//! Works out when a swinging foot must be how high, and the gentlest rise and fall that do it.

use glam::Vec3;

use super::base::Base;
use super::foothold::Foothold;
use super::profile::Profile;
use super::survey::Survey;
use crate::gait::Step;
use crate::math::curve::{Ramp, bump, inverse_smoothstep, mix, smoothstep};
use crate::math::{level, rise};

/// The path is checked against the ground at this many moments.
pub(super) const CHECKS: usize = 16;
/// The foot is taken to be this much longer at each end.
const MARGIN: f32 = 0.015;
/// A foot within `NEAR` of a riser rises for up to this share of its swing before it moves along, and likewise lands.
const MOST_WAIT: f32 = 0.16;
const NEAR: f32 = 0.1;
/// The heights over which that wait comes in: a threshold, and a stair.
const RISERS: (f32, f32) = (0.02, 0.17);
/// An edge this high is plainly a riser.
const PLAIN_RISER: f32 = 2.0 * RISERS.0;
/// The least time that rising or falling may take, and its most acceleration in a walk and in a run.
const LEAST_CLIMB: f32 = 0.12;
const MOST_ACCELERATION: [f32; 2] = [80.0, 220.0];
/// A step shorter than this may cross an edge at any angle, so it is made at the higher of its two levels. It has this
/// share of the swing to get there.
const SHORT_STEP: f32 = 0.3;
const SHORT_STEP_CLIMB: f32 = 0.3;
/// That holds in full for a step this short.
const VERY_SHORT_STEP: f32 = 0.7 * SHORT_STEP;
/// The profile is one line and the sole a plane, so the two can differ by this much even where the foot stands.
const MOST_MISMATCH: f32 = 0.03;
/// That is excused over these shares of the way, near the lift and near the landing.
const EXCUSED: [(f32, f32); 2] = [(0.5, 0.1), (0.5, 0.9)];
/// How much of its arch may be counted on to clear small bumps.
const ARCH_CREDIT: f32 = 0.008;
/// Heights nearer than this are the same.
const LEVEL: f32 = 0.003;
/// The foot is taken to have its landing's heading and tilt by this share of the way.
const TURNED_BY: f32 = 0.9;
/// The heel is this share of the foot's length, and it is counted on to be raised over these shares of the swing.
const HEEL: f32 = 0.4;
const HEEL_RISING: (f32, f32) = (0.4, 0.6);
/// Over these lengths a step comes to take stairs as a ramp.
const LONG_STEP: Ramp = Ramp { from: 0.7, to: 1.3 };
/// In a quick swing the least climb is this share of it. None is eased over more than this share, or it would come too late.
const QUICK_CLIMB: f32 = 0.3;
const SLOWEST_CLIMB: f32 = 0.6;
/// A fall keeps the time that it needs from a rise, up to this share.
const MOST_KEPT_FALL: f32 = 0.6;

/// The foot at one end of what is left of its swing. Distances are along the profile.
#[derive(Clone, Copy)]
struct End {
    along: f32,
    height: f32,
    slope: f32,
    /// How far the foot reaches from `along`.
    back: f32,
    front: f32,
}

/// Rising and falling are shares of the rest of the swing.
pub(super) struct Climb {
    /// Over the landing, on the ramp.
    pub crest: f32,
    pub rising: f32,
    pub falling: f32,
}

pub(super) struct Clearance<'a> {
    profile: &'a Profile,
    ends: [End; 2],
    /// The gradient of the ramp that heights are taken over, and the heights of the two ends over it.
    pub ramp: Vec3,
    levels: [f32; 2],
    /// The rise of a short step on to another level.
    short_rise: f32,
    /// How far the heel is sure to be raised toward the landing.
    raised_heel: f32,
    most_acceleration: f32,
}

impl<'a> Clearance<'a> {
    pub fn new(base: &Base, hold: &Foothold, survey: &'a Survey, raised_heel: f32) -> Self {
        let profile = &survey.profile;
        let end = |position: Vec3, normal: Vec3, (back, front): (f32, f32)| End {
            along: profile.along(position),
            height: position.y,
            slope: rise(normal, profile.direction),
            back,
            front,
        };
        let offset = hold.spot.position - base.position();
        let own = Vec3::new(rise(hold.normal, Vec3::X), 0.0, rise(hold.normal, Vec3::Z));
        let (way, length) = (level(survey.way).normalize_or_zero(), level(survey.way).length());
        let is_long = LONG_STEP.at(length);
        let ramp = own + way * ((survey.way.y - own.dot(survey.way)) / length.max(1e-3) * is_long);
        Self {
            profile,
            ramp,
            levels: [base.position(), hold.spot.position].map(|place| place.y - ramp.dot(place)),
            ends: [
                end(base.position(), base.normal.value, survey.extents[0]),
                end(hold.spot.position, hold.normal, survey.extents[1]),
            ],
            short_rise: (offset.y - rise(hold.normal, offset)) * smoothstep(SHORT_STEP, VERY_SHORT_STEP, length),
            raised_heel,
            most_acceleration: MOST_ACCELERATION[usize::from(survey.running)],
        }
    }

    /// The shares of the swing for which the foot should only rise, at its start, and only fall, at its end.
    pub fn waits(&self) -> [f32; 2] {
        let [start, end] = &self.ends;
        let ahead = self.over(start, (start.front, start.front + NEAR)).max(self.short_rise);
        let behind = self.over(end, (end.back - NEAR, end.back)).max(-self.short_rise);
        [ahead, behind].map(|riser| MOST_WAIT * smoothstep(RISERS.0, RISERS.1, riser))
    }

    /// `places` is where the foot will be after each check. It moves along between the moments of `moving`.
    pub fn climb(&self, places: &[Vec3; CHECKS], step: &Step, moving: (f32, f32), descending: bool) -> Climb {
        let needs = self.needs(places, step, moving);
        let [height, landing] = self.levels;
        let top = needs.iter().map(|need| need.1).fold(height.max(landing), f32::max);
        // A foot that is already coming down does not turn back for a bump that its arch will clear.
        let top = if descending && top < height + 2.0 * ARCH_CREDIT { height.max(landing) } else { top };

        // Among risers a jolt is the lesser evil.
        let at_riser = self.profile.steps().any(|(_, rise)| rise.abs() > PLAIN_RISER);
        // A smooth step accelerates at up to six times its height over the square of its time.
        let duration = step.remaining / (1.0 - step.progress).max(0.1);
        let least = |floor: f32| {
            let unhurried = if at_riser { 0.0 } else { (6.0 * (top - floor) / self.most_acceleration).sqrt() };
            (unhurried.min(SLOWEST_CLIMB * duration).max(LEAST_CLIMB.min(QUICK_CLIMB * duration)) / step.remaining)
                .min(1.0)
        };
        // The longest climb from `floor` that is high enough at each moment; `soon` says how far into it that is.
        let longest = |floor: f32, soon: fn(f32) -> f32| {
            let needs = needs.iter().filter(|need| need.1 > floor + LEVEL);
            let limits =
                needs.map(|&(share, need)| soon(share) / inverse_smoothstep((need - floor) / (top - floor)).max(1e-3));
            if top - floor < LEVEL { 0.0 } else { limits.fold(1.0, f32::min).max(least(floor)) }
        };
        let (rising, falling) = (longest(height, |share| share), longest(landing, |share| 1.0 - share));
        // Where the two overlap both are cut short, but a hurried landing shows more than a hurried lift.
        let falling = (falling / (rising + falling).max(1.0)).max(falling.min(least(landing)).min(MOST_KEPT_FALL));
        Climb { crest: top - landing, rising: rising.min(1.0 - falling), falling }
    }

    /// For each check, its share of the rest of the swing and the least height of the flat foot.
    fn needs(&self, places: &[Vec3; CHECKS], step: &Step, (depart, arrive): (f32, f32)) -> [(f32, f32); CHECKS] {
        let [start, end] = &self.ends;
        let mismatches = self.ends.map(|end| self.over(&end, (end.back, end.front)));
        let mismatches = mismatches.map(|over| if over < MOST_MISMATCH { over.max(0.0) } else { 0.0 });
        std::array::from_fn(|check| {
            let share = (check as f32 + 0.5) / CHECKS as f32;
            let (progress, turned) = (mix(step.progress, 1.0, share), smoothstep(0.0, TURNED_BY, share));
            let before = check.checked_sub(1).map_or(start.along, |last| self.profile.along(places[last]));
            let after = self.profile.along(places[check]);
            let back = before.min(after) + mix(start.back, end.back, turned) - MARGIN;
            let front = before.max(after) + mix(start.front, end.front, turned) + MARGIN;
            let under =
                |window| self.profile.highest(window, 0.5 * (before + after), mix(start.slope, end.slope, turned));
            let heel = (back, mix(back, front, HEEL));
            let raised = self.raised_heel * smoothstep(HEEL_RISING.0, HEEL_RISING.1, progress);
            let ground = under((heel.1, front)).max(under(heel) - raised);

            let excused = |end: usize| mismatches[end] * smoothstep(EXCUSED[end].0, EXCUSED[end].1, share);
            let ground = ground - excused(0) - excused(1);
            let crossing = match self.short_rise {
                rise if rise > PLAIN_RISER => progress > depart + SHORT_STEP_CLIMB,
                rise if rise < -PLAIN_RISER => progress < arrive - SHORT_STEP_CLIMB,
                _ => false,
            };
            let ground = if crossing { ground.max(start.height).max(end.height) } else { ground };
            let place = check.checked_sub(1).map_or(places[0], |last| places[last].midpoint(places[check]));
            // Over a ramp that the foot does not lie along, one end of the stretch is the worse.
            let sweep = 0.5
                * ((self.ramp.dot(self.profile.direction) - end.slope * f32::from(self.ramp != Vec3::ZERO))
                    * (after - before))
                    .abs();
            (share, ground + sweep - self.ramp.dot(place) - ARCH_CREDIT * bump(progress))
        })
    }

    /// How far the ground comes above the plane of the foot at `end`, within a stretch measured from it.
    fn over(&self, end: &End, (from, to): (f32, f32)) -> f32 {
        self.profile.highest((end.along + from, end.along + to), end.along, end.slope) - end.height
    }
}
