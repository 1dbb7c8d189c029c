//! How far and how willingly each joint of a body turns, for full-body IK.
//!
//! A person's ranges are the usual clinical ones, rounded. Axes are in character space until a limit is made.

use std::ops::RangeInclusive;

use glam::{Quat, Vec3};

use super::{Anatomy, Arm, Leg, Limb, Rig};
use crate::ik::linkage::{LEAST_TELLING_BEND, axes};
use crate::ik::{FullBody, IkError, Limit, Root};
use crate::math::{Frame, rotation};
use crate::skeleton::{Pose, Skeleton};

/// Degrees of twist either way, then of swing about the axis across the bone, and about the third.
type Degrees = (f32, [[f32; 2]; 2]);

/// The axis across is +X: a hanging bone swings back about it, and an upright one forward. Sides are as on the left.
const HIP: Degrees = (45.0, [[-125.0, 35.0], [-30.0, 55.0]]);
const ANKLE: Degrees = (35.0, [[-45.0, 60.0], [-35.0, 35.0]]);
/// These two are shared among the joints of the chain.
const SPINE: Degrees = (50.0, [[-30.0, 75.0], [-35.0, 35.0]]);
const NECK: Degrees = (80.0, [[-60.0, 55.0], [-45.0, 45.0]]);
const CLAVICLE: Degrees = (5.0, [[-20.0, 20.0]; 2]);
/// About the middle of its range, which is this way for a left arm.
const SHOULDER: Degrees = (95.0, [[-110.0, 110.0]; 2]);
const SHOULDER_MIDDLE: Vec3 = Vec3::new(0.75, -0.3, 0.55);
/// The wrist's twist is the forearm's roll.
const WRIST: Degrees = (100.0, [[-70.0, 70.0]; 2]);
/// The top of a creature's leg, and any joint that has no role: a tail, a wing, a finger.
const HAUNCH: Degrees = (40.0, [[-80.0, 80.0]; 2]);
const OTHER: Degrees = (20.0, [[-45.0, 45.0]; 2]);
/// A knee or an elbow folds this far, and stops just short of straight, where it would turn fastest.
const FOLDS: RangeInclusive<f32> = 3_f32.to_radians()..=150_f32.to_radians();

/// Against 1 for a limb's joint. Those of the spine and the neck are for the whole chain.
const PELVIS_STIFFNESS: f32 = 50.0;
const TRAVEL_STIFFNESS: f32 = 100.0;
const SPINE_STIFFNESS: f32 = 15.0;
const NECK_STIFFNESS: f32 = 1.0;
const CLAVICLE_STIFFNESS: f32 = 3.0;

/// How far a character's pelvis gives way, in standard units. It stays over the feet, and the trunk leans instead.
const TRAVEL: [Vec3; 2] = [Vec3::new(-0.07, -0.55, -0.1), Vec3::new(0.07, 0.1, 0.04)];
/// An axis whose sine with its bone is less than this does not lie across it.
const LEAST_ACROSS: f32 = 0.1;

impl Rig {
    /// A full-body solver from the pelvis down, with the limits, stiffness and preferred bends of this body. Twist
    /// bones are excluded. Any of it can then be changed.
    pub fn full_body(&self) -> Result<FullBody, IkError> {
        let (figure, bare) = (self.figure(), FullBody::new(self.skeleton(), self.anatomy().pelvis)?);
        Jointing::of(&figure.anatomy, &figure.limbs, self.rest_pose(), figure.to_character).apply(bare)
    }
}

/// The solvers that a rig's characters share.
#[derive(Debug)]
pub(crate) struct Solvers {
    pub whole: FullBody,
    /// The same, with the trunk held still.
    pub limbs: FullBody,
}

impl Solvers {
    pub(super) fn new(anatomy: &Anatomy, limbs: &[Limb], rest: &Pose, to_character: Frame) -> Result<Self, IkError> {
        let bare = FullBody::approximate(rest.skeleton(), anatomy.pelvis)?;
        let whole = Jointing::of(anatomy, limbs, rest.clone(), to_character).apply(bare)?;
        let [low, high] = TRAVEL.map(|corner| to_character.local_point(corner));
        let whole = whole.travel(low.min(high).min(Vec3::ZERO).into(), low.max(high).max(Vec3::ZERO).into())?;
        let mut trunk = anatomy.spine.iter().chain(&anatomy.neck).chain(&anatomy.head).chain([&anatomy.pelvis]);
        let limbs = trunk.try_fold(whole.clone().root(Root::Pinned), |solver, &joint| solver.exclude(joint))?;
        Ok(Self { whole, limbs })
    }

