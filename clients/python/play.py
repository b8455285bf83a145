"""A complete ddz client: plays one game against two bots, taking the server's first hint each turn.

    python play.py [HOST:PORT]

It survives a lost connection or a server restart. docs/clients.md shows how to generate the stubs.
"""

import queue
import secrets
import sys
import time
from collections.abc import Callable

import grpc
from doudizhu.v1.game_pb2 import Options, Settled
from doudizhu.v1.match_pb2 import CreateTableRequest, PlayRequest, PlayResponse
from doudizhu.v1.match_pb2_grpc import MatchServiceStub

UNAVAILABLE = 14
RETRIES = 60
# Ping every 3 s, however long the table is quiet, and give up on a server that takes 4 s to answer.
KEEPALIVE = {"keepalive_time_ms": 3000, "keepalive_timeout_ms": 4000}
KEEPALIVE |= {"http2.ping_timeout_ms": 4000, "http2.max_pings_without_data": 0}


class Player:
    """What must outlive a connection: the seat, the place in the events, and the open turn."""

    def __init__(self, name: str) -> None:
        table = CreateTableRequest(bots=2, options=Options(bot_delay_ms=100))
        self.join = PlayRequest.Join(guest_name=name, create=table, wait_for_ready=True)
        self.seat = 0
        self.turn = 0
        self.dealt = False

    def play(self, address: str) -> Settled | None:
        """Follows one stream. Returns the result, or None if the stream must be opened again."""
        requests: queue.SimpleQueue[PlayRequest | None] = queue.SimpleQueue()
        requests.put(PlayRequest(join=self.join))
        with grpc.insecure_channel(address, [(f"grpc.{name}", value) for name, value in KEEPALIVE.items()]) as channel:
            try:
                for reply in MatchServiceStub(channel).Play(iter(requests.get, None)):
                    if reply.event.HasField("settled"):
                        return reply.event.settled
                    if reply.refused.code == UNAVAILABLE:
                        break
                    self.handle(reply, requests.put)
            except grpc.RpcError as error:
                if error.code() != grpc.StatusCode.UNAVAILABLE:
                    sys.exit(f"{error.code().name}: {error.details()}")
            finally:
                requests.put(None)
        return None

    def handle(self, reply: PlayResponse, send: Callable[[PlayRequest], None]) -> None:
        event = reply.event
        if reply.HasField("joined"):
            joined, seq = reply.joined, self.join.after_seq
            self.seat = joined.seat
            self.join = PlayRequest.Join(token=joined.token, table_id=joined.table_id, after_seq=seq, resume=True)
            if not self.dealt:
                send(PlayRequest(ready=True, entropy=secrets.token_hex(16)))
            if self.turn:
                send(PlayRequest(hint=PlayRequest.Hint()))
        elif reply.hint.actions:
            # Naming the turn makes a repeat harmless. Put your own strategy here.
            send(PlayRequest(act=reply.hint.actions[0], turn=reply.hint.turn))
        elif reply.HasField("refused") and reply.refused.reason not in ("STALE_TURN", "WRONG_PHASE"):
            sys.exit(f"{reply.refused.reason}: {reply.refused.message}")
        elif reply.HasField("event"):
            self.join.after_seq = event.seq
            self.dealt |= event.HasField("dealt")
            if event.turn_started.seat == self.seat or event.snapshot.view.turn:
                self.turn = event.snapshot.view.turn or event.seq
                send(PlayRequest(hint=PlayRequest.Hint()))
            elif event.HasField("acted"):
                self.turn = 0 if event.acted.seat == self.seat else self.turn
                action = event.acted.action
                print(f"{event.seq}: seat {event.acted.seat}", action.play or f"bids {action.bid}", flush=True)


def main() -> None:
    address = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051"
    player = Player("python")
    for _ in range(RETRIES):
        if result := player.play(address):
            for score in result.scores:
                print(f"{score.player.name}: {score.delta:+}")
            return
        print(f"no answer from {address}; trying again", file=sys.stderr)
        time.sleep(1)
    sys.exit(f"gave up on {address}")


if __name__ == "__main__":
    main()
