//! Blend spaces, directions, layers and additive layers.

use super::kit::*;
use crate::clip::Clip;
use crate::graph::*;

const WAYS: [(f32, &str); 4] = [(0.0, "front"), (90.0, "right"), (180.0, "back"), (-90.0, "left")];

fn poses() -> Vec<Clip> {
    ["still", "front", "right", "back", "left"].iter().zip(0..).map(|(name, i)| held(name, 0.2 * i as f32)).collect()
}

fn directions(ways: &[(f32, &str)]) -> Stage {
    Stage::new(&poses(), &only(ways.iter().fold(Directions::new(), |node, way| node.point(way.0, way.1))))
}

#[test]
fn a_line_blends_its_neighbours_holds_its_ends_and_smooths_a_jump() {
    let line = BlendSpace::along("x").point([3.0], "right").point([0.0], "still").point([1.0], "front");
    let mut stage = Stage::new(&poses(), &only(line));
    for (x, angle) in [(-5.0, 0.0), (0.5, 0.1), (1.0, 0.2), (2.5, 0.35), (1e30, 0.4)] {
        assert_near(stage.set("x", x).run(1.0).angle("spine"), angle, 1e-3);
    }
    let angles = stage.set("x", 0.0).record(1.0, |stage| stage.angle("spine"));
    assert!(angles[0] > 0.35 && largest_step(&angles) < 0.09 && stage.player.sources(0).count() == 1);
}

#[test]
fn direction_by_speed_wraps_at_the_back_and_has_one_idle_for_every_direction() {
    let space = BlendSpace::over("x", "y").wrap(true).smoothing(0.0).point([0.0, 0.0], "still");
    let mut stage = Stage::new(&poses(), &only(WAYS.iter().fold(space, |space, way| space.point([way.0, 2.0], way.1))));
    let mut weight = |x: f32, y: f32, clip: &str| stage.set("x", x).set("y", y).step(DT).weight(clip);
    for (x, y, clip, wanted) in [
        (170.0, 0.0, "still", 1.0),
        (90.0, 2.0, "right", 1.0),
        (90.0, 1.0, "right", 0.5),
        (-135.0, 9.0, "left", 0.5),
        (-179.0, 2.0, "back", 0.989),
        (179.0, 2.0, "back", 0.989),
    ] {
        assert_near(weight(x, y, clip), wanted, 1e-3);
    }
    let round: Vec<_> = (-400..400).map(|x| weight(x as f32, 1.5, "back")).collect();
    assert!(largest_step(&round) < 0.02);
}

#[test]
fn scattered_points_each_play_alone_at_their_place_and_blend_without_jumps() {
    let points = [([0.0, 0.0], "still"), ([0.1, 1.4], "front"), ([1.1, 0.2], "right"), ([-0.9, -0.1], "left")];
    let space = points.iter().fold(BlendSpace::over("x", "y").smoothing(0.0), |space, at| space.point(at.0, at.1));
    let mut stage = Stage::new(&poses(), &only(space));
    for ([x, y], clip) in points {
        assert_near(stage.set("x", x).set("y", y).step(DT).weight(clip), 1.0, 1e-5);
    }
    let spiral = (0..2000).map(|i| (i as f32 * 0.001, (i as f32 * 0.01).sin_cos()));
    let angles: Vec<_> =
        spiral.map(|(r, (x, y))| stage.set("x", r * x).set("y", r * y).step(DT).angle("head")).collect();
    assert!(largest_step(&angles) < 0.03);
}

#[test]
fn a_heading_that_flickers_on_a_border_changes_the_choice_at_most_once() {
    let two = [WAYS[0], WAYS[2]];
    for (ways, flicker) in
        [(&WAYS[..], [179.0, -179.0]), (&WAYS, [44.0, 46.0]), (&two, [179.0, -179.0]), (&two, [119.0, 121.0])]
    {
        let mut stage = directions(ways);
        stage.go(moving(1.0, 0.0)).run(0.5);
        let mut changes = 0;
        let mut flick = |frame: usize| {
            changes += usize::from(stage.go(moving(1.0, flicker[frame % 2])).step(DT).player.switched());
            stage.angle("spine")
        };
        let angles: Vec<_> = (0..120).map(&mut flick).collect();
        assert!(changes <= 1 && largest_step(&angles[60..]) < 0.002, "{flicker:?}");
        assert!(flicker[0] < 90.0 || stage.weight("back") > 0.98, "{flicker:?}");
    }
}

