use glam::DVec3;
use serde_json::json;
use surefoot_io::{Error, read_terrain};
use surefoot_scenes::Terrain;

use crate::sample::{Folder, Gltf, assert_refused};

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Terrain, Error> {
    read_terrain(Folder::new().write(name, bytes)).map(|loaded| loaded.value)
}

/// Each triangle's area as seen from above: negative if it faces down.
fn areas(terrain: &Terrain) -> Vec<f64> {
    terrain.corners().map(|corners| corners.map(DVec3::from)).map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).collect()
}

#[test]
fn every_way_to_write_a_face_gives_the_same_triangles() {
    let points = "v -5000.0001 0 0\nv 0 0 1 0.5 0.5 0.5\nv\t1 0 1e0 # corner\n v 1,5 0 0\n";
    let faces = ["f 1 2 3 4", "f -4 -3 -2 -1", "vt 0 0\nf 1/1/1 2//1 3/1 4", "mtllib C:\\maps\\\nf 1 2 \\\n 3 4"];
    let texts = faces.map(|face| format!("{points}{face}")).into_iter();
    for text in texts.chain([format!("\u{feff}f 1 2 3 4\n{points}").replace('\n', "\r\n")]) {
        let terrain = read("a.OBJ", &text).unwrap();
        assert_eq!(terrain.triangles, [[0, 1, 2], [0, 2, 3]], "{text}");
        assert_eq!((terrain.points[0][0], terrain.points[3][0]), (-5000.0001, 1.5));
    }
}

#[test]
fn a_concave_face_covers_no_more_than_itself() {
    let ell = "v 0 0 2\nv 1 0 2\nv 1 0 1\nv 2 0 1\nv 2 0 0\nv 0 0 0\n";
    for (face, sign) in [("f 2 3 4 5 6 1", 1.0), ("f 2 1 6 5 4 3", -1.0)] {
        let areas = areas(&read("a.obj", format!("{ell}{face}")).unwrap());
        assert!(areas.iter().all(|area| area * sign >= 0.0), "{areas:?}");
        assert_eq!(areas.iter().sum::<f64>(), 3.0 * sign);
    }
}

#[test]
fn a_fault_in_an_obj_has_its_line() {
    let cases = [
        ("f 1 2 9", "line 4: a face names point 9, but there are only 3"),
        ("f 1 2 -4", "line 4: a face names point -4"),
        ("f 0 1 2", "line 4: a face names point 0"),
        ("f 1 2", "line 4: a face needs three corners"),
        ("v 1 nan 2", "line 4: \"nan\" is not a finite number"),
        ("v 1 2", "line 4: a point needs three numbers"),
        ("l 1 2", "has no faces"),
    ];
    for (last, cause) in cases {
        assert_refused(read("a.obj", format!("v 0 0 0\nv 0 0 1\nv 1 0 0\n{last}\n")), cause);
    }
    assert_refused(read("a.bvh", "HIERARCHY"), "is a BVH file; terrain is read from OBJ");
}

#[test]
fn gltf_meshes_lie_where_their_nodes_put_them_and_still_face_up() {
    let mut gltf = Gltf::skinned();
    gltf.json["nodes"][1] = json!({ "translation": [5000.0001, 1, 0], "children": [2] });
    gltf.json["nodes"][2] = json!({ "mesh": 0, "scale": [-2, 1, 1] });
    let terrain = read("a.glb", gltf.glb()).unwrap();
    assert_eq!(terrain.points, [[5000.0001, 1.0, 0.0], [5000.0001, 1.0, 1.0], [4998.0001, 1.0, 0.0]]);
    assert_eq!(areas(&terrain), [1.0]);
}

/// A glTF whose scene has these nodes, which may use the triangle that is mesh 0.
fn level(nodes: serde_json::Value, roots: &[usize]) -> Gltf {
    let mut gltf = Gltf::skinned();
    (gltf.json["nodes"], gltf.json["scenes"]) = (nodes, json!([{ "nodes": roots }]));
    gltf
}

#[test]
fn each_instance_lies_in_the_space_of_its_node() {
    let mut gltf = level(json!([{ "mesh": 0, "translation": [0, 1, 0] }]), &[0]);
    let places = gltf.floats("VEC3", 2, &[0.0, 0.0, 0.0, 5.0, 0.0, 0.0]);
    let turns = gltf.floats("VEC4", 2, &[0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0]);
    let mut read_with = |scales: usize| {
        let scales = gltf.floats("VEC3", scales, &vec![2.0; 3 * scales]);
        let attributes = json!({ "TRANSLATION": places, "ROTATION": turns, "SCALE": scales });
        gltf.json["nodes"][0]["extensions"] = json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } });
        read("a.glb", gltf.glb())
    };
    assert_eq!(
        read_with(2).unwrap().points[2..],
        [[2, 1, 0], [5, 1, 0], [5, 1, -2], [3, 1, 0]].map(|at| at.map(f64::from))
    );
    assert_refused(read_with(3), "nodes[0]: its instances have unequal numbers");
}

#[test]
fn what_is_hidden_and_collision_hulls_are_not_ground() {
    let hidden = json!({ "children": [2], "extensions": { "KHR_node_visibility": { "visible": false } } });
    let nodes = json!([{ "mesh": 0 }, hidden, { "mesh": 0 }, { "mesh": 0, "name": "UCX_Stairs_00" }]);
    let loaded = read_terrain(Folder::new().write("a.glb", level(nodes.clone(), &[0, 1, 3]).glb())).unwrap();
    assert_eq!((loaded.value.triangles.len(), loaded.notes.len()), (1, 2));
    assert_eq!(read("hulls.glb", level(nodes, &[3]).glb()).unwrap().triangles.len(), 1);
    let optimised = json!([{ "mesh": 0 }, { "name": "Level:UCX_Stairs_00", "children": [2] }, { "mesh": 0 }]);
    assert_eq!(read("b.glb", level(optimised, &[0, 1]).glb()).unwrap().triangles.len(), 1);
    let obj = "V 0 0 0\nV 0 0 1\nV 1 0 0\nV 1 1 1\nO UBX_Box\nF 1 2 4\nO Box\nF 1 2 3\n";
    assert_eq!(read("A.OBJ", obj).unwrap().triangles, [[0, 1, 2]]);
}

#[test]
fn a_second_scene_is_read_if_the_first_has_nothing_to_use() {
    let mut gltf = level(json!([{ "name": "camera" }, { "mesh": 0 }]), &[0]);
    gltf.push("scenes", json!({ "nodes": [1] }));
    assert_eq!(read("a.glb", gltf.glb()).unwrap().triangles.len(), 1);

    let mut gltf = Gltf::skinned();
    let camera = gltf.push("nodes", json!({ "name": "camera" }));
    gltf.json["scenes"] = json!([{ "nodes": [camera] }, { "nodes": [0, 1] }]);
    let loaded = gltf.read().unwrap();
    assert!(loaded.value.body().meshes.len() == 1 && loaded.notes[0].contains("scenes[1] is read"));
}
