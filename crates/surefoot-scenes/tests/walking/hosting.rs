//! What `Character::correct` promises a game, whatever its animation and its controller do.

use glam::{DVec3, Vec3};
use surefoot::{Detail, Input, Pose};

use crate::harness::*;

/// In metres: how far the correction may take the hips from the animation's, up or down over the ground that they are
/// over, and an ankle from its own place or its hip, level.
const HIPS_BOUND: f64 = 0.33;
const ANKLE_BOUND: f64 = 0.55;

pub const LEAN: &str = "body.over_animation";

fn level(vector: DVec3) -> DVec3 {
    vector.with_y(0.0)
}

/// The same frames as they went in.
fn uncorrected(film: &[Frame], host: impl Fn(f64, &mut Pose)) -> Vec<Frame> {
    let mut walker = Walker::new("uncorrected");
    let frame = |frame: &Frame| {
        host(frame.time, &mut walker.pose);
        walker.frame(frame.root)
    };
    film.iter().map(frame).collect()
}

fn check_bounds(report: &mut Report, film: &[Frame], plain: &[Frame], land: &Land) {
    let ground =
        |frame: &Frame| (-3..=3).map(|part| land.height(frame.hips().z + 0.1 * f64::from(part))).sum::<f64>() / 7.0;
    let hips = |own: &Frame, twin: &Frame| (own.hips().y - ground(own) - (twin.hips().y - twin.position().y)).abs();
    report.at_most("move of the hips (m)", film.most_against(plain, hips), HIPS_BOUND);
    for leg in LEGS {
        let out = |frame: &Frame| level(frame.ankle(leg) - frame.at(HIPS[leg])).length();
        let beyond = |own: &Frame, twin: &Frame| out(own) - out(twin).max(0.2);
        report.at_most("move of an ankle away from its hip (m)", film.most_against(plain, beyond), ANKLE_BOUND);
    }
    let spread = |frame: &Frame| frame.ankle(0).distance(frame.ankle(1));
    let wider = |own: &Frame, twin: &Frame| spread(own) - spread(twin).max(1.08);
    report.at_most("spread beyond the animation's (m)", film.most_against(plain, wider), 0.2);
}

#[test]
fn no_clip_rate_controller_or_ground_takes_a_joint_out_of_its_bound() {
    let mut report = Report::default();
    for seed in 0..24 {
        let mut random = Random(seed);
        let clip = ["Walk_Forward", "Run_Forward", "Walk_Backward", "Idle"][seed as usize % 4];
        let rate = 2.0_f64.powf(random.between(-1.0, 1.0));
        let land = match seed % 3 {
            0 => Land::stairs(random.between(-0.19, 0.19)),
            1 => Land::slope(random.between(-30.0, 30.0)),
            _ => Land::flat(),
        };
        // Keys that are held for 0.7 s each, under a controller that obeys at once.
        let keys: [(f64, f64); 6] =
            std::array::from_fn(|_| (random.between(-1.0, 5.0).max(0.0), random.between(-120.0, 120.0)));
        let script = |time: f64| {
            let held = keys
                .iter()
                .zip(0..)
                .map(|(&(speed, way), key)| heading(way) * speed * (time - 0.7 * f64::from(key)).clamp(0.0, 0.7));
            let place = held.sum::<DVec3>();
            land.stand(place.x, place.z, keys[((time / 0.7) as usize).min(5)].1).with(|input| input.grounded(true))
        };
        let host = move |time: f64, pose: &mut Pose| playing(clip)(rate * time, pose);
        let film = Walker::new(format!("seed {seed}, {clip} at {rate:.2}")).over(host).film(4.2, &land, script);
        check_bounds(&mut report, &film, &uncorrected(&film, host), &land);
    }
}

#[test]
fn contacts_that_are_wrong_cost_slide_and_not_posture() {
    const TOLD: [&[bool]; 4] = [&[true, true], &[true, false], &[false, true], &[false, false]];
    let mut report = Report::default();
    for (land, held_for) in
        [(Land::flat(), 9.0), (Land::flat(), 0.05), (Land::stairs(0.17), 0.3), (Land::slope(-25.0), 0.7)]
    {
        let script = |time: f64| {
            let mut random = Random((time / held_for) as u64);
            let told = TOLD[random.between(0.0, 4.0) as usize * usize::from(held_for < 9.0)];
            along(&land, 2.0)(time).with(|input| input.contacts(told).grounded(true))
        };
        let film = Walker::new(format!("held for {held_for} s")).over(playing("Walk_Forward")).film(4.0, &land, script);
        check_bounds(&mut report, &film, &uncorrected(&film, playing("Walk_Forward")), &land);
    }
}

/// The longest move of any joint against the root from one frame to the next.
fn sharpest_move(film: &[Frame]) -> Reading {
    let joints = 0..film[0].pose.skeleton().joints().len();
    let moved = |[before, now]: &[Frame; 2]| {
        let apart =
            |joint| Vec3::from(before.pose.model_position(joint)).distance(now.pose.model_position(joint).into());
        now.reading(joints.clone().map(apart).fold(0.0, f32::max).into())
    };
    Reading::most(film.array_windows().map(moved))
}

