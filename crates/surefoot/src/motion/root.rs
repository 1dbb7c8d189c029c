//! Follows the root from frame to frame.

use glam::{DVec3, Quat, Vec3, Vec3A};

use super::air::Air;
use super::forecast::Trend;
use super::frame::{BodyFrame, Movement};
use super::schedule::Schedule;
use super::ticks::MAX_PAUSE;
use super::wish::{Asked, Wish};
use super::{Input, Locomotion, Shift, Space, Surface, TravelDirection};
use crate::ground::Ground;
use crate::math::curve::Ramp;
use crate::math::{Ease, Frame, Spring, Sprung, WorldTransform, Yaw, level, rotation};
use crate::settings::MotionTuning;

/// After a frame longer than this there is nothing to carry on from, so the character starts afresh.
const LONGEST_FRAME: f32 = 1.0;
/// So it does after growing or shrinking by this factor at once.
const MOST_GROWTH: f32 = 1.25;
/// A frame is cut into slices no longer than this, so that no step begins and ends inside one.
const LONGEST_SLICE: f32 = 1.0 / 24.0;
/// While the velocity is changing by more than `STEADY`, slices are shorter, so that every frame rate sees it alike.
const CHANGING_SLICE: f32 = 1.0 / 36.0;
const STEADY: f32 = 0.1;
/// At a lower level of detail they may be this long: in a steady walk under `HURRYING`, and otherwise.
const COARSE_SLICE: (f32, f32) = (1.0 / 9.0, 1.0 / 14.0);
const HURRYING: f32 = 2.0;
/// A change of speed that a dash could make within one frame, and so no sign of a teleport.
const DASH_SPEED: f32 = 10.0;
/// A frame shorter than this is too short to tell a velocity by, and is put off until the next.
const MIN_FRAME: f32 = 2e-4;
/// A hitch is a frame of over this many true seconds, and over this many times as long as the one before.
const HITCH: f32 = 0.25;
const HITCH_FACTOR: f32 = 4.0;
/// A movement that is over in less than this is a nudge.
const NUDGE: f32 = 0.045;
/// A root this near to the space, in place and in radians, has not moved.
const ROUNDING: f32 = 4e-6;
/// A move is sudden over these speeds of the body against the root, or these accelerations of the root.
const SUDDEN_SLIP: Ramp = Ramp { from: 1.0, to: 3.0 };
const SUDDEN_ACCELERATION: Ramp = Ramp { from: 10.0, to: 26.0 };
/// It is heeded at once, and forgotten over a step or two.
const AGITATION: Ease = Ease::new(90.0, 3.0);
/// It makes for this much less than none, so that it does come to an end.
const CALMING: f32 = 0.01;
/// A body is wholly unsteady from this agitation on.
const UNSTEADY: f32 = 0.25;

/// The body's movement over what it stands on, in its [`Space`] and standard units.
#[derive(Clone, Debug)]
pub(crate) struct Motion {
    pub space: Space,
    /// What the space rides on.
    pub carrier: Surface,
    /// The way that the character faces, along the model's axes.
    forward: Vec3A,
    /// What the space was last levelled for.
    up: Vec3,
    /// The origin of the space is that of this frame.
    pub frame: BodyFrame,
    /// Seconds that have been put off, and the length of the last frame that was not.
    put_off: f32,
    last_frame: f32,
    /// The way the body faces, as an angle and as a turn.
    pub yaw: f32,
    pub facing: Yaw,
    /// The movement and the turn of the last slice.
    pub travel: Vec3,
    pub turn: f32,

    pub schedule: Schedule,
    pub(super) trend: Trend,
    /// The velocity of the last slice, unsmoothed.
    pub raw_velocity: Vec3,
    smoothed: Sprung<Vec3>,
    /// Level, and smoothed with half the lag of the spring: the most that can be undone without overshoot.
    pub velocity: Vec3,
    pub(super) speed: f32,
    pub yaw_rate: Sprung<f32>,
    /// From 0 to 1: how suddenly the root has lately started, stopped or changed its way.
    pub agitation: f32,
    pub(super) wish: Wish,
    /// Seconds from the start of this movement or turn to its latest part, and since.
    moving_for: f32,
    paused_for: f32,
    pub air: Air,

