//! Uneven ground.

use glam::DVec2;

use crate::Terrain;

/// Metres between the middles of slabs: room for a foot and a half.
const SLAB_PITCH: f64 = 0.56;
/// Metres between the vertices of hills.
const HILL_CELL: f64 = 0.2;

/// A number from -1 to 1 that depends on the arguments alone.
fn scatter(column: i32, row: i32, which: u64) -> f64 {
    let key = (u64::from(column as u32) << 32 | u64::from(row as u32)) ^ which.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let stir = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (stir(stir(stir(key))) >> 11) as f64 / (1u64 << 52) as f64 - 1.0
}

/// Tilted slabs and blocks on a floor at height 0, in `rows` along +Z and `2 * reach + 1` columns about x = 0.
/// The outer ones lie looser, so that the field has no straight border.
pub(super) fn rubble(reach: i32, rows: i32) -> Terrain {
    let mut field = Terrain::default();
    for (column, row) in (-reach..=reach).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        let random = |which| scatter(column, row, which);
        let (is_outer, is_end) = (column.abs() == reach, row == 0 || row == rows - 1);
        if is_outer && random(1) < -0.35 {
            continue;
        }
        let loose = if is_outer { 1.0 } else { 0.0 };
        let half = (DVec2::splat(0.52 - 0.15 * loose) + DVec2::new(random(2), random(3)) * 0.05 * loose) * SLAB_PITCH;
        let tilt = DVec2::new(random(4), random(5)) * 0.13;
        let height = if is_end { 0.085 } else { 0.125 + 0.05 * random(6) };
        let tops = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(|corner| {
            let corner = DVec2::from(corner) * half;
            [corner.x, height + corner.dot(tilt), corner.y]
        });
        let mut slab = Terrain::default();
        slab.add_quad(tops);
        for (a, b) in (0..4).map(|edge| (tops[edge], tops[(edge + 1) % 4])) {
            slab.add_quad([b, a, [a[0], 0.0, a[2]], [b[0], 0.0, b[2]]]);
        }
        // Laid like bricks, so that in every other row a walker's feet are on different slabs.
        let x = f64::from(column) * (1.0 + 0.04 * loose) + 0.5 * f64::from(row % 2);
        let z = f64::from(row) + 0.5 + 0.2 * loose * random(7);
        field.add(&slab, [x * SLAB_PITCH, 0.0, z * SLAB_PITCH], random(8) * (0.06 + 0.5 * loose));
    }
    field
}

/// Rolling ground that reaches `reach` metres each way from the origin.
pub(super) fn hills(reach: f64) -> Terrain {
    /// Each wave's height, and its radians a metre along X and Z.
    const WAVES: [[f64; 3]; 4] = [[0.22, 0.35, 0.62], [0.10, -0.9, 0.8], [0.045, 1.7, 1.3], [0.02, -1.4, 2.9]];
    let side = (2.0 * reach / HILL_CELL).round() as u32 + 1;
    let mut terrain = Terrain::default();
    for (i, j) in (0..side).flat_map(|i| (0..side).map(move |j| (i, j))) {
        let [x, z] = [i, j].map(|index| f64::from(index) * HILL_CELL - reach);
        terrain.points.push([x, WAVES.iter().map(|[height, a, b]| height * libm::sin(a * x + b * z)).sum(), z]);
        if i > 0 && j > 0 {
            let (here, behind) = (i * side + j, (i - 1) * side + j);
            terrain.triangles.extend([[behind - 1, behind, here], [behind - 1, here, here - 1]]);
        }
    }
    terrain
}
