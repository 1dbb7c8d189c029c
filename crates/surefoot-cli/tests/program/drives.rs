//! What moves the character in a bake, and `--compare`.

use serde_json::{Value, json};

use crate::shell::{Shell, number, touchdowns};

const REPLAY: &str = "mannequin --clip Walk_Forward";
const ON_FILES: &str = "--terrain floor.obj --route walk.csv";
const GRAPH: &str = "version = 1\nroot = \"go\"\n\n[nodes.go]\ntype = \"warp\"\ninput = \"Run_Forward\"\n";

fn bake(shell: &Shell, args: &str) -> Value {
    shell.run(&format!("bake {args} -o out.glb --report report.json"));
    shell.json("report.json")
}

/// It holds `hero.gltf`, which has no clips, and `set.glb`, which is the same with a whole set.
fn with_hero() -> Shell {
    let shell = Shell::new();
    shell.write_biped("hero.gltf", 1.0);
    shell.run("clips hero.gltf -o set.glb");
    shell
}

#[test]
fn the_default_drive_is_clips_for_a_character_that_has_a_walk() {
    let shell = with_hero();
    let steps = |args: &str| touchdowns(&bake(&shell, &format!("{args} {ON_FILES}")));
    let (by_clips, by_gait) = (steps("set.glb --drive clips"), steps("hero.gltf --drive procedural"));
    assert!(by_clips.len() > 3 && by_clips != by_gait);
    assert_eq!(steps("set.glb"), by_clips);
    assert_eq!(steps("hero.gltf --animations set.glb"), by_clips);
    assert_eq!(steps("hero.gltf"), by_gait);
    assert_eq!(steps("set.glb --drive procedural"), by_gait);
}

#[test]
fn a_graph_file_takes_the_place_of_the_standard_graph() {
    let shell = with_hero();
    shell.write("own.toml", GRAPH);
    shell.write("same.toml", shell.run("inspect set.glb --print-graph").stdout);
    let steps = |args: &str| touchdowns(&bake(&shell, &format!("set.glb {args} {ON_FILES}")));
    assert_eq!(steps("--graph same.toml"), steps(""));
    assert_ne!(steps("--graph own.toml"), steps(""));
}

#[test]
fn a_replay_with_no_route_goes_at_the_speed_of_its_clip_whichever_way_that_faces() {
    let shell = with_hero();
    let mut lengths = Vec::new();
    for (clip, speed) in [("Walk_Forward", 1.3), ("walk_backward", 1.0), ("#4", 1.0), ("Run_Forward", 3.5)] {
        let report = bake(&shell, &format!("set.glb --drive replay --clip {clip} --terrain flat --feet off"));
        assert!(number(&report["slide_cm"]) < 3.0, "{clip} slides {} cm", report["slide_cm"]);
        lengths.push(number(&report["seconds"]) * speed);
    }
    assert!(lengths.iter().all(|length| (length / lengths[0] - 1.0).abs() < 0.03), "{lengths:?}");
    let given = bake(&shell, &format!("set.glb --clip Walk_Forward {ON_FILES}"));
    assert_eq!(number(&given["seconds"]), 4.51);
}

