//! State machines, choices by bool and enum, random sequences, and the transitions between them.

use super::kit::*;
use crate::clip::Clip;
use crate::graph::*;

fn poses() -> [Clip; 3] {
    [held("a", 0.0), held("b", 1.0), held("c", -0.5)]
}

fn toggle(blend: f32) -> Description {
    only(ByBool::new("on", "b", "a").blend(blend, blend))
}

#[test]
fn a_transition_takes_its_blend_time_at_any_frame_rate_and_then_leaves_nothing() {
    let halfway = [20.0, 60.0, 240.0].map(|rate: f32| {
        let mut stage = Stage::new(&poses(), &toggle(0.3));
        stage.step(DT).turn(true);
        (0..(0.15 * rate).round() as usize).for_each(|_| _ = stage.step(1.0 / rate));
        let halfway = stage.angle("spine");
        assert!(stage.player.is_in_transition() && !stage.step(0.151).player.is_in_transition());
        assert_near(stage.angle("spine"), 1.0, 1e-6);
        halfway
    });
    assert_near(halfway[0], 0.5, 0.02);
    assert_near(largest_step(&halfway), 0.0, 1e-4);
}

#[test]
fn a_transition_carries_on_the_velocity_of_the_old_pose() {
    let clips = [bending("a", 1.0, &["spine"], [0.0, 2.0], |clip| clip), held("b", 1.0)];
    let mut stage = Stage::new(&clips, &toggle(0.4));
    let before = stage.run(0.5).angle("spine");
    assert_near((stage.turn(true).step(0.001).angle("spine") - before) / 0.001, 2.0, 0.1);
}

#[test]
fn a_transition_toggled_every_twentieth_of_a_second_never_pops_allocates_or_touches_another_player() {
    let mut stage = Stage::new(&poses(), &toggle(0.3));
    let mut bystander = stage.step(DT).clone();
    let (mut stage, mut angles) = (stage.clone(), Vec::with_capacity(6000));
    let allocations = allocation_counter::measure(|| {
        (0..6000).for_each(|frame| angles.push(stage.turn(frame / 3 % 2 == 0).step(DT).angle("spine")));
    });
    assert_eq!(allocations.count_total, 0);
    // An undisturbed blend of this size peaks at 0.083 a frame, and changes that by 0.019 a frame.
    assert!(largest_step(&angles) < 0.083 && largest_step(&steps(&angles)) < 0.025);
    assert!(angles[30..].iter().all(|angle| (0.2..0.8).contains(angle)));
    assert_eq!(bystander.step(DT).angle("spine"), 0.0);
}

#[test]
fn a_step_of_no_time_changes_nothing_and_a_reset_starts_settled() {
    let mut stage = Stage::new(&poses(), &toggle(0.3));
    let mut twin = stage.step(DT).turn(true).run(0.1).clone();
    assert_eq!(stage.turn(false).step(0.0).pose, twin.pose);
    assert_eq!(stage.turn(true).step(DT).pose, twin.step(DT).pose);
    stage.player.reset();
    assert_near(stage.step(0.0).angle("spine"), 1.0, 1e-6);
    assert!(!stage.player.is_in_transition());
}

#[test]
fn an_enum_has_a_blend_time_for_each_case_and_a_default() {
    let by_travel = ByEnum::new("travel").case("left", "b", 0.1).case("right", "c", 0.5).otherwise("a", 0.0);
    let mut stage = Stage::new(&poses(), &only(by_travel));
    assert_near(stage.step(DT).go(moving(1.0, -90.0)).run(0.12).angle("head"), 1.0, 1e-5);
    assert_near(stage.go(moving(1.0, 180.0)).step(DT).angle("head"), 0.0, 1e-5);
    assert_near(stage.go(moving(1.0, 90.0)).run(0.25).angle("head"), -0.25, 0.01);
}

#[test]
fn states_follow_triggers_the_end_of_a_clip_and_time() {
    let machine = (StateMachine::new().state("wait", "a").state("swing", "swing").state("recover", "c"))
        .transition(Transition::to("swing").from("wait").from("swing").when("go"))
        .transition(Transition::to("recover").from("swing"))
        .transition(Transition::to("wait").when("time >= 1"));
    let swing = bending("swing", 0.5, &["spine"], [0.0, 1.0], |clip| clip.event("start", 0.0).event("end", 0.5));
    let mut stage = Stage::new(&[held("a", 0.0), swing, held("c", 0.0)], &only(machine));
    stage.run(0.2).player.fire("go").unwrap();
    assert_eq!(stage.record(0.3, |stage| stage.events()).concat(), ["start"]);
    stage.player.fire("go").unwrap();
    let frames = stage.record(2.0, |stage| (stage.player.state().unwrap().to_owned(), stage.events()));
    let seconds_in = |state: &str| frames.iter().filter(|each| each.0 == state).count() as f32 * DT;
    assert_near(seconds_in("swing"), 0.5, 1.1 * DT);
    assert_near(seconds_in("recover"), 1.0, 1.1 * DT);
    assert_eq!(frames.iter().flat_map(|each| &each.1).collect::<Vec<_>>(), ["start", "end"]);
    assert_eq!((stage.player.state_of("top"), stage.player.bool("go")), (Ok(Some("wait")), Ok(false)));
}

