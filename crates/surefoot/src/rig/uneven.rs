//! Legs under a scale that is not the same on every axis.
//!
//! The solvers compose [`Frame`]s, which have one scale, but an uneven one shears a turned bone and changes its length.
//! So they are given an even pose whose joints are where the true ones are, and their answer is turned back. Each bone
//! then still points at the next joint, and takes up the difference in length in that joint's translation.

use glam::{Mat3, Mat4, Quat, Vec3};
use wide::f32x4;

use super::survey::Survey;
use crate::math::{Frame, Transform};
use crate::skeleton::{LANES, Pose, Skeleton};

/// Exporters leave scales this far from even; more would show as a foot that misses its target.
const TOLERANCE: f32 = 0.005;
/// How many joints can be evened, which bounds the stack.
pub(super) const MAX_JOINTS: usize = 128;

/// The joints that place the feet, and the way between their true transforms and even ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Uneven {
    scales: ScaleTest,
    /// Parents before children.
    fits: Vec<Fit>,
    /// Whether the host's joints do not hang from one another, so that no frame follows from the one before.
    is_loose: bool,
}

/// Tells whether any of some joints is scaled unevenly, four at a time.
#[derive(Clone, Debug, Default)]
pub(super) struct ScaleTest(Vec<BlockLanes>);

#[derive(Clone, Copy, Debug)]
struct BlockLanes {
    block: usize,
    /// A bit for each lane.
    lanes: u32,
}

/// A direction, a plane through it and a point, which a joint keeps however it is sheared.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Landmark {
    pub joint: usize,
    pub along: Vec3,
    pub across: Vec3,
    pub anchor: Vec3,
}

/// What a sheared joint and the even frame that stands for it agree on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    /// In the joint's true space.
    landmark: Landmark,
    /// The even frame's rotation in the [`basis`] of its directions, and its anchor in that frame.
    rotation: Quat,
    even_anchor: Vec3,
}

/// A joint of an evened pose, with the scale that it truly has.
#[derive(Clone, Copy)]
struct Evened {
    frame: Frame,
    scale: [f32; 3],
}

impl ScaleTest {
    pub fn new(skeleton: &Skeleton, joints: impl IntoIterator<Item = usize>) -> Self {
        let mut blocks: Vec<BlockLanes> = Vec::new();
        for slot in joints.into_iter().map(|joint| skeleton.slot(joint)) {
            let (block, lanes) = (slot / LANES, 1 << (slot % LANES));
            match blocks.iter_mut().find(|known| known.block == block) {
                Some(known) => known.lanes |= lanes,
                None => blocks.push(BlockLanes { block, lanes }),
            }
        }
        Self(blocks)
    }

    #[inline]
    pub fn finds_uneven(&self, pose: &Pose) -> bool {
        self.0.iter().any(|&BlockLanes { block, lanes }| {
            let [x, y, z] = pose.blocks()[block].scale;
            let [x, y, z] = [x.abs(), y.abs(), z.abs()];
            let even = x.fast_max(y).fast_max(z) * f32x4::splat(1.0 - TOLERANCE);
            x.fast_min(y).fast_min(z).simd_lt(even).to_bitmask() & lanes != 0
        })
    }
}

impl Landmark {
    pub fn under(self, matrix: Mat4) -> Self {
        let [along, across] = [self.along, self.across].map(|direction| matrix.transform_vector3(direction));
        Self { along, across, anchor: matrix.transform_point3(self.anchor), ..self }
    }

    /// The joint's local transform that puts this landmark of its own space at `wanted`, under a `parent`.
    pub fn local(&self, pose: &Pose, parent: Mat4, scale: [f32; 3], wanted: &Self) -> Option<Transform> {
        let (to_parent, size) = (Mat3::from_mat4(parent).inverse(), Vec3::from(scale));
        let rotation = basis(to_parent * wanted.along, to_parent * wanted.across)?
            * basis(size * self.along, size * self.across)?.conjugate();
        // Keys that are made of these poses must not flip their sign.
        let rotation = if rotation.dot(pose.rotation(self.joint)) < 0.0 { -rotation } else { rotation };
        let anchor = to_parent * (wanted.anchor - parent.w_axis.truncate());
        let translation = (anchor - rotation * (size * self.anchor)).into();
        Some(Transform { translation, rotation: rotation.into(), scale }).filter(Transform::is_finite)
    }
}

