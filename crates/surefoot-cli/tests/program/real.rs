//! Characters and levels that other people made.

use serde_json::Value;
use surefoot::Ground;
use surefoot::ground::Probe;

use crate::shell::{Shell, number, touchdowns};

const UAL: &str = "characters/ual/ual.gltf";
const DUNGEON: &str = "levels/dungeon.obj";
const STRAIGHT: &str = "t,x,z\n0,20,-53\n0.5,20,-53\n16.5,20,-66\n18,20,-66\n";

pub fn data(name: &str) -> String {
    format!("{}/../../../shared/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn bake(shell: &Shell, character: &str, flags: &[&str]) -> Value {
    shell.exits(0, &[&["bake", &data(character), "-o", "out.glb", "--report", "report.json"], flags].concat());
    shell.json("report.json")
}

/// Walks a person up `route`, which has no `y`, and checks that every footfall is under a roof and that they rise from
/// `bottom` to `top`. Gives their heights. The dungeon's risers are 20 cm, so it suits a person as it is.
fn climb(shell: &Shell, level: &str, route: &str, [bottom, top]: [f64; 2]) -> Vec<f64> {
    shell.write("climb.csv", route);
    let report = bake(shell, UAL, &["--terrain", level, "--route", "climb.csv"]);
    let landings = touchdowns(&report);
    let heights: Vec<f64> = landings.iter().map(|place| place[1]).collect();
    assert!((heights[0] - bottom).abs() < 0.02 && (heights.last().unwrap() - top).abs() < 0.02, "{heights:?}");
    assert!(heights.windows(2).all(|pair| (-0.05..0.45).contains(&(pair[1] - pair[0]))), "{heights:?}");
    let ground = surefoot_io::read_terrain(shell.path(level)).unwrap().value.ground().unwrap();
    let is_roofed = |&[x, y, z]: &[f64; 3]| ground.cast(&Probe::ray([x, y + 2.0, z], [0.0, 1.0, 0.0], 6.0)).is_some();
    assert!(landings.iter().all(is_roofed));
    assert!(number(&report["sink_cm"]) < 1.0, "it sinks {} cm at {} s", report["sink_cm"], report["sink_time"]);
    heights
}

#[test]
#[ignore = "needs ../shared"]
fn a_person_climbs_the_straight_staircase_of_a_dungeon_under_its_ceiling() {
    // A collision ramp lies over these treads, so this is a slope with stairs just beneath it.
    climb(&Shell::new(), &data(DUNGEON), STRAIGHT, [10.0, 15.0]);
}

#[test]
#[ignore = "needs ../shared"]
fn without_the_collision_ramp_every_foot_lands_on_a_tread() {
    let (shell, level) = (Shell::new(), surefoot_io::read_terrain(data(DUNGEON)).unwrap().value);
    let is_ramp = |corners: &[[f64; 3]; 3]| {
        let [a, b, c] = corners.map(glam::DVec3::from);
        (b - a).cross(c - a).normalize().distance(glam::DVec3::new(0.0, 2.0, 1.0).normalize()) < 0.1
    };
    let face = |corners: [[f64; 3]; 3]| corners.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat() + "f -3 -2 -1\n";
    shell.write("bare.obj", level.corners().filter(|corners| !is_ramp(corners)).map(face).collect::<String>());
    let heights = climb(&shell, "bare.obj", STRAIGHT, [10.0, 15.0]);
    assert!(heights.iter().all(|height| (height - (height / 0.2).round() * 0.2).abs() < 0.01), "{heights:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn a_person_climbs_the_winding_staircase_whose_treads_poke_through_their_ramp() {
    let rows = (0..=36).map(|row| {
        let (sin, cos) = (f64::from(row) * 5.0).to_radians().sin_cos();
        format!("{},{},{}\n", 1.2 + 1.1 * f64::from(row), -11.0 - 9.5 * sin, -10.5 + 10.0 * cos)
    });
    // It starts just inside a closed portcullis.
    let route = format!("t,x,z\n0,-9.9,-0.5\n{}44,-8,-20.5\n45.5,-8,-20.5\n", rows.collect::<String>());
    climb(&Shell::new(), &data(DUNGEON), &route, [0.0, 10.0]);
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
