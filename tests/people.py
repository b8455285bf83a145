"""Players with accounts, their streams, and a small web server that stands for an operator's own."""

import contextlib
import http.server
import itertools
import json
import threading
import time

import pytest
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import connect

from administered import Guest, Refused, ask, refusal
from support import PATIENCE, wait_for

PASSWORD = "correct horse"
# What the manual promises for a change to reach every replica.
PROPAGATION_SECONDS = 2

_numbers = itertools.count(1)


def account_call(replica, method, token=None, **request):
    return ask(replica.address, f"AccountService/{method}", token, request)


class Member(Guest):
    """A registered player."""

    def __init__(self, replica, name=None):
        self.name = name or f"member {next(_numbers)}"
        super().__init__(replica, self.name)
        registered = account_call(replica, "Register", self.token, name=self.name, password=PASSWORD)
        self.token, self.recovery_code = registered["token"], registered["recoveryCode"]


def own(player, method, **request):
    return account_call(player.replica, method, player.token, **request)


def verdict(replica, token):
    """Why a replica refuses a token, or "OK". The call reads no account, so only the check of the token can refuse."""
    try:
        ask(replica.address, "MatchService/CancelQuickMatch", token, {})
    except Refused as refused:
        return refused.reason
    return "OK"


def holds_everywhere(replicas, probe):
    """Checks that `probe` is true of each replica by the promised time."""
    deadline = time.monotonic() + PROPAGATION_SECONDS
    for replica in replicas:
        while True:
            was_late = time.monotonic() > deadline
            if probe(replica):
                break
            assert not was_late, f"it does not hold on {replica.address}"
            time.sleep(0.05)


def sit_together(host, *others):
    table = host.call("CreateTable")
    for other in others:
        other.call("JoinTable", code=table["code"])
    return table["tableId"]


def play_a_game(table, *players):
    """Has the trustees play the table's next game, and gives its result."""
    played = players[0].table(table).get("gamesPlayed", 0)
    for player in players:
        player.call("SetTrustee", table_id=table, trustee=True)
        player.call("SetReady", table_id=table, ready=True)
    wait_for("the game ends", lambda: players[0].table(table).get("gamesPlayed", 0) > played)
    return players[0].table(table)["lastResult"]


def board(replica):
    entries = ask(replica.address, "LeaderboardService/GetLeaderboard", None, {"page_size": 100}).get("entries", [])
    return {entry["player"]["id"]: entry for entry in entries}


def why_ended(events):
    """Reads a Watch stream to its end, and gives the reason."""
    while "event" in (message := events.next()):
        pass
    return Refused(message["error"]).reason


class Play:
    """A Play stream over the WebSocket."""

    def __init__(self, replica, **join):
        self._socket = contextlib.ExitStack().enter_context(connect(f"ws://{replica.address}/ws", proxy=None))
        self._socket.send(json.dumps({"join": join}))

    def until(self, kind):
        while kind not in (message := json.loads(self._socket.recv(PATIENCE))):
            pass
        return message[kind]

    def why_ended(self):
        """Reads to the end, and gives the sentence with which the socket was closed."""
        with pytest.raises(ConnectionClosedError) as closed:
            self.until("nothing")
        return closed.value.rcvd.reason


def reason(attempt, *arguments, **request):
    return refusal(attempt, *arguments, **request).reason


@contextlib.contextmanager
def web_server(answer):
    """Serves `answer(path, headers, body)`, which gives a status and a body, on loopback. It yields the URL."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = answer(self.path, self.headers, self.rfile.read(int(self.headers["content-length"] or 0)))
            encoded = body if isinstance(body, bytes) else json.dumps(body).encode()
            with contextlib.suppress(ConnectionError):
                self.send_response(status)
                self.send_header("content-length", str(len(encoded)))
                self.end_headers()
                self.wfile.write(encoded)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
