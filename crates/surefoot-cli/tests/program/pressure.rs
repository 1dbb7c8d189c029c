//! The program under a cap on its memory, and under Ctrl-C.

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::shell::Shell;

/// Runs `script` in the folder, with the program as `$0`.
fn start(shell: &Shell, script: &str) -> Child {
    let mut command = Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_surefoot")]).current_dir(shell.path(""));
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

#[track_caller]
fn bake_in_a_gigabyte(shell: &Shell, flags: &str) {
    let script = format!("ulimit -v 1048576; exec \"$0\" bake {flags} --route walk.csv -o out.glb");
    let output = start(shell, &script).wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Ridges that are `pitch` pixels apart.
fn write_heights(shell: &Shell, side: u32, pitch: u32) {
    let height = |pixel: u32| ((pixel % side % pitch).abs_diff(pitch / 2) * 20_000 / pitch + pixel / side * 20) as u16;
    shell.write("hills.r16", (0..side * side).flat_map(|pixel| height(pixel).to_le_bytes()).collect::<Vec<_>>());
}

#[test]
#[ignore = "takes a gigabyte"]
fn the_largest_heightmap_bakes_in_a_gigabyte() {
    let shell = Shell::new();
    for pitch in [400, 4] {
        write_heights(&shell, 1582, pitch);
        bake_in_a_gigabyte(&shell, "mannequin --terrain hills.r16 --heightmap-size 50x0.4x50");
    }
}

#[test]
#[ignore = "takes a gigabyte"]
fn a_million_vertices_are_previewed_in_a_gigabyte() {
    const SIDE: u32 = 1000;
    let shell = Shell::new();
    shell.write_biped("dense.gltf", 1.0);
    let points = (0..SIDE * SIDE).flat_map(|at| [at % SIDE, at / SIDE, 0].map(|part| part as f32 * 3e-4));
    let cells = (0..SIDE * (SIDE - 1)).filter(|at| at % SIDE < SIDE - 1);
    let corners = cells.flat_map(|at| [0, 1, SIDE, 1, SIDE + 1, SIDE].map(|step| at + step));
    let bin: Vec<u8> = points.map(f32::to_bits).chain(corners).flat_map(u32::to_le_bytes).collect();
    let (mut gltf, split) = (shell.json("dense.gltf"), 12 * (SIDE * SIDE) as usize);
    gltf["buffers"] = json!([{ "uri": "dense.bin", "byteLength": bin.len() }]);
    gltf["bufferViews"] = json!([{ "buffer": 0, "byteLength": bin.len() }]);
    gltf["accessors"] = json!([
        { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": SIDE * SIDE },
        { "bufferView": 0, "componentType": 5125, "type": "SCALAR", "count": (bin.len() - split) / 4, "byteOffset": split },
    ]);
    gltf["meshes"] = json!([{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }]);
    gltf["nodes"][1]["mesh"] = 0.into();
    shell.write("dense.gltf", gltf.to_string());
    shell.write("dense.bin", bin);
    bake_in_a_gigabyte(&shell, "dense.gltf --terrain floor.obj --preview out.png");
}

#[test]
fn ctrl_c_in_the_last_write_leaves_whole_outputs_and_no_draft() {
    let shell = Shell::new();
    write_heights(&shell, 300, 100);
    let has_draft = || {
        let mut files = shell.path("").read_dir().unwrap().flatten();
        files.any(|file| {
            file.file_name().to_string_lossy().starts_with('.') && file.metadata().is_ok_and(|about| about.len() > 0)
        })
    };
    let bake = "exec \"$0\" bake mannequin --terrain hills.r16 --heightmap-size 20x1x20 --route walk.csv -o out.glb --report out.json";
    // The write is brief, so the program is stopped as it starts, and run again if that came too late.
    let interrupt = || {
        let mut program = start(&shell, bake);
        let signals =
            "read _ && kill -STOP $id; ls .surefoot-* && kill -INT $id; caught=$?; kill -CONT $id; exit $caught";
        let mut hand = start(&shell, &format!("id={}; {signals}", program.id()));
        // It is not waited for until the signals are sent, so its number cannot pass to another.
        let is_over = || std::fs::read_to_string(format!("/proc/{}/stat", program.id())).unwrap().contains(") Z ");
        while !has_draft() && !is_over() {}
        hand.stdin.take().unwrap().write_all(b"\n").unwrap();
        (hand.wait().unwrap().success(), program.wait().unwrap())
    };
    let (_, status) = (0..40).map(|_| interrupt()).find(|&(caught, _)| caught).expect("the write was never caught");
    assert!(status.success() && !has_draft(), "{status}");
    assert!(shell.glb("out.glb")["animations"].is_array() && shell.json("out.json")["footsteps"].is_array());
}
