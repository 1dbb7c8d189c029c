//! Trigonometry and decay as short polynomials, good to a few parts in ten million. They use only the operations that
//! every platform rounds alike.

use std::f32::consts::{FRAC_PI_2, LN_2, LOG2_E, PI, TAU};

use wide::f32x4;

/// In the square of an angle up to π, from the highest power: `sin(angle / 2) / angle` in three lanes, then
/// `cos(angle / 2)`. A quaternion is these times an axis.
const HALF_ANGLE: [f32x4; 5] = [
    term(2.608_932_6e-6, 2.319_438_7e-5, 256.0),
    term(-1.981_111_3e-4, -1.385_592_7e-3, 64.0),
    term(8.333_088e-3, 4.166_399e-2, 16.0),
    term(-0.166_666_61, -0.499_999_3, 4.0),
    term(1.0, 1.0, 1.0),
];
/// `atan(x) / x` in the square of an `x` up to 1.
const ARC_TANGENT: [f32; 8] =
    [-4.909_852e-3, 2.503_544_8e-2, -6.060_978e-2, 9.995_456e-2, -0.140_503_76, 0.199_756_09, -0.333_324_64, 1.0];
/// `exp(x)` from `-BRIEF` to 0, which is as far as most springs go in a frame.
const EXPONENTIAL: [f32; 7] = [1.018_926_7e-3, 8.047_177e-3, 4.156_326e-2, 0.166_650_18, 0.499_999_14, 1.0, 1.0];
const BRIEF: f32 = 0.75;
/// A sum this large has no bits left for a fraction.
const NO_FRACTION: f32 = 1.5 * (1 << 23) as f32;

/// One power's coefficients of the sine and the cosine, for the half angle. `divisor` is two to that power.
const fn term(sin: f32, cos: f32, divisor: f32) -> f32x4 {
    let sin = 0.5 * sin / divisor;
    f32x4::from_array([sin, sin, sin, cos / divisor])
}

#[inline(always)]
fn polynomial<const N: usize>(coefficients: &[f32; N], x: f32) -> f32 {
    coefficients[1..].iter().fold(coefficients[0], |sum, &next| sum * x + next)
}

/// `sin(angle / 2) / angle` in three lanes and `cos(angle / 2)` in the last, from the square of the angle.
#[inline(always)]
pub(super) fn half_angle(square: f32) -> f32x4 {
    if square <= PI * PI {
        let square = f32x4::splat(square);
        HALF_ANGLE[1..].iter().fold(HALF_ANGLE[0], |sum, &next| sum * square + next)
    } else {
        wide_half_angle(square.sqrt())
    }
}

#[cold]
#[inline(never)]
fn wide_half_angle(angle: f32) -> f32x4 {
    // Up to a whole turn, the half angle is mirrored in a quarter turn.
    let (sin, cos) = if angle <= TAU {
        let rest = (TAU - angle).min(PI);
        let [sin, .., cos] = half_angle(rest * rest).to_array();
        (sin * rest, -cos)
    } else {
        libm::sincosf(0.5 * angle)
    };
    f32x4::from_array([sin / angle, sin / angle, sin / angle, cos])
}

#[inline(always)]
pub(crate) fn sin_cos(angle: f32) -> (f32, f32) {
    let [ratio, .., cos] = half_angle(angle * angle).to_array();
    let sin = ratio * angle;
    let twice = sin + sin;
    (twice * cos, 1.0 - twice * sin)
}

#[inline(always)]
pub(crate) fn sin(angle: f32) -> f32 {
    sin_cos(angle).0
}

#[inline(always)]
pub(crate) fn cos(angle: f32) -> f32 {
    sin_cos(angle).1
}

/// The cosine of so many whole turns.
#[inline]
pub(crate) fn wave(turns: f32) -> f32 {
    cos(TAU * (turns - nearest_whole(turns)))
}

/// [`wave`] for four at once.
#[inline(always)]
pub(crate) fn waves(turns: f32x4) -> f32x4 {
    sines_cosines(turns * TAU).1
}

