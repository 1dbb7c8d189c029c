//! How far a limb extends for a target: softening and stretching.

use std::f32::consts::PI;

use super::hinge::Hinge;
use crate::math::{rotation, trig};

/// Folded flat, equal bones end at their own base and have no direction to swing by. So a degree is left.
const TIGHTEST: f32 = PI * 179.0 / 180.0;
/// Under this bend, in radians, a 32-bit distance no longer tells one angle from another.
const STRAIGHT: f32 = 2e-3;

/// How a hinge's bend sets its length: `length² = constant + 2 product cos(bend)`.
pub(super) struct Extension {
    constant: f32,
    product: f32,
    input_bend: f32,
    input_length: f32,
}

impl Extension {
    pub fn of(hinge: &Hinge) -> Self {
        let [upper, lower] = [hinge.upper, hinge.lower].map(|bone| bone.reject_from_normalized(hinge.axis));
        let aside = (hinge.upper + hinge.lower).dot(hinge.axis);
        Self {
            constant: upper.length_squared() + lower.length_squared() + aside * aside,
            product: upper.length() * lower.length(),
            input_bend: rotation::angle_between(upper.into(), lower.into()),
            input_length: (hinge.upper + hinge.lower).length(),
        }
    }

    pub fn length(&self, bend: f32) -> f32 {
        (self.constant + 2.0 * self.product * trig::cos(bend)).max(0.0).sqrt()
    }

    /// The distance to ask a [`Hinge`] for. A straight limb asks for too much, so that rounding cannot shake it.
    pub fn asking(&self, bend: f32) -> f32 {
        if bend < STRAIGHT { 2.0 * self.length(0.0) } else { self.length(bend) }
    }

    /// The bend for a target at `distance`.
    ///
    /// Toward full reach, the exact bend changes ever faster with the distance. Here it never changes faster than it
    /// does at a bend of `softness`, and the curve passes through the input pose, which therefore stays as it is.
    pub fn bend(&self, distance: f32, softness: f32) -> f32 {
        let cos = (distance * distance - self.constant) / (2.0 * self.product).max(f32::MIN_POSITIVE);
        let exact = trig::acos(cos.clamp(-1.0, 1.0)).min(TIGHTEST);
        let fastest = self.length(softness) / (self.product * trig::sin(softness));
        if !fastest.is_finite() {
            return exact;
        }
        let starts_soft = self.input_bend < softness;
        let (bend, length) =
            if starts_soft { (self.input_bend, self.input_length) } else { (softness, self.length(softness)) };
        if distance > length {
            bend * trig::decay(fastest * (distance - length) / bend.max(f32::MIN_POSITIVE))
        } else if starts_soft {
            exact.min(bend + fastest * (length - distance))
        } else {
            exact
        }
    }
}

/// When and how far the bones of a [`TwoBone`](super::TwoBone) lengthen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "AllowStretching")]
pub struct Stretch {
    start: f32,
    most: f32,
}

impl Stretch {
    /// The bones keep their lengths.
    pub const OFF: Self = Self::new(1.0, 1.0);

    /// The bones begin to grow when the target is at `start` times the limb's length, from 0 to 1, and stop at `most`
    /// times their own, from 1 to 10. The default is from 1 to 1.2.
    pub const fn new(start: f32, most: f32) -> Self {
        Self { start, most }
    }

    pub(super) fn is_usable(&self) -> bool {
        (0.0..=1.0).contains(&self.start) && (1.0..=10.0).contains(&self.most)
    }

    /// The bend, and the factor on the bones' lengths. Stretch also makes up what softness holds back.
    pub(super) fn reach(&self, limb: &Extension, distance: f32, softness: f32) -> (f32, f32) {
        let progress = (distance / limb.length(0.0) - self.start) / (self.most - self.start).max(f32::EPSILON);
        let factor = 1.0 + (self.most - 1.0) * progress.clamp(0.0, 1.0);
        let bend = limb.bend(distance / factor, softness);
        (bend, factor.max(distance / limb.length(bend)).min(self.most))
    }
}

impl Default for Stretch {
    fn default() -> Self {
        Self::new(1.0, 1.2)
    }
}
