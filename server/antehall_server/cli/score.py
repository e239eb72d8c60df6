"""`antehall score`: the breakdown of one hand, or the results of a file of them."""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from antehall_engine.cases import ignored_keys, score_case
from antehall_engine.catalog import catalog
from antehall_engine.poker.values import HandType
from antehall_engine.rejection import quote
from antehall_engine.rulesets import load_ruleset, ruleset_name
from antehall_server.cli.errors import BAD_INPUT, warn
from antehall_server.cli.files import reading
from antehall_server.operations.lines import MIB, as_text, read_lines

MAX_CASE_MIB = 1  # Some twenty times a case with all the cards and jokers that it may have.
_MAX_WARNINGS = 100

_EFFECTS = {
    "chips": "+{} chips",
    "mult": "+{} mult",
    "xMult": "x{} mult",
    "setChips": "chips become {}",
    "setMult": "mult becomes {}",
    "money": "+${}",
    "levels": "level changes by {}",
    "again": "again",
    "debuffed": "debuffed",
    "destroyed": "destroyed",
    "blocked": "blocks the hand",
}
_FIELDS = "handsSince playsLeft discardsLeft deckRemaining timesPlayed playedThisRound"
_CAMEL_CASE = {field.lower(): field for field in _FIELDS.split()}

Texts = list[str] | None


def score(
    cards: Annotated[
        Texts, typer.Argument(help="The cards played, as in KH KS:glass:red.", show_default=False)
    ] = None,
    joker: Annotated[
        Texts,
        typer.Option(
            help="Repeat for each, left to right: blueprint, baron:foil, runner:value=45."
        ),
    ] = None,
    held: Annotated[Texts, typer.Option(help="Cards left in hand, as in QD:steel,KC.")] = None,
    level: Annotated[Texts, typer.Option(help="A hand type's level, as in pair=3.")] = None,
    boss: Annotated[str | None, typer.Option(help="The boss, as in the_flint.")] = None,
    money: Annotated[int, typer.Option(help="Dollars before the hand.")] = 0,
    plays_left: Annotated[int, typer.Option(help="Plays left after this one.")] = 3,
    discards_left: Annotated[int, typer.Option(help="Discards left.")] = 3,
    seed: Annotated[str, typer.Option(help="Decides the effects that roll.")] = "",
    jsonl: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Score each line of a file, or of standard input (-)."),
    ] = None,
) -> None:
    """Show how a hand scores, step by step."""
    if jsonl is not None:
        if (
            cards
            or joker
            or held
            or level
            or boss
            or (money, plays_left, discards_left) != (0, 3, 3)
        ):
            _fail("--jsonl takes each hand from its file. Leave out the cards and their options.")
        _score_file(Path(jsonl), seed)
        return
    if not cards:
        _fail("Name the cards to score, as in: antehall score KH KS --joker joker")
    try:
        case: dict[str, Any] = {
            "played": _split(cards),
            "held": _split(held),
            "jokers": [_joker(text) for text in _split(joker, ",")],
            "levels": dict(map(_level, _split(level, ","))),
            "boss": boss,
            "money": money,
            "playsLeft": plays_left,
            "discardsLeft": discards_left,
        }
        scored = score_case(case, seed)
    except ValueError as error:
        _fail(str(error))
    typer.echo("\n".join(_breakdown(scored, case["held"])))


def _fail(message: str) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(BAD_INPUT)


def _split(texts: Texts, separators: str = r",\s") -> list[str]:
    parts = (part.strip() for text in texts or () for part in re.split(f"[{separators}]", text))
    return [part for part in parts if part]


def _joker(text: str) -> dict[str, str]:
    name, *details = text.split(":")
    joker = {"id": name}
    for detail in details:
        field, is_pair, value = detail.partition("=")
        field = _field(field) if is_pair else "edition"
        if field not in ("edition", "value", "suit", "rank", "handsSince", "sell"):
            raise ValueError(
                f"A joker has no {quote(field)}. Give an edition, value=, suit=, rank=, "
                "handsSince= or sell=."
            )
        joker[field] = value if is_pair else detail
    return joker


