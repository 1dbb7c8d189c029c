use serde_json::{Value, json};
use surefoot::clip::{Animation, Track};
use surefoot::{Joint, Pose, Skeleton, Transform, WorldTransform};
use surefoot_io::{Model, Recording, encode_animations, encode_glb, read_character};
use surefoot_scenes::{Terrain, bodies, courses};

use crate::sample::{Folder, Gltf, index};

const PNG: &[u8] = b"\x89PNG and so on";

/// Three frames in which the root moves along +X from `start`, and `edit` changes the pose.
fn bake_at(model: &Model, terrain: &Terrain, start: [f64; 3], edit: impl Fn(usize, &mut Pose)) -> Gltf {
    let skeleton = &model.body().skeleton;
    let (mut recording, mut pose) = (Recording::new(skeleton, 0.5), skeleton.rest_pose());
    for frame in 0..3 {
        edit(frame, &mut pose);
        let root = WorldTransform::from_yaw([start[0] + frame as f64 * 1e-4, start[1], start[2]], 1.0);
        recording.push(frame as f64 / 10.0, root, &pose).unwrap();
    }
    Gltf::from_glb(&encode_glb(model, terrain, &recording).unwrap())
}

fn bake(model: &Model, edit: impl Fn(usize, &mut Pose)) -> Gltf {
    bake_at(model, &Terrain::floor(1.0), [0.0; 3], edit)
}

/// The target node and path of each channel of the first animation, with its times and values.
fn channels(out: &Gltf) -> Vec<(usize, &str, Vec<f32>, Vec<f32>)> {
    let animation = &out.json["animations"][0];
    let channels = animation["channels"].as_array().unwrap().iter().map(|channel| {
        let (target, sampler) = (&channel["target"], &animation["samplers"][index(&channel["sampler"])]);
        (
            index(&target["node"]),
            target["path"].as_str().unwrap(),
            out.floats_of(&sampler["input"]),
            out.floats_of(&sampler["output"]),
        )
    });
    channels.collect()
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap_or_default()).collect()
}

#[test]
fn the_input_is_kept_and_a_root_a_terrain_and_a_first_animation_are_added() {
    let mut input = Gltf::skinned();
    input.json["extensions"] = json!({ "ACME_own": { "node": 2 } });
    input.json["nodes"][1]["extras"] = json!(["kept"]);
    let out = bake(&input.read().unwrap().value, |_, _| {});
    for list in ["nodes", "meshes", "skins", "materials", "accessors", "bufferViews"] {
        assert!(out.json[list].as_array().unwrap().starts_with(input.json[list].as_array().unwrap()), "{list}");
    }
    assert!(out.bin.starts_with(&input.bin));
    assert_eq!(out.json["extensions"], input.json["extensions"]);
    assert_eq!(out.json["animations"][1], input.json["animations"][0]);
    assert_eq!(names(&out.json["animations"]), ["surefoot", "wave"]);
    assert_eq!(names(&out.json["nodes"])[3..], ["surefoot_root", "terrain"]);
    assert_eq!(out.json["scenes"], json!([{ "nodes": [3, 4] }]));
    let root = &out.json["nodes"][3];
    assert_eq!((&root["children"], &root["scale"]), (&json!([0, 1]), &json!([0.5, 0.5, 0.5])));
}

#[test]
fn only_what_leaves_its_rest_has_a_track() {
    let out = bake(&Gltf::skinned().read().unwrap().value, |frame, pose| {
        pose.set_local(1, Transform::from_translation([0.0, if frame == 2 { 0.75 } else { 1.0 }, 0.0]));
    });
    let channels = channels(&out);
    let targets: Vec<_> = channels.iter().map(|(node, path, times, _)| (*node, *path, times.as_slice())).collect();
    let (every, ends) = (&[0.0, 0.1, 0.2][..], &[0.0, 0.2][..]);
    assert_eq!(targets, [(3, "translation", every), (3, "rotation", ends), (1, "translation", every)]);
    assert_eq!(channels[2].3, [0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.75, 0.0]);
    let times = &out.json["accessors"][index(&out.json["animations"][0]["samplers"][0]["input"])];
    assert_eq!((&times["min"], &times["max"]), (&json!([0.0]), &json!([0.2_f32])));
}

