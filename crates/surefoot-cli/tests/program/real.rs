//! Characters and levels that other people made.

use serde_json::Value;
use surefoot::Ground;
use surefoot::ground::Probe;

use crate::shell::{Shell, number, touchdowns};

const UAL: &str = "characters/ual/ual.gltf";

fn data(name: &str) -> String {
    format!("{}/../../../shared/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn bake(shell: &Shell, character: &str, flags: &[&str]) -> Value {
    shell.exits(0, &[&["bake", &data(character), "-o", "out.glb", "--report", "report.json"], flags].concat());
    shell.json("report.json")
}

#[test]
#[ignore = "needs ../shared"]
fn a_person_climbs_a_dungeon_staircase_under_its_ceiling() {
    // 25 treads of 20 by 40 cm, from a floor at 10 m to one at 15 m. They suit a person as they are.
    let (shell, dungeon) = (Shell::new(), data("levels/dungeon.obj"));
    shell.write("climb.csv", "t,x,z\n0,20,-53\n0.5,20,-53\n16.5,20,-66\n18,20,-66\n");
    let report = bake(&shell, UAL, &["--terrain", &dungeon, "--route", "climb.csv"]);

    let landings = touchdowns(&report);
    let heights: Vec<f64> = landings.iter().map(|place| place[1]).collect();
    assert!((heights[0] - 10.0).abs() < 0.02 && (heights.last().unwrap() - 15.0).abs() < 0.02, "{heights:?}");
    assert!(heights.windows(2).all(|pair| (-0.02..0.45).contains(&(pair[1] - pair[0]))), "{heights:?}");
    let ground = surefoot_io::read_terrain(&dungeon).unwrap().value.ground().unwrap();
    let is_roofed = |&[x, y, z]: &[f64; 3]| ground.cast(&Probe::ray([x, y + 2.0, z], [0.0, 1.0, 0.0], 6.0)).is_some();
    assert!(landings.iter().all(is_roofed));
    assert!(number(&report["sink_cm"]) < 2.0, "it sinks {} cm at {} s", report["sink_cm"], report["sink_time"]);
}

#[test]
#[ignore = "needs ../shared"]
fn every_level_can_be_walked_with_no_route() {
    let shell = Shell::new();
    for level in ["dungeon", "nav_test", "undulating"] {
        let report = bake(&shell, UAL, &["--terrain", &data(&format!("levels/{level}.obj"))]);
        assert!(touchdowns(&report).len() >= 8 && number(&report["sink_cm"]) < 4.0, "{level}: {}", report["sink_cm"]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_character_walks_the_built_in_course_or_gets_one_message() {
    let mut walked = Vec::new();
    for folder in ["characters", "characters/ual", "format", "format/skin", "format/kenney_mini"] {
        for path in std::fs::read_dir(data(folder)).expect("../shared is missing").map(|entry| entry.unwrap().path()) {
            if !path.extension().is_some_and(|ending| ["glb", "gltf", "vrm"].iter().any(|known| ending == *known)) {
                continue;
            }
            let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_surefoot"));
            let shell = Shell::new();
            let output =
                command.arg("bake").arg(&path).args(["--fps", "20", "-o"]).arg(shell.path("out.glb")).output().unwrap();
            let stderr = String::from_utf8_lossy(&output.stderr);
            match output.status.code() {
                Some(0) => walked.push(path.file_stem().unwrap().to_owned()),
                code => assert!(code == Some(1) && stderr.lines().count() == 1, "{path:?}: {stderr}"),
            }
        }
    }
    for name in [
        "ual",
        "cesium_man",
        "kaykit_knight",
        "m2m_human",
        "mannequiny",
        "robot_expressive",
        "vrm0_voxel",
        "vrm1_skeleton",
    ] {
        assert!(walked.iter().any(|each| each == name), "{name} did not walk");
    }
}
