"""Python's grpcio, with no generated code: it learns the API through reflection, which it speaks as v1alpha."""

import grpc
import pytest
from google.protobuf import descriptor_pool, json_format, message_factory
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from support import PATIENCE, quick_options


@pytest.fixture(params=list(grpc.Compression), ids=lambda compression: compression.name)
def channel(request, server):
    with grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)], request.param) as channel:
        yield channel


def stub(channel, kind, service, name):
    """A call of `kind`, such as `unary_unary`, that takes and gives dictionaries."""
    pool = descriptor_pool.DescriptorPool(ProtoReflectionDescriptorDatabase(channel))
    method = pool.FindServiceByName(f"doudizhu.v1.{service}").methods_by_name[name]
    request, reply = (message_factory.GetMessageClass(message) for message in (method.input_type, method.output_type))
    return getattr(channel, kind)(
        f"/doudizhu.v1.{service}/{name}",
        lambda fields: json_format.ParseDict(fields, request()).SerializeToString(),
        lambda encoded: json_format.MessageToDict(reply.FromString(encoded)),
    )


def test_a_refusal_has_its_code_its_reason_and_its_language(channel):
    check_play = stub(channel, "unary_unary", "RulesService", "CheckPlay")
    assert check_play({"cards": "33344"})["combination"]["rank"] == "3"
    with pytest.raises(grpc.RpcError) as refused:
        check_play({"cards": "z"}, metadata=[("accept-language", "zh")])
    assert refused.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert not refused.value.details().isascii()
    assert b"BAD_CARDS" in dict(refused.value.trailing_metadata())["grpc-status-details-bin"]


def test_the_size_limit_applies_after_inflating(channel):
    check_play = stub(channel, "unary_unary", "RulesService", "CheckPlay")
    # grpcio compresses only a message that gets shorter by it.
    assert check_play({"cards": "33" + " " * 100})["combination"]["rank"] == "3"
    with pytest.raises(grpc.RpcError, match="max-message-bytes"):
        check_play({"cards": "3" * 1_000_000})


def test_a_half_closed_stream_runs_to_the_end_of_its_game(channel):
    requests = [{"join": {"guest_name": "py", "create": {"bots": 2, "options": quick_options(0)}}}, {"trustee": True}]
    replies = stub(channel, "stream_stream", "MatchService", "Play")(iter(requests), timeout=PATIENCE)
    events = [reply["event"] for reply in replies if "event" in reply]
    assert sum("settled" in event for event in events) == 1
    first = int(events[0]["seq"])
    assert [int(event["seq"]) for event in events] == list(range(first, first + len(events)))
