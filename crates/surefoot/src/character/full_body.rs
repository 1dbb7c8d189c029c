//! The last pass over a finished pose: the host's effectors, and the body giving way to them and to its feet.

use glam::{DVec3, Vec3};

use crate::ik::{Effector, FullBody, IkError, Node, Pull, Space};
use crate::math::curve::smoothstep;
use crate::math::{Frame, WorldTransform};
use crate::motion::{Input, UpdateError};
use crate::rig::{Arm, Figure, FootTarget, Solvers};
use crate::settings::{Settings, SettingsError, Solver};
use crate::skeleton::Pose;

/// The pass works on the stack. A person fits in the usual room, which takes less time to clear.
const MOST_LEGS: usize = 16;
const MOST_ARMS: usize = 2;
const MOST_PULLS: usize = Input::MAX_EFFECTORS + MOST_LEGS + MOST_ARMS + 2;
const USUAL_JOINTS: usize = 32;
const MOST_JOINTS: usize = 128;
/// In standard units: a foot that is short by less than this is where it should be, and none is pulled farther.
const SHORT: (f32, f32) = (5e-4, 0.15);
/// How readily the head leaves the place, and the gaze, that its springs give it.
const HEAD_GIVE: (f32, f32) = (0.7, 0.15);
/// An arm that hangs goes on hanging as the trunk leans, with this give. It counts as hanging over these cosines of its
/// upper arm's angle from straight down, and of its elbow's bend.
const ARM_GIVE: f32 = 0.2;
const HANGING: (f32, f32) = (0.3, 0.8);

/// The effectors of the last input, kept for [`Character::solve`](super::Character::solve).
#[derive(Clone, Debug)]
pub(super) struct Reaching {
    /// In the world. It is a slice with a count, since the clone of a vector loses its spare room.
    effectors: Box<[Effector]>,
    count: usize,
    scale: f32,
}

/// A pose's place, and where its feet were sent.
pub(super) struct Finished<'a, F> {
    pub figure: &'a Figure,
    pub solver: Solver,
    pub root: &'a WorldTransform,
    /// The model's frame in the character's space.
    pub model: &'a Frame,
    /// Where a leg's foot should be in that space, and how much that matters.
    pub wanted: F,
}

impl Reaching {
    pub fn new() -> Self {
        Self { effectors: Box::default(), count: 0, scale: 1.0 }
    }

    pub fn make_room(&mut self) {
        self.effectors = [Effector::hold(0); Input::MAX_EFFECTORS].into();
    }

    /// Checks what [`Input`] cannot without the rig.
    pub fn check(input: &Input<'_>, figure: &Figure) -> Result<(), UpdateError> {
        let refuse = |expected| Err(UpdateError::BadInput { field: "effectors", expected });
        match &figure.solvers {
            _ if input.effectors.is_empty() => Ok(()),
            Some(solvers) if input.effectors.iter().all(|effector| solvers.whole.place(effector.joint).is_some()) => {
                let fits = has_room(figure, solvers, input.effectors);
                if fits { Ok(()) } else { refuse("within 128 joints, with the feet and head, on at most 16 legs") }
            }
            _ => refuse("on the pelvis, or on joints below it"),
        }
    }

    pub fn check_settings(settings: &Settings, figure: &Figure) -> Result<(), SettingsError> {
        let fits = || figure.solvers.as_ref().is_some_and(|solvers| has_room(figure, solvers, &[]));
        if settings.body.solver != Some(Solver::FullBody) || fits() {
            return Ok(());
        }
        let room = format!("{MOST_LEGS} legs, or over {MOST_JOINTS} joints between its pelvis, feet and head");
        Err(SettingsError::of_key(
            "body.solver",
            format_args!("cannot be \"full-body\" for a rig with floating feet, over {room}"),
        ))
    }

    pub fn keep(&mut self, input: &Input<'_>) {
        (self.count, self.scale) = (input.effectors.len(), input.scale);
        if self.count > self.effectors.len() {
            self.make_room();
        }
        self.effectors[..self.count].copy_from_slice(input.effectors);
    }

    pub fn shift_origin(&mut self, offset: DVec3) {
        for position in self.effectors.iter_mut().filter_map(|effector| effector.position.as_mut()) {
            *position = (DVec3::from(*position) + offset).into();
        }
    }

    pub fn finish(&self, finished: &Finished<'_, impl Fn(usize) -> (FootTarget, f32)>, pose: &mut Pose) {
        let figure = finished.figure;
        let Some(solvers) = figure.solvers.as_ref().filter(|_| self.count > 0 || finished.solver == Solver::FullBody)
        else {
            return;
        };
        let mut short = [Vec3::ZERO; MOST_LEGS];
        if finished.solver == Solver::FullBody {
            // A leg of one bone cannot change its length, so it is not expected to reach.
            for (leg, limb) in
                figure.limbs.iter().enumerate().filter(|(leg, _)| figure.anatomy.legs[*leg].joints.len() > 1)
            {
                let (target, weight) = (finished.wanted)(leg);
                let (way, distance) = limb.shortfall(pose, finished.model, &target).normalize_and_length();
                let missing = way * (distance * weight - SHORT.0).clamp(0.0, SHORT.1);
                short[leg] = finished.model.rotation.conjugate() * missing / finished.model.scale;
            }
            self.pass(&solvers.whole, |_| true, &short, figure, finished.root, pose);
        } else {
            // Only an effector on the trunk itself moves the trunk.
            let is_on_trunk = |effector: &Effector| solvers.is_trunk(figure.jointed_skeleton(), effector.joint);
            self.pass(&solvers.whole, is_on_trunk, &short, figure, finished.root, pose);
            self.pass(&solvers.limbs, |effector| !is_on_trunk(effector), &short, figure, finished.root, pose);
        }
    }

