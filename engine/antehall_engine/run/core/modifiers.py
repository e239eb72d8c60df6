"""The numbers of a run that its stake, deck, vouchers, jokers and boss can change.

They are worked out afresh from what the player has, and never stored. So an effect cannot outlive
its source, nor reach another run.
"""

from antehall_engine.poker.hand_rules import HandRules
from antehall_engine.run.core.state import Kind


class Modifiers(HandRules):
    hands: int = 4
    discards: int = 3
    hand_size: int = 8
    joker_slots: int = 5
    consumable_slots: int = 2
    odds_factor: int = 1  # The numerator of every "1 in N".

    curve: int = 1
    target_factor: int = 1
    boss_rerolls: float = 0  # In each ante.

    starting_money: int = 4
    small_blind_reward: int = 3
    money_per_hand: int = 1
    money_per_discard: int = 0
    earns_interest: bool = True
    interest_per_step: int = 1
    interest_cap: int = 5  # Steps.
    debt_limit: int = 0

    shop_slots: int = 2
    reroll_price: int = 5
    free_rerolls: int = 0
    discount_percent: int = 0
    free_kind: Kind | None = None  # Its packs are free too.
    joker_weight: float = 20
    tarot_weight: float = 4
    planet_weight: float = 4
    spectral_weight: float = 0
    card_weight: float = 0
    shop_card_enhancement_percent: int = 0
    shop_card_edition_percent: int = 0
    edition_rate: int = 1
    allows_duplicates: bool = False
    eternal_percent: int = 0
    perishable_percent: int = 0
    rental_percent: int = 0
    spectral_in_arcana_percent: int = 0
    packs_offer_most_played_planet: bool = False
