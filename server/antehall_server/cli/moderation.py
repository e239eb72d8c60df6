"""The commands about players: `players`, `player`, `ban`, `mute`, `announce` and `resign`.

Each imports its work when it runs, so that `serve` starts without it.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from antehall_server.cli.actions import Yes, confirm
from antehall_server.cli.errors import CHECK_FAILED, fail, warn
from antehall_server.cli.on_store import AsJson, on_store, opened, opened_records
from antehall_server.cli.output import print_json, printable
from antehall_server.protocol.text import CONTROL_CODE
from antehall_server.settings import Settings

if TYPE_CHECKING:
    from antehall_server.store.admin import AdminStore

_LONGEST_TEXT = 300
_MOST_MINUTES = 10**8

Who = Annotated[str, typer.Argument(help="An id, a username, or a guest's name.")]
Minutes = Annotated[
    float | None, typer.Option(help="For how long. By default, until it is lifted.")
]
Why = Annotated[str, typer.Option(help="The player is told this.")]
Lift = Annotated[bool, typer.Option("--lift", help="End it instead.")]


@on_store
async def players(store: Settings, as_json: AsJson = False) -> None:
    """List who is online, with their node and their room."""
    from antehall_server.cli import player_tables, tables
    from antehall_server.operations.players import list_online

    async with opened(store, "write") as admin:
        listing = await list_online(admin)
    if as_json:
        print_json(listing)
        return
    tables.show(player_tables.online(listing))
    if listing["silentNodes"]:
        warn(f"These nodes did not answer: {', '.join(listing['silentNodes'])}.")


@on_store
async def player(
    store: Settings,
    player: Who,
    last: Annotated[int, typer.Option(min=1, max=10**6, help="How many games to show.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Show who somebody is, where they are, and what they played."""
    from antehall_server.accounts.access_control import AccessControl
    from antehall_server.cli import player_tables, tables
    from antehall_server.operations.overview import now
    from antehall_server.operations.players import describe_player, find_player

    async with opened(store, "write") as admin, opened_records(store, admin) as records:
        player_id = await find_player(admin, records, player)
        access = await AccessControl(now, admin.values, records).load(player_id)
        report = await describe_player(admin, records, player_id, access, last)
    if as_json:
        print_json(report)
    else:
        tables.show(player_tables.player(report))


@on_store
async def ban(
    store: Settings, player: Who, minutes: Minutes = None, reason: Why = "", lift: Lift = False
) -> None:
    """Disconnect a player on every node, and keep them out."""
    await _sanction(store, "ban", player, minutes, reason, lift)


@on_store
async def mute(
    store: Settings, player: Who, minutes: Minutes = None, reason: Why = "", lift: Lift = False
) -> None:
    """Stop a player's chat in every room. They can still play."""
    await _sanction(store, "mute", player, minutes, reason, lift)


@on_store
async def announce(
    store: Settings,
    text: Annotated[str, typer.Argument(help="What everyone is shown.")],
    minutes: Annotated[
        float, typer.Option(help="Also show it to those who connect within this time.")
    ] = 0,
) -> None:
    """Show a message to everyone who is online, such as a warning of a restart."""
    from antehall_server.operations import players

    if not (text := _one_line(text, "An announcement")):
        fail("An announcement needs some text.")
    if not 0 <= minutes <= _MOST_MINUTES:
        fail(f"--minutes must be from 0 to {_MOST_MINUTES:,}.")
    async with _opened_to_act(store) as admin:
        await players.announce(admin, text, minutes)
    print("Announced.")


@on_store
async def resign(
    store: Settings,
    code: Annotated[str, typer.Argument(help="The room's code.")],
    player: Annotated[str, typer.Argument(help="The id or the name of a player there.")],
    yes: Yes = False,
) -> None:
    """Resign for a player who holds up a room. Before the start, take their seat away."""
    from antehall_server.operations.players import find_seat, resign_seat

    async with _opened_to_act(store) as admin:
        code, player_id = await find_seat(admin, code, player)
        confirm(f"This ends the game of {player_id} in room {code}.", yes)
        if not await resign_seat(admin, code, player_id):
            fail(f"No node did it. See antehall room {code}, and antehall nodes.", CHECK_FAILED)
    print(f"Resigned {player_id} in room {code}.")


async def _sanction(
    store: Settings,
    kind: Literal["ban", "mute"],
    typed: str,
    minutes: float | None,
    reason: str,
    lift: bool,
) -> None:
    from msgspec.structs import replace

    from antehall_server.accounts.access_control import AccessControl
    from antehall_server.operations.overview import now
    from antehall_server.operations.players import find_player, is_known
    from antehall_server.players.access import Sanction

    if lift and minutes is not None:
        fail("--lift takes no --minutes.")
    if minutes is not None and not 0 < minutes <= _MOST_MINUTES:
        fail(f"--minutes must be above 0, and at most {_MOST_MINUTES:,}.")
    reason = _one_line(reason, "A reason")
    async with _opened_to_act(store) as admin, opened_records(store, admin) as records:
        player_id = await find_player(admin, records, typed)
        if not await is_known(admin, records, player_id):  # A guest may have left no trace.
            warn(f"Nothing is known of a player {player_id}. Check the id.")
        until = None if minutes is None else now() + round(minutes * 60_000)
        sanction = None if lift else Sanction(until, reason)
        control = AccessControl(now, admin.values, records)
        access = await control.sanction(player_id, lambda was: replace(was, **{kind: sanction}))
    who = f"{player_id} ({access.username or 'a guest'})"
    done = "Banned" if kind == "ban" else "Muted"
    said = sanction.describe(f"{done} {who}") if sanction else f"Lifted any {kind} of {who}."
    print(printable(said))


def _one_line(typed: str, what: str) -> str:
    text = " ".join(CONTROL_CODE.sub(" ", typed).split()).encode(errors="replace").decode()
    if len(text) > _LONGEST_TEXT:
        fail(f"{what} may have {_LONGEST_TEXT} characters, not {len(text):,}.")
    return text


@asynccontextmanager
async def _opened_to_act(store: Settings) -> AsyncIterator["AdminStore"]:
    from antehall_server.cluster.releases import first_release_alive
    from antehall_server.records.opening import known_database

    async with opened(store, "write") as admin:
        if await known_database(admin.values) and await first_release_alive(admin):
            warn("A node without the database is running. If it is of 0.1, it will not heed this.")
        yield admin
