//! The meter catches planted faults, and finds none where there are none.

use glam::{Quat, Vec3};
use surefoot::ground::Plane;
use surefoot::{Ground, Pose, Rig, WorldTransform};
use surefoot_scenes::courses::{Move, Profile};
use surefoot_scenes::meter::Figures;
use surefoot_scenes::{Body, Meter, Route, RouteFrame, STANDARD_LEG, Terrain, bodies};

/// How far the mannequin's toes and heels are from its root.
const TIP: f64 = 0.193;
const HEEL: f64 = -0.077;

/// Measures two seconds in which `act` places the root, and may change the frame and the pose.
fn measure_body(
    body: &Body,
    scale: f32,
    ground: &impl Ground,
    act: impl Fn(&mut RouteFrame, &mut Pose) -> WorldTransform,
) -> Figures {
    let skin = body.skin().unwrap();
    let rig = Rig::builder(&body.skeleton).skin(&skin).build().unwrap();
    let (mut meter, route) = (Meter::new(body, &rig, scale), Route::from_moves(&[Move::stand(2.0)], 0.0).unwrap());
    for mut frame in route.follow(&Plane::default(), STANDARD_LEG, 30.0).map(Result::unwrap) {
        let mut pose = body.skeleton.rest_pose();
        let root = act(&mut frame, &mut pose);
        meter.record(&frame, root, &pose, ground);
    }
    meter.figures()
}

fn measure(ground: &impl Ground, place: impl Fn(f64) -> [f64; 3]) -> Figures {
    measure_body(&bodies::mannequin(), 1.0, ground, |frame, _| WorldTransform::at(place(frame.time)))
}

#[track_caller]
fn assert_reads(figures: Figures, [slide, sink, hover]: [f32; 3]) {
    let errors = [figures.slide - slide, figures.sink - sink, figures.hover - hover];
    assert!(errors.iter().all(|error| error.abs() < 0.02), "{figures:?}");
}

/// A step 17 cm high, whose riser is at z = 1.
fn step() -> Terrain {
    let mut terrain = Terrain::floor(10.0);
    terrain.add(&Profile::new().stairs(1, 0.17, 2.0).solid(4.0), [0.0, 0.0, 1.0], 0.0);
    terrain
}

#[test]
fn a_body_that_stands_on_the_ground_has_no_fault() {
    assert_reads(measure(&Plane::default(), |_| [0.0; 3]), [0.0; 3]);
    assert_reads(measure(&step().ground().unwrap(), |_| [0.0, 0.17, 0.95]), [0.0; 3]);
}

#[test]
fn one_frame_of_sinking_is_caught_with_its_time() {
    for depth in [0.03, 0.95] {
        let figures = measure(&step().ground().unwrap(), |time| [0.0, if time == 1.0 { -depth } else { 0.0 }, -2.0]);
        assert_reads(figures, [0.0, 100.0 * depth as f32, 0.0]);
        assert_eq!(figures.sink_time, 1.0);
    }
}

#[test]
fn a_toe_or_heel_just_inside_a_riser_counts_by_its_depth_and_not_the_risers_height() {
    assert_reads(measure(&step().ground().unwrap(), |_| [0.0, 0.0, 1.001 - TIP]), [0.0, 0.1, 0.0]);
    assert_reads(measure(&step().ground().unwrap(), |_| [0.0, 0.0, 0.999 - TIP]), [0.0; 3]);
    let mut askew = Terrain::default();
    askew.add(&step(), [5000.0, 0.0, 0.0], 0.4);
    let root = WorldTransform::from_yaw([5000.0, 0.0, 0.0], 0.4);
    let root = WorldTransform { position: root.to_world([0.0, 0.0, 2.99 - HEEL]), ..root };
    assert_reads(measure_body(&bodies::mannequin(), 1.0, &askew.ground().unwrap(), |_, _| root), [0.0, 1.0, 0.0]);
}

#[test]
fn ceilings_and_overhangs_are_not_ground_to_sink_into() {
    let mut terrain = Terrain::floor(10.0);
    terrain.add(&Terrain::floor(1.0), [0.0, 0.15, 1.1], 0.0);
    terrain.add(&Terrain::floor(10.0), [0.0, 1.0, 0.0], 0.0);
    assert_reads(measure(&terrain.ground().unwrap(), |_| [0.0; 3]), [0.0; 3]);
    assert_reads(measure(&terrain.ground().unwrap(), |_| [0.0, -0.02, 0.0]), [0.0, 2.0, 0.0]);
}

#[test]
fn hovering_is_caught_unless_the_route_says_that_it_is_in_the_air() {
    for (is_meant, hover) in [(false, 4.0), (true, 0.0)] {
        let figures = measure_body(&bodies::mannequin(), 1.0, &Plane::default(), |frame, _| {
            let is_up = frame.time > 1.0;
            (frame.airborne, frame.grounded) = (is_up, is_meant.then_some(!is_up));
            WorldTransform::at([0.0, if is_up { 0.04 } else { 0.0 }, 0.0])
        });
        assert_reads(figures, [0.0, 0.0, hover]);
    }
}

