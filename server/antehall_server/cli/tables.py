"""Reports as people read them. All text goes through `cell`, which disarms it."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from antehall_server.cli.output import printable
from antehall_server.operations.overview import now
from antehall_server.operations.rooms import Report
from antehall_server.store.admin import Finding, Level

_LEVEL_STYLES = {
    Level.OK: "green",
    Level.MENDED: "cyan",
    Level.UNCHECKED: "yellow",
    Level.WARNING: "yellow",
    Level.DANGER: "bold red",
}
_STUCK = {
    "orphaned": "its owner is dead",
    "overdue": "a clock ran out, and its owner did nothing",
    "stalled": "it waits for no person, and has not moved",
    "damaged": "what is stored cannot be read",
    "newer": "a newer Antehall wrote it",
    "ruleset": "this release lacks {missingRuleset}",
}

# A pipe gets whole lines, for grep.
console = Console(width=None if sys.stdout.isatty() else 1000, markup=False, highlight=False)


def cell(value: object, style: str = "") -> Text:
    return Text(printable(value), style)


def show(renderable: RenderableType) -> None:
    with console.capture() as captured:
        console.print(renderable)
    encoding = sys.stdout.encoding
    for line in captured.get().splitlines():
        print(line.rstrip().encode(encoding, "backslashreplace").decode(encoding))
    sys.stdout.flush()


def rooms(listing: Report, store: str) -> RenderableType:
    shown, matching, total = listing["rooms"], listing["matching"], listing["total"]
    if not shown:
        return cell(f"None of {total:,} rooms matches." if total else f"No rooms in {store}.")
    rows = (
        [
            room["room"],
            room["mode"],
            cell(_stuck(room), "bold red") if room["stuck"] else room["status"],
            _owner(room),
            _span(now() - room["updatedAt"]),
            ", ".join(f"{p['name']} ({p['playerId']})" for p in room["players"]),
        ]
        for room in shown
    )
    footer = f"{matching:,} of {total:,} rooms."
    if matching > len(shown):
        footer += f" These are the latest {len(shown):,}; --limit 0 shows all."
    return Group(make_table("ROOM MODE STATUS OWNER IDLE PLAYERS", rows), cell(footer, "dim"))


def room(report: Report) -> RenderableType:
    parts: list[RenderableType] = [make_table("", _facts(report))]
    if players := report["players"]:
        parts += ["", make_table("PLAYER NAME SEAT PHASE SCORE SEQ", map(_player, players))]
    for player in players:
        if private := player.get("private"):
            parts += ["", cell(player["name"], "bold"), make_table("", _private(private))]
    if report["commands"]:
        parts += ["", cell("Last commands (version, UTC, player):", "bold")]
    return Group(*parts, *map(command, report["commands"]))


def _facts(report: Report) -> Iterator[list[object]]:
    yield ["Room", f"{report['room']}, {report['mode']}, {report['status']}"]
    if why := report["stuck"]:
        yield ["Stuck", cell(f"{why}: {_STUCK[why].format_map(report)}", "bold red")]
    yield ["Owner", _owner(report) if report["owner"] else "none: it is loaded when asked for"]
    yield ["Version", f"{report['version']}, since {moment(report['updatedAt'])}"]
    yield ["Expires", moment(report["expiresAt"]) if report["expiresAt"] else "never"]
    if report.get("pausedAt"):
        yield ["Paused", f"everyone is away, since {moment(report['pausedAt'])}"]
    names = {player["playerId"]: player["name"] for player in report["players"]}
    for wait in report.get("waitingFor", ()):
        until = f"until {moment(wait['until'])}" if wait["until"] else "with no clock running"
        yield ["Waits for", f"{names.get(wait['playerId'])} to {wait['to']}, {until}"]
    if "options" in report:
        yield ["Options", _pairs(report["options"])]
    if "seed" in report:
        yield ["Seed", report["seed"]]


def _player(player: Report) -> list[object]:
    if settlement := player.get("settlement"):
        phase = settlement["result"]
    elif "phase" in player:
        phase = f"{player['phase']}, ante {player['ante']} {player['blind']}"
    else:
        phase = f"{player['playsLeft']} plays left"
    seat = "bot" if player["bot"] else "here" if player["connected"] else "away"
    score = f"{player['totalScore']:,}/{player['targetScore']:,}"
    return [player["playerId"], player["name"], seat, phase, score, player["seq"]]


def _private(view: Report) -> Iterator[list[object]]:
    yield ["hand", " ".join(view["hand"]) or "-"]
    if "money" in view:
        yield ["money", view["money"]]
    for name in ("jokers", "consumables", "shop", "pack"):
        if items := view.get(name):
            yield [name, " ".join(item.get("key", "?") for item in items)]


def command(logged: Report) -> Text:
    fields = dict(logged["command"])
    kind, by = fields.pop("type", "?"), logged["playerId"] or "-"
    forced = " (made by the server)" if logged["forced"] else ""
    at = _clock(logged["at"])
    return cell(f"{logged['version']:>5}  {at}  {by:<18}  {kind} {_pairs(fields)}{forced}")


def nodes(listed: Sequence[Report]) -> RenderableType:
    if not listed:
        return cell("No node is running.", "yellow")
    headers = "NODE STATE UP SOCKETS ROOMS COMMITS/S CPU RELEASE"
    return make_table(headers, map(_node, listed))


def _node(node: Report) -> list[object]:
    if not node["alive"]:
        return [node["node"], cell("dead", "bold red")]
    if not node["startedAt"]:
        return [node["node"], cell("no report", "yellow")]
    return [
        node["node"],
        cell(node["trouble"], "yellow") if node["trouble"] else cell("ready", "green"),
        _span(now() - node["startedAt"]),
        f"{node['sockets']:,}",
        f"{node['rooms']:,}",
        f"{node['commitsPerSecond']:,.0f}",
        f"{node['cpuPercent']:.0f}%",
        node["release"],
    ]


def stats(report: Report) -> RenderableType:
    store, counts = report["store"], report["rooms"]
    sizes = [
        f"{store[key] / 2**20:,.1f} MiB" for key in ("usedBytes", "limitBytes") if key in store
    ]
    facts = [
        ["Store", store["description"]],
        ["Size", " of ".join(sizes) or "unknown"],
        ["Load", f"{report['sockets']:,} sockets, {report['commitsPerSecond']:,.0f} commits/s"],
    ]
    rows = (
        [mode, *(f"{count:,}" for count in (*by_status.values(), sum(by_status.values())))]
        for mode, by_status in (counts["byMode"] | {"all": counts["byStatus"]}).items()
    )
    by_mode = make_table("ROOMS WAITING PLAYING FINISHED TOTAL", rows)
    return Group(make_table("", facts), "", by_mode, "", nodes(report["nodes"]))


def top(report: Report) -> RenderableType:
    body = cell(report["note"], "bold red") if "note" in report else stats(report)
    return Group(cell(f"Antehall at {_clock(report['at'])} UTC. Ctrl-C quits.", "dim"), "", body)


def findings(found: Sequence[Finding], store: str) -> RenderableType:
    rows: list[list[object]] = []
    for finding in found:
        level = cell(finding.level.upper(), _LEVEL_STYLES[finding.level])
        rows.append([level, finding.check, finding.message])
        if finding.fix:
            rows.append(["", "", cell(f"Fix: {finding.fix}", "bold")])
    return Group(cell(store), "", make_table("", rows))


def make_table(headers: str, rows: Iterable[Sequence[object]]) -> Table:
    cells = [[value if isinstance(value, Text) else cell(value) for value in row] for row in rows]
    table = Table(box=None, show_header=bool(headers), pad_edge=False)
    names = headers.split() or [""] * len(cells[0])
    for name in names:
        # A code or an id is there to be copied, so only running text gives way.
        gives_way = name in ("NAME", "PHASE", "PLAYERS") or len(table.columns) == len(names) - 1
        table.add_column(name, no_wrap=not gives_way, overflow="fold")
    for row in cells:
        table.add_row(*row)
    return table


def _stuck(room: Report) -> str:
    missing = room.get("missingRuleset")
    return f"{room['stuck']}: lacks {missing}" if missing else str(room["stuck"])


def _owner(room: Report) -> str:
    if not room["owner"]:
        return "-"
    return str(room["owner"]) if room["ownerAlive"] else f"{room['owner']} (dead)"


def _pairs(fields: Report) -> str:
    written = ((name, json.dumps(value, ensure_ascii=False)) for name, value in fields.items())
    return " ".join(f"{name}={value}" for name, value in written)


def _clock(at: int, form: str = "%H:%M:%S") -> str:
    return datetime.fromtimestamp(at / 1000, UTC).strftime(form)


def moment(at: int) -> str:
    ahead = at - now()
    relative = f"in {_span(ahead)}" if ahead > 0 else f"{_span(-ahead)} ago"
    return f"{_clock(at, '%Y-%m-%d %H:%M:%S')} UTC ({relative})"


def _span(milliseconds: int) -> str:
    seconds = max(0, milliseconds) // 1000
    for unit, size in (("d", 86_400), ("h", 3600), ("m", 60)):
        if seconds >= 2 * size:
            return f"{seconds // size}{unit}"
    return f"{seconds}s"
