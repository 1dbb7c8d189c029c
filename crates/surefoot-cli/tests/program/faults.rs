use std::process::{Command, Stdio};

use crate::shell::Shell;

#[test]
fn bad_input_gets_one_message_that_says_what_and_where() {
    let shell = Shell::new();
    shell.write("out.glb", "an earlier bake");
    shell.write("cut.glb", b"glTF\x02\0\0\0\xff\0\0\0");
    shell.write("post.gltf", r#"{"asset":{"version":"2.0"},"nodes":[{"children":[1]},{"translation":[0,1,0]}]}"#);
    shell.write("back.csv", "t,x,z\n0,0,0\n2,0,1\n1,0,2\n");
    shell.write("off.csv", "t,x,z,note\n0,0,0,\n1,0,1,\n9,0,9,\n");
    shell.write("millis.csv", "t,x,z\n0,0,0\n60000,0,1\n");
    shell.write("tile.obj", "v 0 0 0\nv 0 0 0.5\nv 0.5 0 0\nf 1 2 3\n");
    shell.write("typo.toml", "[feet]\nmoed = \"off\"\n");
    shell.write("joint.toml", "[rig]\npelvis = \"nowhere\"\n");
    let cases = [
        ("absent.glb", "absent.glb: cannot be read"),
        ("manequin", "no such built-in body (mannequin"),
        ("cut.glb", "cut.glb: is cut short"),
        ("post.gltf", "post.gltf: no legs were found"),
        ("mannequin --terrain absent.obj", "absent.obj: cannot be read"),
        ("mannequin --terrain stares", "no such built-in terrain"),
        ("mannequin --terrain tile.obj", "tile.obj: there is no room"),
        ("mannequin --route back.csv", "back.csv, line 4: time runs backward"),
        ("mannequin --route off.csv --terrain floor.obj", "off.csv, line 4: the route leaves the terrain at t = 5."),
        ("mannequin --route flat --terrain floor.obj", "built-in route `flat`: the route leaves the terrain"),
        ("mannequin --route millis.csv", "millis.csv: 60000 seconds at 60 fps is over the limit"),
        ("mannequin --config typo.toml", "typo.toml, line 2: `feet.moed`"),
        ("mannequin --config joint.toml", "with joint.toml: setting `rig.pelvis`"),
        ("mannequin --report absent/report.json", "there is no folder absent"),
    ];
    for (args, cause) in cases {
        shell.refuses(&format!("bake {args} -o out.glb"), cause);
    }
    shell.refuses("inspect post.gltf --json", "no legs were found");
}

#[test]
fn no_output_may_be_an_input_or_another_output() {
    let shell = Shell::new();
    shell.write_biped("hero.gltf", 1.0);
    let mut hero = shell.json("hero.gltf");
    hero["buffers"] = serde_json::json!([{ "uri": "hero.bin", "byteLength": 4 }]);
    hero["images"] = serde_json::json!([{ "uri": "hero.png" }]);
    shell.write("hero.gltf", hero.to_string());
    shell.write("hero.bin", "data");
    shell.write("hero.png", b"\x89PNG");
    shell.write("hero.toml", "");
    let bake = "bake hero.gltf --terrain floor.obj --route walk.csv --config hero.toml";
    for input in ["hero.gltf", "hero.bin", "./floor.obj", "walk.csv", "hero.toml"] {
        shell.refuses(&format!("{bake} -o {input}"), "would overwrite the input");
        shell.refuses(&format!("{bake} -o out.glb --report {input}"), "would overwrite the input");
    }
    shell.refuses(&format!("{bake} -o out.glb --preview hero.png"), "would overwrite the input");
    shell.refuses(&format!("{bake} -o out.glb --report ./out.glb"), "named for two outputs");
}

#[test]
fn bad_usage_exits_with_two() {
    let shell = Shell::new();
    let flags = [
        ["--scale", "0"],
        ["--scale", "-1"],
        ["--scale", "nan"],
        ["--fps", "0"],
        ["--fps", "inf"],
        ["--drive", "wheels"],
        ["--solver", "guess"],
        ["--feet", "flat"],
        ["--preview", "a.mp4"],
    ];
    for [flag, value] in flags {
        assert!(shell.exits(2, &["bake", "mannequin", "-o", "out.glb", flag, value]).stderr.contains(flag));
    }
    assert!(shell.exits(2, &["bake", "mannequin"]).stderr.contains("--output"));
    assert!(shell.exits(2, &[]).stderr.contains("inspect"));
}

#[test]
fn closed_output_pipes_are_no_failure() {
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let code = |character| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_surefoot"));
        command.args(["inspect", character]).stdout(closed()).stderr(closed()).status().unwrap().code()
    };
    assert_eq!([code("mannequin"), code("absent.glb")], [Some(0), Some(1)]);
}
