//! Roles and graph files, through `inspect`.

use serde_json::Value;

use crate::real::data;
use crate::shell::Shell;

#[test]
fn a_graph_file_is_checked_against_the_character() {
    let shell = Shell::new();
    let text = "version = 1\nroot = \"still\"\n\n[nodes.still]\ntype = \"rest\"\n";
    shell.write("good.toml", text.replace('\n', "\r\n"));
    assert_eq!(shell.run("inspect mannequin --graph good.toml --print-graph").stdout, text);

    shell.write("key.toml", text.replace("root", "rot"));
    shell.write("name.toml", text.replace("nodes.still", "nodes.stil"));
    shell
        .refuses("inspect mannequin --graph key.toml", "key.toml, line 2: there is no key `rot`; did you mean `root`?");
    shell.refuses(
        "inspect mannequin --graph name.toml",
        "name.toml on mannequin: `root`: there is no node or clip `still`",
    );
}

#[test]
#[ignore = "needs ../shared"]
fn real_characters_get_their_own_stand_walk_and_run_from_among_many_other_clips() {
    let cast = [
        (
            "ual/ual.gltf",
            "Crouch_Fwd_Loop=crouch_walk Crouch_Idle_Loop=crouch_idle Idle_Loop=idle Jog_Fwd_Loop=run Jump_Land=land \
             Jump_Loop=fall Jump_Start=jump Sprint_Loop=sprint Walk_Loop=walk",
        ),
        (
            "kaykit_knight.glb",
            "Idle=idle Jump_Idle=fall Jump_Land=land Jump_Start=jump Running_A=run Running_Strafe_Left=run \
             Running_Strafe_Right=run Walking_A=walk Walking_Backwards=walk",
        ),
        ("robot_expressive.glb", "Idle=idle Jump=jump Running=run Walking=walk"),
        ("m2m_horse.glb", "Idle=idle Run=sprint Trot=run Walk=walk"),
        ("fox.glb", "Survey=idle Walk=walk Run=run"),
        ("cesium_man.glb", "=walk"),
    ];
    let shell = Shell::new();
    for (file, wanted) in cast {
        let inspect =
            |flags: &[&str]| shell.exits(0, &[&["inspect", &data(&format!("characters/{file}"))], flags].concat());
        let found: Value = serde_json::from_str(&inspect(&["--json"]).stdout).unwrap();
        let role = |clip: &Value| Some(format!("{}={}", clip["name"].as_str()?, clip["role"].as_str()?));
        assert_eq!(found["clips"].as_array().unwrap().iter().filter_map(role).collect::<Vec<_>>().join(" "), wanted);

        let printed = inspect(&["--print-graph"]).stdout;
        shell.write("graph.toml", &printed);
        assert_eq!(inspect(&["--graph", "graph.toml", "--print-graph"]).stdout, printed);
    }
}
