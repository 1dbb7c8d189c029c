//! `Character::correct` puts a host's walk on the ground.

use glam::{DVec3, Vec3};
use surefoot::feet::FootstepKind;
use surefoot::ground::Counted;
use surefoot::settings::FeetMode;
use surefoot::{Input, Pose, UpdateError, WorldTransform};

use crate::harness::*;

fn walking(case: impl Into<std::sync::Arc<str>>) -> Walker {
    Walker::new(case).over(playing("Walk_Forward"))
}

/// At one speed from the first frame, as a clip that is already playing would have it.
fn cruising(land: &Land, speed: f64) -> impl Fn(f64) -> Cue + Copy {
    move |time| land.stand(0.0, speed * time, 0.0)
}

fn raised(pose: &mut Pose, height: f32) {
    let pelvis = Model::mannequin().rig.anatomy().pelvis;
    let mut local = pose.local(pelvis);
    local.translation[1] += height;
    pose.set_local(pelvis, local);
}

#[test]
fn a_walk_is_planted_on_stairs_and_slopes_within_the_probe_budget() {
    let mut report = Report::default();
    let lands = [Land::stairs(0.17), Land::stairs(-0.17), Land::slope(20.0), Land::slope(-20.0)];
    for (land, name) in lands.iter().zip(["upstairs", "downstairs", "uphill", "downhill"]) {
        let counted = Counted::new(land);
        // The controller glides over the stairs, as on a ramp.
        let height = |z: f64| (0..30).map(|part| land.height(z + 0.01 * f64::from(part))).sum::<f64>() / 30.0;
        let gliding = |speed: f64| move |time: f64| Cue::at([0.0, height(speed * time), speed * time], 0.0);
        let film = walking(name).film(6.0, &counted, gliding(WALK));
        // No stride has yet said where the first step down will land, and the hips are not dropped for it.
        report.no_sinking(&film, land);
        // A sole that rocks over a nosing has no sample just on the edge, so some of that reads as slide.
        let check = if name == "downstairs" { Report::sure_footed_running } else { Report::mended };
        check(&mut report, film.after(1.0), land);
        // At its own speed this walk takes three stairs in some steps, which no timing of its own makes smooth.
        let slower = walking(name).film(6.0, land, gliding(1.1));
        report.at_most("jolt (m/s²)", slower.after(0.2).jolt(), 2.5 * GRAVITY);
        report.at_most("probes a frame", film.end().reading(counted.probes() as f64 / film.len() as f64), 8.0);
    }
}

#[test]
fn basic_feet_slide_and_sink_where_full_ones_do_not() {
    let land = Land::stairs(0.17);
    let film = walking("basic").set(&with_feet(FeetMode::Basic)).film(6.0, &land, cruising(&land, 1.1));
    let mut report = Report::default();
    report.at_least("sink (m)", film.most(|frame| -frame.lowest(&land)), 0.05);
    report.at_least("slide (m)", film.slide(0, &land), 0.05);
    report.at_most("height of the lower foot (m)", film.most(|frame| frame.lowest(&land)), 0.2);
}

#[test]
fn a_clip_of_the_wrong_speed_or_height_neither_slides_nor_sinks() {
    let (mut report, land) = (Report::default(), Land::flat());
    for (speed, height) in [(0.9, 0.0), (1.6, 0.0), (WALK, -0.03), (WALK, 0.02)] {
        let host = move |time: f64, pose: &mut Pose| {
            playing("Walk_Forward")(time, pose);
            raised(pose, height);
        };
        let mut walker = Walker::new(format!("{speed} m/s, {height} m up")).over(host);
        let film = walker.film(6.0, &land, cruising(&land, speed));
        report.mended(film.after(0.1), &land);
        report.within("touchdowns", film.end().reading(film.touchdowns().len() as f64), 10.0, 12.0);
    }
}

