"""What a finished game came to for each player, read off the steps of its replay."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from antehall_engine.events import DuelEnded, GameEvent, HandScored
from antehall_engine.game.offline_room import OfflineRoom
from antehall_engine.game.replay import Replay, Step
from antehall_engine.views import BlindName, Item, ModeName, doc

Outcome = Literal["won", "lost", "saved", "unfinished"]


class RoundPlayed(TypedDict):
    """One round of a player's game. In `coop`, the score and the target are the team's."""

    score: Annotated[float, doc("What was scored.")]
    target: Annotated[float, doc("The target. In a duel, the score that had to be beaten.")]
    outcome: Annotated[Outcome, doc("`saved` is a missed target that cost nothing.")]
    hands: Annotated[Sequence[float], doc("The score of each hand that this player played.")]
    ante: NotRequired[Annotated[int, doc("In a run, its ante.")]]
    blind: NotRequired[Annotated[BlindName, doc("In a run, which blind it was.")]]
    boss: NotRequired[Annotated[str, doc("The key of its boss.")]]
    duel: NotRequired[Annotated[bool, doc("It was a duel.")]]


class BestHand(TypedDict):
    """The hand that scored the most. Of equals, the first."""

    score: Annotated[float, doc("What it scored.")]
    cardType: Annotated[str, doc("The hand type, such as `two_pair`.")]
    cards: Annotated[Sequence[str], doc("The cards that were played.")]


class PlayerSummary(TypedDict):
    """One player's game."""

    playerId: Annotated[str, doc("Their id.")]
    name: Annotated[str, doc("Their name. Show it as text.")]
    seat: Annotated[int, doc("Their place at the table, from 0.")]
    place: Annotated[int, doc("From 1. A team shares one, and so do those who ended level.")]
    result: Annotated[Literal["WIN", "LOSE", "DRAW"], doc("As in their settlement.")]
    reason: NotRequired[Annotated[str, doc("Why it ended, if not by their own play.")]]
    rounds: Annotated[Sequence[RoundPlayed], doc("In the order played.")]
    bestHand: NotRequired[Annotated[BestHand, doc("Absent if they played none.")]]
    cardsPlayed: Annotated[int, doc("How many cards they played.")]
    cardsDiscarded: Annotated[int, doc("How many cards they chose to discard.")]
    moneySpent: Annotated[int, doc("The dollars paid for purchases and rerolls.")]
    jokers: Annotated[Sequence[Item], doc("Those held at the end.")]


class GameSummary(TypedDict):
    """A finished game in figures. It has nothing of the seed."""

    mode: Annotated[ModeName, doc("The game that was played.")]
    deck: NotRequired[Annotated[str, doc("The key of a run's deck.")]]
    stake: NotRequired[Annotated[str, doc("The key of a run's stake.")]]
    players: Annotated[Sequence[PlayerSummary], doc("In ranking order.")]


class Summariser:
    """Give it each of a replay's steps, and then ask for the summary."""

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self._tallies = {each.player_id: _Tally(seat) for seat, each in enumerate(replay.players)}
        self._room: OfflineRoom | None = None

    def add(self, step: Step) -> None:
        before, self._room = self._room, step.change.room
        if before is None:
            return
        if mover := self._tallies.get(step.entry.player or ""):
            mover.money_spent += _price(before, mover.seat, step.entry.command)
        for player_id, tally in self._tallies.items():
            if before.state.seats[tally.seat] is not self._room.state.seats[tally.seat]:
                events = [
                    e for e in step.change.game_events if e.get("playerId", player_id) == player_id
                ]
                tally.add(player_id, before, self._room, events)

    def summary(self, reasons: Mapping[str, str | None]) -> GameSummary:
        """`reasons` is by player id. A replay cannot show who was away."""
        room = self._room
        assert room
        players: list[PlayerSummary] = []
        last_standing: object = None
        for number, player_id in enumerate(self._replay.ranking, start=1):
            tally = self._tallies[player_id]
            settlement = room.settlement(tally.seat)
            assert settlement
            shown = _public(room, tally.seat)
            standing = settlement, shown.get("ante"), shown.get("blind")
            player: PlayerSummary = {
                "playerId": player_id,
                "name": self._replay.players[tally.seat].name,
                "seat": tally.seat,
                "place": players[-1]["place"] if standing == last_standing else number,
                "result": settlement.result.value,
                "rounds": tally.rounds,
                "cardsPlayed": tally.cards_played,
                "cardsDiscarded": tally.cards_discarded,
                "moneySpent": tally.money_spent,
                "jokers": _final_jokers(room, tally.seat),
            }
            if reason := reasons.get(player_id):
                player["reason"] = reason
            if tally.best_hand:
                player["bestHand"] = tally.best_hand
            players.append(player)
            last_standing = standing
        summary: GameSummary = {"mode": room.mode.name, "players": players}
        if "deck" in room.options:
            summary["deck"], summary["stake"] = room.options["deck"], room.options["stake"]
        return summary


