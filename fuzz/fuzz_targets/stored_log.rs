//! The libFuzzer program for `ddz_fuzz::stored_log`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ddz_fuzz::stored_log(bytes));