impl Fit {
    /// `along`, `across` and `anchor` are in character space, in the rest pose.
    pub fn new(survey: &Survey<'_>, joint: usize, [along, across]: [Vec3; 2], anchor: Vec3) -> Self {
        let (to_model, even) = (survey.to_character.rotation.conjugate(), survey.rest.model_frame(joint));
        let (along, across, anchor) = (to_model * along, to_model * across, survey.to_character.local_point(anchor));
        let to_joint = Mat3::from_mat4(survey.matrices[joint]).inverse();
        Self {
            landmark: Landmark {
                joint,
                along: to_joint * along,
                across: to_joint * across,
                anchor: to_joint * (anchor - even.position),
            },
            rotation: basis(along, across).unwrap_or_default().conjugate() * even.rotation,
            even_anchor: even.local_point(anchor),
        }
    }

    /// For a joint whose bone leads `along`, and that stays where it is.
    pub fn of_bone(survey: &Survey<'_>, joint: usize, along: Vec3) -> Self {
        Self::new(survey, joint, bone_axes(along), survey.position(joint))
    }

    /// The even frame in model space. None if the joint is scaled to nothing.
    fn frame(&self, pose: &Pose) -> Option<Frame> {
        let Landmark { joint, along, across, anchor } = self.landmark;
        let (matrix, scale) = (matrix(pose, joint), pose.model_frame(joint).scale);
        let axes = Mat3::from_mat4(matrix);
        let rotation = basis(axes * along, axes * across)? * self.rotation;
        let position = matrix.w_axis.truncate() + axes * anchor - rotation * (self.even_anchor * scale);
        (position.is_finite() && axes.determinant().is_normal()).then_some(Frame { position, rotation, scale })
    }

    /// The true local transform for which [`Self::frame`] gives `even`. The joints above must be true already.
    fn local(&self, pose: &Pose, even: &Evened) -> Option<Transform> {
        let parent = pose.skeleton().parent(self.joint()).map_or(Mat4::IDENTITY, |parent| matrix(pose, parent));
        let turn = even.frame.rotation * self.rotation.conjugate();
        let (along, across, anchor) = (turn * Vec3::X, turn * Vec3::Y, even.frame.point(self.even_anchor));
        self.landmark.local(pose, parent, even.scale, &Landmark { along, across, anchor, ..self.landmark })
    }

    fn joint(&self) -> usize {
        self.landmark.joint
    }
}

impl Uneven {
    /// For the joints of `fits` and all above them. Of two fits of one joint, the first counts.
    pub(super) fn new(survey: &Survey<'_>, fits: &[Fit]) -> Self {
        let skeleton = survey.skeleton;
        let mut is_used = vec![false; skeleton.len()];
        fits.iter().flat_map(|fit| skeleton.lineage(fit.joint())).for_each(|joint| is_used[joint] = true);
        let joints = || skeleton.parents_first().iter().copied().filter(|&joint| is_used[joint]);
        let given = |joint: usize| fits.iter().find(|fit| fit.joint() == joint).copied();
        let fits = joints().map(|joint| given(joint).unwrap_or_else(|| Fit::of_bone(survey, joint, Vec3::Y)));
        Self { scales: ScaleTest::new(skeleton, joints()), fits: fits.collect(), is_loose: false }
    }

