"""The Python SDK for Antehall. Start with `Client`."""

from antehall_client.client import Client
from antehall_client.connection import Frame
from antehall_client.errors import (
    AntehallError,
    Closed,
    Refused,
    Replaced,
    RolledBack,
    Unanswered,
    Unreachable,
)
from antehall_client.views import Event, Item, Player, View, You

__all__ = [
    "AntehallError",
    "Client",
    "Closed",
    "Event",
    "Frame",
    "Item",
    "Player",
    "Refused",
    "Replaced",
    "RolledBack",
    "Unanswered",
    "Unreachable",
    "View",
    "You",
]
