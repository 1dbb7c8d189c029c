//! Legs of three or more segments.

use proptest::prelude::*;
use surefoot::ik::{IkError, MultiBone};

use super::*;
use crate::seeded;

const DOG: &[[f32; 3]] = &[[0.0, -0.3, 0.14], [0.0, -0.27, -0.24], [0.0, -0.25, 0.04]];
/// Its knee is locked straight.
const HORSE: &[[f32; 3]] = &[[0.0, -0.14, -0.13], [0.0, -0.36, 0.0], [0.0, -0.26, 0.0]];
/// Its first bone leads out to the side.
const RAPTOR: &[[f32; 3]] = &[[0.19, 0.0, 0.0], [0.0, -0.38, -0.2], [0.0, -0.19, 0.12]];
const SPIDER: &[[f32; 3]] = &[[0.2, 0.22, 0.0], [0.2, 0.0, 0.02], [0.16, -0.2, 0.0], [0.04, -0.25, 0.0]];

fn leg_of(bones: &[[f32; 3]]) -> (Vec<Joint>, Vec<usize>) {
    let mut joints = leg_joints(0.0)[..=HIP].to_vec();
    joints.extend(bones.iter().enumerate().map(|(index, &bone)| joint("", HIP + index, bone)));
    let chain = (HIP..joints.len()).collect();
    (joints, chain)
}

fn built(bones: &[[f32; 3]]) -> (Pose, Vec<usize>, MultiBone) {
    let (joints, chain) = leg_of(bones);
    let pose = rest(joints);
    let solver = MultiBone::new(pose.skeleton(), &chain).unwrap();
    (pose, chain, solver)
}

#[track_caller]
fn reached(solver: &MultiBone, input: &Pose, goal: &Goal) -> (Pose, Reach) {
    let mut pose = input.clone();
    let reach = solver.solve(&mut pose, goal).unwrap();
    assert_only_turned(input, &pose);
    (pose, reach)
}

/// Each hinge's axis in the frame of the bone above it, with its bend in degrees as its length.
fn bends(pose: &Pose, chain: &[usize]) -> Vec<Vec3> {
    let bend = |&[a, b, c]: &[usize; 3]| {
        let (upper, lower) = (at(pose, b) - at(pose, a), at(pose, c) - at(pose, b));
        let axis = matrix(pose, a).inverse().transform_vector3(upper.cross(lower)).normalize_or_zero();
        axis * upper.cross(lower).length().atan2(upper.dot(lower)).to_degrees()
    };
    chain.array_windows().map(bend).collect()
}

/// The end of the leg, drawn in or out along its own line.
fn along(pose: &Pose, chain: &[usize], share: f32) -> Vec3 {
    HIP_AT.lerp(at(pose, chain[chain.len() - 1]), share)
}

proptest! {
    #![proptest_config(seeded::cases(200))]

    #[test]
    fn a_target_in_reach_is_met_and_every_hinge_keeps_its_axis_whatever_the_bones_axes(
        bones in prop::sample::select(vec![DOG, RAPTOR, SPIDER]),
        axes in prop::collection::vec(seeded::rotation(), 6),
        (swing, share) in (seeded::vector(-0.7..0.7), 0.68_f32..1.02),
    ) {
        let (joints, chain) = leg_of(bones);
        let input = with_axes(&joints, &axes.iter().map(|&axes| (axes, Vec3::ONE)).collect::<Vec<_>>());
        let target = HIP_AT + Quat::from_scaled_axis(swing) * (along(&input, &chain, share) - HIP_AT);
        let (pose, reach) = reached(&MultiBone::new(input.skeleton(), &chain).unwrap(), &input, &goal(target));
        prop_assert!(reach.reached);
        assert_near(at(&pose, chain[chain.len() - 1]), target);
        for (before, after) in bends(&input, &chain).into_iter().zip(bends(&pose, &chain)) {
            prop_assert!(before.normalize().dot(after.normalize()) > 0.999, "{before} became {after}");
        }
    }

    #[test]
    fn any_pose_whose_end_is_on_the_target_is_left_alone(
        bones in prop::sample::select(vec![DOG, HORSE, RAPTOR, SPIDER]),
        turns in prop::collection::vec(seeded::vector(-0.6..0.6), 5),
    ) {
        let (mut input, chain, solver) = built(bones);
        for (&joint, &turn) in chain.iter().zip(&turns) {
            input.set_local(joint, Transform { rotation: Quat::from_scaled_axis(turn).into(), ..input.local(joint) });
        }
        let (pose, _) = reached(&solver, &input, &goal(along(&input, &chain, 1.0)));
        prop_assert!(chain.iter().all(|&joint| degrees_between(turn(&pose, joint), turn(&input, joint)) < 1e-3));
    }
}

