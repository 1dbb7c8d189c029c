//! One-shot actions.

use super::kit::*;
use crate::graph::*;

fn stage() -> Stage {
    let kick = bending("kick", 1.0, &["spine", "shin_l"], [1.0; 2], |clip| clip.looping(false).event("blow", 0.5));
    let base = bending("base", 1.0, &["spine"], [0.0; 2], |clip| clip.event("breath", 0.6));
    let mut stage = Stage::new(&[base, kick, held("wave", 1.0), held("bow", -1.0)], &Description::new("base"));
    stage.step(DT);
    stage
}

#[test]
fn an_action_blends_in_plays_once_and_blends_out_by_its_end() {
    let mut stage = stage();
    stage.player.start_action(Action::new("kick").blend(0.2, 0.3)).unwrap();
    let frames = stage.record(1.2, |stage| {
        assert_near(stage.weight("kick") + stage.weight("base"), 1.0, 1e-6);
        assert!(!stage.player.switched());
        (stage.angle("spine"), stage.player.is_playing("kick").unwrap(), stage.events())
    });
    for (frame, angle) in [(5, 0.5), (11, 1.0), (41, 1.0), (50, 0.5), (59, 0.0)] {
        assert_near(frames[frame].0, angle, 0.01);
    }
    assert!(frames[57].1 && !frames[61].1);
    assert_eq!(frames.into_iter().flat_map(|frame| frame.2).collect::<Vec<_>>(), ["blow"]);
}

#[test]
fn a_masked_action_leaves_the_legs_and_their_events_to_the_graph_until_it_is_stopped() {
    let mut stage = stage();
    stage.player.start_action(Action::new("wave").mask("upper_body").looping(true)).unwrap();
    assert_eq!(stage.record(3.0, |stage| stage.events()).concat(), ["breath"; 3]);
    assert!(stage.angle("spine") > 0.999 && stage.angle("shin_l") == 0.0 && stage.weight("base") == 1.0);
    stage.player.stop_action("wave").unwrap();
    assert!(!stage.player.is_playing("wave").unwrap() && stage.step(DT).angle("spine") > 0.9);
    assert_eq!(stage.run(0.25).angle("spine"), 0.0);
}

#[test]
fn the_graph_does_not_show_between_an_action_and_the_one_that_replaces_it() {
    let mut stage = stage();
    stage.player.start_action(Action::new("wave")).unwrap();
    stage.run(0.3).player.start_action(Action::new("kick")).unwrap();
    assert!(stage.record(0.6, |stage| stage.angle("spine")).iter().all(|angle| *angle > 0.999));
    assert_eq!((stage.player.is_playing("wave"), stage.weight("kick")), (Ok(false), 1.0));
}

#[test]
fn an_action_with_no_blend_is_a_switch_of_the_legs() {
    let mut stage = stage();
    stage.player.start_action(Action::new("kick").blend(0.0, 0.0)).unwrap();
    let switches = stage.record(1.5, |stage| stage.player.switched());
    assert!(switches[0] && switches.iter().filter(|each| **each).count() == 2);
}

#[test]
fn actions_started_without_end_never_pop_or_allocate() {
    let (mut stage, mut angles) = (stage().clone(), Vec::with_capacity(600));
    let allocations = allocation_counter::measure(|| {
        for frame in 0..600 {
            if frame % 3 == 0 {
                let mask = ["whole_body", "upper_body", "arms", "head", "legs"][frame % 5];
                stage
                    .player
                    .start_action(Action::new(["wave", "bow"][frame / 6 % 2]).mask(mask).blend(0.3, 0.3))
                    .unwrap();
            }
            angles.push(stage.step(DT).angle("head"));
            std::hint::black_box((stage.player.events().count(), stage.player.root_motion()));
        }
    });
    assert_eq!(allocations.count_total, 0);
    // One blend between these poses peaks at 0.17 a frame.
    assert!(largest_step(&angles) < 0.2, "{}", largest_step(&angles));
}
