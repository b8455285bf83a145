//! Compiles the contracts with protox, so that building needs no `protoc`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=doudizhu");
    let mut files = Vec::new();
    for package in ["doudizhu/v1", "doudizhu/internal/v1"] {
        for entry in fs::read_dir(package)? {
            files.push(entry?.path());
        }
    }
    files.sort();

    let mut compiler = protox::Compiler::new(["."])?;
    compiler.include_imports(true).include_source_info(true).open_files(files)?;
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("descriptors.bin"), compiler.encode_file_descriptor_set())?;

    tonic_prost_build::configure()
        .codec_path("crate::SmallCodec")
        .btree_map(".")
        // Rare and large, so boxing them keeps every other event and reply small.
        .boxed(".doudizhu.v1.Event.kind.snapshot")
        .boxed(".doudizhu.v1.Event.kind.settled")
        .boxed(".doudizhu.v1.FeedResult.kind.settled")
        .boxed(".doudizhu.v1.PlayRequest.request.join")
        .boxed(".doudizhu.v1.PlayResponse.response.joined")
        .boxed(".doudizhu.internal.v1.CallResponse.result.state")
        .compile_fds(compiler.file_descriptor_set())?;
    Ok(())
}
