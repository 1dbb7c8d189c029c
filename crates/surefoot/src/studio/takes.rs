//! How each clip is acted. Times, speeds and lengths are a person's, and are scaled to the character.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::Vec3;

use super::floor::{Cue, Floor};
use super::{GenerateError, Take};
use crate::Pose;
use crate::feet::FootstepKind;
use crate::math::GRAVITY;
use crate::math::curve::smoothstep;

type Made<T = Take> = Result<T, GenerateError>;

/// Frames a second, for steps and for standing.
const RATE: f32 = 60.0;
const IDLE_RATE: f32 = 30.0;
/// Seconds for the springs to forget how a take began.
const SETTLING: f32 = 3.0;
/// An idle is cut where it best repeats, within these seconds.
const IDLE_LENGTHS: Range<f32> = 3.0..13.0;
/// A pose comes round twice in a breath, so the one this many seconds later must match as well.
const A_WHILE: f32 = 0.5;
/// The turns of the head in `Idle_Look`, and the share of the loop at which each is reached.
const GLANCES: [(f32, f32); 7] =
    [(0.0, 0.0), (0.06, 0.0), (0.17, 0.8), (0.38, 0.7), (0.54, -0.7), (0.78, -0.85), (0.9, 0.0)];
const EYE_HEIGHT: f32 = 1.6;
const FAR_AWAY: f32 = 50.0;
/// How far the knees give while it looks about, and while it falls, as shares of a crouch.
const SLOUCH: f32 = 0.05;
const FLAIL: f32 = 0.3;
/// A gait is timed over this many strides, none of which may take longer than this many seconds.
const TIMED_STRIDES: usize = 3;
const LONGEST_STRIDE: f32 = 6.0;
/// Faster than this is a sprint.
const SPRINT: f32 = 5.0;
/// Metres a second at take-off, in a fall and at a landing.
const JUMP_SPEED: f32 = 4.0;
/// A jump starts from this much of a crouch, held for this many seconds, and pushes off for this many.
const WIND_UP: f32 = 0.45;
const WINDING_UP: f32 = 1.0;
const PUSH: f32 = 0.12;
const FALL_SECONDS: f32 = 1.2;
const LAND_SECONDS: f32 = 0.9;

fn frames(seconds: f32, rate: f32) -> usize {
    ((seconds * rate).round() as usize).max(1)
}

fn in_place(name: &'static str, poses: Vec<Pose>, seconds: f32, is_looping: bool) -> Take {
    Take { name, poses, seconds, is_looping, velocity: Vec3::ZERO, contacts: Vec::new() }
}

/// Records `seconds` of a person's time.
fn act(floor: &mut Floor, seconds: f32, rate: f32, cue: impl Fn(f32) -> Cue) -> Made<Vec<Pose>> {
    let tempo = floor.tempo;
    floor.record(seconds * tempo, frames(seconds, rate), |time| cue(time / tempo))
}

/// Goes round more than once, so that the springs begin the loop as they end it.
fn act_loop(mut floor: Floor, name: &'static str, seconds: f32, cue: impl Fn(f32) -> Cue) -> Made {
    let mut poses = Vec::new();
    for _ in 0..=(SETTLING / seconds).ceil() as usize {
        poses = act(&mut floor, seconds, IDLE_RATE, |time| cue(time / seconds))?;
    }
    Ok(in_place(name, poses, seconds * floor.tempo, true))
}

pub(super) fn idle(mut floor: Floor) -> Made {
    act(&mut floor, SETTLING, IDLE_RATE, |_| Cue::default())?;
    let mut poses = act(&mut floor, IDLE_LENGTHS.end, IDLE_RATE, |_| Cue::default())?;
    let later = frames(A_WHILE, IDLE_RATE);
    let miss = |&end: &usize| difference(&poses[0], &poses[end]) + difference(&poses[later], &poses[end + later]);
    let ends = frames(IDLE_LENGTHS.start, IDLE_RATE)..poses.len() - later;
    let end = ends.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(poses.len() - 1);
    poses.truncate(end + 1);
    Ok(in_place("Idle", poses, end as f32 / IDLE_RATE * floor.tempo, true))
}

fn difference(a: &Pose, b: &Pose) -> f32 {
    let parts = a.locals().zip(b.locals()).flat_map(|(a, b)| a.rotation.into_iter().zip(b.rotation));
    parts.map(|(a, b)| (a.abs() - b.abs()).abs()).sum()
}

/// It lasts as long as the plain idle, so that its breathing comes round too.
pub(super) fn looking(floor: Floor, seconds: f32) -> Made {
    let (size, seconds) = (floor.size, seconds / floor.tempo);
    act_loop(floor, "Idle_Look", seconds, |share| {
        let turn = |pair: &[(f32, f32)]| (pair[1].1 - pair[0].1) * smoothstep(pair[0].0, pair[1].0, share);
        let (sin, cos) = libm::sincosf(GLANCES.windows(2).map(turn).sum());
        let look_at = Some(Vec3::new(FAR_AWAY * sin, EYE_HEIGHT, FAR_AWAY * cos) * size);
        Cue { look_at, crouch: SLOUCH * wave(share), ..Cue::default() }
    })
}

/// From 0 up to 1 and back, as `share` goes from 0 to 1.
fn wave(share: f32) -> f32 {
    0.5 - 0.5 * libm::cosf(TAU * share)
}

