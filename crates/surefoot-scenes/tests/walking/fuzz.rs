//! Nothing finite, however wild, makes a panic or a pose that is not finite. The harness checks every frame.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::{DVec3, Vec3};
use surefoot::ground::{Hit, Probe, SurfaceId};
use surefoot::{Ground, Input, Settings, WorldTransform};

use crate::harness::*;

fn chance(random: &mut Random, share: f64) -> bool {
    random.between(0.0, 1.0) < share
}

/// Ten to a power between the two.
fn magnitude(random: &mut Random, least: f64, most: f64) -> f64 {
    10_f64.powf(random.between(least, most))
}

fn wild_vector(random: &mut Random, most: f64) -> DVec3 {
    let reach = magnitude(random, -3.0, most);
    random.vector(reach)
}

/// Answers truly, or for a share of the time with anything at all.
struct Liar {
    land: Land,
    lies: f64,
    random: RefCell<Random>,
}

impl Ground for Liar {
    fn cast(&self, probe: &Probe) -> Option<Hit> {
        let random = &mut *self.random.borrow_mut();
        let (origin, way) = (DVec3::from(probe.origin), Vec3::from(probe.direction).as_dvec3());
        let is_sound = origin.is_finite() && (way.length() - 1.0).abs() < 1e-3 && probe.length.is_finite();
        assert!(is_sound && probe.length >= 0.0 && probe.radius >= 0.0, "the host was asked for {probe:?}");
        if !chance(random, self.lies) {
            return self.land.cast(probe);
        }
        let point = origin + way * f64::from(probe.length) * random.between(-0.2, 1.1);
        let point = if chance(random, 0.3) { point + wild_vector(random, 9.0) } else { point };
        let normals = [DVec3::Y, DVec3::X, DVec3::NEG_Y, DVec3::ZERO, wild_vector(random, 9.0)];
        let normal = normals[random.between(0.0, 5.0) as usize].as_vec3();
        let hit = Hit::new(point.into(), normal.into()).on(SurfaceId(random.between(0.0, 3.0) as u64));
        chance(random, 0.8).then_some(hit)
    }

    fn surface_transform(&self, _: SurfaceId) -> Option<WorldTransform> {
        let random = &mut *self.random.borrow_mut();
        if !chance(random, self.lies) {
            return Some(WorldTransform::IDENTITY);
        }
        let rotation = if chance(random, 0.3) { random.rotation() } else { glam::Quat::IDENTITY }.into();
        chance(random, 0.9).then(|| WorldTransform { position: wild_vector(random, 3.0).into(), rotation })
    }
}

/// A share of the settings are at one end of their range.
fn extreme_settings(random: &mut Random, share: f64) -> Settings {
    let mut settings = Settings::default();
    for key in Settings::keys().filter(|key| !key.name().starts_with("rig.")) {
        let pick = random.between(0.0, 1.0);
        let value = match key.range() {
            Some(range) => (*if pick < 0.5 { range.start() } else { range.end() }).into(),
            None if key.name().ends_with("duty") => (if pick < 0.5 { 0.1 } else { 0.9 }).into(),
            None if key.name().ends_with("phases") => [0.0, pick].into(),
            None => surefoot::settings::Value::from(key.choices()[(pick * key.choices().len() as f64) as usize]),
        };
        if chance(random, share) {
            settings.set(key.name(), value).unwrap();
        }
    }
    settings
}

fn wild_input(random: &mut Random, input: Input<'static>) -> Input<'static> {
    let (vector, number) = (wild_vector(random, 5.0), random.between(-3.0, 3.0) as f32);
    match random.between(0.0, 12.0) as u32 {
        0 => input.up((random.rotation() * Vec3::Y).into()),
        1 => input.up([0.0, -1.0, 0.0]),
        2 => input.velocity(vector.as_vec3().into()),
        3 => input.acceleration(vector.as_vec3().into()),
        4 => input.look_at(vector.into()),
        5 => input.grounded(number > 0.0),
        6 => input.crouch(number),
        7 => input.weight(number),
        8 => input.leg_weights(&[-1e30, 1e30]),
        9 => input.sprint(true),
        _ => input.reset(number > 2.0),
    }
}

/// The shares are of frames with wild input, of settings at an end of their range, and of the ground's lies.
fn survives(seeds: std::ops::Range<u64>, wild: f64, extreme: f64, lies: f64) {
    let mut report = Report::default();
    for seed in seeds {
        let mut random = Random(seed);
        let settings = extreme_settings(&mut random, extreme);
        let ground = Liar { land: Land::stairs(0.17), lies, random: Random(!seed).into() };
        let mut walker = Walker::new(format!("seed {seed}")).set(&settings);
        let (mut position, mut yaw, mut velocity) = (DVec3::ZERO, 0.0, DVec3::Z);
        let run = AssertUnwindSafe(|| {
            for _ in 0..120 {
                let mut is_wild = |share: f64| chance(&mut random, share * wild);
                let [jumps, lags, grows, tumbles, odd] = [0.1, 0.3, 0.03, 0.1, 1.0].map(&mut is_wild);
                walker.tick = if lags { magnitude(&mut random, -12.0, 1.0) } else { 0.03 };
                walker.scale = if grows { magnitude(&mut random, -6.0, 6.0) as f32 } else { walker.scale };
                velocity = if chance(&mut random, 0.05) { wild_vector(&mut random, 1.5) + DVec3::Z } else { velocity };
                position += velocity * walker.tick + if jumps { wild_vector(&mut random, 2.0) } else { DVec3::ZERO };
                position.z = position.z.clamp(-500.0, 500.0);
                yaw += random.between(-10.0, 20.0);
                let mut root = ground.land.stand(position.x, position.z, yaw).root;
                root.position[1] += position.y.sin().max(0.0) * wild;
                root.rotation = if tumbles { random.rotation().into() } else { root.rotation };
                let cue = Cue::new(root).with(|input| if odd { wild_input(&mut random, input) } else { input });
                walker.step(&ground, |_| cue);
            }
        });
        if let Err(panic) = catch_unwind(run) {
            let (time, message) = (walker.next_time(), panic.downcast_ref::<String>());
            let changed = Settings::keys().filter_map(|key| Some((key.name(), settings.get(key.name()).ok()??)));
            let changed: Vec<_> = changed.map(|(name, value)| format!("{name} = {value}")).collect();
            report.fail(format_args!("seed {seed}, before {time:.3} s: {message:?}; {}", changed.join(", ")));
        }
    }
}

#[test]
fn wild_input_keeps_the_pose_finite() {
    survives(0..60, 0.6, 0.0, 0.0);
}

#[test]
fn settings_at_the_ends_of_their_ranges_keep_the_pose_finite() {
    survives(100..160, 0.0, 0.1, 0.0);
    survives(160..200, 0.0, 1.0, 0.0);
}

#[test]
fn a_ground_that_lies_keeps_the_pose_finite() {
    survives(200..230, 0.0, 0.0, 0.1);
    survives(230..260, 0.0, 0.0, 0.9);
}

#[test]
fn all_of_those_at_once_keep_the_pose_finite() {
    survives(300..380, 0.3, 0.3, 0.3);
}
