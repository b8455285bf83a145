//! Each call with no token, a forged one, an expired one, another player's and a spectator's.

use ddz_harness::Service;

use super::client::*;
use crate::cluster;

/// The reasons of the calls that need a seat at the table.
async fn seated_calls(player: &Player, table_id: &str) -> [String; 8] {
    let (mut matches, id) = (player.matches(), || table_id.to_owned());
    let Ask::Act(action) = bid(3) else { unreachable!() };
    [
        reason(matches.act(v1::ActRequest { table_id: id(), action: Some(action), turn: 0 }).await),
        reason(matches.get_hint(v1::GetHintRequest { table_id: id() }).await),
        reason(matches.chat(v1::ChatRequest { table_id: id(), text: "hi".into() }).await),
        reason(
            matches
                .set_ready(v1::SetReadyRequest {
                    table_id: id(),
                    ready: true,
                    entropy: String::new(),
                    ..Default::default()
                })
                .await,
        ),
        reason(matches.set_trustee(v1::SetTrusteeRequest { table_id: id(), trustee: true }).await),
        reason(matches.add_bot(v1::AddBotRequest { table_id: id() }).await),
        reason(matches.remove_bot(v1::RemoveBotRequest { table_id: id(), seat: 0 }).await),
        reason(matches.leave_table(v1::LeaveTableRequest { table_id: id() }).await),
    ]
}

/// The reasons of the calls that need to be let in to the table.
async fn visiting_calls(player: &Player, table_id: &str) -> [String; 3] {
    let join = v1::JoinTableRequest { table_id: table_id.into(), code: String::new(), ..Default::default() };
    [
        reason(player.look(table_id).await),
        reason(player.watch(table_id, 0).await),
        reason(player.matches().join_table(join).await),
    ]
}

/// The reasons of the other calls that need a token, and of a `join` that carries it.
async fn signed_calls(player: &Player) -> [String; 7] {
    let register = v1::RegisterRequest { name: "mallory".into(), password: "long enough".into() };
    let mut stream = Player { token: String::new(), ..player.clone() }.connect().await;
    [
        reason(player.matches().create_table(table(0, brisk())).await),
        reason(player.matches().quick_match(v1::QuickMatchRequest::default()).await),
        reason(player.matches().cancel_quick_match(v1::CancelQuickMatchRequest {}).await),
        reason(player.matches().find_table(v1::FindTableRequest {}).await),
        reason(player.accounts().register(register).await),
        reason(player.accounts().renew_token(v1::RenewTokenRequest {}).await),
        stream.join(Join { token: player.token.clone(), ..create(0, brisk()) }).await.unwrap_err(),
    ]
}

#[tokio::test]
async fn nobody_gets_in_where_they_do_not_belong() {
    let mut cluster = cluster().replicas(2).prepare();
    cluster.replica_mut(1).set_env("DDZ_TOKEN_LIFETIME", "0s");
    cluster.start_all().await;
    let private = Trio::playing(&cluster, brisk()).await;
    let mut public = Trio::seated(&cluster, v1::CreateTableRequest { public: true, ..table(0, brisk()) }).await;
    public.ready().await;
    let before = (
        private.players[0].look(&private.table_id).await.unwrap(),
        public.players[0].look(&public.table_id).await.unwrap(),
    );

    let nobody = Player::nobody(&cluster);
    let guest = v1::CreateGuestRequest { name: "late".into() };
    let expired =
        nobody.via(cluster.replica(1).channel()).accounts().create_guest(guest).await.unwrap().into_inner().token;
    // A seated player's claims under another's signature.
    let forged = format!("{}{}", &private.players[0].token[..35], &public.players[0].token[35..]);

    // At the tables' owner, and through another replica.
    for channel in [cluster.channel(Service::Match), cluster.replica(1).channel()] {
        for (token, expected) in [("", "NO_TOKEN"), (&forged, "BAD_TOKEN"), (&expired, "TOKEN_EXPIRED")] {
            let intruder = Player { token: token.into(), ..nobody.via(channel.clone()) };
            assert_eq!(seated_calls(&intruder, &public.table_id).await, [expected; 8]);
            assert_eq!(visiting_calls(&intruder, &public.table_id).await, [expected; 3]);
            assert_eq!(signed_calls(&intruder).await, [expected; 7]);
            if !token.is_empty() {
                assert_eq!(reason(intruder.matches().play(tokio_stream::empty()).await), expected);
            }
        }

        let stranger = public.players[0].via(channel.clone());
        assert_eq!(seated_calls(&stranger, &private.table_id).await, ["PRIVATE_TABLE"; 8]);
        assert_eq!(visiting_calls(&stranger, &private.table_id).await, ["PRIVATE_TABLE"; 3]);
        let wrong_code =
            v1::GetTableRequest { table_id: private.table_id.clone(), code: public.streams[0].joined.code.clone() };
        assert_eq!(reason(stranger.matches().get_table(wrong_code).await), "TABLE_NOT_FOUND");

        let spectator = private.players[0].via(channel);
        assert_eq!(seated_calls(&spectator, &public.table_id).await, ["NOT_AT_TABLE"; 8]);
        assert_eq!(spectator.look(&public.table_id).await.unwrap().view.unwrap().hand, "");
        let mut stream = spectator.join(Join { watch: true, ..to(Target::TableId(public.table_id.clone())) }).await;
        for request in [bid(3), Ask::Chat("psst".into()), Ask::Trustee(true), Ask::Hint(Default::default())] {
            assert_eq!(stream.ask(request).await, refused("NOT_AT_TABLE"));
        }
    }
    assert_eq!(reason(nobody.game(&public.table_id).await), "GAME_NOT_FOUND");
    assert_eq!(
        before,
        (
            private.players[0].look(&private.table_id).await.unwrap(),
            public.players[0].look(&public.table_id).await.unwrap()
        )
    );
}
