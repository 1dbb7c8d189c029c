//! Sharing, reloading and editing.

use bevy::prelude::*;
use bevy::reflect::ReflectMut;
use bevy_surefoot::SettingValue;
use bevy_surefoot::prelude::*;
use surefoot::Rig;
use surefoot::graph::Graph;
use surefoot_scenes::{Binding, bodies};

use crate::game::{Game, MANNEQUIN, SAMPLE, STATUE, clip_index, glb, procedural};

fn rig(game: &Game, hero: Entity) -> &Rig {
    game.get::<Walker>(hero).character().rig()
}

fn graph(game: &Game, hero: Entity) -> &Graph {
    game.get::<Walker>(hero).character().player().unwrap().graph()
}

fn step_height(game: &Game, hero: Entity) -> Option<f32> {
    game.get::<Walker>(hero).character().settings().gait.step_height
}

#[test]
fn characters_of_one_asset_share_their_rig_and_clips() {
    let mut game = Game::new();
    let [first, second, other] = [MANNEQUIN, MANNEQUIN, STATUE].map(|file| game.character(file, Surefoot::default()));
    assert!(std::ptr::eq(rig(&game, first).anatomy(), rig(&game, second).anatomy()));
    assert!(std::ptr::eq(graph(&game, first).clips(), graph(&game, second).clips()));
    assert!(!std::ptr::eq(rig(&game, first).anatomy(), rig(&game, other).anatomy()));
}

#[test]
fn the_rig_is_found_again_after_a_reload_or_a_change_of_scene() {
    let mut game = Game::new();
    let hero = game.character(STATUE, procedural());
    let has_legs = |count| move |game: &Game| game.has::<Walker>(hero) && rig(game, hero).anatomy().legs.len() == count;
    game.idle(0.2);
    game.write(STATUE, glb(&bodies::body("dog").unwrap(), &[]));
    game.server().reload(GltfAssetLabel::Scene(0).from_asset(STATUE));
    game.wait_for(has_legs(4));
    game.idle(0.1);
    game.walk(hero, Vec3::Z, 2.0);
    assert!(game.footsteps().iter().any(|step| step.leg == 3));
    let paw = game.get::<Walker>(hero).joint(rig(&game, hero).anatomy().legs[3].foot).unwrap();
    assert!(game.below(hero).contains(&paw));

    let scene = game.scene(MANNEQUIN);
    game.world_mut().entity_mut(hero).insert(scene);
    game.wait_for(has_legs(2));
    game.idle(0.1);
    game.assert_stands_at(hero, [0.0; 2]);
}

#[test]
fn a_settings_file_is_reloaded_in_mid_stride() {
    let mut game = Game::new();
    game.write("hero.toml", "\u{feff}version = 1\r\n[gait]\r\nstep_height = 0.05\r\n");
    let feet = procedural().with_settings(game.server().load("hero.toml"));
    let hero = game.character(STATUE, feet);
    assert_eq!(step_height(&game, hero), Some(0.05));
    game.walk(hero, Vec3::Z, 1.0);

    game.write("hero.toml", b"# H\xf6he\r[gait]\rstep_height = 0.25\r");
    game.server().reload("hero.toml");
    let born = game.world().entity(hero).get_change_ticks::<Walker>().unwrap().added;
    game.wait_for(|game| step_height(game, hero) == Some(0.25));
    assert_eq!(game.world().entity(hero).get_change_ticks::<Walker>().unwrap().added, born);
    let (mut highest, step) = (0.0_f32, Vec3::Z * game.dt);
    game.run_for(3.0, |game| {
        game.edit::<Transform>(hero).translation += step;
        highest = highest.max(game.soles(hero)[0].y);
    });
    assert!(highest > 0.2, "{highest}");
}

#[test]
fn reflection_edits_settings_and_a_bad_value_changes_nothing() {
    let mut game = Game::new();
    let settings = game.world_mut().resource_mut::<Assets<SurefootSettings>>().add(SurefootSettings::default());
    let hero = game.character(STATUE, procedural().with_settings(settings.clone()));
    let edit = |game: &mut Game, value: f64| {
        let mut assets = game.world_mut().resource_mut::<Assets<SurefootSettings>>();
        let settings = assets.get_mut(&settings).unwrap().into_inner();
        let ReflectMut::Map(values) = settings.reflect_path_mut("values").unwrap().reflect_mut() else { panic!() };
        assert_eq!(values.len(), surefoot::Settings::keys().count());
        values.get_mut(&"gait.step_height".to_owned()).unwrap().apply(&Some(SettingValue::Number(value)));
        game.idle(0.1);
    };
    edit(&mut game, 0.1);
    assert_eq!(step_height(&game, hero), Some(0.1));
    edit(&mut game, -1.0);
    assert_eq!(step_height(&game, hero), Some(0.1));
    assert!(game.get::<SurefootFault>(hero).to_string().contains("`gait.step_height` must be"));
    edit(&mut game, 0.2);
    assert_eq!((step_height(&game, hero), game.has::<SurefootFault>(hero)), (Some(0.2), false));
}

#[test]
fn clips_and_a_graph_come_from_other_files() {
    let mut game = Game::new();
    let feet = Surefoot::new(Drive::Clips).with_animations(game.server().load(MANNEQUIN));
    let hero = game.character(STATUE, feet);
    let standard = graph(&game, hero).description().to_toml();
    assert!(standard.contains("Walk_Forward") && standard.contains("Idle_Look"));

    game.write("plain.toml", standard.replace("Idle_Look", "Idle"));
    game.edit::<Surefoot>(hero).graph = Some(game.server().load("plain.toml"));
    game.wait_for(|game| !graph(game, hero).description().to_toml().contains("Idle_Look"));
    assert!(!game.has::<SurefootFault>(hero));
}

#[test]
fn clips_of_another_rig_are_retargeted() {
    let mut giant = SAMPLE.body.clone();
    let joints = giant.skeleton.joints().iter().enumerate().map(|(index, joint)| {
        let rest = surefoot::Transform { translation: joint.rest.translation.map(|part| 1.5 * part), ..joint.rest };
        surefoot::Joint::new(format!("bone {index}"), joint.parent, rest)
    });
    giant.skeleton = surefoot::Skeleton::new(joints.collect()).unwrap();
    for mesh in &mut giant.meshes {
        mesh.positions.as_flattened_mut().iter_mut().for_each(|part| *part *= 1.5);
        if let Binding::Skinned { inverse_binds, .. } = &mut mesh.binding {
            inverse_binds.iter_mut().flat_map(|bind| &mut bind[12..15]).for_each(|part| *part *= 1.5);
        }
    }
    let mut game = Game::new();
    game.write("giant.glb", glb(&giant, &[]));
    let feet = Surefoot::new(Drive::Clips).with_animations(game.server().load(MANNEQUIN));
    let hero = game.character("giant.glb", feet);
    let walk = graph(&game, hero).clips().iter().find(|clip| clip.name() == "Walk_Forward").unwrap();
    let share = walk.ground_speed() / SAMPLE.clips[clip_index("Walk_Forward")].ground_velocity[2];
    assert!((share - 1.5).abs() < 0.08 && !game.has::<SurefootFault>(hero), "{share}");
}
