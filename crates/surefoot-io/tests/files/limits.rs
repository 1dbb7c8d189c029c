use serde_json::{Value, json};
use surefoot::{Joint, Skeleton, Transform, WorldTransform};
use surefoot_io::{Recording, read_character, read_graph, read_route, read_settings, read_terrain};

use crate::sample::{Folder, Gltf, assert_refused};

#[test]
fn each_kind_of_file_has_a_largest_size() {
    let folder = Folder::new();
    let of_size = |bytes: u64| {
        std::fs::File::create(folder.path("large")).unwrap().set_len(bytes).unwrap();
        folder.path("large")
    };
    assert_refused(read_character(of_size((256 << 20) + 1)), "bytes is over the limit of 268435456");
    assert_refused(read_route(of_size((32 << 20) + 1)), "bytes is over the limit of 33554432");
    assert_refused(read_settings(of_size((256 << 10) + 1)), "bytes is over the limit of 262144");
    assert_refused(read_graph(of_size((256 << 10) + 1)), "bytes is over the limit of 262144");
}

#[test]
fn too_many_of_anything_in_a_text_file_is_refused_by_name() {
    let folder = Folder::new();
    let bvh = |joints: String| read_character(folder.write("a.bvh", format!("HIERARCHY ROOT a {{\n{joints}")));
    assert_refused(bvh("JOINT b {\n".repeat(1024)), "line 1025: 1025 joints in one chain is over the limit");
    assert_refused(bvh("JOINT b { OFFSET 0 0 0 }\n".repeat(65_535)), "65536 joints is over the limit");

    let obj = |faces: String| read_terrain(folder.write("a.obj", format!("v 0 0 0\n{faces}")));
    assert_refused(obj(format!("f{}", " 1".repeat(4097))), "line 2: 4097 corners in one face is over the limit");
    assert_refused(obj(format!("f{}\n", " 1".repeat(4002)).repeat(1251)), "5004000 triangles is over the limit");

    let route = |rows: String| read_route(folder.write("a.csv", format!("t,x,z\n{rows}")));
    assert_refused(route("0,0,0\n".repeat(1_000_001)), "1000001 rows is over the limit");
    assert_refused(route(",".repeat(20_000)), "line 2: 16385 cells in a row is over the limit");
}

#[test]
fn a_recording_that_will_be_too_long_is_refused_as_soon_as_its_joints_move() {
    let skeleton = Skeleton::new(vec![Joint::new("a", None, Transform::IDENTITY); 11]).unwrap();
    let (mut recording, mut pose) = (Recording::new(&skeleton, 1.0).expecting(1_000_000), skeleton.rest_pose());
    recording.push(0.0, WorldTransform::IDENTITY, &pose).unwrap();
    (0..11).for_each(|joint| pose.set_local(joint, Transform::from_translation([1.0; 3])));
    let error = recording.push(1.0, WorldTransform::IDENTITY, &pose).unwrap_err();
    assert!(error.to_string().starts_with("11000000 keys"), "{error}");
}

#[test]
fn a_small_gltf_that_claims_too_much_is_refused_by_name() {
    let refuses = |cause: &str, edit: &dyn Fn(&mut Gltf)| {
        let mut gltf = Gltf::skinned();
        edit(&mut gltf);
        assert_refused(gltf.read(), &format!("{cause} is over the limit"));
    };
    let with_copies =
        |gltf: &mut Gltf, node: Value, count| gltf.json["nodes"].as_array_mut().unwrap().resize(count, node);
    refuses("65536 nodes", &|gltf| with_copies(gltf, json!({}), 65_536));
    refuses("5000001 triangles", &|gltf| gltf.json["accessors"][3]["count"] = 15_000_003.into());
    refuses("10000001 animation keys", &|gltf| gltf.json["accessors"][4]["count"] = 10_000_001.into());
    refuses("6000000 points", &|gltf| {
        with_copies(gltf, json!({ "mesh": 0 }), 8);
        gltf.json["scenes"] = json!([]);
        gltf.json["accessors"][0]["count"] = 1_000_000.into();
    });
    let crowded = format!("{{\"extras\":[{}0]}}", "0,".repeat(4_000_000));
    assert_refused(read_character(Folder::new().write("a.gltf", crowded)), "JSON values is over the limit");
}
