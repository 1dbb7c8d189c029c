//! Several grounds as one, some of them moving.

use std::fmt;

use glam::{DQuat, DVec3, Vec3};

use super::{Ground, GroundError, Hit, Probe, SurfaceId};
use crate::math::WorldTransform;

/// Several grounds as one: the nearest hit wins. Each is fixed, or is a named surface that can move and be removed.
///
/// The group names the hits, whatever its members call them. Every member is asked on every cast, so it suits a level
/// and some platforms; for hundreds, implement [`Ground`] over a physics engine. Members may be borrowed for `'a`.
///
/// ```
/// use surefoot::WorldTransform;
/// use surefoot::ground::{Group, Heightfield, Plane, SurfaceId, Trace};
///
/// let (lift, deck) = (SurfaceId(1), Heightfield::new([-1.0, 0.0, -1.0], [2.0, 2.0], 2, &[0.0; 4])?);
/// let mut level = Group::new();
/// level.add_fixed(Plane::default());
/// level.add_surface(lift, deck, WorldTransform::IDENTITY)?;
///
/// level.set_transform(lift, WorldTransform::at([0.0, 0.25, 0.0]))?;
/// assert_eq!(Trace::ray().cast(&level, [0.0; 3]).unwrap().surface, lift);
///
/// level.remove(lift)?;
/// assert_eq!(Trace::ray().cast(&level, [0.0; 3]).unwrap().surface, SurfaceId::FIXED);
/// # Ok::<(), surefoot::ground::GroundError>(())
/// ```
#[derive(Default)]
#[doc(alias = "platform")]
pub struct Group<'a> {
    members: Vec<Member<'a>>,
}

struct Member<'a> {
    surface: SurfaceId,
    transform: WorldTransform,
    ground: Box<dyn Ground + Send + Sync + 'a>,
}

impl<'a> Group<'a> {
    /// A group with nothing to hit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds ground that stays where it is. Its hits are on [`SurfaceId::FIXED`].
    pub fn add_fixed(&mut self, ground: impl Ground + Send + Sync + 'a) {
        let transform = WorldTransform::IDENTITY;
        self.members.push(Member { surface: SurfaceId::FIXED, transform, ground: Box::new(ground) });
    }

    /// Adds ground under a name of your choice. `transform` takes it from its own space into the world.
    pub fn add_surface(
        &mut self,
        surface: SurfaceId,
        ground: impl Ground + Send + Sync + 'a,
        transform: WorldTransform,
    ) -> Result<(), GroundError> {
        if surface == SurfaceId::FIXED || self.index(surface).is_ok() {
            return Err(GroundError::SurfaceTaken { surface });
        }
        self.members.push(Member { surface, transform: checked(surface, transform)?, ground: Box::new(ground) });
        Ok(())
    }

    /// Moves a surface. Feet that stand on it go with it.
    pub fn set_transform(&mut self, surface: SurfaceId, transform: WorldTransform) -> Result<(), GroundError> {
        let index = self.index(surface)?;
        self.members[index].transform = checked(surface, transform)?;
        Ok(())
    }

    /// Takes a surface away. Feet that stand on it let go.
    pub fn remove(&mut self, surface: SurfaceId) -> Result<(), GroundError> {
        self.members.remove(self.index(surface)?);
        Ok(())
    }

    fn index(&self, surface: SurfaceId) -> Result<usize, GroundError> {
        let index = self.members.iter().position(|member| member.surface == surface && surface != SurfaceId::FIXED);
        index.ok_or(GroundError::NoSuchSurface { surface })
    }
}

fn checked(surface: SurfaceId, transform: WorldTransform) -> Result<WorldTransform, GroundError> {
    if transform.is_usable() { Ok(transform) } else { Err(GroundError::BadTransform { surface }) }
}

impl Member<'_> {
    fn cast(&self, probe: &Probe) -> Option<Hit> {
        if self.transform == WorldTransform::IDENTITY {
            return self.ground.cast(probe).map(|hit| hit.on(self.surface));
        }
        let turned = |turn: DQuat, vector: [f32; 3]| (turn * Vec3::from(vector).as_dvec3()).as_vec3().into();
        let turn = self.transform.orientation();
        let (origin, direction) = (self.transform.to_local(probe.origin), turned(turn.conjugate(), probe.direction));
        let hit = self.ground.cast(&Probe { origin, direction, ..*probe })?;
        Some(Hit::new(self.transform.to_world(hit.point), turned(turn, hit.normal)).on(self.surface))
    }
}

/// How far the probe went before it touched the hit's point.
pub(crate) fn travel(probe: &Probe, hit: &Hit) -> f64 {
    let (offset, direction) = (DVec3::from(hit.point) - DVec3::from(probe.origin), Vec3::from(probe.direction));
    let (direction, radius) = (direction.as_dvec3(), f64::from(probe.radius));
    offset.dot(direction) - (radius * radius - offset.cross(direction).length_squared()).max(0.0).sqrt()
}

impl Ground for Group<'_> {
    fn cast(&self, probe: &Probe) -> Option<Hit> {
        let hits = self.members.iter().filter_map(|member| member.cast(probe)).map(|hit| (travel(probe, &hit), hit));
        hits.filter(|(travel, _)| travel.is_finite()).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, hit)| hit)
    }

    fn surface_transform(&self, surface: SurfaceId) -> Option<WorldTransform> {
        self.members.iter().find(|member| member.surface == surface).map(|member| member.transform)
    }
}

impl fmt::Debug for Group<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.members.iter().map(|member| (member.surface, member.transform))).finish()
    }
}
