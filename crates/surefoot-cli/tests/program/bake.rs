use serde_json::{Value, json};

use crate::shell::{Shell, number, touchdowns};

const ON_FILES: &str = "--terrain floor.obj --route walk.csv -o out.glb --report report.json";

fn named<'a>(glb: &'a Value, name: &str) -> &'a Value {
    glb["nodes"].as_array().unwrap().iter().find(|node| node["name"] == name).unwrap()
}

/// The terrain's greatest x, y and z.
fn terrain_reach(glb: &Value) -> &Value {
    let mesh = &glb["meshes"][number(&named(glb, "terrain")["mesh"]) as usize];
    &glb["accessors"][number(&mesh["primitives"][0]["attributes"]["POSITION"]) as usize]["max"]
}

#[test]
fn the_demo_writes_an_animation_and_a_picture() {
    let shell = Shell::new();
    let printed = shell.run("demo");
    assert!(
        printed.stdout.starts_with("wrote   demo.glb, demo.gif") && printed.stderr.is_empty(),
        "{}",
        printed.stderr
    );
    assert_eq!(shell.glb("demo.glb")["animations"][0]["name"], "surefoot");
    assert!(shell.read("demo.gif").starts_with(b"GIF89a"));
}

#[test]
fn the_animation_runs_from_zero_to_the_very_end_of_the_route() {
    let shell = Shell::new();
    shell.run(&format!("bake mannequin {ON_FILES} --fps 30 --drive procedural --solver limbs"));
    let glb = shell.glb("out.glb");
    let times = &glb["accessors"][number(&glb["animations"][0]["samplers"][0]["input"]) as usize];
    assert_eq!(
        (number(&times["min"][0]), number(&times["max"][0]) as f32, number(&times["count"])),
        (0.0, 4.51, 137.0)
    );
}

#[test]
fn the_meter_is_printed_and_reported_with_the_footsteps() {
    let shell = Shell::new();
    let stdout = shell.run(&format!("bake mannequin {ON_FILES}")).stdout;
    let report = shell.json("report.json");
    for (word, key) in [
        ("slide", "slide_cm"),
        ("sink", "sink_cm"),
        ("hover", "hover_cm"),
        ("dip", "dip_cm"),
        ("jolt", "jolt_g"),
        ("spread", "spread_cm"),
        ("probes", "probes_per_frame"),
    ] {
        assert!(stdout.contains(&format!("\n{word:8}{:.2} ", number(&report[key]))), "{word} in {stdout}");
    }
    assert!(number(&report["probes_per_frame"]) > 0.0);
    for key in ["dip_time", "jolt_time", "spread_time"] {
        assert!(stdout.contains(&format!("(t = {:.2})", number(&report[key]))), "{key} in {stdout}");
    }
    assert!(report["over_limit"] == json!([]) && !stdout.contains("FAULTS"), "{stdout}");
    let landings = touchdowns(&report);
    assert!(landings.len() >= 4 && landings.iter().all(|&[_, y, z]| y.abs() < 0.01 && z.abs() < 0.4), "{landings:?}");
    assert!((landings.last().unwrap()[0] - 3.0).abs() < 0.3, "{landings:?}");
}

#[test]
fn a_character_that_is_carried_along_with_no_step_is_called_faulty() {
    let shell = Shell::new();
    shell.write("high.csv", "t,x,y,z\n0,0,1.5,0\n3,3,1.5,0\n");
    let line = "bake mannequin --clip Idle --feet off --terrain floor.obj --route high.csv -o out.glb --report r.json";
    let (stdout, report) = (shell.run(line).stdout, shell.json("r.json"));
    assert!(number(&report["slide_cm"]) > 300.0 && report["over_limit"][0] == "slide", "{stdout}");
    assert!(stdout.contains("cm with no step taken\n") && stdout.contains("\nFAULTS  too much slide"), "{stdout}");
}

#[test]
fn a_players_route_is_baked_by_its_name() {
    let shell = Shell::new();
    shell.run("bake mannequin --route stairs-sprint --fps 30 -o out.glb --report report.json");
    let highest = touchdowns(&shell.json("report.json")).iter().map(|place| place[1]).fold(0.0, f64::max);
    assert!((highest - 1.7).abs() < 0.01, "{highest}");
}

#[test]
fn the_same_command_writes_the_same_bytes() {
    let shell = Shell::new();
    let [first, second] = [(); 2].map(|()| {
        shell.run(&format!("bake mannequin {ON_FILES}"));
        shell.contents()
    });
    assert!(first == second);
}

#[test]
fn a_step_does_not_depend_on_the_route_that_follows_it() {
    let shell = Shell::new();
    let [straight, turning] = ["4,4,0", "4,2,2"].map(|last| {
        shell.write("walk.csv", format!("t,x,z\n0,0,0\n2,2,0\n{last}\n"));
        shell.run(&format!("bake mannequin {ON_FILES}"));
        let mut steps = shell.json("report.json")["footsteps"].as_array().unwrap().clone();
        steps.retain(|step| number(&step["time"]) < 2.0);
        steps
    });
    assert!(straight.len() >= 4);
    assert_eq!(straight, turning);
}

