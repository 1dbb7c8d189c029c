//! Has the last word on a foot that follows an animation: its sole does not pass into the ground, whatever moved it.
//!
//! Feeling ahead is a forecast, which a sudden move makes wrong. So the sole is also tested where it really is.

use glam::Vec3;

use super::ankle::twist_share;
use super::base::Base;
use super::feeler::haste;
use super::fit::MIN_RISER;
use super::foot::{Foot, Situation};
use super::profile::find_edge;
use crate::math::curve::mix;
use crate::math::{Yaw, level, rise};
use crate::motion::{Sample, Sensor};

/// On stairs that have been scanned, and in less haste than this, the forecast holds, which saves the probes.
pub(super) const MIN_HASTE: f32 = 0.2;
/// A sole may be this deep, since its outline is a box round a rounded thing. It leaves a riser by as much.
const TOLERANCE: f32 = 0.004;
/// It rises on to ground that it is in at these speeds. Ground that half the hasty one does not clear may be a riser.
const CALM_RISE: f32 = 0.75;
const HASTY_RISE: f32 = 3.0;
/// A face whose normal points less far up than this is a riser.
const MAX_RISER_NORMAL: f32 = 0.5;
/// The way out is looked for from this much before where the sole was, and it is pushed back by no more than this
/// beyond how far it came. More would be a jump.
const RUN_UP: f32 = 0.03;
const MAX_REBOUND: f32 = 0.02;
/// A riser may keep a foot this far outside its bound.
const MAX_HELD: f32 = 0.2;
/// Getting out of one face can lead into another.
const MAX_PASSES: usize = 3;
/// Halvings that find a nosing between two points of a sole.
const NOSING_HALVINGS: u32 = 3;
/// A sole curves up about this steeply beyond the points that it rolls on.
const END_SLOPE: f32 = 0.4;
/// Two sides of the heel, the arch, the ball and the tip, which are the sole, and then of the instep.
const SOLE_POINTS: usize = 8;
const POINTS: usize = SOLE_POINTS + 2;

/// A point of a foot, and how far it is under the ground.
#[derive(Clone, Copy)]
struct Sunk {
    point: Vec3,
    depth: f32,
}

impl Foot {
    /// Whether what it feels ahead may be wrong.
    pub(super) fn may_collide(&self, situation: &Situation<'_>) -> bool {
        self.follow.rough_for > 0.0 && (self.follow.treads.is_none() || haste(situation.motion) > MIN_HASTE)
    }

    /// Takes a sole that has come from `before` out of the ground. Returns the move.
    pub(super) fn keep_out(&mut self, situation: &Situation<'_>, before: &Base) -> Vec3 {
        let (sensor, outline) = (situation.sensor, self.outline(situation));
        let (unturn, mut push) = (Yaw::new(before.yaw.value - self.base.yaw.value), Vec3::ZERO);
        let mut clearance = None;
        for _ in 0..MAX_PASSES {
            let Some([Sunk { point, depth }, freest]) = extremes(sensor, outline.map(|point| point + push)) else {
                break;
            };
            clearance = Some((-depth).max(0.0));
            if depth < TOLERANCE {
                break;
            }
            let was = before.position() + unturn * (point - push - self.base.position());
            let most = level(point - was).length() + MAX_REBOUND + self.follow.held;
            let starts = [was, freest.point, situation.intent.hip].into_iter();
            let out = starts
                .filter(|_| depth > 0.5 * HASTY_RISE * situation.dt)
                .filter_map(|from| out_of_riser(sensor, from, point))
                .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
                .filter(|out| out.length() < most.max(2.0 * depth));
            let rise = (depth - TOLERANCE).min(mix(CALM_RISE, HASTY_RISE, haste(situation.motion)) * situation.dt);
            push += out.map_or(Vec3::Y * rise, |out| out.clamp_length_max(most));
            if out.is_none_or(|out| out.length() >= most) {
                break;
            }
        }
        // Posture comes first, so a riser holds a foot only so far.
        let back = situation.intent.track().map_or(Vec3::ZERO, |track| track.bound(self.base.position() + push));
        push += (back - back.clamp_length_max(MAX_HELD)).clamp_length_max(level(push).length());
        self.follow.held = back.length().min(MAX_HELD).min(self.follow.held + level(push).length());
        self.base.push(push);
        self.follow.push(level(push), clearance, situation.dt);
        push
    }

