"""The commands that look: `rooms`, `room`, `nodes`, `stats`, `top` and `doctor`.

Each imports its work when it runs, so that `serve` starts without it.
"""

from typing import Annotated

import typer

from antehall_engine.rejection import quote
from antehall_engine.rulesets import load_ruleset, ruleset_name
from antehall_server.cli.errors import CHECK_FAILED, fail
from antehall_server.cli.on_store import AsJson, on_store, opened
from antehall_server.cli.output import print_json
from antehall_server.rooms.state import Status
from antehall_server.settings import Settings


@on_store
async def rooms(
    store: Settings,
    status: Annotated[Status | None, typer.Option(case_sensitive=False, help="Only these.")] = None,
    mode: Annotated[str | None, typer.Option(help="Only of this mode.")] = None,
    node: Annotated[str | None, typer.Option(help="Only those that this node owns.")] = None,
    player: Annotated[str | None, typer.Option(help="A player's id, or part of a name.")] = None,
    idle: Annotated[int, typer.Option(min=0, help="Only if unchanged for these seconds.")] = 0,
    stuck: Annotated[bool, typer.Option("--stuck", help="Only those that cannot go on.")] = False,
    limit: Annotated[int, typer.Option(min=0, help="The most to show; 0 for all.")] = 100,
    as_json: AsJson = False,
) -> None:
    """List rooms, the last to change first."""
    from antehall_server.cli import tables
    from antehall_server.operations.overview import RoomFilter, list_rooms

    mode = mode and mode.strip().lower()
    modes = load_ruleset(ruleset_name()).modes
    if mode and mode not in modes:
        fail(f"There is no mode {quote(mode)}. Use one of: {', '.join(modes)}.")
    wanted = RoomFilter(
        status=status, mode=mode, node=node, player=player, idle_seconds=idle, stuck=stuck
    )
    async with opened(store) as admin:
        listing = await list_rooms(admin, wanted, limit or None)
    if as_json:
        print_json(listing)
    else:
        tables.show(tables.rooms(listing, admin.description))


@on_store
async def room(
    store: Settings,
    code: Annotated[str, typer.Argument(help="The room's code.")],
    last: Annotated[int, typer.Option(min=0, help="How many commands to show.")] = 10,
    reveal: Annotated[bool, typer.Option("--reveal", help="Show cards and the seed.")] = False,
    follow: Annotated[
        bool, typer.Option("--follow", "-f", help="Print commands as they come, until the end.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show a room: its owner, its players, whom it waits for, and its last commands."""
    from antehall_server.cli import live, tables
    from antehall_server.operations.overview import now
    from antehall_server.operations.rooms import describe, find_room

    async with opened(store) as admin:
        stored = await find_room(admin, code)
        report = await describe(admin, stored, now(), last=last, reveal=reveal)
        if as_json:
            print_json(report, one_line=follow)
        else:
            tables.show(tables.room(report))
        if follow:
            await live.follow(admin, stored, reveal=reveal, as_json=as_json)


@on_store
async def nodes(store: Settings, as_json: AsJson = False) -> None:
    """List the nodes, with what each says of itself."""
    from antehall_server.cli import tables
    from antehall_server.operations.overview import list_nodes

    async with opened(store) as admin:
        listed = await list_nodes(admin)
    if as_json:
        print_json({"nodes": listed})
    else:
        tables.show(tables.nodes(listed))


@on_store
async def stats(store: Settings, as_json: AsJson = False) -> None:
    """Count rooms, sockets and commits, and show the store's size."""
    from antehall_server.cli import tables
    from antehall_server.operations.overview import collect_stats, count_rooms

    async with opened(store) as admin:
        report = await collect_stats(admin, await count_rooms(admin))
    if as_json:
        print_json(report)
    else:
        tables.show(tables.stats(report))


@on_store
async def top(store: Settings, as_json: AsJson = False) -> None:
    """Show the stats live, until Ctrl-C."""
    from antehall_server.cli import live

    async with opened(store) as admin:
        await live.top(admin, as_json=as_json)


@on_store
async def doctor(
    store: Settings,
    repair: Annotated[bool, typer.Option("--repair", help="Mend what can be mended.")] = False,
    as_json: AsJson = False,
) -> None:
    """Check the store, the rooms and the indexes. Exits with 1 on a danger."""
    import msgspec

    from antehall_server.cli import tables
    from antehall_server.operations.doctor import diagnose
    from antehall_server.store.admin import Level, reported_in
    from antehall_server.store.values import DATABASE_KEY

    async with opened(store, "write" if repair else "read") as admin:
        findings = await diagnose(admin, repair=repair)
        with reported_in(findings, "recording"):
            if await admin.values.get(DATABASE_KEY):
                from antehall_server.operations.records_checks import check_records

                findings += await check_records(store, admin)
    ok = all(finding.level is not Level.DANGER for finding in findings)
    if as_json:
        checks = msgspec.to_builtins(findings)
        print_json({"store": admin.description, "ok": ok, "findings": checks})
    else:
        tables.show(tables.findings(findings, admin.description))
    if not ok:
        raise SystemExit(CHECK_FAILED)
