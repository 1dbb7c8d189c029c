//! What each reader promises of any bytes at all. The fuzz targets check the same.
//!
//! Each check panics if a promise is broken, and otherwise says whether the file was accepted.

use std::path::Path;
use std::sync::LazyLock;

use surefoot::clip::{Animation, Clip};
use surefoot::graph::{Description, Graph};
use surefoot::{Rig, Settings, WorldTransform};
use surefoot_io::{Error, Loaded, ReadOptions, Recording, encode_glb, read_character, read_graph, read_settings};
use surefoot_scenes::{Terrain, bodies};

/// The check for the kind of file that a folder of the samples holds.
pub fn of(kind: &str) -> Option<fn(&Path) -> bool> {
    Some(match kind {
        "bvh" => character,
        "fbx" | "gltf" => |path| character(path) & terrain(path),
        "graph" => graph,
        "obj" | "png" | "raw" => terrain,
        "route" => route,
        "settings" => settings,
        _ => return None,
    })
}

/// A refusal names the file, in one line that is safe to print.
fn accepted<T>(path: &Path, result: Result<Loaded<T>, Error>) -> Option<T> {
    if let Err(error) = &result {
        assert_eq!(error.path(), Some(path));
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
    result.ok().map(|loaded| loaded.value)
}

/// What is written from it reads back with the same joints.
fn character(path: &Path) -> bool {
    let Some(model) = accepted(path, read_character(path)) else { return false };
    let skeleton = &model.body().skeleton;
    let (mut pose, mut recording) = (skeleton.rest_pose(), Recording::new(skeleton, 1.0));
    recording.push(0.0, WorldTransform::IDENTITY, &pose).unwrap();
    model.animations().iter().for_each(|animation| animation.sample(animation.duration() / 3.0, &mut pose));
    let again = path.with_file_name("again.glb");
    std::fs::write(&again, encode_glb(&model, &Terrain::floor(1.0), &recording).unwrap()).unwrap();
    let again = read_character(again).unwrap().value;
    let joints = again.body().skeleton.joints();
    // The nodes that an earlier bake added have lost their names, and are replaced.
    assert!(skeleton.joints().iter().skip(joints.len()).all(|joint| joint.name.is_empty()));
    assert!(
        skeleton.joints().iter().zip(joints).all(|(before, after)| before.name.is_empty() || before.name == after.name)
    );
    true
}

/// Its points are finite, and its triangles name only those.
fn terrain(path: &Path) -> bool {
    let options = ReadOptions::new().heightmap_size(4.0, 1.0, 4.0);
    let Some(terrain) = accepted(path, options.read_terrain(path)) else { return false };
    assert!(terrain.points.as_flattened().iter().all(|part| part.is_finite()));
    assert_eq!(terrain.corners().count(), terrain.triangles.len());
    terrain.ground().is_ok()
}

/// Its times never fall, and its places are finite.
fn route(path: &Path) -> bool {
    let Some(file) = accepted(path, ReadOptions::new().route_speed(1.5).read_route(path)) else { return false };
    let rows = file.route().waypoints();
    assert!(rows.is_sorted_by(|a, b| a.t <= b.t) && file.route().duration() > 0.0);
    assert!(rows.iter().all(|row| (row.t + row.x + row.z + row.y.unwrap_or(0.0)).is_finite()));
    true
}

/// They are valid, and are saved with nothing lost.
fn settings(path: &Path) -> bool {
    let Some(settings) = accepted(path, read_settings(path)) else { return false };
    settings.validate().unwrap();
    assert_eq!(Settings::from_toml(&settings.to_toml()).unwrap(), settings);
    true
}

/// It is saved with nothing lost. It counts as accepted only if it compiles, which reads its conditions.
fn graph(path: &Path) -> bool {
    static CAST: LazyLock<(Rig, [Clip; 3])> = LazyLock::new(|| {
        let rig = Rig::builder(&bodies::mannequin().skeleton).build().unwrap();
        let still = |name| Clip::new(&rig, &Animation::new(rig.skeleton(), name, Vec::new()).unwrap()).unwrap();
        let clips = ["Idle", "Walk", "Run"].map(still);
        (rig, clips)
    });
    let Some(description) = accepted(path, read_graph(path)) else { return false };
    assert_eq!(Description::from_toml(&description.to_toml()).unwrap(), description);
    Graph::new(&CAST.0, &CAST.1, &description).is_ok()
}
