//! Damped least squares: steps toward the goals, each the smallest that the joints' stiffness allows.
//!
//! No step is tried and taken back, and nothing is switched on or off, so the result is continuous in the goals.

use glam::{Quat, Vec3A};

use super::bounds::Slide;
use super::cost::{Cost, Freedom, Screw};
use super::node::Node;
use super::pull::Pull;
use super::warm::Memory;

/// An error, as a share of the body's size, that is not worth a step.
const MET: f32 = 1e-4;
/// A step, in radians, after which no more are worth taking.
const STALLED: f32 = 5e-5;
/// The damping of a joint of stiffness 1: the least, and the share of the errors' squares that is added.
const LEAST_DAMPING: f32 = 1e-5;
const DAMPING: f32 = 0.1;
/// That share has grown by this many times itself at the last step, so a goal out of reach ends in small steps.
const LAST_CAUTION: f32 = 16.0;
/// The most that a joint turns in one step.
const STRIDE: f32 = 0.8;
/// The room that a joint at its limit is taken to have, as a share of the last step.
const PLAY: f32 = 0.01;
/// The most that a straight limb is taken to be bent.
const MOST_HEAD_START: f32 = 0.25;
/// A limb starts by going up to this share of the way to the middle of its limits; half of it at this squared error.
const MOST_RELAXING: f32 = 0.9;
const HALF_RELAXED: f32 = 0.1;
/// Beyond this squared error rotations wait for positions, and gain on them by this factor at each step. Turning a
/// hand before it is near its place winds the arm up against its limits.
const ROTATIONS_WAIT: f32 = 0.03;
const ROTATIONS_GAIN: f32 = 2.5;
/// The share of a taut string's stiffness that is used. The forces are a step old, and all of it would slow the descent.
const TAUTNESS: f32 = 0.8;
/// Up to this many more steps serve the pinned effectors alone, to take out what the steps before did to them.
const SETTLING_STEPS: u32 = 4;
/// After a warm start, steps go on while each leaves no more than this share of the error. Slower work is left to the
/// frames to come.
const WORTHWHILE: f32 = 0.8;
/// That is after the first few, and a few more under this squared error, where the goals may well be within reach.
const MIN_WARM_STEPS: u32 = 2;
const MIN_CLOSING_STEPS: u32 = 6;
const CLOSE: f32 = 0.01;
/// An error that can be seen, as a share of the body's size.
const MISSED: f32 = 2e-3;

/// One of the root's ways to travel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rail {
    pub direction: Vec3A,
    pub slide: Slide,
    pub freedom: Freedom,
}

/// The state of one solve.
pub(super) struct Descent<'a> {
    pub nodes: &'a mut [Node],
    pub pulls: &'a mut [Pull],
    /// Empty if the root is pinned.
    pub rails: &'a mut [Rail],
    pub rail_stiffness: f32,
}

/// What every joint shares in one step.
struct Terms {
    damping: f32,
    least_bend: f32,
    /// How much rotations count yet, from 0 to 1.
    rotations: f32,
}

