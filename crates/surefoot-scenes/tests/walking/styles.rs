//! Styles, and a crouch under every drive.

use glam::Vec3;
use surefoot::{Settings, Style};

use crate::harness::*;

fn styled(mut walker: Walker, name: &str, weight: f32) -> Walker {
    walker.hero.set_styles([(&Style::named(name).unwrap(), weight)]).unwrap();
    walker
}

/// Degrees forward.
fn stoop(frame: &Frame) -> f64 {
    frame.axis("spine_03", Vec3::Y).z.asin().to_degrees()
}

fn mean(film: &[Frame], measure: impl Fn(&Frame) -> f64) -> f64 {
    film.iter().map(measure).sum::<f64>() / film.len() as f64
}

#[test]
fn every_style_keeps_its_footing_crouched_or_not() {
    let mut report = Report::default();
    for (name, crouch) in Style::names().flat_map(|name| [(name, 0.0), (name, 1.0)]) {
        for land in [Land::flat(), Land::stairs(0.16)] {
            let [gait, graph, _] = in_each_drive(&format!("{name}, crouch {crouch}"), WALK);
            for walker in [gait, graph] {
                let script =
                    |time| land.stand(0.0, travelled_until(time, 0.8, 8.0), 0.0).with(|input| input.crouch(crouch));
                let film = styled(walker, name, 1.0).film(10.5, &land, script);
                report.sure_footed_running(&film, &land);
                report.standing(film.after(10.0), &land);
            }
        }
    }
}

#[test]
fn any_two_styles_differ_from_the_side_in_every_drive() {
    let (mut report, land) = (Report::default(), Land::flat());
    for plain in in_each_drive("styles", WALK) {
        // What the eye goes by: where these are from the root on the mean, and how far they swing.
        let outline = |mut walker: Walker| {
            let film = walker.film(5.0, &land, along(&land, WALK));
            let parts = ["head", "hand_r", "shin_l", "pelvis"].into_iter().flat_map(|joint| [(joint, 1), (joint, 2)]);
            let figures = parts.flat_map(|(joint, axis)| {
                let place = move |frame: &Frame| (frame.at(joint) - frame.position())[axis];
                [mean(film.after(2.0), place), film.after(2.0).range(place).value]
            });
            figures.collect::<Vec<_>>()
        };
        let mut outlines = vec![("none", outline(plain.clone()))];
        outlines.extend(Style::names().map(|name| (name, outline(styled(plain.clone(), name, 1.0)))));
        for (index, (name, one)) in outlines.iter().enumerate() {
            for (other_name, other) in &outlines[..index] {
                let apart = one.iter().zip(other).map(|(one, other)| (one - other).abs()).fold(0.0, f64::max);
                if apart < 0.08 {
                    report.fail(format!("{}: {name} is within {apart:.3} m of {other_name}", plain.case));
                }
            }
        }
    }
}

#[test]
fn a_style_blends_by_its_weight_and_changes_without_a_pop() {
    let (mut report, land) = (Report::default(), Land::flat());
    for plain in in_each_drive("old", WALK) {
        let [none, half, whole] =
            [0.0, 0.5, 1.0].map(|weight| styled(plain.clone(), "old", weight).film(4.0, &land, along(&land, WALK)));
        let [upright, half_bent, bent] = [&none, &half, &whole].map(|film| mean(film.after(2.0), stoop));
        report.within("the stoop", whole.end().reading(bent - upright), 35.0, 45.0);
        report.within("half of it", half.end().reading((half_bent - upright) / (bent - upright)), 0.45, 0.55);

        let mut walker = plain.clone();
        let mut film = walker.film(2.0, &land, along(&land, WALK));
        assert!(film.iter().zip(&none).all(|(plain, none)| plain.is_same(none)), "no weight is no style");
        for (name, end) in [("zombie", 4.0), ("sneak", 6.0)] {
            walker = styled(walker, name, 1.0);
            film.extend(walker.film(end, &land, along(&land, WALK)));
        }
        let hand = |frame: &Frame| frame.at("hand_l") - frame.position();
        report.at_most("a hand's move (m)", film.most_change(|one, next| hand(one).distance(hand(next))), 0.04);
        report.mended(film.after(1.0), &land);
    }
}

#[test]
fn a_lame_leg_bears_weight_for_less_time() {
    let (mut report, land) = (Report::default(), Land::flat());
    for (limp, lame) in [(1.0, 0), (-1.0, 1)] {
        let [gait, graph, _] = in_each_drive(&format!("limp {limp}"), WALK);
        for walker in [gait, graph] {
            let film = walker.set(&tuned(&[("gait.limp", limp)])).film(12.0, &land, along(&land, 1.0));
            let down = |leg: usize| mean(film.after(2.0), |frame| f64::from(u8::from(frame.planted[leg])));
            report.at_most("its stance over the sound one's", film.end().reading(down(lame) / down(lame ^ 1)), 0.85);
        }
    }
}

#[test]
fn a_crouch_lowers_an_upright_animation_and_leaves_a_crouched_one() {
    let (mut report, land) = (Report::default(), Land::flat());
    for speed in [0.0, WALK] {
        for mut walker in in_each_drive(&format!("{speed} m/s"), speed) {
            let script =
                |time| along(&land, speed)(time).with(|input| input.crouch(f32::from((2.0..5.0).contains(&time))));
            let (usual, film) = (walker.clone().film(8.0, &land, along(&land, speed)), walker.film(8.0, &land, script));
            let height = |film: &[Frame], from: f64| mean(film.between(from, from + 1.0), |frame| frame.hips().y);
            let drop = |from: f64| film.end().reading(height(&usual, from) - height(&film, from));
            report.within("the drop (m)", drop(4.0), 0.22, 0.33);
            report.within("what is left of it (m)", drop(7.0), -0.01, 0.01);
            report.mended(film.after(1.0), &land);
        }
    }
    let crouched = |time| along(&land, 0.0)(time).with(|input| input.crouch(1.0));
    let pose = Walker::new("the pose").film(1.0, &land, crouched).end().clone();
    let height = pose.hips().y;
    let film =
        Walker::new("crouched already").over(move |_, own| own.clone_from(&pose.pose)).film(2.0, &land, crouched);
    report.at_most("a second crouch (m)", film.most(|frame| (frame.hips().y - height).abs()), 0.005);
}

#[test]
fn a_style_is_scaled_to_the_body() {
    let land = Land::flat();
    let drop = |scale: f32| {
        let [plain, low] = [0.0, 1.0].map(|weight| {
            let mut walker = styled(Walker::new("sneak"), "sneak", weight);
            walker.scale = scale;
            walker.film(1.0, &land, along(&land, 0.0)).end().hips().y
        });
        (plain - low) / f64::from(scale)
    };
    assert!((drop(1.0) - 0.17).abs() < 0.005 && (drop(0.2) - 0.17).abs() < 0.005, "{} and {}", drop(1.0), drop(0.2));
}

#[test]
fn what_cannot_be_a_style_is_refused_by_name() {
    assert!(Style::named("sneek").unwrap_err().to_string().contains("the presets are heavy, sneak,"));
    assert_eq!(Style::from_toml("[gait]\nstyle = \"reactive\"").unwrap_err().key(), Some("gait.style"));
    assert_eq!(Style::from_toml(&Style::preset("Old").unwrap().to_toml()), Style::named("old"));
    let none = Style::new(&Settings::default()).unwrap();
    for weight in [f32::NAN, -0.1, 1.5] {
        assert!(Walker::new("").hero.set_styles([(&none, weight)]).unwrap_err().to_string().contains("from 0 to 1"));
    }
}
