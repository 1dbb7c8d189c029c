//! Checking and following routes.

use std::f32::consts::{FRAC_PI_2, PI};

use surefoot::ground::Plane;
use surefoot_scenes::courses::{Move, Profile};
use surefoot_scenes::{Route, RouteError, RouteFault, RouteFrame, STANDARD_LEG, Terrain, Waypoint};

fn at(t: f64, x: f64, z: f64) -> Waypoint {
    Waypoint::new(t, x, z)
}

fn follow_at(rows: &[Waypoint], terrain: &Terrain, leg: f64, fps: f64) -> Result<Vec<RouteFrame>, RouteError> {
    Route::new(rows.into())?.follow(&terrain.ground().unwrap(), leg, fps).solids(terrain).collect()
}

fn follow(rows: &[Waypoint], terrain: &Terrain) -> Result<Vec<RouteFrame>, RouteError> {
    follow_at(rows, terrain, STANDARD_LEG, 60.0)
}

fn on_level(rows: &[Waypoint]) -> Vec<RouteFrame> {
    follow(rows, &Terrain::floor(50.0)).unwrap()
}

fn floor_with(other: &Terrain, position: [f64; 3]) -> Terrain {
    let mut terrain = Terrain::floor(50.0);
    terrain.add(other, position, 0.0);
    terrain
}

fn height(frame: &RouteFrame) -> f64 {
    frame.position[1]
}

#[test]
fn bad_rows_are_refused_by_index_and_cause() {
    let start = at(0.0, 0.0, 0.0);
    for (rows, row, words) in [
        (vec![], 0, "at least two rows"),
        (vec![start, start], 1, "at least two rows"),
        (vec![start, at(2.0, 0.0, 0.0), at(1.0, 0.0, 0.0)], 2, "backward, from t = 2 to t = 1"),
        (vec![start, at(1.0, f64::NAN, 0.0)], 1, "`x` is NaN"),
        (vec![start, at(1.0, 0.0, 0.0).with_yaw(f32::INFINITY)], 1, "`yaw` is inf"),
        (vec![start, at(0.0, 1.0, 0.0), at(1.0, 0.0, 0.0)], 1, "`teleport`"),
        (vec![at(-1.0, 0.0, 0.0), start], 0, "starts at t = -1"),
        (vec![at(1.7e9, 0.0, 0.0), at(1.8e9, 0.0, 0.0)], 0, "subtract 1700000000"),
    ] {
        let error = Route::new(rows).unwrap_err();
        assert!(error.row == row && error.to_string().contains(words), "{error:?}: {error}");
    }
}

#[test]
fn frames_run_from_zero_to_the_very_end_and_wait_for_a_late_first_row() {
    let frames = on_level(&[at(1.0, 5.0, 0.0), at(2.01, 6.01, 0.0)]);
    assert_eq!((frames.len(), frames[0].dt, frames[121].time), (122, 0.0, 2.01));
    for frame in frames {
        assert!((frame.position[0] - 4.0 - frame.time.max(1.0)).abs() < 1e-9);
        assert!((frame.yaw - FRAC_PI_2).abs() < 1e-6);
    }
}

#[test]
fn yaw_goes_the_shorter_way() {
    let facing = |t, degrees: f32| at(t, 0.0, 0.0).with_yaw(degrees.to_radians());
    let frames = on_level(&[facing(0.0, 170.0), facing(1.0, -170.0)]);
    assert!(frames.iter().all(|frame| frame.yaw.abs() > 169.9f32.to_radians()));
    assert!((frames[30].yaw.abs() - PI).abs() < 1e-5);
}

#[test]
fn with_no_yaw_it_turns_smoothly_at_corners_and_keeps_its_heading_when_still() {
    let rows = [at(0.0, 0.0, 0.0), at(1.0, 0.0, 0.0), at(2.0, -1.0, 0.0), at(3.0, -1.0, 1.0), at(4.0, -1.001, 1.0)];
    let frames = on_level(&rows);
    assert!(frames[..=120].iter().all(|frame| (frame.yaw + FRAC_PI_2).abs() < 1e-5));
    assert!(frames.windows(2).all(|pair| (pair[1].yaw - pair[0].yaw).abs() < 6.01f32.to_radians()));
    assert!(frames[180..].iter().all(|frame| frame.yaw.abs() < 1e-3));
}

#[test]
fn a_teleport_is_flagged_once_and_nothing_is_interpolated_across_it() {
    let jump = at(2.0, 30.0, 0.0).with_teleport(true).with_sprint(true);
    for frame in on_level(&[at(0.0, 0.0, 0.0), at(1.0, 0.0, 1.0), jump, at(3.0, 31.0, 0.0)]) {
        let has_gone = frame.time >= 2.0;
        assert_eq!((frame.teleport, frame.sprint), (frame.time == 2.0, has_gone && frame.time < 3.0));
        let (x, yaw) = if has_gone { (28.0 + frame.time, FRAC_PI_2) } else { (0.0, 0.0) };
        assert!((frame.position[0] - x).abs() < 1e-9 && (frame.yaw - yaw).abs() < 1e-5);
    }
}

