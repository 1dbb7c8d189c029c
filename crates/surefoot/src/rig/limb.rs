//! One leg: its measurements, and the posing of it.

use glam::{Quat, Vec3};

use super::bone::Bone;
use super::sole::FootShape;
use super::survey::Survey;
use super::{Anatomy, Leg};
use crate::ik::hinge::Hinge;
use crate::math::{Frame, rotation};
use crate::skeleton::Pose;

/// A joint bent less than this at rest does not show which way it folds: a knee then leads toward the toes, and a
/// forearm folds forward.
pub(super) const LEAST_TELLING_BEND: f32 = 0.26;

/// A leg in character space and standard units.
#[derive(Clone, Debug)]
pub(crate) struct Limb {
    /// 1 on the left and -1 on the right.
    pub side: f32,
    pub hip: usize,
    knee: usize,
    pub foot: usize,
    /// For a foot that is not below the shin: the last joint of the leg, and the ankle in that joint's space.
    detached: Option<(usize, Vec3)>,
    toes: Option<Bone>,
    /// Helper joints, each with its frame relative to the foot.
    markers: Vec<(usize, Frame)>,
    /// The knee's axis in the hip joint's space, and in sole space.
    axis_in_hip: Vec3,
    pub axis_in_sole: Vec3,
    pub shape: FootShape,
    /// Hip to ankle with the knee straight.
    pub length: f32,
    pub rest_hip: Vec3,
    pub rest_ankle: Vec3,
}

/// Where a leg should put its foot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FootTarget {
    pub ankle: Vec3,
    /// The rotation of sole space.
    pub sole: Quat,
    /// Added to the bend that the toes have in the pose.
    pub toe_bend: f32,
    /// The direction that the knee's axis should have.
    pub knee_axis: Vec3,
}

impl Limb {
    pub(super) fn new(survey: &Survey<'_>, anatomy: &Anatomy, index: usize) -> Self {
        let leg = &anatomy.legs[index];
        let shape = FootShape::measure(survey, leg);
        let (hip, foot) = (survey.frame(leg.joints[0]), survey.frame(leg.foot));
        let knee = middle_joint(survey, leg);
        let (upper, lower) = (survey.position(knee) - hip.position, foot.position - survey.position(knee));
        let to_sole = rotation::yaw(-shape.rest_yaw);
        let axis = if rotation::angle_between(upper, lower) > LEAST_TELLING_BEND {
            upper.cross(lower).normalize_or(Vec3::X)
        } else {
            (to_sole.conjugate() * Vec3::X).reject_from(upper + lower).normalize_or(Vec3::X)
        };
        let square = upper.reject_from_normalized(axis).length() + lower.reject_from_normalized(axis).length();
        let last = leg.joints[leg.joints.len() - 1];
        let markers = anatomy.markers.iter().filter(|marker| marker.leg == index).map(|marker| {
            let frame = survey.frame(marker.joint);
            let rotation = foot.rotation.conjugate() * frame.rotation;
            (marker.joint, Frame { position: foot.local_point(frame.position), rotation, scale: 1.0 })
        });
        Self {
            side: leg.side.sign(),
            hip: leg.joints[0],
            knee,
            foot: leg.foot,
            detached: (!survey.skeleton.is_within(leg.foot, last))
                .then(|| (last, survey.frame(last).local_point(foot.position))),
            toes: leg.ball.filter(|_| shape.rocker.bends).map(|ball| Bone::new(survey, &survey.rest, ball)),
            markers: markers.collect(),
            axis_in_hip: hip.rotation.conjugate() * axis,
            axis_in_sole: to_sole * axis,
            length: libm::hypotf(square, (upper + lower).dot(axis)),
            rest_hip: hip.position,
            rest_ankle: foot.position,
            shape,
        }
    }

    /// The share of its length by which it is short of straight in the rest pose.
    pub fn rest_slack(&self) -> f32 {
        1.0 - self.rest_hip.distance(self.rest_ankle) / self.length
    }

