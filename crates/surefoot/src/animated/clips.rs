//! Reads the legs of a graph from what was found in its clips, so that deciding needs no pose.

use glam::{Vec2, Vec3};

use super::Sight;
use crate::clip::{Contact, Cycle};
use crate::gait::{Act, Cadence, Intent, Warp};
use crate::graph::{Player, Source};
use crate::math::curve::{bump, mix, smoothstep, soft_max, soft_start};
use crate::math::{level, rotation};
use crate::rig::{Figure, FootPose, Limb, Tilt};
use crate::settings::Phases;

/// A clip's own way through a swing comes in and goes out over these shares of it: upward, and along.
const EASING: (f32, f32) = (0.15, 0.3);
/// The share of the gait's arch that is kept under a clip's own, which may scuff.
const KEPT_ARCH: f32 = 0.7;
/// The ground sets no step shorter than this share of a clip's own.
const SHORTEST_STEP: f32 = 0.72;
/// The bob of the hips falls with this power of a shortened stride.
const BOB_POWER: f32 = 1.5;

/// The clips that a graph is playing on the legs.
#[derive(Clone, Copy)]
pub(crate) struct Clips<'a> {
    pub player: &'a Player,
    pub figure: &'a Figure,
    /// Seconds for each standard second.
    pub tempo: f32,
    /// Seconds from the player's own time to the end of this slice.
    pub ahead: f32,
}

impl<'a> Clips<'a> {
    /// Whether the legs should be the gait's: every one is in a warped cycle, or has nothing to do while `airborne`.
    pub fn are_stepped(&self, airborne: bool) -> bool {
        let stands = |contact: Contact| contact.planted && contact.until.is_infinite();
        let suits = |leg: usize, source: &Source<'_>| {
            cycle_of(source).is_some()
                || (airborne && source.clip.is_looping() && stands(source.clip.contact(leg, 0.0)))
        };
        (0..self.figure.limbs.len()).all(|leg| {
            self.player.sources(leg).filter(|source| !suits(leg, source)).map(|source| source.weight).sum::<f32>() < 0.5
        }) && (airborne || self.cycles(0).next().is_some())
    }

    /// A warped cycle is seen as a flat foot in the middle of its stance: the gait takes the steps.
    pub fn sight(&self, leg: usize, jumped: bool) -> Sight {
        let (limb, stance) = (&self.figure.limbs[leg], &self.figure.stance);
        let (home, ankle) = (&stance.homes[leg], limb.rest_ankle);
        let mut foot = FootPose {
            base: stance.centre + home.standing,
            yaw: home.yaw,
            hip: limb.rest_hip,
            ankle,
            ..FootPose::default()
        };
        let (mut total, mut down) = (0.0, 0.0);
        for source in self.player.sources(leg).filter(|source| source.weight > 0.0) {
            let seconds = self.seconds(&source);
            let mut own = source.clip.foot(leg, seconds);
            if let Some(cycle) = cycle_of(&source) {
                let at = |progress: f32| source.clip.foot(leg, cycle.leg_time(leg, progress));
                let base = level(at(0.0).base.midpoint(at(1.0).base));
                own = FootPose { base, yaw: at(0.4).yaw, tilt: Tilt::default(), ..own };
            }
            total += source.weight;
            foot = foot.toward(&own, source.weight / total);
            down += source.weight * f32::from(cycle_of(&source).is_some() || source.clip.contact(leg, seconds).planted);
        }
        Sight { foot, contact: Some(down >= 0.5 * total), jumped }
    }

    pub fn cadence(&self) -> Option<Cadence> {
        let (mut total, mut speed, mut way, mut seconds, mut duty) = (0.0, 0.0, Vec3::ZERO, 0.0, 0.0);
        for (source, cycle) in self.cycles(0) {
            total += source.weight;
            speed += source.weight * cycle.velocity.length();
            way += source.weight * cycle.velocity.normalize_or_zero();
            seconds += source.weight * cycle.seconds;
            duty += source.weight * cycle.legs.iter().map(|leg| leg.duty).sum::<f32>() / cycle.legs.len() as f32;
        }
        let phase = |leg: usize| {
            let turns = self.cycles(0).map(|(source, cycle)| {
                Vec2::from(libm::sincosf(std::f32::consts::TAU * cycle.legs[leg].landing)) * source.weight
            });
            let mean = turns.sum::<Vec2>();
            (libm::atan2f(mean.x, mean.y) / std::f32::consts::TAU + 1.0).fract()
        };
        (total > 0.0).then(|| Cadence {
            speed: speed / total * self.tempo,
            direction: rotation::yaw_of(way),
            cycle: seconds / total / self.tempo,
            duty: duty / total,
            phases: Phases::new((0..self.figure.limbs.len()).map(phase)),
        })
    }

    /// What keeps the hips from bobbing more than a shortened stride needs.
    pub fn rise(&self, warp: &Warp) -> f32 {
        let legs = self.figure.limbs.len();
        let sag = |(source, cycle): (Source<'_>, &Cycle)| {
            let height =
                |seconds: f32| (0..legs).map(|leg| source.clip.foot(leg, seconds).hip.y).sum::<f32>() / legs as f32;
            let [landing, middle, lift] = [0.0, 0.5, 1.0].map(|progress| height(cycle.leg_time(0, progress)));
            source.weight * (middle.max(0.5 * (landing + lift)) - height(self.seconds(&source)))
        };
        self.cycles(0).map(sag).sum::<f32>() * (1.0 - libm::powf(warp.stretch.clamp(0.0, 1.0), BOB_POWER))
    }

    /// Gives one of the gait's steps the roll, the lift and the swing of the clips. `yaw` is that of the hips.
    pub fn style(&self, leg: usize, warp: &Warp, (yaw, run): (f32, f32), intent: &mut Intent) {
        let (limb, vigour) = (&self.figure.limbs[leg], warp.stretch.min(1.0).sqrt());
        let own = *intent;
        for (source, cycle) in self.cycles(leg) {
            let share = source.weight * warp.likeness;
            let at = |progress: f32| source.clip.foot(leg, cycle.leg_time(leg, progress));
            intent.pitch += share * (vigour * at(intent.progress).tilt.pitch - own.pitch);
            if let (Act::Swing(step), Act::Swing(own)) = (&mut intent.act, &own.act) {
                let seconds = cycle.seconds * (1.0 - cycle.legs[leg].duty);
                let [from, now, to] = [1.0, 1.0 + step.progress, 2.0].map(at);
                let swing = Swing { from, now, to, carried: cycle.velocity * seconds, progress: step.progress };
                let lift = swing.lift(limb, vigour, KEPT_ARCH * own.lift);
                let flourish = rotation::yaw(yaw) * swing.detour(run) * warp.stretch.min(1.0) + Vec3::Y * lift;
                step.flourish += share * (flourish - own.flourish);
                step.lift -= share * (1.0 - KEPT_ARCH) * own.lift;
                step.landing_pitch += share * (vigour * to.tilt.pitch - own.landing_pitch);
                let length = 0.5 * cycle.velocity.length() * cycle.seconds * warp.stretch;
                step.shortest += share * (SHORTEST_STEP * length - own.shortest).max(0.0);
            }
        }
    }

    fn cycles(&self, leg: usize) -> impl Iterator<Item = (Source<'a>, &'a Cycle)> + use<'a> {
        self.player.sources(leg).filter_map(|source| Some((source, cycle_of(&source).filter(|_| source.weight > 0.0)?)))
    }

    fn seconds(&self, source: &Source<'_>) -> f32 {
        source.seconds + source.rate * self.ahead
    }
}