#[test]
fn a_switch_among_the_drives_in_mid_stride_does_not_pop() {
    let (mut report, land) = (Report::default(), Land::flat());
    for (has_graph, tenth) in (0..10).flat_map(|tenth| [(false, tenth), (true, tenth)]) {
        let walker = Walker::new(format!("graph: {has_graph}, {tenth} tenths in"));
        let mut walker = if has_graph { walker.with_graph(&standard_graph()) } else { walker };
        let at = 2.0 + 0.1 * f64::from(tenth);
        let mut film = walker.film(at, &land, along(&land, WALK));
        let mut hosted = walker.clone().over(playing("Walk_Forward"));
        film.extend(hosted.film(at + 1.55, &land, along(&land, WALK)));
        film.extend(hosted.alone().film(at + 3.0, &land, along(&land, WALK)));
        // A foot in mid-swing moves 0.05 m a frame against the root, and a pop would be 0.3 m or more.
        report.at_most("move of a joint in one frame (m)", sharpest_move(film.after(1.5)), 0.13);
    }
}

#[test]
fn a_lower_rate_delays_only_the_correction() {
    let (mut report, land) = (Report::default(), Land::slope(15.0));
    let counted = |detail: Detail| {
        let (mut walker, ground) =
            (Walker::new("detail").over(playing("Walk_Forward")), surefoot::ground::Counted::new(&land));
        walker.hero.set_detail(detail);
        (walker.film(5.0, &ground, along(&land, WALK)), ground.probes())
    };
    let [(full, all), (coarse, fewer), (unposed, _)] =
        [Detail::FULL, Detail::FULL.rate(20.0), Detail::FULL.posed(false)].map(counted);
    assert!(fewer < all, "{fewer} probes against {all}");
    report.at_most("move of any joint (m)", coarse.after(2.5).most_against(full.after(2.5), Frame::apart), 0.15);
    report.at_most("move of a joint in one frame (m)", sharpest_move(coarse.after(1.0)), 0.09);
    let plain = uncorrected(&unposed, playing("Walk_Forward"));
    assert!(unposed.iter().zip(&plain).all(|(own, twin)| own.pose == twin.pose));
    assert!(unposed.touchdowns().len() >= 7);
}

#[test]
fn a_host_that_listens_is_told_the_rate_that_suits() {
    for (land, speed, least, most) in
        [(Land::flat(), 2.0, 1.45, 1.62), (Land::flat(), 0.9, 0.64, 0.75), (Land::slope(25.0), WALK, 1.2, 1.36)]
    {
        let (mut walker, mut played, mut rate) = (Walker::new("listening"), 0.0, 1.0);
        for frame in 0..300 {
            played += TICK * f64::from(rate);
            playing("Walk_Forward")(played, &mut walker.pose);
            let input = Input::at(along(&land, speed)(f64::from(frame) * TICK).root).play_rate(rate);
            walker.hero.correct(TICK as f32, &input, &land, &mut walker.pose).unwrap();
            rate = walker.hero.suited_play_rate();
        }
        assert!((least..most).contains(&rate), "{rate} at {speed} m/s");
    }
}

#[test]
fn the_lean_is_added_only_on_request() {
    let land = Land::flat();
    let lead = |share: f64| {
        let mut walker = Walker::new("leaning").set(&tuned(&[(LEAN, share)])).over(playing("Run_Forward"));
        let film = walker.film(1.0, &land, |time| land.stand(0.0, 3.0 * time * time, 0.0));
        let plain = uncorrected(&film, playing("Run_Forward"));
        let ahead = |frame: &Frame| frame.at("head").z - frame.hips().z;
        ahead(film.end()) - ahead(plain.end())
    };
    assert!(lead(0.0).abs() < 0.005, "{}", lead(0.0));
    assert!(lead(1.0) > 0.05, "{}", lead(1.0));
}

#[test]
fn a_brisk_walk_that_snaps_round_on_stairs_keeps_its_soles_out_of_the_risers() {
    let (mut report, land) = (Report::default(), Land::stairs(0.17));
    for (tenth, way) in (0..6).flat_map(|tenth| [45.0, 90.0, 135.0, 180.0].map(|way| (tenth, way))) {
        let turns_at = 1.0 + 0.1 * f64::from(tenth);
        let script = |time: f64| {
            let place = (DVec3::Z * time.min(turns_at) + heading(way) * (time - turns_at).max(0.0)) * 2.5;
            land.stand(place.x, place.z, if time < turns_at { 0.0 } else { way }).with(|input| input.grounded(true))
        };
        let mut walker = Walker::new(format!("{way} degrees at {turns_at:.1} s")).over(playing("Walk_Forward"));
        let film = walker.film(turns_at + 0.6, &land, script);
        report.at_most("sink (m)", film.after(turns_at).most(|frame| -frame.lowest(&land)), 0.025);
    }
}