#[test]
fn conditions_read_as_they_are_written() {
    let cases = [
        ("should_move and ground_speed > 2", true),
        ("not should_move or ground_speed <= 2.5 and on", false),
        ("on and on or should_move", true),
        ("on and (on or should_move)", false),
        ("!(travel==left) && direction >= -1e2", false),
        ("travel != forward and x == -1.5 and x < y and 0 < relative_speed", true),
        ("on == false and weapon == bow and not finished", true),
    ];
    for (text, holds) in cases {
        let description = only(ByBool::new(text, "b", "a")).enumeration("weapon", ["axe", "bow"]);
        let mut stage = Stage::new(&poses(), &description);
        let weapon = stage.player.graph().parameter("weapon").unwrap();
        stage.player.set_enum(weapon, "bow").unwrap();
        assert_eq!(stage.set("x", -1.5).go(moving(2.5, -90.0)).step(DT).clip() == "b", holds, "{text}");
    }
}

/// The clip that plays in the middle of each second.
fn sequence(random: Random, seed: u64, seconds: usize) -> String {
    let mut stage = Stage::of(Player::seeded(&Graph::new(&RIG, &poses(), &only(random)).unwrap(), seed));
    (0..seconds).map(|_| [stage.step(0.5).clip(), stage.step(0.5).clip()][0].clone()).collect()
}

#[test]
fn a_random_sequence_keeps_to_its_seed_chances_and_loop_counts() {
    let random = Random::new().entry(Entry::new("a").chance(3.0)).entry(Entry::new("b").loops(2, 2));
    let random = random.entry(Entry::new("c").chance(0.0));
    let played = sequence(random.clone(), 1, 2000);
    assert_eq!(played[..50], sequence(random.clone(), 1, 50));
    assert_ne!(played[..50], sequence(random, 2, 50));
    assert!(!played.contains('c') && played.trim_end_matches('b').split('a').all(|run| run.len() % 2 == 0));
    assert_near(played.matches('a').count() as f32 / played.matches("bb").count() as f32, 3.0, 0.4);
}

#[test]
fn a_shuffle_plays_each_clip_once_in_a_round_and_none_twice_running() {
    let played =
        sequence(["a", "b", "c"].map(Entry::new).into_iter().fold(Random::new().shuffle(true), Random::entry), 7, 90);
    let rounds: Vec<_> = played.as_bytes().chunks(3).collect();
    assert!(rounds.iter().all(|round| b"abc".iter().all(|clip| round.contains(clip))), "{played}");
    assert!(
        played.as_bytes().windows(2).all(|pair| pair[0] != pair[1]) && rounds.iter().any(|each| *each != rounds[0])
    );
}

#[test]
fn a_random_entry_draws_its_rate_from_its_range() {
    let mut stage = Stage::new(&poses(), &only(Random::new().entry(Entry::new("a").rate(2.0, 4.0))));
    let rates = stage.record(20.0, |stage| stage.player.sources(0).next().unwrap().rate);
    assert!(rates.iter().all(|rate| (2.0..=4.0).contains(rate)) && largest_step(&rates) > 1.0);
}

#[test]
fn a_random_entry_comes_in_over_its_own_blend_time() {
    let random = Random::new().shuffle(true).entry(Entry::new("a").blend(0.1)).entry(Entry::new("b").blend(0.5));
    let frames =
        Stage::new(&poses(), &only(random)).record(4.9, |stage| (stage.clip(), stage.player.is_in_transition()));
    let turns: Vec<_> = frames.chunk_by(|a, b| a.0 == b.0).skip(1).collect();
    assert_eq!(turns.len(), 4);
    for turn in turns {
        let blending = turn.iter().filter(|frame| frame.1).count() as f32 * DT;
        assert_near(blending, if turn[0].0 == "a" { 0.1 } else { 0.5 }, 1.1 * DT);
    }
}

#[test]
fn a_bool_has_a_blend_time_for_each_way() {
    let mut stage = Stage::new(&poses(), &only(ByBool::new("on", "b", "a").blend(0.1, 0.5)));
    assert_near(stage.step(DT).turn(true).run(0.12).angle("head"), 1.0, 1e-5);
    assert_near(stage.turn(false).run(0.25).angle("head"), 0.5, 0.02);
}

#[test]
fn the_state_of_a_layered_graph_is_that_of_its_base() {
    let layered = only(Layer::new("legs", "hands", "arms").weight_from("on"));
    let machines =
        [("hands", "aim"), ("legs", "stand")].map(|(name, state)| (name, StateMachine::new().state(state, "a")));
    let mut stage = Stage::new(&poses(), &machines.into_iter().fold(layered, |all, each| all.node(each.0, each.1)));
    assert_eq!(stage.step(DT).player.state_of("hands"), Ok(None));
    assert_eq!(stage.turn(true).step(DT).player.state_of("hands"), Ok(Some("aim")));
    assert_eq!(stage.player.state(), Some("stand"));
}

#[test]
fn a_wait_of_a_day_ends_within_a_frame() {
    for rate in [60.0, 240.0] {
        let machine = StateMachine::new().state("wait", "a").state("done", "b");
        let mut stage =
            Stage::new(&poses(), &only(machine.transition(Transition::to("done").from("wait").when("time > 86400"))));
        stage.step(0.0);
        (0..2 * 86_399).for_each(|_| _ = stage.step(0.5));
        let frames = (1..1000).find(|_| stage.step(1.0 / rate).player.is_in_transition());
        assert!(frames.is_some_and(|frames| (frames as f32 - rate).abs() <= 1.0), "{frames:?} frames at {rate} Hz");
    }
}
