//! Turns the host's overrides into joints, and checks that they fit together.

use glam::Vec3;

use super::body::Body;
use super::facing::nearest_axis;
use super::legs::Stance;
use super::score::least;
use super::{limbs, shape};
use crate::rig::{BoneMap, LegOverride, RigError};

const LEGS: &str = "rig.legs";
/// Where the cosine between the legs and the expected up is less than this, the legs say which way is up.
const LEAST_UPRIGHT: f32 = 0.4;

pub(super) fn refuse<T>(key: &'static str, cause: String) -> Result<T, RigError> {
    Err(RigError::BadOverride { key, cause })
}

/// The joint called `name`. Of a bone and a mesh node that share a name, it is the bone.
pub(super) fn joint(body: &Body, key: &'static str, name: &str) -> Result<usize, RigError> {
    let joints = body.skeleton.joints();
    let mut namesakes: Vec<usize> = body.bones().filter(|&joint| joints[joint].name == name).collect();
    if namesakes.iter().any(|&joint| !body.is_leaf(joint)) {
        namesakes.retain(|&joint| !body.is_leaf(joint));
    }
    match (&namesakes[..], body.skeleton.find(name)) {
        _ if name.is_empty() => {
            refuse(key, "a joint's name is empty; a joint with no name goes by index, as \"#7\"".into())
        }
        (&[joint], _) | (&[], Some(joint)) => Ok(joint),
        (&[a, b, ..], _) => {
            refuse(key, format!("several joints are named {name:?}; choose by index, as \"#{a}\" or \"#{b}\""))
        }
        _ if name.starts_with('#') => {
            refuse(key, format!("there is no joint {name}; the last is #{}", joints.len() - 1))
        }
        _ => {
            let wanted = name.to_lowercase();
            let named = joints.iter().map(|joint| &joint.name).filter(|name| !name.is_empty());
            let unlikeness = |known: &&String| {
                let known = known.to_lowercase();
                let prefixed = if known.ends_with(&wanted) { 0.5 } else { 0.0 };
                -(strsim::normalized_damerau_levenshtein(&known, &wanted) + prefixed) as f32
            };
            let hint = match least(named, unlikeness) {
                Some(nearest) => format!("the nearest name is {nearest:?}"),
                None => "the joints have no names, so give an index, as \"#7\"".into(),
            };
            refuse(key, format!("there is no joint {name:?}; {hint}"))
        }
    }
}

/// The same, where an empty name means that there is none.
pub(super) fn optional(body: &Body, key: &'static str, name: &str) -> Result<Option<usize>, RigError> {
    (!name.is_empty()).then(|| joint(body, key, name)).transpose()
}

/// The joints called `names`, each below the one before.
pub(super) fn chain(body: &Body, key: &'static str, names: &[String]) -> Result<Vec<usize>, RigError> {
    let joints = names.iter().map(|name| joint(body, key, name)).collect::<Result<Vec<_>, _>>()?;
    joints.windows(2).try_for_each(|pair| require_below(body, key, pair[0], pair[1]))?;
    Ok(joints)
}

pub(super) fn require_below(body: &Body, key: &'static str, upper: usize, lower: usize) -> Result<(), RigError> {
    if upper != lower && body.carries(upper, lower) {
        return Ok(());
    }
    let (upper, lower) = (body.label(upper), body.label(lower));
    refuse(key, format!("the joints do not form a chain: {lower} is not a descendant of {upper}"))
}

/// Each arm's shoulder, elbow and wrist.
pub(super) fn arms(body: &Body, arms: &[Vec<String>]) -> Result<Vec<Vec<usize>>, RigError> {
    let arm = |names: &Vec<String>| match names.len() {
        1..=3 => chain(body, "rig.arms", names),
        count => refuse("rig.arms", format!("an arm is its shoulder, elbow and wrist, but one has {count} joints")),
    };
    let arms = arms.iter().map(arm).collect::<Result<Vec<_>, _>>()?;
    require_separate(body, "rig.arms", &arms)?;
    Ok(arms)
}

fn require_separate(body: &Body, key: &'static str, limbs: &[Vec<usize>]) -> Result<(), RigError> {
    for (index, limb) in limbs.iter().enumerate() {
        let earlier = limbs[..index].iter().flatten();
        let mut both = earlier.flat_map(|&a| limb.iter().map(move |&b| (a, b)));
        if let Some((a, b)) = both.find(|&(a, b)| body.in_line(a, b)) {
            let (a, b) = (body.label(a), body.label(b));
            return refuse(key, format!("two limbs overlap: one has {a} and the other has {b}"));
        }
    }
    Ok(())
}

