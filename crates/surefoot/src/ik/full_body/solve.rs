//! From a pose to the solver's own space, and back.

use glam::{DAffine3, DVec3, Quat, Vec3, Vec3A};

use super::bounds::Slide;
use super::cost::Freedom;
use super::descent::{Descent, Rail};
use super::node::{Fold, Node};
use super::pull::Pull;
use super::swivel::Swivel;
use super::warm::Memory;
use super::{Effector, FullBody, Leftover, Root};
use crate::ik::chain::checked_frame;
use crate::ik::error::{checked_joint, require};
use crate::ik::space::{Basis, checked_rotation};
use crate::ik::{IkError, Space};
use crate::math::{Frame, rotation};
use crate::skeleton::Pose;

/// In sizes of the body: the farthest that a joint may be from the root, and that a goal is taken to be.
const FARTHEST_JOINT: f32 = 1e3;
const FARTHEST_GOAL: f64 = 1e6;

/// Working memory for [`FullBody::solve`]. It carries nothing from one solve to the next, so one serves a whole crowd.
///
/// It grows when it is too small, and only then does solving allocate. [`FullBody::scratch`] makes one that is large enough.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    nodes: Vec<Node>,
    pulls: Vec<Pull>,
    leftovers: Vec<Leftover>,
}

impl Scratch {
    pub(super) fn leftovers(&self, effectors: usize) -> &[Leftover] {
        &self.leftovers[..effectors]
    }

    fn fit(&mut self, joints: usize, effectors: usize) {
        self.nodes.resize(joints.max(self.nodes.len()), Node::EMPTY);
        self.pulls.resize(effectors.max(self.pulls.len()), Pull::EMPTY);
        let none = Leftover { reached: true, remaining: [0.0; 3], remaining_angle: 0.0 };
        self.leftovers.resize(effectors.max(self.leftovers.len()), none);
    }
}

impl FullBody {
    /// Working memory for up to this many effectors.
    pub fn scratch(&self, effectors: usize) -> Scratch {
        let mut scratch = Scratch::default();
        scratch.fit(self.bones.len(), effectors);
        scratch
    }

