//! One leg: its measurements, and the reading of its pose.

mod posing;
mod toes;

use glam::{Quat, Vec3};

pub(super) use posing::descend;

use super::long_leg::LongLeg;
use super::sole::FootShape;
use super::survey::Survey;
use super::tip::Tip;
use super::uneven::{self, Fit, Uneven};
use super::{Anatomy, Leg, rest_foot};
use crate::ik::linkage::LEAST_TELLING_BEND;
use crate::math::{Frame, level, rotation};
use crate::skeleton::{Descent, Pose};
use toes::Toes;

/// A leg sprawls if its foot is this far out to the side, or this far away in any direction, for each unit of drop.
/// On two legs it takes the greater, to the side.
const SPRAWL: (f32, f32) = (0.55, 1.2);
/// A sprawling leg whose foot is less than this share of its span under its hip, and whose knee is no higher over it,
/// was modelled straight out. It is stood with its foot these shares of its length out and down.
const LEVEL_LEG: f32 = 0.15;
const STOOD: (f32, f32) = (0.66, 0.34);
/// A foreleg that bends forward by more than this at rest has a horse's knee, and any other has an elbow.
const FORWARD_KNEE: f32 = 0.06;

/// A leg in character space and standard units.
#[derive(Clone, Debug)]
pub(crate) struct Limb {
    /// 1 on the left and -1 on the right.
    pub side: f32,
    pub hip: usize,
    /// The last joint that bends.
    knee: usize,
    pub foot: usize,
    /// If not, the foot floats.
    pub(super) has_bones: bool,
    descents: Descents,
    /// For a foot that is not below the shin: its frame in the knee's space.
    detached: Option<Frame>,
    /// None for an upright leg of two bones and a foot.
    long: Option<LongLeg>,
    tip: Option<Tip>,
    /// Whether it reaches out sideways with its knee up, as a spider's does. It then ignores `FootTarget::knee_axis`.
    pub sprawls: bool,
    toes: Option<Toes>,
    /// For a sole that is partly skinned to the shin: the rotation of sole space in the knee's, at rest.
    soft_sole: Option<Quat>,
    markers: Vec<Follower>,
    pub(super) uneven: Uneven,
    /// The knee's axis in the hip joint's space, and in sole space.
    axis_in_hip: Vec3,
    pub axis_in_sole: Vec3,
    pub shape: FootShape,
    /// Hip to ankle at its farthest. A leg of two bones is then straight, and a longer one keeps a little of its bend.
    pub length: f32,
    /// The same with the knee folded flat.
    pub shortest: f32,
    pub rest_hip: Vec3,
    /// A leg with no foot has its ankle on the ground, at its end.
    pub rest_ankle: Vec3,
}

/// The ways down to a leg's joints.
#[derive(Clone, Debug)]
struct Descents {
    hip_from_model: Descent,
    /// From the pelvis.
    hip: Descent,
    /// From the hip, in a chain.
    knee: Descent,
    /// From the knee, unless it is detached.
    foot: Descent,
}

/// A marker, and its frame relative to the joint that it follows.
#[derive(Clone, Copy, Debug)]
struct Follower {
    joint: usize,
    follows: usize,
    offset: Frame,
}

/// Where a pose has a leg's hip, last bending joint and foot.
pub(super) struct LegFrames {
    pub hip: Frame,
    knee: Frame,
    foot: Frame,
}

/// What a leg's present pose has to do with its target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Start {
    /// It is at rest.
    #[default]
    Rest,
    /// An animation has bent it, and its foot follows that.
    Followed,
    /// An animation has bent it, but the step is the gait's.
    Borrowed,
}

/// Where a leg should put its foot.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FootTarget {
    pub ankle: Vec3,
    /// The rotation of sole space.
    pub sole: Quat,
    /// That of the ground under it.
    pub normal: Vec3,
    pub start: Start,
    /// Added to the bend that the toes have in the pose.
    pub toe_bend: f32,
    /// The direction that the knee's axis should have.
    pub knee_axis: Vec3,
    /// Whether a knee that the pose bends far out of its plane is brought back toward it.
    pub is_hinged: bool,
    /// How far short of straight a leg stays when its soft sole would have it reach farther.
    pub reserve: f32,
}

