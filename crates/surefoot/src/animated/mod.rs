//! The drive for a pose that something else animates: the host, or the graph.
//!
//! Each foot follows the animation, and its contacts become the intents of the feet stage. The gait takes the legs
//! over when it is asked to, and takes single steps for feet that the animation leaves standing in the wrong place.

mod clips;
mod contact;
mod flair;
mod habit;
mod leg;
mod lift;
mod stride;
mod watch;

use glam::Vec3;

pub(crate) use clips::Clips;
use contact::Evidence;
use flair::Flair;
use leg::{Leg, Situation};
pub(crate) use watch::Sight;
use watch::{CUT, Watch};

use crate::gait::{Drive, Footing, Gait, Hips, Intent, Walker};
use crate::math::curve::{mix, smoothstep};
use crate::math::{Eased, Spring, Sprung, level, rotation};
use crate::motion::Motion;
use crate::rig::{Figure, FootPose, Stance};

/// A foot that the animation moves slower than this is at rest in it.
const AT_REST: f32 = 0.1;
/// On the first frame a foot this low, or this near to the lowest, is taken to be planted.
const FIRST_CONTACT: f32 = 0.03;
/// Homes follow a pose that is stepped under on this spring, and give way to the rig's own as its feet stir this fast.
const HOME_SPRING: Spring = Spring::critical(2.5);
const RESTLESS: (f32, f32) = (0.15, 0.5);
/// The sway of the gait comes and goes on this spring.
const HANDOVER: Spring = Spring::critical(2.5);

/// What the gait's steps add to an animation's hips.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Added {
    /// Along the axes of the hips: a shift, and a rotation vector.
    pub shift: Vec3,
    pub turn: Vec3,
    /// From the root's facing to that of the hips.
    pub yaw: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Animated {
    legs: Vec<Leg>,
    stance: Stance,
    homes: Vec<Sprung<Vec3>>,
    flairs: Vec<Flair>,
    intents: Vec<Intent>,
    hips: Hips,
    /// Whether the gait is being run, and how much of its sway shows.
    steps: bool,
    /// Whether it keeps a graph's time.
    is_warped: bool,
    presence: Sprung<f32>,
    added: [Eased<Vec3>; 3],
    /// How far a graph's cycles have lowered the hips, and the share of that which is undone.
    sag: Eased<f32>,
    flattening: Sprung<f32>,
}

impl Animated {
    pub fn new(figure: &Figure) -> Self {
        let legs = figure.limbs.len();
        Self {
            legs: vec![Leg::new(Watch::default(), true); legs],
            stance: figure.stance.clone(),
            homes: vec![Sprung::default(); legs],
            flairs: vec![Flair::default(); legs],
            intents: vec![Intent::default(); legs],
            hips: Hips::default(),
            steps: false,
            is_warped: false,
            presence: Sprung::default(),
            added: Default::default(),
            sag: Eased::default(),
            flattening: Sprung::default(),
        }
    }

