//! The manual's command lines and typed files are ones that the program takes.

use std::fs;
use std::path::Path;

use clap::Parser;

use crate::args::Command;

/// Every fenced block of a language, in the README and the docs.
fn examples(language: &str) -> Vec<String> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(top.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages =
        docs.filter(|path| path.extension().is_some_and(|ending| ending == "md")).chain([top.join("README.md")]);
    let text: String = pages.map(|page| fs::read_to_string(page).unwrap().replace('\r', "")).collect();
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.filter(|block| block.0 == language).map(|block| block.1.to_owned()).collect()
}

#[test]
fn each_command_line_is_understood() {
    let script = examples("sh").concat().replace("cargo run --release -p surefoot-cli --", "surefoot");
    let lines: Vec<_> = script.lines().filter(|line| line.starts_with("surefoot ")).collect();
    assert!(lines.len() > 10);
    for line in lines {
        let words = line.split_whitespace().take_while(|word| !["#", ">"].contains(word));
        Command::try_parse_from(words).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
}

#[test]
fn each_settings_graph_and_route_file_is_read_with_no_remark() {
    let (folder, files) = (tempfile::tempdir().unwrap(), [examples("toml"), examples("csv")]);
    assert!(files.iter().all(|texts| !texts.is_empty()));
    let path = folder.path().join("example");
    for text in files.concat() {
        fs::write(&path, &text).unwrap();
        let notes = match (text.contains('='), text.contains("[nodes.") || text.contains("[roles]")) {
            (true, true) => surefoot_io::read_graph(&path).map(|loaded| loaded.notes),
            (true, false) => surefoot_io::read_settings(&path).map(|loaded| loaded.notes),
            (false, _) => surefoot_io::read_route(&path).map(|loaded| loaded.notes),
        };
        assert_eq!(notes.map_err(|error| error.to_string()), Ok(Vec::new()), "{text}");
    }
}
