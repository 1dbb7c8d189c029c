//! However a body is rigged, it walks alike.

use glam::{DVec3, Mat4, Quat, Vec3};
use surefoot::feet::BasicFeet;
use surefoot::ground::Plane;
use surefoot::rig::RigError;
use surefoot::{Input, Rig, Settings, Skeleton, Transform, WorldTransform};

use crate::harness::*;

/// A tenth of a millimetre.
const SAME: f64 = 1e-4;

/// Walks up a slope on a curve, breaks into a run, and stops.
fn tour(time: f64) -> (DVec3, f64) {
    let distance = travelled_until(time, WALK, 3.0) + travelled_until(time - 1.5, RUN - WALK, 1.5);
    let (radius, turned) = (8.0, distance / 8.0);
    let z = radius * turned.sin();
    (DVec3::new(radius * (1.0 - turned.cos()), z * 10_f64.to_radians().tan(), z), turned.to_degrees())
}

fn toured(model: Model, case: &str) -> Vec<Frame> {
    Walker::of(model, case).film(4.5, &Land::slope(10.0), |time| Cue::at(tour(time).0, tour(time).1))
}

/// Checks that `draft` puts each of the mannequin's joints, and its soles, where the mannequin does.
fn walks_like_the_mannequin(draft: &Draft, case: &str) -> Vec<Frame> {
    let film = toured(draft.build().unwrap(), case);
    compare(&mut Report::default(), &film, &toured(Model::mannequin(), "mannequin"));
    film
}

fn compare(report: &mut Report, film: &[Frame], usual: &[Frame]) {
    report.at_most("a joint's distance from the mannequin's (m)", film.most_against(usual, Frame::apart), SAME);
    let soles = film.most_against(usual, |own, twin| {
        let points = own.soles.iter().flatten().zip(twin.soles.iter().flatten());
        points.map(|(own, twin)| own.distance(*twin)).fold(0.0, f64::max)
    });
    report.at_most("a sole's distance from the mannequin's (m)", soles, SAME);
}

#[test]
fn a_straight_or_overextended_knee_bends_toward_the_front_of_its_leg() {
    let (mut report, land) = (Report::default(), Land::flat());
    for (behind, toe_out) in [(0.0, 0.0), (0.015, 0.0), (0.0, 30.0), (0.015, 30.0_f32)] {
        let mut draft = Draft::new();
        for (leg, side) in [(0, 1.0), (1, -1.0)] {
            let straight = draft.position(HIPS[leg]).midpoint(draft.position(ANKLES[leg])) - Vec3::Z * behind;
            let knee = draft.index(KNEES[leg]);
            draft.frames[knee].w_axis = straight.extend(1.0);
            draft.reshape(HIPS[leg], Quat::from_rotation_y(side * toe_out.to_radians()), Vec3::ONE);
        }
        let case = format!("knee {behind} m behind the line, toes out {toe_out} degrees");
        let mut walker = Walker::of(draft.build().unwrap(), case);
        let crouched = walker
            .fork(walker.case.clone())
            .film(0.5, &land, |_| Cue::at([0.0; 3], 60.0).with(|input| input.crouch(0.5)));
        let walked = walker.film(3.0, &land, |time| Cue::at(heading(60.0) * travelled(time, WALK), 60.0));
        let bend = |frame: &Frame, leg: usize| {
            let (hip, sole) = (frame.at(HIPS[leg]), &frame.soles[leg]);
            let left = (sole[1] - sole[0]).normalize();
            let knee = (frame.at(KNEES[leg]) - hip).reject_from(frame.ankle(leg) - hip);
            (knee, left.cross(hip - frame.ankle(leg)).normalize())
        };
        let astray = crouched.most_of_legs(|frame, leg| {
            let (knee, front) = bend(frame, leg);
            knee.angle_between(front).to_degrees()
        });
        report.at_most("a crouching knee's angle from its foot's front (degrees)", astray, 15.0);
        let backward = walked.most_of_legs(|frame, leg| -bend(frame, leg).0.dot(bend(frame, leg).1));
        report.at_most("a walking knee's distance behind the line of its leg (m)", backward, 0.001);
        report.sure_footed(&walked, &land);
    }
}

