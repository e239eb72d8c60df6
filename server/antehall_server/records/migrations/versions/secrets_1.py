"""Games whose seed was shared and secret."""

import sqlalchemy as sa
from alembic import op

revision = "secrets_1"
down_revision = None
depends_on = "games_1"


def upgrade() -> None:
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    op.create_table(
        "game_secrets",
        sa.Column("game_id", sa.Text, game, primary_key=True),
        sa.Column("seed_hash", sa.Text, nullable=False),
        sa.Column("until", sa.BigInteger, nullable=False),
        sa.Column("sooner", sa.Text, nullable=False),
    )
