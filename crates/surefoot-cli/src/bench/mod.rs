//! `surefoot bench`: walks a crowd through the public API, and says what each character cost.

mod field;

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use surefoot::clip::Clip;
use surefoot::ground::Counted;
use surefoot::{Character, Crowd, CrowdError, Detail, Ground, Input, WorldTransform};

use crate::args::{Bake, Bench};
use crate::bake::{self, Driver};
use crate::cast::{Cast, Inputs};
use crate::console::{self, figure};
use field::Field;

const DT: f32 = 1.0 / 60.0;
/// Frames that are not measured, in which every character gets going. Their starts are spread over the first half.
const WARMING: u32 = 180;
/// Probes are counted over this many more, since threads that share a counter slow one another.
const COUNTING: u32 = 120;
const WALKING_SPEED: f64 = 1.3;

/// Gives the text for stdout.
pub fn run(args: &Bench) -> Result<String> {
    let mut inputs = Inputs::default();
    let Bench { drive, feet, solver, .. } = *args;
    let bake = Bake { casting: args.casting.clone(), drive, clip: args.clip.clone(), feet, solver, ..Bake::demo() };
    let cast = bake::cast(&bake, &mut inputs)?;
    let driver = Driver::new(&bake, &cast, &mut inputs)?;
    let hosted = driver.hosted().map(|(clip, stepping)| Clip::new(&cast.rig, clip).map(|clip| (clip, stepping)));
    let hosted = hosted.transpose().with_context(|| cast.label.clone())?;
    let scale = args.scale.unwrap_or(1.0);
    let speed = args.speed.or(driver.pace().map(|pace| f64::from(pace.length()) * scale)).unwrap_or(WALKING_SPEED);
    let field = Field::new(args, speed, &cast, &mut inputs)?.restless(args.restless);
    let crowd = gather(args, &cast, &driver.character)?;
    let roots = vec![WorldTransform::IDENTITY; crowd.members().len()];
    let mut march = March {
        crowd,
        field: &field,
        hosted,
        scale: scale as f32,
        has_matrices: !args.no_matrices,
        roots,
        frame: 0,
        footsteps: 0,
    };

    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads as usize).build()?;
    let counted = Counted::new(field.ground());
    let (time, footsteps) = pool.install(|| {
        march.go("warming", WARMING, field.ground())?;
        march.go("counting", COUNTING, &counted)?;
        march.footsteps = 0;
        anyhow::Ok((march.go("timing", args.frames, field.ground())?, march.footsteps))
    })?;
    inputs.print_notes();

    let (count, frames) = (f64::from(args.characters), f64::from(args.frames));
    let each = |total: f64| total / count / frames;
    let copy = allocation_counter::measure(|| drop(black_box(march.crowd.members()[0].character().clone())));
    let state = size_of::<Character>() + copy.bytes_total as usize;
    let pose = allocation_counter::measure(|| drop(black_box(cast.rig.rest_pose()))).bytes_total;
    let (joints, threads) = (cast.rig.skeleton().joints().len(), args.threads);
    Ok([
        format!(
            "crowd      {count} characters of {joints} joints at {} m/s, {frames} frames, {threads} threads",
            figure(speed)
        ),
        format!(
            "time       {} ns a character-frame, {} ms a frame",
            figure(each(time.as_nanos() as f64)),
            figure(1e3 * time.as_secs_f64() / frames)
        ),
        format!("probes     {} a character-frame", figure(counted.probes() as f64 / count / f64::from(COUNTING))),
        format!("footsteps  {} a second each", figure(each(footsteps as f64) / f64::from(DT))),
        format!(
            "memory     {state} bytes of state each, {pose} of pose and {} of matrices",
            joints * size_of::<[f32; 16]>() * usize::from(!args.no_matrices)
        ),
    ]
    .join("\n"))
}

/// A crowd like `model`.
fn gather(args: &Bench, cast: &Cast, model: &Character) -> Result<Crowd> {
    let mut builder = Character::builder(&cast.rig).settings(&cast.settings);
    if let Some(player) = model.player() {
        builder = builder.graph(player.graph());
    }
    let detail = Detail::FULL.minor_joints(!args.no_minor_joints).posed(!args.no_pose);
    let detail = args.rate.map_or(detail, |rate| detail.rate(rate as f32));
    let mut crowd = Crowd::default();
    for seed in 0..args.characters {
        let mut character = builder.clone().seed(seed.into()).build()?;
        character.set_detail(detail);
        crowd.push(character);
    }
    Ok(crowd)
}

struct March<'a> {
    crowd: Crowd,
    field: &'a Field,
    /// The clip that is corrected, and whether the legs step under it.
    hosted: Option<(Clip, bool)>,
    scale: f32,
    has_matrices: bool,
    roots: Vec<WorldTransform>,
    frame: u32,
    footsteps: usize,
}

impl March<'_> {
    /// Gives the time that the library took. Moving the roots is the host's work, and is left out.
    fn go(
        &mut self,
        work: &'static str,
        frames: u32,
        ground: &(impl Ground + Sync + ?Sized),
    ) -> Result<Duration, CrowdError> {
        let mut time = Duration::ZERO;
        for _ in console::progress(work, frames as usize).wrap_iter(0..frames) {
            self.frame += 1;
            let (now, count) = (f64::from(self.frame) * f64::from(DT), self.roots.len() as f64);
            let wait = 0.5 * f64::from(WARMING) * f64::from(DT) / count;
            let walked = |index: usize| (now - wait * index as f64).max(0.0);
            self.roots.iter_mut().enumerate().for_each(|(index, root)| self.field.lead(index, walked(index), root));
            let input = |index: usize| Input::at(self.roots[index]).scale(self.scale);
            let start = Instant::now();
            match &self.hosted {
                None => self.crowd.update(DT, ground, input)?,
                Some((clip, stepping)) => self.crowd.correct(DT, ground, |index, pose| {
                    clip.sample(walked(index) as f32, pose);
                    input(index).stepping(*stepping)
                })?,
            }
            time += start.elapsed();
            for member in self.crowd.members() {
                self.footsteps += member.character().footsteps().len();
                black_box((member.pose(), self.has_matrices.then(|| member.matrices())));
            }
        }
        Ok(time)
    }
}
