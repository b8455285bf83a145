"""Reports with the chat around them, and muting somebody for oneself."""

from administered import QUICK, Events, refusal
from people import holds_everywhere, own, play_a_game, reason, sit_together
from support import wait_for


def reports(replica, **request):
    return replica.admin("ListReports", **request).get("reports", [])


def said(report):
    return [(line["player"]["name"], line["text"]) for line in report.get("chat", [])]


def test_a_report_keeps_its_chat_after_the_next_deals_and_the_table(pair):
    ana, troll = pair[0].guest("ana"), pair[1].guest("<b>troll</b>")
    made = ana.call("CreateTable", bots=1, options=QUICK)
    table, seat = made["tableId"], troll.call("JoinTable", code=made["code"])["seat"]
    troll.call("Chat", table_id=table, text="你真笨 '); --")
    play_a_game(table, ana, troll)
    play_a_game(table, ana, troll)
    ana.call("Chat", table_id=table, text="stop")
    troll.call("LeaveTable", table_id=table)
    ana.call("AddBot", table_id=table)

    filed = ana.call("Report", table_id=table, seat=seat, reason=" insults\r\nme ")["reportId"]
    assert ana.call("Report", table_id=table, seat=seat, reason="again")["reportId"] == filed
    ana.call("Chat", table_id=table, text="reported")
    ana.call("LeaveTable", table_id=table)
    [report] = reports(pair[1], player_id=troll.id)
    assert (report["reporter"]["id"], report["reported"]["id"], report["tableId"]) == (ana.id, troll.id, table)
    assert report["reason"] == "insults me / again"
    assert said(report) == [("<b>troll</b>", "你真笨 '); --"), ("ana", "stop"), ("ana", "reported")]

    for resolution in ("muted", "too late"):
        pair[0].admin("CloseReport", report_id=filed, resolution=resolution)
    assert reports(pair[0], player_id=troll.id) == []
    assert [closed["resolution"] for closed in reports(pair[0], player_id=troll.id, closed=True)] == ["muted"]
    assert reason(pair[0].admin, "CloseReport", report_id=table) == "REPORT_NOT_FOUND"


def test_others_cannot_bury_what_the_reported_player_said(replica):
    ana, troll, friend = replica.guest("ana"), replica.guest("troll"), replica.guest("friend")
    table = sit_together(ana, troll, friend)
    troll.call("Chat", table_id=table, text="abuse")
    for number in range(45):
        friend.call("Chat", table_id=table, text=str(number))
    ana.call("Report", table_id=table, seat=2)
    ana.call("Report", table_id=table, seat=3)
    page = replica.admin("ListReports", page_size=1)
    [about_troll] = reports(replica, page_size=1, page_token=page["nextPageToken"])
    assert page["reports"][0]["reported"]["id"] == friend.id
    assert said(about_troll) == [("troll", "abuse")] + [("friend", str(number)) for number in range(5, 45)]


def test_a_repeat_shows_what_was_said_since_the_first_report(platform):
    replica = platform.start()
    ana, troll = replica.guest("ana"), replica.guest("troll")
    table = sit_together(ana, troll)
    ana.call("Report", table_id=table, seat=2)
    platform.sql("UPDATE match.reports SET created_at = now() - interval '2 h', repeated_at = now() - interval '2 h'")
    troll.call("Chat", table_id=table, text="new abuse")
    for number in range(45):
        ana.call("Chat", table_id=table, text=str(number))
    assert said(reports(replica)[0]) == []
    ana.call("Report", table_id=table, seat=2)
    lines = said(reports(replica)[0])
    assert (lines[0], lines[-1]) == (("troll", "new abuse"), ("ana", "44"))


