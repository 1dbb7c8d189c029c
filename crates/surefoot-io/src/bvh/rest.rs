//! A rest pose for a format that has none.
//!
//! With every channel at zero, some skeletons stand in a T, some have their legs splayed and their soles tipped, and
//! some are not in the shape of a body at all. Soles, facing and retargeting all need a body that stands.

use glam::{DQuat, DVec3, Vec3};
use surefoot::Rig;
use surefoot::rig::{Anatomy, Leg};

use super::capture::{Capture, Placing, Z_TO_Y};

/// The cosine of 40 degrees. A line that is nearer to the vertical is upright.
const UPRIGHT: f64 = 0.766;
/// The cosine of 12 degrees. Legs that splay more are brought under the hips.
const PLUMB: f64 = 0.978;
/// The share of a take in which a foot is stillest, and so taken to be flat on the floor.
const FLAT_SHARE: f64 = 0.15;
/// Each bone of a straightened leg leans forward by this slope, or back, so that the knee shows which way it bends.
const KNEE_SLOPE: f64 = 0.04;

pub struct Rest {
    pub locals: Vec<Placing>,
    pub legs: usize,
}

impl Rest {
    /// It stands on the origin.
    pub fn of(capture: &Capture) -> Self {
        let zero = zero_pose(capture);
        let on_its_back = turned(capture, zero.clone(), Z_TO_Y);
        let standing = [zero.clone(), on_its_back].into_iter().find_map(|locals| {
            let figure = Figure::of(capture, locals)?;
            figure.stands().then_some(figure)
        });
        let figure = match standing {
            Some(figure) if figure.splays() && capture.frames > 0 => Some(figure.with_straight_legs()),
            Some(figure) => Some(figure),
            None => mean_pose(capture, &zero)
                .and_then(|locals| Figure::of(capture, locals))
                .map(|figure| figure.facing_z().with_straight_back().with_straight_legs()),
        };
        let (mut locals, legs) = figure.map_or((zero, 0), |figure| (figure.locals, figure.anatomy.legs.len()));
        put_on_the_origin(capture, &mut locals);
        Self { locals, legs }
    }
}

/// No joint is turned. One whose place is all in its channels has the place of the first frame.
fn zero_pose(capture: &Capture) -> Vec<Placing> {
    let locals = capture.bones.iter().zip(capture.locals(0)).map(|(bone, first)| Placing {
        place: if bone.offset == DVec3::ZERO { first.place } else { bone.offset },
        turn: DQuat::IDENTITY,
    });
    locals.collect()
}

fn turned(capture: &Capture, mut locals: Vec<Placing>, turn: DQuat) -> Vec<Placing> {
    for (local, _) in locals.iter_mut().zip(&capture.bones).filter(|(_, bone)| bone.parent.is_none()) {
        *local = Placing { place: turn * local.place, turn: turn * local.turn };
    }
    locals
}

/// Each joint's average over the take, whichever way the body is heading.
fn mean_pose(capture: &Capture, zero: &[Placing]) -> Option<Vec<Placing>> {
    let hips = *capture.carriers().end();
    let first = capture.posed(capture.samples().next()?)[hips].turn;
    let mut means = vec![Mean::default(); zero.len()];
    for frame in capture.samples() {
        let mut locals = capture.locals(frame);
        locals[hips].turn = headed_as(capture.in_model(&locals)[hips].turn, first);
        means.iter_mut().zip(locals).skip(hips).for_each(|(mean, local)| mean.add(local.turn));
    }
    Some(zero.iter().zip(means).map(|(zero, mean)| Placing { turn: mean.turn(), ..*zero }).collect())
}

/// `turn`, turned about the vertical to be as near as it can to `model`.
fn headed_as(turn: DQuat, model: DQuat) -> DQuat {
    let between = model * turn.inverse();
    unit(DQuat::from_xyzw(0.0, between.y, 0.0, between.w)) * turn
}

fn unit(turn: DQuat) -> DQuat {
    if turn.length_squared() > 1e-12 { turn.normalize() } else { DQuat::IDENTITY }
}

/// The average of rotations that lie near one another.
#[derive(Clone, Copy, Default)]
struct Mean(Option<DQuat>);

impl Mean {
    fn add(&mut self, turn: DQuat) {
        self.0 = Some(self.0.map_or(turn, |sum| if sum.dot(turn) < 0.0 { sum - turn } else { sum + turn }));
    }

    fn turn(self) -> DQuat {
        self.0.map_or(DQuat::IDENTITY, unit)
    }
}

/// The hips go over the origin and the lowest joint to height 0, by moving the joint that the take moves.
fn put_on_the_origin(capture: &Capture, locals: &mut [Placing]) {
    let moved: Vec<usize> = capture.carriers().filter(|&joint| !capture.keys[joint].places.is_empty()).collect();
    moved.iter().for_each(|&joint| locals[joint].place = DVec3::ZERO);
    let (model, mover) = (capture.in_model(locals), moved.last().copied().unwrap_or(0));
    let below_the_hips = model[*capture.carriers().end()].place.with_y(capture.bounds(&model).0.y);
    let above = capture.bones[mover].parent.map_or(DQuat::IDENTITY, |parent| model[parent].turn);
    locals[mover].place -= above.inverse() * below_the_hips;
}

/// A pose in which legs have been found.
struct Figure<'a> {
    capture: &'a Capture,
    locals: Vec<Placing>,
    model: Vec<Placing>,
    anatomy: Anatomy,
}

