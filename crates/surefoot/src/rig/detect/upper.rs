//! Puts the upper body together from what was stated and what was found.

use super::arms;
use super::body::Body;
use super::stated::{self, refuse};
use super::trunk::Figure;
use crate::math::Order;
use crate::rig::{Arm, Leg, RigError, RigOverrides, Side};

/// Everything above the legs.
pub(super) struct UpperBody {
    pub pelvis: usize,
    pub spine: Vec<usize>,
    pub neck: Vec<usize>,
    pub head: Option<usize>,
    pub arms: Vec<Arm>,
}

impl UpperBody {
    /// The ends of the `legs`, the shoulders and the head.
    pub fn extremities(&self, legs: &[Leg]) -> impl Iterator<Item = usize> {
        let legs = legs.iter().flat_map(|leg| [leg.shoulder.unwrap_or(leg.joints[0]), leg.foot]);
        legs.chain(self.arms.iter().map(|arm| arm.shoulder)).chain(self.head)
    }

    /// Whether a joint neither moves the spine, nor is in line with any of `parts`.
    pub fn leaves_free(&self, body: &Body, parts: &[usize], joint: usize) -> bool {
        !parts.iter().any(|&part| body.in_line(part, joint)) && !self.spine.iter().any(|&s| body.carries(joint, s))
    }
}

/// `fork` is the lowest joint that carries every leg.
pub(super) fn find(figure: &Figure, fork: usize, overrides: &RigOverrides) -> Result<UpperBody, RigError> {
    let body = figure.body;
    let stated_spine = overrides.spine.as_ref().map(|names| stated::chain(body, "rig.spine", names)).transpose()?;
    let stated_head = overrides.head.as_ref().map(|name| stated::optional(body, "rig.head", name)).transpose()?;
    let stated_arms = overrides.arms.as_ref().map(|arms| stated::arms(body, arms)).transpose()?;
    let stated_pelvis = overrides.pelvis.as_ref().map(|name| stated::joint(body, "rig.pelvis", name)).transpose()?;
    let shoulders = |arms: &[Vec<usize>]| arms.iter().map(|arm| arm[0]).collect::<Vec<_>>();
    let stated_parts = [
        ("rig.spine", stated_spine.clone().unwrap_or_default()),
        ("rig.head", Vec::from_iter(stated_head.flatten())),
        ("rig.arms", shoulders(stated_arms.as_deref().unwrap_or_default())),
    ];
    let mut base = match stated_pelvis {
        Some(pelvis) => require_pelvis(figure, pelvis)?,
        None => figure.base(fork).unwrap_or(fork),
    };
    for (key, joints) in &stated_parts {
        for &joint in joints {
            base = require_upper(figure, key, joint, base, stated_pelvis.is_some())?;
        }
    }

    let found_arms = arms::find(figure, base).map(Vec::from).unwrap_or_default();
    let limbs = shoulders(stated_arms.as_ref().filter(|arms| arms.len() > 1).unwrap_or(&found_arms));
    let forelegs: Vec<usize> = figure.legs.iter().take(2).map(|leg| leg.joints[0]).collect();
    let girdle = if figure.legs.len() > 2 { body.carrier(&forelegs) } else { body.carrier(&limbs) };
    let girdle = girdle.filter(|&joint| !figure.carries_hind_leg(joint));
    let chest = stated_spine.as_ref().and_then(|spine| spine.last().copied()).or(girdle);

    let head = stated_head.unwrap_or_else(|| figure.head(chest.unwrap_or(base), &limbs));
    if let (Some(chest), Some(Some(head)), Some(_)) = (chest, stated_head, &stated_spine) {
        stated::require_below(body, "rig.head", chest, head)?;
    }

    let chest = chest.filter(|&chest| head.is_none_or(|head| head != chest && body.carries(chest, head)));
    let top = chest.or(head).unwrap_or(fork);
    let pelvis = stated_pelvis.unwrap_or_else(|| figure.rump(body.carrier(&[fork, top]).unwrap_or(fork)));
    let chest = chest.or(head.map(|head| figure.chest_below(pelvis, head))).unwrap_or(pelvis);
    let bending = |mut path: Vec<usize>| {
        path.retain(|&joint| !figure.carries_hind_leg(joint));
        body.stations(&path)
    };
    let spine = stated_spine.unwrap_or_else(|| bending(body.path(pelvis, chest)));
    let mut neck = head.map(|head| bending(body.path(chest, head))).unwrap_or_default();
    neck.pop();

    let swings = figure.legs.len() == 2
        && head.or(found_arms.first().map(|arm| arm[0])).is_some_and(|top| figure.is_upright(top));
    let is_headgear = head.is_some_and(|head| limbs.iter().any(|&arm| body.in_line(arm, head)));
    let swinging = stated_arms.unwrap_or(if swings && !is_headgear { found_arms } else { Vec::new() });
    let girdle = body.carrier(&shoulders(&swinging)).filter(|_| swinging.len() > 1).unwrap_or(chest);
    let mut arms: Vec<Arm> = swinging.iter().map(|joints| arms::complete(figure, girdle, joints)).collect();
    for arm in &mut arms {
        arm.clavicle.take_if(|clavicle| spine.contains(clavicle) || neck.contains(clavicle) || head == Some(*clavicle));
    }
    arms.order_by_key(|arm| arm.side == Side::Right);
    Ok(UpperBody { pelvis, spine, neck, head, arms })
}

fn require_pelvis(figure: &Figure, pelvis: usize) -> Result<usize, RigError> {
    let body = figure.body;
    match figure.legs.iter().map(|leg| leg.joints[0]).find(|&hip| hip == pelvis || !body.carries(pelvis, hip)) {
        Some(hip) => {
            refuse("rig.pelvis", format!("{} does not carry the leg at {}", body.label(pelvis), body.label(hip)))
        }
        None => Ok(pelvis),
    }
}

/// Checks that a stated joint can be part of the upper body, and returns the joint that carries both it and `base`.
fn require_upper(
    figure: &Figure,
    key: &'static str,
    joint: usize,
    base: usize,
    fixed: bool,
) -> Result<usize, RigError> {
    let (body, label) = (figure.body, figure.body.label(joint));
    if figure.is_in_leg(joint) {
        return refuse(key, format!("{label} is part of a leg"));
    }
    if figure.carries_hind_leg(joint) {
        return refuse(key, format!("{label} carries a leg, so it is not above the pelvis"));
    }
    match body.carrier(&[base, joint]).filter(|&carrier| !fixed || carrier == base) {
        Some(carrier) => Ok(carrier),
        None => refuse(key, format!("{label} does not hang from the pelvis, {}", body.label(base))),
    }
}
