//! Puts feet on the ground: footholds, locks, roll and clearance, whichever drive made the steps.

mod aim;
mod ankle;
mod base;
mod basic;
mod bound;
mod clearance;
mod collision;
mod feeler;
mod fit;
mod flight;
mod follow;
mod foot;
mod foothold;
mod footstep;
mod hop;
mod ledge;
mod lie;
mod lock;
mod path;
mod profile;
mod roll;
mod stepping;
mod support;
mod survey;
mod swerve;
mod swing;
mod tipping;
mod tread;
mod treads;

use glam::{DVec3, Vec3};

pub use basic::BasicFeet;
pub(crate) use basic::Offsets;
use foot::{Foot, Partner, Situation, State};
pub(crate) use foothold::Foothold;
use footstep::Footsteps;
pub use footstep::{Footstep, FootstepKind};
use ledge::Midline;
pub(crate) use support::DISPLACED;
use support::Support;

use crate::gait::{Drive, Footing, Intent, Spot};
use crate::ground::Ground;
use crate::math::{Sprung, Yaw};
use crate::motion::{Motion, Sensor, Space, Surface};
use crate::rig::{Figure, FootTarget, Limb};

/// An animated foot that is about to leave has this much freedom: it goes a moment early, sooner than jerk the hips.
const LOOSE: f32 = 0.25;
/// One that lands loses its freedom over this time.
const TOUCHING_DOWN: f32 = 0.1;

/// The feet stage.
#[derive(Clone, Debug)]
pub(crate) struct Feet {
    feet: Vec<Foot>,
    footsteps: Footsteps,
    /// Whether anything underfoot moved in this update.
    riding: bool,
    /// That of the leg that has most.
    most_weight: f32,
}

impl Feet {
    pub fn new(legs: usize) -> Self {
        let foot = Foot::on(Foothold::in_thin_air(Spot::default()), Spot::default());
        Self { feet: vec![foot; legs], footsteps: Footsteps::new(legs), riding: false, most_weight: 1.0 }
    }

    pub fn make_room(&mut self) {
        self.footsteps.make_room();
    }

    /// Puts every foot at its home.
    pub fn reset(&mut self, sensor: &Sensor<'_>, figure: &Figure, intents: &[Intent], airborne: bool) {
        let mut last = intents[1].home.position;
        for (leg, ((foot, limb), intent)) in self.feet.iter_mut().zip(&figure.limbs).zip(intents).enumerate() {
            let (mut hold, other) = (fit::first(sensor, &limb.shape, intent.home), intents[leg ^ 1].home.position);
            if hold.surface.is_none() && !airborne {
                let (point, facing) = (intent.home.position.midpoint(other), Yaw::new(intent.home.yaw));
                let (midline, max_drop) = (Midline { point, facing }, sensor.tuning.max_drop);
                let shift = ledge::draw_in(sensor, limb, intent.home, midline, last, max_drop);
                hold = fit::first(sensor, &limb.shape, Spot { position: intent.home.position + shift, ..intent.home });
            }
            (*foot, last) = (Foot::on(hold, intent.home), hold.spot.position);
            (foot.posed, foot.follow) = (intent.posed, follow::Follow::fresh());
            if airborne || intent.is_aloft() {
                foot.start_flying(airborne);
            }
        }
        (self.riding, self.most_weight) = (true, 1.0);
    }

    /// What the character stands on, if the feet can tell: they cannot with one of them on something that moves.
    pub fn carrier(&self) -> Option<Surface> {
        let first = self.feet.iter().filter(|foot| foot.is_planted()).find_map(|foot| foot.hold.surface)?;
        let mut all = self.feet.iter().filter_map(|foot| foot.hold.surface);
        (!self.riding || all.all(|surface| surface.id == first.id)).then_some(first)
    }

