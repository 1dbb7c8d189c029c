//! No setting is dead.

use glam::DVec3;
use surefoot::Settings;
use surefoot::settings::{FeetMode, Value};

use crate::harness::*;

/// Something to do in which a setting could show.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Scene {
    Idle,
    Creep,
    Nudge,
    Turn,
    Spin,
    Walk,
    Run,
    Strafe,
    Dash,
    Stairs,
    StairsDown,
    Kerb,
    Uphill,
    Hillside,
    Hop,
    /// The fades are those of the correction that basic feet make.
    BasicHop,
}

use Scene::*;

/// Each numeric setting, a plausible value that is not its default, and where that shows.
const CHANGES: &[(&str, f64, Scene)] = &[
    ("motion.root_height", 0.1, Hop),
    ("motion.smoothing", 2.0, Walk),
    ("motion.leash", 0.05, Dash),
    ("motion.move_speed", 0.5, Creep),
    ("motion.teleport_distance", 0.2, Dash),
    ("motion.air_gap", 0.6, Hop),
    ("gait.stride", 1.2, Walk),
    ("gait.run_speed", 1.0, Walk),
    ("gait.step_height", 0.08, Walk),
    ("gait.extra_width", 0.1, Walk),
    ("gait.longest_step", 0.2, Walk),
    ("gait.quickest_step", 0.6, Stairs),
    ("gait.step_distance", 0.2, Nudge),
    ("gait.step_angle", 45.0, Turn),
    ("gait.step_delay", 0.5, Nudge),
    ("gait.turn_to_travel", 20.0, Strafe),
    ("gait.limp", 0.5, Walk),
    ("feet.toe_out", 10.0, Idle),
    ("feet.knee_lift", 0.1, Walk),
    ("body.hip_height", -0.05, Idle),
    ("body.stoop", 10.0, Idle),
    ("body.side_lean", 5.0, Idle),
    ("body.head_pitch", 20.0, Idle),
    ("body.arm_raise", 20.0, Idle),
    ("body.elbow_bend", 20.0, Idle),
    ("feet.probe_above", 0.05, Stairs),
    ("feet.probe_below", 0.05, StairsDown),
    ("feet.probe_radius", 0.05, Stairs),
    ("feet.max_slope", 20.0, Uphill),
    ("feet.max_drop", 0.1, Kerb),
    ("feet.max_pitch", 10.0, Uphill),
    ("feet.max_bank", 10.0, Hillside),
    ("feet.roll", 0.5, Walk),
    ("feet.release_distance", 0.25, Walk),
    ("feet.release_angle", 25.0, Spin),
    ("feet.fade_in", 5.0, BasicHop),
    ("feet.fade_out", 3.0, BasicHop),
    ("body.bob", 2.0, Run),
    ("body.sway", 2.0, Walk),
    ("body.turn", 2.0, Walk),
    ("body.pelvis_frequency", 2.0, Stairs),
    ("body.lean", 1.0, Run),
    ("body.max_lean", 5.0, Run),
    ("body.max_twist", 10.0, Strafe),
    ("body.arm_swing", 0.5, Walk),
    ("body.arm_spread", 15.0, Idle),
    ("body.breathing", 3.0, Idle),
    ("body.head_trail", 0.0, Run),
    ("body.head_frequency", 5.0, Run),
    ("body.head_damping", 1.5, Run),
    ("body.head_turn_frequency", 1.0, Spin),
];

impl Scene {
    fn film(self, case: &str, mut settings: Settings) -> Vec<Frame> {
        let land = match self {
            Stairs => Land::stairs(0.17),
            StairsDown => Land::stairs(-0.17),
            Kerb => Land::ledge(0.01, -0.25),
            Uphill | Hillside | BasicHop => Land::slope(30.0),
            _ => Land::flat(),
        };
        settings.feet.mode = (self == BasicHop).then_some(FeetMode::Basic);
        Walker::new(format!("{case}, {self:?}")).set(&settings).film(3.0, &land, |time| match self {
            Idle => Cue::at([0.0; 3], 0.0),
            Kerb | Hillside => Cue::at([0.0; 3], 90.0),
            Creep => along(&land, 0.25)(time),
            Nudge => along(&land, 0.1)(time.min(1.25)),
            Turn => Cue::at([0.0; 3], 15.0 * time.min(2.0)),
            Spin => Cue::at([0.0; 3], 400.0 * time),
            Walk => along(&land, WALK)(time),
            Run => along(&land, RUN)(time),
            Strafe => Cue::at(DVec3::X * travelled(time, RUN), 0.0),
            Dash => Cue::at(DVec3::Z * if time > 1.0 { 0.6 } else { 0.0 }, 0.0),
            Stairs | StairsDown | Uphill => along(&land, 0.8)(time),
            Hop | BasicHop => Cue::at(DVec3::Y * thrown(time - 0.5, 3.0).max(0.0), 90.0),
        })
    }
}

#[test]
fn every_numeric_setting_changes_the_motion() {
    let mut report = Report::default();
    let shows_on_a_person = |name: &str| {
        ![crate::birds::FOLD, crate::hosting::LEAN, crate::variety::VARIETY].contains(&name)
            && crate::trunk::CHANGES.iter().all(|change| change.0 != name)
    };
    for key in Settings::keys().filter(|key| key.range().is_some() && shows_on_a_person(key.name())) {
        let Some(&(name, value, scene)) = CHANGES.iter().find(|change| change.0 == key.name()) else {
            report.fail(format_args!("{} has no row in CHANGES", key.name()));
            continue;
        };
        assert_ne!(key.default_value(), Some(Value::Number(value)), "{name} is tried at its default");
        let (usual, changed) = (scene.film("defaults", Settings::default()), tuned(&[(name, value)]));
        let moved = scene.film(&format!("{name} = {value}"), changed).most_against(&usual, Frame::apart);
        report.at_least("the farthest that it moves a joint (m)", moved, 0.001);
    }
}
