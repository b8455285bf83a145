"""A studio's backend with each SDK: it seats a player with an admin key, and learns the result."""

import queue
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from administered import OWNER_KEY, Administered
from support import PATIENCE, wait_for

SECRET = "whsec_" + "c2VjcmV0IGZvciB0ZXN0cyBvbmx5LCAzMiBieXRlcyE="


@pytest.fixture(scope="module")
def posts():
    """A receiver's URL, and a queue of the headers and body of each webhook."""
    received = queue.SimpleQueue()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            received.put((self.headers, self.rfile.read(int(self.headers["content-length"]))))
            self.send_response(204)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as receiver:
        threading.Thread(target=receiver.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{receiver.server_port}", received
        receiver.shutdown()


@pytest.fixture(scope="module")
def replica(ddz_bin, postgres, posts):
    settings = {"DDZ_WEBHOOK_URL": posts[0], "DDZ_WEBHOOK_SECRET": SECRET}
    started = Administered(ddz_bin, postgres.folder.parent, postgres.url(), settings)
    try:
        yield started.ready()
    finally:
        started.kill()


def test_a_seating_is_retried_safely_and_its_result_is_read_and_posted(start_driver, language, replica, posts, ddz):
    backend = start_driver(language, replica, admin_key=OWNER_KEY)
    guest = replica.guest()
    seating = {"playerIds": [guest.id, "bot", "bot"], "options": {"botDelayMs": 0}, "games": 1, "label": language}
    backend.network.lose_the_reply(replica.live_tables)
    table = backend.do("AdminService/SeatPlayers", seating | {"idempotencyKey": language})["tableId"]
    assert list(replica.live_tables()) == [table]
    guest.call("LeaveTable", table_id=table)

    webhook = ddz.verify_webhook(SECRET, *posts[1].get(timeout=PATIENCE))
    posted = webhook.data_as(ddz.v1.FeedResult)
    assert (webhook.type, posted.id, posted.table_id, posted.label) == ("game.settled", webhook.id, table, language)
    listed = backend.do("AdminService/ListResults")["results"][-1]
    assert (listed["id"], listed["settled"]["scores"]) == (posted.id, webhook.data["settled"]["scores"])
    assert backend.do("token") == OWNER_KEY
    wait_for("the table closes", lambda: not replica.live_tables())