    /// Solves for the host's effectors that `takes` chooses, with the feet moved by `short`, which is in model space.
    fn pass(
        &self,
        solver: &FullBody,
        takes: impl Fn(&Effector) -> bool,
        short: &[Vec3],
        figure: &Figure,
        root: &WorldTransform,
        pose: &mut Pose,
    ) {
        let hosts =
            || self.effectors[..self.count].iter().filter(|effector| effector.weights() != [0.0; 2] && takes(effector));
        if hosts().next().is_none() && short.iter().all(|&short| short == Vec3::ZERO) {
            return;
        }
        // A foot or a head that the host has a goal for is let go by as much as that goal weighs.
        let release = |joint: usize, part: usize| {
            let within = hosts().filter(|effector| pose.skeleton().is_within(effector.joint, joint));
            within.map(|effector| effector.weights()[part].max(effector.weights()[0])).fold(0.0, f32::max)
        };
        let to_world = |point: Vec3| root.to_world((point * self.scale).as_dvec3().into());
        let (mut effectors, mut count, mut feet) = ([Effector::hold(0); MOST_PULLS], 0, [Frame::IDENTITY; MOST_LEGS]);
        let mut add = |effector: Effector| (effectors[count], count) = (effector, count + 1);
        hosts().copied().for_each(&mut add);
        for (leg, limb) in figure.limbs.iter().enumerate() {
            feet[leg] = pose.model_frame(limb.foot);
            let ankle =
                if limb.carries_foot() { feet[leg].position } else { limb.target_in(pose, &Frame::IDENTITY).ankle };
            let joint = anchor(figure, leg);
            let held = Effector::at(joint, to_world(ankle + short[leg])).pinned().give(release(joint, 1));
            add(if limb.carries_foot() {
                held.rotation_weight(1.0)
            } else {
                held.offset(own_point(pose, joint, ankle))
            });
        }
        if let Some(head) = figure.anatomy.head {
            let give = |own: f32, part: usize| own + (1.0 - own) * release(head, part);
            add(Effector::hold(head).rotation_weight(0.0).give(give(HEAD_GIVE.0, 0)));
            add(Effector::hold(head).position_weight(0.0).give(give(HEAD_GIVE.1, 1)));
        }
        for arm in figure.anatomy.arms.iter().take(MOST_ARMS) {
            let held = hanging(figure, arm, pose) * (1.0 - release(arm.shoulder, 1));
            add(Effector::hold(arm.shoulder).position_weight(0.0).give(1.0 - (1.0 - ARM_GIVE) * held));
        }
        let (space, effectors) = (Space::World { root: *root, scale: self.scale }, &effectors[..count]);
        // What is still refused is a pose scaled to nothing or beyond reason, and that stays as the limbs left it.
        if solve::<USUAL_JOINTS>(solver, space, effectors, pose)
            .or_else(|_| solve::<MOST_JOINTS>(solver, space, effectors, pose))
            .is_ok()
        {
            figure.limbs.iter().zip(feet).for_each(|(limb, foot)| limb.rejoin(pose, foot.rotation));
        }
    }
}

/// It is not inlined, so that only a large body takes a large stack.
#[inline(never)]
fn solve<const JOINTS: usize>(
    solver: &FullBody,
    space: Space,
    effectors: &[Effector],
    pose: &mut Pose,
) -> Result<(), IkError> {
    solver.solve_in(pose, space, effectors, &mut [Node::EMPTY; JOINTS], &mut [Pull::EMPTY; MOST_PULLS]).map(drop)
}

/// From 1 for an arm that hangs at the side to 0 for one that is raised or holds something.
fn hanging(figure: &Figure, arm: &Arm, pose: &Pose) -> f32 {
    let (Some(elbow), Some(wrist)) = (arm.elbow, arm.wrist) else { return 0.0 };
    let [shoulder, elbow, wrist] = [arm.shoulder, elbow, wrist].map(|joint| pose.model_frame(joint).position);
    let [upper, fore] = [elbow - shoulder, wrist - elbow].map(Vec3::normalize_or_zero);
    smoothstep(HANGING.0, HANGING.1, upper.dot(fore).min(-upper.dot(figure.anatomy.up.into())))
}

fn has_room(figure: &Figure, solvers: &Solvers, hosts: &[Effector]) -> bool {
    let own = (0..figure.limbs.len()).map(|leg| anchor(figure, leg)).chain(figure.anatomy.head);
    let joints = own
        .chain(figure.anatomy.arms.iter().map(|arm| arm.shoulder))
        .chain(hosts.iter().map(|effector| effector.joint));
    figure.limbs.len() <= MOST_LEGS && solvers.whole.carriers(joints).count() <= MOST_JOINTS
}

/// The joint by which a leg is held.
fn anchor(figure: &Figure, leg: usize) -> usize {
    let own = &figure.anatomy.legs[leg];
    own.joints.last().copied().filter(|_| !figure.limbs[leg].carries_foot()).unwrap_or(own.foot)
}

/// A point of model space in a joint's own space.
fn own_point(pose: &Pose, joint: usize, point: Vec3) -> [f32; 3] {
    (pose.own_axes(joint) * pose.model_frame(joint).local_point(point)).into()
}
