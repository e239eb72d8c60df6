"""The SDK's public face: the view, ways to wait, and a method per command."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from typing import Any, Literal, Self, cast
from urllib.parse import urlencode

from antehall_client.account import Account
from antehall_client.connection import CODECS, Encoding, Frame, check_url, with_language
from antehall_client.errors import Closed, Refused, Unanswered
from antehall_client.http_api import ApiCall, call_api, in_path
from antehall_client.session import Options, Session
from antehall_client.tournaments import Tournaments
from antehall_client.views import ChatLine, DailyView, Event, GameSummary, Item, Player, View, You

Cards = Sequence[str]


class Client:
    """One player. It reconnects, rejoins and resends by itself, until it is closed.

    When a move returns, it is stored and the view shows it. It returns its events, or `[]` if its
    reply was lost: the server answers the repeat with `duplicate`, which `command` shows.
    """

    def __init__(
        self,
        url: str | Sequence[str],
        *,
        name: str | None = None,
        token: str | None = None,
        encoding: Encoding = "json",
        timeout: float = 30,
        ping_seconds: float = 5,
        on_frame: Callable[[Frame], None] | None = None,
        on_disconnect: Callable[[int], None] | None = None,
        language: str | None = None,
    ) -> None:
        given = [url] if isinstance(url, str) else url
        urls = [with_language(check_url(each), language) for each in given]
        if not urls:
            raise ValueError("A client needs at least one URL.")
        if encoding not in CODECS:
            raise ValueError(f"The encoding must be 'json' or 'msgpack', not {encoding!r}.")
        if not (timeout > 0 and ping_seconds > 0):
            raise ValueError("timeout and ping_seconds must be above 0.")
        options = Options(urls, CODECS[encoding], timeout, ping_seconds, on_frame, on_disconnect)
        self._options = options
        self._session = Session(options, name, token)
        self._room_state = self._session.room_state
        self.account = Account(options, self._session)
        self.tournaments = Tournaments(options, self._session)
        self.ignored: set[str] = set()  # The ids of players whose chat `events` leaves out.

    async def connect(self) -> Self:
        """Tries each URL once, and raises `Unreachable` if none answers."""
        await self._session.start()
        return self

    async def close(self) -> None:
        """Hangs up. The seat is kept, and the token leads back to it."""
        await self._session.close()

    def reconnect(self) -> None:
        """Drops the socket as a failing network would. The client comes back by itself."""
        self._session.abort()

    async def __aenter__(self) -> Self:
        return await self.connect()

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    # What the client knows

    @property
    def connected(self) -> bool:
        return self._session.connected

    @property
    def url(self) -> str | None:
        """Where the present socket goes or, between sockets, where the last one went."""
        return self._session.url

    @property
    def player_id(self) -> str:
        return self._welcome_field("playerId")

    @property
    def name(self) -> str:
        return self._welcome_field("name")

    @property
    def username(self) -> str | None:
        """None for a guest."""
        return self._session.require_welcome().get("username")

    @property
    def announcement(self) -> str | None:
        """The last thing that an operator told everyone."""
        return self._session.announcement

    @property
    def token(self) -> str:
        """The player's only secret."""
        return self._session.token or self._welcome_field("token")

    @property
    def last_room(self) -> str | None:
        """The room in which the player had a seat when this socket said hello."""
        return self._session.welcome.get("room")

    @property
    def room(self) -> str | None:
        return self._room_state.room

    @property
    def version(self) -> int:
        return self._room_state.version

    @property
    def view(self) -> View:
        """The room as it is now. A change makes a new view, and leaves this one as it is."""
        if (view := self._room_state.view) is None:
            raise Refused("NOT_IN_ROOM", "You are not in a room. Create or join one.")
        return view

    @property
    def you(self) -> You:
        if (you := self.view.get("you")) is None:
            raise Refused("NOT_A_PLAYER", "You are watching this room, and have no seat in it.")
        return you

    @property
    def me(self) -> Player:
        """Your own entry of `view["players"]`."""
        return self.view["players"][self.you["playerId"]]

    @property
    def recent_chat(self) -> list[ChatLine]:
        """What was said in this room lately, oldest first, but not by the muted or ignored."""
        view = self.view
        hidden = self.ignored | {*view.get("muted", ())} - {view.get("host")}
        return [line for line in self._room_state.chat if line["playerId"] not in hidden]

    def _welcome_field(self, field: str) -> str:
        return str(self._session.require_welcome()[field])

    # Waiting

    async def until(
        self, condition: Callable[[View], object], *, timeout: float | None = None
    ) -> View:
        """Waits to be in a room whose view meets the condition, and returns that view."""
        met: list[View] = []

        def is_met() -> bool:
            if (view := self._room_state.view) and condition(view):
                met.append(view)
            return bool(met)

        limit = asyncio.timeout(timeout)
        try:
            async with limit:
                await self._session.until(is_met)
        except TimeoutError:
            if timeout is None or not limit.expired():
                raise
            raise Unanswered(f"No view met the condition in {timeout:g} s.") from None
        return met[0]

    async def events(self) -> AsyncIterator[Event]:
        """Each unread event, once, until `close`. The latest 1,000 are kept for it."""
        unread = self._room_state.events
        while True:
            try:
                await self._session.until(lambda: unread)
            except Closed as end:
                if type(end) is Closed and self._session.ended:
                    return
                raise
            while unread:
                event = unread.popleft()
                if not (event["type"] == "chat" and event["playerId"] in self.ignored):
                    yield event

    # Any command

    async def command(self, type: str, /, **fields: Any) -> Frame:
        """Sends a command by its protocol name, and returns the reply. Fields of None stay out."""
        given = {name: value for name, value in fields.items() if value is not None}
        return await self._session.command(given | {"type": type})

    async def _move(self, type: str, /, **fields: Any) -> list[Event]:
        events: list[Event] = (await self.command(type, **fields)).get("events", [])
        return events

    async def ping(self) -> int:
        """The server's time, in epoch milliseconds."""
        return int((await self.command("ping"))["time"])

    # Rooms

    async def room_info(self, room: str) -> dict[str, Any]:
        """A room's mode, host and free seats, without entering it. It needs no `connect`."""
        return await self._get(f"rooms/{in_path(room)}")

    async def public_rooms(self) -> list[dict[str, Any]]:
        """The newest public rooms, each as `room_info` gives it. It needs no `connect`."""
        return list((await self._get("rooms"))["rooms"])

    async def game(self, game_id: str) -> dict[str, Any]:
        """A finished game's record. Its id is the view's `gameId`."""
        return await self._get(f"games/{in_path(game_id)}")

    async def replay(self, game_id: str) -> dict[str, Any]:
        """That game's replay, which `antehall verify` takes."""
        return await self._get(f"games/{in_path(game_id)}/replay")

    async def summary(self, game_id: str | None = None) -> GameSummary:
        """A finished game's places, rounds and best hands. By default, that of this room."""
        game = f"games/{in_path(game_id)}" if game_id else f"rooms/{self.view['room']}"
        return cast(GameSummary, await self.request("GET", f"{game}/summary"))

    async def games(
        self, player_id: str | None = None, *, limit: int = 20, before: str | None = None
    ) -> dict[str, Any]:
        """A page of a player's `games`, by default your own. Its `next` is the next `before`."""
        query = urlencode({"limit": limit, "before": before or ""})
        player = in_path(player_id or self.player_id)
        return await self.request("GET", f"players/{player}/games?{query}")

    async def profile(self, player_id: str | None = None) -> dict[str, Any]:
        """A player's totals, bests and ratings, by default your own."""
        return await self._get(f"players/{in_path(player_id or self.player_id)}")

    async def daily(self, date: str | None = None, *, accounts: bool = False) -> DailyView:
        """A day's run and its standings, by default today's. `accounts` leaves the guests out.

        It needs no `connect`. To play today's run, call `create_room("run", daily=True)`.
        """
        query = urlencode({"date": date or "", "accounts": accounts})
        return cast(DailyView, await self.request("GET", f"daily?{query}"))

    async def leaderboard(self, mode: str = "versus") -> list[dict[str, Any]]:
        """The best accounts, best first. It needs no `connect`."""
        return list((await self._get(f"leaderboards/{in_path(mode)}"))["players"])

    async def _get(self, route: str) -> dict[str, Any]:
        return await call_api(self._options.urls, ApiCall("GET", route), self._options.timeout)

    async def request(
        self, method: str, route: str, body: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        """Calls `/api/ROUTE`, as this player if the client has a token. It needs no `connect`."""
        call = ApiCall(method.upper(), route, body, self._session.token)
        return await call_api(self._options.urls, call, self._options.timeout)

    async def create_room(self, mode: str = "classic", **options: Any) -> str:
        """Returns the room's code. Options have their protocol names, such as `targetScore`."""
        return str((await self.command("createRoom", mode=mode, options=options))["room"])

    async def join_room(self, room: str, *, spectate: bool = False) -> View:
        await self.command("joinRoom", room=room, spectate=spectate)
        return self.view

    async def sync(self) -> View:
        await self.command("sync")
        return self.view

    async def leave_room(self) -> None:
        await self.command("leaveRoom")

    async def quick_match(self, mode: str) -> None:
        """Returns once you are in the queue. Wait for the seat with `until`."""
        await self.command("quickMatch", mode=mode)

    async def cancel_match(self, mode: str) -> None:
        await self.command("cancelMatch", mode=mode)

    async def rematch(self) -> str:
        """Returns the new room's code."""
        return str((await self.command("rematch"))["room"])

    async def add_entropy(self, entropy: str) -> list[Event]:
        """Replaces the random entropy that the client has sent by itself."""
        return await self._move("addEntropy", entropy=entropy)

    async def add_bot(self, level: str | None = None) -> list[Event]:
        return await self._move("addBot", level=level)

    async def kick(self, player_id: str) -> list[Event]:
        return await self._move("kick", playerId=player_id)

    async def leave_seat(self) -> list[Event]:
        """Frees the host's seat before the start. They watch, and stay the host."""
        return await self._move("leaveSeat")

    async def mute_player(self, player_id: str, muted: bool = True) -> list[Event]:
        """For the host: stops a player's chat in this room, or allows it again."""
        return await self._move("mutePlayer", playerId=player_id, muted=muted)

    async def set_options(
        self, options: Mapping[str, Any] | None = None, /, **more: Any
    ) -> list[Event]:
        """Changes these options, and leaves the others. None puts one back to its default."""
        return await self._move("setOptions", options={**(options or {}), **more})

    async def set_handicap(
        self, player_id: str, *, lives: int = 0, money: int = 0, hands: int = 0, discards: int = 0
    ) -> list[Event]:
        """For the host: adds these to the player's own, in place of any earlier handicap."""
        return await self._move(
            "setHandicap",
            playerId=player_id,
            lives=lives,
            money=money,
            hands=hands,
            discards=discards,
        )

    async def choose_deck(self, deck: str | None) -> list[Event]:
        """In a room with `ownDecks`. None goes back to the room's deck."""
        return await self._move("chooseDeck", deck=deck)

    async def start_game(self) -> list[Event]:
        return await self._move("startGame")

    async def chat(self, text: str) -> list[Event]:
        return await self._move("chat", text=text)

    # A round

    async def select_cards(self, action: Literal["play", "discard"], cards: Cards) -> list[Event]:
        return await self._move("selectCards", action=action, selectedCards=_card_list(cards))

    async def play(self, cards: Cards) -> list[Event]:
        return await self.select_cards("play", cards)

    async def discard(self, cards: Cards) -> list[Event]:
        return await self.select_cards("discard", cards)

    async def preview_hand(self, cards: Cards) -> Frame:
        return await self.command("previewHand", selectedCards=_card_list(cards))

    async def arrange_hand(self, order: Cards) -> list[Event]:
        return await self._move("arrangeHand", order=_card_list(order))

    async def resign(self) -> list[Event]:
        return await self._move("resign")

    # A run

    async def select_blind(self) -> list[Event]:
        return await self._move("selectBlind")

    async def skip_blind(self) -> list[Event]:
        return await self._move("skipBlind")

    async def reroll_boss(self) -> list[Event]:
        return await self._move("rerollBoss")

    async def buy(self, item: Item | str, cards: Cards = (), *, use: bool = False) -> list[Event]:
        return await self._move("buy", **_item_fields(item, cards), use=use or None)

    async def use(self, item: Item | str, cards: Cards = ()) -> list[Event]:
        return await self._move("use", **_item_fields(item, cards))

    async def pick(self, item: Item | str, cards: Cards = ()) -> list[Event]:
        return await self._move("pick", **_item_fields(item, cards))

    async def sell(self, item: Item | str) -> list[Event]:
        return await self._move("sell", item=_id_of(item))

    async def preview_items(self, cards: Cards = ()) -> Frame:
        """Its `obstacles` say what you cannot do now with each item, and why."""
        return await self.command("previewItems", selectedCards=_card_list(cards))

    async def withdraw(self) -> list[Event]:
        """In `versus`, takes back being ready for a duel."""
        return await self._move("withdraw")

    async def reroll(self) -> list[Event]:
        return await self._move("reroll")

    async def leave_shop(self) -> list[Event]:
        return await self._move("leaveShop")

    async def skip_pack(self) -> list[Event]:
        return await self._move("skipPack")

    async def arrange_jokers(self, order: Sequence[Item | str]) -> list[Event]:
        return await self._move("arrangeJokers", order=[_id_of(joker) for joker in order])


def _card_list(cards: Cards) -> list[str]:
    # A string is a sequence too, and "AS KH" should not become five cards.
    return cards.split() if isinstance(cards, str) else list(cards)


def _id_of(item: Item | str) -> str:
    return item if isinstance(item, str) else item["item"]


def _item_fields(item: Item | str, cards: Cards) -> Frame:
    return {"item": _id_of(item), "selectedCards": _card_list(cards) or None}
