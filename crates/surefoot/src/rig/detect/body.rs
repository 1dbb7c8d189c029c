//! What is known of each joint before any has a role.

use glam::Vec3;

use super::clues::Clues;
use super::legs::LEAST_WIDTH;
use super::names::{Meaning, Word};
use super::stumps::MADE_UP;
use crate::math::Frame;
use crate::rig::skin::SkinPoint;
use crate::skeleton::Skeleton;

/// Joints nearer than this share of the body's size are in one place.
const SAME_PLACE: f32 = 2e-3;
/// A smaller weight is a stray brush stroke.
const FAINT_WEIGHT: f32 = 0.05;
/// A vertex with this much weight on a joint is part of that joint's shape.
const FIRM_WEIGHT: f32 = 0.4;

/// A box along the model's axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    min: Vec3,
    max: Vec3,
}

impl Bounds {
    const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    fn around(points: impl Iterator<Item = Vec3>) -> Self {
        points.fold(Self::EMPTY, Self::with)
    }

    fn with(self, point: Vec3) -> Self {
        self.joined(Self { min: point, max: point })
    }

    fn joined(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn filled(self) -> Option<Self> {
        (self.min.x <= self.max.x).then_some(self)
    }

    pub fn centre(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn diagonal(self) -> f32 {
        self.min.distance(self.max)
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// How far `point` is outside it.
    pub fn distance(self, point: Vec3) -> f32 {
        point.distance(point.max(self.min).min(self.max))
    }

    /// The height of its top, where `up` is one of the model's axes.
    pub fn top(self, up: Vec3) -> f32 {
        -self.bottom(-up)
    }

    /// The height of its underside, where `up` is one of the model's axes.
    pub fn bottom(self, up: Vec3) -> f32 {
        self.min.dot(up).min(self.max.dot(up))
    }
}

#[derive(Clone, Debug)]
struct Facts {
    position: Vec3,
    meaning: Meaning,
    mapped: bool,
    /// Its place in depth-first order, and how many joints its branch holds.
    order: usize,
    count: usize,
    /// Whether it is far enough down the hierarchy to be part of a body, not a root or a mesh at the origin.
    placed: bool,
    /// Whether it is also on a chain as long as a leg, which cameras, lights and scenery seldom are.
    on_long_chain: bool,
    mesh_node: bool,
    /// Whether it is an end joint on an end joint.
    doubled: bool,
    weighted: bool,
    branch_weighted: bool,
    skin: Bounds,
    faint_skin: Bounds,
    branch_skin: Bounds,
}

/// A skeleton at rest, scaled to a size of 1, with what its skin and names say of each joint.
pub(super) struct Body<'a> {
    pub skeleton: &'a Skeleton,
    /// In model space.
    pub vertices: &'a [SkinPoint],
    pub clues: &'a Clues<'a>,
    /// Whether weights are there to tell bones from helpers.
    pub skinned: bool,
    /// In model units.
    pub size: f32,
    facts: Vec<Facts>,
}

impl<'a> Body<'a> {
    /// `skin` may be empty.
    pub fn new(skeleton: &'a Skeleton, skin: &'a [SkinPoint], clues: &'a Clues<'a>) -> Self {
        let facts = skeleton.rest_matrices().into_iter().enumerate().map(|(joint, matrix)| Facts {
            position: matrix.w_axis.truncate(),
            meaning: clues.meanings.get(joint).copied().unwrap_or_default(),
            mapped: false,
            order: 0,
            count: 1,
            placed: false,
            on_long_chain: false,
            mesh_node: false,
            doubled: clues.doubled.get(joint) == Some(&true),
            weighted: false,
            branch_weighted: false,
            skin: Bounds::EMPTY,
            faint_skin: Bounds::EMPTY,
            branch_skin: Bounds::EMPTY,
        });
        let mut body =
            Self { skeleton, vertices: skin, clues, skinned: !skin.is_empty(), size: 1.0, facts: facts.collect() };
        clues.bone_map.roles().for_each(|(_, joint)| body.facts[joint].mapped = true);
        for &joint in skeleton.parents_first() {
            if let Some(end) = skeleton.parent(joint).filter(|_| body.facts[joint].doubled) {
                body.facts[joint].position = body.at(end);
            }
        }
        let bounds = body.place_joints();
        let size = bounds.diagonal().max(f32::MIN_POSITIVE);
        body.size = size;
        let to_unit = |point: Vec3| (point - bounds.centre()) / size;
        body.facts.iter_mut().for_each(|facts| facts.position = to_unit(facts.position));
        body.find_mesh_nodes(skin);
        for point in skin {
            for (joint, weight) in point.joints.into_iter().zip(point.weights).filter(|&(_, w)| w > FAINT_WEIGHT) {
                for owner in [joint as usize, body.bone_of(joint as usize)] {
                    let facts = &mut body.facts[owner];
                    facts.weighted = true;
                    let skin = if weight >= FIRM_WEIGHT { &mut facts.skin } else { &mut facts.faint_skin };
                    *skin = skin.with(to_unit(point.position));
                }
            }
        }
        body.sum_branches();
        body
    }

    /// The same joints with no skin.
    pub fn bare(&self) -> Self {
        Self::new(self.skeleton, &[], self.clues)
    }

    /// Marks the joints by how many real steps they are from a root, and returns the bounds of the body.
    fn place_joints(&mut self) -> Bounds {
        let whole = Bounds::around(self.facts.iter().map(|facts| facts.position));
        let mut steps = vec![0; self.facts.len()];
        for (order, &joint) in self.skeleton.parents_first().iter().enumerate() {
            if let Some(parent) = self.skeleton.parent(joint) {
                steps[joint] = steps[parent] + usize::from(self.distance(joint, parent) > 1e-6 * whole.diagonal());
            }
            (self.facts[joint].order, self.facts[joint].placed) = (order, steps[joint] >= 2);
        }
        for &joint in self.skeleton.parents_first().iter().rev() {
            let below = self.skeleton.children(joint).iter().any(|&child| self.facts[child].on_long_chain);
            self.facts[joint].on_long_chain = steps[joint] >= 3 || below && self.facts[joint].placed;
        }
        let core = Bounds::around(self.facts.iter().filter(|facts| facts.on_long_chain).map(|facts| facts.position));
        core.filled().filter(|bounds| bounds.diagonal() > 0.0).unwrap_or(whole)
    }

    /// A leaf that holds a rigid mesh, or repeats its parent's name, is a part fixed to that bone. In a hierarchy
    /// made of the meshes themselves, each is a bone.
    fn find_mesh_nodes(&mut self, skin: &[SkinPoint]) {
        let mut rigid = vec![false; self.facts.len()];
        for point in skin.iter().filter(|point| point.joints == [point.joints[0]; 4]) {
            rigid[point.joints[0] as usize] = true;
        }
        // A rigid vertex names its joint four times, but so does a skinned one that follows joint 0 alone.
        let first_parent = self.skeleton.parent(0);
        let is_twin =
            |joint: usize| self.skeleton.parent(joint) == first_parent && self.skeleton.children(joint).is_empty();
        let is_kin = |joint: usize| joint == 0 || Some(joint) == first_parent || is_twin(joint);
        rigid[0] &= !skin.iter().any(|point| point.joints != [point.joints[0]; 4] && point.share(is_kin) > 0.0);
        let joints = self.skeleton.joints();
        for (index, joint) in joints.iter().enumerate() {
            let Some(parent) = joint.parent.filter(|_| self.skeleton.children(index).is_empty()) else { continue };
            let grandparent = self.skeleton.parent(parent).map(|above| &joints[above].name);
            let echo = !joint.name.is_empty() && joint.name == joints[parent].name && grandparent != Some(&joint.name);
            self.facts[index].mesh_node = !self.facts[index].mapped && (echo || rigid[index] && !rigid[parent]);
        }
    }

    fn sum_branches(&mut self) {
        for &joint in self.skeleton.parents_first().iter().rev() {
            let facts = &mut self.facts[joint];
            facts.branch_weighted |= facts.weighted;
            facts.branch_skin = facts.branch_skin.joined(facts.skin);
            let (count, weighted, skin) = (facts.count, facts.branch_weighted, facts.branch_skin);
            if let Some(parent) = self.skeleton.parent(joint) {
                let above = &mut self.facts[parent];
                above.count += count;
                above.branch_weighted |= weighted;
                above.branch_skin = above.branch_skin.joined(skin);
            }
        }
    }

    /// Stops heeding `word` in any name.
    pub fn disregard(&mut self, word: Word) {
        self.facts.iter_mut().for_each(|facts| facts.meaning = facts.meaning.without(word));
    }

    fn bone_of(&self, joint: usize) -> usize {
        self.skeleton.parent(joint).filter(|_| self.facts[joint].mesh_node).unwrap_or(joint)
    }

    pub fn at(&self, joint: usize) -> Vec3 {
        self.facts[joint].position
    }

    /// Where a joint is in one frame of a clip. One that was made up has no keys, and is fixed to its parent.
    pub fn place_in(&self, frame: &[Frame], joint: usize) -> Vec3 {
        let (mut place, mut bone) = (Vec3::ZERO, joint);
        while let Some(parent) = self.skeleton.parent(bone).filter(|_| bone >= frame.len()) {
            (place, bone) = (place + Vec3::from(self.skeleton.joints()[bone].rest.translation), parent);
        }
        frame[bone].point(place)
    }

    pub fn span(&self, from: usize, to: usize) -> Vec3 {
        self.at(to) - self.at(from)
    }

    pub fn distance(&self, a: usize, b: usize) -> f32 {
        self.span(a, b).length()
    }

    /// The length of the line through `joints`.
    pub fn length(&self, joints: &[usize]) -> f32 {
        joints.windows(2).map(|pair| self.distance(pair[0], pair[1])).sum()
    }

    pub fn coincide(&self, a: usize, b: usize) -> bool {
        self.distance(a, b) < SAME_PLACE
    }

    /// From one leg to the other: between their hips, or between their knees where both start from one point.
    pub fn across(&self, one: &[usize], other: &[usize]) -> Vec3 {
        let place = usize::from(self.start_together(one, other));
        self.span(one[place], other[place])
    }

    pub fn start_together(&self, one: &[usize], other: &[usize]) -> bool {
        self.distance(one[0], other[0]) < LEAST_WIDTH * self.length(one)
    }

    /// Whether it has a parent, and is not in the same place.
    pub fn is_offset(&self, joint: usize) -> bool {
        self.skeleton.parent(joint).is_some_and(|parent| !self.coincide(parent, joint))
    }

    pub fn meaning(&self, joint: usize) -> Meaning {
        self.facts[joint].meaning
    }

    pub fn says(&self, joint: usize, word: Word) -> bool {
        self.meaning(joint).says(word)
    }

    pub fn says_any(&self, joint: usize, words: &[Word]) -> bool {
        words.iter().any(|&word| self.says(joint, word))
    }

    /// Whether the joint is said to be `word` itself, and not its end, its twist bone or something fixed to it.
    pub fn is_named(&self, joint: usize, word: Word) -> bool {
        let lesser = [Word::End, Word::Twist, Word::Helper, Word::Trimming];
        self.says(joint, word) && !self.says_any(joint, &lesser)
    }

    /// Whether its meaning comes from the bone map, which is seldom wrong, and not from its name.
    pub fn is_mapped(&self, joint: usize) -> bool {
        self.facts[joint].mapped
    }

    pub fn is_weighted(&self, joint: usize) -> bool {
        self.facts[joint].weighted
    }

    /// Whether turning the joint moves any of the skin.
    pub fn moves_skin(&self, joint: usize) -> bool {
        self.facts[joint].branch_weighted
    }

    /// Whether, for all that can be told, the joint moves the body and is no helper.
    pub fn is_solid(&self, joint: usize) -> bool {
        let by_name = !self.says(joint, Word::Helper);
        self.is_mapped(joint) || if self.skinned { self.moves_skin(joint) } else { by_name }
    }

    /// Whether the joint is a leaf that only marks where its parent's bone ends.
    pub fn is_end(&self, joint: usize) -> bool {
        let bare = if self.skinned { !self.moves_skin(joint) } else { self.says(joint, Word::End) };
        bare && !self.is_mapped(joint) && self.is_leaf(joint)
    }

    pub fn is_placed(&self, joint: usize) -> bool {
        self.facts[joint].placed
    }

    pub fn is_on_long_chain(&self, joint: usize) -> bool {
        self.facts[joint].on_long_chain
    }

    /// The skin that follows this joint itself.
    pub fn skin(&self, joint: usize) -> Option<Bounds> {
        self.facts[joint].skin.filled()
    }

    /// Its own skin, or if it has none, that on which it has some pull.
    pub fn faint_skin(&self, joint: usize) -> Option<Bounds> {
        self.skin(joint).or(self.facts[joint].faint_skin.filled())
    }

    /// Where its bone ends, to judge by its skin.
    pub fn tail(&self, joint: usize) -> Vec3 {
        self.faint_skin(joint).map_or(self.at(joint), |skin| 2.0 * skin.centre() - self.at(joint))
    }

    /// The height of the joint's own skin at its lowest, or of the joint if it has none.
    pub fn height_of(&self, joint: usize, up: Vec3) -> f32 {
        self.skin(joint).map_or(self.at(joint).dot(up), |skin| skin.bottom(up))
    }

    /// The skin that follows this joint or any below it.
    pub fn branch_skin(&self, joint: usize) -> Option<Bounds> {
        self.facts[joint].branch_skin.filled()
    }

    /// Every joint but the mesh nodes and doubled ends, parents first.
    pub fn bones(&self) -> impl Iterator<Item = usize> {
        self.bones_among(self.skeleton.parents_first())
    }

    /// The joint and the bones below it, parents first.
    pub fn branch(&self, joint: usize) -> impl DoubleEndedIterator<Item = usize> {
        let Facts { order, count, .. } = self.facts[joint];
        self.bones_among(&self.skeleton.parents_first()[order..order + count])
    }

    pub fn branch_size(&self, joint: usize) -> usize {
        self.facts[joint].count
    }

    pub fn children(&self, joint: usize) -> impl Iterator<Item = usize> {
        self.bones_among(self.skeleton.children(joint))
    }

    fn bones_among(&self, joints: &[usize]) -> impl DoubleEndedIterator<Item = usize> {
        joints.iter().copied().filter(|&joint| !self.facts[joint].mesh_node && !self.facts[joint].doubled)
    }

    pub fn is_leaf(&self, joint: usize) -> bool {
        self.children(joint).next().is_none()
    }

    /// Whether `joint` is `ancestor` or lies below it, in constant time.
    pub fn carries(&self, ancestor: usize, joint: usize) -> bool {
        let Facts { order, count, .. } = self.facts[ancestor];
        (order..order + count).contains(&self.facts[joint].order)
    }

    /// Whether either joint carries the other.
    pub fn in_line(&self, a: usize, b: usize) -> bool {
        self.carries(a, b) || self.carries(b, a)
    }

    /// The lowest joint that carries all of `joints`.
    pub fn carrier(&self, joints: &[usize]) -> Option<usize> {
        self.skeleton.lineage(*joints.first()?).find(|&above| joints.iter().all(|&joint| self.carries(above, joint)))
    }

    /// The joints below `ancestor`, down to and with `joint`.
    pub fn path(&self, ancestor: usize, joint: usize) -> Vec<usize> {
        let mut path: Vec<usize> = self.skeleton.lineage(joint).take_while(|&each| each != ancestor).collect();
        path.reverse();
        path
    }

    /// `path` with one joint for each place. Exporters and riggers stack pivots and groups on a bone; the one that
    /// the bone map or the skin points to stands for them, or else the last.
    pub fn stations(&self, path: &[usize]) -> Vec<usize> {
        let claim = |&&joint: &&usize| {
            let plain = !self.says_any(joint, &[Word::Twist, Word::End, Word::Helper]);
            (self.is_mapped(joint), plain, self.is_weighted(joint))
        };
        let stacks = path.chunk_by(|&a, &b| self.coincide(a, b));
        stacks.filter_map(|stack| stack.iter().max_by_key(claim).copied()).collect()
    }

    /// Whether the joint is none of the host's, and stands in for a foot or a knee that a leg lacks.
    pub fn is_made_up(&self, joint: usize) -> bool {
        self.skeleton.joints()[joint].name.starts_with(MADE_UP)
    }

    pub fn label(&self, joint: usize) -> String {
        self.skeleton.label(self.skeleton.lineage(joint).find(|&joint| !self.is_made_up(joint)).unwrap_or(joint))
    }
}
