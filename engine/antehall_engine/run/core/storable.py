"""Checks that what a mod's hooks left in a run could be read back once it is stored."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import fields

from antehall_engine.run.core.definitions import ContentError
from antehall_engine.run.core.state import RunFields

_DECODERS = {field.name: msgspec.json.Decoder(field.type) for field in fields(RunFields)}


def check_storable(before: Sequence[object], after: Sequence[object]) -> None:
    """Both hold the values of `RunFields`. Only those that changed are read."""
    for (name, decoder), old, new in zip(_DECODERS.items(), before, after, strict=True):
        if new is old:
            continue
        try:
            decoder.decode(msgspec.json.encode(new))
        except (TypeError, msgspec.ValidationError) as error:
            raise ContentError(f"A mod left a wrong value in the run's {name}: {error}.") from None
