#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| surefoot_fuzz::check("a.toml", bytes, surefoot_fuzz::promises::graph));
