"""The way to a server for one player: its addresses, the token, and unary calls."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Sequence
from typing import TypeVar, cast
from urllib.parse import urlsplit

import grpc
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from . import v1
from .errors import Refused, from_rpc_error
from .retry import Timing, is_repeatable_call
from .tokens import TokenStore

Reply = TypeVar("Reply", bound=Message)

DAY = 86_400
# With a pool of its own a new channel really connects again, so a load balancer can choose a healthy replica.
CHANNEL_OPTIONS = [("grpc.use_local_subchannel_pool", 1), ("grpc.max_receive_message_length", -1)]
SIGN_OUT_CALLS = ("SignOutEverywhere", "DeleteAccount")


class Connection:
    def __init__(
        self, addresses: Sequence[str], tokens: TokenStore, language: str, timing: Timing, ca: bytes | None
    ) -> None:
        if not addresses:
            raise ValueError("give at least one address")
        self.tokens, self.timing = tokens, timing
        self._targets = [_parse_address(address) for address in addresses]
        self._language, self._ca = language, ca
        self._lock = threading.Lock()
        self._changing_password = threading.Lock()
        self._target = 0
        self._channel: grpc.Channel | None = None
        # A token from elsewhere does not say when it expires, so it is renewed at its first use.
        self._renew_at = 0.0

    def new_channel(self) -> tuple[int, grpc.Channel]:
        """Gives the number of the address in use, for `failed`, and a channel to it."""
        number = self._target
        target, secure = self._targets[number % len(self._targets)]
        if secure:
            return number, grpc.secure_channel(target, grpc.ssl_channel_credentials(self._ca), CHANNEL_OPTIONS)
        return number, grpc.insecure_channel(target, CHANNEL_OPTIONS)

    def failed(self, number: int) -> None:
        """Moves on to the next address, unless another thread has already."""
        with self._lock:
            if self._target == number:
                self._target, self._channel = number + 1, None

    def headers(self, token: str) -> tuple[tuple[str, str], ...]:
        language = ("accept-language", self._language)
        return (language, ("authorization", f"Bearer {token}")) if token else (language,)

    def call(self, request: v1.Request[Reply], timeout: float | None = None) -> Reply:
        if type(request) not in v1.METHODS:
            raise TypeError(f"{type(request).__name__} is not the ddz.v1 request of a unary call")
        method = v1.METHODS[type(request)]
        service = method.containing_service.name
        if service not in ("AccountService", "AdminService"):
            self.renew_if_due()
        with self._changing_password if method.name == "ChangePassword" else contextlib.nullcontext():
            reply = self._call_with_retries(request, timeout or self.timing.call_timeout)
            if service == "AccountService" and method.name in SIGN_OUT_CALLS:
                self.tokens.save("")
            elif service == "AccountService":
                self._keep_token(reply)
            return reply

    def has_replaced(self, token: str) -> bool:
        """Whether a newer token is held. A password change revokes the old one before it answers, so this waits."""
        with self._changing_password:
            return self.tokens.load() not in ("", token)

    def renew_if_due(self) -> None:
        """A failure is left to the next try: if the token is bad, the player's own request will say so."""
        token = self.tokens.load()
        if not token or time.time() < self._renew_at:
            return
        self._renew_at = time.time() + self.timing.longest_pause
        with contextlib.suppress(Refused):
            reply = self._call_once(v1.RenewTokenRequest(), self.timing.reply_timeout)
            if self.tokens.load() == token:
                self._keep_token(reply)

    def close(self) -> None:
        with self._lock:
            channel, self._channel = self._channel, None
        if channel:
            channel.close()

    def _keep_token(self, reply: Message) -> None:
        fields = {field.name: value for field, value in reply.ListFields()}
        if "token" not in fields:
            return
        self.tokens.save(fields["token"])
        left = fields["expires_at"].seconds - time.time() if "expires_at" in fields else 0
        # The bounds hold whatever this device's clock says.
        self._renew_at = time.time() + min(max(left / 2, 1), DAY)

    def _call_with_retries(self, request: v1.Request[Reply], timeout: float) -> Reply:
        give_up_at, failures = time.monotonic() + self.timing.retry_for, 0
        while True:
            try:
                return self._call_once(request, timeout)
            except Refused as refused:
                may_retry = refused.code == grpc.StatusCode.UNAVAILABLE and is_repeatable_call(request)
                if not may_retry or time.monotonic() >= give_up_at:
                    raise
            time.sleep(self.timing.pause(failures))
            failures += 1

    def _call_once(self, request: v1.Request[Reply], timeout: float) -> Reply:
        method = v1.METHODS[type(request)]
        with self._lock:
            channel = self._channel = self._channel or self.new_channel()[1]
            number = self._target
        path = f"/{method.containing_service.full_name}/{method.name}"
        send = channel.unary_unary(
            path, type(request).SerializeToString, GetMessageClass(method.output_type).FromString
        )
        try:
            return cast(Reply, send(request, timeout=timeout, metadata=self.headers(self.tokens.load())))
        except grpc.RpcError as error:
            refused = from_rpc_error(error)
        if refused.code == grpc.StatusCode.UNAVAILABLE:
            self.failed(number)
        raise refused


def _parse_address(address: str) -> tuple[str, bool]:
    """Gives gRPC's target, and whether to use TLS."""
    address = address.strip()
    url = urlsplit(address if "://" in address else f"http://{address}")
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/"):
        raise ValueError(f"{address!r} is not HOST:PORT, http://HOST:PORT or https://HOST:PORT")
    secure = url.scheme == "https"
    return (url.netloc if url.port else f"{url.netloc}:{443 if secure else 80}"), secure
