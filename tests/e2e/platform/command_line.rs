//! `--help`, `--version`, completions, and the list of settings in the docs.

use super::support::{ddz, output};

async fn stdout(args: &[&str]) -> String {
    let output = output(ddz(args).env("DDZ_SECRET", "hunter2").env("DATABASE_URL", "postgres://ddz:hunter2@db")).await;
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[tokio::test]
async fn help_version_and_completions_work_and_show_no_secret() {
    assert_eq!(stdout(&["--version"]).await, format!("ddz {}\n", env!("CARGO_PKG_VERSION")));
    assert!(stdout(&["--help"]).await.contains("serve"));
    let help = stdout(&["serve", "--help"]).await;
    assert!(help.contains("DDZ_SECRET") && !help.contains("hunter2"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(stdout(&["completions", shell]).await.contains("database-url"), "{shell}");
    }
}

#[tokio::test]
async fn names_cannot_be_allowed_to_outgrow_the_leaderboard() {
    let refused = output(&mut ddz(&["serve", "--max-name-length", "61"])).await;
    assert!(!refused.status.success() && String::from_utf8(refused.stderr).unwrap().contains("1..=60"));
}