#[test]
fn slide_is_shared_among_the_steps_and_a_short_hop_is_free() {
    let figures = measure(&Plane::default(), |time| match time {
        ..0.7 => [0.0; 3],
        ..1.0 => [0.0, 0.2, time],
        _ => [0.05 * (time - 1.0), 0.0, 1.0],
    });
    assert!(figures.steps == 2 && (figures.slide - 5.0).abs() < 0.02, "{figures:?}");
}

#[test]
fn a_body_that_glides_with_its_feet_just_off_the_ground_slides_all_the_way() {
    let figures = measure(&Plane::default(), |time| if time < 0.99 { [0.0; 3] } else { [0.0, 0.015, time - 1.0] });
    assert_eq!(figures.steps, 0);
    assert_reads(figures, [200.0, 0.0, 1.5]);
}

#[test]
fn a_root_that_rides_high_does_not_excuse_a_glide_as_a_jump_does() {
    let travel = |height: fn(f64) -> f64| {
        measure_body(&bodies::mannequin(), 1.0, &Plane::default(), |frame, _| {
            frame.airborne = height(frame.time) > 0.0;
            WorldTransform::at([0.0, height(frame.time), frame.time.clamp(0.6, 1.4)])
        })
    };
    let floating = travel(|_| 0.3);
    assert_eq!(floating.steps, 0);
    assert_reads(floating, [160.0, 0.0, 30.0]);
    assert_reads(travel(|time| (4.905 * (time - 0.5) * (1.5 - time)).max(0.0)), [0.0; 3]);
}

#[test]
fn feet_that_always_hover_a_little_still_slide() {
    assert_reads(measure(&Plane::default(), |time| [0.0, 0.02, 0.05 * time]), [20.0, 0.0, 2.0]);
}

#[test]
fn a_teleport_and_a_roll_about_the_tips_are_not_slides() {
    let figures = measure_body(&bodies::mannequin(), 1.0, &Plane::default(), |frame, _| {
        frame.teleport = frame.time == 1.0;
        let roll = Quat::from_rotation_x(0.2 * frame.time as f32);
        let tips = Vec3::Z * TIP as f32;
        let position = tips - roll * tips + Vec3::X * f32::from(frame.time >= 1.0);
        WorldTransform { position: position.as_dvec3().into(), rotation: roll.into() }
    });
    assert_reads(figures, [0.0; 3]);
}

#[test]
fn toes_that_bend_into_the_ground_are_caught_with_or_without_a_mesh() {
    let mut body = bodies::mannequin();
    let toe = body.skeleton.find("toe_r").unwrap();
    let bend = |_: &mut RouteFrame, pose: &mut Pose| {
        pose.set_local(toe, surefoot::Transform { rotation: Quat::from_rotation_x(0.5).into(), ..pose.local(toe) });
        WorldTransform::IDENTITY
    };
    assert_reads(measure_body(&body, 1.0, &Plane::default(), bend), [0.0, 3.59, 0.0]);
    body.meshes.clear();
    assert!((1.5..5.0).contains(&measure_body(&body, 1.0, &Plane::default(), bend).sink));
}

#[test]
fn figures_are_scaled_to_a_standard_leg() {
    for scale in [0.05, 10.0] {
        let place = |frame: &mut RouteFrame, _: &mut Pose| {
            WorldTransform::at([0.0, -0.005, 0.02 * frame.time].map(|metres| metres * f64::from(scale)))
        };
        assert_reads(measure_body(&bodies::mannequin(), scale, &Plane::default(), place), [8.0, 0.5, 0.0]);
    }
}

#[test]
fn the_flight_of_a_run_is_not_hovering_unless_the_feet_never_come_down() {
    let bound = |speed: f64, floor: f64| {
        let height = move |time: f64| floor + if (time * 30.0).round() % 10.0 < 5.0 { 0.0 } else { 0.06 };
        measure(&Plane::default(), |time| [0.0, height(time), speed * time]).hover
    };
    for (hover, expected) in [(bound(3.0, 0.0), 0.0), (bound(3.0, 0.02), 2.0), (bound(1.0, 0.0), 6.0)] {
        assert!((hover - expected).abs() < 0.02, "{hover}");
    }
}

#[test]
fn deep_under_a_step_the_way_out_is_through_the_nearest_crease() {
    // The tips are 6 cm past the riser and 8 cm under the floor before it, which stops at the riser.
    let steps = Profile::new().stairs(1, 1.0, 1.0).stairs(1, 0.3, 1.0).solid(4.0);
    let sink = measure(&steps.ground().unwrap(), |_| [0.0, 0.92, 1.06 - TIP]).sink;
    assert!((sink - 10.0).abs() < 0.3, "{sink}");
}

#[test]
fn wide_hips_may_spread_wider() {
    let limit = |wider: f32| {
        let body = surefoot_scenes::bodies::mannequin();
        let mut joints = body.skeleton.joints().to_vec();
        for (name, side) in [("thigh_l", 1.0), ("thigh_r", -1.0)] {
            joints[body.skeleton.find(name).unwrap()].rest.translation[0] += 0.5 * side * wider;
        }
        let rig = surefoot::Rig::builder(&surefoot::Skeleton::new(joints).unwrap()).build().unwrap();
        surefoot_scenes::meter::Limits::of(&rig).spread
    };
    assert!(limit(0.0) == 120.0 && (145.0..160.0).contains(&limit(0.4)), "{}", limit(0.4));
}
