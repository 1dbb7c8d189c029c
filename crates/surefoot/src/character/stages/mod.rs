//! Runs the stages in order: motion, drive, feet, body.

mod basic;
mod bearing;
mod solve;

use glam::{DVec3, Vec3};

use super::debug::Traces;
use super::drives::{Cue, Drives, Kind};
use super::full_body::Reaching;
use crate::body::{Aiming, Body, Drag, KneeGoal, KneeLimits, Knees, Posture};
use crate::feet::{Feet, Offsets};
use crate::gait::{Footing, SupportPlane};
use crate::graph::Player;
use crate::ground::Ground;
use crate::math::{Ease, Sprung, WorldTransform, level};
use crate::motion::{Input, Locomotion, Motion, Passage, Sensor, Surface, hover};
use crate::rig::Figure;
use crate::settings::{FeetMode, Settings, Styling, Tuning, Variety};

/// A head turns to something to look at, and back, this fast. It is back once this little of the look is left.
const LOOKING: Ease = Ease::new(10.0, 6.0);
const LEAST_LOOK: f32 = 1e-3;

#[derive(Clone, Debug)]
pub(super) struct Stages {
    /// The settings, resolved for a character of `size`.
    tuning: Tuning,
    size: f32,
    seed: u64,
    variety: Variety,
    /// It is there once a style has been set.
    pub styling: Option<Box<Styling>>,
    /// Whether the level of detail overrules full feet.
    pub basic_feet: bool,
    pub motion: Motion,
    pub started: bool,
    /// Whether the host asked for the gait's steps under its pose.
    stepping: bool,
    looking: f32,
    pub drives: Drives,
    pub feet: Feet,
    body: Body,
    knees: Knees,
    pub basic: Offsets,
    reaching: Reaching,
    aiming: Aiming,
    drag: Drag,
    pub traces: Traces,
}

impl Stages {
    pub fn new(figure: &Figure, settings: &Settings, player: Option<Player>, seed: u64) -> Self {
        let (legs, mut tuning) = (figure.limbs.len(), Tuning::for_figure(settings, 1.0, figure));
        let variety = Variety::draw(seed, &mut tuning);
        Self {
            motion: Motion::new(
                &Input::at(WorldTransform::IDENTITY),
                figure.to_character.rotation,
                1.0,
                &tuning.motion,
            ),
            tuning,
            size: 1.0,
            seed,
            variety,
            styling: None,
            basic_feet: false,
            started: false,
            stepping: false,
            looking: 0.0,
            drives: Drives::new(figure, &tuning, player),
            feet: Feet::new(legs),
            body: Body::default(),
            knees: Knees::new(legs),
            basic: Offsets::new(legs),
            reaching: Reaching::new(),
            aiming: Aiming::default(),
            drag: Drag::new(figure),
            traces: Traces::default(),
        }
    }

    /// Allocates all that any update under its own drive could need.
    pub fn make_room(&mut self) {
        self.feet.make_room();
        self.reaching.make_room();
    }

    /// Lets an update go by in which nothing happens.
    pub fn pause(&mut self) {
        self.feet.clear_footsteps();
        self.traces.clear();
        if let Some(player) = &mut self.drives.player {
            player.play(0.0, None);
        }
    }

    pub fn locomotion(&self) -> Locomotion {
        self.motion.locomotion(&self.tuning.motion)
    }

    pub fn shift_origin(&mut self, offset: DVec3, ground: &dyn Ground) {
        self.motion.space.origin += offset;
        self.motion.carrier.shift_origin(ground, offset);
        self.feet.shift_origin(ground, offset);
        self.reaching.shift_origin(offset);
        self.aiming.shift_origin(offset);
        self.traces.clear();
    }

