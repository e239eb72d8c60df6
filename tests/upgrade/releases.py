"""A release that can be run, and a way to play on it that suits every mode."""

import subprocess

from tests.support.players import in_step
from tests.support.processes import PATIENCE, Server

EASY = {"targetMultiplier": 0.001, "startingMoney": 100, "moveSeconds": 0}
OPTIONS = {
    "classic": {"plays": 52, "targetScore": 10**9, "moveSeconds": 0},
    "run": EASY,
    "versus": EASY | {"firstDuelAnte": 1},
    "coop": EASY,
}


class Release:
    def __init__(self, name, python):
        self.name, self._program = name, (str(python), "-m", "antehall_server")

    def node(self, directory, *flags):
        node = Server(directory, "--node-id", self.name, "--no-rate-limits", *flags)
        node.program = self._program
        return node

    def run(self, *arguments, input=None):
        command = [*self._program, *map(str, arguments)]
        done = subprocess.run(command, input=input, capture_output=True, timeout=PATIENCE * 3)
        assert done.returncode == 0, done
        return done.stdout.decode()

    def verify(self, node, room):
        status, replay = node.get(f"/api/rooms/{room}/replay")
        assert status == 200, replay
        assert "Verified" in self.run("verify", "-", input=replay.encode())


async def start_game(players, mode, *nodes):
    """The room is made on the first node. A solo run has no player on the others."""
    return await players.game(*nodes[: 1 if mode == "run" else None], mode=mode, **OPTIONS[mode])


async def play_on(*seated, turns=4):
    """Each in turn makes a move, unless they have to wait for the others."""
    for _ in range(turns):
        for player in seated:
            await in_step(*seated)
            if player.me.get("phase") != "waiting":
                reply = await player.insist(**_next_move(player), seq=player.you["seq"] + 1)
                assert reply["type"] != "error", reply
    await in_step(*seated)


async def finish(*seated):
    for player in seated:
        await in_step(*seated)
        if not player.me["gameOver"]:
            await player.do("resign")
    await in_step(*seated)
    assert seated[0].view["gameStatus"] == "finished"


def assert_same_game(now, before):
    """A release may add fields to a view, so this compares only what the player has."""
    for name in ("seq", "hand", "money", "deck", "levels", "record"):
        assert now.get(name) == before.get(name), name
    assert [j["key"] for j in now.get("jokers", ())] == [j["key"] for j in before.get("jokers", ())]


def _next_move(player):
    match player.me.get("phase"):
        case "blind_select":
            return {"type": "selectBlind"}
        case "shop":
            jokers = [item for item in player.you["shop"] if item["kind"] == "joker"]
            if jokers and not player.you["jokers"]:
                return {"type": "buy", "item": jokers[0]["item"]}
            return {"type": "leaveShop"}
        case phase:
            cards = player.hand[: 5 if phase else 1]
            return {"type": "selectCards", "action": "play", "selectedCards": cards}