    /// After steps that were taken blind, puts each foot at the height of its ground. It will soon look more closely.
    pub fn reseat(&mut self, sensor: &Sensor<'_>) {
        for leg in 0..self.feet.len() {
            let place = self.feet[leg].base.position();
            if let Some(ground) = sensor.ground_at(place).filter(|ground| sensor.is_walkable(ground)) {
                self.raise(leg, ground.point.y - self.feet[leg].hold.spot.position.y, ground.normal);
            }
        }
    }

    /// The drive has changed, so a foot that is in the air is left to come down where it is.
    pub fn interrupt(&mut self) {
        self.feet.iter_mut().filter(|foot| !foot.is_planted()).for_each(Foot::abandon_step);
    }

    pub fn any_planted(&self) -> bool {
        self.feet.iter().any(Foot::is_planted)
    }

    /// Whether the body has been carried up and away from a planted foot.
    #[inline]
    pub fn any_left_below(&self) -> bool {
        self.feet.iter().any(|foot| foot.sunk)
    }

    pub fn footsteps(&self) -> &[Footstep] {
        self.footsteps.as_slice()
    }

    pub fn clear_footsteps(&mut self) {
        self.footsteps.clear();
    }

    #[inline(always)]
    pub fn footing(&self, leg: usize) -> Footing {
        self.feet[leg].footing()
    }

    pub fn foothold(&self, leg: usize) -> &Foothold {
        &self.feet[leg].hold
    }

    pub fn is_planted(&self, leg: usize) -> bool {
        self.feet[leg].is_planted()
    }

    /// Whether it is in the second half of a swing, or coming down after its animation.
    #[inline]
    pub fn is_landing(&self, leg: usize) -> bool {
        let foot = &self.feet[leg];
        foot.roll.progress.map_or(foot.is_tracked() && !foot.is_planted(), |progress| progress > 0.5)
    }

    /// From 0 on the ground to 1 in mid-swing or in flight.
    #[inline(always)]
    pub fn freedom(&self, leg: usize) -> f32 {
        self.feet[leg].freedom
    }

    /// About how far a foot could be lowered without meeting the ground.
    pub fn clearance(&self, leg: usize) -> f32 {
        let foot = &self.feet[leg];
        let planned = foot.roll.flourish.y
            + foot.hop.value
            + foot.posed.map_or(0.0, |posed| posed.lift)
            + (foot.base.height.value - foot.hold.spot.position.y).max(0.0);
        foot.follow
            .clearance
            .map_or(planned, |measured| if foot.follow.is_fitted { measured } else { measured.min(planned) })
    }

    #[inline]
    pub fn weight(&self, leg: usize) -> f32 {
        self.feet[leg].weight
    }

    #[inline]
    pub fn most_weight(&self) -> f32 {
        self.most_weight
    }

    /// Returns whether any has changed.
    pub fn set_weights(&mut self, weight: impl Fn(usize) -> f32) -> bool {
        let mut has_changed = false;
        for (leg, foot) in self.feet.iter_mut().enumerate() {
            has_changed |= std::mem::replace(&mut foot.weight, weight(leg)) != foot.weight;
        }
        if has_changed {
            self.most_weight = self.feet.iter().map(|foot| foot.weight).fold(0.0, f32::max);
        }
        has_changed
    }

