//! The course: stairs, ramps, rubble, a ledge, a lift and a turntable, in a ring of low hills.

mod grid;
mod mason;

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use avian3d::prelude::*;
use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use mason::Mason;

pub const HAZE: Color = Color::srgb(0.76, 0.85, 0.94);
pub const CENTRE: Vec3 = Vec3::new(0.0, 0.0, 7.0);
/// The distances from the centre at which nothing stands in a crowd's way.
pub const MEADOW: Range<f32> = 13.0..26.0;

const FLOOR: Color = Color::srgb(0.86, 0.89, 0.93);
const STAIRS: Color = Color::srgb(0.56, 0.70, 0.92);
const RAMP: Color = Color::srgb(0.55, 0.84, 0.80);
const STONE: Color = Color::srgb(0.72, 0.71, 0.78);
const MOVING: Color = Color::srgb(0.93, 0.47, 0.42);
const HILL: Color = Color::srgb(0.64, 0.78, 0.56);

const RISER: f32 = 0.17;
const TREAD: f32 = 0.32;
const RISERS: u8 = 8;
/// The terrace that the stairs, the ramps and the lift lead to. It is a square about the centre.
const TERRACE: f32 = RISER * RISERS as f32;
const HALF_TERRACE: f32 = 1.75;
/// Seconds for the lift to go up and down, and the share of them that it waits.
const LIFT_PERIOD: f32 = 8.0;
const LIFT_WAITS: f32 = 0.35;

#[derive(Component)]
struct Lift;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(HAZE))
        .insert_resource(GlobalAmbientLight { color: Color::srgb(0.82, 0.89, 1.0), brightness: 600.0, ..default() })
        .add_systems(Startup, (sun, terrace, rubble, platforms, meadow))
        .add_systems(FixedPreUpdate, run_lift);
}

fn sun(mut commands: Commands) {
    let color = Color::srgb(1.0, 0.97, 0.92);
    commands.spawn((
        DirectionalLight { color, illuminance: 2300.0, shadow_maps_enabled: true, ..default() },
        CascadeShadowConfigBuilder {
            num_cascades: 2,
            first_cascade_far_bound: 9.0,
            maximum_distance: 40.0,
            ..default()
        }
        .build(),
        Transform::from_xyz(5.0, 8.0, -3.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}

fn terrace(mut mason: Mason) {
    let width = 2.0 * HALF_TERRACE;
    mason.block(CENTRE, Vec3::new(width, TERRACE, width), STAIRS);
    for below in (1..RISERS).map(f32::from) {
        let foot = CENTRE - Vec3::Z * (HALF_TERRACE + (below - 0.5) * TREAD);
        mason.block(foot, Vec3::new(width, TERRACE - below * RISER, TREAD), STAIRS);
    }
    for (degrees, yaw) in [(18.0_f32, 0.0), (32.0, 0.5 * PI)] {
        let top = Transform::from_translation(CENTRE + Vec3::Y * TERRACE).with_rotation(Quat::from_rotation_y(yaw));
        let slope =
            Transform::from_xyz(0.0, 0.0, HALF_TERRACE).with_rotation(Quat::from_rotation_x(degrees.to_radians()));
        // A slab as thick as the terrace is high, so that it runs into the floor and leaves no gap beneath.
        let size = Vec3::new(width - 0.02, TERRACE, TERRACE / degrees.to_radians().sin() + 0.3);
        mason.slab(top * slope * Transform::from_xyz(0.0, -0.5 * size.y, 0.5 * size.z), size, RAMP);
    }
    // A ledge to walk along with one foot up, and a higher one to jump to and stand on the edge of.
    mason.block(Vec3::new(-3.2, 0.0, -0.5), Vec3::new(1.2, 0.2, 6.0), STONE);
    mason.block(Vec3::new(-4.6, 0.0, -2.0), Vec3::new(1.6, 0.6, 3.0), STONE);
}

fn rubble(mut mason: Mason) {
    let mut dice = fastrand::Rng::with_seed(7);
    let mut spread = |most: f32| most * (2.0 * dice.f32() - 1.0);
    for (across, along) in
        (0..7_u8).flat_map(|across| (0..9_u8).map(move |along| (f32::from(across), f32::from(along))))
    {
        let centre =
            Vec3::new(2.9 + 0.55 * across + spread(0.12), spread(0.06) - 0.06, -0.6 + 0.55 * along + spread(0.12));
        let tilt = Quat::from_euler(EulerRot::YXZ, spread(PI), spread(0.18), spread(0.18));
        let size = Vec3::new(0.6 + spread(0.14), 0.3, 0.6 + spread(0.14));
        mason.slab(Transform::from_translation(centre).with_rotation(tilt), size, STONE.darker(spread(0.06)));
    }
}

fn platforms(mut mason: Mason) {
    let moving = (RigidBody::Kinematic, TransformInterpolation, SleepingDisabled);
    // A piston, so that nobody gets under it.
    let size = Vec3::new(2.0, TERRACE + 0.1, 2.0);
    let sunk = Transform::from_translation(CENTRE - Vec3::new(HALF_TERRACE + 0.51 * size.x, lift_depth(0.0), 0.0));
    mason.slab(sunk, size, MOVING).insert((Lift, moving));
    let table = Cylinder::new(2.0, 0.3);
    let spin = AngularVelocity(Vec3::Y * 30_f32.to_radians());
    mason
        .solid(Transform::from_xyz(-7.0, 0.0, 4.5), table.mesh().resolution(64).into(), table.into(), MOVING)
        .insert((moving, spin));
}

fn meadow(mut mason: Mason) {
    mason.block(Vec3::NEG_Y, Vec3::new(200.0, 1.0, 200.0), FLOOR);
    let mut dice = fastrand::Rng::with_seed(3);
    for hill in 0..9_u8 {
        let (ball, height) = (Sphere::new(7.0 + 5.0 * dice.f32()), 0.6 + 0.7 * dice.f32());
        let spoke = Quat::from_rotation_y(TAU * f32::from(hill) / 9.0) * Vec3::Z;
        let centre = CENTRE + spoke * (MEADOW.start + 4.0).lerp(MEADOW.end - 3.0, dice.f32());
        let place = Transform::from_translation(centre + Vec3::Y * (height - ball.radius));
        mason.solid(place, grid::dome(ball.radius, height), ball.into(), HILL);
    }
}

/// How far the lift's centre is below the floor.
fn lift_depth(seconds: f32) -> f32 {
    let there_and_back = 1.0 - (2.0 * (seconds / LIFT_PERIOD).fract() - 1.0).abs();
    let risen = SmoothStepCurve.sample_clamped((there_and_back - 0.5) / (1.0 - LIFT_WAITS) + 0.5);
    0.5 * (TERRACE + 0.1) - 0.03_f32.lerp(TERRACE, risen)
}

fn run_lift(lift: Single<(&Position, &mut LinearVelocity), With<Lift>>, time: Res<Time>) {
    let (place, mut velocity) = lift.into_inner();
    velocity.y = (-lift_depth(time.elapsed_secs()) - place.y) / time.delta_secs();
}
