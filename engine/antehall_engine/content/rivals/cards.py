"""The ten cards. Chance yields them only in a game that has duels."""

from collections.abc import Sequence

from antehall_engine.content.rivals import records
from antehall_engine.modding import (
    Blind,
    Consumable,
    Growth,
    HandType,
    Joker,
    Kind,
    Mod,
    Modifiers,
    PlayingCard,
    Rarity,
    Rule,
    Run,
    ScoringHand,
    create_consumables,
    has_duels,
    in_duel,
)

mod = Mod("cards")

_ASTEROIDS = "rivals:asteroids"  # That wait for the next duel.


class _ForDuels(Joker):
    def in_pool(self, run: Run) -> bool:
        return has_duels(run)


@mod.joker("pacifist", "Pacifist", Rarity.COMMON, cost=4)
class Pacifist(_ForDuels):
    text = "x{factor} Mult, except in a duel"
    factor = 10
    multiplies = True

    def on_hand(self, hand: ScoringHand) -> None:
        if not in_duel(hand.run):
            hand.times_mult(self.factor)


@mod.joker("taxes", "Taxes", Rarity.COMMON, cost=5)
class Taxes(_ForDuels):
    text = (
        "As a duel starts, gains +{gain} Mult for each card that your opponent sold in this ante. "
        "The first duel counts all antes"
    )
    value_text = "+{value} Mult"
    value_kind = "mult"
    start = 0
    gain = 4

    def grow_on_blind_selected(self, run: Run) -> Growth:
        if not (run.opponent and in_duel(run)):
            return self.counter
        sales = records.SOLD if run.count(records.DUELS) == 1 else records.sold_in(run.ante)
        return self.counter + self.gain * run.opponent.count(sales)

    def on_hand(self, hand: ScoringHand) -> None:
        hand.add_mult(self.counter)


@mod.joker("penny_pincher", "Penny Pincher", Rarity.COMMON, cost=4)
class PennyPincher(_ForDuels):
    short_name = "Pincher"
    text = (
        "After each round, pays $1 for every ${step} that your opponent spent in the same shop of "
        "the last ante"
    )
    step = 3
    copyable = False

    def in_pool(self, run: Run) -> bool:
        return run.count(records.DUELS) > 0

    def payout(self, run: Run) -> int:
        shop = records.spent_before(records.blind_number(run) + 1 - len(Blind))
        return run.opponent.count(shop) // self.step if run.opponent else 0


@mod.joker("pizza", "Pizza", Rarity.COMMON, cost=4)
class Pizza(_ForDuels):
    text = (
        "Eaten after the next duel. Until the ante changes again, you then have {own} more "
        "discards in every round, and your opponent has {shared} more"
    )
    own = 2
    shared = 1
    copyable = False
    can_be_eternal = False

    def on_duel_end(self, run: Run) -> None:
        run.destroy_joker(self)
        run.add_count(_extra_discards(run), self.own)
        if run.opponent:
            run.opponent.affect(
                self.key, lambda theirs: theirs.add_count(_extra_discards(theirs), self.shared)
            )


@mod.joker("skip_off", "Skip-Off", Rarity.UNCOMMON, cost=5)
class SkipOff(_ForDuels):
    text = (
        "As a round starts, gives one more hand and one more discard for each blind that you have "
        "skipped more than your opponent"
    )

    def on_blind_selected(self, run: Run) -> None:
        lead = max(0, run.blinds_skipped - run.opponent.skips) if run.opponent else 0
        run.change_round(
            plays_left=run.round.plays_left + lead, discards_left=run.round.discards_left + lead
        )


@mod.joker("lets_go_gambling", "Let's Go Gambling", Rarity.UNCOMMON, cost=6)
class LetsGoGambling(_ForDuels):
    short_name = "Gambling"
    text = (
        "1 chance in {odds} of x{factor} Mult and ${money}. "
        "In a duel, also 1 chance in {odds} that your opponent gets ${money}"
    )
    odds = 4
    factor = 4
    money = 10
    multiplies = True

    def on_hand(self, hand: ScoringHand) -> None:
        run = hand.run
        if run.one_in(self.odds, self.key):
            hand.times_mult(self.factor)
            hand.earn(self.money)
        if run.opponent and in_duel(run) and run.one_in(self.odds, f"{self.key}:opponent"):
            run.opponent.affect(self.key, self._pay)

    def _pay(self, run: Run) -> None:
        run.money += self.money


@mod.joker("defensive_joker", "Defensive Joker", Rarity.COMMON, cost=4)
class DefensiveJoker(_ForDuels):
    text = (
        "+{chips} chips for each life that you have fewer than your opponent, or +{lean_chips} "
        "chips from Purple Stake up"
    )
    chips = 125
    lean_chips = 75

    def on_hand(self, hand: ScoringHand) -> None:
        if opponent := hand.run.opponent:
            chips = self.lean_chips if hand.run.has_stake("purple_stake") else self.chips
            hand.add_chips(chips * max(0, opponent.lead_in_lives))


@mod.joker("conjoined_joker", "Conjoined Joker", Rarity.UNCOMMON, cost=6)
class ConjoinedJoker(_ForDuels):
    text = (
        "In a duel, x1 Mult and {gain} more for each hand that your opponent has left, "
        "up to x{most} Mult"
    )
    gain = 0.5
    most = 3
    multiplies = True

    def on_hand(self, hand: ScoringHand) -> None:
        if (opponent := hand.run.opponent) and in_duel(hand.run):
            hand.times_mult(min(self.most, 1 + self.gain * opponent.hands_left))


@mod.joker("speedrun", "Speedrun", Rarity.UNCOMMON, cost=6)
class Speedrun(_ForDuels):
    text = "Creates a spectral if you are the first at the table to be ready for a duel"

    def on_ready_for_duel(self, run: Run, is_first: bool) -> None:
        if is_first:
            create_consumables(run, Kind.SPECTRAL)


@mod.consumable("asteroid", "Asteroid")
class Asteroid(Consumable):
    text = "As the next duel starts, your opponent's highest-level hand type loses a level"
    category = Kind.PLANET
    cost = 3

    def in_pool(self, run: Run) -> bool:
        return has_duels(run)

    def use(self, run: Run, cards: Sequence[PlayingCard]) -> None:
        run.add_count(_ASTEROIDS, 1)


@mod.rule("rivals_lasting_effects")
class LastingEffects(Rule):
    """What Pizza and Asteroid do once they are gone."""

    def adjust_run(self, run: Run, modifiers: Modifiers) -> None:
        modifiers.discards += run.count(_extra_discards(run))

    def on_duel_start(self, run: Run) -> None:
        for _ in range(run.count(_ASTEROIDS)):
            if run.opponent:
                run.opponent.affect(Asteroid.key, _lower_highest_level)
        run.clear_count(_ASTEROIDS)


def _extra_discards(run: Run) -> str:
    return f"rivals:discards:{run.ante}"


def _lower_highest_level(run: Run) -> None:
    strongest_first = [hand for hand in reversed(HandType) if run.is_visible(hand)]
    if run.level(highest := max(strongest_first, key=run.level)) > 1:
        run.level_up(highest, -1)
