//! What a bake measured: as lines for stdout, and as the JSON of `--report`.

use std::fmt;

use serde::Serialize;
use surefoot::feet::{Footstep, FootstepKind};
use surefoot_scenes::STANDARD_LEG;
use surefoot_scenes::meter::Figures;

use super::stage::Stage;
use crate::console::figure;

#[derive(Debug, Serialize)]
pub struct Report {
    seconds: f64,
    fps: f64,
    frames: usize,
    scale: f32,
    leg_length: f32,
    slide_cm: f32,
    sink_cm: f32,
    sink_time: f64,
    hover_cm: f32,
    steps: usize,
    probes_per_frame: f64,
    footsteps: Vec<Step>,
}

#[derive(Debug, Serialize)]
pub struct Step {
    time: f64,
    kind: &'static str,
    leg: usize,
    position: [f64; 3],
    normal: [f32; 3],
    speed: f32,
}

impl Step {
    /// `now` is the time of the frame that reported it.
    pub fn new(now: f64, footstep: &Footstep) -> Self {
        let &Footstep { kind, leg, position, normal, speed, seconds_ago, .. } = footstep;
        let kind = if kind == FootstepKind::Lift { "lift" } else { "touchdown" };
        Self { time: (now - f64::from(seconds_ago)).max(0.0), kind, leg, position, normal, speed }
    }
}

impl Report {
    pub fn new(stage: &Stage, fps: f64, figures: &Figures, probes: u64, mut footsteps: Vec<Step>) -> Self {
        footsteps.sort_by(|a, b| a.time.total_cmp(&b.time));
        let frames = stage.route.frame_count(fps);
        Self {
            seconds: stage.route.duration(),
            fps,
            frames,
            scale: stage.scale,
            leg_length: stage.leg as f32,
            slide_cm: figures.slide,
            sink_cm: figures.sink,
            sink_time: figures.sink_time,
            hover_cm: figures.hover,
            steps: figures.steps,
            probes_per_frame: probes as f64 / frames as f64,
            footsteps,
        }
    }

    /// Slide, sink, hover and probes.
    pub fn figures(&self) -> [f64; 4] {
        [self.slide_cm.into(), self.sink_cm.into(), self.hover_cm.into(), self.probes_per_frame]
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seconds, fps, frames, steps, .. } = self;
        writeln!(f, "walked  {seconds:.2} s in {steps} steps, {frames} frames at {fps} fps")?;
        writeln!(f, "slide   {:.2} cm a step", self.slide_cm)?;
        // A sink that prints as zero has no moment worth looking at.
        let when = if self.sink_cm < 0.005 { String::new() } else { format!(" (t = {:.2})", self.sink_time) };
        writeln!(f, "sink    {:.2} cm at the deepest{when}", self.sink_cm)?;
        writeln!(f, "hover   {:.2} cm", self.hover_cm)?;
        writeln!(f, "probes  {:.2} a frame", self.probes_per_frame)?;
        writeln!(f, "Centimetres are scaled to a leg of {STANDARD_LEG} m; this one is {} m.", figure(self.leg_length))
    }
}