#[test]
fn it_rolls_up_stairs_under_a_ceiling_at_any_size_and_frame_rate() {
    let mut terrain = floor_with(&Profile::new().stairs(8, 0.17, 0.3).level(3.0).solid(2.0), [0.0, 0.0, 1.0]);
    terrain.add(&Terrain::floor(50.0), [0.0, 3.5, 0.0], 0.0);
    for (size, fps) in [(1.0, 60.0), (0.05, 60.0), (20.0, 60.0), (1.0, 0.5)] {
        let rows = [at(0.0, 0.0, 0.0), at(6.0, 0.0, 4.5 * size)];
        let frames = follow_at(&rows, &terrain.clone().scaled(size), STANDARD_LEG * size, fps).unwrap();
        let heights: Vec<f64> = frames.iter().map(|frame| height(frame) / size).collect();
        assert!(heights[0].abs() < 1e-4 && (heights[heights.len() - 1] - 1.36).abs() < 1e-4, "{size} {fps}");
        assert!(fps < 60.0 || heights.windows(2).all(|pair| (-1e-4..0.03).contains(&(pair[1] - pair[0]))));
        assert!(frames.iter().all(|frame| !frame.airborne));
    }
}

#[test]
fn it_starts_on_the_lowest_floor_that_has_head_room() {
    let rows = [at(0.0, 0.0, 0.0), at(1.0, 0.0, 1.0)];
    let mut storeys = floor_with(&Terrain::floor(5.0), [0.0, 0.5, 0.0]);
    storeys.add(&Terrain::floor(5.0), [0.0, 3.0, 0.0], 0.0);
    assert!((height(&follow(&rows, &storeys).unwrap()[0]) - 0.5).abs() < 1e-4);
    assert!(height(&follow_at(&rows, &storeys, 0.1, 60.0).unwrap()[60]).abs() < 1e-4, "a small one fits under");

    let mut slab = Terrain::floor(5.0);
    slab.add_quad([[-5.0, -4.0, -5.0], [5.0, -4.0, -5.0], [5.0, -4.0, 5.0], [-5.0, -4.0, 5.0]]);
    assert!(height(&follow(&rows, &slab).unwrap()[0]).abs() < 1e-4, "not inside a thick solid");
}

#[test]
fn it_falls_from_a_high_ledge_and_stays_on_the_ground_down_stairs() {
    let rows = [at(0.0, 0.0, 0.5), at(3.0, 0.0, 6.5)];
    let top = Profile::new().ramp(0.0, 1.6).level(2.0);
    let fall = follow(&rows, &floor_with(&top.solid(2.0), [0.0; 3])).unwrap();
    let seconds_in_air = fall.iter().filter(|frame| frame.airborne).count() as f64 / 60.0;
    assert!((0.35..0.6).contains(&seconds_in_air) && height(&fall[180]).abs() < 1e-4, "{seconds_in_air}");
    let speeds: Vec<f64> = fall.windows(2).map(|pair| (height(&pair[0]) - height(&pair[1])) * 60.0).collect();
    assert!(speeds.windows(2).all(|pair| pair[1] - pair[0] < 10.0 / 60.0), "no faster than gravity");

    let descent = follow(&rows, &floor_with(&top.stairs(8, -0.2, 0.28).solid(2.0), [0.0; 3])).unwrap();
    assert!(descent.iter().all(|frame| !frame.airborne) && height(&descent[180]).abs() < 1e-4);
}

#[test]
fn leaving_the_terrain_names_the_row_and_the_time_with_or_without_y() {
    for y in [None, Some(0.0), Some(3.0)] {
        let rows = [0.0, 1.0, 10.0].map(|t| at(t, t, 0.0).with_y(y));
        let error = follow(&rows, &Terrain::floor(5.0)).unwrap_err();
        assert!(matches!(error.fault, RouteFault::LeavesTerrain { .. }), "{error}");
        assert!(error.row == 2 && (5.0..5.35).contains(&error.time), "{error:?}");
    }
    let off = follow(&[at(0.0, 9.0, 0.0), at(1.0, 0.0, 0.0)], &Terrain::floor(5.0)).unwrap_err();
    assert_eq!((off.row, off.time), (0, 0.0));
    let under = [0.0, 1.0].map(|t| at(t, t, 0.0).with_y(-2.0));
    assert!(follow(&under, &Terrain::floor(5.0)).unwrap_err().to_string().contains("2.00 m above"));
}

#[test]
fn a_declared_leap_may_cross_a_bottomless_gap() {
    let mut islands = Terrain::floor(1.0);
    islands.add(&Terrain::floor(1.0), [4.0, 0.0, 0.0], 0.0);
    let row = |t, y, grounded| at(t, 4.0 * t, 0.0).with_y(y).with_grounded(grounded);
    let frames = follow(&[row(0.0, 0.0, Some(false)), row(0.5, 1.0, Some(false)), row(1.0, 0.0, Some(true))], &islands);
    assert_eq!(frames.unwrap().iter().filter(|frame| frame.airborne).count(), 60);
}

#[test]
fn a_given_y_is_kept_and_tells_when_it_is_in_the_air() {
    let rows = [(0.0, 0.0), (1.0, 0.0), (1.5, 0.5), (2.0, 0.0)].map(|(t, y)| at(t, t, 0.0).with_y(y));
    let frames: Vec<_> = Route::new(rows.into()).unwrap().follow(&Plane::default(), 0.85, 4.0).flatten().collect();
    assert_eq!(frames.iter().map(height).collect::<Vec<_>>(), [0.0, 0.0, 0.0, 0.0, 0.0, 0.25, 0.5, 0.25, 0.0]);
    assert!(frames.iter().all(|frame| frame.airborne == (height(frame) > 0.0)));
}

#[test]
fn a_move_that_lasts_no_usable_time_is_refused() {
    for seconds in [f64::INFINITY, f64::NAN, -1.0, 1e12] {
        let error = Route::from_moves(&[Move::stand(1.0), Move::go(seconds, 1.0)], 0.3).unwrap_err();
        assert!(error.row == 1 && error.to_string().contains("`seconds`"), "{error}");
    }
}
