//! Heightfields.

use proptest::prelude::*;
use surefoot::ground::{Ground, GroundError, Heightfield};

use super::*;
use crate::seeded;

const COLUMNS: usize = 7;
const ROWS: usize = 5;
const SPACING: [f64; 2] = [0.6, 0.9];
const CORNER: DVec3 = DVec3::new(-1.7, 0.1, -1.9);

fn triangles(heights: &[f32]) -> Vec<[DVec3; 3]> {
    let point = |index: usize| {
        let (column, row) = ((index % COLUMNS) as f64, (index / COLUMNS) as f64);
        CORNER + DVec3::new(column * SPACING[0], heights[index].into(), row * SPACING[1])
    };
    let cells = (0..COLUMNS * (ROWS - 1)).filter(|index| index % COLUMNS < COLUMNS - 1);
    cells.flat_map(|near| [1, COLUMNS].map(|side| [near, near + side, near + COLUMNS + 1].map(point))).collect()
}

fn field(offset: DVec3, heights: &[f32]) -> Heightfield {
    Heightfield::new((CORNER + offset).into(), SPACING, COLUMNS, heights).unwrap()
}

proptest! {
    #![proptest_config(seeded::cases(32))]

    #[test]
    fn casts_agree_with_brute_force_near_and_far(
        heights in prop::collection::vec(-0.8_f32..0.8, COLUMNS * ROWS),
        probes in reference::probes(),
    ) {
        for offset in PLACES {
            reference::assert_agrees(&field(offset, &heights), offset, &triangles(&heights), &probes);
        }
    }

    #[test]
    fn a_vertical_ray_on_any_border_of_a_cell_hits(heights in prop::collection::vec(-0.8_f32..0.8, COLUMNS * ROWS)) {
        for offset in PLACES {
            let ground = field(offset, &heights);
            for [a, b, c] in triangles(&heights) {
                for point in [a, b, c, a.lerp(b, 0.5), b.lerp(c, 0.25), c.lerp(a, 0.5)].map(|point| point + offset) {
                    let hit = ground.cast(&ray_onto(point));
                    prop_assert!(hit.is_some_and(|hit| point.distance(hit.point.into()) < 1e-6 && hit.normal[1] > 0.0));
                }
            }
        }
    }
}

#[test]
fn there_is_no_ground_outside_the_grid() {
    let ground = field(DVec3::ZERO, &[0.0; COLUMNS * ROWS]);
    assert_hit(ground.cast(&ray_onto(CORNER)), CORNER, UP);
    for outside in [DVec3::X * -1e-3, DVec3::Z * -1e-3, DVec3::X * 3.601, DVec3::Z * 3.601, DVec3::X * 1e9] {
        assert_eq!(ground.cast(&ray_onto(CORNER + outside)), None);
    }
}

#[test]
fn a_broken_grid_is_refused_with_its_cause() {
    let error = |spacing, columns, heights: &[f32]| Heightfield::new([0.0; 3], spacing, columns, heights).unwrap_err();
    for (columns, count) in [(0, 4), (1, 4), (2, 2), (2, 5), (3, 0)] {
        assert_eq!(error([1.0; 2], columns, &vec![0.0; count]), GroundError::BadGrid { count, columns });
    }
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(error([1.0, bad], 2, &[0.0; 4]), GroundError::BadSpacing { .. }));
    }
    assert!(matches!(error([1.0; 2], 2, &[0.0, 0.0, f32::NAN, 0.0]), GroundError::BadPoint { point: 2, .. }));
}
