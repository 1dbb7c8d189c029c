//! Files and names as people have them.

use crate::shell::{FLOOR, Printed, Shell, WALK};

const STEPS: &str = include_str!("../../../surefoot-io/tests/samples/bvh/steps.bvh");

#[test]
fn waypoints_with_a_speed_bake_as_their_timed_twin_does() {
    let shell = Shell::new();
    shell.write("timed.csv", "t,x,z\n0,0,0\n2,3,0\n3,3,1.5\n");
    shell.write("bare.csv", "X;Z\n0;0\n3;0\n3;1,5\n");
    shell.run("bake mannequin --route timed.csv -o timed.glb");
    shell.run("bake mannequin --route bare.csv --speed 1.5 -o bare.glb");
    assert!(shell.read("timed.glb") == shell.read("bare.glb"));
    shell.refuses("bake mannequin --route bare.csv -o no.glb", "bare.csv, line 1: the header has no `t` column");
    shell.refuses("bake mannequin --route stairs --speed 1 -o no.glb", "has its own times");
}

#[test]
fn a_bvh_bakes_in_the_unit_that_is_given_and_keeps_its_take() {
    let shell = Shell::new();
    shell.write("steps.bvh", STEPS);
    let bake = "bake steps.bvh --drive procedural --route walk.csv -o out.glb";
    assert!(shell.run(bake).stderr.contains("taken to be in centimetres"));
    let guessed = shell.read("out.glb");
    assert!(!shell.run(&format!("{bake} --bvh-unit CM")).stderr.contains("taken to be"));
    assert!(shell.read("out.glb") == guessed);
    assert_eq!(shell.glb("out.glb")["animations"][1]["name"], "steps");
    assert!(shell.run("inspect steps.bvh --bvh-unit 0.02").stdout.contains("3.47 tall"));
}

#[test]
fn paths_may_hold_spaces_and_any_script() {
    let shell = Shell::new();
    std::fs::create_dir(shell.path("мои файлы")).unwrap();
    let [hero, floor, route, settings, output, report] =
        ["勇者 1.bvh", "sol é #2.obj", "مسار 100%.csv", "ρυθμίσεις .toml", "결과 (1).glb", "it's 🦶.json"]
            .map(|name| format!("мои файлы/{name}"));
    for (name, text) in [(&hero, STEPS), (&floor, FLOOR), (&route, WALK), (&settings, "gait.stride = 0.9")] {
        shell.write(name, text);
    }
    let inputs =
        ["bake", &hero, "--drive", "procedural", "--terrain", &floor, "--route", &route, "--config", &settings];
    let printed = shell.exits(0, &[&inputs[..], &["-o", &output, "--report", &report]].concat());
    assert!(printed.stdout.contains(&output) && shell.json(&report).is_object());
    assert_eq!(shell.glb(&output)["animations"][1]["name"], "勇者 1");
}

#[test]
fn names_stay_text_wherever_they_are_printed_or_saved() {
    const NAME: &str = "\u{1b}[31m\u{9b}2J\u{7f}\u{202e}\"]\\ '''\n\t=骨";
    let is_plain = |Printed { stdout, stderr }: &Printed| {
        !format!("{stdout}{stderr}")
            .contains(|letter: char| letter != '\n' && letter.is_control() || letter == '\u{202e}')
    };
    let shell = Shell::new();
    shell.write_biped("hero.gltf", 1.0);
    let mut gltf = shell.json("hero.gltf");
    gltf["nodes"][0]["name"] = NAME.into();
    shell.write("hero.gltf", gltf.to_string());

    let printed = shell.run("inspect hero.gltf");
    assert!(
        is_plain(&printed) && printed.stdout.lines().any(|line| line.starts_with("pelvis") && line.ends_with('骨'))
    );
    let printed = shell.run("inspect hero.gltf --json");
    assert!(is_plain(&printed));
    assert_eq!(serde_json::from_str::<serde_json::Value>(&printed.stdout).unwrap()["pelvis"], NAME);

    let mut settings = surefoot::Settings::default();
    settings.set("rig.pelvis", NAME).unwrap();
    shell.write("hero.toml", settings.to_toml());
    shell.run("clips hero.gltf --config hero.toml -o out.glb");
    assert_eq!(shell.glb("out.glb")["nodes"][0]["name"], NAME);

    settings.set("rig.pelvis", format!("{NAME}s")).unwrap();
    shell.write("hero.toml", settings.to_toml());
    let printed = shell.exits(1, &["inspect", "hero.gltf", "--config", "hero.toml"]);
    assert!(is_plain(&printed) && printed.stderr.lines().count() == 1 && printed.stderr.contains('骨'));
}
