//! A jointed figure, like an artist's or a crash-test dummy.
//!
//! Each table holds a part's cross-sections in metres: distance along, half width, least depth, greatest depth.

use glam::{Vec3, vec3};

use super::figure::{Figure, JOINT, Paint, SHELL, TRIM};
use super::loft::{Loft, Section};
use crate::Body;

const HIP: Vec3 = vec3(0.09, 0.9394, 0.0);
/// A little ahead of the line from hip to ankle, so that the way it bends can be read from the rest pose.
const KNEE: Vec3 = vec3(0.093, 0.51, 0.01);
const ANKLE: Vec3 = vec3(0.096, 0.09, -0.01);
const BALL: Vec3 = vec3(0.096, 0.024, 0.112);
const SHOULDER: Vec3 = vec3(0.198, 1.435, -0.015);
const ELBOW: Vec3 = vec3(0.485, 1.435, -0.025);
const WRIST: Vec3 = vec3(0.74, 1.435, -0.015);

/// A person of 1.8 m in a T pose, with legs of [`STANDARD_LEG`](crate::STANDARD_LEG), facing +Z.
///
/// ```
/// let body = surefoot_scenes::bodies::mannequin();
/// let ankle = body.skeleton.find("foot_l").unwrap();
/// assert!((body.skeleton.rest_pose().model_position(ankle)[1] - 0.09).abs() < 1e-6);
/// ```
pub fn mannequin() -> Body {
    let mut figure = Figure::default();
    let root = figure.joint("root", None, Vec3::ZERO);
    let [pelvis, waist, ribs, chest, neck, skull] = figure.chain(
        root,
        [
            ("pelvis", vec3(0.0, 0.98, 0.0)),
            ("spine_01", vec3(0.0, 1.07, -0.005)),
            ("spine_02", vec3(0.0, 1.18, -0.01)),
            ("spine_03", vec3(0.0, 1.31, -0.015)),
            ("neck", vec3(0.0, 1.51, -0.02)),
            ("head", vec3(0.0, 1.61, -0.005)),
        ],
    );
    torso(&mut figure, [pelvis, waist, ribs, chest]);
    head(&mut figure, [chest, neck, skull]);
    figure.on_each_side(|figure| arm(figure, chest));
    figure.on_each_side(|figure| leg(figure, pelvis));
    figure.finish()
}

/// A part on the body's midline, whose sections are at heights above the ground.
fn upright(sections: &[Section], domes: [f32; 2]) -> Loft<'_> {
    Loft { domes, sides: 18, squareness: 2.3, ..Loft::new(Vec3::ZERO, Vec3::Y, Vec3::Z, sections) }
}

fn limb(from: Vec3, to: Vec3, sections: &[Section], domes: [f32; 2]) -> Loft<'_> {
    Loft { domes, ..Loft::new(from, to - from, Vec3::Z, sections) }
}

fn torso(figure: &mut Figure, [pelvis, waist, ribs, chest]: [usize; 4]) {
    const HIPS: [Section; 4] = [
        [0.885, 0.050, -0.075, 0.055],
        [0.940, 0.118, -0.118, 0.080],
        [1.000, 0.156, -0.112, 0.090],
        [1.062, 0.142, -0.088, 0.090],
    ];
    const WAIST: [Section; 3] =
        [[1.04, 0.134, -0.084, 0.084], [1.125, 0.119, -0.072, 0.082], [1.23, 0.126, -0.086, 0.090]];
    const CHEST: [Section; 6] = [
        [1.185, 0.130, -0.086, 0.094],
        [1.270, 0.147, -0.108, 0.114],
        [1.350, 0.166, -0.120, 0.128],
        [1.425, 0.168, -0.118, 0.104],
        [1.482, 0.150, -0.100, 0.064],
        [1.532, 0.066, -0.076, 0.026],
    ];
    let spine = [(pelvis, 1.05), (waist, 1.125), (ribs, 1.23), (chest, 1.35)];
    figure.rigid(SHELL, pelvis, upright(&HIPS, [0.02, 0.014]));
    figure.skinned(JOINT, &spine, upright(&WAIST, [0.0; 2]));
    figure.skinned(SHELL, &spine, upright(&CHEST, [0.016, 0.0]));
    for (paint, radius, proud) in [(JOINT, 0.036, 0.0), (TRIM, 0.026, 0.003)] {
        stud(figure, paint, chest, vec3(0.0, 1.366, 0.109 + proud), vec3(0.0, 0.18, 1.0), radius);
    }
}

