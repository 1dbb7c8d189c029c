//! Finds which joint is which.
//!
//! The legs come first, because they are the one thing that a body must have, and they give the up axis, the facing
//! and the scale for the rest. Each step reads the joints in every likely way and takes the cheapest reading. Shape
//! sets most of the cost; skin weights, names and the bone map add to it or take from it.

mod advice;
mod arborescence;
mod arms;
mod body;
mod clues;
mod facing;
mod feet;
mod flat;
mod floating;
mod girdle;
mod hands;
mod leaves;
mod legs;
mod limbs;
mod loose;
mod mirror;
mod names;
mod refusal;
mod score;
mod shape;
mod sprawl;
mod stated;
mod steps;
mod stumps;
mod tails;
#[cfg(test)]
mod tests;
mod trunk;
mod upper;
mod verify;
mod wings;

use glam::Vec3;

use self::body::Body;
use self::clues::Clues;
use self::flat::Grafted;
use self::floating::Legged;
use self::legs::Stance;
use self::names::Word;
use self::stumps::Completed;
use self::trunk::Figure;
use self::upper::UpperBody;
use super::skin::SkinPoint;
use super::{Anatomy, Arm, Axis, BoneMap, Leg, Movement, RigError, RigOverrides};
use crate::math::Order;
use crate::skeleton::Skeleton;

/// The directions that may be up, likeliest first.
const AXES: [Vec3; 6] = [Vec3::Y, Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::NEG_Y];

/// Finds the anatomy of `skeleton`. `skin` and `movement` may be empty.
pub(crate) fn anatomy(
    skeleton: &Skeleton,
    skin: &[SkinPoint],
    bone_map: &BoneMap,
    movement: &Movement,
    overrides: &RigOverrides,
) -> Result<Anatomy, RigError> {
    if let Some((role, joint)) = bone_map.roles().find(|&(_, joint)| joint >= skeleton.len()) {
        let cause = format!("{role} is joint #{joint}, but there are only {} joints", skeleton.len());
        return stated::refuse("bone_map", cause);
    }
    let axes = up_axes(overrides)?;
    let clues = Clues::new(skeleton, skin, bone_map, movement);
    let body = Body::new(skeleton, skin, &clues);
    let plain = with_any_feet(&body, overrides, &axes);
    let is_stated = overrides.legs.is_some();
    let flat = |hub: usize| {
        let grafted = Grafted::new(&body, hub).filter(|_| !is_stated || plain.is_err())?;
        let found = with_any_feet(&Body::new(&grafted.skeleton, skin, &clues), overrides, &axes).ok()?;
        Some((grafted.adopt(&body, found, plain.as_ref().ok())?, grafted.skeleton))
    };
    let (mut found, jointed) = match flat::hubs(&body, plain.as_ref().ok()).into_iter().find_map(flat) {
        Some((found, jointed)) => (found, Some(jointed)),
        None => (plain?, None),
    };
    let body = jointed.as_ref().map_or(body, |jointed| Body::new(jointed, skin, &clues));
    if !is_stated && !found.is_legless() {
        found.doubts.extend(verify::doubt(&body, &found));
        stumps::stiffen(&body, &mut found);
    }
    found.doubled = (0..skeleton.len()).filter(|&joint| clues.doubled[joint]).collect();
    Ok(found)
}

