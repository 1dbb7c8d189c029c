//! Bodies of any build, for tests that must hold of them all.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, Vec4, vec3};
use surefoot::{Joint, Skeleton};

use super::bugs::Arch;
use super::figure::{Figure, JOINT, SHELL};
use crate::Body;

/// A body that was drawn at random, with what a rig should find in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RandomBody {
    /// It stands on y = 0. Its joints have no names, and their axes point anywhere.
    pub body: Body,
    /// The axis of the model that it faces.
    pub forward: [f32; 3],
    /// The first joint that bends in each leg, left then right, pair by pair from the front.
    pub hips: Vec<usize>,
    /// Its build, in words.
    pub about: String,
}

struct Dice(fastrand::Rng);

impl Dice {
    fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.0.f32()
    }

    fn rotation(&mut self) -> Quat {
        Quat::from_vec4(Vec4::from([(); 4].map(|()| self.between(-1.0, 1.0))).normalize_or(Vec4::W))
    }
}

/// What all the legs of one body have in common.
#[derive(Clone, Copy, Debug)]
struct Build {
    pairs: u8,
    sprawls: bool,
    /// Whether sprawling legs are modelled straight out to the side.
    is_flat: bool,
    has_feet: bool,
    /// Of the hips.
    height: f32,
}

/// A body on 2, 4, 6 or 8 legs, which is the same for the same seed. Legs are upright with one to three segments, or
/// sprawl with two to four, and may lack feet.
///
/// ```
/// let drawn = surefoot_scenes::bodies::random(7);
/// let rig = surefoot::Rig::builder(&drawn.body.skeleton).skin(&drawn.body.skin()?).build()?;
/// assert_eq!(rig.anatomy().legs.len(), drawn.hips.len(), "{}", drawn.about);
/// # Ok::<(), surefoot::rig::RigError>(())
/// ```
pub fn random(seed: u64) -> RandomBody {
    let mut dice = Dice(fastrand::Rng::with_seed(seed));
    let pairs = dice.0.u8(1..=4);
    let sprawls = dice.0.f32() < [0.0, 0.3, 0.75, 0.85][usize::from(pairs - 1)];
    let is_flat = sprawls && dice.0.f32() < 0.2;
    let height = if sprawls { dice.between(0.2, 0.32) } else { dice.between(0.55, 1.0) };
    let build = Build { pairs, sprawls, is_flat, has_feet: is_flat || dice.0.f32() < 0.75, height };

    let mut figure = Figure::default();
    let girdles = trunk(&mut figure, &mut dice, build);
    let (width, mut segments) = (dice.between(0.12, 0.22) * if sprawls { 0.8 } else { height }, Vec::new());
    let stiff = !build.has_feet && !sprawls && dice.0.bool();
    for (pair, &(girdle, z)) in (0..pairs).zip(&girdles) {
        let (name, hip) = (format!("leg{pair}"), vec3(width, height, z));
        let count = if sprawls {
            dice.0.u8(2..=4)
        } else if stiff {
            1
        } else {
            dice.0.u8(2..=2 + u8::from(build.has_feet))
        };
        segments.push(count);
        if sprawls {
            let spread = if pairs == 2 { 30.0 } else { 50.0 };
            let yaw = 90.0 + spread * (2.0 * f32::from(pair) / f32::from(pairs - 1) - 1.0) + dice.between(-6.0, 6.0);
            let (profile, coxa) = (&arch(&mut dice, build, count), if dice.0.bool() { 0.04 } else { 0.0 });
            let leg =
                Arch { name: &name, hip, yaw, profile, coxa, has_claw: build.has_feet, radius: 0.02, paint: SHELL };
            figure.on_each_side(|figure| leg.add_to(figure, girdle));
        } else {
            let places = zig_zag(&mut dice, build, hip, count, pair == 0 && pairs > 1);
            let foot = vec3(0.1, 0.07, dice.between(0.16, 0.28)) * height;
            figure.on_each_side(|figure| upright_leg(figure, &name, girdle, &places, foot, build.has_feet));
        }
    }

    let mut body = figure.finish_with_axes(|| dice.rotation());
    let hips = (0..pairs).flat_map(|pair| ["l", "r"].map(|side| body.skeleton.find(&format!("leg{pair}_01_{side}"))));
    let (hips, turn) = (hips.flatten().collect(), Quat::from_rotation_y(FRAC_PI_2 * f32::from(dice.0.u8(0..4))));
    let mut joints: Vec<Joint> =
        body.skeleton.joints().iter().map(|joint| Joint::new("", joint.parent, joint.rest)).collect();
    joints[0].rest.rotation = (turn * Quat::from_array(joints[0].rest.rotation)).into();
    body.skeleton = Skeleton::new(joints).expect("only names and a rotation have changed");
    let about = format!("seed {seed}: {build:?}, segments {segments:?}");
    RandomBody { body, forward: (turn * Vec3::Z).round().into(), hips, about }
}

