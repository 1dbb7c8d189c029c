//! The solver against plain gradient descent, with derivatives by finite differences.

use glam::{DQuat, DVec3};

use super::*;

/// Each joint's parent, offset and stiffness: a trunk, and two bent arms whose elbows are hinges about X.
const FORK: [(usize, [f64; 3], f64); 8] = [
    (0, [0.0; 3], 8.0),
    (0, [0.0, 0.4, 0.0], 3.0),
    (1, [0.2, 0.2, 0.0], 1.0),
    (2, [0.0, 0.3, -0.1], 0.5),
    (3, [0.0, 0.2, 0.2], 1.0),
    (1, [-0.2, 0.2, 0.0], 2.0),
    (5, [0.0, 0.3, -0.1], 1.0),
    (6, [0.0, 0.2, 0.2], 1.0),
];
const ELBOWS: [usize; 2] = [3, 6];
const TIPS: [usize; 2] = [4, 7];
/// Every other joint twists about Y and swings from it by up to this, and an elbow bends by up to this either way.
const MOST: f64 = 0.5;

/// For each joint: the swing about X, the twist, and the swing about Z.
type Angles = [DVec3; 8];

fn places(angles: &Angles) -> [DVec3; 8] {
    let (mut places, mut turns) = ([DVec3::ZERO; 8], [DQuat::IDENTITY; 8]);
    for (joint, &(parent, offset, _)) in FORK.iter().enumerate() {
        let own = DQuat::from_scaled_axis(angles[joint].with_y(0.0)) * DQuat::from_rotation_y(angles[joint].y);
        (places[joint], turns[joint]) = (places[parent] + turns[parent] * DVec3::from(offset), turns[parent] * own);
    }
    places
}

/// Each joint moves downhill at a speed that goes against its stiffness, and is put back within its limit.
fn descend(goals: &[DVec3]) -> [DVec3; 8] {
    let cost = |angles: &Angles| {
        let places = places(angles);
        goals.iter().zip(TIPS).map(|(goal, tip)| goal.distance_squared(places[tip])).sum::<f64>()
    };
    let mut angles = [DVec3::ZERO; 8];
    for _ in 0..1500 {
        let (before, level) = (angles, cost(&angles));
        for joint in (0..8).filter(|joint| !TIPS.contains(joint)) {
            for axis in 0..if ELBOWS.contains(&joint) { 1 } else { 3 } {
                let mut nudged = before;
                nudged[joint][axis] += 1e-7;
                angles[joint][axis] -= 0.2 * (cost(&nudged) - level) / 1e-7 / FORK[joint].2;
            }
            angles[joint] = angles[joint].with_y(0.0).clamp_length_max(MOST).with_y(angles[joint].y.clamp(-MOST, MOST));
        }
    }
    places(&angles)
}

fn solve(goals: &[DVec3]) -> [DVec3; 8] {
    let joints = FORK.iter().enumerate().map(|(index, &(parent, offset, _))| {
        Joint::new("", (index > 0).then_some(parent), Transform::from_translation(offset.map(|part| part as f32)))
    });
    let (input, most) = (rest(joints.collect()), MOST as f32);
    let mut solver = FullBody::new(input.skeleton(), 0).unwrap().root(Root::Pinned).max_steps(100).unwrap();
    for (joint, (.., stiffness)) in FORK.into_iter().enumerate() {
        let (hinge, ball) =
            (Limit::hinge(Vec3::X.into(), -most..=most), Limit::cone(Vec3::Y.into(), most, -most..=most));
        let limited = solver.limit(joint, if ELBOWS.contains(&joint) { hinge } else { ball });
        solver = limited.unwrap().stiffness(joint, stiffness as f32).unwrap();
    }
    let effectors: Vec<_> = goals.iter().zip(TIPS).map(|(&goal, tip)| Effector::at(tip, goal.into())).collect();
    let (pose, _) = posed(&solver, &input, &effectors);
    assert_within_limits(&solver, &pose);
    std::array::from_fn(|joint| at(&pose, joint).as_dvec3())
}

#[test]
fn joints_share_the_work_as_in_the_reference() {
    let (start, mut dice) = (places(&[DVec3::ZERO; 8]), Dice(6));
    for _ in 0..12 {
        let goals = TIPS.map(|tip| start[tip] + 0.03 * dice.vector(1.0).normalize().as_dvec3());
        let gap = solve(&goals).iter().zip(descend(&goals)).map(|(a, b)| a.distance(b)).fold(0.0, f64::max);
        assert!(gap < 0.002, "a joint is {gap} from the reference's");
    }
}

#[test]
fn it_comes_as_near_as_the_reference_when_limits_are_in_the_way() {
    let (mut dice, mut missed) = (Dice(7), 0);
    for _ in 0..24 {
        let goal = (Vec3::Y + dice.vector(1.3)).as_dvec3();
        let [ours, reference] = [solve, descend].map(|solver| solver(&[goal])[TIPS[0]].distance(goal));
        assert!(ours < reference + 0.005, "for {goal} it misses by {ours}, and the reference by {reference}");
        missed += usize::from(reference > 0.01);
    }
    assert!(missed > 8, "the goals are too easy");
}
