use glam::{Quat, Vec3};
use surefoot::Rig;
use surefoot_io::{Error, Loaded, Model, ReadOptions, read_animations, read_character};

use crate::sample::{Folder, assert_refused};

/// A person in centimetres, with 22 channels and four frames on lines 63 to 66.
const STEPS: &str = include_str!("../samples/bvh/steps.bvh");

fn read(text: impl AsRef<[u8]>) -> Result<Loaded<Model>, Error> {
    read_character(Folder::new().write("steps.bvh", text))
}

/// Each joint's place at a time of the take.
fn places(model: &Model, seconds: f32) -> Vec<Vec3> {
    let mut pose = model.body().skeleton.rest_pose();
    model.animations()[0].sample(seconds, &mut pose);
    (0..pose.locals().len()).map(|joint| pose.model_position(joint).into()).collect()
}

#[track_caller]
fn assert_same_motion(model: &Model) {
    let plain = read(STEPS).unwrap().value;
    assert_eq!(model.animations()[0].duration(), 0.1);
    for seconds in [0.0, 0.1] {
        for (a, b) in places(model, seconds).iter().zip(places(&plain, seconds)) {
            assert!(a.distance(b) < 1e-5, "{a} should be {b}");
        }
    }
}

/// The sample with each offset and each row of numbers changed.
fn rewritten(offset: impl Fn(Vec3) -> Vec3, row: impl Fn(&mut [f32])) -> String {
    let line = |line: &str| {
        let numbers = line.trim().trim_start_matches("OFFSET").split_whitespace().map(str::parse);
        match numbers.collect::<Result<Vec<f32>, _>>() {
            Ok(numbers) if numbers.len() == 3 => {
                let Vec3 { x, y, z } = offset(Vec3::from_slice(&numbers));
                format!("OFFSET {x} {y} {z}\n")
            }
            Ok(mut numbers) => {
                row(&mut numbers);
                numbers.iter().map(|number| format!("{number} ")).collect::<String>() + "\n"
            }
            Err(_) => format!("{line}\n"),
        }
    };
    STEPS.lines().map(line).collect()
}

#[test]
fn each_joint_turns_in_its_own_order_and_may_have_three_or_six_channels() {
    let text = "HIERARCHY\nROOT a { OFFSET 9 9 9\nCHANNELS 6 Zrotation Xposition Xrotation Yposition Yrotation Zposition\n\
        JOINT b { OFFSET 0 1 0\nCHANNELS 3 Xrotation Zrotation Yrotation\n\
        JOINT Toe_End { OFFSET 0 1 0\nCHANNELS 6 Xposition Yposition Zposition Yrotation Xrotation Zrotation\n\
        End Site { OFFSET 1 0 0 } } } }\nMOTION\nFrames: 1\nFrame Time: 0.1\n\
        90 1 90 2 0 3   90 90 0   0 2 0 90 0 90\n";
    let model = ReadOptions::new().bvh_unit(1.0).read_character(Folder::new().write("a.bvh", text)).unwrap().value;
    let names: Vec<_> = model.body().skeleton.joints().iter().map(|joint| &joint.name).collect();
    assert_eq!(names, ["a", "b", "Toe_End", "Toe_End_end"]);
    let expected = [[1.0, 2.0, 3.0], [1.0, 2.0, 4.0], [1.0, 0.0, 4.0], [1.0, -1.0, 4.0]];
    for (place, expected) in places(&model, 0.0).into_iter().zip(expected) {
        assert!(place.distance(expected.into()) < 1e-5, "{place} should be {expected:?}");
    }
}

#[test]
fn a_fault_has_its_line() {
    let cases = [
        (" 0 4 0 0 -4", " 0 4 0 0", "line 65: frame 3 has 21 numbers, but the joints have 22 channels"),
        (" 0 4 0 0 -4", " 0 4 0 0 -4 1", "line 65: frame 3 has 23 numbers"),
        ("9.25", "NaN", "line 66: \"NaN\" is not a finite number"),
        ("Frames: 4", "Frames: 4000000000", "line 61: 48000000000 frames times joints is over the limit"),
        ("0.0333333", "0", "line 62: a frame cannot last 0 seconds"),
        ("OFFSET 0 25 0", "OFFSET 0 25", "line 8: an OFFSET needs three numbers"),
        ("OFFSET 0 35 0", "", "line 18: joint \"Head\" has no OFFSET"),
        ("3 Xrotation Yrotation Z", "3 Xrotation Wrotation Z", "line 9: \"Wrotation\" stands where one of 3 channels"),
        ("}\nMOTION", "MOTION", "line 59: joint \"Hips\" has no closing }"),
    ];
    for (from, to, cause) in cases {
        assert_refused(read(STEPS.replacen(from, to, 1)), cause);
    }
    let notes = read(STEPS.replace("Frames: 4", "Frames: 9")).unwrap().notes;
    assert!(notes[0].ends_with("says that it has 9 frames, but has 4"), "{notes:?}");
}

