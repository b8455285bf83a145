"""Names and chat pass the operator's word list, and then their URL."""

import json
import threading

from administered import Refused
from people import PASSWORD, Play, own, reason, sit_together, web_server
from support import wait_for


def chat(player, table, text):
    try:
        return player.call("Chat", table_id=table, text=text) and "OK"
    except Refused as refused:
        return refused.reason


def test_a_word_list_guards_every_way_in_and_follows_its_file(platform, tmp_path):
    words = tmp_path / "敏感词 list.txt"
    words.write_text("slime\r\n# a comment\r\n\r\n代练，外挂\r\n", encoding="utf-16", newline="")
    replica = platform.start(DDZ_WORD_LIST=str(words))
    ana = replica.guest()
    table = sit_together(ana)
    assert reason(replica.guest, "ＳＬＩＭＥ") == reason(own, ana, "ChangeName", name="找代 练") == "BAD_NAME"
    assert reason(own, ana, "Register", name="MrS1ime", password=PASSWORD) == "BAD_NAME"
    assert Play(replica, guest_name="外挂", create={}).until("refused")["reason"] == "BAD_NAME"
    nickname = replica.admin("IssueToken", provider="studio", subject="1", name="slime")["player"]
    assert nickname["name"] == f"Player {nickname['id'][:4]}"
    assert [chat(ana, table, text) for text in ("s.l.і.m.e", "卖外★挂", "a comment")] == ["FILTERED", "FILTERED", "OK"]
    assert ana.watch(table).until("chatted")["text"] == "a comment"

    words.write_text("sludge", encoding="utf-8-sig")
    wait_for(
        "the new list holds", lambda: chat(ana, table, "sludge") == "FILTERED" and chat(ana, table, "slime") == "OK"
    )
    words.write_text("slime\n外挂", encoding="gbk")
    wait_for("the bad file is noticed", lambda: "line 2 cannot be read" in replica.log)
    assert chat(ana, table, "sludge") == "FILTERED"
    assert "line 2 cannot be read; save the file as UTF-8" in platform.launch(DDZ_WORD_LIST=str(words)).error()


def test_a_url_decides_and_the_operator_chooses_what_its_failure_means(platform):
    asked, released = [], threading.Event()

    def answer(_path, headers, body):
        asked.append(json.loads(body) | {"authorization": headers["authorization"]})
        text = asked[-1]["text"]
        if text == "slow":
            released.wait(30)
        return {"error": (500, {"allow": True}), "junk": (200, b"<html>")}.get(
            text, (200, {"allow": "bad" not in text})
        )

    with web_server(answer) as url:
        settings = {"DDZ_FILTER_URL": f"{url}/check", "DDZ_FILTER_TOKEN": "s3cret"}
        strict, lenient = platform.start(**settings), platform.start(**settings, DDZ_FILTER_FAILURE="allow")
        ana, bo = strict.guest("ana"), lenient.guest("bo")
        table = sit_together(ana, bo)
        assert reason(strict.guest, "bad name") == "BAD_NAME"
        assert [chat(player, table, ' "bad" 话\n') for player in (bo, ana)] == ["FILTERED", "FILTERED"]
        assert asked[0] == {"kind": "name", "text": "ana", "playerId": None, "authorization": "Bearer s3cret"}
        assert asked[-1] == {"kind": "chat", "text": '"bad" 话', "playerId": ana.id, "authorization": "Bearer s3cret"}
        for text in ("error", "junk", "slow"):
            assert (chat(ana, table, text), chat(bo, table, text)) == ("UNAVAILABLE", "OK")
        released.set()
    assert (chat(ana, table, "down"), chat(bo, table, "down")) == ("UNAVAILABLE", "OK")
    assert ana.call("AddBot", table_id=table)
    assert strict.admin("IssueToken", provider="studio", subject="1", name="cy")["player"]["name"].startswith("Player")
    assert "s3cret" not in strict.log and "--filter-url gave no verdict" in strict.log
