use serde_json::{Value, json};
use surefoot_scenes::sample::{ADDED_FILE, Sample};

use crate::shell::{Shell, number};

fn inspect(shell: &Shell, args: &str) -> Value {
    serde_json::from_str(&shell.run(&format!("inspect {args} --json")).stdout).unwrap()
}

#[test]
fn the_mannequin_has_two_legs_with_measured_soles() {
    let found = inspect(&Shell::new(), "mannequin");
    let legs = found["legs"].as_array().unwrap();
    assert_eq!(legs.iter().map(|leg| &leg["side"]).collect::<Vec<_>>(), ["left", "right"]);
    for sole in legs.iter().map(|leg| &leg["sole"]) {
        assert!(sole["from_mesh"] == true && (0.2..0.32).contains(&number(&sole["length"])), "{sole}");
        assert!(number(&sole["heel"][1]).abs() < 0.02 && number(&sole["tip"][2]) > number(&sole["heel"][2]), "{sole}");
    }
    assert!((1.6..1.9).contains(&number(&found["height"])));
}

#[test]
fn a_file_is_described_in_its_own_names_units_and_facing() {
    let shell = Shell::new();
    shell.write_biped("hero.gltf", 100.0);
    let found = inspect(&shell, "hero.gltf");
    assert_eq!(found["legs"][0]["joints"], json!(["thigh.L", "shin.L", "foot.L"]));
    assert!((number(&found["leg_length"]) - 85.0).abs() < 0.1 && number(&found["forward"][2]) < -0.99);
    let text = shell.run("inspect hero.gltf").stdout;
    for part in ["-Z, with +Y up", "thigh.R > shin.R > foot.R, ball toe.R", "guessed from the joints", "clips      0"] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn settings_decide_what_is_found() {
    let shell = Shell::new();
    shell.write("still.toml", "[rig]\narms = []\n");
    let arms = |args| inspect(&shell, args)["arms"].as_array().unwrap().len();
    assert_eq!([arms("mannequin"), arms("mannequin --config still.toml")], [2, 0]);
}

#[test]
fn terminal_codes_in_names_are_printed_as_text() {
    let shell = Shell::new();
    shell.write_biped("hero.gltf", 1.0);
    let mut hero = shell.json("hero.gltf");
    hero["nodes"][0]["name"] = "hips\u{1b}[2J".into();
    shell.write("hero.gltf", hero.to_string());
    assert!(shell.run("inspect hero.gltf").stdout.contains(r"hips\u{1b}[2J"));
}

#[test]
fn the_sample_has_the_roles_of_every_host() {
    let (shell, sample) = (Shell::new(), Sample::new());
    for (name, animations) in [("hero", &sample.own), (ADDED_FILE, &sample.added)] {
        shell.write(
            &format!("{name}.glb"),
            surefoot_io::encode_animations(&sample.body.clone().into(), animations).unwrap(),
        );
    }
    let found = inspect(&shell, &format!("hero.glb --animations {ADDED_FILE}.glb"));
    let words = |clip: &Value| format!("{}: {}", clip["name"].as_str().unwrap(), clip["role"].as_str().unwrap());
    assert_eq!(found["clips"].as_array().unwrap().iter().map(words).collect::<Vec<_>>(), sample.outcome(true).roles);
}
