//! The keys of one property of one joint.

use std::{array, fmt};

use glam::{Quat, Vec4};

use crate::math::{Transform, curve, rotation};
use crate::skeleton::Pose;

/// Between quaternions whose parts and whose squared lengths differ by less than these shares, the chord is within two
/// millionths of a radian of the arc.
const SHORT_CHORD: f32 = 0.015;
const SAME_SIZE: f32 = 1e-4;

/// The part of a joint's transform that a [`Track`] moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Property {
    /// Three numbers a value.
    Translation,
    /// Four numbers a value: a quaternion, `[x, y, z, w]`.
    Rotation,
    /// Three numbers a value.
    Scale,
}

impl Property {
    /// The numbers in one value.
    pub(super) fn width(self) -> usize {
        if self == Self::Rotation { 4 } else { 3 }
    }
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Translation => "translation",
            Self::Rotation => "rotation",
            Self::Scale => "scale",
        })
    }
}

/// How a [`Track`] goes from one key to the next, as in glTF.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interpolation {
    /// It holds each value until the next key.
    Step,
    /// Straight, and for rotations the shorter way round at an even speed.
    #[default]
    Linear,
    /// Each key has three values: the slope a second on arriving, the value itself, and the slope on leaving.
    CubicSpline,
}

/// The keys of one property of one joint, relative to its parent. Times are seconds, and must not fall.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub(super) joint: usize,
    pub(super) property: Property,
    pub(super) interpolation: Interpolation,
    pub(super) times: Vec<f32>,
    pub(super) values: Vec<f32>,
}

impl Track {
    /// Moves a joint, linearly between keys.
    pub fn translation(joint: usize, times: Vec<f32>, values: Vec<[f32; 3]>) -> Self {
        Self::new(joint, Property::Translation, times, values.into_flattened())
    }

    /// Turns a joint, linearly between keys. The quaternions need not be of unit length.
    pub fn rotation(joint: usize, times: Vec<f32>, values: Vec<[f32; 4]>) -> Self {
        Self::new(joint, Property::Rotation, times, values.into_flattened())
    }

    /// Scales a joint, linearly between keys.
    pub fn scale(joint: usize, times: Vec<f32>, values: Vec<[f32; 3]>) -> Self {
        Self::new(joint, Property::Scale, times, values.into_flattened())
    }

    /// The same keys, joined another way.
    #[must_use]
    pub fn with_interpolation(self, interpolation: Interpolation) -> Self {
        Self { interpolation, ..self }
    }

    /// An index into the skeleton's joints.
    pub fn joint(&self) -> usize {
        self.joint
    }

    /// What it moves.
    pub fn property(&self) -> Property {
        self.property
    }

    /// How it goes from key to key.
    pub fn interpolation(&self) -> Interpolation {
        self.interpolation
    }

    /// The time of each key, as it was given.
    pub fn times(&self) -> &[f32] {
        &self.times
    }