impl<'a> Figure<'a> {
    fn of(capture: &'a Capture, locals: Vec<Placing>) -> Option<Self> {
        let rig = Rig::builder(&capture.skeleton(&locals, 1.0).ok()?).build().ok()?;
        Some(Self { capture, model: capture.in_model(&locals), locals, anatomy: rig.anatomy().clone() })
    }

    /// The cosine of the angle between the vertical and the line from one joint up to another.
    fn steepness(&self, low: usize, high: usize) -> f64 {
        (self.model[high].place - self.model[low].place).normalize_or_zero().y
    }

    fn forward(&self) -> DVec3 {
        Vec3::from(self.anatomy.forward).as_dvec3().with_y(0.0).normalize_or(DVec3::Z)
    }

    /// Two legs, each with a hip, a knee and an ankle. Other bodies have no one right way to stand.
    fn human_legs(&self) -> Vec<Leg> {
        let legs = &self.anatomy.legs;
        let is_human = legs.len() == 2 && legs.iter().all(|leg| leg.joints.len() == 2 && leg.has_foot());
        if is_human { legs.clone() } else { Vec::new() }
    }

    /// Whether it is on its feet, and upright unless the take shows that it is not an upright body.
    fn stands(&self) -> bool {
        let (capture, Anatomy { up, pelvis, legs, .. }) = (self.capture, &self.anatomy);
        let mut trunk = vec![true; self.model.len()];
        legs.iter().for_each(|leg| trunk[capture.limb(leg.joints[0])].fill(false));
        let is_upright = |pose: &[Placing]| {
            let joints = capture.limb(*pelvis).filter(|&joint| trunk[joint]);
            joints.map(|joint| pose[joint].place - pose[*pelvis].place).sum::<DVec3>().normalize_or(DVec3::Y).y
                > UPRIGHT
        };
        let is_mostly_upright = || {
            2 * capture.samples().filter(|&frame| is_upright(&capture.posed(frame))).count() > capture.samples().len()
        };
        let is_on_its_feet = self.human_legs().iter().all(|leg| self.steepness(leg.foot, leg.joints[0]) > UPRIGHT);
        f64::from(up[1]) > UPRIGHT && is_on_its_feet && (is_upright(&self.model) || !is_mostly_upright())
    }

    fn splays(&self) -> bool {
        self.human_legs().iter().any(|leg| self.steepness(leg.foot, leg.joints[0]) < PLUMB)
    }

    fn facing_z(mut self) -> Self {
        let forward = self.forward();
        let turn = DQuat::from_rotation_y(-libm::atan2(forward.x, forward.z));
        self.turn(*self.capture.carriers().end(), turn);
        self.anatomy.forward = [0.0, 0.0, 1.0];
        self
    }

    /// A runner leans, and a rest pose should not.
    fn with_straight_back(mut self) -> Self {
        let (hips, top) = (*self.capture.carriers().end(), self.anatomy.neck.first().copied().or(self.anatomy.head));
        if let Some(top) = top.filter(|&top| self.steepness(hips, top) > UPRIGHT && !self.human_legs().is_empty()) {
            self.aim(hips, top, DVec3::Y);
        }
        self
    }

    fn with_straight_legs(mut self) -> Self {
        let bend = self.forward() * KNEE_SLOPE;
        for leg in self.human_legs() {
            self.aim(leg.joints[0], leg.joints[1], DVec3::NEG_Y + bend);
            self.aim(leg.joints[1], leg.foot, DVec3::NEG_Y - bend);
            let now = self.model[leg.foot].turn;
            self.turn(leg.foot, self.flat_foot(leg.foot, now) * now.inverse());
        }
        self
    }

    /// How a foot lies when it is stillest, heading as `model` does.
    fn flat_foot(&self, foot: usize, model: DQuat) -> DQuat {
        let capture = self.capture;
        let joints = capture.limb(foot);
        let moments = capture.samples().map(|frame| {
            let neighbour = if frame + 1 < capture.frames { frame + 1 } else { frame.saturating_sub(1) };
            let (pose, next) = (capture.posed(frame), capture.posed(neighbour));
            let travel: f64 = joints.clone().map(|joint| pose[joint].place.distance(next[joint].place)).sum();
            (travel, pose[foot].turn)
        });
        let mut moments: Vec<(f64, DQuat)> = moments.collect();
        moments.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut mean = Mean::default();
        let flat = (moments.len() as f64 * FLAT_SHARE).ceil() as usize;
        moments[..flat].iter().for_each(|&(_, turn)| mean.add(headed_as(turn, model)));
        // A runner's heel may never come down, so the pitch is that of the foot's own axes if they are near level.
        let up = mean.turn() * DVec3::Y;
        let unpitched = up.reject_from_normalized(self.forward()).normalize_or(DVec3::Y);
        if up.y > UPRIGHT { DQuat::from_rotation_arc(up, unpitched) * mean.turn() } else { mean.turn() }
    }

    /// Turns `joint` so that `end` lies from it toward `direction`.
    fn aim(&mut self, joint: usize, end: usize, direction: DVec3) {
        if let Some(bone) = (self.model[end].place - self.model[joint].place).try_normalize() {
            self.turn(joint, DQuat::from_rotation_arc(bone, direction.normalize()));
        }
    }

    /// Turns a joint in model space, with all that hangs from it.
    fn turn(&mut self, joint: usize, turn: DQuat) {
        let Self { locals, model, .. } = self;
        locals[joint].turn = unit(locals[joint].turn * model[joint].turn.inverse() * turn * model[joint].turn);
        self.model = self.capture.in_model(&self.locals);
    }
}
