//! The types generated from the schema.
#![allow(clippy::large_enum_variant, reason = "they live only while bytes are read or written")]

include!(concat!(env!("OUT_DIR"), "/stored.rs"));
