use glam::Mat3;
use serde_json::json;
use surefoot_io::{read_character, read_terrain};

use crate::sample::{Gltf, assert_refused, index, sample};
use crate::twin::assert_twin;

const MESHOPT: &str = "gltf/legs_meshopt.glb";
const DRACO: &str = "gltf/legs_draco.glb";

fn opened(name: &str) -> Gltf {
    Gltf::from_glb(&std::fs::read(sample(name)).unwrap())
}

#[test]
fn a_compressed_character_is_its_plain_twin_and_is_written_plain() {
    for name in [MESHOPT, DRACO] {
        let loaded = read_character(sample(name)).unwrap();
        assert_eq!(loaded.notes, [""; 0]);
        assert_twin(&loaded.value, Mat3::IDENTITY, 1e-3);
        let out = Gltf::baked(&loaded.value);
        assert!(!out.json.to_string().contains("_compression"), "{name}");
        assert_twin(&out.read().unwrap().value, Mat3::IDENTITY, 1e-3);
    }
}

#[test]
fn quantized_data_stays_declared() {
    let out = Gltf::baked(&read_character(sample(MESHOPT)).unwrap().value);
    assert_eq!(out.json["extensionsRequired"], json!(["KHR_mesh_quantization"]));
}

#[test]
fn meshopt_is_read_under_its_khronos_name_too() {
    let mut gltf = opened(MESHOPT);
    gltf.json = serde_json::from_str(&gltf.json.to_string().replace("EXT_meshopt", "KHR_meshopt")).unwrap();
    assert_twin(&gltf.read().unwrap().value, Mat3::IDENTITY, 1e-3);
}

#[test]
fn compressed_meshes_are_ground() {
    for name in [MESHOPT, DRACO] {
        let hat = read_terrain(sample(name)).unwrap().value;
        assert!(hat.triangles.len() == 1 && hat.points.iter().all(|point| (point[1] - 1.75).abs() < 1e-3), "{hat:?}");
    }
}

#[test]
fn broken_meshopt_is_refused_by_name() {
    let cases = [
        ("count", json!(1_u64 << 40), "1099511627776 elements of 8 bytes are not the view's 88 bytes"),
        ("mode", json!("FOLDED"), "its mode \"FOLDED\" is unknown"),
        ("filter", json!("SEPIA"), "its filter \"SEPIA\" is unknown"),
        ("byteLength", json!(20), "bufferViews[0] has broken meshopt data"),
        ("byteOffset", json!(9000), "bufferViews[0] runs past"),
    ];
    for (key, value, cause) in cases {
        let mut gltf = opened(MESHOPT);
        gltf.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"][key] = value;
        assert_refused(gltf.read(), cause);
    }
    let mut gltf = opened(MESHOPT);
    let view = &mut gltf.json["bufferViews"][0];
    view["byteLength"] = 80_000_000.into();
    view["extensions"]["EXT_meshopt_compression"]["count"] = 10_000_000.into();
    assert_refused(gltf.read(), "10000000 elements cannot be held in 79 bytes");
}

#[test]
fn broken_draco_is_refused_by_name() {
    let cases = [
        ("/bufferViews/2/byteLength", json!(40), "meshes[0] has broken Draco data"),
        ("/accessors/1/count", json!(1_u64 << 40), "points is over the limit"),
        ("/accessors/1/type", json!("VEC2"), "\"POSITION\" has 3 numbers where 2 are needed"),
        ("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/attributes/POSITION", json!(9), "it lacks"),
    ];
    for (place, value, cause) in cases {
        let mut gltf = opened(DRACO);
        *gltf.json.pointer_mut(place).unwrap() = value;
        assert_refused(gltf.read(), cause);
    }
    let mut gltf = opened(DRACO);
    let start = index(&gltf.json["bufferViews"][2]["byteOffset"]);
    gltf.bin[start] = b'X';
    assert_refused(gltf.read(), "meshes[0] has broken Draco data");
}
