"""Finds a mod's mistakes as it loads, so that none of these waits for a game to show itself."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from inspect import get_annotations, getattr_static, isfunction, signature
from types import CodeType
from typing import Any

from antehall_engine.rejection import BadInput
from antehall_engine.run.core.definitions import Content, ContentError, Definition
from antehall_engine.run.core.owned_joker import Rarity
from antehall_engine.run.core.state import CONSUMABLE_KINDS
from antehall_engine.run.hooks.boss import Boss
from antehall_engine.run.hooks.challenge import Challenge
from antehall_engine.run.hooks.items import Consumable, Pack
from antehall_engine.run.hooks.joker import Joker
from antehall_engine.run.hooks.perks import Stake, StartingDeck, Voucher
from antehall_engine.run.hooks.tag import Tag
from antehall_engine.run.house_rules import checked_bans, checked_start
from antehall_engine.typed_names import nearest

_NEEDED_HOOKS = {Consumable: "use", Pack: "roll"}
_TUPLES = {"terms": "seal", "words": "seal", "bans": "blueprint"}  # With an example of each.


def check_definition(definition: type[Definition], base: type[Definition]) -> None:
    name = definition.name
    if not issubclass(definition, base):
        raise ContentError(f"{name} must be a subclass of {base.__name__}.")
    _check_attributes(definition, base)
    _check_hooks(definition, base)
    try:
        definition.describe()
    except (AttributeError, LookupError, ValueError) as error:
        raise ContentError(f"The text of {name} cannot be filled in: {error}.") from None


def check_content(content: Content) -> None:
    """Whatever mods have removed, each of the game's draws must have something to yield."""
    jokers, vouchers = content.all(Joker).values(), content.all(Voucher).values()
    bosses = [boss for boss in content.all(Boss).values() if boss.min_ante <= 1]
    needed: dict[str, Iterable[object]] = {
        "a deck": content.all(StartingDeck),
        "a stake": content.all(Stake),
        "a boss for the first ante": (not boss.is_finisher for boss in bosses),
        "a boss with is_finisher": (boss.is_finisher for boss in content.all(Boss).values()),
        "a tag for the first ante": (tag.min_ante <= 1 for tag in content.all(Tag).values()),
        "a pack with in_first_shop": (pack.in_first_shop for pack in content.all(Pack).values()),
        "a joker with is_fallback": (joker.is_fallback for joker in jokers),
        "a voucher with is_fallback": (voucher.is_fallback for voucher in vouchers),
    }
    for kind in CONSUMABLE_KINDS:
        pool = (each for each in content.all(Consumable).values() if each.category is kind)
        needed[f"a {kind} with is_fallback"] = [each.is_fallback for each in pool]
    for what, candidates in needed.items():
        if not any(candidates):
            raise ContentError(f"The game needs {what}, and none is left. Keep one, or add one.")
    _check_terms(content)
    _check_challenges(content)
    known = [*content.all(Voucher), *content.removed]
    for voucher in vouchers:
        if voucher.requires and voucher.requires not in known:
            raise ContentError(
                f"{voucher.name} requires {voucher.requires}, which is no voucher. "
                f"Did you mean {nearest(voucher.requires, known)}?"
            )


def _check_terms(content: Content) -> None:
    known = {*content.terms, *content.all(Definition), *content.removed}
    for each in (*content.all(Definition).values(), *content.terms.values()):
        if unknown := sorted(set(each.terms) - known):
            raise ContentError(
                f"{each.name} has {unknown[0]} among its terms, which is no term and no item. "
                f"Did you mean {nearest(unknown[0], sorted(known))}?"
            )


def _check_challenges(content: Content) -> None:
    # One that has lost an item to another mod is refused only when it is chosen.
    everything = Content([*content.all(Definition).values(), *content.removed.values()])
    for challenge in content.all(Challenge).values():
        try:
            checked_bans(challenge.bans, everything)
            checked_start(dict(challenge.start), everything)
        except BadInput as error:
            raise ContentError(f"{challenge.name} has a mistake. {error.message}") from None


def _check_attributes(definition: Any, base: type[Definition]) -> None:
    name = definition.name
    for ancestor in base.__mro__:
        for attribute in get_annotations(ancestor):
            if attribute != "item" and not hasattr(definition, attribute):
                raise ContentError(f"{name} needs the attribute {attribute}. Set it in its class.")
    for attribute, example in _TUPLES.items():
        if not isinstance(getattr(definition, attribute, ()), tuple | list):
            raise ContentError(f'The {attribute} of {name} must be a tuple, as in ("{example}",).')
    if type(cost := getattr(definition, "cost", 0)) is not int or cost < 0:
        raise ContentError(f"The cost of {name} must be a whole number of dollars, not {cost!r}.")
    if base is Joker and not isinstance(definition.rarity, Rarity):
        raise ContentError(f"The rarity of {name} must be a Rarity, such as Rarity.COMMON.")
    if base is Consumable and not any(definition.category is kind for kind in CONSUMABLE_KINDS):
        raise ContentError(
            f"The category of {name} must be Kind.TAROT, Kind.PLANET or Kind.SPECTRAL."
        )
    if base is Consumable and definition.min_cards > definition.max_cards:
        raise ContentError(f"{name} needs a max_cards that is at least its min_cards.")


def check_spelling(definition: type, parent: type[Definition]) -> None:
    """A value that nothing reads, under nearly a name of the parent's, was meant to be that one."""
    methods = [each for each in vars(definition).values() if isfunction(each)]
    read = {name for method in methods for name in _names_in(method.__code__)}
    read |= set(re.findall(r"\{(\w+)", getattr(definition, "text", "")))
    inherited = {*dir(parent), *(name for each in parent.__mro__ for name in get_annotations(each))}
    for name, value in vars(definition).items():
        is_value = not (name.startswith("_") or hasattr(value, "__get__"))
        if is_value and name not in read and name not in inherited:
            for meant in get_close_matches(name, inherited, n=1, cutoff=0.85):
                raise ContentError(f"{definition.__name__} sets {name}. Did you mean {meant}?")


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


def _check_hooks(definition: type[Definition], base: type[Definition]) -> None:
    name = definition.name
    if (hook := _NEEDED_HOOKS.get(base)) and getattr(definition, hook) is getattr(base, hook):
        raise ContentError(f"{name} needs the method {hook}().")
    own = {each for part in definition.__mro__ if part not in base.__mro__ for each in vars(part)}
    for method in sorted(own):
        if method.startswith("_") or not isfunction(theirs := getattr_static(definition, method)):
            continue
        if not isfunction(ours := getattr(base, method, None)):
            hooks = [each for each in dir(base) if isfunction(getattr(base, each))]
            raise ContentError(
                f"{name} defines {method}(), which is not a hook and would never run. Rename it "
                f"to {nearest(method, hooks)}(), or start its name with _ if it is private."
            )
        if theirs.__code__.co_argcount != ours.__code__.co_argcount:
            _check_arguments(f"{method}() of {name}", theirs, list(signature(ours).parameters))


def _check_arguments(where: str, hook: Any, arguments: list[str]) -> None:
    try:
        signature(hook).bind(*arguments)
    except TypeError:
        raise ContentError(f"{where} must take ({', '.join(arguments)}).") from None