    /// Returns whether it has come up to the root, which it does unless no time passes.
    pub fn advance(&mut self, cue: &Cue<'_>, ground: &dyn Ground, settings: &Settings) -> bool {
        let Cue { dt, is_coarse, input, figure, .. } = *cue;
        let size = input.size(figure.leg_length);
        let mut is_stale = self.drives.choose(cue);
        let eased = (self.started && !input.reset).then_some(dt);
        if self.follow_styles(eased) || size != self.size || (is_stale && self.seed != 0) {
            self.size = size;
            self.retune(settings, figure);
        }
        if self.aiming.is_active() || input.aim.is_some() || input.grip.is_some() {
            self.aiming.follow(eased, input);
        }
        self.reaching.keep(input);
        self.feet.clear_footsteps();
        self.traces.clear();
        self.stepping = input.stepping;
        if is_stale && self.started {
            self.reset_drives(cue);
            self.feet.interrupt();
            self.motion.schedule.disturb();
        }
        let change = if self.started && dt > 0.0 { self.motion.carry(input.up, size, ground) } else { None };
        let passage =
            self.started.then(|| self.motion.begin(dt, is_coarse, input, size, &self.tuning.motion)).flatten();
        match passage {
            Some(passage) => {
                if passage.slices > 0 {
                    self.feet.ride(ground, change.as_ref().map(|change| &change.before), &self.motion.space);
                    change.as_ref().and_then(|change| change.tipped.as_ref()).inspect(|shift| self.body.shift(shift));
                }
                (1..=passage.slices).for_each(|slice| self.step(&passage, slice, cue, ground));
                self.drives.finish(cue, self.motion.space.tempo());
            }
            None => self.reset(cue, ground),
        }
        is_stale |= self.feet.set_weights(|leg| input.leg_weight(leg));
        if is_stale {
            self.set_targets(figure);
        }
        passage.is_none_or(|passage| passage.slices > 0)
    }

    /// It must follow any change to the feet.
    fn set_targets(&mut self, figure: &Figure) {
        let weighted = self.drives.kind != Kind::Host;
        self.feet.set_targets(figure, self.drives.hips_yaw(), self.tuning.feet.release_angle, &self.motion, weighted);
    }

    /// Lets the hips go on from where the legs have pulled them over `dt`, and the knees follow what is asked of them.
    fn give_way(&mut self, dt: f32, figure: &Figure) {
        let drive = self.drives.drive(figure);
        self.body.soften(dt, &self.motion, figure, &drive);
        let mut knees = std::mem::take(&mut self.knees);
        let limits = self.is_staged().then(|| KneeLimits::new(dt, &self.motion, self.basic.presence));
        let hosted = self.drives.animated().filter(|_| drive.is_hosted);
        let bend = |leg: usize, to_ankle: Vec3| {
            let own = hosted.map(|animated| self.motion.facing * (animated.foot(leg).ankle - animated.foot(leg).hip));
            let goal =
                KneeGoal { to_ankle, own, clearance: self.feet.clearance(leg), is_landing: self.feet.is_landing(leg) };
            knees.follow(leg, &figure.limbs[leg], goal, limits);
        };
        let excess = self.corrector(figure, Default::default()).map(|corrector| corrector.measure(bend));
        self.knees = knees;
        if let Some(excess) = excess.filter(|_| !self.motion.air.airborne) {
            self.body.give_way(excess, dt);
        }
    }

    /// Whether the feet stage places the feet. With basic feet or none, a host's animation does.
    fn is_staged(&self) -> bool {
        self.drives.kind != Kind::Host || self.stepping || self.tuning.feet.mode == FeetMode::Full
    }

    fn reset_drives(&mut self, cue: &Cue<'_>) {
        let shift = self.body.posture.shift();
        self.drives.reset(cue, &cue.walker(&self.motion, SupportPlane::default(), shift, &self.tuning, &self.variety));
    }

    fn reset(&mut self, cue: &Cue<'_>, ground: &dyn Ground) {
        let Cue { input, figure, .. } = *cue;
        self.motion = Motion::new(input, figure.to_character.rotation, self.size, &self.tuning.motion);
        if self.is_full(input) && !self.motion.air.airborne {
            let sensor = Sensor {
                ground: Some(ground),
                space: &self.motion.space,
                tuning: &self.tuning.feet,
                log: self.traces.log(),
            };
            self.motion.start_under(hover(&sensor));
        }
        self.body.posture = Posture::default();
        self.reset_drives(cue);
        // A crouch goes by the animation, which has only now been seen.
        self.follow_posture(f32::INFINITY, cue);
        if self.body.posture.is_active {
            self.reset_drives(cue);
        }
        let tuning = &self.tuning;
        let drive = self.drives.drive(figure);
        let ground_for_feet = self.is_full(input).then_some(ground);
        let sensor =
            Sensor { ground: ground_for_feet, space: &self.motion.space, tuning: &tuning.feet, log: self.traces.log() };
        self.feet.reset(&sensor, figure, drive.intents, self.motion.air.airborne);
        self.body = Body::settled(self.body.posture, &self.motion, figure, &drive, &self.feet, &tuning.body);
        if !self.drag.is_empty() {
            self.drag.feel(f32::INFINITY, &sensor, &self.motion, drive.hips.facing, self.body.plane().ground);
        }
        self.started = true;
        self.set_targets(figure);
        self.find_carrier(ground);
        self.step_basic(f32::INFINITY, ground, figure);
        self.give_way(f32::INFINITY, figure);
    }