fn head(figure: &mut Figure, [chest, neck, skull]: [usize; 3]) {
    const NECK: [Section; 3] =
        [[1.49, 0.058, -0.076, 0.036], [1.56, 0.046, -0.060, 0.036], [1.65, 0.046, -0.054, 0.044]];
    const SKULL: [Section; 4] = [
        [1.578, 0.046, -0.006, 0.094],
        [1.620, 0.068, -0.060, 0.104],
        [1.675, 0.078, -0.090, 0.108],
        [1.725, 0.081, -0.098, 0.104],
    ];
    const VISOR: [Section; 2] = [[1.664, 0.077, -0.052, 0.115], [1.712, 0.083, -0.052, 0.114]];
    figure.skinned(
        JOINT,
        &[(chest, 1.49), (neck, 1.55), (skull, 1.63)],
        Loft { sides: 12, ..upright(&NECK, [0.0; 2]) },
    );
    figure.rigid(SHELL, skull, Loft { squareness: 2.1, ..upright(&SKULL, [0.018, 0.075]) });
    figure.rigid(JOINT, skull, Loft { squareness: 2.2, curved: false, ..upright(&VISOR, [0.012; 2]) });
    figure.on_each_side(|figure| stud(figure, TRIM, skull, vec3(0.067, 1.688, 0.0), Vec3::X, 0.029));
}

/// A round plate that stands a little out of the shell.
fn stud(figure: &mut Figure, paint: Paint, joint: usize, base: Vec3, outward: Vec3, radius: f32) {
    let rim = [0.0, 0.017].map(|along| [along, radius, -radius, radius]);
    let plate = Loft::new(base, outward, Vec3::Y, &rim);
    figure.rigid(paint, joint, Loft { curved: false, domes: [0.0, 0.004], ..plate });
}

fn arm(figure: &mut Figure, chest: usize) {
    const UPPER: [Section; 4] = [
        [0.008, 0.052, -0.058, 0.058],
        [0.075, 0.048, -0.053, 0.052],
        [0.165, 0.043, -0.048, 0.050],
        [0.250, 0.035, -0.037, 0.038],
    ];
    const FORE: [Section; 3] =
        [[0.036, 0.037, -0.039, 0.039], [0.095, 0.039, -0.043, 0.043], [0.228, 0.023, -0.028, 0.028]];
    let [clavicle, upper, fore, palm] = figure.chain(
        chest,
        [("clavicle", vec3(0.025, 1.46, 0.0)), ("upper_arm", SHOULDER), ("forearm", ELBOW), ("hand", WRIST)],
    );
    figure.ball(JOINT, clavicle, SHOULDER - vec3(0.04, 0.002, 0.0), 0.064);
    figure.rigid(SHELL, upper, limb(SHOULDER, ELBOW, &UPPER, [0.054, 0.022]));
    figure.ball(JOINT, fore, ELBOW, 0.037);
    figure.rigid(SHELL, fore, limb(ELBOW, WRIST, &FORE, [0.022, 0.014]));
    figure.ball(JOINT, palm, WRIST, 0.025);
    hand(figure, palm);
}