/// The anatomy of a body whose legs may lack feet, or whose feet may lack legs.
fn with_any_feet(body: &Body, overrides: &RigOverrides, axes: &[Vec3]) -> Result<Anatomy, RigError> {
    let (skeleton, skin) = (body.skeleton, body.vertices);
    let whole = read(body, overrides, axes);
    if whole.is_ok() && overrides.legs.is_some() {
        return whole;
    }
    // Bones that stand on the floor and are in no leg may be legs that lack a foot, or a knee and a foot.
    let legs = whole.as_ref().map_or(&[][..], |found| &found.legs);
    let is_spare = |&&(stump, _): &&(usize, Vec3)| !legs.iter().any(|leg| body.carries(leg.foot, stump));
    let with_stumps = |up: Vec3, height: f32| {
        let stumps = Some(stumps::find(body, up, height)).filter(|all| all.iter().filter(is_spare).count() > 1)?;
        [1, 2].into_iter().find_map(|added| {
            let completed = Completed::new(skeleton, skin, &stumps, added)?;
            let overrides = completed.extend(body, overrides);
            let found = read(&Body::new(&completed.skeleton, &completed.skin, body.clues), &overrides, &[up]).ok()?;
            stumps::strip(found, skeleton.len()).filter(|found| found.legs.len() > legs.len())
        })
    };
    // Legs that were found along the expected axis leave no doubt of it. Along another they may be pieces of these.
    let is_upright = whole.as_ref().is_ok_and(|found| axes[0] == found.up.into());
    let likely = || axes.iter().take(if is_upright { 1 } else { 2 });
    let legless = |&up: &Vec3| {
        let legged = Legged::new(body, up, overrides).filter(|_| !is_upright && overrides.legs.is_none())?;
        // Along another axis, a floating foot and its toes may have been taken for a leg.
        legs.iter().all(|leg| legged.feet.iter().any(|&foot| body.carries(foot, leg.joints[0]))).then_some(())?;
        legged.restore(body, read(&Body::new(&legged.skeleton, skin, body.clues), &legged.overrides, &[up]).ok()?)
    };
    let stubby = || likely().filter(|_| whole.is_err()).find_map(|&up| with_stumps(up, stumps::MIN_HEIGHT));
    let found = likely().find_map(legless).or_else(|| likely().find_map(|&up| with_stumps(up, stumps::USUAL_HEIGHT)));
    found.or_else(stubby).map_or(whole, Ok)
}

/// The anatomy of a body whose legs end in joints. `axes` are the directions that may be up.
fn read(skinned: &Body, overrides: &RigOverrides, axes: &[Vec3]) -> Result<Anatomy, RigError> {
    let mut bare = skinned.bare();
    let mut stance = match &overrides.legs {
        Some(legs) => stated::stance(skinned, axes, legs)?,
        None => found_stance(skinned, &bare, axes)?,
    };
    let replaced = if overrides.legs.is_none() { loose::prefer_skinned_feet(skinned, &mut stance) } else { vec![] };
    // If the legs are named as controls, so is the rest of that body.
    if stance.legs.iter().all(|leg| bare.says(leg[0], Word::Helper)) {
        bare.disregard(Word::Helper);
        if overrides.legs.is_none() && !covers_legs(skinned, &stance) {
            let keep = advice::legs(&bare, &stance.legs);
            stance
                .doubts
                .push(format!("The only legs found are named as part of a control rig; {keep} confirms them."));
        }
    }
    // A skin that leaves out part of the body, such as a lone hat or a pair of boots, says nothing of that part.
    let body = if covers_legs(skinned, &stance) { skinned } else { &bare };
    let (up, mut doubts) = (stance.up, std::mem::take(&mut stance.doubts));
    let forward = overrides.forward.map_or_else(|| facing::forward(body, &stance, &mut doubts), Axis::vector);
    if overrides.legs.is_none() {
        girdle::add_thighs(body, &mut stance, forward);
        girdle::add_pasterns(body, &mut stance, forward);
    }
    let mut legs = ordered_legs(body, &stance, forward, overrides)?;
    let hips: Vec<usize> = legs.iter().map(|leg| leg.joints[0]).collect();
    let Some(fork) = body.carrier(&hips) else {
        return stated::refuse(
            "rig.legs",
            "the legs hang from different roots, so no joint can be their pelvis".into(),
        );
    };
    let mut figure = Figure::new(body, up, forward, &legs);
    if figure.base(fork).is_none() {
        figure.body = &bare;
    }
    let upper = upper::find(&figure, fork, overrides)?;
    let tails = tails::find(&Figure { body, ..figure }, &upper, overrides.tails.as_deref())?;
    let wings = wings::find(&Figure { body, ..figure }, &upper, &tails, overrides)?;
    let UpperBody { pelvis, spine, neck, head, arms } = upper;
    if overrides.legs.is_none() && head.is_some_and(|head| !figure.is_upright(head)) {
        refusal::require_no_forelegs(&figure)?;
    }
    let is_left_behind = |arm: &&Arm| spine.first().is_some_and(|&lowest| !body.carries(lowest, arm.shoulder));
    if let Some(arm) = arms.iter().find(is_left_behind) {
        let arm = body.label(arm.shoulder);
        doubts.push(format!(
            "{arm} does not hang from the spine and will not bend with it; `rig.spine = []` keeps the spine still."
        ));
    }
    let mut markers = feet::markers(skinned, &legs);
    markers.extend(loose::markers(skinned, up, &legs, &replaced));
    markers.order_by_key(|marker| body.skeleton.slot(marker.joint));
    for leg in &mut legs {
        leg.shoulder.take_if(|joint| body.carries(*joint, pelvis) || spine.contains(joint) || neck.contains(joint));
        // The end of a shin is no foot, unless it was stated to be.
        let (end, shin) = (leg.foot, leg.joints[leg.joints.len() - 1]);
        if overrides.legs.is_none() && body.is_end(end) && !body.is_named(end, Word::Foot) && body.carries(shin, end) {
            leg.foot = shin;
        }
    }
    markers.iter_mut().for_each(|marker| marker.follows = legs[marker.leg].foot);
    Ok(Anatomy {
        up: up.into(),
        forward: forward.into(),
        pelvis,
        legs,
        spine,
        neck,
        head,
        arms,
        tails,
        wings,
        markers,
        doubts,
        grafts: Vec::new(),
        doubled: Vec::new(),
    })
}

