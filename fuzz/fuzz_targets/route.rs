#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| surefoot_fuzz::check("a.csv", bytes, surefoot_fuzz::promises::route));