class _Tally:
    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.cards_played = self.cards_discarded = self.money_spent = 0
        self.best_hand: BestHand | None = None
        self.rounds: list[RoundPlayed] = []
        self._hands: list[float] = []
        # What a team's round or a duel came to, until the round is closed.
        self._pooled: tuple[float, float] | None = None
        self._duel: DuelEnded | None = None

    def add(
        self, player_id: str, before: OfflineRoom, room: OfflineRoom, events: Sequence[GameEvent]
    ) -> None:
        """One change can end several rounds, when the catch-up clock plays them."""
        lost_life = False
        for event in events:
            if event["type"] == "handScored":
                self._add_hand(event)
            elif event["type"] == "discarded":
                self.cards_discarded += event["count"]
            elif event["type"] == "blindEnded":
                self._pooled = event["totalScore"], event["targetScore"]
            elif event["type"] == "duelEnded" and player_id in event["scores"]:
                self._duel = event
            elif event["type"] == "lifeLost":
                lost_life = event["cause"] == "blind"
            elif event["type"] == "cashOut":
                self._close_round(player_id, before, event, "lost" if lost_life else "saved")
        shown = _public(room, self.seat)
        is_out = not room.can_move(self.seat) or shown.get("lives") == 0
        was_in_round = _public(before, self.seat).get("phase", "playing") == "playing"
        has_cashed_out = any(event["type"] == "cashOut" for event in events)
        if is_out and (self._hands or (was_in_round and not has_cashed_out)):
            team = room.mode.shared_view(room.state).get("team", {})
            by_own_move = any(event["type"] in ("handScored", "discarded") for event in events)
            # One who outlasts their rivals in mid-round wins by their own move too.
            has_failed = by_own_move and (lost_life or not shown.get("lives"))
            missed: Outcome = "lost" if has_failed or self._pooled else "unfinished"
            self._close_round(player_id, before, {**shown, **team}, missed)

    def _add_hand(self, hand: HandScored) -> None:
        self._hands.append(hand["score"])
        self.cards_played += len(hand["cards"])
        if not self.best_hand or hand["score"] > self.best_hand["score"]:
            cards = list(hand["cards"])
            self.best_hand = {"score": hand["score"], "cardType": hand["cardType"], "cards": cards}

    def _close_round(
        self, player_id: str, before: OfflineRoom, end: Mapping[str, Any], missed: Outcome
    ) -> None:
        """`missed` is the outcome if the score is below the target."""
        score, target = self._pooled or (end["totalScore"], end["targetScore"])
        played: RoundPlayed = {
            "score": score,
            "target": target,
            "outcome": "won" if score >= target else missed,
            "hands": self._hands,
        }
        if "ante" in end:
            played["ante"], played["blind"] = end["ante"], end["blind"]
            blind = _private(before, self.seat)["blinds"][end["blind"]]
            if "key" in blind:
                played["boss"] = blind["key"]
            if blind.get("duel"):
                played["duel"], played["outcome"] = True, "unfinished"
        if duel := self._duel:
            played["target"] = _score_to_beat(duel, player_id)
            played["outcome"] = "lost" if player_id in duel["losers"] else "won"
        if self._hands or played["outcome"] != "unfinished":
            self.rounds.append(played)
        self._hands, self._pooled, self._duel = [], None, None


def _score_to_beat(duel: DuelEnded, player_id: str) -> float:
    """The lower half loses, so to be safe is to outscore that many rivals."""
    rivals = sorted(score for other, score in duel["scores"].items() if other != player_id)
    return rivals[len(duel["scores"]) // 2 - 1]


def _price(room: OfflineRoom, seat: int, command: Mapping[str, Any]) -> int:
    """Of a command that the room went on to accept."""
    price: int = 0
    if command["type"] == "buy":
        wanted, offers = command["item"].strip().lower(), _private(room, seat)["shop"]
        price = next(offer["price"] for offer in offers if offer["item"] == wanted)
    elif command["type"] == "reroll":
        price = _private(room, seat)["rerollCost"]
    elif command["type"] == "rerollBoss":
        price = _private(room, seat)["blinds"]["boss"]["rerollCost"]
    return price


def _final_jokers(room: OfflineRoom, seat: int) -> Sequence[Item]:
    """A boss may have left them face down."""
    jokers: Sequence[Item] = _private(room, seat).get("jokers", ())
    if not any(joker.get("faceDown") for joker in jokers):
        return jokers
    owned = room.state.seats[seat].jokers
    return [{"item": joker.id, "kind": "joker", "key": joker.key} for joker in owned]


def _public(room: OfflineRoom, seat: int) -> Mapping[str, Any]:
    return room.mode.public_view(room.state.shared, room.state.seats[seat])


def _private(room: OfflineRoom, seat: int) -> Mapping[str, Any]:
    return room.mode.private_view(room.state.shared, room.state.seats[seat])