#[test]
fn an_animated_matrix_node_gets_its_rest_in_parts_and_keys_of_one_sign() {
    let model = Gltf::skinned().read().unwrap().value;
    let out = bake(&model, |frame, pose| {
        let rotation = [0.0, 0.0, 0.6, 0.8].map(|part| if frame == 1 { -part } else { part });
        pose.set_local(2, Transform { rotation, ..pose.local(2) });
    });
    assert!(out.json["nodes"][2].get("matrix").is_none());
    assert_eq!(out.read().unwrap().value.body().skeleton.joints()[2].rest, model.body().skeleton.joints()[2].rest);
    assert!(channels(&out)[2].3.chunks(4).all(|key| key == [0.0, 0.0, 0.6, 0.8]));
}

#[test]
fn joints_outside_the_scene_move_with_the_root_and_other_scenes_stay_valid() {
    let mut input = Gltf::skinned();
    let lamp = input.push("nodes", json!({}));
    input.json["scenes"] = json!([{ "nodes": [0] }, { "nodes": [1, lamp] }, { "nodes": [0] }]);
    let out = bake(&input.read().unwrap().value, |_, _| {});
    assert_eq!(out.json["nodes"][4]["children"], json!([0, 1]));
    assert_eq!(out.json["scenes"], json!([{ "nodes": [4, 5] }, { "nodes": [lamp, 4] }, { "nodes": [4] }]));
}

#[test]
fn a_tenth_of_a_millimetre_survives_five_kilometres_from_the_origin() {
    let far = [5_000.000_25, 0.0, -5000.0];
    let mut terrain = Terrain::default();
    terrain.add(&Terrain::floor(1.0), far, 0.0);
    let out = bake_at(&Gltf::skinned().read().unwrap().value, &terrain, far, |_, _| {});
    let origin = &out.json["nodes"][index(&out.json["scenes"][0]["nodes"][0])];
    assert_eq!(origin["children"], json!([3, 4]));
    let world_x = |local: f32| origin["translation"][0].as_f64().unwrap() + f64::from(local);
    assert!((world_x(channels(&out)[0].3[3]) - 5_000.000_35).abs() < 1e-6);
    let points = out.floats_of(&out.json["meshes"][1]["primitives"][0]["attributes"]["POSITION"]);
    assert!(points.chunks(3).all(|point| ((world_x(point[0]) - far[0]).abs() - 1.0).abs() < 1e-6));
}

#[test]
fn stairs_are_shaded_crisp_and_hills_smooth() {
    let model = Gltf::skinned().read().unwrap().value;
    let normals = |terrain: &Terrain| {
        let out = bake_at(&model, terrain, [0.0; 3], |_, _| {});
        out.floats_of(&out.json["meshes"][1]["primitives"][0]["attributes"]["NORMAL"])
    };
    let [stairs, hills] = ["stairs", "hills"].map(|name| courses::terrain(name, 1.0).unwrap());
    assert!(normals(&stairs).iter().all(|part| (part - part.round()).abs() < 1e-6));
    assert!(normals(&hills).len() / 3 < hills.triangles.len());
}

#[test]
fn linked_images_are_embedded_unless_missing_or_outside_the_folder() {
    let (mut input, folder) = (Gltf::skinned(), Folder::new());
    folder.write("inner/maps/a b.png", PNG);
    folder.write("private.png", b"\x89PNG private");
    input.json["images"] = json!([{ "uri": "maps/a%20b.png" }, { "uri": "../private.png" }, { "uri": "absent.png" }]);
    let loaded = read_character(folder.write("inner/a.glb", input.glb())).unwrap();
    assert!(loaded.notes[0].contains("outside this file's folder") && loaded.notes[1].contains("absent.png"));
    let out = bake(&loaded.value, |_, _| {});
    let images = out.json["images"].as_array().unwrap();
    assert_eq!((out.bytes_of(&images[0]["bufferView"]), &images[0]["mimeType"]), (PNG, &json!("image/png")));
    assert!(images[0].get("uri").is_none() && !out.bin.windows(7).any(|bytes| bytes == b"private"));
    assert_eq!(images[1..3], input.json["images"].as_array().unwrap()[1..]);
}

#[test]
fn several_buffers_become_one() {
    let (mut input, folder) = (Gltf::skinned(), Folder::new());
    folder.write("more.bin", [0, 0, 2, 1, 0]);
    input.push("buffers", json!({ "uri": "more.bin", "byteLength": 5 }));
    input.json["bufferViews"][3] = json!({ "buffer": 1, "byteOffset": 2, "byteLength": 3 });
    let out = bake(&read_character(folder.write("a.gltf", input.text())).unwrap().value, |_, _| {});
    assert_eq!(out.json["buffers"], json!([{ "byteLength": out.bin.len() }]));
    assert_eq!(out.read().unwrap().value.body().meshes[0].triangles, [[2, 1, 0]]);
}

