//! Puts feet on the ground: footholds, locks, roll and clearance, whichever drive made the steps.

mod aim;
mod base;
mod basic;
mod clearance;
mod fit;
mod foot;
mod foothold;
mod footstep;
mod lock;
mod profile;
mod roll;
mod survey;
mod swing;
mod tread;

use glam::{DVec3, Vec3};

pub use basic::BasicFeet;
pub(crate) use basic::Offsets;
use foot::{Foot, Setting, State};
pub(crate) use foothold::Foothold;
pub use footstep::{Footstep, FootstepKind};

use crate::gait::{Act, Footing, Gait, Intent, Spot};
use crate::ground::Ground;
use crate::math::curve::{mix, smoothstep};
use crate::math::{Spring, Sprung, rotation};
use crate::motion::{Motion, Sensor, Space, Surface};
use crate::rig::{Figure, FootTarget, Limb};

/// The most footsteps that one update can hold, for each leg: more than the longest frame can make.
const FOOTSTEPS_PER_LEG: usize = 12;

const SWERVE_SPRING: Spring = Spring::critical(5.0);
/// The shares of a foot's roll that the hips are planned to count on.
const TRUSTED_STRIKE: f32 = 0.5;
const TRUSTED_HEEL_RISE: f32 = 0.68;
/// A landing is only a forecast, and a knee must be bent a little before a flat foot is lifted.
const LANDING_SPARE: f32 = 0.003;
const STEP_DOWN_SPARE: f32 = 0.004;
/// A leg that is bent at rest lands with this share of that bend.
const KEPT_BEND: f32 = 0.25;
const LEAVING_SPARE: f32 = 0.016;
const EARLY_ARRIVAL: f32 = 0.02;
const LINGERING: f32 = 0.06;

/// How one leg bears on the height of the hips.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Support {
    /// The ground that the leg is over: its foothold, or on the way from the last one to the next.
    pub ground: f32,
    /// From the ankle to the hip's place at height 0, when the leg is or next will be bearing weight.
    pub to_hip: Vec3,
    /// Seconds from the moment asked about until then, or since.
    pub wait: f32,
    /// The share of its length that it should have in hand.
    pub spare: f32,
}

/// The feet stage.
#[derive(Debug)]
pub(crate) struct Feet {
    feet: Vec<Foot>,
    footsteps: Vec<Footstep>,
    /// Whether anything underfoot moved in this update.
    riding: bool,
}

impl Clone for Feet {
    /// Keeps the room for footsteps, so that a clone's updates do not allocate either.
    fn clone(&self) -> Self {
        let mut footsteps = Vec::with_capacity(self.footsteps.capacity());
        footsteps.extend(&self.footsteps);
        Self { feet: self.feet.clone(), footsteps, riding: self.riding }
    }
}

impl Feet {
    pub fn new(legs: usize) -> Self {
        let foot = Foot::on(Foothold::in_thin_air(Spot::default()), Spot::default());
        Self { feet: vec![foot; legs], footsteps: Vec::with_capacity(legs * FOOTSTEPS_PER_LEG), riding: false }
    }

    /// Puts every foot at its home.
    pub fn reset(&mut self, sensor: &Sensor<'_>, figure: &Figure, intents: &[Intent], airborne: bool) {
        for ((foot, limb), intent) in self.feet.iter_mut().zip(&figure.limbs).zip(intents) {
            *foot = Foot::on(fit::fit(sensor, &limb.shape, intent.home, true), intent.home);
            if airborne {
                foot.start_flying();
            }
        }
        self.riding = true;
    }

    /// What the character stands on, if the feet can tell: they cannot with one of them on something that moves.
    pub fn carrier(&self) -> Option<Surface> {
        let first = self.feet.iter().filter(|foot| foot.is_planted()).find_map(|foot| foot.hold.surface)?;
        let mut all = self.feet.iter().filter_map(|foot| foot.hold.surface);
        (!self.riding || all.all(|surface| surface.id == first.id)).then_some(first)
    }

    pub fn any_planted(&self) -> bool {
        self.feet.iter().any(Foot::is_planted)
    }

    pub fn footsteps(&self) -> &[Footstep] {
        &self.footsteps
    }

    pub fn clear_footsteps(&mut self) {
        self.footsteps.clear();
    }

    pub fn footing(&self, leg: usize) -> Footing {
        self.feet[leg].footing()
    }

    pub fn foothold(&self, leg: usize) -> &Foothold {
        &self.feet[leg].hold
    }

    pub fn is_planted(&self, leg: usize) -> bool {
        self.feet[leg].is_planted()
    }

    /// From 0 on the ground to 1 in mid-swing or in flight.
    pub fn freedom(&self, leg: usize) -> f32 {
        let foot = &self.feet[leg];
        if matches!(foot.state, State::Flying(_) | State::Dropping(_)) { 1.0 } else { foot.roll.freedom }
    }

    pub fn weight(&self, leg: usize) -> f32 {
        self.feet[leg].weight
    }

    pub fn set_weight(&mut self, leg: usize, weight: f32) {
        self.feet[leg].weight = weight;
    }