    /// How far the toes are bent up from their rest pose.
    pub fn toe_bend_in(&self, pose: &Pose) -> f32 {
        self.toes.map_or(0.0, |toes| toes.turn_in(pose).dot(rotation::yaw(self.shape.rest_yaw) * Vec3::NEG_X))
    }

    /// The target that leaves the leg as it is in `pose`. `model` is the model's frame in the space wanted.
    pub fn target_in(&self, pose: &Pose, model: &Frame) -> FootTarget {
        let (hip, foot) = (*model * pose.model_frame(self.hip), *model * pose.model_frame(self.foot));
        FootTarget {
            ankle: foot.position,
            sole: foot.rotation * self.shape.rotation.conjugate(),
            toe_bend: 0.0,
            knee_axis: hip.rotation * self.axis_in_hip,
        }
    }

    /// Poses the leg, and returns where its knee went. `model` and `pelvis` are frames in the target's space.
    pub fn reach(&self, pose: &mut Pose, model: &Frame, pelvis: (usize, Frame), target: &FootTarget) -> Vec3 {
        let (above_hip, hip) = descend(pose, pelvis, self.hip);
        let (above_knee, knee) = descend(pose, (self.hip, hip), self.knee);
        let (above_foot, ankle) = match self.detached {
            Some((last, ankle)) if last == self.knee => (None, knee.point(ankle)),
            Some((last, ankle)) => (None, descend(pose, (self.knee, knee), last).1.point(ankle)),
            None => {
                let (above_foot, foot) = descend(pose, (self.knee, knee), self.foot);
                (Some(above_foot), foot.position)
            }
        };
        let hinge = Hinge {
            upper: knee.position - hip.position,
            lower: ankle - knee.position,
            axis: hip.rotation * self.axis_in_hip,
        };
        let turns = hinge.solve(target.ankle - hip.position, target.knee_axis);
        pose.orient(self.hip, &above_hip, turns.upper * hip.rotation);
        pose.orient(self.knee, &above_knee.turned(turns.upper), turns.lower * knee.rotation);

        let knee = hip.position + turns.upper * hinge.upper;
        let foot_rotation = target.sole * self.shape.rotation;
        if let Some(above_foot) = above_foot {
            pose.orient(self.foot, &above_foot.turned(turns.lower), foot_rotation);
        } else {
            let above_foot = *model * pose.parent_frame(self.foot);
            pose.place(self.foot, &above_foot, knee + turns.lower * hinge.lower, foot_rotation);
        }
        if let Some(toes) = self.toes.filter(|_| target.toe_bend != 0.0) {
            toes.turn(pose, rotation::yaw(self.shape.rest_yaw) * Vec3::NEG_X * target.toe_bend);
        }
        for &(marker, from_foot) in &self.markers {
            let frame = pose.model_frame(self.foot) * from_foot;
            pose.place(marker, &pose.parent_frame(marker), frame.position, frame.rotation);
        }
        knee
    }
}

/// The frames of a joint's parent and of the joint, given that of an ancestor.
fn descend(pose: &Pose, (ancestor, frame): (usize, Frame), joint: usize) -> (Frame, Frame) {
    let between = pose.skeleton().parent(joint).filter(|&parent| parent != ancestor);
    let parent = between.map_or(frame, |parent| frame * pose.frame_below(Some(ancestor), parent));
    (parent, parent * pose.local_frame(joint))
}

/// The joint that halves the leg best. A longer leg folds there and keeps its other angles.
fn middle_joint(survey: &Survey<'_>, leg: &Leg) -> usize {
    let (hip, ankle) = (survey.position(leg.joints[0]), survey.position(leg.foot));
    let shorter_half = |joint: usize| survey.position(joint).distance(hip).min(survey.position(joint).distance(ankle));
    leg.joints[1..]
        .iter()
        .copied()
        .max_by(|&a, &b| shorter_half(a).total_cmp(&shorter_half(b)))
        .unwrap_or(leg.joints[0])
}
