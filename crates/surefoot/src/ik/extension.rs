//! How far a limb extends for a target: softening and stretching.

use glam::Vec3A;

use super::hinge::Hinge;
use crate::math::{rotation, trig};

/// Folded flat, equal bones end at their own base and have no direction to swing by. So a degree is left: this is the
/// cosine of 179 degrees.
const TIGHTEST: f32 = -0.999_847_7;
/// Under this bend, in radians, a 32-bit distance no longer tells one angle from another.
const STRAIGHT: f32 = 2e-3;

/// The bend under which a limb comes to straight softly.
#[derive(Clone, Copy, Debug)]
pub(super) struct Softness {
    pub angle: f32,
    sin: f32,
    cos: f32,
}

impl Softness {
    pub fn new(angle: f32) -> Self {
        let (sin, cos) = trig::sin_cos(angle);
        Self { angle, sin, cos }
    }
}

/// How long a limb comes to be, and the distance to ask a [`Hinge`] for to make it so.
#[derive(Clone, Copy)]
pub(super) struct Span {
    length: f32,
    pub asking: f32,
}

/// How a hinge's bend sets its length: `length² = constant + 2 product cos(bend)`.
pub(super) struct Extension {
    constant: f32,
    product: f32,
    /// The input's bones, square to the axis.
    bones: [Vec3A; 2],
    input_length: f32,
}

impl Extension {
    #[inline]
    pub fn of(hinge: &Hinge) -> Self {
        let [upper, lower] = [hinge.upper, hinge.lower].map(|bone| bone.reject_from_normalized(hinge.axis));
        let aside = (hinge.upper + hinge.lower).dot(hinge.axis);
        Self {
            constant: upper.length_squared() + lower.length_squared() + aside * aside,
            product: (upper.length_squared() * lower.length_squared()).sqrt(),
            bones: [upper, lower],
            input_length: (hinge.upper + hinge.lower).length(),
        }
    }

    #[inline]
    pub fn longest(&self) -> f32 {
        self.length(1.0)
    }

    /// At the bend that has this cosine.
    #[inline]
    fn length(&self, cos: f32) -> f32 {
        (self.constant + 2.0 * self.product * cos).max(0.0).sqrt()
    }

    /// For a target at `distance`. A limb that starts and ends well bent meets it exactly, with no need of angles.
    #[inline]
    fn span(&self, distance: f32, softness: &Softness) -> Span {
        let soft_from = self.length(softness.cos.min(1.0 - 0.5 * STRAIGHT * STRAIGHT));
        if distance.max(self.input_length) < soft_from {
            let length = distance.max(self.length(TIGHTEST));
            return Span { length, asking: length };
        }
        let bend = self.soft_bend(distance, softness);
        let length = self.length(trig::cos(bend));
        // A straight limb asks for too much, so that rounding cannot shake it.
        Span { length, asking: if bend < STRAIGHT { 2.0 * length } else { length } }
    }

    /// Toward full reach, the exact bend changes ever faster with the distance. Here it never changes faster than it
    /// does at a bend of `softness`, and the curve passes through the input pose, which therefore stays as it is.
    fn soft_bend(&self, distance: f32, softness: &Softness) -> f32 {
        let cos = (distance * distance - self.constant) / (2.0 * self.product).max(f32::MIN_POSITIVE);
        let exact = trig::acos(cos.clamp(TIGHTEST, 1.0));
        let fastest = self.length(softness.cos) / (self.product * softness.sin);
        if !fastest.is_finite() {
            return exact;
        }
        let input_bend = rotation::angle_between(self.bones[0].into(), self.bones[1].into());
        let starts_soft = input_bend < softness.angle;
        let (bend, length) =
            if starts_soft { (input_bend, self.input_length) } else { (softness.angle, self.length(softness.cos)) };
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

    /// The span, and the factor on the bones' lengths. Stretch also makes up what softness holds back.
    #[inline]
    pub(super) fn reach(&self, limb: &Extension, distance: f32, softness: &Softness) -> (Span, f32) {
        if self.most == 1.0 {
            return (limb.span(distance, softness), 1.0);
        }
        let progress = (distance / limb.longest() - self.start) / (self.most - self.start).max(f32::EPSILON);
        let factor = 1.0 + (self.most - 1.0) * progress.clamp(0.0, 1.0);
        let span = limb.span(distance / factor, softness);
        (span, factor.max(distance / span.length).min(self.most))
    }
}

impl Default for Stretch {
    fn default() -> Self {
        Self::new(1.0, 1.2)
    }
}
