//! A jointed dog, to go with the mannequin.
//!
//! Each table holds a part's cross-sections in metres: distance along, half width, least depth, greatest depth.

use glam::{Vec3, vec3};

use super::figure::{Figure, JOINT, SHELL, TRIM};
use super::loft::{Loft, Section};
use crate::Body;

/// A dog of 0.7 m at the shoulder, facing +Z. It has three segments in each leg, shoulder blades and a tail.
///
/// ```
/// let body = surefoot_scenes::bodies::dog();
/// let rig = surefoot::Rig::builder(&body.skeleton).skin(&body.skin()?).build()?;
/// assert!(rig.anatomy().legs.iter().map(|leg| leg.joints.len()).eq([3; 4]));
/// # Ok::<(), surefoot::rig::RigError>(())
/// ```
pub fn dog() -> Body {
    let mut figure = Figure::default();
    let root = figure.joint("root", None, Vec3::ZERO);
    let [pelvis, loin, ribs, chest, nape, poll, skull] = figure.chain(
        root,
        [
            ("pelvis", vec3(0.0, 0.59, -0.28)),
            ("spine_01", vec3(0.0, 0.605, -0.16)),
            ("spine_02", vec3(0.0, 0.605, -0.02)),
            ("spine_03", vec3(0.0, 0.60, 0.13)),
            ("neck_01", vec3(0.0, 0.62, 0.255)),
            ("neck_02", vec3(0.0, 0.70, 0.32)),
            ("head", vec3(0.0, 0.78, 0.385)),
        ],
    );
    trunk(&mut figure, [pelvis, loin, ribs, chest]);
    head(&mut figure, [chest, nape, poll, skull]);
    tail(&mut figure, pelvis);
    figure.on_each_side(|figure| foreleg(figure, chest));
    figure.on_each_side(|figure| hind_leg(figure, pelvis));
    figure.finish()
}

fn trunk(figure: &mut Figure, [pelvis, loin, ribs, chest]: [usize; 4]) {
    const RUMP: [Section; 3] =
        [[-0.345, 0.062, 0.505, 0.632], [-0.28, 0.078, 0.495, 0.660], [-0.19, 0.072, 0.510, 0.668]];
    const WAIST: [Section; 3] =
        [[-0.21, 0.066, 0.515, 0.662], [-0.14, 0.064, 0.505, 0.662], [-0.05, 0.074, 0.46, 0.664]];
    const CHEST: [Section; 4] = [
        [-0.09, 0.076, 0.470, 0.670],
        [0.02, 0.094, 0.400, 0.678],
        [0.14, 0.096, 0.375, 0.690],
        [0.25, 0.080, 0.425, 0.680],
    ];
    const BIB: [Section; 2] = [[0.20, 0.062, 0.385, 0.60], [0.275, 0.058, 0.425, 0.61]];
    let spine = [(pelvis, -0.21), (loin, -0.12), (ribs, 0.02), (chest, 0.15)];
    figure.rigid(SHELL, pelvis, Loft::lengthwise(&RUMP, [0.045, 0.016]));
    figure.skinned(JOINT, &spine, Loft::lengthwise(&WAIST, [0.0; 2]));
    figure.skinned(SHELL, &spine, Loft::lengthwise(&CHEST, [0.018, 0.06]));
    figure.rigid(TRIM, chest, Loft { curved: false, ..Loft::lengthwise(&BIB, [0.06, 0.052]) });
}

fn head(figure: &mut Figure, [chest, nape, poll, skull]: [usize; 4]) {
    const NECK: [Section; 3] =
        [[0.0, 0.070, -0.085, 0.085], [0.12, 0.056, -0.066, 0.062], [0.25, 0.048, -0.052, 0.052]];
    const COLLAR: [Section; 2] = [[0.105, 0.063, -0.074, 0.070], [0.135, 0.060, -0.070, 0.066]];
    const SKULL: [Section; 3] =
        [[0.375, 0.060, 0.735, 0.852], [0.425, 0.066, 0.728, 0.860], [0.475, 0.052, 0.732, 0.838]];
    const MUZZLE: [Section; 3] =
        [[0.46, 0.044, 0.728, 0.806], [0.53, 0.034, 0.732, 0.794], [0.575, 0.029, 0.738, 0.788]];
    const EAR: [Section; 3] = [[0.0, 0.024, -0.014, 0.012], [0.04, 0.027, -0.011, 0.008], [0.10, 0.006, -0.003, 0.003]];
    let rising =
        |sections| Loft { sides: 16, ..Loft::new(vec3(0.0, 0.58, 0.22), vec3(0.0, 0.2, 0.165), Vec3::Z, sections) };
    let knots = [(chest, 0.02), (nape, 0.1), (poll, 0.19), (skull, 0.26)];
    figure.skinned(SHELL, &knots, rising(&NECK));
    figure.skinned(JOINT, &knots, Loft { curved: false, ..rising(&COLLAR) });
    figure.rigid(SHELL, skull, Loft::lengthwise(&SKULL, [0.042, 0.026]));
    figure.rigid(TRIM, skull, Loft { squareness: 2.6, ..Loft::lengthwise(&MUZZLE, [0.02, 0.018]) });
    figure.ball(JOINT, skull, vec3(0.0, 0.778, 0.585), 0.017);
    figure.on_each_side(|figure| {
        figure.ball(JOINT, skull, vec3(0.035, 0.818, 0.476), 0.012);
        let ear = Loft::new(vec3(0.038, 0.835, 0.385), vec3(0.25, 1.0, -0.08), vec3(0.7, 0.0, 1.0), &EAR);
        figure.rigid(JOINT, skull, Loft { domes: [0.01, 0.006], sides: 10, ..ear });
    });
}

