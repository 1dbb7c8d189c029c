//! Drives a built-in creature at the standard size, and measures its skin.

use std::sync::Arc;

use glam::{DVec3, Mat4, Quat, Vec3};
use surefoot::clip::Clip;
use surefoot::feet::{Footstep, FootstepKind};
use surefoot::graph::Graph;
use surefoot::{Character, Ground, Input, Rig, Settings};
use surefoot_scenes::{Binding, STANDARD_LEG, bodies};

use super::{Cue, Reading, Report, Solid, TICK};

/// Metres: skin this near the floor at rest belongs to a sole, and a point this near the ground touches it.
const SOLE_HEIGHT: f32 = 0.02;
const TOUCHING: f64 = 0.004;
/// Metres: the limits of the gait lab for a body that is not a person's.
const SINK: f64 = 0.02;
const SLIDE: f64 = 0.02;

const MOST_POINTS: usize = 40;

/// Points of skin, each in the space of the joint that carries it.
type Patch = Vec<(usize, Vec3)>;

pub struct Creature {
    pub rig: Rig,
    case: Arc<str>,
    settings: Settings,
    soles: Vec<Patch>,
    belly: Patch,
    graph: Option<Graph>,
    /// What a host plays, for `correct` to mend.
    clip: Option<Clip>,
}

impl Creature {
    pub fn new(name: &str) -> Self {
        let body = bodies::body(name).unwrap();
        let rig = Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap();
        let (rest, legs) = (rig.rest_pose().model_matrices(), &rig.anatomy().legs);
        let (mut soles, mut belly) = (vec![Patch::new(); legs.len()], Patch::new());
        for mesh in &body.meshes {
            let Binding::Skinned { influences, weights, joints, .. } = &mesh.binding else { continue };
            for (vertex, (at, normal)) in mesh.posed(&rest).enumerate() {
                // Only skin that follows one joint is measured.
                let Some(slot) = weights[vertex].iter().position(|&weight| weight > 0.999) else { continue };
                let joint = joints[usize::from(influences[vertex][slot])];
                let point = (joint, Mat4::from_cols_array(&rest[joint]).inverse().transform_point3(at.into()));
                let lineage = || std::iter::successors(Some(joint), |&joint| body.skeleton.joints()[joint].parent);
                match legs.iter().position(|leg| lineage().any(|joint| joint == leg.joints[0])) {
                    Some(leg) if at[1] < SOLE_HEIGHT => soles[leg].push(point),
                    None if normal[1] < -0.9 => belly.push(point),
                    _ => {}
                }
            }
        }
        soles
            .iter_mut()
            .chain([&mut belly])
            .for_each(|patch| *patch = patch.iter().copied().step_by(patch.len() / MOST_POINTS + 1).collect());
        assert!(!belly.is_empty() && soles.iter().all(|sole| !sole.is_empty()), "{name} has no skin to measure");
        Self { rig, case: name.into(), settings: Settings::default(), soles, belly, graph: None, clip: None }
    }

    fn clips(&self) -> Vec<Clip> {
        let set = surefoot::studio::generate(&self.rig, &self.settings, 1.0).unwrap();
        set.iter().map(|made| Clip::new(&self.rig, &made.animation).unwrap()).collect()
    }

    pub fn with_graph(self) -> Self {
        Self { graph: Some(Graph::standard(&self.rig, &self.clips()).unwrap()), ..self }
    }

    /// Also gives the clip's speed at the standard size.
    pub fn over(self, name: &str) -> (Self, f64) {
        let clip = self.clips().into_iter().find(|clip| clip.name() == name).unwrap();
        let speed = f64::from(clip.ground_speed() / self.rig.leg_length()) * STANDARD_LEG;
        (Self { clip: Some(clip), ..self }, speed)
    }

    pub fn set(self, settings: &Settings) -> Self {
        Self { settings: settings.clone(), ..self }
    }

