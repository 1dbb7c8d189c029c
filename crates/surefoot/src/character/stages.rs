//! Runs the stages in order: motion, drive, feet, body.

use glam::{DVec3, Vec3};

use super::debug::Traces;
use crate::animated::Animated;
use crate::body::{Body, Mending, Posing};
use crate::feet::{Feet, Offsets};
use crate::gait::{Gait, Walker};
use crate::ground::Ground;
use crate::math::{WorldTransform, level, rotation};
use crate::motion::{Input, Locomotion, Motion, Passage, Sensor, Surface, UpdateError};
use crate::rig::Figure;
use crate::settings::{FeetMode, Settings, Tuning};
use crate::skeleton::Pose;

/// A head turns to something to look at, and back, this fast.
const LOOKING: Ease = Ease::new(10.0, 6.0);

/// What makes the pose.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// The character's gait or graph.
    Own,
    Host(&'a Pose),
}

#[derive(Clone, Debug)]
pub(super) struct Stages {
    /// The settings, resolved for a character of `size`.
    tuning: Tuning,
    size: f32,
    pub motion: Motion,
    started: bool,
    /// Whether the host made the last pose, and asked for the gait's steps under it.
    hosted: bool,
    stepping: bool,
    looking: f32,
    gait: Gait,
    animated: Animated,
    pub feet: Feet,
    body: Body,
    pub basic: Offsets,
    pub traces: Traces,
}

impl Stages {
    pub fn new(figure: &Figure, settings: &Settings) -> Self {
        let (legs, tuning) = (figure.limbs.len(), Tuning::new(settings, 1.0));
        Self {
            motion: Motion::new(
                &Input::at(WorldTransform::IDENTITY),
                figure.to_character.rotation,
                1.0,
                &tuning.motion,
            ),
            tuning,
            size: 1.0,
            started: false,
            hosted: false,
            stepping: false,
            looking: 0.0,
            gait: Gait::new(legs),
            animated: Animated::new(figure),
            feet: Feet::new(legs),
            body: Body::default(),
            basic: Offsets::new(legs),
            traces: Traces::default(),
        }
    }

    pub fn retune(&mut self, settings: &Settings, figure: &Figure) {
        let was_basic = self.tuning.feet.mode == FeetMode::Basic;
        self.tuning = Tuning::new(settings, self.size);
        if was_basic != (self.tuning.feet.mode == FeetMode::Basic) {
            self.hand_over(was_basic, figure);
        }
    }

    /// Passes the ground's height between basic feet and the feet stage, so that a change of mode does not pop.
    fn hand_over(&mut self, from_basic: bool, figure: &Figure) {
        let pelvis_before = self.basic.pelvis(figure, |_| 1.0);
        for leg in 0..figure.limbs.len() {
            let taken = if from_basic { (0.0, Vec3::Y) } else { self.feet.ground_under(leg) };
            let (height, normal) = self.basic.exchange(leg, taken);
            self.feet.raise(leg, height - taken.0, normal);
        }
        self.body.stay_behind(self.basic.pelvis(figure, |_| 1.0) - pelvis_before);
    }

    pub fn locomotion(&self) -> Locomotion {
        self.motion.locomotion(&self.tuning.motion)
    }

    pub fn shift_origin(&mut self, offset: DVec3, ground: &dyn Ground) {
        self.motion.space.origin += offset;
        self.motion.carrier.shift_origin(ground, offset);
        self.feet.shift_origin(ground, offset);
        self.traces.clear();
    }

    pub fn is_hosted(&self) -> bool {
        self.hosted
    }

    pub fn advance(
        &mut self,
        dt: f32,
        input: &Input<'_>,
        source: Source<'_>,
        ground: &dyn Ground,
        figure: &Figure,
        settings: &Settings,
    ) {
        let size = input.size(figure.leg_length);
        if size != self.size {
            self.size = size;
            self.retune(settings, figure);
        }
        self.feet.clear_footsteps();
        self.traces.clear();
        let (before, hosted) = (self.motion.space, matches!(source, Source::Host(_)));
        self.stepping = input.stepping;
        if std::mem::replace(&mut self.hosted, hosted) != hosted && self.started {
            self.reset_drive(input, source, figure);
        }
        match self.started.then(|| self.motion.begin(dt, input, size, ground, &self.tuning.motion)).flatten() {
            Some(passage) if passage.slices > 0 => {
                self.feet.ride(ground, &before, &self.motion.space);
                for left in (1..=passage.slices).rev() {
                    if let Source::Host(pose) = source {
                        self.animated.see(passage.dt, (left as f32).recip(), |leg| sight(pose, input, figure, leg));
                    }
                    self.step(&passage, input, ground, figure);
                }
            }
            Some(_) => {}
            None => self.reset(input, source, ground, figure),
        }
        for leg in 0..figure.limbs.len() {
            self.feet.set_weight(leg, input.leg_weight(leg));
        }
    }

