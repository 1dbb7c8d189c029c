//! How a foot meets the ground, and what the host is told of it.

use glam::{DVec3, Vec3};
use surefoot::feet::FootstepKind::{Lift, Touchdown};
use surefoot::ground::{Counted, Group, SurfaceId};
use surefoot::{DebugShape, WorldTransform};

use crate::harness::*;

#[test]
fn a_walking_foot_strikes_with_its_heel_lies_flat_and_leaves_by_its_toes() {
    let (land, mut report) = (Land::flat(), Report::default());
    let film = Walker::new("walking").film(6.0, &land, along(&land, WALK));
    let pitch = |frame: &Frame, joint: &str| frame.axis(joint, Vec3::Z).y.asin().to_degrees();
    let strikes = film.between(2.0, 5.0).touchdowns();
    assert!(strikes.len() >= 4, "only {} touchdowns", strikes.len());
    for (strike, step) in strikes {
        let (leg, foot, toes) = (step.leg, ANKLES[step.leg], ["toe_l", "toe_r"][step.leg]);
        let onward = film.after(strike.time);
        let stance = &onward[..onward.iter().position(|frame| !frame.planted[leg]).expect("the foot never lifts")];
        let (flat, last) = (&stance[stance.len() * 2 / 7], stance.end());
        report.within("pitch at the strike (degrees)", strike.reading(pitch(strike, foot)), 10.0, 30.0);
        report.at_most(
            "gap under the heel at the strike (m)",
            strike.reading(strike.heel_and_toe(leg, &land).0),
            0.003,
        );
        report.within("pitch in mid-stance (degrees)", flat.reading(pitch(flat, foot)), -1.0, 1.0);
        report.within("pitch at toe-off (degrees)", last.reading(pitch(last, foot)), -70.0, -30.0);
        report.at_most("gap under the toes at toe-off (m)", last.reading(last.heel_and_toe(leg, &land).1), 0.003);

        let on_ball = stance.iter().filter(|frame| (-20.0..-5.0).contains(&pitch(frame, foot)));
        let toes_tipped = Reading::most(on_ball.map(|frame| frame.reading(pitch(frame, toes).abs())));
        report.at_most("the toes' pitch while it pivots on the ball (degrees)", toes_tipped, 2.0);
        let tip = last.soles[leg].last().unwrap();
        report.at_most("gap under the tip at toe-off (m)", last.reading(land.gap(*tip)), 0.003);
        report.at_most("the toes' pitch at toe-off (degrees)", last.reading(pitch(last, toes)), -5.0);
        let bend = |frame: &Frame| {
            let knee = frame.at(KNEES[leg]);
            (knee - frame.at(HIPS[leg])).angle_between(frame.ankle(leg) - knee).to_degrees()
        };
        report.at_most("the knee at its straightest in stance (degrees)", stance.least(bend), 18.0);
    }
    report.sure_footed(&film, &land);
}

/// The frames in which a sole is seen to meet the ground, and those in which it is seen to leave.
fn seen_contacts<'a>(film: &'a [Frame], leg: usize, land: &Land) -> [Vec<&'a Frame>; 2] {
    let (mut seen, mut is_down) = ([Vec::new(), Vec::new()], true);
    for frame in film {
        if is_down != (frame.clearance(leg, land) < if is_down { 0.006 } else { 0.002 }) {
            seen[usize::from(is_down)].push(frame);
            is_down = !is_down;
        }
    }
    seen
}

#[test]
fn there_is_one_footstep_for_each_real_contact_and_the_feet_take_turns() {
    let mut report = Report::default();
    let lands = [("flat", Land::flat()), ("slope", Land::slope(20.0)), ("stairs", Land::stairs(0.17))];
    for ((name, land), speed) in lands.iter().flat_map(|land| [0.7, WALK, RUN].map(|speed| (land, speed))) {
        let script = |time| land.stand(0.0, travelled_until(time, speed, 4.0), 0.0);
        let film = Walker::new(format!("{name}, {speed} m/s")).film(6.5, land, script);
        for leg in LEGS {
            for (kind, seen) in [Touchdown, Lift].into_iter().zip(seen_contacts(&film, leg, land)) {
                let told: Vec<_> = film.events(kind).into_iter().filter(|(_, step)| step.leg == leg).collect();
                let nearest =
                    |frame: &Frame| told.iter().map(|(told, _)| (told.time - frame.time).abs()).fold(9.0, f64::min);
                let late = Reading::most(seen.iter().map(|frame| frame.reading(nearest(frame))));
                report.at_most(&format!("time from a real {kind:?} of leg {leg} to its event (s)"), late, 0.07);
                let extra = film.end().reading(told.len() as f64 - seen.len() as f64);
                report.within(&format!("{kind:?} events of leg {leg}, less real ones"), extra, 0.0, 0.0);
            }
        }
        let touchdowns = film.touchdowns();
        let repeats = touchdowns.array_windows().map(|[from, to]| to.0.reading(f64::from(from.1.leg == to.1.leg)));
        report.at_most("landings on the same foot as the last", Reading::most(repeats), 0.0);
    }
}

