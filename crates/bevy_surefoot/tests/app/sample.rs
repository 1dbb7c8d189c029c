//! The sample that every host is given.

use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use surefoot::graph::Roles;
use surefoot_scenes::sample::{ADDED_FILE, SETTINGS, Sample};

use crate::game::{Game, glb};

#[test]
fn it_has_the_roles_the_drive_and_the_pose_of_every_host() {
    let (sample, mut game) = (Sample::new(), Game::with(SurefootPlugin::default()));
    let floor = game.world_mut().resource_mut::<Assets<Mesh>>().add(Plane3d::new(Vec3::Y, Vec2::splat(64.0)));
    game.spawn((MeshGround, Mesh3d(floor), Transform::default()));
    game.write("hero.glb", glb(&sample.body, &sample.own));
    game.write(&format!("{ADDED_FILE}.glb"), glb(&sample.body, &sample.added));
    game.write("hero.toml", SETTINGS);
    // Bevy hides a curve's keys, so clips are sampled afresh. Only the gait can give the same bits.
    for (drive, active, tolerance) in [(Drive::Auto, Drive::Clips, 0.02), (Drive::Procedural, Drive::Procedural, 0.0)] {
        let feet = Surefoot::new(drive).with_seed(0).with_settings(game.server().load("hero.toml"));
        let hero = game.character("hero.glb", feet.with_animations(game.server().load(format!("{ADDED_FILE}.glb"))));
        for (_, [.., z]) in Sample::path().skip(1) {
            game.edit::<Transform>(hero).translation.z = z as f32;
            game.update();
        }
        let (walker, expected) = (game.get::<Walker>(hero), sample.outcome(active == Drive::Clips));
        assert_eq!(walker.active_drive(), active);
        if let Some(clips) = walker.character().player().map(|player| player.graph().clips()) {
            let roles = Roles::find(clips);
            let found =
                clips.iter().enumerate().map(|(index, clip)| format!("{}: {}", clip.name(), roles.of(index).unwrap()));
            assert_eq!(found.collect::<Vec<_>>(), expected.roles);
        }
        for (joint, expected) in expected.pose.iter().enumerate() {
            let found = game.get::<Transform>(game.joint(hero, joint));
            let (place, turn) = (Vec3::from(expected.translation), Quat::from_array(expected.rotation));
            let is_near =
                found.translation.abs_diff_eq(place, tolerance) && found.rotation.abs_diff_eq(turn, tolerance);
            assert!(is_near, "{drive:?}: {found:?} is not {expected:?}");
        }
    }
}
