//! Holds what was found against the skin, so that a body that would walk wrongly does not do so in silence.

use glam::Vec3;

use super::advice;
use super::body::{Body, Bounds};
use super::score::least;
use crate::rig::{Anatomy, Leg};

/// In legs: how far the skin may hang under the soles of a body on two legs, and how far a foot joint under the skin.
const MAX_UNDER_SOLES: f32 = 0.3;
const MAX_UNDER_SKIN: f32 = 0.2;
/// In legs: skin whose middle is this near to a bone below the hip is that bone's flesh.
const ON_BONE: f32 = 0.05;
/// In legs: skin that is no larger than this, and comes this near to the level of the soles, may be a foot.
const MAX_FOOT: f32 = 0.8;
const ON_FLOOR: f32 = 0.05;

/// The first thing that is wrong with the legs of `found`, as a doubt.
pub(super) fn doubt(body: &Body, found: &Anatomy) -> Option<String> {
    if !body.skinned {
        return None;
    }
    let fault = bare_leg(body, found).or_else(|| off_floor(body, found)).or_else(|| left_behind(body, found));
    let fault = fault.or_else(|| left_standing(body, found))?;
    let chains: Vec<Vec<usize>> = found.legs.iter().map(Leg::chain).collect();
    Some(format!("{fault}; {} confirms the legs.", advice::legs(body, &chains)))
}

fn bare_leg(body: &Body, found: &Anatomy) -> Option<String> {
    let bare = found.legs.iter().find(|leg| !leg.chain().into_iter().any(|joint| body.moves_skin(joint)))?;
    Some(format!("The leg that ends at {} moves none of the skin, so its steps will not show", body.label(bare.foot)))
}

fn off_floor(body: &Body, found: &Anatomy) -> Option<String> {
    let (up, leg) = (Vec3::from(found.up), found.legs.first().filter(|leg| leg.has_foot())?);
    let (length, foot) = (body.length(&leg.chain()), body.label(leg.foot));
    let skins = found.legs.iter().flat_map(Leg::chain).filter_map(|joint| body.branch_skin(joint));
    let sole = skins.map(|skin| skin.bottom(up)).reduce(f32::min)?;
    if body.at(leg.foot).dot(up) < sole - MAX_UNDER_SKIN * length {
        return Some(format!("The leg that ends at {foot} goes on far under its skin, so the body may float"));
    }
    // More legs may be modelled straight out, over a belly.
    let parts = body.branch(found.pelvis).filter(|&joint| found.legs.len() == 2 && body.skin(joint).is_some());
    let lowest = least(parts, |&joint| body.height_of(joint, up))?;
    (body.height_of(lowest, up) < sole - MAX_UNDER_SOLES * length).then(|| {
        format!("The skin of {} hangs far under the foot {foot}, and will be in the ground", body.label(lowest))
    })
}

fn left_behind(body: &Body, found: &Anatomy) -> Option<String> {
    let posed = found.legs.iter().flat_map(Leg::chain).chain(found.markers.iter().map(|marker| marker.joint));
    let posed: Vec<usize> = posed.collect();
    let is_flesh_of = |leg: &Leg, joint: usize| {
        let chain = leg.chain();
        let is_on = |bone: &[usize], point: Vec3| {
            let (along, offset) = (body.span(bone[0], bone[1]), point - body.at(bone[0]));
            let share = (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
            offset.distance(along * share) < ON_BONE * body.length(&chain)
        };
        body.skin(joint).is_some_and(|skin| chain[1..].windows(2).any(|bone| is_on(bone, skin.centre())))
    };
    let mut others = body.bones().filter(|&joint| !posed.iter().any(|&part| body.in_line(part, joint)));
    let joint = others.find(|&joint| found.legs.iter().any(|leg| is_flesh_of(leg, joint)))?;
    Some(format!("The skin of {} lies on a leg but does not hang from it, and will be left behind", body.label(joint)))
}

/// Feet that hang from over the pelvis or in a flat hierarchy, and for which no legs were found.
fn left_standing(body: &Body, found: &Anatomy) -> Option<String> {
    let (up, leg) = (Vec3::from(found.up), &found.legs[0]);
    let (length, sole) = (body.length(&leg.chain()), body.branch_skin(leg.foot)?.bottom(up));
    let posed = || found.legs.iter().flat_map(Leg::chain).chain(found.markers.iter().map(|marker| marker.joint));
    let is_foot = |&joint: &usize| {
        let stands =
            |skin: Bounds| (skin.bottom(up) - sole).abs() < ON_FLOOR * length && skin.diagonal() < MAX_FOOT * length;
        body.branch_skin(joint).is_some_and(stands) && !posed().any(|part| body.in_line(part, joint))
    };
    let adrift = body.skeleton.lineage(found.pelvis).skip(1).flat_map(|above| body.children(above));
    let mut feet = adrift.chain(found.grafts.iter().map(|graft| graft.joint)).filter(is_foot);
    let foot = body.label(feet.nth(1)?);
    Some(format!("The skin of {foot} stands on the floor, but no leg was found for it, so it will not step"))
}