#[test]
fn a_footstep_carries_its_place_normal_speed_and_surface() {
    let (slope, mut level, mut report) = (Land::slope(20.0), Group::new(), Report::default());
    level.add_surface(SurfaceId(42), &slope, WorldTransform::IDENTITY).unwrap();
    let film = Walker::new("up 20 degrees").film(6.0, &level, along(&slope, 1.0));
    let uphill = DVec3::new(0.0, 20_f64.to_radians().sin(), 20_f64.to_radians().cos());
    let touchdowns = film.between(2.0, 5.0).touchdowns();
    assert!(touchdowns.len() >= 4, "only {} touchdowns", touchdowns.len());
    for (frame, step) in touchdowns {
        let sole = &film.when(frame.time + 0.22).soles[step.leg];
        let middle = (sole[0] + sole[1] + sole[sole.len() - 2] + sole[sole.len() - 1]) / 4.0;
        let [normal, forward] = [step.normal, step.forward].map(|vector| Vec3::from(vector).as_dvec3());
        for (what, error, most) in [
            ("place (m)", middle.distance(step.position.into()), 0.01),
            ("normal", normal.distance(uphill.cross(DVec3::X)), 0.001),
            (
                "forward",
                forward.distance((sole[sole.len() - 1] + sole[sole.len() - 2] - 2.0 * middle).normalize()),
                0.03,
            ),
            ("speed (m/s)", (f64::from(step.speed) - uphill.z.recip()).abs(), 0.02),
        ] {
            report.at_most(&format!("error in a footstep's {what}"), frame.reading(error), most);
        }
        report.within("seconds ago", frame.reading(step.seconds_ago.into()), 0.0, TICK + 1e-6);
        let lift = film.after(frame.time).events(Lift).into_iter().find(|(_, lift)| lift.leg == step.leg).unwrap();
        let moved = DVec3::from(lift.1.position).distance(step.position.into());
        report.at_most("a lift's distance from its touchdown (m)", lift.0.reading(moved), 0.001);
    }
    let named = |surface| move |frame: &Frame| frame.footsteps.iter().all(|step| step.surface == surface);
    report.always("footsteps name the slope", &film, named(Some(SurfaceId(42))));

    let nowhere = Walker::new("no ground").film(3.0, &Group::new(), along(&Land::flat(), 1.0));
    assert!(!nowhere.touchdowns().is_empty(), "it takes no step where there is no ground");
    report.always("footsteps name no surface", &nowhere, named(None));
}

fn shapes(walker: &Walker) -> Vec<DebugShape> {
    let mut shapes = Vec::new();
    walker.hero.debug_shapes(|shape| shapes.push(shape));
    shapes
}

#[test]
fn debug_shapes_show_each_legs_target_joint_target_and_foothold() {
    let (stairs, mut walker, mut report) = (Land::stairs(0.17), Walker::new("stairs"), Report::default());
    assert_eq!(shapes(&walker), [], "there is nothing to show before the first update");
    let mut readings: [Vec<Reading>; 4] = Default::default();
    while walker.next_time() < 5.0 {
        let (frame, shapes) = (walker.step(&stairs, along(&stairs, 0.7)), shapes(&walker));
        assert_eq!(shapes.len(), 6, "at {:.3} s: {shapes:?}", frame.time);
        for shape in shapes {
            let mut note = |kind: usize, value: f64| readings[kind].push(frame.reading(value));
            match shape {
                DebugShape::Target { leg, position, .. } if frame.planted[leg] => {
                    note(0, frame.ankle(leg).distance(position.into()));
                }
                DebugShape::JointTarget { leg, position, .. } => {
                    let hip = frame.at(HIPS[leg]);
                    let out = |point: DVec3| (point - hip).reject_from(frame.ankle(leg) - hip);
                    note(1, out(position.into()).angle_between(out(frame.at(KNEES[leg]))).to_degrees());
                }
                DebugShape::Foothold { leg, corners, planted, .. } => {
                    assert_eq!(planted, frame.planted[leg], "leg {leg} at {:.3} s", frame.time);
                    let middle = corners.map(DVec3::from).iter().sum::<DVec3>() / 4.0;
                    let landing = frame.footsteps.iter().filter(|step| step.leg == leg && step.kind == Touchdown);
                    landing.for_each(|step| note(2, middle.distance(step.position.into())));
                    note(3, if planted { stairs.gap(middle).abs() } else { 0.0 });
                }
                _ => {}
            }
        }
    }
    let limits = [
        ("a planted ankle's distance from its target (m)", 0.002),
        ("a knee's angle from its joint target (degrees)", 15.0),
        ("a foothold's distance from its footstep (m)", 0.002),
        ("a planted foothold's distance from the ground (m)", 0.002),
    ];
    for (readings, (what, most)) in readings.into_iter().zip(limits) {
        report.at_most(what, Reading::most(readings), most);
    }
}

#[test]
fn recorded_traces_are_exactly_the_probes_of_the_last_update() {
    for radius in [0.0, 0.05] {
        let (ground, mut seen) = (Counted::new(Land::stairs(0.17)), 0);
        let mut walker = Walker::new("traces").set(&tuned(&[("feet.probe_radius", radius)]));
        walker.hero.record_traces(true);
        while walker.next_time() < 3.0 {
            let (time, mut cost) = (walker.step(&ground, along(ground.inner(), WALK)).time, 0);
            for shape in shapes(&walker) {
                let DebugShape::Trace { probe, hit, .. } = shape else { continue };
                assert_eq!(hit, surefoot::Ground::cast(ground.inner(), &probe), "at {time:.3} s");
                cost += u64::from(probe.cost());
                seen += usize::from((f64::from(probe.radius) - radius).abs() < 1e-4);
            }
            assert_eq!(cost, ground.reset(), "the cost of the traces and of the probes, at {time:.3} s");
        }
        assert!(seen > 10, "only {seen} probes had a radius of {radius}");
        walker.hero.record_traces(false);
        walker.step(&ground, |time| along(ground.inner(), WALK)(time).with(|input| input.reset(true)));
        assert!(ground.probes() > 0 && !shapes(&walker).iter().any(|shape| matches!(shape, DebugShape::Trace { .. })));
    }
}
