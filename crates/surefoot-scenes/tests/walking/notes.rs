//! What has no effect in a drive says so, once.

use surefoot::Settings;
use surefoot::settings::Value;

use crate::harness::*;

fn notes(walker: &mut Walker) -> Vec<&'static str> {
    std::iter::from_fn(|| walker.hero.next_note()).map(|note| note.name()).collect()
}

#[test]
fn a_setting_is_named_just_where_it_leaves_a_steady_walk_as_it_was() {
    let (mut report, land) = (Report::default(), Land::flat());
    let numbers = Settings::keys().filter(|key| key.drives() != "all" && key.range().is_some());
    for key in numbers {
        let Some(Value::Number(default)) = key.default_value() else { panic!("{} has no default", key.name()) };
        let settings = tuned(&[(key.name(), if default == 0.0 { 0.1 } else { 0.7 * default })]);
        for (plain, drive) in in_each_drive(key.name(), WALK).into_iter().zip(["gait", "graph", "correct"]) {
            let script =
                |time: f64| land.stand(0.0, WALK * time, 0.0).with(|input| input.velocity([0.0, 0.0, WALK as f32]));
            let mut walker = plain.clone().set(&settings);
            let (film, usual) = (walker.film(4.0, &land, script), plain.clone().film(4.0, &land, script));
            let is_heeded = key.drives().contains(drive);
            assert_eq!(notes(&mut walker), [key.name()][..usize::from(!is_heeded)], "{}", walker.case);
            if !is_heeded {
                report.at_most("its effect (m)", film.after(3.0).most_against(usual.after(3.0), Frame::apart), 1e-3);
            }
        }
    }
}

#[test]
fn each_is_said_once_and_follows_the_drive() {
    let (land, mut settings) = (Land::flat(), Settings::default());
    settings.set("gait.phases", [0.0, 0.4]).unwrap();
    let mut walker = Walker::new("limping").set(&settings);
    let script = |time| along(&land, WALK)(time).with(|input| input.play_rate(1.2));
    walker.film(0.1, &land, script);
    assert_eq!(notes(&mut walker), ["play_rate"]);
    walker = walker.over(playing("Walk_Forward"));
    walker.film(0.2, &land, script);
    let note = walker.hero.next_note().unwrap().to_string();
    assert_eq!(note, "`gait.phases` has no effect on an animation that is corrected; for a limp, set `gait.limp`");
    walker = walker.alone();
    walker.film(0.3, &land, script);
    assert!(notes(&mut walker).is_empty());
}
