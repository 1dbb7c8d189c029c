//! Roles that a description gives to clips by name.

use glam::Vec3;

use super::kit::*;
use super::standard::{flying, set, states, whole_jump};
use crate::clip::Clip;
use crate::graph::*;
use crate::motion::Locomotion;

fn bobbing(name: &str, depth: f32) -> Clip {
    let hips = |share: f32| Vec3::Y * (0.9 - 4.0 * depth * share * (1.0 - share));
    Clip::builder(&RIG, &stepping(name, 1.0, |share| (hips(share), [Vec3::ZERO; 2]))).looping(true).build().unwrap()
}

/// The fall is calmer than the idle, and the sprint is slow enough for a run.
fn french() -> Vec<Clip> {
    vec![
        bobbing("Chute", 0.01),
        bobbing("Attente", 0.03),
        whole_jump("Saut"),
        whole_jump("Réception"),
        WALK.clip("Boiterie"),
        WALK.clip("Marche"),
        WALK.toward(180.0).clip("Recul"),
        RUN.clip("Course"),
        Gait { speed: 5.0, seconds: 0.5, duty: 0.25, ..RUN }.clip("Ruée"),
    ]
}

fn jumping() -> Description {
    Description::standard().role(Role::Jump, ["Saut"]).role(Role::Fall, ["Chute"]).role(Role::Land, ["#3"])
}

#[test]
fn clips_of_any_name_jump_fall_and_land_and_the_rest_are_still_found() {
    let still = Locomotion::default();
    let jump = [flying(3.0), flying(-3.0), still, still];
    let mut unaided = Stage::new(&french(), &Description::standard());
    assert_eq!((states(unaided.step(DT), &jump), unaided.clip()), ("stand".into(), "Chute".into()));

    let mut stage = Stage::new(&french(), &jumping());
    assert_eq!(stage.step(DT).clip(), "Attente");
    assert_eq!(states(&mut stage.clone(), &jump), "jump fall land stand");
    for (motion, clip) in jump.into_iter().zip(["Saut", "Chute", "Réception"]) {
        assert_eq!(stage.go(motion).run(0.1).clip(), clip);
    }
    assert_eq!(stage.go(moving(3.0, 0.0)).run(1.0).clip(), "Course");
}

#[test]
fn stated_gaits_replace_those_that_were_found() {
    let sprinting = Locomotion { is_sprinting: true, ..moving(3.0, 0.0) };
    let played = |description: &Description| {
        let mut stage = Stage::new(&french(), description);
        [moving(1.0, 0.0), moving(1.0, 180.0), moving(3.0, 0.0), sprinting].map(|each| stage.go(each).run(1.0).clip())
    };
    assert_eq!(played(&jumping()), ["Boiterie", "Recul", "Course", "Course"]);
    let stated = jumping().role(Role::Walk, ["Marche", "Recul"]).role(Role::Sprint, ["Ruée"]);
    assert_eq!(played(&stated), ["Marche", "Recul", "Course", "Ruée"]);
}

#[test]
fn a_stated_role_overrules_an_english_name_or_is_left_empty() {
    let description = Description::standard().role(Role::Idle, ["Rig|Hero_Pistol_Idle"]).role(Role::Land, []);
    let mut stage = Stage::new(&set(), &description);
    assert!(stage.record(60.0, |stage| stage.clip()).iter().all(|clip| clip == "Rig|Hero_Pistol_Idle"));
    assert_eq!(states(&mut stage, &[flying(3.0), flying(-3.0), Locomotion::default()]), "jump fall stand");
}

#[test]
fn with_no_role_stated_it_is_the_standard_graph_to_build_on() {
    let graph = Graph::new(&RIG, &set(), &Description::standard()).unwrap();
    assert_eq!(graph.description(), Graph::standard(&RIG, &set()).unwrap().description());

    let armed = jumping().node("armed", Layer::new("locomotion", "Aim", "arms")).root("armed");
    let mut stage = Stage::new(&[french(), vec![held("Aim", 0.7)]].concat(), &armed.node("idle", Play::new("Chute")));
    assert_eq!((stage.step(DT).clip(), stage.player.state()), ("Chute".into(), Some("stand")));
    assert_near(stage.angle("arm_l"), 0.7, 1e-5);
}

#[test]
fn a_clip_that_cannot_take_its_role_is_refused_with_the_cause() {
    let cases = [
        (jumping().role(Role::Jump, ["Sau"]), "role `jump`: there is no clip `Sau`; did you mean `Saut`?"),
        (jumping().role(Role::Land, ["Saut"]), "role `land`: `Saut` has the role `jump` already"),
        (jumping().role(Role::Run, ["Attente"]), "role `run`: `Attente` is not a loop that travels by stepping"),
        (jumping().role(Role::Walk, ["Marche", "Boiterie"]), "role `walk`: `Boiterie` goes the same way as `Marche`"),
        (
            jumping().role(Role::Fall, ["Chute", "Attente"]),
            "role `fall`: `Attente` comes after `Chute`, and the role takes one clip",
        ),
        (jumping().role(Role::IdleVariation, ["Attente"]), "role `idle_variation`: there is no `idle` to vary"),
    ];
    let clips = french();
    for (description, message) in cases {
        assert_eq!(Graph::new(&RIG, &clips, &description).unwrap_err().to_string(), message);
    }
}