    /// The lowest and the highest ground that the feet know of.
    pub fn ground_range(&self) -> (f32, f32) {
        let heights = self.feet.iter().map(|foot| match foot.hold.surface {
            Some(_) => foot.hold.spot.position.y,
            None => f32::NEG_INFINITY,
        });
        heights.fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), height| (low.min(height), high.max(height)))
    }

    /// Moves each foot with its surface, and into the space `now` from any other that it was in `before`.
    #[inline]
    pub fn ride(&mut self, ground: &dyn Ground, before: Option<&Space>, now: &Space) {
        self.riding = false;
        let (unmoved, before) = (before.and_then(|before| before.shift_to(now)), before.unwrap_or(now));
        for foot in &mut self.feet {
            let Some(surface) = &mut foot.hold.surface else { continue };
            let moved = surface.follow(ground);
            self.riding |= moved.is_some();
            if let Some(shift) = moved.map_or(unmoved, |_| before.carried(moved).shift_to(now)) {
                foot.shift(&shift);
            }
        }
    }

    pub fn shift_origin(&mut self, ground: &dyn Ground, offset: DVec3) {
        for surface in self.feet.iter_mut().filter_map(|foot| foot.hold.surface.as_mut()) {
            surface.shift_origin(ground, offset);
        }
        self.footsteps.shift_origin(offset);
    }

    /// The height of a foot's base, and its tilt.
    pub fn ground_under(&self, leg: usize) -> (f32, Vec3) {
        (self.feet[leg].base.height.value, self.feet[leg].base.normal.value)
    }

    /// Moves a foot, and the ground that it believes in, up by `height` at once.
    pub fn raise(&mut self, leg: usize, height: f32, normal: Vec3) {
        let foot = &mut self.feet[leg];
        for value in [&mut foot.base.height.value, &mut foot.from.y, &mut foot.hold.spot.position.y] {
            *value += height;
        }
        (foot.base.normal.value, foot.hold.normal) = (normal, normal);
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
        drive: &Drive<'_>,
        hips_height: impl Fn(usize) -> Sprung<f32>,
    ) {
        self.footsteps.age(dt * motion.space.tempo());
        for (leg, (limb, intent)) in figure.limbs.iter().zip(drive.intents).enumerate() {
            let other = &self.feet[leg ^ 1];
            let situation = Situation {
                dt,
                sensor,
                motion,
                limb,
                intent,
                partner: Partner { position: other.hold.spot.position, slope: other.slope },
                hips_yaw: intent.posed.map_or(drive.hips.yaw, |posed| posed.yaw),
                hips_height: hips_height(leg),
                level_height: drive.hips.height,
                run: drive.hips.run,
                hip_width: drive.stance.homes[leg].hip.x.abs(),
            };
            self.feet[leg].update(&situation, |contact| self.footsteps.record(leg, limb, contact, motion));
        }
        self.swerve(dt, drive.stance, drive.hips.facing, motion.unsteadiness());
    }

    /// How a leg will bear on the hips in `lead` seconds.
    pub fn support(&self, leg: usize, limb: &Limb, intent: &Intent, velocity: Vec3, lead: f32) -> Support {
        self.feet[leg].support(limb, intent, velocity, lead)
    }

    /// Where a leg should put its foot, as of the last [`Self::set_targets`].
    #[inline(always)]
    pub fn target(&self, leg: usize) -> &FootTarget {
        &self.feet[leg].target
    }

    /// Works out each leg's target. Unless they are `weighted`, they take all of the ground's height and slope.
    pub fn set_targets(&mut self, figure: &Figure, hips_yaw: f32, most_twist: f32, motion: &Motion, weighted: bool) {
        for (foot, limb) in self.feet.iter_mut().zip(&figure.limbs) {
            let yaw = foot.posed.map_or(hips_yaw, |posed| posed.yaw);
            foot.twist = foot.twist_from(
                yaw,
                most_twist
                    * foot.swinging_twist()
                    * ankle::twist_share(motion, foot.base.normal.value, foot.roll.pitch.value),
            );
            foot.target = foot.find_target(limb, yaw, foot.twist, if weighted { foot.weight } else { 1.0 });
            foot.to_ankle = foot.target.ankle - foot.base.position() - foot.outward * foot.aside - foot.gathering;
            foot.freedom = match foot.state {
                State::Dropping(seconds) if foot.is_tracked() => {
                    (seconds / TOUCHING_DOWN).min(1.0).max(foot.roll.freedom)
                }
                State::Flying(_) | State::Dropping(_) => 1.0,
                _ => {
                    foot.posed.as_ref().map_or(foot.roll.freedom, |posed| foot.roll.freedom.max(LOOSE * posed.leaving))
                }
            };
        }
    }

    /// How far a knee turns from its animation's with the foot, when the hips have `turned` already.
    pub fn knee_turn(&self, leg: usize, limb: &Limb, turned: f32) -> f32 {
        self.feet[leg].knee_turn(limb, turned)
    }
}
