//! The drive for a pose that something else animates: the host, or the graph.
//!
//! Each foot follows the animation, and its contacts become the intents of the feet stage. The gait takes the legs
//! over when it is asked to, and takes single steps for feet that the animation leaves standing in the wrong place.

mod added;
mod clips;
mod contact;
mod flair;
mod gap;
mod habit;
mod hips;
mod leg;
mod lift;
mod pace;
mod stance;
mod stepped;
mod stride;
mod warp;
mod watch;

use glam::Vec3;

use added::{Added, Stepping};
pub(crate) use clips::Clips;
use contact::Evidence;
use flair::Flair;
use gap::min_out;
use leg::{Leg, Situation};
use pace::Pace;
use stance::PosedStance;
use stepped::Cycles;
pub(crate) use watch::Sight;
use watch::Watch;

use crate::gait::{Drive, Footing, Gait, Hips, Intent, Walker};
use crate::math::curve::{Ramp, mix, smoothstep};
use crate::math::{Ease, Sprung, Yaw, rotation};
use crate::motion::Motion;
use crate::rig::{Figure, FootPose};

/// On the first frame a foot this low, or this near to the lowest, is taken to be planted.
const FIRST_CONTACT: f32 = 0.03;
/// The body's speed is taken in quickly, and remembered for a while after a stop.
const LATELY: Ease = Ease::new(20.0, 2.0);
/// Ground is uneven when the footholds of a pair are this unlike in height, and is remembered as such for a few steps.
const UNEVEN: (f32, f32) = (0.01, 0.05);
const MIN_UNEVEN: f32 = 0.01;
const RECALLING: Ease = Ease::new(30.0, 0.2);

/// Over these speeds of the root a walk is taken to have ended.
const STOPPED: Ramp = Ramp { from: 0.3, to: 0.05 };

/// Under a root that has stopped, an animation is taken to be fading to a stand while this much speed is remembered.
const FADING: f32 = 0.15;

/// A foot this far from its animation then steps there, without waiting for the fade to end.
const UNTIDY: f32 = 0.07;
/// It starts as the one before comes within this of its foothold.
const TOUCHING_DOWN: f32 = 0.015;

/// A long flight is still feared this much after each shorter one.
const FLIGHT_MEMORY: f32 = 0.9;

/// After a flight of this long, a foot that is down but cannot reach its ground slides toward its hip.
const NEEDED_AFTER: f32 = 0.1;
/// A foot that is left higher than this over its foothold bears no weight.
const MAX_HOVER: f32 = 0.01;

/// The most that the footholds of a pair differ in height.
fn apart(legs: usize, footing: impl Fn(usize) -> Footing) -> f32 {
    let apart = |pair: usize| (footing(2 * pair).spot.position.y - footing(2 * pair + 1).spot.position.y).abs();
    (0..legs / 2).map(apart).fold(0.0, f32::max)
}

/// When the legs are the gait's.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Steps {
    Never,
    /// For feet that the animation leaves standing in the wrong place.
    WhenNeeded,
    /// Whatever the animation does with them.
    Always,
}

#[derive(Clone, Debug)]
pub(crate) struct Animated {
    legs: Vec<Leg>,
    flairs: Vec<Flair>,
    intents: Vec<Intent>,
    stance: PosedStance,
    hips: Hips,
    /// The most speed that the body has lately had.
    lately: f32,
    /// Seconds since any foot bore weight.
    flown: f32,
    /// The same for the animation's own feet, and how long that last came to.
    own_flown: f32,
    own_flight: f32,
    /// From 0 to 1: how unlike in height its footholds have lately been.
    uneven: f32,
    /// The leg that has last stepped toward a stand. Another, which may be in its way, steps before it does again.
    tidied: Option<usize>,
    pub added: Added,
    pub pace: Pace,
    /// Whether the gait is being run, and whether it keeps the time of a graph's cycles.
    pub steps: bool,
    pub is_warped: bool,
    /// As they were last seen, if they alone have the legs.
    cycles: Option<Cycles>,
}

impl Animated {
    pub fn new(figure: &Figure) -> Self {
        let legs = figure.limbs.len();
        Self {
            legs: vec![Leg::new(Watch::default(), true); legs],
            flairs: vec![Flair::default(); legs],
            intents: vec![Intent::default(); legs],
            stance: PosedStance::new(figure),
            hips: Hips::default(),
            lately: 0.0,
            flown: 0.0,
            own_flown: 0.0,
            own_flight: 0.0,
            uneven: 0.0,
            tidied: None,
            added: Added::default(),
            pace: Pace::default(),
            steps: false,
            is_warped: false,
            cycles: None,
        }
    }

