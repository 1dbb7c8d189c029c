//! A stick figure, clips for it, and a stage to play them on.

use std::sync::LazyLock;

use glam::{Quat, Vec3};

use crate::clip::{Animation, Clip, ClipBuilder, Track};
use crate::graph::{Description, Graph, Node, Player};
use crate::math::rotation;
use crate::motion::{Locomotion, TravelDirection};
use crate::{Joint, Pose, Rig, Skeleton, Transform};

pub const DT: f32 = 1.0 / 60.0;
const BONE: f32 = 0.425;
const ANKLE: f32 = 0.08;
const STANDING: f32 = 0.92;

pub static RIG: LazyLock<Rig> = LazyLock::new(|| {
    let mut joints = Vec::new();
    let mut chain = |from: Option<usize>, side: &str, bones: &[(&str, [f32; 3])]| {
        bones.iter().fold(from, |parent, (name, at)| {
            joints.push(Joint::new(format!("{name}{side}"), parent, Transform::from_translation(*at)));
            Some(joints.len() - 1)
        })
    };
    let hips = chain(None, "", &[("hips", [0.0, 2.0 * BONE + ANKLE, 0.0])]);
    let chest = chain(hips, "", &[("spine", [0.0, 0.15, 0.0]), ("chest", [0.0, 0.2, 0.0])]);
    chain(chest, "", &[("neck", [0.0, 0.2, 0.0]), ("head", [0.0, 0.1, 0.0])]);
    for (side, x) in [("_l", 1.0), ("_r", -1.0)] {
        let (out, down) = ([0.28 * x, 0.0, 0.0], [0.0, -BONE, 0.0]);
        chain(chest, side, &[("arm", [0.2 * x, 0.15, 0.0]), ("forearm", out), ("hand", out)]);
        chain(
            hips,
            side,
            &[("thigh", [0.1 * x, 0.0, 0.0]), ("shin", down), ("foot", down), ("toe", [0.0, -0.06, 0.14])],
        );
    }
    Rig::builder(&Skeleton::new(joints).unwrap()).build().unwrap()
});

pub fn joint(name: &str) -> usize {
    RIG.skeleton().find(name).unwrap()
}

