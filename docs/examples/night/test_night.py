from antehall_night import mod

from antehall_engine.testing import Solo


def test_night_shift_adds_its_mult():
    solo = Solo("night_shift", mods=[mod])
    assert solo.play("KS KC").result == (10 + 10 + 10, 2 + 7)


def test_the_night_deck_starts_with_night_shift():
    assert Solo(deck="night_deck", mods=[mod]).keys("jokers") == ["night_shift"]


def test_dusk_is_cheaper():
    assert Solo(mods=[mod]).offer("dusk").buy("dusk")["money"] == 4 - 3
