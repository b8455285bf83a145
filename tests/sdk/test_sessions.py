"""The rules of docs/clients.md on resuming and retrying, as each SDK keeps them."""

import re
import time

import pytest

from driver import Refused
from support import bearer, call, new_token, post, wait_for

LANGUAGES = ["python", "typescript", "csharp"]


def is_seated(server, token):
    return post(f"{server.url}/doudizhu.v1.MatchService/FindTable", headers=bearer(token))[0] == 200


def finish_by_trustee(player):
    player.behind_its_back("SetTrustee", tableId=player.table()["table"]["tableId"], trustee=True)
    wait_for("the game ends", lambda: player.table()["table"].get("gamesPlayed"))


def test_an_act_whose_reply_was_lost_happens_once(player):
    seat = player.sit_with_bots()["seat"]
    player.do("ready")
    turn = player.until("yourTurn")
    assert player.do("view")["hand"] == turn["hand"]

    player.network.lose_the_reply(lambda: player.table()["view"].get("turn") != str(turn["seq"]))
    player.do("play")
    before = len(player.seen("acted"))
    assert player.until("yourTurn")["seq"] > turn["seq"]
    assert player.seen("interrupted")
    assert [acted["seat"] for acted in player.seen("acted")[before:]].count(seat) == 1
    assert player.event_seqs() == list(range(1, player.updates[-1]["seq"] + 1))


def test_chat_whose_reply_was_lost_is_not_sent_again(player):
    seq = player.join(create={})["seq"]
    player.network.lose_the_reply(lambda: player.table()["seq"] != seq)
    text = '好牌 "\\ 🃏'
    with pytest.raises(Refused, match="may have taken effect"):
        player.do("request", {"chat": text})
    player.do("request", {"chat": "last"})
    assert [player.until("chatted")["text"] for _ in range(2)] == [text, "last"]


def test_a_ready_whose_reply_was_lost_does_not_count_for_the_next_game(player):
    player.sit_with_bots()
    player.network.lose_the_reply(lambda: player.table()["table"]["phase"] != "PHASE_WAITING", stay_down=True)
    player.start("ready")
    wait_for("the reply is lost", lambda: not player.network.is_up)
    finish_by_trustee(player)
    player.network.is_up = True
    with pytest.raises(Refused, match="CANCELLED"):
        player.answer()

    assert len(max(player.until("settled")["reveal"]["entropy"])) >= 24
    assert not player.updates[-1]["live"]
    assert not player.seen("yourTurn")
    assert player.table()["table"]["phase"] == "PHASE_WAITING"


def test_a_table_whose_making_went_unanswered_is_found(player, server):
    player.network.lose_the_reply(lambda: is_seated(server, player.token))
    assert player.join(create={})["tableId"] == player.behind_its_back("FindTable")["tableId"]
    assert "ALREADY_SEATED" in player.seen("interrupted")


def test_a_seat_elsewhere_is_reported_and_only_its_open_turn_is_offered(player):
    made = player.behind_its_back("CreateTable", bots=2, options={"botDelayMs": 0})
    table = {"tableId": made["tableId"]}
    first = wait_for("a turn", lambda: player.behind_its_back("GetHint", **table))
    player.behind_its_back("Act", **table, action=first["actions"][0])
    second = wait_for("another turn", lambda: player.behind_its_back("GetHint", **table))

    with pytest.raises(Refused, match="ALREADY_SEATED") as refusal:
        player.join(create={})
    assert refusal.value.metadata["table_id"] == made["tableId"]
    player.join()
    assert player.until("yourTurn")["seq"] == int(second["turn"])
    with pytest.raises(Refused, match="BAD_CARDS"):
        player.do("request", {"act": {"play": "nonsense"}, "turn": second["turn"]})
    player.do("play")
    with pytest.raises(Refused, match="STALE_TURN"):
        player.do("play")


def test_a_request_that_is_too_large_is_refused_and_the_session_goes_on(player):
    player.join(create={})
    with pytest.raises(Refused, match="LIMIT_REACHED.*65536"):
        player.do("request", {"act": {"play": "3" * 70_000}, "turn": 1})
    player.do("request", {"chat": "back"})
    assert player.until("chatted")["text"] == "back"


def test_rules_version_is_the_callers_to_state_and_holds_for_a_resume(player, server):
    table = {"bots": 2, "options": {"variant": "VARIANT_FOUR_PLAYER", "botDelayMs": 0}}
    host = new_token(server.address)
    made = call(server.address, "MatchService/CreateTable", table, host)
    with pytest.raises(Refused, match="CLIENT_TOO_OLD"):
        player.join(code=made["code"], watch=True)
    joined = player.join(code=made["code"], watch=True, rulesVersion=2)
    assert joined["table"]["rulesVersion"] == 2
    player.network.cut()
    player.until("joined")


