//! One foot's life: planted, swinging, flying with the body, and dropping back to the ground.

use glam::Vec3;

use super::FootstepKind;
use super::aim::{Aim, LAST_CHANGE};
use super::base::Base;
use super::clearance::Clearance;
use super::fit::fit;
use super::foothold::{Foothold, Overhangs, rise};
use super::lock::Lock;
use super::roll::Roll;
use super::survey::{ROOM_BESIDE, Surveyor};
use super::swing::Swing;
use crate::gait::{Act, Footing, Intent, Spot, Step};
use crate::math::curve::{mix, smoothstep};
use crate::math::{Spring, Sprung, level, rotation};
use crate::motion::{Motion, Sensor, Shift};
use crate::rig::Limb;

/// A foothold belongs to the root's level while it is within this height of it, and this slope.
const MOST_FROM_ROOT: f32 = 0.33;
const STEEPEST: f32 = 1.1;
/// A flying foot's spring, in hertz for each unit of `feet.fade_out`, and at the least.
const FLIGHT_FREQUENCY: (f32, f32) = (0.27, 1.0);
/// A foot that is still in the air when the body lands comes down at this speed, within these times over `feet.fade_in`.
const DROP_SPEED: f32 = 1.5;
const DROP_TIMES: (f32, f32) = (0.75, 3.5);
/// Over even ground, and where it might meet a riser.
const ROOM_ASIDE: (f32, f32) = (0.25, ROOM_BESIDE);
/// The height that the heel of a foot that lands toes first is sure to have.
const RAISED_HEEL: f32 = 0.03;
/// A flying foot is kept out of the ground while the root is this near to it, and for this long after it leaves.
const NEAR_GROUND: f32 = 0.45;
const TAKING_OFF: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub(super) enum State {
    Planted(Lock),
    Swinging(Swing),
    /// It has flown for this many seconds.
    Flying(f32),
    /// It lands in this many seconds.
    Dropping(f32),
}

/// What a foot's update needs to know.
pub(super) struct Setting<'a> {
    pub dt: f32,
    pub sensor: &'a Sensor<'a>,
    pub motion: &'a Motion,
    pub limb: &'a Limb,
    pub intent: &'a Intent,
    /// Where the other foot stands or will land, and the slope of its step.
    pub partner: (Vec3, f32),
    pub hips_yaw: f32,
    pub hips_height: Sprung<f32>,
    pub run: f32,
}

/// A lift or a touchdown: its foothold, and how long before the end of the slice it came.
pub(super) type Contact = (FootstepKind, Foothold, f32);

#[derive(Clone, Debug)]
pub(crate) struct Foot {
    pub(super) state: State,
    /// Where it stands or will land.
    pub hold: Foothold,
    pub(super) aim: Aim,
    pub(super) base: Base,
    pub(super) roll: Roll,
    /// Where it last stood, and how far above the other foot its next foothold is.
    pub(super) from: Vec3,
    /// Whether that was real ground.
    left_ground: bool,
    pub(super) left_overhangs: Overhangs,
    pub(super) climb: f32,
    /// How far it leaves its path to pass the other foot, and how far it may.
    pub(super) aside: Sprung<f32>,
    pub(super) room_aside: f32,
    /// The slope of its own latest step.
    pub(super) slope: f32,
    /// The other foot's place and slope, as they were when this one lifted.
    partner: (Vec3, f32),
    pub(super) pace: f32,
    pub weight: f32,
}

impl Foot {
    pub(super) fn on(hold: Foothold, asked: Spot) -> Self {
        Self {
            state: State::Planted(Lock::default()),
            hold,
            aim: Aim::at(asked),
            base: Base::on(&hold),
            roll: Roll::default(),
            from: hold.spot.position,
            left_overhangs: hold.overhangs,
            climb: 0.0,
            aside: Sprung::default(),
            left_ground: false,
            room_aside: ROOM_ASIDE.0,
            slope: 0.0,
            partner: (Vec3::ZERO, 0.0),
            pace: 1.0,
            weight: 1.0,
        }
    }

    pub fn footing(&self) -> Footing {
        Footing { spot: self.hold.spot, asked: self.aim.spot.position, slope: self.partner.1, pace: self.pace }
    }

    pub fn is_planted(&self) -> bool {
        matches!(self.state, State::Planted(_))
    }

    pub(super) fn shift(&mut self, shift: &Shift) {
        self.hold.shift(shift);
        self.base.shift(shift);
        (self.from, self.partner.0) = (shift.point(self.from), shift.point(self.partner.0));
        self.aim.spot = Spot { position: shift.point(self.aim.spot.position), yaw: shift.yaw(self.aim.spot.yaw) };
    }

