//! Cuts a loop out of a long take: its best stride, or its longest stretch of standing.

use std::ops::RangeInclusive;

use glam::Vec3;

use super::builder::Playing;
use super::likeness::Likeness;
use super::reel::Reel;
use super::travel::{Shift, Travel};
use super::{Analysis, Animation, Clip, derived, extract, heading};
use crate::math::{Order, rotation};
use crate::skeleton::Pose;

/// Seconds that a stride may last.
const STRIDE: RangeInclusive<f32> = 0.35..=2.2;
/// A take stands for at least this many seconds, and a loop of it lasts from this share of that up to this long.
const LEAST_STANDING: f32 = 3.0;
const LEAST_SHARE: f32 = 0.4;
const LONGEST_STANDING: f32 = 20.0;
/// Ankles that stray farther than this are not standing.
const SHUFFLE: f32 = 0.12;
/// Seconds between the frames that are tried as starts, and over which velocities are compared.
const GRAIN: f32 = 1.0 / 30.0;
/// The ends of a loop may be this far apart, and no more than this share of how far the pose gets from them.
const MOST_GAP: (f32, f32) = (0.07, 0.35);
/// A cut that turns by more than this is not going straight.
const MOST_TURN: f32 = 0.19;
/// The gap that is as bad as a radian's turn, as going at none of the take's top speed, and as lasting none of its time.
const TURNING: f32 = 0.1;
const SLOW: f32 = 0.1;
const LONG: f32 = 0.02;
/// So many of the best cuts are tried, in case the footfalls of one make no cycle.
const TRIES: usize = 6;

struct Cut {
    from: usize,
    to: usize,
    speed: f32,
    cost: f32,
}

pub(super) fn cut_loop(clip: &Analysis) -> Option<Clip> {
    let (travels, duration) = (!clip.travel.is_still(), clip.timeline.duration);
    let stands = duration >= LEAST_STANDING && clip.summary.feet_range < SHUFFLE;
    if clip.timeline.looping || !(travels || stands) {
        return None;
    }
    let poses = derived::poses(clip);
    let take =
        Take { clip, step: duration / (poses.len() - 1) as f32, likeness: Likeness::new(&poses, clip.rig.figure()) };
    let longest = duration.min(LONGEST_STANDING);
    let mut cuts = take.cuts(if travels { STRIDE } else { LEAST_SHARE * longest..=longest });
    let fastest = cuts.iter().map(|cut| cut.speed).fold(f32::MIN_POSITIVE, f32::max);
    let cost = |cut: &Cut| match travels {
        true => cut.cost + SLOW * (1.0 - cut.speed / fastest),
        false => cut.cost - LONG * (cut.to - cut.from) as f32 * take.step / longest,
    };
    cuts.order_by(cost);
    let mut looped = cuts.iter().take(TRIES).filter_map(|cut| take.looped(cut, &poses));
    looped.find(|looped| looped.cycle().is_some() == travels)
}

struct Take<'a> {
    clip: &'a Analysis,
    step: f32,
    likeness: Likeness,
}

impl Take<'_> {
    /// For each start, the end that is most like it, if they are alike.
    fn cuts(&self, seconds: RangeInclusive<f32>) -> Vec<Cut> {
        let (likeness, last) = (&self.likeness, self.likeness.last());
        let [grain, shortest, longest] = [GRAIN, *seconds.start(), *seconds.end()]
            .map(|seconds| (libm::roundf(seconds / self.step) as usize).max(1));
        // Two poses may be alike with the legs going opposite ways, so their neighbours are compared too.
        let gap = |from: usize, to: usize| {
            let (before, after) = (from.min(2 * grain), (last - to).min(2 * grain));
            let pairs = [(from - before, to - before), (from, to), (from + after, to + after)];
            pairs.iter().map(|&(from, to)| likeness.distance(from, to)).sum::<f32>() / pairs.len() as f32
        };
        let cut = |from: usize| {
            let ends = (from + shortest..=(from + longest).min(last)).map(|to| (gap(from, to), to));
            let (gap, to) = ends.min_by(|a, b| a.0.total_cmp(&b.0))?;
            let range = (from..to).map(|frame| likeness.distance(from, frame)).fold(0.0, f32::max);
            let Shift { position, yaw } = self.shift(from, to);
            let is_alike = gap < MOST_GAP.0 && (self.clip.travel.is_still() || gap < MOST_GAP.1 * range);
            let speed = position.length() / ((to - from) as f32 * self.step);
            (is_alike && yaw.abs() < MOST_TURN).then_some(Cut { from, to, speed, cost: gap + TURNING * yaw.abs() })
        };
        (0..last).step_by(grain).filter_map(cut).collect()
    }

    fn shift(&self, from: usize, to: usize) -> Shift {
        self.clip.travel.between(from as f32 * self.step, to as f32 * self.step)
    }

    /// The cut as it was played, from the origin, and analysed afresh as a loop.
    fn looped(&self, &Cut { from, to, .. }: &Cut, poses: &[Pose]) -> Option<Clip> {
        let (Analysis { rig, name, events, .. }, figure) = (self.clip, self.clip.rig.figure());
        let whole = self.shift(from, to);
        let yaw = if whole.position == Vec3::ZERO { 0.0 } else { heading::squared(0.5 * whole.yaw, whole.position) };
        let (start, duration) = (from as f32 * self.step, (to - from) as f32 * self.step);
        let straight = Travel::straight(rotation::yaw(-yaw) * whole.position / duration);
        let mut reel = Reel { poses: poses[from..=to].to_vec(), duration, key: 1 };
        // What the take's root does beyond going straight is left in the poses.
        let beyond = |frame: usize| {
            let real = Shift { position: Vec3::ZERO, yaw: -yaw }.then(self.shift(from, frame));
            real.to(straight.between(0.0, (frame - from) as f32 * self.step))
        };
        let places: Vec<Shift> = (from..=to).map(beyond).collect();
        extract::take_out(&mut reel, figure, &places, &extract::bearers(figure));
        let named = Animation::new(rig.skeleton(), name, Vec::new()).ok()?;
        let within = events.iter().filter(|event| (start..start + duration).contains(&event.seconds));
        let events = within.map(|event| (&event.name, event.seconds - start));
        let builder = events.fold(Clip::builder(rig, &named), |builder, (name, seconds)| builder.event(name, seconds));
        let likeness = Likeness::new(&reel.poses, figure);
        builder.analyse_in_place(reel, likeness, straight, Playing::LOOP, self.clip.repairs.clone()).ok()
    }
}
