//! Keys are played as glTF says, and bad ones are refused by name.

use glam::{Quat, Vec3};
use surefoot::clip::{Animation, Clip, Interpolation, Track};
use surefoot::{Joint, Skeleton};

use crate::{RIG, apart, keyed, made};

fn one(track: Track) -> Result<Animation, String> {
    Animation::new(RIG.skeleton(), "bad", vec![track]).map_err(|error| error.to_string())
}

#[test]
fn steps_lines_and_splines_have_the_values_of_the_specification_from_the_first_key() {
    let times = vec![1.0 / 24.0, 2.0 + 1.0 / 24.0];
    let x = |values: &[f32], interpolation, seconds| {
        let track = Track::translation(0, times.clone(), values.iter().map(|&x| [x, 0.0, 0.0]).collect());
        keyed(&one(track.with_interpolation(interpolation)).unwrap(), seconds).local(0).translation[0]
    };
    assert_eq!([-1.0, 1.99, 2.0].map(|at| x(&[1.0, 5.0], Interpolation::Step, at)), [1.0, 1.0, 5.0]);
    assert!((x(&[1.0, 5.0], Interpolation::Linear, 0.5) - 2.0).abs() < 1e-5);
    // The Hermite weights at a quarter, with the slopes multiplied by the two seconds between the keys.
    let hermite = 0.84375 * 1.0 + 2.0 * 0.140625 * 3.0 + 0.15625 * 5.0 + 2.0 * -0.046875 * -2.0;
    assert!((x(&[9.0, 1.0, 3.0, -2.0, 5.0, 9.0], Interpolation::CubicSpline, 0.5) - hermite).abs() < 1e-5);

    let far_sign = (-Quat::from_rotation_y(2.0)).to_array();
    let turn = one(Track::rotation(0, times, vec![[0.0, 0.0, 0.0, 1.0], far_sign])).unwrap();
    assert!(Quat::from_array(keyed(&turn, 0.5).local(0).rotation).abs_diff_eq(Quat::from_rotation_y(0.5), 1e-5));
}

#[test]
fn bad_keys_are_refused_with_their_cause() {
    let zero = [0.0; 3];
    for (track, cause) in [
        (Track::scale(999, vec![0.0], vec![zero]), "#999"),
        (Track::scale(0, vec![], vec![]), "no keys"),
        (Track::scale(0, vec![0.0, 1.0], vec![zero]), "2 keys need 2"),
        (Track::scale(0, vec![1.0, 0.0], vec![zero; 2]), "back in time at key 1"),
        (Track::scale(0, vec![0.0], vec![[f32::NAN; 3]]), "not finite"),
        (Track::rotation(0, vec![0.0], vec![[0.0; 4]]), "unit length"),
    ] {
        let message = one(track).unwrap_err();
        assert!(message.contains(cause) && message.contains("\"bad\""), "{message}");
    }
    let (pelvis, walk) = (RIG.anatomy().pelvis, &made("Walk_Forward").animation);
    let endless = one(Track::scale(pelvis, vec![0.0, 1e9], vec![zero, [1.0; 3]])).unwrap();
    let distant = one(Track::translation(pelvis, vec![0.0, 1.0], vec![zero, [1e30; 3]])).unwrap();
    let other = Skeleton::new(vec![Joint::new("", None, Default::default())]).unwrap();
    let other = Animation::new(&other, "wave", vec![]).unwrap();
    for (builder, cause) in [
        (Clip::builder(&RIG, &endless), "too long"),
        (Clip::builder(&RIG, &distant), "beyond measure"),
        (Clip::builder(&RIG, &other), "\"wave\" is of another skeleton"),
        (Clip::builder(&RIG, walk).event("late", 9.0), "\"late\" at 9 s"),
        (Clip::builder(&RIG, walk).contacts(2, []), "leg 2"),
        (Clip::builder(&RIG, walk).ground_velocity([f32::NAN; 3]), "not finite"),
    ] {
        let message = builder.build().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn joints_match_whatever_their_prefix_and_another_rig_is_refused() {
    let walk = &made("Walk_Forward").animation;
    let changed = |name: &dyn Fn(&str) -> String, units: f32| {
        let joints = RIG.skeleton().joints().iter().map(|joint| {
            let mut rest = joint.rest;
            rest.translation = (Vec3::from(rest.translation) * units).into();
            Joint::new(name(&joint.name), joint.parent, rest)
        });
        Skeleton::new(joints.collect()).unwrap()
    };
    let mut carried = walk.clone();
    for prefix in ["mixamorig:", "mixamorig1:", "mixamorig_", ""] {
        carried = carried.for_skeleton(&changed(&|name| format!("{prefix}{name}"), 1.0)).unwrap();
        assert!(apart(&keyed(&carried, 0.3), &keyed(walk, 0.3)) < 1e-4, "{prefix}");
    }
    let refusal = |skeleton| walk.for_skeleton(&skeleton).unwrap_err().to_string();
    assert!(refusal(changed(&|name| format!("{name}x"), 1.0)).contains("only 0 of"));
    assert!(refusal(changed(&str::to_owned, 100.0)).contains("other axes or units"));
}

#[test]
fn a_bone_length_that_is_keyed_at_rest_is_not_carried_to_another_skeleton_however_it_is_joined() {
    let leg = |shin: f32| {
        let at = |y| surefoot::Transform::from_translation([0.0, y, 0.0]);
        Skeleton::new(vec![Joint::new("knee", None, at(0.5)), Joint::new("ankle", Some(0), at(-shin))]).unwrap()
    };
    let (key, flat) = ([0.0, -0.4, 0.0], [0.0; 3]);
    let carried = |values: Vec<[f32; 3]>, interpolation| {
        let track = Track::translation(1, vec![0.0, 1.0], values).with_interpolation(interpolation);
        Animation::new(&leg(0.4), "still", vec![track]).unwrap().for_skeleton(&leg(0.5)).unwrap().tracks().len()
    };
    assert_eq!(carried(vec![key; 2], Interpolation::Linear), 0);
    assert_eq!(carried([flat, key, flat].repeat(2), Interpolation::CubicSpline), 0);
    // Slopes alone move a joint between its keys.
    assert_eq!(carried(vec![key; 6], Interpolation::CubicSpline), 1);
}
