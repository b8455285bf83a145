from collections.abc import Iterable, Mapping
from typing import cast

import grpc
from google.rpc import error_details_pb2, status_pb2

from . import v1

_CODES = {code.value[0]: code for code in grpc.StatusCode}


class Refused(Exception):
    """A refusal by the server, or a failure to reach it. Only with code UNAVAILABLE may the request have worked."""

    def __init__(self, code: grpc.StatusCode, reason: str, message: str, metadata: Mapping[str, str] | None = None):
        super().__init__(code, reason, message, dict(metadata or {}))
        self.code = code
        self.reason = reason
        """A stable name to branch on, such as NOT_YOUR_TURN."""
        self.message = message
        """A sentence to show."""
        self.metadata = dict(metadata or {})

    def __str__(self) -> str:
        return f"{self.reason}: {self.message}"


def unreachable(message: str) -> Refused:
    return Refused(grpc.StatusCode.UNAVAILABLE, "UNREACHABLE", message)


def from_refusal(refusal: v1.Refusal) -> Refused:
    return Refused(_CODES.get(refusal.code, grpc.StatusCode.UNKNOWN), refusal.reason, refusal.message, refusal.metadata)


def from_rpc_error(error: grpc.RpcError) -> Refused:
    code, message = error.code(), error.details() or ""
    trailers = dict(cast(Iterable[tuple[str, bytes]], error.trailing_metadata() or ()))
    status = status_pb2.Status.FromString(trailers.get("grpc-status-details-bin", b""))
    info = error_details_pb2.ErrorInfo()
    if any(detail.Unpack(info) for detail in status.details):
        return Refused(code, info.reason, message, info.metadata)
    # The server gives every refusal a reason, so these come from a broken connection.
    broken = code.name in ("UNAVAILABLE", "UNKNOWN", "INTERNAL", "CANCELLED", "DEADLINE_EXCEEDED")
    return unreachable(message) if broken else Refused(code, code.name, message)
