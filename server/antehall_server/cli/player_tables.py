"""Reports on players, as people read them."""

from rich.console import Group, RenderableType

from antehall_server.cli.tables import cell, make_table, moment
from antehall_server.operations.rooms import Report


def online(listing: Report) -> RenderableType:
    if not (sockets := listing["players"]):
        return cell("Nobody is online.")
    rows = ([one["playerId"], _kind(one), one["node"], _place(one), one["name"]] for one in sockets)
    return make_table("ID KIND NODE ROOM NAME", rows)


def player(report: Report) -> RenderableType:
    signed_up = f" since {moment(report['signedUpAt'])}" if report["signedUpAt"] else ""
    parts: list[RenderableType] = [
        cell(f"{report['playerId']}, {_kind(report)}{signed_up}: {report['name']}", "bold")
    ]
    for label, sanction in (("Banned", report["ban"]), ("Muted", report["mute"])):
        if sanction:
            until = moment(sanction["until"]) if sanction["until"] else "it is lifted"
            parts.append(cell(f"{label} until {until}. {sanction['reason']}", "bold red"))
    for socket in report["sockets"]:
        parts.append(cell(f"Online on {socket['node']}. Room: {_place(socket)}"))
    if not report["sockets"]:
        parts.append(cell("Not online."))
    for room in report["rooms"]:
        parts.append(cell(f"Has a seat in {room['room']} ({room['mode']}, {room['status']})."))
    rows = [
        [moment(game["finishedAt"]), game["mode"], game["result"], game["gameId"], game["name"]]
        for game in report["games"]
    ]
    games = make_table("FINISHED MODE RESULT GAME NAME", rows)
    return Group(*parts, games if rows else cell("No recorded games."))


def _kind(player: Report) -> str:
    return "account" if player["username"] else "guest"


def _place(socket: Report) -> str:
    return f"{socket['room'] or '-'}{' (watching)' if socket['watching'] else ''}"