    pub sprint: bool,
    /// Whether the player asks to move, where the host says.
    driven: bool,
    heading: TravelDirection,
}

pub(crate) struct SpaceChange {
    pub before: Space,
    /// How it was tipped, to keep it level.
    pub tipped: Option<Shift>,
}

/// One frame's movement, to be lived through in slices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage {
    pub slices: u32,
    /// For each slice.
    pub dt: f32,
    /// That of the root, and of a smooth one in its place.
    root: Movement,
    smooth: Movement,
    told_velocity: Option<Vec3>,
    asked: Asked,
    /// Whether it is a long frame among short ones.
    pub is_hitch: bool,
}

impl Motion {
    /// Starts afresh. `size` is the leg's length in the world over the standard one.
    pub fn new(input: &Input<'_>, to_character: Quat, size: f32, tuning: &MotionTuning) -> Self {
        let rotation = input.root.orientation() * to_character.as_dquat().conjugate();
        let mut motion = Self {
            space: Space::new(DVec3::ZERO, rotation, size).levelled(input.up),
            carrier: Surface::FIXED,
            forward: to_character.conjugate() * Vec3A::Z,
            up: input.up,
            schedule: Schedule::default(),
            trend: Trend::default(),
            frame: BodyFrame::default(),
            put_off: 0.0,

            yaw: 0.0,
            facing: Yaw::default(),
            travel: Vec3::ZERO,
            turn: 0.0,
            raw_velocity: Vec3::ZERO,
            smoothed: Sprung::default(),
            velocity: Vec3::ZERO,
            speed: 0.0,
            yaw_rate: Sprung::default(),

            agitation: 0.0,
            wish: Wish::default(),
            last_frame: f32::INFINITY,
            moving_for: 0.0,
            paused_for: 0.0,
            air: Air::starting(input.grounded == Some(false)),
            sprint: input.sprint,
            driven: true,
            heading: TravelDirection::Forward,
        };
        motion.space.origin = ground_point(&motion.space, &input.root, tuning);
        motion.smoothed.value = motion.told_velocity(input).unwrap_or_default();
        motion.set_velocity(motion.smoothed.value);
        motion.frame = BodyFrame::moving(motion.velocity);
        motion.trend = Trend::of(&motion);
        motion
    }

    /// Moves the space with its carrier, keeps it level, and gives it this `size` unless that is a leap.
    #[inline]
    pub fn carry(&mut self, up: Vec3, size: f32, ground: &dyn Ground) -> Option<SpaceChange> {
        let moved = self.carrier.follow(ground);
        let changes = moved.is_some() || up != self.up || size != self.space.size;
        (changes && self.can_grow_to(size)).then(|| {
            let carried = self.space.carried(moved);
            let before = std::mem::replace(&mut self.space, carried.levelled(up));
            (self.space.size, self.up) = (size, up);
            SpaceChange { before, tipped: carried.shift_to(&self.space) }
        })
    }

    fn can_grow_to(&self, size: f32) -> bool {
        (1.0 / MOST_GROWTH..MOST_GROWTH).contains(&(size / self.space.size))
    }

