//! An aim that holds, and a hand that stays on its grip.

use glam::{DVec3, Mat4, Quat, Vec3};
use surefoot::clip::{Animation, Clip, Track};
use surefoot::graph::{Description, Graph, Layer};
use surefoot::ik::{Goal, Space, TwoBone};
use surefoot::{Grip, Input, Pose};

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
