//! Hands a fuzzer's bytes to a reader, as a file.

use std::path::Path;

#[path = "../../crates/surefoot-io/tests/files/promises.rs"]
pub mod promises;

/// The file has a folder to itself, so a link in it can reach nothing else.
pub fn check(name: &str, bytes: &[u8], promise: fn(&Path) -> bool) {
    let folder = std::env::temp_dir().join(format!("surefoot-fuzz-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join(name), bytes).unwrap();
    promise(&folder.join(name));
}
