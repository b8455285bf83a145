//! `include_dir!` cannot tell Cargo which files it read, so a changed asset would not rebuild the crate.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=console");
    println!("cargo::rerun-if-changed=../../sdk/typescript/src");
}
