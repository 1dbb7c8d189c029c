//! Models that the host scales unevenly, measured by their skin as it is drawn.

use glam::{DAffine3, DQuat, DVec3, Vec3};
use surefoot::ground::Plane;
use surefoot::ik::Effector;
use surefoot::{Character, Input, Pose, Settings, WorldTransform, studio};
use surefoot_scenes::bodies;

use crate::{DT, rig_of};

const SLOPE: f64 = 0.2;
const YAW: f32 = 0.4;

fn slope() -> Plane {
    Plane::new([0.0; 3], [0.0, 1.0, -SLOPE as f32])
}

fn drawn(root: WorldTransform, scale: Vec3) -> DAffine3 {
    DAffine3::from_scale_rotation_translation(
        scale.as_dvec3(),
        DQuat::from_rotation_y(YAW.into()),
        root.position.into(),
    )
}

/// Metres: the worst of the planted soles.
#[derive(Debug, Default)]
struct Figures {
    sink: f64,
    hover: f64,
    /// In one contact.
    slide: f64,
}

/// Walks up a slope, drawn at `scale_at` each frame. The character is told of that, or only of its height.
fn walk(name: &str, corrects: bool, is_told: bool, scale_at: impl Fn(u32) -> Vec3) -> Figures {
    let body = bodies::body(name).unwrap();
    let (rig, mut figures) = (rig_of(&body), Figures::default());
    let made = corrects.then(|| studio::generate(&rig, &Settings::default(), 1.0).unwrap());
    let clip = made.iter().flatten().map(|made| &made.animation).find(|each| each.name() == "Walk_Forward");
    let (mut hero, mut pose) = (Character::builder(&rig).build().unwrap(), rig.rest_pose());
    let skin = |pose: &Pose| {
        let matrices = pose.model_matrices();
        let places = body.meshes.iter().flat_map(|mesh| mesh.posed(&matrices));
        places.map(|(place, _)| Vec3::from(place).as_dvec3()).collect::<Vec<_>>()
    };
    let (rest, legs) = (skin(&pose), &rig.anatomy().legs);
    let from_foot =
        |vertex: usize, leg: usize| rest[vertex].as_vec3().distance(pose.model_position(legs[leg].foot).into());
    let nearest = |vertex| (0..legs.len()).min_by(|&a, &b| from_foot(vertex, a).total_cmp(&from_foot(vertex, b)));
    let sole = |leg| (0..rest.len()).filter(|&each| rest[each].y < 0.01 && nearest(each) == Some(leg)).collect();
    let soles: Vec<Vec<usize>> = (0..legs.len()).map(sole).collect();
    let (mut slid, mut before) = (vec![None; legs.len()], Vec::<DVec3>::new());
    let speed = 1.3 * f64::from(rig.leg_length() / 0.85).sqrt();
    for frame in 0..200 {
        let (time, scale) = (frame as f32 * DT, scale_at(frame));
        let place = DQuat::from_rotation_y(YAW.into()) * DVec3::Z * speed * f64::from(time);
        let root = WorldTransform::from_yaw([place.x, SLOPE * place.z, place.z], YAW);
        let input = if is_told { Input::at(root).scale_by_axis(scale.into()) } else { Input::at(root).scale(scale.y) };
        match clip {
            Some(clip) => {
                clip.sample(time % clip.duration(), &mut pose);
                hero.correct(DT, &input, &slope(), &mut pose).unwrap();
            }
            None => hero.update(DT, &input, &slope(), &mut pose).unwrap(),
        }
        let now: Vec<_> = skin(&pose).into_iter().map(|place| drawn(root, scale).transform_point3(place)).collect();
        for (leg, sole) in soles.iter().enumerate() {
            if !hero.is_planted(leg) || frame < 60 {
                slid[leg] = None;
                continue;
            }
            let gap = sole.iter().map(|&each| now[each].y - SLOPE * now[each].z).fold(f64::MAX, f64::min);
            let moved = sole.iter().map(|&each| now[each].distance(before[each])).fold(f64::MAX, f64::min);
            let total = slid[leg].map_or(0.0, |total: f64| total + moved);
            slid[leg] = Some(total);
            figures = Figures {
                sink: figures.sink.max(-gap),
                hover: figures.hover.max(gap),
                slide: figures.slide.max(total),
            };
        }
        before = now;
    }
    figures
}

#[track_caller]
fn assert_planted(figures: &Figures) {
    assert!(figures.sink < 0.012 && figures.hover < 0.01 && figures.slide < 0.015, "{figures:?}");
}

#[test]
fn feet_stay_planted_under_body_sliders() {
    for (name, corrects) in [("mannequin", false), ("mannequin", true), ("dog", false), ("spider", false)] {
        for scale in [Vec3::new(1.0, 1.01, 1.0), Vec3::new(1.2, 1.0, 1.15), Vec3::new(0.9, 1.1, 0.95)] {
            assert_planted(&walk(name, corrects, true, |_| scale));
        }
    }
    assert!(walk("mannequin", false, false, |_| Vec3::new(1.2, 1.0, 1.15)).slide > 0.05);
}

#[test]
fn feet_stay_planted_through_a_frame_of_squash() {
    for corrects in [false, true] {
        let scale_at = |frame| if frame % 37 == 0 { Vec3::new(1.1, 0.85, 1.1) } else { Vec3::ONE };
        assert_planted(&walk("mannequin", corrects, true, scale_at));
    }
}

#[test]
fn a_stretched_hand_meets_its_goal() {
    let rig = rig_of(&bodies::mannequin());
    let (mut hero, mut pose) = (Character::builder(&rig).build().unwrap(), rig.rest_pose());
    let (wrist, root, scale) =
        (rig.anatomy().arms[0].wrist.unwrap(), WorldTransform::from_yaw([0.0; 3], YAW), Vec3::new(1.2, 1.0, 0.9));
    let goal = drawn(root, scale).transform_point3(DVec3::new(0.3, 1.2, 0.3));
    let effectors = [Effector::at(wrist, goal.into())];
    let input = Input::at(root).scale_by_axis(scale.into()).effectors(&effectors);
    hero.update(DT, &input, &Plane::default(), &mut pose).unwrap();
    let hand = drawn(root, scale).transform_point3(Vec3::from(pose.model_position(wrist)).as_dvec3());
    assert!(hand.distance(goal) < 0.002, "{hand} is not at {goal}");
}

#[test]
fn the_fit_does_not_pile_up_on_a_pose_that_the_host_leaves_alone() {
    let rig = rig_of(&bodies::mannequin());
    let (mut hero, mut pose) = (Character::builder(&rig).build().unwrap(), rig.rest_pose());
    let even = Input::at(WorldTransform::IDENTITY);
    let mut stand = |input: Input<'_>| {
        (0..200).for_each(|_| hero.correct(DT, &input, &slope(), &mut pose).unwrap());
        Vec3::from(pose.model_position(rig.anatomy().legs[0].foot))
    };
    let (scale, ankle) = (Vec3::new(1.3, 1.0, 1.0), stand(even));
    assert!((stand(even.scale_by_axis(scale.into())) * scale).distance(ankle) < 0.005);
    assert!(stand(even).distance(ankle) < 1e-3);
    assert!(hero.correct(DT, &even.scale_by_axis([1.0, 1.0, -1.0]), &slope(), &mut pose).is_err());
}
