//! Measures the underside of a foot.
//!
//! Sole space has its origin on the ground under the ankle, +Y up and +Z toward the toes.

use glam::{Mat3, Quat, Vec2, Vec3, Vec3Swizzles};

use super::rocker::Rocker;
use super::survey::Survey;
use super::underside::Underside;
use super::{Leg, rest_foot};
use crate::math::{Frame, rotation};

/// The underside of a foot. Points and directions are in the foot joint's own space; sizes are in model units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sole {
    /// The pivot of a heel strike.
    pub heel: [f32; 3],
    /// The point under the joint that the toes bend at. It is the tip for a foot that does not bend.
    pub ball: [f32; 3],
    /// The last point to leave the ground.
    pub tip: [f32; 3],
    /// A unit vector from heel to tip.
    pub forward: [f32; 3],
    /// A unit vector away from the ground.
    pub up: [f32; 3],
    /// From the back of the foot to its front.
    pub length: f32,
    /// From side to side.
    pub width: f32,
    /// From the ground to the ankle. It is 0 for a leg that stands on a point, or on the end of its last bone.
    pub thickness: f32,
    /// Whether it was measured on the mesh, rather than estimated from the joints.
    pub from_mesh: bool,
}

/// A vertex of the foot in sole space.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FootPoint {
    pub position: Vec3,
    /// How much of it follows the toes, and the leg above the foot.
    pub toes: f32,
    pub shin: f32,
}

/// A foot in sole space and standard units.
#[derive(Clone, Debug)]
pub(crate) struct FootShape {
    /// The corners of its outline seen from above, as x and z.
    pub least: Vec2,
    pub most: Vec2,
    /// How far above the ground the back and the front of the outline are, in effect: soles curve up at their ends.
    pub end_heights: [f32; 2],
    /// How wide they are, against the whole outline.
    pub end_widths: [f32; 2],
    /// The point of its upper that leads when it is up on its toes.
    pub instep: Vec3,
    pub rocker: Rocker,
    pub(super) underside: Underside,
    /// The foot joint's rotation when the sole lies flat.
    pub rotation: Quat,
    /// The yaw at which the foot points in the rest pose.
    pub rest_yaw: f32,
    /// Where the foot joint is.
    joint: Vec3,
    from_mesh: bool,
}

/// Only this much of a foot, from the ground up, can bump into a step.
pub(super) const OUTLINE_HEIGHT: f32 = 0.13;
/// A mesh with fewer vertices than this on the foot has no shape to measure.
const FEWEST_POINTS: usize = 4;

/// Ground that cups a foot is expected to rise this steeply at its ends, and is let no higher up them than this.
const HOLLOW_SLOPE: f32 = 0.12;
const MOST_END_HEIGHT: f32 = 0.006;
/// Even a pointed end is taken to be this share of the outline's width.
const LEAST_END_WIDTH: f32 = 0.3;

/// The tangent of the pitch at which the instep is found.
const TIPTOE_LEAN: f32 = 1.5;

/// The room that is left round a leg that ends in a point.
const POINT_RADIUS: f32 = 0.012;

impl FootShape {
    /// A foot that is not modelled on its sole is put there by `upright`.
    pub(super) fn measure(survey: &Survey<'_>, leg: &Leg, upright: Option<Quat>) -> Self {
        let ankle = survey.frame(leg.foot);
        let ankle = upright.map_or(ankle, |turn| ankle.turned(turn));
        let from_ankle = |point: Vec3| upright.map_or(point - ankle.position, |turn| turn * (point - ankle.position));
        let (foot, toes) = (survey.subtree([leg.foot]), survey.subtree(leg.ball));
        let mut points: Vec<FootPoint> = survey
            .carried_by(&foot)
            .map(|point| FootPoint {
                position: from_ankle(point.position),
                toes: point.share(|joint| toes[joint]),
                shin: point.share(|joint| !foot[joint]),
            })
            .collect();
        let from_mesh = points.len() >= FEWEST_POINTS;
        if !from_mesh {
            points = rest_foot::estimate(survey, leg, &foot);
        }
        let rest_yaw = rest_foot::direction(&points);
        let mut to_sole = rotation::yaw(-rest_yaw);
        to_sole = rotation::about(Vec3::X, rest_foot::tip(&points, to_sole)) * to_sole;
        let lowest = points.iter().map(|point| (to_sole * point.position).y).fold(f32::INFINITY, f32::min);
        let in_sole = |from_ankle: Vec3| to_sole * from_ankle - Vec3::Y * lowest;
        for point in &mut points {
            point.position = in_sole(point.position);
        }
        points.retain(|point| point.position.y < OUTLINE_HEIGHT);
        let ball = leg.ball.map(|ball| in_sole(from_ankle(survey.position(ball))));
        let joint = Frame { position: Vec3::Y * -lowest, ..ankle.turned(to_sole) };
        Self { rest_yaw, ..Self::around(&points, Rocker::new(&points, -lowest, ball), &joint, from_mesh) }
    }

