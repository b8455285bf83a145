//! The limits that the public port itself enforces.

use std::time::Duration;

use ddz_harness::{Node, PATIENCE, Service, eventually};
use ddz_proto::SmallCodec;
use ddz_proto::v1::{
    CheckPlayRequest, ListPlaysRequest, ListPlaysResponse, PlayRequest, play_request,
    rules_service_client::RulesServiceClient,
};
use futures_util::SinkExt;
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};
use tokio_tungstenite::tungstenite::Message;
use tonic::{client::Grpc, transport::Endpoint};
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

use super::support::{CHECK_PLAY, Socket, limit_of, open_play, post};
use crate::{DDZ, cluster};

const PAIR: &str = r#"{"cards": "33"}"#;

async fn rules(flags: &str) -> Node {
    let mut node = Node::new(DDZ, ["rules"].into_iter().chain(flags.split(' ')));
    node.start().await;
    node
}

fn check(cards: &str) -> CheckPlayRequest {
    CheckPlayRequest { cards: cards.into(), ..Default::default() }
}

/// Whether the server answers a request on `stream`.
async fn answers(stream: &mut TcpStream) -> bool {
    let _ = stream.write_all(b"GET /healthz HTTP/1.1\r\n\r\n").await;
    stream.read(&mut [0; 1024]).await.is_ok_and(|length| length > 0)
}