    fn step(&mut self, passage: &Passage, slice: u32, cue: &Cue<'_>, ground: &dyn Ground) {
        self.follow_posture(passage.dt, cue);
        let (dt, tuning, Cue { input, figure, .. }) = (passage.dt, &self.tuning, *cue);
        let leash = if self.is_staged() { tuning.motion.leash * input.leash } else { 0.0 };
        self.motion.step(passage, leash, &tuning.motion);
        let is_settled = self.drives.is_settled() && !self.feet.any_left_below();
        self.motion.schedule.decide(dt, self.body.plane().ground.gradient, is_settled);
        // A hitch is lived through blind. Nobody sees its steps, and probing for them would only prolong it.
        let is_blind = passage.is_hitch && self.is_full(input);
        let (full, space) = (self.is_full(input) && !is_blind, self.motion.space);
        let sensor =
            Sensor { ground: full.then_some(ground), space: &space, tuning: &tuning.feet, log: self.traces.log() };

        // With no ground underfoot the floor is wherever the root is, and only a jump leaves it.
        let footing = self.feet.ground_range();
        let rises = footing.1.is_finite() || self.motion.air.airborne;
        self.feet.stay_behind(self.motion.travel);
        self.body.stay_behind(if rises { self.motion.travel } else { level(self.motion.travel) });
        let air_sensor =
            Sensor { ground: (tuning.feet.mode != FeetMode::Off && !is_blind).then_some(ground), ..sensor };
        self.motion.air.update(
            dt,
            input.grounded,
            Sprung { value: level(self.motion.frame.to_root.linear), velocity: self.motion.raw_velocity },
            footing,
            tuning.motion.air_gap,
            &air_sensor,
        );

        self.motion.frame.look_for_walls(dt, self.motion.travel, &sensor);
        let motion = &self.motion;
        let footing_of = |leg| {
            let footing = self.feet.footing(leg);
            Footing { hover: footing.hover + self.knees.shortfall(leg), ..footing }
        };
        let walker = cue.walker(motion, self.body.plane(), self.body.posture.shift(), tuning, &self.variety);
        self.drives.step(cue, passage, slice, &walker, footing_of);
        let drive = self.drives.drive(figure);
        let height_at = |ahead: f32| self.body.height_at(&figure.trunk, &drive, ahead);
        let toward = input.look_at.map(|point| {
            let height = height_at(figure.trunk.head.z).value + figure.head_height;
            space.to_local(point) - (drive.hips.facing * figure.trunk.head).with_y(height)
        });
        self.feet.update(dt, &sensor, motion, figure, &drive, |leg| height_at(drive.stance.homes[leg].hip.z));
        self.body.feel(dt, &sensor, motion, &figure.trunk, &drive, &self.feet);
        self.body.update(dt, motion, figure, &drive, &self.feet, &tuning.body);
        if !self.drag.is_empty() && !is_blind {
            self.drag.feel(dt, &sensor, motion, drive.hips.facing, self.body.plane().ground);
        }
        self.body.update_head(dt, motion, &figure.trunk, toward, &tuning.body);
        self.looking = LOOKING.step(self.looking, f32::from(toward.is_some()), dt);
        self.looking *= f32::from(toward.is_some() || self.looking > LEAST_LOOK);

        if !is_blind {
            self.find_carrier(ground);
            if !self.motion.air.airborne {
                let height = footing.1.is_finite().then(|| self.body.plane().ground.height);
                self.motion.frame.keep_near(dt, height, level(self.motion.travel).length());
            }
        } else if slice == passage.slices {
            self.feet.reseat(&Sensor { ground: Some(ground), ..sensor });
        }
        self.set_targets(figure);
        self.step_basic(dt, ground, figure);
        self.give_way(dt, figure);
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
}
