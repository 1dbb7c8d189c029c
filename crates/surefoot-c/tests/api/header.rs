use std::path::Path;
use std::{env, fs};

#[test]
fn the_header_is_that_of_the_source() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs")).generate().unwrap();
    let (header, mut generated) = (folder.join("include/surefoot.h"), Vec::new());
    bindings.write(&mut generated);
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&header, &generated).unwrap();
    }
    let (saved, generated) = (fs::read_to_string(header).unwrap(), String::from_utf8(generated).unwrap());
    assert!(saved.lines().eq(generated.lines()), "it is stale: run this test with UPDATE_HEADER=1");
}