    pub fn solve(&self, root: &WorldTransform, figure: &Figure, pose: &mut Pose) -> Result<(), UpdateError> {
        let posing = self.posing(figure).ok_or(UpdateError::NotAdvanced)?;
        let (moved, turned) = self.motion.offset_to(root, &self.tuning.motion);
        let model = self.motion.model_frame(root, figure.to_character.scale);
        match self.mending(figure) {
            Some(mending) => Mending { moved, turned, ..mending }.write(&model, pose),
            None => Posing { moved, turned, ..posing }.write(&model, pose),
        }
        Ok(())
    }

    pub fn posing<'a>(&'a self, figure: &'a Figure) -> Option<Posing<'a>> {
        self.started.then(|| Posing {
            figure,
            tuning: &self.tuning,
            motion: &self.motion,
            carriage: &self.gait.carriage,
            feet: &self.feet,
            body: &self.body,
            basic: (self.tuning.feet.mode == FeetMode::Basic).then_some(&self.basic),
            moved: Vec3::ZERO,
            turned: 0.0,
        })
    }

    pub fn mending<'a>(&'a self, figure: &'a Figure) -> Option<Mending<'a>> {
        (self.started && self.hosted).then(|| Mending {
            figure,
            tuning: &self.tuning,
            motion: &self.motion,
            animated: &self.animated,
            feet: &self.feet,
            body: &self.body,
            basic: (self.tuning.feet.mode == FeetMode::Basic).then_some(&self.basic),
            is_staged: self.is_staged(),
            is_lively: false,
            looking: self.looking,
            moved: Vec3::ZERO,
            turned: 0.0,
        })
    }

    /// Whether the feet stage places the feet. With basic feet or none, a host's animation does.
    fn is_staged(&self) -> bool {
        !self.hosted || self.stepping || self.tuning.feet.mode == FeetMode::Full
    }

    fn reset_drive(&mut self, input: &Input<'_>, source: Source<'_>, figure: &Figure) {
        let (stance, crouch) = (&figure.stance, input.crouch.clamp(0.0, 1.0));
        let walker = Walker { motion: &self.motion, figure, stance, tuning: &self.tuning, crouch };
        match source {
            Source::Host(pose) => self.animated.reset(&walker, input.stepping, |leg| sight(pose, input, figure, leg)),
            Source::Own => self.gait.reset(&walker),
        }
    }

    fn reset(&mut self, input: &Input<'_>, source: Source<'_>, ground: &dyn Ground, figure: &Figure) {
        self.motion = Motion::new(input, figure.to_character.rotation, self.size, &self.tuning.motion);
        self.reset_drive(input, source, figure);
        let tuning = &self.tuning;
        let drive = if self.hosted { self.animated.drive() } else { self.gait.drive(&figure.stance, tuning) };
        let ground_for_feet = self.is_full(input).then_some(ground);
        let sensor =
            Sensor { ground: ground_for_feet, space: &self.motion.space, tuning: &tuning.feet, log: self.traces.log() };
        self.feet.reset(&sensor, figure, drive.intents, self.motion.air.airborne);
        self.body = Body::settled(&self.motion, figure, &drive, &self.feet, &tuning.body);
        self.started = true;
        self.find_carrier(ground);
        self.step_basic(f32::INFINITY, ground, figure);
    }

