//! One body and one floor, in each format, give one walk.

use glam::DVec3;
use serde_json::{Value, json};

use crate::shell::{Shell, touchdowns};

/// A shell that also holds these samples, each under its own name.
fn shell_with(samples: &[&str]) -> Shell {
    let shell = Shell::new();
    for sample in samples {
        let path = format!("{}/../surefoot-io/tests/samples/{sample}", env!("CARGO_MANIFEST_DIR"));
        shell.write(sample.rsplit('/').next().unwrap(), std::fs::read(path).unwrap());
    }
    shell
}

fn footfalls(shell: &Shell, arguments: &str) -> Vec<DVec3> {
    shell.run(&format!("bake {arguments} --drive procedural --route walk.csv -o out.glb --report report.json"));
    touchdowns(&shell.json("report.json")).into_iter().map(DVec3::from).collect()
}

#[track_caller]
fn assert_same_walk(found: &[DVec3], wanted: &[DVec3]) {
    let is_near = found.iter().zip(wanted).all(|(found, wanted)| found.distance(*wanted) < 0.002);
    assert!(wanted.len() >= 4 && found.len() == wanted.len() && is_near, "{found:?} should be {wanted:?}");
}

#[test]
fn fbx_and_compressed_gltf_walk_as_their_plain_twin_does() {
    let twins = ["fbx/legs.fbx", "fbx/legs_binary.fbx", "gltf/legs_meshopt.glb", "gltf/legs_draco.glb"];
    let wanted = footfalls(&shell_with(&["gltf/legs.gltf"]), "legs.gltf");
    for twin in twins {
        assert_same_walk(&footfalls(&shell_with(&[twin]), twin.rsplit('/').next().unwrap()), &wanted);
    }
}

#[test]
fn a_vrm_walks_by_its_bone_map_and_keeps_it() {
    let roles =
        "hips spine head leftUpperLeg leftLowerLeg leftFoot leftToes rightUpperLeg rightLowerLeg rightFoot rightToes";
    let roles = || roles.split(' ').zip(0..);
    let listed: Value = roles().map(|(role, node)| json!({ "bone": role, "node": node })).collect();
    let keyed: Value = roles().map(|(role, node)| (role, json!({ "node": node }))).collect();
    let shell = Shell::new();
    shell.write_biped("plain.gltf", 1.0);
    let wanted = footfalls(&shell, "plain.gltf");
    // VRM 0.x faces -Z, as this biped does, and 1.0 faces +Z.
    for (extension, bones, turn, facing) in
        [("VRM", listed, [0, 0, 0, 1], -1.0), ("VRMC_vrm", keyed, [0, 1, 0, 0], 1.0)]
    {
        let mut vrm = shell.json("plain.gltf");
        for (index, node) in vrm["nodes"].as_array_mut().unwrap().iter_mut().enumerate() {
            node["name"] = format!("J{index}").into();
        }
        vrm["nodes"][0]["rotation"] = json!(turn);
        vrm["extensions"] = json!({ extension: { "humanoid": { "humanBones": bones }, "meta": { "name": "kept" } } });
        shell.write("hero.vrm", vrm.to_string());
        let found: Value = serde_json::from_str(&shell.run("inspect hero.vrm --json").stdout).unwrap();
        assert_eq!((&found["forward"][2], &found["pelvis"]), (&json!(facing), &json!("J0")), "{found}");
        assert_same_walk(&footfalls(&shell, "hero.vrm"), &wanted);
        assert_eq!(shell.glb("out.glb")["extensions"], vrm["extensions"]);
    }
}

#[test]
fn a_heightmap_is_walked_at_the_size_that_is_given() {
    let shell = Shell::new();
    shell.write("ramp.r16", [0, u16::MAX, 0, u16::MAX].map(u16::to_le_bytes).concat());
    shell.write("ramp.obj", "v -5 0 -4\nv -5 0 4\nv 5 2 4\nv 5 2 -4\nf 1 2 3 4\n");
    let found = footfalls(&shell, "mannequin --terrain ramp.r16 --heightmap-size 10x2x8");
    assert_same_walk(&found, &footfalls(&shell, "mannequin --terrain ramp.obj"));
    shell.refuses("bake mannequin --terrain ramp.r16 -o no.glb", "--heightmap-size 40x3x40");
    shell.refuses("bake mannequin --terrain hills --heightmap-size 10x2x8 -o no.glb", "has its own size");
}

#[test]
fn a_link_out_of_the_folder_needs_the_flag() {
    let shell = Shell::new();
    let elsewhere = Shell::new();
    elsewhere.write("private.bin", "mine");
    shell.write_biped("hero.gltf", 1.0);
    let mut hero = shell.json("hero.gltf");
    hero["buffers"] = json!([{ "uri": elsewhere.path("private.bin"), "byteLength": 4 }]);
    shell.write("hero.gltf", hero.to_string());
    shell.refuses("bake hero.gltf --route walk.csv -o out.glb", "--allow-outside-files");
    shell.run("bake hero.gltf --route walk.csv -o out.glb --allow-outside-files");
    assert!(shell.read("out.glb").windows(4).any(|bytes| bytes == b"mine"));
}
