//! Carries an animation to another skeleton of the same build, by the names of the joints.

use crate::math::Groups;

use glam::Vec3;

use super::{Animation, ClipError, Property, Track};
use crate::math::{Frame, Order, rotation};
use crate::rig::Rig;
use crate::skeleton::Skeleton;

/// Bones whose directions from their parents differ by more than this belong to rigs with other axes.
const SAME_DIRECTION: f32 = 0.6;
/// A bone may be this many times longer or shorter than its namesake, and still be in the same units.
const SAME_SIZE: f32 = 2.0;
/// Standard lengths by which two exports of one skeleton may differ in a bone.
const SAME_PLACE: f32 = 0.003;
/// Radians, and a share of the size, by which two exports may differ above the pelvis. A file that was saved in a pose
/// has its hips turned a little, and other axes are a quarter turn away.
const SAME_TURN: f32 = 0.5;
const SAME_SCALE: f32 = 0.02;
/// A key within this share of its bone's length of the rest pose differs only by rounding.
const AT_REST: f32 = 1e-4;

impl Animation {
    /// The same keys for another skeleton of the same build, as when clips and a character come in separate files.
    ///
    /// Joints are matched by name, and failing that without case or a prefix such as `mixamorig:`. Tracks with no match
    /// are left out. It fails if fewer than half of the moved joints match, or if their bones differ in axes or units.
    pub fn for_skeleton(&self, skeleton: &Skeleton) -> Result<Self, ClipError> {
        let (source, animation) = (self.skeleton(), self.name().to_owned());
        let matches = matches(source, skeleton);
        let mut moved: Vec<usize> = self.tracks().iter().map(Track::joint).collect();
        moved.order_with(Ord::cmp);
        moved.dedup();
        let (found, lost): (Vec<usize>, Vec<usize>) = moved.iter().partition(|&&joint| matches[joint].is_some());
        if found.len() < lost.len() {
            let example = source.label(lost[0]);
            return Err(ClipError::TooFewJoints { animation, matched: found.len(), moved: moved.len(), example });
        }
        let pairs =
            found.iter().filter_map(|&joint| Some((joint, bone(source, joint), bone(skeleton, matches[joint]?))));
        let (like, unlike): (Vec<_>, Vec<_>) =
            pairs.filter(|(_, a, b)| a.length() * b.length() > 0.0).partition(|(_, a, b)| {
                let is_near = (1.0 / SAME_SIZE..SAME_SIZE).contains(&(a.length() / b.length()));
                is_near && rotation::angle_between(*a, *b) < SAME_DIRECTION
            });
        if like.len() < unlike.len() {
            return Err(ClipError::OtherBuild { animation, example: source.label(unlike[0].0) });
        }
        // Exporters key every bone's length, which would give the character the other skeleton's proportions.
        let is_length = |track: &Track| {
            let rest = bone(source, track.joint);
            let at_rest = || Vec3::from(track.value(0)).distance(rest) <= AT_REST * rest.length();
            track.property == Property::Translation && !track.moves() && at_rest()
        };
        let tracks = self.tracks().iter().filter(|track| !is_length(track));
        let tracks = tracks.filter_map(|track| Some(Track { joint: matches[track.joint]?, ..track.clone() }));
        Ok(Self::new(skeleton, animation, tracks.collect())?.lasting_as(self))
    }

    /// Whether it was made for this rig, though perhaps saved apart from it: the bones of the legs, trunk and arms have
    /// namesakes of the same length along the same axes, and its keys leave the body upright and of its own size. If
    /// so, [`Self::for_skeleton`] carries it over exactly. If not, it needs a [`Retarget`](super::Retarget).
    pub fn fits(&self, rig: &Rig) -> bool {
        let (anatomy, own, other) = (rig.anatomy(), rig.skeleton(), self.skeleton());
        let matches = matches(own, other);
        let legs = anatomy.legs.iter().flat_map(|leg| leg.joints.iter().copied().chain(leg.ball));
        let arms = anatomy.arms.iter().flat_map(|arm| arm.elbow.into_iter().chain(arm.wrist));
        // A foot that does not hang from its shin has no bone, and may have been saved anywhere.
        let feet = anatomy.legs.iter().filter(|leg| own.is_within(leg.foot, leg.joints[0])).map(|leg| leg.foot);
        let tolerance = |joint: usize| {
            let scale = (rig.figure().to_character * rig.figure().relaxed.parent_frame(joint)).scale.abs();
            SAME_PLACE / scale
        };
        legs.chain(feet).chain(arms).chain(anatomy.spine.iter().copied()).all(|joint| {
            matches[joint].is_some_and(|twin| bone(own, joint).distance(bone(other, twin)) <= tolerance(joint))
        }) && self.keeps_frame(own, anatomy.pelvis, &matches)
    }