    /// Whether no limb can move a joint from its place.
    pub fn is_trunk(&self, skeleton: &Skeleton, joint: usize) -> bool {
        skeleton.lineage(joint).skip(1).all(|above| self.limbs.stiffness_of(above).is_none())
    }
}

struct Jointing<'a> {
    anatomy: &'a Anatomy,
    rest: Pose,
    to_character: Frame,
    roles: Vec<Role>,
}

/// How a joint that is part of the anatomy turns.
#[derive(Clone, Copy)]
enum Role {
    Ball {
        joint: usize,
        limit: Limit,
        stiffness: f32,
    },
    /// It prefers to fold about `axis`.
    Hinge {
        joint: usize,
        limit: Limit,
        axis: Vec3,
    },
}

impl Role {
    fn joint(&self) -> usize {
        let (Self::Ball { joint, .. } | Self::Hinge { joint, .. }) = *self;
        joint
    }

    fn limb(joint: usize, limit: Limit) -> Self {
        Self::Ball { joint, limit, stiffness: 1.0 }
    }
}

impl<'a> Jointing<'a> {
    fn of(anatomy: &'a Anatomy, limbs: &[Limb], rest: Pose, to_character: Frame) -> Self {
        let mut jointing = Self { anatomy, rest, to_character, roles: Vec::new() };
        let neck: Vec<usize> = anatomy.neck.iter().copied().chain(anatomy.head).collect();
        jointing.chain(&anatomy.spine, SPINE, SPINE_STIFFNESS);
        jointing.chain(&neck, NECK, NECK_STIFFNESS);
        anatomy.legs.iter().zip(limbs).for_each(|(leg, limb)| jointing.leg(leg, limb));
        anatomy.arms.iter().for_each(|arm| jointing.arm(arm));
        jointing
    }

    fn apply(&self, bare: FullBody) -> Result<FullBody, IkError> {
        let (skeleton, pelvis) = (self.rest.skeleton(), self.anatomy.pelvis);
        let mut solver = bare.travel_stiffness(TRAVEL_STIFFNESS)?;
        solver = solver.stiffness(pelvis, PELVIS_STIFFNESS)?;
        for joint in (0..skeleton.len()).filter(|&joint| joint != pelvis && skeleton.is_within(joint, pelvis)) {
            solver = match self.roles.iter().rfind(|role| role.joint() == joint) {
                Some(&Role::Ball { limit, stiffness, .. }) => {
                    solver.limit(joint, limit)?.stiffness(joint, stiffness)?
                }
                Some(&Role::Hinge { limit, axis, .. }) => {
                    let hinged = solver.limit(joint, limit)?;
                    // The last bone of a leg whose foot is detached has no joint at its end to tell its direction.
                    hinged.clone().preferred_bend(joint, self.in_model(axis)).unwrap_or(hinged)
                }
                None if self.roles.iter().any(|role| skeleton.is_within(role.joint(), joint)) => {
                    solver.exclude(joint)?
                }
                None => solver.limit(joint, self.ball(self.bone(joint), Vec3::X, OTHER, 1.0))?,
            };
        }
        Ok(solver)
    }

    fn chain(&mut self, joints: &[usize], range: Degrees, stiffness: f32) {
        let count = joints.len() as f32;
        let along = if self.anatomy.legs.len() == 2 { Vec3::Y } else { Vec3::Z };
        for &joint in joints {
            let limit = self.ball(along, Vec3::X, range, 1.0 / count);
            self.roles.push(Role::Ball { joint, limit, stiffness: stiffness * count });
        }
    }

    fn leg(&mut self, leg: &Leg, limb: &Limb) {
        let end = limb.target_in(&self.rest, &self.to_character);
        let points: Vec<Vec3> = leg.joints.iter().map(|&joint| self.at(joint)).chain([end.ankle]).collect();
        let bones: Vec<Vec3> = points.windows(2).map(|pair| (pair[1] - pair[0]).normalize_or(Vec3::NEG_Y)).collect();
        let (first, last) = (bones[0], bones[bones.len() - 1]);
        self.collar(leg.shoulder, limb.hip);
        let is_human = self.anatomy.legs.len() == 2 && bones.len() == 2 && !limb.sprawls;
        let (twist, [forward, [inward, outward]]) = if is_human { HIP } else { HAUNCH };
        let aside = if leg.side.sign() > 0.0 { [inward, outward] } else { [-outward, -inward] };
        let along = if is_human { Vec3::NEG_Y } else { first };
        self.roles.push(Role::limb(leg.joints[0], self.ball(along, Vec3::X, (twist, [forward, aside]), 1.0)));
        for (index, axis) in axes(&bones, end.knee_axis, limb.sprawls).0.into_iter().enumerate() {
            self.hinge(leg.joints[index + 1], axis, bones[index], bones[index + 1]);
        }
        if leg.has_foot() {
            self.roles.push(Role::limb(leg.foot, self.ball(last, Vec3::X, ANKLE, 1.0)));
        }
    }

