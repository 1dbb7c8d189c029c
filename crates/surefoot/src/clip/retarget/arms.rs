//! Pairs arms, hands and fingers. Both rigs start with their arms hanging, whatever their rest pose, and each bone of
//! the target is then pointed as the source's is.

use glam::{Quat, Vec3};

use super::Posed;
use super::links::Pairing;
use crate::ik::hinge;
use crate::math::curve::smoothstep;
use crate::math::{Frame, rotation};
use crate::rig::Arm;
use crate::skeleton::Pose;

/// An arm that is raised by the first of these angles needs no room from the body, and by the second, all of it.
const HANGING: (f32, f32) = (1.3, 0.4);
/// Elbows must be bent by about this sine, on average, to show their axis.
const TELLING_BEND: f32 = 0.2;
/// A child of the wrist whose cosine with the forearm is less than this is a socket for a prop.
const IN_LINE: f32 = 0.5;

/// Holds an arm out from a body that is stouter than the source's.
pub(super) struct Clearance {
    pub shoulder: usize,
    elbow: usize,
    /// About the chest's forward axis.
    angle: f32,
}

impl Clearance {
    /// `chest` is how the chest is turned from standing square, in the space in which the model is at `model`.
    pub fn keep(&self, pose: &mut Pose, model: &Frame, chest: Quat) {
        let [shoulder, elbow] = [self.shoulder, self.elbow].map(|joint| *model * pose.model_frame(joint));
        let raised = rotation::angle_between(elbow.position - shoulder.position, chest * Vec3::NEG_Y);
        let turn = rotation::about(chest * Vec3::Z, self.angle * smoothstep(HANGING.0, HANGING.1, raised));
        pose.orient(self.shoulder, &(*model * pose.parent_frame(self.shoulder)), turn * shoulder.rotation);
    }
}

pub(super) fn pair(pairing: &mut Pairing<'_>) -> Vec<Clearance> {
    let (source, target) = (pairing.source.figure, pairing.target.figure);
    let mut clearances = Vec::new();
    for to in &target.anatomy.arms {
        let Some(from) = source.anatomy.arms.iter().find(|arm| arm.side == to.side) else { continue };
        // A collar bone that was never captured is still shrugged as in a T pose.
        if let Some((from, to)) = from.clavicle.filter(|&joint| pairing.is_animated(joint)).zip(to.clavicle) {
            pairing.link(from, to);
        }
        clearances.extend(clearance(pairing, from, to));
        let chain =
            |arm: &Arm| [Some(arm.shoulder), arm.elbow, arm.wrist].into_iter().map_while(|joint| joint).collect();
        let chains: [Vec<usize>; 2] = [from, to].map(chain);
        point_chain(pairing, &chains[0], &chains[1]);
        if let ([shoulder, elbow, wrist], [upper, fore, _]) = (&chains[0][..], &chains[1][..]) {
            match_hinge(pairing, [*shoulder, *elbow, *wrist], [*upper, *fore]);
            match_hand(pairing, from, to);
        }
    }
    clearances
}

fn clearance(pairing: &Pairing<'_>, from: &Arm, to: &Arm) -> Option<Clearance> {
    let spread = |posed: &Posed<'_>, arm: &Arm| {
        let upper = posed.span(arm.shoulder, arm.elbow?);
        Some(libm::atan2f(upper.x * arm.side.sign(), -upper.y))
    };
    let more = spread(&pairing.target, to)? - spread(&pairing.source, from)?;
    (more > 0.0).then_some(Clearance { shoulder: to.shoulder, elbow: to.elbow?, angle: more * to.side.sign() })
}

/// Links two chains joint by joint, and points each bone that both have.
fn point_chain(pairing: &mut Pairing<'_>, from: &[usize], to: &[usize]) {
    for (from, to) in from.windows(2).zip(to.windows(2)) {
        let turn = rotation::between(pairing.target.span(to[0], to[1]), pairing.source.span(from[0], from[1]));
        pairing.target.turn(to[0], turn);
    }
    from.iter().zip(to).for_each(|(&from, &to)| pairing.link(from, to));
}

