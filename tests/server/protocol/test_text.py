import pytest

from antehall_server.protocol.text import parse_room_code


@pytest.mark.parametrize(
    "typed",
    [
        " k7q x2m\r\n",
        "K7QX2M.",
        "#K7QX2M",
        "K7Q-X2M",
        "(K7QX2M),",
        '"K7QX2M"',
        "「\uff2b7QX2M」",
        "K7QX2M\u200b",
        "https://play.example/r/K7QX2M",
        "<http://localhost:8000/R/k7qx2m/?from=chat#top>",
        "play.example/r/K7QX2M%29",
        "Come to https://play.example/r/K7QX2M. We are waiting",
    ],
)
def test_a_code_is_found_in_what_people_type_or_paste(typed):
    assert parse_room_code(typed) == "K7QX2M"


@pytest.mark.parametrize(
    "typed", ["", "K7QX2", "K7QX2MM", "K7QX2O", "K7QX2M中", "https://play.example/r/", "/r/K7QX2MM"]
)
def test_nothing_else_is_taken_for_a_code(typed):
    assert parse_room_code(typed) is None
