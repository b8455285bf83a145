//! The lobby, codes, readiness, bots, chat and spectators.

use super::client::*;
use crate::cluster;

#[tokio::test]
async fn friends_join_by_code_in_any_case_and_start_when_all_are_ready() {
    let cluster = cluster().start().await;
    let (ana, bo, cy) = (
        Player::guest(&cluster, "ana").await,
        Player::guest(&cluster, "bo").await,
        Player::guest(&cluster, "cy").await,
    );
    let made = ana.matches().create_table(table(1, brisk())).await.unwrap().into_inner();
    let by_code = |code: &str| v1::JoinTableRequest { code: code.into(), ..Default::default() };
    let spoken = format!(" {} {}", &made.code[..3], &made.code[3..]).to_lowercase();
    for _ in 0..2 {
        assert_eq!(bo.matches().join_table(by_code(&spoken)).await.unwrap().into_inner().seat, 3);
    }
    assert_eq!(reason(cy.matches().join_table(by_code(&made.code)).await), "TABLE_FULL");
    assert_eq!(reason(cy.matches().join_table(by_code("nonsense\0")).await), "TABLE_NOT_FOUND");

    let other = cy.matches().create_table(table(0, brisk())).await.unwrap().into_inner();
    assert_eq!(reason(bo.matches().create_table(table(0, brisk())).await), "ALREADY_SEATED");
    let mut stream = bo.connect().await;
    stream.send(Ask::Join(Box::new(to(Target::Code(other.code)))));
    assert_eq!(stream.reply().await.unwrap_err().metadata["table_id"], made.table_id);
    assert_eq!(cy.look(&other.table_id).await.unwrap().table.unwrap().seats.len(), 1);

    let steps = [
        (&ana, true, v1::Phase::Waiting),
        (&ana, false, v1::Phase::Waiting),
        (&bo, true, v1::Phase::Waiting),
        (&ana, true, v1::Phase::Bidding),
    ];
    for (player, ready, phase) in steps {
        let request = v1::SetReadyRequest { table_id: made.table_id.clone(), ready, ..Default::default() };
        player.matches().set_ready(request).await.unwrap();
        assert_eq!(ana.look(&made.table_id).await.unwrap().table.unwrap().phase(), phase);
    }
}

#[tokio::test]
async fn the_lobby_pages_through_public_tables_only() {
    let cluster = cluster().start().await;
    let mut public = Vec::new();
    for number in 0..7 {
        let request =
            v1::CreateTableRequest { public: number != 3, wait_for_ready: true, ..table(number % 3, brisk()) };
        let made = Player::guest(&cluster, "host").await.matches().create_table(request).await.unwrap().into_inner();
        public.extend(request.public.then_some((made.table_id, request.bots < 2)));
    }
    public.reverse();
    for with_free_seat in [false, true] {
        let mut request = v1::ListTablesRequest { page_size: 2, with_free_seat, ..Default::default() };
        let mut listed = Vec::new();
        loop {
            let page = Player::nobody(&cluster).matches().list_tables(request.clone()).await.unwrap().into_inner();
            listed.extend(page.tables.into_iter().map(|table| table.table_id));
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                break;
            }
        }
        let expected = public.iter().filter(|(_, free)| *free || !with_free_seat);
        assert_eq!(listed, expected.map(|(id, _)| id.clone()).collect::<Vec<_>>());
    }
    let newcomer = Player::guest(&cluster, "bo").await.join(to(Target::TableId(public[0].0.clone()))).await;
    assert_eq!(newcomer.joined.seat, 2);
}

#[tokio::test]
async fn bots_come_and_go_and_the_last_to_leave_closes_the_table() {
    let cluster = cluster().start().await;
    let ana = Player::guest(&cluster, "ana").await;
    let mut stream = ana.join(create(0, brisk())).await;
    let table_id = stream.joined.table_id.clone();
    let remove = |seat| Ask::RemoveBot(v1::play_request::RemoveBot { seat });
    stream.ask(Ask::AddBot(Default::default())).await.unwrap();
    ana.matches().add_bot(v1::AddBotRequest { table_id: table_id.clone() }).await.unwrap();
    assert_eq!(stream.ask(Ask::AddBot(Default::default())).await, refused("TABLE_FULL"));
    assert_eq!(stream.ask(remove(1)).await, refused("BAD_REQUEST"));
    stream.ask(remove(2)).await.unwrap();
    ana.matches().remove_bot(v1::RemoveBotRequest { table_id: table_id.clone(), seat: 0 }).await.unwrap();
    assert_eq!(ana.look(&table_id).await.unwrap().table.unwrap().seats.len(), 1);

    stream.ask(leave()).await.unwrap();
    stream.until(found!(Kind::Left(left) if left.seat == 1 => ())).await;
    assert_eq!(reason(ana.look(&table_id).await), "TABLE_NOT_FOUND");
    stream.join(create(2, brisk())).await.unwrap();
    assert_eq!(stream.ask(remove(2)).await, refused("WRONG_PHASE"));
}

#[tokio::test]
async fn chat_reaches_everyone_before_and_during_a_game() {
    let cluster = cluster().start().await;
    let mut trio = Trio::seated(&cluster, table(0, brisk())).await;
    trio.streams[1].ask(Ask::Chat("<b>你好</b>'; --".into())).await.unwrap();
    trio.ready().await;
    let request = v1::ChatRequest { table_id: trio.table_id.clone(), text: "33344".into() };
    trio.players[2].matches().chat(request).await.unwrap();
    for line in ["".into(), "a\u{1b}[2J".into(), "x".repeat(201)] {
        assert_eq!(trio.streams[0].ask(Ask::Chat(line)).await, refused("BAD_REQUEST"));
    }
    for stream in &mut trio.streams {
        for (seat, text) in [(2, "<b>你好</b>'; --"), (3, "33344")] {
            assert_eq!(
                stream.until(found!(Kind::Chatted(line) => line)).await,
                v1::Chatted { seat, text: text.into(), muted: false }
            );
        }
    }
}

#[tokio::test]
async fn spectators_see_only_what_is_public_and_change_nothing() {
    let cluster = cluster().start().await;
    let mut trio = Trio::playing(&cluster, brisk()).await;
    let before = trio.players[0].look(&trio.table_id).await.unwrap();
    let watch = Join { watch: true, ..to(Target::Code(trio.streams[0].joined.code.clone())) };
    let mut passer_by = Player::guest(&cluster, "di").await.join(watch.clone()).await;
    passer_by.ask(leave()).await.unwrap();
    let mut spectator = Player::guest(&cluster, "ed").await.join(watch).await;
    assert_eq!(spectator.joined.seat, 0);
    assert_eq!(trio.players[0].look(&trio.table_id).await.unwrap(), before);

    assert_eq!(trio.play_out().await, spectator.settled().await);
    let mut public = trio.streams[0].events.clone();
    for event in &mut public {
        match event.kind.as_mut().unwrap() {
            Kind::Dealt(dealt) => dealt.hand.clear(),
            Kind::TurnStarted(turn) => turn.hand.clear(),
            _ => {}
        }
    }
    assert_eq!(spectator.events, public);
}
