//! One checked pose in the world, and measurements over many.

use std::sync::Arc;

use glam::{DVec3, Mat4, Quat, Vec3};
use surefoot::feet::{Footstep, FootstepKind};
use surefoot::motion::Locomotion;
use surefoot::{Pose, WorldTransform};

use super::{Model, Reading, Solid, Walker};

/// Left, then right.
pub const LEGS: [usize; 2] = [0, 1];
pub const HIPS: [&str; 2] = ["thigh_l", "thigh_r"];
pub const KNEES: [&str; 2] = ["shin_l", "shin_r"];
pub const ANKLES: [&str; 2] = ["foot_l", "foot_r"];

/// Metres: a point this near the ground is on it, and a sole this far from it has left it.
const TOUCHING: f64 = 0.002;
const LIFTED: f64 = 0.01;

#[derive(Clone)]
pub struct Frame {
    pub case: Arc<str>,
    pub time: f64,
    pub root: WorldTransform,
    pub pose: Pose,
    /// The edge of each sole, from heel to tip.
    pub soles: [Vec<DVec3>; 2],
    pub footsteps: Vec<Footstep>,
    pub planted: [bool; 2],
    pub locomotion: Locomotion,
    pub ground_weight: f32,
    matrices: Vec<Mat4>,
    model: Model,
    scale: f64,
}

impl Frame {
    pub(super) fn new(walker: &Walker, time: f64, root: WorldTransform) -> Self {
        let hero = &walker.hero;
        let mut frame = Self {
            case: walker.case.clone(),
            time,
            root,
            pose: walker.pose.clone(),
            soles: Default::default(),
            footsteps: hero.footsteps().to_vec(),
            planted: LEGS.map(|leg| hero.is_planted(leg)),
            locomotion: hero.locomotion(),
            ground_weight: hero.ground_weight(),
            matrices: walker.pose.model_matrices().iter().map(Mat4::from_cols_array).collect(),
            model: walker.model.clone(),
            scale: walker.scale.into(),
        };
        frame.check_finite();
        frame.check_bones();
        frame.soles = LEGS.map(|leg| frame.model.soles[leg].posed(&frame.matrices).map(|p| frame.world(p)).collect());
        frame
    }

    fn check_finite(&self) {
        let (Self { case, time, .. }, state) = (self, self.locomotion);
        if let Some(joint) = self.matrices.iter().position(|matrix| !matrix.is_finite()) {
            panic!("[{case}] at {time:.3} s: joint {joint} is not finite: {:?}", self.pose.local(joint));
        }
        let finite = |numbers: &[f32]| numbers.iter().all(|number| number.is_finite());
        let state_is_finite = finite(&state.velocity) && finite(&[state.ground_speed, state.direction]);
        assert!(state_is_finite && self.ground_weight.is_finite(), "[{case}] at {time:.3} s: {state:?}");
        for step in &self.footsteps {
            let rest_is_finite =
                finite(&step.normal) && finite(&step.forward) && finite(&[step.speed, step.seconds_ago]);
            assert!(DVec3::from(step.position).is_finite() && rest_is_finite, "[{case}] at {time:.3} s: {step:?}");
        }
    }

    /// A foot is measured from its knee, whatever its parent. Only the pelvis and markers may move from theirs.
    fn check_bones(&self) {
        let (Self { case, time, matrices, .. }, rig) = (self, &self.model.rig);
        let (anatomy, leg_length) = (rig.anatomy(), rig.leg_length());
        for (index, joint) in rig.skeleton().joints().iter().enumerate() {
            let knee = anatomy.legs.iter().find(|leg| leg.foot == index).and_then(|leg| leg.joints.last().copied());
            let is_free = index == anatomy.pelvis || anatomy.markers.iter().any(|marker| marker.joint == index);
            let Some(from) = knee.or(joint.parent).filter(|_| !is_free) else { continue };
            let length = |frames: &[Mat4]| frames[index].w_axis.distance(frames[from].w_axis);
            let (now, rest) = (length(matrices), length(&self.model.rest));
            let rounding = 1e-4 * leg_length + 1e-6 * matrices[index].w_axis.length();
            assert!((now - rest).abs() < rounding, "[{case}] at {time:.3} s: {} is {now} long, not {rest}", joint.name);
        }
    }