    /// From a fresh start.
    pub fn film(&self, case: &str, seconds: f64, ground: &dyn Ground, script: impl Fn(f64) -> Cue) -> Take {
        let (case, scale): (Arc<str>, _) =
            (format!("{}, {case}", self.case).into(), STANDARD_LEG / f64::from(self.rig.leg_length()));
        let builder = Character::builder(&self.rig).settings(&self.settings);
        let mut hero = self.graph.iter().fold(builder, |builder, graph| builder.graph(graph)).build().unwrap();

        let (mut pose, rest) = (self.rig.rest_pose(), self.rig.rest_pose().model_matrices());
        let shots = (0..=(seconds / TICK) as u32).map(|frame| {
            let (time, dt) = (f64::from(frame) * TICK, if frame == 0 { 0.0 } else { TICK as f32 });
            let Cue { root, input }: Cue = script(time);
            let input = Input::scale(input, scale as f32);
            if let Some(clip) = &self.clip {
                clip.sample((time % f64::from(clip.duration())) as f32, &mut pose);
                hero.correct(dt, &input, ground, &mut pose).unwrap();
            } else {
                hero.update(dt, &input, ground, &mut pose).unwrap();
            }

            let matrices: Vec<_> = pose.model_matrices().iter().map(Mat4::from_cols_array).collect();
            assert!(matrices.iter().all(Mat4::is_finite), "[{case}] at {time:.3} s");
            let world = |&(joint, at): &(usize, Vec3)| {
                DVec3::from(root.to_world((matrices[joint].transform_point3(at).as_dvec3() * scale).into()))
            };
            let turn = |(now, rest): (&Mat4, &[f32; 16])| {
                Quat::from_array(root.rotation)
                    * Quat::from_mat4(now)
                    * Quat::from_mat4(&Mat4::from_cols_array(rest)).inverse()
            };
            Shot {
                time,
                root: root.position.into(),
                joints: (0..matrices.len()).map(|joint| world(&(joint, Vec3::ZERO))).collect(),
                turns: matrices.iter().zip(&rest).map(turn).collect(),
                soles: self.soles.iter().map(|sole| sole.iter().map(world).collect()).collect(),
                belly: self.belly.iter().map(world).collect(),
                planted: (0..self.soles.len()).map(|leg| hero.is_planted(leg)).collect(),
                footsteps: hero.footsteps().to_vec(),
                rig: self.rig.clone(),
            }
        });
        Take { shots: shots.collect(), case }
    }
}

/// One pose in the world.
#[derive(Clone)]
pub struct Shot {
    pub time: f64,
    pub root: DVec3,
    pub joints: Vec<DVec3>,
    pub soles: Vec<Vec<DVec3>>,
    pub belly: Vec<DVec3>,
    pub planted: Vec<bool>,
    pub footsteps: Vec<Footstep>,
    /// Each joint's turn from its rest pose.
    turns: Vec<Quat>,
    rig: Rig,
}

impl Shot {
    pub fn at(&self, name: &str) -> DVec3 {
        self.joints[self.rig.skeleton().find(name).unwrap()]
    }

    /// Where a direction of the model at rest now points, as a joint has carried it.
    pub fn axis(&self, name: &str, at_rest: Vec3) -> DVec3 {
        (self.turns[self.rig.skeleton().find(name).unwrap()] * at_rest).as_dvec3()
    }

    /// How far a joint is tipped nose up, in degrees.
    pub fn pitch(&self, name: &str) -> f64 {
        self.axis(name, Vec3::Z).y.clamp(-1.0, 1.0).asin().to_degrees()
    }

    pub fn hips(&self) -> DVec3 {
        let legs = &self.rig.anatomy().legs;
        legs.iter().map(|leg| self.joints[leg.joints[0]]).sum::<DVec3>() / legs.len() as f64
    }

    pub fn down(&self) -> f64 {
        self.planted.iter().filter(|&&planted| planted).count() as f64
    }

    pub fn clearance(&self, leg: usize, solid: &dyn Solid) -> f64 {
        self.soles[leg].iter().map(|&point| solid.gap(point)).fold(f64::INFINITY, f64::min)
    }

    pub fn belly_clearance(&self, solid: &dyn Solid) -> f64 {
        self.belly.iter().map(|&point| solid.gap(point)).fold(f64::INFINITY, f64::min)
    }
}

/// Shots in order of time.
pub struct Take {
    pub shots: Vec<Shot>,
    case: Arc<str>,
}

impl Take {
    pub fn between(&self, from: f64, to: f64) -> Self {
        let shots = self.shots.iter().filter(|shot| (from..=to).contains(&shot.time));
        Self { shots: shots.cloned().collect(), case: self.case.clone() }
    }

