//! The height of one end of the body: as high as its legs allow, and smooth over whatever the controller does.

use crate::math::curve::{Ramp, mix, smoothstep, soft_min};
use crate::math::{Ease, Spring, Sprung};
use crate::motion::Motion;

/// The most that the hips accelerate upward and downward to follow the ground.
const MOST_ACCELERATION: (f32, f32) = (11.0, 16.0);
/// A standing body rises with only this share of that. A fall at these speeds may be braked whatever it takes.
const STANDING_RISE: f32 = 0.3;
const FALLING: (f32, f32) = (0.3, 1.0);
/// The corner between the ground and the legs' limit is rounded over this, standing and moving.
pub(super) const ROUNDING: (f32, f32) = (0.004, 0.016);
/// The hips stay low by this share of a dip that keeps coming back, up to a limit.
const SAG: Ease = Ease::new(12.0, 1.5);
const MOST_SAG: f32 = 0.022;
const SAG_SHARE: f32 = 0.55;
/// A pull of the legs leaves this share of its speed behind, with no more than this acceleration.
const KEPT_PULL: f32 = 0.7;
const MOST_PULL: f32 = 18.0;
/// The legs pull the hips no farther down than this, and a little more when they stand at different heights, walking
/// and running. A foot that needs more slips instead.
const MOST_DIP: f32 = 0.2;
const MOST_EXTRA_DIP: (f32, f32) = (0.14, 0.056);
/// What was not foreseen pulls them no farther than this in one slice, and over these speeds comes not to at all.
const MAX_PULL_AT_ONCE: f32 = 0.006;
const UNYIELDING: Ramp = Ramp { from: 1.6, to: 2.4 };
/// Over these speeds, or when agitated, they come to take this many times their most acceleration.
const HASTE: Ramp = Ramp { from: 1.4, to: 3.5 };
const HASTY_FACTOR: f32 = 4.5;
/// A body that speeds up is judged by its speed this much later, so that it does not sink into stairs as it starts.
const HASTE_LEAD: f32 = 0.12;
/// Whatever the feet do, the hips stay within this of their place over the root.
const MOST_FROM_ROOT: f32 = 0.5;

/// Hips that are this far from their place go there with no thought for smoothness.
const FAR_OFF: (f32, f32) = (0.27, 0.45);

/// What the ground and the legs ask of one end, as additions to the drive's height.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// The mean and the lowest ground under it.
    pub ground: f32,
    pub lowest: f32,
    /// How far under `ground` the legs may pull it.
    pub budget: f32,
    /// How far above `ground` the legs let it go, the belly would like it, and the belly needs it.
    pub room: f32,
    pub lift: f32,
    pub floor: f32,
    /// How much farther from the root's level it may be for being so far from the root.
    pub leeway: f32,
}

/// One slice of time, as the spring that carries the hips takes it.
pub(super) struct Slice {
    pub dt: f32,
    pub spring: Spring,
    /// Everything is judged where it will be this much later, once the spring has caught up.
    pub lead: f32,
    pub settles: bool,
    /// How far the ground along the path carries it, in place of the feet.
    pub carried: f32,
    /// From 0 to 1 each.
    pub moving: f32,
    pub run: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Height {
    /// What the ground adds to the drive's height.
    pub offset: Sprung<f32>,
    /// The part of that which is the height of the ground itself.
    ground: Sprung<f32>,
    /// Ground that keeps pulling the hips down is walked a little low throughout, and not in dips.
    sag: f32,
    /// The lowest that the legs may pull `offset`.
    floor: f32,
    /// How far they may pull it in one go.
    max_pull: f32,
}
impl Height {
    pub fn stay_behind(&mut self, rise: f32) {
        self.offset.value -= rise;
        self.ground.value -= rise;
    }

    /// What is added to the drive's height in `lead` seconds, with `weight` of the ground's part.
    pub fn offset(&self, lead: f32, weight: f32) -> f32 {
        self.offset.ahead(lead) - self.ground.ahead(lead) * (1.0 - weight)
    }

