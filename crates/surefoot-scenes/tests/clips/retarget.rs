//! The mannequin's clips on other builds of it. Joints keep their indices, so each can be held against its original.

use glam::{Quat, Vec3};
use surefoot::clip::{Animation, Clip, Retarget, Track};
use surefoot::ground::Plane;
use surefoot::studio;
use surefoot::{Pose, Rig, Settings};
use surefoot_scenes::meter::Figures;
use surefoot_scenes::{Body, Meter, Route, Waypoint, bodies};

use crate::builds::{askew, edited, in_an_a_pose, in_mid_stride, nameless, with_hips_at};
use crate::{RIG, animation_of, apart, keyed, made, moved, played, rig_of};

const GAITS: [&str; 3] = ["Walk_Forward", "Walk_Left", "Run_Forward"];
const UPPER_BODY: [[&str; 2]; 7] = [
    ["pelvis", "neck"],
    ["neck", "head"],
    ["upper_arm_l", "upper_arm_r"],
    ["upper_arm_l", "forearm_l"],
    ["forearm_r", "hand_r"],
    ["hand_l", "middle_01_l"],
    ["index_01_r", "pinky_01_r"],
];
const LEGS: [[&str; 2]; 2] = [["thigh_l", "shin_l"], ["shin_r", "foot_r"]];

fn joint(name: &str) -> usize {
    RIG.skeleton().find(name).unwrap()
}

fn carried(from: &Rig, to: &Rig, animation: &Animation) -> Animation {
    Retarget::new(from, to).unwrap().apply(animation).unwrap()
}

/// One joint has made its `turn` after a second, and undone it after two.
fn there_and_back(rig: &Rig, joint: usize, turn: Quat) -> Animation {
    let keys = [Quat::IDENTITY, turn, Quat::IDENTITY].map(Into::into);
    Animation::new(rig.skeleton(), "turn", vec![Track::rotation(joint, vec![0.0, 1.0, 2.0], keys.into())]).unwrap()
}

/// The clip as it is, with no correction, on a level floor at its own velocity.
fn metered(body: &Body, clip: &Clip) -> Figures {
    let (rig, ground) = (clip.rig(), Plane::default());
    let scale = if rig.leg_length() > 10.0 { 0.01 } else { 1.0 };
    let end = Quat::from_array(rig.facing_correction()) * Vec3::from(clip.ground_velocity()) * 4.0 * scale;
    let rows = [Waypoint::new(0.0, 0.0, 0.0), Waypoint::new(4.0, end.x.into(), end.z.into())];
    let route = Route::new(rows.map(|row| row.with_yaw(0.0)).into()).unwrap();
    let mut meter = Meter::new(body, rig, scale);
    for frame in route.follow(&ground, (rig.leg_length() * scale).into(), 60.0).map(Result::unwrap) {
        meter.record(&frame, frame.root(rig.facing_correction()), &played(clip, frame.time as f32), &ground);
    }
    meter.figures()
}

#[track_caller]
fn assert_planted(body: &Body, clip: &Clip) {
    let figures = metered(body, clip);
    let Figures { slide, sink, hover, steps, .. } = figures;
    assert!(steps >= 5 && slide < 1.5 && sink < 0.5 && hover < 0.5, "{}: {figures:?}", clip.name());
}

/// The most degrees by which any of these lines is ever off the same line in the mannequin's own clip.
fn unlikeness(clip: &Clip, lines: &[[&str; 2]]) -> f32 {
    let own = Clip::new(&RIG, &made(clip.name()).animation).unwrap();
    let line = |clip: &Clip, seconds: f32, ends: [&str; 2]| {
        let [from, to] = ends.map(|end| Vec3::from(played(clip, seconds).model_position(joint(end))));
        Quat::from_array(clip.rig().facing_correction()) * (to - from)
    };
    let moments = (0..24).map(|index| own.duration() * index as f32 / 24.0);
    let angles = moments.flat_map(|at| lines.iter().map(move |&ends| (at, ends)));
    angles.map(|(at, ends)| line(clip, at, ends).angle_between(line(&own, at, ends)).to_degrees()).fold(0.0, f32::max)
}

