//! Stands up the rig of a captured take. Its rest pose is one of the take's frames, or has the legs splayed, and it has
//! no mesh to show its soles. So the take itself must show what flat feet and a square trunk are.

use glam::{Quat, Vec3};

use super::{Posed, trunk};
use crate::clip::extract::hips_joint;
use crate::clip::reel::Reel;
use crate::math::curve::smoothstep;
use crate::math::{Order, level, rotation};
use crate::rig::{Build, Figure, FootTarget, Limb, Rig, Start};
use crate::skeleton::Pose;

/// An ankle this far out from under its hip is not standing.
const SPLAYED: f32 = 0.15;
/// A foot is flat while its ankle is this near the lowest that it gets within so many seconds.
const FLAT: (f32, f32) = (0.02, 0.5);
/// Radians a second at which a foot is rolling, and counts for half.
const ROLLING: f32 = 0.7;
/// A leg bears the body only while its hip is this far over its ankle.
const UPRIGHT: f32 = 0.55;
/// The share of its length at which a leg is stood.
const STANDING_REACH: f32 = 0.99;

/// The same rig with a rest pose that stands, if it had none. The reel is then moved onto that rig's floor.
pub(super) fn stand(rig: &Rig, reel: &mut Reel) -> Option<Rig> {
    let figure = rig.figure();
    let is_striding = trunk::is_striding(figure);
    let is_splayed = figure.limbs.iter().any(|limb| level(limb.rest_ankle - limb.rest_hip).length() > SPLAYED);
    let is_bare = figure.limbs.iter().all(|limb| !limb.is_long()) && !rig.sole(0).from_mesh;
    if figure.trunk.build != Build::Upright || !is_bare || !(is_striding || is_splayed) {
        return None;
    }
    let flatness: Vec<Vec<f32>> = figure.limbs.iter().map(|limb| flatness(figure, limb, reel)).collect();
    if flatness.iter().any(|weights| weights.iter().all(|&weight| weight == 0.0)) {
        return None;
    }
    let mut posed = Posed { figure, pose: rig.rest_pose() };
    if is_striding {
        let either: Vec<f32> = flatness[0].iter().zip(&flatness[1]).map(|(left, right)| left + right).collect();
        square_trunk(&mut posed, reel, &either);
    }
    let mut height = 0.0;
    for (leg, weights) in flatness.iter().enumerate() {
        stand_leg(&mut posed, leg, reel, weights);
        let limb = &figure.limbs[leg];
        let ankles = reel.poses.iter().map(|pose| figure.frame_in(pose, limb.foot).position.y);
        height += (usual(ankles, weights) - posed.at(limb.foot).y) / flatness.len() as f32;
    }
    let hips = posed.at(figure.limbs[0].hip).midpoint(posed.at(figure.limbs[1].hip));
    trunk::shift(figure, &mut posed.pose, &figure.to_character, Vec3::Y * height - level(hips));

    let stood = rig.resting_as(&posed.pose)?;
    let floors = stood.figure().limbs.iter().map(|limb| limb.rest_floor() + stood.figure().saved_at.y);
    let floor = floors.sum::<f32>() / flatness.len() as f32;
    for pose in &mut reel.poses {
        trunk::shift(figure, pose, &figure.to_character, Vec3::NEG_Y * floor);
    }
    trunk::shift(figure, &mut posed.pose, &figure.to_character, Vec3::NEG_Y * floor);
    rig.resting_as(&posed.pose)
}

/// For each frame, how surely a foot is flat on the ground.
fn flatness(figure: &Figure, limb: &Limb, reel: &Reel) -> Vec<f32> {
    let feet: Vec<_> = reel.poses.iter().map(|pose| figure.frame_in(pose, limb.foot)).collect();
    let (reach, last) = ((FLAT.1 / reel.step()) as usize, reel.intervals());
    let weight = |frame: usize| {
        let near = &feet[frame.saturating_sub(reach)..=(frame + reach).min(last)];
        let (ankle, lowest) =
            (feet[frame].position.y, near.iter().map(|foot| foot.position.y).fold(f32::MAX, f32::min));
        let (before, after) = (frame.saturating_sub(1), (frame + 1).min(last));
        let turn = rotation::to_vector(feet[after].rotation * feet[before].rotation.conjugate()).length();
        let rolling = turn / ((after - before) as f32 * reel.step() * ROLLING);
        let bears = figure.frame_in(&reel.poses[frame], limb.hip).position.y - ankle > UPRIGHT;
        f32::from(bears) * smoothstep(FLAT.0, 0.0, ankle - lowest) / (1.0 + rolling * rolling)
    };
    (0..=last).map(weight).collect()
}

