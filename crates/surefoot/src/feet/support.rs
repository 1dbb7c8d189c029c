//! Tells the body stage what each leg will allow.

use glam::Vec3;

use super::foot::Foot;
use super::foothold::Foothold;
use super::tipping::STEEPEST;
use crate::gait::{Act, Intent, Step};
use crate::math::curve::{mix, smoothstep};
use crate::rig::Limb;

/// The shares of a foot's roll that the hips are planned to count on.
const TRUSTED_STRIKE: f32 = 0.5;
const TRUSTED_HEEL_RISE: f32 = 0.68;
/// Under an animation, they count on this share of the rest of the gait's strike too.
const BORROWED_STRIKE: f32 = 0.3;
/// A heel that an animation has raised already has little more to give: none at this many times [`STEEPEST`], if the
/// step is the gait's.
const BORROWED_STEEPEST: f32 = 1.5;
/// A landing is only a forecast, so the leg keeps this share of its length in hand, and more for a step down.
const LANDING_SPARE: f32 = 0.003;
const STEP_DOWN_SPARE: f32 = 0.009;
/// A leg that is bent at rest lands with this share of that bend.
const KEPT_BEND: f32 = 0.25;
/// A foot reaches its place this long before it lands, when the hip is still farther back.
const EARLY_ARRIVAL: f32 = 0.02;
/// The hips are down this many leads before a landing, since a spring rounds the bottom of a dip upward.
const LANDING_LEADS: f32 = 1.5;
/// A foot that leaves flat is slow to get going: it holds the hips down this much longer, with its knee a little bent.
const LINGERING: f32 = 0.06;
const LEAVING_SPARE: f32 = 0.016;
/// It counts as flat over these pitches, and keeps that bend over these speeds.
const FLAT: (f32, f32) = (-0.5, -0.1);
const MOVING: (f32, f32) = (0.2, 0.6);

/// An animated foot that is moved this far is no longer as it was animated.
pub(crate) const DISPLACED: f32 = 0.05;
/// Its leg then keeps this share of its length in hand, and the hips make ready for a step down in this share of the time.
const MOVED_SPARE: f32 = 0.006;
const MOVED_WAIT: f32 = 0.45;
/// When an animated foot will lift is not known, so one that stands this much lower than the other is
/// looked this much farther ahead for.
const LEFT_BELOW: (f32, f32) = (0.2, 0.02);

/// How one leg bears on the height of the hips.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Support {
    /// The ground that the leg is over: its foothold, or on the way from the last one to the next.
    pub ground: f32,
    /// From the ankle to the hip's place at height 0, when the leg is or next will be bearing weight.
    pub to_hip: Vec3,
    /// The same as the pose has it on level ground, for a foot that follows one.
    pub posed: Option<Vec3>,
    /// Seconds from the moment asked about until then, or since.
    pub wait: f32,
    /// The share of its length that it should have in hand.
    pub spare: f32,
}

impl Support {
    /// From 0 for a leg that is just as its animation has it, to 1 for one that has plainly been moved.
    pub fn displacement(&self) -> f32 {
        self.posed.map_or(1.0, |posed| smoothstep(0.0, DISPLACED, posed.distance(self.to_hip)))
    }
}

impl Foot {
    /// How it will bear on the hips in `lead` seconds, if they go on at `velocity`.
    pub(super) fn support(&self, limb: &Limb, intent: &Intent, velocity: Vec3, lead: f32) -> Support {
        let support = match intent.act {
            Act::Swing(ref step) => self.landing_support(limb, intent, step, velocity, lead),
            Act::Stand { remaining, .. } => self.standing_support(limb, intent, remaining, velocity, lead),
            // An animated foot that is in the air from the first frame holds nothing down.
            Act::Fly(_) if self.is_tracked() => {
                Support { wait: 1.0, ..self.standing_support(limb, intent, 0.0, velocity, lead) }
            }
            Act::Fly(_) => self.standing_support(limb, intent, f32::INFINITY, velocity, lead),
        };
        // An animation's hips rise and fall by themselves, so a leg that is moved keeps more in hand.
        if support.posed.is_none() {
            return support;
        }
        let moved = support.displacement();
        let wait = support.wait * mix(1.0, MOVED_WAIT, moved * self.stepping_down());
        Support { spare: support.spare + MOVED_SPARE * moved, wait, ..support }
    }

    fn landing_support(&self, limb: &Limb, intent: &Intent, step: &Step, velocity: Vec3, lead: f32) -> Support {
        let soon = mix(step.progress, 1.0, (lead / step.remaining.max(1e-4)).min(1.0));
        let to_hip = |hold: &Foothold, pitch: f32| {
            let trusted = pitch * if pitch > 0.0 { trusted_strike(intent) } else { TRUSTED_HEEL_RISE };
            step.landing_hip - velocity * EARLY_ARRIVAL - hold.ankle(limb, trusted)
        };
        Support {
            ground: mix(self.from.y, self.hold.spot.position.y, soon),
            to_hip: to_hip(&self.hold, self.landing_pitch(limb, step.landing_pitch, step)),
            posed: intent.track().map(|track| to_hip(&Foothold::in_thin_air(track.landing), step.landing_pitch)),
            wait: (step.remaining.max(self.follow.going_on) - LANDING_LEADS * lead).max(0.0),
            spare: LANDING_SPARE + STEP_DOWN_SPARE * self.toes_first(step) + KEPT_BEND * limb.rest_slack(),
        }
    }

    fn standing_support(&self, limb: &Limb, intent: &Intent, remaining: f32, velocity: Vec3, lead: f32) -> Support {
        let pitch = intent.pitch + intent.posed_pitch();
        let strike = self.on_stairs(pitch.max(0.0)) * trusted_strike(intent);
        let heel_rise = TRUSTED_HEEL_RISE * intent.spare_pitch.max(self.heel_held(limb));
        let wary = LEFT_BELOW.1
            * smoothstep(0.0, LEFT_BELOW.0, self.partner.position.y - self.hold.spot.position.y)
            * f32::from(self.is_tracked());
        let spent = if intent.track().is_some() { STEEPEST } else { STEEPEST * BORROWED_STEEPEST };
        let heel_rise = if intent.posed.is_some() { heel_rise * smoothstep(spent, 0.0, pitch) } else { heel_rise };
        let steepest = if intent.posed.is_some() { STEEPEST } else { f32::NEG_INFINITY };
        let flat = smoothstep(FLAT.0, FLAT.1, pitch);
        let bearing = (remaining + LINGERING * flat).min(lead);
        let to_hip = |hold: &Foothold, pitch: f32| {
            let now = intent.hip - hold.ankle(limb, pitch);
            let then = now + velocity * (bearing + wary);
            // A hip that is nearing its foot is not let up early.
            if then.length_squared() > now.length_squared() { then } else { now }
        };
        Support {
            ground: self.hold.spot.position.y,
            to_hip: to_hip(&self.hold, (strike + pitch.min(0.0) - heel_rise).max(steepest)),
            posed: intent.track().map(|track| to_hip(&Foothold::in_thin_air(track.spot), pitch.max(steepest))),
            wait: lead - bearing,
            spare: LEAVING_SPARE * flat * intent.leaving * smoothstep(MOVING.0, MOVING.1, velocity.length()),
        }
    }
}

/// An animation's hips count on the whole of its own, and on most of what the gait makes of that.
fn trusted_strike(intent: &Intent) -> f32 {
    intent.posed.map_or(TRUSTED_STRIKE, |posed| {
        if posed.ankle.is_some() { 1.0 } else { mix(TRUSTED_STRIKE, 1.0, BORROWED_STRIKE) }
    })
}
