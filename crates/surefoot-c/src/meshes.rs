//! Ground from meshes that move, for a host with no casts of its own.

use std::ffi::c_void;

use surefoot::Ground;
use surefoot::ground::{GroundError, SurfaceId};
use surefoot::host::{Meshes, Shape};

use crate::ground::cast_on;
use crate::pointer::{array, create, needed, optional, put};
use crate::status::{SurefootStatus, guard};
use crate::{SurefootHit, SurefootProbe, SurefootWorldTransform};

/// A mesh's triangles in its own space. Its copies in a scene share them.
pub struct SurefootShape(Shape);

/// Any number of shapes as one ground, each where its matrix puts it. A probe asks only those near it.
pub struct SurefootMeshes(Meshes);

/// Makes a shape from 3 coordinates for each point, and 3 indices for each triangle, wound either way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_shape_create(
    points: *const f32,
    point_count: usize,
    triangles: *const u32,
    triangle_count: usize,
    shape: *mut *mut SurefootShape,
) -> SurefootStatus {
    unsafe {
        create(shape, "shape", || {
            let points = array::<[f32; 3]>(points.cast(), point_count, "points")?;
            let triangles = array(triangles.cast(), triangle_count, "triangles")?.to_vec();
            Ok(SurefootShape(Shape::new(points.iter().map(|point| point.map(f64::from)).collect(), triangles)?))
        })
    }
}

/// Frees a shape. Wherever it has been placed, it stays.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_shape_destroy(shape: Option<Box<SurefootShape>>) {
    drop(shape);
}

/// Makes a ground with nothing in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_meshes_create(meshes: *mut *mut SurefootMeshes) -> SurefootStatus {
    unsafe { create(meshes, "meshes", || Ok(SurefootMeshes(Meshes::default()))) }
}

/// Frees them. No update may be casting on them.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_meshes_destroy(meshes: Option<Box<SurefootMeshes>>) {
    drop(meshes);
}

/// Adds a surface under a name of your choice, or moves it. `matrix` is 16 numbers, from the shape's space into the
/// world, and may scale, mirror or shear. One that scales it to nothing takes the surface away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_meshes_place(
    meshes: Option<&mut SurefootMeshes>,
    surface: u64,
    shape: Option<&SurefootShape>,
    matrix: *const f64,
) -> SurefootStatus {
    guard(|| {
        let (surface, matrix) =
            (SurfaceId(surface), needed(unsafe { optional::<[f64; 16]>(matrix.cast()) }, "matrix")?);
        if surface == SurfaceId::FIXED {
            return Err(GroundError::SurfaceTaken { surface }.into());
        }
        if !matrix.iter().all(|part| part.is_finite()) {
            return Err(SurefootStatus::BadInput.because("`matrix` is not finite"));
        }
        needed(meshes, "meshes")?.0.place(surface, &needed(shape, "shape")?.0, &matrix);
        Ok(())
    })
}

/// Takes a surface away, if it is there. Feet that stand on it let go.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_meshes_remove(meshes: Option<&mut SurefootMeshes>, surface: u64) -> SurefootStatus {
    guard(|| needed(meshes, "meshes").map(|meshes| meshes.0.remove(SurfaceId(surface))))
}

/// Keeps probes quick after many changes, and is nearly free after few. Call it once a frame's changes are in.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_meshes_tidy(meshes: Option<&mut SurefootMeshes>) -> SurefootStatus {
    guard(|| needed(meshes, "meshes").map(|meshes| meshes.0.tidy()))
}

/// A `cast` for a ground whose `user` is a `SurefootMeshes`, which it only reads. A NULL pointer is a miss, and sets the
/// last error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_meshes_cast(
    meshes: *mut c_void,
    probe: *const SurefootProbe,
    hit: *mut SurefootHit,
) -> bool {
    unsafe { cast_on(meshes.cast::<SurefootMeshes>().as_ref().map(|meshes| &meshes.0), "meshes", probe, hit) }
}

/// The `surface_transform` for the same ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_meshes_surface_transform(
    meshes: *mut c_void,
    surface: u64,
    transform: *mut SurefootWorldTransform,
) -> bool {
    let mut exists = false;
    let _ = guard(|| {
        let meshes = needed(unsafe { meshes.cast::<SurefootMeshes>().as_ref() }, "meshes")?;
        if let Some(found) = meshes.0.surface_transform(SurfaceId(surface)) {
            unsafe { put(transform, found.into(), "transform") }?;
            exists = true;
        }
        Ok(())
    });
    exists
}
