//! The standard graph of a description that says which clips take some of the roles.

use super::{Role, Roles, sort};
use crate::clip::Clip;
use crate::graph::Description;
use crate::graph::compile::{clip_name, find_clip};
use crate::graph::error::{GraphError, Result, quoted};

/// `description` with the standard graph's nodes written out, if it asks for them. Its own replace their namesakes.
pub(in crate::graph) fn written_out(description: &Description, clips: &[Clip]) -> Result<Description> {
    let Some(stated) = &description.roles else { return Ok(description.clone()) };
    let nodes = roles(stated, clips)?.description()?.nodes;
    let standard = Description { roles: None, nodes, ..description.clone() };
    Ok(description.nodes.iter().fold(standard, |all, (name, node)| all.node(name, node.clone())))
}

fn roles(stated: &[(Role, Vec<String>)], clips: &[Clip]) -> Result<Roles> {
    let mut roles = Roles::uncast(clips);
    for (role, names) in stated {
        let given = names.iter().try_for_each(|name| give(&mut roles, *role, find_clip(clips, name)?, clips));
        given.map_err(|error| error.within(format_args!("role `{role}`")))?;
    }
    // Stated clips stay out of the sorting, where a calm fall could win the idle's place and leave it empty.
    let free: Vec<usize> = (0..clips.len()).filter(|&index| roles.of(index).is_none()).collect();
    let (rest, is_cut): (Vec<Clip>, Vec<bool>) =
        free.iter().map(|&index| (roles.clips[index].clone(), roles.is_cut[index])).unzip();
    // Variations are found by their likeness to one idle, so they go when another is stated.
    let is_stated = |role: Role| stated.iter().any(|each| each.0 == role || each.0 == role.varied());
    for (index, found) in free.into_iter().zip(sort::sort(&rest, &is_cut)) {
        roles.roles[index] = found.filter(|&role| !is_stated(role));
    }
    if roles.indices(Role::IdleVariation).next().is_some() && roles.indices(Role::Idle).next().is_none() {
        return Err(GraphError::new("role `idle_variation`: there is no `idle` to vary"));
    }
    Ok(roles)
}

fn give(roles: &mut Roles, role: Role, index: usize, clips: &[Clip]) -> Result<()> {
    let name = |index: usize| quoted(&clip_name(clips, index));
    let refuse = |cause: String| Err(GraphError::new(format_args!("{} {cause}", name(index))));
    if let Some(other) = roles.of(index) {
        return refuse(format!("has the role `{other}` already"));
    }
    if role.travels() && roles.clips[index].cycle().is_none() {
        return refuse("is not a loop that travels by stepping".into());
    }
    for rival in roles.indices(role) {
        if role.travels() && sort::go_alike(&roles.clips[rival], &roles.clips[index]) {
            return refuse(format!("goes the same way as {}", name(rival)));
        }
        if !role.travels() && role != Role::IdleVariation {
            return refuse(format!("comes after {}, and the role takes one clip", name(rival)));
        }
    }
    if matches!(role, Role::Jump | Role::Fall | Role::Land) {
        // It is played whole, whatever loop could be cut from it.
        (roles.clips[index], roles.is_cut[index]) = (clips[index].clone(), false);
    }
    roles.roles[index] = Some(role);
    Ok(())
}
