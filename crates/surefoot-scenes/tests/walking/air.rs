//! Jumps and falls.

use crate::harness::*;

/// Checks a flight from time `leaves` to time `lands`. Unless it is `told`, it may take a moment to notice.
fn flies(report: &mut Report, film: &[Frame], land: &Land, (leaves, lands): (f64, f64), noticed: f64) {
    let (before, aloft) = (film.between(0.0, leaves - TICK), film.between(leaves + noticed, lands - 0.05));
    report.always("it is not falling before it leaves", before, |frame| !frame.locomotion.is_falling);
    report.always("it is falling", aloft, |frame| frame.locomotion.is_falling);
    report.always("no foot is planted in the air", aloft, |frame| frame.planted == [false; 2]);
    report.always("it is not falling after it lands", film.after(lands + 0.05), |frame| !frame.locomotion.is_falling);

    let weight = |frame: &Frame| f64::from(frame.ground_weight);
    report.at_least("ground weight before", before.least(weight), 1.0);
    report.at_most("ground weight aloft", aloft.after(leaves + noticed + 0.25).most(weight), 0.1);
    report.at_least("ground weight after", film.after(lands + 0.25).least(weight), 0.95);
    report.at_most("ground weight's change in a frame", film.most_change(|a, b| (weight(a) - weight(b)).abs()), 0.4);

    let carried = |frame: &Frame| frame.hips().y - frame.position().y;
    report.at_least("the hips' height over the root (m)", film.least(carried), 0.55);
    report.at_most("the hips' height over the root (m)", film.most(carried), 1.1);
    let trailing = aloft.after(leaves + 0.3).most_of_legs(|frame, leg| frame.position().y - frame.ankle(leg).y);
    report.at_most("an ankle's depth under the root (m)", trailing, 0.05);
    report.no_sinking(film, land);
    let landings = film.between(lands - 0.05, lands + 0.2).touchdowns().len();
    report.within("touchdowns on landing", film.when(lands).reading(landings as f64), 1.0, 2.0);
    report.sure_footed(film.after(lands + 0.3), land);
}

#[test]
fn a_jump_lets_go_of_the_ground_and_lands_without_sinking() {
    let mut report = Report::default();
    for (speed, leaves, slope) in
        [(0.0, 1.5, 0.0), (WALK, 1.5, 0.0), (RUN, 1.5, 0.0), (RUN, 1.68, 0.0), (0.0, 1.5, 20.0)]
    {
        for (push, told) in [(3.0, true), (3.0, false), (5.0, true), (5.0, false)] {
            let (land, lands) = (Land::slope(slope), leaves + 2.0 * push / GRAVITY);
            let case = format!("{speed} m/s, slope {slope}, up at {push} m/s at {leaves} s, grounded given: {told}");
            let film = Walker::new(case).film(lands + 1.5, &land, |time| {
                let height = thrown(time - leaves, push).max(0.0);
                let cue = Cue::at([0.0, height, travelled(time, speed)], 0.0);
                if told { cue.with(|input| input.grounded(height < 1e-9)) } else { cue }
            });
            flies(&mut report, &film, &land, (leaves, lands), if told { TICK } else { 0.07 });
            let apex = film.when(0.5 * (leaves + lands));
            report.at_least("the gap at the top (m)", apex.reading(apex.lowest(&land)), 0.85 * apex.position().y);
            if speed == 0.0 {
                report.standing(film.after(lands + 1.0), &land);
            }
        }
    }
}

#[test]
fn a_fall_off_a_high_ledge_lands_without_sinking() {
    let mut report = Report::default();
    for (speed, drop) in [(WALK, 3.0), (RUN, 3.0), (RUN, 20.0)] {
        for told in [true, false] {
            let (leaves, lands) = (2.0, 2.0 + (2.0 * drop / GRAVITY).sqrt());
            // A capsule rolls off an edge once its axis is a little past it.
            let land = Land::ledge(travelled(leaves, speed) - 0.1, -drop);
            let mut walker = Walker::new(format!("{speed} m/s, drop of {drop} m, grounded given: {told}"));
            let film = walker.film(lands + 1.5, &land, |time| {
                let cue = Cue::at([0.0, thrown(time - leaves, 0.0).max(-drop), travelled(time, speed)], 0.0);
                if told { cue.with(|input| input.grounded(!(leaves..lands).contains(&time))) } else { cue }
            });
            flies(&mut report, &film, &land, (leaves, lands), if told { TICK } else { 0.22 });
        }
    }
}
