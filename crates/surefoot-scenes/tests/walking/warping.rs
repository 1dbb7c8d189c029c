//! A graph's cycles at speeds and in directions that they were not made for.

use surefoot::clip::{Animation, Clip, Track};
use surefoot::graph::{BlendSpace, Description, Graph, Warp};

use crate::harness::*;

fn forward_only(case: String) -> Walker {
    Walker::new(case).with_graph(
        &Graph::standard(&Model::mannequin().rig, &clips(&["Idle", "Walk_Forward", "Run_Forward"])).unwrap(),
    )
}

#[test]
fn both_the_rate_and_the_stride_follow_the_true_speed() {
    let (land, mut report) = (Land::flat(), Report::default());
    let [slow, own, brisk] = [0.7, WALK, 1.7].map(|speed| {
        let film = forward_only(format!("{speed} m/s")).film(9.0, &land, along(&land, speed));
        report.sure_footed(&film, &land);
        let steps = film.after(3.0).touchdowns();
        let (first, last, count) = (steps[0], steps[steps.len() - 1], (steps.len() - 1) as f64);
        [count / (last.0.time - first.0.time), (last.1.position[2] - first.1.position[2]) / count]
    });
    for (part, what) in ["steps a second", "step length"].into_iter().enumerate() {
        let [slow, own, brisk] = [slow[part], own[part], brisk[part]];
        assert!(slow < 0.95 * own && brisk > 1.05 * own, "{what}: {slow}, {own}, {brisk}");
    }
}

#[test]
fn the_lower_body_turns_to_the_travel_only_where_no_clip_goes_that_way() {
    let (land, mut report) = (Land::flat(), Report::default());
    let mean_yaws = |mut walker: Walker, bearing: f64, speed: f64| {
        let film = walker.film(6.0, &land, |time| Cue::at(heading(bearing) * travelled(time, speed), 0.0));
        let steady = film.after(2.0);
        let mean = |joint| steady.iter().map(|frame| frame.yaw(joint)).sum::<f64>() / steady.len() as f64;
        ["pelvis", "spine_03"].map(|joint| film.end().reading(mean(joint) * bearing.signum()))
    };
    // A walk turns only part of the way, and steps sideways for the rest.
    for (bearing, speed, share) in [(45.0, 1.0, 0.6), (-60.0, 1.0, 0.6), (45.0, RUN, 0.85), (-60.0_f64, RUN, 0.85)] {
        let [hips, chest] = mean_yaws(forward_only(format!("{speed} m/s toward {bearing} degrees")), bearing, speed);
        report.within("the hips' turn toward the travel", hips, share * bearing.abs(), bearing.abs());
        report.within("the chest's turn toward the travel", chest, 0.0, 30.5);
    }
    let [own, _] = mean_yaws(Walker::new("the clip").over(playing("Walk_Left")), 90.0, 1.0);
    let [hips, _] = mean_yaws(Walker::new("with a clip").with_graph(&standard_graph()), 90.0, 1.0);
    report.within("the hips' turn toward the travel", hips, own.value - 3.0, own.value + 3.0);
}

/// The same loop, started half a stride on.
fn from_the_other_foot(clip: &Clip) -> Clip {
    let times: Vec<f32> = (0..=40_u8).map(|key| clip.duration() * f32::from(key) / 40.0).collect();
    let mut poses = vec![clip.rig().rest_pose(); times.len()];
    poses.iter_mut().zip(&times).for_each(|(pose, time)| clip.sample(time + 0.5 * clip.duration(), pose));
    let tracks = (0..poses[0].locals().len()).flat_map(|joint| {
        let (moves, turns) =
            poses.iter().map(|pose| (pose.local(joint).translation, pose.local(joint).rotation)).unzip();
        [Track::translation(joint, times.clone(), moves), Track::rotation(joint, times.clone(), turns)]
    });
    Clip::new(clip.rig(), &Animation::new(clip.rig().skeleton(), clip.name(), tracks.collect()).unwrap()).unwrap()
}

#[test]
fn a_walk_and_a_run_that_start_on_opposite_feet_blend_evenly_with_no_slide() {
    let (land, mut report) = (Land::flat(), Report::default());
    let [walk, run] = ["Walk_Forward", "Run_Forward"].map(|name| clips(&[name]).remove(0));
    let set = [walk, from_the_other_foot(&run)];
    let leader = |clip: &Clip| LEGS.map(|leg| clip.is_planted(leg, 0.15 * clip.duration()));
    assert_eq!(leader(&set[0]), leader(&set[1]).map(|down| !down), "they start on the same foot");

    let even = BlendSpace::along("share").point([0.0], "Walk_Forward").point([1.0], "Run_Forward");
    let description = Description::new("warp").float("share", 0.5).node("warp", Warp::new("even")).node("even", even);
    let graph = Graph::new(&Model::mannequin().rig, &set, &description).unwrap();
    let film = Walker::new("half of each").with_graph(&graph).film(8.0, &land, along(&land, 2.4));
    report.sure_footed(&film, &land);
    let steps = film.touchdowns();
    let repeats = steps.array_windows().map(|[from, to]| to.0.reading(f64::from(from.1.leg == to.1.leg)));
    report.at_most("landings on the same foot as the last", Reading::most(repeats), 0.0);
}
