//! Keeps a knee from snapping, whatever is asked of it. Smoothness comes before contact, so the foot gives way.

use glam::Vec3;

use crate::math::curve::{Ramp, soft_max};
use crate::math::{Limiter, trig};
use crate::motion::Motion;
use crate::rig::Limb;

/// In radians a second squared: about twice a sprinter's sharpest. An animal's leg shares its bend among more joints.
const MAX_ACCELERATION: f32 = 1000.0;
const MAX_LONG_ACCELERATION: f32 = 1700.0;
/// To that end a foot is pushed no deeper than this into the ground, and this much more under an unsteady body.
const MAX_SINK: f32 = 0.008;
const UNSTEADY_SINK: f32 = 0.01;
/// Over these speeds, and in the air, a leg comes to keep this bend. Near straight, any change of reach would snap it.
const HASTE: Ramp = Ramp { from: 1.8, to: 3.0 };
const HASTY_BEND: f32 = 0.36;

/// What holds for every knee in one slice.
#[derive(Clone, Copy)]
pub(crate) struct KneeLimits {
    dt: f32,
    min_bend: f32,
    max_sink: f32,
}

impl KneeLimits {
    /// `grounded` fades to 0 in the air. An infinite `dt` settles at once.
    pub fn new(dt: f32, motion: &Motion, grounded: f32) -> Self {
        let min_bend = HASTY_BEND * HASTE.at(motion.speed()).max(1.0 - grounded);
        Self { dt, min_bend, max_sink: MAX_SINK + UNSTEADY_SINK * motion.unsteadiness() }
    }
}

/// The bend of a leg, as if it had two equal bones. Within its limits it is exactly what is asked.
#[derive(Clone, Copy, Debug, Default)]
struct Knee {
    bend: Option<Limiter>,
    /// What that adds to the distance from hip to ankle.
    lengthening: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Knees(Vec<Knee>);

impl Knees {
    pub fn new(legs: usize) -> Self {
        Self(vec![Knee::default(); legs])
    }

    /// A leg is asked to reach a `span`, with its foot `clearance` over the ground. A sprawling one has no knee to lock.
    #[inline]
    pub fn follow(&mut self, leg: usize, limb: &Limb, span: f32, clearance: f32, limits: Option<KneeLimits>) {
        let knee = &mut self.0[leg];
        let Some(KneeLimits { dt, min_bend, max_sink }) = limits.filter(|_| !limb.sprawls) else {
            return *knee = Knee::default();
        };
        let extension = (span / limb.length).min(1.0);
        let asked = 2.0 * trig::acos(extension);
        let bend = knee.bend.get_or_insert(Limiter::at(asked));
        let most = if limb.is_long() { MAX_LONG_ACCELERATION } else { MAX_ACCELERATION };
        bend.follow(dt, soft_max(asked, min_bend, 0.5 * min_bend), most, 0.0);
        let shown = if bend.shown.value == asked { extension } else { trig::cos(0.5 * bend.shown.value) };
        knee.lengthening = ((shown - extension) * limb.length).min(max_sink + clearance);
    }

    /// Where a leg puts an `ankle`.
    #[inline]
    pub fn apply(&self, leg: usize, limb: &Limb, hip: Vec3, ankle: Vec3) -> Vec3 {
        match self.0[leg].lengthening {
            0.0 => ankle,
            more => hip + (ankle - hip).normalize_or_zero() * (hip.distance(ankle).min(limb.length) + more),
        }
    }
}