impl Limb {
    /// A leg that was modelled straight out to the side is stood on its foot in `relaxed`, and measured there.
    pub(super) fn new(survey: &Survey<'_>, anatomy: &Anatomy, index: usize, relaxed: &mut Pose) -> Self {
        let leg = &anatomy.legs[index];
        let (hip, foot) = (survey.frame(leg.joints[0]), survey.frame(leg.foot));
        let (span, is_biped) = (survey.end_of(leg) - hip.position, anatomy.legs.len() == 2);
        let sprawls = span.x.abs() > -span.y * if is_biped { SPRAWL.1 } else { SPRAWL.0 }
            || !is_biped && level(span).length() > -span.y * SPRAWL.1;
        let has_bones = !anatomy.is_legless();
        let sprawls = sprawls && has_bones;
        let is_level_with = |end: Vec3| {
            sprawls
                && leg.joints.iter().all(|&joint| (survey.position(joint).y - end.y).abs() < LEVEL_LEG * span.length())
        };
        let (tip, shape) = Tip::of(survey, leg, sprawls).unzip();
        let upright =
            (tip.is_none() && is_level_with(foot.position)).then(|| rest_foot::upright(survey, leg, span)).flatten();
        let shape = shape.unwrap_or_else(|| FootShape::measure(survey, leg, upright));
        let knee = leg.joints[leg.joints.len() - 1];
        let ankle = tip.as_ref().map_or(foot.position, |tip| survey.frame(knee).point(tip.place));
        let (upper, lower) = (survey.position(knee) - hip.position, ankle - survey.position(knee));
        let to_sole = rotation::yaw(-shape.rest_yaw);
        let has_elbow = !is_biped && index < 2 && leg.joints.len() > 1 && {
            let first = survey.position(leg.joints[1]) - hip.position;
            rotation::angle_about(Vec3::X, first, span - first) < FORWARD_KNEE
        };
        let usual = match sprawls {
            true => Vec3::Y.cross(span).normalize_or(Vec3::X),
            false => to_sole.conjugate() * if has_elbow { Vec3::NEG_X } else { Vec3::X },
        };
        let axis = if has_bones && rotation::angle_between(upper, lower) > LEAST_TELLING_BEND {
            upper.cross(lower).normalize_or(Vec3::X)
        } else {
            usual.reject_from(upper + lower).normalize_or(Vec3::X)
        };
        let square = upper.reject_from_normalized(axis).length() + lower.reject_from_normalized(axis).length();
        let markers = anatomy.markers.iter().filter(|marker| marker.leg == index);
        let markers = markers.map(|marker| Follower {
            joint: marker.joint,
            follows: marker.follows,
            offset: relative(&survey.frame(marker.follows), &survey.frame(marker.joint)),
        });
        let mut limb = Self {
            side: leg.side.sign(),
            hip: leg.joints[0],
            knee,
            foot: leg.foot,
            has_bones,
            descents: Descents {
                hip_from_model: Descent::new(survey.skeleton, None, leg.joints[0]),
                hip: Descent::new(survey.skeleton, Some(anatomy.pelvis), leg.joints[0]),
                knee: Descent::new(survey.skeleton, Some(leg.joints[0]), knee),
                foot: Descent::new(survey.skeleton, Some(knee), leg.foot),
            },
            uneven: Uneven::default(),
            detached: (!has_bones || !survey.skeleton.is_within(leg.foot, knee))
                .then(|| relative(&survey.frame(knee), &foot)),
            long: None,
            tip,
            sprawls,
            toes: leg.ball.map(|ball| Toes::new(survey, ball, to_sole.conjugate() * Vec3::NEG_X)),
            soft_sole: (has_bones && shape.underside.is_soft())
                .then(|| relative(&survey.frame(knee), &foot).rotation * shape.rotation.conjugate()),
            markers: markers.collect(),
            axis_in_hip: hip.rotation.conjugate() * axis,
            axis_in_sole: to_sole * axis,
            length: libm::hypotf(square, (upper + lower).dot(axis)),
            shortest: if leg.joints.len() == 2 { (upper.length() - lower.length()).abs() } else { 0.0 },
            rest_hip: hip.position,
            rest_ankle: ankle,
            shape,
        };
        limb.uneven = Uneven::new(survey, &limb.fits(survey, leg));
        if has_bones && (leg.joints.len() != 2 || leg.shoulder.is_some() || sprawls || limb.tip.is_some()) {
            limb.measure_long(survey, relaxed, leg, usual);
        }
        if is_level_with(ankle) {
            limb.stand(survey, relaxed, anatomy.pelvis, upright);
            limb.measure_long(survey, relaxed, leg, usual);
        }
        limb
    }

