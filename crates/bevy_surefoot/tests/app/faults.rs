//! What cannot be used gets one clear message, and stops nothing.

use std::io::Write;
use std::sync::{Mutex, Once};

use bevy::log::tracing_subscriber;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use surefoot::{Joint, Skeleton};
use surefoot_scenes::Body;

use crate::game::{Game, STATUE, glb, procedural};

static LOG: Mutex<Vec<u8>> = Mutex::new(Vec::new());

struct Log;

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        LOG.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Systems log from any thread, so all tests share the log, and each looks for a word of its own.
fn logged_game() -> Game {
    static START: Once = Once::new();
    START.call_once(|| tracing_subscriber::fmt().with_writer(|| Log).init());
    Game::new()
}

fn logged(word: &str) -> Vec<String> {
    String::from_utf8_lossy(&LOG.lock().unwrap()).lines().filter(|line| line.contains(word)).map(Into::into).collect()
}

#[test]
fn a_crowd_of_lamp_posts_gets_one_message_and_walks_once_mended() {
    let mut game = logged_game();
    let joint = |parent| Joint::new("post", parent, surefoot::Transform::from_translation([0.0, 1.0, 0.0]));
    let skeleton = Skeleton::new(vec![joint(None), joint(Some(0))]).unwrap();
    game.write("lamp.glb", glb(&Body::new(skeleton, Vec::new(), default()), &[]));
    let lamps = [(); 5].map(|()| game.spawn((game.scene("lamp.glb"), Surefoot::default())));
    game.wait_for(|game| lamps.iter().all(|&lamp| game.has::<SurefootFault>(lamp)));
    game.idle(1.0);
    let messages = logged("lamp.glb");
    assert!(matches!(&messages[..], [only] if only.contains("ERROR") && only.contains("leg")), "{messages:?}");

    game.write("lamp.glb", glb(&surefoot_scenes::bodies::mannequin(), &[]));
    game.server().reload("lamp.glb#Scene0");
    game.wait_for(|game| lamps.iter().all(|&lamp| game.has::<Walker>(lamp) && !game.has::<SurefootFault>(lamp)));
}

#[test]
fn a_root_that_cannot_be_used_is_logged_once_and_recovered_from() {
    let faults = [
        ("Mirrored", Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0)), "on every axis"),
        ("Lost", Transform::from_xyz(f32::NAN, 0.0, 0.0), "finite"),
    ];
    for (name, transform, cause) in faults {
        logged_game();
        let mut game = Game::with(SurefootPlugin::default());
        let hero = game.character(STATUE, (procedural(), Name::new(name)));
        *game.edit(hero) = transform;
        game.idle(0.5);
        assert!(matches!(&logged(name)[..], [only] if only.contains(cause)), "{:?}", logged(name));
        assert!(game.get::<SurefootFault>(hero).to_string().contains(cause));
        *game.edit(hero) = Transform::default();
        game.walk(hero, Vec3::Z, 1.5);
        assert!(!game.has::<SurefootFault>(hero));
        assert!(!game.footsteps().is_empty() && game.soles(hero)[0].is_finite());
    }
}

#[test]
fn what_is_missing_is_named_and_the_rest_still_works() {
    let mut game = Game::new();
    game.write("typo.toml", "[gait]\nstrde = 1\n");
    let typo = procedural().with_settings(game.server().load("typo.toml"));
    for (feet, cause) in [(Surefoot::new(Drive::Clips), "it walks without clips"), (typo, "did you mean `gait.stride`")]
    {
        let hero = game.character(STATUE, feet);
        let fault = game.get::<SurefootFault>(hero).to_string();
        assert!(fault.contains(cause), "{fault}");
        game.walk(hero, Vec3::Z, 1.5);
        assert!(game.footsteps().iter().any(|step| step.entity == hero));
    }
    let empty = game.spawn(Surefoot::default());
    game.idle(2.5);
    assert!(game.get::<SurefootFault>(empty).to_string().contains("no `WorldAssetRoot`"));
}

#[test]
fn bones_and_characters_may_be_despawned_at_any_time() {
    let mut game = Game::new();
    let [maimed, gone] = [(); 2].map(|()| game.character(STATUE, procedural()));
    let walker = game.get::<Walker>(maimed);
    let head = walker.joint(walker.character().rig().anatomy().head.unwrap()).unwrap();
    game.world_mut().despawn(head);
    game.world_mut().despawn(gone);
    game.walk(maimed, Vec3::Z, 1.5);
    assert!(game.footsteps().len() >= 2);
}