    fn step(&mut self, passage: &Passage, input: &Input<'_>, ground: &dyn Ground, figure: &Figure) {
        let (dt, tuning) = (passage.dt, &self.tuning);
        self.motion.step(passage, &tuning.motion);
        let (full, space) = (self.is_full(input), self.motion.space);
        let sensor =
            Sensor { ground: full.then_some(ground), space: &space, tuning: &tuning.feet, log: self.traces.log() };

        // With no ground underfoot the floor is wherever the root is, and only a jump leaves it.
        let footing = self.feet.ground_range();
        let rises = footing.1.is_finite() || self.motion.air.airborne;
        self.feet.stay_behind(self.motion.travel);
        self.body.stay_behind(if rises { self.motion.travel.y } else { 0.0 });
        let air_sensor = Sensor { ground: (tuning.feet.mode != FeetMode::Off).then_some(ground), ..sensor };

        self.motion.air.update(
            dt,
            input.grounded,
            self.motion.raw_velocity,
            footing,
            tuning.motion.air_gap,
            &air_sensor,
        );

        let motion = &self.motion;
        let walker = Walker { motion, figure, stance: &figure.stance, tuning, crouch: input.crouch.clamp(0.0, 1.0) };
        self.gait.update(dt, &walker, |leg| self.feet.footing(leg));
        let drive = self.gait.drive(walker.stance, tuning);
        let height_at = |ahead: f32| self.body.height_at(&figure.trunk, &drive, ahead);
        let head = rotation::yaw(drive.hips.yaw) * level(figure.trunk.head)
            + Vec3::Y * (height_at(figure.trunk.head.z).value + figure.head_height);
        self.feet.update(dt, &sensor, motion, figure, &drive, |leg| height_at(drive.stance.homes[leg].hip.z));
        self.body.feel(dt, &sensor, motion, &figure.trunk, &drive, &self.feet);
        self.body.update(dt, motion, figure, &drive, &self.feet, &tuning.body);
        let toward = input.look_at.map(|point| space.to_local(point) - head);
        self.body.update_head(dt, motion, toward, &tuning.body);

        self.looking = LOOKING.step(self.looking, f32::from(toward.is_some()), dt);
        self.looking *= f32::from(toward.is_some() || self.looking > 1e-3);

        self.find_carrier(ground);
        self.step_basic(dt, ground, figure);
        if let Some(posing) = self.posing(figure).filter(|_| !self.motion.air.airborne) {
            self.body.give_way(self.mending(figure).map_or_else(|| posing.excess(), |mending| mending.excess()), dt);
        }
    }

    /// In the air it keeps the one that it left. Basic feet find theirs with their own traces.
    fn find_carrier(&mut self, ground: &dyn Ground) {
        match self.tuning.feet.mode {
            FeetMode::Off => self.motion.carrier = Surface::FIXED,
            FeetMode::Full if self.feet.any_planted() => {
                let sensor = Sensor {
                    ground: Some(ground),
                    space: &self.motion.space,
                    tuning: &self.tuning.feet,
                    log: self.traces.log(),
                };
                let under_root = || sensor.ground_at(Vec3::ZERO).map(|under| sensor.surface(under.surface));
                self.motion.carrier = self.feet.carrier().or_else(under_root).unwrap_or(self.motion.carrier);
            }
            _ => {}
        }
    }

    /// Whether the feet stage feels the real ground.
    fn is_full(&self, input: &Input<'_>) -> bool {
        self.tuning.feet.mode == FeetMode::Full && input.weight > 0.0
    }

    fn step_basic(&mut self, dt: f32, ground: &dyn Ground, figure: &Figure) {
        let (tuning, yaw) = (&self.tuning.feet, if self.hosted { self.motion.yaw } else { self.gait.carriage.yaw });
        self.basic.fade(dt, self.motion.air.airborne, tuning);
        if tuning.mode == FeetMode::Basic {
            let sensor = Sensor { ground: Some(ground), space: &self.motion.space, tuning, log: self.traces.log() };
            let mut carrier = None;
            for leg in 0..figure.limbs.len() {
                let ankle = if self.is_staged() {
                    self.feet.target(leg, figure, yaw, tuning.release_angle).ankle
                } else {
                    rotation::yaw(yaw) * self.animated.foot(leg).ankle
                };
                let under = self.basic.trace(dt, &sensor, leg, ankle, yaw).filter(|_| self.feet.is_planted(leg));
                carrier = under.or(carrier);
            }
            if let Some(carrier) = carrier.filter(|&carrier| carrier != self.motion.carrier.id) {
                self.motion.carrier = sensor.surface(carrier);
            }
        }
    }
}

fn sight(pose: &Pose, input: &Input<'_>, figure: &Figure, leg: usize) -> crate::animated::Sight {
    (figure.limbs[leg].read(pose, &figure.to_character), input.contact(leg))
}