/// A clip in which `joints` turn about X, evenly from one angle to another.
pub fn bending(
    name: &str,
    seconds: f32,
    joints: &[&str],
    angles: [f32; 2],
    finish: impl FnOnce(ClipBuilder<'_>) -> ClipBuilder<'_>,
) -> Clip {
    let turns = angles.map(|angle| rotation::about(Vec3::X, angle).to_array());
    let tracks = joints.iter().map(|name| Track::rotation(joint(name), vec![0.0, seconds], turns.into()));
    let animation = Animation::new(RIG.skeleton(), name, tracks.collect()).unwrap();
    finish(Clip::builder(&RIG, &animation).looping(angles[0] == angles[1])).build().unwrap()
}

/// A second in which the spine, the head, the left arm and the left shin hold an angle.
pub fn held(name: &str, angle: f32) -> Clip {
    bending(name, 1.0, &["spine", "head", "arm_l", "shin_l"], [angle; 2], |clip| clip)
}

/// Poses the legs from where the hips are and where each ankle is, against its place at rest.
pub fn stepping(name: &str, seconds: f32, place: impl Fn(f32) -> (Vec3, [Vec3; 2])) -> Animation {
    let frames = (seconds * 60.0).round() as usize;
    let times: Vec<f32> = (0..=frames).map(|frame| seconds * frame as f32 / frames as f32).collect();
    let places: Vec<_> = times.iter().map(|&time| place(time / seconds)).collect();
    let mut tracks = vec![Track::translation(0, times.clone(), places.iter().map(|each| each.0.into()).collect())];
    for (leg, side) in ["_l", "_r"].into_iter().enumerate() {
        let solve = |(hips, ankles): &(Vec3, [Vec3; 2])| {
            let reach = ankles[leg] + Vec3::Y * ANKLE - *hips;
            let bend = (reach.length() / (2.0 * BONE)).min(1.0).acos();
            let thigh = rotation::between(Vec3::NEG_Y, reach) * rotation::about(Vec3::X, -bend);
            let shin = rotation::about(Vec3::X, 2.0 * bend);
            [thigh, shin, (thigh * shin).conjugate()]
        };
        for (index, bone) in ["thigh", "shin", "foot"].into_iter().enumerate() {
            let turns = places.iter().map(|each| solve(each)[index].to_array()).collect();
            tracks.push(Track::rotation(joint(&format!("{bone}{side}")), times.clone(), turns));
        }
    }
    Animation::new(RIG.skeleton(), name, tracks).unwrap()
}

/// A loop with root motion, whose feet land with the events `left` and `right`.
#[derive(Clone, Copy)]
pub struct Gait {
    pub speed: f32,
    pub degrees: f32,
    pub seconds: f32,
    pub strides: usize,
    pub duty: f32,
    /// The share of a stride at which the left foot first lands, and by which the events are late.
    pub first_landing: f32,
    pub late: f32,
    pub hips: f32,
}

pub const WALK: Gait =
    Gait { speed: 1.4, degrees: 0.0, seconds: 1.0, strides: 1, duty: 0.5, first_landing: 0.0, late: 0.0, hips: 0.84 };
pub const RUN: Gait = Gait { speed: 2.8, seconds: 0.7, duty: 0.35, first_landing: 0.5, late: 0.04, ..WALK };

impl Gait {
    pub fn clip(self, name: &str) -> Clip {
        let Self { speed, degrees, seconds, strides, duty, first_landing, late, hips } = self;
        let stride = rotation::heading(-degrees.to_radians()) * speed * seconds;
        let animation = stepping(name, seconds * strides as f32, |share| {
            let body = stride * share * strides as f32;
            let ankle = |landing: f32| {
                let phase = (share * strides as f32 - landing).rem_euclid(1.0);
                let swing = ((phase - duty) / (1.0 - duty)).max(0.0);
                let along = 0.5 * duty - phase + swing * swing * (3.0 - 2.0 * swing);
                body + stride * along + Vec3::Y * 0.6 * swing * (1.0 - swing)
            };
            (body + Vec3::Y * hips, [ankle(first_landing), ankle(first_landing + 0.5)])
        });
        let mut clip = Clip::builder(&RIG, &animation).looping(true);
        for (leg, event) in ["left", "right"].into_iter().enumerate() {
            let first = (first_landing + 0.5 * leg as f32).fract();
            let landings = (0..strides).map(|stride| (first + stride as f32) * seconds);
            clip = clip.contacts(leg, landings.clone().map(|time| time..time + duty * seconds));
            clip = landings.fold(clip, |clip, time| clip.event(event, time + late * seconds));
        }
        clip.build().unwrap()
    }

    pub fn toward(self, degrees: f32) -> Self {
        Self { degrees, ..self }
    }
}

/// A loop that breathes, with the hips this far under their standing height and the feet this much further apart.
pub fn idle(name: &str, lower: f32, wider: f32) -> Clip {
    let animation = stepping(name, 1.0, |share| {
        let hips = STANDING - lower - 0.01 * (share * std::f32::consts::PI).sin().powi(2);
        (Vec3::Y * hips, [Vec3::X * wider, Vec3::NEG_X * wider])
    });
    Clip::builder(&RIG, &animation).looping(true).build().unwrap()
}

pub fn moving(speed: f32, direction: f32) -> Locomotion {
    Locomotion {
        velocity: (rotation::heading(-direction.to_radians()) * speed).into(),
        ground_speed: speed,
        direction,
        travel: TravelDirection::from_degrees(direction),
        should_move: speed > 0.0,
        ..Locomotion::default()
    }
}

/// A description of one node, with the float `x`, the float `y`, the bool `on` and the trigger `go`.
pub fn only(node: impl Into<Node>) -> Description {
    Description::new("top").float("x", 0.0).float("y", 0.0).bool("on", false).trigger("go").node("top", node)
}

#[derive(Clone)]
pub struct Stage {
    pub player: Player,
    pub motion: Locomotion,
    pub pose: Pose,
}

impl Stage {
    pub fn new(clips: &[Clip], description: &Description) -> Self {
        Self::of(Player::new(&Graph::new(&RIG, clips, description).unwrap()))
    }

    pub fn of(player: Player) -> Self {
        Self { player, motion: Locomotion::default(), pose: RIG.rest_pose() }
    }

    pub fn step(&mut self, dt: f32) -> &mut Self {
        self.player.advance(dt, &self.motion).unwrap();
        self.player.write_pose(&mut self.pose);
        self
    }

    pub fn run(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..(seconds / DT).round() as usize {
            self.step(DT);
        }
        self
    }

    /// What `read` gives after each frame.
    pub fn record<T>(&mut self, seconds: f32, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..(seconds / DT).round() as usize).map(|_| read(self.step(DT))).collect()
    }

    pub fn set(&mut self, name: &str, value: f32) -> &mut Self {
        self.player.set_float(name, value).unwrap();
        self
    }

    pub fn turn(&mut self, on: bool) -> &mut Self {
        self.player.set_bool("on", on).unwrap();
        self
    }

    pub fn go(&mut self, motion: Locomotion) -> &mut Self {
        self.motion = motion;
        self
    }

    /// A joint's turn about X.
    pub fn angle(&self, name: &str) -> f32 {
        rotation::to_vector(Quat::from_array(self.pose.local(joint(name)).rotation)).x
    }

    pub fn weight(&self, clip: &str) -> f32 {
        self.player.sources(0).filter(|source| source.clip.name() == clip).map(|source| source.weight).sum()
    }

    /// The name of the heaviest clip on the left foot.
    pub fn clip(&self) -> String {
        let heaviest = self.player.sources(0).max_by(|a, b| a.weight.total_cmp(&b.weight));
        heaviest.map_or("", |source| source.clip.name()).to_owned()
    }

    pub fn events(&self) -> Vec<String> {
        self.player.events().map(|(_, event)| event.name.clone()).collect()
    }
}

/// The largest change between neighbours.
pub fn largest_step(values: &[f32]) -> f32 {
    steps(values).into_iter().map(f32::abs).fold(0.0, f32::max)
}

pub fn steps(values: &[f32]) -> Vec<f32> {
    values.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[track_caller]
pub fn assert_near(found: f32, wanted: f32, within: f32) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}