#[test]
fn a_clip_for_hips_at_98_cm_keeps_its_soles_down_and_the_proportions_of_hips_at_50_and_130() {
    for height in [0.5, 1.3] {
        let body = with_hips_at(height);
        let rig = rig_of(&body);
        assert!((rig.rest_pose().model_position(joint("pelvis"))[1] - height).abs() < 1e-4);
        for name in GAITS {
            let given = made(name);
            assert!(!given.animation.fits(&rig), "the names are the same, but the legs are not");
            let animation = carried(&RIG, &rig, &given.animation);
            let clip = Clip::new(&rig, &animation).unwrap();
            assert_planted(&body, &clip);

            let wanted = Vec3::from(given.ground_velocity) * rig.leg_length() / RIG.leg_length();
            let velocity = Vec3::from(clip.ground_velocity());
            assert!(velocity.distance(wanted) < 0.03 * wanted.length(), "{name} at {height}: {velocity} for {wanted}");
            assert!(clip.is_looping() && (clip.duration() - given.animation.duration()).abs() < 1e-4);
            let (upper, legs) = (unlikeness(&clip, &UPPER_BODY), unlikeness(&clip, &LEGS));
            assert!(upper < 2.0 && legs < 15.0, "{name} at {height}: {upper} and {legs} degrees");

            let (pose, rest) = (keyed(&animation, 0.3), rig.rest_pose());
            for bone in (0..rest.locals().len()).filter(|&bone| bone != joint("pelvis")) {
                let [now, then] = [&pose, &rest].map(|pose| (pose.local(bone).translation, pose.local(bone).scale));
                assert_eq!(now, then, "{name} at {height}: joint {bone}");
            }
        }
    }
}

#[test]
fn names_axes_units_facing_and_rest_pose_make_no_difference_there_or_back() {
    // A rest pose in mid-stride shows neither a square trunk nor a flat sole.
    let (alike, roughly) = ([1.0, 4.0], [4.0, 17.0]);
    let builds =
        [("askew", nameless(askew()), alike), ("A", in_an_a_pose(), alike), ("stride", in_mid_stride(), roughly)];
    for (build, body, most) in builds {
        let rig = rig_of(&body);
        for name in GAITS {
            let there = carried(&RIG, &rig, &made(name).animation);
            let back = carried(&rig, &RIG, &there);
            for (body, rig, animation, carries) in [(&body, &rig, there, 1.0), (&bodies::mannequin(), &*RIG, back, 2.0)]
            {
                let clip = Clip::new(rig, &animation).unwrap();
                let (upper, legs) = (unlikeness(&clip, &UPPER_BODY), unlikeness(&clip, &LEGS));
                assert!(
                    upper < most[0] * carries && legs < most[1] * carries,
                    "{name}, {build}: {upper} and {legs} degrees"
                );
                assert_planted(body, &clip);
            }
        }
    }
}

#[test]
fn a_joint_outside_the_anatomy_follows_its_namesake_whatever_the_prefix() {
    let with_hair = |body: Body, prefix: &str| {
        let mut joints = body.skeleton.joints().to_vec();
        let rest = surefoot::Transform::from_translation([0.0, 0.1, -0.08]);
        joints.push(surefoot::Joint::new("Ponytail", Some(joint("head")), rest));
        let body = Body::new(surefoot::Skeleton::new(joints).unwrap(), body.meshes, body.bone_map);
        rig_of(&edited(body, |_, joint| joint.name.insert_str(0, prefix)))
    };
    let (source, hair) = (with_hair(bodies::mannequin(), "mixamorig:"), RIG.skeleton().joints().len());
    let flick = Quat::from_rotation_x(0.7);
    let animation = there_and_back(&source, hair, flick);
    let turn = |animation: Animation| Quat::from_array(keyed(&animation, 1.0).local(hair).rotation);
    for prefix in ["mixamorig1:", "mixamorig_", ""] {
        let retarget = Retarget::new(&source, &with_hair(with_hips_at(0.7), prefix)).unwrap();
        assert!(turn(retarget.apply(&animation).unwrap()).abs_diff_eq(flick, 1e-3), "{prefix}");
        let left = retarget.leave(&format!("{prefix}Ponytail")).unwrap();
        assert!(turn(left.apply(&animation).unwrap()).abs_diff_eq(Quat::IDENTITY, 1e-3), "{prefix}");
    }
}