#[tokio::test]
async fn every_protocol_draws_on_one_allowance_and_a_forged_address_does_not_renew_it() {
    let node = rules("--requests-per-minute 2 --limit-loopback").await;
    let mut grpc = RulesServiceClient::new(node.channel());
    grpc.check_play(check("33")).await.unwrap();
    assert_eq!(post(&node, CHECK_PLAY, "not JSON", &[]).await.0, 400);

    assert_eq!(limit_of(&grpc.check_play(check("33")).await.unwrap_err()), "requests-per-minute");
    let (status, reply) = post(&node, CHECK_PLAY, PAIR, &["x-forwarded-for: 192.0.2.1"]).await;
    assert_eq!((status, &reply["details"][0]["debug"]["reason"]), (429, &json!("RATE_LIMITED")));
    assert_eq!(Socket::open(&node, "").await.closed().await.0, 4008);
    assert_eq!(node.metric(r#"ddz_limited_total{limit="requests-per-minute"}"#).await, 3.0);
}

#[tokio::test]
async fn loopback_is_exempt_but_the_clients_of_a_trusted_proxy_are_not() {
    let node = rules("--requests-per-minute 1 --trusted-proxies 127.0.0.1").await;
    let mut statuses = Vec::new();
    for client in ["127.0.0.1", "127.0.0.1", "192.0.2.1", "127.0.0.1, 192.0.2.1", "192.0.2.2"] {
        statuses.push(post(&node, CHECK_PLAY, PAIR, &[&format!("x-forwarded-for: {client}")]).await.0);
    }
    assert_eq!(statuses, [200, 200, 200, 429, 200]);
}

#[tokio::test]
async fn a_large_message_is_refused_by_name_in_every_protocol() {
    let cluster = cluster().args(["--max-message-bytes", "1000"]).start().await;
    let large = "3".repeat(1001);
    let refused = RulesServiceClient::new(cluster.channel(Service::Rules)).check_play(check(&large)).await;
    assert_eq!(limit_of(&refused.unwrap_err()), "max-message-bytes");

    let (_, reply) = post(cluster.node(Service::Rules), CHECK_PLAY, &json!({"cards": large}).to_string(), &[]).await;
    assert_eq!(reply["details"][0]["debug"]["metadata"]["limit"], "max-message-bytes");

    let chat = PlayRequest { request: Some(play_request::Request::Chat(large.clone())), ..Default::default() };
    let streamed = async { open_play(cluster.channel(Service::Match), chat).await?.message().await }.await;
    assert_eq!(limit_of(&streamed.unwrap_err()), "max-message-bytes");

    let mut socket = Socket::open(cluster.node(Service::Match), "").await;
    socket.0.send(Message::text(large)).await.unwrap();
    let (code, reason) = socket.closed().await;
    assert!(code == 4008 && reason.contains("max-message-bytes"), "{code} {reason}");
}

#[tokio::test]
async fn a_json_call_counts_before_its_body_has_come() {
    let node = rules("--requests-per-minute 1 --limit-loopback").await;
    assert_eq!(post(&node, CHECK_PLAY, PAIR, &[]).await.0, 200);
    let mut stream = TcpStream::connect(node.address()).await.unwrap();
    let unfinished =
        format!("POST /{CHECK_PLAY} HTTP/1.1\r\ncontent-type: application/json\r\ncontent-length: 9\r\n\r\n");
    stream.write_all(unfinished.as_bytes()).await.unwrap();
    let mut status = [0; 12];
    timeout(PATIENCE, stream.read_exact(&mut status)).await.unwrap().unwrap();
    assert_eq!(&status, b"HTTP/1.1 429");
}

#[tokio::test]
async fn large_replies_are_refused_while_too_many_wait_unread() {
    let node = rules("--unread-bytes-per-address 1000 --limit-loopback").await;
    let whole_deck = ListPlaysRequest { hand: "3456789TJQKA2".repeat(4) + "BR", ..Default::default() };
    let stalled = Endpoint::new(node.url()).unwrap().initial_stream_window_size(1).connect().await.unwrap();
    let mut stalled = Grpc::new(stalled);
    stalled.ready().await.unwrap();
    let path = "/doudizhu.v1.RulesService/ListPlays".try_into().unwrap();
    let codec = SmallCodec::<_, ListPlaysResponse>::default();
    let unread = stalled.server_streaming(tonic::Request::new(whole_deck.clone()), path, codec).await.unwrap();

    let list = async || RulesServiceClient::new(node.channel()).list_plays(whole_deck.clone()).await;
    let refused = eventually("a large reply is refused", async || list().await.err()).await;
    assert_eq!(limit_of(&refused), "unread-bytes-per-address");
    RulesServiceClient::new(node.channel()).check_play(check("33")).await.unwrap();
    drop(unread);
    eventually("large replies come again", async || list().await.ok()).await;
}

#[tokio::test]
async fn an_address_gets_only_so_many_connections_at_a_time() {
    let node = rules("--connections-per-address 2 --limit-loopback").await;
    let connect = async || TcpStream::connect(node.address()).await.unwrap();
    let (mut first, mut second) = (connect().await, connect().await);
    assert!(answers(&mut first).await && answers(&mut second).await);
    assert!(!answers(&mut connect().await).await);
    assert_eq!(node.metric("ddz_connections").await, 2.0);
    drop(first);
    eventually("there is room again", async || answers(&mut connect().await).await.then_some(())).await;
}

#[tokio::test]
async fn a_call_past_the_stream_limit_waits_for_another_to_end() {
    let node = rules("--streams-per-connection 1").await;
    let mut health = HealthClient::new(node.channel());
    let open = health.watch(HealthCheckRequest::default()).await.unwrap();
    let mut waiting = std::pin::pin!(health.check(HealthCheckRequest::default()));
    assert!(timeout(Duration::from_millis(300), &mut waiting).await.is_err());
    drop(open);
    waiting.await.unwrap();
}

#[tokio::test]
async fn idle_connections_are_closed_and_quiet_streams_are_not() {
    let cluster = cluster().args(["--idle-timeout", "2s"]).start().await;
    let node = cluster.node(Service::Match);
    let mut seated = Socket::open(node, "").await;
    seated.join_bots().await;
    let mut watch = HealthClient::new(node.channel()).watch(HealthCheckRequest::default()).await.unwrap().into_inner();
    watch.message().await.unwrap();

    let mut mute = Socket::open(node, "").await;
    let hung_up = ["", "GET / HT", "GET /healthz HTTP/1.1\r\n\r\n"].map(async |sent| {
        let mut stream = TcpStream::connect(node.address()).await.unwrap();
        stream.write_all(sent.as_bytes()).await.unwrap();
        timeout(PATIENCE, stream.read_to_end(&mut Vec::new())).await.expect("the server hangs up").ok();
    });
    futures_util::future::join_all(hung_up).await;
    assert_eq!(mute.closed().await.0, 4004);

    seated.finish_game().await;
    node.begin_terminating();
    assert!(watch.message().await.unwrap().is_some(), "the stream lived to hear of the change");
}
