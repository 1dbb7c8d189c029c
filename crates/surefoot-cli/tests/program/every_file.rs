//! Every file that other people made is used, or is refused for a true reason.

use std::path::{Path, PathBuf};

use crate::real::data;
use crate::shell::{Shell, number, touchdowns};

/// Samples of skins and of interpolation, which are sticks and cubes.
const LEGLESS: [&str; 4] = ["skin_", "simple_skin", "rigged_simple", "interpolation_test"];

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().expect("../shared is missing").map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn each_character_with_legs_walks_and_the_rest_are_told_that_they_have_none() {
    let (shell, mut walked) = (Shell::new(), 0);
    for path in files_under(Path::new(&data(""))) {
        match path.extension().unwrap().to_str().unwrap() {
            "glb" | "gltf" | "vrm" | "fbx" | "bvh" => {}
            // Levels, the parts of other files, and notes.
            "obj" | "png" | "jpg" | "bin" | "md" | "tsv" | "csv" => continue,
            _ => panic!("nothing tries {path:?}"),
        }
        let flags = ["--route", "flat", "--fps", "15", "-o", "out.glb", "--report", "report.json"];
        let bake = [&["bake", path.to_str().unwrap()], &flags[..]].concat();
        if LEGLESS.iter().any(|start| path.file_name().unwrap().to_str().unwrap().starts_with(start)) {
            let stderr = shell.exits(1, &bake).stderr;
            assert!(stderr.lines().count() == 1 && stderr.contains("no legs were found"), "{stderr}");
        } else {
            shell.exits(0, &bake);
            assert!(touchdowns(&shell.json("report.json")).len() >= 4, "{path:?} takes no steps");
            walked += 1;
        }
    }
    assert!(walked >= 50, "only {walked} walked");
}

#[test]
#[ignore = "needs ../shared"]
fn the_heightmap_can_be_walked() {
    let (shell, level) = (Shell::new(), data("levels/heightmap.png"));
    let flags = ["--heightmap-size", "40x3x40", "--route", "walk.csv", "-o", "out.glb", "--report", "report.json"];
    shell.exits(0, &[&["bake", "mannequin", "--terrain", &level], &flags[..]].concat());
    let report = shell.json("report.json");
    assert!(touchdowns(&report).len() >= 4 && number(&report["sink_cm"]) < 1.0, "{}", report["sink_cm"]);
}
