//! Something that trails what carries it: a head, a tail, an antenna.

use glam::{DVec3, Quat, Vec3};

use crate::math::{RotationSpring, Spring, Sprung, WorldTransform, rotation};

/// How far a sprung point is from the place that carries it. It is told that place's velocity, so it is thrown by a
/// change of speed and does not trail at a steady one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Trail {
    pub offset: Sprung<Vec3>,
    carried_at: Vec3,
}

impl Trail {
    pub fn moving(velocity: Vec3) -> Self {
        Self { offset: Sprung::default(), carried_at: velocity }
    }

    pub fn step(&mut self, spring: Spring, velocity: Vec3, dt: f32) {
        self.offset.velocity -= velocity - std::mem::replace(&mut self.carried_at, velocity);
        self.offset.follow(&spring.over(dt), Vec3::ZERO);
    }
}

/// Trails a transform in the world on two springs, one for position and one for rotation.
///
/// It lags a sudden move, catches up, and sways a little after a stop; at a steady speed it does not trail. A
/// [`Character`](crate::Character)'s head moves so by itself.
///
/// ```
/// use surefoot::WorldTransform;
/// use surefoot::body::Follower;
/// use surefoot::math::Spring;
///
/// let mut tip = Follower::new(Spring::new(2.0, 0.5), Spring::critical(3.0));
/// let mut lag = |frame: u32| {
///     let base = WorldTransform::at([0.0, 1.0, f64::from(frame) * 0.05]);
///     base.position[2] - tip.step(base, 1.0 / 60.0).position[2]
/// };
/// assert!((0..8).map(&mut lag).last().unwrap() > 0.05);
/// assert!((8..180).map(&mut lag).last().unwrap().abs() < 0.001);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "HeadSpring")]
pub struct Follower {
    position_spring: Spring,
    rotation_spring: Spring,
    trail: Trail,
    rotation: RotationSpring,
    last_target: Option<WorldTransform>,
}

impl Follower {
    /// It starts on its first target.
    pub fn new(position: Spring, rotation: Spring) -> Self {
        Self {
            position_spring: position,
            rotation_spring: rotation,
            trail: Trail::default(),
            rotation: RotationSpring::default(),
            last_target: None,
        }
    }

    /// Starts again on the next target, as after a teleport.
    pub fn reset(&mut self) {
        *self = Self::new(self.position_spring, self.rotation_spring);
    }

    /// Follows `target` for `dt` seconds, and returns where the follower is. A target that is not finite is ignored.
    pub fn step(&mut self, target: WorldTransform, dt: f32) -> WorldTransform {
        match self.last_target {
            _ if !target.is_usable() => {}
            None => (self.rotation, self.last_target) = (RotationSpring::at(target.rotation), Some(target)),
            Some(last) if dt > 1e-9 && dt.is_finite() => {
                let velocity = (DVec3::from(target.position) - DVec3::from(last.position)).as_vec3() / dt;
                let turn = Quat::from_array(target.rotation) * Quat::from_array(last.rotation).conjugate();
                self.trail.step(self.position_spring, velocity, dt);
                self.rotation.step(
                    self.rotation_spring,
                    target.rotation,
                    Some((rotation::to_vector(turn) / dt).into()),
                    dt,
                );
                self.last_target = Some(target);
            }
            Some(_) => {}
        }
        let carried = DVec3::from(self.last_target.unwrap_or_default().position);
        WorldTransform {
            position: (carried + self.trail.offset.value.as_dvec3()).into(),
            rotation: self.rotation.value,
        }
    }
}