    /// The root has moved by `travel`. What is not on real ground keeps level with it.
    pub(super) fn stay_behind(&mut self, travel: Vec3) {
        let holds = self.hold.surface.is_some();
        let base_stays = holds
            || match self.state {
                State::Flying(_) => true,
                State::Swinging(_) => self.left_ground,
                _ => false,
            };
        let left_by = |stays: bool| if stays { travel } else { level(travel) };
        self.base.move_to(self.base.position() - left_by(base_stays));
        self.from -= left_by(base_stays);
        self.partner.0 -= left_by(base_stays);
        self.hold.spot.position -= left_by(holds);
        self.aim.spot.position -= left_by(holds);
    }

    pub(super) fn update(&mut self, setting: &Setting<'_>) -> Option<Contact> {
        self.pace = 1.0;
        let on_ground = self.hold.surface.is_some();
        let unfelt = setting.sensor.ground.is_none()
            && (on_ground || (self.hold.spot.position.y != 0.0 && !setting.motion.air.airborne));
        if unfelt || (on_ground && self.is_adrift(setting)) {
            self.come_level();
        }
        let lifts = self.is_planted() && !matches!(setting.intent.act, Act::Stand { .. });
        let lifted_from = self.hold;
        if !matches!(self.state, State::Swinging(_)) {
            self.partner = setting.partner;
        }
        let contact = match setting.intent.act {
            Act::Stand { seconds, .. } => self.stand(setting).then_some((FootstepKind::Touchdown, self.hold, seconds)),
            Act::Swing(step) => {
                self.swing(setting, &step);
                lifts.then_some((FootstepKind::Lift, lifted_from, step.seconds))
            }
            Act::Fly(spot) => {
                self.fly(setting, spot);
                lifts.then_some((FootstepKind::Lift, lifted_from, 0.0))
            }
        };
        self.roll_on(setting);
        contact
    }

    /// Whether the root has left the level of the foothold, as on a ladder or a ledge that it was snapped on to.
    fn is_adrift(&self, setting: &Setting<'_>) -> bool {
        let (position, most) = (self.hold.spot.position, setting.sensor.tuning.max_drop.max(MOST_FROM_ROOT));
        !setting.motion.air.airborne && position.y.abs() > most + STEEPEST * level(position).length()
    }

    /// Gives up its foothold for one level with the root, from which it will look for the ground again.
    fn come_level(&mut self) {
        self.hold = Foothold::level_with_root(self.hold.spot);
        (self.from.y, self.left_ground, self.aim.even, self.climb, self.slope) = (0.0, false, false, 0.0, 0.0);
    }

    /// Starts in the air, with no lift to report.
    pub(super) fn start_flying(&mut self) {
        self.come_level();
        (self.state, self.base) = (State::Flying(TAKING_OFF), Base::on(&self.hold));
    }

    /// Returns whether it has just touched down.
    fn stand(&mut self, setting: &Setting<'_>) -> bool {
        if matches!(self.state, State::Flying(_)) {
            let fade_in = setting.sensor.tuning.fade_in.max(DROP_TIMES.1);
            let seconds = ((self.base.height.value + self.roll.flourish.y) / DROP_SPEED)
                .clamp(DROP_TIMES.0 / fade_in, DROP_TIMES.1 / fade_in);
            let position = level(self.base.path.point.ahead(0.5 * seconds));
            self.aim = Aim::at(Spot { position, ..self.base.spot() });
            self.hold = fit(setting.sensor, &setting.limb.shape, self.aim.spot, true);
            self.base.height.velocity = 0.0;
            (self.state, self.climb) = (State::Dropping(seconds), 0.0);
        }
        match &mut self.state {
            State::Planted(lock) => {
                lock.keep(setting, &mut self.hold, &mut self.aim.spot, &mut self.base);
                return false;
            }
            State::Dropping(seconds) if *seconds > setting.dt => {
                self.base.drop_to(&self.hold, *seconds, setting.dt);
                *seconds -= setting.dt;
                return false;
            }
            State::Swinging(_) => self.roll.land(),
            _ => {}
        }
        (self.state, self.base) = (State::Planted(Lock::default()), Base::on(&self.hold));
        true
    }

