from importlib.metadata import version
from typing import Annotated

import typer

from antehall_server.cli import actions, inspection, moderation, records
from antehall_server.cli.arena import arena
from antehall_server.cli.flags import TrimmingCommand
from antehall_server.cli.loadtest import loadtest
from antehall_server.cli.mods import mods
from antehall_server.cli.score import score
from antehall_server.cli.serve import serve
from antehall_server.cli.verify import verify

# A pretty traceback would print local variables, passwords among them.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command(cls=TrimmingCommand)(serve)
app.command()(score)
app.command()(verify)
app.command()(mods)
app.command()(loadtest)
app.command()(arena)
for command in (
    inspection.rooms,
    inspection.room,
    inspection.nodes,
    inspection.stats,
    inspection.top,
    inspection.doctor,
):
    app.command(cls=TrimmingCommand, rich_help_panel="Inspect")(command)
for command in (actions.close, actions.drain, actions.export, actions.rotate_secret):
    app.command(cls=TrimmingCommand, rich_help_panel="Act")(command)
for command in (records.copy_records, records.detach_records):
    app.command(cls=TrimmingCommand, rich_help_panel="Act")(command)
app.command("import", cls=TrimmingCommand, rich_help_panel="Act")(actions.import_)
for command in (
    moderation.players,
    moderation.player,
    moderation.ban,
    moderation.mute,
    moderation.announce,
    moderation.resign,
):
    app.command(cls=TrimmingCommand, rich_help_panel="Moderate")(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"antehall {version('antehall')}")
        raise typer.Exit


@app.callback()
def antehall(
    show_version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version)
    ] = False,
) -> None:
    """A realtime multiplayer server for a Balatro-style poker game."""


def main() -> None:
    app(prog_name="antehall")
