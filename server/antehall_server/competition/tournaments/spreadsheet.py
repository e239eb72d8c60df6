"""The standings as CSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from antehall_server.protocol.tournaments import TournamentStanding

_COLUMNS = tuple(TournamentStanding.__annotations__)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet would take for a formula, an error, a truth value, a number, a date or a time.
_NOT_TEXT = re.compile(
    rf"[=+\-@#].*|true|false|(?=.*\d)(?:[\W\de年月日时分秒]|[ap]m|{_MONTH})++",
    re.IGNORECASE | re.DOTALL,
)
# Where the comma is the decimal sign, a spreadsheet starts a new cell at a semicolon.
_FORMULA_IN_NEXT_CELL = re.compile(r""";(?=[\s"]*[=+\-@])""")


def standings_csv(standings: Iterable[TournamentStanding]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    for line in standings:
        names = {"name": as_text(line["name"]), "username": as_text(line.get("username", ""))}
        writer.writerow({**line, **names})
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel does not read UTF-8.


def as_text(name: str) -> str:
    name = _FORMULA_IN_NEXT_CELL.sub(";'", name)
    return "'" + name if _NOT_TEXT.fullmatch(unicodedata.normalize("NFKC", name)) else name