/// Gives each joint of the trunk its mean rotation, as seen from the line of the hips.
fn square_trunk(posed: &mut Posed<'_>, reel: &Reel, weights: &[f32]) {
    let (figure, anatomy) = (posed.figure, &posed.figure.anatomy);
    let unturned = |pose: &Pose| {
        let [left, right] = [0, 1].map(|leg| figure.frame_in(pose, figure.limbs[leg].hip).position);
        rotation::yaw(rotation::angle_about(Vec3::Y, left - right, Vec3::X))
    };
    let headings: Vec<Quat> = reel.poses.iter().map(unturned).collect();
    let above = anatomy.spine.iter().chain(&anatomy.neck).chain(&anatomy.head).copied();
    let collars = anatomy.arms.iter().filter_map(|arm| arm.clavicle);
    for joint in [hips_joint(figure), anatomy.pelvis].into_iter().chain(above).chain(collars) {
        let seen = reel.poses.iter().zip(&headings).map(|(pose, turn)| *turn * figure.frame_in(pose, joint).rotation);
        posed.orient(joint, mean(seen, weights));
    }
}

/// Puts the ankle under the hip, and the foot as it lies when it bears weight, pointing ahead.
fn stand_leg(posed: &mut Posed<'_>, leg: usize, reel: &Reel, weights: &[f32]) {
    let (figure, pelvis) = (posed.figure, posed.figure.anatomy.pelvis);
    let (limb, ball) = (&figure.limbs[leg], figure.anatomy.legs[leg].ball);
    let ups = reel.poses.iter().map(|pose| figure.frame_in(pose, limb.foot).rotation.conjugate() * Vec3::Y);
    let up: Vec3 = ups.zip(weights).map(|(up, weight)| up * *weight).sum();
    let flat = rotation::between(limb.shape.rotation * up, Vec3::Y);
    let ankle = posed.at(limb.hip) - Vec3::Y * STANDING_REACH * limb.length;
    let target = FootTarget {
        is_hinged: false,
        reserve: 0.0,
        ankle,
        sole: flat,
        normal: Vec3::Y,
        start: Start::Rest,
        toe_bend: 0.0,
        knee_axis: Vec3::X,
    };
    let above = posed.frame(pelvis);
    limb.reach(&mut posed.pose, &figure.to_character, (pelvis, above), &target);
    if let Some(ball) = ball {
        posed.pose.set_rotation(ball, mean(reel.poses.iter().map(|pose| pose.rotation(ball)), weights));
        posed.turn(limb.foot, rotation::yaw(-rotation::yaw_of(posed.span(limb.foot, ball))));
    }
}

fn mean(rotations: impl Iterator<Item = Quat>, weights: &[f32]) -> Quat {
    let add = |sum: Quat, (next, weight): (Quat, &f32)| {
        sum + next * weight.copysign(sum.xyz().dot(next.xyz()) + sum.w * next.w)
    };
    rotation::normalized(rotations.zip(weights).fold(Quat::from_array([0.0; 4]), add))
}

/// The value with a quarter of the weight below it: a take may go over things that stand on its floor.
fn usual(values: impl Iterator<Item = f32>, weights: &[f32]) -> f32 {
    let mut values: Vec<(f32, f32)> = values.zip(weights.iter().copied()).collect();
    values.order_by(|each| each.0);
    let mut left = 0.25 * weights.iter().sum::<f32>();
    let is_reached = |(_, weight): &(f32, f32)| {
        left -= weight;
        left <= 0.0
    };
    values.into_iter().find(is_reached).map_or(0.0, |(value, _)| value)
}