    /// Exporters differ in which node above the pelvis they give the change of axes and units to. That does no harm
    /// unless the keys overwrite it, so where the frames differ the keys are tried.
    fn keeps_frame(&self, own: &Skeleton, pelvis: usize, twins: &[Option<usize>]) -> bool {
        let Some(twin) = twins[pelvis] else { return true };
        let (own_rest, other_rest) = (own.rest_pose(), self.skeleton().rest_pose());
        let angle = |a: Frame, b: Frame| rotation::to_vector(a.rotation * b.rotation.conjugate()).length();
        let is_one = |ratio: f32| (ratio - 1.0).abs() < SAME_SCALE;
        let is_alike = |joint: usize| {
            twins[joint].is_none_or(|twin| {
                angle(own_rest.parent_frame(joint), other_rest.parent_frame(twin)) < SAME_TURN
                    && is_one(own_rest.model_frame(joint).scale / other_rest.model_frame(twin).scale)
            })
        };
        if own.lineage(pelvis).all(is_alike) {
            return true;
        }
        let Some(copied) = self.for_skeleton(own).ok().filter(|copied| !copied.tracks().is_empty()) else {
            return false;
        };
        let keyed = |animation: &Self, joint: usize| {
            let mut pose = animation.skeleton().rest_pose();
            animation.sample(0.0, &mut pose);
            pose.model_frame(joint)
        };
        let (rest, now) = (own_rest.model_frame(pelvis), keyed(&copied, pelvis));
        let (twin_rest, twin_now) = (other_rest.model_frame(twin), keyed(self, twin));
        (angle(now, rest) - angle(twin_now, twin_rest)).abs() < SAME_TURN
            && is_one((now.scale / rest.scale) / (twin_now.scale / twin_rest.scale))
    }
}

/// From a joint's parent to it, at rest.
fn bone(skeleton: &Skeleton, joint: usize) -> Vec3 {
    skeleton.joints()[joint].rest.translation.into()
}

/// For each joint of `from`, its namesake in `to`. Joints that share a name are paired in order.
pub(super) fn matches(from: &Skeleton, to: &Skeleton) -> Vec<Option<usize>> {
    let mut matches = vec![None; from.len()];
    let mut taken = vec![false; to.len()];
    for key in [str::to_owned as fn(&str) -> String, plain] {
        let named = to.joints().iter().enumerate().filter(|(_, joint)| !joint.name.is_empty());
        let namesakes = Groups::new(named.map(|(index, joint)| (key(&joint.name), index)).collect());
        for (joint, found) in from.joints().iter().zip(&mut matches).filter(|(_, found)| found.is_none()) {
            *found =
                namesakes.get(&key(&joint.name)).find(|&other| !taken[other]).inspect(|&other| taken[other] = true);
        }
    }
    // Joints with no names can be paired only in skeletons that are laid out alike.
    if from.matches(to) {
        for joint in (0..from.len()).filter(|&joint| from.joints()[joint].name.is_empty() && !taken[joint]) {
            matches[joint] = Some(joint);
        }
    }
    matches
}

/// A name without its namespace, case and punctuation, which exporters change.
fn plain(name: &str) -> String {
    let name = name.rsplit([':', '|']).next().unwrap_or(name).to_lowercase();
    let name =
        name.strip_prefix("mixamorig").map_or(&*name, |rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
    name.chars().filter(|letter| letter.is_alphanumeric()).collect()
}