#[test]
fn the_root_motion_of_a_replayed_clip_moves_the_root_and_not_the_hips() {
    let shell = Shell::new();
    shell.write_biped("hero.gltf", 1.0);
    shell.write("glide.bin", [0.0, 1.0, 0.0, 0.95, 0.0, 0.0, 0.95, -2.0].map(f32::to_le_bytes).concat());
    let mut hero = shell.json("hero.gltf");
    hero["buffers"] = json!([{ "uri": "glide.bin", "byteLength": 32 }]);
    hero["bufferViews"] = json!([{ "buffer": 0, "byteLength": 32 }]);
    hero["accessors"] = json!([
        { "bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1] },
        { "bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3" },
    ]);
    let channel = json!({ "sampler": 0, "target": { "node": 0, "path": "translation" } });
    hero["animations"] =
        json!([{ "name": "glide_loop", "samplers": [{ "input": 0, "output": 1 }], "channels": [channel] }]);
    shell.write("hero.gltf", hero.to_string());

    assert!(shell.run("bake hero.gltf --clip #0 --feet off -o out.glb").stderr.contains("the clip's own 2 m/s"));
    let baked = surefoot_io::read_character(shell.path("out.glb")).unwrap().value;
    let mut pose = baked.body().skeleton.rest_pose();
    baked.animations()[0].sample(0.75, &mut pose);
    assert!(pose.local(0).translation[2].abs() < 0.01 && (pose.model_position(0)[2] - 1.5).abs() < 0.01);

    shell.run(&format!("bake hero.gltf --drive procedural --clip #0 {ON_FILES} -o out.glb"));
    surefoot_io::read_character(shell.path("out.glb")).unwrap().value.animations()[0].sample(0.75, &mut pose);
    assert!(pose.local(0).translation[2].abs() < 0.3, "the steps are under hips at {:?}", pose.local(0));
}

#[test]
fn legs_stride_under_a_clip_that_stands_only_when_the_drive_is_procedural() {
    let shell = Shell::new();
    let [stepped, replayed] = ["procedural", "replay"]
        .map(|drive| bake(&shell, &format!("mannequin --drive {drive} --clip Idle {ON_FILES}")));
    assert!(number(&stepped["slide_cm"]) < 1.0 && touchdowns(&stepped).len() > 4, "{stepped}");
    // A correction may only shuffle the feet after the root.
    assert!(number(&replayed["spread_cm"]) < 0.5 * number(&stepped["spread_cm"]), "{replayed}");
}

#[test]
fn a_comparison_prints_and_draws_each_mode_and_writes_the_full_one() {
    let shell = Shell::new();
    let printed = shell.run(&format!("bake {REPLAY} --compare -o compared.glb --preview all.png")).stdout;
    for mode in ["off", "basic", "full"] {
        let report = bake(&shell, &format!("{REPLAY} --feet {mode}"));
        let figures = ["slide_cm", "sink_cm", "hover_cm", "probes_per_frame", "dip_cm", "jolt_g", "spread_cm"]
            .map(|key| number(&report[key]));
        let row = printed.lines().find_map(|line| line.strip_prefix(mode)).unwrap().split_whitespace();
        let row: Vec<f64> = row.map(|figure| figure.parse().unwrap()).collect();
        assert!((0..7).all(|column| (row[column] - figures[column]).abs() < 0.006), "{mode} {figures:?}: {printed}");
    }
    assert!(shell.read("compared.glb") == shell.read("out.glb"));

    let mut png = png::Decoder::new(std::io::Cursor::new(shell.read("all.png"))).read_info().unwrap();
    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
    png.next_frame(&mut pixels).unwrap();
    let buried = |row: &[u8]| row.chunks(3).filter(|pixel| pixel[0] > 200 && pixel[1] < 50).count();
    let buried: Vec<usize> = pixels.chunks(pixels.len() / 3).map(buried).collect();
    assert!(buried[0] > 20 && buried[2] < buried[0] / 10, "red pixels: {buried:?}");
    shell.exits(2, &["bake", "mannequin", "-o", "out.glb", "--compare", "--feet", "off"]);
}

#[test]
fn clips_keep_out_of_the_course_within_their_budget_of_probes() {
    let shell = Shell::new();
    for (args, most_probes) in [(REPLAY, 15.0), ("mannequin --drive clips", 4.0)] {
        let [basic, full] = ["basic", "full"].map(|mode| bake(&shell, &format!("{args} --feet {mode}")));
        let [sink, probes] = ["sink_cm", "probes_per_frame"].map(|key| number(&full[key]));
        assert!(sink < 0.5 * number(&basic["sink_cm"]) && probes <= most_probes, "{args}: {sink} cm, {probes} probes");
    }
}

#[test]
fn drives_and_clips_that_do_not_go_together_are_refused_with_the_cause() {
    let shell = with_hero();
    shell.write("own.toml", GRAPH);
    let cases = [
        ("set.glb --drive replay", "--drive replay needs a --clip"),
        ("set.glb --drive clips --clip Idle", "to play one, use --drive replay"),
        ("set.glb --drive procedural --graph own.toml", "--graph is only for --drive clips"),
        ("set.glb --clip Sprnt", "there is no clip \"Sprnt\"; the nearest of its 14 are #10 \"Sprint\""),
        ("set.glb --clip #14", "there is no clip \"#14\""),
        ("hero.gltf --clip Idle", "it has no clips"),
        ("hero.gltf --drive clips", "hero.gltf: no clip stands, walks or runs"),
        ("hero.gltf --graph own.toml", "there is no node or clip `Run_Forward`"),
        ("set.glb --graph absent.toml", "absent.toml: cannot be read"),
        ("hero.gltf --animations absent.glb", "absent.glb: cannot be read"),
    ];
    for (args, cause) in cases {
        shell.refuses(&format!("bake {args} -o out.glb"), cause);
    }
    shell.refuses("bake hero.gltf --animations set.glb -o set.glb", "would overwrite the input");
    shell.refuses("bake set.glb --graph own.toml -o own.toml", "would overwrite the input");
}

#[test]
fn a_clip_at_a_game_s_speed_keeps_out_of_stairs_that_stand_on_a_floor() {
    let shell = Shell::new();
    shell.write("line.csv", "x,z\n0,0\n0,12.4\n");
    for (clip, speed) in [("Walk_Forward", 1.7), ("Walk_Forward", 2.0), ("Run_Forward", 4.0), ("Run_Forward", 5.0)] {
        let report =
            bake(&shell, &format!("mannequin --clip {clip} --terrain course --route line.csv --speed {speed}"));
        let [sink, dip] = ["sink_cm", "dip_cm"].map(|key| number(&report[key]));
        assert!(sink < 3.0 && dip < 24.0, "{clip} at {speed} m/s sinks {sink} cm and dips {dip} cm");
    }
}
