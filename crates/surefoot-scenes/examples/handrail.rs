//! The mannequin climbs a flight of stairs with its left hand on the rail.
//!
//! Run it with `cargo run -p surefoot-scenes --example handrail`.

use std::error::Error;

use glam::{DVec3, Mat4, Quat, Vec3};
use surefoot::ik::Effector;
use surefoot::settings::Solver;
use surefoot::{Character, Input, Pose, Rig, Settings, WorldTransform};
use surefoot_scenes::courses::{Move, Profile};
use surefoot_scenes::{Route, STANDARD_LEG, Terrain, bodies};

const STEPS: usize = 10;
const RISE: f64 = 0.17;
const TREAD: f64 = 0.3;
/// Where the stairs start and end along +Z.
const FOOT: f64 = 2.0;
const TOP: f64 = FOOT + TREAD * (STEPS - 1) as f64;
/// The top of the rail: how far to the left of the walk, and how high over the steps' noses.
const RAIL: (f64, f64) = (0.42, 0.86);
/// The hand slides along the rail this far ahead of the body, and takes this distance to reach for it or leave it.
const LEAD: f64 = 0.27;
const FADE: f64 = 0.45;
/// The middle of the palm in the wrist's space, where the fingers point along +X and the palm faces down.
const PALM: [f32; 3] = [0.075, -0.018, 0.0];

/// The top of the rail, `z` metres along.
fn rail(z: f64) -> DVec3 {
    DVec3::new(RAIL.0, RAIL.1 + RISE * (1.0 + (z - FOOT) / TREAD), z)
}

/// How firmly a body that is `z` metres along holds the rail, from 0 to 1.
fn grip(z: f64) -> f32 {
    let within = ((z + LEAD - FOOT).min(TOP - z - LEAD) / FADE + 1.0).clamp(0.0, 1.0);
    (within * within * (3.0 - 2.0 * within)) as f32
}

fn hand_on_rail(wrist: usize, z: f64) -> Effector {
    // The fingers point up the rail and a little across it, so that they curl over its far side.
    let palm_down = Quat::from_rotation_x(-RISE.atan2(TREAD) as f32) * Quat::from_rotation_y(-0.95);
    Effector::at(wrist, rail(z + LEAD).into()).offset(PALM).rotation(palm_down.into()).weight(grip(z))
}

/// Walks the whole way, and shows each frame's root and pose to `watch`, with the place of the palm.
fn climb(mut watch: impl FnMut(WorldTransform, &Pose, DVec3)) -> Result<(), Box<dyn Error>> {
    let mut terrain = Terrain::floor(20.0);
    terrain.add(&Profile::new().stairs(STEPS, RISE, TREAD).level(3.0).solid(1.2), [0.0, 0.0, FOOT], 0.0);
    let ground = terrain.ground()?;
    let route = Route::from_moves(&[Move::stand(0.5), Move::go(TOP + 1.2, 0.6), Move::stand(1.5)], 0.45)?;

    let body = bodies::mannequin();
    let rig = Rig::builder(&body.skeleton).skin(&body.skin()?).build()?;
    let wrist = rig.anatomy().arms[0].wrist.ok_or("the body has no left hand")?;
    let mut settings = Settings::default();
    settings.body.solver = Some(Solver::FullBody);
    let (mut hero, mut pose) = (Character::builder(&rig).settings(settings).build()?, rig.rest_pose());

    for frame in route.follow(&ground, STANDARD_LEG, 60.0) {
        let frame = frame?;
        let root = frame.root(rig.facing_correction());
        let effectors = [hand_on_rail(wrist, root.position[2])];
        hero.update(frame.dt, &Input::at(root).effectors(&effectors), &ground, &mut pose)?;

        let palm = Mat4::from_cols_array(&pose.model_matrix(wrist)).transform_point3(Vec3::from(PALM));
        watch(root, &pose, root.to_world(palm.as_dvec3().into()).into());
    }
    Ok(())
}

/// For each frame in which the rail is held, how far the palm is from its place there.
fn gaps() -> Result<Vec<f64>, Box<dyn Error>> {
    let mut gaps = Vec::new();
    climb(|WorldTransform { position: [.., z], .. }, _, palm| {
        gaps.extend((grip(z) == 1.0).then(|| palm.distance(rail(z + LEAD))));
    })?;
    Ok(gaps)
}

fn main() -> Result<(), Box<dyn Error>> {
    let gaps = gaps()?;
    let widest = gaps.iter().copied().fold(0.0, f64::max);
    println!("The hand held the rail for {} frames, and was never over {:.2} mm from it.", gaps.len(), widest * 1e3);
    Ok(())
}

#[test]
fn the_palm_stays_on_the_rail() {
    let gaps = gaps().unwrap();
    assert!(gaps.len() > 200 && gaps.iter().all(|&gap| gap < 1e-3), "{gaps:?}");
}

#[test]
fn the_arm_takes_and_leaves_the_rail_without_a_jolt() {
    let mut elbow_and_palm = Vec::new();
    climb(|root, pose, palm| {
        let elbow = Vec3::from(pose.model_position(pose.skeleton().find("forearm_l").unwrap()));
        elbow_and_palm.push([root.to_world(elbow.as_dvec3().into()).into(), palm]);
    })
    .unwrap();
    let jolts =
        elbow_and_palm.windows(3).flat_map(|at| [0, 1].map(|i| (at[0][i] - 2.0 * at[1][i] + at[2][i]).length()));
    let gravities = jolts.fold(0.0, f64::max) * 3600.0 / 9.81;
    assert!(gravities < 2.0, "the arm accelerates at {gravities} g");
}