    /// The numbers of every value, one value after another.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    fn new(joint: usize, property: Property, times: Vec<f32>, values: Vec<f32>) -> Self {
        Self { joint, property, interpolation: Interpolation::default(), times, values }
    }

    /// What stops it from being played, as the end of a sentence.
    pub(super) fn fault(&self) -> Option<String> {
        let (keys, width) = (self.times.len(), self.property.width());
        let (given, needed) = (self.values.len() / width, keys * self.values_a_key());
        let is_unusable =
            |&key: &usize| !(1e-12..1e12).contains(&self.value::<4>(key).iter().map(|x| x * x).sum::<f32>());
        if keys == 0 {
            Some("has no keys".to_owned())
        } else if given != needed {
            Some(format!("has {given} values, but its {keys} keys need {needed}"))
        } else if let Some(key) = self.times.iter().position(|time| !time.is_finite()) {
            Some(format!("has a time that is not finite at key {key}"))
        } else if let Some(key) = self.times.windows(2).position(|pair| pair[1] < pair[0]) {
            Some(format!("goes back in time at key {}", key + 1))
        } else if let Some(at) = self.values.iter().position(|value| !value.is_finite()) {
            Some(format!("is not finite at key {}", at / width / self.values_a_key()))
        } else if self.property == Property::Rotation {
            (0..keys).find(is_unusable).map(|key| format!("is far from unit length at key {key}"))
        } else {
            None
        }
    }

    /// Whether its value ever changes.
    pub(super) fn moves(&self) -> bool {
        let width = self.property.width();
        if self.interpolation != Interpolation::CubicSpline {
            return self.values.iter().zip(&self.values[width..]).any(|(value, next)| value != next);
        }
        // Each value lies between its two slopes.
        self.values.chunks(width).enumerate().any(|(index, numbers)| match index % 3 {
            1 => numbers != &self.values[width..2 * width],
            _ => numbers.iter().any(|&slope| slope != 0.0),
        })
    }

    /// Writes its value at `time`, which is on the keys' own clock. Past either end it holds.
    pub(super) fn write(&self, time: f32, pose: &mut Pose) {
        self.write_before(self.times.partition_point(|&key| key <= time), time, pose);
    }

    /// As [`Self::write`] for each of `poses`, at `times` that do not fall.
    pub(super) fn write_all(&self, times: &[f32], poses: &mut [Pose]) {
        let mut next = times.first().map_or(0, |&first| self.times.partition_point(|&key| key <= first));
        for (&time, pose) in times.iter().zip(poses) {
            while self.times.get(next).is_some_and(|&key| key <= time) {
                next += 1;
            }
            self.write_before(next, time, pose);
        }
    }

    /// `next` is the first key after `time`.
    #[inline(always)]
    fn write_before(&self, next: usize, time: f32, pose: &mut Pose) {
        match self.property {
            Property::Translation => pose.set_translation(self.joint, self.at(next, time, mix).into()),
            Property::Rotation => pose.set_rotation(self.joint, Quat::from_array(self.at(next, time, slerp))),
            Property::Scale => {
                pose.set_local(self.joint, Transform { scale: self.at(next, time, mix), ..pose.local(self.joint) });
            }
        }
    }

    #[inline(always)]
    fn at<const N: usize>(
        &self,
        next: usize,
        time: f32,
        linear: impl Fn([f32; N], [f32; N], f32) -> [f32; N],
    ) -> [f32; N] {
        let key = next.saturating_sub(1);
        let from = self.value(key);
        if next == 0 || next == self.times.len() {
            return from;
        }
        let (to, span) = (self.value(next), self.times[next] - self.times[key]);
        let t = (time - self.times[key]) / span;
        match self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear => linear(from, to, t),
            Interpolation::CubicSpline => {
                let (leaving, arriving) = (self.numbers::<N>(3 * key + 2), self.numbers::<N>(3 * next));
                let eased = mix(from, to, curve::smoothstep(0.0, 1.0, t));
                array::from_fn(|i| eased[i] + span * t * (1.0 - t) * ((1.0 - t) * leaving[i] - t * arriving[i]))
            }
        }
    }

    #[inline(always)]
    fn values_a_key(&self) -> usize {
        if self.interpolation == Interpolation::CubicSpline { 3 } else { 1 }
    }

    #[inline(always)]
    pub(super) fn value<const N: usize>(&self, key: usize) -> [f32; N] {
        self.numbers(key * self.values_a_key() + self.values_a_key() / 2)
    }

    #[inline(always)]
    fn numbers<const N: usize>(&self, index: usize) -> [f32; N] {
        self.values.as_chunks().0[index]
    }
}

#[inline(always)]
fn mix<const N: usize>(from: [f32; N], to: [f32; N], share: f32) -> [f32; N] {
    array::from_fn(|i| curve::mix(from[i], to[i], share))
}

/// The result is not of unit length.
#[inline(always)]
fn slerp(from: [f32; 4], to: [f32; 4], share: f32) -> [f32; 4] {
    let (from, to) = (Vec4::from(from), Vec4::from(to));
    let (chord, size) = ((to - from).abs(), from.abs());
    if chord.max_element() < SHORT_CHORD * size.max_element() {
        let squares = (to - from) * (to + from);
        // Keys of unlike lengths would make the way along the chord uneven.
        if (squares.x + squares.y + squares.z + squares.w).abs() < SAME_SIZE * size.max_element() * size.max_element() {
            return (from + (to - from) * share).into();
        }
    }
    let unit = |value| rotation::normalized(Quat::from_vec4(value));
    rotation::mix(unit(from), unit(to), share).to_array()
}
