//! A session that is handed its responses, for what a real server cannot be made to do on cue.

use std::time::SystemTime;

use tonic::transport::Endpoint;

use super::*;

const HOUR: Duration = Duration::from_secs(3600);

/// It is never polled, so it connects to nothing.
fn session() -> Session {
    let connect = || Endpoint::from_static("http://127.0.0.1:1").connect_lazy();
    Session::new(connect, Join::default(), Language::English, Timing::default())
}

fn hear(session: &mut Session, request_id: &str, response: Response) {
    session.on_response(v1::PlayResponse { request_id: request_id.to_owned(), response: Some(response) });
}

fn rejoin(session: &mut Session, joined: v1::Joined) {
    session.open(session.join.clone());
    hear(session, JOIN_ID, Response::Joined(Box::new(v1::Joined { seat: 1, ..joined })));
}

fn at(seq: i64, commitment: &str) -> v1::Joined {
    v1::Joined { seq, commitment: commitment.to_owned(), ..Default::default() }
}

#[tokio::test]
async fn a_request_is_sent_again_only_while_that_is_harmless() {
    let kept_after = |joined| {
        let mut session = session();
        rejoin(&mut session, at(20, "a"));
        session.resume_after(20);
        let act = || request(Request::Act(v1::Action::default()));
        let requests = [
            ("act", PlayRequest { turn: 20, ..act() }),
            ("blind act", act()),
            ("ready", request(Request::Ready(true))),
            ("chat", request(Request::Chat("hi".into()))),
            ("removal", request(Request::RemovePlayer(Default::default()))),
        ];
        requests.into_iter().for_each(|(id, sent)| session.send(PlayRequest { request_id: id.into(), ..sent }));
        assert_eq!(session.disconnect().len(), 3);
        rejoin(&mut session, joined);
        session.unanswered.into_iter().map(|(_, sent)| sent.request_id).collect::<Vec<_>>()
    };
    assert_eq!(kept_after(at(21, "a")), ["act", "ready"]);
    assert_eq!(kept_after(at(90, "b")), ["act"], "a game has ended");
    assert_eq!(kept_after(at(10, "a")), ["ready"], "a backup was restored");
}

#[tokio::test]
async fn a_countdown_goes_by_the_servers_clock() {
    let time = |ahead: Duration| prost_types::Timestamp::from(SystemTime::now() + ahead);
    let deadline = time(HOUR + Duration::from_secs(120));
    let has_left = |session: &Session, seconds: u32| seconds.abs_diff(session.clock().seconds_until(deadline)) < 20;
    let turn = v1::TurnStarted { deadline: Some(deadline), seconds: 200, ..Default::default() };
    let turn_started = || Response::Event(v1::Event { seq: 1, kind: Some(Kind::TurnStarted(turn.clone())) });

    let mut current = session();
    rejoin(&mut current, v1::Joined { server_time: Some(time(HOUR)), ..Default::default() });
    hear(&mut current, "", turn_started());
    assert!(has_left(&current, 120), "an event that comes late adds no time");
    current.ping();
    hear(&mut current, PING_ID, Response::Pong(v1::Pong { server_time: Some(time(HOUR + Duration::from_secs(60))) }));
    assert!(has_left(&current, 60));

    let mut released = session();
    rejoin(&mut released, v1::Joined::default());
    hear(&mut released, "", turn_started());
    released.updates.clear();
    released.ping();
    hear(&mut released, PING_ID, Response::Refused(v1::Refusal::default()));
    assert!(has_left(&released, 200) && released.updates.is_empty() && !released.is_owed_reply());
}
