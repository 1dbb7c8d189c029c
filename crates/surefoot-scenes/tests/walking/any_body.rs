//! Bodies of any build are found and walk, with no names to go by.

use glam::Vec3;
use surefoot::clip::{Clip, Retarget};
use surefoot::feet::{BasicFeet, FootstepKind};
use surefoot::graph::Graph;
use surefoot::ground::Plane;
use surefoot::settings::Solver;
use surefoot::{Character, CharacterBuilder, Input, Pose, Rig, Settings, studio};
use surefoot_scenes::{Binding, Body, Meter, RouteFrame, STANDARD_LEG, bodies, courses};

use crate::disguises::Disguise;
use crate::harness::Report;

const SEEDS: u64 = 40;
/// Centimetres on a standard leg.
const MOST_SLIDE: f32 = 2.0;
const MOST_SINK: f32 = 2.0;

fn rig_of(body: &Body) -> Result<Rig, surefoot::rig::RigError> {
    Rig::builder(&body.skeleton).skin(&body.skin()?).build()
}

/// The length of each bone of each leg. A leg of one bone slides at its hip, and has none that could change.
fn bones(rig: &Rig, pose: &Pose) -> Vec<f32> {
    let at = |joint: usize| Vec3::from(pose.model_position(joint));
    let chains = rig.anatomy().legs.iter().map(|leg| leg.shoulder.iter().chain(&leg.joints).chain([&leg.foot]));
    let chains = chains.map(|chain| chain.map(|&joint| at(joint)).collect::<Vec<_>>());
    chains.flat_map(|chain| chain.windows(2).map(|bone| bone[0].distance(bone[1])).collect::<Vec<_>>()).collect()
}

/// Walks the first seconds of the level course, and shows `watch` each frame.
fn stroll(rig: &Rig, mut watch: impl FnMut(&RouteFrame, &Character, &Pose)) {
    let leg = f64::from(rig.leg_length());
    let (size, ground) = (leg / STANDARD_LEG, Plane::default());
    let (mut hero, mut pose) = (Character::builder(rig).build().unwrap(), rig.rest_pose());
    for frame in courses::route("flat", size).unwrap().follow(&ground, leg, 60.0 / size.sqrt()).take(270) {
        let frame = frame.unwrap();
        hero.update(frame.dt, &Input::at(frame.root(rig.facing_correction())), &ground, &mut pose).unwrap();
        watch(&frame, &hero, &pose);
    }
}

pub fn walk(report: &mut Report, case: &str, body: &Body, rig: &Rig) {
    let (mut meter, rest) = (Meter::new(body, rig, 1.0), bones(rig, &rig.rest_pose()));
    let (mut stretch, mut steps) = (0.0_f32, vec![0; rig.anatomy().legs.len()]);
    stroll(rig, |frame, hero, pose| {
        meter.record(frame, frame.root(rig.facing_correction()), pose, &Plane::default());
        assert!(pose.locals().all(|local| local.is_finite()), "[{case}] at {} s", frame.time);
        stretch = bones(rig, pose).iter().zip(&rest).map(|(now, rest)| (now - rest).abs()).fold(stretch, f32::max);
        hero.footsteps()
            .iter()
            .filter(|step| step.kind == FootstepKind::Touchdown)
            .for_each(|step| steps[step.leg] += 1);
    });
    let figures = meter.figures();
    let is_sure = figures.slide < MOST_SLIDE && figures.sink < MOST_SINK && figures.steps >= 2 * steps.len();
    // Under an uneven scale the bones give a little, so that the soles need not.
    let is_even = body.skeleton.joints().iter().all(|joint| {
        let scale = Vec3::from(joint.rest.scale);
        scale.min_element() > 0.999 * scale.max_element()
    });
    let most_stretch = if is_even { 1e-4 } else { 0.06 * rig.leg_length() };
    if !is_sure || stretch > most_stretch || steps.iter().any(|&count| count < 2) {
        report.fail(format_args!("[{case}] {figures:?}, bones changed by {stretch} m, steps {steps:?}"));
    }
}