#[test]
fn any_bone_axes_give_the_same_joints_in_the_world() {
    let (mut report, land) = (Report::default(), Land::slope(10.0));
    let film = |model: Model, case: String| {
        let mut walker = Walker::of(model, case);
        walker.tick = 0.05;
        walker.film(1.0, &land, along(&land, WALK))
    };
    let usual = film(Model::mannequin(), "mannequin".into());
    for seed in 0..100 {
        let (mut draft, mut random) = (Draft::new(), Random(seed));
        for frame in &mut draft.frames {
            *frame *= Mat4::from_quat(random.rotation());
        }
        compare(&mut report, &film(draft.build().unwrap(), format!("seed {seed}")), &usual);
    }
}

#[test]
fn twist_bones_in_the_chain_or_beside_it_keep_their_local_transforms() {
    for in_chain in [true, false] {
        let (mut draft, mut twists) = (Draft::new(), Vec::new());
        for (upper, lower) in LEGS.into_iter().flat_map(|leg| [(HIPS[leg], KNEES[leg]), (KNEES[leg], ANKLES[leg])]) {
            let name = upper.replace('_', "_twist_");
            draft.add(&name, Some(upper), draft.position(upper).midpoint(draft.position(lower)));
            if in_chain {
                draft.reparent(lower, &name);
            }
            twists.push(draft.index(&name));
        }
        let film = walks_like_the_mannequin(&draft, if in_chain { "in the chain" } else { "beside the chain" });
        Report::default().always("twist bones are as at rest", &film, |frame| {
            twists.iter().all(|&twist| frame.pose.local(twist) == frame.pose.skeleton().joints()[twist].rest)
        });
    }
}

#[test]
fn centimetre_bones_under_a_scaled_and_turned_node_walk_like_metre_ones() {
    let mut draft = Draft::new();
    draft.add("armature", None, Vec3::ZERO);
    draft.reparent("root", "armature");
    for frame in &mut draft.frames {
        *frame *= Mat4::from_rotation_x(90_f32.to_radians()) * Mat4::from_scale(Vec3::splat(0.01));
    }
    walks_like_the_mannequin(&draft, "centimetres under a node");
}

#[test]
fn a_model_in_centimetres_with_z_up_walks_like_one_in_metres() {
    let mut draft = Draft::new();
    draft.reshape("root", Quat::from_rotation_x(90_f32.to_radians()), Vec3::splat(100.0));
    let model = draft.build().unwrap();
    let correction = Quat::from_array(model.rig.facing_correction());
    let mut walker = Walker::of(model, "centimetres, Z up");
    walker.scale = 0.01;
    let film = walker.film(4.5, &Land::slope(10.0), |time| {
        let mut root = Cue::at(tour(time).0, tour(time).1).root;
        root.rotation = (Quat::from_array(root.rotation) * correction).into();
        Cue::new(root)
    });
    compare(&mut Report::default(), &film, &toured(Model::mannequin(), "mannequin"));
}

#[test]
fn a_leg_mirrored_by_negative_scale_walks_like_any_other() {
    for mirror in [Vec3::new(-1.0, 1.0, 1.0), Vec3::new(1.0, 1.0, -1.0), Vec3::NEG_ONE] {
        let mut draft = Draft::new();
        for joint in draft.branch(HIPS[1]) {
            draft.frames[joint] *= Mat4::from_scale(mirror);
        }
        walks_like_the_mannequin(&draft, &format!("right leg scaled by {mirror}"));
    }
}

