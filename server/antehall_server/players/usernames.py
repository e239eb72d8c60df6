"""Which usernames there can be, and which count as the same."""

import re
import unicodedata

from antehall_engine.rejection import Message, Rejected
from antehall_server.players.tokens import PLAYER_ID
from antehall_server.protocol.errors import Code

ANONYMOUS = "Anonymous"

_SHORTEST, _LONGEST = 2, 32
_PUNCTUATION = " _-.'\N{MIDDLE DOT}\N{KATAKANA MIDDLE DOT}"
_CURLY_APOSTROPHE = re.compile("[\u2018\u2019]")  # As phones type it.
# Persian spelling needs it between two letters.
_NON_JOINER = re.compile("(?<=[\u0620-\u06ff])\u200c(?=[\u0620-\u06ff])")
# Letters and marks that draw nothing: joiners, fillers and variation selectors.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_SIMILAR_SCRIPTS = {"LATIN", "GREEK", "CYRILLIC"}


def username_key(typed: str) -> str:
    """The same for names that differ only in letter case, width or spacing."""
    return _NON_JOINER.sub("", _plain(_plain(typed).casefold()))


def parse_username(typed: str) -> str | Rejected:
    name = _plain(typed)
    if not _SHORTEST <= len(name) <= _LONGEST:
        return _bad(
            Message(
                "A username has {shortest} to {longest} characters, not {count}.",
                shortest=_SHORTEST,
                longest=_LONGEST,
                count=len(name),
            )
        )
    for letter in _NON_JOINER.sub("", name):
        is_plain = letter.isalnum() or unicodedata.category(letter) in ("Mn", "Mc")
        if _INVISIBLE.match(letter) or not (is_plain or letter in _PUNCTUATION):
            return _bad(
                Message(
                    "A username cannot hold U+{code_point}. Use letters, digits, spaces and _-.'",
                    code_point=f"{ord(letter):04X}",
                )
            )
    if not any(map(str.isalnum, name)):
        return _bad(Message("A username needs a letter or a digit."))
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in name}
    if len(scripts & _SIMILAR_SCRIPTS) > 1:
        return _bad(
            Message("A username cannot mix Latin, Greek and Cyrillic letters, which look alike.")
        )
    if PLAYER_ID.fullmatch(username_key(name)):
        return _bad(Message("A username cannot look like a player's id."))
    if username_key(name) == username_key(ANONYMOUS):
        return _bad(Message("That name stands for players who have deleted their accounts."))
    return name


def _plain(text: str) -> str:
    return _CURLY_APOSTROPHE.sub("'", " ".join(unicodedata.normalize("NFKC", text).split()))


def _bad(message: Message) -> Rejected:
    return Rejected(Code.BAD_USERNAME, message)