    /// The legs have pulled the hips down by `drop` over `dt`. They go on from there, and do not spring back at once.
    pub fn give_way(&mut self, drop: f32, dt: f32) {
        self.offset.value -= drop;
        self.max_pull = (self.max_pull - drop).max(0.0);
        self.offset.velocity -= (KEPT_PULL * drop / dt).min(MOST_PULL * dt);
    }

    /// How far the legs may still pull the hips down.
    pub fn give(&self) -> f32 {
        (self.offset.value - self.floor).clamp(0.0, self.max_pull)
    }

    /// Comes to rest after a flight, and returns the speed that it had.
    pub fn land(&mut self) -> f32 {
        self.ground.velocity = 0.0;
        std::mem::take(&mut self.offset.velocity)
    }

    /// Goes with the root, and makes for `offset` above its place there.
    pub fn fly(&mut self, slice: &Slice, motion: &Motion, offset: f32) {
        self.offset.chase(&slice.spring.over(slice.dt), offset, motion.travel.y / slice.dt);
        (self.ground, self.floor) = (self.offset, self.offset.value - MOST_DIP);
    }

    pub fn follow(&mut self, slice: &Slice, motion: &Motion, bounds: &Bounds) {
        let (&Slice { dt, lead, moving, .. }, ground) = (slice, bounds.ground);
        let dip = MOST_DIP + (ground - bounds.lowest).clamp(0.0, mix(MOST_EXTRA_DIP.0, MOST_EXTRA_DIP.1, slice.run));
        let dip = dip.min(-bounds.floor).min(bounds.budget);
        let room = bounds.room.max(-dip);
        self.sag = SAG.step(self.sag, (SAG_SHARE * (-room - ROUNDING.0)).clamp(0.0, MOST_SAG) * moving, dt);
        let rounding = mix(ROUNDING.0, ROUNDING.1, moving) + SAG_SHARE * self.sag;
        let target = ground + soft_min(bounds.lift - self.sag, room, rounding);

        let from_root = MOST_FROM_ROOT + bounds.leeway;
        let target = mix(
            target.clamp(motion.climb() * lead - from_root, motion.climb() * lead + from_root),
            target,
            slice.carried,
        );
        self.floor = (ground.min(self.ground.value) - dip).max(-from_root);
        let gain = motion.speeding().max(0.0) * HASTE_LEAD;
        let haste = HASTE.at(motion.speed() + gain).max(motion.agitation);
        let yielding = MAX_PULL_AT_ONCE * (1.0 - UNYIELDING.at(motion.speed()).max(motion.agitation));
        self.max_pull = if slice.settles { f32::INFINITY } else { yielding };
        let step = slice.spring.over(dt);
        let pull = if slice.settles {
            target
        } else {
            self.within_easy_pull(target, slice.spring.lag(), dt, moving, mix(1.0, HASTY_FACTOR, haste))
        };
        self.offset.follow(&step, pull);
        if self.offset.value.abs() > from_root {
            self.offset = Sprung { value: from_root.copysign(self.offset.value), velocity: motion.climb() };
        }
        self.ground.follow(&step, ground);
    }

    /// The nearest to `target` that the spring can pull toward without a jolt. A fall may always be braked.
    fn within_easy_pull(&self, target: f32, lag: f32, dt: f32, moving: f32, haste: f32) -> f32 {
        // Where the spring would come to rest with no pull, and the pull that gives a unit of acceleration.
        let (coasting, give) = (self.offset.ahead(lag + 0.5 * dt), 0.25 * lag * (lag + dt) * haste);
        let braking = mix(coasting, self.offset.value, smoothstep(FALLING.0, FALLING.1, -self.offset.velocity));
        let upward = MOST_ACCELERATION.0 * mix(STANDING_RISE, 1.0, moving);
        let easy = target.clamp(coasting - MOST_ACCELERATION.1 * give, braking + upward * give);
        mix(easy, target, smoothstep(FAR_OFF.0, FAR_OFF.1, (target - self.offset.value).abs()))
    }
}