/// One stride, from a landing of the first leg to its next.
pub(super) fn gait(mut floor: Floor, name: &'static str, velocity: Vec3) -> Made {
    let cue = Cue { velocity: velocity * floor.tempo, sprint: velocity.length() > SPRINT, ..Cue::default() };
    // Breathing keeps its own time, and so would not come round with the stride.
    let mut settings = floor.character.settings().clone();
    settings.body.breathing = Some(0.0);
    floor.character.set_settings(settings)?;
    act(&mut floor, SETTLING, RATE, |_| cue)?;

    // The stride is timed again with frames that divide it evenly, since every stride is then the same.
    let (mut dt, mut seconds, mut intervals) = (floor.tempo / RATE, 0.0, 1);
    for _ in 0..2 {
        let steps = footsteps(&mut floor, &cue, dt, TIMED_STRIDES)?.ok_or(GenerateError::NoSteps { clip: name })?;
        let landings: Vec<f32> = steps.iter().filter(|step| step.starts_stride()).map(|step| step.time).collect();
        seconds = (landings[TIMED_STRIDES] - landings[0]) / TIMED_STRIDES as f32;
        intervals = frames(seconds / floor.tempo, RATE);
        dt = seconds / intervals as f32;
    }
    let since_landing =
        floor.character.footsteps().iter().find(|step| step.leg == 0).map_or(0.0, |step| step.seconds_ago);
    floor.record(seconds - since_landing, intervals, |_| cue)?;
    floor.record(seconds, intervals, |_| cue)?;

    let steps = footsteps(&mut floor.clone(), &cue, dt, 2)?.ok_or(GenerateError::NoSteps { clip: name })?;
    let contacts = |leg: usize| {
        let own: Vec<&Step> = steps.iter().filter(|step| step.leg == leg).collect();
        let landings = own.windows(2).filter(|pair| pair[0].kind == FootstepKind::Touchdown);
        // One stride's worth, from a moment at which no foot is likely to land.
        let within = landings.filter(|pair| (0.5 * dt..seconds + 0.5 * dt).contains(&pair[0].time));
        let lap = |landing: f32| if landing > seconds - 0.5 * dt { seconds } else { 0.0 };
        within.map(|pair| (pair[0].time - lap(pair[0].time)).max(0.0)..pair[1].time - lap(pair[0].time)).collect()
    };
    let contacts = (0..floor.character.rig().anatomy().legs.len()).map(contacts).collect();
    let poses = floor.record(seconds, intervals, |_| cue)?;
    Ok(Take { name, poses, seconds, is_looping: true, velocity: cue.velocity, contacts })
}

struct Step {
    leg: usize,
    kind: FootstepKind,
    time: f32,
}

impl Step {
    fn starts_stride(&self) -> bool {
        self.leg == 0 && self.kind == FootstepKind::Touchdown
    }
}

/// Goes on until the first leg has taken whole `strides`, and gives every footstep. `None` if it does not take them.
fn footsteps(floor: &mut Floor, cue: &Cue, dt: f32, strides: usize) -> Made<Option<Vec<Step>>> {
    let mut steps: Vec<Step> = Vec::new();
    for frame in 1..frames(LONGEST_STRIDE * (strides + 1) as f32, RATE) {
        floor.step(dt, cue)?;
        let (now, new) = (frame as f32 * dt, floor.character.footsteps().iter());
        steps.extend(new.map(|step| Step { leg: step.leg, kind: step.kind, time: now - step.seconds_ago }));
        if steps.iter().filter(|step| step.starts_stride()).count() > strides {
            return Ok(Some(steps));
        }
    }
    Ok(None)
}

/// From bent knees to the top of the jump.
pub(super) fn jump(mut floor: Floor) -> Made {
    let tempo = floor.tempo;
    act(&mut floor, WINDING_UP, RATE, |_| Cue { crouch: WIND_UP, ..Cue::default() })?;
    let seconds = frames(PUSH + JUMP_SPEED / GRAVITY, RATE) as f32 / RATE;
    let climb = |time: f32| if time < PUSH { 0.0 } else { JUMP_SPEED - GRAVITY * (time - PUSH) };
    let poses =
        act(&mut floor, seconds, RATE, |time| Cue { velocity: Vec3::Y * climb(time) * tempo, ..Cue::default() })?;
    Ok(in_place("Jump", poses, seconds * tempo, false))
}

pub(super) fn fall(mut floor: Floor) -> Made {
    floor.position.y = f64::from(2.0 * (SETTLING + FALL_SECONDS) * JUMP_SPEED * floor.size);
    let velocity = Vec3::NEG_Y * JUMP_SPEED * floor.tempo;
    act_loop(floor, "Fall", FALL_SECONDS, |share| Cue { velocity, crouch: FLAIL * wave(share), ..Cue::default() })
}

/// From the touch of the feet to standing.
pub(super) fn land(mut floor: Floor) -> Made {
    floor.position.y = f64::from(JUMP_SPEED * floor.size);
    let falling = Cue { velocity: Vec3::NEG_Y * JUMP_SPEED * floor.tempo, ..Cue::default() };
    while !floor.is_grounded() {
        floor.step(floor.tempo / RATE, &falling)?;
    }
    let poses = act(&mut floor, LAND_SECONDS, RATE, |_| Cue::default())?;
    Ok(in_place("Land", poses, LAND_SECONDS * floor.tempo, false))
}