/// The directions that the overrides leave open for up.
fn up_axes(overrides: &RigOverrides) -> Result<Vec<Vec3>, RigError> {
    let mut axes = overrides.up.map_or(AXES.to_vec(), |up| vec![up.vector()]);
    axes.retain(|up| overrides.forward.is_none_or(|forward| forward.vector().dot(*up) == 0.0));
    if axes.is_empty() {
        return stated::refuse("rig.forward", "it must be at right angles to `rig.up`".into());
    }
    Ok(axes)
}

fn covers_legs(body: &Body, stance: &Stance) -> bool {
    stance.legs.iter().all(|leg| leg[1..].iter().any(|&joint| body.moves_skin(joint)))
}

fn found_stance(skinned: &Body, bare: &Body, axes: &[Vec3]) -> Result<Stance, RigError> {
    let bone_map = skinned.clues.bone_map;
    let by_skin = skinned.skinned.then(|| legs::find(skinned, axes)).flatten();
    let by_skin = by_skin.filter(|stance| covers_legs(skinned, stance));
    // Where the skin moves with the chains, it has already ruled against them.
    let by_shape = || legs::find(bare, axes).filter(|stance| !covers_legs(skinned, stance));
    let mapped = stated::mapped_legs(bone_map);
    let Some(mut stance) = by_skin.or_else(by_shape) else {
        let by_map = mapped.and_then(|legs| stated::stance(skinned, axes, &legs).ok());
        return by_map.ok_or_else(|| refusal::no_stance(skinned, bare, axes[0]));
    };

    if mapped.is_some() && !stance.legs.iter().any(|leg| leg.last().copied() == bone_map.get("leftFoot")) {
        let keep = advice::legs(skinned, &stance.legs);
        stance
            .doubts
            .push(format!("The bone map's feet are not where the legs end, and were set aside; {keep} confirms that."));
    }
    Ok(stance)
}

fn ordered_legs(body: &Body, stance: &Stance, forward: Vec3, overrides: &RigOverrides) -> Result<Vec<Leg>, RigError> {
    let leg = |(place, (index, side)): (usize, (usize, _))| {
        let chain = &stance.legs[index];
        let (joints, foot) = (chain[..chain.len() - 1].to_vec(), chain[chain.len() - 1]);
        let ball = match overrides.legs.as_ref().and_then(|legs| legs[index].ball.as_ref()) {
            Some(name) => stated::optional(body, "rig.legs", name)?,
            None => feet::ball(body, stance.up, forward, chain),
        };
        ball.map_or(Ok(()), |ball| stated::require_below(body, "rig.legs", foot, ball))?;
        Ok(Leg { side, shoulder: girdle::shoulder(body, stance, chain, place < 2), joints, foot, ball })
    };
    facing::order(body, stance, forward)?.into_iter().enumerate().map(leg).collect()
}
