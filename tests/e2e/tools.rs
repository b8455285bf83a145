//! `ddz load` and `ddz replay`.

use std::process::Output;

use ddz_harness::{Layout, Port, Service, eventually};
use ddz_proto::v1::leaderboard_service_client::LeaderboardServiceClient;
use ddz_proto::v1::{GetLeaderboardRequest, ListPlayerGamesRequest};
use serde_json::Value;
use tokio::process::Command;

use crate::{DDZ, cluster};

async fn ddz(server: &str, args: &[&str]) -> Output {
    Command::new(DDZ)
        .env("LC_ALL", "C")
        .args(args)
        .args(["--server", server])
        .kill_on_drop(true)
        .output()
        .await
        .unwrap()
}

fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn complaint(output: Output) -> String {
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn report(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[tokio::test]
async fn load_plays_real_games_that_replay_shows_saves_and_verifies() {
    let cluster = cluster().start().await;
    let url = cluster.node(Service::Match).url();
    let load =
        ["load", "--tables", "4", "--think-ms", "250", "--seconds", "2", "--players-per-connection", "2", "--json"];
    let output = ddz(&url, &load).await;
    let report = report(&output);
    assert_eq!([&report["moves"], &report["errors"], &report["missed"], &report["connections"]], [32, 0, 0, 6]);
    assert!(output.status.success() && report["latency_ms"]["p50"].as_f64().unwrap() > 0.0);

    let mut boards = LeaderboardServiceClient::new(cluster.channel(Service::Leaderboard));
    let player = eventually("a game is on the leaderboard", async || {
        boards.get_leaderboard(GetLeaderboardRequest::default()).await.unwrap().into_inner().entries.pop()?.player
    });
    let history = ListPlayerGamesRequest { player_id: player.await.id, ..Default::default() };
    let game = boards.list_player_games(history).await.unwrap().into_inner().games.remove(0);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let file = path.to_str().unwrap();
    assert!(printed(ddz(&url, &["replay", &game.game_id, "--save", file, "--verify"]).await).contains("Verified."));
    let reviewed = printed(ddz(&cluster.node(Service::Bot).url(), &["replay", file]).await);
    assert!(reviewed.contains("is landlord and takes") && reviewed.contains("EXPERT differs on"), "{reviewed}");

    let unused = Port::reserve();
    let nowhere = unused.address().to_string();
    assert!(printed(ddz(&nowhere, &["replay", file]).await).contains("No review by EXPERT: cannot reach"));
    assert!(complaint(ddz(&nowhere, &["load"]).await).contains("cannot reach"));
    let unknown = uuid::Uuid::now_v7().to_string();
    assert!(complaint(ddz(&url, &["replay", &unknown]).await).contains("no finished game"));

    // A link names its server, which counts for more than DDZ_SERVER and for less than --server.
    let id = &game.game_id;
    let pasted = format!("看这局：{url}/?from=chat#/replay/{id}。");
    let mut in_chinese = Command::new(DDZ);
    in_chinese.args(["replay", &pasted]).env("DDZ_SERVER", &nowhere).env("LC_ALL", "zh_CN.UTF-8");
    let told = printed(in_chinese.output().await.unwrap());
    assert!(told.contains(id) && told.contains("成为地主"), "{told}");
    assert!(complaint(ddz(&nowhere, &["replay", &pasted]).await).contains("cannot reach"));
    assert!(complaint(ddz(&url, &["replay", &unknown, "--lang", "zh"]).await).contains("无法获取对局"));
    assert!(printed(ddz(&url, &["replay", &format!("“{id}”\u{200b}"), "--verify"]).await).contains("Verified."));

    let mut record: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    record["result"]["scores"][0]["delta"] = (game.scores[0].delta + 1).into();
    std::fs::write(file, record.to_string()).unwrap();
    assert!(complaint(ddz(&nowhere, &["replay", file, "--verify"]).await).contains("seat 1's delta"));
}

#[tokio::test]
async fn load_counts_the_moves_that_a_stalled_server_held_back() {
    let cluster = cluster().layout(Layout::AllInOne).start().await;
    let (node, pool) = (cluster.node(Service::Match), cluster.postgres().pool());
    let url = node.url();
    let load = ddz(&url, &["load", "--tables", "1", "--think-ms", "100", "--seconds", "3", "--json"]);
    let stall = async {
        // Seating takes about a dozen events, and the first table has no head start.
        let playing = async || sqlx::query("SELECT 1 FROM match.tables WHERE version > 20").fetch_optional(&pool).await;
        eventually("the first moves are made", async || playing().await.unwrap()).await;
        node.freeze();
        // Past the end of the run and its grace. Leaving then needs the server again.
        tokio::time::sleep(std::time::Duration::from_secs(9)).await;
        node.thaw();
    };
    let (output, ()) = tokio::join!(load, stall);

    let report = report(&output);
    let count = |field: &str| report[field].as_u64().unwrap();
    assert!(count("missed") > 0 && count("moves") + count("missed") == 30, "{report}");
    assert!(report["latency_ms"]["max"].as_f64().unwrap() >= 5000.0, "{report}");
    assert!(complaint(output).contains("never made"));
}
