//! What a skeleton is as a body: its legs, soles, spine and arms.

mod anatomy;
mod bone;
mod build;
mod detect;
mod error;
mod flat;
mod hanging;
mod hints;
mod joint_ranges;
mod limb;
mod long_leg;
mod movement;
mod origin;
mod range;
mod reading;
mod rest_foot;
mod rocker;
mod skin;
mod sole;
mod stance;
mod stretch;
mod survey;
mod tail;
mod tip;
mod trunk;
mod underside;
mod uneven;
mod wing;

use std::sync::Arc;

use glam::Vec3;

pub use anatomy::{Anatomy, Arm, Leg, Marker, Side};
pub(crate) use bone::{Bone, turn_chain};
pub(crate) use build::Build;
pub use error::RigError;
use flat::Flat;
pub(crate) use hanging::HangingArm;
pub use hints::{Axis, BoneMap, LegOverride, RigOverrides};
pub(crate) use joint_ranges::Solvers;
pub(crate) use limb::{FootTarget, Limb, Start};
pub use movement::Movement;
pub(crate) use range::{Range, Ranges, STROKE_DIP};
pub(crate) use reading::{FootPose, PIVOT_ROUNDING};
pub(crate) use rocker::Rocker;
pub use skin::{Skin, SkinnedMesh};
pub(crate) use sole::FootShape;
pub use sole::Sole;
pub(crate) use stance::{Home, Stance};
pub(crate) use stretch::keep_feet;
use survey::Survey;
pub(crate) use tail::Tail;
pub(crate) use trunk::{BELLY_POINTS, FORE, HIND, Trunk};
pub(crate) use underside::Tilt;
use uneven::Uneven;
use wing::Wing;

use crate::math::Frame;
use crate::skeleton::{Joint, JointSet, Pose, Skeleton};

/// A skeleton understood as a body. It is built once and shared: cloning is cheap.
#[derive(Clone, Debug)]
pub struct Rig(Arc<Figure>);

/// Everything measured on a rig. Lengths and directions are in character space and standard units.
#[derive(Debug)]
pub(crate) struct Figure {
    pub anatomy: Anatomy,
    /// In model units.
    pub leg_length: f32,
    pub to_character: Frame,
    /// Where the model has the body, if not on its origin. Every other place here is as if it were on it.
    pub saved_at: Vec3,
    pub limbs: Vec<Limb>,
    pub stance: Stance,
    pub trunk: Trunk,
    pub ranges: Ranges,
    /// The pelvis joint in the rest pose.
    pub pelvis: Frame,
    pub spine: Vec<Bone>,
    pub neck: Vec<Bone>,
    pub head: Option<Bone>,
    /// How far the head is above the hips.
    pub head_height: f32,
    pub arms: Vec<HangingArm>,
    pub tails: Vec<Tail>,
    pub wings: Vec<Wing>,
    /// The rest pose with the arms down, the hands relaxed and the legs standing.
    pub relaxed: Pose,
    /// None if full-body IK can make nothing of the skeleton.
    pub solvers: Option<Solvers>,
    uneven: Uneven,
    flat: Option<Flat>,
    soles: Vec<Sole>,
    major: JointSet,
}

impl Figure {
    /// A joint of `pose` in character space.
    pub fn frame_in(&self, pose: &Pose, joint: usize) -> Frame {
        self.to_character * pose.model_frame(joint)
    }

    pub fn jointed_skeleton(&self) -> &Skeleton {
        self.flat.as_ref().map_or(self.relaxed.skeleton(), |flat| flat.jointed.skeleton())
    }

    /// Lets `turn` work on `pose` with each bone hanging from the one that leads to it.
    #[inline]
    pub fn jointed(&self, pose: &mut Pose, mut turn: impl FnMut(&mut Pose)) {
        match &self.flat {
            None => turn(pose),
            Some(flat) => flat.round_trip(pose, &mut turn),
        }
    }

    /// Lets `solve` work on `pose` as the solvers need it: jointed, and with even scales.
    #[inline]
    pub fn solvable(&self, pose: &mut Pose, mut solve: impl FnMut(&mut Pose)) {
        self.jointed(pose, |pose| self.uneven.evenly(pose, &mut solve));
    }
}