#[test]
fn the_root_carries_the_scale_and_turns_the_model_to_face_its_travel() {
    let shell = Shell::new();
    shell.write_biped("centimetres.gltf", 100.0);
    shell.run(&format!("bake centimetres.gltf --scale 0.01 {ON_FILES}"));
    let glb = shell.glb("out.glb");
    let root = named(&glb, "surefoot_root");
    let turn = glam::DQuat::from_array([0, 1, 2, 3].map(|i| number(&root["rotation"][i])));
    assert!((turn * glam::DVec3::NEG_Z).distance(glam::DVec3::X) < 1e-3, "{root}");
    assert_eq!((number(&root["scale"][0]) as f32, number(&terrain_reach(&glb)[0])), (0.01, 5.0));
}

#[test]
fn the_feet_flag_overrides_the_settings_file() {
    let shell = Shell::new();
    shell.write("off.toml", "\u{feff}[feet]\r\nmode = \"off\"\r\n");
    let [by_default, by_file, by_flag] = ["", "--config off.toml", "--config off.toml --feet full"].map(|flags| {
        shell.run(&format!("bake mannequin --terrain stairs --fps 30 -o out.glb --report report.json {flags}"));
        number(&shell.json("report.json")["sink_cm"])
    });
    assert!(by_flag == by_default && by_file > by_default, "{by_default} {by_file} {by_flag}");
}

#[test]
fn a_teleport_leaves_no_footsteps_on_the_way() {
    let shell = Shell::new();
    shell.write("walk.csv", "t,x,z,teleport\n0,0,0,0\n1,0,0,0\n1,0.5,0,1\n2,0.5,0,0\n");
    shell.run(&format!("bake mannequin {ON_FILES}"));
    assert!(touchdowns(&shell.json("report.json")).is_empty());
}

#[test]
fn a_route_alone_gets_a_floor_wherever_it_goes() {
    let shell = Shell::new();
    shell.write("far.csv", "t,x,y,z\n0,5000,7,0\n3,5003,7,0\n");
    let stderr = shell.run("bake mannequin --route far.csv -o out.glb --report report.json").stderr;
    assert!(stderr.contains("level floor at y = 7"), "{stderr}");
    let landings = touchdowns(&shell.json("report.json"));
    assert!(landings.len() >= 3 && landings.iter().all(|place| (place[1] - 7.0).abs() < 0.01), "{landings:?}");
}

#[test]
fn a_terrain_alone_gets_a_walk_that_stays_on_it_and_out_of_walls() {
    let shell = Shell::new();
    let plank = "v 100 2 50\nv 100 2 52\nv 112 2 52\nv 112 2 50\nf 1 2 3 4\n";
    let wall = "v 109 2 50\nv 109 2 52\nv 109 5 52\nv 109 5 50\nf 5 6 7 8\n";
    shell.write("plank.obj", format!("{plank}{wall}"));
    let stderr = shell.run("bake mannequin --terrain plank.obj -o out.glb --report report.json").stderr;
    assert!(stderr.contains("no --route was given"), "{stderr}");
    let landings = touchdowns(&shell.json("report.json"));
    let is_clear = |[x, _, z]: &[f64; 3]| (100.0..109.0).contains(x) && (50.0..52.0).contains(z);
    assert!(landings.len() >= 6 && landings.iter().all(is_clear), "{landings:?}");
}

#[test]
fn a_built_in_course_fits_a_giant_unless_a_scale_is_given() {
    let shell = Shell::new();
    shell.write_biped("giant.gltf", 10.0);
    let [person, fitted, scaled] = ["mannequin", "giant.gltf", "giant.gltf --scale 0.2"].map(|character| {
        let stderr = shell.run(&format!("bake {character} --route stairs --fps 10 -o out.glb")).stderr;
        (number(&terrain_reach(&shell.glb("out.glb"))[1]), stderr)
    });
    assert!((fitted.0 / person.0 - 10.0).abs() < 0.1 && scaled.0 == person.0);
    assert!(person.1.is_empty() && fitted.1.contains("times its size") && scaled.1.contains("made for a person"));
    assert!(fitted.1.contains("--scale 0.09") || fitted.1.contains("--scale 0.1"), "{}", fitted.1);
}

#[test]
fn paths_may_have_spaces_and_other_scripts() {
    let shell = Shell::new();
    shell.write_biped("мой герой.gltf", 1.0);
    shell.exits(0, &["bake", "мой герой.gltf", "--route", "walk.csv", "-o", "歩 く.glb", "--preview", "a b.PNG"]);
    assert!(shell.read("歩 く.glb").starts_with(b"glTF") && shell.read("a b.PNG").starts_with(b"\x89PNG"));
}
