//! A kinematic controller on Avian: a capsule that floats over steps, and a sphere cast that finds the ground under it.

use avian3d::prelude::*;
use bevy::prelude::*;

use crate::camera::Orbit;
use crate::controls::Wish;
use crate::options::Options;

/// Metres a second for a leg of standard length. Speeds go with the root of the leg.
const WALK: f32 = 1.35;
const RUN: f32 = 5.0;
const CROUCHED: f32 = 0.8;
const JUMP: f32 = 3.8;
/// Metres a second squared. The first two are for the eased controller only.
const ON_GROUND: f32 = 9.0;
const IN_AIR: f32 = 2.5;
const GRAVITY: f32 = 9.81;
/// The rate, a second, at which it closes on the way it should face.
const TURNING: f32 = 9.0;
/// Metres: it steps up or down by this much, and the capsule starts above it.
const STEP: f32 = 0.32;
/// Metres: the capsule's radius, and its length between the two ends' centres.
const RADIUS: f32 = 0.28;
const TRUNK: f32 = 0.7;
/// The radius of the sphere that finds the ground. It rolls over the edge of a step, where a ray would jump.
const FEELER: f32 = 0.16;
/// The eased controller slows on stairs and slopes: by half at this gradient, taken over about this many metres.
const TOILSOME: f32 = 0.7;
const GRADIENT_RUN: f32 = 0.4;
/// The height at which it has fallen off the world, and starts again.
const LOST_BELOW: f32 = -20.0;

/// Its entity's origin is on the ground, and it faces +Z.
#[derive(Component)]
#[require(RigidBody::Kinematic, CustomPositionIntegration, TransformInterpolation, Transform, Collider = capsule())]
pub struct Controller {
    /// The leg over the standard one.
    pub stature: f32,
    /// Leaving out that of whatever carries it.
    velocity: Vec3,
    pub standing_on: Option<Entity>,
    /// Its recent rise for each metre that it goes.
    gradient: f32,
}

impl Default for Controller {
    fn default() -> Self {
        Self { stature: 1.0, velocity: Vec3::ZERO, standing_on: None, gradient: 0.0 }
    }
}

impl Controller {
    /// Its next velocity on the level. A game's controller takes what is `wished` at once, whatever the ground.
    fn steered(&self, wished: Vec3, is_eased: bool, dt: f32) -> Vec3 {
        if !is_eased {
            return wished;
        }
        let acceleration = if self.standing_on.is_some() { ON_GROUND } else { IN_AIR };
        self.velocity.with_y(0.0).move_towards(wished / (1.0 + self.gradient.abs() / TOILSOME), acceleration * dt)
    }
}

fn capsule() -> Collider {
    Collider::capsule_endpoints(RADIUS, Vec3::Y * (STEP + RADIUS), Vec3::Y * (STEP + RADIUS + TRUNK))
}

type Platforms<'w, 's> = Query<'w, 's, (&'static Position, &'static LinearVelocity, &'static AngularVelocity)>;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (steer, travel).chain());
}

fn steer(
    hero: Single<(&mut Controller, &mut Transform)>,
    mut wish: ResMut<Wish>,
    (orbit, options, time): (Res<Orbit>, Res<Options>, Res<Time>),
) {
    let ((mut controller, mut place), dt) = (hero.into_inner(), time.delta_secs());
    if std::mem::take(&mut wish.restart) || place.translation.y < LOST_BELOW {
        (*place, controller.velocity, controller.standing_on, controller.gradient) = default();
    }
    let (ahead, is_grounded) = (orbit.ahead(), controller.standing_on.is_some());
    let way = ahead * wish.travel.y + ahead.cross(Vec3::Y) * wish.travel.x;
    let speed = if wish.crouch {
        CROUCHED
    } else if wish.walk {
        WALK
    } else {
        RUN
    } * controller.stature.sqrt();
    let rising = controller.velocity.y - if is_grounded { 0.0 } else { GRAVITY * dt };
    controller.velocity = controller.steered(way * speed, options.eased, dt).with_y(rising);
    if std::mem::take(&mut wish.jump) && is_grounded {
        (controller.velocity.y, controller.standing_on) = (JUMP, None);
    }
    let facing = if wish.strafe { ahead } else { way };
    if facing != Vec3::ZERO {
        place.rotation.smooth_nudge(&Quat::from_rotation_y(facing.x.atan2(facing.z)), TURNING, dt);
    }
}

fn travel(
    hero: Single<(Entity, &mut Controller, &mut Transform, &Collider)>,
    physics: MoveAndSlide,
    platforms: Platforms,
    time: Res<Time>,
) {
    let (entity, mut controller, mut place, shape) = hero.into_inner();
    let others = SpatialQueryFilter::from_excluded_entities([entity]);
    let (from, wanted) = (place.translation, controller.velocity);
    let accept = |_: MoveAndSlideHitData| MoveAndSlideHitResponse::Accept;
    let moved = physics.move_and_slide(shape, from, Quat::IDENTITY, wanted, time.delta(), &default(), &others, accept);
    place.translation = moved.position;
    // Sliding along an edge must not throw it into the air.
    controller.velocity = moved.projected_velocity.with_y(moved.projected_velocity.y.min(wanted.y));

    let reach = STEP + if controller.standing_on.is_some() { STEP } else { 0.0 };
    let (feeler, start) = (Collider::sphere(FEELER), place.translation + Vec3::Y * (STEP + FEELER));
    let config = ShapeCastConfig::from_max_distance(reach);
    let below = physics.spatial_query.cast_shape(&feeler, start, Quat::IDENTITY, Dir3::NEG_Y, &config, &others);
    let below = below.filter(|_| controller.velocity.y <= 0.0);
    controller.standing_on = below.map(|hit| hit.entity);
    if let Some(hit) = below {
        place.translation.y += STEP - hit.distance;
        controller.velocity.y = 0.0;
        let (rise, run) = (place.translation.y - from.y, place.translation.xz().distance(from.xz()));
        controller.gradient += (rise.clamp(-run, run) - controller.gradient * run) / GRADIENT_RUN;
        carry(&mut place, hit.entity, &platforms, time.delta_secs());
    }
}

/// Moves it as the coming physics step will move the platform.
fn carry(place: &mut Transform, platform: Entity, platforms: &Platforms, dt: f32) {
    if let Ok((centre, velocity, spin)) = platforms.get(platform) {
        place.rotate_around(centre.0, Quat::from_scaled_axis(spin.0 * dt));
        place.translation += velocity.0 * dt;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DT: f32 = 1.0 / 64.0;

    fn running_upstairs() -> Controller {
        Controller { velocity: Vec3::Z * RUN, standing_on: Some(Entity::PLACEHOLDER), gradient: TOILSOME, ..default() }
    }

    #[test]
    fn by_default_it_reverses_stops_and_keeps_its_speed_on_stairs_in_one_tick() {
        let is_eased = Options::read(None).unwrap().eased;
        for wished in [Vec3::NEG_Z * RUN, Vec3::ZERO, Vec3::Z * RUN] {
            assert_eq!(running_upstairs().steered(wished, is_eased, DT), wished);
        }
    }

    #[test]
    fn eased_it_slows_by_degrees_to_half_its_speed_on_stairs() {
        let steered = |dt| running_upstairs().steered(Vec3::Z * RUN, true, dt).z;
        assert!((steered(DT) - (RUN - ON_GROUND * DT)).abs() < 1e-4 && (steered(1.0) - RUN / 2.0).abs() < 1e-4);
    }
}
