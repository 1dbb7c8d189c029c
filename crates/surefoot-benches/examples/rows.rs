//! The cost of one piece of work on a real character, hot or across a crowd: the first rows of docs/performance.md.
//!
//! Under callgrind, `--toggle-collect='*measured*'` counts that work alone.

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use surefoot::clip::Clip;
use surefoot::ik::{EndRotation, Goal, Space, TwoBone};
use surefoot::{Pose, Rig};

const USAGE: &str = "usage: rows CHARACTER ANIMATIONS WALK RUN two-bone|sample|blend|model CHARACTERS FRAMES";

struct Actor {
    seconds: f32,
    pose: Pose,
    /// The walk and the run, for a blend.
    sources: Vec<Pose>,
    matrices: Vec<[f32; 16]>,
}

#[inline(never)]
fn measured(crowd: &mut [Actor], frames: u32, work: &dyn Fn(&mut Actor)) {
    (0..frames).for_each(|_| crowd.iter_mut().for_each(|actor| work(black_box(actor))));
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: [String; 7] = std::env::args().skip(1).collect::<Vec<_>>().try_into().map_err(|_| USAGE)?;
    let [character, animations, walk, run, row, count, frames] = args;
    let (count, frames): (u32, u32) = (count.parse()?, frames.parse()?);
    let model = surefoot_io::read_character(Path::new(&character))?.value;
    let rig = Rig::builder(&model.body().skeleton).skin(&model.body().skin()?).build()?;
    let animations = surefoot_io::read_animations(Path::new(&animations), &rig)?.value;
    let clip = |name: &str| -> Result<Clip, Box<dyn Error>> {
        let found = animations.iter().find(|animation| animation.name() == name);
        Ok(Clip::new(&rig, found.ok_or_else(|| format!("there is no clip {name:?}"))?)?)
    };
    let (walk, run) = (clip(&walk)?, clip(&run)?);

    let sampled = |clip: &Clip, seconds: f32| {
        let mut pose = rig.rest_pose();
        clip.sample(seconds, &mut pose);
        pose
    };
    let actor = |index: u32| {
        let seconds = (index as f32 * 0.618_034).fract() * walk.duration();
        let sources = [&walk, &run].into_iter().filter(|_| row == "blend").map(|clip| sampled(clip, seconds)).collect();
        let pose = sampled(&walk, seconds);
        Actor { seconds, matrices: pose.model_matrices(), sources, pose }
    };
    let mut crowd: Vec<Actor> = (0..count).map(actor).collect();

    let leg = &rig.anatomy().legs[0];
    let solver = TwoBone::new(rig.skeleton(), [leg.joints[0], leg.joints[leg.joints.len() - 1], leg.foot])?;
    // A point between the hip and the ankle, in the space of the hip's parent, that moves a little on every frame.
    let [hip, ankle] = [leg.joints[0], leg.foot].map(|joint| crowd[0].pose.model_position(joint));
    let pelvis = rig.skeleton().joints()[leg.joints[0]].parent.ok_or("the hip has no parent")?;
    let to_pelvis = glam::Mat4::from_cols_array(&crowd[0].pose.model_matrix(pelvis)).inverse();
    let target = to_pelvis.transform_point3(glam::Vec3::from(hip).lerp(ankle.into(), 0.85)).as_dvec3();
    let work: &dyn Fn(&mut Actor) = match row.as_str() {
        "two-bone" => &|actor| {
            actor.seconds = -actor.seconds;
            let goal = Goal::at(Space::Local, (target + 0.01 * f64::from(actor.seconds)).into());
            black_box(solver.solve(&mut actor.pose, &goal.end_rotation(EndRotation::KeepLocal)).is_ok());
        },
        "sample" => &|actor| {
            actor.seconds += 1.0 / 60.0 - if actor.seconds < walk.duration() { 0.0 } else { walk.duration() };
            walk.sample(actor.seconds, &mut actor.pose);
        },
        "blend" => &|Actor { pose, sources, .. }| assert!(pose.blend(&sources[0], &sources[1], black_box(0.5)).is_ok()),
        "model" => &|actor| actor.pose.write_model_matrices(&mut actor.matrices),
        _ => return Err(USAGE.into()),
    };
    let start = Instant::now();
    measured(&mut crowd, frames, work);
    println!("{:.1} ns", start.elapsed().as_nanos() as f64 / f64::from(count) / f64::from(frames));
    Ok(())
}
