"""Today's ruleset, and its definitions by key."""

from antehall_engine.rulesets import load_ruleset, ruleset_name
from antehall_engine.run.hooks.boss import Boss
from antehall_engine.run.hooks.items import Consumable, Pack
from antehall_engine.run.hooks.joker import Joker
from antehall_engine.run.hooks.perks import Stake, StartingDeck, Voucher
from antehall_engine.run.hooks.tag import Tag

RULESET = load_ruleset(ruleset_name())
MODES = RULESET.modes

JOKERS = RULESET.content.all(Joker)
CONSUMABLES = RULESET.content.all(Consumable)
VOUCHERS = RULESET.content.all(Voucher)
PACKS = RULESET.content.all(Pack)
TAGS = RULESET.content.all(Tag)
BOSSES = RULESET.content.all(Boss)
DECKS = RULESET.content.all(StartingDeck)
STAKES = RULESET.content.all(Stake)
