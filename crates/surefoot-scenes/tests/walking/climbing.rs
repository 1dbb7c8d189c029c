//! With an up that changes, a spider walks on anything.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec3, Quat, Vec3};
use surefoot::WorldTransform;
use surefoot::ground::{Group, Plane};

use crate::harness::*;

const SPEED: f64 = 0.8;

/// A root at `position` that is tipped nose down by `angle`, with up to match.
fn tipped(position: DVec3, angle: f64) -> Cue {
    let rotation = Quat::from_rotation_x(angle as f32);
    let root = WorldTransform { position: position.into(), rotation: rotation.into() };
    Cue::new(root).with(|input| input.up((rotation * Vec3::Y).into()))
}

fn check(report: &mut Report, take: &Take, solid: &dyn Solid, hover: f64) {
    take.check_feet(report, solid, hover);
    report.at_least("room under the belly (m)", take.least(|shot| shot.belly_clearance(solid)), 0.0);
    report.at_least("feet down", take.least(Shot::down), 0.5 * take.legs().len() as f64);
    report.at_most("jolt (g)", take.jolt(), 3.0);
}

#[test]
fn a_spider_walks_round_a_sphere() {
    let mut report = Report::default();
    for (name, radius) in [("spider", 1.5), ("spider", 4.0), ("beetle", 2.0)] {
        let planet = Planet(radius);
        let take =
            Creature::new(name).film(&format!("radius {radius} m"), TAU * radius / SPEED + 1.0, &planet, |time| {
                let angle = travelled(time, SPEED) / radius;
                tipped(DVec3::new(0.0, angle.cos(), angle.sin()) * radius, angle)
            });
        check(&mut report, &take, &planet, 0.01);
    }
}

/// The floor, and a wall that faces the origin at this distance along Z.
struct Corner(f64);

impl Solid for Corner {
    fn gap(&self, point: DVec3) -> f64 {
        point.y.min(self.0 - point.z)
    }
}

#[test]
fn a_spider_walks_from_the_floor_up_a_wall() {
    let (corner, mut room, mut report) = (Corner(3.0), Group::new(), Report::default());
    room.add_fixed(Plane::default());
    room.add_fixed(Plane::new([0.0, 0.0, corner.0], [0.0, 0.0, -1.0]));
    // The controller rounds the corner on an arc of this radius, and turns its up as it does.
    for radius in [0.85, 1.0] {
        let take = Creature::new("spider").film(&format!("arc of {radius} m"), 9.0, &room, |time| {
            let along = travelled_until(time, SPEED, 7.0) - (corner.0 - radius);
            let angle = (along / radius).clamp(0.0, FRAC_PI_2);
            let on_arc = DVec3::new(0.0, radius * (1.0 - angle.cos()), corner.0 - radius * (1.0 - angle.sin()));
            tipped(on_arc + DVec3::new(0.0, angle.sin(), angle.cos()) * (along - angle * radius), -angle)
        });
        check(&mut report, &take, &corner, 0.03);
        let end = take.after(8.9);
        report.at_least("height (m)", end.least(|shot| shot.hips().y), 2.5);
        report.at_least("the trunk's pitch (degrees)", end.least(|shot| shot.pitch("body")), 85.0);
    }
}
