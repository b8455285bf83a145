"""What only the Python SDK has: webhooks, a bot server, and files of tokens."""

import json
import pickle
from datetime import UTC, datetime, timedelta

import pytest
from standardwebhooks import Webhook

from support import ROOT, free_port, make_certificate, run, running

SECRET = "whsec_" + "c2VjcmV0IGZvciB0ZXN0cyBvbmx5LCAzMiBieXRlcyE="
OTHER_SECRET = "whsec_" + "YW5vdGhlciBzZWNyZXQ="
BODY = json.dumps({"type": "game.settled", "data": {"gameId": "斗", "base": "3", "addedLater": 1}}, ensure_ascii=False)


def signed(body=BODY, secret=SECRET, age=0):
    """The headers that the reference library of Standard Webhooks gives."""
    when = datetime.now(UTC) - timedelta(seconds=age)
    signature = Webhook(secret).sign("msg_1", when, body)
    return {"Webhook-Id": "msg_1", "Webhook-Timestamp": str(int(when.timestamp())), "Webhook-Signature": signature}


def test_a_signed_webhook_is_read(ddz):
    headers = signed(age=200)
    headers["Webhook-Signature"] = (
        f"v1a,other {signed(secret=OTHER_SECRET)['Webhook-Signature']} {headers['Webhook-Signature']}"
    )
    webhook = ddz.verify_webhook(f" {SECRET}\n", headers, BODY.encode())
    assert (webhook.id, webhook.type) == ("msg_1", "game.settled")
    assert webhook.data_as(ddz.v1.Settled) == ddz.v1.Settled(game_id="斗", base=3)


def test_any_other_webhook_is_refused(ddz):
    cases = [
        ("signature", signed(), BODY + " "),
        ("signature", signed(secret=OTHER_SECRET), BODY),
        ("signature", signed() | {"Webhook-Id": "msg_2"}, BODY),
        ("signature", signed() | {"Webhook-Signature": "v1,é"}, BODY),
        ("timestamp", signed(age=600), BODY),
        ("timestamp", signed(age=-600), BODY),
        ("timestamp", signed() | {"Webhook-Timestamp": "9" * 5000}, BODY),
        ("webhook-id", {}, BODY),
        ("not JSON", signed("[]"), "[]"),
    ]
    for cause, headers, body in cases:
        with pytest.raises(ddz.BadWebhook, match=cause):
            ddz.verify_webhook(SECRET, headers, body.encode())
    for secret in ["", "whsec_", "not base64!"]:
        with pytest.raises(ValueError, match="secret"):
            ddz.verify_webhook(secret, signed(), BODY.encode())


def test_the_served_example_plays_in_the_arena(python, ddz_bin):
    address = f"127.0.0.1:{free_port()}"
    duel = [ddz_bin, "arena", address, "easy", "--decks", "3", "--auction", "--doubling"]
    with running([python, ROOT / "sdk/python/examples/serve_bot.py", address]):
        probe = f"import grpc; grpc.channel_ready_future(grpc.insecure_channel('{address}')).result()"
        run(python, "-c", probe)
        assert "ADP" in run(*duel)


def test_a_bot_that_fails_says_why(ddz):
    with (
        ddz.BotServer(lambda request: "pass", "127.0.0.1:0") as bot,
        ddz.Client(f"127.0.0.1:{bot.port}", timing=ddz.Timing(retry_for=0)) as client,
        pytest.raises(ddz.Refused, match="must return a ddz.v1.Action"),
    ):
        client.call(ddz.v1.DecideRequest())


def test_a_guest_is_kept_in_a_file_and_reached_over_tls(ddz, start_server, tmp_path):
    certificate, key = make_certificate(tmp_path)
    server = start_server("--tls-cert", certificate, "--tls-key", key)
    file = tmp_path / "new/token"

    def sign_in(name):
        with ddz.Client(f" https://{server.address}/ ", ddz.TokenFile(file), ca=certificate.read_bytes()) as client:
            return client.sign_in_as_guest(name)

    first = sign_in("ana")
    assert file.stat().st_mode & 0o777 == 0o600
    file.write_text(f"\ufeff{file.read_text()}\r\n")
    assert sign_in("bo") == first


def test_messages_can_be_sent_to_another_process(ddz):
    join = ddz.v1.PlayRequest.Join(code="K7QM2P")
    assert pickle.loads(pickle.dumps(join)) == join
