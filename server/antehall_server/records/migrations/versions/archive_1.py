"""Finished rooms that have left the store."""

import sqlalchemy as sa
from alembic import op

revision = "archive_1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "archived_rooms",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("room", sa.Text, nullable=False),
        sa.Column("check_at", sa.BigInteger, nullable=False),
        sa.Column("gzipped", sa.LargeBinary, nullable=False),
    )
    op.create_index("archived_rooms_by_check", "archived_rooms", ["check_at"])
