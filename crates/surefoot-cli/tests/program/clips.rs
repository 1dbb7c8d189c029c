//! `surefoot clips`, and clips from other files.

use serde_json::Value;

use crate::real::data;
use crate::shell::{Shell, number};

fn clips(shell: &Shell, args: &[&str]) -> (Vec<Value>, f64) {
    let found: Value = serde_json::from_str(&shell.exits(0, &[&["inspect", "--json"], args].concat()).stdout).unwrap();
    (found["clips"].as_array().unwrap().clone(), number(&found["leg_length"]))
}

#[test]
fn a_set_made_for_one_file_can_be_brought_to_it_but_not_to_a_dog() {
    let shell = Shell::new();
    shell.write_biped("hero.gltf", 100.0);
    assert!(shell.run("clips hero.gltf -o set.glb").stderr.contains("timed as a person"));
    let (clips, _) = clips(&shell, &["hero.gltf", "--animations", "set.glb"]);
    let walk = clips.iter().find(|clip| clip["name"] == "Walk_Forward").unwrap();
    assert!(clips.len() == 14 && (number(&walk["speed"]) - 130.0).abs() < 3.0, "{walk}");
    shell.refuses("inspect dog --animations set.glb", "with 2 legs cannot be put on one with 4");
    shell.refuses("inspect mannequin --animations hero.gltf", "has no animation");
}

#[test]
#[ignore = "needs ../shared"]
fn real_gaits_are_found_to_loop_at_their_speed_and_direction() {
    // Speeds are for a leg of 0.85 m, and span what the feet do while they are down.
    let gaits = [
        ("ual/ual.gltf", "Walk_Loop", 1.04..1.16, 0),
        ("cesium_man.glb", "", 1.1..1.7, 0),
        ("m2m_horse.glb", "Walk", 1.2..1.5, 0),
        ("fox.glb", "Run", 3.0..6.0, 0),
        ("robot_expressive.glb", "Walking", 1.8..2.8, 0),
        ("kaykit_knight.glb", "Running_Strafe_Right", 8.0..12.0, 60),
    ];
    for (file, name, speeds, direction) in gaits {
        let (clips, leg) = clips(&Shell::new(), &[&data(&format!("characters/{file}"))]);
        let clip = clips.iter().find(|clip| clip["name"] == name).unwrap();
        assert!(clip["looping"] == true && speeds.contains(&(number(&clip["speed"]) * 0.85 / leg)), "{file}: {clip}");
        assert!((number(&clip["direction"]) - f64::from(direction)).abs() < 5.0, "{file}: {clip}");
    }
}
