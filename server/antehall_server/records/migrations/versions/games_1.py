"""The database's identity, and finished games with their players and replays."""

import sqlalchemy as sa
from alembic import op

revision = "games_1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "identity",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("copy_id", sa.Text, nullable=False),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("room", sa.Text, nullable=False),
        sa.Column("mode", sa.Text, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("finished_at", sa.BigInteger, nullable=False),
        sa.Column("rated", sa.Boolean, nullable=False),
    )
    op.create_index("games_by_age", "games", ["finished_at"])
    op.create_table(
        "game_players",
        _game_id(),
        sa.Column("place", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("bot", sa.Boolean, nullable=False),
        sa.Column("result", sa.Text, nullable=False),
        sa.Column("reason", sa.Text),
        sa.Column("final_score", sa.Double, nullable=False),
        sa.Column("best_hand", sa.Double, nullable=False),
        sa.Column("ante", sa.Integer),
        sa.Column("jokers", sa.JSON, nullable=False),
        sa.Column("finished_at", sa.BigInteger, nullable=False),
        sa.Column("listed", sa.Boolean, nullable=False),
    )
    op.create_index("history", "game_players", ["player_id", "listed", "finished_at", "game_id"])
    op.create_table("replays", _game_id(), sa.Column("gzipped", sa.LargeBinary, nullable=False))
    op.create_table("erased_players", sa.Column("player_id", sa.Text, primary_key=True))


def _game_id() -> sa.Column[str]:
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    return sa.Column("game_id", sa.Text, game, primary_key=True)
