//! A crowd is not made of clones.

use surefoot::{Character, Settings};

use crate::harness::*;

pub const VARIETY: &str = "body.variety";

fn seeded(mut walker: Walker, seed: u64, settings: &Settings) -> Walker {
    let builder = Character::builder(walker.hero.rig()).settings(settings).seed(seed);
    walker.hero =
        walker.hero.player().into_iter().fold(builder, |builder, own| builder.graph(own.graph())).build().unwrap();
    walker
}

#[test]
fn of_fifty_that_start_together_no_two_are_in_step() {
    let (mut report, land) = (Report::default(), Land::flat());
    let [gait, graph, _] = in_each_drive("a crowd", WALK);
    for plain in [gait, graph] {
        let walk = |seed| seeded(plain.clone(), seed, &Settings::default()).film(10.0, &land, along(&land, WALK));
        let films: Vec<_> = (1..=50).map(walk).collect();
        for (index, film) in films.iter().enumerate() {
            report.sure_footed(film, &land);
            for other in &films[..index] {
                let apart = film.most_against(other, |one, other| one.ankle(0).distance(other.ankle(0)));
                report.at_least("the most that two left feet differ by (m)", apart, 0.03);
            }
        }
        // After a few steps they are spread over the whole cycle, so about as many have each foot ahead.
        for time in [3.0, 3.25, 3.5, 3.75] {
            let ahead = films.iter().filter(|film| film.when(time).ankle(0).z > film.when(time).ankle(1).z).count();
            report.within("those with the left foot ahead", films[0].when(time).reading(ahead as f64), 14.0, 36.0);
        }
    }
}

#[test]
fn a_standing_crowd_does_not_breathe_as_one() {
    let land = Land::flat();
    let [gait, graph, _] = in_each_drive("standing", 0.0);
    for plain in [gait, graph] {
        let sway = |seed| {
            let film = seeded(plain.clone(), seed, &Settings::default()).film(1.0, &land, along(&land, 0.0));
            film.end().hips().x - film[0].hips().x
        };
        let sways: Vec<f64> = (1..=12).map(sway).collect();
        assert!(sways.iter().any(|&sway| sway > 1e-3) && sways.iter().any(|&sway| sway < -1e-3), "{sways:?}");
    }
}

#[test]
fn no_variety_and_a_corrected_pose_vary_nothing() {
    let land = Land::flat();
    let [gait, _, corrected] = in_each_drive("alike", WALK);
    for (plain, settings) in [(gait, tuned(&[(VARIETY, 0.0)])), (corrected, Settings::default())] {
        let [one, other] =
            [0, 7].map(|seed| seeded(plain.clone(), seed, &settings).film(3.0, &land, along(&land, WALK)));
        assert!(one.iter().zip(&other).all(|(one, other)| one.is_same(other)), "{}", plain.case);
    }
}
