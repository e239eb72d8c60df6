"""The daily run's seeds, attempts and results."""

import sqlalchemy as sa
from alembic import op

revision = "daily_1"
down_revision = None
depends_on = "games_1"


def upgrade() -> None:
    op.create_table(
        "daily_runs",
        sa.Column("date", sa.Text, primary_key=True),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("deck", sa.Text, nullable=False),
        sa.Column("stake", sa.Text, nullable=False),
        sa.Column("rules_version", sa.Integer, nullable=False),
    )
    op.create_table(
        "daily_attempts",
        sa.Column("date", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("game_id", sa.Text, nullable=False),
        sa.Column("room", sa.Text, nullable=False),
    )
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    op.create_table(
        "daily_results",
        sa.Column("game_id", sa.Text, game, primary_key=True),
        sa.Column("date", sa.Text, nullable=False),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("progress", sa.Integer, nullable=False),
        sa.Column("score", sa.Double, nullable=False),
        sa.Column("finished_at", sa.BigInteger, nullable=False),
    )
    op.create_index("daily_standings", "daily_results", ["date", "progress", "score"])
    op.create_index("daily_results_by_player", "daily_results", ["player_id", "date"], unique=True)