    /// What an uneven scale must leave as the solvers have it: the line of each bone, and the sole under the ball.
    fn fits(&self, survey: &Survey<'_>, leg: &Leg) -> Vec<Fit> {
        let end = if self.has_foot() {
            let sole = survey.frame(self.foot).rotation * self.shape.rotation.conjugate();
            let ball = Vec3::new(0.0, -self.shape.rocker.ankle_height, self.shape.rocker.ball.z);
            Fit::new(survey, self.foot, [sole * Vec3::Z, sole * Vec3::X], self.rest_ankle + sole * ball)
        } else {
            let bone = uneven::bone_axes(self.rest_ankle - survey.position(self.knee));
            Fit::new(survey, self.knee, bone, self.rest_ankle)
        };
        let mut fits = vec![end];
        for (index, &joint) in leg.joints.iter().enumerate() {
            let next = leg.joints.get(index + 1).copied();
            let bone = next.map_or(self.rest_ankle, |next| survey.position(next)) - survey.position(joint);
            let above_next = survey.skeleton.lineage(next.unwrap_or(self.foot)).skip(1);
            let twists = above_next.take_while(|&twist| twist != joint && survey.skeleton.is_within(twist, joint));
            fits.extend(twists.chain([joint]).map(|joint| Fit::of_bone(survey, joint, bone)));
        }
        let others = self.markers.iter().map(|marker| marker.joint).chain([self.foot]);
        fits.extend(others.map(|joint| Fit::of_bone(survey, joint, Vec3::Y)));
        fits
    }

    /// Hip to ankle at the nearest that its joints allow.
    #[inline]
    pub fn folded_length(&self) -> f32 {
        self.long.as_ref().map_or(self.shortest, |long| long.folded_length)
    }

    fn measure_long(&mut self, survey: &Survey<'_>, pose: &Pose, leg: &Leg, usual: Vec3) {
        let long = LongLeg::new(survey, pose, leg, self.rest_ankle, usual, self.sprawls);
        self.axis_in_hip = survey.frame_in(pose, self.hip).rotation.conjugate() * long.axis;
        self.axis_in_sole = rotation::yaw(-self.shape.rest_yaw) * long.axis;
        (self.length, self.long) = (long.length, Some(long));
    }

    fn stand(&mut self, survey: &Survey<'_>, pose: &mut Pose, pelvis: usize, upright: Option<Quat>) {
        let (model, span) = (&survey.to_character, self.rest_ankle - self.rest_hip);
        let way = level(span).normalize_or_zero() * STOOD.0 - Vec3::Y * STOOD.1;
        // A leg of one bone cannot shorten.
        let way = if self.hip == self.knee { way.normalize() } else { way };
        let target = FootTarget { ankle: self.rest_hip + way * span.length(), ..self.target_in(pose, model) };
        let target = FootTarget { sole: upright.map_or(target.sole, |turn| turn * target.sole), ..target };
        self.reach(pose, model, (pelvis, survey.frame(pelvis)), &target);
        self.rest_hip = survey.frame_in(pose, self.hip).position;
        self.rest_ankle = self.target_in(pose, model).ankle;
    }

    /// Whether it has a foot that can be laid flat and rolled. If not, a target's sole only says how the ground lies.
    pub fn has_foot(&self) -> bool {
        self.tip.is_none()
    }

    /// Whether it is an animal's, and not an upright leg of two bones and a foot.
    pub fn is_long(&self) -> bool {
        self.long.is_some()
    }

    /// The share of its length by which it is short of straight in the rest pose.
    pub fn rest_slack(&self) -> f32 {
        1.0 - self.rest_hip.distance(self.rest_ankle) / self.length
    }

    /// How far the toes are bent up from their rest pose.
    pub fn toe_bend_in(&self, pose: &Pose) -> f32 {
        self.toes.as_ref().map_or(0.0, |toes| toes.bend_in(pose))
    }

    /// The hip joint's frame against that of the pelvis.
    #[inline(always)]
    pub fn hip_in_pelvis(&self, pose: &Pose) -> Frame {
        self.descents.hip.frame(pose)
    }

    /// The knee's axis, when the hip joint has this rotation.
    pub fn knee_axis(&self, hip: Quat) -> Vec3 {
        rotation::turned(hip, self.axis_in_hip.into()).into()
    }

    /// The target that leaves the leg as it is in `pose`. `model` is the model's frame in the space wanted.
    pub fn target_in(&self, pose: &Pose, model: &Frame) -> FootTarget {
        self.target_at(pose, &self.frames(pose, model))
    }

