"""A classic round over the protocol."""

import asyncio
import hashlib
import json

import pytest

from antehall_engine import calculate_hand_score
from antehall_engine.chance import Stream, game_key
from antehall_engine.poker.deck import STANDARD_DECK
from tests.support.players import ENDLESS, in_step


async def test_two_friends_play_a_round_to_its_settlement(server, players):
    ada, bo = await players.lobby(server, server, plays=2, targetScore=10**6)
    watcher = await players.spectator(server, ada.room, binary=True)
    assert (ada.view["gameStatus"], ada.view["host"], ada.hand) == ("waiting", ada.id, [])
    assert (ada.you["legal"], bo.you["legal"]) == (
        ["addEntropy", "startGame", "addBot", "kick", "setOptions", "setHandicap"],
        ["addEntropy"],
    )
    await ada.do("startGame")
    await in_step(ada, bo)
    assert (len(bo.hand), bo.me["remainingDeckCount"]) == (8, 44)
    assert bo.you["legal"] == ["selectCards", "resign"]

    discarded = await bo.discard(3)
    assert discarded["events"] == [{"type": "discarded", "playerId": bo.id, "count": 3}]
    totals = {ada.id: 0, bo.id: 0}
    for player in (ada, bo, ada, bo):
        cards = player.hand[:5]
        expected = calculate_hand_score(cards)
        totals[player.id] += expected.score
        assert (await player.play(5))["events"][0] == {
            "type": "handScored",
            "playerId": player.id,
            "cards": cards,
            "validCards": list(expected.valid_cards),
            "cardType": expected.hand_type,
            "baseScore": expected.base_score,
            "multiplier": expected.multiplier,
            "score": expected.score,
        }
    await in_step(ada, bo, watcher)

    ranking = sorted(totals, key=totals.get, reverse=True)
    for viewer in (ada, bo, watcher):
        assert (viewer.view["gameStatus"], viewer.view["ranking"]) == ("finished", ranking)
        assert viewer.events[-1] == {"type": "gameOver", "ranking": ranking}
        for player_id, total in totals.items():
            settlement = {"finalScore": total, "targetScore": 10**6, "result": "LOSE"}
            assert viewer.view["players"][player_id]["settlement"] == settlement
            event = {"type": "settlement", "playerId": player_id, **settlement}
            assert viewer.events.count(event) == 1
        await viewer.assert_in_sync()
    assert "you" not in watcher.view
    assert ada.you["legal"] == ["rematch"]


async def test_a_winner_is_done_while_the_others_play_on(server, players):
    ada, bo = await players.game(server, server, targetScore=1)
    await bo.play()
    assert (bo.me["settlement"]["result"], bo.view["gameStatus"]) == ("WIN", "playing")
    assert await bo.refusal("selectCards", **bo.move()) == "GAME_ALREADY_FINISHED"
    await ada.do("resign")
    assert (ada.me["settlement"]["result"], ada.view["ranking"]) == ("LOSE", [bo.id, ada.id])


async def test_a_patch_holds_only_what_changed_and_only_the_reply_has_the_id(server, players):
    ada, bo = await players.game(server, server, moveSeconds=0)
    reply = await ada.discard(2)
    await in_step(ada, bo)
    public = {"players": {ada.id: {"discardsLeft": 2, "remainingDeckCount": 42}}}
    assert reply["patch"] == public | {"you": {"seq": 2, "hand": ada.hand}}
    assert bo.frames[-1] == {key: reply[key] for key in ("type", "version", "events")} | {
        "patch": public
    }


async def test_preview_changes_nothing(server, players):
    (ada,) = await players.game(server)
    version, card = ada.version, ada.hand[0]
    preview = await ada.do("previewHand", selectedCards=[f" {card.lower()} "])
    del preview["id"]
    assert preview == {
        "type": "ok",
        "cardType": "high_card",
        "validCards": [card],
        "chips": 5,
        "mult": 1,
    }
    assert await ada.refusal("previewHand", selectedCards=[]) == "EMPTY_SELECTED_CARDS"
    assert (await ada.do("sync"))["version"] == version


