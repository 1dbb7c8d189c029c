//! The character that is played: a controller with a model under it, and the one component.

use bevy::prelude::*;
use bevy_surefoot::prelude::*;

use crate::body::Worn;
use crate::controller::Controller;
use crate::controls::Wish;
use crate::options::{Options, SharedSettings};

/// The rate, a second, at which it crouches and stands up.
const CROUCHING: f32 = 8.0;

/// The entity under the controller that holds the scene.
#[derive(Component)]
struct Model;

pub fn plugin(app: &mut App) {
    let changed = resource_changed::<Worn>.or_else(resource_changed::<Options>);
    app.add_systems(Startup, spawn)
        .add_systems(Update, (dress.run_if(resource_exists::<Worn>.and_then(changed)), tell));
}

fn spawn(mut commands: Commands) {
    commands.spawn((
        Name::new("hero"),
        Controller::default(),
        Visibility::default(),
        children![(Model, Transform::default())],
    ));
}

fn dress(
    mut commands: Commands,
    hero: Single<(Entity, &mut Controller)>,
    model: Single<(Entity, Option<&WorldAssetRoot>), With<Model>>,
    (worn, options, settings): (Res<Worn>, Res<Options>, Res<SharedSettings>),
) {
    let ((hero, mut controller), (model, scene)) = (hero.into_inner(), *model);
    controller.stature = worn.stature(options.size);
    commands.entity(model).insert(worn.placement(options.size));
    if scene.is_none_or(|scene| scene.0 != worn.scene) {
        commands.entity(model).insert(WorldAssetRoot(worn.scene.clone()));
    }
    commands.entity(hero).insert(Surefoot::new(options.drive).with_settings(settings.0.clone()));
    if options.gizmos {
        commands.entity(hero).insert(SurefootGizmos);
    } else {
        commands.entity(hero).remove::<SurefootGizmos>();
    }
}

fn tell(hero: Single<(&Controller, &mut SurefootInput)>, wish: Res<Wish>, time: Res<Time>) {
    let (controller, mut input) = hero.into_inner();
    input.grounded = Some(controller.standing_on.is_some());
    input.crouch.smooth_nudge(&f32::from(wish.crouch), CROUCHING, time.delta_secs());
}
