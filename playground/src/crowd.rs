//! Copies of the played body that circle the course.

use std::f32::consts::TAU;
use std::ops::Range;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;

use crate::body::Worn;
use crate::controller::Controller;
use crate::course::{CENTRE, MEADOW};
use crate::options::{Options, SharedSettings};

pub const MOST: usize = 500;
/// Metres a second, for a leg of standard length.
const SPEEDS: Range<f32> = 0.9..1.7;
/// One in this many runs, this much faster.
const RUNNERS: usize = 6;
const RUNNING: f32 = 2.4;
/// Above any ground in the meadow.
const SKY: f32 = 4.0;

#[derive(Component)]
struct Stroller {
    number: usize,
    radius: f32,
    angle: f32,
    /// Negative for those who go the other way round.
    speed: f32,
}

impl Stroller {
    fn numbered(number: usize) -> Self {
        let mut dice = fastrand::Rng::with_seed(number as u64);
        let mut within = |range: Range<f32>| range.start.lerp(range.end, dice.f32());
        let pace = if number % RUNNERS == RUNNERS - 1 { RUNNING } else { 1.0 };
        let way = if number.is_multiple_of(2) { 1.0 } else { -1.0 };
        Self { number, radius: within(MEADOW), angle: within(0.0..TAU), speed: within(SPEEDS) * pace * way }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (muster, stroll).chain().run_if(resource_exists::<Worn>));
}

fn muster(
    mut commands: Commands,
    mut strollers: Query<(Entity, &Stroller, &mut Surefoot)>,
    (worn, options, settings): (Res<Worn>, Res<Options>, Res<SharedSettings>),
) {
    if !worn.is_changed() && !options.is_changed() {
        return;
    }
    let mut kept = 0;
    for (entity, stroller, mut feet) in &mut strollers {
        if worn.is_changed() || stroller.number >= options.crowd {
            commands.entity(entity).despawn();
        } else {
            (feet.drive, kept) = (options.drive, kept + 1);
        }
    }
    for number in kept..options.crowd {
        let feet = Surefoot::new(options.drive).with_settings(settings.0.clone());
        commands.spawn((Stroller::numbered(number), WorldAssetRoot(worn.scene.clone()), feet));
    }
}

fn stroll(
    mut strollers: Query<(&mut Stroller, &mut Transform)>,
    hero: Single<Entity, With<Controller>>,
    (worn, options, time): (Res<Worn>, Res<Options>, Res<Time>),
    physics: SpatialQuery,
) {
    let (model, dt) = (worn.placement(options.size), time.delta_secs() * worn.stature(options.size).sqrt());
    let course = SpatialQueryFilter::from_excluded_entities([*hero]);
    strollers.par_iter_mut().for_each(|(mut stroller, mut place)| {
        stroller.angle = (stroller.angle + stroller.speed * dt / stroller.radius).rem_euclid(TAU);
        let spoke = Quat::from_rotation_y(stroller.angle);
        let above = CENTRE + spoke * Vec3::Z * stroller.radius + Vec3::Y * SKY;
        let drop = physics.cast_ray(above, Dir3::NEG_Y, SKY, true, &course).map_or(SKY, |hit| hit.distance);
        let facing = spoke * Quat::from_rotation_y(0.25 * TAU * stroller.speed.signum());
        *place = Transform::from_translation(above - Vec3::Y * drop).with_rotation(facing) * model;
    });
}