fn tail(figure: &mut Figure, pelvis: usize) {
    const PLACES: [Vec3; 6] = [
        vec3(0.0, 0.615, -0.365),
        vec3(0.0, 0.625, -0.435),
        vec3(0.0, 0.648, -0.50),
        vec3(0.0, 0.688, -0.555),
        vec3(0.0, 0.742, -0.595),
        vec3(0.0, 0.81, -0.615),
    ];
    const RADII: [f32; 6] = [0.021, 0.022, 0.023, 0.022, 0.018, 0.007];
    let mut parent = pelvis;
    for (index, ends) in PLACES.array_windows::<2>().enumerate() {
        parent = figure.joint(&format!("tail_0{}", index + 1), Some(parent), ends[0]);
        let (paint, radius) = (if index + 2 < PLACES.len() { SHELL } else { TRIM }, RADII[index]);
        figure.ball(JOINT, parent, ends[0], 0.85 * radius);
        figure.rod(paint, parent, *ends, [radius, radius + 0.001, RADII[index + 1]]);
    }
}

/// A part of a leg that is deeper than it is wide.
fn muscle(figure: &mut Figure, joint: usize, [from, to]: [Vec3; 2], sections: &[Section], domes: [f32; 2]) {
    figure.rigid(SHELL, joint, Loft { domes, sides: 14, ..Loft::new(from, to - from, Vec3::Z, sections) });
}

fn foreleg(figure: &mut Figure, chest: usize) {
    const BLADE: [Section; 3] =
        [[0.01, 0.018, -0.034, 0.034], [0.08, 0.030, -0.058, 0.048], [0.155, 0.030, -0.044, 0.038]];
    const ARM: [Section; 3] =
        [[0.02, 0.032, -0.042, 0.038], [0.08, 0.033, -0.050, 0.040], [0.145, 0.026, -0.032, 0.028]];
    let [blade, shoulder] = [vec3(0.068, 0.655, 0.155), vec3(0.088, 0.51, 0.25)];
    let [elbow, wrist, paw] = [vec3(0.088, 0.365, 0.155), vec3(0.08, 0.165, 0.18), vec3(0.08, 0.04, 0.172)];
    let [scapula, arm, forearm, pastern] = figure.chain(
        chest,
        [("scapula", blade), ("front_upper_leg", shoulder), ("front_lower_leg", elbow), ("front_pastern", wrist)],
    );
    muscle(figure, scapula, [blade, shoulder], &BLADE, [0.025, 0.02]);
    figure.ball(JOINT, arm, shoulder, 0.034);
    muscle(figure, arm, [shoulder, elbow], &ARM, [0.022, 0.018]);
    figure.ball(JOINT, forearm, elbow, 0.028);
    figure.rod(SHELL, forearm, [elbow, wrist], [0.026, 0.028, 0.019]);
    foot(figure, "front", pastern, [wrist, paw]);
}

fn hind_leg(figure: &mut Figure, pelvis: usize) {
    const THIGH: [Section; 3] =
        [[0.0, 0.036, -0.062, 0.058], [0.08, 0.041, -0.074, 0.060], [0.175, 0.029, -0.040, 0.034]];
    const SHIN: [Section; 3] =
        [[0.03, 0.027, -0.038, 0.028], [0.09, 0.027, -0.042, 0.028], [0.21, 0.017, -0.021, 0.018]];
    let [hip, stifle] = [vec3(0.072, 0.555, -0.29), vec3(0.085, 0.37, -0.205)];
    let [hock, paw] = [vec3(0.085, 0.195, -0.36), vec3(0.085, 0.04, -0.34)];
    let [thigh, shin, pastern] =
        figure.chain(pelvis, [("hind_thigh", hip), ("hind_shin", stifle), ("hind_hock", hock)]);
    muscle(figure, thigh, [hip, stifle], &THIGH, [0.058, 0.02]);
    figure.ball(JOINT, shin, stifle, 0.031);
    muscle(figure, shin, [stifle, hock], &SHIN, [0.02, 0.014]);
    foot(figure, "hind", pastern, [hock, paw]);
}

/// The lowest segment of a leg, and its paw.
fn foot(figure: &mut Figure, end: &str, pastern: usize, [top, ankle]: [Vec3; 2]) {
    const BALL: f32 = 0.036;
    let names = ["foot", "toe"].map(|part| format!("{end}_{part}"));
    let [paw, toes] = figure.chain(pastern, [(&*names[0], ankle), (&*names[1], ankle.with_y(0.014) + Vec3::Z * BALL)]);
    figure.ball(JOINT, pastern, top, 0.022);
    figure.rod(TRIM, pastern, [top, ankle], [0.019, 0.019, 0.017]);
    figure.ball(JOINT, paw, ankle, 0.02);
    figure.paw(TRIM, &[(paw, BALL - 0.014), (toes, BALL + 0.006)], ankle, vec3(0.058, 0.04, 0.095));
}