/// Adds a spine, a head and a tail. Returns the joint that carries each pair of legs, and where it is along +Z.
fn trunk(figure: &mut Figure, dice: &mut Dice, Build { pairs, sprawls, height, .. }: Build) -> Vec<(usize, f32)> {
    let gap = match (sprawls, pairs) {
        (true, 2) => dice.between(0.35, 0.55),
        (true, _) => dice.between(0.1, 0.2),
        (false, _) => dice.between(0.8, 1.2) * height,
    };
    let (size, stands_up) = (if sprawls { 0.4 } else { height }, pairs == 1 && dice.0.bool());
    let (first, girth) = (vec3(0.0, height + 0.02, -0.5 * gap * f32::from(pairs - 1)), 0.14 * size);
    let (root, mut place) = (figure.joint("root", None, Vec3::ZERO), first);
    let pelvis = figure.joint("pelvis", Some(root), first);
    let (mut last, mut girdles) = (pelvis, vec![(pelvis, first.z)]);
    let mut extend = |figure: &mut Figure, step: Vec3| {
        figure.rod(SHELL, last, [place, place + step], [girth.min(0.4 * step.length()); 3]);
        place += step;
        last = figure.joint("spine", Some(last), place);
        (last, place)
    };
    for _ in 1..pairs {
        let (joint, place) = extend(figure, Vec3::Z * gap);
        girdles.insert(0, (joint, place.z));
    }
    let way = if stands_up { Vec3::Y } else { vec3(0.0, if sprawls { 0.05 } else { dice.between(0.2, 0.8) }, 1.0) };
    let steps = (0..if pairs == 1 { 4 } else { 2 }).map(|_| extend(figure, way * size * dice.between(0.15, 0.25)));
    if let Some((head, place)) = steps.last() {
        figure.ball(JOINT, head, place, girth);
    }
    if !stands_up {
        let step = vec3(0.0, 0.02, -size * dice.between(0.3, 0.4));
        (0..3_u8).map(|link| first + step * (f32::from(link) + 0.4)).fold(pelvis, |parent, place| {
            let link = figure.joint("tail", Some(parent), place);
            figure.rod(SHELL, link, [place, place + step], [0.5 * girth; 3]);
            link
        });
    }
    girdles
}

/// The profile of an [`Arch`].
fn arch(dice: &mut Dice, build: Build, count: u8) -> Vec<[f32; 2]> {
    let (reach, rise) = (dice.between(0.5, 0.65), dice.between(0.18, 0.3));
    let joint = |index: u8| {
        let share = (f32::from(index) + if index < count { dice.between(-0.12, 0.12) } else { 0.0 }) / f32::from(count);
        let height = build.height * (1.0 - share * share) + rise * 4.0 * share * (1.0 - share);
        if build.is_flat { [1.3 * reach * share, build.height] } else { [reach * share * (1.2 - 0.2 * share), height] }
    };
    (1..=count).map(joint).collect()
}

/// The places of an upright leg's joints, from its hip to its ankle.
fn zig_zag(dice: &mut Dice, build: Build, hip: Vec3, count: u8, is_foreleg: bool) -> Vec<Vec3> {
    let ankle = hip.with_y(if build.has_feet { dice.between(0.06, 0.11) * hip.y } else { 0.04 * hip.y });
    let least = if count > 2 { 0.07 } else { 0.02 };
    let mut ahead = dice.between(least, least + 0.07) * hip.y * if is_foreleg { -1.0 } else { 1.0 };
    let joint = |index: u8| {
        let share = (f32::from(index) + dice.between(-0.1, 0.1)) / f32::from(count);
        let place = hip.lerp(ankle, share) + Vec3::Z * ahead;
        ahead *= -0.7;
        place
    };
    [hip].into_iter().chain((1..count).map(joint)).chain([ankle]).collect()
}

/// A leg with no foot joint wears its foot on its last bone.
fn upright_leg(figure: &mut Figure, name: &str, mut parent: usize, places: &[Vec3], foot: Vec3, has_foot: bool) {
    for (index, &ends) in places.array_windows::<2>().enumerate() {
        parent = figure.joint(&format!("{name}_0{}", index + 1), Some(parent), ends[0]);
        figure.rod(SHELL, parent, ends, [0.45, 0.5, 0.3].map(|share| share * foot.x));
    }
    let ankle = places[places.len() - 1];
    let mut knots = vec![(parent, 0.0)];
    if has_foot {
        let ball = ankle.with_y(0.2 * foot.y) + Vec3::Z * 0.45 * foot.z;
        let [heel, toes] = figure.chain(parent, [("foot", ankle), ("toe", ball)]);
        knots = vec![(heel, 0.3 * foot.z), (toes, 0.55 * foot.z)];
    }
    figure.paw(JOINT, &knots, ankle, foot);
}
