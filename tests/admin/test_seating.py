"""SeatPlayers, as a studio's backend uses it."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from administered import QUICK, refusal
from support import run, wait_for


def results_of(replica, table):
    return [result for result in replica.results()[0] if result["tableId"] == table]


def test_seats_follow_the_list_and_the_games_start_and_end_by_themselves(pair):
    one, other = pair
    ana, bo, stranger = other.guest("ana"), other.guest("bo"), other.guest("cy")
    table = one.admin("SeatPlayers", player_ids=[bo.id, "", ana.id], options=QUICK, label="room 7 · 高级场")["tableId"]
    found = ana.call("FindTable")
    assert (found["tableId"], found["seat"]) == (table, 3)
    events = ana.watch(table)
    assert refusal(stranger.call, "JoinTable", code=found["code"]).reason == "TABLE_FULL"
    assert refusal(ana.call, "RemoveBot", table_id=table).reason == "CLOSED"
    for guest in (ana, bo):
        guest.call("SetTrustee", table_id=table, trustee=True)

    settled = events.until("settled")
    events.until("closed")
    assert [seat.get("playerId") for seat in settled["scores"]] == [bo.id, None, ana.id]
    expected = {"id": settled["gameId"], "settled": settled, "tableId": table, "label": "room 7 · 高级场"}
    assert results_of(other, table) == [expected]
    assert refusal(ana.call, "FindTable").reason == "NOT_SEATED"


def test_all_are_seated_or_none(replica):
    free, busy = replica.guest(), replica.guest()
    elsewhere = busy.call("CreateTable")["tableId"]
    refused = refusal(replica.seat, free, busy, idempotency_key="all or none")
    assert (refused.reason, refused.metadata) == ("ALREADY_SEATED", {"player_id": busy.id, "table_id": elsewhere})
    assert refusal(free.call, "FindTable").reason == "NOT_SEATED"

    busy.call("LeaveTable", table_id=elsewhere)
    assert replica.seat(free, busy, idempotency_key="all or none") == free.call("FindTable")["tableId"]


def test_repeats_give_one_table_on_any_replica_even_after_it_has_closed(pair):
    guest, before = pair[0].guest(), set(pair[0].live_tables())
    with ThreadPoolExecutor(8) as threads:
        (table,) = set(threads.map(lambda replica: replica.seat(guest, idempotency_key="order 1"), pair * 4))
    assert set(pair[0].live_tables()) - before == {table}
    assert refusal(pair[1].seat, guest, games=2, idempotency_key="order 1").reason == "IDEMPOTENCY_KEY_REUSED"

    pair[0].admin("CloseTable", table_id=table)
    assert pair[1].seat(guest, idempotency_key="order 1") == table
    assert refusal(guest.call, "FindTable").reason == "NOT_SEATED"


@pytest.mark.parametrize(
    ("change", "field"),
    [
        (lambda me: {"player_ids": [me, "bot"]}, "player_ids"),
        (lambda me: {"player_ids": [me, me, "bot"]}, "player_ids"),
        (lambda me: {"player_ids": [me, "robot", "bot"]}, "player_ids"),
        (lambda _: {"player_ids": ["bot"] * 3}, "player_ids"),
        (lambda _: {"games": -1}, "games"),
        (lambda _: {"games": 1001}, "games"),
        (lambda _: {"label": "字" * 86}, "label"),
        (lambda _: {"idempotency_key": "a\0"}, "idempotency_key"),
        (lambda _: {"max_losses": [1]}, "max_losses"),
        (lambda _: {"max_losses": [1, -2, 1]}, "max_losses"),
        (lambda _: {"max_losses": [0, 1, 1]}, "max_losses"),
        (lambda _: {"options": {"stake": 0}}, "stake"),
    ],
)
def test_a_bad_request_names_its_field_and_seats_nobody(replica, change, field):
    guest = replica.guest()
    refused = refusal(replica.seat, guest, **change(guest.id))
    assert (refused.code, refused.metadata["field"]) == ("invalid_argument", field)
    assert refusal(guest.call, "FindTable").reason == "NOT_SEATED"


def test_an_unknown_player_is_named(replica):
    nobody = str(uuid.uuid4())
    refused = refusal(replica.seat, player_ids=[replica.guest().id, nobody, "bot"])
    assert (refused.reason, refused.metadata["player_id"]) == ("PLAYER_NOT_FOUND", nobody)


def test_minus_one_sets_no_limit_on_losses(replica):
    table = replica.play(1, max_losses=[-1] * 3, options=QUICK | {"stake": 100})
    (result,) = wait_for("the result comes", lambda: results_of(replica, table))
    assert min(int(seat["delta"]) for seat in result["settled"]["scores"]) <= -100


def test_nobody_loses_more_than_their_most_and_the_replay_still_checks(replica, ddz_bin):
    # At this stake the first game would cost any loser more than their most.
    most = [7, 11, 13]
    table = replica.play(50, max_losses=most, options=QUICK | {"stake": 100})
    (result,) = wait_for("the result comes", lambda: results_of(replica, table))
    deltas = [int(seat["delta"]) for seat in result["settled"]["scores"]]
    losers = [seat for seat, delta in enumerate(deltas, 1) if delta < 0]
    assert sum(deltas) == 0 and result["settled"]["limitedSeats"] == losers
    assert [-deltas[seat - 1] for seat in losers] == [most[seat - 1] for seat in losers]
    replay = [ddz_bin, "replay", "--lang=en", "--server", replica.address, result["id"]]
    assert "ok  score" in run(*replay, "--verify")
    assert "the game paid {:+} {:+} {:+}".format(*deltas) in run(*replay)


@pytest.mark.parametrize(("variant", "seats"), [("VARIANT_TWO_PLAYER", 2), ("VARIANT_FOUR_PLAYER", 4)])
def test_a_variant_takes_its_own_number_of_seats_and_limits(replica, variant, seats):
    guest, options = replica.guest(), QUICK | {"variant": variant, "stake": 100}
    assert refusal(replica.seat, guest, options=options).metadata["field"] == "player_ids"
    table = replica.seat(player_ids=[guest.id] + ["bot"] * (seats - 1), options=options, max_losses=[7] * seats)
    guest.call("LeaveTable", table_id=table)
    (result,) = wait_for("the result comes", lambda: results_of(replica, table))
    deltas = [int(seat["delta"]) for seat in result["settled"]["scores"]]
    assert (len(deltas), sum(deltas), min(deltas)) == (seats, 0, -7)


def test_a_banned_or_deleted_player_is_named_and_nobody_is_seated(replica):
    honest, banned, deleted = replica.guest(), replica.guest(), replica.guest()
    replica.admin("BanPlayer", player_id=banned.id, reason="cheating")
    replica.admin("DeletePlayer", player_id=deleted.id)
    for guest, reason in ((banned, "BANNED"), (deleted, "PLAYER_NOT_FOUND")):
        refused = refusal(replica.seat, honest, guest)
        assert (refused.reason, refused.metadata["player_id"]) == (reason, guest.id)
        assert guest.id in refused.message
    assert refusal(honest.call, "FindTable").reason == "NOT_SEATED"
