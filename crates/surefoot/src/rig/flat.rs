//! Bodies in a flat hierarchy, whose bones hang side by side from one hub.
//!
//! Such a body is measured and solved as it is jointed. Its pose is hung in that way for the solvers, in place, and laid
//! flat again for the host.

use glam::{Quat, Vec3};

use super::skin::SkinPoint;
use super::{Anatomy, Figure, Rig, RigError};
use crate::math::{Frame, Transform};
use crate::skeleton::{Joint, Pose, Skeleton};

/// The most joints under a hub, which bounds the search and the stack.
pub(super) const MAX_BONES: usize = 1024;
/// A bone that is scaled by less is being hidden, and still leads others as if it were not.
const HIDDEN: f32 = 1e-6;

/// A child of the hub, and the bone that truly leads to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Graft {
    pub joint: usize,
    pub leader: usize,
}

/// The way between the host's poses and jointed ones.
#[derive(Clone, Debug)]
pub(super) struct Flat {
    /// The same body with the same indices, as it is jointed.
    pub jointed: Rig,
    grafts: Grafts,
}

#[derive(Clone, Debug)]
struct Grafts {
    host: Skeleton,
    hub: usize,
    /// Each after the one that carries its leader.
    list: Vec<Graft>,
    /// Their joints, and those from the hub to their leaders. A stretched bone must not shear what is hung on it.
    evened: Vec<usize>,
    /// The joints that trade places in a pose, to go from the host's layout to the jointed one.
    swaps: Vec<[usize; 2]>,
}

impl Grafts {
    fn even(&self, pose: &mut Pose) {
        for &joint in &self.evened {
            let local = pose.local(joint);
            let size = if local.scale[1].abs() > HIDDEN { local.scale[1] } else { 1.0 };
            pose.set_local(joint, Transform { scale: local.scale.map(|part| size.copysign(part)), ..local });
        }
    }

    /// Undoes [`Self::even`].
    fn rescale(&self, pose: &mut Pose, scales: impl Iterator<Item = [f32; 3]>) {
        for (&joint, scale) in self.evened.iter().zip(scales) {
            pose.set_local(joint, Transform { scale, ..pose.local(joint) });
        }
    }

    /// Makes each graft's transform relative to its leader. The pose keeps the host's layout.
    fn hang(&self, pose: &mut Pose) {
        for &Graft { joint, leader } in self.list.iter().rev() {
            let leader = self.frame(pose, leader);
            let (position, rotation) = (leader.local_point(Vec3::ZERO), leader.rotation.conjugate());
            pose.set_local(joint, under(&Frame { position, rotation, scale: leader.scale.recip() }, pose.local(joint)));
        }
    }

    /// In the hub's space.
    fn frame(&self, pose: &Pose, leader: usize) -> Frame {
        let frame = pose.frame_below(Some(self.hub), leader);
        if frame.scale.abs() > HIDDEN { frame } else { Frame { scale: 1.0, ..frame } }
    }
}

impl Flat {
    /// The figure of a body whose `anatomy` has grafts. It is the jointed one, but for the poses that the host sees.
    pub fn figure(host: &Skeleton, anatomy: Anatomy, skin: &[SkinPoint]) -> Result<Figure, RigError> {
        let list = anatomy.grafts.clone();
        let hub = host.parent(list[0].joint).unwrap_or_default();
        let ends = list.iter().flat_map(|graft| [graft.joint, graft.leader]);
        let mut is_evened = vec![false; host.len()];
        for end in ends {
            host.lineage(end).take_while(|&joint| joint != hub).for_each(|joint| is_evened[joint] = true);
        }
        let evened = (0..host.len()).filter(|&joint| is_evened[joint]).collect();
        let mut grafts = Grafts { host: host.clone(), hub, list, evened, swaps: Vec::new() };

        let mut rest = host.rest_pose();
        grafts.even(&mut rest);
        grafts.hang(&mut rest);
        let mut joints: Vec<Joint> = host.joints().to_vec();
        joints.iter_mut().zip(rest.locals()).for_each(|(joint, rest)| joint.rest = rest);
        grafts.list.iter().for_each(|graft| joints[graft.joint].parent = Some(graft.leader));
        let skeleton = Skeleton::new(joints).map_err(|error| RigError::NoLegs { cause: error.to_string() })?;
        let mut layout = host.parents_first().to_vec();
        for (slot, wanted) in skeleton.parents_first().iter().enumerate() {
            if let Some(ahead @ 1..) = layout[slot..].iter().position(|joint| joint == wanted) {
                layout.swap(slot, slot + ahead);
                grafts.swaps.push([slot, slot + ahead].map(|slot| host.parents_first()[slot]));
            }
        }

        let jointed = Rig::measure(&skeleton, Anatomy { grafts: Vec::new(), ..anatomy.clone() }, skin)?;
        let (mut figure, flat) = (Figure::measure(&skeleton, anatomy, skin)?, Self { jointed, grafts });
        flat.to_host(&mut figure.relaxed);
        flat.grafts
            .rescale(&mut figure.relaxed, flat.grafts.evened.iter().map(|&joint| host.joints()[joint].rest.scale));
        figure.limbs.iter_mut().for_each(|limb| limb.uneven.loosen(host, hub));
        (figure.major, figure.flat) = (host.set_of(figure.anatomy.major_joints(&skeleton)), Some(flat));
        Ok(figure)
    }

    pub fn to_jointed(&self, pose: &mut Pose) {
        self.grafts.hang(pose);
        self.grafts.swaps.iter().for_each(|&joints| swap(pose, joints));
        pose.relabel(self.jointed.skeleton());
    }

    pub fn to_host(&self, pose: &mut Pose) {
        let grafts = &self.grafts;
        pose.relabel(&grafts.host);
        grafts.swaps.iter().rev().for_each(|&joints| swap(pose, joints));
        for &Graft { joint, leader } in &grafts.list {
            pose.set_local(joint, under(&grafts.frame(pose, leader), pose.local(joint)));
        }
    }

    #[cold]
    #[inline(never)]
    pub fn round_trip(&self, pose: &mut Pose, solve: &mut dyn FnMut(&mut Pose)) {
        let (own, mut scales) = (pose.skeleton().clone(), [[1.0; 3]; MAX_BONES]);
        scales.iter_mut().zip(&self.grafts.evened).for_each(|(scale, &joint)| *scale = pose.local(joint).scale);
        self.grafts.even(pose);
        self.to_jointed(pose);
        solve(pose);
        self.to_host(pose);
        self.grafts.rescale(pose, scales.iter().copied());
        pose.relabel(&own);
    }
}

fn swap(pose: &mut Pose, [one, other]: [usize; 2]) {
    let kept = pose.local(one);
    pose.set_local(one, pose.local(other));
    pose.set_local(other, kept);
}

/// `local`, as the parent of `frame` sees it.
fn under(frame: &Frame, local: Transform) -> Transform {
    Transform {
        translation: frame.point(local.translation.into()).into(),
        rotation: (frame.rotation * Quat::from_array(local.rotation)).into(),
        scale: local.scale.map(|part| part * frame.scale),
    }
}
