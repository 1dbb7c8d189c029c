//! Carries the legs over by their soles. The hips keep their place over the feet.

use glam::Vec3;

use super::foot::Foot;
use super::{curves, trunk};
use crate::clip::Analysis;
use crate::clip::timeline::Timeline;
use crate::math::Frame;
use crate::rig::{Figure, Limb};
use crate::skeleton::Pose;

/// A planted foot that is pitched less than this shows where the floor is, for so many seconds each way.
const FLAT: (f32, f32) = (0.15, 0.8);
/// Seconds each way over which a person's hips move to give the knees the source's bend.
const FOLLOWING: f32 = 0.35;
/// Seconds each way over which the hips come down for a foot that they could not reach.
const EASING: f32 = 0.12;

/// What the target's legs should do, in place and in character space.
pub(super) struct Legs {
    /// For each frame, the middle of the hip joints.
    hips: Vec<Vec3>,
    /// Whether the legs are all of two bones and a foot.
    are_people: bool,
    /// For each leg, each frame.
    pub feet: Vec<Vec<Foot>>,
}

impl Legs {
    pub fn read(clip: &Analysis, target: &Figure, given: &[Pose]) -> Self {
        let (source, step) = (clip.rig.figure(), clip.timeline.duration / (given.len() - 1) as f32);
        let are_people = source.limbs.iter().chain(&target.limbs).all(|limb| !limb.is_long());
        // A person's knees are to bend as the source's do. Any other leg keeps its own crouch.
        let height = |figure: &Figure| match are_people {
            true => figure.limbs[0].shape.rocker.ankle_height,
            false => figure.stance.standing_height,
        };
        let rise = height(target) - height(source);
        let hips = given.iter().map(|pose| {
            let hips = middle(source, pose, &source.to_character);
            // A body that lies on the ground is no higher for having thick soles.
            hips + Vec3::Y * rise * (2.0 * hips.y / source.stance.standing_height).clamp(0.0, 1.0)
        });
        let leg = |leg: usize| {
            let [from, to] = [source, target].map(|figure| figure.stance.homes[leg]);
            let aside = if are_people { Vec3::X * (to.track - from.track) } else { to.standing - from.standing };
            let flat = (0..given.len()).map(|frame| {
                let (seconds, contacts) = (frame as f32 * step, &clip.contacts[leg]);
                let foot = clip.trails.at(leg, seconds);
                (contacts.at(&clip.timeline, seconds).planted && foot.tilt.pitch.abs() < FLAT.0).then_some(foot.base.y)
            });
            let floors = curves::trend(&flat.collect::<Vec<_>>(), FLAT.1, clip.timeline);
            let read = |(pose, floor)| Foot::read(source, leg, &target.limbs[leg], pose, aside, floor);
            given.iter().zip(floors).map(read).collect()
        };
        Self { hips: hips.collect(), are_people, feet: (0..source.limbs.len()).map(leg).collect() }
    }

    /// Moves and bends `poses`, whose trunks have been turned. `models` are the model's frames in character space.
    pub fn pose(&self, figure: &Figure, poses: &mut [Pose], models: &[Frame], timeline: Timeline) {
        for ((pose, model), hips) in poses.iter_mut().zip(models).zip(&self.hips) {
            figure.solvable(pose, |pose| trunk::shift(figure, pose, model, *hips - middle(figure, pose, model)));
        }
        // In each frame, the most that any planted leg asks the hips to come down.
        let drops = |drop: fn(&Foot, &Limb, Vec3) -> f32| -> Vec<Option<f32>> {
            let frame = |(frame, (pose, model))| {
                let planted = self.at(figure, frame).filter(|(_, foot)| foot.is_planted);
                planted.map(|(limb, foot)| drop(foot, limb, hip(limb, pose, model))).reduce(f32::max)
            };
            poses.iter().zip(models).enumerate().map(frame).collect()
        };
        let usual = match self.are_people {
            true => curves::trend(&drops(Foot::drop_to_match), FOLLOWING, timeline),
            false => vec![0.0; poses.len()],
        };
        let beyond = drops(Foot::drop_to_reach).into_iter().zip(&usual);
        let beyond: Vec<f32> = beyond.map(|(drop, usual)| drop.map_or(0.0, |drop| (drop - usual).max(0.0))).collect();
        let drops = curves::over(&beyond, EASING, timeline).into_iter().zip(&usual).map(|(more, usual)| usual + more);
        let pelvis = figure.anatomy.pelvis;
        for (frame, ((pose, model), drop)) in poses.iter_mut().zip(models).zip(drops).enumerate() {
            figure.solvable(pose, |pose| {
                trunk::shift(figure, pose, model, Vec3::NEG_Y * drop);
                for (limb, foot) in self.at(figure, frame) {
                    let target = foot.target(limb, hip(limb, pose, model));
                    let above = *model * pose.model_frame(pelvis);
                    limb.reach(pose, model, (pelvis, above), &target);
                }
            });
        }
    }

    fn at<'a>(&'a self, figure: &'a Figure, frame: usize) -> impl Iterator<Item = (&'a Limb, &'a Foot)> {
        figure.limbs.iter().zip(self.feet.iter().map(move |leg| &leg[frame]))
    }
}

fn hip(limb: &Limb, pose: &Pose, model: &Frame) -> Vec3 {
    model.point(pose.model_position(limb.hip).into())
}

fn middle(figure: &Figure, pose: &Pose, model: &Frame) -> Vec3 {
    figure.limbs.iter().map(|limb| hip(limb, pose, model)).sum::<Vec3>() / figure.limbs.len() as f32
}
