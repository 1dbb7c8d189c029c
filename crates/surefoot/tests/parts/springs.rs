//! Springs and easing.

use std::f64::consts::TAU;

use glam::{Quat, Vec3};
use surefoot::math::{Ease, RotationSpring, ScalarSpring, Spring, VectorSpring};

const DAMPINGS: [f32; 9] = [0.0, 0.3, 0.999, 0.999_999, 1.0, 1.000_001, 1.001, 2.0, 30.0];
/// Each is a number of steps in half a second.
const STEPS: [u32; 6] = [1, 7, 15, 30, 72, 250];
const SECONDS: f32 = 0.5;
const FREQUENCY: f32 = 1.7;

/// Value and velocity after half a second, in tiny steps, from 0.2 at a speed of 3. The target starts at 1.
fn integrated(damping: f32, target_speed: f32) -> [f32; 2] {
    let (natural, dt, speed) = (TAU * f64::from(FREQUENCY), f64::from(SECONDS) / 5e4, f64::from(target_speed));
    let pull = |time: f64, value: f64, velocity: f64| {
        natural * natural * (1.0 + speed * time - value) + 2.0 * f64::from(damping) * natural * (speed - velocity)
    };
    let (mut value, mut velocity) = (0.2, 3.0);
    for time in (0..50_000).map(|step| f64::from(step) * dt) {
        let midway = velocity + 0.5 * dt * pull(time, value, velocity);
        (value, velocity) =
            (value + dt * midway, velocity + dt * pull(time + 0.5 * dt, value + 0.5 * dt * velocity, midway));
    }
    [value as f32, velocity as f32]
}

#[test]
fn every_kind_of_spring_matches_numerical_integration_at_any_damping_and_frame_rate() {
    let axis = Vec3::new(0.6, 0.0, -0.8);
    let (along, about) = (|value: f32| (axis * value).to_array(), |angle| Quat::from_axis_angle(axis, angle));
    for (damping, speed) in DAMPINGS.into_iter().flat_map(|damping| [(damping, None), (damping, Some(-2.0))]) {
        let (spring, [value, velocity]) = (Spring::new(FREQUENCY, damping), integrated(damping, speed.unwrap_or(0.0)));
        for steps in STEPS {
            let mut scalar = ScalarSpring { value: 0.2, velocity: 3.0 };
            let mut vector = VectorSpring { value: along(0.2), velocity: along(3.0) };
            let mut rotation = RotationSpring { value: about(0.2).to_array(), velocity: along(3.0) };
            let dt = SECONDS / steps as f32;
            for target in (1..=steps).map(|step| 1.0 + speed.unwrap_or(0.0) * dt * step as f32) {
                scalar.step(spring, target, speed, dt);
                vector.step(spring, along(target), speed.map(along), dt);
                rotation.step(spring, about(target).to_array(), speed.map(along), dt);
            }
            let case = format!("damping {damping}, {steps} steps: {scalar:?} against {value}, {velocity}");
            assert!((scalar.value - value).abs() < 1e-4 && (scalar.velocity - velocity).abs() < 1e-3, "{case}");
            assert!(Vec3::from(vector.value).distance(axis * value) < 1e-4, "{case}");
            assert!(Quat::from_array(rotation.value).abs_diff_eq(about(value), 1e-4), "{case}");
            assert!(
                [vector.velocity, rotation.velocity]
                    .iter()
                    .all(|&found| (axis * velocity).distance(found.into()) < 1e-3)
            );
        }
    }
}

#[test]
fn a_rotation_takes_the_short_way_whatever_the_sign_of_its_target() {
    let yaw = |degrees: f32| Quat::from_rotation_y(degrees.to_radians());
    for target in [yaw(-170.0), -yaw(-170.0)] {
        let mut rotation = RotationSpring::at(yaw(170.0).to_array());
        for _ in 0..120 {
            rotation.step(Spring::critical(2.0), target.to_array(), None, 1.0 / 60.0);
            assert!((Quat::from_array(rotation.value) * Vec3::Z).z < -0.98);
        }
        assert!((Quat::from_array(rotation.value) * Vec3::Z).distance(target * Vec3::Z) < 1e-4);
    }
}

#[test]
fn one_long_frame_settles_without_overshoot() {
    for (damping, dt) in [0.3, 1.0, 5.0].into_iter().flat_map(|damping| [(damping, 50.0), (damping, 3e30)]) {
        let mut scalar = ScalarSpring { value: 0.0, velocity: 10.0 };
        scalar.step(Spring::new(3.0, damping), 1.0, None, dt);
        assert!((scalar.value - 1.0).abs() < 1e-6 && scalar.velocity.abs() < 1e-6, "{scalar:?}");
    }
}

#[test]
fn a_spring_with_no_frequency_coasts() {
    for frequency in [0.0, -1.0, f32::NAN] {
        let mut scalar = ScalarSpring { value: 1.0, velocity: 2.0 };
        scalar.step(Spring::critical(frequency), 9.0, None, 0.5);
        assert_eq!(scalar, ScalarSpring { value: 2.0, velocity: 2.0 });
    }
}

#[test]
fn a_step_of_no_time_or_of_nonsense_changes_nothing() {
    let (spring, nan) = (Spring::new(2.0, 0.5), f32::NAN);
    let before = (
        ScalarSpring { value: 0.2, velocity: 3.0 },
        VectorSpring { value: [0.2; 3], velocity: [3.0; 3] },
        RotationSpring { value: [0.0, 0.6, 0.0, 0.8], velocity: [3.0; 3] },
    );
    for (target, speed, dt) in [(0.5, 1.0, 0.0), (0.5, 1.0, -1.0), (0.5, 1.0, nan), (nan, 1.0, 0.1), (0.5, nan, 0.1)] {
        let mut after = before;
        after.0.step(spring, target, Some(speed), dt);
        after.1.step(spring, [target; 3], Some([speed; 3]), dt);
        after.2.step(spring, [target; 4], Some([speed; 3]), dt);
        assert_eq!(after, before, "target {target}, speed {speed}, dt {dt}");
    }
    for (target, dt) in [(1.0, 0.0), (1.0, -1.0), (1.0, nan), (nan, 0.1), (f32::INFINITY, 0.1)] {
        assert_eq!(Ease::new(5.0, 5.0).step(0.2, target, dt), 0.2);
    }
}

#[test]
fn easing_rises_and_falls_at_its_own_speeds_at_any_frame_rate() {
    let ease = Ease::new(6.0, 2.0);
    for steps in STEPS {
        let eased = |from, to| (0..steps).fold(from, |value, _| ease.step(value, to, SECONDS / steps as f32));
        assert!((eased(0.0, 1.0) - (1.0 - (-3.0_f32).exp())).abs() < 1e-5);
        assert!((eased(1.0, 0.0) - (-1.0_f32).exp()).abs() < 1e-5);
    }
    assert_eq!(ease.step(0.0, 1.0, 1e3), 1.0);
    assert_eq!(Ease::new(0.0, -2.0).step(0.5, 0.0, -1.0), 0.5);
}