    /// The lowest and the highest ground that the feet know of.
    pub fn ground_range(&self) -> (f32, f32) {
        let heights = self.feet.iter().map(|foot| match foot.hold.surface {
            Some(_) => foot.hold.spot.position.y,
            None => f32::NEG_INFINITY,
        });
        heights.fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), height| (low.min(height), high.max(height)))
    }

    /// Moves each foot with its surface, and from the space `before` into the space `now`.
    pub fn ride(&mut self, ground: &dyn Ground, before: &Space, now: &Space) {
        self.riding = false;
        for foot in &mut self.feet {
            let Some(surface) = &mut foot.hold.surface else { continue };
            let moved = surface.follow(ground);
            self.riding |= moved.is_some();
            if let Some(shift) = before.carried(moved).shift_to(now) {
                foot.shift(&shift);
            }
        }
    }

    pub fn shift_origin(&mut self, ground: &dyn Ground, offset: DVec3) {
        for surface in self.feet.iter_mut().filter_map(|foot| foot.hold.surface.as_mut()) {
            surface.shift_origin(ground, offset);
        }
        for footstep in &mut self.footsteps {
            footstep.position = (DVec3::from(footstep.position) + offset).into();
        }
    }

    /// The root has moved by `travel`.
    pub fn stay_behind(&mut self, travel: Vec3) {
        for foot in &mut self.feet {
            foot.stay_behind(travel);
        }
    }

    pub fn update(
        &mut self,
        dt: f32,
        sensor: &Sensor<'_>,
        motion: &Motion,
        figure: &Figure,
        gait: &Gait,
        hips_height: Sprung<f32>,
    ) {
        let (hips_yaw, run, tempo) = (gait.carriage.yaw, gait.carriage.run, motion.space.tempo());
        for footstep in &mut self.footsteps {
            footstep.seconds_ago += dt * tempo;
        }

        for (leg, (limb, intent)) in figure.limbs.iter().zip(&gait.intents).enumerate() {
            let partner = (self.feet[leg ^ 1].hold.spot.position, self.feet[leg ^ 1].slope);
            let setting = Setting { dt, sensor, motion, limb, intent, partner, hips_yaw, hips_height, run };
            let Some((kind, hold, ago)) = self.feet[leg].update(&setting) else { continue };

            if self.footsteps.len() < self.footsteps.capacity() {
                let (space, flat) = (&motion.space, foothold::lying(hold.normal, hold.spot.yaw));
                self.footsteps.push(Footstep {
                    kind,
                    leg,
                    position: space.to_world(hold.spot.position + flat * limb.shape.centre()).into(),
                    normal: space.direction_to_world(hold.normal).into(),
                    forward: space.direction_to_world(flat * Vec3::Z).into(),
                    speed: motion.smoothed_velocity().length() * tempo,
                    surface: hold.surface.map(|surface| surface.id),
                    seconds_ago: ago * tempo,
                });
            }
        }
        self.swerve(dt, figure, hips_yaw);
    }

    /// How a leg will bear on the hips in `lead` seconds.
    pub fn support(&self, leg: usize, limb: &Limb, intent: &Intent, velocity: Vec3, lead: f32) -> Support {
        let foot = &self.feet[leg];
        match intent.act {
            Act::Swing(step) => {
                let soon = mix(step.progress, 1.0, (lead / step.remaining.max(1e-4)).min(1.0));
                let pitch = foot.landing_pitch(limb, step.landing_pitch, &step);
                let ankle =
                    foot.ankle_on_hold(limb, pitch * if pitch > 0.0 { TRUSTED_STRIKE } else { TRUSTED_HEEL_RISE });
                Support {
                    ground: mix(foot.from.y, foot.hold.spot.position.y, soon),
                    // A foot reaches its place a moment before it lands, when the hip is still farther back.
                    to_hip: step.landing_hip - velocity * EARLY_ARRIVAL - ankle,
                    wait: (step.remaining - 1.5 * lead).max(0.0),
                    spare: LANDING_SPARE + STEP_DOWN_SPARE * foot.toes_first(&step) + KEPT_BEND * limb.rest_slack(),
                }
            }
            _ => {
                let ankle = foot.ankle_on_hold(
                    limb,
                    TRUSTED_STRIKE * foot.on_stairs(intent.pitch.max(0.0)) + intent.pitch.min(0.0)
                        - TRUSTED_HEEL_RISE * intent.spare_pitch.max(foot.heel_held(limb)),
                );
                // A hip that is nearing its foot is not let up early.
                // A foot that leaves flat is slow to get going, and holds the hips down a little longer.
                let flat = smoothstep(-0.5, -0.1, intent.pitch);
                let (lingering, spare) =
                    (LINGERING * flat, LEAVING_SPARE * flat * intent.leaving * smoothstep(0.2, 0.6, velocity.length()));
                let remaining = if let Act::Stand { remaining, .. } = intent.act {
                    (remaining + lingering).min(lead)
                } else {
                    lead
                };
                let (now, then) = (intent.hip - ankle, intent.hip + velocity * remaining - ankle);
                let to_hip = if then.length_squared() > now.length_squared() { then } else { now };
                Support { ground: foot.hold.spot.position.y, to_hip, wait: lead - remaining, spare }
            }
        }
    }

    /// Where a leg should put its foot.
    pub fn target(&self, leg: usize, figure: &Figure, hips_yaw: f32, most_twist: f32) -> FootTarget {
        let foot = &self.feet[leg];
        foot.target(&figure.limbs[leg], hips_yaw, most_twist, foot.weight)
    }

    /// A swinging foot swerves round the other leg, so that the shins never meet.
    fn swerve(&mut self, dt: f32, figure: &Figure, hips_yaw: f32) {
        let (step, to_hips) = (SWERVE_SPRING.over(dt), rotation::yaw(-hips_yaw));
        for (leg, (limb, home)) in figure.limbs.iter().zip(&figure.stance.homes).enumerate() {
            let soon = |leg: usize| self.feet[leg].base.path.point.ahead(0.6 * SWERVE_SPRING.lag());
            let (between, foot) = (to_hips * (soon(leg) - soon(leg ^ 1)), &mut self.feet[leg]);
            let lacking = (2.0 * home.least_track + 0.01 - between.x * limb.side).clamp(0.0, foot.room_aside);
            foot.aside.follow(&step, lacking * smoothstep(0.9, 0.4, between.z.abs()));
        }
    }
}
