"""All that content may use of the engine. It is public: docs/mods.md explains it."""

from antehall_engine.mod import Mod
from antehall_engine.poker.card import FACES, RANKS, Edition, Enhancement, PlayingCard, Seal, Suit
from antehall_engine.poker.hands import classify
from antehall_engine.poker.values import LEVEL_GAINS, RANK_CHIPS, HandType, Number, number
from antehall_engine.rejection import Message
from antehall_engine.round.state import HAND
from antehall_engine.run.blind_values import has_duels, in_duel
from antehall_engine.run.blinds import BOSS_REROLL_PRICE, disable_boss, draw_boss
from antehall_engine.run.core.deck_edits import change_card, change_cards, overwrite_card
from antehall_engine.run.core.definitions import ContentError, Term
from antehall_engine.run.core.modifiers import Modifiers
from antehall_engine.run.core.opponent import Opponent
from antehall_engine.run.core.owned_joker import Growth, OwnedJoker, Rarity
from antehall_engine.run.core.randomness import or_nothing
from antehall_engine.run.core.state import Blind, CardTarget, HeldTag, Item, Kind
from antehall_engine.run.core.working_run import Run
from antehall_engine.run.discard import resolve_discard
from antehall_engine.run.economy.bans import is_pack_allowed
from antehall_engine.run.economy.items import redeem_voucher
from antehall_engine.run.economy.packs import open_pack
from antehall_engine.run.economy.pools import (
    PERISHABLE_ROUNDS,
    create_consumables,
    create_jokers,
    create_named_consumable,
    duplicate_joker,
    excluded_keys,
    gain_item,
    joker_pool,
    new_joker,
    planet_of,
    roll_certain_edition,
    roll_consumable,
    roll_joker,
    roll_rarity,
    roll_trait,
    roll_voucher,
    trait_odds,
)
from antehall_engine.run.economy.prices import sell_value
from antehall_engine.run.economy.shop import current_shop, fill_shop_slots, put_on_sale, stock_shop
from antehall_engine.run.hooks.boss import Boss, DrawCause
from antehall_engine.run.hooks.challenge import Challenge
from antehall_engine.run.hooks.contexts import CashOut, Discard, RoundEnd, ShopSlot
from antehall_engine.run.hooks.items import Consumable, Pack, Trait
from antehall_engine.run.hooks.joker import Joker
from antehall_engine.run.hooks.perks import Stake, StartingDeck, Voucher
from antehall_engine.run.hooks.rule import Rule
from antehall_engine.run.hooks.scoring_hand import ScoringHand
from antehall_engine.run.hooks.tag import Tag
from antehall_engine.run.piles import add_card, destroy_cards
from antehall_engine.run.round_end import RENT
from antehall_engine.run.tags import gain_tag
from antehall_engine.views import JokerStatus

__all__ = [
    "BOSS_REROLL_PRICE",
    "FACES",
    "HAND",
    "LEVEL_GAINS",
    "PERISHABLE_ROUNDS",
    "RANKS",
    "RANK_CHIPS",
    "RENT",
    "Blind",
    "Boss",
    "CardTarget",
    "CashOut",
    "Challenge",
    "Consumable",
    "ContentError",
    "Discard",
    "DrawCause",
    "Edition",
    "Enhancement",
    "Growth",
    "HandType",
    "HeldTag",
    "Item",
    "Joker",
    "JokerStatus",
    "Kind",
    "Message",
    "Mod",
    "Modifiers",
    "Number",
    "Opponent",
    "OwnedJoker",
    "Pack",
    "PlayingCard",
    "Rarity",
    "RoundEnd",
    "Rule",
    "Run",
    "ScoringHand",
    "Seal",
    "ShopSlot",
    "Stake",
    "StartingDeck",
    "Suit",
    "Tag",
    "Term",
    "Trait",
    "Voucher",
    "add_card",
    "change_card",
    "change_cards",
    "classify",
    "create_consumables",
    "create_jokers",
    "create_named_consumable",
    "current_shop",
    "destroy_cards",
    "disable_boss",
    "draw_boss",
    "duplicate_joker",
    "excluded_keys",
    "fill_shop_slots",
    "gain_item",
    "gain_tag",
    "has_duels",
    "in_duel",
    "is_pack_allowed",
    "joker_pool",
    "new_joker",
    "number",
    "open_pack",
    "or_nothing",
    "overwrite_card",
    "planet_of",
    "put_on_sale",
    "redeem_voucher",
    "resolve_discard",
    "roll_certain_edition",
    "roll_consumable",
    "roll_joker",
    "roll_rarity",
    "roll_trait",
    "roll_voucher",
    "sell_value",
    "stock_shop",
    "trait_odds",
]