async def test_a_refused_move_changes_nothing(server, players):
    (ada,) = await players.lobby(server, discards=0)
    assert await ada.refusal("selectCards", action="x", selectedCards=[]) == "GAME_NOT_STARTED"
    await ada.do("startGame")
    before = ada.version, ada.view
    assert await ada.refusal("selectCards", **ada.move("discard")) == "NO_DISCARDS_LEFT"
    assert await ada.refusal("startGame") == "GAME_ALREADY_STARTED"
    assert await ada.refusal("addEntropy", entropy="late") == "GAME_ALREADY_STARTED"
    await ada.do("sync")
    assert (ada.version, ada.view) == before


async def test_the_deal_follows_from_the_committed_seed_and_everyones_entropy(server, players):
    ada, bo = await players.lobby(server, server)
    commitment = ada.view["seedHash"]
    await bo.do("addEntropy", entropy="雪")
    await ada.do("startGame")
    await in_step(ada, bo)
    dealt = [set(ada.hand), set(bo.hand)]
    await ada.do("resign")
    await bo.do("resign")
    seed = bo.view["seed"]
    assert hashlib.sha256(seed.encode()).hexdigest() == commitment
    key = game_key(seed, ["", "雪"])
    assert dealt == [set(Stream(key, f"deck:{n}").shuffled(STANDARD_DECK)[:8]) for n in (0, 1)]


async def test_a_chosen_seed_is_shown_and_ignores_entropy(server, players):
    hands = []
    for entropy in ("one", "two"):
        (ada,) = await players.lobby(server, seed="daily")
        await ada.do("addEntropy", entropy=entropy)
        await ada.do("startGame")
        hands.append(ada.hand)
    assert ada.view["options"]["seed"] == "daily"
    assert hands[0] == hands[1]


async def test_everyone_moves_at_the_same_instant(server, players):
    seated = await players.game(*[server] * 8, seats=8, **ENDLESS)
    start = seated[0].version

    async def move_eight_times(player):
        ids = [
            await player.send("selectCards", action="play", selectedCards=[card])
            for card in list(player.hand)
        ]
        await player.reply_to(ids[-1])
        replies = [frame for frame in player.frames if frame.get("id") in ids]
        assert [(r["id"], r["type"]) for r in replies] == [(id, "update") for id in ids]

    await asyncio.gather(*map(move_eight_times, seated))
    await in_step(*seated)
    for player in seated:
        assert player.version == start + 64
        assert {other["playsLeft"] for other in player.view["players"].values()} == {44}


@pytest.mark.parametrize("binary", [False, True])
async def test_no_frame_gives_away_a_secret(server, players, binary):
    ada, bo = await players.game(server, server, **ENDLESS)
    watcher = await players.spectator(server, ada.room, binary=binary)
    known = {ada: set(ada.hand), bo: set(bo.hand), watcher: set()}
    for _ in range(4):
        for player in (ada, bo):
            for viewer in known:
                known[viewer] |= set(player.hand[:2])
            for move in (player.play, player.discard):
                await move(2)
                known[player] |= set(player.hand)
            await player.refusal("selectCards", action="play", selectedCards=["??"])
            await player.do("sync")
        await watcher.refusal("resign")
        await watcher.do("sync")
    await ada.do("resign")
    await in_step(*known)
    seen = {viewer: json.dumps(viewer.frames) for viewer in known}
    await bo.do("resign")

    for viewer, text in seen.items():
        assert {card for card in STANDARD_DECK if f'"{card}"' in text} <= known[viewer]
        assert bo.view["seed"] not in text
        assert not any(other.token in text for other in known if other is not viewer)
    assert bo.view["seed"] not in server.output
    assert ada.token not in server.output
