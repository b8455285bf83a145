//! The players that this user has been on each server, kept in a private file.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind};
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use ddz_proto::v1::Player;
use directories::ProjectDirs;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::text::{decode_text, fold};

const FILE: &str = "identities.json";
const NEW_GUEST_LOCK: &str = "new-guest.lock";
const VERSION: u32 = 1;

/// A player, and the token that proves it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Identity {
    /// Stays the same for life.
    pub id: String,
    /// As the server shows it.
    pub name: String,
    /// Whether they have a password.
    pub registered: bool,
    /// The only way back to a guest.
    pub token: String,
}

impl Identity {
    pub(crate) fn new(player: Option<Player>, token: String) -> Self {
        let Player { id, name, registered, .. } = player.unwrap_or_default();
        Self { id, name, registered, token }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// By server address, the latest player first.
    servers: BTreeMap<String, Vec<Identity>>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// The remembered players of one server.
pub struct Identities {
    folder: PathBuf,
    server: String,
}

impl Identities {
    /// Those in `folder`, which by default is `ddz` in the user's config folder.
    pub fn new(folder: Option<PathBuf>, server: String) -> anyhow::Result<Self> {
        let usual = || ProjectDirs::from("", "", "ddz").map(|folders| folders.config_dir().to_owned());
        let folder = folder.or_else(usual).context("there is no home folder; give --config-dir")?;
        Ok(Self { folder, server })
    }

    /// The player of that name, or else whoever played last.
    pub fn recall(&self, name: Option<&str>) -> anyhow::Result<Option<Identity>> {
        let players = self.read()?.servers.remove(&self.server).unwrap_or_default();
        // The server tidies a name, so the remembered one may not be quite what was typed.
        let is_wanted = |player: &Identity| name.is_none_or(|name| fold(name) == fold(&player.name));
        Ok(players.into_iter().find(is_wanted))
    }

    /// Stores the player as the one who played last.
    pub fn remember(&self, identity: &Identity) -> anyhow::Result<()> {
        let write = || -> anyhow::Result<()> {
            self.make_folder()?;
            // Two clients may start together, and a guest whose token is overwritten is gone for good.
            let lock = File::open(&self.folder)?;
            lock.lock()?;
            let mut stored = self.read()?;
            let players = stored.servers.entry(self.server.clone()).or_default();
            players.retain(|player| player.id != identity.id);
            players.insert(0, identity.clone());
            // A temporary file is readable by its owner alone, and stays so when renamed.
            let file = NamedTempFile::new_in(&self.folder)?;
            serde_json::to_writer_pretty(&file, &stored)?;
            file.as_file().sync_all()?;
            file.persist(self.folder.join(FILE))?;
            Ok(())
        };
        write().with_context(|| self.unwritable())
    }

    /// Waits until no other client is making a guest, and holds them back while the file is open.
    /// Two that start together under one new name would otherwise make a guest each.
    pub fn lock_new_guests(&self) -> anyhow::Result<File> {
        let lock = || {
            self.make_folder()?;
            let file = File::create(self.folder.join(NEW_GUEST_LOCK))?;
            file.lock().map(|()| file)
        };
        lock().with_context(|| self.unwritable())
    }

    fn make_folder(&self) -> io::Result<()> {
        DirBuilder::new().recursive(true).mode(0o700).create(&self.folder)
    }

    fn unwritable(&self) -> String {
        format!("cannot remember you in {}; try another --config-dir", self.folder.display())
    }

    fn read(&self) -> anyhow::Result<Stored> {
        let path = self.folder.join(FILE);
        let read = || {
            let bytes = match fs::read(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    return Ok(Stored { version: VERSION, servers: BTreeMap::new() });
                }
                other => other?,
            };
            let text = decode_text(&bytes)?;
            let Versioned { version } = serde_json::from_str(&text)?;
            ensure!(version == VERSION, "it has version {version}, and this ddz knows only {VERSION}");
            Ok(serde_json::from_str(&text)?)
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    fn guest(name: &str, token: &str) -> Identity {
        Identity { id: name.to_owned(), name: name.to_owned(), registered: false, token: token.to_owned() }
    }

    #[test]
    fn players_are_kept_apart_by_server_and_name_in_a_private_file() {
        let home = tempfile::tempdir().unwrap();
        let on = |server: &str| Identities::new(Some(home.path().join("ddz")), server.to_owned()).unwrap();
        for identity in [guest("ana", "old"), guest("bo", "b"), guest("ana", "new")] {
            on("here").remember(&identity).unwrap();
        }
        let token = |server, name| on(server).recall(name).unwrap().map(|identity| identity.token);
        assert_eq!(token("here", None).as_deref(), Some("new"));
        assert_eq!(token("here", Some("Bo")).as_deref(), Some("b"));
        assert_eq!(token("here", Some("cy")), None);
        assert_eq!(token("there", None), None);
        assert_eq!(fs::metadata(home.path().join("ddz").join(FILE)).unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_name_is_recalled_as_it_was_typed() {
        let home = tempfile::tempdir().unwrap();
        let identities = Identities::new(Some(home.path().to_owned()), "here".to_owned()).unwrap();
        let cases = [
            ("小明（上海）", "小明(上海)"),
            (" Ａna\u{3000} Li\n", "Ana Li"),
            ("Zoe\u{308}", "Zoë"),
            ("bo\u{200b}", "bo"),
        ];
        for (typed, shown) in cases {
            identities.remember(&guest(shown, "token")).unwrap();
            assert_eq!(identities.recall(Some(typed)).unwrap().map(|found| found.id).as_deref(), Some(shown));
        }
        assert!(identities.recall(Some("Zoe")).unwrap().is_none());
    }

    #[test]
    fn a_file_that_windows_saved_keeps_its_players() {
        let home = tempfile::tempdir().unwrap();
        let identities = Identities::new(Some(home.path().to_owned()), "here".to_owned()).unwrap();
        identities.remember(&guest("小明", "token")).unwrap();
        let path = home.path().join(FILE);
        let text = format!("\u{feff}{}", fs::read_to_string(&path).unwrap().replace('\n', "\r\n"));
        for bytes in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
            fs::write(&path, bytes).unwrap();
            identities.remember(&guest("bo", "b")).unwrap();
            assert_eq!(identities.recall(Some("小明")).unwrap().unwrap().token, "token");
        }
    }

    #[test]
    fn a_file_of_a_later_version_is_left_alone() {
        let home = tempfile::tempdir().unwrap();
        let later = r#"{"version": 2, "players": []}"#;
        fs::write(home.path().join(FILE), later).unwrap();
        let identities = Identities::new(Some(home.path().to_owned()), "here".to_owned()).unwrap();
        let error = identities.remember(&guest("ana", "a")).unwrap_err();
        assert!(format!("{error:#}").contains("version 2"), "{error:#}");
        assert_eq!(fs::read_to_string(home.path().join(FILE)).unwrap(), later);
    }
}
