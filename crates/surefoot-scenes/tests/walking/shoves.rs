//! A shoved body gives way, catches itself and recovers.

use glam::DVec3;

use crate::harness::*;

fn shoved(mut walker: Walker, land: &Land, speed: f64, joint: &str, velocity: DVec3) -> Vec<Frame> {
    let mut film = walker.film(2.0, land, along(land, speed));
    let joint = walker.hero.rig().skeleton().find(joint).unwrap();
    walker.hero.shove(joint, velocity.as_vec3().into()).unwrap();
    film.extend(walker.film(7.0, land, along(land, speed)));
    film
}

#[test]
fn a_nudge_takes_no_step_and_a_shove_does() {
    let (mut report, land) = (Report::default(), Land::flat());
    for (bearing, speed) in
        [0.0, 90.0, 180.0, -135.0].into_iter().flat_map(|bearing| [0.4, 2.0, 4.0].map(|speed| (bearing, speed)))
    {
        for walker in in_each_drive(&format!("{speed} m/s at {bearing}"), 0.0) {
            let way = heading(bearing);
            let film = shoved(walker, &land, 0.0, "spine_03", way * speed);
            let gone = |joint: &'static str, frame: &Frame| (frame.at(joint) - film.when(2.0).at(joint)).dot(way);
            report.within("the hips' way (m)", film.most(|frame| gone("pelvis", frame)), 0.06 * speed, 0.14 * speed);
            report.at_least("the head's way (m)", film.most(|frame| gone("head", frame)), 0.11 * speed);
            if speed < 1.0 {
                report.no_footsteps(&film);
            } else {
                let caught = film.most_of_legs(|frame, leg| (frame.ankle(leg) - film[0].ankle(leg)).dot(way));
                report.at_least("a foot's way (m)", caught, 0.07 * speed);
            }
            report.at_least("the hips' height (m)", film.least(|frame| frame.hips().y), 0.72);
            report.sure_footed_running(&film, &land);
            report.standing(film.after(6.0), &land);
            report.at_most("the way back (m)", film.after(6.0).most(|frame| gone("head", frame).abs()), 0.04);
        }
    }
}

#[test]
fn a_walk_goes_on_through_a_shove_on_stairs_too() {
    let mut report = Report::default();
    for (land, bearing) in [0.0, 90.0, 180.0].into_iter().flat_map(|at| [(Land::flat(), at), (Land::stairs(0.16), at)])
    {
        let [gait, graph, _] = in_each_drive(&format!("at {bearing}"), WALK);
        for walker in [gait, graph] {
            let film = shoved(walker, &land, 0.8, "spine_03", heading(bearing) * 2.0);
            report.sure_footed_running(&film, &land);
            report.at_least("the hips' height (m)", film.least(|frame| frame.hips().y - frame.position().y), 0.55);
        }
    }
}

#[test]
fn a_shove_at_one_shoulder_turns_the_chest() {
    let land = Land::flat();
    for (joint, sign) in [("upper_arm_l", 1.0), ("upper_arm_r", -1.0)] {
        let film = shoved(Walker::new(joint), &land, 0.0, joint, DVec3::NEG_Z * 1.5);
        Report::default().at_least("its turn", film.most(|frame| frame.yaw("spine_03") * sign), 4.0);
    }
}

#[test]
fn shoves_do_not_pile_up_nor_put_the_body_through_a_wall() {
    let mut report = Report::default();
    for (land, most) in [(Land::flat(), 0.75), (Land::ledge(0.45, 2.0), 0.3)] {
        let (mut walker, mut film) = (Walker::new(format!("within {most} m")), Vec::new());
        while walker.next_time() < 4.0 {
            film.push(walker.step(&land, along(&land, 0.0)));
            walker.hero.shove(0, [0.0, 0.0, 50.0]).unwrap();
        }
        report.at_most("the hips' way (m)", film.most(|frame| frame.hips().z), most);
        report.at_least("the hips' height (m)", film.least(|frame| frame.hips().y), 0.6);
    }
}

#[test]
fn a_bad_shove_is_refused() {
    let mut hero = Walker::new("").hero;
    assert!(hero.shove(9999, [1.0; 3]).unwrap_err().to_string().contains("`joint`"));
    assert!(hero.shove(0, [f32::NAN; 3]).unwrap_err().to_string().contains("`velocity`"));
}
