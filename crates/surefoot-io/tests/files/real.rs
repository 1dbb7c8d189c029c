//! Files that other people made.

use std::path::{Path, PathBuf};

use glam::Vec4;
use surefoot::Rig;
use surefoot::clip::{Animation, Clip, Property, Track};
use surefoot_io::{read_character, read_terrain};

use crate::sample::Gltf;

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name)
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().expect("../shared is missing").map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn every_character_and_format_sample_survives_a_round_trip() {
    let mut read = 0;
    for path in files_under(&data("")) {
        if !path
            .extension()
            .is_some_and(|ending| ["glb", "gltf", "vrm", "bvh", "fbx"].iter().any(|known| ending == *known))
        {
            continue;
        }
        let model = read_character(&path).unwrap().value;
        let body = model.body();
        body.skin().unwrap();
        assert_eq!(body.bone_map.get("leftFoot").is_some(), path.extension().unwrap() == "vrm", "{path:?}");
        let again = Gltf::baked(&model).read().unwrap().value;
        assert!(again.body().meshes == body.meshes, "{path:?}");
        let tracks = |animations: &[Animation]| animations.iter().flat_map(Animation::tracks).cloned().collect();
        let (kept, given): (Vec<_>, Vec<_>) = (tracks(&again.animations()[1..]), tracks(model.animations()));
        assert_eq!(kept.len(), given.len(), "{path:?}");
        for (kept, given) in kept.iter().zip(&given) {
            // A BVH's rotations are written at unit length, each with the sign nearer to the one before.
            let is_same_turn = |(a, b)| Vec4::from_slice(a).dot(Vec4::from_slice(b)).abs() > 1.0 - 1e-6;
            let turns = || kept.values().chunks(4).zip(given.values().chunks(4));
            let is_near = kept.values() == given.values()
                || (given.property() == Property::Rotation && turns().all(is_same_turn));
            let keys = |track: &Track| (track.joint(), track.property(), track.interpolation(), track.values().len());
            assert!(
                is_near && keys(kept) == keys(given) && kept.times() == given.times(),
                "{path:?}: {:?}",
                keys(given)
            );
        }
        read += 1;
    }
    assert!(read >= 60, "only {read} files were read");
}

#[test]
#[ignore = "needs ../shared"]
fn every_level_has_the_points_and_faces_of_its_text() {
    for name in ["dungeon", "nav_test", "undulating"] {
        let path = data(&format!("levels/{name}.obj"));
        let (terrain, text) = (read_terrain(&path).unwrap().value, std::fs::read_to_string(&path).unwrap());
        let statements = |start| text.lines().filter(move |line| line.starts_with(start));
        assert_eq!(terrain.points.len(), statements("v ").count());
        assert_eq!(
            terrain.triangles.len(),
            statements("f ").map(|face| face.split_whitespace().count() - 3).sum::<usize>(),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_jerky_run_gets_its_missing_key_and_keeps_the_others() {
    let model = read_character(data("characters/mannequiny.glb")).unwrap().value;
    let rig = Rig::builder(&model.body().skeleton).skin(&model.body().skin().unwrap()).build().unwrap();
    let run = model.animations().iter().find(|each| each.name().starts_with("run")).unwrap();
    let clip = Clip::new(&rig, run).unwrap();
    let (mut keyed, mut mended) = (rig.rest_pose(), rig.rest_pose());
    let moves = (0..=14).map(|key| {
        run.sample(key as f32 / 24.0, &mut keyed);
        clip.sample(key as f32 / 24.0, &mut mended);
        let moved = |foot| glam::Vec3::from(keyed.model_position(foot)).distance(mended.model_position(foot).into());
        rig.anatomy().legs.iter().map(|leg| moved(leg.foot)).fold(0.0, f32::max)
    });
    let moves: Vec<f32> = moves.collect();
    assert!(moves.iter().all(|&moved| moved < 1e-3), "{moves:?}");
    assert!((clip.duration() - run.duration() - 1.0 / 24.0).abs() < 1e-3, "{} s", clip.duration());
}