#[test]
fn each_contact_gives_one_lift_and_one_touchdown_at_any_frame_rate() {
    let (mut report, land) = (Report::default(), Land::flat());
    for (clip, speed, steps) in
        [("Walk_Forward", WALK, 11.0), ("Run_Forward", RUN, 17.5), ("Walk_Backward", -1.0, 12.0)]
    {
        for rate in [20.0, 60.0, 240.0] {
            let mut walker = Walker::new(format!("{clip} at {rate} Hz")).over(playing(clip));
            walker.tick = 1.0 / rate;
            let film = walker.film(6.0, &land, cruising(&land, speed));
            let (downs, lifts) = (film.touchdowns(), film.events(FootstepKind::Lift));
            report.within("touchdowns", film.end().reading(downs.len() as f64), steps - 1.5, steps + 1.5);
            report.at_most("unpaired events", film.end().reading(downs.len().abs_diff(lifts.len()) as f64), 2.0);
            let repeats = downs.windows(2).filter(|pair| pair[0].1.leg == pair[1].1.leg).count();
            report.at_most("landings out of turn", film.end().reading(repeats as f64), 0.0);
            report.no_sinking(&film, &land);
        }
    }
}

#[test]
fn a_host_that_knows_its_contacts_is_believed() {
    let land = Land::flat();
    let told = |contacts: &'static [bool]| move |_| land_cue().with(|input| input.contacts(contacts));
    let mut walker = Walker::new("told").over(playing("Idle"));
    walker.film(0.5, &land, told(&[true, true]));
    assert_eq!(walker.film(1.0, &land, told(&[true, false])).end().planted, [true, false]);
    assert_eq!(walker.film(1.5, &land, told(&[true, true])).end().planted, [true, true]);

    let error = walker.hero.correct(0.1, &land_cue().input.contacts(&[true]), &land, &mut walker.pose).unwrap_err();
    assert_eq!(error.to_string(), "`contacts` has 1 entries, but the rig has 2 legs");
}

fn land_cue() -> Cue {
    Cue::at(DVec3::ZERO, 0.0)
}

#[test]
fn a_standing_pose_takes_steps_when_the_root_turns() {
    let (mut report, land) = (Report::default(), Land::flat());
    let turning = |time: f64| Cue::at(DVec3::ZERO, 90.0 * travelled_until(time - 0.5, 1.0, 2.0));
    let film = Walker::new("turning").over(playing("Idle")).film(5.0, &land, turning);
    report.sure_footed(&film, &land);
    report.at_least("touchdowns", film.end().reading(film.touchdowns().len() as f64), 4.0);
    report.no_footsteps(film.after(4.3));
    report.at_most(
        "twist of a foot at the end",
        film.after(4.5).most_of_legs(|f, leg| degrees_between(f.yaw(ANKLES[leg]), 180.0)),
        25.0,
    );
}

#[test]
fn a_host_that_fades_from_standing_to_walking_and_back_keeps_its_feet() {
    let (mut report, land) = (Report::default(), Land::flat());
    let host = |time: f64, pose: &mut Pose| {
        let (mut idle, weight) = (pose.clone(), (2.0 * (time - 1.0)).min(2.0 * (4.5 - time)).clamp(0.0, 1.0) as f32);
        playing("Idle")(time, &mut idle);
        playing("Walk_Forward")(time, pose);
        for (joint, from) in idle.locals().enumerate() {
            let mut to = pose.local(joint);
            to.translation = Vec3::from(from.translation).lerp(to.translation.into(), weight).into();
            to.rotation =
                glam::Quat::from_array(from.rotation).slerp(glam::Quat::from_array(to.rotation), weight).into();
            pose.set_local(joint, to);
        }
    };
    let script = |time: f64| land.stand(0.0, travelled_until(time - 1.0, WALK, 3.0), 0.0);
    let film = Walker::new("fading").over(host).film(7.0, &land, script);
    report.no_sinking(&film, &land);
    report.at_most("slide (m)", Reading::most(LEGS.map(|leg| film.slide(leg, &land))), 0.04);
    report.at_most("jolt (m/s²)", film.jolt(), 2.5 * GRAVITY);
    report.standing(film.after(6.5), &land);
    report.no_footsteps(film.after(6.5));
}

