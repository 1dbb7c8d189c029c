//! Smooth stand-ins for steps, corners and limits. A corner in a path is a jolt on the screen.

use super::trig;

#[inline]
pub(crate) fn mix(from: f32, to: f32, weight: f32) -> f32 {
    from + (to - from) * weight
}

/// 0 at `start` and 1 at `end`, level at both. `end` may be the lower.
#[inline]
pub(crate) fn smoothstep(start: f32, end: f32, value: f32) -> f32 {
    let t = ((value - start) / (end - start)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A [`smoothstep`] between two stated values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ramp {
    pub from: f32,
    pub to: f32,
}

impl Ramp {
    #[inline]
    pub fn at(self, value: f32) -> f32 {
        smoothstep(self.from, self.to, value)
    }
}

/// The lesser of two values, with the corner rounded where they are within `width` of each other.
#[inline]
pub(crate) fn soft_min(a: f32, b: f32, width: f32) -> f32 {
    let (least, overlap) = (if b < a { b } else { a }, width - (a - b).abs());
    if overlap > 0.0 { least - overlap * overlap / (4.0 * width) } else { least }
}

/// The greater of two values, with the corner rounded where they are within `width` of each other.
#[inline]
pub(crate) fn soft_max(a: f32, b: f32, width: f32) -> f32 {
    -soft_min(-a, -b, width)
}

/// `value`, kept within `most` of zero on either side, with the corners rounded as by [`soft_min`].
#[inline]
pub(crate) fn soft_cap(value: f32, most: f32, width: f32) -> f32 {
    soft_min(value.abs(), most, width).copysign(value)
}

/// An arch that is 1 at one half, and 0 outside 0 to 1.
#[inline]
pub(crate) fn bump(value: f32) -> f32 {
    (4.0 * value * (1.0 - value)).max(0.0)
}

/// The same values from 0 to 1, but level at 0. A smaller `softness` confines the change to values nearer 0.
#[inline]
pub(crate) fn soft_start(value: f32, softness: f32) -> f32 {
    value * value * (1.0 + softness) / (value + softness)
}

/// The value from 0 to 1 at which [`smoothstep`] over that range gives `result`.
pub(crate) fn inverse_smoothstep(result: f32) -> f32 {
    0.5 - trig::sin(trig::asin(1.0 - 2.0 * result.clamp(0.0, 1.0)) / 3.0)
}
