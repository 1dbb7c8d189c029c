//! Settings written out for a doubt to offer, ready to paste into a settings file.

use glam::Vec3;

use super::body::Body;
use super::facing::nearest_axis;

/// `rig.legs` for these chains of joints.
pub(super) fn legs<'a>(body: &Body, legs: impl IntoIterator<Item = &'a Vec<usize>>) -> String {
    let leg = |leg: &Vec<usize>| {
        let real = leg.iter().filter(|&&joint| !body.is_made_up(joint));
        format!("[{}]", real.map(|&joint| quoted(body, joint)).collect::<Vec<_>>().join(", "))
    };
    format!("`rig.legs = [{}]`", legs.into_iter().map(leg).collect::<Vec<_>>().join(", "))
}

/// `rig.forward` for the axis nearest to `direction`.
pub(super) fn forward(direction: Vec3) -> String {
    let axis = nearest_axis(direction);
    let sign = if axis.element_sum() > 0.0 { '+' } else { '-' };
    format!("`rig.forward = \"{sign}{}\"`", ['x', 'y', 'z'][axis.abs().max_position()])
}

/// A joint's name if that is its alone and can be typed as it is, and otherwise its index.
fn quoted(body: &Body, joint: usize) -> String {
    let joints = body.skeleton.joints();
    let name = &joints[joint].name;
    let is_awkward = name.is_empty() || name.contains(|c: char| c.is_control() || "\"\\`#".contains(c));
    if is_awkward || joints.iter().filter(|other| other.name == *name).count() > 1 {
        format!("\"#{joint}\"")
    } else {
        format!("\"{name}\"")
    }
}
