"""What a client asks in order to hold no rules of its own."""


async def in_a_shop(server, players, money):
    options = {"seed": "shop", "targetMultiplier": 0.001, "startingMoney": money}
    (ada,) = await players.game(server, mode="run", **options)
    await ada.do("selectBlind")
    await ada.play()
    return ada


async def test_preview_items_gives_the_very_refusals_that_buying_would_get(server, players):
    ada = await in_a_shop(server, players, money=0)
    version = ada.version
    obstacles = (await ada.do("previewItems"))["obstacles"]
    too_dear = [item["item"] for item in ada.you["shop"] if item["price"] > ada.you["money"]]
    assert too_dear
    assert [item for item, deeds in obstacles.items() if "buy" in deeds] == too_dear
    for item in too_dear:
        refusal = await ada.ask("buy", item=item)
        assert obstacles[item]["buy"] == {key: refusal[key] for key in ("code", "message")}
    assert ada.version == version


async def test_classic_has_no_items_and_a_lobby_no_game(server, players):
    (ada,) = await players.lobby(server)
    assert await ada.refusal("previewItems") == "GAME_NOT_STARTED"
    await ada.do("startGame")
    assert (await ada.do("previewItems"))["obstacles"] == {}


def test_the_catalog_gives_the_value_of_each_hand_type_and_rank(server):
    catalog = server.get_json("/api/catalog")
    assert [rank["chips"] for rank in catalog["ranks"]] == [*range(2, 11), 10, 10, 10, 11]
    hands = {hand["key"]: hand for hand in catalog["hands"]}
    assert (hands["flush"]["chips"], hands["flush"]["mult"]) == (35, 4)
    assert [key for key, hand in hands.items() if hand["secret"]] == [
        "five_of_a_kind",
        "flush_house",
        "flush_five",
    ]
