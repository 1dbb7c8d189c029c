//! Clips from another rig, and captured takes.

use std::fmt::Write;
use std::sync::LazyLock;

use glam::{EulerRot, Quat, Vec3};
use serde_json::Value;
use surefoot::studio::{self, Generated};
use surefoot::{Rig, Settings, Skeleton};
use surefoot_scenes::bodies;

use crate::real::data;
use crate::shell::{Shell, number, touchdowns};

const RATE: f32 = 30.0;
const SECONDS: f32 = 5.4;
/// The most centimetres that a clip's feet may sink, and slide in each step of a walk.
const MOST_SINK: f64 = 1.0;
const MOST_SLIDE: f64 = 1.5;

static WALK: LazyLock<Generated> = LazyLock::new(|| {
    let body = bodies::mannequin();
    let rig = Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap();
    let set = studio::generate(&rig, &Settings::default(), 1.0).unwrap();
    set.into_iter().find(|made| made.animation.name() == "Walk_Forward").unwrap()
});

/// The mannequin's walk as a stage would capture it: off centre, in centimetres, and with joints that are numbered.
#[derive(Clone, Copy, Default)]
struct Take {
    heading: f32,
    /// Radians a second.
    turning: f32,
    /// The share by which the hips outrun the feet.
    skid: f32,
}

impl Take {
    fn yaw(&self, seconds: f32) -> f32 {
        self.heading + self.turning * seconds
    }

    fn place(&self, frame: usize) -> Vec3 {
        let velocity = Vec3::from(WALK.ground_velocity) * (1.0 + self.skid);
        let steps = (0..frame).map(|frame| Quat::from_rotation_y(self.yaw(frame as f32 / RATE)) * velocity / RATE);
        Vec3::new(3.0, 0.0, -2.0) + steps.sum::<Vec3>()
    }

    fn bvh(&self) -> String {
        let (walk, frames) = (&WALK.animation, (SECONDS * RATE).round() as usize + 1);
        let (skeleton, mut order, mut text) = (walk.skeleton(), Vec::new(), "HIERARCHY\n".to_owned());
        describe(skeleton, skeleton.find("pelvis").unwrap(), &mut order, &mut text);
        writeln!(text, "MOTION\nFrames: {frames}\nFrame Time: {}", 1.0 / RATE).unwrap();
        let mut pose = skeleton.rest_pose();
        for frame in 0..frames {
            let seconds = frame as f32 / RATE;
            walk.sample((seconds + 0.3) % walk.duration(), &mut pose);
            let mut turn = Quat::from_rotation_y(self.yaw(seconds));
            let hips = (self.place(frame) + turn * Vec3::from(pose.model_position(order[0]))) * 100.0;
            write!(text, "{} {} {}", hips.x, hips.y, hips.z).unwrap();
            for &joint in &order {
                let local = std::mem::take(&mut turn) * Quat::from_array(pose.local(joint).rotation);
                let [y, x, z] = <[f32; 3]>::from(local.to_euler(EulerRot::YXZ)).map(f32::to_degrees);
                write!(text, " {y:.3} {x:.3} {z:.3}").unwrap();
            }
            text.push('\n');
        }
        text
    }
}

fn describe(skeleton: &Skeleton, joint: usize, order: &mut Vec<usize>, text: &mut String) {
    let (kind, moves) = if order.is_empty() { ("ROOT", "6 Xposition Yposition Zposition") } else { ("JOINT", "3") };
    let [x, y, z] = skeleton.joints()[joint].rest.translation.map(|metres| metres * 100.0);
    writeln!(text, "{kind} j{joint}\n{{\nOFFSET {x} {y} {z}\nCHANNELS {moves} Yrotation Xrotation Zrotation").unwrap();
    order.push(joint);
    for (child, _) in skeleton.joints().iter().enumerate().filter(|(_, each)| each.parent == Some(joint)) {
        describe(skeleton, child, order, text);
    }
    text.push_str("}\n");
}

fn with_take(take: Take) -> Shell {
    let shell = Shell::new();
    shell.write("take.bvh", take.bvh());
    shell.write_biped("hero.gltf", 1.0);
    shell
}

fn bake(shell: &Shell, args: &str) -> Value {
    shell.run(&format!("bake {args} -o out.glb --report report.json"));
    shell.json("report.json")
}

#[track_caller]
fn assert_planted(report: &Value, most_slide: f64, label: &str) {
    let [slide, sink, steps] = ["slide_cm", "sink_cm", "steps"].map(|key| number(&report[key]));
    assert!(slide < most_slide && sink < MOST_SINK && steps >= 3.0, "{label}: {slide} and {sink} cm in {steps} steps");
}

#[test]
fn a_long_take_of_another_rig_is_the_walk_of_the_graph_whichever_way_it_heads() {
    for heading in [0.0, 2.2, -3.0] {
        let shell = with_take(Take { heading, ..Take::default() });
        let printed = shell.run("inspect hero.gltf --animations take.bvh --json");
        let clip = &serde_json::from_str::<Value>(&printed.stdout).unwrap()["clips"][0];
        assert!(clip["role"] == "walk" && printed.stderr.contains("retargeted"), "{heading}: {clip}");
        let report = bake(&shell, "hero.gltf --animations take.bvh --drive clips --terrain stairs");
        assert_planted(&report, MOST_SLIDE, &format!("heading {heading}"));
    }
}

