//! How far a limb extends for a target: softening and stretching.

use std::f32::consts::PI;

use glam::Vec2;

use crate::math::trig;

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

/// How long a limb comes to be, and the cosine and sine of the bend that makes it so.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub length: f32,
    pub bend: Vec2,
}

/// How a hinge's bend sets its length: `length² = constant + 2 product cos(bend)`.
pub(super) struct Extension {
    /// The sum of the bones' squares.
    pub constant: f32,
    /// That of their lengths, square to the axis.
    pub product: f32,
    pub input: Span,
}

impl Extension {
    #[inline(always)]
    pub fn longest(&self) -> f32 {
        self.length(1.0)
    }

    /// At the bend that has this cosine.
    #[inline(always)]
    fn length(&self, cos: f32) -> f32 {
        (self.constant + 2.0 * self.product * cos).max(0.0).sqrt()
    }

    /// For a target at `distance`. A limb that starts and ends well bent meets it exactly, with no need of angles.
    #[inline(always)]
    fn span(&self, distance: f32, softness: &Softness) -> Span {
        let exact = ((distance * distance - self.constant) / (2.0 * self.product)).clamp(TIGHTEST, 1.0);
        let is_soft = exact > softness.cos || self.input.bend.x > softness.cos;
        let soft = if is_soft { self.soft_bend(distance, exact, softness) } else { None };
        let bend = soft.unwrap_or_else(|| Vec2::new(exact, ((1.0 - exact) * (1.0 + exact)).sqrt()));
        // Rounding must not shake a straight limb.
        let bend = if bend.y < STRAIGHT { Vec2::X } else { bend };
        Span { length: self.length(bend.x), bend }
    }

    /// Toward full reach, the exact bend changes ever faster with the distance. Here it never changes faster than it
    /// does at a bend of `softness`, and the curve passes through the input pose, which therefore stays as it is.
    /// `None` where the bend is the exact one, whose cosine is given.
    #[inline(always)]
    fn soft_bend(&self, distance: f32, exact: f32, softness: &Softness) -> Option<Vec2> {
        let soft_from = self.length(softness.cos);
        let fastest = Some(soft_from / (self.product * softness.sin)).filter(|fastest| fastest.is_finite())?;
        let (bend, length) = match self.input {
            Span { bend, length } if bend.x > softness.cos => (trig::atan2(bend.y.abs(), bend.x), length),
            _ => (softness.angle, soft_from),
        };
        let change = fastest * (distance - length);
        let angle = if change > 0.0 { bend * trig::decay(change / bend.max(f32::MIN_POSITIVE)) } else { bend - change };
        let (sin, cos) = trig::sin_cos(angle.min(PI));
        (change > 0.0 || cos >= exact).then_some(Vec2::new(cos, sin))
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
    #[inline(always)]
    pub(super) fn reach(&self, limb: &Extension, distance: f32, softness: &Softness) -> (Span, f32) {
        if self.most == 1.0 { (limb.span(distance, softness), 1.0) } else { self.stretched(limb, distance, softness) }
    }

    #[inline(never)]
    fn stretched(&self, limb: &Extension, distance: f32, softness: &Softness) -> (Span, f32) {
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
