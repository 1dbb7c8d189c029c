//! Damped springs, solved in closed form so that they move alike at any frame rate.

use std::f32::consts::TAU;
use std::ops::{Add, Mul, Sub};

use glam::{Quat, Vec2, Vec3};

use super::{rotation, trig};

/// Past this many radians, 32 bits no longer tell where in its swing a spring is.
const MOST_PHASE: f32 = 1e9;

/// A spring whose offset and velocity come to less than this together is at rest.
const AT_REST: f32 = 1e-5;

/// How a spring moves. [`ScalarSpring`], [`VectorSpring`] and [`RotationSpring`] hold where it is.
///
/// ```
/// use surefoot::math::{ScalarSpring, Spring};
///
/// let mut height = ScalarSpring::at(0.0);
/// height.step(Spring::critical(2.0), 1.0, None, 1.0);
/// assert!((height.value - 1.0).abs() < 0.001);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "SpringInterpolate")]
pub struct Spring {
    frequency: f32,
    damping: f32,
}

impl Spring {
    /// `frequency` is in hertz. A `damping` ratio under 1 overshoots, and one over 1 creeps. Negative values count as 0.
    pub const fn new(frequency: f32, damping: f32) -> Self {
        Self { frequency: frequency.max(0.0), damping: damping.max(0.0) }
    }

    /// The quickest spring of this frequency that does not overshoot.
    pub const fn critical(frequency: f32) -> Self {
        Self::new(frequency, 1.0)
    }

    /// Seconds by which it trails a steadily moving target whose velocity it is not told.
    pub(crate) const fn lag(&self) -> f32 {
        2.0 * self.damping / (TAU * self.frequency)
    }

    #[inline(always)]
    pub(crate) fn over(&self, dt: f32) -> SpringStep {
        let (dt, natural) = (dt.max(0.0), TAU * self.frequency);
        let decay = natural * self.damping;
        let (even, odd) = if self.damping == 1.0 { critical_motion(decay, dt) } else { self.motion(dt) };
        SpringStep { value: [even + decay * odd, odd], velocity: [-natural * natural * odd, even - decay * odd], dt }
    }

    /// The two solutions that every motion of it is a mix of, after `dt`.
    fn motion(&self, dt: f32) -> (f32, f32) {
        let natural = TAU * self.frequency;
        let (decay, split) = (natural * self.damping, natural * (self.damping * self.damping - 1.0).abs().sqrt());
        if split * dt < 1e-2 {
            critical_motion(decay, dt)
        } else if self.damping < 1.0 {
            let (fade, (sin, cos)) = (trig::decay(decay * dt), trig::sin_cos((split * dt).min(MOST_PHASE)));
            (fade * cos, fade * sin / split)
        } else {
            let (slow, fast) = (trig::decay((decay - split) * dt), trig::decay((decay + split) * dt));
            (0.5 * (slow + fast), 0.5 * (slow - fast) / split)
        }
    }
}

#[inline(always)]
fn critical_motion(decay: f32, dt: f32) -> (f32, f32) {
    let fade = trig::decay(decay * dt);
    (fade, fade * dt)
}

/// One spring over one time step: what an offset and a velocity each become. It serves any number of values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpringStep {
    value: [f32; 2],
    velocity: [f32; 2],
    pub dt: f32,
}

/// A value on a spring.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sprung<T> {
    pub value: T,
    pub velocity: T,
}

/// What can be on a spring.
pub(crate) trait Linear:
    Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self>
{
    fn squared(self) -> f32;
}

impl Linear for f32 {
    #[inline(always)]
    fn squared(self) -> f32 {
        self * self
    }
}

impl Linear for Vec2 {
    #[inline(always)]
    fn squared(self) -> f32 {
        self.length_squared()
    }
}

impl Linear for Vec3 {
    #[inline(always)]
    fn squared(self) -> f32 {
        self.length_squared()
    }
}

impl<T: Linear> Sprung<T> {
    pub fn at(value: T) -> Self {
        Self { value, velocity: T::default() }
    }

    #[inline(always)]
    pub fn follow(&mut self, step: &SpringStep, target: T) {
        if step.dt > 0.0 {
            let offset = self.value - target;
            self.value = target + offset * step.value[0] + self.velocity * step.value[1];
            self.velocity = offset * step.velocity[0] + self.velocity * step.velocity[1];
        }
    }

