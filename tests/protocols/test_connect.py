"""Connect's own Python client, which compresses every request, in each protocol and format that it speaks."""

import pytest
from connectrpc.code import Code
from connectrpc.compat import google_protobuf_binary_codec, google_protobuf_json_codec
from connectrpc.errors import ConnectError
from connectrpc.protocol import ProtocolType
from pyqwest import HTTPVersion, SyncClient, SyncHTTPTransport

from support import bearer, quick_options

WAYS = {
    "connect": (ProtocolType.CONNECT, google_protobuf_binary_codec, HTTPVersion.HTTP1),
    "connect-json": (ProtocolType.CONNECT, google_protobuf_json_codec, HTTPVersion.HTTP1),
    "connect-http2": (ProtocolType.CONNECT, google_protobuf_json_codec, HTTPVersion.HTTP2),
    "grpc-web": (ProtocolType.GRPC_WEB, google_protobuf_binary_codec, HTTPVersion.HTTP1),
    "grpc": (ProtocolType.GRPC, google_protobuf_binary_codec, HTTPVersion.HTTP2),
}


@pytest.fixture(params=WAYS)
def client(request, api, server):
    protocol, codec, version = WAYS[request.param]
    with SyncHTTPTransport(http_version=version) as transport:
        options = {"protocol": protocol, "codec": codec(), "http_client": SyncClient(transport), "timeout_ms": 120_000}
        yield lambda service: getattr(api, f"{service}ServiceClientSync")(server.url, **options)


def test_a_game_is_played_by_calls_and_followed_by_a_stream(api, client):
    signed = bearer(client("Account").create_guest(api.CreateGuestRequest(name="小明")).token)
    match = client("Match")
    table = match.create_table(api.CreateTableRequest(bots=2, options=quick_options(0)), headers=signed).table_id
    seqs = []
    for reply in match.watch(api.WatchRequest(table_id=table), headers=signed):
        # The game goes on only once an event has come, so a stream that is held back would hang here.
        if not seqs:
            match.set_trustee(api.SetTrusteeRequest(table_id=table, trustee=True), headers=signed)
        seqs.append(reply.event.seq)
        if reply.event.HasField("settled"):
            break
    assert "小明" in [score.player.name for score in reply.event.settled.scores]
    assert seqs == list(range(1, len(seqs) + 1))


def test_a_refused_stream_has_its_code_its_reason_and_its_language(api, client):
    with pytest.raises(ConnectError) as refused:
        list(client("Match").watch(api.WatchRequest(code="K7QM2P"), headers={"accept-language": "zh"}))
    assert refused.value.code == Code.UNAUTHENTICATED
    assert not refused.value.message.isascii()
    assert b"NO_TOKEN" in refused.value.details[0].message_bytes


def test_the_size_limit_applies_after_inflating(api, client):
    check = client("Rules").check_play
    assert check(api.CheckPlayRequest(cards="33344")).combination.rank == "3"
    with pytest.raises(ConnectError, match="max-message-bytes") as refused:
        check(api.CheckPlayRequest(cards="3" * 10_000_000))
    assert refused.value.code == Code.RESOURCE_EXHAUSTED


def test_play_runs_to_the_end_of_its_game(api, client):
    join = api.PlayRequest(join={"guest_name": "py", "create": {"bots": 2, "options": quick_options(0)}})
    replies = list(client("Match").play(iter([join, api.PlayRequest(trustee=True)])))
    assert replies[-1].event.HasField("settled")
