//! `surefoot clips`: a set of in-place clips, made from the procedural gait.

use std::fmt::Write;

use anyhow::{Context, Result};
use glam::Vec3;
use surefoot::studio;
use surefoot_io::Outputs;
use surefoot_scenes::STANDARD_LEG;

use crate::args::Clips;
use crate::cast::{Cast, Inputs, LIKELY_LEGS};
use crate::console::{self, figure, printable};

/// Gives the text for stdout.
pub fn run(args: &Clips) -> Result<String> {
    let mut inputs = Inputs::default();
    let cast = Cast::load(&args.casting, &mut inputs)?;
    cast.rig.anatomy().doubts.iter().for_each(|doubt| inputs.note(doubt));
    let styles = args.styling.load(&mut inputs)?;
    let outputs = Outputs::plan(&[&args.output], &inputs.files)?;
    let scale = args.scale.unwrap_or_else(|| likely_scale(cast.rig.leg_length().into(), &mut inputs));
    let set = studio::generate_styled(&cast.rig, &cast.settings, &styles, scale as f32)
        .with_context(|| cast.label.clone())?;

    let brought = &cast.animations[cast.model.animations().len()..];
    let animations: Vec<_> = set.iter().map(|made| &made.animation).chain(brought).cloned().collect();
    let glb = surefoot_io::encode_animations(&cast.model, &animations)?;
    console::ignore_interrupts();
    outputs.write(&[glb])?;
    inputs.print_notes();
    let mut text = format!("wrote {}\n", printable(&args.output.display().to_string()));
    for made in &set {
        let (animation, speed) = (&made.animation, f64::from(Vec3::from(made.ground_velocity).length()));
        let plays = if made.is_looping { "loops" } else { "plays once" };
        write!(text, "{:14} {:6.3} s  {plays}", animation.name(), animation.duration())?;
        if speed > 0.0 {
            write!(text, " at {} units a second", figure(speed))?;
        }
        text.push('\n');
    }
    Ok(text)
}

/// A model in centimetres would otherwise get the slow steps of a giant.
fn likely_scale(leg: f64, inputs: &mut Inputs) -> f64 {
    if LIKELY_LEGS.contains(&leg) {
        return 1.0;
    }
    let leg_shown = figure(leg);
    inputs.note(format!(
        "the character's legs are {leg_shown} units long, so it is timed as a person; --scale sets its size"
    ));
    STANDARD_LEG / leg
}
