import queue
import threading

import grpc

from . import v1
from .connection import Connection
from .errors import Refused, from_rpc_error, unreachable


class PlayStream:
    """One Play call, on a channel of its own. A thread reads it, so that waiting for it can time out."""

    def __init__(self, connection: Connection) -> None:
        self.token = connection.tokens.load()
        self.address_number, self._channel = connection.new_channel()
        self._requests: queue.SimpleQueue[v1.PlayRequest | None] = queue.SimpleQueue()
        self._responses: queue.SimpleQueue[v1.PlayResponse | Refused] = queue.SimpleQueue()
        path = "/doudizhu.v1.MatchService/Play"
        play = self._channel.stream_stream(path, v1.PlayRequest.SerializeToString, v1.PlayResponse.FromString)
        self._call = play(iter(self._requests.get, None), metadata=connection.headers(self.token))
        threading.Thread(target=self._read, name="ddz-play", daemon=True).start()

    def send(self, request: v1.PlayRequest) -> None:
        self._requests.put(request)

    def receive(self, timeout: float) -> v1.PlayResponse | Refused | None:
        """Gives the next response, or why there are no more, or None if the time ran out."""
        try:
            return self._responses.get(timeout=max(timeout, 0))
        except queue.Empty:
            return None

    def close(self) -> None:
        self._call.cancel()
        self._requests.put(None)
        self._channel.close()

    def _read(self) -> None:
        try:
            for response in self._call:
                self._responses.put(response)
            self._responses.put(unreachable("the server ended the stream"))
        except grpc.RpcError as error:
            self._responses.put(from_rpc_error(error))
