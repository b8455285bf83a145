"""The public port's limits, for many players at one address."""

import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from support import PATIENCE, bearer, new_token, post, wait_for


def test_players_at_one_address_have_a_rate_limit_each(start_server):
    server = start_server("--limit-loopback", "--requests-per-minute", "3")
    tokens = [new_token(server.address) for _ in range(3)]

    def statuses(headers):
        return [post(f"{server.url}/doudizhu.v1.RulesService/CheckPlay", b'{"cards": "3"}', headers)[0] for _ in "1234"]

    for token in tokens:
        assert statuses(bearer(token)) == [200, 200, 200, 429]
    assert 429 in statuses(bearer("made up"))


def test_streams_count_against_their_address_until_they_join_or_close(start_server):
    server = start_server("--limit-loopback", "--max-unjoined-streams", "2")

    def ask(socket, request):
        socket.send(json.dumps(request))
        return json.loads(socket.recv(PATIENCE))

    with ExitStack() as sockets:

        def open_stream(headers=None):
            socket = sockets.enter_context(connect(f"ws://{server.address}/ws", proxy=None, additional_headers=headers))
            assert ask(socket, {"ready": True})["refused"]["reason"] == "NOT_JOINED"
            return socket

        def has_room():
            try:
                return open_stream()
            except ConnectionClosed:
                return None

        first, second = open_stream(), open_stream()
        with pytest.raises(ConnectionClosed, match="4008 .* max-unjoined-streams"):
            open_stream()
        open_stream(bearer(new_token(server.address)))

        assert "joined" in ask(first, {"join": {"guest_name": "ana", "create": {}}})
        assert has_room()
        assert not has_room()
        second.close()
        wait_for("the closed stream makes room", has_room)
