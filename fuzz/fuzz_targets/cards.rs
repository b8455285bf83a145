//! The libFuzzer program for `ddz_fuzz::cards`.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| ddz_fuzz::cards(text));
