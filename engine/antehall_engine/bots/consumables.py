"""What tarots and spectrals are worth, and which cards to use them on."""

from collections.abc import Sequence

from antehall_engine.bots.combos import by_suit, card_chips, entries
from antehall_engine.bots.estimates import CONSUMABLE_WORTH, SUIT_CHANGE_WORTH
from antehall_engine.bots.position import is_blank
from antehall_engine.content.spectrals import Aura
from antehall_engine.content.tarots import (
    Death,
    Temperance,
    TheChariot,
    TheDevil,
    TheHangedMan,
    TheHermit,
    TheLovers,
)
from antehall_engine.poker.card import PlayingCard
from antehall_engine.run.core.state import Item
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.economy.items import check_use
from antehall_engine.run.economy.prices import sell_value
from antehall_engine.run.hooks.items import Consumable

_SMALLEST_DECK = 36
_THINNERS = ("immolate", TheHangedMan.key)
# Their cards do their work unplayed, or in any suit.
_FOR_POOR_CARDS = (TheChariot.key, TheDevil.key, TheLovers.key)


def worth(run: Run, item: Item, price: int = 0) -> float:
    """In dollars, once `price` is paid. Nothing for one that the bot would never use."""
    consumable = run.content.get(Consumable, item.key)
    if isinstance(consumable, TheHermit):
        return min(max(0, run.money - price), consumable.most)
    if isinstance(consumable, Temperance):
        return min(sum(sell_value(run, joker) for joker in run.jokers), consumable.most)
    if suit := getattr(consumable, "suit", None):
        return SUIT_CHANGE_WORTH if suit in _longest_suits(run) else 0
    if item.key in _THINNERS and len(run.deck.cards) <= _SMALLEST_DECK:
        return 0
    return CONSUMABLE_WORTH.get(item.key, 0)


def choose_targets(run: Run, item: Item) -> tuple[str, ...] | None:
    """The cards to use it on, which may be none. None if it has no good use now."""
    targets = entries(_targets(run, item))
    return None if check_use(run, item, targets) else targets


def _targets(run: Run, item: Item) -> Sequence[PlayingCard]:
    consumable = run.content.get(Consumable, item.key)
    if not consumable.max_cards:
        return ()
    longest = _longest_suits(run)

    def merit(card: PlayingCard) -> float:
        stored = run.deck.cards[card.id]
        return card_chips(stored) + 6 * (card.suit in longest) + 20 * bool(card.enhancement)

    hand = [card for card in run.hand if not is_blank(card)]
    best = sorted(hand, key=merit, reverse=True)
    if isinstance(consumable, Death):
        # The left one becomes the right one.
        pairs = [(left, right) for at, left in enumerate(hand) for right in hand[at + 1 :]]
        gainful = [pair for pair in pairs if merit(pair[1]) > merit(pair[0])]
        return max(gainful, key=lambda pair: merit(pair[1]) - merit(pair[0]), default=())
    if isinstance(consumable, TheHangedMan) or item.key in _FOR_POOR_CARDS:
        best = [card for card in reversed(best) if not card.enhancement]
    elif suit := getattr(consumable, "suit", None):
        best = [card for card in best if suit not in run.modifiers.flush_suits(card)]
    elif hasattr(consumable, "enhancement"):
        best = [card for card in best if not card.enhancement]
    elif hasattr(consumable, "seal"):
        best = [card for card in best if not card.seal]
    elif isinstance(consumable, Aura):
        best = [card for card in best if not card.edition]
    return best[: consumable.max_cards]


def _longest_suits(run: Run) -> list[str]:
    suits = by_suit(run.deck.cards.values(), run.modifiers)
    most = max(map(len, suits.values()))
    return [suit for suit, cards in suits.items() if len(cards) >= most - 1]
