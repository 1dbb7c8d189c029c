//! The meter's dip, jolt and spread, on poses that are made here.

use std::f64::consts::TAU;

use glam::{Quat, Vec3};
use surefoot::ground::Plane;
use surefoot::{Ground, Pose, Rig, Transform, WorldTransform};
use surefoot_scenes::courses::Profile;
use surefoot_scenes::meter::{Figures, Limits};
use surefoot_scenes::{Body, Meter, RouteFrame, Terrain, bodies};

const GRAVITY: f64 = 9.81;
/// Metres from the mannequin's knee down to its ankle.
const SHIN: f64 = 0.42;

struct Take {
    body: Body,
    rig: Rig,
    scale: f32,
    fps: f64,
}

impl Take {
    fn of(body: Body) -> Self {
        let rig = Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap();
        Self { body, rig, scale: 1.0, fps: 60.0 }
    }

    fn mannequin() -> Self {
        Self::of(bodies::mannequin())
    }

    /// Measures three seconds in which `act` places the root, and may change the frame and the pose.
    fn measure(&self, ground: &impl Ground, act: impl Fn(&mut RouteFrame, &mut Pose) -> [f64; 3]) -> Figures {
        let mut meter = Meter::new(&self.body, &self.rig, self.scale);
        for index in 0..=(3.0 * self.fps) as u32 {
            let (mut frame, mut pose) = (RouteFrame::default(), self.rig.rest_pose());
            (frame.time, frame.dt) = (f64::from(index) / self.fps, 1.0 / self.fps as f32);
            let root = WorldTransform::at(act(&mut frame, &mut pose));
            meter.record(&frame, root, &pose, ground);
        }
        meter.figures()
    }

    fn faults(&self, figures: &Figures) -> Vec<&str> {
        Limits::of(&self.rig).exceeded_by(figures)
    }
}

fn turn(pose: &mut Pose, name: &str, rotation: Quat) {
    let joint = pose.skeleton().find(name).unwrap();
    pose.set_local(joint, Transform { rotation: rotation.into(), ..pose.local(joint) });
}

fn move_pelvis(pose: &mut Pose, offset: Vec3) {
    let pelvis = pose.skeleton().find("pelvis").unwrap();
    let local = pose.local(pelvis);
    let translation = Vec3::from(local.translation) + offset;
    pose.set_local(pelvis, Transform { translation: translation.into(), ..local });
}

/// The shins lie level behind the knees, and the soles stay where they were, so that no figure of the feet shows it.
fn kneel(pose: &mut Pose) {
    let ankle = pose.skeleton().find("foot_l").unwrap();
    let standing = Vec3::from(pose.model_position(ankle));
    for side in ["l", "r"] {
        turn(pose, &format!("shin_{side}"), Quat::from_rotation_x(90_f32.to_radians()));
        turn(pose, &format!("foot_{side}"), Quat::from_rotation_x(-90_f32.to_radians()));
    }
    move_pelvis(pose, standing - Vec3::from(pose.model_position(ankle)));
}

#[track_caller]
fn assert_near(read: f32, expected: f64, tolerance: f64) {
    assert!((f64::from(read) - expected).abs() <= tolerance, "{read} is not {expected}");
}

#[test]
fn every_body_at_rest_is_within_the_limits() {
    for take in bodies::names().filter_map(bodies::body).map(Take::of) {
        let figures = take.measure(&Plane::level(7.0), |_, _| [0.0, 7.0, 0.0]);
        assert!(figures.dip < 0.5 && figures.jolt < 1e-3 && take.faults(&figures).is_empty(), "{figures:?}");
    }
}

#[test]
fn a_body_on_its_knees_dips_even_from_the_first_frame_and_at_any_size() {
    for scale in [1.0, 0.05, 10.0] {
        let take = Take { scale, ..Take::mannequin() };
        let figures = take.measure(&Plane::default(), |_, pose| {
            kneel(pose);
            [0.0; 3]
        });
        assert_near(figures.dip, 100.0 * SHIN, 2.5);
        assert_eq!(take.faults(&figures), ["dip"]);
    }
}

#[test]
fn one_low_frame_is_a_dip_and_a_jolt_with_its_time() {
    let take = Take::mannequin();
    let figures = take.measure(&Plane::default(), |frame, pose| {
        if frame.time == 1.0 {
            kneel(pose);
        }
        [0.0; 3]
    });
    assert_eq!((take.faults(&figures), figures.dip_time, figures.jolt_time), (vec!["dip", "jolt"], 1.0, 1.0));
    assert_near(figures.jolt, 2.0 * f64::from(figures.dip / 100.0) * 30.0 * 30.0 / GRAVITY, 0.1);
}

