//! Groups, moving surfaces and counting.

use glam::Quat;
use surefoot::WorldTransform;
use surefoot::ground::{Counted, Ground, GroundError, Group, Heightfield, Plane, SurfaceId};

use super::*;

const LIFT: SurfaceId = SurfaceId(0);

/// A floor, and a deck that runs 2 m along its own X and 1 m along its Z.
fn level(deck: WorldTransform) -> Group<'static> {
    let mut level = Group::new();
    level.add_fixed(Plane::level(-0.5));
    level.add_surface(LIFT, Heightfield::new([0.0; 3], [2.0, 1.0], 2, &[0.0; 4]).unwrap(), deck).unwrap();
    level
}

#[test]
fn the_nearest_hit_wins_and_names_its_surface() {
    for (height, surface, top) in [(0.2, LIFT, 0.2), (-0.8, SurfaceId::FIXED, -0.5)] {
        let hit = level(WorldTransform::at([0.0, height, 0.0])).cast(&ray_onto(DVec3::new(1.0, 0.0, 0.5)));
        assert_hit(hit, DVec3::new(1.0, top, 0.5), UP);
        assert_eq!(hit.unwrap().surface, surface);
    }
}

#[test]
fn a_sphere_takes_what_it_touches_first_and_not_what_is_highest() {
    // The deck's edge is 1 cm above the floor, but 4 cm aside: the sphere would touch it 1 cm too late.
    let hit = level(WorldTransform::at([0.04, -0.49, 0.0])).cast(&Probe::sphere([0.0, 0.0, 0.5], DOWN, 1.0, 0.05));
    assert_hit(hit, DVec3::new(0.0, -0.5, 0.5), UP);
}

#[test]
fn a_surface_is_hit_where_it_has_been_moved_and_turned_to() {
    let (mut level, turn) = (level(WorldTransform::IDENTITY), Quat::from_rotation_y(2.0) * Quat::from_rotation_x(0.3));
    let moved = WorldTransform { position: PLACES[1].into(), rotation: turn.to_array() };
    level.set_transform(LIFT, moved).unwrap();
    let point = moved.to_world([1.9, 0.0, 0.9]).into();
    assert_hit(level.cast(&ray_onto(point)), point, (turn * Vec3::Y).into());
    assert_eq!(level.cast(&ray_onto(moved.to_world([0.9, 0.0, 1.9]).into())), None);
    assert_eq!(level.surface_transform(LIFT), Some(moved));
}

#[test]
fn a_removed_surface_is_gone_even_through_a_counter() {
    let mut level = Counted::new(level(WorldTransform::IDENTITY));
    level.inner_mut().remove(LIFT).unwrap();
    assert_eq!(level.surface_transform(LIFT), None);
    assert_hit(level.cast(&ray_onto(DVec3::new(1.0, 0.0, 0.5))), DVec3::new(1.0, -0.5, 0.5), UP);
}

#[test]
fn a_wrong_id_or_transform_is_refused_and_changes_nothing() {
    let (mut level, still) = (level(WorldTransform::IDENTITY), WorldTransform::IDENTITY);
    for surface in [LIFT, SurfaceId::FIXED] {
        assert_eq!(level.add_surface(surface, Plane::default(), still), Err(GroundError::SurfaceTaken { surface }));
    }
    for surface in [SurfaceId(9), SurfaceId::FIXED] {
        assert_eq!(level.remove(surface), Err(GroundError::NoSuchSurface { surface }));
        assert_eq!(level.set_transform(surface, still), Err(GroundError::NoSuchSurface { surface }));
    }
    for bad in [WorldTransform::at([f64::NAN; 3]), WorldTransform { rotation: [0.0; 4], ..still }] {
        assert_eq!(level.set_transform(LIFT, bad), Err(GroundError::BadTransform { surface: LIFT }));
    }
    assert_eq!(level.surface_transform(LIFT), Some(still));
}

#[test]
fn a_batch_is_counted_once_and_allocates_nothing() {
    let mut level = Counted::new(level(WorldTransform::IDENTITY));
    let (probes, mut hits) = ([ray_onto(DVec3::X), Probe::sphere([1.0; 3], DOWN, 2.0, 0.05)], [None; 2]);
    let counted = allocation_counter::measure(|| {
        level.inner_mut().set_transform(LIFT, WorldTransform::at([0.0, 0.1, 0.0])).unwrap();
        level.cast_all(&probes, &mut hits);
    });
    assert_eq!(counted.count_total, 0);
    assert_eq!(hits.map(|hit| hit.unwrap().surface), [LIFT; 2]);
    assert_eq!((level.reset(), level.probes()), (11, 0));
}
