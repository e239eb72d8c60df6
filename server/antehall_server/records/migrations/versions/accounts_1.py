"""Accounts, each player's access, and link codes."""

import sqlalchemy as sa
from alembic import op

revision = "accounts_1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("username", sa.Text, nullable=False),
        sa.Column("username_key", sa.Text, nullable=False),
        sa.Column("password_hash", sa.Text, nullable=False),
        sa.Column("recovery_hash", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_index("accounts_by_username", "accounts", ["username_key"], unique=True)
    op.create_table(
        "player_access",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("access", sa.JSON, nullable=False),
    )
    op.create_index("access_by_revision", "player_access", ["revision"])
    op.create_table(
        "access_revision",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("latest", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "link_codes",
        sa.Column("code_hash", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("credential", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_index("link_codes_by_player", "link_codes", ["player_id"])
    op.create_index("link_codes_by_expiry", "link_codes", ["expires_at"])
