//! Other people's characters, from the `shared` folder beside the checkout.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_surefoot::prelude::*;

use crate::game::{Game, rig_of};
use crate::stairs::{Stairs, assert_sure_footed};

fn characters() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/characters")
}

/// On stairs of the character's own size. `files` are the model and whatever it refers to.
fn cross(files: &[&str], scale: f32, drive: Drive) {
    let model = surefoot_io::read_character(characters().join(files[0])).unwrap().value;
    let stairs = Stairs::new(f64::from(rig_of(model.body()).leg_length() * scale) / 0.85);
    let mut game: Game = stairs.of_colliders();
    let name = |file: &str| file.rsplit('/').next().unwrap().to_owned();
    files.iter().for_each(|file| game.write(&name(file), std::fs::read(characters().join(file)).unwrap()));
    let hero = game.character(&name(files[0]), (Surefoot::new(drive), Transform::from_scale(Vec3::splat(scale))));
    assert_sure_footed(stairs.cross(&mut game, hero, model.body(), None));
    assert_eq!(game.get::<Walker>(hero).active_drive(), drive);
}

#[test]
#[ignore = "needs ../shared"]
fn ual_takes_the_stairs_with_its_clips_and_without() {
    for drive in [Drive::Clips, Drive::Procedural] {
        cross(&["ual/ual.gltf", "ual/AnimationLibrary_Godot_Standard.bin"], 1.0, drive);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_fox_takes_the_stairs_in_centimetres() {
    for drive in [Drive::Clips, Drive::Procedural] {
        cross(&["fox.glb"], 0.01, drive);
    }
}