impl Descent<'_> {
    /// Returns whether there is a change to write to the pose.
    pub fn run(&mut self, max_steps: u32, pulls_root: bool, mut memory: Option<&mut Memory>) -> bool {
        self.measure();
        let kept = memory.as_mut().and_then(|memory| memory.begin(self));
        let last_step = (self.error(1.0) >= MET * MET).then(|| {
            if pulls_root {
                self.pull_root();
                self.measure();
            }
            self.relax();
            let warm = memory.as_ref().zip(kept).map(|(memory, kept)| memory.recall(self, kept));
            self.hang();
            self.measure();
            match warm {
                Some(last_step) => self.follow(max_steps, last_step),
                None => self.descend(max_steps),
            }
        });
        // Settling lets go of the goals that are not pinned, and so loses the forces that the next frame will need.
        if memory.is_some_and(|memory| !memory.end(self, last_step.unwrap_or(0.0))) {
            return false;
        }
        last_step.map(|last_step| self.settle(last_step)).is_some()
    }

    /// Steps from a cold start. Returns the size of the last.
    fn descend(&mut self, max_steps: u32) -> f32 {
        let (mut last_step, waiting) = (self.error(1.0).sqrt(), self.error(1.0) / ROTATIONS_WAIT);
        let mut rotations = 1.0 / (1.0 + waiting * waiting);
        for step in 0..max_steps {
            let late = (step * step) as f32 / (max_steps * max_steps) as f32;
            last_step = self.step(&self.terms(rotations, 1.0 + LAST_CAUTION * late * late), last_step);
            self.measure();
            if self.error(1.0) < MET * MET || (last_step < STALLED && rotations == 1.0) {
                break;
            }
            rotations = (rotations * ROTATIONS_GAIN).min(1.0);
        }
        last_step
    }

    /// Steps from a warm start. Returns the size of the last.
    fn follow(&mut self, max_steps: u32, mut last_step: f32) -> f32 {
        let mut error = self.error(1.0);
        for step in 0..max_steps {
            if error < MET * MET {
                break;
            }
            last_step = self.step(&self.terms(1.0, 1.0), last_step);
            self.measure();
            let before = std::mem::replace(&mut error, self.error(1.0));
            let fewest = if error < CLOSE { MIN_CLOSING_STEPS } else { MIN_WARM_STEPS };
            if step + 1 >= fewest && error > WORTHWHILE * before {
                break;
            }
        }
        last_step
    }

    fn settle(&mut self, mut last_step: f32) {
        for _ in 0..SETTLING_STEPS {
            self.pulls.iter_mut().filter(|pull| !pull.pinned).for_each(Pull::rest);
            if self.error(1.0) < MET * MET {
                break;
            }
            last_step = self.step(&self.terms(1.0, LAST_CAUTION), last_step);
            self.measure();
        }
    }

    pub fn has_missed(&self) -> bool {
        self.error(1.0) > MISSED * MISSED
    }

    fn measure(&mut self) {
        self.pulls.iter_mut().for_each(|pull| pull.measure(&self.nodes[pull.node]));
    }

    /// The sum of the errors' weighted squares, with that share of the rotations'.
    fn error(&self, rotations: f32) -> f32 {
        self.pulls.iter().map(|pull| pull.square_error(rotations)).sum()
    }

    fn terms(&self, rotations: f32, caution: f32) -> Terms {
        let error = self.error(rotations);
        // Shortening a straight limb takes a bend that goes as the square root of the distance.
        let least_bend = (2.0 * error.sqrt()).sqrt().min(MOST_HEAD_START);
        Terms { damping: LEAST_DAMPING + DAMPING * error * caution, least_bend, rotations }
    }

    /// Eases the joints that carry a far goal toward the middle of their limits. From there the straight way to the goal
    /// is nearly always open, while from a limit it often leads into a corner.
    fn relax(&mut self) {
        for (index, node) in self.nodes.iter_mut().enumerate() {
            let carried = self.pulls.iter().filter(|pull| (index + 1..node.end).contains(&pull.node));
            let far = carried.map(Pull::square_distance).fold(0.0, f32::max);
            node.swivel.relax(&mut node.local, MOST_RELAXING * far / (far + HALF_RELAXED) / node.stiffness.max(1.0));
        }
    }

    fn hang(&mut self) {
        for index in 0..self.nodes.len() {
            let above = self.above(index);
            self.nodes[index].hang(above);
        }
    }

    /// The position and rotation of a node's parent.
    fn above(&self, index: usize) -> (Vec3A, Quat) {
        let parent = &self.nodes[self.nodes[index].parent];
        if index > 0 { (parent.position, parent.rotation) } else { (Vec3A::ZERO, Quat::IDENTITY) }
    }

    /// Moves the whole body by the mean of the errors.
    fn pull_root(&mut self) {
        let tugs = self.pulls.iter().map(Pull::tug);
        let (sum, total) = tugs.fold((Vec3A::ZERO, 0.0), |(sum, total), (error, say)| (sum + error * say, total + say));
        let mean = sum / f32::max(total, 1.0);
        let shift: Vec3A =
            self.rails.iter_mut().map(|rail| rail.direction * rail.slide.advance(mean.dot(rail.direction))).sum();
        self.nodes[0].offset += shift;
        for node in self.nodes.iter_mut() {
            node.position += shift;
        }
    }

    /// Returns the largest turn of any joint.
    fn step(&mut self, terms: &Terms, last_step: f32) -> f32 {
        let (mut cost, damping) = (Cost::default(), terms.damping);
        self.gather(0, terms, &mut cost);
        for rail in self.rails.iter_mut().rev() {
            let screw = Screw { turn: Vec3A::ZERO, shift: rail.direction };
            rail.freedom = cost.free(screw, damping * self.rail_stiffness * rail.slide.brake);
        }

        let (mut asked, mut taken, play) = (Screw::ZERO, Screw::ZERO, PLAY * last_step);
        for Rail { slide, freedom, .. } in self.rails.iter_mut() {
            let (wished, step) = (freedom.step(&asked), slide.advance(freedom.step(&taken)));
            slide.press(wished, play);
            freedom.add_to(&mut asked, wished);
            freedom.add_to(&mut taken, step);
        }
        self.nodes[0].offset += taken.shift;
        let mut largest = taken.shift.length_squared();
        for index in 0..self.nodes.len() {
            if index > 0 {
                let parent = &self.nodes[self.nodes[index].parent];
                (asked, taken) = (parent.asked, parent.taken);
            }
            let (above, node) = (self.above(index), &mut self.nodes[index]);
            largest = largest.max(node.step(asked, taken, STRIDE, play));
            let mut next = node.pull;
            while let Some(pull) = next.map(|pull| &mut self.pulls[pull]) {
                pull.follow(node, &node.asked, damping);
                next = pull.next;
            }
            node.hang(above);
        }
        largest.sqrt()
    }

    /// Adds to an empty `cost` that of `first` and all below it, as its parent sees it. Returns the force on them.
    /// It goes deeper only where the tree forks.
    fn gather(&mut self, first: usize, terms: &Terms, cost: &mut Cost) -> Vec3A {
        let end = self.nodes[first].end;
        let last = (first + 1..end).take_while(|&next| self.nodes[next].end == end).last().unwrap_or(first);
        let (mut force, mut tautness, mut branch) = (Vec3A::ZERO, 0.0, last + 1);
        while branch < end {
            let mut own = Cost::default();
            let pulled = self.gather(branch, terms, &mut own);
            cost.add(&own);
            force += pulled;
            tautness += taut(pulled, self.nodes[branch].position - self.nodes[last].position);
            branch = self.nodes[branch].end;
        }
        for index in (first..=last).rev() {
            let ((above, parent), node) = (self.above(index), &mut self.nodes[index]);
            let mut next = node.pull;
            while let Some(pull) = next.map(|pull| &mut self.pulls[pull]) {
                pull.add_to(cost, node, terms.damping, terms.rotations);
                force += pull.force;
                tautness += taut(pull.force, pull.arm);
                next = pull.next;
            }
            cost.resist_turning(tautness);
            node.free(cost, parent, force, terms.damping, terms.least_bend);
            tautness = taut(force, node.position - above);
        }
        force
    }
}

/// How stiffly a bone resists being turned out of line with a force on its end, as a taut string does. Least squares
/// alone leaves this out, and so overshoots and shakes when a goal is out of reach.
fn taut(force: Vec3A, bone: Vec3A) -> f32 {
    0.5 * TAUTNESS * (force.dot(bone) + (force.length_squared() * bone.length_squared()).sqrt())
}