def _level(text: str) -> tuple[str, int]:
    hand_type, _, level = text.partition("=")
    if not level.strip().isdecimal():
        raise ValueError(f"{quote(text)} is not a level. Write it as in pair=3.")
    return hand_type, int(level)


def _breakdown(scored: Mapping[str, Any], held: Sequence[str]) -> Iterator[str]:
    content = catalog(load_ruleset(ruleset_name()))
    names = {entry["key"]: entry["name"] for entries in content.values() for entry in entries}
    names |= {hand.value: hand.label for hand in HandType}
    hand = [*scored["cards"], *(text.split(":")[0].upper() for text in held)]
    rows = [(_cause(step, names, hand), _effect(step)) for step in scored["steps"]]
    width = max(len(cause) for cause, _ in rows)
    yield f"{names[scored['cardType']]}: {' '.join(scored['validCards'])}"
    yield from (f"  {cause:<{width}}  {effect}" for cause, effect in rows)
    chips, mult, total = (_figure(scored[key]) for key in ("baseScore", "multiplier", "score"))
    yield f"{chips} chips x {mult} mult = {total}"


def _cause(step: Mapping[str, Any], names: Mapping[str, str], hand: Sequence[str]) -> str:
    if step["source"] == "folded":
        return f"{step['count']:,} more steps"
    card = f"{hand[step['held']]} in hand" if "held" in step else step.get("card")
    parts = [card, names.get(step.get("key", "")), names.get(step.get("edition", ""))]
    return ", ".join(filter(None, parts))


def _effect(step: Mapping[str, Any]) -> str:
    return ", ".join(
        text.format(_figure(step[key])) for key, text in _EFFECTS.items() if key in step
    )


def _figure(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.10g}"


def _score_file(path: Path, seed: str) -> None:
    answers, failures, first_error = 0, 0, None
    ignored: set[str] = set()
    with reading(path) as file:
        for number, line in read_lines(as_text(file, errors="replace"), MAX_CASE_MIB * MIB):
            answer = _answer(line, number, seed, ignored)
            answers += 1
            failures += "error" in answer
            first_error = first_error or answer.get("error")
            typer.echo(json.dumps(answer, separators=(",", ":")))
    if not answers:
        warn("the input holds no case.")
    if failures:
        _fail(f"{failures} of the lines could not be scored. {first_error}")


def _answer(line: str | None, number: int, seed: str, ignored: set[str]) -> dict[str, Any]:
    case_id: object = f"line {number}"
    try:
        case = _decode(line)
        case_id = case_id if case.get("id") is None else case["id"]
        _warn_of_new(ignored_keys(case), number, ignored)
        scored = score_case(case, seed)
    except ValueError as error:
        return {"id": case_id, "error": f"Line {number}: {error}"}
    return {
        "id": case_id,
        "handType": scored["cardType"],
        "scoring": scored["scoring"],
        "chips": scored["baseScore"],
        "mult": scored["multiplier"],
        "score": scored["score"],
    }


def _warn_of_new(keys: list[str], number: int, known: set[str]) -> None:
    for key in map(quote, keys):
        if key not in known and len(known) < _MAX_WARNINGS:
            known.add(key)
            warn(f"line {number} has the key {key}, which is ignored here and on later lines.")


def _decode(line: str | None) -> dict[str, Any]:
    if line is None:
        raise ValueError(f"It is longer than {MAX_CASE_MIB} MiB. Put each case on its own line.")
    try:
        case = json.loads(
            line.rstrip("\n"),
            object_pairs_hook=lambda pairs: {_field(key): value for key, value in pairs},
            parse_float=_finite,
            parse_constant=_finite,
        )
    except json.JSONDecodeError as error:
        raise ValueError(
            f"Not JSON at column {error.colno}: {error.msg}. Put each case on one line."
        ) from None
    except RecursionError:
        raise ValueError("The JSON is nested too deeply to be a case.") from None
    if not isinstance(case, dict):
        raise ValueError('A case is an object, as in {"played": ["KH", "KS"]}.')
    return case


def _field(typed: str) -> str:
    """A field's name, whatever its letter case."""
    lower = typed.strip().lower()
    return _CAMEL_CASE.get(lower.replace("_", ""), lower)


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(f"{quote(text)} is not a finite number.")
    return value
