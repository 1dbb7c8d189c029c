use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use surefoot_io::{read_character, read_terrain};

use crate::sample::{Folder, Gltf, assert_refused};

#[test]
fn each_kind_of_damage_is_named() {
    let cases = [
        ("/asset/version", json!("1.0"), "version \"1.0\""),
        ("/asset", json!({ "version": "2.3", "minVersion": "2.1" }), "needs a reader of glTF \"2.1\""),
        ("/animations/0/samplers/0/input", json!(50), "animation #0 \"wave\": accessors[50] is named"),
        ("/animations/0/channels/0/target/node", json!(3), "node 3 is named, but there are only 3"),
        ("/nodes", json!({}), "`nodes` is not an array"),
        ("/nodes/1/children", json!([2, 1]), "cycle"),
        ("/nodes/1/children", json!([2, 2]), "nodes[2] is a child of both"),
        ("/nodes/1/children", json!([9]), "nodes[1] has child 9"),
        ("/nodes/1/translation", json!([0, 1e300, 0]), "\"hip\" has a rest transform that is not finite"),
        ("/nodes/0/mesh", json!(4), "meshes[4] is named, but there are only 1"),
        ("/scenes/0/nodes", json!([8]), "the scene: node 8"),
        ("/skins/0/joints", json!([1, 77]), "skins[0]: node 77"),
        ("/skins/0/joints", json!([1]), "follows joint 1 of a skin that has 1"),
        ("/accessors/0/count", json!(2), "a triangle names point 2, but there are only 2"),
        ("/accessors/0/count", json!(4), "accessors[0]: 4 elements run past"),
        ("/accessors/0/count", json!(u64::MAX), "over the limit"),
        ("/accessors/0/type", json!("VEC2"), "2 numbers where 3 are needed"),
        ("/accessors/1/count", json!(2), "3 points, but 2 in JOINTS_0"),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "bufferViews[0] runs past"),
        ("/buffers/0/byteLength", json!(1_u64 << 40), "buffers[0] is cut short"),
    ];
    for (place, value, cause) in cases {
        let mut gltf = Gltf::skinned();
        *gltf.json.pointer_mut(place).unwrap() = value;
        assert_refused(gltf.read(), cause);
    }
    let mut gltf = Gltf::skinned();
    gltf.bin[12..16].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_refused(gltf.read(), "accessors[0]: element 1 is not finite");
    let mut gltf = Gltf::skinned();
    gltf.json["animations"][0]["samplers"][0]["output"] = gltf.floats("VEC3", 3, &[f32::NAN; 9]).into();
    assert_refused(gltf.read(), "animation #0 \"wave\": accessors[5]: element 0 is not finite");
}

#[test]
fn a_file_cut_at_any_byte_is_refused() {
    let (bytes, folder) = (Gltf::skinned().glb(), Folder::new());
    for length in 0..bytes.len() {
        let cause = if length < 4 { "cut.glb" } else { "cut short" };
        assert_refused(read_character(folder.write("cut.glb", &bytes[..length])), cause);
    }
    assert_refused(read_character(folder.write("lie.glb", b"glTF\x02\0\0\0\x03\0\0\0")), "header");
}

#[test]
fn a_very_deep_chain_is_refused() {
    let mut gltf = Gltf::skinned();
    gltf.json["nodes"] = (1..5000).map(|child| json!({ "children": [child] })).chain([json!({})]).collect();
    assert_refused(gltf.read(), "nodes in one chain is over the limit");
}

#[test]
fn other_formats_are_refused_by_name() {
    let folder = Folder::new();
    let files = [
        ("a.bin", "Kaydara FBX Binary  ", "cut short"),
        ("a.txt", "HIERARCHY\nROOT Hips", "line 2: the file ends where { should be"),
        ("a.obj", "v 0 0 0", "an OBJ file"),
        ("a.glb", "version https://git-lfs", "Git LFS"),
        ("a.glb", "", "is empty"),
        ("a.gltf", "<html>", "not valid glTF JSON"),
        ("a.json", "{}", "no `asset.version`"),
    ];
    for (name, content, cause) in files {
        assert_refused(read_character(folder.write(name, content)), cause);
    }
    assert_refused(read_character(folder.path("absent.glb")), "absent.glb: cannot be read");
    assert_refused(read_character(folder.path("")), "is a folder");
}

#[test]
fn a_required_extension_that_could_change_the_body_is_noted() {
    let mut gltf = Gltf::skinned();
    gltf.json["extensionsRequired"] = json!(["KHR_texture_basisu", "KHR_mesh_quantization", "ACME_squeezed"]);
    let notes = gltf.read().unwrap().notes;
    assert!(notes.len() == 1 && notes[0].contains("needs the extension \"ACME_squeezed\""), "{notes:?}");
}

/// A JSON pointer to every value below `value`.
fn places(value: &Value, here: &str) -> Vec<String> {
    let below: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(i, item)| (format!("{here}/{i}"), item)).collect(),
        Value::Object(items) => items.iter().map(|(key, item)| (format!("{here}/{key}"), item)).collect(),
        _ => Vec::new(),
    };
    below.into_iter().flat_map(|(place, item)| places(item, &place).into_iter().chain([place])).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn damage_is_refused_or_makes_a_readable_glb(edits in prop::collection::vec(any::<(Index, Index)>(), 1..4)) {
        let junk = json!([null, 0, 1, 2, 3, -1, 0.5, 5125, 1_u64 << 32, u64::MAX, 1e300, "", "MAT4", [], {}, [0], [{}]]);
        let mut gltf = Gltf::skinned();
        for (place, value) in edits {
            let places = places(&gltf.json, "");
            *gltf.json.pointer_mut(place.get::<String>(&places)).unwrap() = value.get(junk.as_array().unwrap()).clone();
        }
        let folder = Folder::new();
        let path = folder.write("damaged.glb", gltf.glb());
        if let Err(error) = read_terrain(&path) {
            prop_assert_eq!(error.path(), Some(&*path));
        }
        if let Ok(model) = read_character(&path).map(|loaded| loaded.value) {
            Gltf::baked(&model).read().unwrap();
        }
    }
}
