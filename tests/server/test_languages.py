"""Refusals come in the language that was asked for, with what the English says."""

import subprocess
from types import SimpleNamespace

import httpx
import pytest

from antehall_client import Client, Refused
from antehall_server.http.pages import WEB
from antehall_server.protocol.languages import in_language
from tests.support.players import in_step
from tests.support.processes import PATIENCE


def in_chinese(server):
    return SimpleNamespace(url=f"{server.url}?lang=zh-CN")


async def test_each_socket_has_its_own_language_also_through_the_relay(
    start_nodes, redis_flags, players
):
    a, b = start_nodes(2, *redis_flags)
    start = {"consumables": ["ankh", "death"], "jokers": []}
    seated = await players.game(a, in_chinese(b), b, mode="coop", start=start, seats=3)
    for player in seated:
        await player.do("selectBlind")
    await in_step(*seated)
    _, mei, cy = seated

    for player, wanted in (
        (mei, "你选了 6 张牌，最多只能选 5 张。"),
        (cy, "You selected 6 cards. Select at most 5."),
    ):
        reply = await player.ask("selectCards", action="play", selectedCards=player.hand[:6])
        assert (reply.keys(), reply["message"]) == ({"type", "code", "message", "id"}, wanted)
    for player, wanted in (
        (mei, ["“转生符”需要你有一张小丑牌。", "“死神”需要选中 2 张手牌，而你选了 0 张。"]),
        (cy, ["Ankh needs a joker.", "Select exactly 2 of your cards for Death, not 0."]),
    ):
        obstacles = (await player.do("previewItems"))["obstacles"]
        uses = [obstacles[item["item"]]["use"] for item in player.you["consumables"]]
        assert uses == [{"code": "NOT_ALLOWED", "message": message} for message in wanted]
    assert (await mei.ask("rematch"))["message"] == "要等对局结束才能再来一局。"


async def test_a_mod_ships_the_translation_of_its_own_obstacle(server, players):
    options = {"mods": ["rivals"], "start": {"consumables": ["ouija"]}}
    (mei,) = await players.game(in_chinese(server), mode="run", **options)
    reply = await mei.ask("use", item=mei.you["consumables"][0]["item"])
    assert reply["message"] == "“碟仙”需要你至少有 3 张手牌。"


@pytest.mark.parametrize(
    ("options", "english", "chinese"),
    [
        (
            {"finalAnte": 0},
            "Bad option. finalAnte must be a whole number from 1 to 38, not 0.",
            "选项有误。finalAnte 必须是介于 1 和 38 之间的整数，不能是 0。",
        ),
        (
            {"bans": ["bluprint"]},
            "Bad option. bans: 'bluprint' is not a joker, consumable, voucher, pack, tag or boss. "
            "Did you mean blueprint?",
            "选项有误。bans：'bluprint' 不是有效的小丑牌、消耗牌、优惠券、卡包、标签或首领。"
            "你是想写 blueprint 吗？",
        ),
        (
            {"start": {"jokers": [{"id": "joker", "sell": "{x}"}]}},
            "Bad option. start.jokers[0].sell must be a whole number from 0 to 1000000000, "
            "not '{x}'.",
            "选项有误。start.jokers[0].sell 必须是介于 0 和 1000000000 之间的整数，不能是 '{x}'。",
        ),
    ],
)
async def test_a_bad_option_keeps_its_specifics(server, players, options, english, chinese):
    for address, wanted in ((server, english), (in_chinese(server), chinese)):
        player = await players.guest(address)
        assert (await player.ask("createRoom", mode="run", options=options))["message"] == wanted


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("", "There is no player 'nobody'."),
        ("?lang=xx", "There is no player 'nobody'."),
        ("?lang=zh", "没有 'nobody' 这名玩家。"),
        ("?lang=ZH_hans_CN", "没有 'nobody' 这名玩家。"),
    ],
)
def test_a_route_answers_in_english_unless_its_address_asks(server, query, message):
    url, browser = f"{server.http}/api/players/nobody{query}", {"Accept-Language": "zh-CN"}
    answer = httpx.get(url, headers=browser, trust_env=False)
    assert answer.json() == {"code": "PLAYER_NOT_FOUND", "message": message}


def test_of_a_refusal_from_the_first_release_the_gist_is_translated():
    old = {"type": "error", "code": "NOT_ENOUGH_MONEY", "message": "That costs $5 {x}."}
    assert in_language(old, "zh")["message"] == "资金不足。（That costs $5 {x}.）"
    assert in_language(old, "xx") == in_language(old, "") == old


SDK_SAYS = ["你不在任何房间里，请先创建或加入一个。", "没有 'nobody' 这名玩家。", "对子"]


async def test_the_python_client_asks_for_a_language(server):
    async with Client(server.url, language="zh") as client:
        with pytest.raises(Refused) as on_socket:
            await client.command("startGame")
        with pytest.raises(Refused) as over_http:
            await client.profile("nobody")
        pair = (await client.request("GET", "catalog"))["hands"][1]["name"]
    assert [on_socket.value.message, over_http.value.message, pair] == SDK_SAYS


def test_the_javascript_client_asks_for_a_language(server):
    script = """
        const { Client } = await import(process.argv[1]);
        const { WebSocket } = await import("ws");
        const client = new Client({ url: process.argv[2], language: "zh", WebSocket });
        const show = (refusal) => console.log(refusal.message);
        await client.send("startGame").catch(show);
        await client.profile("nobody").catch(show);
        console.log((await client.request("GET", "catalog")).hands[1].name);
        client.close();
    """
    command = ["node", "--input-type=module", "-e", script, WEB / "client/index.js", server.url]
    output = subprocess.check_output(command, cwd=WEB, encoding="utf-8", timeout=PATIENCE)
    assert output.splitlines() == SDK_SAYS
