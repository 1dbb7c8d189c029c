//! Whatever is wrong is reported by name.

use super::kit::*;
use crate::graph::*;

#[test]
fn a_wrong_description_is_refused_with_its_node_and_cause() {
    let when = |text: &str| only(ByBool::new(text, "Walk_Loop", "Idle"));
    let machine = StateMachine::new().state("stand", "Idle");
    let cases = [
        (only(Play::new("walk")), "node `top`: there is no clip `walk`; did you mean `Walk_Loop`?"),
        (only(Warp::new("Idel")), "no node or clip `Idel`; did you mean `Idle`?"),
        (only(Warp::new("at\u{a0}ease")).node("at ease", Rest), "`at\\u00A0ease`; did you mean `at ease`?"),
        (only(Rest).root("tpo"), "`root`: there is no node or clip `tpo`; did you mean `top`?"),
        (only(Warp::new("b")).node("b", Warp::new("top")), "it is in a cycle: `top` plays `b` plays `top`"),
        (only(Rest).node("unused", Warp::new("unused")), "node `unused`: it is in a cycle"),
        (only(Layer::new("Idle", "Idle", "uper_body")), "did you mean `upper_body`?"),
        (only(Rest).mask("aim", [("spin", 1.0)]), "mask `aim`: there is no mask, body part or joint `spin`"),
        (only(Rest).mask("arms", []), "mask `arms`: a body part has that name"),
        (only(Layer::new("Idle", "Idle", "arms").weight(f32::NAN)), "`weight` must be from 0 to 1, not NaN"),
        (when("grond_speed > 1"), "no parameter `grond_speed`; did you mean `ground_speed`?"),
        (when("ground_speed"), "expected a comparison after `ground_speed`, but found the end"),
        (when("travel == lefft"), "parameter `travel`: there is no value `lefft`; did you mean `left`?"),
        (when("on > 1"), "`on` is a bool, so it cannot be `> 1`"),
        (when("x = 1"), "compare with `==`"),
        (when("(on or"), "in `(on or`: expected a name or a number, but found the end"),
        (when("on on"), "expected `and`, `or` or the end, but found `on`"),
        (when(&"(".repeat(100_000)), "more than 256 words"),
        (only(Rest).float("direction", 0.0), "parameter `direction` is built in"),
        (only(Rest).bool("my flag", true), "parameter `my flag` must be named with letters"),
        (only(ByEnum::new("travel").case("left", "Idle", 0.1)), "needs a case for `forward`"),
        (only(BlendSpace::along("on").point([0.0], "Idle")), "parameter `on` is a bool, not a float"),
        (only(BlendSpace::along("x").point([0.0, 1.0], "Idle")), "must be at one number"),
        (only(BlendSpace::over("x", "y")), "at least one point"),
        (only(Directions::new().point(180.0, "Idle").point(-180.0, "Idle")), "points 1 and 2 are in the same place"),
        (only(machine.transition(Transition::to("stnad"))), "transition to `stnad`: there is no state `stnad`"),
        (only(Random::new().entry(Entry::new("Idle").loops(3, 1))), "entry `Idle`: `loops`"),
        (only(Random::new()), "needs an entry"),
        (only(Play::new("Idle").start(2.0)), "`start` must be from 0 to 1, not 2"),
    ];
    let clips = [held("Idle", 0.0), held("Walk_Loop", 0.0)];
    for (description, cause) in cases {
        let error = Graph::new(&RIG, &clips, &description).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_wrong_request_to_a_player_is_refused_and_changes_nothing() {
    let mut stage = Stage::new(&[held("a", 0.0), held("b", 1.0)], &only(ByBool::new("x > 0", "b", "a")));
    let other = Graph::new(&RIG, &[], &Description::new("top").float("z", 0.0).node("top", Rest)).unwrap();
    let player = &mut stage.step(DT).player;
    let cases = [
        (player.set_float("xx", 1.0), "did you mean `x`?"),
        (player.set_float("x", f32::INFINITY), "`x` must be finite"),
        (player.set_float(other.parameter("z").unwrap(), 1.0), "from another graph"),
        (player.set_float("ground_speed", 1.0), "comes from the motion"),
        (player.set_bool("x", true), "is a float, not a bool"),
        (player.start_action(Action::new("bb")), "no clip `bb`"),
        (player.start_action(Action::new("b").mask("arm")), "no mask or body part `arm`"),
        (player.state_of("top").map(drop), "no state machine `top`"),
    ];
    for (result, cause) in cases {
        assert!(result.as_ref().unwrap_err().to_string().contains(cause), "{result:?}");
    }
    assert!(player.advance(-1.0, &moving(1.0, 0.0)).is_err() && player.advance(DT, &moving(f32::NAN, 0.0)).is_err());
    assert_eq!(stage.run(0.5).angle("spine"), 0.0);
}
