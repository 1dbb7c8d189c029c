//! Each reader keeps its promises on samples that have been cut, spliced and scribbled on.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::promises;
use crate::sample::{Folder, sample};

const CASES: u32 = 400;
const JUNK: [&str; 26] = [
    "",
    " ",
    "\n",
    "\r",
    "\0",
    "\u{1b}",
    "é",
    "\"",
    ",",
    ";",
    "#",
    "=",
    "{",
    "}",
    "[",
    "]",
    "\\",
    "-",
    "0",
    "1",
    "7",
    "-1",
    "1e39",
    "nan",
    "4294967296",
    "99999999999999999999",
];

/// Puts junk, or another part of the file, in the place of a few bytes.
fn damaged(sample: &[u8], edits: &[(Index, usize, Index, bool)]) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for (at, length, choice, splices) in edits {
        let (start, other) = (at.index(bytes.len()), &sample[choice.index(sample.len())..]);
        let new = if *splices { &other[..other.len().min(24)] } else { choice.get(&JUNK).as_bytes() };
        bytes.splice(start..bytes.len().min(start + length), new.iter().copied());
    }
    bytes
}

fn keeps_its_promises(kind: &str) {
    let (check, folder, accepted) = (promises::of(kind).unwrap(), Folder::new(), Cell::new(0));
    for entry in sample(kind).read_dir().unwrap() {
        let path = entry.unwrap().path();
        let (name, sample) = (path.file_name().unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
        assert!(check(&folder.write(name, &sample)), "{name} is refused whole");
        let config = ProptestConfig {
            cases: CASES,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        };
        let edits =
            prop::collection::vec((any::<Index>(), 0..3_usize, any::<Index>(), prop::bool::weighted(0.2)), 1..3);
        let outcome = TestRunner::new(config).run(&edits, |edits| {
            accepted.update(|count| count + u32::from(check(&folder.write(name, damaged(&sample, &edits)))));
            Ok(())
        });
        outcome.unwrap();
    }
    assert!(accepted.get() > 0, "no damaged file got past the reader, so nothing after it was checked");
}

#[test]
fn a_damaged_bvh_is_refused_or_bakes() {
    keeps_its_promises("bvh");
}

#[test]
fn a_damaged_gltf_is_refused_or_bakes() {
    keeps_its_promises("gltf");
}

#[test]
fn a_damaged_fbx_is_refused_or_bakes() {
    keeps_its_promises("fbx");
}

#[test]
fn a_damaged_heightmap_is_refused_or_whole() {
    ["png", "raw"].into_iter().for_each(keeps_its_promises);
}

#[test]
fn a_damaged_obj_is_refused_or_whole() {
    keeps_its_promises("obj");
}

#[test]
fn a_damaged_route_is_refused_or_in_order() {
    keeps_its_promises("route");
}

#[test]
fn damaged_settings_are_refused_or_saved_whole() {
    keeps_its_promises("settings");
}

#[test]
fn a_damaged_graph_is_refused_or_saved_whole() {
    keeps_its_promises("graph");
}
