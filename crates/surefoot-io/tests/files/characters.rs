use serde_json::json;
use surefoot_io::{read_character, read_settings};
use surefoot_scenes::{Binding, Mesh};

use crate::sample::{Folder, Gltf, TRIANGLE, assert_refused};

fn mesh(gltf: &Gltf) -> Mesh {
    gltf.read().unwrap().value.body().meshes[0].clone()
}

#[test]
fn every_container_gives_the_same_body() {
    let (gltf, folder) = (Gltf::skinned(), Folder::new());
    let buffer = folder.write("sub folder/körper.bin", &gltf.bin);
    let linked = folder.write("linked.gltf", gltf.text_with_uri("sub%20folder/k%C3%B6rper.bin"));
    let paths = [
        linked.clone(),
        folder.write("unescaped.gltf", gltf.text_with_uri("sub folder\\körper.bin")),
        folder.write("inline.GLTF", format!("\u{feff}{}", gltf.text())),
        folder.write("misnamed.obj", gltf.glb()),
        folder.write("wrapped.gltf", gltf.text().replace("data:", " data:").replace("AAAA", "AA\\r\\nAA")),
        folder.write("decimal.gltf", gltf.text().replace(":3,", ":3.0,").replace("[1,2]", "[1e0,0.2e1]")),
    ];
    for path in paths {
        assert_eq!(read_character(path).unwrap().value.body(), gltf.read().unwrap().value.body());
    }
    assert_eq!(read_character(&linked).unwrap().files, [linked, buffer.canonicalize().unwrap()]);
}

#[test]
fn a_chunk_of_an_unknown_kind_is_passed_over() {
    let json = br#"{"asset":{"version":"2.0"},"nodes":[{}]}"#;
    let glb = [b"glTF\x02\0\0\0\x48\0\0\0\x28\0\0\0JSON", &json[..], b"\x04\0\0\0ACMEdata"].concat();
    assert_eq!(read_character(Folder::new().write("a.glb", glb)).unwrap().value.body().skeleton.joints().len(), 1);
}

#[test]
fn nodes_become_joints_at_their_own_indices() {
    let model = Gltf::skinned().read().unwrap().value;
    let joints = model.body().skeleton.joints();
    let named: Vec<_> = joints.iter().map(|joint| (joint.name.as_str(), joint.parent)).collect();
    assert_eq!(named, [("skin", None), ("hip", None), ("knee", Some(1))]);
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let knee = joints[2].rest;
    assert_eq!((knee.translation, knee.rotation, knee.scale), ([0.0, -0.5, 0.0], [0.0, 0.0, half, half], [2.0; 3]));
}

#[test]
fn a_skin_without_inverse_binds_uses_the_identity() {
    let mesh = mesh(&Gltf::skinned());
    assert_eq!((mesh.colour, mesh.normals[0]), ([0.25, 0.5, 0.75, 1.0], [0.0, 1.0, 0.0]));
    let Binding::Skinned { influences, weights, joints, inverse_binds } = mesh.binding else { panic!("it is rigid") };
    assert_eq!((influences[0], weights[0], joints), ([1, 0, 0, 0], [0.8, 0.2, 0.0, 0.0], vec![1, 2]));
    assert_eq!(inverse_binds, [surefoot::Transform::IDENTITY.to_matrix(); 2]);
}

#[test]
fn a_second_set_of_weights_counts() {
    let mut gltf = Gltf::skinned();
    gltf.json["skins"][0]["joints"] = json!([1, 2, 0]);
    gltf.primitive()["attributes"]["JOINTS_1"] = gltf.bytes("VEC4", 3, &[2, 0, 0, 0].repeat(3)).into();
    gltf.primitive()["attributes"]["WEIGHTS_1"] = gltf.floats("VEC4", 3, &[1.0, 0.0, 0.0, 0.0].repeat(3)).into();
    let Binding::Skinned { influences, weights, .. } = mesh(&gltf).binding else { panic!("it is rigid") };
    assert_eq!((influences[2], weights[2]), ([2, 1, 0, 0], [0.5, 0.4, 0.1, 0.0]));
}

