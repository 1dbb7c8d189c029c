//! The small, level space in which a character does its work, and the surfaces that move through it.

use glam::{DQuat, DVec3, Mat3A, Quat, Vec3, Vec3A};

use crate::ground::{Ground, SurfaceId};
use crate::math::{WorldTransform, rotation};

/// Its origin is on the ground under the character and its +Y is up. It does not turn with the character, but it does
/// ride on whatever the character stands on. Lengths in it are standard units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    pub origin: DVec3,
    rotation: DQuat,
    /// The same, for the short distances within it.
    axes: Mat3A,
    /// Metres for each standard unit.
    pub size: f32,
}

impl Space {
    pub fn new(origin: DVec3, rotation: DQuat, size: f32) -> Self {
        let rotation = rotation.normalize();
        Self { origin, rotation, axes: Mat3A::from_quat(rotation.as_quat()), size }
    }

    #[inline(always)]
    pub fn to_world(self, point: Vec3) -> DVec3 {
        self.origin + (self.axes * (Vec3A::from(point) * self.size)).as_dvec3()
    }

    #[inline(always)]
    pub fn to_local(self, point: DVec3) -> Vec3 {
        (self.axes.transpose() * (point - self.origin).as_vec3a() / self.size).into()
    }

    #[inline(always)]
    pub fn direction_to_world(&self, direction: Vec3) -> Vec3 {
        (self.axes * Vec3A::from(direction)).into()
    }

    #[inline(always)]
    pub fn direction_to_local(&self, direction: Vec3) -> Vec3 {
        (self.axes.transpose() * Vec3A::from(direction)).into()
    }

    pub fn rotation_to_local(&self, rotation: Quat) -> Quat {
        rotation::normalized(self.rotation.as_quat().conjugate() * rotation)
    }
    /// Seconds for each standard second: a body four times the size moves alike in twice the time.
    pub fn tempo(&self) -> f32 {
        self.size.sqrt()
    }

    /// The same space, tipped by the least turn that makes `up` its +Y.
    pub fn levelled(&self, up: Vec3) -> Self {
        let (now, up) = (self.rotation * DVec3::Y, up.as_dvec3().normalize());
        if now.distance_squared(up) < 1e-16 {
            return *self;
        }
        Self::new(self.origin, DQuat::from_rotation_arc(now, up) * self.rotation, self.size)
    }

    /// The same space, moved as a surface has moved.
    pub fn carried(&self, moved: Option<Moved>) -> Self {
        let Some(Moved { from, to }) = moved else { return *self };
        let turn = to.orientation() * from.orientation().conjugate();
        Self::new(
            DVec3::from(to.position) + turn * (self.origin - DVec3::from(from.position)),
            turn * self.rotation,
            self.size,
        )
    }

    /// What takes coordinates in this space to those of the same point in `other`; `None` if they are one space.
    pub fn shift_to(&self, other: &Self) -> Option<Shift> {
        if (self.origin, self.rotation, self.size) == (other.origin, other.rotation, other.size) {
            return None;
        }
        let turn = (other.rotation.conjugate() * self.rotation).as_quat();
        Some(Shift { turn, offset: other.to_local(self.origin), ratio: self.size / other.size })
    }
}

/// A change of coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift {
    pub turn: Quat,
    offset: Vec3,
    ratio: f32,
}

impl Shift {
    pub fn point(&self, point: Vec3) -> Vec3 {
        self.turn * point * self.ratio + self.offset
    }

    pub fn yaw(&self, yaw: f32) -> f32 {
        rotation::wrapped(yaw + rotation::yaw_of(self.turn * Vec3::Z))
    }
}

/// How a surface has moved since it was last seen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moved {
    from: WorldTransform,
    to: WorldTransform,
}

/// Something stood on, and where it was when last seen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface {
    pub id: SurfaceId,
    seen_at: WorldTransform,
}

impl Surface {
    pub const FIXED: Self = Self { id: SurfaceId::FIXED, seen_at: WorldTransform::IDENTITY };

    pub fn find(ground: &dyn Ground, id: SurfaceId) -> Self {
        let seen_at = (id != SurfaceId::FIXED).then(|| ground.surface_transform(id)).flatten();
        seen_at.filter(WorldTransform::is_usable).map_or(Self::FIXED, |seen_at| Self { id, seen_at })
    }

    /// Looks at it again. One that is gone becomes fixed ground, and a transform that makes no sense is ignored.
    #[inline]
    pub fn follow(&mut self, ground: &dyn Ground) -> Option<Moved> {
        if self.id == SurfaceId::FIXED {
            return None;
        }
        let Some(to) = ground.surface_transform(self.id) else {
            *self = Self::FIXED;
            return None;
        };
        let changed = to.is_usable() && to != self.seen_at;
        changed.then(|| Moved { from: std::mem::replace(&mut self.seen_at, to), to })
    }

    /// The host has added `offset` to every position in its world.
    pub fn shift_origin(&mut self, ground: &dyn Ground, offset: DVec3) {
        // A host may name ground that never moves, and leave its transform at the identity through a shift.
        if self.id != SurfaceId::FIXED && ground.surface_transform(self.id) != Some(self.seen_at) {
            self.seen_at.position = (DVec3::from(self.seen_at.position) + offset).into();
        }
    }
}
