"""Requests written byte by byte: encodings, content types, and deadlines that only the server enforces."""

import gzip
import json
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import bearer, call, framed, new_token, post, require, run, unseated_after_a_quick_match

PAIR = '{"cards": "33"}'
GRPC_WEB = {"content-type": "application/grpc-web+proto"}


def check_play(server, body, headers=None):
    return post(f"{server.url}/doudizhu.v1.RulesService/CheckPlay", body, headers)


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (PAIR.encode("utf-8-sig"), {}),
        (PAIR.encode("utf-16"), {}),
        (PAIR.encode(), {"content-type": "Application/JSON; charset=utf-8"}),
        (gzip.compress(PAIR.encode("utf-8-sig"), mtime=0), {"content-encoding": "GZIP"}),
        (zlib.compress(PAIR.encode()), {"content-encoding": "deflate"}),
        (PAIR.encode(), {"connect-timeout-ms": "9" * 19}),
        (PAIR.encode(), {"grpc-timeout": "9" * 19 + "H"}),
    ],
)
def test_json_is_read_as_tools_send_it(server, body, headers):
    status, _, reply = check_play(server, body, headers)
    assert (status, json.loads(reply)["combination"]["kind"]) == (200, "KIND_PAIR")


@pytest.mark.parametrize(
    ("body", "headers", "status", "words"),
    [
        ('{"cards": "对三"}'.encode("gbk"), {}, 400, "not UTF-8"),
        (PAIR.encode(), {"content-encoding": "gzip"}, 400, "not compressed as its header says"),
        (PAIR.encode(), {"content-encoding": "br"}, 501, "gzip or deflate"),
        (PAIR.encode(), {"connect-timeout-ms": "5s"}, 400, "connect-timeout-ms"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(server, body, headers, status, words):
    got, _, reply = check_play(server, body, headers)
    assert got == status
    assert words in json.loads(reply)["message"]


@pytest.mark.parametrize("kind", ["grpc+json", "grpc-web+json", "grpc+thrift", "connect+xml"])
def test_a_format_that_is_not_served_gets_415(server, kind):
    require("curl")
    for version in ["--http1.1", "--http2-prior-knowledge"]:
        flags = ["-si", "--noproxy", "*", version, "-H", f"content-type: application/{kind}", "-d", ""]
        reply = run("curl", *flags, f"{server.url}/doudizhu.v1.RulesService/CheckPlay")
        assert reply.split()[1] == "415"
        assert "application/json" in reply


def test_a_quick_match_that_runs_out_of_time_seats_nobody(server):
    ways = {
        "grpc": (framed(b""), {"content-type": "application/grpc", "grpc-timeout": "500m"}),
        "grpc-web": (framed(b""), GRPC_WEB | {"grpc-timeout": "500000u"}),
        "connect": (b"{}", {"connect-timeout-ms": "500"}),
    }
    tokens = {name: new_token(server.address) for name in ways}
    # One at a time, since three together would be a match.
    for name, (body, headers) in ways.items():
        url = f"{server.url}/doudizhu.v1.MatchService/QuickMatch"
        status, headers, _ = post(url, body, headers | bearer(tokens[name]))
        assert (status, headers["grpc-status"]) == ((504, None) if name == "connect" else (200, "4")), name
    assert unseated_after_a_quick_match(server.address, tokens) == dict.fromkeys(ways, True)


def test_a_stream_ends_at_its_deadline(api, server):
    token = new_token(server.address)
    table = call(server.address, "MatchService/CreateTable", token=token)["tableId"]
    request = framed(api.WatchRequest(table_id=table).SerializeToString())

    def watch(headers):
        return post(f"{server.url}/doudizhu.v1.MatchService/Watch", request, headers | bearer(token))[2]

    connect = {"content-type": "application/connect+proto", "connect-timeout-ms": "2000"}
    with ThreadPoolExecutor() as threads:
        by_grpc_web, by_connect = threads.map(watch, [GRPC_WEB | {"grpc-timeout": "2S"}, connect])
    assert by_grpc_web.index(b"guest") < by_grpc_web.index(b"grpc-status:4")
    assert by_connect.index(b"guest") < by_connect.index(b'"code":"deadline_exceeded"')