fn cycle_of<'a>(source: &Source<'a>) -> Option<&'a Cycle> {
    source.clip.cycle().filter(|_| source.warped)
}

/// A clip's foot at its lift, now, and at its landing.
struct Swing {
    from: FootPose,
    now: FootPose,
    to: FootPose,
    /// How far the body goes meanwhile.
    carried: Vec3,
    progress: f32,
}

impl Swing {
    /// Its height over an `arch` of the gait's. The feet stage rounds the corner that a change of pivot puts in it.
    fn lift(&self, limb: &Limb, vigour: f32, arch: f32) -> f32 {
        let floor = mix(self.from.base.y.max(0.0), self.to.base.y.max(0.0), self.progress);
        let corner = limb.shape.corner(self.now.tilt.pitch, soft_start(bump(self.progress), 0.5));
        let height = vigour * (self.now.base.y - floor - corner) - arch * bump(self.progress);
        soft_max(height, 0.0, 0.03) * self.eased(EASING.0)
    }

    /// How far it is from the plain path between its footprints.
    fn detour(&self, run: f32) -> Vec3 {
        let t = self.progress;
        let plain = mix(t * t * t * (10.0 + t * (6.0 * t - 15.0)), smoothstep(0.0, 1.0, t), mix(0.15, 0.9, run));
        let gone = |foot: &FootPose, share: f32| level(foot.base - self.from.base) + self.carried * share;
        (gone(&self.now, t) - gone(&self.to, 1.0) * plain) * self.eased(EASING.1)
    }

    fn eased(&self, share: f32) -> f32 {
        smoothstep(0.0, share, self.progress) * smoothstep(0.0, share, 1.0 - self.progress)
    }
}
