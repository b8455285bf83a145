"""Bans, mutes and revoked tokens, across replicas and restarts."""

import time

from administered import QUICK, Events, Refused, ask, refusal
from people import PASSWORD, Member, Play, account_call, holds_everywhere, own, reason, sit_together, verdict, why_ended
from support import wait_for


def test_a_ban_holds_everywhere_ends_streams_and_frees_the_seat(pair):
    first, second = pair
    cheat, bo = Member(first), second.guest("bo")
    table = sit_together(bo, cheat)
    watching = [Events(replica.address, cheat.token, table) for replica in pair]
    playing = [Play(replica, token=cheat.token) for replica in pair]
    for stream in playing:
        stream.until("joined")

    assert first.admin("BanPlayer", player_id=cheat.id, reason="作弊")["account"]["ban"] == {"reason": "作弊"}
    assert verdict(first, cheat.token) == "BANNED"
    holds_everywhere(pair, lambda replica: verdict(replica, cheat.token) == "BANNED")
    assert [stream.why_ended() for stream in playing] == ["you are banned: 作弊"] * 2
    assert why_ended(watching[0]) == "BANNED"
    assert [seat["player"]["id"] for seat in bo.table(table)["seats"]] == [bo.id]
    refused = refusal(account_call, second, "SignIn", name=cheat.name, password=PASSWORD)
    assert (refused.code, refused.reason, refused.message) == ("permission_denied", "BANNED", "you are banned: 作弊")
    recovery = {"name": cheat.name, "recovery_code": cheat.recovery_code, "new_password": PASSWORD}
    assert reason(account_call, second, "RecoverAccount", **recovery) == reason(second.seat, cheat) == "BANNED"
    assert reason(own, cheat, "DeleteAccount", password=PASSWORD) == "BANNED"
    assert Play(second, token=cheat.token).until("refused")["reason"] == "BANNED"
    assert verdict(second, bo.token) == "OK"

    assert "ban" not in second.admin("PardonPlayer", player_id=cheat.id)["account"]
    holds_everywhere(pair, lambda replica: verdict(replica, cheat.token) == "OK")


def test_a_ban_ends_a_wait_in_the_queue_and_a_studio_cannot_undo_it(pair):
    user = {"provider": "studio", "subject": "cheat"}
    issued = pair[0].admin("IssueToken", **user)
    waiting = Play(pair[1], token=issued["token"], quick_match={})
    wait_for("they are queued", lambda: pair[0].admin("GetLiveCounts").get("playersQueued"))
    pair[0].admin("BanPlayer", player_id=issued["player"]["id"])
    assert waiting.why_ended() == "you are banned"
    assert reason(pair[1].admin, "IssueToken", **user) == "BANNED"


def test_a_bot_finishes_a_banned_players_game(replica):
    cheat = replica.guest()
    cheat.call("CreateTable", bots=2, options=QUICK)
    replica.admin("BanPlayer", player_id=cheat.id)
    wait_for("the game is theirs", lambda: replica.admin("GetPlayer", player_id=cheat.id).get("games"))


def test_a_mute_stops_only_chat_and_a_penalty_ends_by_itself(pair):
    loud, banned = pair[0].guest(), pair[0].guest()
    table = sit_together(loud)

    def chat(replica):
        try:
            return ask(replica.address, "MatchService/Chat", loud.token, {"table_id": table, "text": "hi"}) and "OK"
        except Refused as refused:
            return refused.reason

    pair[1].admin("MutePlayer", player_id=loud.id, reason="spam", seconds=3600)
    holds_everywhere(pair, lambda replica: chat(replica) == "MUTED")
    assert "until" in refusal(loud.call, "Chat", table_id=table, text="hi").metadata
    assert loud.call("AddBot", table_id=table) and own(loud, "GetAccount")["account"]["mute"]["reason"] == "spam"

    pair[0].admin("MutePlayer", player_id=loud.id, seconds=1)
    pair[0].admin("BanPlayer", player_id=banned.id, seconds=1)
    time.sleep(1)
    holds_everywhere(pair, lambda replica: chat(replica) == verdict(replica, banned.token) == "OK")


def test_bad_penalties_are_refused_and_change_nothing(replica):
    ana = replica.guest()
    for call in ("BanPlayer", "MutePlayer"):
        for field, value in [("seconds", -1), ("seconds", 2**63 - 1), ("reason", "\x1b[2J"), ("player_id", "ana")]:
            assert refusal(replica.admin, call, **{"player_id": ana.id, field: value}).metadata["field"] == field
        assert reason(replica.admin, call, player_id="0" * 32) == "PLAYER_NOT_FOUND"
    assert set(own(ana, "GetAccount")["account"]) == {"player", "createdAt"}


def test_tokens_from_the_same_second_as_a_revocation_come_out_right(pair):
    def issue(replica):
        return replica.admin("IssueToken", provider="studio", subject="quick")

    issued, revoked = issue(pair[0]), []
    for round_ in range(20):
        here, there = pair[round_ % 2], pair[1 - round_ % 2]
        account_call(here, "SignOutEverywhere", issued["token"])
        revoked.append(issued["token"])
        # The other replica has not heard yet, and still must not renew it.
        assert reason(account_call, there, "RenewToken", revoked[-1]) == "BAD_TOKEN"
        issued = issue(there)
        assert verdict(here, revoked[-1]) == "BAD_TOKEN"
        assert verdict(here, issued["token"]) == verdict(there, issued["token"]) == "OK"
    holds_everywhere(pair, lambda replica: {verdict(replica, token) for token in revoked} == {"BAD_TOKEN"})


def test_revoking_ends_a_spectators_stream_and_no_one_elses(pair):
    host, spectator = pair[0].guest(), pair[1].guest()
    table = host.call("CreateTable", public=True)["tableId"]
    streams = host.watch(table), spectator.watch(table)
    pair[0].admin("RevokeTokens", player_id=spectator.id)
    assert why_ended(streams[1]) == "BAD_TOKEN"
    host.call("Chat", table_id=table, text="still here")
    assert streams[0].until("chatted")["text"] == "still here"


def test_they_hold_after_a_restart_with_a_shorter_lifetime_and_take_no_query(platform):
    old = platform.start()
    banned, revoked, later, honest = old.guest(), old.guest(), Member(old), old.guest()
    old.admin("BanPlayer", player_id=banned.id)
    own(revoked, "SignOutEverywhere")
    old.kill()

    new = platform.start(DDZ_TOKEN_LIFETIME="1h")
    assert [verdict(new, player.token) for player in (banned, revoked, later)] == ["BANNED", "BAD_TOKEN", "OK"]
    fresh = account_call(new, "SignIn", name=later.name, password=PASSWORD)["token"]
    account_call(new, "SignOutEverywhere", fresh)
    assert verdict(new, later.token) == verdict(new, fresh) == "BAD_TOKEN"
    assert verdict(new, account_call(new, "SignIn", name=later.name, password=PASSWORD)["token"]) == "OK"

    # With these tables out of reach, a check that made a query would fail.
    platform.sql("ALTER TABLE match.restrictions RENAME TO away", "ALTER TABLE match.players RENAME TO gone")
    assert [verdict(new, player.token) for player in (banned, revoked, honest)] == ["BANNED", "BAD_TOKEN", "OK"]
