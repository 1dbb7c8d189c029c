//! Masks: a weight for each joint, from body parts and joints' names.

use super::error::{GraphError, Result, between, quoted};
use crate::rig::{Rig, Side};

pub(super) const WHOLE_BODY: &str = "whole_body";

/// A weight for each joint, by the host's indices.
pub(super) type Mask = Vec<f32>;

/// The body parts that the rig has, starting with the whole body, and then the `declared` masks.
pub(super) fn named(rig: &Rig, declared: &[(String, Vec<(String, f32)>)]) -> Result<Vec<(String, Mask)>> {
    let mut masks = parts(rig);
    let part_count = masks.len();
    for (name, entries) in declared {
        let compose = || {
            if masks.iter().any(|each| each.0 == *name) {
                return Err(GraphError::new("a body part has that name; choose another"));
            }
            let mut mask = vec![0.0; rig.skeleton().len()];
            for (part, weight) in entries {
                let (covered, weight) = (find(rig, &masks[..part_count], part)?, between("weight", *weight, 0.0, 1.0)?);
                mask.iter_mut().zip(covered).filter(|each| each.1 > 0.0).for_each(|each| *each.0 = weight);
            }
            Ok(mask)
        };
        let mask = compose().map_err(|error| error.within(format_args!("mask {}", quoted(name))))?;
        masks.push((name.clone(), mask));
    }
    Ok(masks)
}

/// One of `masks`, or else a joint with all that hangs from it.
pub(super) fn find(rig: &Rig, masks: &[(String, Mask)], name: &str) -> Result<Mask> {
    let listed = masks.iter().find(|each| each.0 == name).map(|each| each.1.clone());
    listed.or_else(|| Some(below(rig, [rig.skeleton().find(name)?]))).ok_or_else(|| {
        let joints = rig.skeleton().joints().iter().map(|joint| joint.name.as_str());
        GraphError::unknown("mask, body part or joint", name, masks.iter().map(|each| each.0.as_str()).chain(joints))
    })
}

fn parts(rig: &Rig) -> Vec<(String, Mask)> {
    let anatomy = rig.anatomy();
    // A foot and its markers need not hang from their leg.
    let legs = |wanted: &dyn Fn(usize, Side) -> bool| {
        let legs = anatomy.legs.iter().enumerate().filter(|(index, leg)| wanted(*index, leg.side));
        let markers = |leg| anatomy.markers.iter().filter(move |each| each.leg == leg).map(|each| each.joint);
        below(rig, legs.flat_map(|(index, leg)| leg.joints.iter().copied().chain([leg.foot]).chain(markers(index))))
    };
    let arms = |side: Option<Side>| {
        let arms = anatomy.arms.iter().filter(|arm| side.is_none_or(|side| arm.side == side));
        below(rig, arms.flat_map(|arm| [arm.clavicle, Some(arm.shoulder), arm.wrist]).flatten())
    };
    let (all_legs, all_arms) = (legs(&|_, _| true), arms(None));
    let trunk = below(rig, anatomy.spine.iter().chain(&anatomy.neck).chain(&anatomy.head).copied());
    let upper: Mask =
        (0..trunk.len()).map(|joint| trunk[joint].max(all_arms[joint]) * (1.0 - all_legs[joint])).collect();
    let lower = upper.iter().map(|weight| 1.0 - weight).collect();
    let parts = [
        (WHOLE_BODY, vec![1.0; upper.len()]),
        ("upper_body", upper),
        ("lower_body", lower),
        ("neck", below(rig, anatomy.neck.iter().chain(&anatomy.head).copied())),
        ("head", below(rig, anatomy.head)),
        ("arms", all_arms),
        ("left_arm", arms(Some(Side::Left))),
        ("right_arm", arms(Some(Side::Right))),
        ("legs", all_legs),
        ("left_leg", legs(&|_, side| side == Side::Left)),
        ("right_leg", legs(&|_, side| side == Side::Right)),
    ];
    let numbered = (0..anatomy.legs.len()).map(|leg| (format!("leg_{leg}"), legs(&|index, _| index == leg)));
    let parts = parts.into_iter().map(|(name, mask)| (name.to_owned(), mask)).chain(numbered);
    parts.filter(|part| part.1.contains(&1.0)).collect()
}

/// The `tops`, and all that hangs from them.
fn below(rig: &Rig, tops: impl IntoIterator<Item = usize>) -> Mask {
    let skeleton = rig.jointed().skeleton();
    let mut mask: Mask = vec![0.0; skeleton.len()];
    tops.into_iter().for_each(|joint| mask[joint] = 1.0);
    for &joint in skeleton.parents_first() {
        mask[joint] = mask[joint].max(skeleton.parent(joint).map_or(0.0, |parent| mask[parent]));
    }
    mask
}

/// Sorts the joints into regions in which no mask varies, so that a sample needs one weight for each region and not for
/// each joint. Gives each joint's region, and one joint of each region.
pub(super) fn regions(joints: usize, masks: &[Mask]) -> (Vec<usize>, Vec<usize>) {
    let mut examples: Vec<usize> = Vec::new();
    let region_of = |joint: usize| {
        let known = examples.iter().position(|&example| masks.iter().all(|mask| mask[example] == mask[joint]));
        known.unwrap_or_else(|| {
            examples.push(joint);
            examples.len() - 1
        })
    };
    ((0..joints).map(region_of).collect(), examples)
}
