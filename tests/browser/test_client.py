"""The client module on its own, in an empty page, against a real server.

tests/client/recovery.toml has its recovery, which is tested under Node.
"""

import re
from pathlib import Path

import pytest

from tests.browser.visitors import address
from tests.support.accounts import PASSWORD, new_username
from tests.support.players import ENDLESS, eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

JS = "text/javascript"
HELPERS = """async () => {
  const { Client } = await import("/static/client/index.js");
  window.connect = (options) => new Client({ url: `ws://${location.host}/ws`, ...options });
  window.until = (client, holds) => new Promise((resolve) => {
    const check = () => holds() && resolve();
    ["view", "status", "welcome"].forEach((name) => client.on(name, check));
    check();
  });
  window.outcome = (reply) => reply.then(({ type }) => type, ({ code }) => code);
  window.play = (client, place = 0) =>
    client.send("selectCards", { action: "play", selectedCards: [client.view.you.hand[place]] });
  window.me = (client) => client.view.players[client.identity.playerId];
}"""


async def blank_page(visitors, server):
    visitor = await visitors.open(address(server, "/healthz"))
    await visitor.page.evaluate(HELPERS)
    return visitor


async def in_a_game(visitors, server, **client_options):
    visitor = await blank_page(visitors, server)
    await visitor.page.evaluate(
        """async ([clientOptions, options]) => {
          window.ada = connect({ name: "Ada", ...clientOptions });
          await ada.send("createRoom", { mode: "classic", options });
          await ada.send("startGame");
        }""",
        [client_options, ENDLESS],
    )
    return visitor


def plays(frames):
    return [frame for frame in frames if frame["type"] == "selectCards"]


async def test_it_numbers_commands_adds_entropy_and_keeps_the_view(server, visitors):
    visitor = await in_a_game(visitors, server)
    outcomes, kept, fresh = await visitor.page.evaluate("""async () => {
      const outcomes = await Promise.all([0, 0, 1].map((place) => outcome(play(ada, place))));
      return [outcomes, ada.view, (await ada.send("sync")).state];
    }""")
    assert outcomes == ["update", "CARD_NOT_IN_HAND", "update"]
    assert kept == fresh
    numbered = [(frame["type"], frame["seq"]) for frame in visitor.sent if "seq" in frame]
    assert numbered == [("addEntropy", 1), ("startGame", 2)] + [
        ("selectCards", seq) for seq in (3, 4, 4)
    ]
    assert {frame["room"] for frame in plays(visitor.sent)} == {fresh["room"]}
    assert len(fresh["you"]["entropy"]) == 32
    assert not await visitor.page.evaluate("isSecureContext")
    exports = "import('/static/client/index.js').then(Object.keys)"
    assert await visitor.page.evaluate(exports) == ["Client", "Refusal"]


async def test_the_manual_s_example_plays_a_round(server, visitors):
    manual = (Path(__file__).parents[2] / "docs/javascript.md").read_text()
    example = re.search(r"```js\n(.*?)```", manual, re.DOTALL)[1]
    visitor = await blank_page(visitors, server)
    await visitor.page.route("**/example.js", lambda it: it.fulfill(body=example, content_type=JS))
    await visitor.page.evaluate("import('/example.js')")
    assert visitor.events[-1]["type"] == "gameOver"


async def test_it_slows_down_when_told_to_and_notices_a_frozen_server(start_server, visitors):
    server = start_server("--commands-per-second", 4)
    visitor = await in_a_game(visitors, server, timeoutMs=1000)
    burst = "Promise.all([0, 1, 2, 3, 4, 5, 6, 7].map((place) => outcome(play(ada, place))))"
    assert await visitor.page.evaluate(burst) == ["update"] * 8

    server.freeze()
    await visitor.page.evaluate("""() => {
      window.move = play(ada);
      return until(ada, () => ada.status === "reconnecting");
    }""")
    server.thaw()
    left = await visitor.page.evaluate("move.then(() => me(ada).playsLeft)")
    assert left == ENDLESS["plays"] - 9


async def test_a_bad_token_makes_a_new_guest_and_a_bad_name_closes(server, visitors):
    visitor = await blank_page(visitors, server)
    token, refused = await visitor.page.evaluate("""async () => {
      const [ada, nobody] = [connect({ token: "stale" }), connect({ name: "n".repeat(33) })];
      const refused = outcome(nobody.send("ping"));
      await ada.send("ping");
      return [ada.identity.token, [await refused, nobody.status]];
    }""")
    assert token != "stale"
    assert refused == ["BAD_MESSAGE", "closed"]
    await eventually(lambda: sum(frame["type"] == "hello" for frame in visitor.sent) == 3)


async def test_it_keeps_a_given_seq_and_tells_listeners_before_the_sender(server, visitors):
    visitor = await in_a_game(visitors, server)
    order, late, elsewhere = await visitor.page.evaluate("""async () => {
      const order = [];
      ada.on("view", () => order.push("view"));
      await play(ada).then(() => order.push("reply"));
      const refusals = [{ seq: ada.view.you.seq }, { room: "222222" }].map((fields) =>
        outcome(ada.send("resign", fields)),
      );
      return [order, ...(await Promise.all(refusals))];
    }""")
    assert (order, late, elsewhere) == (["view", "reply"], "SEQ_CONFLICT", "NOT_IN_ROOM")


async def test_it_looks_rooms_up_and_names_a_server_that_is_not_there(server, visitors):
    visitor = await in_a_game(visitors, server)
    info, unreachable = await visitor.page.evaluate("""async () => {
      const astray = connect({ url: `ws://${location.host}/elsewhere/ws` });
      astray.close();
      return [await ada.roomInfo(ada.view.room), await outcome(astray.publicRooms())];
    }""")
    assert (info["hostName"], unreachable) == ("Ada", "UNREACHABLE")


async def test_its_identity_is_right_as_soon_as_an_account_s_call_returns(server, visitors):
    visitor = await in_a_game(visitors, server)
    script = """async ([name, password]) => {
      const { token, playerId } = await ada.account.signUp(name, password);
      const hasNewToken = ada.identity.token === token;
      const phone = connect({});
      await phone.account.signIn(name, password);
      return [hasNewToken, phone.identity.playerId === playerId];
    }"""
    assert await visitor.page.evaluate(script, [new_username(), PASSWORD]) == [True, True]


async def test_it_reads_a_finished_game_its_replay_and_its_player_s_history(server, visitors):
    visitor = await in_a_game(visitors, server)
    game, replay, page, summary, same = await visitor.page.evaluate("""async () => {
      await ada.send("resign");
      const { gameId } = ada.view;
      const history = () => ada.games(ada.identity.playerId, { limit: 1 });
      return [await ada.game(gameId), await ada.replay(gameId), await history(),
        await ada.summary(), await ada.summary(gameId)];
    }""")
    assert (game["players"][0]["name"], replay["room"]) == ("Ada", game["room"])
    assert page == {"games": [game], "next": None}
    assert summary == same
    assert (summary["players"][0]["name"], summary["players"][0]["reason"]) == ("Ada", "resigned")