#[test]
fn a_stated_pair_overrules_the_one_that_was_found() {
    let nod = Quat::from_rotation_x(0.5);
    let animation = there_and_back(&RIG, joint("head"), nod);
    let retarget = Retarget::new(&RIG, &RIG).unwrap();
    let neck = |retarget: &Retarget| keyed(&retarget.apply(&animation).unwrap(), 1.0).local(joint("neck")).rotation;
    assert!(Quat::from_array(neck(&retarget)).abs_diff_eq(Quat::IDENTITY, 1e-3));
    assert!(Quat::from_array(neck(&retarget.pair("head", "neck").unwrap())).abs_diff_eq(nod, 1e-3));
}

#[test]
fn feet_that_sink_and_skid_in_the_source_are_planted_unless_that_is_turned_off() {
    let (walk, pelvis) = (&made("Walk_Forward").animation, joint("pelvis"));
    let spoiled = (0..=30).map(|key| {
        let share = key as f32 / 30.0;
        let skid = 0.015 * (2.0 * std::f32::consts::TAU * share).sin();
        moved(keyed(walk, walk.duration() * share), pelvis, Vec3::new(skid, -0.02, 0.0))
    });
    let spoiled = animation_of("Walk_Forward", 30.0, spoiled);
    let body = with_hips_at(1.1);
    let rig = rig_of(&body);
    let clip = |plants: bool| {
        Clip::new(&rig, &Retarget::new(&RIG, &rig).unwrap().plant_feet(plants).apply(&spoiled).unwrap()).unwrap()
    };
    assert_planted(&body, &clip(true));
    let loose = metered(&body, &clip(false));
    assert!(loose.sink > 1.5 && loose.slide > 3.0, "{loose:?}");
}

#[test]
fn an_idle_and_a_jump_on_the_same_rig_come_out_as_they_went_in() {
    for name in ["Idle_Look", "Jump", "Fall"] {
        let given = &made(name).animation;
        let [own, same] = [given, &carried(&RIG, &RIG, given)].map(|each| Clip::new(&RIG, each).unwrap());
        assert_eq!(own.is_looping(), same.is_looping(), "{name}");
        for share in [0.1, 0.5, 0.9] {
            let [a, b]: [Pose; 2] = [&own, &same].map(|clip| played(clip, share * own.duration()));
            assert!(apart(&a, &b) < 0.02, "{name} at {share}: {}", apart(&a, &b));
        }
    }
}

#[test]
fn a_dog_s_walk_goes_to_other_bodies_on_four_legs() {
    let dog = rig_of(&bodies::dog());
    let set = studio::generate(&dog, &Settings::default(), 1.0).unwrap();
    let walk = &set.iter().find(|made| made.animation.name() == "Walk_Forward").unwrap().animation;
    let stands_as_a_dog = |about: &str| about.contains("pairs: 2, sprawls: false") && about.contains("has_feet: true");
    for drawn in (0..).map(bodies::random).filter(|drawn| stands_as_a_dog(&drawn.about)).take(3) {
        let rig = rig_of(&drawn.body);
        assert_planted(&drawn.body, &Clip::new(&rig, &carried(&dog, &rig, walk)).unwrap());
    }
}

#[test]
fn what_cannot_be_carried_is_refused_with_the_cause() {
    let (dog, short) = (rig_of(&bodies::dog()), rig_of(&with_hips_at(0.5)));
    let retarget = || Retarget::new(&RIG, &short).unwrap();
    let bark = Animation::new(dog.skeleton(), "bark", Vec::new()).unwrap();
    for (error, cause) in [
        (Retarget::new(&RIG, &dog).unwrap_err(), "2 legs"),
        (retarget().pair("tail", "head").unwrap_err(), "\"tail\""),
        (retarget().leave("wing").unwrap_err(), "\"wing\""),
        (retarget().apply(&bark).unwrap_err(), "\"bark\" is of another skeleton"),
    ] {
        assert!(error.to_string().contains(cause), "{error}");
    }
}
