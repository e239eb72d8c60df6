"""Reads what lies in a mod's folder: `locales/LANGUAGE.po` and `pictures/KEY.svg`."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple

import polib

from antehall_engine.mod import Mod
from antehall_engine.run.core.definitions import ContentError
from antehall_engine.typed_names import nearest

MAX_PICTURE_KIB = 256
PICTURE_TYPES = {
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webp": "image/webp",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
}


class Picture(NamedTuple):
    media_type: str
    data: bytes


class ModFiles(NamedTuple):
    translations: Mapping[str, Mapping[str, str]]  # By `language_tag`, then by the English.
    pictures: Mapping[str, Picture]  # By the item's key.


@cache
def files_of(mod: Mod) -> ModFiles:
    """Raises `ContentError` for a file that is wrong."""
    if mod.folder and not mod.folder.is_dir():
        raise ContentError(f"Its folder {mod.folder} does not exist.")
    locales = (path for path in _files(mod, "locales") if path.suffix == ".po")
    return ModFiles(
        {language_tag(path.stem): _read_messages(path) for path in locales},
        {path.stem: _read_picture(path) for path in _files(mod, "pictures")},
    )


def check_files(mod: Mod, keys: Collection[str]) -> None:
    for key in files_of(mod).pictures:
        if key not in keys:
            raise ContentError(
                f"It has a picture for {key}, which is no item. Did you mean {nearest(key, keys)}?"
            )


def marked_messages(folder: Path) -> Iterator[str]:
    """The template of each `Message` in a folder's source, but for subfolders with `locales`."""
    for path in sorted(folder.iterdir()):
        if (path / "__init__.py").is_file() and not (path / "locales").is_dir():
            yield from marked_messages(path)
        elif path.suffix == ".py":
            found = []
            for node in ast.walk(ast.parse(path.read_bytes())):
                match node:
                    case ast.Call(
                        ast.Name("Message") | ast.Attribute(attr="Message"),
                        [ast.Constant(str(template)), *_],
                    ):
                        found.append((node.lineno, node.col_offset, template))
            yield from (template for *_, template in sorted(found))


def language_tag(typed: str) -> str:
    """`zh_CN` and `zh-cn` are the same language."""
    return "-".join(re.findall("[a-z0-9]+", typed.lower()))


def _files(mod: Mod, subfolder: str) -> Iterator[Path]:
    if mod.folder:
        yield from sorted((mod.folder / subfolder).glob("[!.]*"))


def _read_messages(path: Path) -> dict[str, str]:
    try:
        entries = polib.pofile(str(path), encoding="utf-8").translated_entries()
    except (OSError, ValueError) as error:
        raise ContentError(f"locales/{path.name} is no gettext file in UTF-8: {error}") from None
    for entry in entries:
        where = f"The translation of {entry.msgid!r} in locales/{path.name}"
        try:
            unknown = _fields(entry.msgstr) - _fields(entry.msgid)
        except ValueError as error:
            raise ContentError(f"{where} cannot be filled in: {error}.") from None
        if unknown:
            raise ContentError(f"{where} has {{{min(unknown)}}}, which the English does not have.")
    return {entry.msgid: entry.msgstr for entry in entries}


def _fields(text: str) -> set[str]:
    parts = Formatter().parse(text)
    return {f"{field}:{spec}".rstrip(":") for _, field, spec, _ in parts if field is not None}


def _read_picture(path: Path) -> Picture:
    if not (media_type := PICTURE_TYPES.get(path.suffix.lower())):
        raise ContentError(f"pictures/{path.name} must end in one of {', '.join(PICTURE_TYPES)}.")
    if path.stat().st_size > MAX_PICTURE_KIB * 1024:
        raise ContentError(f"pictures/{path.name} is larger than {MAX_PICTURE_KIB} KiB.")
    return Picture(media_type, path.read_bytes())
