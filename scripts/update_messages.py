"""Brings the message files up to date with the English in the source.

    python scripts/update_messages.py [LANGUAGE...]

A new message gets an empty entry. If it looks like one that has gone, it gets that one's
translation, marked `fuzzy`: check it, and delete the mark. Naming a language starts its files.
"""

import sys
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

import polib

from antehall_engine.catalog import catalog_messages, messages_of
from antehall_engine.content import base
from antehall_engine.installed import installed
from antehall_engine.rulesets import LATEST_RULES_VERSION, build_ruleset
from antehall_engine.translation import message_template
from antehall_server.protocol.languages import SERVER, server_messages


def wanted_messages() -> Iterator[tuple[Path, list[str]]]:
    """Each `locales` folder of this repository, and the messages that its files are to have."""
    older = (build_ruleset([], version) for version in range(1, LATEST_RULES_VERSION))
    in_base = [*messages_of(base), *(each for rules in older for each in catalog_messages(rules))]
    rivals = installed().mods["rivals"]
    seen: set[str] = set()
    for mod, messages in (
        (base, in_base),
        (rivals, messages_of(rivals)),
        (SERVER, server_messages()),
    ):
        assert mod.folder
        yield (
            mod.folder / "locales",
            [m for m in dict.fromkeys(map(str, messages)) if m not in seen],
        )
        if mod is base:
            seen = set(messages)


def updated(path: Path, messages: Sequence[str]) -> polib.POFile:
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    entries = {entry.msgid: entry for entry in old if entry.msgstr}
    gone = entries.keys() - set(messages)
    new = polib.pofile(message_template("Antehall", messages), wrapwidth=0)
    new.header, new.metadata = old.header, new.metadata | {"Language": path.stem} | old.metadata
    for entry in new:
        if kept := entries.get(entry.msgid):
            entry.msgstr, entry.tcomment = kept.msgstr, kept.tcomment
            entry.flags += ["fuzzy"] * kept.fuzzy
        elif alike := get_close_matches(entry.msgid, gone, n=1):
            entry.msgstr = entries[alike[0]].msgstr
            entry.flags.append("fuzzy")
    return new


def main(languages: Sequence[str]) -> None:
    for folder, messages in wanted_messages():
        folder.mkdir(exist_ok=True)
        for path in sorted({*folder.glob("*.po"), *(folder / f"{each}.po" for each in languages)}):
            file = updated(path, messages)
            file.save(str(path))
            print(f"{path}: {len(file) - len(file.translated_entries())} of {len(file)} to do")


if __name__ == "__main__":
    main(sys.argv[1:])