#[test]
fn a_baked_file_can_be_baked_again_and_does_not_grow() {
    let first = bake(&Gltf::skinned().read().unwrap().value, |_, _| {}).read().unwrap();
    assert_eq!((first.value.body().meshes.len(), first.notes.len()), (1, 1));
    let second = bake(&first.value, |_, _| {});
    let mut once = bake(&Gltf::skinned().read().unwrap().value, |_, _| {});
    // Each bake halves the model.
    once.json["nodes"][3]["scale"] = json!([0.25, 0.25, 0.25]);
    assert!(second.bin == once.bin && second.glb().len() <= once.glb().len() + 16);
    assert_eq!(names(&second.json["animations"]), ["surefoot", "wave"]);
    assert_eq!(second.json["nodes"].as_array().unwrap()[3..], once.json["nodes"].as_array().unwrap()[3..]);

    // Once another tool has been over it, its indices cannot be trusted, and nothing is cut.
    once.json["asset"]["generator"] = "other".into();
    let edited = bake(&once.read().unwrap().value, |_, _| {});
    assert_eq!(names(&edited.json["animations"]), ["surefoot", "surefoot.1", "wave"]);
}

#[test]
fn a_built_in_body_is_written_with_its_skin() {
    let body = bodies::mannequin();
    let again = bake(&body.clone().into(), |_, _| {}).read().unwrap().value.body().clone();
    let mut pose = body.skeleton.rest_pose();
    for (index, joint) in body.skeleton.joints().iter().enumerate() {
        let read = &again.skeleton.joints()[index];
        assert_eq!((&read.name, read.rest), (&joint.name, joint.rest));
        pose.set_local(index, Transform { rotation: [0.28, 0.0, 0.0, 0.96], ..joint.rest });
    }
    let matrices = pose.model_matrices();
    assert_eq!(again.meshes.len(), body.meshes.len());
    for (written, made) in again.meshes.iter().zip(&body.meshes) {
        assert_eq!((&written.triangles, written.colour), (&made.triangles, made.colour));
        let apart = |(a, b): (([f32; 3], _), ([f32; 3], _))| glam::Vec3::from(a.0).distance(b.0.into());
        assert!(written.posed(&matrices).zip(made.posed(&matrices)).map(apart).all(|distance| distance < 1e-5));
    }
}

#[test]
fn frames_must_rise_in_time_and_be_finite() {
    let skeleton = bodies::mannequin().skeleton;
    let (mut recording, pose) = (Recording::new(&skeleton, 1.0), skeleton.rest_pose());
    recording.push(1.0, WorldTransform::IDENTITY, &pose).unwrap();
    assert!(recording.push(1.0, WorldTransform::IDENTITY, &pose).is_err());
    assert!(recording.push(2.0, WorldTransform::at([f64::NAN; 3]), &pose).is_err());
    recording.push(1.0 + 1e-12, WorldTransform::IDENTITY, &pose).unwrap();
    let out = Gltf::from_glb(&encode_glb(&bodies::mannequin().into(), &Terrain::floor(1.0), &recording).unwrap());
    assert_eq!(channels(&out)[0].2, [1.0, 1.0_f32.next_up()]);
}

#[test]
fn a_scale_that_is_no_size_is_refused() {
    let body = bodies::mannequin();
    for scale in [f32::NAN, f32::INFINITY, 0.0] {
        let mut recording = Recording::new(&body.skeleton, scale);
        recording.push(0.0, WorldTransform::IDENTITY, &body.skeleton.rest_pose()).unwrap();
        let error = encode_glb(&body.clone().into(), &Terrain::floor(1.0), &recording).unwrap_err();
        assert!(error.to_string().contains("scale must be"), "{error}");
    }
}

#[test]
fn an_animation_of_another_skeleton_with_as_many_joints_is_refused() {
    let body = bodies::mannequin();
    let loose = vec![Joint::new("", None, Transform::IDENTITY); body.skeleton.joints().len()];
    let track = Track::translation(1, vec![0.0], vec![[0.0; 3]]);
    let animation = Animation::new(&Skeleton::new(loose).unwrap(), "wave", vec![track]).unwrap();
    let error = encode_animations(&body.into(), &[animation]).unwrap_err();
    assert!(error.to_string().contains("\"wave\" is of another skeleton"), "{error}");
}