#[test]
fn every_way_to_save_it_gives_the_same_motion() {
    let t_pose = format!("Frames: 5\nFrame Time: 0.0333333\n300 95 {}-7 14 0 0 0 0 0", "0 ".repeat(13));
    let texts = [
        format!("\u{feff}{}", STEPS.replace('\n', "\r\n\r\n").replace(' ', "\t")),
        STEPS.to_lowercase().replace(": ", ":").replace('.', ","),
        format!("# Take 1\n{}", STEPS.replace("\n  {", " {").replace(": ", " : ")),
        // A calibration pose comes first.
        STEPS.replace("Frames: 4\nFrame Time: 0.0333333", &t_pose),
        // Positions are measured from the offsets.
        rewritten(|offset| offset, |row| (row[1], row[15], row[16]) = (row[1] - 95.0, 0.0, 0.0)),
    ];
    for text in texts {
        assert_same_motion(&read(text).unwrap().value);
    }
}

#[test]
fn the_unit_is_worked_out_or_given() {
    for (centimetres, name) in
        [(100.0, ""), (1.0, "centimetres"), (0.1, "millimetres"), (2.54, "inches"), (2.54 / 0.45, "CMU")]
    {
        let scale = |row: &mut [f32]| [0, 1, 2, 14, 15, 16].into_iter().for_each(|at| row[at] /= centimetres);
        let loaded = read(rewritten(|offset| offset / centimetres, scale)).unwrap();
        assert_same_motion(&loaded.value);
        assert!(
            loaded.notes.concat().contains(name) && loaded.notes.is_empty() == name.is_empty(),
            "{:?}",
            loaded.notes
        );
    }
    let folder = Folder::new();
    let given = |unit| ReadOptions::new().bvh_unit(unit).read_character(folder.write("a.bvh", STEPS));
    assert_eq!(places(&given(0.02).unwrap().value, 0.0)[0].y, 1.9);
    assert_refused(given(-1.0), "its unit cannot be -1 metres");
}

#[track_caller]
fn assert_stands(model: &Model) {
    let skeleton = &model.body().skeleton;
    let rig = Rig::builder(skeleton).build().unwrap();
    let place = |joint| Vec3::from(skeleton.rest_pose().model_position(joint));
    assert_eq!((rig.anatomy().up, rig.anatomy().forward), ([0.0, 1.0, 0.0], [0.0, 0.0, 1.0]));
    assert!(place(0).distance(Vec3::Y * 0.95) < 0.04 && place(2).y > 1.5, "{} and {}", place(0), place(2));
    for leg in &rig.anatomy().legs {
        assert!((place(leg.joints[0]) - place(leg.foot)).normalize().y > 0.99);
    }
}

#[test]
fn a_take_with_z_up_is_turned_to_have_y_up() {
    let with_z_up = |place: Vec3| Vec3::new(place.x, -place.z, place.y);
    let text = rewritten(with_z_up, |row| {
        [0, 14].into_iter().for_each(|at| with_z_up(Vec3::from_slice(&row[at..])).write_to_slice(&mut row[at..]));
    });
    // The sample turns about no Z axis.
    let model = read(text.replace("Yrotation", "@").replace("Zrotation", "Yrotation").replace('@', "Zrotation"));
    let model = model.unwrap().value;
    assert_same_motion(&model);
    assert_stands(&model);
}

#[test]
fn a_skeleton_that_is_no_body_at_zero_gets_a_standing_rest_pose_from_its_take() {
    // The trunk lies along +X until its first joint turns it up, and the take heads 120 degrees off.
    let lying = |offset: Vec3| if offset.y == 35.0 || offset.y == 18.5 { Vec3::X * offset.y } else { offset };
    let model = read(rewritten(lying, |row| (row[5], row[8]) = (row[5] + 120.0, 90.0))).unwrap().value;
    assert_stands(&model);
    let plain = places(&read(STEPS).unwrap().value, 0.0);
    for (place, plain) in places(&model, 0.0).into_iter().zip(plain) {
        assert!(place.distance(Quat::from_rotation_y(120_f32.to_radians()) * plain) < 1e-5);
    }
}

#[test]
fn splayed_legs_are_brought_under_the_hips() {
    let splayed = |offset: Vec3| if offset.y == -43.0 { offset.with_x(15.0) } else { offset };
    let text = rewritten(splayed, |_| {});
    let (left, right) = text.split_at(text.find("Right Thigh").unwrap());
    let model = read(format!("{left}{}", right.replace("OFFSET 15 ", "OFFSET -15 "))).unwrap().value;
    let place = |name| model.body().skeleton.rest_pose().model_position(model.body().skeleton.find(name).unwrap());
    assert!((place("Left Foot")[0] - 0.1).abs() < 1e-3 && (place("Right Foot")[0] + 0.1).abs() < 1e-3);
}

#[test]
fn a_take_is_named_after_its_file_and_a_file_needs_none() {
    let bare = read(&STEPS[..STEPS.find("MOTION").unwrap()]).unwrap().value;
    assert!(bare.animations().is_empty());
    assert_stands(&bare);
    let rig = Rig::builder(&bare.body().skeleton).build().unwrap();
    let takes = read_animations(Folder::new().write("slow walk.bvh", STEPS), &rig).unwrap().value;
    assert_eq!((takes[0].name(), takes[0].duration()), ("slow walk", 0.1));
}
