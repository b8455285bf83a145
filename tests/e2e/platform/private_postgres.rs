//! `ddz serve` with no `DATABASE_URL`.

use std::{
    fs,
    os::unix::fs::{PermissionsExt, chown},
    path::Path,
};

use ddz_harness::{Node, eventually};
use nix::{
    sys::signal::{Signal, kill},
    unistd::{Pid, Uid, User},
};
use tempfile::TempDir;

use super::support::{Socket, ddz, error_of, post};
use crate::DDZ;

fn postgres_pid(data_dir: &Path) -> Option<Pid> {
    let file = fs::read_to_string(data_dir.join("postgres/postmaster.pid")).ok()?;
    Some(Pid::from_raw(file.lines().next()?.parse().ok()?))
}

async fn ana_is_on_the_leaderboard(node: &Node) {
    eventually("ana is on the leaderboard", async || {
        let (_, board) = post(node, "doudizhu.v1.LeaderboardService/GetLeaderboard", "{}", &[]).await;
        (board["entries"][0]["player"]["name"] == "ana").then_some(())
    })
    .await;
}

#[tokio::test]
async fn the_secret_is_the_same_however_an_editor_saves_it() {
    let data_dir = TempDir::new().unwrap();
    let mut node = Node::new(DDZ, ["--data-dir", data_dir.path().to_str().unwrap()]);
    node.start().await;
    let (_, guest) = post(&node, "doudizhu.v1.AccountService/CreateGuest", r#"{"name": "ana"}"#, &[]).await;
    let bearer = format!("authorization: Bearer {}", guest["token"].as_str().unwrap());
    let file = data_dir.path().join("secret");
    let saved = format!("\u{feff}{}\r\n", fs::read_to_string(&file).unwrap().trim());

    for bytes in [saved.encode_utf16().flat_map(u16::to_le_bytes).collect(), saved.into_bytes()] {
        node.terminate().await;
        fs::write(&file, bytes).unwrap();
        node.start().await;
        let (status, reply) = post(&node, "doudizhu.v1.MatchService/CancelQuickMatch", "{}", &[&bearer]).await;
        assert_eq!(status, 200, "{reply}");
    }
    node.terminate().await;
    for (service, unusable) in [("all", &b""[..]), ("bot", b"\n"), ("all", b"\xe9 0123456789abcdef0123456789abcdef")] {
        fs::write(&file, unusable).unwrap();
        let mut serve = ddz(&["serve", service, "--listen", "127.0.0.1:0", "--internal-listen", "127.0.0.1:0"]);
        let error = error_of(serve.arg("--data-dir").arg(data_dir.path())).await;
        assert!(error.contains("/secret"), "{error}");
    }
}

#[tokio::test]
async fn scores_and_tokens_outlive_every_kind_of_stop_in_a_long_odd_and_closed_folder() {
    let home = TempDir::new().unwrap();
    fs::set_permissions(home.path(), fs::Permissions::from_mode(0o700)).unwrap();
    let data_dir = home.path().join(format!("斗地主, 'a' \"b\" $c %2F {}", "x".repeat(120)));
    let mut node = Node::new(DDZ, ["--data-dir", data_dir.to_str().unwrap()]);
    node.start().await;
    assert!(node.logs().contains(&format!("In a browser    {}", node.url())));
    let mut socket = Socket::open(&node, "").await;
    let token = socket.join_bots().await["token"].as_str().unwrap().to_owned();
    socket.finish_game().await;
    ana_is_on_the_leaderboard(&node).await;

    let second = error_of(ddz(&["serve", "--listen", "127.0.0.1:0", "--data-dir"]).arg(&data_dir)).await;
    assert!(second.contains("in use by another ddz"), "{second}");

    // Postgres dies, and ddz starts it again.
    let first = postgres_pid(&data_dir).unwrap();
    kill(first, Signal::SIGKILL).unwrap();
    eventually("Postgres is back", async || postgres_pid(&data_dir).filter(|&pid| pid != first)).await;
    ana_is_on_the_leaderboard(&node).await;

    // ddz dies, and Postgres follows it.
    node.kill();
    eventually("Postgres has stopped", async || postgres_pid(&data_dir).is_none().then_some(())).await;
    node.start().await;

    // Both die at once.
    node.freeze();
    kill(postgres_pid(&data_dir).unwrap(), Signal::SIGKILL).unwrap();
    node.restart().await;
    ana_is_on_the_leaderboard(&node).await;
    let header = format!("authorization: Bearer {token}");
    let (_, renewed) = post(&node, "doudizhu.v1.AccountService/RenewToken", "{}", &[&header]).await;
    assert_eq!(renewed["player"]["name"], "ana");

    assert!(node.terminate().await.success());
    assert_eq!(postgres_pid(&data_dir), None);
    assert_eq!(data_dir.join("secret").metadata().unwrap().permissions().mode() & 0o077, 0);
}

#[tokio::test]
async fn an_ordinary_user_gets_one_in_the_default_folder() {
    let home = TempDir::new().unwrap();
    // The build folder may be closed to that user.
    let program = home.path().join("ddz");
    assert!(std::process::Command::new("cp").arg(DDZ).arg(&program).status().unwrap().success());
    let mut node = Node::new(program, ["leaderboard"]);
    node.set_env("HOME", home.path().display());
    if Uid::effective().is_root() {
        let nobody = User::from_name("nobody").unwrap().unwrap().uid.as_raw();
        chown(home.path(), Some(nobody), None).unwrap();
        node.set_user(nobody);
    }
    node.start().await;
    assert_eq!(post(&node, "doudizhu.v1.LeaderboardService/GetLeaderboard", "{}", &[]).await.0, 200);
    assert!(node.terminate().await.success());
    let folder = if cfg!(target_os = "macos") { "Library/Application Support/ddz" } else { ".local/share/ddz" };
    assert!(home.path().join(folder).join("postgres/PG_VERSION").exists());
}

#[tokio::test]
async fn a_missing_postgres_is_named_with_the_way_to_get_it() {
    let folder = TempDir::new().unwrap();
    let serve = || {
        let mut command = ddz(&["serve", "--listen", "127.0.0.1:0"]);
        command.env("DDZ_DATA_DIR", folder.path());
        command
    };
    let error = error_of(serve().env("DDZ_POSTGRES_BIN", folder.path())).await;
    assert!(error.contains("install postgresql") && error.contains("DATABASE_URL"), "{error}");

    fs::create_dir(folder.path().join("postgres")).unwrap();
    fs::write(folder.path().join("postgres/PG_VERSION"), "99\n").unwrap();
    assert!(error_of(&mut serve()).await.contains("made by Postgres 99"));
}