    pub fn drive(&self) -> Drive<'_> {
        Drive { hips: self.hips, stance: &self.stance, intents: &self.intents }
    }

    pub fn added(&self) -> Added {
        let [shift, turn, yaw] = self.added.map(|added| added.shown.value);
        Added { shift: shift + Vec3::Y * self.sag.shown.value * self.flattening.value, turn, yaw: yaw.y }
    }

    /// Whether the gait keeps the time of a graph's cycles.
    pub fn is_warped(&self) -> bool {
        self.is_warped
    }

    /// Whether the gait is being run.
    pub fn steps(&self) -> bool {
        self.steps
    }

    /// The share of a graph's bob that is taken out.
    pub fn flattening(&self) -> f32 {
        self.flattening.value
    }

    /// Whether the gait has a leg.
    pub fn is_stepping(&self, leg: usize) -> bool {
        self.legs[leg].is_stepping()
    }

    /// The foot as it was last seen.
    pub fn foot(&self, leg: usize) -> &FootPose {
        &self.legs[leg].watch.foot
    }

    pub fn reset(&mut self, walker: &Walker<'_>, only_steps: bool, sight: impl Fn(usize) -> Sight) {
        let (motion, count) = (walker.motion, self.legs.len());
        let lowest = (0..count).map(|leg| sight(leg).foot.base.y).fold(f32::INFINITY, f32::min);
        for (index, leg) in self.legs.iter_mut().enumerate() {
            let sight = sight(index);
            let is_low = sight.foot.base.y < FIRST_CONTACT + lowest.clamp(0.0, 2.0 * FIRST_CONTACT);
            let planted = (only_steps || sight.contact.unwrap_or(is_low)) && !motion.air.airborne;
            *leg = Leg::new(Watch::at(sight), planted);
        }
        (self.steps, self.presence, self.added) = (false, Sprung::default(), Default::default());
        (self.sag, self.flattening) = Default::default();
        self.take_stance(f32::INFINITY, walker.figure);
        self.hips = Hips { yaw: motion.yaw, height: Sprung::at(self.height()), ..Hips::default() };
        for ((leg, limb), intent) in self.legs.iter().zip(&walker.figure.limbs).zip(&mut self.intents) {
            *intent = leg.intent(1.0, motion, limb, &leg.watch.sighted(1.0, motion, self.hips.height.value), None);
        }
    }

    /// Goes the `share` of the way to a new sight of the animation that belongs to a slice of `dt`.
    pub fn see(&mut self, dt: f32, share: f32, sight: impl Fn(usize) -> Sight) {
        for (index, leg) in self.legs.iter_mut().enumerate() {
            let sight = sight(index);
            let foot = if share < 1.0 { leg.watch.foot.toward(&sight.foot, share) } else { sight.foot };
            leg.watch.see(dt, Sight { foot, ..sight });
        }
    }

    /// With `only_steps` the legs are the gait's, whatever the animation does with them.
    pub fn update(
        &mut self,
        dt: f32,
        walker: &Walker<'_>,
        gait: &mut Gait,
        only_steps: bool,
        clips: Option<Clips<'_>>,
        footing: impl Fn(usize) -> Footing,
    ) {
        let (motion, count) = (walker.motion, self.legs.len());
        let is_idle = |leg: &Leg| {
            leg.watch.stirring < AT_REST * if leg.watch.contact.is_some() { 2.0 } else { 1.0 }
                && leg.watch.contact != Some(false)
                && (leg.bears_weight() || leg.is_stepping())
        };
        let may_step = only_steps || (self.legs.iter().all(is_idle) && !motion.air.airborne);
        let cadence = clips.and_then(|clips| clips.cadence());
        self.is_warped = only_steps && cadence.is_some();
        let stepped = std::mem::replace(&mut self.steps, may_step || self.legs.iter().any(Leg::is_stepping));
        self.take_stance(if stepped && self.steps { dt } else { f32::INFINITY }, walker.figure);
        if self.steps {
            let walker = Walker { stance: &self.stance, crouch: 0.0, cadence: cadence.as_ref(), ..*walker };
            if !stepped {
                gait.reset(&walker);
                self.flairs.fill(Flair::default());
            }
            gait.update(dt, &walker, &footing);
            if let Some(clips) = clips.filter(|_| gait.beat().is_some()) {
                let (hips, jumped) = (gait.drive(&self.stance, walker.tuning).hips, self.legs[0].watch.jumped);
                for (leg, (flair, intent)) in self.flairs.iter_mut().zip(&mut gait.intents).enumerate() {
                    flair.apply(dt, (&clips, leg, jumped), &gait.warp, &hips, intent);
                }
            }
        }

        let height = self.height();
        for (index, limb) in walker.figure.limbs.iter().enumerate() {
            let situation = Situation {
                dt,
                motion,
                legs: count,
                evidence: self.evidence(index, motion),
                footing: footing(index),
                partner: self.legs[index ^ 1].habit,
                stepped: self.steps.then(|| &gait.intents[index]),
                may_step: may_step && gait.beat().is_some(),
                only_steps,
            };
            let leg = &mut self.legs[index];
            let sighted = leg.watch.sighted(dt, motion, height);
            leg.update(&situation, &sighted);
            self.intents[index] = leg.intent(dt, motion, limb, &sighted, situation.stepped);
        }
        self.carry_hips(dt, walker, gait, clips, stepped != self.steps || self.legs[0].watch.jumped);
    }

    /// The height of the middle of the animation's hips.
    pub fn height(&self) -> f32 {
        self.legs.iter().map(|leg| leg.watch.foot.hip.y).sum::<f32>() / self.legs.len() as f32
    }

    fn evidence(&self, index: usize, motion: &Motion) -> Evidence {
        let (watch, raw) = (&self.legs[index].watch, level(motion.raw_velocity));
        let others = || self.legs.iter().enumerate().filter(move |(other, _)| *other != index).map(|(_, leg)| leg);
        // The smoothed velocity is late to start and to stop, and the raw one of a networked root comes in bursts.
        let carried =
            if raw.length() < 2.0 * motion.speed() + 1.5 && raw != Vec3::ZERO { raw } else { motion.velocity };
        Evidence {
            height: watch.foot.base.y,
            own: watch.smoothed,
            carried: rotation::yaw(-motion.yaw) * carried,
            stirs: self.legs.iter().any(|leg| leg.watch.stirring > AT_REST),
            is_lowest: others().all(|other| other.watch.foot.base.y >= watch.foot.base.y),
            is_relieved: others().any(Leg::bears_weight),
        }
    }

    /// Makes the animation's stance the gait's. An infinite `dt` takes it as it is.
    fn take_stance(&mut self, dt: f32, figure: &Figure) {
        let middle = self.legs.iter().map(|leg| leg.watch.foot.hip).sum::<Vec3>() / self.legs.len() as f32;
        let stirring = self.legs.iter().map(|leg| leg.watch.stirring).fold(0.0, f32::max);
        let restless = smoothstep(RESTLESS.0, RESTLESS.1, stirring);
        self.stance.centre = level(middle);
        for (index, (leg, place)) in self.legs.iter().zip(&mut self.homes).enumerate() {
            let (foot, own) = (&leg.watch.foot, &figure.stance.homes[index]);
            // The yaw rides in the height's place.
            let posed = (foot.base - middle).with_y(foot.yaw);
            if dt.is_finite() {
                place.follow(&HOME_SPRING.over(dt), posed.lerp(own.standing.with_y(own.yaw), restless));
            } else {
                *place = Sprung::at(posed);
            }
            let home = &mut self.stance.homes[index];
            (home.hip, home.standing, home.yaw) = (foot.hip - middle, level(place.value), place.value.y);
            // A wide stance closes halfway to walk.
            home.track = if self.is_warped { home.standing.x } else { mix(own.track, home.standing.x, 0.5) };
        }
    }

    fn carry_hips(&mut self, dt: f32, walker: &Walker<'_>, gait: &Gait, clips: Option<Clips<'_>>, jumped: bool) {
        let (motion, step, own) = (walker.motion, CUT.over(dt), gait.drive(&self.stance, walker.tuning).hips);
        let swings = self.legs.iter().zip(&gait.intents).any(|(leg, intent)| leg.is_stepping() && intent.is_aloft());
        // Cycles bring their own sway.
        let sways = !self.is_warped && self.steps;
        self.presence.follow(&HANDOVER.over(dt), f32::from(swings).max(own.moving) * f32::from(sways));
        self.flattening.follow(&step, gait.warp.flattening() * f32::from(self.is_warped));
        self.sag.follow(&step, clips.map_or(0.0, |clips| clips.sag()), jumped);
        let rise = Vec3::Y * (own.height.value - self.stance.standing_height);
        let yaw = Vec3::Y * rotation::wrapped(own.yaw - motion.yaw);
        let wished = [(own.sway + rise) * self.presence.value, own.turn * self.presence.value, yaw];
        for (added, wished) in self.added.iter_mut().zip(wished) {
            added.follow(&step, if self.steps { wished } else { Vec3::ZERO }, jumped);
        }
        let (added, speed) = (self.added(), motion.speed());
        let height = self.height() + added.shift.y;
        self.hips = Hips {
            yaw: rotation::wrapped(motion.yaw + added.yaw),
            height: Sprung { value: height, velocity: (height - self.hips.height.value) / dt },
            sway: level(added.shift),
            turn: added.turn,
            moving: smoothstep(0.0, 1.0, speed),
            run: if self.steps { own.run } else { smoothstep(0.9, 1.1, speed / walker.tuning.gait.run_speed) },
            ..Hips::default()
        };
    }
}
