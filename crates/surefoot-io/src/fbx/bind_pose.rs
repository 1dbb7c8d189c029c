//! The pose in which an FBX's skins were bound.
//!
//! Its nodes stand as they did on whichever frame was showing when it was saved, which makes a poor rest pose.

use glam::{DMat3, DMat4, DQuat, DVec2, DVec3};
use ufbx::{Node, Scene, Transform};

use super::{matrix, number, quaternion, vector};

/// Matrices whose entries differ by less than this are the same pose.
const SAME_POSE: f64 = 1e-4;
/// The same for a stored pose and the clusters, which exporters round apart.
const AGREES: f64 = 1e-2;
/// The share by which a joint's scale may differ between its bind pose and the scene.
const SAME_SCALE: f64 = 0.02;
/// Takes that have a say in which way the body faces.
const VOTING_TAKES: usize = 32;

/// The local translation and rotation of each node that the bind pose moves.
///
/// If a skeleton was resized after binding, its bind pose does not fit its takes, and nothing is moved.
pub fn bind_pose(scene: &Scene) -> Vec<Option<(DVec3, DQuat)>> {
    let bound = bound_worlds(scene);
    let rest = |joints: &[Option<DMat4>]| {
        let moved = moves(scene, joints, DMat4::IDENTITY)?;
        if moved.iter().all(Option::is_none) { Some(moved) } else { moves(scene, joints, turn_to_takes(scene, &bound)) }
    };
    rest(&with_stored_poses(scene, &bound)).or_else(|| rest(&bound)).unwrap_or_else(|| vec![None; bound.len()])
}

/// A joint that moves no vertex has no cluster, but the file's stored bind poses may list it. One is believed if it
/// agrees with the clusters.
fn with_stored_poses(scene: &Scene, bound: &[Option<DMat4>]) -> Vec<Option<DMat4>> {
    let mut all = bound.to_vec();
    for pose in scene.poses.iter().filter(|pose| pose.is_bind_pose) {
        let stored = || pose.bone_poses.iter().map(|each| (&*each.bone_node, matrix(&each.bone_to_world)));
        let mut offsets = stored().filter_map(|(joint, world)| Some(bound[number(joint)]? * world.inverse()));
        let Some(offset) = offsets.next() else { continue };
        if offsets.all(|other| other.abs_diff_eq(offset, AGREES)) {
            for (joint, world) in stored().filter(|(node, _)| node.mesh.is_none() && !node.is_root) {
                // What carries the skeleton is listed too, and has not moved.
                let is_carried = joint.parent.as_ref().is_some_and(|parent| bound[number(parent)].is_some());
                if is_carried || !(offset * world).abs_diff_eq(matrix(&joint.node_to_world), SAME_POSE) {
                    all[number(joint)].get_or_insert(offset * world);
                }
            }
        }
    }
    all
}

/// Where each joint would have to be to leave its mesh undeformed.
fn bound_worlds(scene: &Scene) -> Vec<Option<DMat4>> {
    let (mut bound, mut is_seen) = (vec![None; scene.nodes.len()], vec![false; scene.skin_deformers.len()]);
    for node in &scene.nodes {
        let Some(skin) = node.mesh.as_ref().and_then(|mesh| mesh.skin_deformers.first()) else { continue };
        if std::mem::replace(&mut is_seen[skin.element.typed_id as usize], true) {
            continue;
        }
        for cluster in &skin.clusters {
            let Some(joint) = &cluster.bone_node else { continue };
            let world = || matrix(&node.geometry_to_world) * matrix(&cluster.geometry_to_bone).inverse();
            bound[number(joint)].get_or_insert_with(world);
        }
    }
    bound
}

/// None if a joint would have to change its scale.
fn moves(scene: &Scene, bound: &[Option<DMat4>], turn: DMat4) -> Option<Vec<Option<(DVec3, DQuat)>>> {
    let (mut worlds, mut moved) = (vec![DMat4::IDENTITY; bound.len()], vec![None; bound.len()]);
    for node in &scene.nodes {
        let above = above(node, &worlds);
        let mut local = matrix(&node.node_to_parent);
        let wanted = bound[number(node)].map(|world| above.inverse() * turn * world);
        if let Some(wanted) = wanted.filter(|wanted| !wanted.abs_diff_eq(local, SAME_POSE)) {
            let scale = vector(node.local_transform.scale);
            let unscaled = wanted * DMat4::from_scale(scale.recip());
            let (ratio, rotation, translation) = unscaled.to_scale_rotation_translation();
            if !(ratio.abs_diff_eq(DVec3::ONE, SAME_SCALE) && rotation.is_finite() && translation.is_finite()) {
                return None;
            }
            moved[number(node)] = Some((translation, rotation.normalize()));
            local = DMat4::from_scale_rotation_translation(scale, rotation.normalize(), translation);
        }
        worlds[number(node)] = above * local;
    }
    Some(moved)
}

/// A body may be modelled facing one way and animated facing another, and its walk would then seem to go sideways.
/// This gives the whole quarter turns that most joints have made, in the scene and at the start of each take.
fn turn_to_takes(scene: &Scene, bound: &[Option<DMat4>]) -> DMat4 {
    let (mut heading, mut worlds) = (DVec2::ZERO, vec![DMat4::IDENTITY; bound.len()]);
    for take in scene.anim_stacks.iter().take(VOTING_TAKES).map(Some).chain([None]) {
        for node in &scene.nodes {
            let keyed = take.map(|take| node.evaluate_transform(&take.anim, take.time_begin));
            let Transform { translation, rotation, scale } = keyed.unwrap_or(node.local_transform);
            let local =
                DMat4::from_scale_rotation_translation(vector(scale), quaternion(rotation), vector(translation));
            worlds[number(node)] = above(node, &worlds) * local;
            if let Some(bound) = bound[number(node)] {
                let turn = DMat3::from_mat4(worlds[number(node)] * bound.inverse());
                heading += DVec2::new(turn.x_axis.x + turn.z_axis.z, turn.z_axis.x - turn.x_axis.z);
            }
        }
    }
    let (cos, sin) = match heading {
        _ if !heading.is_finite() => (1.0, 0.0),
        DVec2 { x, y } if x.abs() >= y.abs() => (x.signum(), 0.0),
        DVec2 { y, .. } => (0.0, y.signum()),
    };
    DMat4::from_mat3(DMat3::from_cols(DVec3::new(cos, 0.0, -sin), DVec3::Y, DVec3::new(sin, 0.0, cos)))
}

fn above(node: &Node, worlds: &[DMat4]) -> DMat4 {
    node.parent.as_ref().map_or(DMat4::IDENTITY, |parent| worlds[number(parent)])
}
