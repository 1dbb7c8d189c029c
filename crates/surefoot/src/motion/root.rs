//! Follows the root from frame to frame, and says where it is going.

use std::f32::consts::PI;

use glam::{DQuat, DVec3, Quat, Vec3};

use super::air::Air;
use super::leash::{Leash, PLACE};
use super::ticks::{MAX_PAUSE, Ticks};
use super::{Input, Locomotion, Space, Surface, TravelDirection};
use crate::ground::Ground;
use crate::math::curve::smoothstep;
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
/// A forecast expects speeding up to end almost at once, and braking to go on for a while.
const SPEEDING_LASTS: f32 = 0.06;
const BRAKING_LASTS: f32 = 0.22;
/// The sharpest curve that a forecast follows, in radians over its whole length.
const MOST_CURVE: f32 = 0.9;
/// A change of direction with no turn of the root is expected to last this long.
const SWERVE_LASTS: f32 = 0.15;
/// Where the square of the speed is under this, a push from the side curves the path less, not more.
const LEAST_CURVING: f32 = 0.5;

/// The body may face this many radians away from the root for each unit of `motion.leash`, and never more than a half turn.
const TURNING_LEASH: f32 = 15.0;
/// A root may ride this far over the ground. One that is within the second of it is as good as on it.
pub(crate) const MAX_HOVER: f32 = 0.65;
pub(crate) const NEAR_GROUND: f32 = 0.15;
/// A frame shorter than this is too short to tell a velocity by, and is put off until the next.
const MIN_FRAME: f32 = 2e-4;
/// A movement that is over in less than this is a nudge.
const NUDGE: f32 = 0.045;
/// A root this near to the space, in place and in radians, has not moved.
const ROUNDING: f32 = 4e-6;
/// A reversal is heeded at once, and forgotten over a step or two.
const ERRATIC: Ease = Ease::new(90.0, 3.0);

/// The root's movement over what it stands on, in its [`Space`] and standard units.
#[derive(Clone, Debug)]
pub(crate) struct Motion {
    pub space: Space,
    /// What the space rides on.
    pub carrier: Surface,
    /// From the model's axes to the character's.
    to_character: Quat,
    /// The root as it was last seen.
    root: Movement,
    ticks: Ticks,
    turn_ticks: Ticks,
    /// How the body follows it. The second holds an angle in its X.
    place: Leash,
    turning: super::turning::Turning,
    leash: f32,
    /// Seconds that have been put off.
    put_off: f32,
    /// The way the body faces, as an angle and as a turn.
    pub yaw: f32,
    pub facing: Yaw,
    /// The movement and the turn of the last slice.
    pub travel: Vec3,
    pub turn: f32,

    /// How much farther under the root the space is about to go.
    sinking: f32,
    /// How the space was tipped in this frame, to keep it level.
    pub tipped: Option<super::Shift>,
    /// The velocity of the last slice, unsmoothed.
    pub raw_velocity: Vec3,
    smoothed: Sprung<Vec3>,
    /// Level, and smoothed with half the lag of the spring: the most that can be undone without overshoot.
    pub velocity: Vec3,
    speed: f32,
    pub yaw_rate: Sprung<f32>,
    /// From 0 to 1: how abruptly the root has lately reversed, and so how little a forecast is worth.
    pub erratic: f32,
    pub agitation: f32,
    wish: super::wish::Wish,
    last_frame: f32,
    /// Seconds from the start of this movement or turn to its latest part, and since.
    moving_for: f32,
    paused_for: f32,
    pub air: Air,
    lookout: super::wall::Lookout,
    pub sprint: bool,
    /// Whether the player asks to move, where the host says.
    driven: bool,
    heading: TravelDirection,
}

/// One frame's movement, to be lived through in slices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage {
    pub slices: u32,
    /// For each slice.
    pub dt: f32,
    /// That of the root, and of a smooth one in its place.
    root: Movement,
    steady: Movement,
    told_velocity: Option<Vec3>,
    asked: super::wish::Asked,
    /// Whether it is a long frame among short ones.
    pub is_hitch: bool,
}