/// A straight arm does not show which way its elbow folds, but its animation does. The target's upper arm is rolled so
/// that it folds as it was built to.
fn match_hinge(pairing: &mut Pairing<'_>, [shoulder, elbow, wrist]: [usize; 3], [upper, fore]: [usize; 2]) {
    let source = &pairing.source;
    let bend = |pose: &Pose| {
        let [shoulder, elbow, wrist] = [shoulder, elbow, wrist].map(|joint| source.figure.frame_in(pose, joint));
        let bones = [elbow.position - shoulder.position, wrist.position - elbow.position].map(Vec3::normalize_or_zero);
        shoulder.rotation.conjugate() * bones[0].cross(bones[1])
    };
    let usual = pairing.given.iter().map(bend).sum::<Vec3>() / pairing.given.len() as f32;
    if usual.length() > TELLING_BEND {
        let (line, axes) = (source.span(shoulder, elbow).normalize_or_zero(), source.frame(shoulder).rotation);
        let roll = hinge::roll(line, axes * bend(&source.pose), axes * usual);
        pairing.target.turn(upper, roll);
        pairing.target.turn(fore, roll.conjugate());
    }
}

fn match_hand(pairing: &mut Pairing<'_>, from: &Arm, to: &Arm) {
    let (Some(wrist), Some(wanted), Some(own)) = (to.wrist, along(&pairing.source, from), along(&pairing.target, to))
    else {
        return;
    };
    pairing.target.turn(wrist, rotation::between(own, wanted));
    if let Some((own, across)) = across(&pairing.target, to).zip(across(&pairing.source, from)) {
        pairing.target.turn(wrist, hinge::roll(wanted, own, across));
    }
    // Captures have a stub or two for fingers, with nothing in them. The target's hand is better left relaxed.
    let has_fingers = from.fingers.iter().any(|finger| finger.len() > 1);
    if has_fingers && from.fingers.iter().flatten().any(|&joint| pairing.is_animated(joint)) {
        let last = (from.fingers.len() - 1) as f32 / (to.fingers.len().max(2) - 1) as f32;
        for (index, finger) in to.fingers.iter().enumerate() {
            point_chain(pairing, &from.fingers[libm::roundf(index as f32 * last) as usize], finger);
        }
        // A short thumb lacks the joint in the palm.
        let joints = from.thumb.len().min(to.thumb.len());
        point_chain(pairing, &from.thumb[from.thumb.len() - joints..], &to.thumb[to.thumb.len() - joints..]);
    }
}

/// The unit vector from a wrist to its knuckles, or to whatever is farthest out on a hand with no fingers.
fn along(posed: &Posed<'_>, arm: &Arm) -> Option<Vec3> {
    let (wrist, skeleton) = (arm.wrist?, posed.pose.skeleton());
    let forearm = posed.span(arm.elbow?, wrist).normalize_or_zero();
    let knuckles: Vec3 = arm.fingers.iter().filter_map(|finger| Some(posed.span(wrist, *finger.first()?))).sum();
    let ends = || {
        let spans = skeleton.children(wrist).iter().map(|&child| posed.span(wrist, child));
        let ahead = spans.filter(|span| span.dot(forearm) > IN_LINE * span.length());
        ahead.max_by(|a, b| a.dot(forearm).total_cmp(&b.dot(forearm)))?.try_normalize()
    };
    knuckles.try_normalize().or_else(ends)
}

/// From the first knuckle to the last.
fn across(posed: &Posed<'_>, arm: &Arm) -> Option<Vec3> {
    let [first, .., last] = &arm.fingers[..] else { return None };
    Some(posed.span(*first.first()?, *last.first()?))
}
