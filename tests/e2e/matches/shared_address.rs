//! Many people behind one address, under the default limits.

use std::time::Instant;

use ddz_harness::{Cluster, Service};
use ddz_proto::v1::account_service_client::AccountServiceClient;
use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use tonic::{Code, Status};

use super::client::*;
use crate::cluster;

const PASSWORD: &str = "correct horse";

/// Signs in as a client of the trusted proxy, at 192.0.2.`host`.
async fn sign_in(cluster: &Cluster, host: usize, name: &str, password: &str) -> Result<(), Status> {
    let headers = Headers(vec![("x-forwarded-for", format!("192.0.2.{host}"))]);
    let mut accounts = AccountServiceClient::with_interceptor(cluster.channel(Service::Match), headers);
    accounts.sign_in(v1::SignInRequest { name: name.into(), password: password.into() }).await.map(drop)
}

async fn registered(cluster: &Cluster, name: &str) -> Player {
    let player = Player::guest(cluster, name).await;
    player.accounts().register(v1::RegisterRequest { name: name.into(), password: PASSWORD.into() }).await.unwrap();
    player
}

async fn look_up(player: &Player, code: &str) -> Result<(), Status> {
    player.matches().get_table(v1::GetTableRequest { code: code.into(), ..Default::default() }).await.map(drop)
}

/// How many of `tries` wrong guesses, sent 30 at a time, were answered. The others must meet a rate limit.
async fn answered(tries: usize, guess: impl AsyncFn(usize) -> Result<(), Status>) -> usize {
    let answers = stream::iter(0..tries).map(|number| guess(number)).buffer_unordered(30).collect::<Vec<_>>().await;
    let codes: Vec<_> = answers.into_iter().map(|answer| answer.unwrap_err().code()).collect();
    assert!(codes.iter().all(|code| matches!(code, Code::ResourceExhausted | Code::NotFound | Code::Unauthenticated)));
    codes.iter().filter(|&&code| code != Code::ResourceExhausted).count()
}

/// The count must be an allowance of `per_minute`, plus no more than has come back since `start`.
#[track_caller]
fn assert_allowance(count: usize, per_minute: usize, start: Instant) {
    let returned = (start.elapsed().as_secs_f64() / 60.0 * per_minute as f64) as usize;
    assert!((per_minute..=per_minute + returned).contains(&count), "{count} guesses were answered");
}

#[tokio::test]
async fn a_class_registers_mistypes_signs_in_and_reconnects() {
    let cluster = cluster().args(["--limit-loopback"]).start().await;
    let pupil = async |number: usize| {
        let name = format!("pupil {number}");
        let player = registered(&cluster, &name).await;
        let attempt = |password: &str| v1::SignInRequest { name: name.clone(), password: password.into() };
        assert_eq!(reason(player.accounts().sign_in(attempt("correct house")).await), "BAD_CREDENTIALS");
        player.accounts().sign_in(attempt(PASSWORD)).await.unwrap();
        let code = player.join(create(0, brisk())).await.joined.code;
        for _ in 0..4 {
            assert_eq!(reason(look_up(&player, "AAAAAA").await), "TABLE_NOT_FOUND");
            let target = Some(Target::Code(code.clone()));
            Player::nobody(&cluster).join(Join { token: player.token.clone(), target, ..Default::default() }).await;
        }
    };
    join_all((0..30).map(pupil)).await;
    for _ in 0..100 {
        Player::guest(&cluster, "from the next class").await;
    }
}

#[tokio::test]
async fn neither_a_spectator_nor_a_guesser_keeps_others_from_a_table() {
    let cluster = cluster().args(["--limit-loopback", "--codes-per-minute=2"]).start().await;
    let guest = async || Player::guest(&cluster, "guest").await;
    let code = guest().await.join(create(0, brisk())).await.joined.code;
    let (spectator, guesser) = (guest().await, guest().await);
    for _ in 0..70 {
        look_up(&spectator, &code).await.unwrap();
    }
    let start = Instant::now();
    let alone = answered(50, async |_| look_up(&guesser, "AAAAAA").await).await;
    assert_allowance(alone, 2, start);
    assert_eq!(reason(look_up(&guesser, &code).await), "RATE_LIMITED");

    let target = Some(Target::Code(code));
    Player::nobody(&cluster)
        .join(Join { guest_name: "new".into(), target: target.clone(), ..Default::default() })
        .await;
    spectator.join(Join { target, ..Default::default() }).await;

    let as_new_guests = answered(60, async |_| look_up(&guest().await, "AAAAAA").await).await;
    assert_allowance(alone + as_new_guests, 20, start);
}

#[tokio::test]
async fn the_password_guesser_is_slowed_and_the_owner_is_not() {
    let cluster = cluster().args(["--trusted-proxies=127.0.0.1"]).start().await;
    registered(&cluster, "ana").await;
    registered(&cluster, "bo").await;
    let guesses = async |host| answered(60, async |_| sign_in(&cluster, host, "ana", "correct house").await).await;
    let start = Instant::now();
    let first = guesses(1).await;
    assert_allowance(first, 20, start);
    sign_in(&cluster, 1, "bo", PASSWORD).await.unwrap();

    // Each further address adds only four.
    let later: usize = join_all((2..6).map(guesses)).await.into_iter().sum();
    assert_allowance(first + later, 20 + 4 * 4, start);

    assert_eq!(reason(sign_in(&cluster, 9, "ana", "a slip").await), "BAD_CREDENTIALS");
    sign_in(&cluster, 9, "ana", PASSWORD).await.unwrap();

    let start = Instant::now();
    let across_names = answered(400, async |number| sign_in(&cluster, 10, &format!("x{number}"), PASSWORD).await).await;
    assert_allowance(across_names, 200, start);
}