    pub fn drive(&self) -> Drive<'_> {
        Drive { hips: &self.hips, stance: &self.stance.stance, intents: &self.intents, is_hosted: false }
    }

    /// Whether the gait has a leg.
    pub fn is_stepping(&self, leg: usize) -> bool {
        self.legs[leg].is_stepping()
    }

    /// The middle of the animation's hips, along the root's axes.
    #[inline(always)]
    pub fn middle(&self) -> Vec3 {
        self.stance.middle
    }

    /// The foot as it was last seen.
    pub fn foot(&self, leg: usize) -> &FootPose {
        &self.legs[leg].watch.foot
    }

    /// The height of the middle of the animation's hips.
    pub fn height(&self) -> f32 {
        self.stance.middle.y
    }

    pub fn reset(&mut self, walker: &Walker<'_>, only_steps: bool, sight: impl Fn(usize) -> Sight) {
        let (Walker { motion, figure, .. }, count) = (*walker, self.legs.len());
        let lowest = (0..count).map(|leg| sight(leg).foot.base.y).fold(f32::INFINITY, f32::min);
        for (index, leg) in self.legs.iter_mut().enumerate() {
            let sight = sight(index);
            let is_low = sight.foot.base.y < FIRST_CONTACT + lowest.clamp(0.0, 2.0 * FIRST_CONTACT);
            *leg = Leg::new(Watch::at(sight), (only_steps || sight.contact.unwrap_or(is_low)) && !motion.air.airborne);
        }
        (self.steps, self.is_warped, self.lately, self.added) = (false, false, 0.0, Added::default());
        (self.uneven, self.flown, self.own_flown, self.own_flight) = (0.0, 0.0, 0.0, 0.0);
        (self.pace, self.cycles) = (Pace::default(), None);
        self.stance.reset(figure, &self.legs);

        let yaw = motion.yaw + self.stance.turn();
        self.hips =
            Hips { yaw, facing: Yaw::new(yaw), height: Sprung::at(self.height() + walker.shift.y), ..Hips::default() };
        for ((leg, limb), intent) in self.legs.iter().zip(&figure.limbs).zip(&mut self.intents) {
            let sighted = leg.watch.sighted(1.0, motion, limb, self.hips.height.value);
            leg.intend(1.0, motion, limb, &sighted, None, intent);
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

    pub fn update(
        &mut self,
        dt: f32,
        walker: &Walker<'_>,
        gait: &mut Gait,
        steps: Steps,
        clips: Option<Clips<'_>>,
        footing: impl Fn(usize) -> Footing,
    ) {
        // A standing animation knows nothing of a shove, and its feet would only be dragged.
        let is_shoved = walker.motion.frame.shove.is_active && walker.motion.root_speed() < STOPPED.to;
        let only_steps =
            steps == Steps::Always || (is_shoved && steps != Steps::Never && self.legs.iter().all(Leg::is_idle));
        let is_stopping = clips.is_none() && self.lately > FADING && walker.motion.root_speed() < STOPPED.to;
        if is_stopping {
            self.legs.iter_mut().for_each(|leg| leg.watch.fade());
        }
        let (Walker { motion, figure, .. }, cadence) =
            (*walker, clips.filter(|_| only_steps).and_then(|clips| clips.cadence()));
        let is_needed =
            self.steps || self.legs.iter().enumerate().any(|(index, leg)| leg.is_astray(motion, &footing(index)));
        let may_step = only_steps
            || (is_needed && steps != Steps::Never && self.legs.iter().all(Leg::is_idle) && !motion.air.airborne);
        let stepped = std::mem::replace(&mut self.steps, may_step || self.legs.iter().any(Leg::is_stepping));
        self.is_warped = cadence.is_some();
        self.stance.follow(
            dt,
            stepped && self.steps,
            figure,
            &self.legs,
            cadence.as_ref(),
            STOPPED.at(motion.root_speed()),
        );
        if self.steps {
            self.run_gait(dt, !stepped, walker, gait, clips.as_ref().zip(cadence.as_ref()), &footing);
        }

        self.lately = LATELY.step(self.lately, motion.speed().min(1.0), dt);
        let apart = apart(self.legs.len(), &footing);
        self.uneven = RECALLING.step(self.uneven, smoothstep(UNEVEN.0, UNEVEN.1, apart), dt);
        let is_borne = motion.air.airborne || self.legs.iter().any(|leg| leg.bears_weight() || leg.is_stepping());
        let is_down = (0..self.legs.len()).any(|leg| footing(leg).is_down && footing(leg).hover < MAX_HOVER);
        self.flown = if is_down || motion.air.airborne { 0.0 } else { self.flown + dt };
        if !(is_borne || self.legs.iter().any(|leg| leg.is_spent() || leg.watch.foot.base.y < 0.0)) {
            self.own_flown += dt;
        } else if self.own_flown > 0.0 {
            let kept = mix(1.0, FLIGHT_MEMORY, self.hips.run);
            self.own_flight = std::mem::take(&mut self.own_flown).max(self.own_flight * kept);
        }
        let (height, untidiest) = (self.height(), is_stopping.then(|| self.untidiest(motion, &footing)).flatten());
        self.tidied = untidiest.or(self.tidied).filter(|_| is_stopping);
        for (index, limb) in figure.limbs.iter().enumerate() {
            let sighted = self.legs[index].watch.sighted(dt, motion, limb, height);
            let hip = sighted.hip + Vec3::Y * height;

            let situation = Situation {
                limb,
                hip,
                hips: self.hips.facing,
                walker,
                flown: self.flown,
                early: (self.flown - self.own_flown).max(0.0),
                is_stopping,
                is_untidy: untidiest == Some(index),
                own_flight: self.own_flight,
                ground: walker.plane.ground.height_at(hip),
                dt,
                motion,
                gradient: walker.plane.ground.gradient,
                evidence: Evidence::new(&self.legs, index, &sighted, motion, self.lately),
                footing: footing(index),
                uneven: self.uneven,
                is_nearly_relieved: self
                    .legs
                    .iter()
                    .enumerate()
                    .any(|(other, leg)| other != index && leg.nearly_bears_weight()),
                partner: self.legs[index ^ 1].habit,
                stepped: self.steps.then(|| &gait.intents[index]),
                may_step: may_step && gait.beat().is_some(),
                only_steps,
            };
            self.legs[index].update(&situation, &sighted);
            let intent = &mut self.intents[index];
            self.legs[index].intend(dt, motion, limb, &sighted, situation.stepped, intent);
            if let Some(posed) = &mut intent.posed {
                let homes = &self.stance.stance.homes;
                let hips = self.stance.girdle_yaw(index);

                if let Some(track) = &mut intent.track {
                    // The real ankles are those of the last slice.
                    let [ankle, other] = [self.legs[index].watch.last_ankle, self.legs[index ^ 1].watch.last_ankle];
                    let own = motion.facing * (ankle - other);
                    (track.is_overdue, track.is_needed) = (situation.is_overdue(), self.flown > NEEDED_AFTER);
                    track.min_out = Some(min_out(
                        dt,
                        motion.unsteadiness(),
                        track.outward,
                        own,
                        [footing(index), footing(index ^ 1)],
                    ));
                }
                let own = self.legs[index].watch.foot.yaw - self.stance.turn();
                posed.yaw += self.added.yaw() * f32::from(posed.ankle.is_some());
                posed.toe_out = rotation::wrapped(if posed.ankle.is_some() { own } else { homes[index].yaw } - hips);
            }
        }
        let jumped = stepped != self.steps || self.legs[0].watch.jumped;
        // Feet that have stopped under the hips of a wide stance would leave it crouching until they had stepped out.
        let rises = self.legs.iter().enumerate().map(|(index, leg)| leg.rise(motion, &footing(index)));
        let rise = if self.steps && !only_steps { (rises.sum::<f32>() / self.legs.len() as f32).max(0.0) } else { 0.0 };
        let sag = clips.map_or(0.0, |clips| clips.sag());
        self.carry_hips(
            dt,
            walker,
            gait,
            Stepping { sag, rise, leads: only_steps, jumped, switched: stepped != self.steps, ..Stepping::default() },
        );
        let is_alone = self.uneven < MIN_UNEVEN
            && motion.root_speed() > STOPPED.from
            && !jumped
            && self.legs.iter().all(Leg::is_handed_over);
        let top = clips.filter(|_| is_alone && cadence.is_some()).and_then(|clips| clips.top());
        self.cycles = cadence.zip(top).map(|(cadence, top)| Cycles { cadence, top });
    }

    /// The leg that should step first to where its animation will stand, once all are down.
    fn untidiest(&self, motion: &Motion, footing: impl Fn(usize) -> Footing) -> Option<usize> {
        let legs = || self.legs.iter().enumerate();
        let in_turn = legs().filter(|(index, _)| Some(*index) != self.tidied);
        let strayed = in_turn.map(|(index, leg)| (index, leg.strayed(motion, &footing(index))));
        let (index, strayed) = strayed.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let is_landing = |footing: Footing| (footing.place.y - footing.spot.position.y).abs() < TOUCHING_DOWN;
        let is_borne = legs().all(|(index, leg)| leg.is_nearly_at_rest() && is_landing(footing(index)));
        (strayed > UNTIDY && is_borne && footing(index).is_down).then_some(index)
    }

    /// Judges a host's animation, which plays at this `rate`, against the travel.
    pub fn judge_pace(&mut self, dt: f32, walker: &Walker<'_>, rate: f32) {
        let way = walker.motion.velocity.normalize_or_zero();
        let down = self.legs.iter().filter(|leg| leg.bears_weight() || leg.is_spent());
        let shown = down.map(|leg| -(walker.motion.facing * leg.watch.smoothed).dot(way) / rate).reduce(f32::max);
        let speed = walker.motion.speed() * f32::from(!self.steps);
        self.pace.update(dt, shown, speed, walker.plane.ground.gradient.dot(way));
    }
}