#[test]
fn a_mesh_without_a_skin_follows_its_node() {
    let mut gltf = Gltf::skinned();
    gltf.json["nodes"][2]["mesh"] = 0.into();
    assert_eq!(gltf.read().unwrap().value.body().meshes[1].binding, Binding::Rigid(2));
}

#[test]
fn meshes_outside_the_default_scene_are_not_the_body() {
    let mut gltf = Gltf::skinned();
    let prop = gltf.push("nodes", json!({ "mesh": 0 }));
    gltf.push("scenes", json!({ "nodes": [prop] }));
    assert_eq!(gltf.read().unwrap().value.body().meshes.len(), 1);
}

#[test]
fn sparse_values_replace_dense_ones_or_zeros() {
    let mut gltf = Gltf::skinned();
    let (indices, values) = (gltf.view(&[1]), gltf.view(&7.0_f32.to_le_bytes().repeat(3)));
    gltf.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": indices, "componentType": 5121 },
        "values": { "bufferView": values },
    });
    assert_eq!(mesh(&gltf).positions, [[0.0; 3], [7.0; 3], [1.0, 0.0, 0.0]]);
    gltf.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_eq!(mesh(&gltf).positions, [[0.0; 3], [7.0; 3], [0.0; 3]]);
}

#[test]
fn quantized_positions_are_read_through_their_stride() {
    let mut gltf = Gltf::skinned();
    let view = gltf.view(&[0, 0, 0, 9, 0x80, 0, 0, 9, 0, 127, 0, 9]);
    gltf.json["bufferViews"][view]["byteStride"] = 4.into();
    gltf.json["accessors"][0] =
        json!({ "bufferView": view, "componentType": 5120, "normalized": true, "type": "VEC3", "count": 3 });
    assert_eq!(mesh(&gltf).positions, [[0.0; 3], [-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
}

#[test]
fn strips_and_fans_keep_their_winding_and_lines_are_left_out() {
    let mut gltf = Gltf::skinned();
    let positions = gltf.floats("VEC3", 4, &[&TRIANGLE[..], &[1.0, 0.0, 1.0]].concat());
    *gltf.primitive() = json!({ "attributes": { "POSITION": positions }, "mode": 5, "extras": "any JSON" });
    assert_eq!(mesh(&gltf).triangles, [[0, 1, 2], [1, 3, 2]]);
    gltf.primitive()["mode"] = 6.into();
    assert_eq!(mesh(&gltf).triangles, [[1, 2, 0], [2, 3, 0]]);
    gltf.primitive()["mode"] = 1.into();
    assert!(gltf.read().unwrap().value.body().meshes.is_empty());
}

#[test]
fn both_versions_of_vrm_give_a_bone_map() {
    let bones = json!([{ "bone": "hips", "node": 1 }, { "bone": "jaw", "node": -1 }]);
    let old = json!({ "VRM": { "humanoid": { "humanBones": bones } } });
    let new = json!({ "VRMC_vrm": { "humanoid": { "humanBones": { "hips": { "node": 1 } } } } });
    for extensions in [old, new] {
        let mut gltf = Gltf::skinned();
        gltf.json["extensions"] = extensions;
        let map = gltf.read().unwrap().value.body().bone_map.clone();
        assert_eq!((map.get("hips"), map.get("jaw")), (Some(1), None));
    }
}

#[test]
fn a_clip_lasts_from_its_first_key_to_its_last() {
    let model = Gltf::skinned().read().unwrap().value;
    assert_eq!(
        model.animations().iter().map(|each| (each.name(), each.duration())).collect::<Vec<_>>(),
        [("wave", 1.5)]
    );
}

#[test]
fn an_animation_that_cannot_be_played_is_noted_and_keeps_its_number() {
    let mut gltf = Gltf::skinned();
    let sound = gltf.json["animations"][0].clone();
    gltf.push("animations", sound);
    gltf.json["animations"][0]["samplers"][0]["input"] = gltf.floats("SCALAR", 3, &[2.0, 1.0, 0.0]).into();
    let read = gltf.read().unwrap();
    assert!(read.notes[0].contains("animations[0] cannot be played"), "{:?}", read.notes);
    assert_eq!(read.value.animations().iter().map(|each| each.tracks().len()).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn settings_are_read_as_windows_saves_them_and_faults_have_a_line() {
    let folder = Folder::new();
    let settings = read_settings(folder.write("good.toml", "\u{feff}[rig]\r\npelvis = \"Hüfte\"\r\n")).unwrap().value;
    assert_eq!(settings.rig.pelvis.as_deref(), Some("Hüfte"));
    assert_refused(
        read_settings(folder.write("bad.toml", "[rig]\r\n\r\npelvs = \"a\"\r\n")),
        "bad.toml, line 3: `rig.pelvs`",
    );
}

#[test]
fn a_skeleton_outside_the_scene_brings_its_own_meshes_both_before_and_after_baking() {
    let mut gltf = Gltf::skinned();
    gltf.json["scenes"][0]["nodes"] = json!([0]);
    gltf.json["nodes"][2]["mesh"] = json!(0);
    let model = gltf.read().unwrap().value;
    assert_eq!(model.body().meshes.len(), 2);
    assert_eq!(Gltf::baked(&model).read().unwrap().value.body().meshes, model.body().meshes);
}

#[test]
fn step_and_spline_keys_of_a_file_have_the_values_of_the_specification() {
    let x_at = |interpolation: &str, xs: &[f32], seconds: f32| {
        let mut gltf = Gltf::skinned();
        let input = gltf.floats("SCALAR", 2, &[1.0 / 24.0, 2.0 + 1.0 / 24.0]);
        let output = gltf.floats("VEC3", xs.len(), &xs.iter().flat_map(|&x| [x, 0.0, 0.0]).collect::<Vec<_>>());
        gltf.json["animations"][0]["samplers"][0] =
            json!({ "input": input, "output": output, "interpolation": interpolation });
        let model = gltf.read().unwrap().value;
        let mut pose = model.body().skeleton.rest_pose();
        model.animations()[0].sample(seconds, &mut pose);
        pose.local(1).translation[0]
    };
    assert_eq!([1.99, 2.0].map(|at| x_at("STEP", &[1.0, 5.0], at)), [1.0, 5.0]);
    // Each key is its slope in, its value and its slope out. This is a quarter of the way through two seconds.
    let hermite = 0.84375 + 2.0 * 0.140625 * 3.0 + 0.15625 * 5.0 + 2.0 * 0.046875 * 2.0;
    assert!((x_at("CUBICSPLINE", &[9.0, 1.0, 3.0, -2.0, 5.0, 9.0], 0.5) - hermite).abs() < 1e-5);
}

#[test]
fn an_animation_pointer_to_a_node_is_a_track() {
    let (plain, mut gltf) = (Gltf::skinned().read().unwrap().value, Gltf::skinned());
    let pointer = json!({ "KHR_animation_pointer": { "pointer": "/nodes/1/translation" } });
    gltf.json["animations"][0]["channels"][0]["target"] = json!({ "path": "pointer", "extensions": pointer });
    assert_eq!(gltf.read().unwrap().value.animations()[0].tracks(), plain.animations()[0].tracks());
}

#[test]
fn one_stray_byte_spoils_one_letter_and_is_noted() {
    let text = Gltf::skinned().text().replace("\"hip\"", "\"Hüfte\"");
    let (before, after) = text.split_once("knee").unwrap();
    let bytes = [before.as_bytes(), b"kn\xe9e", after.as_bytes()].concat();
    let loaded = surefoot_io::read_character(crate::sample::Folder::new().write("a.gltf", bytes)).unwrap();
    let joints = loaded.value.body().skeleton.joints();
    assert_eq!([&*joints[1].name, &*joints[2].name], ["Hüfte", "kn\u{fffd}e"]);
    assert!(loaded.notes[0].contains("save it as UTF-8"));
}
