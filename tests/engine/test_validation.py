from typing import Annotated, Literal

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Meta, Struct

from antehall_engine.rejection import BadInput, Message
from antehall_engine.validation import explain


class Part(Struct, forbid_unknown_fields=True):
    size: Annotated[float, Meta(gt=0)]

    def __post_init__(self):
        if self.size == 13:
            raise BadInput(Message("{size} is unlucky.", size=13))


class Whole(Struct, rename="camel"):
    all_parts: Annotated[list[str | Part], Meta(max_length=2)] | None = None
    levels: dict[str, Annotated[int, Meta(ge=1)]] | None = None
    system: Literal["swiss", "knockout"] = "swiss"
    public: bool = False


def why(value):
    try:
        msgspec.convert(value, Whole)
    except msgspec.ValidationError as error:
        return explain(error, Whole, value)
    return None


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([], "It must be an object, not a list of length 0."),
        ({"public": None}, "public must be true or false, not null."),
        ({"system": "x"}, "system must be 'knockout' or 'swiss', not 'x'."),
        ({"levels": {"pair": 0}}, "levels[...] must be a whole number of at least 1."),
        (
            {"allParts": ["a"] * 3},
            "allParts must be a list of length 0 to 2, not a list of length 3.",
        ),
        ({"allParts": ["a", 1]}, "allParts[1] must be text or an object, not 1."),
        ({"allParts": [{}]}, "allParts[0]: The field size is missing."),
        ({"allParts": [{"size": 0}]}, "allParts[0].size must be a number above 0, not 0."),
        ({"allParts": [{"size": 13}]}, "allParts[0]: 13 is unlucky."),
        ({"allParts": [{"sise": 1}]}, "allParts[0]: There is no field 'sise'. Use any of: size."),
    ],
)
def test_a_mistake_is_told_from_the_type(value, message):
    assert why(value) == message


def test_a_name_that_looks_like_a_path_is_no_path():
    value = {"x` - at `$.size[9]": 1}
    with pytest.raises(msgspec.ValidationError) as raised:
        msgspec.convert(value, Part)
    assert "There is no field" in explain(raised.value, Part, value)


NAMES = st.sampled_from(["allParts", "levels", "system", "public", "size", "{0}", 7])
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | NAMES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=6,
)


@given(st.dictionaries(NAMES, ANYTHING, max_size=2))
def test_whatever_is_wrong_the_message_survives_the_relay(value):
    if message := why(value):
        packed = msgspec.msgpack.decode(msgspec.msgpack.encode(message.packed()))
        assert Message.unpack(packed).translated(str) == message
