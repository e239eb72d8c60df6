"""Brings a database's tables up to date, with Alembic.

Each area's revisions in `versions/` are a branch of their own: the first has no `down_revision`,
and names in `depends_on` the revisions whose tables it refers to. A revision spells its tables out,
since it must not change when the code's tables do.
"""

import threading
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from antehall_server.records.errors import RecordsUnusable

_one_at_a_time = threading.Lock()  # Alembic keeps a running migration in a global.


def pending_revisions(connection: Connection) -> list[str]:
    """Raises `RecordsUnusable` if a newer release has migrated the database."""
    current = MigrationContext.configure(connection).get_current_heads()
    known = {script.revision for script in _scripts().walk_revisions()}
    if unknown := set(current) - known:
        raise RecordsUnusable(
            f"The records database has the revision {min(unknown)}, which needs a newer Antehall."
        )
    done = {script.revision for script in _scripts().iterate_revisions(current, "base")}
    return sorted(known - done)


def migrate(connection: Connection) -> list[str]:
    """Applies the revisions that are pending, and returns their names."""
    if pending := pending_revisions(connection):
        config = _config()
        config.attributes["connection"] = connection
        with _one_at_a_time:
            command.upgrade(config, "heads")
    return pending


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


@cache
def _scripts() -> ScriptDirectory:
    return ScriptDirectory.from_config(_config())
