//! An aim that holds, and a hand that stays on its grip.

use glam::{DVec3, Mat4, Quat, Vec3};
use surefoot::clip::{Animation, Clip, Track};
use surefoot::graph::{Description, Graph, Layer};
use surefoot::host::{Actor, Drive, Playback};
use surefoot::ik::{Goal, Space, TwoBone};
use surefoot::{Character, Grip, Input, Pose, Rig, WorldTransform};
use surefoot_scenes::bodies;

use crate::disguises::Disguise;
use crate::harness::*;

/// A pose that holds a rifle in both hands, with the chest turned aside. The barrel points straight ahead.
struct Rifle {
    pose: Pose,
    hand: usize,
    barrel: [f32; 3],
    grip: Grip,
}

impl Rifle {
    fn new() -> Self {
        let land = Land::flat();
        let mut pose = Walker::new("standing").step(&land, along(&land, 0.0)).pose;
        let skeleton = pose.skeleton().clone();
        let find = |name: &str| skeleton.find(name).unwrap();
        let mut chest = pose.local(find("spine_03"));
        chest.rotation = (Quat::from_rotation_y(-0.5) * Quat::from_array(chest.rotation)).to_array();
        pose.set_local(find("spine_03"), chest);
        for (side, place) in [("r", [-0.12, 1.32, 0.2]), ("l", [-0.08, 1.33, 0.42])] {
            let arm = ["upper_arm", "forearm", "hand"].map(|part| find(&format!("{part}_{side}")));
            TwoBone::from_pose(&pose, arm).unwrap().solve(&mut pose, &Goal::at(Space::Model, place)).unwrap();
        }
        let hand = find("hand_r");
        let barrel = Mat4::from_cols_array(&pose.model_matrix(hand)).inverse().transform_vector3(Vec3::Z).into();
        Self { grip: Grip::as_in(&pose, find("hand_l"), hand), pose, hand, barrel }
    }

    fn layered(&self, model_space: bool) -> Graph {
        let rig = Model::mannequin().rig;
        let mut clips = clips(&[""]);

        clips.push(Clip::new(&rig, &held(&self.pose)).unwrap());
        let layer = Layer::new("locomotion", "Aim", "upper_body").model_space(model_space);
        let description = Description::standard().node("aiming", layer).root("aiming");
        Graph::new(&rig, &clips, &Description::from_toml(&description.to_toml()).unwrap()).unwrap()
    }

    /// In the world.
    fn way(&self, frame: &Frame) -> DVec3 {
        let way = Mat4::from_cols_array(&frame.pose.model_matrix(self.hand)).transform_vector3(self.barrel.into());
        (Quat::from_array(frame.root.rotation) * way).normalize().as_dvec3()
    }

    fn miss(&self, frame: &Frame, point: DVec3) -> f64 {
        self.way(frame).angle_between(point - frame.at("hand_r")).to_degrees()
    }

    /// How far the left hand is from its place on the rifle.
    fn slip(&self, frame: &Frame) -> f64 {
        let left = self.pose.skeleton().find("hand_l").unwrap();
        let place = |pose: &Pose| {
            Mat4::from_cols_array(&pose.model_matrix(self.hand))
                .inverse()
                .transform_point3(pose.model_position(left).into())
        };
        place(&frame.pose).distance(place(&self.pose)).into()
    }

