"""Lists the content for clients: what each key is called, and what it does."""

from collections.abc import Mapping, Sequence
from typing import Any

from antehall_engine.content import base
from antehall_engine.glossary import Glossary
from antehall_engine.installed import in_load_order, installed
from antehall_engine.mod import Mod
from antehall_engine.mod_files import marked_messages
from antehall_engine.poker.values import HAND_VALUES, RANK_CHIPS, SECRET_HANDS
from antehall_engine.rulesets import Ruleset, build_ruleset
from antehall_engine.run.core.definitions import Content, Definition, Translate
from antehall_engine.run.core.state import CONSUMABLE_KINDS
from antehall_engine.run.hooks.boss import Boss
from antehall_engine.run.hooks.challenge import Challenge
from antehall_engine.run.hooks.items import Consumable, Pack, Trait
from antehall_engine.run.hooks.joker import Joker
from antehall_engine.run.hooks.perks import Stake, StartingDeck, Voucher
from antehall_engine.run.hooks.tag import Tag

Listing = list[dict[str, Any]]

_CONSUMABLE_FIELDS = {"cost": "cost", "minCards": "min_cards", "maxCards": "max_cards"}
# By list: the fields of its entries, and the attribute that each comes from.
_FIELDS: Mapping[str, Mapping[str, str]] = {
    "jokers": {name: name for name in ("rarity", "cost", "copyable", "multiplies")},
    **{f"{kind}s": _CONSUMABLE_FIELDS for kind in CONSUMABLE_KINDS},
    "vouchers": {"cost": "cost"},
    "tags": {"minAnte": "min_ante"},
    "bosses": {
        "minAnte": "min_ante",
        "multiple": "multiple",
        "finisher": "is_finisher",
        "usesMarkedHand": "uses_marked_hand",
    },
    "packs": {name: name for name in ("cost", "shown", "picks", "family", "size")},
    "traits": {"hidesRank": "hides_rank", "slot": "slot"},
    "challenges": {"options": "options"},
}


def whole_catalog(ruleset: Ruleset, translate: Translate = str) -> dict[str, Listing]:
    return _items_and_terms(ruleset, translate) | poker_values(translate)


def messages_of(mod: Mod) -> list[str]:
    """The English names, texts and obstacles that an installed mod, or the base game, adds."""
    marked = marked_messages(mod.folder) if mod.folder else ()
    if mod is base:
        return list(dict.fromkeys([*catalog_messages(build_ruleset([])), *marked]))
    mods = in_load_order([mod.name], installed().mods)
    earlier = {"", *catalog_messages(build_ruleset(mods[:-1]))}
    own = dict.fromkeys([mod.title, mod.text, *catalog_messages(build_ruleset(mods)), *marked])
    return [message for message in own if message not in earlier]


def catalog_messages(ruleset: Ruleset) -> list[str]:
    used: dict[str, str] = {}
    whole_catalog(ruleset, lambda message: used.setdefault(message, message))
    return list(used)


def catalog(ruleset: Ruleset, translate: Translate = str) -> dict[str, Listing]:
    """The items alone. No two have the same key."""
    lists = _items_and_terms(ruleset, translate)
    del lists["terms"]
    return lists


def _items_and_terms(ruleset: Ruleset, translate: Translate) -> dict[str, Listing]:
    lists = _definitions(ruleset.content)
    glossary = Glossary(lists)
    return {
        name: [_entry(each, _FIELDS.get(name, {}), glossary, translate) for each in listed]
        for name, listed in lists.items()
    }


def poker_values(translate: Translate = str) -> dict[str, Listing]:
    """The hand types at level 1, and the ranks, each from weakest to strongest."""
    hand_text, rank_text = translate("{chips} chips x {mult} Mult"), translate("+{chips} chips")
    hands = [
        {
            "key": hand,
            "name": translate(hand.label),
            "text": hand_text.format(chips=chips, mult=mult),
        }
        | {"chips": chips, "mult": mult, "secret": hand in SECRET_HANDS}
        for hand, (chips, mult) in HAND_VALUES.items()
    ]
    ranks = [
        {"key": rank, "name": rank, "text": rank_text.format(chips=chips), "chips": chips}
        for rank, chips in RANK_CHIPS.items()
    ]
    return {"hands": hands, "ranks": ranks}


def _definitions(content: Content) -> dict[str, Sequence[Definition]]:
    def listed(of_type: type[Definition]) -> Sequence[Definition]:
        return list(content.all(of_type).values())

    return {
        "jokers": listed(Joker),
        **{
            f"{kind}s": [each for each in listed(Consumable) if each.category is kind]
            for kind in CONSUMABLE_KINDS
        },
        "vouchers": listed(Voucher),
        "tags": listed(Tag),
        "bosses": listed(Boss),
        "decks": listed(StartingDeck),
        "stakes": listed(Stake),
        "packs": listed(Pack),
        "traits": listed(Trait),
        "challenges": listed(Challenge),
        "terms": list(content.terms.values()),
    }


def _entry(
    each: Definition, fields: Mapping[str, str], glossary: Glossary, translate: Translate
) -> dict[str, Any]:
    name = translate(each.name)
    short_name = _short_name(each) if name == each.name else name
    optional = {
        "shortName": short_name != name and short_name,
        "terms": glossary.mentioned_by(each),
        "valueText": (value_text := getattr(each, "value_text", "")) and translate(value_text),
        "valueKind": (kind := getattr(each, "value_kind", "")) != "count" and kind,
        "translated": translate(each.text) != each.text,
    }
    return (
        {"key": each.key, "name": name, "text": each.describe(translate)}
        | {field: getattr(each, attribute) for field, attribute in fields.items()}
        | {field: value for field, value in optional.items() if value}
    )


def _short_name(each: Definition) -> str:
    """Its frame already tells its kind."""
    kind = f" {each.category.capitalize()}"
    for ancestor in type(each).__mro__:
        if own := vars(ancestor).get("short_name"):
            return str(own)
        if "name" in vars(ancestor):  # What it inherits beyond this is short for another name.
            break
    return each.name.removeprefix("The ").removesuffix(kind)
