//! The hero's style, its aim, and shoves.

use bevy::prelude::*;
use bevy_surefoot::prelude::*;

use crate::controller::Controller;
use crate::controls::Wish;
use crate::options::Options;

/// For a person: where the mark is put, from the character, and the speed of a shove.
const MARK: Vec3 = Vec3::new(0.0, 1.7, 6.0);
const SHOVE: f32 = 2.5;

/// What is aimed at.
#[derive(Component)]
struct Mark;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (style.run_if(resource_changed::<Options>), aim, shove));
}

fn style(mut commands: Commands, hero: Single<Entity, With<Controller>>, options: Res<Options>) -> Result {
    let style = options.style.map(Style::named).transpose()?;
    commands.entity(*hero).insert(SurefootStyles(style.into_iter().map(|style| (style, 1.0)).collect()));
    Ok(())
}

fn aim(
    mut commands: Commands,
    hero: Single<(Entity, &Controller, &Transform, &Walker)>,
    mark: Option<Single<Entity, With<Mark>>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    wish: Res<Wish>,
) {
    let (hero, controller, place, walker) = *hero;
    let rig = walker.character().rig();
    // The right hand, along its forearm.
    let wrist = rig.anatomy().arms.last().and_then(|arm| Some((arm.wrist?, walker.joint(arm.wrist?)?)));
    match (mark, wrist.filter(|_| wish.aim)) {
        (None, Some((wrist, joint))) => {
            let rest = rig.skeleton().joints()[wrist].rest;
            let axis = Quat::from_array(rest.rotation).inverse() * Vec3::from(rest.translation);
            let ball =
                (Mesh3d(meshes.add(Sphere::new(0.12))), MeshMaterial3d(materials.add(Color::srgb(0.9, 0.1, 0.1))));
            let at = Transform::from_translation(place.translation + place.rotation * MARK * controller.stature);
            let target = commands.spawn((Mark, ball, at)).id();
            commands.entity(hero).insert(SurefootAim { target, joint, axis });
        }
        (Some(mark), None) => {
            commands.entity(*mark).despawn();
            commands.entity(hero).remove::<SurefootAim>();
        }
        _ => {}
    }
}

fn shove(
    hero: Single<(&Controller, &mut Walker)>,
    camera: Single<&Transform, With<Camera3d>>,
    mut wish: ResMut<Wish>,
) -> Result {
    let (controller, mut walker) = hero.into_inner();
    if std::mem::take(&mut wish.shove) {
        let anatomy = walker.character().rig().anatomy();
        let chest = anatomy.spine.last().copied().unwrap_or(anatomy.pelvis);
        walker.character_mut().shove(chest, (camera.right() * SHOVE * controller.stature.sqrt()).into())?;
    }
    Ok(())
}
