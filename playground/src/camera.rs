//! A camera that orbits the hero.

use std::ops::RangeInclusive;

use avian3d::prelude::*;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;

use crate::controller::Controller;
use crate::controls::Wish;
use crate::course::HAZE;
use crate::graphics::Graphics;

/// Radians down from level.
const PITCHES: RangeInclusive<f32> = -0.1..=1.4;
/// Metres, for a leg of standard length.
const DISTANCES: RangeInclusive<f32> = 1.0..=40.0;
/// What a notch of the wheel does to the distance.
const ZOOM: f32 = 0.9;
/// The height that it looks at, for a leg of standard length. It is low, since the feet are what there is to see.
const AIM: f32 = 0.75;
/// The rate, a second, at which it catches up.
const FOLLOWING: f32 = 7.0;
/// Metres that it keeps in front of whatever would hide the hero.
const CLEARANCE: f32 = 0.2;

#[derive(Resource)]
pub struct Orbit {
    /// Radians: at 0 it looks along +Z.
    yaw: f32,
    pitch: f32,
    distance: f32,
    focus: Vec3,
}

impl Orbit {
    /// The way it looks, on the level.
    pub fn ahead(&self) -> Vec3 {
        Quat::from_rotation_y(self.yaw) * Vec3::Z
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Orbit { yaw: 0.0, pitch: 0.28, distance: 4.6, focus: Vec3::Y * AIM })
        .add_systems(Startup, spawn)
        .add_systems(Update, follow);
}

fn spawn(mut commands: Commands, graphics: Graphics) {
    let fog = DistanceFog { color: HAZE, falloff: FogFalloff::Linear { start: 18.0, end: 80.0 }, ..default() };
    commands.spawn((Camera3d::default(), Tonemapping::None, graphics.samples(), fog));
}

fn follow(
    mut camera: Single<&mut Transform, (With<Camera>, Without<Controller>)>,
    hero: Single<(Entity, &Transform, &Controller)>,
    mut orbit: ResMut<Orbit>,
    (wish, time, physics): (Res<Wish>, Res<Time>, SpatialQuery),
) {
    let (hero, place, controller) = *hero;
    orbit.yaw -= wish.look.x;
    orbit.pitch = (orbit.pitch + wish.look.y).clamp(*PITCHES.start(), *PITCHES.end());
    orbit.distance = (orbit.distance * ZOOM.powf(wish.zoom)).clamp(*DISTANCES.start(), *DISTANCES.end());
    let aim = place.translation + Vec3::Y * AIM * controller.stature;
    orbit.focus.smooth_nudge(&aim, FOLLOWING, time.delta_secs());

    let back = Quat::from_euler(EulerRot::YXZ, orbit.yaw, orbit.pitch, 0.0) * Dir3::NEG_Z;
    let (wanted, course) =
        (orbit.distance * controller.stature.sqrt(), SpatialQueryFilter::from_excluded_entities([hero]));
    let wall = physics.cast_ray(orbit.focus, back, wanted, true, &course);
    let distance = wall.map_or(wanted, |wall| (wall.distance - CLEARANCE).max(CLEARANCE));
    **camera = Transform::from_translation(orbit.focus + back * distance).looking_to(-back, Vec3::Y);
}
