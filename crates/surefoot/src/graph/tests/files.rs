//! Graph files.

use super::kit::*;
use crate::graph::*;
use crate::motion::Locomotion;

const VERSION_1: &str = include_str!("version_1.toml");

fn version_1() -> Description {
    let legs = (StateMachine::new().state("stand", "idles").state("move", "travel").state("greet", "greeting"))
        .transition(Transition::to("greet").when("wave"))
        .transition(Transition::to("stand").from("greet"))
        .transition(
            Transition::to("move").from("stand").from("greet").when("should_move and ground_speed > 0.1").blend(0.25),
        )
        .transition(Transition::to("stand").from("move").when("not should_move"));
    let idle = Entry::new("idle").chance(3.0).loops(1, 2).rate(0.9, 1.1).blend(0.5);
    let strafing = BlendSpace::over("direction", "ground_speed").wrap(true).smoothing(0.125).point([0.0, 0.0], "idle");
    (Description::new("breathing").float("aim", 0.25).bool("armed", false))
        .enumeration("weapon", ["axe", "bow"])
        .trigger("wave")
        .mask("aiming", [("spine", 0.5), ("neck", 1.0), ("arms", 1.0)])
        .node("breathing", Additive::new("armed", "nod").reference("idle").mask("head").weight(0.5))
        .node("armed", Layer::new("legs", "hold", "aiming").weight_from("aim").smoothing(0.1))
        .node("hold", ByEnum::new("weapon").case("bow", "nod", 0.3).otherwise("at ease", 0.2))
        .node("at ease", Rest)
        .node("legs", legs)
        .node("greeting", Play::new("nod").rate(1.5).looping(false).start(0.125).end(0.75))
        .node("idles", Random::new().shuffle(true).entry(idle).entry(Entry::new("nod")))
        .node("travel", Warp::new("style"))
        .node("style", ByBool::new("armed", "strafing", "gaits").blend(0.4, 0.2))
        .node("gaits", BlendSpace::along("relative_speed").point([1.7], "walks").point([2.4], "run"))
        .node("strafing", strafing.point([0.0, 1.4], "walk").point([180.0, 1.4], "backing"))
        .node("walks", Directions::new().widest(90.0).blend(0.3).point(0.0, "walk").point(180.0, "backing"))
        .node("backing", Play::new("walk").reversed(true).sync(false))
}

#[test]
fn a_version_1_file_means_what_it_did_and_is_written_back_exactly() {
    assert_eq!(Description::from_toml(VERSION_1).unwrap(), version_1());
    assert_eq!(Description::from_toml(&version_1().to_toml()).unwrap(), version_1());
}

#[test]
fn a_version_1_file_of_roles_means_what_it_did_and_is_written_back_exactly() {
    let stated = (Description::standard().role(Role::Land, ["Réception"]).role(Role::Jump, ["Saut"]))
        .role(Role::Fall, ["#4"])
        .role(Role::Idle, ["Attente"])
        .role(Role::IdleVariation, ["Regard", "Soupir"])
        .role(Role::Walk, ["Marche", "Recul"])
        .role(Role::Run, ["Course"])
        .role(Role::Sprint, [])
        .role(Role::CrouchIdle, ["Accroupi"])
        .role(Role::CrouchWalk, ["Furtif"]);
    for (text, wanted) in [(include_str!("version_1_roles.toml"), stated), ("[Roles]", Description::standard())] {
        assert_eq!(Description::from_toml(text).unwrap(), wanted);
        assert_eq!(Description::from_toml(&wanted.to_toml()).unwrap(), wanted);
    }
}

#[test]
fn a_graph_of_every_node_stays_finite_and_allocates_nothing_under_wild_input() {
    let nod = bending("nod", 1.0, &["head"], [0.0, 0.5], |clip| clip.event("nod", 0.5));
    let mut stage =
        Stage::new(&[idle("idle", 0.0, 0.0), WALK.clip("walk"), RUN.clip("run"), nod], &version_1()).clone();
    let mut twin = stage.clone();
    let allocations = allocation_counter::measure(|| {
        for frame in 0..5000_usize {
            let pick = |salt: usize, from: &[f32]| from[(frame / salt).wrapping_mul(2_654_435_761) / 64 % from.len()];
            for stage in [&mut stage, &mut twin] {
                let motion = moving(pick(7, &[0.0, 1e-9, 1.0, 2.0, 1e6]), pick(5, &[0.0, 180.0, -115.0, 1e9]));
                stage
                    .set("aim", pick(11, &[0.0, 1.0, -3.0, 0.4]))
                    .go(Locomotion { is_falling: frame % 9 == 0, ..motion });
                stage.player.set_bool("armed", pick(13, &[0.0, 1.0]) > 0.0).unwrap();
                stage.player.set_enum("weapon", ["axe", "bow"][frame / 17 % 2]).unwrap();
                (frame % 97 == 0).then(|| stage.player.fire("wave").unwrap());
                stage.step(pick(1, &[DT, DT, DT, DT, 0.0, 1e-9, 0.3, DT, DT, DT, 1e30]));
            }
            let is_unit = |turn: [f32; 4]| (turn.iter().map(|part| part * part).sum::<f32>() - 1.0).abs() < 1e-4;
            assert!(stage.pose.locals().all(|local| local.is_finite() && is_unit(local.rotation)), "{frame}");
            assert!(stage.pose == twin.pose && stage.player.events().count() == twin.player.events().count());
            assert_near(stage.player.sources(1).map(|source| source.weight).sum(), 1.0, 1e-4);
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_fault_in_a_file_is_reported_on_its_line() {
    let cases = [
        ("version = 1", "version = 2\nnew = 1", "line 2: `version` is 2, but this surefoot reads only up to version 1"),
        ("[masks]", "[mask]", "line 11: there is no key `mask`; did you mean `masks`?"),
        ("aim = 0.25", "aim = \"high\"", "line 6: `aim` must be a number, true or false"),
        (
            "\"additive\"",
            "\"aditive\"",
            "line 15: node `breathing`: there is no type `aditive`; did you mean `additive`?",
        ),
        ("base = \"armed\"", "", "line 14: node `breathing`: `base` is missing"),
        ("when = \"wave\"", "whn = \"wave\"", "line 43: node `legs`: there is no key `whn`; did you mean `when`?"),
        ("rate = 1.5", "rate = nan", "line 52: node `greeting`: `rate` must be a finite number, not nan"),
        ("rate = 1.5", "rate = 1.5\nRate = 2", "line 53: node `greeting`: `Rate` is given twice"),
        ("loops = [1, 2]", "loops = 1.5", "line 60: node `idles`: `loops` must be a whole number, not 1.5"),
        ("root = \"breathing\"", "", "`root` is missing; name the node to play"),
        ("[masks]", "[roles]\njmup = \"nod\"\n[masks]", "line 12: there is no key `jmup`; did you mean `jump`?"),
        ("[masks]", "[roles]\njump = 3\n[masks]", "line 12: `jump` must be text in quotes, not 3"),
        ("rate = 1.5", "rate = 1 5", "line 52: not valid TOML"),
    ];
    for (right, wrong, message) in cases {
        let error = Description::from_toml(&VERSION_1.replace(right, wrong)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