/// Palm down, thumb forward.
fn hand(figure: &mut Figure, palm: usize) {
    const PALM: [Section; 3] =
        [[0.022, 0.018, -0.029, 0.029], [0.055, 0.017, -0.041, 0.042], [0.092, 0.013, -0.042, 0.042]];
    /// Each one's name, knuckle from the wrist, direction, length and radius.
    const DIGITS: [(&str, Vec3, Vec3, f32, f32); 5] = [
        ("thumb", vec3(0.026, -0.008, 0.022), vec3(0.75, -0.25, 0.6), 0.092, 0.0125),
        ("index", vec3(0.095, 0.0, 0.031), vec3(1.0, 0.0, 0.04), 0.080, 0.0105),
        ("middle", vec3(0.097, 0.0, 0.010), vec3(1.0, 0.0, 0.0), 0.088, 0.0105),
        ("ring", vec3(0.095, 0.0, -0.011), vec3(1.0, 0.0, -0.03), 0.081, 0.0102),
        ("pinky", vec3(0.090, 0.0, -0.031), vec3(1.0, 0.0, -0.08), 0.066, 0.0095),
    ];
    let block = Loft { curved: false, sides: 10, squareness: 2.8, ..limb(WRIST, WRIST + Vec3::X, &PALM, [0.012; 2]) };
    figure.rigid(SHELL, palm, block);
    for (name, knuckle, direction, length, radius) in DIGITS {
        let (knuckle, direction) = (WRIST + knuckle, direction.normalize());
        let starts = [0.0, 0.44, 0.74].map(|share| share * length);
        let names = [1, 2, 3].map(|number| format!("{name}_0{number}"));
        let [near, middle, far] = figure.chain(palm, [0, 1, 2].map(|i| (&*names[i], knuckle + direction * starts[i])));
        let ring = |along: f32, share: f32| [along, radius * share, -radius * share, radius * share];
        let rings = [
            ring(-0.004, 1.1),
            ring(starts[1], 1.05),
            ring(starts[2], 0.95),
            ring(length - 0.004, 0.8),
            ring(length, 0.4),
        ];
        let knots = [(near, 0.29 * length), (middle, 0.59 * length), (far, 0.89 * length)];
        figure.skinned(
            SHELL,
            &knots,
            Loft { curved: false, sides: 6, ..Loft::new(knuckle, direction, Vec3::Y, &rings) },
        );
    }
}

fn leg(figure: &mut Figure, pelvis: usize) {
    const THIGH: [Section; 4] = [
        [0.055, 0.080, -0.086, 0.084],
        [0.140, 0.079, -0.082, 0.090],
        [0.270, 0.064, -0.064, 0.074],
        [0.385, 0.050, -0.049, 0.053],
    ];
    const SHIN: [Section; 4] = [
        [0.044, 0.047, -0.050, 0.047],
        [0.130, 0.055, -0.074, 0.046],
        [0.260, 0.040, -0.048, 0.037],
        [0.378, 0.030, -0.032, 0.031],
    ];
    let [thigh, shin, foot, toe] =
        figure.chain(pelvis, [("thigh", HIP), ("shin", KNEE), ("foot", ANKLE), ("toe", BALL)]);
    figure.ball(JOINT, thigh, HIP, 0.076);
    figure.rigid(SHELL, thigh, Loft { sides: 14, ..limb(HIP, KNEE, &THIGH, [0.045, 0.028]) });
    figure.ball(JOINT, shin, KNEE, 0.051);
    figure.rigid(SHELL, shin, Loft { sides: 14, ..limb(KNEE, ANKLE, &SHIN, [0.026, 0.016]) });
    figure.ball(JOINT, foot, ANKLE + Vec3::Y * 0.008, 0.034);
    shoe(figure, foot, toe);
}

/// Both parts are drawn to below their floor and pressed flat there, so the whole underside is one plane.
fn shoe(figure: &mut Figure, foot: usize, toe: usize) {
    const UPPER: [Section; 6] = [
        [-0.040, 0.035, -0.050, 0.090],
        [0.015, 0.039, -0.058, 0.098],
        [0.060, 0.043, -0.036, 0.076],
        [0.097, 0.047, -0.020, 0.060],
        [0.127, 0.046, -0.015, 0.055],
        [0.150, 0.041, -0.011, 0.051],
    ];
    const SOLE: [Section; 10] = [
        [-0.077, 0.014, -0.012, 0.026],
        [-0.068, 0.030, -0.012, 0.027],
        [-0.045, 0.040, -0.012, 0.028],
        [0.030, 0.043, -0.012, 0.026],
        [0.097, 0.051, -0.012, 0.023],
        [0.112, 0.051, -0.012, 0.023],
        [0.127, 0.050, -0.012, 0.023],
        [0.160, 0.043, -0.012, 0.023],
        [0.183, 0.030, -0.012, 0.023],
        [0.193, 0.013, -0.012, 0.023],
    ];
    let knots = [(foot, BALL.z - 0.015), (toe, BALL.z + 0.015)];
    let lying = |sections| Loft { curved: false, ..Loft::new(Vec3::X * ANKLE.x, Vec3::Z, Vec3::Y, sections) };
    figure.skinned(JOINT, &knots, Loft { domes: [0.034, 0.039], squareness: 2.4, floor: 0.016, ..lying(&UPPER) });
    figure.skinned(TRIM, &knots, Loft { squareness: 6.0, floor: 0.0, ..lying(&SOLE) });
}
