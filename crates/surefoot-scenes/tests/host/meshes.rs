//! Ground from meshes that move, against the same triangles laid out in the world.

use glam::{DMat4, DQuat, DVec3, Vec3};
use surefoot::Ground;
use surefoot::ground::{Probe, SurfaceId, TriangleMesh};
use surefoot::host::{Meshes, Shape};

const POINTS: [[f64; 3]; 4] = [[-1.0, 0.0, -1.0], [1.0, 0.0, -1.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]];
const TRIANGLES: [[u32; 3]; 4] = [[0, 1, 2], [0, 1, 3], [1, 2, 3], [2, 0, 3]];

#[test]
fn any_matrix_after_any_changes_gives_the_hits_of_its_triangles() {
    let (mut random, mut hits) = (fastrand::Rng::with_seed(5), 0);
    let mut vector = |reach: f64| (DVec3::new(random.f64(), random.f64(), random.f64()) * 2.0 - 1.0) * reach;
    let (shape, mut level) = (Shape::new(POINTS.into(), TRIANGLES.into()).unwrap(), Meshes::default());
    let mut matrices = [None; 70];
    for round in 0..12 {
        for (index, matrix) in matrices.iter_mut().enumerate().filter(|(index, _)| (index + round) % 3 != 0) {
            let placed =
                DMat4::from_scale_rotation_translation(vector(2.0), DQuat::from_scaled_axis(vector(2.0)), vector(6.0));
            *matrix = (vector(1.0).x > -0.6).then(|| DMat4::from_scale(DVec3::ONE + vector(0.3)) * placed);
            match matrix {
                Some(matrix) => level.place(SurfaceId(index as u64), &shape, &matrix.to_cols_array()),
                None if index % 2 == 0 => level.remove(SurfaceId(index as u64)),
                None => level.place(SurfaceId(index as u64), &shape, &DMat4::from_scale(DVec3::ZERO).to_cols_array()),
            }
        }
        if round % 2 == 0 {
            level.tidy();
        }
        let placed = || matrices.iter().flatten();
        let points: Vec<_> =
            placed().flat_map(|at| POINTS.map(|point| at.transform_point3(point.into()).into())).collect();
        let triangles =
            (0..placed().count() as u32).flat_map(|each| TRIANGLES.map(|face| face.map(|at| 4 * each + at)));
        let whole = TriangleMesh::new(&points, &triangles.collect::<Vec<_>>()).unwrap();
        for _ in 0..200 {
            let probe = Probe::ray(vector(6.0).into(), vector(1.0).normalize().as_vec3().into(), 4.0);
            let (found, expected) = (level.cast(&probe), whole.cast(&probe));
            assert_eq!(found.is_some(), expected.is_some());
            for (found, expected) in found.into_iter().zip(expected) {
                assert!(DVec3::from(found.point).distance(expected.point.into()) < 1e-3);
                assert!(Vec3::from(found.normal).distance(expected.normal.into()) < 1e-3);
                assert!(level.surface_transform(found.surface).is_some());
                hits += 1;
            }
        }
    }
    assert!(hits > 100, "{hits}");
}

#[test]
fn a_mesh_with_no_thickness_is_still_ground() {
    let (shape, mut level) = (Shape::new(POINTS.into(), TRIANGLES.into()).unwrap(), Meshes::default());
    level.place(SurfaceId(0), &shape, &DMat4::from_scale(DVec3::new(3.0, 0.0, 3.0)).to_cols_array());
    let hit = level.cast(&Probe::sphere([0.0, 1.0, 0.0], [0.0, -1.0, 0.0], 0.95, 0.1)).unwrap();
    assert!(hit.point[1].abs() < 1e-6);
}
