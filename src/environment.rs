//! Variables that were set from files, as by `$(cat FILE)`, `--env-file` or a Kubernetes Secret.

use std::env;

use ddz_runtime::text;

/// Drops the white space, line end or byte order mark around the value of each variable that ddz reads.
///
/// # Safety
///
/// The process must have no other thread yet.
pub unsafe fn trim_values() {
    for (name, value) in env::vars_os() {
        let ours = name.to_str().is_some_and(|name| name == "DATABASE_URL" || name.starts_with("DDZ_"));
        if let Some(value) = value.to_str().filter(|_| ours) {
            // SAFETY: nothing else can be reading the environment.
            unsafe { env::set_var(name, text::trim(value)) };
        }
    }
}
