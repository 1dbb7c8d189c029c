//! Measures the hero's skinned soles and posture against the colliders, a few seconds at a time.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_surefoot::ground::{GroundSource, SceneGround, Seeker};
use bevy_surefoot::prelude::*;
use surefoot::{Pose, Settings, WorldTransform};
use surefoot_scenes::meter::{Figures, Limits};
use surefoot_scenes::{Meter, RouteFrame};

use crate::body::Worn;
use crate::controller::Controller;
use crate::options::Options;

/// The length of a stretch: a few strides, so that the figures are steady and yet recent.
pub const SECONDS: f32 = 3.0;
/// Metres a second, on the level. A hero that goes faster has been sent back to the start.
const MAX_SPEED: f32 = 10.0;
/// A stretch goes on until this many seconds after a landing, or the next would take its crouch for a dip.
const LANDING: f32 = 0.8;

#[derive(Resource, Default)]
pub struct Reading {
    /// Of the last whole stretch in which it stepped or had a fault.
    pub figures: Option<Figures>,
    /// The names of those that are over their limits.
    pub faults: Vec<&'static str>,
    /// The meter takes the ground to be still, so it waits while the hero rides a platform.
    pub is_waiting: bool,
    stretch: Option<Stretch>,
}

struct Stretch {
    meter: Meter,
    seconds: f32,
    /// The `seconds` before which it does not end.
    end: f32,
    place: Option<Vec3>,
    /// Of the file's own skeleton, which the meter's skin follows.
    pose: Pose,
    /// Each joint's index there, and in the walker's.
    joints: Vec<(usize, usize)>,
}

impl Stretch {
    fn new(worn: &Worn, walker: &Walker, scale: f32) -> Self {
        let in_scene = walker.pose().skeleton();
        let joints = worn.shape.skeleton.joints().iter().enumerate().filter_map(|(index, joint)| {
            let name = if joint.name.is_empty() { &format!("GltfNode{index}") } else { &joint.name };
            Some((index, in_scene.joints().iter().rposition(|each| each.name == *name)?))
        });
        let meter = Meter::new(&worn.shape, &worn.rig, scale);
        Self { meter, seconds: 0.0, end: SECONDS, place: None, pose: worn.rig.rest_pose(), joints: joints.collect() }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Reading>()
        .add_systems(PostUpdate, measure.after(TransformSystems::Propagate).run_if(resource_exists::<Worn>));
}

fn measure(
    mut reading: ResMut<Reading>,
    hero: Single<(Entity, &Controller, Ref<Walker>)>,
    (places, bodies): (Query<&GlobalTransform>, Query<&RigidBody>),
    (worn, options, time): (Res<Worn>, Res<Options>, Res<Time>),
    ground: SceneGround,
    mut measured: Local<(Drive, Settings, f32)>,
) -> Result {
    let (entity, controller, walker) = hero.into_inner();
    let chosen = (options.drive, options.settings.clone(), options.size);
    if worn.is_changed() || walker.is_added() || chosen != *measured {
        *measured = chosen;
        *reading = default();
        return Ok(());
    }
    reading.is_waiting = controller.standing_on.is_some_and(|it| bodies.get(it).is_ok_and(RigidBody::is_kinematic));
    let shown = places.get(walker.root())?.compute_transform();
    if !options.meter || reading.is_waiting {
        reading.stretch = None;
        return Ok(());
    }
    let stretch = reading.stretch.get_or_insert_with(|| Stretch::new(&worn, &walker, shown.scale.x));
    stretch.seconds += time.delta_secs();
    let mut frame = RouteFrame::default();
    (frame.time, frame.dt) = (stretch.seconds.into(), time.delta_secs());
    (frame.airborne, frame.grounded) = (controller.standing_on.is_none(), Some(controller.standing_on.is_some()));
    if frame.airborne {
        stretch.end = stretch.end.max(stretch.seconds + LANDING);
    }
    frame.teleport = stretch
        .place
        .replace(shown.translation)
        .is_some_and(|last| last.xz().distance(shown.translation.xz()) > MAX_SPEED * time.delta_secs());
    for &(in_file, in_scene) in &stretch.joints {
        stretch.pose.set_local(in_file, walker.pose().local(in_scene));
    }
    let root = WorldTransform { position: shown.translation.as_dvec3().into(), rotation: shown.rotation.into() };
    let ground = ground.ground_for(Seeker::new(entity, shown.translation + Vec3::Y));
    stretch.meter.record(&frame, root, &stretch.pose, &ground);
    if stretch.seconds > stretch.end {
        let figures = stretch.meter.figures();
        let faults = Limits::of(&worn.rig).exceeded_by(&figures);
        reading.stretch = None;
        if figures.steps > 0 || !faults.is_empty() {
            *reading = Reading { figures: Some(figures), faults, ..default() };
        }
    }
    Ok(())
}
