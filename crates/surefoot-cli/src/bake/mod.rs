//! `surefoot bake`: walks a character along a route, as a game would, and writes what it did.

mod compare;
mod driver;
mod level;
mod pace;
mod report;
mod stage;
mod stroll;
mod unused;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use surefoot::ground::Counted;
use surefoot_io::{Outputs, Recording};
use surefoot_scenes::Meter;
use surefoot_scenes::meter::Limits;

use crate::args::{Bake, Drive};
use crate::cast::{Cast, Inputs};
use crate::console;
use crate::preview::{self, Preview, Subject};
pub use driver::Driver;
use report::{Report, Step};
use stage::Stage;

/// Over four hours at 60 a second. More than this is nearly always a route in milliseconds.
const MOST_FRAMES: usize = 1_000_000;

/// Gives the text for stdout.
pub fn run(args: &Bake) -> Result<String> {
    let mut inputs = Inputs::default();
    let cast = cast(args, &mut inputs)?;
    let driver = Driver::new(args, &cast, &mut inputs)?;
    let mut stage = Stage::set(args, cast.rig.leg_length().into(), driver.take(), &mut inputs)?;
    if let Some(velocity) = driver.pace().filter(|_| args.route.is_none()) {
        stage.pace(velocity, &mut inputs)?;
    }
    let paths = [Some(&args.output), args.preview.as_ref().map(|(path, _)| path), args.report.as_ref()];
    let paths: Vec<&Path> = paths.into_iter().flatten().map(|path| path.as_path()).collect();
    let outputs = Outputs::plan(&paths, &inputs.files)?;
    if args.output.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("glb")) {
        inputs.note(format!("{} is a GLB, whatever its name says", args.output.display()));
    }

    let compared = compare::MODES.iter().map(|&(name, mode)| Ok((name, driver.with_feet(mode)?)));
    let drivers = if args.compare { compared.collect::<Result<_>>()? } else { vec![("", driver)] };
    let start_preview = if args.compare { Preview::compared } else { Preview::new };
    let (mut recording, mut reports, mut previews) = (None, Vec::new(), Vec::new());
    let mut notes = Vec::new();
    for (name, mut driver) in drivers {
        let mut preview = args.preview.as_ref().map(|&(_, format)| start_preview(format, stage.route.duration()));
        let (recorded, report) = walk(&cast, &mut driver, &stage, args.fps, preview.as_mut())?;
        recording = Some(recorded);
        notes.clone_from(&driver.notes);
        reports.push(report);
        previews.extend(preview.map(|preview| (name, preview)));
    }
    notes.iter().for_each(|note| inputs.note(format!("{}: {note}", cast.label)));
    let (recording, report) = recording.zip(reports.last()).context("nothing was walked")?;
    let mut contents = Vec::new();
    if let Some((_, preview)) = previews.first() {
        contents.push(draw(&previews, &cast, &stage)?);
        if preview.is_cut_short() {
            inputs.note(format!("the preview shows the first {} seconds", preview::LONGEST_GIF));
        }
    }
    if args.report.is_some() {
        contents.push((serde_json::to_string_pretty(&report)? + "\n").into_bytes());
    }
    // The ground's tree is the largest thing in memory, and the GLB is the next.
    drop(stage.ground);
    contents.insert(0, surefoot_io::encode_glb(&cast.model, &stage.terrain, &recording)?);
    console::ignore_interrupts();
    outputs.write(&contents)?;
    inputs.print_notes();
    let written: Vec<String> = paths.iter().map(|path| console::printable(&path.display().to_string())).collect();
    let table = if args.compare { compare::table(&reports) } else { String::new() };
    Ok(format!("wrote   {}\n{report}\n{table}", written.join(", ")))
}

/// The character with the settings and the clips that `args` ask for.
pub fn cast(args: &Bake, inputs: &mut Inputs) -> Result<Cast> {
    let mut cast = Cast::load(&args.casting, inputs)?;
    if let Some(feet) = args.feet {
        cast.settings.feet.mode = Some(feet.into());
    }
    cast.settings.body.solver = args.solver.map(Into::into).or(cast.settings.body.solver);
    cast.rig.anatomy().doubts.iter().for_each(|doubt| inputs.note(doubt));
    if args.drive == Some(Drive::Clips) || args.clip.is_some() || args.graph.is_some() {
        cast.furnish()?;
    }
    Ok(cast)
}

/// Feeds the route to the character one frame at a time, with no look ahead.
fn walk(
    cast: &Cast,
    driver: &mut Driver<'_>,
    stage: &Stage,
    fps: f64,
    mut preview: Option<&mut Preview>,
) -> Result<(Recording, Report)> {
    let Cast { model, rig, label, .. } = cast;
    let (frames, seconds) = (stage.route.frame_count(fps), stage.route.duration());
    ensure!(
        frames <= MOST_FRAMES,
        "{}: {seconds} seconds at {fps} fps is over the limit of {MOST_FRAMES} frames; `t` must be in seconds",
        stage.route_label
    );

    let mut pose = rig.rest_pose();
    let mut recording = Recording::new(rig.skeleton(), stage.scale).expecting(frames);
    let mut meter = Meter::new(model.body(), rig, stage.scale);
    let mut footsteps = Vec::new();
    // Only the character's own probes are counted, and not the route's or the meter's.
    let counted = Counted::new(&stage.ground);
    let follower = stage.route.follow(&stage.ground, stage.leg, fps).solids(&stage.terrain);
    for frame in console::progress("walking", frames).wrap_iter(follower) {
        let frame = frame.map_err(|error| stage.blame(&error))?;
        let root = frame.root(rig.facing_correction());
        let input = frame.input(rig.facing_correction()).scale(stage.scale);
        let moment = || format!("{label} on {} at t = {:.2}", stage.route_label, frame.time);
        driver.update(&frame, &input, &counted, &mut pose).with_context(moment)?;
        driver.notes.extend(std::iter::from_fn(|| driver.character.next_note()));
        recording.push(frame.time, root, &pose).with_context(moment)?;
        meter.record(&frame, root, &pose, &stage.ground);
        footsteps.extend(driver.character.footsteps().iter().map(|footstep| Step::new(frame.time, footstep)));
        if let Some(preview) = &mut preview {
            preview.record(&frame, root, &pose);
        }
    }
    Ok((recording, Report::new(stage, fps, &meter.figures(), &Limits::of(rig), counted.probes(), footsteps)))
}

fn draw(previews: &[(&str, Preview)], cast: &Cast, stage: &Stage) -> Result<Vec<u8>> {
    let subject = Subject {
        body: cast.model.body(),
        rig: &cast.rig,
        scale: stage.scale,
        terrain: &stage.terrain,
        ground: &stage.ground,
    };
    let bar = console::progress("drawing", 0);
    preview::draw(previews, &subject, |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    })
}
