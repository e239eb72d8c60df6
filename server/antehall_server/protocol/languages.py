"""Puts refusals into the language that a socket or a request has asked for."""

from functools import lru_cache
from pathlib import Path

import antehall_engine
from antehall_engine.content import base
from antehall_engine.installed import installed
from antehall_engine.mod import Mod
from antehall_engine.mod_files import marked_messages
from antehall_engine.rejection import Message, Reason
from antehall_engine.run.core.definitions import Translate
from antehall_engine.translation import translator
from antehall_server.protocol.errors import Code
from antehall_server.protocol.frames import SOURCE, Frame, JsonObject

_PACKAGE = Path(__file__).parent.parent
# It adds nothing to the game, but its `locales` folder is read like that of any mod.
SERVER = Mod("server", folder=_PACKAGE)

# A node of 0.1 sends only the English, so all that can be translated is what its code means.
_GISTS: dict[str, Message] = {
    Code.GAME_ALREADY_STARTED: Message("The game has already started."),
    Code.GAME_NOT_STARTED: Message("The game has not started. The host starts it."),
    Code.NOT_A_PLAYER: Message("You are watching this room. Only players can act."),
    Code.NOT_ENOUGH_PLAYERS: Message("There are too few players."),
    Code.NOT_HOST: Message("Only the host can do that."),
    Code.ROOM_FULL: Message("Every seat is taken."),
    Reason.CARD_NOT_IN_HAND: Message("That card is not in your hand."),
    Reason.GAME_ALREADY_FINISHED: Message("The game is over."),
    Reason.ITEM_NOT_FOUND: Message("That item is gone."),
    Reason.NO_DISCARDS_LEFT: Message("You have no discards left. Play a hand instead."),
    Reason.NO_FREE_SLOT: Message("You have no free slot."),
    Reason.NO_PLAYS_LEFT: Message("You have no plays left in this round."),
    Reason.NOT_ENOUGH_MONEY: Message("You do not have enough money."),
}
_ANY_GIST = Message("You cannot do that now.")


def server_messages() -> list[str]:
    """The templates of all refusals, but for those of content."""
    engine = Path(antehall_engine.__file__).parent
    return list(dict.fromkeys([*marked_messages(engine), *marked_messages(_PACKAGE)]))


def translate_message(message: str, language: str) -> str:
    if language and isinstance(message, Message):
        return message.translated(_translator(language))
    return str(message)


def in_language(reply: Frame, language: str) -> Frame:
    """Any reply, as the client is to get it."""
    if reply["type"] == "error":
        return _reworded(reply, language)
    if "obstacles" not in reply:
        return reply
    items = {
        item: {command: _reworded(obstacle, language) for command, obstacle in commands.items()}
        for item, commands in reply["obstacles"].items()
    }
    return {**reply, "obstacles": items}


def _reworded(refusal: JsonObject, language: str) -> JsonObject:
    fields = dict(refusal)
    source = fields.pop(SOURCE, None)
    if not language:
        return fields
    if source:
        return fields | {"message": translate_message(Message.unpack(source), language)}
    gist = _GISTS.get(fields["code"], _ANY_GIST)
    if translate_message(gist, language) != gist:
        both = Message("{gist} ({english})", gist=gist, english=fields["message"])
        fields["message"] = translate_message(both, language)
    return fields


@lru_cache(maxsize=64)  # Bounded, because anybody may ask for any language.
def _translator(language: str) -> Translate:
    # Ours win: a mod may add messages and languages, but not reword rooms that do not have it.
    return translator([*installed().mods.values(), base, SERVER], language)
