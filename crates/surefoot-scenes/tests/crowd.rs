//! Crowds, levels of detail, and the same bits everywhere.

use glam::Vec3;
use surefoot::clip::{Animation, Clip, Track};
use surefoot::feet::FootstepKind;
use surefoot::graph::Graph;
use surefoot::ground::Plane;
use surefoot::studio;
use surefoot::{Character, CharacterBuilder, Crowd, Detail, Input, Pose, Rig, Settings, WorldTransform};
use surefoot_scenes::hashed::{DT, HASH, Scene};
use surefoot_scenes::{STANDARD_LEG, bodies, courses};

fn mannequin() -> Rig {
    let body = bodies::mannequin();
    Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap()
}

fn graph(rig: &Rig) -> Graph {
    let set = studio::generate(rig, &Settings::default(), 1.0).unwrap();
    Graph::standard(rig, &set.iter().map(|made| Clip::new(rig, &made.animation).unwrap()).collect::<Vec<_>>()).unwrap()
}

fn uphill(frame: usize) -> Input<'static> {
    let z = 1.3 * frame as f64 * f64::from(DT);
    Input::at(WorldTransform::at([0.0, 0.2 * z, z]))
}

fn slope() -> Plane {
    Plane::new([0.0; 3], [0.0, 1.0, -0.2])
}

/// Ten seconds uphill: each frame's pose, and the time of each touchdown.
fn walk(builder: &CharacterBuilder<'_>, detail: impl Fn(usize) -> Detail) -> (Vec<Pose>, Vec<f32>) {
    let mut hero = builder.clone().build().unwrap();
    let (mut pose, mut poses, mut touchdowns) = (hero.rig().rest_pose(), Vec::new(), Vec::new());
    for frame in 0..600 {
        hero.set_detail(detail(frame));
        let update = allocation_counter::measure(|| hero.update(DT, &uphill(frame), &slope(), &mut pose).unwrap());
        assert_eq!(update.count_total, 0, "frame {frame}");
        poses.push(pose.clone());
        let down = hero.footsteps().iter().filter(|footstep| footstep.kind == FootstepKind::Touchdown);
        touchdowns.extend(down.map(|footstep| frame as f32 * DT - footstep.seconds_ago));
    }
    (poses, touchdowns)
}

/// The farthest that any joint goes in a frame, once the walk is under way.
fn largest_move(poses: &[Pose]) -> f32 {
    let places = |pose: &Pose| pose.model_matrices().into_iter().map(|matrix| Vec3::from_slice(&matrix[12..]));
    let moves =
        poses[100..].windows(2).flat_map(|pair| places(&pair[0]).zip(places(&pair[1])).map(|(a, b)| a.distance(b)));
    moves.fold(0.0, f32::max)
}

#[test]
fn the_hashed_scene_gives_its_hash_on_any_number_of_threads() {
    let scene = Scene::new().unwrap();
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let hash = pool.install(|| scene.run()).unwrap();
        assert_eq!(hash, HASH, "on {threads} threads; if motion was changed on purpose, set `HASH` to {hash:#018x}");
    }
}

#[test]
fn a_bad_input_stops_only_its_own_member() {
    let (rig, mut crowd) = (mannequin(), Crowd::default());
    let mut alone = (Character::builder(&rig).build().unwrap(), rig.rest_pose());
    (0..4).for_each(|index| assert_eq!(crowd.push(alone.0.clone()), index));
    let input = |index: usize| uphill(0).scale(if index == 1 || index == 2 { f32::NAN } else { 1.0 });
    let error = crowd.update(DT, &slope(), input).unwrap_err();
    assert!(error.member == 1 && error.to_string().contains("`scale`"), "{error}");
    alone.0.update(DT, &uphill(0), &slope(), &mut alone.1).unwrap();
    assert_eq!(crowd.members()[2].pose(), &rig.rest_pose());
    assert!(crowd.swap_remove(4).is_none() && crowd.swap_remove(1).is_some());
    assert_eq!(crowd.members()[1].matrices(), alone.1.model_matrices());
}

#[test]
fn a_change_of_detail_does_not_pop() {
    let rig = mannequin();
    let levels = [
        Detail::FULL.rate(30.0),
        Detail::FULL.rate(10.0),
        Detail::FULL.basic_feet(true),
        Detail::FULL.basic_feet(true).rate(15.0),
    ];
    for builder in [Character::builder(&rig), Character::builder(&rig).graph(&graph(&rig)).seed(3)] {
        let full = walk(&builder, |_| Detail::FULL).0;
        for (level, period) in levels.into_iter().flat_map(|level| [(level, 7), (level, 67)]) {
            let poses = walk(&builder, |frame| if frame / period % 2 == 1 { level } else { Detail::FULL }).0;
            let ratio = largest_move(&poses) / largest_move(&full);
            assert!(ratio < 1.5 && poses != full, "{level:?} every {period} frames: {ratio}");
        }
    }
}

#[test]
fn a_lower_rate_moves_on_every_frame_and_takes_the_same_steps() {
    let rig = mannequin();
    for builder in [Character::builder(&rig).compact(), Character::builder(&rig).graph(&graph(&rig))] {
        let ((_, full), (poses, steps)) =
            (walk(&builder, |_| Detail::FULL), walk(&builder, |_| Detail::FULL.rate(15.0)));
        assert!(poses[60..].windows(2).all(|pair| pair[0] != pair[1]));
        assert!(full.len() > 12 && steps.len().abs_diff(full.len()) <= 1, "{steps:?} against {full:?}");
    }
}