    pub fn after(&self, time: f64) -> Self {
        self.between(time, f64::INFINITY)
    }

    pub fn legs(&self) -> std::ops::Range<usize> {
        0..self.shots[0].planted.len()
    }

    /// A figure of the whole take.
    pub fn reading(&self, value: f64) -> Reading {
        self.read(self.shots.last().unwrap(), value)
    }

    fn read(&self, shot: &Shot, value: f64) -> Reading {
        Reading { value, time: shot.time, case: self.case.clone() }
    }

    pub fn most(&self, measure: impl Fn(&Shot) -> f64) -> Reading {
        Reading::most(self.shots.iter().map(|shot| self.read(shot, measure(shot))))
    }

    pub fn least(&self, measure: impl Fn(&Shot) -> f64) -> Reading {
        Reading::least(self.shots.iter().map(|shot| self.read(shot, measure(shot))))
    }

    pub fn range(&self, measure: impl Fn(&Shot) -> f64) -> Reading {
        self.reading(self.most(&measure).value - self.least(&measure).value)
    }

    pub fn mean(&self, measure: impl Fn(&Shot) -> f64) -> Reading {
        self.reading(self.shots.iter().map(measure).sum::<f64>() / self.shots.len() as f64)
    }

    /// The times at which a leg lands.
    pub fn landings(&self, leg: usize) -> Vec<f64> {
        let steps = self.shots.iter().flat_map(|shot| shot.footsteps.iter().map(|step| (shot.time, step)));
        let landings = steps.filter(|(_, step)| step.leg == leg && step.kind == FootstepKind::Touchdown);
        landings.map(|(time, step)| time - f64::from(step.seconds_ago)).collect()
    }

    /// The farthest, as a share of the cycle, that `leg` ever lands from being `phase` after `first`.
    pub fn phase_error(&self, first: usize, leg: usize, phase: f64) -> Reading {
        let (firsts, own) = (self.landings(first), self.landings(leg));
        Reading::most(firsts.array_windows().filter_map(|&[start, end]| {
            let landing = own.iter().find(|&&time| time >= start)?;
            let error = ((landing - start) / (end - start) - phase + 0.5).rem_euclid(1.0) - 0.5;
            Some(Reading { time: *landing, ..self.reading(error.abs()) })
        }))
    }

    /// The largest acceleration of the pelvis against the root, in g.
    pub fn jolt(&self) -> Reading {
        Reading::most(self.shots.array_windows().map(|shots @ [_, now, _]| {
            let [before, at, after] =
                shots.each_ref().map(|shot| shot.joints[shot.rig.anatomy().pelvis] - shot.root.with_y(0.0));
            self.read(now, (after - 2.0 * at + before).length() / (TICK * TICK * super::GRAVITY))
        }))
    }

    /// The farthest that the stillest touching point of a sole travels while it is planted.
    fn slide(&self, leg: usize, solid: &dyn Solid) -> Reading {
        let mut slid = 0.0;
        Reading::most(self.shots.array_windows().map(|[before, now]| {
            let points = before.soles[leg].iter().zip(&now.soles[leg]).filter(|&(_, &to)| solid.gap(to) < TOUCHING);
            let travel = points.map(|(from, to)| from.distance(*to)).reduce(f64::min).unwrap_or(0.0);
            slid = if before.planted[leg] && now.planted[leg] { slid + travel } else { 0.0 };
            self.read(now, slid)
        }))
    }

    /// No sole sinks, and none that bears weight slides or hovers by more than `hover`.
    pub fn check_feet(&self, report: &mut Report, solid: &dyn Solid, hover: f64) {
        let worst = |measure: &dyn Fn(usize) -> Reading| Reading::most(self.legs().map(measure));
        report.at_most("sink (m)", worst(&|leg| self.most(|shot| -shot.clearance(leg, solid))), SINK);
        let gap = |leg: usize| self.most(|shot| shot.clearance(leg, solid) * f64::from(shot.planted[leg]));
        report.at_most("gap under a planted foot (m)", worst(&gap), hover);
        report.at_most("slide in one contact (m)", worst(&|leg| self.slide(leg, solid)), SLIDE);
    }
}
