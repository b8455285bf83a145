//! Compiles the schema of format 2.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=proto");
    Ok(tonic_prost_build::configure().compile_fds(protox::compile(["format2.proto"], ["proto"])?)?)
}
