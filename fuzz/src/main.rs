//! Hands bytes, as a file, to the reader that the variable `READER` names, and checks what that reader promises.
//!
//! `fuzz/run` feeds it from libFuzzer. To replay a crash: `READER=bvh cargo run -p surefoot-fuzz -- FILE`.

#![cfg_attr(feature = "libfuzzer", no_main)]

#[path = "../../crates/surefoot-io/tests/files/promises.rs"]
mod promises;

#[cfg(feature = "libfuzzer")]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

#[cfg(not(feature = "libfuzzer"))]
fn main() {
    std::env::args_os().skip(1).for_each(|path| check(&std::fs::read(path).expect("the file cannot be read")));
}

fn check(bytes: &[u8]) {
    let reader = std::env::var("READER").unwrap_or_default();
    let promise = promises::of(&reader).expect("READER should name a folder of surefoot-io's samples");
    // The file has a folder to itself, so a link in it can reach nothing else.
    let folder = std::env::temp_dir().join(format!("surefoot-fuzz-{}", std::process::id()));
    let path = folder.join("a").with_extension(reader);
    std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(&path, bytes)).expect("the file cannot be written");
    promise(&path);
}
