//! The true reason why a body cannot walk, where a guess would only walk it wrongly.

use glam::Vec3;

use super::body::Body;
use super::score::{flat, least};
use super::trunk::Figure;
use crate::rig::RigError;

/// Refuses a level body on two legs whose skin also stands on the floor further forward, on both sides.
pub(super) fn require_no_forelegs(figure: &Figure) -> Result<(), RigError> {
    let (body, length) = (figure.body, figure.leg_length);
    let [hind, _] = figure.legs else { return Ok(()) };
    let Some(sole) = body.branch_skin(hind.foot) else { return Ok(()) };
    let stands = |joint: usize, side: f32| {
        let offset = body.at(joint) - figure.hips;
        let is_ahead = offset.dot(figure.forward) > 0.55 * length && side * offset.dot(figure.left()) > 0.03 * length;
        let is_low =
            body.skin(joint).is_some_and(|skin| skin.bottom(figure.up) < sole.bottom(figure.up) + 0.05 * length);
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
    let is_offset = |joint| bare.skeleton.parent(joint).is_some_and(|parent| !bare.coincide(parent, joint));
    let is_part = |&joint: &usize| skinned.is_solid(joint) && !bare.is_end(joint) && is_offset(joint);
    let is_last = |&joint: &usize| !bare.children(joint).any(|child| is_part(&child));
    let parts: Vec<usize> = bare.bones().filter(is_part).filter(is_last).collect();
    let stump = least(parts.iter().copied(), |&joint| height(joint)).and_then(|one| {
        let is_twin = |&&other: &&usize| {
            let apart = bare.span(one, other);
            apart.dot(up).abs() < 0.1 * flat(apart, up).length() && !bare.in_line(one, other)
        };
        let fork = bare.carrier(&[one, *parts.iter().find(is_twin)?])?;
        let chain = bare.stations(&bare.path(fork, one));
        let count = ["one joint", "two joints"].get(chain.len() - 1)?;
        Some(RigError::UnusableLeg {
            foot: bare.label(one),
            cause: format!("it has {count} and no foot, and there is no skin to show where it ends"),
        })
    });
    stump.unwrap_or_else(|| RigError::NoLegs {
        cause: "no two chains of hip, knee and foot hang from one body, mirror each other and reach the floor".into(),
    })
}