#[test]
fn a_body_under_an_uneven_scale_keeps_its_footing() {
    let mut report = Report::default();
    let sliders = [
        ("root", [1.0, 1.2, 1.0]),
        ("root", [0.9, 1.0, 0.9]),
        (HIPS[0], [1.15, 1.0, 1.15]),
        (ANKLES[0], [0.9, 1.0, 1.0]),
    ];
    for (joint, scale) in sliders {
        let mut body = surefoot_scenes::bodies::mannequin();
        let mut joints = body.skeleton.joints().to_vec();
        joints[body.skeleton.find(joint).unwrap()].rest.scale = scale;
        body.skeleton = Skeleton::new(joints).unwrap();
        let rig = Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap();
        crate::any_body::walk(&mut report, &format!("{joint} scaled by {scale:?}"), &body, &rig);
    }
}

#[test]
fn a_pose_that_is_keyed_with_an_uneven_scale_is_grounded_and_keeps_that_scale() {
    let rig = Model::mannequin().rig;
    let (mut feet, mut pose) = (BasicFeet::new(&rig, &Settings::default()).unwrap(), rig.rest_pose());
    let (root, scale) = (rig.skeleton().find("root").unwrap(), [1.0, 1.0, 0.7]);
    pose.set_local(root, Transform { scale, ..pose.local(root) });
    let hip = rig.anatomy().legs[0].joints[0];
    let forward = Quat::from_array(pose.local(hip).rotation) * Quat::from_rotation_x(-0.5);
    pose.set_local(hip, Transform { rotation: forward.into(), ..pose.local(hip) });
    let before = pose.clone();
    // The ground is 10 cm under the root, so each ankle should go straight down by that much.
    feet.apply(0.0, &Input::at(WorldTransform::at([0.0, 0.1, 0.0])), &Plane::default(), &mut pose).unwrap();
    for leg in &rig.anatomy().legs {
        let moved = Vec3::from(pose.model_position(leg.foot)) - Vec3::from(before.model_position(leg.foot));
        assert!(moved.abs_diff_eq(Vec3::NEG_Y * 0.1, 1e-3), "{moved}");
    }
    assert_eq!(pose.local(root).scale, scale);
}

#[test]
fn a_root_that_is_scaled_to_nothing_along_one_axis_is_refused_by_name() {
    let mut joints = Model::mannequin().rig.skeleton().joints().to_vec();
    joints[0].rest.scale[2] = 1e-6;
    let error = Rig::builder(&Skeleton::new(joints).unwrap()).build().unwrap_err();
    assert!(matches!(error, RigError::UnevenScale { .. }) && error.to_string().contains("\"root\""), "{error}");
}

#[test]
fn ik_markers_follow_the_solved_feet() {
    let (mut draft, markers) = (Draft::new(), ["ik_foot_l", "ik_foot_r"]);
    draft.add("ik_foot_root", Some("root"), Vec3::ZERO);
    for leg in LEGS {
        draft.add(markers[leg], Some("ik_foot_root"), draft.position(ANKLES[leg]));
    }
    let (film, mut report) = (walks_like_the_mannequin(&draft, "markers"), Report::default());
    let apart = film.most_of_legs(|frame, leg| frame.at(markers[leg]).distance(frame.ankle(leg)));
    report.at_most("a marker's distance from its ankle (m)", apart, SAME);
    for axis in [Vec3::X, Vec3::Z] {
        let turned = film.most_of_legs(|f, leg| f.axis(markers[leg], axis).distance(f.axis(ANKLES[leg], axis)));
        report.at_most("a marker's turn from its foot (radians)", turned, 1e-3);
    }
}

