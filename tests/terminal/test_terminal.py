"""`ddz play` as a person uses it, against a real server."""

import json
import os
import re
import signal
import stat
import subprocess
import urllib.error
import urllib.request

import pytest

from console import CTRL_C, CTRL_L, CTRL_T, ENTER, ESC, LEFT, TAB, UP


def call(server, method, token="", **request):
    headers = {"content-type": "application/json", **({"authorization": f"Bearer {token}"} if token else {})}
    post = urllib.request.Request(f"{server.url}/doudizhu.v1.{method}", json.dumps(request).encode(), headers)
    with urllib.request.urlopen(post, timeout=60) as reply:
        return json.load(reply)


def make_table_with_quick_bots(console, menu="Play the bots"):
    console.expect(menu)
    console.type("n" + LEFT + UP + "0" + ENTER)


def take_turn(console):
    """Bids 3, or plays the hint. Returns False once the game is over."""
    prompt = console.expect(r"Your turn: (do you|lead|beat|you cannot)|Victory|Defeat")
    if not prompt[1]:
        return False
    if prompt[1] == "do you":
        console.type("3" + ENTER)
        console.expect_gone("do you want")
        return True
    chosen = r"(?m)^ › (pass|cards such as.* (single|pair|triple|straight|plane|four|bomb|rocket))"
    console.type(TAB)
    console.expect(chosen)
    console.type(ENTER)
    console.expect(r"(?m)^ › (cards such as 33344, or p)? *$")
    return True


def become_landlord(console, bid, lead):
    """Leaves and makes new tables until no bot has bid 3 first."""
    for _ in range(20):
        if console.expect(f"(?:Your turn: |轮到你：)({bid})?")[1]:
            break
        console.type(ESC)
        console.expect("Leave\\?|离开？")
        console.type("y" + ENTER)
        make_table_with_quick_bots(console, "Play the bots|人机对战")
    console.type("3" + ENTER)
    console.expect(lead)


def test_a_newcomer_plays_a_game_through_a_server_crash(play, start_server):
    server = start_server()
    console = play(url=server.url)
    console.expect("What is your name")
    console.type("ana" + ENTER)
    make_table_with_quick_bots(console)
    become_landlord(console, "do you want", "lead anything")
    take_turn(console)

    console.expect("Your turn")
    hand = console.hand()
    assert 0 < len(hand) < 20
    server.kill()
    console.expect("Reconnecting")
    server.start()
    console.expect_gone("Reconnecting")
    assert console.hand() == hand

    while take_turn(console):
        pass
    delta = console.expect(r"ana +landlord +([+-]\d+)")[1]
    console.expect("The promised seed and your entropy were revealed")
    game_id, command_end = console.expect(r"ddz replay (\S+) --verify +\\\n(.*)").groups()
    assert command_end.split() == ["--server", server.url]
    result = call(server, "MatchService/GetGame", gameId=game_id)["game"]["result"]
    assert int(result["scores"][0]["delta"]) == int(delta)
    assert len(result["reveal"]["entropy"][0]) == 32

    # Games that were left in search of the first bid count too.
    ana = result["scores"][0]["playerId"]
    console.until(lambda: call(server, "LeaderboardService/GetLeaderboard"), "a score to be counted")
    console.until(lambda: game_id in str(call(server, "LeaderboardService/ListPlayerGames", playerId=ana)), "this one")
    total = int(call(server, "LeaderboardService/GetLeaderboard")["entries"][0].get("score", 0))
    console.type(CTRL_L)
    console.expect("Ranked games")
    console.type("\t")
    console.expect("1 ana +" + re.escape(f"{total:+}"))
    console.type(ESC)
    console.expect("Play again")
    console.type(ENTER)
    console.expect("Your turn")


def test_typed_plays_and_refusals_in_chinese(play):
    console = play("--name", "张三", LANG="zh_CN.UTF-8")
    make_table_with_quick_bots(console, "人机对战")
    become_landlord(console, "要当地主吗", "请出牌")
    hand = console.hand()
    assert len(hand) == 20
    for y in [3, 13]:
        assert (console.rows()[y][0], console.rows()[y][79]) == ("╭", "╮"), "a frame with wide characters lines up"

    console.type("不出" + ENTER)
    console.expect("不能不出")
    console.type("\x15" + hand[-1][0] + ENTER)
    console.until(lambda: len(console.hand()) == 19, "the card to be played")


def test_quitting_keeps_the_identity_and_the_seat(play, server, tmp_path):
    console = play("--name", "bo")
    make_table_with_quick_bots(console)
    console.expect("Your turn")
    code, hand = console.expect(r"Table (\w{6})")[1], console.hand()
    console.type(CTRL_C)
    assert console.exit_code() == 0
    console.assert_restored()
    [file] = tmp_path.rglob("identities.json")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    console = play()
    console.expect(f"(?s)Table {code}.*Your turn")
    assert console.hand() == hand
    console.type(CTRL_T)
    console.expect("Victory|Defeat")


def test_a_registered_player_signs_in_elsewhere(play, tmp_path):
    home = play("--name", "cy")
    home.expect("Register")
    home.type("r" + ENTER + "correct horse" + ENTER + "correct horse" + ENTER)
    home.until(lambda: "Sign in" in home.text() and "Register" not in home.text(), "the menu of a registered player")

    away = play("--config-dir", str(tmp_path / "elsewhere"))
    away.expect("What is your name")
    away.type(TAB + "cy" + ENTER + "wrong horse" + ENTER)
    away.expect("wrong")
    away.type("\x15correct horse" + ENTER)
    away.expect("(?s)cy · http.*Play the bots")
    assert b"horse" not in home.output + away.output


