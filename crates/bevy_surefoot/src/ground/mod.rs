//! What characters stand on.
//!
//! By default that is every entity marked [`MeshGround`] and, with the `avian` feature, every collider that is neither a
//! sensor nor a character's. Whatever moves or turns carries the feet with it. [`NotGround`] leaves things out, and
//! a [`GroundSource`] replaces it all.

#[cfg(feature = "avian")]
mod avian;
mod meshes;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot::ground::{Hit, Probe, SurfaceId};
use surefoot::{Ground, WorldTransform};

#[cfg(feature = "avian")]
pub use avian::GroundLayers;

use crate::SurefootSystems;
use crate::placement::{Placements, in_world};

/// Makes ground of this entity's mesh and of all those under it, such as a level's scene, with no physics engine.
///
/// Skinned meshes and characters are left out.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Clone, Debug)]
pub struct MeshGround;

/// Hides this entity's collider or mesh, and all those under it, from the feet: grass, water, or a ramp laid over
/// stairs for the controller.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Clone, Debug)]
pub struct NotGround;

/// A read-only system parameter that gives each character its [`Ground`], for another physics engine or for terrain of
/// your own. It is used from many threads at once, and must not read [`Walker`](crate::Walker),
/// [`Locomotion`](crate::Locomotion) or [`SurefootInput`](crate::SurefootInput).
///
/// ```
/// # use bevy::ecs::system::SystemParam;
/// # use bevy::prelude::*;
/// # use bevy_surefoot::prelude::*;
/// use bevy_surefoot::ground::{GroundSource, Seeker};
/// use bevy_surefoot::surefoot::ground::{Ground, Heightfield};
///
/// #[derive(Resource)]
/// struct Terrain(Heightfield);
///
/// #[derive(SystemParam)]
/// struct TerrainGround<'w>(Res<'w, Terrain>);
///
/// impl GroundSource for TerrainGround<'_> {
///     fn ground_for(&self, _: Seeker) -> impl Ground {
///         &self.0.0
///     }
/// }
///
/// let plugin = SurefootPlugin::default().with_ground::<TerrainGround>();
/// ```
pub trait GroundSource: Sync {
    /// The ground for one character in this frame, less its own colliders. Name surfaces with [`surface_id`].
    fn ground_for(&self, seeker: Seeker) -> impl Ground;
}

/// The character that a [`GroundSource`] is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Seeker {
    /// The entity that has [`Surefoot`](crate::Surefoot).
    pub entity: Entity,
    /// The point over its root at the height of its hips. Its controller's collider holds this, and a floor does not.
    pub hips: Vec3,
}

impl Seeker {
    /// For asking a source yourself.
    pub fn new(entity: Entity, hips: Vec3) -> Self {
        Self { entity, hips }
    }
}

/// The name for an entity in a [`Hit`], from which [`Footstep::surface`](crate::Footstep::surface) is found.
pub fn surface_id(entity: Entity) -> SurfaceId {
    SurfaceId(entity.to_bits())
}

/// The entity that [`surface_id`] named.
pub fn surface_entity(surface: SurfaceId) -> Option<Entity> {
    Entity::try_from_bits(surface.0).filter(|_| surface != SurfaceId::FIXED)
}

/// The default [`GroundSource`]: marked meshes and Avian's colliders, where they are drawn this frame.
///
/// Your own systems can ask it too, as a controller with no physics must. It reads every `Transform`, so share a
/// `ParamSet` with any query that writes one.
#[derive(SystemParam)]
pub struct SceneGround<'w, 's> {
    sources: Sources<'w, 's>,
}

#[derive(SystemParam)]
struct Sources<'w, 's> {
    placements: Placements<'w, 's>,
    meshes: Res<'w, meshes::Pieces>,
    #[cfg(feature = "avian")]
    colliders: Option<avian::Colliders<'w, 's>>,
}

struct Underfoot<'a, 'w, 's> {
    sources: &'a Sources<'w, 's>,
    #[cfg(feature = "avian")]
    colliders: Option<avian::Sieve<'a, 'w, 's>>,
}

impl GroundSource for SceneGround<'_, '_> {
    fn ground_for(&self, #[cfg_attr(not(feature = "avian"), expect(unused))] seeker: Seeker) -> impl Ground {
        Underfoot {
            sources: &self.sources,
            #[cfg(feature = "avian")]
            colliders: self.sources.colliders.as_ref().map(|colliders| colliders.seen_by(seeker)),
        }
    }
}

impl Ground for Underfoot<'_, '_, '_> {
    fn cast(&self, probe: &Probe) -> Option<Hit> {
        let hits = self.sources.meshes.ground.cast(probe).into_iter();
        #[cfg(feature = "avian")]
        let hits = hits.chain(self.colliders.as_ref().and_then(|colliders| colliders.cast(probe)));
        let depth = |hit: &Hit| bevy::math::DVec3::from(hit.point).dot(Vec3::from(probe.direction).as_dvec3());
        hits.min_by(|a, b| depth(a).total_cmp(&depth(b)))
    }

    fn surface_transform(&self, surface: SurfaceId) -> Option<WorldTransform> {
        let entity = surface_entity(surface)?;
        let is_ground = self.sources.meshes.ground.surface_transform(surface).is_some();
        #[cfg(feature = "avian")]
        let is_ground = is_ground || self.colliders.as_ref().is_some_and(|colliders| colliders.contains(entity));
        is_ground.then(|| self.sources.placements.of(entity)).flatten().as_ref().map(in_world)
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<MeshGround>()
        .register_type::<NotGround>()
        .init_resource::<meshes::Pieces>()
        .add_systems(PostUpdate, meshes::gather.in_set(SurefootSystems::Prepare));
    #[cfg(feature = "avian")]
    app.register_type::<GroundLayers>()
        .init_resource::<avian::Controllers>()
        .add_systems(PostUpdate, avian::find_controllers.in_set(SurefootSystems::Prepare).after(crate::bind::bind));
}
