"""Accounts and link codes. Of every secret there is only a hash."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import BigInteger, Column, Connection, Index, Table, Text, select

from antehall_server.players.usernames import username_key
from antehall_server.records.sql import metadata, upsert

_LINK_CODES_PER_PLAYER = 8
_SECRET_COLUMNS = {"password_hash", "recovery_hash", "code_hash", "credential", "access"}

accounts = Table(
    "accounts",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("username", Text, nullable=False),
    Column("username_key", Text, nullable=False),
    Column("password_hash", Text, nullable=False),
    Column("recovery_hash", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Index("accounts_by_username", "username_key", unique=True),
)

link_codes = Table(
    "link_codes",
    metadata,
    Column("code_hash", Text, primary_key=True),
    Column("player_id", Text, nullable=False),
    Column("credential", Text, nullable=False),  # Of the token that asked for it.
    Column("expires_at", BigInteger, nullable=False),
    Index("link_codes_by_player", "player_id"),
    Index("link_codes_by_expiry", "expires_at"),
)


class Account(Struct, frozen=True):
    player_id: str
    username: str
    username_key: str
    password_hash: str
    recovery_hash: str
    created_at: int


class LinkCode(Struct, frozen=True):
    code_hash: str
    player_id: str
    credential: str
    expires_at: int


def usernames(connection: Connection, player_ids: Collection[str]) -> dict[str, str]:
    """By player id, for those who are accounts."""
    names = select(accounts.c.player_id, accounts.c.username)
    rows = connection.execute(names.where(accounts.c.player_id.in_(player_ids)))
    return {row.player_id: row.username for row in rows}


def account_of(connection: Connection, player_id: str) -> Account | None:
    row = connection.execute(select(accounts).where(accounts.c.player_id == player_id)).first()
    return Account(*row) if row else None


def account_named(connection: Connection, typed: str) -> Account | None:
    if "\0" in typed:  # PostgreSQL cannot even compare with it.
        return None
    named = select(accounts).where(accounts.c.username_key == username_key(typed))
    row = connection.execute(named).first()
    return Account(*row) if row else None


def add_account(connection: Connection, account: Account) -> bool:
    """False if its id or its username has one already."""
    insert = upsert(connection, accounts).on_conflict_do_nothing().returning(accounts.c.player_id)
    return connection.execute(insert, asdict(account)).first() is not None


def update_account(connection: Connection, account: Account) -> None:
    theirs = accounts.update().where(accounts.c.player_id == account.player_id)
    connection.execute(theirs.values(asdict(account)))


def delete_account(connection: Connection, player_id: str) -> None:
    for table in (accounts, link_codes):
        connection.execute(table.delete().where(table.c.player_id == player_id))


def add_link_code(connection: Connection, link: LinkCode, now: int) -> None:
    """Also drops those that have expired, and the player's oldest."""
    codes = link_codes.c
    theirs = select(codes.code_hash).where(codes.player_id == link.player_id)
    oldest = theirs.order_by(codes.expires_at.desc()).offset(_LINK_CODES_PER_PLAYER - 1)
    connection.execute(link_codes.delete().where(codes.code_hash.in_(oldest)))
    connection.execute(link_codes.delete().where(codes.expires_at <= now))
    connection.execute(link_codes.insert(), asdict(link))


def find_link_code(connection: Connection, code_hash: str, now: int) -> LinkCode | None:
    good = (link_codes.c.code_hash == code_hash) & (link_codes.c.expires_at > now)
    row = connection.execute(select(link_codes).where(good)).first()
    return LinkCode(*row) if row else None


def use_link_code(connection: Connection, code_hash: str) -> bool:
    """False if it has been used."""
    used = connection.execute(link_codes.delete().where(link_codes.c.code_hash == code_hash))
    return bool(used.rowcount)


def rows_about(connection: Connection, player_id: str) -> dict[str, list[dict[str, Any]]]:
    """The player's rows of every table that has a `player_id`, without the hashes of secrets."""
    found = {}
    for table in metadata.tables.values():
        if "player_id" in table.c:
            shown = [column for column in table.c if column.name not in _SECRET_COLUMNS]
            rows = connection.execute(select(*shown).where(table.c.player_id == player_id))
            names = [str(column.name) for column in shown]
            found[str(table.name)] = [dict(zip(names, row, strict=True)) for row in rows]
    return {name: rows for name, rows in found.items() if rows}