    /// Measures the frame, once the space has been [carried](Self::carry). `None` means a teleport or a long gap.
    /// A frame that `is_coarse` is cut into fewer slices.
    pub fn begin(
        &mut self,
        dt: f32,
        is_coarse: bool,
        input: &Input<'_>,
        size: f32,
        tuning: &MotionTuning,
    ) -> Option<Passage> {
        if !self.can_grow_to(size) {
            return None;
        }
        let dt = if dt > 0.0 { dt / self.space.tempo() + std::mem::take(&mut self.put_off) } else { 0.0 };
        let (travel, turn) = self.offset_to(&input.root, tuning);
        let surprise = (travel - self.smoothed.value * dt).length();
        if input.reset || dt > LONGEST_FRAME || surprise > tuning.teleport_distance + DASH_SPEED * dt {
            return None;
        }
        if std::mem::replace(&mut self.sprint, input.sprint) != input.sprint {
            self.schedule.disturb();
        }
        self.driven = input.acceleration.is_none_or(|asked| asked != Vec3::ZERO);
        let steady = level(travel - self.smoothed.value * dt).length() < STEADY * dt;
        let longest = match (is_coarse, steady) {
            (true, true) if self.speed < HURRYING => COARSE_SLICE.0,
            (true, _) => COARSE_SLICE.1,
            (false, true) => LONGEST_SLICE,
            (false, false) => CHANGING_SLICE,
        };
        let slices = match dt {
            ..MIN_FRAME => 0.0,
            _ if dt <= longest => 1.0,
            _ => (dt / longest).ceil(),
        };
        let root = Movement { linear: travel, angular: turn };
        let is_hitch = !is_coarse && dt * self.space.tempo() > HITCH && dt > HITCH_FACTOR * self.last_frame;
        let mut smooth = root;
        if slices > 0.0 {
            (smooth, self.last_frame) = (self.frame.observe(dt, root), dt);
        } else {
            self.put_off += dt;
        }
        let share = slices.max(1.0).recip();
        Some(Passage {
            slices: slices as u32,
            dt: dt * share,
            root: root.times(share),
            smooth: smooth.times(share),
            told_velocity: self.told_velocity(input),
            asked: Asked::of(input, &self.space),
            is_hitch,
        })
    }

    /// Lives through one slice of the passage.
    pub fn step(&mut self, passage: &Passage, leash: f32, tuning: &MotionTuning) {
        let spring = Spring::critical(tuning.smoothing);
        let step = spring.over(passage.dt);
        let (own, rate) = (self.frame.follow(passage.dt, passage.root, passage.smooth, leash), self.frame.root_rate());
        self.space.origin = self.space.to_world(own.linear);
        self.yaw = rotation::wrapped(self.yaw + own.angular);
        (self.travel, self.turn, self.facing) = (own.linear, own.angular, Yaw::new(self.yaw));
        self.raw_velocity = passage.told_velocity.unwrap_or(rate.linear);
        let moves = level(self.raw_velocity).length() > tuning.move_speed || rate.angular != 0.0;
        self.paused_for += passage.dt;
        if self.paused_for > MAX_PAUSE + passage.dt {
            (self.moving_for, self.paused_for) = (0.0, passage.dt);
        }
        if moves {
            let paused = std::mem::take(&mut self.paused_for);
            self.moving_for =
                if self.moving_for > 0.0 { (self.moving_for + paused).min(LONGEST_FRAME) } else { passage.dt };
        }

        self.smoothed.follow(&step, self.raw_velocity);
        self.set_velocity(self.smoothed.ahead(0.5 * spring.lag()));
        self.yaw_rate.follow(&step, self.turn / passage.dt);
        let sudden = SUDDEN_SLIP
            .at((self.frame.place.slip() + self.frame.shove.offset.velocity).length())
            .max(SUDDEN_ACCELERATION.at(self.acceleration().length()));
        self.agitation = AGITATION.step(self.agitation, sudden - CALMING * (1.0 - sudden), passage.dt).max(0.0);
        self.wish.follow_velocity(passage.dt, passage.asked.velocity, level(rate.linear), self.acceleration());
        self.wish.follow_facing(passage.dt, passage.asked.yaw, self.yaw + self.frame.to_root.angular, rate.angular);
        self.trend = Trend::of(self);
        let is_calm = self.agitation == 0.0
            && !(self.air.airborne || self.frame.shove.is_active)
            && self.wish.is_met()
            && self.frame.wall().is_none();
        self.schedule.watch(passage.dt, (self.facing.inverse() * rate.linear).with_y(rate.angular), is_calm);
        if !self.schedule.is_steady() && self.should_move(tuning) {
            self.heading = self.heading.following(self.direction());
        }
    }

    /// Starts with the space `depth` under the root.
    pub fn start_under(&mut self, depth: f32) {
        (self.space.origin, self.frame.to_root.linear.y) = (self.space.to_world(Vec3::NEG_Y * depth), depth);
    }