    fn outline(&self, situation: &Situation<'_>) -> [Vec3; POINTS] {
        let (limb, shape, normal) = (situation.limb, &situation.limb.shape, self.base.normal.value);
        let most = situation.sensor.tuning.release_angle * twist_share(situation.motion, normal, self.roll.pitch.value);
        let twist = self.twist_from(situation.hips_yaw, most * self.swinging_twist());
        let (target, rocker) = (self.find_target(limb, situation.hips_yaw, twist, 1.0), &shape.rocker);
        let sole = |along: f32| {
            rocker.bent(
                Vec3::new(0.0, (rocker.heel - along).max(along - rocker.tip).max(0.0) * END_SLOPE, along),
                target.toe_bend,
            )
        };
        let (heel, ball) = (shape.least.y, rocker.ball.z.min(shape.most.y));
        let rows = [sole(heel), sole(heel.midpoint(ball)), sole(ball), sole(shape.most.y), shape.instep];
        let widths = [shape.end_widths[0], 1.0, 1.0, shape.end_widths[1], 0.5];
        // Whatever that box does, the real sole rests on its own plane, unless it has tipped over an edge.
        let tips = [self.left_overhangs, self.hold.overhangs].iter().any(|at| at.tip.gap.max(at.heel.gap) > MIN_RISER);
        let base = self.base.position() + Vec3::Y * self.posed_lift();
        std::array::from_fn(|index| {
            let across = shape.centre().x + [-1.0, 1.0][index % 2] * widths[index / 2] * shape.half_size().x;
            let point = target.ankle + target.sole * (rows[index / 2].with_x(across) - Vec3::Y * rocker.ankle_height);
            if tips { point } else { point.with_y(point.y.max(base.y + rise(normal, point - base))) }
        })
    }
}

/// The deepest point of an outline, and the highest above its ground. None if there is no ground under it.
fn extremes(sensor: &Sensor<'_>, points: [Vec3; POINTS]) -> Option<[Sunk; 2]> {
    let grounds = sensor.ground_at_all(points, POINTS);
    let sunk = |(&point, ground): (&Vec3, Option<Sample>)| Some(Sunk { point, depth: ground?.point.y - point.y });
    let (known, deeper) =
        (|| points.iter().zip(grounds).filter_map(sunk), |a: &Sunk, b: &Sunk| a.depth.total_cmp(&b.depth));
    let nosings =
        (2..SOLE_POINTS).filter_map(|index| nosing(sensor, [index - 2, index].map(|end| (points[end], grounds[end]))));
    Some([known().chain(nosings).max_by(deeper)?, known().min_by(deeper)?])
}

/// Where an edge stands between two points of a sole, each with the ground under it.
fn nosing(sensor: &Sensor<'_>, [a, b]: [(Vec3, Option<Sample>); 2]) -> Option<Sunk> {
    let height = |ground: Option<Sample>| ground.map_or(f32::NEG_INFINITY, |ground| ground.point.y);
    let ((over, tread), (beyond, below)) = if height(a.1) > height(b.1) { (a, b) } else { (b, a) };
    let tread = tread?;
    let is_on = |ground: Option<Sample>| ground.is_some_and(|ground| tread.step_to(&ground) == 0.0);
    let depth = |point: Vec3| tread.point.y + tread.rise(point - tread.point) - point.y;
    if is_on(below) || depth(beyond) < TOLERANCE || depth(over) > TOLERANCE {
        return None;
    }
    let (point, _) = find_edge(sensor, over, beyond, NOSING_HALVINGS, is_on);
    Some(Sunk { point, depth: depth(point) })
}

/// The level move that takes a `point` out through the riser that it is behind, as seen `from` another.
fn out_of_riser(sensor: &Sensor<'_>, from: Vec3, point: Vec3) -> Option<Vec3> {
    let (way, length) = level(point - from).normalize_and_length();
    let face = sensor.ray(point - way * (length + RUN_UP), way, length + RUN_UP).filter(|_| length > 0.0)?;
    let normal = level(face.normal).normalize_or_zero();
    (face.normal.y.abs() <= MAX_RISER_NORMAL).then(|| normal * ((face.point - point).dot(normal) + TOLERANCE))
}
