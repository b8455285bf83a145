"""Listing, closing and announcing at tables on any replica, and the switches."""

import json

import pytest

from administered import QUICK, Refused, ask, refusal
from support import wait_for

SLOW = {"bot_delay_ms": 10_000}


def reason(attempt):
    try:
        attempt()
    except Refused as refused:
        return refused.reason
    return None


def test_private_tables_are_listed_and_counted_without_a_card(platform):
    one, other = platform.start(), platform.start()
    other.play(2)
    ana, bo = one.guest("ana"), other.guest("bo")
    running = ana.call("CreateTable", bots=2, options=SLOW)
    waiting = bo.call("CreateTable")["tableId"]
    hand = ana.call("GetTable", table_id=running["tableId"])["view"]["hand"]

    first = other.admin("ListLiveTables", page_size=1)
    second = other.admin("ListLiveTables", page_size=1, page_token=first["nextPageToken"])
    assert [table["tableId"] for table in first["tables"]] == [waiting] and "nextPageToken" not in second
    (listed,) = second["tables"]
    assert listed["code"] == running["code"] and listed["phase"] != "PHASE_WAITING"
    assert listed["seats"] == ana.table(running["tableId"])["seats"]
    assert hand and not any(suit in json.dumps(second, ensure_ascii=False) for suit in "♠♥♦♣")
    for wanted in ({"player_id": ana.id}, {"code": running["code"].lower()}):
        assert [table["code"] for table in other.admin("ListLiveTables", **wanted)["tables"]] == [running["code"]]
    assert other.admin("ListLiveTables", code=running["code"], player_id=bo.id) == {}

    counts = {"tables": 2, "playersSeated": 2, "playersOnline": 2, "gamesRunning": 1, "gamesLastMinute": 2}
    assert one.admin("GetLiveCounts") == other.admin("GetLiveCounts") == counts | {"replicas": 2}


def test_a_table_on_another_replica_is_closed_with_its_game_unscored(pair):
    one, other = pair
    guest = one.guest()
    table = one.seat(guest, options=SLOW, label="bet 9")
    assert other.admin("ListLiveTables")["labels"][table] == "bet 9"
    events = guest.watch(table)
    guest.call("SetReady", table_id=table, ready=True)
    events.until("dealt")

    other.admin("CloseTable", table_id=table, reason="suspected cheating")
    events.until("closed")
    closed = {"reason": "suspected cheating", "gameAbandoned": True}
    assert one.results()[0] == [{"id": table, "tableId": table, "label": "bet 9", "closed": closed}]
    assert refusal(guest.call, "FindTable").reason == "NOT_SEATED"
    assert refusal(other.admin, "CloseTable", table_id=table).reason == "TABLE_NOT_FOUND"


def test_announcements_reach_every_table_in_order_and_those_who_come_later(platform):
    one, other = platform.start(), platform.start()
    ana, bo = one.guest(), other.guest()
    streams = [ana.watch(ana.call("CreateTable", bots=2, options=SLOW)["tableId"])]
    streams.append(bo.watch(bo.call("CreateTable")["tableId"]))
    for text in ("first", "<b>今晚十点维护</b>"):
        one.admin("Announce", text=text)
    for events in streams:
        assert [events.until("announced")["text"] for _ in range(2)] == ["first", "<b>今晚十点维护</b>"]

    # A new table gets the latest. So does somebody who sits down after chat has pushed it out of the log.
    host, late = other.guest(), one.guest()
    made = host.call("CreateTable")
    assert host.watch(made["tableId"]).until("announced") == {"text": "<b>今晚十点维护</b>"}
    for _ in range(20):
        host.call("Chat", table_id=made["tableId"], text="字" * 200)
    late.call("JoinTable", code=made["code"])
    events = late.watch(made["tableId"])
    events.until("snapshot")
    assert events.until("announced") == {"text": "<b>今晚十点维护</b>"}

    # A takeover does not repeat one, and an ended one reaches no new table.
    other.stop()
    ana.call("Chat", table_id=ana.call("FindTable")["tableId"], text="hello")
    bo.replica = one
    events = bo.watch(bo.call("FindTable")["tableId"])
    one.admin("EndAnnouncements")
    last = one.guest()
    fresh = last.watch(last.call("CreateTable")["tableId"])
    one.admin("Announce", text="third")
    assert [events.until("announced")["text"] for _ in range(3)][2] == fresh.until("announced")["text"] == "third"
    for bad in ("", " ", "a\nb", "\x1b[2J", "字" * 501):
        assert refusal(one.admin, "Announce", text=bad).metadata["field"] == "text"


def test_maintenance_lets_running_games_end_and_starts_no_other(platform):
    one, other = platform.start(), platform.start()
    guest, idle = other.guest(), other.guest()
    table = other.seat(guest, games=2)
    events = guest.watch(table)
    guest.call("SetReady", table_id=table, ready=True)
    one.admin("SetSwitches", new_games=False)
    assert other.admin("GetSwitches")["switches"]["newGames"] is False
    for attempt in (lambda: idle.call("CreateTable"), lambda: idle.call("QuickMatch"), lambda: one.seat(idle)):
        assert reason(attempt) == "MAINTENANCE"

    guest.call("SetTrustee", table_id=table, trustee=True)
    events.until("settled")
    guest.call("SetReady", table_id=table, ready=True)
    assert guest.table(table)["phase"] == "PHASE_WAITING"
    assert "gamesRunning" not in one.admin("GetLiveCounts")

    one.admin("SetSwitches", new_games=True)
    events.until("settled")
    events.until("closed")


@pytest.mark.parametrize("switch", ["guests", "sign_up", "quick_match", "chat", "player_tables"])
def test_a_switch_turns_off_one_thing_on_every_replica(pair, switch):
    one, other = pair
    seated = other.guest()
    table = seated.call("CreateTable", options=QUICK)["tableId"]
    # Each is refused for another reason while it is on, and so changes nothing.
    attempts = {
        "guests": lambda: other.guest(""),
        "sign_up": lambda: ask(other.address, "AccountService/Register", seated.token, {}),
        "quick_match": lambda: seated.call("QuickMatch"),
        "chat": lambda: seated.call("Chat", table_id=table),
        "player_tables": lambda: seated.call("CreateTable"),
    }

    def closed():
        return [name for name, attempt in attempts.items() if reason(attempt) == "CLOSED"]

    one.admin("SetSwitches", **{switch: False})
    wait_for("it is off", lambda: closed() == [switch])
    one.admin("SetSwitches", **{switch: True})
    wait_for("it is on again", lambda: not closed())


def test_switches_outlast_a_restart_and_a_setting_holds_one_off(platform):
    first = platform.start()
    first.admin("SetSwitches", guests=False)
    first.kill()
    replica = platform.start(DDZ_TURN_OFF="player-tables, Chat")
    assert reason(replica.guest) == "CLOSED"
    assert "--turn-off" in refusal(replica.admin, "SetSwitches", chat=True, guests=True).message
    switches = replica.admin("GetSwitches")["switches"]
    assert [name for name, on in switches.items() if not on] == ["guests", "chat", "playerTables"]