    /// The end of a leg that has no foot, and so does not rock. `skin` and `joint` are relative to where it stands.
    pub(super) fn fixed(skin: &[Vec3], joint: &Frame) -> Self {
        let point = |position: Vec3| FootPoint { position, toes: 0.0, shin: 0.0 };
        let corners = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|way| way * POINT_RADIUS);
        let low = skin.iter().copied().filter(|point| point.y < OUTLINE_HEIGHT);
        let points: Vec<FootPoint> = low.chain(corners).map(point).collect();
        Self::around(&points, Rocker::new(&[point(Vec3::ZERO)], 0.0, None), joint, !skin.is_empty())
    }

    /// `points` and `joint` are in sole space.
    fn around(points: &[FootPoint], rocker: Rocker, joint: &Frame, from_mesh: bool) -> Self {
        let outline = points.iter().map(|point| point.position.xz());
        let (least, most) =
            (outline.clone().fold(Vec2::INFINITY, Vec2::min), outline.fold(Vec2::NEG_INFINITY, Vec2::max));
        let end_width = |end: f32| {
            let places = points
                .iter()
                .map(|point| (2.0 * point.position.xz() - least - most) / (most - least).max(Vec2::splat(1e-4)));
            (places.map(|place| place.x.abs() + place.y * end).fold(0.0, f32::max) - 1.0).clamp(LEAST_END_WIDTH, 1.0)
        };
        let end_height = |end: f32| {
            let heights = points.iter().map(|point| point.position.y + HOLLOW_SLOPE * (point.position.z - end).abs());
            heights.fold(MOST_END_HEIGHT, f32::min)
        };
        let lead = |point: &Vec3| point.z + TIPTOE_LEAN * point.y;
        Self {
            instep: points
                .iter()
                .filter(|point| point.toes < 0.5)
                .map(|point| point.position)
                .max_by(|a, b| lead(a).total_cmp(&lead(b)))
                .unwrap_or_default(),
            least,
            most,
            end_heights: [least.y, most.y].map(end_height),
            end_widths: [-1.0, 1.0].map(end_width),
            underside: Underside::new(points, &rocker),
            rocker,
            rotation: joint.rotation,
            rest_yaw: 0.0,
            joint: joint.position,
            from_mesh,
        }
    }

    /// The middle of the outline, on the ground.
    pub fn centre(&self) -> Vec3 {
        let centre = 0.5 * (self.least + self.most);
        Vec3::new(centre.x, 0.0, centre.y)
    }

    pub fn half_size(&self) -> Vec2 {
        0.5 * (self.most - self.least)
    }

    /// How far the outline reaches from its centre along a unit vector in sole space.
    pub fn reach_along(&self, direction: Vec3) -> f32 {
        self.half_size().dot(direction.xz().abs())
    }

    pub(super) fn describe(&self, survey: &Survey<'_>, foot: usize) -> Sole {
        let joint = Frame { position: self.joint, rotation: self.rotation, ..survey.frame(foot) };
        let (even, to_joint) = (survey.rest.model_frame(foot), Mat3::from_mat4(survey.matrices[foot]).inverse());
        let sheared = |local: Vec3| survey.is_uneven.then(|| to_joint * (even.point(local) - even.position));
        let pivot = |z: f32| {
            let local = joint.local_point(Vec3::new(self.centre().x, 0.0, z));
            sheared(local).unwrap_or(local).into()
        };
        let direction = |axis: Vec3| {
            let local = self.rotation.conjugate() * axis * joint.scale.signum();
            sheared(local).map_or(local, Vec3::normalize_or_zero).into()
        };
        let size = 2.0 * self.half_size() / survey.to_character.scale;
        let Rocker { heel, ball, tip, .. } = self.rocker;
        let [heel, ball, tip] =
            if heel < tip { [heel, ball.z, tip] } else { [self.least.y, self.most.y, self.most.y] }.map(pivot);
        Sole {
            heel,
            ball,
            tip,
            forward: direction(Vec3::Z),
            up: direction(Vec3::Y),
            length: size.y,
            width: size.x,
            thickness: self.rocker.ankle_height / survey.to_character.scale,
            from_mesh: self.from_mesh,
        }
    }
}

/// The least and the greatest.
pub(super) fn extent(values: impl Iterator<Item = f32>) -> (f32, f32) {
    values.fold((f32::INFINITY, f32::NEG_INFINITY), |(least, most), value| (least.min(value), most.max(value)))
}