def test_friends_meet_by_code_and_their_text_is_only_text(play, server):
    console = play("--name", "dee", "--ascii")
    console.expect("Play the bots")
    console.type("n" + ENTER)
    code = console.expect(r"Friends join with the code (\w{6})")[1]
    friend = play("--name", "flo", "--join", code.lower())
    console.expect("flo")
    friend.expect("dee")
    friend.type("/good luck" + ENTER)
    console.expect("flo: good luck")

    token = call(server, "AccountService/CreateGuest", name="eve")["token"]
    table = call(server, "MatchService/JoinTable", token, code=code)["tableId"]
    for trick in ["\x1b]0;owned\x07", "\x1b[2J\x1b[5m", "\x9b5m", "\u202e", "\x1bPowned\x1b\\"]:
        try:
            call(server, "MatchService/Chat", token, tableId=table, text=f"a{trick}b")
        except urllib.error.HTTPError as refusal:
            assert refusal.code == 400
    call(server, "MatchService/Chat", token, tableId=table, text="the end")
    console.expect("eve: the end")
    assert console.output.isascii()
    assert not any(trick in console.output for trick in [b"\x1b]", b"\x1bP", b"\x1b[5m", b"\x07"])
    assert console.screen.title == ""


def test_a_seat_that_lapsed_at_a_private_table_is_taken_again(play, start_server):
    server = start_server("--seat-timeout", "3s")
    host = play("--name", "max", url=server.url)
    host.expect("Play the bots")
    host.type("n" + ENTER)
    code = host.expect(r"Friends join with the code (\w{6})")[1]
    sleeper = play("--name", "ned", "--join", code, url=server.url)
    sleeper.expect("max")
    token = call(server, "AccountService/CreateGuest", name="oz")["token"]

    def seated():
        seats = call(server, "MatchService/GetTable", token, code=code)["table"]["seats"]
        return [seat["player"]["name"] for seat in seats]

    sleeper.process.send_signal(signal.SIGSTOP)
    try:
        server.restart()
        host.until(lambda: seated() == ["max"], "the seat to lapse")
    finally:
        sleeper.process.send_signal(signal.SIGCONT)
    sleeper.until(lambda: seated() == ["max", "ned"], "the seat to be taken again")


def test_a_quick_match_can_be_cancelled_and_fills_with_bots(play, start_server):
    patient = play("--name", "ivy", url=start_server("--quick-match-wait", "1h").url)
    patient.expect("Quick match")
    patient.type("m")
    patient.expect("Looking for opponents")
    patient.type(ESC)
    patient.expect("Play the bots")

    console = play("--name", "jo")
    console.expect("Quick match")
    console.type("m")
    console.expect(r"(?s)Bot \d.*Bot \d.*Your turn")


def test_a_public_table_is_watched_from_the_lobby(play, start_server):
    server = start_server()
    token = call(server, "AccountService/CreateGuest", name="kim")["token"]
    call(server, "MatchService/CreateTable", token, bots=2, public=True, options={"bidding": "BIDDING_RANDOM"})
    console = play("--name", "lee", url=server.url)
    console.expect("Public tables")
    console.type("t")
    console.expect("3/3 +kim.*random landlord")
    console.type(ENTER)
    console.expect("(?s)watching.*Landlord")
    assert console.hand() == []
    console.type(ESC)
    console.expect("Play the bots")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_restores_the_terminal(play, stop):
    console = play()
    console.expect("What is your name")
    console.process.send_signal(stop)
    assert console.exit_code() == 0
    console.assert_restored()


def test_an_error_restores_the_terminal_and_is_shown_there(play, tmp_path):
    console = play("--config-dir", str(tmp_path))
    console.expect("What is your name")
    (tmp_path / "identities.json").write_text('{"version": 99}')
    console.type("gus" + ENTER)
    assert console.exit_code() == 1
    console.assert_restored()
    assert b"version 99" in console.output.rpartition(b"\x1b[?1049l")[2]


def test_https(play, start_server, tmp_path):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    leaf = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"]
    curve = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    subprocess.run(
        ["openssl", "req", "-x509", *curve, "-nodes", "-subj", "/CN=ddz", *leaf, "-keyout", key, "-out", cert],
        check=True,
        capture_output=True,
    )
    url = f"https://{start_server('--tls-cert', cert, '--tls-key', key).address}"
    play("--name", "hal", url=url, SSL_CERT_FILE=str(cert)).expect("Play the bots")
    saved_by_notepad = tmp_path / "notepad.pem"
    saved_by_notepad.write_text(cert.read_text(), "utf-8-sig", newline="\r\n")
    play(url=url, SSL_CERT_FILE=str(saved_by_notepad)).expect("Play the bots")

    distrustful = play(url=url)
    assert distrustful.exit_code() == 1
    assert b"certificate" in distrustful.output


def test_without_a_terminal_it_says_so(ddz_bin, server):
    command = [ddz_bin, "play", "--server", server.url]
    outcome = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env={"PATH": os.defpath})
    assert (outcome.returncode, outcome.stdout) == (1, b"")
    assert b"needs a terminal" in outcome.stderr
