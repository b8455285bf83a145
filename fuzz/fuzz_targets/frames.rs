//! The libFuzzer program for `ddz_fuzz::frames`.
#![no_main]

libfuzzer_sys::fuzz_target!(|payload: &[u8]| ddz_fuzz::frames(payload));
