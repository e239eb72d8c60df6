"""Makes JSON Merge Patches (RFC 7386)."""

from collections.abc import Mapping
from itertools import compress
from operator import is_not
from typing import Any

Patch = dict[str, Any]


def diff(before: Mapping[str, Any], after: Mapping[str, Any]) -> Patch:
    """Only what changed. Parts that are the same object are skipped unread.

    None is no value in a view, and no field is a boolean at one time and a number at another.
    """
    patch: Patch = {}
    added = 0
    for key in compress(after, map(is_not, after.values(), map(before.get, after))):
        old, value = before.get(key), after[key]
        if old is None:
            patch[key] = value
            added += 1
        elif old != value:
            patch[key] = (
                diff(old, value) if isinstance(value, dict) and isinstance(old, dict) else value
            )
    if len(before) + added > len(after):
        patch.update((key, None) for key in before if key not in after)
    return patch