#[test]
fn a_replay_with_no_route_goes_once_where_its_take_went() {
    let take = Take { heading: 2.2, turning: 0.3, ..Take::default() };
    let shell = with_take(take);
    for character in ["take.bvh", "mannequin --animations take.bvh"] {
        let report = bake(&shell, &format!("{character} --drive replay"));
        assert!((number(&report["seconds"]) - f64::from(SECONDS)).abs() < 0.001, "{character}");
        let baked = surefoot_io::read_character(shell.path("out.glb")).unwrap().value;
        let skeleton = &baked.body().skeleton;
        let pelvis = Rig::builder(skeleton).build().unwrap().anatomy().pelvis;
        let hips = |frame: usize| {
            let mut pose = skeleton.rest_pose();
            baked.animations()[0].sample(frame as f32 / RATE, &mut pose);
            Vec3::from(pose.model_position(pelvis)).with_y(0.0)
        };
        // Two chords of the arc, and the way that it bends between them.
        let shape = |[a, b, c]: [Vec3; 3]| Vec3::new(a.distance(b), b.distance(c), (b - a).cross(c - b).y / 10.0);
        let (own, wanted) = (shape([0, 80, 160].map(hips)), shape([0, 80, 160].map(|frame| take.place(frame))));
        assert!(own.distance(wanted) < 0.1 && hips(0).length() < 0.1, "{character}: {own} for {wanted}");
    }
}

#[test]
fn a_replayed_take_is_cleaned_of_its_slide_and_can_be_put_on_new_ground() {
    let shell = with_take(Take { heading: -1.0, skid: 0.06, ..Take::default() });
    let raw = bake(&shell, "take.bvh --drive replay --feet off");
    assert!(number(&raw["slide_cm"]) > 2.0 * MOST_SLIDE, "{}", raw["slide_cm"]);
    assert_planted(&bake(&shell, "take.bvh --drive replay"), MOST_SLIDE, "on a floor");

    let climbed = bake(&shell, "take.bvh --drive replay --terrain stairs");
    assert_planted(&climbed, MOST_SLIDE, "on stairs");
    assert!(touchdowns(&climbed).iter().any(|place| place[1] > 0.5) && climbed["seconds"] == raw["seconds"]);
}

#[test]
fn clips_whose_joints_differ_only_by_a_prefix_are_matched_by_name() {
    let shell = Shell::new();
    shell.write_biped("hero.gltf", 1.0);
    let prefixed = |prefix: &str| {
        let mut hero = shell.json("hero.gltf");
        for node in hero["nodes"].as_array_mut().unwrap() {
            node["name"] = format!("{prefix}{}", node["name"].as_str().unwrap()).into();
        }
        shell.write("prefixed.gltf", hero.to_string());
    };
    prefixed("mixamorig:");
    shell.run("clips prefixed.gltf -o set.glb");
    let wanted = bake(&shell, "set.glb --clip Walk_Forward --terrain flat");
    for prefix in ["mixamorig1:", "mixamorig_", ""] {
        prefixed(prefix);
        assert!(!shell.run("inspect prefixed.gltf --animations set.glb").stderr.contains("retargeted"), "{prefix}");
        assert_eq!(bake(&shell, "prefixed.gltf --animations set.glb --clip Walk_Forward --terrain flat"), wanted);
    }
}

#[test]
fn a_take_for_another_number_of_legs_is_refused_with_the_cause() {
    let cause = "take.bvh: clips for a body with 2 legs cannot be put on one with 4";
    with_take(Take::default()).refuses("bake dog --animations take.bvh -o out.glb", cause);
}

#[test]
#[ignore = "needs ../shared"]
fn other_people_s_walks_keep_their_feet_planted_on_other_people_s_rigs() {
    let ual = data("characters/ual/ual.gltf");
    let mut pairs = vec![
        (data("characters/m2m_human.glb"), ual.clone(), "Walk_Loop"),
        (data("format/fbx/ozz_arnaud.fbx"), data("format/fbx/ozz_jog.fbx"), "jog"),
    ];
    for character in [ual, data("characters/vrm0_voxel.vrm"), "mannequin".to_owned()] {
        let takes = ["accad_walk", "cmu_02_01_walk"];
        pairs.extend(takes.map(|take| (character.clone(), data(&format!("mocap/{take}.bvh")), take)));
    }
    let shell = Shell::new();
    for (character, animations, clip) in pairs {
        let replay = ["--clip", clip];
        for drive in [&replay, &["--terrain", "stairs"]] {
            let args = ["bake", &character, "--animations", &animations, "-o", "out.glb", "--report", "report.json"];
            shell.exits(0, &[&args[..], drive].concat());
            // The gait lab allows a run twice the slide.
            let most_slide = if clip == "jog" && drive == &replay { 2.0 * MOST_SLIDE } else { MOST_SLIDE };
            assert_planted(&shell.json("report.json"), most_slide, &format!("{clip} on {character} with {drive:?}"));
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn correcting_a_clean_take_keeps_its_slide_within_a_few_millimetres() {
    let shell = Shell::new();
    for take in ["accad_run_stop", "accad_run", "accad_walk_back", "accad_walk_turn_around", "cmu_02_01_walk"] {
        let animations = data(&format!("mocap/{take}.bvh"));
        let [carried, corrected] = ["off", "full"].map(|feet| {
            let replay = ["bake", "mannequin", "--animations", &animations, "--clip", take, "--terrain", "flat"];
            shell.exits(0, &[&replay[..], &["--feet", feet, "-o", "out.glb", "--report", "report.json"]].concat());
            number(&shell.json("report.json")["slide_cm"])
        });
        assert!(corrected < carried + 0.3, "{take}: from {carried} to {corrected} cm a step");
    }
}