    /// Level and unsmoothed.
    #[inline]
    pub fn root_speed(&self) -> f32 {
        level(self.frame.root_rate().linear).length()
    }

    /// From 0 to 1. It stays at 1 until the agitation has all but worn off, about two steps after a sudden move.
    #[inline]
    pub fn unsteadiness(&self) -> f32 {
        (self.agitation / UNSTEADY).min(1.0)
    }

    /// How far a root has moved and turned since it was last seen.
    pub fn offset_to(&self, root: &WorldTransform, tuning: &MotionTuning) -> (Vec3, f32) {
        let facing = self.space.direction_to_local((Quat::from_array(root.rotation) * self.forward).into());
        let turn = if level(facing).length_squared() > 1e-6 {
            rotation::wrapped(rotation::yaw_of(facing) - self.yaw - self.frame.to_root.angular)
        } else {
            0.0
        };
        (self.space.to_local(ground_point(&self.space, root, tuning)) - self.frame.to_root.linear, turn)
    }

    /// As [`Self::offset_to`], less what is only rounding, so that a root that has not moved gives the bits of an update.
    pub fn moved_to(&self, root: &WorldTransform, tuning: &MotionTuning) -> (Vec3, f32) {
        let (travel, turn) = self.offset_to(root, tuning);
        if travel.length().max(turn.abs()) < ROUNDING { Default::default() } else { (travel, turn) }
    }

    /// The frame in the space of a model whose transform is `root`; `scale` is standard units for each of its own.
    pub fn model_frame(&self, root: &WorldTransform, scale: f32) -> Frame {
        let rotation = self.space.rotation_to_local(Quat::from_array(root.rotation));
        Frame { position: self.space.to_local(root.position.into()), rotation, scale }
    }

    /// Seconds since the movement proved to be more than a nudge; negative until then.
    pub fn under_way(&self) -> f32 {
        self.moving_for - NUDGE
    }

    #[inline]
    pub fn speed(&self) -> f32 {
        self.speed
    }

    pub fn smoothed_velocity(&self) -> Vec3 {
        self.smoothed.value
    }

    /// The upward speed, as far as it is steady: a hop up a stair and a fall that has just ended count for little.
    pub fn climb(&self) -> f32 {
        self.smoothed.value.y.clamp(self.raw_velocity.y.min(0.0), self.raw_velocity.y.max(0.0))
    }

    /// Level and smoothed.
    pub fn acceleration(&self) -> Vec3 {
        level(self.smoothed.velocity)
    }

    pub fn locomotion(&self, tuning: &MotionTuning) -> Locomotion {
        let (tempo, should_move) = (self.space.tempo(), self.should_move(tuning));
        Locomotion {
            velocity: (self.space.direction_to_world(self.smoothed.value) * tempo).into(),
            ground_speed: level(self.smoothed.value).length() * tempo,
            direction: self.direction(),
            travel: self.heading,
            should_move,
            is_falling: self.air.airborne,
            is_sprinting: self.sprint && should_move,
        }
    }

    fn set_velocity(&mut self, velocity: Vec3) {
        (self.velocity, self.speed) = (level(velocity), level(velocity).length());
    }

    fn should_move(&self, tuning: &MotionTuning) -> bool {
        self.driven && level(self.smoothed.value).length() > tuning.move_speed
    }

    fn direction(&self) -> f32 {
        super::direction::from_own(Yaw::new(-self.yaw - self.frame.to_root.angular) * self.smoothed.value)
    }

    fn told_velocity(&self, input: &Input<'_>) -> Option<Vec3> {
        input.velocity.map(|velocity| self.space.direction_to_local(velocity) / self.space.tempo())
    }
}

fn ground_point(space: &Space, root: &WorldTransform, tuning: &MotionTuning) -> DVec3 {
    let (position, height) = (DVec3::from(root.position), tuning.root_height * space.size);
    if height == 0.0 { position } else { position - space.direction_to_world(Vec3::Y * height).as_dvec3() }
}
