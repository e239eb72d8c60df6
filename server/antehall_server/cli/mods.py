"""`antehall mods`."""

import sys
from typing import Annotated, Any

import typer

from antehall_engine.catalog import messages_of
from antehall_engine.content import base
from antehall_engine.installed import Installed, installed
from antehall_engine.mod import Mod
from antehall_engine.mod_files import files_of
from antehall_engine.rejection import quote
from antehall_engine.translation import message_template
from antehall_server.cli.errors import fail
from antehall_server.cli.on_store import AsJson
from antehall_server.cli.output import print_json, printable
from antehall_server.protocol.languages import SERVER, server_messages


def mods(
    messages: Annotated[
        str | None,
        typer.Option(
            metavar="MOD", help="Print its texts as a gettext template. So do base and server."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the mods that are installed, and say why any of them failed to load."""
    found = installed()
    if messages is not None:
        _print_template(messages, found)
        return
    working = [_report(mod, found.packages[name]) for name, mod in found.mods.items()]
    if as_json:
        print_json({"mods": working, "broken": [mod._asdict() for mod in found.broken]})
        return
    for mod in working:
        print(printable("{name} {version}, from {package}".format_map(mod)))
        if mod["text"]:
            print(printable(f"  {mod['text']}"))
        changes = (f"{what} {len(mod[what])}" for what in ("adds", "replaces", "removes"))
        print(f"  It {', '.join(changes)}. Languages: {', '.join(mod['languages'])}.")
    for broken in found.broken:
        print(printable(f"{broken.name}, from {broken.package}, FAILED to load"))
        print(printable(f"  {broken.error}"))
    if not (working or found.broken):
        print("No mod is installed.")


def _report(mod: Mod, package: str) -> dict[str, Any]:
    return {
        "name": mod.name,
        "version": mod.version,
        "package": package,
        "text": mod.text,
        "requires": mod.requires,
        "adds": [key for key, each in mod.added.items() if each.category != "rule"],
        "replaces": list(mod.replaced),
        "removes": sorted(mod.removed),
        "languages": sorted({"en", *files_of(mod).translations}),
    }


def _print_template(name: str, found: Installed) -> None:
    known = {base.name: base, SERVER.name: SERVER, **found.mods}
    for broken in found.broken:
        if broken.name == name and name not in known:
            fail(f"The mod {name} failed to load. {broken.error}")
    if not (mod := known.get(name.strip().lower())):
        fail(f"There is no mod {quote(name)}. Use one of: {', '.join(known)}.")
    messages = server_messages() if mod is SERVER else messages_of(mod)
    template = message_template(f"{mod.name} {mod.version}", messages)
    sys.stdout.buffer.write(template.encode())
