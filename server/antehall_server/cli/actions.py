"""The commands that act: `close`, `drain`, `export`, `import` and `rotate-secret`.

Each imports its work when it runs, so that `serve` starts without it.
"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from antehall_server.cli.errors import CHECK_FAILED, fail, warn
from antehall_server.cli.files import STANDARD_STREAM, reading, saving_privately
from antehall_server.cli.on_store import AsJson, on_store, opened
from antehall_server.cli.output import print_json, printable
from antehall_server.settings import Settings

if TYPE_CHECKING:
    from antehall_server.operations.transfer import Counts

# Above a room whose log is filled, as far as the default settings allow, with the longest chat:
# 400,000 messages of 300 characters, which take 12 bytes each in an export.
MAX_ROOM_MIB = 2048

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]


@on_store
async def close(
    store: Settings,
    code: Annotated[str, typer.Argument(help="The room's code.")],
    yes: Yes = False,
) -> None:
    """Delete a room and its log, and disconnect those in it."""
    from antehall_server.operations.actions import close_room
    from antehall_server.operations.rooms import find_room, text

    async with opened(store, "write") as admin:
        room = await find_room(admin, code)
        confirm(f"This deletes room {room.code} ({text(room, 'status')}) for good.", yes)
        await close_room(admin, room.code)
    print(f"Closed room {room.code}.")


@on_store
async def drain(
    store: Settings,
    node: Annotated[str, typer.Argument(help="Its name, as in antehall nodes.")],
    wait: Annotated[float, typer.Option(min=0, help="Seconds to wait for it to leave.")] = 60,
    yes: Yes = False,
) -> None:
    """Have a node hand over its rooms and players and exit, as on SIGTERM."""
    from antehall_server.operations import actions

    async with opened(store, "write") as admin:
        alive = await actions.live_processes(admin)
        process = actions.process_named(node, alive)
        if len(alive) == 1:
            confirm(f"{node} is the only node: nobody can play until another starts.", yes)
        if not await actions.drain(admin, process, wait):
            fail(f"{node} has the order, but is still running after {wait:g} s.", CHECK_FAILED)
    print(f"Node {node} has left.")


@on_store
async def export(
    store: Settings,
    codes: Annotated[list[str] | None, typer.Argument(help="The rooms' codes.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every room and player.")] = False,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The file; - for standard output.")
    ] = STANDARD_STREAM,
    no_secret: Annotated[
        bool, typer.Option("--no-secret", help="Leave out the token secret.")
    ] = False,
) -> None:
    """Save rooms with their logs, their players' records and the token secret."""
    from antehall_server.operations import transfer
    from antehall_server.operations.rooms import find_room

    if bool(codes) == everything:
        fail("Give either the codes of rooms or --all.")
    if output == STANDARD_STREAM and sys.stdout.isatty():
        fail("An export shows every hand and seed. Give --output FILE, or a pipe.")
    async with opened(store) as admin:
        found = list({(await find_room(admin, code)).code: None for code in codes or ()})
        with saving_privately(output) as file:
            counts = await transfer.export(admin, found or None, file, with_secret=not no_secret)
    secret = "the token secret" if counts.secret else "no token secret"
    print(f"Exported {_counted(counts)}, with {secret}.", file=sys.stderr)
    if counts.secret:
        warn("The token secret is in this export. Add --no-secret if anyone else will see it.")


@on_store
async def import_(
    store: Settings,
    file: Annotated[Path, typer.Argument(help="From antehall export; - for standard input.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite rooms that exist, even in play.")
    ] = False,
    max_line_mib: Annotated[
        int, typer.Option(min=1, max=2**20, help="The longest line, which is one room, in MiB.")
    ] = MAX_ROOM_MIB,
    as_json: AsJson = False,
) -> None:
    """Load an export. Exits with 1 if it skipped rooms that exist."""
    import msgspec

    from antehall_server.operations import transfer

    with reading(file) as source, transfer.checked_copy(source, max_line_mib) as copy:
        async with opened(store, "create") as admin:
            counts = await transfer.import_checked(admin, copy, replace=replace)
    if as_json:
        print_json(msgspec.to_builtins(counts))
    else:
        print(f"Imported {_counted(counts)} into {admin.description}.")
        if not counts.secret:
            print("The export has no token secret. Nodes need the old one in --token-secret.")
    if skipped := counts.skipped:
        named = ", ".join(skipped[:5]) + (", ..." if skipped[5:] else "")
        message = f"Rooms skipped because they exist: {len(skipped):,} ({named})."
        fail(f"{message} --replace overwrites them.", CHECK_FAILED)


@on_store
async def rotate_secret(
    store: Settings,
    retire: Annotated[
        bool, typer.Option("--retire", help="Instead, stop accepting all but the newest.")
    ] = False,
    yes: Yes = False,
) -> None:
    """Sign tokens with a new stored secret, while still accepting the old ones."""
    from antehall_server.operations import actions

    async with opened(store, "write") as admin:
        if retire:
            confirm("Players who have not connected since the rotation lose their ids.", yes)
        accepted = await actions.rotate_secret(admin, retire=retire)
    if retire:
        print("Only the newest secret is accepted now.")
    else:
        print(f"A new secret signs tokens. Older ones still accepted: {accepted - 1}.")


def confirm(consequence: str, yes: bool) -> None:
    if yes:
        return
    if not sys.stdin.isatty():
        fail(f"{consequence} Add --yes to go ahead.")
    if not typer.confirm(f"{printable(consequence)} Go ahead?"):
        fail("Nothing was changed.")


def _counted(counts: "Counts") -> str:
    def some(number: int, thing: str) -> str:
        return f"{number:,} {thing}{'s' * (number != 1)}"

    tournaments = f", {some(counts.tournaments, 'tournament')}" if counts.tournaments else ""
    return f"{some(counts.rooms, 'room')}{tournaments} and {some(counts.players, 'player')}"
