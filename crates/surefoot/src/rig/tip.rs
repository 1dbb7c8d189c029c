//! The end of a leg that has no foot to lay flat: a point, or a sole that is fixed to the last bone.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::skin::SkinPoint;
use super::sole::{FootShape, extent};
use super::survey::Survey;
use super::{Leg, Tilt};
use crate::math::{Frame, level, rotation};
use crate::skeleton::Pose;

/// On a leg that sprawls, a foot that reaches no farther than this from its joint is only the leg's point.
const SMALLEST_FOOT: f32 = 0.09;
/// Skin within this share of the last bone's length of its very end is the flat of that end.
const FLAT_END: f32 = 0.015;
/// A last bone whose skin goes down by less than this share of its length lies level, and ends where it is farthest.
const LEAST_DROP: f32 = 0.3;
/// The end of a leg is at least this share of its flat in from the edge.
const ANKLE_INSET: f32 = 0.2;
/// A fixed sole goes over on to its edge within this tilt.
const TIPPING: f32 = 0.03;

#[derive(Clone, Debug)]
pub(super) struct Tip {
    /// Where it is in the last joint's space, and the joint's rotation when the sole lies flat.
    pub place: Vec3,
    rotation: Quat,
    /// The least and the most corner of the sole's flat. None for a point.
    flat: Option<[Vec2; 2]>,
}

impl Tip {
    /// None for a leg with a foot of its own.
    pub fn of(survey: &Survey<'_>, leg: &Leg, sprawls: bool) -> Option<(Self, FootShape)> {
        let (joint, ankle) = (leg.joints[leg.joints.len() - 1], survey.position(leg.foot));
        let (foot, bone) = (survey.subtree([leg.foot]), survey.subtree([joint, leg.foot]));
        let is_bare = survey.carried_by(&foot).next().is_none() && survey.carried_by(&bone).next().is_some();
        let joints = (0..foot.len()).filter(|&joint| foot[joint]).map(|joint| survey.position(joint));
        let mut parts = survey.carried_by(&foot).map(|point| point.position).chain(joints);
        if leg.has_foot() && !is_bare && !(sprawls && parts.all(|part| part.distance(ankle) < SMALLEST_FOOT)) {
            return None;
        }
        let end = end_of(&survey.rest, &survey.to_character, &survey.points, Vec3::Y, leg);
        let skin: Vec<Vec3> = survey.carried_by(&bone).filter(|_| !sprawls).map(|point| point.position - end).collect();
        let frame = survey.frame(joint);
        let low = || skin.iter().filter(|point| point.y < FLAT_END * frame.position.distance(end));
        let flat = low().map(|point| [point.xz(); 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let shape = FootShape::fixed(&skin, &Frame { position: ankle - end, ..survey.frame(leg.foot) });
        Some((Self { place: frame.local_point(end), rotation: frame.rotation, flat }, shape))
    }

    /// Whether where it touches depends on how it is tilted.
    pub fn rolls(&self) -> bool {
        self.flat.is_some()
    }

    /// How far the end is from where it would lie flat, once it has rolled on to an edge. Its joint has
    /// `rotation`, and sole space would have `lying`.
    pub fn rolled(&self, shape: &FootShape, rotation: Quat, lying: Quat) -> Vec3 {
        let Some([least, most]) = self.flat else { return Vec3::ZERO };
        let tilted = lying.conjugate() * rotation * self.rotation.conjugate();
        let up = tilted.conjugate() * Vec3::Y;
        let over = |tilt: Vec2| (tilt / TIPPING).clamp(Vec2::ZERO, Vec2::ONE);
        let edge = least * over(up.xz()) + most * over(-up.xz());
        let edge = Vec3::new(edge.x, 0.0, edge.y);
        let (pitch, bank) = (libm::atan2f(up.z, up.y), libm::atan2f(up.x, up.yz().length()));
        let height = shape.underside.depth_at(&Tilt { pitch, bank, toe_bend: 0.0 });
        lying * level(edge - rotation::between(up, Vec3::Y) * edge).with_y(height)
    }
}

/// Where a leg's last bone meets the ground, going by its skin, or else by its joints. `model` is the model's frame in
/// the space of `skin` and `up`.
pub(super) fn end_of(rest: &Pose, model: &Frame, skin: &[SkinPoint], up: Vec3, leg: &Leg) -> Vec3 {
    let (skeleton, last) = (rest.skeleton(), leg.joints[leg.joints.len() - 1]);
    let at = |joint: usize| model.point(rest.model_frame(joint).position);
    let is_part = |joint: usize| skeleton.is_within(joint, last) || skeleton.is_within(joint, leg.foot);
    let parts: Vec<bool> = (0..skeleton.len()).map(is_part).collect();
    let carried = skin.iter().filter(|point| point.follows(|joint| parts[joint]));
    let mut points: Vec<Vec3> = carried.map(|point| point.position - at(last)).collect();
    if points.is_empty() {
        points.extend((0..parts.len()).filter(|&joint| parts[joint]).map(|joint| at(joint) - at(last)));
    }
    let farthest = points.iter().copied().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
    if farthest == Vec3::ZERO {
        // With nothing else to go by, the model stands on its origin's level.
        return at(last).reject_from_normalized(up);
    }
    let depth = |way: Vec3| extent(points.iter().map(|point| point.dot(way))).1;
    let way = if depth(-up) > LEAST_DROP * farthest.length() { -up } else { farthest.normalize() };
    let depth = depth(way);
    let flat = points.iter().filter(|point| point.dot(way) > depth * (1.0 - FLAT_END));
    let (least, most) = flat.fold((Vec3::MAX, Vec3::MIN), |(least, most), &point| (least.min(point), most.max(point)));
    // Toes that stick out must not make a straight leg seem bent, so the end is as nearly in line as the flat allows.
    let inset = (most - least) * ANKLE_INSET;
    at(last) + Vec3::ZERO.max(least + inset).min(most - inset).reject_from_normalized(way) + way * depth
}
