"""The webhook, against a receiver that checks it with the Standard Webhooks project's own library."""

import base64
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ssl import PROTOCOL_TLS_SERVER, SSLContext

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from support import PATIENCE, make_certificate, wait_for

SECRET, NEXT_SECRET, OTHER_SECRET = (f"whsec_{base64.b64encode(bytes(range(n, n + 32))).decode()}" for n in range(3))


class Receiver(ThreadingHTTPServer):
    """Answers each post with `status`, or holds it unanswered while that is None."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hooks?from=ddz"
        self.status, self.posts, self.taken = 204, [], []
        self.stopped = threading.Event()

    def settings(self, **more):
        return {"DDZ_WEBHOOK_URL": self.url, "DDZ_WEBHOOK_SECRET": SECRET} | more

    def events(self, secret=SECRET):
        return [Webhook(secret).verify(post.body, dict(post.headers)) for post in self.taken]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body, self.at = self.rfile.read(int(self.headers.get("content-length", 0))), time.monotonic()
        status = self.server.status
        self.server.posts.append(self)
        if status is None:
            self.server.stopped.wait(PATIENCE)
            return
        if status < 300:
            self.server.taken.append(self)
        self.send_response(status)
        self.send_header("location", "/moved")
        self.send_header("content-length", "0")
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        threading.Thread(target=receiver.serve_forever, daemon=True).start()
        yield receiver
        receiver.stopped.set()
        receiver.shutdown()


def test_two_replicas_post_the_feed_once_signed_with_each_secret(platform, receiver):
    settings = receiver.settings(DDZ_WEBHOOK_SECRET=f"{SECRET}, {NEXT_SECRET}")
    one, other = platform.start(**settings), platform.start(**settings)
    one.play(2, label="一")
    other.play(2)
    other.admin("CloseTable", table_id=one.seat(one.guest(), label="二"), reason="enough")
    one.admin("VoidGames", game_ids=[one.results()[0][0]["id"]])
    wait_for("six are taken", lambda: len(receiver.taken) >= 6)

    events = receiver.events()
    assert [event["data"] for event in events] == one.results()[0]
    assert [event["type"] for event in events] == ["game.settled"] * 4 + ["table.closed", "game.voided"]
    assert [post.headers["webhook-id"] for post in receiver.posts] == [event["data"]["id"] for event in events]
    assert events[0]["timestamp"][:19] == events[0]["data"]["settled"]["settledAt"][:19]
    assert receiver.events(NEXT_SECRET) == events
    with pytest.raises(WebhookVerificationError):
        receiver.events(OTHER_SECRET)


def test_it_backs_off_follows_no_redirect_and_outlasts_a_day_and_a_crash(platform, receiver):
    receiver.status = 307
    replica = platform.start(**receiver.settings())
    replica.play(3)
    results, _ = replica.results()
    wait_for("four tries", lambda: len(receiver.posts) >= 4)
    # The pauses double from 0.5 s, less a fifth at most.
    assert receiver.posts[3].at - receiver.posts[2].at >= 1.6

    # The crash comes while a post is unanswered. By the restart, the results are a day past --keep-games.
    receiver.status, tries = None, len(receiver.posts)
    wait_for("another try", lambda: len(receiver.posts) > tries)
    replica.kill()
    platform.sql("UPDATE match.feed SET stored_at = stored_at - interval '1 day'", "DELETE FROM match.nodes")
    receiver.status, tries = 500, len(receiver.posts)
    platform.start(**receiver.settings(DDZ_KEEP_GAMES="1s"))
    wait_for("two more tries", lambda: len(receiver.posts) > tries + 1)
    assert {(post.path, post.body) for post in receiver.posts} == {("/hooks?from=ddz", receiver.posts[0].body)}
    assert platform.sql("SELECT count(*) FROM match.games") == "3"

    receiver.status = 200
    wait_for("all are taken", lambda: len(receiver.taken) >= 3)
    assert [event["data"] for event in receiver.events()] == results


def test_a_receiver_with_tls_must_have_a_trusted_certificate(platform, tmp_path):
    certificate, key = make_certificate(tmp_path)
    tls = SSLContext(PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with Receiver() as receiver:
        receiver.socket = tls.wrap_socket(receiver.socket, server_side=True)
        receiver.url = receiver.url.replace("http:", "https:")
        threading.Thread(target=receiver.serve_forever, daemon=True).start()
        doubter = platform.start(**receiver.settings())
        doubter.play(1)
        wait_for("it says why not", lambda: "certificate" in doubter.log)
        assert not receiver.posts
        doubter.stop()
        platform.start(**receiver.settings(SSL_CERT_FILE=str(certificate)))
        wait_for("the post is taken", receiver.events)
        receiver.shutdown()