#[test]
fn dip_is_over_the_ground_and_not_over_the_root() {
    let figures = Take::mannequin().measure(&Plane::default(), |frame, pose| {
        frame.airborne = true;
        move_pelvis(pose, Vec3::NEG_Y * 0.4);
        [0.0, 0.3, 0.0]
    });
    assert_near(figures.dip, 10.0, 0.05);
}

#[test]
fn stairs_count_as_their_slope() {
    let stairs = Profile::new().stairs(20, 0.17, 0.3).solid(4.0).ground().unwrap();
    let figures = Take::mannequin().measure(&stairs, |frame, _| {
        let z = 1.0 + frame.time;
        [0.0, 0.17 * (z / 0.3 + 0.5), z]
    });
    assert!(figures.dip < 1.5 && figures.jolt < 1e-3, "{figures:?}");
}

#[test]
fn a_wall_or_a_drop_beside_the_body_is_not_its_floor() {
    let mut terrain = Terrain::floor(10.0);
    terrain.add(&Profile::new().stairs(1, 1.0, 2.0).solid(4.0), [0.0, 0.0, 0.2], 0.0);
    for root in [[0.0; 3], [0.0, 1.0, 0.3]] {
        let figures = Take::mannequin().measure(&terrain.ground().unwrap(), |_, pose| {
            move_pelvis(pose, Vec3::NEG_Y * 0.1);
            root
        });
        assert_near(figures.dip, 10.0, 0.05);
    }
}

#[test]
fn the_crouch_of_a_landing_is_left_out_unless_the_body_stays_down() {
    let take = Take::mannequin();
    let jump = |stands_up: f64| {
        take.measure(&Plane::default(), |frame, pose| {
            let height = (0.5 * GRAVITY * (frame.time - 0.5) * (1.1 - frame.time)).max(0.0);
            frame.airborne = height > 0.0;
            if (1.1..stands_up).contains(&frame.time) {
                kneel(pose);
            }
            [0.0, height, 0.0]
        })
    };
    let brief = jump(1.4);
    assert!(brief.dip < 0.05 && brief.jolt < 1e-3, "{brief:?}");
    assert_eq!(take.faults(&jump(2.0)), ["dip", "jolt"]);
}

#[test]
fn jolt_is_the_same_at_any_frame_rate() {
    let (bob, rate) = (0.1, TAU);
    for fps in [12.0, 30.0, 45.0, 60.0, 144.0, 500.0] {
        let take = Take { fps, ..Take::mannequin() };
        let smooth = take.measure(&Plane::default(), |frame, _| [0.0, bob * (1.0 + (rate * frame.time).cos()), 0.0]);
        assert_near(smooth.jolt, bob * rate * rate / GRAVITY, 0.012);
        if fps >= 60.0 {
            let popped = take.measure(&Plane::default(), |frame, _| [0.0, 0.1 * f64::from(frame.time > 1.0), 0.0]);
            assert_near(popped.jolt, 0.1 * 30.0 * 30.0 / GRAVITY, 0.1);
        }
    }
}

#[test]
fn a_teleport_is_no_jolt() {
    let platform = Profile::new().stairs(1, 1.0, 4.0).stairs(1, 2.0, 4.0).solid(4.0).ground().unwrap();
    let figures = Take::mannequin().measure(&platform, |frame, _| {
        frame.teleport = frame.time == 1.0;
        if frame.time < 1.0 { [0.0, 1.0, 2.0] } else { [0.0, 3.0, 6.0] }
    });
    assert!(figures.dip < 0.05 && figures.jolt < 1e-3, "{figures:?}");
}

#[test]
fn the_splits_are_caught_with_their_time() {
    let take = Take::mannequin();
    let figures = take.measure(&Plane::default(), |frame, pose| {
        let angle = if frame.time == 2.0 { 60_f32.to_radians() } else { 0.0 };
        turn(pose, "thigh_l", Quat::from_rotation_x(angle));
        turn(pose, "thigh_r", Quat::from_rotation_x(-angle));
        [0.0; 3]
    });
    assert_near(figures.spread, (2.0 * 85.0 * 60_f64.to_radians().sin()).hypot(19.2), 0.5);
    assert_eq!((take.faults(&figures), figures.spread_time), (vec!["spread"], 2.0));
}

#[test]
fn spread_is_within_a_pair_and_not_from_fore_to_hind() {
    let take = Take::of(bodies::dog());
    let (rest, legs) = (take.rig.rest_pose(), &take.rig.anatomy().legs);
    let apart = |a: usize, b: usize| {
        let [a, b] = [a, b].map(|leg| Vec3::from(rest.model_position(legs[leg].foot)));
        f64::from(85.0 * a.distance(b) / take.rig.leg_length())
    };
    assert!(apart(0, 2) > 2.0 * apart(0, 1));
    assert_near(take.measure(&Plane::default(), |_, _| [0.0; 3]).spread, apart(0, 1).max(apart(2, 3)), 0.05);
}
