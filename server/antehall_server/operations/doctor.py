"""`antehall doctor`'s checks. A repair never changes a game."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from antehall_engine.installed import installed
from antehall_engine.rulesets import UnknownRuleset, load_ruleset
from antehall_server.operations.actions import mark_as_orphans
from antehall_server.operations.overview import RoomFilter, list_nodes, list_rooms, now
from antehall_server.operations.rooms import Report
from antehall_server.store.admin import AdminStore, Finding, Level, reported_in
from antehall_server.store.public_rooms import MAX_LISTED_ROOMS

_REPAIR = "Run antehall doctor --repair."
_SETTLING_MS = 10_000  # A room is indexed just before it is stored.
_PAGE = 250

_LOOK = "Look with antehall room CODE; then drain its owner, or export and close it."
_STUCK = {
    "damaged": (Level.DANGER, "that cannot be read", "Import them with --replace, or close them."),
    "newer": (Level.WARNING, "written by a newer Antehall", "Check with that release."),
    "overdue": (Level.DANGER, "whose clock ran out with no effect", _LOOK),
    "stalled": (Level.DANGER, "that wait for no person and do not move", _LOOK),
}


async def diagnose(admin: AdminStore, *, repair: bool) -> list[Finding]:
    findings = await admin.run_checks(repair=repair)
    with reported_in(findings, "rooms"):
        findings += await _check_contents(admin, repair)
    return findings


async def _check_contents(admin: AdminStore, repair: bool) -> list[Finding]:
    stuck: dict[str, list[str]] = defaultdict(list)
    by_ruleset: dict[str, list[str]] = defaultdict(list)
    for room in (await list_rooms(admin, RoomFilter(stuck=True)))["rooms"]:
        if missing := room.get("missingRuleset"):
            by_ruleset[missing].append(room["room"])
        else:
            stuck[room["stuck"]].append(room["room"])
    dead = [process for process, alive in (await admin.nodes.processes()).items() if not alive]
    left = {process: await admin.tracked(process) for process in dead}
    return [
        *_check_nodes(await list_nodes(admin)),
        *_check_stuck(stuck),
        *_check_rulesets(by_ruleset),
        await _check_orphans(admin, stuck["orphaned"], left, repair),
        await _check_indexes(admin, left, repair),
    ]


def _some(names: Collection[str]) -> str:
    return f"{len(names):,} ({', '.join(sorted(names)[:5])}{', ...' if len(names) > 5 else ''})"


def _check_nodes(nodes: Sequence[Report]) -> Iterator[Finding]:
    if alive := [node for node in nodes if node["alive"]]:
        yield Finding("nodes", Level.OK, f"Running: {_some([node['node'] for node in alive])}.")
    else:
        fix = "Start one, or check the store's address and --key-prefix."
        yield Finding("nodes", Level.WARNING, "No node is running.", fix)
    for node in alive:
        if node["trouble"]:
            message = f"{node['node']} is not ready: {node['trouble']}."
            yield Finding("nodes", Level.WARNING, message, "Read its log.")
        if node["rewinds"]:
            message = f"{node['node']} saw the store lose acknowledged moves."
            yield Finding("nodes", Level.WARNING, message, "Its log names the rooms.")


def _check_stuck(stuck: Mapping[str, list[str]]) -> list[Finding]:
    return [
        Finding("rooms", level, f"Rooms {what}: {_some(stuck[why])}.", fix)
        for why, (level, what, fix) in _STUCK.items()
        if why in stuck
    ] or [Finding("rooms", Level.OK, "No room is overdue, stalled or damaged.")]


def _check_rulesets(rooms: Mapping[str, list[str]]) -> Iterator[Finding]:
    """Against the mods that are installed where this command runs."""
    for broken in installed().broken:
        message = f"The mod {broken.name} failed to load."
        yield Finding("mods", Level.WARNING, message, "antehall mods says why.")
    for name, codes in rooms.items():
        try:
            load_ruleset(name)
        except UnknownRuleset as error:
            message = f"Rooms under a ruleset that this release lacks: {_some(codes)}. {error}"
            fix = "Run a node with that release and those mods, or close them."
            yield Finding("rooms", Level.WARNING, message, fix)


async def _check_orphans(
    admin: AdminStore, orphans: list[str], left: Mapping[str, set[str]], repair: bool
) -> Finding:
    forgotten = await _still_orphaned(admin, sorted(set(orphans).difference(*left.values())))
    if forgotten and repair:
        await mark_as_orphans(admin, forgotten)
        return Finding("orphans", Level.MENDED, f"Rooms offered to the nodes: {_some(forgotten)}.")
    if forgotten:
        message = f"Rooms of former nodes that no node will take unasked: {_some(forgotten)}."
        return Finding("orphans", Level.DANGER, message, _REPAIR)
    if orphans:
        message = f"Rooms of nodes that stopped or died: {_some(orphans)}."
        return Finding("orphans", Level.WARNING, message, "Any running node takes them in seconds.")
    return Finding("orphans", Level.OK, "No room is left with a dead node.")


async def _still_orphaned(admin: AdminStore, codes: Sequence[str]) -> list[str]:
    # A room that a node took over during this check has left the dead node's index too.
    found = []
    for start in range(0, len(codes), _PAGE):
        page = codes[start : start + _PAGE]
        heads, processes = await admin.rooms.heads(page), await admin.nodes.processes()
        found += [
            code
            for code, head in zip(page, heads, strict=True)
            if head and head.process and not processes.get(head.process)
        ]
    return found


async def _check_indexes(admin: AdminStore, left: Mapping[str, set[str]], repair: bool) -> Finding:
    listed = []
    for start in range(0, MAX_LISTED_ROOMS, 1000):
        listed += await admin.public_rooms.newest(start, 1000)
    unlisted = await _gone(admin, [code for code, at in listed if at < now() - _SETTLING_MS])
    # Only a dead process's index is judged: a living one tracks a room before it makes it.
    untracked = [(p, code) for p in left for code in await _gone(admin, sorted(left[p]))]
    if not (strays := {*unlisted, *(code for _, code in untracked)}):
        return Finding("indexes", Level.OK, "No index names a room that is gone.")
    if not repair:
        message = f"Rooms that are gone but still indexed: {_some(strays)}."
        return Finding("indexes", Level.WARNING, message, _REPAIR)
    await admin.public_rooms.remove(unlisted)
    for process, code in untracked:
        await admin.rooms.release(code, "", process)
    return Finding("indexes", Level.MENDED, f"Rooms dropped from indexes: {_some(strays)}.")


async def _gone(admin: AdminStore, codes: Sequence[str]) -> list[str]:
    gone = []
    for start in range(0, len(codes), _PAGE):
        page = codes[start : start + _PAGE]
        gone += [c for c, head in zip(page, await admin.rooms.heads(page), strict=True) if not head]
    return gone