#[test]
fn any_body_of_two_to_eight_legs_is_found() {
    let mut report = Report::default();
    for drawn in (0..5 * SEEDS).map(bodies::random) {
        let found = rig_of(&drawn.body).map(|rig| {
            let anatomy = rig.anatomy();
            (anatomy.legs.iter().map(|leg| leg.joints[0]).collect::<Vec<_>>(), anatomy.up, anatomy.forward)
        });
        if found != Ok((drawn.hips.clone(), [0.0, 1.0, 0.0], drawn.forward)) {
            report.fail(format_args!("[{}] {found:?}, not {:?} facing {:?}", drawn.about, drawn.hips, drawn.forward));
        }
    }
}

#[test]
fn any_body_of_two_to_eight_legs_walks() {
    let mut report = Report::default();
    for drawn in (0..SEEDS).map(bodies::random) {
        match rig_of(&drawn.body) {
            Ok(rig) => walk(&mut report, &drawn.about, &drawn.body, &rig),
            Err(error) => report.fail(format_args!("[{}] {error}", drawn.about)),
        }
    }
}

#[test]
fn any_body_is_found_and_walks_in_any_disguise() {
    let mut report = Report::default();
    for (seed, disguise) in (0..SEEDS).flat_map(|seed| Disguise::ALL.map(|disguise| (seed, disguise))) {
        let drawn = bodies::random(seed);
        let (body, case) = (disguise.on(&drawn.body, seed), format!("{disguise:?}, {}", drawn.about));
        let found = rig_of(&body).map(|rig| {
            let anatomy = rig.anatomy();
            let hips: Vec<usize> = anatomy.legs.iter().map(|leg| leg.joints[0]).collect();
            if seed < SEEDS / 2 {
                walk(&mut report, &case, &body, &rig);
            }
            (hips, anatomy.up, anatomy.forward)
        });
        if found != Ok((drawn.hips.clone(), [0.0, 1.0, 0.0], drawn.forward)) {
            report.fail(format_args!("[{case}] {found:?}, not {:?} facing {:?}", drawn.hips, drawn.forward));
        }
    }
}

/// Where the feet, toes, hands and head are in each frame of a stroll.
fn places(rig: &Rig, builder: CharacterBuilder<'_>) -> Vec<Vec3> {
    let (mut hero, mut pose, ground) = (builder.build().unwrap(), rig.rest_pose(), Plane::default());
    let (leg, mut places) = (f64::from(rig.leg_length()), Vec::new());
    for frame in courses::route("flat", leg / STANDARD_LEG).unwrap().follow(&ground, leg, 30.0).take(100) {
        let frame = frame.unwrap();
        hero.update(frame.dt, &Input::at(frame.root(rig.facing_correction())), &ground, &mut pose).unwrap();
        let joints = rig.anatomy().legs.iter().flat_map(|leg| leg.ball.into_iter().chain([leg.foot]));
        let joints = joints.chain(rig.anatomy().arms.iter().filter_map(|arm| arm.wrist)).chain(rig.anatomy().head);
        places.extend(joints.map(|joint| Vec3::from(pose.model_position(joint))));
    }
    places
}

#[track_caller]
fn assert_alike(own: &[Vec3], other: &[Vec3], most: f32, case: &str) {
    let worst = own.iter().zip(other).map(|(own, other)| own.distance(*other)).fold(0.0, f32::max);
    assert!(own.len() == other.len() && !own.is_empty() && worst < most, "{case}: {worst} m apart");
}

#[test]
fn a_flat_or_a_moved_body_walks_as_the_plain_one_by_its_gait_or_its_clips() {
    for plain in [bodies::mannequin(), bodies::dog()] {
        let mut full_body = Settings::default();
        full_body.body.solver = Some(Solver::FullBody);
        let source = rig_of(&plain).unwrap();
        let made = studio::generate(&source, &Settings::default(), 1.0).unwrap();
        let walk = made.iter().map(|made| &made.animation).find(|each| each.name() == "Walk_Forward").unwrap();
        let walks = |body: &Body| {
            let rig = rig_of(body).unwrap();
            assert_eq!(rig.anatomy().doubts, [""; 0]);
            let clip = Clip::new(&rig, &Retarget::new(&source, &rig).unwrap().apply(walk).unwrap()).unwrap();
            let clips = [clip];
            let graph = Graph::standard(&rig, &clips).unwrap();
            let builder = Character::builder(&rig);
            [builder.clone(), builder.clone().settings(&full_body), builder.graph(&graph)]
                .map(|each| places(&rig, each))
        };
        let expected = walks(&plain);
        for disguise in [Disguise::Flat, Disguise::MovedOrigin] {
            for (drive, (own, expected)) in walks(&disguise.on(&plain, 3)).iter().zip(&expected).enumerate() {
                let centre = source.anatomy().legs.len() > 2 && disguise == Disguise::MovedOrigin;
                // An animal that is brought on to its root has its hips' middle there, wherever the plain one has.
                let offset = if centre { (own[0] - expected[0]).with_y(0.0) } else { Vec3::ZERO };
                let own: Vec<Vec3> = own.iter().map(|place| *place - offset).collect();
                assert!(offset.length() < 0.1);
                // A graph blends each bone of a flat hierarchy along a chord.
                let most = if (disguise, drive) == (Disguise::Flat, 2) { 0.03 } else { 0.015 };
                assert_alike(&own, expected, most, &format!("{disguise:?}, drive {drive}"));
            }
        }
    }
}

