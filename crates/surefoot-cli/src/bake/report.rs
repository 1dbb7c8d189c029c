//! What a bake measured: as lines for stdout, and as the JSON of `--report`.

use std::fmt;

use serde::Serialize;
use surefoot::feet::{Footstep, FootstepKind};
use surefoot_scenes::STANDARD_LEG;
use surefoot_scenes::meter::{Figures, Limits};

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
    dip_cm: f32,
    dip_time: f64,
    jolt_g: f32,
    jolt_time: f64,
    spread_cm: f32,
    spread_time: f64,
    over_limit: Vec<&'static str>,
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
    pub fn new(
        stage: &Stage,
        fps: f64,
        figures: &Figures,
        limits: &Limits,
        probes: u64,
        mut footsteps: Vec<Step>,
    ) -> Self {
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
            dip_cm: figures.dip,
            dip_time: figures.dip_time,
            jolt_g: figures.jolt,
            jolt_time: figures.jolt_time,
            spread_cm: figures.spread,
            spread_time: figures.spread_time,
            over_limit: limits.exceeded_by(figures),
            steps: figures.steps,
            probes_per_frame: probes as f64 / frames as f64,
            footsteps,
        }
    }

    /// Slide, sink, hover, probes, dip, jolt and spread.
    pub fn figures(&self) -> [f64; 7] {
        let Self { slide_cm, sink_cm, hover_cm, probes_per_frame, dip_cm, jolt_g, spread_cm, .. } = *self;
        [
            slide_cm.into(),
            sink_cm.into(),
            hover_cm.into(),
            probes_per_frame,
            dip_cm.into(),
            jolt_g.into(),
            spread_cm.into(),
        ]
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seconds, fps, frames, steps, .. } = self;
        writeln!(f, "walked  {seconds:.2} s in {steps} steps, {frames} frames at {fps} fps")?;
        let per_step = if *steps == 0 { "with no step taken" } else { "a step" };
        writeln!(f, "slide   {:.2} cm {per_step}", self.slide_cm)?;
        writeln!(f, "sink    {}", peak(self.sink_cm, "cm at the deepest", self.sink_time))?;
        writeln!(f, "hover   {:.2} cm", self.hover_cm)?;
        writeln!(f, "dip     {}", peak(self.dip_cm, "cm below standing", self.dip_time))?;
        writeln!(f, "jolt    {}", peak(self.jolt_g, "g at the hips", self.jolt_time))?;
        writeln!(f, "spread  {}", peak(self.spread_cm, "cm between the ankles", self.spread_time))?;
        writeln!(f, "probes  {:.2} a frame", self.probes_per_frame)?;
        if !self.over_limit.is_empty() {
            writeln!(f, "FAULTS  too much {}", self.over_limit.join(", "))?;
        }
        writeln!(f, "Centimetres are scaled to a leg of {STANDARD_LEG} m; this one is {} m.", figure(self.leg_length))
    }
}

fn peak(value: f32, unit: &str, time: f64) -> String {
    // A figure that prints as zero has no moment worth looking at.
    let when = if value < 0.005 { String::new() } else { format!(" (t = {time:.2})") };
    format!("{value:.2} {unit}{when}")
}
