"""When to try again, and what may be sent again."""

import random
from dataclasses import dataclass

from google.protobuf.descriptor_pb2 import MethodOptions
from google.protobuf.message import Message

from . import v1


@dataclass(frozen=True)
class Timing:
    """How long a client waits for things, in seconds."""

    first_pause: float = 0.1
    """The pause before another try. It doubles with each failure in a row."""
    longest_pause: float = 2
    retry_for: float = 15
    """How long a call or a first join is tried. A session that has joined never gives up."""
    call_timeout: float = 30
    reply_timeout: float = 10
    """A stream that owes a reply and says nothing for this long is opened again."""
    ping_interval: float = 15

    def pause(self, failures: int) -> float:
        # Jitter spreads out the clients of a replica that has died.
        return min(self.first_pause * 2.0 ** min(failures, 30), self.longest_pause) * random.uniform(0.5, 1)


def is_repeatable_call(request: Message) -> bool:
    always = v1.METHODS[type(request)].GetOptions().idempotency_level == MethodOptions.IDEMPOTENT
    return bool(always or getattr(request, "turn", 0) or getattr(request, "idempotency_key", ""))


def is_repeatable_request(request: v1.PlayRequest) -> bool:
    """An act that names its turn happens once at most, and the others here set a state or only ask."""
    kind = request.WhichOneof("request")
    return bool(request.turn) if kind == "act" else kind in ("hint", "ready", "trustee", "leave")
