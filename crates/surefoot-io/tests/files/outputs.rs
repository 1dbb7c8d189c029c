use std::fs;
use std::path::PathBuf;

use surefoot_io::Outputs;

use crate::sample::{Folder, assert_refused};

const NO_INPUTS: &[PathBuf] = &[];

#[test]
fn an_input_is_safe_under_any_name() {
    let folder = Folder::new();
    let input = folder.write("sub/in.glb", "kept");
    fs::hard_link(&input, folder.path("hard.glb")).unwrap();
    let mut names = vec!["sub/in.glb", "sub/../sub/./in.glb", "hard.glb"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&input, folder.path("soft.glb")).unwrap();
        names.push("soft.glb");
    }
    for name in names {
        assert_refused(Outputs::plan(&[folder.path(name)], &[&input]), "would overwrite the input");
    }
}

#[test]
fn paths_that_cannot_work_are_refused_before_the_work() {
    let folder = Folder::new();
    let plan =
        |names: &[&str]| Outputs::plan(&names.iter().map(|name| folder.path(name)).collect::<Vec<_>>(), NO_INPUTS);
    assert_refused(plan(&["a.glb", "./a.glb"]), "named for two outputs");
    assert_refused(plan(&["absent/a.glb"]), "there is no folder");
    assert_refused(plan(&["."]), "is a folder");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn one_failure_leaves_every_file_as_it_was() {
    let folder = Folder::new();
    let paths = [folder.write("a.glb", "old"), folder.write("gone/b.gif", "old")];
    let outputs = Outputs::plan(&paths, NO_INPUTS).unwrap();
    fs::remove_dir_all(folder.path("gone")).unwrap();
    assert_refused(outputs.write(&["new", "new"]), "b.gif: cannot be written");
    assert_eq!(fs::read_to_string(&paths[0]).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_new_file_has_ordinary_permissions() {
    let folder = Folder::new();
    let paths = [folder.path("made"), folder.write("ordinary", "")];
    Outputs::plan(&paths[..1], NO_INPUTS).unwrap().write(&["new"]).unwrap();
    let [made, ordinary] = paths.map(|path| path.metadata().unwrap().permissions());
    assert_eq!(made, ordinary);
}
