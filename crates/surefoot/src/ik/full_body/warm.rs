//! Starts a solve from where the last one ended.

use glam::Vec3A;

use super::descent::Descent;
use super::pull::Given;
use super::swivel::Place;
use super::{Effector, FullBody, Leftover, Scratch};
use crate::ik::{IkError, Space};
use crate::skeleton::Pose;

/// In sizes of the body. Goals that have moved farther than this in one frame have jumped, and are solved afresh.
const JUMP: f32 = 0.2;
/// Goals count as no farther than this from the input pose, since a body that is at full stretch goes no farther.
const FARTHEST: f32 = 0.6;

/// A limb that is led into a corner of its limits stays there, though a cold start would go the other way round. So
/// while goals are missed one is tried: after these numbers of frames, and then at this interval.
const TRIALS: [u32; 3] = [1, 4, 16];
const TRIAL_INTERVAL: u32 = 64;

/// What [`FullBody::solve_warm`] keeps of one body from one frame to the next.
///
/// Like a [`Scratch`], it grows when it is too small. [`FullBody::warm_start`] makes one that is large enough.
#[derive(Clone, Debug, Default)]
pub struct WarmStart {
    scratch: Scratch,
    memory: Memory,
}

impl WarmStart {
    /// Forgets the last solve, as at a cut in the animation. Goals that jump need no such call.
    pub fn reset(&mut self) {
        self.memory.is_known = false;
    }
}

/// How the last solve left each part, as a change from its input pose.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    is_known: bool,
    last_step: f32,
    /// For how many frames the goals have been missed.
    missed: u32,
    /// Whether this solve is a cold one that counts only if it meets them.
    is_trial: bool,
    /// By the solver's bones.
    joints: Vec<Place>,
    rails: [Rested; 3],
    /// By the effectors.
    goals: Vec<Recalled>,
    /// By the nodes: where the input pose of this solve has them.
    starts: Vec<Place>,
}

/// The root's travel along one rail, and the brake on it.
#[derive(Clone, Copy, Debug, Default)]
struct Rested {
    travel: f32,
    brake: f32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Recalled {
    /// `None` where the last solve had no such effector.
    bone: Option<usize>,
    /// Its errors of position and rotation in the input pose, weighted.
    demand: [Vec3A; 2],
    /// The same in the solve that is under way.
    next_demand: [Vec3A; 2],
    given: Given,
}

impl FullBody {
    /// An empty memory for one body with up to this many effectors.
    pub fn warm_start(&self, effectors: usize) -> WarmStart {
        let mut warm = WarmStart { scratch: self.scratch(effectors), memory: Memory::default() };
        warm.memory.fit(self.bones.len(), effectors);
        warm
    }

    /// As [`Self::solve`], for goals that move a little on each frame. It starts from the change that it last made to
    /// the pose, and so takes a few steps however far the goals are. Give it each frame's animated pose, and the
    /// effectors in the same order.
    ///
    /// The result depends on the way that the goals came, but does not drift: the old change fades as they move, and
    /// is gone when they are back on the input pose. The first solve, and one whose goals jump, is that of [`Self::solve`].
    /// While goals are missed it now and then tries that as well, and takes its result if it meets them.
    pub fn solve_warm<'a>(
        &self,
        pose: &mut Pose,
        space: Space,
        effectors: &[Effector],
        warm: &'a mut WarmStart,
    ) -> Result<&'a [Leftover], IkError> {
        let WarmStart { scratch, memory } = warm;
        memory.fit(self.bones.len(), effectors.len());
        let is_due = TRIALS.contains(&memory.missed) || memory.missed.is_multiple_of(TRIAL_INTERVAL);
        memory.is_trial = memory.is_known && memory.missed > 0 && is_due;
        self.solve_with(pose, space, effectors, scratch, Some(memory))?;
        if std::mem::take(&mut memory.is_trial) {
            self.solve_with(pose, space, effectors, scratch, Some(memory))?;
        }
        Ok(scratch.leftovers(effectors.len()))
    }
}

impl Memory {
    fn fit(&mut self, bones: usize, effectors: usize) {
        self.is_known &= self.joints.len() == bones;
        self.joints.resize(bones, Place::ZERO);
        self.starts.resize(bones, Place::ZERO);
        self.goals.resize(effectors.max(self.goals.len()), Recalled::default());
    }

    /// Takes note of the input pose and its errors. Returns the share of the last change that still serves, unless
    /// the solve must start afresh.
    pub(super) fn begin(&mut self, descent: &Descent<'_>) -> Option<f32> {
        for (start, node) in self.starts.iter_mut().zip(descent.nodes.iter()) {
            *start = node.swivel.place(node.local);
        }
        let (mut moved, mut distance) = (0.0, 0.0);
        for (index, goal) in self.goals.iter_mut().enumerate() {
            let pull = descent.pulls.get(index);
            goal.next_demand = pull.map(|pull| pull.demand()).unwrap_or_default();
            for (last, now) in goal.demand.into_iter().zip(goal.next_demand) {
                moved += last.distance_squared(now);
                distance += now.length_squared();
            }
        }
        let (moved, distance) = (moved.sqrt(), distance.sqrt().min(FARTHEST));
        // Goals that go straight back to the input pose shrink the change in step with them.
        (self.is_known && !self.is_trial && moved < JUMP).then(|| distance / (distance + moved))
    }

    /// Moves everything by the share `kept` of the way to where the last change would put it. Returns the size of
    /// the last step.
    pub(super) fn recall(&self, descent: &mut Descent<'_>, kept: f32) -> f32 {
        for (node, start) in descent.nodes.iter_mut().zip(&self.starts) {
            node.swivel.resume(&mut node.local, start, &self.joints[node.bone], kept);
        }
        for (rail, last) in descent.rails.iter_mut().zip(&self.rails) {
            descent.nodes[0].offset += rail.direction * rail.slide.advance((last.travel - rail.slide.value) * kept);
            rail.slide.brake = last.brake.max(1.0);
        }
        for (pull, goal) in descent.pulls.iter_mut().zip(&self.goals) {
            if goal.bone == Some(descent.nodes[pull.node].bone) {
                pull.resume(&goal.given, kept);
            }
        }
        self.last_step
    }

    /// Keeps what the solve has done. Returns whether it counts.
    pub(super) fn end(&mut self, descent: &Descent<'_>, last_step: f32) -> bool {
        if self.is_trial && descent.has_missed() {
            return false;
        }
        self.missed = if descent.has_missed() { self.missed.wrapping_add(1) } else { 0 };
        (self.last_step, self.is_trial) = (last_step, false);
        self.joints.fill(Place::ZERO);
        for (node, start) in descent.nodes.iter().zip(&self.starts) {
            self.joints[node.bone] = node.swivel.change(node.local, start);
        }
        self.rails = Default::default();
        for (last, rail) in self.rails.iter_mut().zip(descent.rails.iter()) {
            *last = Rested { travel: rail.slide.value, brake: rail.slide.brake };
        }
        for (index, goal) in self.goals.iter_mut().enumerate() {
            let pull = descent.pulls.get(index);
            (goal.bone, goal.demand) = (pull.map(|pull| descent.nodes[pull.node].bone), goal.next_demand);
            goal.given = pull.map(|pull| pull.given()).unwrap_or_default();
        }
        self.is_known = descent.nodes.iter().all(|node| node.rotation.is_finite() && node.position.is_finite());
        true
    }
}