/// [`sin_cos`] for four angles of any size at once.
#[inline(always)]
pub(crate) fn sines_cosines(angles: f32x4) -> (f32x4, f32x4) {
    let angles = angles - ((angles * TAU.recip() + NO_FRACTION) - NO_FRACTION) * TAU;
    let of_lane = |lane: usize| {
        let terms = HALF_ANGLE.map(|term| f32x4::splat(term.as_array()[lane]));
        terms[1..].iter().fold(terms[0], |sum, &next| sum * (angles * angles) + next)
    };
    let sin = of_lane(0) * angles;
    let twice = sin + sin;
    (twice * of_lane(3), f32x4::ONE - twice * sin)
}

/// It is 0 at the origin.
#[inline]
pub(crate) fn atan2(y: f32, x: f32) -> f32 {
    let (rise, run) = (y.abs(), x.abs());
    let gentle = |ratio: f32| ratio * polynomial(&ARC_TANGENT, ratio * ratio);
    let acute = if rise > run { FRAC_PI_2 - gentle(run / rise) } else { gentle(rise / run.max(f32::MIN_POSITIVE)) };
    (if x < 0.0 { PI - acute } else { acute }).copysign(y)
}

#[inline]
pub(crate) fn atan(x: f32) -> f32 {
    atan2(x, 1.0)
}

#[inline]
pub(crate) fn asin(x: f32) -> f32 {
    atan2(x, ((1.0 - x) * (1.0 + x)).sqrt())
}

#[inline]
pub(crate) fn acos(x: f32) -> f32 {
    atan2(((1.0 - x) * (1.0 + x)).sqrt(), x)
}

/// `exp(-x)`, for an `x` that is not negative.
#[inline(always)]
pub(crate) fn decay(x: f32) -> f32 {
    if x <= BRIEF { polynomial(&EXPONENTIAL, -x) } else { long_decay(x) }
}

/// Whole halvings go into the exponent.
fn long_decay(x: f32) -> f32 {
    /// Any more would leave the normal numbers.
    const MAX: f32 = 80.0;
    let halvings = (x.min(MAX) * LOG2_E) as u32;
    let halved = f32::from_bits((127 - halvings) << 23);
    if x >= MAX { 0.0 } else { halved * polynomial(&EXPONENTIAL, halvings as f32 * LN_2 - x) }
}

/// For a value within four million of 0. Baseline x86-64 has no instruction that rounds.
#[inline(always)]
pub(crate) fn nearest_whole(value: f32) -> f32 {
    (value + NO_FRACTION) - NO_FRACTION
}

/// How far such a value is above the whole number under it.
#[inline(always)]
pub(crate) fn fraction(value: f32) -> f32 {
    let over = value - nearest_whole(value);
    if over < 0.0 { over + 1.0 } else { over }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn worst(from: f32, to: f32, own: impl Fn(f32) -> f32, exact: impl Fn(f64) -> f64) -> f64 {
        let values = (0..=20_000).map(|step| from + (to - from) * step as f32 / 20_000.0);
        let errors = values.map(|x| (f64::from(own(x)) - exact(x.into())).abs());
        errors.max_by(f64::total_cmp).unwrap()
    }

    #[test]
    fn each_polynomial_is_within_a_millionth_of_its_function() {
        let errors = [
            worst(-20.0, 20.0, sin, f64::sin),
            worst(-20.0, 20.0, cos, f64::cos),
            worst(-3.0, 3.0, wave, |turns| (turns * std::f64::consts::TAU).cos()),
            worst(-30.0, 30.0, atan, f64::atan),
            worst(-9.0, 9.0, |y| atan2(y, -2.0), |y| y.atan2(-2.0)),
            worst(-1.0, 1.0, asin, f64::asin),
            worst(-1.0, 1.0, acos, f64::acos),
            worst(0.0, 5.0, decay, |x| (-x).exp()),
            worst(-5.0, 5.0, fraction, |x| x - x.floor()),
        ];
        assert!(errors.iter().all(|&error| error < 1e-6), "{errors:?}");
    }

    #[test]
    fn nothing_turns_or_decays_at_zero() {
        assert_eq!((sin_cos(0.0), atan2(0.0, 0.0), decay(0.0), decay(f32::INFINITY)), ((0.0, 1.0), 0.0, 1.0, 0.0));
    }
}
