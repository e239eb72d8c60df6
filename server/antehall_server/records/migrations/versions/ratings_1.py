"""Players' totals, and accounts' ratings."""

import sqlalchemy as sa
from alembic import op

revision = "ratings_1"
down_revision = None
depends_on = "accounts_1"


def upgrade() -> None:
    op.create_table(
        "player_totals",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("best_hand", sa.Double, nullable=False),
        sa.Column("best_ante", sa.Integer, nullable=False),
        sa.Column("jokers", sa.JSON, nullable=False),
    )
    op.create_table(
        "ratings",
        _account_id(),
        sa.Column("mode", sa.Text, primary_key=True),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("provisional", sa.Boolean, nullable=False),
    )
    op.create_index("leaderboard", "ratings", ["mode", "provisional", "rating", "player_id"])
    op.create_table(
        "rating_changes",
        _account_id(),
        sa.Column("mode", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("game_id", sa.Text, nullable=False),
        sa.Column("opponent", sa.Text, nullable=False),
        sa.Column("finished_at", sa.BigInteger, nullable=False),
        sa.Column("before", sa.Double, nullable=False),
        sa.Column("after", sa.Double, nullable=False),
    )
    op.create_index(
        "rating_changes_by_game", "rating_changes", ["game_id", "player_id"], unique=True
    )
    op.create_index("rating_changes_by_age", "rating_changes", ["player_id", "finished_at"])
    op.create_table(
        "early_leaves",
        _account_id(),
        sa.Column("left_at", sa.BigInteger, primary_key=True),
    )


def _account_id() -> sa.Column[str]:
    account = sa.ForeignKey("accounts.player_id", ondelete="CASCADE")
    return sa.Column("player_id", sa.Text, account, primary_key=True)
