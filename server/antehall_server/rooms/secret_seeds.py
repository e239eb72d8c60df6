"""A seed that many rooms share, and that stays secret while any of them may still be played.

One room's cards are another's future. So until the seed is published, a room shows its game only to
its own players, and never its seed. docs/fairness.md lists what is withheld.
"""

from datetime import UTC, datetime

from msgspec import Struct

from antehall_engine.moves import Command
from antehall_engine.rejection import Message, Rejected, sentences
from antehall_server.protocol.errors import Code


class Secret(Struct, frozen=True):
    """For how long a shared seed is withheld."""

    until: int  # It is published then at the latest.
    sooner: str = ""  # Not empty if the end of its round publishes it before that.

    def refusal(self) -> Rejected:
        # Rounded up, so that whoever comes back at that minute is let in.
        time = f"{datetime.fromtimestamp(-(-self.until // 60_000) * 60, UTC):%Y-%m-%d %H:%M} UTC"
        if self.sooner:
            return Rejected(
                Code.SEED_SECRET,
                Message(
                    "Other tables are playing the same cards. Watching, replays and rematches "
                    "open when the round ends, and at the latest at {time}.",
                    time=time,
                ),
            )
        return Rejected(
            Code.SEED_SECRET,
            Message(
                "Others are playing the same cards. Watching, replays and rematches open at "
                "{time}.",
                time=time,
            ),
        )


def refuse_a_seat(code: Code, why: Message, secret: Secret | None) -> Rejected:
    """Adds whether the room can be watched instead."""
    advice = secret.refusal().message if secret else Message("Join with spectate to watch it.")
    return Rejected(code, sentences(why, advice))


class SharedSeed(Struct, frozen=True):
    seed: str
    secret: Secret


class SeedPublished(Command, frozen=True):
    """The room has learnt that its seed is no longer secret."""
