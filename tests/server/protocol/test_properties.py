import json
from typing import get_args

import msgpack
from hypothesis import given, settings
from hypothesis import strategies as st

from antehall_engine.patch import diff
from antehall_engine.rejection import Rejected
from antehall_server.protocol import frames
from antehall_server.protocol.codec import COMMAND_TYPES, JSON, MESSAGEPACK, decode
from antehall_server.protocol.commands import AnyCommand
from tests.support.views import merge_patch

KEYS = st.sampled_from("abc")
VIEWS = st.dictionaries(
    KEYS,
    st.recursive(
        st.sampled_from([0, 1, 2.5, "", "x", [], [1], [{"a": 2}]]),
        lambda inner: st.dictionaries(KEYS, inner),
    ),
)

FIELDS = {name for kind in COMMAND_TYPES.values() for name in kind.__struct_encode_fields__}
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=5,
)
COMMANDS = st.builds(
    lambda name, fields: {"type": name, **fields},
    st.sampled_from(sorted(COMMAND_TYPES)),
    st.dictionaries(st.sampled_from(sorted(FIELDS | {"id", "seq"})), VALUES, max_size=3),
)


@settings(max_examples=300)
@given(VIEWS, VIEWS)
def test_a_patch_turns_one_view_into_the_other_and_holds_only_changes(before, after):
    patch = diff(before, after)
    assert json.dumps(merge_patch(before, patch), sort_keys=True) == json.dumps(
        after, sort_keys=True
    )
    for key, value in patch.items():
        assert json.dumps(merge_patch(before, {key: value})) != json.dumps(before)


def assert_answerable(call):
    assert isinstance(call.command, (Rejected, *get_args(AnyCommand)))
    reply = frames.error(call.command) if isinstance(call.command, Rejected) else frames.ok()
    reply["id"] = call.header.id
    assert json.loads(JSON.encode(reply)) == msgpack.unpackb(MESSAGEPACK.encode(reply))


@settings(max_examples=300)
@given(COMMANDS)
def test_both_encodings_read_a_frame_alike(fields):
    as_json = decode(json.dumps(fields).encode(), JSON, 16)
    as_messagepack = decode(msgpack.packb(fields), MESSAGEPACK, 16)
    assert_answerable(as_json)
    assert as_json.header == as_messagepack.header
    if isinstance(as_json.command, Rejected):
        assert as_messagepack.command.code == as_json.command.code
    else:
        assert as_messagepack.command == as_json.command


@settings(max_examples=300)
@given(COMMANDS, st.integers(0, 200), st.integers(0, 4), st.binary(max_size=6))
def test_damaged_frames_get_an_answer(fields, place, cut, junk):
    for encoding, data in (
        (JSON, json.dumps(fields).encode()),
        (MESSAGEPACK, msgpack.packb(fields)),
    ):
        at = place % len(data)
        for damaged in (data[:at] + junk + data[at + cut :], data[:at], junk):
            assert_answerable(decode(damaged, encoding, 16))
