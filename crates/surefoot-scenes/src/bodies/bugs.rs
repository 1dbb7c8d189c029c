//! A beetle and a spider: bodies that hang between legs which arch out sideways.
//!
//! Each table holds a part's cross-sections in metres: distance along, half width, least height, greatest height.

use glam::{Vec3, vec3};

use super::figure::{Figure, JOINT, Paint, SHELL, TRIM};
use super::loft::{Loft, Section};
use crate::Body;

const WING_CASE: Paint = [0.02, 0.36, 0.38];

/// The length of the point of a leg, which has a joint of its own.
const CLAW: f32 = 0.03;

/// A leg that arches out from the body and ends in a point.
pub(super) struct Arch<'a> {
    pub name: &'a str,
    pub hip: Vec3,
    /// The yaw that it reaches out at, in degrees.
    pub yaw: f32,
    /// Each joint after the hip and then the point: how far out from the hip it is, and how high above the ground.
    pub profile: &'a [[f32; 2]],
    /// The length of the coxa, which may be none.
    pub coxa: f32,
    /// Whether the point has a joint.
    pub has_claw: bool,
    pub radius: f32,
    pub paint: Paint,
}

impl Arch<'_> {
    pub fn add_to(&self, figure: &mut Figure, mut parent: usize) {
        let (sin, cos) = libm::sincosf(self.yaw.to_radians());
        let (out, name) = (vec3(sin, 0.0, cos), |part: &str| format!("{}_{part}", self.name));
        let beyond = self.profile.iter().map(|&[far, high]| (self.hip + out * far).with_y(high));
        let places: Vec<Vec3> = [self.hip].into_iter().chain(beyond).collect();
        if self.coxa > 0.0 {
            parent = figure.joint(&name("coxa"), Some(parent), self.hip - out * self.coxa);
            figure.ball(JOINT, parent, self.hip - out * 0.6 * self.coxa, 1.1 * self.radius);
        }
        let count = self.profile.len();
        let radius = |joint: usize| self.radius * (1.0 - 0.55 * joint as f32 / count as f32);
        for (index, &[from, to]) in places.array_windows().enumerate() {
            parent = figure.joint(&name(&format!("0{}", index + 1)), Some(parent), from);
            figure.ball(JOINT, parent, from, 1.05 * radius(index));
            if index + 1 < count {
                figure.rod(
                    self.paint,
                    parent,
                    [from, to],
                    [0.9 * radius(index), 1.2 * radius(index), radius(index + 1)],
                );
                continue;
            }
            let claw = to.move_towards(from, CLAW);
            figure.rod(JOINT, parent, [from, claw.move_towards(to, 0.008)], [radius(index), radius(index), 0.006]);
            let owner = if self.has_claw { figure.joint(&name("tip"), Some(parent), claw) } else { parent };
            figure.rod(TRIM, owner, [claw, to], [0.006, 0.006, 0.0015]);
        }
    }
}

/// Adds a root, and returns the body, the thorax and the head that follow it at these places along +Z.
fn core(figure: &mut Figure, height: f32, [body, thorax, head]: [f32; 3]) -> [usize; 3] {
    let root = figure.joint("root", None, Vec3::ZERO);
    figure
        .chain(root, [("body", body), ("thorax", thorax), ("head", head)].map(|(name, z)| (name, vec3(0.0, height, z))))
}

/// A horned beetle of 1.1 m on six legs, facing +Z.
pub fn beetle() -> Body {
    const BELLY: [Section; 3] = [[-0.36, 0.13, 0.215, 0.33], [-0.15, 0.17, 0.185, 0.35], [0.16, 0.12, 0.195, 0.33]];
    const CASE: [Section; 4] = [
        [-0.38, 0.072, 0.245, 0.385],
        [-0.27, 0.112, 0.235, 0.455],
        [-0.10, 0.122, 0.240, 0.480],
        [0.02, 0.108, 0.250, 0.455],
    ];
    const SHIELD: [Section; 3] =
        [[0.09, 0.165, 0.245, 0.44], [0.16, 0.160, 0.235, 0.435], [0.235, 0.115, 0.235, 0.385]];
    const SKULL: [Section; 2] = [[0.27, 0.085, 0.22, 0.345], [0.34, 0.072, 0.225, 0.325]];
    const HORN: [Vec3; 4] =
        [vec3(0.0, 0.29, 0.33), vec3(0.0, 0.34, 0.45), vec3(0.0, 0.44, 0.52), vec3(0.0, 0.56, 0.52)];
    const PROFILE: [[f32; 2]; 3] = [[0.22, 0.33], [0.39, 0.19], [0.45, 0.0]];
    let mut figure = Figure::default();
    let [body, thorax, head] = core(&mut figure, 0.27, [-0.05, 0.08, 0.25]);
    figure.rigid(JOINT, body, Loft::lengthwise(&BELLY, [0.08, 0.07]));
    figure.rigid(WING_CASE, thorax, Loft::lengthwise(&SHIELD, [0.03, 0.035]));
    figure.rigid(JOINT, head, Loft { curved: false, ..Loft::lengthwise(&SKULL, [0.04, 0.05]) });
    for (index, &[from, to]) in HORN.array_windows().enumerate() {
        let radii = [0.0, 0.35, 1.0].map(|along| 0.036 - 0.0105 * (index as f32 + along));
        figure.rod(
            SHELL,
            head,
            [from.move_towards(to, -0.6 * radii[0]), to.move_towards(from, -0.6 * radii[2])],
            radii,
        );
    }
    figure.on_each_side(|figure| {
        figure.rigid(WING_CASE, body, Loft { origin: Vec3::X * 0.078, ..Loft::lengthwise(&CASE, [0.09, 0.05]) });
        figure.ball(TRIM, head, vec3(0.062, 0.295, 0.335), 0.024);
        for (name, hip, yaw) in [("front", 0.14, 42.0), ("middle", -0.01, 92.0), ("hind", -0.16, 138.0)] {
            let (hip, profile) = (vec3(0.15, 0.225, hip), &PROFILE);
            Arch { name, hip, yaw, profile, coxa: 0.045, has_claw: true, radius: 0.027, paint: SHELL }
                .add_to(figure, body);
        }
    });
    figure.finish()
}