#[test]
fn feet_are_told_from_their_markers_in_any_letter_case() {
    for names in [["IK_Foot_L", "IK_Foot_R"], ["FOOT_IK.L", "FOOT_IK.R"], ["LeftFootIk", "RightFootIk"]] {
        // Both hang from the root at the same place, so only their names tell them apart.
        let mut draft = Draft::new();
        draft.skinned = false;
        for leg in LEGS {
            draft.reparent(ANKLES[leg], "root");
            draft.add(names[leg], Some("root"), draft.position(ANKLES[leg]));
            draft.add(&format!("{}_tip", names[leg]), Some(names[leg]), draft.position(["toe_l", "toe_r"][leg]));
        }
        let mut joints = draft.build().unwrap().rig.skeleton().joints().to_vec();
        for _ in 0..2 {
            let rig = Rig::builder(&Skeleton::new(joints.clone()).unwrap()).build().unwrap();
            assert_eq!(LEGS.map(|leg| joints[rig.anatomy().legs[leg].foot].name.clone()), ANKLES, "{names:?}");
            // Then the two trade names, so that coming first is no help.
            for leg in LEGS {
                for pair in [[ANKLES[leg], names[leg]], [["toe_l", "toe_r"][leg], &format!("{}_tip", names[leg])]] {
                    let [own, twin] = joints.get_disjoint_mut(pair.map(|name| draft.index(name))).unwrap();
                    std::mem::swap(&mut own.name, &mut twin.name);
                }
            }
        }
    }
}

#[test]
fn feet_that_are_not_children_of_their_shins_stay_on_them() {
    for parent in ["root", "pelvis"] {
        let mut draft = Draft::new();
        for leg in LEGS {
            draft.reparent(ANKLES[leg], parent);
        }
        walks_like_the_mannequin(&draft, &format!("feet under {parent}"));
    }
}

/// The left sole's heel, ball, tip, forward and up in model space.
fn sole_at_rest(model: &Model) -> [Vec3; 5] {
    let (sole, foot) = (model.rig.sole(0), model.rig.anatomy().legs[0].foot);
    let foot = Mat4::from_cols_array(&model.rig.rest_pose().model_matrix(foot));
    let [heel, ball, tip] = [sole.heel, sole.ball, sole.tip].map(|point| foot.transform_point3(point.into()));
    [heel, ball, tip, foot.transform_vector3(sole.forward.into()), foot.transform_vector3(sole.up.into())]
}

#[test]
fn the_sole_is_measured_on_the_skin_or_else_estimated_from_the_joints() {
    let standing = Walker::new("standing");
    let skin = standing.frame(surefoot::WorldTransform::IDENTITY).soles[0].clone();
    let [least, most] = [DVec3::min, DVec3::max].map(|pick| skin.iter().copied().reduce(pick).unwrap().as_vec3());
    for (skinned, tolerance) in [(true, 0.012), (false, 0.04)] {
        let mut draft = Draft::new();
        draft.skinned = skinned;
        let model = draft.build().unwrap();
        let (sole, [heel, ball, tip, forward, up]) = (model.rig.sole(0), sole_at_rest(&model));
        let ankle = draft.position(ANKLES[0]);
        assert_eq!(sole.from_mesh, skinned);
        for (what, error, most) in [
            ("heel", heel.distance(Vec3::new(ankle.x, 0.0, least.z)), tolerance),
            ("ball", ball.distance(draft.position("toe_l").with_y(0.0)), 0.002),
            ("tip", tip.distance(Vec3::new(ankle.x, 0.0, most.z)), tolerance),
            ("forward", forward.distance(Vec3::Z), 0.01),
            ("up", up.distance(Vec3::Y), 0.01),
            ("length", (sole.length - (most - least).z).abs(), tolerance),
            ("width", (sole.width - (most - least).x).abs(), tolerance),
            ("thickness", (sole.thickness - ankle.y).abs(), 0.001),
        ] {
            assert!(error <= most, "skinned: {skinned}: {what} is out by {error}, over {most}: {sole:?}");
        }
    }
}

#[test]
fn a_bare_skeleton_walks_on_the_ground() {
    let mut draft = Draft::new();
    draft.skinned = false;
    let (film, land, mut report) = (toured(draft.build().unwrap(), "no skin"), Land::slope(10.0), Report::default());
    report.standing(film.between(0.0, 0.0), &land);
    report.standing(film.after(4.4), &land);
    // The soles are the skin's, which the rig could only guess at, so a rolling foot is allowed more.
    report.at_most("sink (m)", film.most(|frame| -frame.lowest(&land)), 0.02);
}