impl Motion {
    /// Starts afresh. `size` is the leg's length in the world over the standard one.
    pub fn new(input: &Input<'_>, to_character: Quat, size: f32, tuning: &MotionTuning) -> Self {
        let rotation = input.root.orientation() * to_character.as_dquat().conjugate();
        let mut motion = Self {
            space: Space { origin: DVec3::ZERO, rotation: DQuat::normalize(rotation), size }.levelled(input.up),
            carrier: Surface::FIXED,
            to_character,
            root: Movement::default(),
            ticks: Ticks::default(),
            turn_ticks: Ticks::default(),
            place: Leash::default(),
            turning: Default::default(),
            leash: tuning.leash,
            put_off: 0.0,
            lookout: Default::default(),

            sinking: 0.0,
            tipped: None,
            yaw: 0.0,
            facing: Yaw::default(),
            travel: Vec3::ZERO,
            turn: 0.0,
            raw_velocity: Vec3::ZERO,
            smoothed: Sprung::default(),
            velocity: Vec3::ZERO,
            speed: 0.0,
            yaw_rate: Sprung::default(),
            erratic: 0.0,
            agitation: 0.0,
            wish: Default::default(),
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
        motion.place = Leash::moving(motion.velocity);
        motion
    }

    /// Moves the space with its carrier, and measures the frame in it. `None` means a teleport or a long gap.
    /// A frame that `is_coarse` is cut into fewer slices.
    pub fn begin(
        &mut self,
        dt: f32,
        is_coarse: bool,
        input: &Input<'_>,
        size: f32,
        ground: &dyn Ground,
        tuning: &MotionTuning,
    ) -> Option<Passage> {
        if !(1.0 / MOST_GROWTH..MOST_GROWTH).contains(&(size / self.space.size)) {
            return None;
        }
        self.tipped = None;
        if dt > 0.0 {
            let carried = self.space.carried(self.carrier.follow(ground));
            self.space = Space { size, ..carried.levelled(input.up) };
            self.tipped = carried.shift_to(&self.space);
        }
        let dt = if dt > 0.0 { dt / self.space.tempo() + std::mem::take(&mut self.put_off) } else { 0.0 };
        let (travel, turn) = self.offset_to(&input.root, tuning);
        let surprise = (travel - self.smoothed.value * dt).length();
        if input.reset || dt > LONGEST_FRAME || surprise > tuning.teleport_distance + DASH_SPEED * dt {
            return None;
        }
        self.sprint = input.sprint;
        self.driven = input.acceleration.is_none_or(|asked| asked != Vec3::ZERO);
        let steady = level(travel - self.smoothed.value * dt).length() < STEADY * dt;
        let longest = match (is_coarse, steady) {
            (true, true) if self.speed < HURRYING => COARSE_SLICE.0,
            (true, _) => COARSE_SLICE.1,
            (false, true) => LONGEST_SLICE,
            (false, false) => CHANGING_SLICE,
        };
        let slices = if dt < MIN_FRAME { 0.0 } else { (dt / longest).ceil() };
        let root = Movement { linear: travel, angular: turn };
        let mut steady = root;
        let is_hitch = !is_coarse && dt * self.space.tempo() > 0.25 && dt > 4.0 * self.last_frame;
        if slices > 0.0 {
            self.last_frame = dt;
            steady = Movement {
                linear: self.ticks.observe(dt, travel),
                angular: self.turn_ticks.observe(dt, Vec3::X * turn).x,
            };
        } else {
            self.put_off += dt;
        }
        let share = slices.max(1.0).recip();
        Some(Passage {
            slices: slices as u32,
            dt: dt * share,
            root: root.times(share),
            steady: steady.times(share),
            told_velocity: self.told_velocity(input),
            asked: super::wish::Asked {
                velocity: input
                    .wished_velocity
                    .map(|wish| level(self.space.direction_to_local(wish)) / self.space.tempo()),
                yaw: input
                    .wished_facing
                    .map(|wish| level(self.space.direction_to_local(wish)))
                    .filter(|&wish| wish != Vec3::ZERO)
                    .map(rotation::yaw_of),
            },
            is_hitch,
        })
    }

    /// Lives through one slice of the passage.
    pub fn step(&mut self, passage: &Passage, leash: f32, tuning: &MotionTuning) {
        let spring = Spring::critical(tuning.smoothing);
        let step = spring.over(passage.dt);
        let leash = if self.place.offset == Vec3::ZERO && self.turning.offset == 0.0 {
            leash
        } else {
            leash.max(self.leash - 2.0 * passage.dt)
        };
        self.follow(passage, leash);
        self.raw_velocity = passage.told_velocity.unwrap_or(self.ticks.rate);
        let moves = level(self.raw_velocity).length() > tuning.move_speed || self.turn_ticks.rate.x != 0.0;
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
        let slip = (self.place.velocity - level(self.ticks.rate)).length();
        let sudden = smoothstep(1.0, 3.0, slip).max(smoothstep(10.0, 26.0, self.acceleration().length()));
        self.erratic = ERRATIC.step(self.erratic, sudden, passage.dt);
        self.agitation = (4.0 * self.erratic).min(1.0);
        self.wish.follow_velocity(passage.dt, passage.asked.velocity, level(self.ticks.rate), self.acceleration());
        self.wish.follow_facing(passage.dt, passage.asked.yaw, self.yaw + self.root.angular, self.turn_ticks.rate.x);
        if self.should_move(tuning) {
            self.heading = self.heading.following(self.direction());
        }
    }

    /// Moves the body, and the space with it.
    fn follow(&mut self, &Passage { dt, root, steady, .. }: &Passage, leash: f32) {
        let (rate, turning_leash) = (self.ticks.rate, (TURNING_LEASH * leash).min(1.25 * PI));

        let mut travel = self.place.follow(dt, level(steady.linear), level(rate), leash, &PLACE);
        if let Some(wall) = self.wall() {
            let room = wall.gap(travel) - super::wall::CONTROLLER_RADIUS.min(wall.gap(travel - self.place.offset));
            travel += self.place.stop_short(dt, wall.normal, room, leash);
        }
        let turn = self.turning.follow(dt, steady.angular, self.turn_ticks.rate.x, turning_leash);
        (self.travel, self.turn) = if leash > 0.0 {
            (travel, turn)
        } else {
            (level(self.root.linear + root.linear), self.root.angular + root.angular)
        };
        (self.travel.y, self.leash) = (root.linear.y - std::mem::take(&mut self.sinking), leash);

        self.root.linear += root.linear - self.travel;
        self.root.angular += root.angular - self.turn;
        self.space.origin = self.space.to_world(self.travel);
        self.yaw = rotation::wrapped(self.yaw + self.turn);
        self.facing = Yaw::new(self.yaw);
    }

    /// Starts with the space `depth` under the root.
    pub fn start_under(&mut self, depth: f32) {
        (self.space.origin, self.root.linear.y) = (self.space.to_world(Vec3::NEG_Y * depth), depth);
    }

    /// Keeps the space near the ground under a root that rides above it, as on a navigation mesh. That ground is at
    /// `height`, if there is any. A root that goes straight up is climbing, and takes the body along.
    pub fn keep_near(&mut self, dt: f32, height: Option<f32>) {
        let (hover, most) = (self.root.linear.y, level(self.travel).length());
        self.sinking = match height {
            _ if self.air.airborne => 0.0,
            Some(height) => (-height - NEAR_GROUND).clamp(0.0, most) - height.max(0.0),
            None => -dt,
        }
        .clamp(-hover, (MAX_HOVER - hover).max(0.0));
    }

    pub fn root_speed(&self) -> f32 {
        level(self.ticks.rate).length()
    }

    pub fn look_for_walls(&mut self, dt: f32, sensor: &super::Sensor<'_>) {
        self.lookout.update(dt, self.travel, level(self.ticks.rate), sensor);
    }

    /// One that the root has not passed through.
    pub fn wall(&self) -> Option<super::Wall> {
        self.lookout.wall.filter(|wall| wall.gap(self.to_root().0) > 0.0)
    }

    /// How far the body has still to turn.
    pub fn turn_to_come(&self) -> f32 {
        self.wish.turn - self.turning.offset
    }

    /// The acceleration that the body braces for: the root's own, and a start on what the player asks.
    pub fn push(&self) -> Vec3 {
        self.acceleration() + self.wish.change.unwrap_or_default().clamp_length_max(1.5) * 3.0
    }

    /// From the root as the host gave it to the body, and the turn from the one's facing to the other's.
    pub fn offset(&self) -> (Vec3, f32) {
        (-self.root.linear, -self.root.angular)
    }

    pub fn is_stuttering(&self) -> bool {
        self.ticks.is_stuttering()
    }

    /// The body's own level velocity.
    pub fn body_velocity(&self) -> Vec3 {
        self.place.velocity
    }

    /// From the body to the root that it follows, and the turn from the one's facing to the other's.
    pub fn to_root(&self) -> (Vec3, f32) {
        (-self.place.offset, -self.turning.offset)
    }

    /// How far a root has moved and turned since it was last seen.
    pub fn offset_to(&self, root: &WorldTransform, tuning: &MotionTuning) -> (Vec3, f32) {
        let facing = self.rotation_of(root) * self.to_character.conjugate() * Vec3::Z;
        let turn = if level(facing).length() > 1e-3 {
            rotation::wrapped(rotation::yaw_of(facing) - self.yaw - self.root.angular)
        } else {
            0.0
        };
        (self.space.to_local(ground_point(&self.space, root, tuning)) - self.root.linear, turn)
    }

    /// As [`Self::offset_to`], less what is only rounding, so that a root that has not moved gives the bits of an update.
    pub fn moved_to(&self, root: &WorldTransform, tuning: &MotionTuning) -> (Vec3, f32) {
        let (travel, turn) = self.offset_to(root, tuning);
        if travel.length().max(turn.abs()) < ROUNDING { Default::default() } else { (travel, turn) }
    }

    /// The frame in the space of a model whose transform is `root`; `scale` is standard units for each of its own.
    pub fn model_frame(&self, root: &WorldTransform, scale: f32) -> Frame {
        Frame { position: self.space.to_local(root.position.into()), rotation: self.rotation_of(root), scale }
    }

    fn rotation_of(&self, root: &WorldTransform) -> Quat {
        rotation::normalized(self.space.rotation.as_quat().conjugate() * Quat::from_array(root.rotation))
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

    /// The body's level displacement and velocity in `seconds`, if the root goes on as it is going.
    #[inline]
    pub fn forecast(&self, seconds: f32) -> (Vec3, Vec3) {
        let ((travel, velocity), closing) =
            (self.root_forecast(seconds), self.place.closing(seconds, self.leash, &PLACE));
        // The smoothed velocity is late for a sudden change, which is the very time that it matters.
        let (now, sudden) = (level(self.ticks.rate), self.erratic);
        let (travel, velocity) = match self.wish.after(seconds) {
            Some((travel, change)) => (now * seconds + travel, now + change),
            None => (travel.lerp(now * seconds, sudden), velocity.lerp(now, sudden)),
        };
        let (travel, velocity) = (travel + closing.value, velocity + closing.velocity);
        let Some(wall) = self.wall() else { return (travel, velocity) };
        let push = wall.push(travel, super::wall::CONTROLLER_RADIUS.min(wall.gap(self.to_root().0)));
        (travel + push, velocity - wall.normal * velocity.dot(wall.normal).min(0.0) * (push.length() * 5.0).min(1.0))
    }

    /// The turn from the body's facing to the root's, as the host gave it.
    pub fn root_turn(&self) -> f32 {
        self.root.angular
    }

    #[inline]
    fn root_forecast(&self, seconds: f32) -> (Vec3, Vec3) {
        if self.speed == 0.0 {
            return (Vec3::ZERO, Vec3::ZERO);
        }
        let (along, speed, acceleration) = (level(self.velocity / self.speed), self.speed, self.acceleration());
        let gain = acceleration.dot(along);
        let lasts = if gain < 0.0 { BRAKING_LASTS.min(speed / -gain) } else { SPEEDING_LASTS }.min(seconds);
        let distance = speed * seconds + gain * lasts * (seconds - 0.5 * lasts);
        let curving = along.cross(acceleration).y * speed / (speed * speed).max(LEAST_CURVING);
        // A player who turns does so for long; one who changes direction without turning is done in a moment.
        let steady = self.yaw_rate.value.clamp(curving.min(0.0), curving.max(0.0));
        let curve = (steady * seconds + (curving - steady) * seconds.min(SWERVE_LASTS)).clamp(-MOST_CURVE, MOST_CURVE);
        let half_turn = Yaw::new(0.5 * curve);
        let chord = half_turn * along;
        // The chord of an arc is shorter than it by about a 24th of the square of its angle.
        (chord * distance * (1.0 - curve * curve / 24.0), half_turn * chord * (speed + gain * lasts))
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
        super::direction::from_own(Yaw::new(-self.yaw - self.root.angular) * self.smoothed.value)
    }

    fn told_velocity(&self, input: &Input<'_>) -> Option<Vec3> {
        input.velocity.map(|velocity| self.space.direction_to_local(velocity) / self.space.tempo())
    }
}

fn ground_point(space: &Space, root: &WorldTransform, tuning: &MotionTuning) -> DVec3 {
    let (position, height) = (DVec3::from(root.position), tuning.root_height * space.size);
    if height == 0.0 { position } else { position - space.rotation * DVec3::Y * f64::from(height) }
}

/// A move and a turn.
#[derive(Clone, Copy, Debug, Default)]
struct Movement {
    linear: Vec3,
    angular: f32,
}

impl Movement {
    fn times(self, factor: f32) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}
