"""Turns a name as somebody typed it into the form that keys have."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches


def as_key(typed: str) -> str:
    """`Oops! All 6s` becomes `oops_all_6s`."""
    letters = unicodedata.normalize("NFKD", typed).lower()
    return "_".join(re.sub(r"[^a-z0-9\s_-]", "", letters).replace("-", " ").split())


def nearest(typed: str, known: Iterable[str]) -> str:
    """The known name that is most like it, however little."""
    return next(iter(get_close_matches(typed[:100], list(known), n=1, cutoff=0)), "")