#[test]
fn far_neighbours_are_chosen_between_and_forward_is_kept_to_120_degrees() {
    let mut stage = directions(&[WAYS[0], WAYS[2]]);
    for side in [1.0, -1.0] {
        for (degrees, clip) in [(0.0, "front"), (118.0, "front"), (122.0, "back"), (102.0, "back"), (98.0, "front")] {
            assert_eq!(stage.go(moving(1.0, side * degrees)).step(DT).weight(clip), 1.0, "{degrees}");
        }
    }
    assert_eq!(stage.go(moving(1.0, 180.0)).step(DT).go(moving(0.0, 0.0)).run(1.0).clip(), "back");
    assert_near(directions(&WAYS).go(moving(1.0, -30.0)).step(DT).weight("left"), 1.0 / 3.0, 1e-4);
}

#[test]
fn a_layer_covers_only_its_mask() {
    let soft = [("upper_body", 0.5), ("neck", 1.0), ("arm_l", 0.0)];
    let masks =
        [("upper_body", [1.0, 1.0, 1.0, 0.0]), ("left_arm", [0.0, 0.0, 1.0, 0.0]), ("leg_0", [0.0, 0.0, 0.0, 1.0])];
    for (mask, covers) in masks.into_iter().chain([("chest", [0.0, 1.0, 1.0, 0.0]), ("soft", [0.5, 1.0, 0.0, 0.0])]) {
        let mut stage = Stage::new(&poses(), &only(Layer::new("front", "left", mask)).mask("soft", soft));
        for (name, cover) in ["spine", "head", "arm_l", "shin_l"].into_iter().zip(covers) {
            assert_near(stage.step(DT).angle(name), 0.2 + 0.6 * cover, 1e-4);
        }
        assert_eq!(stage.weight("left"), covers[3]);
    }
}

#[test]
fn a_node_that_is_used_twice_advances_once_and_sounds_its_events_once() {
    let sweep = bending("sweep", 1.0, &["spine", "arm_l", "shin_l"], [0.0, 1.0], |clip| clip.event("tick", 0.25));
    let description = (only(Layer::new("base", "armed", "upper_body")).node("base", Play::new("sweep")))
        .node("armed", Layer::new("base", "aim", "left_arm"));
    let aim = bending("aim", 1.0, &["arm_l"], [-1.0; 2], |clip| clip.event("click", 0.1));
    let mut stage = Stage::new(&[sweep, aim], &description);
    assert_eq!(stage.record(0.5, |stage| stage.events()).concat(), ["click", "tick"]);
    for (name, angle) in [("shin_l", 0.5), ("spine", 0.5), ("arm_l", -1.0)] {
        assert_near(stage.angle(name), angle, 1e-3);
    }
}

#[test]
fn a_layer_eases_in_by_its_parameter() {
    let mut stage = Stage::new(&poses(), &only(Layer::new("still", "left", "head").weight_from("on").smoothing(0.1)));
    let angles = stage.step(DT).turn(true).record(1.0, |stage| stage.angle("head"));
    assert!(angles[0] < 0.05 && largest_step(&angles) < 0.11);
    assert_near(angles[59], 0.8, 1e-5);
}

#[test]
fn an_additive_layer_adds_the_change_from_its_reference() {
    let mut clips = poses();
    clips.push(bending("nod", 1.0, &["head", "spine"], [0.3, 0.7], |clip| clip));
    let mut own = Stage::new(&clips, &only(Additive::new("right", "nod").mask("neck").weight(0.5)));
    assert_near(own.run(1.0).angle("head"), 0.4 + 0.5 * 0.4, 1e-3);
    assert_near(own.angle("spine"), 0.4, 1e-5);
    assert_eq!(own.weight("right"), 1.0);

    let aim = BlendSpace::along("x").point([-1.0], "still").point([0.0], "right").point([1.0], "left");
    let mut aiming = Stage::new(&clips, &only(Additive::new("right", "aim").reference("right")).node("aim", aim));
    for (x, angle) in [(0.0, 0.4), (-0.5, 0.2), (1.0, 0.8)] {
        assert_near(aiming.set("x", x).run(1.0).angle("spine"), angle, 1e-3);
    }
}
