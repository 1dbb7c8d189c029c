//! Where a foot is going to land, how it gets there, and when it is let go.

use glam::{DVec3, Vec3};
use surefoot::DebugShape;

use crate::harness::*;

/// The middle of the place where each foot stands, or is going to land.
fn footholds(walker: &Walker) -> [DVec3; 2] {
    let mut middles = [DVec3::NAN; 2];
    walker.hero.debug_shapes(|shape| {
        if let DebugShape::Foothold { leg, corners, .. } = shape {
            middles[leg] = corners.map(DVec3::from).iter().sum::<DVec3>() / 4.0;
        }
    });
    middles
}

/// Sets off round a circle about the origin, facing the way it goes.
fn circling(radius: f64) -> impl Fn(f64) -> Cue {
    move |time| {
        let yaw = (travelled(time, WALK) / radius).to_degrees();
        Cue::at(heading(yaw - 90.0) * radius, yaw)
    }
}

#[test]
fn a_landing_is_known_by_the_middle_of_its_swing() {
    let (flat, stairs, mut report) = (Land::flat(), Land::stairs(0.17), Report::default());
    type Script<'a> = &'a dyn Fn(f64) -> Cue;
    let cases: [(&str, &Land, Script<'_>); 3] = [
        ("level", &flat, &along(&flat, WALK)),
        ("circle", &flat, &circling(1.5)),
        ("stairs", &stairs, &along(&stairs, 0.7)),
    ];
    for (case, land, script) in cases {
        let mut walker = Walker::new(case);
        walker.film(2.5, land, script);
        let (film, aims): (Vec<_>, Vec<_>) = (0..240).map(|_| (walker.step(land, script), footholds(&walker))).unzip();
        let misses = film.after(3.2).touchdowns().into_iter().map(|(frame, step)| {
            let landed = film.between(0.0, frame.time).len() - 1;
            let lifted = film[..landed].iter().rposition(|earlier| earlier.planted[step.leg]).unwrap();
            frame.reading(aims[landed.midpoint(lifted)][step.leg].distance(step.position.into()))
        });
        report.at_most("a landing's distance from where it was foreseen (m)", Reading::most(misses), 0.03);
    }
}

#[test]
fn landings_follow_the_curve_of_a_turn() {
    let (land, mut report) = (Land::flat(), Report::default());
    for radius in [1.5, -1.5] {
        let film = Walker::new(format!("radius {radius} m")).film(8.0, &land, circling(radius));
        let steps = film.after(2.0).touchdowns();
        // Landings that were foreseen along the tangent would lie outside the circle.
        let track = steps.array_windows().map(|[(_, first), (frame, second)]| {
            let [first, second] = [first, second].map(|step| DVec3::from(step.position).length());
            frame.reading((first.midpoint(second) - radius.abs()).abs())
        });
        report.at_most("the middle of the track's distance from the circle (m)", Reading::most(track), 0.05);
        report.sure_footed(&film, &land);
    }
}

#[test]
fn a_foot_lands_farther_ahead_with_speed_up_to_the_longest_step() {
    let (land, mut report) = (Land::flat(), Report::default());
    let lead = |speed: f64, numbers: &[(&str, f64)]| {
        let film =
            Walker::new(format!("{speed} m/s, {numbers:?}")).set(&tuned(numbers)).film(5.0, &land, along(&land, speed));
        let home = film[0].soles[0][0].midpoint(film[0].soles[0][film[0].soles[0].len() - 1]).z;
        Reading::most(film.after(2.5).touchdowns().into_iter().map(|(frame, step)| {
            frame.reading(step.position[2] - travelled(frame.time - f64::from(step.seconds_ago), speed) - home)
        }))
    };
    let (slow, brisk) = (lead(0.5, &[]), lead(WALK, &[]));
    report.within("lead (m)", slow, 0.05, brisk.value - 0.05);
    for speed in [WALK, 2.0, RUN, 8.0] {
        report.within("lead (m)", lead(speed, &[]), 0.1, 0.5);
    }
    // None of those reaches the default, so the limit is seen at a lower one.
    report.within("lead (m)", lead(WALK, &[("gait.longest_step", 0.15)]), 0.14, 0.16);
}

#[test]
fn a_swing_clears_a_bar_that_lies_between_two_footholds() {
    let mut report = Report::default();
    for (height, start) in
        [0.1, 0.2].into_iter().flat_map(|height| (0..7).map(move |n| (height, 3.0 + 0.1 * f64::from(n))))
    {
        let land = Land::new(&[[start, 0.0], [start, height], [start + 0.2, height], [start + 0.2, 0.0]]);
        let mut walker = Walker::new(format!("a bar {height} m high at {start} m"));
        report.no_sinking(&walker.film(5.0, &land, |time| Cue::at(DVec3::Z * travelled(time, WALK), 0.0)), &land);
    }
}

#[test]
fn a_sole_lands_on_one_tread_and_clear_of_the_riser() {
    let mut report = Report::default();
    for (rise, speed) in [0.17, -0.17].into_iter().flat_map(|rise| [0.6, 0.9, 1.6].map(|speed| (rise, speed))) {
        let (stairs, mut walker) = (Land::stairs(rise), Walker::new(format!("rise {rise}, {speed} m/s")));
        let film = walker.film(5.5 / speed, &stairs, along(&stairs, speed));
        let half = 0.5 * f64::from(walker.hero.rig().sole(0).length);
        let share_where = |is_off: fn(f64) -> bool| {
            Reading::most(film.touchdowns().into_iter().map(|(frame, step)| {
                let [_, y, z] = step.position;
                let gaps = (-50..=50).map(|cut| y - stairs.height(z + half * f64::from(cut) / 50.0));
                frame.reading(gaps.filter(|&gap| is_off(gap)).count() as f64 / 101.0)
            }))
        };
        report.at_most("the share of a sole that is in the stair above", share_where(|gap| gap < -0.002), 0.0);
        // The sole is nine tenths of the tread and keeps clear of the riser, so in passing its end hangs over the edge.
        report.at_most("the share of a sole that hangs", share_where(|gap| gap > 0.002), 0.2);
    }
}

#[test]
fn a_foot_tips_no_farther_than_the_ankle_allows_and_still_touches() {
    let mut report = Report::default();
    let stiff = [("feet.max_pitch", 20.0), ("feet.max_bank", 10.0)];
    for (slope, numbers, [pitch, bank]) in [(52.0, &[][..], [45.0, 32.0]), (30.0, &stiff, [20.0, 10.0])] {
        for (yaw, axis, most) in [(0.0, Vec3::Z, pitch), (180.0, Vec3::Z, pitch), (90.0, Vec3::X, bank)] {
            let (land, walker) = (Land::slope(slope), Walker::new(format!("slope {slope}, yaw {yaw}")));
            let film = walker.set(&tuned(numbers)).film(1.0, &land, |_| Cue::at([0.0; 3], yaw));
            let tip = film.most_of_legs(|frame, leg| frame.axis(ANKLES[leg], axis).y.asin().abs().to_degrees());
            report.within("a foot's tip (degrees)", tip, most - 2.0, most + 0.5);
            report.standing(&film, &land);
        }
    }
}

#[test]
fn an_ankle_stands_higher_over_a_slope_by_its_secant() {
    let mut report = Report::default();
    for slope in [0.0, 15.0, 30.0_f64] {
        let (land, mut walker) = (Land::slope(slope), Walker::new(format!("slope {slope}")));
        let wanted = f64::from(walker.hero.rig().sole(0).thickness) / slope.to_radians().cos();
        let film = walker.film(0.5, &land, |_| Cue::at([0.0; 3], 0.0));
        let error = film.most_of_legs(|f, leg| (f.ankle(leg).y - land.height(f.ankle(leg).z) - wanted).abs());
        report.at_most("error in an ankle's height (m)", error, 0.001);
    }
}

/// No step is due for 100 s, so the lock alone decides.
fn rooted(case: &str, numbers: &[(&str, f64)]) -> Walker {
    Walker::new(case).set(&tuned(&[numbers, &[("gait.step_delay", 100.0), ("motion.move_speed", 100.0)]].concat()))
}

#[test]
fn a_planted_foot_holds_until_the_release_distance_and_is_then_dragged() {
    let (land, mut report) = (Land::flat(), Report::default());
    let mut walker = rooted("drawn away", &[("feet.release_distance", 0.05), ("gait.step_distance", 0.5)]);
    let film = walker.film(5.0, &land, |time| Cue::at(DVec3::Z * 0.02 * time, 0.0));
    let error = film.most_of_legs(|frame, leg| {
        (frame.ankle(leg).z - film[0].ankle(leg).z - (frame.position().z - 0.05).max(0.0)).abs()
    });
    report.at_most("an ankle's distance from where the limit leaves it (m)", error, 0.003);
    report.no_footsteps(&film);
}

#[test]
fn a_planted_foot_holds_until_the_release_angle_and_then_slips_round() {
    let (land, mut report) = (Land::flat(), Report::default());
    let mut walker =
        rooted("turned away", &[("feet.release_angle", 20.0), ("gait.step_angle", 90.0), ("gait.step_distance", 0.5)]);
    let film = walker.film(16.0, &land, |time| Cue::at([0.0; 3], 5.0 * time));
    let turn = |frame: &Frame, leg: usize| degrees_between(frame.yaw(ANKLES[leg]), film[0].yaw(ANKLES[leg]));
    let twist = |frame: &Frame, leg: usize| degrees_between(frame.yaw(ANKLES[leg]), frame.yaw("pelvis"));
    // The hips wait for the feet at first, so the root is well past the limit before they are.
    report.at_most("a foot's turn while the hips wait (degrees)", film.between(0.0, 8.0).most_of_legs(turn), 0.1);
    report.at_most("a foot's turn from the hips (degrees)", film.most_of_legs(twist), 22.0);
    for leg in LEGS {
        report.at_least("a slipping foot's turn from the hips", film.after(15.0).least(|f| twist(f, leg)), 18.0);
        report.at_least("a foot's slip (degrees)", film.end().reading(turn(film.end(), leg)), 10.0);
    }
    report.no_footsteps(&film);
}