/// A spider that spans 1.5 m, facing +Z.
pub fn spider() -> Body {
    const SHIELD: [Section; 3] = [[-0.08, 0.095, 0.20, 0.31], [0.02, 0.125, 0.185, 0.335], [0.12, 0.10, 0.195, 0.335]];
    const SKULL: [Section; 2] = [[0.14, 0.075, 0.22, 0.355], [0.195, 0.068, 0.225, 0.345]];
    const ABDOMEN: [Section; 5] = [
        [-0.49, 0.095, 0.275, 0.455],
        [-0.42, 0.142, 0.235, 0.500],
        [-0.34, 0.160, 0.215, 0.510],
        [-0.26, 0.145, 0.215, 0.478],
        [-0.20, 0.102, 0.230, 0.415],
    ];
    const EYES: [(Vec3, f32); 3] =
        [(vec3(0.024, 0.305, 0.226), 0.021), (vec3(0.058, 0.312, 0.205), 0.013), (vec3(0.04, 0.342, 0.192), 0.01)];
    const PROFILE: [[f32; 2]; 3] = [[0.20, 0.47], [0.45, 0.34], [0.57, 0.0]];
    let mut figure = Figure::default();
    let [body, thorax, head] = core(&mut figure, 0.26, [0.0, 0.07, 0.14]);
    let abdomen = figure.joint("abdomen", Some(body), vec3(0.0, 0.28, -0.12));
    figure.skinned(JOINT, &[(body, 0.05), (thorax, 0.14)], Loft::lengthwise(&SHIELD, [0.05, 0.04]));
    figure.rigid(JOINT, head, Loft { curved: false, ..Loft::lengthwise(&SKULL, [0.05, 0.04]) });
    figure.ball(JOINT, abdomen, vec3(0.0, 0.28, -0.14), 0.05);
    figure.rigid(SHELL, abdomen, Loft { squareness: 2.0, ..Loft::lengthwise(&ABDOMEN, [0.045, 0.05]) });
    for [along, half_width, low, high] in [ABDOMEN[1], ABDOMEN[2], ABDOMEN[3]] {
        let band = [-0.009, 0.009].map(|edge| [along + edge, half_width + 0.005, low - 0.005, high + 0.005]);
        figure.rigid(JOINT, abdomen, Loft { curved: false, squareness: 2.0, ..Loft::lengthwise(&band, [0.0; 2]) });
    }
    figure.on_each_side(|figure| {
        EYES.into_iter().for_each(|(centre, radius)| figure.ball(TRIM, head, centre, radius));
        figure.rod(SHELL, head, [vec3(0.03, 0.275, 0.215), vec3(0.02, 0.18, 0.255)], [0.02, 0.023, 0.005]);
        let legs = [
            ("front", 0.09, 0.115, 30.0, 1.08),
            ("second", 0.13, 0.05, 68.0, 0.98),
            ("third", 0.13, -0.02, 108.0, 0.96),
            ("hind", 0.10, -0.085, 143.0, 1.08),
        ];
        for (name, x, z, yaw, size) in legs {
            let (hip, profile) = (vec3(x, 0.24, z), &PROFILE.map(|[far, high]| [far * size, high]));
            Arch { name, hip, yaw, profile, coxa: 0.05, has_claw: true, radius: 0.022, paint: SHELL }
                .add_to(figure, body);
        }
    });
    figure.finish()
}
