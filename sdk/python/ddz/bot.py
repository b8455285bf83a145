"""Serves a bot of your own, as BotService's Decide."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import grpc

from . import v1


class BotServer:
    """Starts serving at once. `decide` runs on up to `threads` threads, and is given the seat's view and a seed."""

    def __init__(
        self, decide: Callable[[v1.DecideRequest], v1.Action], address: str = "127.0.0.1:50080", threads: int = 4
    ) -> None:
        def handle(request: v1.DecideRequest, _: grpc.ServicerContext) -> v1.DecideResponse:
            action = decide(request)
            if not isinstance(action, v1.Action):
                raise TypeError(f"decide must return a ddz.v1.Action, not {action!r}")
            return v1.DecideResponse(action=action)

        handler = grpc.unary_unary_rpc_method_handler(
            handle, v1.DecideRequest.FromString, v1.DecideResponse.SerializeToString
        )
        service = grpc.method_handlers_generic_handler("doudizhu.v1.BotService", {"Decide": handler})
        # By default a second server would share the port, and a duel would mix two bots.
        self._server = grpc.server(ThreadPoolExecutor(threads), [service], options=[("grpc.so_reuseport", 0)])
        self.port = self._server.add_insecure_port(address)
        """The port that it listens on, which the system chooses if the address gave 0."""
        self._server.start()

    def wait(self) -> None:
        """Blocks until the server is stopped."""
        self._server.wait_for_termination()

    def stop(self) -> None:
        self._server.stop(grace=1).wait()

    def __enter__(self) -> BotServer:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