    fn at(&self, point: DVec3) -> impl Fn(Input<'static>) -> Input<'static> {
        move |input| input.aim(point.into(), self.hand, self.barrel).grip(self.grip)
    }

    fn in_each_drive(&self, case: &str) -> [Walker; 3] {
        let pose = self.pose.clone();
        [
            Walker::new(format!("gait, {case}")),
            Walker::new(format!("graph, {case}")).with_graph(&self.layered(true)),
            Walker::new(format!("correct, {case}")).over(move |_, own| own.clone_from(&pose)),
        ]
    }
}

fn held(pose: &Pose) -> Animation {
    let tracks = pose.locals().enumerate().flat_map(|(joint, local)| {
        [
            Track::rotation(joint, vec![0.0, 1.0], vec![local.rotation; 2]),
            Track::translation(joint, vec![0.0, 1.0], vec![local.translation; 2]),
        ]
    });
    Animation::new(pose.skeleton(), "Aim", tracks.collect()).unwrap()
}

#[test]
fn the_aim_and_the_grip_hold_at_every_heading_and_pace() {
    let (mut report, land, rifle) = (Report::default(), Land::flat(), Rifle::new());
    let walkers = rifle.in_each_drive("");
    for (bearing, (speed, crouch)) in
        (0..16).flat_map(|step| [(WALK, 0.0), (RUN, 0.0), (0.9, 1.0)].map(|pace| (22.5 * f64::from(step), pace)))
    {
        let point = DVec3::new(6.0, 4.0, 25.0);
        for (drive, walker) in walkers.iter().enumerate() {
            let script = |time| {
                Cue::at(heading(bearing) * travelled(time, speed), 0.0)
                    .with(rifle.at(point))
                    .with(|input| input.crouch(crouch).stepping(drive == 2))
            };
            let film = walker.fork(format!("{}{speed} m/s at {bearing}", walker.case)).film(2.5, &land, script);
            report.at_most("the miss (degrees)", film.most(|frame| rifle.miss(frame, point)), 0.5);
            // The gait has no pose that holds a rifle, and its straight arm takes the grip out of reach.
            if drive > 0 {
                report.at_most("the slip (m)", film.most(|frame| rifle.slip(frame)), 0.005);
            }
        }
    }
}

#[test]
fn a_layer_in_model_space_holds_its_aim_in_a_strafe() {
    let (mut report, land, rifle) = (Report::default(), Land::flat(), Rifle::new());
    let graphs = [true, false].map(|model_space| rifle.layered(model_space));
    for (bearing, speed) in (0..16).flat_map(|step| [WALK, RUN].map(|speed| (22.5 * f64::from(step), speed))) {
        let [held, carried] = graphs.each_ref().map(|graph| {
            let mut walker = Walker::new(format!("{speed} m/s at {bearing}")).with_graph(graph);
            let film = walker.film(3.0, &land, |time| Cue::at(heading(bearing) * travelled(time, speed), 0.0));
            film.most(|frame| rifle.way(frame).angle_between(DVec3::Z).to_degrees())
        });
        report.at_most("its swing (degrees)", held, 2.0);
        report.at_least("that of a plain layer (degrees)", carried, 4.0);
    }
}

#[test]
fn an_aim_comes_and_goes_and_passes_behind_without_a_pop() {
    let (mut report, land, rifle) = (Report::default(), Land::flat(), Rifle::new());
    for mut walker in rifle.in_each_drive("round") {
        let point = |time: f64| heading(60.0 * (time - 0.5)) * 8.0 + DVec3::Y * (1.4 + 6.0 * (2.0 * time).sin());
        let script = |time| {
            let cue = along(&land, 0.0)(time);
            if (1.0..7.0).contains(&time) { cue.with(rifle.at(point(time))) } else { cue }
        };
        let (usual, film) = (walker.clone().film(8.5, &land, along(&land, 0.0)), walker.film(8.5, &land, script));
        report.at_most(
            "the miss (degrees)",
            film.between(1.5, 1.95).most(|frame| rifle.miss(frame, point(frame.time))),
            0.5,
        );
        report.at_most("a joint's move (m)", film.most_change(Frame::apart), 0.2);
        report.at_most("what is left of it (m)", film.after(8.0).most_against(usual.after(8.0), Frame::apart), 1e-4);
        report.standing(&film, &land);
    }
}

#[test]
fn a_body_in_any_disguise_aims_and_grips() {
    for disguise in Disguise::ALL {
        let body = disguise.on(&bodies::mannequin(), 3);
        let rig = Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap();
        let [left, right] = [0, 1].map(|arm| rig.anatomy().arms[arm].wrist.unwrap());
        let (mut hero, mut pose) = (Character::builder(&rig).build().unwrap(), rig.rest_pose());
        let root = WorldTransform { position: [0.0; 3], rotation: rig.facing_correction() };
        let input = Input::at(root).scale(0.85 / rig.leg_length());
        let mut update = |input: Input<'_>| {
            hero.update(0.0, &input.reset(true), &Land::flat(), &mut pose).unwrap();
            let model = Mat4::from_quat(Quat::from_array(root.rotation))
                * Mat4::from_scale(Vec3::splat(0.85 / rig.leg_length()));
            [left, right, rig.anatomy().head.unwrap()]
                .map(|joint| model * Mat4::from_cols_array(&pose.model_matrix(joint)))
        };
        let [_, hand, head] = update(input);
        let (axis, point) = (hand.inverse().transform_vector3(Vec3::NEG_Y), Vec3::new(5.0, 3.0, 6.0));
        let chin = head.inverse().transform_point3(head.w_axis.truncate() + Vec3::Z * 0.25);
        let grip = Grip::new(left, rig.anatomy().head.unwrap(), chin.into());
        let [other, hand, head] = update(input.aim(point.as_dvec3().into(), right, axis.into()).grip(grip));
        let miss = hand.transform_vector3(axis).angle_between(point - hand.w_axis.truncate()).to_degrees();
        let slip = other.w_axis.truncate().distance(head.transform_point3(chin));
        assert!(miss < 2.0 && slip < 0.005, "{disguise:?}: a miss of {miss} degrees, and a slip of {slip} m");
    }
}