    fn swing(&mut self, setting: &Setting<'_>, step: &Step) {
        let (mut swing, again) = match self.state {
            State::Swinging(swing) => (swing, true),
            state => {
                let on_ground = matches!(state, State::Planted(_));
                self.from = if on_ground { self.hold.spot.position } else { level(self.base.position()) };
                (self.left_overhangs, self.left_ground) = (self.hold.overhangs, self.hold.surface.is_some());
                self.base.height.velocity = self.base.height.velocity.max(0.0);
                self.aim = Aim::at(step.landing);
                (Swing::new(setting.run, self.straightness(setting)), false)
            }
        };
        let left = step.time_until(swing.arrive) - step.seconds;
        if !again || self.aim.follow(step, left, &mut self.hold) {
            self.survey(setting, step, &mut swing, again && self.hold.surface.is_some(), left > LAST_CHANGE);
        }
        let paced = self.paced(step);
        swing.advance(&mut self.base, &self.hold, &paced);
        self.state = State::Swinging(swing);
    }

    /// Finds the foothold, `again` or for the first time, and if there is `time` plans the way to it.
    fn survey(&mut self, setting: &Setting<'_>, step: &Step, swing: &mut Swing, again: bool, time: bool) {
        let surveyor = Surveyor {
            sensor: setting.sensor,
            limb: setting.limb,
            step,
            from: Spot { position: self.from, yaw: self.base.yaw.value },
            aim: self.aim.spot,
            partner: self.partner.0,
            chosen: again.then_some(self.hold),
            running: setting.run > 0.5,
        };
        let survey = setting.sensor.ground.map(|_| surveyor.survey());
        self.aim.settle(survey.as_ref(), step, &mut self.hold, again);
        let stride = self.hold.spot.position - self.partner.0;
        let along = stride.dot(step.leeway.normalize_or_zero());
        let broken = survey.as_ref().is_some_and(|survey| !survey.profile.is_even());
        self.climb = if broken { stride.y - rise(self.hold.normal, stride) } else { 0.0 };
        self.slope = if along > 0.1 { stride.y / along.max(0.3) } else { 0.0 };

        let Some(survey) = survey else { return };
        self.pace = survey.pace;
        if !again {
            self.room_aside = if survey.profile.is_even() { ROOM_ASIDE.0 } else { ROOM_ASIDE.1 };
        }
        if !again || time {
            let ahead = smoothstep(0.6, 0.9, rotation::heading(self.hold.spot.yaw).dot(survey.profile.direction));
            let clearance =
                Clearance::new(&self.base, &self.hold, &survey, RAISED_HEEL * ahead * self.toes_first(step));
            swing.plan(&self.base, &self.hold, &self.paced(step), &clearance);
        }
    }

    /// The drive takes up a new pace from the next slice on; the path is timed for it already.
    fn paced(&self, step: &Step) -> Step {
        Step { remaining: step.remaining * self.pace, ..*step }
    }

    fn fly(&mut self, setting: &Setting<'_>, spot: Spot) {
        let spring = Spring::critical((FLIGHT_FREQUENCY.0 * setting.sensor.tuning.fade_out).max(FLIGHT_FREQUENCY.1));
        let (step, velocity) = (spring.over(setting.dt), setting.motion.travel / setting.dt);
        let flown = if let State::Flying(flown) = self.state { flown } else { 0.0 };
        if flown == 0.0 {
            // The legs push off, so the feet leave with most of the body's speed.
            self.base.height.velocity = mix(self.base.height.velocity, velocity.y, 0.8);
        }
        self.base.path.point.chase(&step, level(spot.position), level(velocity));
        self.base.path.acceleration = Vec3::ZERO;
        self.base.height.chase(&step, spot.position.y, velocity.y);
        self.base.yaw.value = rotation::wrapped(self.base.yaw.value);
        self.base.yaw.follow(&step, self.base.nearest_yaw(spot.yaw));
        self.base.normal.follow(&step, Vec3::Y);
        if setting.motion.air.clearance < NEAR_GROUND || flown < TAKING_OFF {
            let height = if flown < TAKING_OFF { self.base.height.value.max(0.0) } else { 0.0 };
            let under = Spot { position: self.base.position().with_y(height), yaw: self.base.yaw.value };
            let floor = fit(setting.sensor, &setting.limb.shape, under, false);
            if floor.surface.is_some() && self.base.height.value < floor.spot.position.y {
                (self.base.height.value, self.base.height.velocity) = (floor.spot.position.y, 0.0);
            }
        }
        (self.state, self.climb, self.slope) = (State::Flying(flown + setting.dt), 0.0, 0.0);
        self.hold = Foothold::in_thin_air(self.base.spot());
        self.aim = Aim::at(self.hold.spot);
    }
}
