"""The recorded games: one folder for each rules version, one compressed file for each game."""

import json
import lzma
from pathlib import Path

FOLDER = Path(__file__).parent


def versions():
    return sorted(int(path.name.removeprefix("rules-")) for path in FOLDER.glob("rules-*"))


def names(version):
    paths = (FOLDER / f"rules-{version}").glob("*.json.xz")
    return sorted({path.name.removesuffix(".json.xz") for path in paths} - {"expected"})


def load(version, name):
    return json.loads(lzma.decompress(_path(version, name).read_bytes()))


def save(version, name, value):
    _path(version, name).parent.mkdir(exist_ok=True)
    _path(version, name).write_bytes(lzma.compress(json.dumps(value).encode()))


def _path(version, name):
    return FOLDER / f"rules-{version}" / f"{name}.json.xz"