#[test]
fn a_flat_body_aims_over_a_clip_that_is_laid_on_its_walk() {
    let body = Disguise::Flat.on(&bodies::mannequin(), 3);
    let rig = Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap();
    let (hand, point) = (rig.anatomy().arms[1].wrist.unwrap(), [5.0, 3.0, 6.0]);
    let [alone, overlaid] = [Playback::Stopped, Playback::Playing].map(|playback| {
        let mut actor = Actor::new(Character::builder(&rig).build().unwrap());
        for frame in 0..120 {
            let root = WorldTransform::at([0.0, 0.0, WALK * f64::from(frame) / 60.0]);
            let input = Input::at(root).aim(point, hand, [0.0, 1.0, 0.0]);
            let mut at_rest = |pose: &mut Pose| *pose = rig.rest_pose();
            actor.update(1.0 / 60.0, &input, &Land::flat(), Drive::Auto, playback, &mut at_rest).unwrap();
        }
        assert_ne!(actor.active_drive(), Drive::Host);
        Mat4::from_cols_array(&actor.pose().model_matrix(hand))
    });
    let miss = alone.transform_vector3(Vec3::Y).angle_between(overlaid.transform_vector3(Vec3::Y)).to_degrees();
    let moved = alone.w_axis.distance(overlaid.w_axis);
    assert!(miss < 0.5 && moved < 0.01, "the hand is {miss} degrees and {moved} m from where it was");
}

#[test]
fn a_joint_that_cannot_aim_or_grip_is_refused() {
    let (land, rifle, mut walker) = (Land::flat(), Rifle::new(), Walker::new(""));
    let (input, foot) = (along(&land, 0.0)(0.0).input, rifle.pose.skeleton().find("foot_l").unwrap());
    for (field, input) in [
        ("`aim`", input.aim([0.0; 3], foot, [0.0, 0.0, 1.0])),
        ("`aim`", input.aim([0.0; 3], 9999, [0.0, 0.0, 1.0])),
        ("`aim`", input.aim([0.0; 3], rifle.hand, [0.0; 3])),
        ("`aim`", input.aim([f64::NAN; 3], rifle.hand, rifle.barrel)),
        ("`grip`", input.grip(Grip::new(foot, rifle.hand, [0.0; 3]))),
        ("`grip`", input.grip(Grip::new(rifle.hand, rifle.hand, [0.0; 3]))),
        ("`grip`", input.grip(rifle.grip.rotation([0.0; 4]))),
    ] {
        let error = walker.hero.update(0.0, &input, &land, &mut walker.pose).unwrap_err().to_string();
        assert!(error.starts_with(field), "{error}");
    }
}