def test_those_who_played_can_report_after_an_arranged_table_has_closed(replica):
    ana, troll, stranger = replica.guest("ana"), replica.guest("troll"), replica.guest()
    table = replica.seat(ana, troll)
    troll.call("Chat", table_id=table, text="abuse")
    for player in (ana, troll):
        player.call("LeaveTable", table_id=table)
    wait_for("the table closes", lambda: table not in replica.live_tables())
    assert reason(stranger.call, "Report", table_id=table, seat=2) == "TABLE_NOT_FOUND"
    for seat in (0, 1, 3, 4):
        assert refusal(ana.call, "Report", table_id=table, seat=seat).metadata["field"] == "seat"
    ana.call("Report", table_id=table, seat=2)
    assert [said(report) for report in reports(replica, player_id=troll.id)] == [[("troll", "abuse")]]


def test_a_report_needs_another_person_at_a_table_that_the_caller_can_see(replica):
    ana, stranger = replica.guest(), replica.guest()
    made = ana.call("CreateTable", bots=1)
    table = made["tableId"]
    for seat in (-1, 0, 1, 2, 3, 9):
        assert refusal(ana.call, "Report", table_id=table, seat=seat).metadata["field"] == "seat"
    assert reason(stranger.call, "Report", table_id=table, seat=1) == "PRIVATE_TABLE"
    for text in ("x" * 501, "a\0b"):
        assert refusal(stranger.call, "Report", code=made["code"], seat=1, reason=text).metadata["field"] == "reason"
    assert reports(replica, player_id=ana.id) == []
    assert stranger.call("Report", code=made["code"], seat=1)


def test_chat_is_kept_for_the_stated_time_or_as_long_as_its_report(platform):
    replica = platform.start(DDZ_KEEP_CHAT="1s", DDZ_LIMIT_LOOPBACK="true", DDZ_REPORTS_PER_MINUTE="1")
    ana, troll, other = replica.guest(), replica.guest("troll"), replica.guest()
    table, elsewhere = sit_together(ana, troll), sit_together(other)
    filed = ana.call("Report", table_id=table, seat=2)["reportId"]
    assert reason(ana.call, "Report", table_id=table, seat=2) == "RATE_LIMITED"
    troll.call("Chat", table_id=table, text="evidence")
    other.call("Chat", table_id=elsewhere, text="small talk")
    wait_for("the small talk goes", lambda: platform.sql("SELECT text FROM match.chat") == "evidence")
    assert said(reports(replica)[0]) == [("troll", "evidence")]
    replica.admin("CloseReport", report_id=filed)
    wait_for("the evidence goes", lambda: platform.sql("SELECT text FROM match.chat") == "")
    assert reports(replica, closed=True) == []
    other.call("LeaveTable", table_id=elsewhere)
    wait_for("only the open table's sittings stay", lambda: platform.sql("SELECT count(*) FROM match.sittings") == "2")


def test_muting_somebody_hides_their_chat_from_oneself_alone(pair):
    host, ana, troll = pair[0].guest(), pair[1].guest(), pair[0].guest()
    made = host.call("CreateTable")
    table = made["tableId"]
    for player in (ana, troll):
        player.call("JoinTable", code=made["code"])
    troll.call("Chat", table_id=table, text="abuse")
    troll.call("LeaveTable", table_id=table)
    newcomer = pair[0].guest()
    newcomer.call("JoinTable", code=made["code"])
    newcomer.call("Chat", table_id=table, text="hello")

    def heard(replica, viewer):
        events = Events(replica.address, viewer.token, table)
        return [events.until("chatted") for _ in range(2)]

    everything = [{"seat": 3, "text": "abuse"}, {"seat": 3, "text": "hello"}]
    own(ana, "SetMuted", player_id=troll.id, muted=True)
    holds_everywhere(pair, lambda replica: heard(replica, ana) == [{"seat": 3, "muted": True}, everything[1]])
    assert heard(pair[0], host) == everything
    own(ana, "SetMuted", player_id=troll.id, muted=False)
    holds_everywhere(pair, lambda replica: heard(replica, ana) == everything)
    assert reason(own, ana, "SetMuted", player_id=ana.id, muted=True) == "BAD_REQUEST"
    assert reason(own, ana, "SetMuted", player_id=table, muted=True) == "PLAYER_NOT_FOUND"