impl Rig {
    /// Starts to build a rig. The skeleton is enough; a skin makes the soles exact.
    pub fn builder(skeleton: &Skeleton) -> RigBuilder<'_> {
        RigBuilder { skeleton, skin: None, bone_map: None, movement: None, overrides: None }
    }

    /// The skeleton that it was built from.
    pub fn skeleton(&self) -> &Skeleton {
        self.0.relaxed.skeleton()
    }

    /// Which joint is which.
    pub fn anatomy(&self) -> &Anatomy {
        &self.0.anatomy
    }

    /// The joints of the trunk, limbs, head, tails and wings, with those above them: no fingers, face, hair or props.
    pub fn major_joints(&self) -> &JointSet {
        &self.0.major
    }

    /// A new pose for a character of this rig to write into.
    pub fn rest_pose(&self) -> Pose {
        self.skeleton().rest_pose()
    }

    /// The mean length from hip to ankle with the bones laid straight, in model units.
    pub fn leg_length(&self) -> f32 {
        self.0.leg_length
    }

    /// The underside of one foot.
    ///
    /// # Panics
    ///
    /// If `leg` is not an index into [`Anatomy::legs`].
    pub fn sole(&self, leg: usize) -> Sole {
        self.0.soles[leg]
    }

    /// The rotation that stands the model up along +Y and faces it along +Z. A root that should face a given yaw has
    /// that yaw's rotation times this one.
    pub fn facing_correction(&self) -> [f32; 4] {
        self.0.to_character.rotation.to_array()
    }

    /// The joint that carries this one in the body. That is its parent, unless the hierarchy is flat.
    ///
    /// # Panics
    ///
    /// If the skeleton has no such joint.
    pub fn carrier(&self, joint: usize) -> Option<usize> {
        self.jointed().skeleton().parent(joint)
    }

    /// The same body with the same indices, in the hierarchy that it is solved in.
    pub(crate) fn jointed(&self) -> &Self {
        self.0.flat.as_ref().map_or(self, |flat| &flat.jointed)
    }

    /// Makes poses of this rig those of [`Self::jointed`].
    pub(crate) fn join(&self, poses: &mut [Pose]) {
        self.0.flat.iter().for_each(|flat| poses.iter_mut().for_each(|pose| flat.to_jointed(pose)));
    }

    /// Makes poses of [`Self::jointed`] those of this rig.
    pub(crate) fn lay_flat(&self, poses: &mut [Pose]) {
        self.0.flat.iter().for_each(|flat| poses.iter_mut().for_each(|pose| flat.to_host(pose)));
    }

    pub(crate) fn figure(&self) -> &Figure {
        &self.0
    }
}

/// Builds a [`Rig`]. Everything but the skeleton is optional.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct RigBuilder<'a> {
    skeleton: &'a Skeleton,
    skin: Option<&'a Skin>,
    bone_map: Option<&'a BoneMap>,
    movement: Option<&'a Movement>,
    overrides: Option<&'a RigOverrides>,
}

impl<'a> RigBuilder<'a> {
    /// The meshes, from which soles are measured and real bones told from helpers.
    pub fn skin(self, skin: &'a Skin) -> Self {
        Self { skin: Some(skin), ..self }
    }

    /// The roles that a VRM file gives its joints.
    pub fn bone_map(self, bone_map: &'a BoneMap) -> Self {
        Self { bone_map: Some(bone_map), ..self }
    }

    /// What the character's own clips show: `Movement::of(&animations)`.
    pub fn movement(self, movement: &'a Movement) -> Self {
        Self { movement: Some(movement), ..self }
    }

    /// Answers that take the place of those that would be found: usually [`Settings::rig`](crate::Settings::rig).
    pub fn overrides(self, overrides: &'a RigOverrides) -> Self {
        Self { overrides: Some(overrides), ..self }
    }

    /// Finds the body in the skeleton, and measures it.
    pub fn build(self) -> Result<Rig, RigError> {
        let skin = self.skin.map_or(Ok(&[][..]), |skin| skin.points_for(self.skeleton))?;
        let (no_map, no_movement, no_overrides) = Default::default();
        let movement = self.movement.unwrap_or(&no_movement);
        movement.check(self.skeleton)?;
        let anatomy = detect::anatomy(
            self.skeleton,
            skin,
            self.bone_map.unwrap_or(&no_map),
            movement,
            self.overrides.unwrap_or(&no_overrides),
        )?;
        Rig::measure(self.skeleton, anatomy, skin)
    }
}