    fn arm(&mut self, arm: &Arm) {
        let (side, shoulder) = (Vec3::new(arm.side.sign(), 1.0, 1.0), self.at(arm.shoulder));
        self.collar(arm.clavicle, arm.shoulder);
        let upper = arm.elbow.map_or(self.bone(arm.shoulder), |elbow| self.at(elbow) - shoulder);
        let mut axis = upper.cross(Vec3::Z).normalize_or(Vec3::NEG_X);
        if let Some(elbow) = arm.elbow {
            let fore = arm.wrist.map_or(upper, |wrist| self.at(wrist) - self.at(elbow));
            if rotation::angle_between(upper, fore) > LEAST_TELLING_BEND {
                axis = upper.cross(fore).normalize_or(axis);
            }
            self.hinge(elbow, axis, upper, fore);
            self.roles.extend(arm.wrist.map(|wrist| Role::limb(wrist, self.ball(fore, axis, WRIST, 1.0))));
        }
        // From the rest pose to a true T, whose elbow folds forward, and on to the middle of the shoulder's range.
        let (out, middle) = (Vec3::X * side, SHOULDER_MIDDLE * side);
        let raise = rotation::between(upper, out);
        let roll = rotation::about(out, rotation::angle_about(out, raise * axis, out.cross(Vec3::Z)));
        let (centre, facing) = (rotation::between(out, middle) * roll * raise, self.to_character.rotation);
        let centre: Quat = facing.conjugate() * centre * facing;
        let limit = self.ball(middle, Vec3::Y, SHOULDER, 1.0).centred(centre.to_array());
        self.roles.push(Role::limb(arm.shoulder, limit));
    }

    /// A clavicle or a shoulder blade, and the joint that it carries.
    fn collar(&mut self, joint: Option<usize>, carried: usize) {
        if let Some(joint) = joint {
            let limit = self.ball(self.at(carried) - self.at(joint), Vec3::Y, CLAVICLE, 1.0);
            self.roles.push(Role::Ball { joint, limit, stiffness: CLAVICLE_STIFFNESS });
        }
    }

    /// The range includes the rest pose, even if that is bent a little the wrong way.
    fn hinge(&mut self, joint: usize, axis: Vec3, upper: Vec3, lower: Vec3) {
        let bend = rotation::angle_about(axis, upper.normalize_or_zero(), lower.normalize_or_zero());
        let angles = (FOLDS.start() - bend).min(0.0)..=(FOLDS.end() - bend).clamp(0.0, std::f32::consts::PI);
        self.roles.push(Role::Hinge { joint, limit: Limit::hinge(self.in_model(axis), angles), axis });
    }

    fn ball(&self, along: Vec3, across: Vec3, (twist, swing): Degrees, share: f32) -> Limit {
        let range = |[least, most]: [f32; 2]| least.to_radians() * share..=most.to_radians() * share;
        let along = along.normalize_or(Vec3::Y);
        let across = if along.cross(across).length() > LEAST_ACROSS { across } else { along.any_orthonormal_vector() };
        Limit::ball(self.in_model(along), self.in_model(across), range([-twist, twist]), swing.map(range))
    }

    /// The way that a joint with no role points: toward its first child, or else on from its parent.
    fn bone(&self, joint: usize) -> Vec3 {
        let (skeleton, at) = (self.rest.skeleton(), |joint: usize| self.at(joint));
        let onward = skeleton.children(joint).first().and_then(|&child| (at(child) - at(joint)).try_normalize());
        onward.or_else(|| (at(joint) - at(skeleton.parent(joint)?)).try_normalize()).unwrap_or(Vec3::Y)
    }

    fn at(&self, joint: usize) -> Vec3 {
        self.to_character.point(self.rest.model_frame(joint).position)
    }

    fn in_model(&self, direction: Vec3) -> [f32; 3] {
        (self.to_character.rotation.conjugate() * direction).into()
    }
}