    /// `model` is the model's frame in the space wanted.
    #[inline(always)]
    pub(super) fn frames(&self, pose: &Pose, model: &Frame) -> LegFrames {
        if self.uneven.is_in(pose) {
            let [hip, knee, foot] =
                [self.hip, self.knee, self.foot].map(|joint| *model * self.uneven.frame(pose, joint));
            return LegFrames { hip, knee, foot };
        }
        let anywhere = |joint: usize| *model * pose.model_frame(joint);
        let Descents { hip_from_model, knee, foot, .. } = &self.descents;
        let hip = hip_from_model.parent(*model, pose) * pose.local_frame(hip_from_model.end);
        let knee = if self.has_bones { hip * knee.frame(pose) } else { anywhere(self.knee) };
        let foot = if self.detached.is_none() { knee * foot.frame(pose) } else { anywhere(self.foot) };
        LegFrames { hip, knee, foot }
    }

    /// The target that leaves the leg where its `frames` are.
    #[inline(always)]
    pub(super) fn target_at(&self, pose: &Pose, frames: &LegFrames) -> FootTarget {
        let LegFrames { hip, knee, foot } = *frames;
        let knee_axis = self.knee_axis(hip.rotation);
        let (ankle, sole) = match &self.tip {
            None => 'foot: {
                let sole = foot.rotation * self.shape.rotation.conjugate();
                let Some(shin) = self.soft_sole.map(|in_knee| knee.rotation * in_knee) else {
                    break 'foot (foot.position, sole);
                };
                let rigid = sole * self.shape.underside.levelling(sole, shin, Vec3::Y).conjugate();
                (foot.position + self.dragged([rigid, sole, shin], self.toe_bend_in(pose), Vec3::Y), rigid)
            }
            Some(tip) => {
                let sole = self.heading(knee_axis);
                (knee.point(tip.place) - tip.rolled(&self.shape, knee.rotation, sole), sole)
            }
        };
        FootTarget {
            ankle,
            sole,
            normal: Vec3::Y,
            start: Start::Followed,
            toe_bend: 0.0,
            knee_axis,
            is_hinged: false,
            reserve: 0.0,
        }
    }

    /// From where a leg that has reached for `target` has its ankle to where it should.
    pub fn shortfall(&self, pose: &Pose, model: &Frame, target: &FootTarget) -> Vec3 {
        match self.with_shin(pose, model) {
            None => target.ankle - self.target_in(pose, model).ankle,
            Some(shin) => {
                self.soften(target, shin, self.toe_bend_in(pose)).ankle
                    - model.point(pose.model_frame(self.foot).position)
            }
        }
    }

    /// For a soft sole: the rotation that it would have if it kept its angle to the shin.
    fn with_shin(&self, pose: &Pose, model: &Frame) -> Option<Quat> {
        self.soft_sole.map(|in_knee| model.rotation * pose.model_frame(self.knee).rotation * in_knee)
    }

    /// Targets are for a rigid sole. One that the shin drags is tipped and lowered until its skin is there instead.
    fn soften(&self, target: &FootTarget, shin: Quat, toe_bend: f32) -> FootTarget {
        let sole = target.sole * self.shape.underside.levelling(target.sole, shin, target.normal);
        FootTarget {
            ankle: target.ankle - self.dragged([target.sole, sole, shin], toe_bend, target.normal),
            sole,
            ..*target
        }
    }

    /// How far the skin of a soft sole is from a rigid one at the same ankle. See `Underside::pulled_up`.
    fn dragged(&self, rotations: [Quat; 3], toe_bend: f32, up: Vec3) -> Vec3 {
        let [rigid, real, _] = rotations.map(|turn| turn * Vec3::NEG_Y * self.shape.rocker.ankle_height);
        (real - rigid).reject_from_normalized(up) + up * self.shape.underside.pulled_up(rotations, toe_bend, up)
    }

    /// The level sole that goes with a knee's axis.
    fn heading(&self, knee_axis: Vec3) -> Quat {
        rotation::yaw(rotation::angle_about(Vec3::Y, self.axis_in_sole, knee_axis))
    }

    /// Whether it has a foot that hangs from it and lies on the ground.
    pub fn carries_foot(&self) -> bool {
        self.has_foot() && self.detached.is_none()
    }
}

/// `frame` as `from` sees it.
fn relative(from: &Frame, frame: &Frame) -> Frame {
    let rotation = from.rotation.conjugate() * frame.rotation;
    Frame { position: from.local_point(frame.position), rotation, scale: 1.0 }
}