    fn world(&self, point: Vec3) -> DVec3 {
        self.root.to_world((point.as_dvec3() * self.scale).into()).into()
    }

    fn index(&self, name: &str) -> usize {
        self.pose.skeleton().find(name).unwrap()
    }

    pub fn reading(&self, value: f64) -> Reading {
        Reading { value, time: self.time, case: self.case.clone() }
    }

    pub fn position(&self) -> DVec3 {
        self.root.position.into()
    }

    /// Where a joint is in the world.
    pub fn at(&self, name: &str) -> DVec3 {
        self.world(self.matrices[self.index(name)].w_axis.truncate())
    }

    /// Where a direction of the model at rest now points in the world, as a joint has carried it.
    pub fn axis(&self, name: &str, at_rest: Vec3) -> DVec3 {
        let joint = self.index(name);
        let carried = (self.matrices[joint] * self.model.rest[joint].inverse()).transform_vector3(at_rest);
        (Quat::from_array(self.root.rotation) * carried).as_dvec3().normalize()
    }

    /// The way a joint faces, in degrees. It is read from its side, which a pitch does not move.
    pub fn yaw(&self, name: &str) -> f64 {
        let left = self.axis(name, Vec3::X);
        (-left.z).atan2(left.x).to_degrees()
    }

    pub fn hips(&self) -> DVec3 {
        self.at(HIPS[0]).midpoint(self.at(HIPS[1]))
    }

    pub fn ankle(&self, leg: usize) -> DVec3 {
        self.at(ANKLES[leg])
    }

    /// The gap under the lowest point of a sole.
    pub fn clearance(&self, leg: usize, solid: &dyn Solid) -> f64 {
        least_gap(&self.soles[leg], solid)
    }

    /// The gaps under the back quarter of a sole and under its front third.
    pub fn heel_and_toe(&self, leg: usize, solid: &dyn Solid) -> (f64, f64) {
        let (sole, count) = (&self.soles[leg], self.soles[leg].len());
        (least_gap(&sole[..count / 4], solid), least_gap(&sole[count - count / 3..], solid))
    }

    /// The gap under the lower foot.
    pub fn lowest(&self, solid: &dyn Solid) -> f64 {
        self.clearance(0, solid).min(self.clearance(1, solid))
    }

    /// The farthest that a joint is from its twin in the world.
    pub fn apart(&self, other: &Self) -> f64 {
        self.farthest(other, |own, twin| self.world(own).distance(other.world(twin)))
    }

    /// The farthest that a joint is from its twin, each seen from its own root and in model units.
    pub fn unlike(&self, other: &Self) -> f64 {
        self.farthest(other, |own, twin| own.distance(twin).into())
    }

    fn farthest(&self, other: &Self, distance: impl Fn(Vec3, Vec3) -> f64) -> f64 {
        let pairs = self.matrices.iter().zip(&other.matrices);
        pairs.map(|(own, twin)| distance(own.w_axis.truncate(), twin.w_axis.truncate())).fold(0.0, f64::max)
    }

    /// Whether every output has the same bits.
    pub fn is_same(&self, other: &Self) -> bool {
        let state = |frame: &Self| (frame.planted, frame.locomotion, frame.ground_weight);
        self.pose == other.pose && self.footsteps == other.footsteps && state(self) == state(other)
    }
}

fn least_gap(points: &[DVec3], solid: &dyn Solid) -> f64 {
    points.iter().map(|&point| solid.gap(point)).fold(f64::INFINITY, f64::min)
}

