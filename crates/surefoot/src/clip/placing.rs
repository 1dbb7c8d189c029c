//! Stands a reel on the root: on its floor, and over its centre.

use glam::Vec3;

use super::gauge::{MOST_HOVER, rest_floor};
use super::median::quantile;
use super::reel::Reel;
use super::{Animation, Property, Repair, extract, looping};
use crate::math::{level, trig};
use crate::rig::Figure;
use crate::skeleton::Pose;

/// A floor this far under the root is another floor. Any less is toes that dip, which the feet stage lifts.
const MAX_SUNK: f32 = 0.15;
/// A floor shows as a height at which the lowest sole stays, within this much, for this share of the time.
const FLOOR_BAND: f32 = 0.03;
const MIN_GROUNDED: f32 = 0.25;
/// So many frames are looked at first.
const GLANCES: usize = 16;
/// Legs bear the body while the hips are this share of their standing height over the soles.
const BEARING: f32 = 0.55;
/// The cosine of the angle past which a pelvis has fallen over, and its legs bear nothing.
const UPRIGHT: f32 = 0.5;
/// With no keys on the hips, soles that usually hover this high need them lowered.
const MIN_UNKEYED_HOVER: f32 = 0.015;
/// The hips of a walk bob by less than this. More is the flight of a run, which is kept.
const MAX_BOB: f32 = 0.08;

/// Moves the body up or down, if its feet show that its floor is not at the root's height.
pub(super) fn ground(reel: &mut Reel, animation: &Animation, figure: &Figure) -> Option<Repair> {
    let is_off = |height: f32| !(-MAX_SUNK..=MOST_HOVER).contains(&height);
    let modelled = rest_floor(figure);
    if !is_off(modelled) && keys_height(animation, figure) && is_plainly_grounded(reel, figure) {
        return None;
    }
    let (mut soles, mut hips) = (Vec::new(), Vec::new());
    for pose in &reel.poses {
        let feet = figure.limbs.iter().map(|limb| limb.read(pose, &figure.to_character));
        let (sole, sum) =
            feet.fold((f32::INFINITY, 0.0), |(sole, sum), foot| (foot.base.y.min(sole), sum + foot.hip.y));
        soles.push(sole);
        let turn = figure.frame_in(pose, figure.anatomy.pelvis).rotation * figure.pelvis.rotation.conjugate();
        hips.push(if (turn * Vec3::Y).y > UPRIGHT { sum / figure.limbs.len() as f32 - sole } else { 0.0 });
    }
    let sole = |share: f32| quantile(soles.iter().copied(), share);
    let (lowest, floor) = (sole(0.0), sole(0.5 * MIN_GROUNDED));
    // Legs that nothing poses only hang from the hips, and show no floor.
    let in_a_leg = |joint: usize| figure.anatomy.legs.iter().any(|leg| leg.joints.contains(&joint));
    let is_on_foot = animation.tracks().iter().any(|track| in_a_leg(track.joint))
        && !looping::is_named_aloft(animation.name())
        && quantile(hips.into_iter(), 0.5) > BEARING * figure.stance.standing_height;
    let floor_of_model = if is_off(modelled) && (lowest - modelled).abs() < lowest.abs() { modelled } else { 0.0 };
    let hover = sole(0.5) - floor_of_model.max(modelled.min(MOST_HOVER));
    let grounded = soles.iter().filter(|&&sole| (sole - floor).abs() < FLOOR_BAND).count();

    let (repair, drop) = if is_on_foot && !keys_height(animation, figure) && hover > MIN_UNKEYED_HOVER {
        (Repair::HipsHeight, (sole(1.0) - lowest > MAX_BOB).then_some(floor))
    } else if is_on_foot && is_off(lowest) && is_off(floor) && grounded as f32 >= MIN_GROUNDED * soles.len() as f32 {
        (Repair::Floor, Some(floor))
    } else if floor_of_model != 0.0 {
        // A jump or a fall shows no floor of its own, so it has the model's.
        (Repair::Floor, Some(floor_of_model))
    } else {
        return None;
    };
    for (pose, sole) in reel.poses.iter_mut().zip(soles) {
        shift(pose, figure, Vec3::NEG_Y * drop.unwrap_or(sole));
    }
    Some(repair)
}

/// Brings a reel on to the root, if the model itself was saved away from its origin and the reel is where that is.
pub(super) fn centre(reel: &mut Reel, figure: &Figure) -> Vec<Repair> {
    if figure.saved_at == Vec3::ZERO {
        return Vec::new();
    }
    let hips = level(figure.frame_in(&reel.poses[0], figure.anatomy.pelvis).position - figure.pelvis.position);
    let feet = reel.poses.iter().flat_map(|pose| figure.limbs.iter().map(|limb| limb.read(pose, &figure.to_character)));
    let sole = Vec3::Y * feet.map(|foot| foot.base.y).fold(f32::INFINITY, f32::min);
    let offsets =
        [(Repair::Floor, sole, Vec3::Y * figure.saved_at.y), (Repair::OffCentre, hips, level(figure.saved_at))];
    let moved = offsets.into_iter().filter(|(_, place, offset)| place.distance(*offset) < place.length());
    let repair = |(repair, _, offset): (Repair, Vec3, Vec3)| {
        reel.poses.iter_mut().for_each(|pose| figure.shift(pose, -offset));
        repair
    };
    moved.map(repair).collect()
}

/// Whether a few frames already show the floor at the root's height, as they do in nearly every clip.
fn is_plainly_grounded(reel: &Reel, figure: &Figure) -> bool {
    let sole = |glance: usize| {
        // Steps of the golden ratio fall in time with no stride.
        let pose = &reel.poses[(trig::fraction(glance as f32 * 0.618_034) * reel.intervals() as f32) as usize];
        figure.limbs.iter().map(|limb| limb.read(pose, &figure.to_character).base.y).fold(f32::INFINITY, f32::min)
    };
    let soles: Vec<f32> = (0..GLANCES).map(sole).collect();
    let grounded = soles.iter().filter(|&&sole| sole <= MOST_HOVER).count();
    soles.iter().all(|&sole| sole >= -MAX_SUNK) && grounded as f32 > MIN_GROUNDED * GLANCES as f32
}

/// Whether the animation moves the hips from where the rest pose has them.
fn keys_height(animation: &Animation, figure: &Figure) -> bool {
    let skeleton = animation.skeleton();
    animation.tracks().iter().any(|track| {
        track.property == Property::Translation
            && skeleton.is_within(figure.anatomy.pelvis, track.joint)
            && (track.moves() || track.value(0) != skeleton.joints()[track.joint].rest.translation)
    })
}

/// Moves the whole body, by the lowest joint that carries all of it.
fn shift(pose: &mut Pose, figure: &Figure, by: Vec3) {
    let (skeleton, mut parts) = (figure.relaxed.skeleton(), extract::bearers(figure));
    let carries_all =
        |&joint: &usize| parts.iter().chain(&figure.anatomy.head).all(|&part| skeleton.is_within(part, joint));
    if let Some(carrier) = skeleton.lineage(parts[0]).find(carries_all) {
        parts = vec![carrier];
    }
    for joint in parts {
        let (parent, own) = (figure.to_character * pose.parent_frame(joint), figure.frame_in(pose, joint));
        pose.place(joint, &parent, own.position + by, own.rotation);
    }
}