#[test]
fn a_clip_is_retargeted_to_an_uneven_body_with_its_soles_on_the_ground() {
    let plain = bodies::mannequin();
    let source = rig_of(&plain).unwrap();
    let made = studio::generate(&source, &Settings::default(), 1.0).unwrap();
    let walk = made.iter().map(|made| &made.animation).find(|each| each.name() == "Walk_Forward").unwrap();
    // In legs: the lowest that an ankle gets, against its height at rest, and the longest step.
    let figures = |body: &Body| {
        let rig = rig_of(body).unwrap();
        let carried = Retarget::new(&source, &rig).unwrap().apply(walk).unwrap();
        let ankles = |pose: &Pose| [0, 1].map(|leg| Vec3::from(pose.model_position(rig.anatomy().legs[leg].foot)));
        let (mut pose, rest) = (rig.rest_pose(), ankles(&rig.rest_pose())[0].y);
        let (mut lowest, mut step) = (f32::INFINITY, 0.0_f32);
        for frame in 0..40_u8 {
            carried.sample(carried.duration() * f32::from(frame) / 40.0, &mut pose);
            let [left, right] = ankles(&pose);
            (lowest, step) = (lowest.min(left.y - rest), step.max(left.z - right.z));
        }
        [lowest, step].map(|figure| figure / rig.leg_length())
    };
    let [lowest, step] = figures(&plain);
    for seed in 0..4 {
        let own = figures(&Disguise::UnevenScale.on(&plain, seed));
        assert!((own[0] - lowest).abs() < 0.002 && (own[1] / step - 1.0).abs() < 0.04, "{own:?}: {lowest}, {step}");
    }
}

#[test]
fn feet_that_float_walk_under_their_body() {
    let mut body = bodies::mannequin();
    let mut joints = body.skeleton.joints().to_vec();
    let legs = ["thigh_l", "thigh_r"].map(|name| body.skeleton.find(name).unwrap());
    let feet = ["foot_l", "foot_r"].map(|name| body.skeleton.find(name).unwrap());
    let (pelvis, rest) = (joints[legs[0]].parent.unwrap(), body.skeleton.rest_pose());
    let mut removed = Vec::new();
    for foot in feet {
        // The leg's joints are drawn up into the pelvis, and lose their skin.
        let from = |joint: usize| glam::Mat4::from_cols_array(&rest.model_matrix(joint));
        let (_, rotation, translation) = (from(pelvis).inverse() * from(foot)).to_scale_rotation_translation();
        let above = std::iter::successors(joints[foot].parent, |&joint| joints[joint].parent);
        removed.extend(above.take_while(|&joint| joint != pelvis));
        (joints[foot].parent, joints[foot].rest.translation) = (Some(pelvis), translation.into());
        joints[foot].rest.rotation = rotation.into();
    }
    removed.iter().for_each(|&joint| joints[joint].rest = surefoot::Transform::IDENTITY);
    for mesh in &mut body.meshes {
        let Binding::Skinned { influences, weights, joints, .. } = &mut mesh.binding else { panic!("a rigid mesh") };
        for (slots, weights) in influences.iter().zip(weights) {
            if (0..4).any(|i| weights[i] > 0.0 && removed.contains(&joints[usize::from(slots[i])])) {
                *weights = [0.0; 4];
            }
        }
    }
    body.skeleton = surefoot::Skeleton::new(joints).unwrap();
    let rig = rig_of(&body).unwrap();
    assert!(rig.anatomy().legs.iter().map(|leg| leg.foot).eq(feet), "{:?}", rig.anatomy());
    let mut meter = Meter::new(&body, &rig, 1.0);
    stroll(&rig, |frame, _, pose| meter.record(frame, frame.root(rig.facing_correction()), pose, &Plane::default()));
    let figures = meter.figures();
    assert!(figures.slide < MOST_SLIDE && figures.sink < MOST_SINK && figures.steps >= 4, "{figures:?}");
}

