//! The host's casts, and a triangle mesh for hosts that have none.

use std::ffi::c_void;
use std::mem::{MaybeUninit, offset_of};

use surefoot::ground::{Hit, Probe, SurfaceId, TriangleMesh};
use surefoot::{Ground, WorldTransform};

use crate::SurefootWorldTransform;
use crate::pointer::{array, create, needed};
use crate::sized::{self, Growable};
use crate::status::{Outcome, SurefootStatus, guard};

/// The surface of ground that never moves, and so needs no name.
pub const SUREFOOT_FIXED_SURFACE: u64 = 0xFFFF_FFFF_FFFF_FFFF;

/// A ray or a swept sphere, in the world. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootProbe {
    /// Where the ray, or the sphere's centre, starts.
    pub origin: [f64; 3],
    /// A unit vector.
    pub direction: [f32; 3],
    /// How far it travels.
    pub length: f32,
    /// The sphere's, or 0 for a ray.
    pub radius: f32,
}

/// Where a probe met the ground. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootHit {
    /// The point of contact, on the surface and in the world.
    pub point: [f64; 3],
    /// The surface's unit normal, on the side that the probe came from.
    pub normal: [f32; 3],
    /// Your name for what was hit. It comes set to `SUREFOOT_FIXED_SURFACE`.
    pub surface: u64,
}

/// Answers a character's questions about the world. Leave out the character's own colliders, and sensors.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootGround {
    /// Its sizeof.
    pub struct_size: usize,
    /// Optional. It is passed to the callbacks.
    pub user: *mut c_void,
    /// Fills `hit` with the first thing that the probe meets, and gives whether there is any.
    pub cast:
        Option<unsafe extern "C" fn(user: *mut c_void, probe: *const SurefootProbe, hit: *mut SurefootHit) -> bool>,
    /// Optional. Fills `transform` with where a surface is now, so that feet follow it, and gives false if it is gone.
    pub surface_transform:
        Option<unsafe extern "C" fn(user: *mut c_void, surface: u64, transform: *mut SurefootWorldTransform) -> bool>,
}

unsafe impl Growable for SurefootGround {
    const LEAST: usize = offset_of!(Self, surface_transform);
}

/// A ground whose callbacks the host has vouched for.
pub(crate) struct Callbacks(SurefootGround);

impl Callbacks {
    pub unsafe fn read(ground: *const SurefootGround) -> Outcome<Self> {
        let ground = unsafe { sized::read(ground, "ground") }?;
        needed(ground.cast, "ground->cast").map(|_| Self(ground))
    }
}

impl Ground for Callbacks {
    fn cast(&self, probe: &Probe) -> Option<Hit> {
        let Probe { origin, direction, length, radius, .. } = *probe;
        let mut hit = SurefootHit { point: [0.0; 3], normal: [0.0; 3], surface: SUREFOOT_FIXED_SURFACE };
        let met = unsafe { self.0.cast?(self.0.user, &SurefootProbe { origin, direction, length, radius }, &mut hit) };
        met.then(|| Hit::new(hit.point, hit.normal).on(SurfaceId(hit.surface)))
    }

    fn surface_transform(&self, surface: SurfaceId) -> Option<WorldTransform> {
        let mut transform = WorldTransform::IDENTITY.into();
        let exists = self.0.surface_transform.is_none_or(|ask| unsafe { ask(self.0.user, surface.0, &mut transform) });
        exists.then(|| transform.into())
    }
}

/// A level made of triangles, for a host with no casts of its own.
pub struct SurefootTriangleMesh(TriangleMesh);

/// Makes a level from 3 coordinates for each point, and 3 indices for each triangle, wound either way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_triangle_mesh_create(
    points: *const f64,
    point_count: usize,
    triangles: *const u32,
    triangle_count: usize,
    mesh: *mut *mut SurefootTriangleMesh,
) -> SurefootStatus {
    unsafe {
        create(mesh, "mesh", || {
            let points = array(points.cast(), point_count, "points")?;
            Ok(SurefootTriangleMesh(TriangleMesh::new(points, array(triangles.cast(), triangle_count, "triangles")?)?))
        })
    }
}

/// Frees a level. No update may be casting on it.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_triangle_mesh_destroy(mesh: Option<Box<SurefootTriangleMesh>>) {
    drop(mesh);
}

/// A `cast` for a ground whose `user` is a `SurefootTriangleMesh`, which it only reads. A NULL pointer is a miss, and
/// sets the last error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_triangle_mesh_cast(
    mesh: *mut c_void,
    probe: *const SurefootProbe,
    hit: *mut SurefootHit,
) -> bool {
    unsafe { cast_on(mesh.cast::<SurefootTriangleMesh>().as_ref().map(|mesh| &mesh.0), "mesh", probe, hit) }
}

/// The body of a `cast` over one of the library's own grounds.
pub(crate) unsafe fn cast_on(
    ground: Option<&impl Ground>,
    name: &str,
    probe: *const SurefootProbe,
    hit: *mut SurefootHit,
) -> bool {
    let mut met = false;
    let _ = guard(|| {
        let ground = needed(ground, name)?;
        let &SurefootProbe { origin, direction, length, radius } = needed(unsafe { probe.as_ref() }, "probe")?;
        let place = needed(unsafe { hit.cast::<MaybeUninit<SurefootHit>>().as_mut() }, "hit")?;
        if let Some(found) = ground.cast(&Probe::sphere(origin, direction, length, radius)) {
            place.write(SurefootHit { point: found.point, normal: found.normal, surface: found.surface.0 });
            met = true;
        }
        Ok(())
    });
    met
}