    /// Turns joints, and moves the root, until the effectors are met or as near as they can be. Their positions and
    /// rotations are in `space`. Returns what is left over for each.
    ///
    /// A pose that already meets them is not touched. A joint that comes in beyond its limit is not pulled back: for
    /// this solve the limit is moved out to include it.
    pub fn solve<'a>(
        &self,
        pose: &mut Pose,
        space: Space,
        effectors: &[Effector],
        scratch: &'a mut Scratch,
    ) -> Result<&'a [Leftover], IkError> {
        self.solve_with(pose, space, effectors, scratch, None)?;
        Ok(scratch.leftovers(effectors.len()))
    }

    pub(super) fn solve_with(
        &self,
        pose: &mut Pose,
        space: Space,
        effectors: &[Effector],
        scratch: &mut Scratch,
        memory: Option<&mut Memory>,
    ) -> Result<(), IkError> {
        scratch.fit(self.bones.len(), effectors.len());
        let outward = self.descend(pose, space, effectors, (&mut scratch.nodes, &mut scratch.pulls), memory)?;
        let leftovers = &mut scratch.leftovers[..effectors.len()];
        for (leftover, pull) in leftovers.iter_mut().zip(&scratch.pulls) {
            *leftover = pull.leftover(&scratch.nodes[pull.node], &outward);
        }
        Ok(())
    }

    /// There must be a pull for each effector. Returns what takes the solver's space to `space`.
    pub(crate) fn solve_in(
        &self,
        pose: &mut Pose,
        space: Space,
        effectors: &[Effector],
        nodes: &mut [Node],
        pulls: &mut [Pull],
    ) -> Result<DAffine3, IkError> {
        self.descend(pose, space, effectors, (nodes, pulls), None)
    }

    fn descend(
        &self,
        pose: &mut Pose,
        space: Space,
        effectors: &[Effector],
        (nodes, pulls): (&mut [Node], &mut [Pull]),
        memory: Option<&mut Memory>,
    ) -> Result<DAffine3, IkError> {
        if !self.skeleton.matches(pose.skeleton()) {
            return Err(IkError::WrongSkeleton);
        }
        let (root, pulls) = (self.bones[0].joint, &mut pulls[..effectors.len()]);
        for effector in effectors {
            effector.check()?;
            let is_carried = self.place(checked_joint(&self.skeleton, effector.joint)?).is_some();
            require(is_carried, "an effector's joint", "the solver's root, or below it")?;
        }
        let (parent, space) = (Basis::of_parent(pose, root)?, Basis::of(space, pose, root)?);
        let nodes = self.list_nodes(pose, effectors, nodes)?;

        // The solver's space is that of the root's parent, but about the root and in sizes of the body.
        let origin = Vec3::from(pose.local(root).translation);
        let shrink = DAffine3::from_scale(DVec3::splat(1.0 / f64::from(self.size)));
        let inward = shrink * DAffine3::from_translation(-origin.as_dvec3()) * space.to(&parent);
        for (index, (pull, effector)) in pulls.iter_mut().zip(effectors).enumerate() {
            let at = nodes.partition_point(|node| Some(node.bone) < self.place(effector.joint));
            let node = &mut nodes[at];
            let frame = Frame { position: Vec3::ZERO, rotation: node.rotation, scale: node.scale };
            let turn = effector.rotation.map(checked_rotation).transpose()?;
            let turn = turn.map(|turn| space.orientation_in(&parent, turn, &frame));
            let position = effector.position.map(|position| inward.transform_point3(position.into()));
            let position = position.map(|position| position.clamp_length_max(FARTHEST_GOAL).as_vec3a());
            *pull = Pull::new(effector, at, node, self.offset(pose, effector, node)?, position, turn);
            if pull.needs_turn() {
                self.loosen(node);
            }
            node.pull = Some(index);
        }

        let mut rails = self.rails(&parent);
        let rails = if self.root == Root::Pinned { &mut [][..] } else { &mut rails };
        let mut descent = Descent { nodes, pulls, rails, rail_stiffness: self.travel_stiffness };
        if descent.run(self.steps, self.root == Root::Pulled, memory) {
            require(nodes.iter().all(|node| node.rotation.is_finite()), "the goals", "within what 32 bits can solve")?;
            for node in nodes.iter().filter(|node| node.swivel.freedoms() > 0) {
                pose.orient(self.bones[node.bone].joint, &Frame::IDENTITY, node.local);
            }
            if self.root != Root::Pinned {
                pose.set_translation(root, origin + Vec3::from(nodes[0].offset) * self.size);
            }
        }
        Ok(inward.inverse())
    }

    /// The places of the root and of the bones that are, or carry, one of `joints`; and whether each carries one.
    pub(crate) fn carriers(&self, joints: impl Iterator<Item = usize> + Clone) -> impl Iterator<Item = (usize, bool)> {
        let (places, mut next) = (joints.filter_map(|joint| self.place(joint)), 0);
        std::iter::from_fn(move || {
            while let Some(bone) = self.bones.get(next) {
                let (place, farthest) = (next, places.clone().filter(|at| (next..bone.end).contains(at)).max());
                next = if farthest.is_some() { place + 1 } else { bone.end };
                if farthest.is_some() || place == 0 {
                    return Some((place, farthest > Some(place)));
                }
            }
            None
        })
    }

    /// Lists and places the joints that take part.
    fn list_nodes<'a>(
        &self,
        pose: &Pose,
        effectors: &[Effector],
        nodes: &'a mut [Node],
    ) -> Result<&'a mut [Node], IkError> {
        let mut count = 0_usize;
        for (place, carries) in self.carriers(effectors.iter().map(|effector| effector.joint)) {
            let bone = &self.bones[place];
            require(count < nodes.len(), "the joints that carry effectors", "no more than there is room for")?;
            let local = checked_frame(pose, bone.joint, carries && self.is_exact)?;
            let mut parent = count.saturating_sub(1);
            while parent > 0 && self.bones[nodes[parent].bone].end <= place {
                parent = nodes[parent].parent;
            }
            let (above, scale) = ((nodes[parent].position, nodes[parent].rotation), nodes[parent].scale);
            let node = &mut nodes[count];
            (node.bone, node.parent, node.end, node.pull) = (place, parent, count + 1, None);
            (node.local, node.swivel) = (rotation::normalized(local.rotation), Swivel::Fixed);
            if count == 0 {
                (node.offset, node.scale) = (Vec3A::ZERO, local.scale);
                node.hang((Vec3A::ZERO, Quat::IDENTITY));
            } else {
                (node.offset, node.scale) = (Vec3A::from(local.position) * (scale / self.size), scale * local.scale);
                node.hang(above);
            }
            if !node.position.abs().cmplt(Vec3A::splat(FARTHEST_JOINT)).all() {
                return Err(IkError::BadPose { joint: bone.joint, cause: "is absurdly far from the root" });
            }
            if carries {
                self.loosen(node);
            }
            count += 1;
        }
        for index in (1..count).rev() {
            let Node { parent, end, .. } = nodes[index];
            nodes[parent].end = nodes[parent].end.max(end);
        }
        Ok(&mut nodes[..count])
    }

    /// Lets a node turn as its bone may.
    fn loosen(&self, node: &mut Node) {
        let bone = &self.bones[node.bone];
        if bone.stiffness.is_finite() {
            node.swivel = bone.limit.as_ref().map_or(Swivel::Free, |(_, socket)| Swivel::within(socket, node.local));
            node.stiffness = bone.stiffness;
            node.fold = bone.fold.map(|fold| Fold { stand_off: fold.stand_off / self.size, ..fold });
        }
    }

    /// An effector's offset, in its node's frame.
    fn offset(&self, pose: &Pose, effector: &Effector, node: &Node) -> Result<Vec3A, IkError> {
        if effector.offset == [0.0; 3] {
            return Ok(Vec3A::ZERO);
        }
        let scale = Vec3::from(pose.local(effector.joint).scale).abs();
        let offset = Vec3::from(effector.offset) * (scale / scale.y.max(f32::MIN_POSITIVE)) * (node.scale / self.size);
        require(offset.length() < FARTHEST_JOINT, "an effector's offset", "not absurdly far from its joint")?;
        Ok(offset.into())
    }

    /// The model's axes, along which the root travels.
    fn rails(&self, parent: &Basis) -> [Rail; 3] {
        let (axes, [least, most]) = (Basis::MODEL.to(parent).matrix3, self.travel);
        [0, 1, 2].map(|axis| {
            let (direction, length) = (axes.col(axis).as_vec3a() / self.size).normalize_and_length();
            Rail {
                direction,
                slide: Slide::new(0.0, least[axis] * length, most[axis] * length),
                freedom: Freedom::NONE,
            }
        })
    }
}
