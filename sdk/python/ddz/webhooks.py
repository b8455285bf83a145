"""Verifies the webhooks that a server posts, which are signed as Standard Webhooks specifies."""

import base64
import builtins
import hmac
import json
import re
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from google.protobuf import json_format
from google.protobuf.message import Message

Data = TypeVar("Data", bound=Message)


class Headers(Protocol):
    def items(self) -> Iterable[tuple[str, str]]: ...


class BadWebhook(Exception):
    """The request is not one that the server sent just now. Answer it with 400."""


@dataclass(frozen=True)
class Webhook:
    id: str
    """The same in every delivery of one webhook. Store it with what you do, and skip one that you have seen."""
    type: str
    """Such as "game.settled". Skip a type that you do not know."""
    data: dict[str, Any]
    """A message as proto3 JSON."""

    def data_as(self, message: builtins.type[Data]) -> Data:
        """The data as a message of ddz.v1. Fields that a newer server has added are left out."""
        return json_format.ParseDict(self.data, message(), ignore_unknown_fields=True)


def verify_webhook(secret: str, headers: Headers, body: bytes, tolerance: float = 300) -> Webhook:
    """Gives the webhook, or raises BadWebhook. `body` must be the bytes as they came.

    One that was signed more than `tolerance` seconds from now is refused, so that it cannot be replayed later.
    """
    key = _key(secret)
    named = {name.lower(): value for name, value in headers.items()}
    try:
        webhook_id, timestamp, signatures = (named[f"webhook-{name}"] for name in ("id", "timestamp", "signature"))
    except KeyError as missing:
        raise BadWebhook(f"the header {missing} is missing") from None
    if not re.fullmatch("[0-9]{1,18}", timestamp) or abs(time.time() - int(timestamp)) > tolerance:
        raise BadWebhook(f"its timestamp is not within {tolerance} s of this machine's clock")
    signed = f"{webhook_id}.{timestamp}.".encode(errors="replace") + body
    expected = b"v1," + base64.b64encode(hmac.digest(key, signed, "sha256"))
    # A sender that is changing its secret signs with both.
    if not any(hmac.compare_digest(expected, given) for given in signatures.encode(errors="replace").split()):
        raise BadWebhook("its signature does not match the secret and the body")
    try:
        payload = json.loads(body)
        return Webhook(webhook_id, payload["type"], payload["data"])
    except (ValueError, LookupError, TypeError):
        raise BadWebhook("its body is not JSON with a type and data") from None


def _key(secret: str) -> bytes:
    encoded = secret.strip().removeprefix("whsec_")
    try:
        key = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
    except ValueError:
        key = b""
    if not key:
        raise ValueError("the webhook secret must be whsec_ and then base64")
    return key
