//! Drives a character frame by frame, and keeps what it did.

mod animation;
mod creature;
mod frame;
mod land;
mod model;
mod random;
mod report;

use std::sync::Arc;

use glam::DVec3;
use surefoot::graph::Graph;
use surefoot::settings::FeetMode;
use surefoot::{Character, Ground, Input, Pose, Settings, WorldTransform};

pub use animation::{clips, in_each_drive, playing, standard_graph};
pub use creature::{Creature, Shot, Take};
pub use frame::{ANKLES, Film, Frame, HIPS, KNEES, LEGS, degrees_between};
pub use land::{Land, Planet, Solid};
pub use model::{Draft, Model};
pub use random::Random;
pub use report::{Reading, Report};

/// Seconds in a frame, unless a test says otherwise.
pub const TICK: f64 = 1.0 / 60.0;
/// Metres a second.
pub const WALK: f64 = 1.3;
pub const RUN: f64 = 3.5;
/// Metres a second squared.
pub const GRAVITY: f64 = 9.81;

/// One frame's input, with its root kept where a test can read it.
#[derive(Clone, Copy)]
pub struct Cue {
    pub root: WorldTransform,
    pub input: Input<'static>,
}

impl Cue {
    pub fn new(root: WorldTransform) -> Self {
        Self { root, input: Input::at(root) }
    }

    pub fn at(position: impl Into<[f64; 3]>, yaw_degrees: f64) -> Self {
        Self::new(WorldTransform::from_yaw(position.into(), yaw_degrees.to_radians() as f32))
    }

    pub fn with(self, change: impl FnOnce(Input<'static>) -> Input<'static>) -> Self {
        Self { input: change(self.input), ..self }
    }
}

/// How far something has gone that sets off at time 0 and takes half a second to reach `speed`.
pub fn travelled(time: f64, speed: f64) -> f64 {
    let speeding = time.clamp(0.0, 0.5);
    speed * (speeding * speeding + (time - 0.5).max(0.0))
}

/// As [`travelled`], but it starts to brake at time `stop` and is still half a second later.
pub fn travelled_until(time: f64, speed: f64, stop: f64) -> f64 {
    travelled(time, speed) - travelled(time - stop, speed)
}

/// The level unit vector at a yaw.
pub fn heading(degrees: f64) -> DVec3 {
    DVec3::new(degrees.to_radians().sin(), 0.0, degrees.to_radians().cos())
}

/// Sets off along +Z, keeping to the surface of `land`.
pub fn along(land: &Land, speed: f64) -> impl Fn(f64) -> Cue + Copy {
    move |time| land.stand(0.0, travelled(time, speed), 0.0)
}

/// Settings by key, in the units of a file.
pub fn tuned(numbers: &[(&str, f64)]) -> Settings {
    let mut settings = Settings::default();
    for &(key, number) in numbers {
        settings.set(key, number).unwrap();
    }
    settings
}

pub type Host = Arc<dyn Fn(f64, &mut Pose) + Send + Sync>;

/// A character under test.
#[derive(Clone)]
pub struct Walker {
    pub hero: Character,
    pub pose: Pose,
    /// Names the case in failure messages.
    pub case: Arc<str>,
    pub scale: f32,
    pub tick: f64,
    model: Model,
    /// Writes the pose that is to be corrected, given the time.
    host: Option<Host>,
    /// That of the last update.
    time: Option<f64>,
}

impl Walker {
    /// The mannequin, with default settings.
    pub fn new(case: impl Into<Arc<str>>) -> Self {
        Self::of(Model::mannequin(), case)
    }

    pub fn of(model: Model, case: impl Into<Arc<str>>) -> Self {
        let (hero, pose) = (Character::builder(&model.rig).build().unwrap(), model.rig.rest_pose());
        Self { hero, pose, case: case.into(), scale: 1.0, tick: TICK, model, host: None, time: None }
    }

    pub fn set(mut self, settings: &Settings) -> Self {
        let mut builder = Character::builder(&self.model.rig).settings(settings);
        if let Some(player) = self.hero.player() {
            builder = builder.graph(player.graph());
        }
        self.hero = builder.build().unwrap();
        self
    }

    pub fn with_graph(mut self, graph: &Graph) -> Self {
        self.hero = Character::builder(&self.model.rig).settings(self.hero.settings()).graph(graph).build().unwrap();
        self
    }

    /// Has the poses of `host` corrected.
    pub fn over(self, host: impl Fn(f64, &mut Pose) + Send + Sync + 'static) -> Self {
        Self { host: Some(Arc::new(host)), ..self }
    }

    /// Goes on under its own drive.
    pub fn alone(self) -> Self {
        Self { host: None, ..self }
    }

    /// A copy that carries on under another name.
    pub fn fork(&self, case: impl Into<Arc<str>>) -> Self {
        Self { case: case.into(), ..self.clone() }
    }

    /// The time at which the next frame ends. The first is at 0, and has no length.
    pub fn next_time(&self) -> f64 {
        self.time.map_or(0.0, |time| time + self.tick)
    }

    pub fn step(&mut self, ground: &dyn Ground, script: impl FnOnce(f64) -> Cue) -> Frame {
        let (time, dt) = (self.next_time(), self.time.map_or(0.0, |_| self.tick));
        let cue = script(time);
        let (dt, input) = (dt as f32, cue.input.scale(self.scale));
        let done = match &self.host {
            None => self.hero.update(dt, &input, ground, &mut self.pose),
            Some(host) => {
                host(time, &mut self.pose);
                self.hero.correct(dt, &input, ground, &mut self.pose)
            }
        };
        if let Err(error) = done {
            panic!("{} at {time:.3} s: {error}", self.case);
        }
        self.time = Some(time);
        self.frame(cue.root)
    }

    /// Carries on until the clock reads `end`.
    pub fn film(&mut self, end: f64, ground: &dyn Ground, mut script: impl FnMut(f64) -> Cue) -> Vec<Frame> {
        let mut film = Vec::new();
        while self.next_time() < end + 0.5 * self.tick {
            film.push(self.step(ground, &mut script));
        }
        film
    }

    /// Checks and measures the pose as it is now, for a model at `root`.
    pub fn frame(&self, root: WorldTransform) -> Frame {
        Frame::new(self, self.time.unwrap_or(0.0), root)
    }
}

/// The height of something thrown up at `speed` at time 0. It is 0 before then.
pub fn thrown(time: f64, speed: f64) -> f64 {
    let time = time.max(0.0);
    speed * time - 0.5 * GRAVITY * time * time
}

/// Default settings, but for the mode of the feet.
pub fn with_feet(mode: FeetMode) -> Settings {
    let mut settings = Settings::default();
    settings.feet.mode = Some(mode);
    settings
}
