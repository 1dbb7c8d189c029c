//! How a foot lies in the rest pose: which way it points, how it is tipped, and its likely sole if it has no mesh.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::Leg;
use super::sole::{FootPoint, OUTLINE_HEIGHT, extent};
use super::survey::Survey;
use crate::math::{Order, level, rotation};

/// A foot that points farther than this from the facing is taken to have no direction of its own.
const MOST_TOE_OUT: f32 = 0.7;
/// Headings are tried this far apart. For each radian off the facing, a foot must be this share narrower.
const HEADING_STEP: f32 = 0.02;
const TOE_OUT_COST: f32 = 0.35;
/// A foot that is tipped more than this in the rest pose is taken to stand on its toes.
const MOST_REST_TIP: f32 = 0.6;
/// A foot lies only on a flat of over this share of its length.
const LEAST_FLAT: f32 = 0.4;

/// A person's foot, for rigs with no mesh.
const USUAL_HEEL: f32 = -0.075;
const USUAL_TIP: f32 = 0.19;
const USUAL_HALF_WIDTH: f32 = 0.05;
const USUAL_TOE_JOINT_HEIGHT: f32 = 0.02;
const USUAL_ANKLE_HEIGHT: f32 = 0.08;
/// Its tip is this many times as far from the ankle as its ball.
const USUAL_TIP_OVER_BALL: f32 = 1.45;
/// A joint may be this far under the floor that its model stands on.
const MOST_SUNK: f32 = 0.005;

/// The corners of a likely sole, relative to the ankle.
pub(super) fn estimate(survey: &Survey<'_>, leg: &Leg, foot: &[bool]) -> Vec<FootPoint> {
    let ankle = survey.position(leg.foot);
    let joints: Vec<Vec3> = (0..foot.len()).filter(|&j| foot[j]).map(|j| survey.position(j) - ankle).collect();
    let lowest = joints.iter().map(|joint| joint.y).fold(0.0, f32::min);
    let margin = if lowest < -USUAL_TOE_JOINT_HEIGHT { USUAL_TOE_JOINT_HEIGHT } else { USUAL_ANKLE_HEIGHT };
    // Models nearly always stand on their origin's level, so that is believed where it is plausible.
    let above_origin = lowest + ankle.y;
    let floor = if (-MOST_SUNK..2.0 * margin).contains(&above_origin) { -ankle.y } else { lowest - margin };
    let farthest =
        joints.iter().map(|&joint| level(joint)).fold(Vec3::ZERO, |a, b| if b.length() > a.length() { b } else { a });
    let ball = leg.ball.map_or(0.0, |ball| level(survey.position(ball) - ankle).length());
    let (forward, tip) = if farthest.length() > -USUAL_HEEL {
        (farthest.normalize(), farthest.length().max(USUAL_TIP_OVER_BALL * ball))
    } else {
        (Vec3::Z, USUAL_TIP)
    };
    let side = Vec3::Y.cross(forward) * USUAL_HALF_WIDTH;
    let corners = [(USUAL_HEEL, 0.0), (tip, 1.0)].into_iter().flat_map(|(along, toes)| {
        [side, -side].map(|across| FootPoint { position: forward * along + across + Vec3::Y * floor, toes, shin: 0.0 })
    });
    corners.collect()
}

/// On a leg that is modelled straight out along `span`, a foot may lie in line with it or face along it. For the
/// second, this is the turn that brings its sole down.
pub(super) fn upright(survey: &Survey<'_>, leg: &Leg, span: Vec3) -> Option<Quat> {
    let (foot, outward) = (survey.subtree([leg.foot]), level(span).try_normalize()?);
    let thickness = |way: Vec3| {
        let (least, most) = extent(survey.carried_by(&foot).map(|point| point.position.dot(way)));
        most - least
    };
    (thickness(outward) < thickness(Vec3::Y)).then(|| rotation::between(outward, Vec3::NEG_Y))
}

/// The yaw from the middle of the heel to the middle of the forefoot. Extents, unlike means, ignore mesh density.
pub(super) fn direction(points: &[FootPoint]) -> f32 {
    let lowest = points.iter().map(|point| point.position.y).fold(f32::INFINITY, f32::min);
    let low = || points.iter().map(|point| point.position).filter(|point| point.y < lowest + OUTLINE_HEIGHT);
    let width_at = |yaw: f32| {
        let across = Vec3::Y.cross(rotation::heading(yaw));
        let (least, most) = extent(low().map(|point| point.dot(across)));
        most - least
    };
    // Of the headings at which it is about narrowest, the nearest to straight ahead: a round foot has no direction.
    let steps = (MOST_TOE_OUT / HEADING_STEP) as i32;
    let cost = |yaw: f32| width_at(yaw) * (1.0 + TOE_OUT_COST * yaw.abs());
    let costs = (-steps..=steps).map(|step| step as f32 * HEADING_STEP).map(|yaw| (cost(yaw), yaw));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, yaw)| yaw)
}

/// The turn about X that lays the foot on the longest flat of its underside, as it would lie if it were dropped.
pub(super) fn tip(points: &[FootPoint], to_sole: Quat) -> f32 {
    let mut profile: Vec<Vec2> = points.iter().map(|point| (to_sole * point.position).zy()).collect();
    profile.order_with(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<Vec2> = Vec::new();
    for point in profile {
        while matches!(hull[..], [.., a, b] if (b - a).perp_dot(point - b) <= 0.0) {
            hull.pop();
        }
        hull.push(point);
    }
    let (back, front) = extent(hull.iter().map(|point| point.x));
    let edges = hull.windows(2).map(|pair| pair[1] - pair[0]);
    let flat = edges.max_by(|a, b| a.x.total_cmp(&b.x)).filter(|edge| edge.x > LEAST_FLAT * (front - back));
    flat.map(|edge| libm::atan2f(edge.y, edge.x)).filter(|tip| tip.abs() < MOST_REST_TIP).unwrap_or(0.0)
}
