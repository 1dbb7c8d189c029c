//! Pairs the pelvis, spine, neck, head and tails. Riggers place these joints as they please, so it is not their
//! directions that are matched but the two bodies standing square.

use glam::Vec3;

use super::Posed;
use super::links::{Link, Pairing};
use crate::clip::extract::hips_joint;
use crate::math::{Frame, rotation};
use crate::rig::{Build, Figure};
use crate::skeleton::Pose;

/// Knees or ankles this far ahead of each other are those of a rest pose in mid-stride.
const STRIDING: f32 = 0.06;
/// A head is squared by whichever of its axes is within this angle of pointing sideways.
const SIDEWAYS: f32 = 0.6;

/// The source `may_lean` if its rest pose was taken from a motion.
pub(super) fn pair(pairing: &mut Pairing<'_>, may_lean: bool) {
    let (source, target) = (pairing.source.figure, pairing.target.figure);
    square(&mut pairing.source);
    square(&mut pairing.target);
    if may_lean || is_striding(target) {
        match_lean(pairing);
    }
    let back = |figure: &Figure| [&[figure.anatomy.pelvis][..], &figure.anatomy.spine].concat();
    link_chain(pairing, &back(source), &back(target));
    pairing.link(source.anatomy.pelvis, target.anatomy.pelvis);
    pairing.link(source.anatomy.pelvis, hips_joint(target));
    let neck = |figure: &Figure| Some([&[chest(figure)][..], &figure.anatomy.neck, &[figure.anatomy.head?]].concat());
    if let Some((from, to)) = neck(source).zip(neck(target)) {
        link_chain(pairing, &from, &to);
    }
    for (from, to) in source.anatomy.tails.iter().zip(&target.anatomy.tails) {
        let rooted = |figure: &Figure, tail: &[usize]| [&[figure.anatomy.pelvis][..], tail].concat();
        link_chain(pairing, &rooted(source, from), &rooted(target, to));
    }
}

pub(super) fn chest(figure: &Figure) -> usize {
    figure.anatomy.spine.last().copied().unwrap_or(figure.anatomy.pelvis)
}

/// Moves the whole body by a vector of the space in which the model is at `model`.
pub(super) fn shift(figure: &Figure, pose: &mut Pose, model: &Frame, by: Vec3) {
    let joint = hips_joint(figure);
    let parent = *model * pose.parent_frame(joint);
    pose.set_translation(joint, parent.local_point((parent * pose.local_frame(joint)).position + by));
}

/// Whether a person's rest pose is a moment of some motion.
pub(super) fn is_striding(figure: &Figure) -> bool {
    let (rest, [left, right]) = (Posed::relaxed(figure), [0, 1].map(|leg| &figure.anatomy.legs[leg]));
    let mut pairs = left.joints.iter().zip(&right.joints).chain([(&left.foot, &right.foot)]);
    figure.trunk.build == Build::Upright && pairs.any(|(&a, &b)| rest.span(a, b).z.abs() > STRIDING)
}

/// Takes the turns of a stride out of the hips, the shoulders and the head.
fn square(posed: &mut Posed<'_>) {
    let figure = posed.figure;
    if !is_striding(figure) {
        return;
    }
    let anatomy = &figure.anatomy;
    let hips = posed.span(figure.limbs[1].hip, figure.limbs[0].hip);
    posed.turn(hips_joint(figure), rotation::between(hips, Vec3::X));
    if let [left, right] = &anatomy.arms[..] {
        let turn = rotation::to_vector(rotation::between(posed.span(right.shoulder, left.shoulder), Vec3::X));
        for &joint in &anatomy.spine {
            posed.turn(joint, rotation::from_vector(turn / anatomy.spine.len() as f32));
        }
    }
    if let Some(head) = anatomy.head {
        let axes = Vec3::AXES.map(|axis| posed.frame(head).rotation * axis).map(|axis| axis * axis.x.signum());
        if let Some(across) = axes.into_iter().find(|&axis| rotation::angle_between(axis, Vec3::X) < SIDEWAYS) {
            posed.turn(head, rotation::between(across, Vec3::X));
        }
    }
}

/// A rest pose in mid-stride may lean, as a runner's does. The target leans with it, and keeps its head level.
fn match_lean(pairing: &mut Pairing<'_>) {
    let lean = |posed: &Posed<'_>| {
        let (limbs, arms) = (&posed.figure.limbs, &posed.figure.anatomy.arms);
        let hips = posed.at(limbs[0].hip).midpoint(posed.at(limbs[1].hip));
        let shoulders = posed.at(arms.first()?.shoulder).midpoint(posed.at(arms.last()?.shoulder));
        Some(shoulders - hips)
    };
    let Some((from, to)) = lean(&pairing.source).zip(lean(&pairing.target)) else { return };
    let (target, turn) = (&mut pairing.target, rotation::about(Vec3::X, rotation::angle_about(Vec3::X, to, from)));
    let anatomy = &target.figure.anatomy;
    target.turn(hips_joint(target.figure), turn);
    for joint in anatomy.head.into_iter().chain(anatomy.arms.iter().map(|arm| arm.shoulder)) {
        target.turn(joint, turn.conjugate());
    }
}

/// Links all but the first joint of `to`. The ends of the chains go together, and the joints between share the bend.
fn link_chain(pairing: &mut Pairing<'_>, from: &[usize], to: &[usize]) {
    let stations = stations(&pairing.source, from);
    for (index, (&joint, place)) in to.iter().zip(self::stations(&pairing.target, to)).enumerate().skip(1) {
        let after = stations.partition_point(|&station| station < place).min(from.len() - 1);
        let before = after.saturating_sub(1);
        let share = (place - stations[before]) / (stations[after] - stations[before]).max(f32::EPSILON);
        let between = Link { from: [from[before], from[after]], share };
        pairing.links[joint] = Some(if from.len() == to.len() { Link::to(from[index]) } else { between });
    }
}

/// How far along a chain each of its bones lies, from 0 for the first to 1 for the last.
fn stations(posed: &Posed<'_>, chain: &[usize]) -> Vec<f32> {
    let lengths: Vec<f32> = chain.windows(2).map(|pair| posed.span(pair[0], pair[1]).length()).collect();
    let total = lengths.iter().sum::<f32>().max(f32::EPSILON);
    let middles = lengths.iter().scan(0.0, |gone, length| {
        *gone += length;
        Some((*gone - 0.5 * length) / total)
    });
    [0.0].into_iter().chain(middles.skip(1)).chain([1.0]).take(chain.len()).collect()
}