#[test]
fn from_folded_up_to_far_out_of_reach_no_joint_jumps_or_flips() {
    for (bones, tuck) in [DOG, HORSE, RAPTOR, SPIDER].into_iter().flat_map(|bones| [(bones, 0.0), (bones, 1.0)]) {
        let (input, chain, mut solver) = built(bones);
        solver.set_tuck(tuck);
        let solve = |step: u16| reached(&solver, &input, &goal(along(&input, &chain, f32::from(step) / 1000.0))).0;
        let sweep: Vec<Vec<Vec3>> = (50..2000).map(|step| bends(&solve(step), &chain)).collect();
        for hinge in 0..bones.len() - 1 {
            // Each step is under a millimetre.
            let jump = sweep.windows(2).map(|pair| pair[0][hinge].distance(pair[1][hinge])).fold(0.0, f32::max);
            assert!(jump < 1.2, "{bones:?}: hinge {hinge} jumps by {jump} degrees");
            assert!(sweep.iter().all(|bends| bends[hinge].dot(sweep[0][hinge].normalize()) > -0.01), "{bones:?}");
        }
    }
}

#[test]
fn a_dog_shares_the_bend_and_a_bone_that_leads_out_sideways_takes_none() {
    let added = |bones| {
        let (input, chain, solver) = built(bones);
        let (pose, _) = reached(&solver, &input, &goal(along(&input, &chain, 0.8)));
        [0, 1].map(|hinge| bends(&pose, &chain)[hinge].length() - bends(&input, &chain)[hinge].length())
    };
    let [knee, hock] = added(DOG);
    assert!(knee > 15.0 && (0.7..1.3).contains(&(hock / knee)), "{knee} and {hock}");
    let [hip_bone, hock] = added(RAPTOR);
    assert!(hip_bone.abs() < 0.1 && hock > 15.0, "{hip_bone} and {hock}");
}

#[test]
fn a_horse_stands_on_a_straight_knee_and_folds_it_forward_when_tucked() {
    let (input, chain, mut solver) = built(HORSE);
    let knee =
        |solver: &MultiBone, share| bends(&reached(solver, &input, &goal(along(&input, &chain, share))).0, &chain)[1].x;
    assert!((0.0..8.0).contains(&knee(&solver, 0.97)), "{}", knee(&solver, 0.97));
    solver.set_tuck(1.0);
    assert!(knee(&solver, 0.85) > 45.0, "{}", knee(&solver, 0.85));
}

#[test]
fn the_highest_knee_turns_toward_a_joint_target() {
    let (input, chain, solver) = built(DOG);
    let wish = goal(along(&input, &chain, 0.9)).joint_target(Space::Model, point(HIP_AT + Vec3::new(1.0, 0.0, 1.0)));
    let knee = at(&reached(&solver, &input, &wish).0, KNEE) - HIP_AT;
    assert!(knee.x > 0.1 && knee.z > 0.05, "{knee}");
}

#[test]
fn bad_chains_and_goals_are_refused_and_change_nothing() {
    let (input, chain, mut solver) = built(DOG);
    assert!(matches!(MultiBone::new(input.skeleton(), &chain[..2]), Err(IkError::BadInput { .. })));
    assert!(matches!(MultiBone::new(input.skeleton(), &[1, 3, 2]), Err(IkError::BadChain { .. })));
    let mut pose = input.clone();
    assert!(solver.solve(&mut pose, &goal(Vec3::NAN)).is_err());
    assert_eq!(solver.solve(&mut built(SPIDER).0, &goal(Vec3::ZERO)), Err(IkError::WrongSkeleton));
    solver.set_tuck(f32::NAN);
    assert!(solver.solve(&mut pose, &goal(Vec3::ZERO)).is_err());
    assert_eq!(pose, input);
}
