//! Keeps tails and long arms out of the ground.

use glam::{Vec2, Vec3};

use crate::ik::{Goal, Space};
use crate::math::curve::{mix, soft_max};
use crate::math::{Frame, Incline, Spring, Sprung, Yaw, rotation, trig};
use crate::motion::{Motion, Sensor};
use crate::rig::{Figure, HangingArm, Tail};
use crate::skeleton::Pose;

const PROBES: usize = 5;
/// The ground is felt again after this distance or this time, as it will be under the body in this long.
const STALE_DISTANCE: f32 = 0.15;
const STALE_TIME: f32 = 0.5;
const LEAD: f32 = 0.15;
/// What is felt shows this fast.
const SPRING: Spring = Spring::critical(3.5);
/// Ground whose normal is this upright is a tread, and a riser beside it is allowed for up to this height.
const TREAD: f32 = 0.99;
const MAX_RISER: f32 = 0.16;
/// The ground is felt this far past the tip of a tail.
const BEYOND_TIP: f32 = 0.25;
/// A hand swings about this far either way.
const HAND_SWING: f32 = 0.35;
/// A lift sets in over this height.
const ROUNDING: f32 = 0.03;
/// A part that hangs straight down is lifted as if it reached this share of its length behind.
const MIN_LEVER: f32 = 0.45;
/// Of a longer tail, only this many bones are looked at, from the tip.
const MAX_BONES: usize = 32;

/// The ground along a line under the body, from front to back.
#[derive(Clone, Copy, Debug)]
struct Profile {
    /// Along the axes of the hips: where it starts, and how far back it goes.
    start: Vec3,
    length: f32,
    felt: [f32; PROBES],
    heights: [Sprung<f32>; PROBES],
}

impl Profile {
    fn new(start: Vec3, length: f32) -> Self {
        Self { start, length, felt: [0.0; PROBES], heights: Default::default() }
    }

    /// Each probe starts from the height of the last. Where there is no ground, it stays as far below.
    fn feel(&mut self, sensor: &Sensor<'_>, facing: Yaw, lead: Vec3, mut height: f32) {
        let (spacing, mut is_tread) = (self.length / (PROBES - 1) as f32, [false; PROBES]);
        for (index, felt) in self.felt.iter_mut().enumerate() {
            let place = facing * (self.start - Vec3::Z * spacing * index as f32);

            let (above, below) = (sensor.tuning.probe_above + spacing, sensor.tuning.probe_below + spacing);
            let found = sensor.down((place + lead).with_y(height), above, below);
            is_tread[index] = found.is_some_and(|found| found.normal.y > TREAD);
            let found = found.map(|found| found.point.y);
            (*felt, height) = (found.unwrap_or(height - sensor.tuning.probe_below), found.unwrap_or(height));
        }
        // A riser may stand anywhere between two probes, so a tread counts as its higher neighbour.
        let felt = self.felt;
        for (index, own) in self.felt.iter_mut().enumerate().filter(|(index, _)| is_tread[*index]) {
            let highest = felt[index.saturating_sub(1)..PROBES.min(index + 2)].iter().copied().fold(*own, f32::max);
            *own += (highest - *own).min(MAX_RISER);
        }
    }

    /// At `ahead` along the axes of the hips.
    fn height(&self, ahead: f32) -> f32 {
        let place = ((self.start.z - ahead) / self.length * (PROBES - 1) as f32).clamp(0.0, PROBES as f32 - 1.001);
        mix(self.heights[place as usize].value, self.heights[place as usize + 1].value, place.fract())
    }

    fn highest(&self) -> f32 {
        self.heights.iter().map(|height| height.value).fold(f32::MIN, f32::max)
    }
}

/// A profile for each tail, and then for each arm that hangs low. Most bodies have none.
#[derive(Clone, Debug)]
pub(crate) struct Drag {
    profiles: Box<[Profile]>,
    /// From 1 just after the probes, down to 0.
    fresh: f32,
}

fn low_arms(figure: &Figure) -> impl Iterator<Item = (&HangingArm, Vec3, Vec3)> {
    figure.arms.iter().filter_map(|arm| arm.drags.map(|(wrist, tip)| (arm, wrist, tip)))
}

impl Drag {
    pub fn new(figure: &Figure) -> Self {
        let from_root = figure.stance.centre - figure.stance.rest_hips;
        let tails = figure.tails.iter().map(|tail| Profile::new(tail.root + from_root, tail.length + BEYOND_TIP));
        let hands = low_arms(figure)
            .map(|(_, wrist, _)| Profile::new(wrist + from_root + Vec3::Z * HAND_SWING, 2.0 * HAND_SWING));
        Self { profiles: tails.chain(hands).collect(), fresh: 0.0 }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.profiles.is_empty()
    }