    /// For the joints of all `parts`.
    pub(super) fn joined<'a>(survey: &Survey<'_>, parts: impl Iterator<Item = &'a Self>) -> Self {
        Self::new(survey, &parts.flat_map(|part| &part.fits).copied().collect::<Vec<_>>())
    }

    /// Whether [`Self::evenly`] has room for its joints.
    pub(super) fn has_room(&self) -> bool {
        self.fits.len() <= MAX_JOINTS
    }

    /// Parents before children.
    pub(super) fn landmarks(&self) -> impl Iterator<Item = Landmark> {
        self.fits.iter().map(|fit| fit.landmark)
    }

    /// For a leg that is read from a flat hierarchy, where only a scale over the `hub` shears it.
    pub(super) fn loosen(&mut self, host: &Skeleton, hub: usize) {
        (self.scales, self.is_loose) = (ScaleTest::new(host, host.lineage(hub)), true);
    }

    /// Whether the frames of its joints must come from [`Self::frame`].
    #[inline]
    pub(super) fn is_in(&self, pose: &Pose) -> bool {
        self.is_loose || self.scales.finds_uneven(pose)
    }

    /// The even frame of one of its joints, in model space.
    #[cold]
    pub(super) fn frame(&self, pose: &Pose, joint: usize) -> Frame {
        let fit = self.fits.iter().find(|fit| fit.joint() == joint).filter(|_| self.scales.finds_uneven(pose));
        fit.and_then(|fit| fit.frame(pose)).unwrap_or_else(|| pose.model_frame(joint))
    }

    /// Lets `solve` work on an even copy of `pose`, or on the pose itself if that is even.
    #[inline]
    pub fn evenly(&self, pose: &mut Pose, mut solve: impl FnMut(&mut Pose)) {
        if self.is_in(pose) && self.has_room() { self.round_trip(pose, &mut solve) } else { solve(pose) }
    }

    #[cold]
    #[inline(never)]
    fn round_trip(&self, pose: &mut Pose, solve: &mut dyn FnMut(&mut Pose)) {
        let mut evened = [Evened { frame: Frame::IDENTITY, scale: [1.0; 3] }; MAX_JOINTS];
        for (fit, even) in self.fits.iter().zip(&mut evened) {
            // What is scaled to nothing is being hidden, and need not be exact.
            let Some(frame) = fit.frame(pose) else { return solve(pose) };
            *even = Evened { frame, scale: pose.local(fit.joint()).scale };
        }
        for (Landmark { joint, .. }, even) in self.landmarks().zip(&evened) {
            pose.set_local(joint, with_even_scale(pose.local(joint)));
            pose.place(joint, &pose.parent_frame(joint), even.frame.position, even.frame.rotation);
        }
        solve(pose);
        self.fits.iter().zip(&mut evened).for_each(|(fit, even)| even.frame = pose.model_frame(fit.joint()));
        for (fit, even) in self.fits.iter().zip(&evened) {
            let local = fit.local(pose, even).unwrap_or(Transform { scale: even.scale, ..pose.local(fit.joint()) });
            pose.set_local(fit.joint(), local);
        }
    }
}

/// Evens every scale of a rest pose, and leaves each joint where its matrix in `matrices` has it.
pub(super) fn even_out(rest: &mut Pose, matrices: &[Mat4]) {
    for &joint in rest.skeleton().clone().parents_first() {
        rest.set_local(joint, with_even_scale(rest.local(joint)));
        let translation = rest.parent_frame(joint).local_point(matrices[joint].w_axis.truncate());
        if translation.is_finite() {
            rest.set_translation(joint, translation);
        }
    }
}

/// The direction of a bone, and one across it that it does not lie near.
pub(super) fn bone_axes(bone: Vec3) -> [Vec3; 2] {
    let along = bone.normalize_or(Vec3::Y);
    [along, if along.x.abs() < along.z.abs() || along.x.abs() < along.y.abs() { Vec3::X } else { Vec3::Z }]
}

/// With the size that a [`Frame`] reads from it on every axis.
fn with_even_scale(local: Transform) -> Transform {
    Transform { scale: local.scale.map(|part| local.scale[1].copysign(part)), ..local }
}

pub(super) fn matrix(pose: &Pose, joint: usize) -> Mat4 {
    Mat4::from_cols_array(&pose.model_matrix(joint))
}

/// The rotation that takes +X to `along`, and +Y as near to `across` as that allows.
fn basis(along: Vec3, across: Vec3) -> Option<Quat> {
    let x = along.try_normalize()?;
    let z = x.cross(across).try_normalize()?;
    Some(Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)))
}