#[test]
fn corrections_do_not_pile_up_and_switching_off_restores_the_pose() {
    let (land, mut still) = (Land::slope(20.0), Model::mannequin().rig.rest_pose());
    playing("Idle")(0.0, &mut still);
    let written = still.clone();
    // After the first frame the host writes nothing, as with a paused clip or a bone that no clip animates.
    let mut walker = Walker::new("paused").over(move |time, pose| {
        if time == 0.0 {
            *pose = written.clone();
        }
    });
    let film = walker.film(1000.0 * TICK, &land, |_| land.stand(0.0, 4.0, 30.0));
    assert_ne!(film.end().pose, still);
    let mut report = Report::default();
    report.at_most("creep (m)", film.after(2.0).most(|frame| frame.apart(film.when(2.0))), 1e-4);
    report.standing(film.after(1.0), &land);
    assert_eq!(walker.step(&land, |_| land.stand(0.0, 4.0, 30.0).with(|input| input.weight(0.0))).pose, still);
}

#[test]
fn corrections_do_not_pile_up_on_bones_that_a_playing_clip_leaves_alone() {
    let (mut report, land) = (Report::default(), Land::slope(20.0));
    let rest = Model::mannequin().rig.rest_pose();
    let idle = ["pelvis", "foot_l", "toe_l", "shin_r"].map(|name| rest.skeleton().find(name).unwrap());
    let host = |rewrites: bool| {
        let rest = rest.clone();
        move |time: f64, pose: &mut Pose| {
            let kept = idle.map(|joint| if rewrites { rest.local(joint) } else { pose.local(joint) });
            playing("Idle")(time, pose);
            idle.into_iter().zip(kept).for_each(|(joint, local)| pose.set_local(joint, local));
        }
    };
    let [film, usual] = [false, true].map(|rewrites| {
        Walker::new("four idle bones").over(host(rewrites)).film(1000.0 * TICK, &land, |_| land.stand(0.0, 4.0, 30.0))
    });
    report.at_most(
        "a joint's distance from where a fresh pose has it (m)",
        film.most_against(&usual, Frame::apart),
        1e-4,
    );
    assert!(idle.iter().any(|&joint| film.end().pose.local(joint) != rest.local(joint)), "nothing was corrected");
}

#[test]
fn one_crouched_aiming_pose_is_enough_to_walk_with() {
    let (mut report, land) = (Report::default(), Land::flat());
    let aiming = Walker::new("model").step(&land, |_| land_cue().with(|input| input.crouch(0.7)));
    for bearing in [0.0, 60.0, 180.0] {
        let pose = aiming.pose.clone();
        let mut walker = Walker::new(format!("{bearing} degrees")).over(move |_, out| *out = pose.clone());
        let script = |time| Cue::at(heading(bearing) * travelled(time, 1.0), 0.0).with(|input| input.stepping(true));
        let film = walker.film(6.0, &land, script);
        report.sure_footed(&film, &land);
        report.at_least("touchdowns", film.end().reading(film.touchdowns().len() as f64), 8.0);
        report.at_most("rise of the hips (m)", film.most(|frame| (frame.hips().y - aiming.hips().y).abs()), 0.07);
        for joint in ["head", "hand_l", "hand_r"] {
            let strayed = |frame: &Frame| {
                [Vec3::Y, Vec3::Z]
                    .map(|axis| frame.axis(joint, axis).distance(aiming.axis(joint, axis)))
                    .into_iter()
                    .sum()
            };
            report.at_most("turn from the aim (rad)", film.most(strayed), 0.002);
        }
    }
}