/// The size of the shorter turn between two yaws.
pub fn degrees_between(a: f64, b: f64) -> f64 {
    ((a - b + 180.0).rem_euclid(360.0) - 180.0).abs()
}

/// Measurements over frames in order of time.
pub trait Film: AsRef<[Frame]> {
    fn between(&self, from: f64, to: f64) -> &[Frame] {
        let before = |time: f64| self.as_ref().partition_point(|frame| frame.time < time);
        &self.as_ref()[before(from - 1e-6)..before(to + 1e-6)]
    }

    fn after(&self, time: f64) -> &[Frame] {
        self.between(time, f64::INFINITY)
    }

    /// The first frame that is not before `time`.
    fn when(&self, time: f64) -> &Frame {
        &self.after(time)[0]
    }

    fn end(&self) -> &Frame {
        self.as_ref().last().unwrap()
    }

    fn most(&self, measure: impl Fn(&Frame) -> f64) -> Reading {
        Reading::most(self.as_ref().iter().map(|frame| frame.reading(measure(frame))))
    }

    fn least(&self, measure: impl Fn(&Frame) -> f64) -> Reading {
        Reading::least(self.as_ref().iter().map(|frame| frame.reading(measure(frame))))
    }

    fn most_of_legs(&self, measure: impl Fn(&Frame, usize) -> f64) -> Reading {
        Reading::most(LEGS.map(|leg| self.most(|frame| measure(frame, leg))))
    }

    /// From the least to the most.
    fn range(&self, measure: impl Fn(&Frame) -> f64) -> Reading {
        let most = self.most(&measure);
        Reading { value: most.value - self.least(&measure).value, ..most }
    }

    /// `measure` is given each frame and its twin in `other`.
    fn most_against(&self, other: &[Frame], measure: impl Fn(&Frame, &Frame) -> f64) -> Reading {
        assert_eq!(self.as_ref().len(), other.len(), "the films differ in length");
        Reading::most(self.as_ref().iter().zip(other).map(|(own, twin)| own.reading(measure(own, twin))))
    }

    /// `measure` is given each frame and the one before it.
    fn most_change(&self, measure: impl Fn(&Frame, &Frame) -> f64) -> Reading {
        Reading::most(self.as_ref().windows(2).map(|pair| pair[1].reading(measure(&pair[1], &pair[0]))))
    }

    /// The largest acceleration of the hips up or down.
    fn jolt(&self) -> Reading {
        Reading::most(self.as_ref().array_windows().map(|[before, now, after]| {
            let bend = after.hips().y - 2.0 * now.hips().y + before.hips().y;
            now.reading(bend.abs() / (now.time - before.time).powi(2))
        }))
    }

    fn events(&self, kind: FootstepKind) -> Vec<(&Frame, Footstep)> {
        let all = self.as_ref().iter().flat_map(|frame| frame.footsteps.iter().map(move |&step| (frame, step)));
        all.filter(|(_, step)| step.kind == kind).collect()
    }

    fn touchdowns(&self) -> Vec<(&Frame, Footstep)> {
        self.events(FootstepKind::Touchdown)
    }

    /// The farthest that the stillest touching point of a sole travels in one contact.
    fn slide(&self, leg: usize, solid: &dyn Solid) -> Reading {
        let mut slid = 0.0;
        Reading::most(self.as_ref().array_windows().map(|[before, now]| {
            let points = before.soles[leg].iter().zip(&now.soles[leg]);
            let touching = points.filter(|&(&from, &to)| solid.gap(to) < TOUCHING && solid.gap(from) < TOUCHING);
            slid = match touching.map(|(from, to)| from.distance(*to)).reduce(f64::min) {
                Some(travel) => slid + travel,
                None if now.clearance(leg, solid) > LIFTED => 0.0,
                None => slid,
            };
            now.reading(slid)
        }))
    }
}

impl Film for [Frame] {}