    #[inline(always)]
    pub fn rests_at(&self, target: T) -> bool {
        (self.value - target).squared() + self.velocity.squared() < AT_REST * AT_REST
    }

    /// [`Self::follow`] for a value that is mostly at rest, which then costs little.
    #[inline(always)]
    pub fn settle(&mut self, spring: Spring, dt: f32, target: T) {
        if self.rests_at(target) { *self = Self::at(target) } else { self.follow(&spring.over(dt), target) }
    }

    /// `target` is where the target is at the end of the step, having moved at `target_velocity` through it.
    pub fn chase(&mut self, step: &SpringStep, target: T, target_velocity: T) {
        if step.dt > 0.0 {
            let offset = self.value - (target - target_velocity * step.dt);
            let velocity = self.velocity - target_velocity;
            self.value = target + offset * step.value[0] + velocity * step.value[1];
            self.velocity = target_velocity + offset * step.velocity[0] + velocity * step.velocity[1];
        }
    }

    /// Where it will be in `seconds` if it keeps its velocity.
    #[inline(always)]
    pub fn ahead(&self, seconds: f32) -> T {
        self.value + self.velocity * seconds
    }
}

/// A number on a [`Spring`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct ScalarSpring {
    /// Where it is.
    pub value: f32,
    /// Its change per second.
    pub velocity: f32,
}

impl ScalarSpring {
    /// At rest at `value`.
    pub const fn at(value: f32) -> Self {
        Self { value, velocity: 0.0 }
    }

    /// Moves for `dt` seconds toward `target`, which is where the target is at the end of that time.
    /// Given the target's velocity, it does not trail a steady target. A step with NaN in it changes nothing.
    pub fn step(&mut self, spring: Spring, target: f32, target_velocity: Option<f32>, dt: f32) {
        let mut sprung = Sprung { value: self.value, velocity: self.velocity };
        sprung.chase(&spring.over(dt), target, target_velocity.unwrap_or_default());
        if sprung.value.is_finite() && sprung.velocity.is_finite() {
            *self = Self { value: sprung.value, velocity: sprung.velocity };
        }
    }
}

/// A vector on a [`Spring`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct VectorSpring {
    /// Where it is.
    pub value: [f32; 3],
    /// Its change per second.
    pub velocity: [f32; 3],
}

impl VectorSpring {
    /// At rest at `value`.
    pub const fn at(value: [f32; 3]) -> Self {
        Self { value, velocity: [0.0; 3] }
    }

    /// As [`ScalarSpring::step`].
    pub fn step(&mut self, spring: Spring, target: [f32; 3], target_velocity: Option<[f32; 3]>, dt: f32) {
        let mut sprung = Sprung::<Vec3> { value: self.value.into(), velocity: self.velocity.into() };
        sprung.chase(&spring.over(dt), target.into(), target_velocity.unwrap_or_default().into());
        if sprung.value.is_finite() && sprung.velocity.is_finite() {
            *self = Self { value: sprung.value.into(), velocity: sprung.velocity.into() };
        }
    }
}

/// A rotation on a [`Spring`]. It takes the shorter way round.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct RotationSpring {
    /// A unit quaternion.
    pub value: [f32; 4],
    /// The axis that it turns about, with radians a second as its length.
    pub velocity: [f32; 3],
}

impl RotationSpring {
    /// At rest at `value`.
    pub const fn at(value: [f32; 4]) -> Self {
        Self { value, velocity: [0.0; 3] }
    }

    /// As [`ScalarSpring::step`]; `target_velocity` is an angular velocity.
    pub fn step(&mut self, spring: Spring, target: [f32; 4], target_velocity: Option<[f32; 3]>, dt: f32) {
        if dt > 0.0 {
            let (target, spin) = (Quat::from_array(target), Vec3::from(target_velocity.unwrap_or_default()));
            let target_before = rotation::from_vector(spin * -dt) * target;
            let mut offset = Sprung {
                value: rotation::to_vector(Quat::from_array(self.value) * target_before.conjugate()),
                velocity: Vec3::from(self.velocity) - spin,
            };
            offset.follow(&spring.over(dt), Vec3::ZERO);
            if offset.value.is_finite() && offset.velocity.is_finite() {
                self.value = rotation::normalized(rotation::from_vector(offset.value) * target).to_array();
                self.velocity = (offset.velocity + spin).into();
            }
        }
    }
}

impl Default for RotationSpring {
    fn default() -> Self {
        Self::at(Quat::IDENTITY.to_array())
    }
}