#[test]
fn a_pose_that_is_not_finite_is_refused_and_nothing_changes() {
    let (land, mut walker) = (Land::flat(), walking("broken"));
    walker.film(1.0, &land, cruising(&land, WALK));
    let (mut twin, mut broken) = (walker.fork("twin"), walker.pose.clone());
    broken.set_local(3, surefoot::Transform::from_translation([f32::NAN, 0.0, 0.0]));
    let refused = walker.hero.correct(0.1, &Input::at(WorldTransform::IDENTITY), &land, &mut broken);
    assert_eq!(refused, Err(UpdateError::BadPose { joint: 3 }));
    let [own, other] = [&mut walker, &mut twin].map(|each| each.film(2.0, &land, cruising(&land, WALK)));
    assert!(own.iter().zip(&other).all(|(own, other)| own.is_same(other)));
}

#[test]
fn a_body_that_is_scaled_to_nothing_is_left_alone() {
    let (land, rig) = (Land::slope(20.0), Model::mannequin().rig);
    let (mut walker, mut pose) = (walking("hidden"), rig.rest_pose());
    for joint in 0..rig.skeleton().joints().len() {
        playing("Idle")(0.0, &mut pose);
        pose.set_local(joint, surefoot::Transform { scale: [0.0; 3], ..pose.local(joint) });
        walker.hero.correct(0.02, &land.stand(0.0, 4.0, 0.0).input, &land, &mut pose).unwrap();
        assert!(pose.model_matrices().as_flattened().iter().all(|value| value.is_finite()), "joint {joint}");
    }
}

#[test]
fn feet_that_are_left_to_the_host_report_no_steps_of_their_own() {
    let (mut report, land) = (Report::default(), Land::flat());
    for mode in [FeetMode::Basic, FeetMode::Off] {
        let mut walker = Walker::new(format!("{mode:?}")).set(&with_feet(mode)).over(playing("Idle"));
        report.no_footsteps(&walker.film(3.0, &land, |time| Cue::at(DVec3::ZERO, 60.0 * time)));
    }
}

#[test]
fn the_head_leaves_its_animation_for_something_to_look_at() {
    let (mut report, land) = (Report::default(), Land::flat());
    let looking = |_| land_cue().with(|input| input.look_at([3.0, 1.6, 3.0]));
    let film = Walker::new("looking").over(playing("Idle_Look")).film(6.0, &land, looking);
    report.at_most("miss (degrees)", film.after(1.5).most(|frame| degrees_between(frame.yaw("head"), 45.0)), 8.0);
}

#[test]
fn a_walk_that_cuts_in_at_any_phase_is_soon_learnt() {
    let mut report = Report::default();
    let ramp = Land::new(&[[-100.0, 0.0], [4.0, 0.0], [104.0, 30.0]]);
    for (delay, phase) in [0.01, 0.03, 0.2].into_iter().flat_map(|delay| (0..11).map(move |tenth| (delay, tenth))) {
        let host = move |time: f64, pose: &mut Pose| match time - delay {
            ..0.0 => *pose = pose.skeleton().rest_pose(),
            since => playing("Walk_Forward")(since + 0.1 * f64::from(phase), pose),
        };
        let mut walker = Walker::new(format!("{phase} tenths in, after {delay} s")).over(host);
        let film = walker.film(7.0, &ramp, cruising(&ramp, WALK));
        report.sure_footed(film.after(2.5), &ramp);
        report.within("touchdowns", film.end().reading(film.after(2.5).touchdowns().len() as f64), 8.0, 9.0);
    }
}

#[test]
fn a_walk_that_is_first_seen_under_way_keeps_its_feet_at_any_phase() {
    let (mut report, land) = (Report::default(), Land::flat());
    for phase in 0..33 {
        let host = move |time: f64, pose: &mut Pose| playing("Walk_Forward")(time + f64::from(phase) / 30.0, pose);
        let film = Walker::new(format!("{phase} thirtieths in")).over(host).film(1.5, &land, cruising(&land, WALK));
        // A first landing has no stride before it to be foreseen from.
        LEGS.into_iter().for_each(|leg| report.at_most("slide (m)", film.slide(leg, &land), 0.025));
    }
}