#[test]
fn the_built_in_creatures_are_found_whole_and_walk() {
    let mut report = Report::default();
    for (name, legs, shoulders, tails) in [("dog", 4, 2, 1), ("beetle", 6, 6, 0), ("spider", 8, 8, 1)] {
        let body = bodies::body(name).unwrap();
        let rig = rig_of(&body).unwrap();
        let found = rig.anatomy();
        assert!(found.legs.iter().map(|leg| leg.joints.len()).eq(vec![3; legs]), "{name}: {found:?}");
        assert_eq!(found.legs.iter().filter_map(|leg| leg.shoulder).count(), shoulders, "{name}");
        assert_eq!(
            (found.tails.len(), found.head, found.doubts.len()),
            (tails, body.skeleton.find("head"), 0),
            "{name}"
        );
        walk(&mut report, name, &body, &rig);
    }
}

#[test]
fn a_leg_that_is_asked_to_stay_where_it_is_does() {
    let mut report = Report::default();
    for drawn in (0..SEEDS).map(bodies::random) {
        let rig = rig_of(&drawn.body).unwrap();
        // On level ground, basic foot IK reads each foot out of the pose and then reaches for that same place.
        let (mut feet, mut moved) = (BasicFeet::new(&rig, &Settings::default()).unwrap(), 0.0_f32);
        stroll(&rig, |frame, _, pose| {
            let (mut again, input) = (pose.clone(), Input::at(frame.root(rig.facing_correction())));
            feet.apply(frame.dt, &input, &Plane::default(), &mut again).unwrap();
            let both = pose.model_matrices().into_iter().flatten().zip(again.model_matrices().into_iter().flatten());
            moved = both.map(|(before, after)| (before - after).abs()).fold(moved, f32::max);
        });
        if moved > 1e-3 {
            report.fail(format_args!("[{}] a matrix changed by {moved}", drawn.about));
        }
    }
}

#[test]
fn a_sprawling_leg_keeps_its_knee_up_wherever_its_foot_goes() {
    for body in [bodies::beetle(), bodies::spider()] {
        let rig = rig_of(&body).unwrap();
        stroll(&rig, |frame, _, pose| {
            for leg in &rig.anatomy().legs {
                let [hip, knee, foot] =
                    [leg.joints[0], leg.joints[1], leg.foot].map(|j| Vec3::from(pose.model_position(j)));
                let hinge = (knee - hip).cross(foot - hip).normalize();
                assert!(hinge.dot(Vec3::Y.cross(foot - hip).normalize()) > 0.95, "{leg:?} at {} s", frame.time);
            }
        });
    }
}

#[test]
fn a_dogs_shoulder_swings_with_its_foot_and_its_wrist_folds_in_the_air() {
    let body = bodies::dog();
    let rig = rig_of(&body).unwrap();
    let (leg, mut leads, mut folds) = (&rig.anatomy().legs[0], Vec::new(), [0.0_f32; 2]);
    stroll(&rig, |_, hero, pose| {
        let joints = [leg.shoulder.unwrap(), leg.joints[0], leg.joints[1], leg.joints[2], leg.foot];
        let [blade, shoulder, elbow, wrist, paw] = joints.map(|joint| Vec3::from(pose.model_position(joint)));
        leads.push([paw.z - blade.z, shoulder.z - blade.z]);
        let (bend, fold) =
            ((wrist - elbow).normalize().cross((paw - wrist).normalize()).x, usize::from(hero.is_planted(0)));
        folds[fold] = folds[fold].max(bend.asin().to_degrees());
    });
    leads.sort_by(|a, b| a[0].total_cmp(&b[0]));
    assert!(leads[leads.len() - 1][1] - leads[0][1] > 0.02, "{:?} to {:?}", leads[0], leads.last());
    assert!(folds[0] > 40.0 && folds[1] < folds[0] - 10.0, "in the air and on the ground: {folds:?}");
}