/// The stance on the stated legs, which keep their order. `axes` are the directions that may be up, likeliest first.
pub(super) fn stance(body: &Body, axes: &[Vec3], stated: &[LegOverride]) -> Result<Stance, RigError> {
    if stated.is_empty() || !stated.len().is_multiple_of(2) {
        return refuse(LEGS, format!("legs come in pairs, but the list has {}", stated.len()));
    }
    let given = stated.iter().map(|leg| leg_joints(body, &leg.joints)).collect::<Result<Vec<_>, _>>()?;
    require_separate(body, LEGS, &given)?;
    let filled = |up: Vec3| given.iter().map(|leg| fill(body, up, leg, &given)).collect::<Option<Vec<_>>>();
    let Some((up, legs)) = axes.iter().find_map(|&up| Some((up, filled(up)?))) else {
        let short = given.iter().find(|leg| fill(body, axes[0], leg, &given).is_none()).unwrap_or(&given[0]);
        let foot = body.label(short[short.len() - 1]);
        return refuse(LEGS, format!("no hip and knee were found above {foot}; list the leg from hip to foot"));
    };
    require_separate(body, LEGS, &legs)?;
    let rise = legs.iter().map(|leg| body.span(leg[leg.len() - 1], leg[0])).sum::<Vec3>().normalize_or_zero();
    let up = Some(nearest_axis(rise)).filter(|axis| rise.dot(up) < LEAST_UPRIGHT && axes.contains(axis)).unwrap_or(up);
    Ok(Stance { up, legs, doubts: Vec::new(), cost: 0.0 })
}

/// The legs as the bone map gives them, if it gives both in full.
pub(super) fn mapped_legs(bone_map: &BoneMap) -> Option<Vec<LegOverride>> {
    let leg = |side| {
        let joints = ["UpperLeg", "LowerLeg", "Foot"].map(|part| bone_map.get(&format!("{side}{part}")));
        let joints = joints.into_iter().map(|joint| Some(format!("#{}", joint?))).collect::<Option<_>>()?;
        Some(LegOverride { joints, ball: None })
    };
    ["left", "right"].into_iter().map(leg).collect()
}

/// The foot may hang anywhere but above its own leg.
fn leg_joints(body: &Body, names: &[String]) -> Result<Vec<usize>, RigError> {
    let Some((foot, upper)) = names.split_last() else { return refuse(LEGS, "a leg has no joints".into()) };
    let (mut joints, foot) = (chain(body, LEGS, upper)?, joint(body, LEGS, foot)?);
    if let Some(&knee) = joints.last().filter(|&&knee| body.carries(foot, knee)) {
        require_below(body, LEGS, knee, foot)?;
    }
    joints.push(foot);
    match joints.windows(2).find(|bone| body.coincide(bone[0], bone[1])) {
        Some(bone) => refuse(LEGS, format!("{} and {} are in one place", body.label(bone[0]), body.label(bone[1]))),
        None => Ok(joints),
    }
}

/// The whole of a leg that was given by its foot, or by its hip and its foot.
fn fill(body: &Body, up: Vec3, given: &[usize], all: &[Vec<usize>]) -> Option<Vec<usize>> {
    if given.len() > 2 {
        return Some(given.to_vec());
    }
    let foot = given[given.len() - 1];
    let limbs = limbs::lowest(body, up);
    // For a loose foot the leg is the limb that was matched to it.
    let end_of = |foot| limbs.iter().find(|limb| limb.loose_foot.first() == Some(&foot)).map_or(foot, |limb| limb.tip);
    let end = end_of(foot);
    let others: Vec<usize> = all.iter().filter(|leg| leg[..] != *given).map(|leg| end_of(leg[0])).collect();
    let fork = body.skeleton.lineage(end).find(|&above| others.iter().any(|&other| body.carries(above, other)))?;
    let mut chain = body.stations(&body.path(fork, end));
    chain.retain(|&joint| !body.coincide(joint, foot));
    chain.push(foot);
    if let [hip, _] = *given {
        chain.retain(|&joint| joint == foot || body.carries(hip, joint) && !body.coincide(hip, joint));
        chain.insert(0, hip);
    }
    let fits = |leg: &[usize]| leg.ends_with(&[foot]) && (given.len() == 1 || leg[0] == given[0]);
    shape::readings(body, up, &chain, fits).into_iter().next().map(|reading| reading.joints)
}
