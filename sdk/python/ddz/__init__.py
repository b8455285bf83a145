"""Play Dou Dizhu on a ddz server, serve your own bot, and verify webhooks. The messages are in `ddz.v1`."""

from . import v1
from .bot import BotServer
from .client import Client
from .errors import Refused
from .retry import Timing
from .session import End, Interrupted, Session, Turn, Update
from .tokens import TokenFile, TokenStore
from .webhooks import BadWebhook, Webhook, verify_webhook

__all__ = [
    "BadWebhook",
    "BotServer",
    "Client",
    "End",
    "Interrupted",
    "Refused",
    "Session",
    "Timing",
    "TokenFile",
    "TokenStore",
    "Turn",
    "Update",
    "Webhook",
    "v1",
    "verify_webhook",
]
