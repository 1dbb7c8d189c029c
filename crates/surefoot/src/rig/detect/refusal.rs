//! The true reason why a body cannot walk, where a guess would only walk it wrongly.

use glam::Vec3;

use super::body::Body;
use super::legs::LEAST_AHEAD;
use super::score::{flat, least};
use super::trunk::Figure;
use crate::rig::RigError;

/// In legs: a forefoot is at least this far out from the middle, and within this height of the hind soles.
const LEAST_ASIDE: f32 = 0.03;
const ON_FLOOR: f32 = 0.05;
/// The slope of the line between two limbs' ends, under which they are twins.
const LEVEL: f32 = 0.1;

/// Refuses a level body on two legs whose skin also stands on the floor further forward, on both sides.
pub(super) fn require_no_forelegs(figure: &Figure) -> Result<(), RigError> {
    let (body, length) = (figure.body, figure.leg_length);
    let [hind, _] = figure.legs else { return Ok(()) };
    let Some(sole) = body.branch_skin(hind.foot) else { return Ok(()) };
    let stands = |joint: usize, side: f32| {
        let offset = body.at(joint) - figure.hips;
        let is_ahead = offset.dot(figure.forward) > LEAST_AHEAD * length
            && side * offset.dot(figure.left()) > LEAST_ASIDE * length;
        let is_low =
            body.skin(joint).is_some_and(|skin| skin.bottom(figure.up) < sole.bottom(figure.up) + ON_FLOOR * length);
        is_ahead && is_low && !figure.is_in_leg(joint)
    };
    match [1.0, -1.0].map(|side| body.bones().find(|&joint| stands(joint, side))) {
        [Some(joint), Some(_)] => Err(RigError::UnusableLeg {
            foot: body.label(joint),
            cause: "it stands on the floor, but has no hip, knee and foot; list the legs to use in `rig.legs`".into(),
        }),
        _ => Ok(()),
    }
}

/// Why no stance was found: the lowest limbs are too short to be legs, or there is nothing like legs at all.
pub(super) fn no_stance(skinned: &Body, bare: &Body, up: Vec3) -> RigError {
    let height = |joint| skinned.height_of(joint, up);
    let is_part = |&joint: &usize| skinned.is_solid(joint) && !bare.is_end(joint) && bare.is_offset(joint);
    let is_last = |&joint: &usize| !bare.children(joint).any(|child| is_part(&child));
    let parts: Vec<usize> = bare.bones().filter(is_part).filter(is_last).collect();
    let stump = least(parts.iter().copied(), |&joint| height(joint)).and_then(|one| {
        let is_twin = |&&other: &&usize| {
            let apart = bare.span(one, other);
            apart.dot(up).abs() < LEVEL * flat(apart, up).length() && !bare.in_line(one, other)
        };
        let fork = bare.carrier(&[one, *parts.iter().find(is_twin)?])?;
        let chain = bare.stations(&bare.path(fork, one));
        let count = ["one joint", "two joints"].get(chain.len() - 1)?;
        let skin = match skinned.moves_skin(one) && skinned.skinned {
            true => "its skin does not stand on the floor as a leg's does; list the legs in `rig.legs`",
            false => "it has no skin to show where it ends",
        };
        Some(RigError::UnusableLeg { foot: bare.label(one), cause: format!("it has {count} and no foot, and {skin}") })
    });
    stump.unwrap_or_else(|| RigError::NoLegs {
        cause: "no two chains of hip, knee and foot hang from one body, mirror each other and reach the floor".into(),
    })
}
