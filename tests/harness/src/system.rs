//! What the harness asks of the operating system.

pub(crate) fn send_signal(pid: u32, signal: nix::sys::signal::Signal) {
    nix::sys::signal::kill(nix::unistd::Pid::from_raw(pid as i32), signal).expect("the process exists");
}

/// A folder that outlives the test run, and that other users do not share.
pub(crate) fn cache_folder() -> std::path::PathBuf {
    let folder = std::env::temp_dir().join(format!("ddz-test-{}", nix::unistd::getuid()));
    std::fs::create_dir_all(&folder).unwrap();
    folder
}