impl Rig {
    /// The same body with another rest pose, and no skin.
    pub(crate) fn resting_as(&self, pose: &Pose) -> Option<Self> {
        Self::measure(&resting(pose)?, self.anatomy().clone(), &[]).ok()
    }

    fn measure(skeleton: &Skeleton, anatomy: Anatomy, skin: &[skin::SkinPoint]) -> Result<Self, RigError> {
        let measure = if anatomy.grafts.is_empty() { Figure::measure } else { Flat::figure };
        Ok(Self(Arc::new(measure(skeleton, anatomy, skin)?)))
    }
}

impl Figure {
    /// For a skeleton whose bones hang from one another.
    fn measure(skeleton: &Skeleton, anatomy: Anatomy, skin: &[skin::SkinPoint]) -> Result<Self, RigError> {
        Self::in_place(skeleton, anatomy, skin)?.centred(skin)
    }

    fn in_place(skeleton: &Skeleton, anatomy: Anatomy, skin: &[skin::SkinPoint]) -> Result<Self, RigError> {
        let survey = Survey::new(skeleton, &anatomy, skin)?;

        let mut relaxed = survey.rest.clone();
        let limbs: Vec<Limb> =
            (0..anatomy.legs.len()).map(|index| Limb::new(&survey, &anatomy, index, &mut relaxed)).collect();
        let trunk = Trunk::new(&survey, &anatomy, &limbs);
        let stance = Stance::new(&limbs, &trunk);
        let arms = anatomy.arms.iter().map(|arm| HangingArm::lower(&survey, &anatomy, arm, &mut relaxed)).collect();
        survey.restore(&mut relaxed);
        let uneven = Uneven::joined(&survey, limbs.iter().map(|limb| &limb.uneven));
        if !uneven.has_room() && uneven.is_in(&relaxed) {
            let cause = format!("under an uneven scale, legs and trunk can have at most {} joints", uneven::MAX_JOINTS);
            return Err(RigError::UnusableLeg { foot: skeleton.label(anatomy.legs[0].foot), cause });
        }
        let bone = |&joint: &usize| Bone::new(&survey, &survey.rest, joint);
        // Full-body IK bends chains, so it has no hold on a foot that floats.
        let solvers = limbs
            .iter()
            .all(|limb| limb.has_bones)
            .then(|| Solvers::new(&anatomy, &limbs, &survey.rest, survey.to_character));
        Ok(Self {
            saved_at: Vec3::ZERO,
            leg_length: survey.leg_length,
            major: skeleton.set_of(anatomy.major_joints(skeleton)),
            to_character: survey.to_character,
            pelvis: survey.frame(anatomy.pelvis),
            spine: anatomy.spine.iter().map(bone).collect(),
            neck: anatomy.neck.iter().map(bone).collect(),
            head: anatomy.head.as_ref().map(bone),
            tails: anatomy.tails.iter().map(|tail| Tail::new(&survey, tail, trunk.build)).collect(),
            wings: anatomy.wings.iter().map(|edge| Wing::new(&survey, edge, stance.rest_hips)).collect(),
            head_height: anatomy.head.map_or(0.0, |head| survey.position(head).y - stance.rest_hips.y),
            solvers: solvers.and_then(Result::ok),
            uneven,
            flat: None,
            soles: limbs.iter().map(|limb| limb.shape.describe(&survey, limb.foot)).collect(),
            arms,
            relaxed,
            ranges: Ranges::new(&limbs, &stance, trunk.build),
            trunk,
            limbs,
            stance,
            anatomy,
        })
    }
}

/// The skeleton of `pose`, with that for its rest pose.
fn resting(pose: &Pose) -> Option<Skeleton> {
    let joints = pose.skeleton().joints().iter().zip(pose.locals());
    Skeleton::new(joints.map(|(joint, rest)| Joint { rest, ..joint.clone() }).collect()).ok()
}