#[test]
fn every_body_takes_about_the_same_steps_over_the_course_at_a_lower_rate() {
    let (ground, route) =
        (courses::terrain("course", 1.0).unwrap().ground().unwrap(), courses::route("course", 1.0).unwrap());
    let frames: Vec<_> = route.follow(&ground, STANDARD_LEG, 60.0).map(Result::unwrap).collect();
    let bodies = [bodies::mannequin(), bodies::dog(), bodies::spider()];
    for (body, has_graph) in [(&bodies[0], false), (&bodies[0], true), (&bodies[1], false), (&bodies[2], false)] {
        let rig = Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap();
        let builder = if has_graph { Character::builder(&rig).graph(&graph(&rig)) } else { Character::builder(&rig) };
        let touchdowns = |detail: Detail| {
            let (mut hero, mut pose, mut count) = (builder.clone().build().unwrap(), rig.rest_pose(), 0);
            hero.set_detail(detail);
            for frame in &frames {
                let input =
                    Input::at(frame.root(rig.facing_correction())).scale(STANDARD_LEG as f32 / rig.leg_length());
                hero.update(DT, &input.sprint(frame.sprint).grounded(!frame.airborne), &ground, &mut pose).unwrap();
                for step in hero.footsteps().iter().filter(|step| step.kind == FootstepKind::Touchdown) {
                    assert!(step.surface.is_some(), "a foot lands in the air at {} s, at {detail:?}", frame.time);
                    count += 1;
                }
            }
            count as f32
        };
        let full = touchdowns(Detail::FULL);
        for rate in [15.0, 10.0] {
            let share = touchdowns(Detail::FULL.rate(rate)) / full;
            assert!((0.9..1.1).contains(&share), "{} legs at {rate} Hz: {share} of {full}", rig.anatomy().legs.len());
        }
    }
}

#[test]
fn footsteps_need_no_pose_and_the_pose_comes_back_as_if_never_gone() {
    let rig = mannequin();
    let builder = Character::builder(&rig);
    let (full, hidden) = (walk(&builder, |_| Detail::FULL), walk(&builder, |frame| Detail::FULL.posed(frame >= 400)));
    assert_eq!(hidden.1, full.1);
    assert!(hidden.0[399] == rig.rest_pose() && hidden.0[400..] == full.0[400..]);
}

#[test]
fn minor_joints_come_to_rest_gently_and_only_then_stop_being_listed() {
    let mut joints = bodies::mannequin().skeleton.joints().to_vec();
    let (plume, at) = (joints.len(), surefoot::Transform::from_translation([0.0, 0.05, 0.0]));
    joints.push(surefoot::Joint::new("plume", None, at));
    let rig = Rig::builder(&surefoot::Skeleton::new(joints).unwrap()).build().unwrap();
    let raised = Track::translation(plume, vec![0.0, 1.0], vec![[0.0, 1.05, 0.0]; 2]);
    let idle = Clip::new(&rig, &Animation::new(rig.skeleton(), "idle", vec![raised]).unwrap()).unwrap();
    let mut hero = Character::builder(&rig).graph(&Graph::standard(&rig, &[idle]).unwrap()).build().unwrap();
    let (mut pose, mut copied) = (rig.rest_pose(), 1.05);
    for (minor_joints, end) in [(false, 0.05), (true, 1.05)] {
        hero.set_detail(Detail::FULL.minor_joints(minor_joints));
        for _ in 0..30 {
            hero.update(DT, &uphill(0), &slope(), &mut pose).unwrap();
            let height = pose.local(plume).translation[1];
            let is_listed = hero.moving_joints().joints().contains(&plume);
            assert!((height - copied).abs() < if is_listed { 0.1 } else { 1e-6 }, "from {copied} to {height}");
            copied = height;
        }
        assert!((copied - end).abs() < 1e-6 && hero.moving_joints().joints().contains(&plume) == minor_joints);
    }
}

#[test]
fn the_matrices_of_the_major_joints_are_those_of_the_whole_pose() {
    let rig = mannequin();
    let (pose, mut matrices) = (walk(&Character::builder(&rig), |_| Detail::FULL).0.remove(200), Vec::new());
    pose.write_model_matrices_of(rig.major_joints(), &mut matrices);
    let (major, all) = (rig.major_joints().joints(), pose.model_matrices());
    assert!(major.contains(&rig.anatomy().legs[1].foot) && major.iter().all(|&joint| matrices[joint] == all[joint]));
}

#[test]
fn a_compact_character_does_all_that_any_other_does() {
    let rig = mannequin();
    let reach = [surefoot::ik::Effector::at(rig.anatomy().arms[0].wrist.unwrap(), [0.3, 1.4, 1.0])];
    let [compact, roomy] = [Character::builder(&rig).compact(), Character::builder(&rig)].map(|builder| {
        let (mut hero, mut pose) = (builder.build().unwrap(), rig.rest_pose());
        for frame in 0..30 {
            hero.update(DT, &uphill(frame).effectors(&reach), &slope(), &mut pose).unwrap();
        }
        hero.update(57.0 * DT, &uphill(86), &slope(), &mut pose).unwrap();
        let footsteps = hero.footsteps().to_vec();
        hero.correct(DT, &uphill(87), &slope(), &mut pose).unwrap();
        (pose, footsteps)
    });
    assert!(compact == roomy && compact.1.len() > 2);
}
