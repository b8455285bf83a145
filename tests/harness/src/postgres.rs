//! A throwaway Postgres.

use std::{
    fs::File,
    net::SocketAddr,
    path::{Path, PathBuf},
    process::Command,
};

use ddz_runtime::database::{Installation, PrivatePostgres};
use nix::sys::signal::Signal;
use sqlx::{PgPool, postgres::PgPoolOptions};
use tempfile::TempDir;

use crate::{port::Port, system::send_signal};

/// A Postgres on a loopback port. It skips `fsync`, which only a power cut would show.
#[derive(Debug)]
pub struct Postgres {
    server: PrivatePostgres,
    port: Port,
    folder: TempDir,
}

impl Postgres {
    /// Starts an empty one. Each of `settings` is `NAME=VALUE`.
    pub fn start(settings: &[String]) -> Self {
        let folder = TempDir::with_prefix("ddz-postgres-").unwrap();
        copy_empty_database(folder.path());
        let port = Port::reserve();
        let light =
            ["listen_addresses=127.0.0.1", "fsync=off", "shared_buffers=32MB", "max_connections=200", "jit=off"];
        let ours = light.into_iter().map(String::from).chain([format!("port={}", port.address().port())]);
        let settings: Vec<_> = ours.chain(settings.iter().cloned()).collect();
        let server = PrivatePostgres::start(folder.path(), None, &settings).unwrap();
        Self { server, port, folder }
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.port.address()
    }

    /// Its `DATABASE_URL`.
    pub fn url(&self) -> String {
        Self::url_at(self.address())
    }

    /// The `DATABASE_URL` that reaches it through a proxy at `address`.
    pub fn url_at(address: SocketAddr) -> String {
        format!("postgres://ddz@{address}/postgres")
    }

    /// The folder with its data and its configuration.
    pub fn data_folder(&self) -> PathBuf {
        self.folder.path().join("postgres")
    }

    /// A small pool, for looking at what is stored.
    pub fn pool(&self) -> PgPool {
        PgPoolOptions::new().max_connections(2).connect_lazy(&self.url()).unwrap()
    }

    /// Shuts it down in good order.
    pub fn stop(&mut self) {
        self.server.stop();
    }

    /// Ends it with no checkpoint, so that the next start has to recover from the log.
    pub fn crash(&mut self) {
        if let Some(pid) = self.server.pid() {
            send_signal(pid, Signal::SIGQUIT);
        }
        self.server.stop();
    }

    /// Starts it again after [`Self::stop`] or [`Self::crash`], with its data and on its port.
    pub fn restart(&mut self) {
        self.server.stop();
        self.server.revive().unwrap();
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}

/// Puts an empty database in `parent`. Copying one is ten times as quick as `initdb`.
pub(crate) fn copy_empty_database(parent: &Path) {
    let major = Installation::find(None, None).unwrap().major();
    let template = crate::system::cache_folder().join(format!("template-{major}"));
    let made = template.join("made");
    let lock = File::create(template.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    if !made.exists() {
        std::fs::create_dir_all(&template).unwrap();
        PrivatePostgres::start(&template, None, &[]).unwrap().stop();
        File::create(made).unwrap();
    }
    lock.unlock().unwrap();
    let copied = Command::new("cp").arg("-Rp").arg(template.join("postgres")).arg(parent).status().unwrap();
    assert!(copied.success(), "cannot copy {template:?}");
}