    /// `ground` is what the feet expect. An infinite `dt` settles at once.
    pub fn feel(&mut self, dt: f32, sensor: &Sensor<'_>, motion: &Motion, facing: Yaw, ground: Incline) {
        let swept = motion.travel.length() + motion.turn.abs() * self.profiles[0].length;
        self.fresh -= swept / STALE_DISTANCE + dt / STALE_TIME;
        let (is_stale, step) = (self.fresh <= 0.0, dt.is_finite().then(|| SPRING.over(dt)));
        self.fresh = if is_stale { 1.0 } else { self.fresh };
        for profile in &mut self.profiles {
            profile.felt.iter_mut().for_each(|felt| *felt -= motion.travel.y);
            if is_stale {
                let facing = Yaw::new(rotation::yaw_of(facing.ahead()) + motion.yaw_rate.value * LEAD);
                profile.feel(sensor, facing, motion.velocity * LEAD, ground.height_at(facing * profile.start));
            }
            for (height, felt) in profile.heights.iter_mut().zip(profile.felt) {
                height.value -= motion.travel.y;
                match &step {
                    Some(step) => height.follow(step, felt),
                    None => *height = Sprung::at(felt),
                }
            }
        }
    }

    /// Lifts what is too low in a finished pose, by `weight`. `model` is the model's frame in the character's space.
    pub fn lift(&self, figure: &Figure, model: &Frame, facing: Yaw, weight: f32, pose: &mut Pose) {
        let (tails, hands) = self.profiles.split_at(figure.tails.len());
        for (tail, profile) in figure.tails.iter().zip(tails) {
            lift_tail(tail, profile, model, facing, weight, pose);
        }
        for ((arm, _, tip), profile) in low_arms(figure).zip(hands) {
            let (Some(wrist), Some(solver)) = (arm.wrist, &arm.solver) else { continue };
            let frame = *model * pose.model_frame(wrist.joint);
            let depth = |point: Vec3| profile.height(point.dot(facing.ahead())) + ROUNDING - point.y;
            let lift = soft_max(depth(frame.point(tip)).max(depth(frame.position)), 0.0, ROUNDING) * weight;
            if lift > 0.0 {
                let goal = model.local_point(frame.position + Vec3::Y * lift);
                // It is refused only for an arm that is scaled to nothing, which has no hand to show.
                let _ = solver.solve(pose, &Goal::at(Space::Model, goal.as_dvec3().into()));
            }
        }
    }
}

/// Curls a tail up, seen from the side. Each joint takes an even share of what the lowest part beyond it needs.
fn lift_tail(tail: &Tail, profile: &Profile, model: &Frame, facing: Yaw, weight: f32, pose: &mut Pose) {
    let skipped = tail.bones.len().saturating_sub(MAX_BONES);
    let (bones, radii) = (&tail.bones[skipped..], &tail.radii[skipped..]);
    let mut frame = *model * pose.model_frame(bones[0].joint);
    if frame.position.y - tail.length - radii[0] - ROUNDING > profile.highest() {
        return;
    }
    // Behind, and up.
    let from_side = |point: Vec3| Vec2::new(-point.dot(facing.ahead()), point.y);
    let (mut points, mut rotations) = ([from_side(frame.position); MAX_BONES + 1], [frame.rotation; MAX_BONES]);
    for (index, pair) in bones.windows(2).enumerate() {
        frame = frame * pose.frame_below(Some(pair[0].joint), pair[1].joint);
        (points[index + 1], rotations[index + 1]) = (from_side(frame.position), frame.rotation);
    }
    points[bones.len()] = from_side(frame.point(tail.tip));
    for (index, bone) in bones.iter().enumerate() {
        let (pivot, beyond) = (points[index], &mut points[index + 1..=bones.len()]);
        let needs = beyond.iter().zip(&radii[index..]).zip(1_u8..).map(|((&point, radius), joints)| {
            let (depth, arm) = (profile.height(-point.x) + radius - point.y, point - pivot);
            // The joints up to it have half the lever of this one, on the mean.
            let lever = arm.x.max(MIN_LEVER * arm.length()).max(ROUNDING);
            soft_max(depth, 0.0, ROUNDING) / (lever * 0.5 * f32::from(joints + 1))
        });
        let angle = needs.fold(0.0, f32::max).min(1.0) * weight;
        if angle > 0.0 {
            let (sin, cos) = trig::sin_cos(angle);
            beyond.iter_mut().for_each(|point| *point = pivot + Vec2::new(cos, sin).rotate(*point - pivot));
            // The turns before it were about the same axis, which they left where it was.
            let parent = rotations[index] * pose.local_frame(bone.joint).rotation.conjugate();
            let turned = rotation::about(facing.left(), angle) * rotations[index];
            pose.orient(bone.joint, &Frame { rotation: parent, ..Frame::IDENTITY }, turned);
        }
    }
}
