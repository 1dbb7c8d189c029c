//! What a bake says when it repairs, doubts or leaves out what it was given.

use crate::shell::{Shell, touchdowns};

const STEPS: &str = include_str!("../../../surefoot-io/tests/samples/bvh/steps.bvh");

#[test]
fn a_level_in_centimetres_with_z_up_is_said_to_be_and_the_flags_put_it_right() {
    let shell = Shell::new();
    let floor = "v -500 -500 30\nv 500 -500 30\nv 500 500 30\nv -500 500 30\nf 1 2 3 4\n";
    shell.write("level.obj", format!("{floor}v -500 500 330\nv 500 500 330\nf 4 3 6 5\n"));
    let bake = "bake mannequin --terrain level.obj --route walk.csv -o out.glb --report report.json";
    for flag in ["--terrain-up z", "--terrain-scale 0.01"] {
        shell.write("far.csv", "t,x,z\n0,900,0\n1,901,0\n");
        shell.refuses("bake mannequin --terrain level.obj --route far.csv -o out.glb", flag);
    }
    assert!(shell.run(&format!("{bake} --terrain-up z")).stderr.contains("looks to be in centimetres"));
    assert_eq!(shell.run(&format!("{bake} --terrain-up Z --terrain-scale 0.01")).stderr, "");
    let landed = touchdowns(&shell.json("report.json"));
    assert!(landed.len() > 3 && landed.iter().all(|place| (place[1] - 0.3).abs() < 0.001), "{landed:?}");
    shell.refuses("bake mannequin --terrain stairs --terrain-scale 2 -o no.glb", "are for a file");
}

#[test]
fn a_clip_that_is_given_and_not_used_is_named_and_so_is_a_fall_back_to_the_gait() {
    let shell = Shell::new();
    shell.write("swim.bvh", STEPS);
    let said = |flags: &str| shell.run(&format!("bake mannequin --route walk.csv -o out.glb {flags}")).stderr;
    let fallen_back = said("--animations swim.bvh");
    assert!(fallen_back.contains("so the procedural gait is used"), "{fallen_back}");
    assert!(fallen_back.contains("clip \"swim\": not used: named for something other"), "{fallen_back}");
    assert!(said("--animations swim.bvh --drive procedural").contains("\"swim\": not used: --drive procedural"));
    assert!(!said("").contains("procedural gait") && !said("--clip Idle").contains("not used"));
}

#[test]
fn a_name_that_is_too_long_is_refused_before_any_output_is_replaced() {
    let shell = Shell::new();
    shell.write("out.glb", "kept");
    shell.refuses(
        &format!("bake mannequin --route walk.csv -o out.glb --report {}.json", "r".repeat(300)),
        "cannot be written",
    );
}
