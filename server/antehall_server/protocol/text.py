"""Room codes and names, as people type them."""

import re
import unicodedata
from urllib.parse import unquote

from antehall_engine.rejection import Message, Rejected, quote
from antehall_server.protocol.errors import Code

CODE_LENGTH = 6
_MAX_NAME_LENGTH = 32

CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # No 0, O, 1, I or L.
_CODE = re.compile(f"[{CODE_ALPHABET}]{{{CODE_LENGTH}}}")
# The last, since a base path may hold one too.
_INVITATION = re.compile(r".*/r/([^/?#\s]+)", re.IGNORECASE | re.DOTALL)
# Control codes, line breaks, and the marks that reverse the text around them.
CONTROL_CODE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and symbols that draw nothing.


def room_code(random_number: int) -> str:
    base = len(CODE_ALPHABET)
    return "".join(CODE_ALPHABET[random_number // base**n % base] for n in range(CODE_LENGTH))


def parse_room_code(typed: str) -> str | None:
    """The code in `k7qx2m`, `#K7QX2M`, `(K7Q X2M).` or an invitation's link."""
    # NFKC turns the full-width letters of East Asian keyboards into plain ones.
    text = unicodedata.normalize("NFKC", typed)
    if link := _INVITATION.match(text):
        text = unquote(link[1])
    code = "".join(filter(str.isalnum, text)).upper()
    return code if _CODE.fullmatch(code) else None


def no_such_room(typed: str) -> Rejected:
    return Rejected(
        Code.ROOM_NOT_FOUND,
        Message(
            "There is no room {typed}. Check the code; the room may have expired.",
            typed=quote(typed),
        ),
    )


def parse_name(typed: str, max_length: int = _MAX_NAME_LENGTH) -> str | Rejected:
    name = typed.strip()
    if not 1 <= len(name) <= max_length:
        return Rejected(
            Code.BAD_MESSAGE,
            Message(
                "A name has 1 to {max_name_length} characters, not {count}.",
                max_name_length=max_length,
                count=len(name),
            ),
        )
    if unsafe := CONTROL_CODE.search(name):
        return Rejected(
            Code.BAD_MESSAGE,
            Message(
                "A name cannot hold the control character U+{code_point}.",
                code_point=f"{ord(unsafe[0]):04X}",
            ),
        )
    if all(
        unicodedata.category(letter) in ("Cf", "Mn", "Zs") or letter in _BLANKS for letter in name
    ):
        return Rejected(Code.BAD_MESSAGE, Message("A name needs a character that can be seen."))
    return name
