"""A finished game's summary, by its room and by its record."""

import pytest

from antehall_client import Client, Refused
from tests.support.players import in_step


async def test_a_run_is_summed_up(server):
    start = {"money": 50, "jokers": ["joker"], "cards": ["AS"] * 30}
    async with Client(server.url, name="Ada") as ada:
        await ada.create_room("run", seed="summary", deck="blue", start=start)
        await ada.start_game()
        await ada.select_blind()
        await ada.discard(ada.you["hand"][:2])
        cards = ada.you["hand"][:3]
        await ada.play(cards)
        money = ada.you["money"]
        await ada.reroll()
        await ada.buy(next(item for item in ada.you["shop"] if item["kind"] == "pack"))
        spent = money - ada.you["money"]
        await ada.skip_pack()
        await ada.leave_shop()
        await ada.select_blind()
        await ada.play(ada.you["hand"][:1])
        with pytest.raises(Refused) as early:
            await ada.summary()
        assert early.value.code == "GAME_NOT_FINISHED"
        await ada.resign()

        summary = await ada.summary()
        assert summary == await ada.summary(ada.view["gameId"])
        assert (summary["deck"], summary["stake"]) == ("blue_deck", "white_stake")
        three_aces, one_ace = (30 + 33) * (3 + 4), (5 + 11) * (1 + 4)
        small = {"blind": "small", "score": three_aces, "target": 300, "outcome": "won"}
        big = {"blind": "big", "score": one_ace, "target": 450, "outcome": "unfinished"}
        assert summary["players"] == [
            {
                "playerId": ada.player_id,
                "name": "Ada",
                "seat": 0,
                "place": 1,
                "result": "LOSE",
                "reason": "resigned",
                "rounds": [{**each, "ante": 1, "hands": [each["score"]]} for each in (small, big)],
                "bestHand": {"score": three_aces, "cardType": "three_of_a_kind", "cards": cards},
                "cardsPlayed": 4,
                "cardsDiscarded": 2,
                "moneySpent": spent,
                "jokers": ada.you["jokers"],
            }
        ]
        assert spent > 5


async def test_a_duel_is_measured_against_the_rival(server, players):
    start = {"blind": "boss", "cards": ["AS"] * 30}
    options = {"mode": "versus", "lives": 1, "firstDuelAnte": 1, "start": start}
    ada, bo = await players.game(server, server, **options)
    for player in (ada, bo):
        await player.do("selectBlind")
    await in_step(ada, bo)
    for _ in range(4):
        await ada.play(1)
    await bo.play(3)
    first, second = server.get_json(f"/api/rooms/{ada.room}/summary")["players"]
    duel = {"ante": 1, "blind": "boss", "duel": True}
    assert (first["name"], first["place"], second["place"]) == ("Bo", 1, 2)
    assert first["rounds"] == [
        {**duel, "score": 189, "target": 64, "outcome": "won", "hands": [189]}
    ]
    assert second["rounds"] == [
        {**duel, "score": 64, "target": 189, "outcome": "lost", "hands": [16] * 4}
    ]


async def test_who_outlasts_a_rival_in_mid_round_has_not_lost_that_round(server, players):
    rules = {"variant": "survival", "start": {"cards": ["2S"] * 30}}
    ada, bo = await players.lobby(server, server, mode="versus", **rules)
    await ada.do("setHandicap", playerId=bo.id, hands=-3)
    await ada.do("startGame")
    for player, count in ((bo, 1), (ada, 2)):
        await player.do("selectBlind")
        await player.play(count)
    summary = server.get_json(f"/api/rooms/{ada.room}/summary")
    ends = [(each["result"], each["rounds"][-1]["outcome"]) for each in summary["players"]]
    assert ends == [("WIN", "unfinished"), ("LOSE", "lost")]