def test_a_wild_game_is_played_to_its_end(player):
    player.join(create={"bots": 2, "options": {"variant": "VARIANT_TWO_WILD", "botDelayMs": 0}}, rulesVersion=2)
    while player.until("yourTurn", "settled") and not player.seen("settled"):
        player.do("play")
    assert player.seen("wildsDrawn")[-1]["wilds"] == player.seen("settled")[0]["wilds"]


def test_a_silent_server_is_noticed_and_a_spectator_resumes(start_driver, language, server):
    host = new_token(server.address)
    made = call(server.address, "MatchService/CreateTable", {}, host)
    spectator = start_driver(language, server, reply_timeout=1)
    spectator.join(code=made["code"], watch=True)
    spectator.until("seated")
    spectator.network.go_silent()
    call(server.address, "MatchService/Chat", {"tableId": made["tableId"], "text": "still there?"}, host)
    assert spectator.until("chatted")["text"] == "still there?"
    assert "seat" not in spectator.seen("joined")[1]

    call(server.address, "MatchService/LeaveTable", {"tableId": made["tableId"]}, host)
    assert spectator.until("ended") == "tableClosed"


def test_a_player_who_is_removed_does_not_take_the_seat_again(player, server):
    host = new_token(server.address)
    made = call(server.address, "MatchService/CreateTable", {}, host)

    def remove(joined):
        call(server.address, "MatchService/RemovePlayer", {"tableId": made["tableId"], "seat": joined["seat"]}, host)

    remove(player.join(code=made["code"]))
    assert player.until("ended") == "removed"

    joined = player.join(code=made["code"])
    player.network.go_down()
    remove(joined)
    player.network.is_up = True
    with pytest.raises(Refused, match="NOT_AT_TABLE"):
        player.until("ended")


def test_leaving_works_in_the_queue_and_when_the_reply_is_lost(player, server):
    player.do("join", {"quickMatch": {}})
    player.do("leave")
    assert player.until("ended") == "left"

    player.join(create={})
    player.network.lose_the_reply(lambda: not is_seated(server, player.token))
    player.do("leave")
    assert player.until("ended") == "left"
    assert not is_seated(server, player.token)


def test_calls_are_typed_and_only_safe_ones_are_retried(player, server):
    request = {"hand": "3345567", "toBeat": "44"}
    assert player.do("RulesService/ListPlays", request)["plays"] == ["55"]
    with pytest.raises(Refused, match="BAD_OPTION") as refusal:
        player.do("MatchService/CreateTable", {"options": {"bidding": "BIDDING_ROB", "stake": 0}})
    assert (refusal.value.code, refusal.value.metadata["field"]) == (3, "stake")
    assert re.search("[一-龥]", str(refusal.value))

    player.network.lose_the_reply(lambda: is_seated(server, player.token))
    with pytest.raises(Refused, match="UNREACHABLE"):
        player.do("MatchService/CreateTable")
    player.network.lose_the_reply(lambda: True)
    assert player.do("MatchService/FindTable") == player.behind_its_back("FindTable")

    registered = player.do("AccountService/Register", {"name": player.token[-12:], "password": "long enough"})
    assert player.do("token") == registered["token"]


def test_a_session_outlives_its_first_token(start_driver, start_server):
    server = start_server("--token-lifetime", "10s")
    players = [start_driver(language, server) for language in LANGUAGES]
    for player in players:
        player.join(create={})
    while not all("TOKEN_EXPIRED" in player.seen("interrupted") for player in players):
        assert len(players[0].seen("chatted")) < 20
        time.sleep(1)
        for player in players:
            player.do("request", {"chat": (text := str(time.time()))})
            assert player.until("chatted")["text"] == text
    assert all(player.do("token") != player.token for player in players)


def test_a_turn_is_offered_again_after_a_backup_is_restored(start_driver, start_server):
    server = start_server()
    players, turns = [start_driver(language, server) for language in LANGUAGES], []
    for player in players:
        player.sit_with_bots()
        player.do("ready")
        turns.append(player.until("yourTurn"))
    server.back_up()
    for player in players:
        finish_by_trustee(player)
        player.until("settled")
    server.restore()
    for player, turn in zip(players, turns, strict=True):
        player.until("snapshot")
        again = player.until("yourTurn")
        assert [again.get(name) or 0 for name in ("seq", "hand", "phase", "highestBid")] == [
            turn.get(name) or 0 for name in ("seq", "hand", "phase", "highestBid")
        ]
        player.do("play")
