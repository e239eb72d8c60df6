"""The flags that several scenarios share."""

from typing import Annotated

from typer import Option

Repeats = Annotated[int, Option(min=1, help="Runs of each case, taken in turn.")]
Seconds = Annotated[int, Option(min=1, help="Seconds of play in each case, at least.")]
Tables = Annotated[int, Option(min=1, help="Rooms of four in play at once.")]
Rate = Annotated[int, Option(min=1, help="Moves a second, in all.")]
Players = Annotated[int, Option(min=4, help="Simulated players.")]
Period = Annotated[float, Option(min=0.01, help="Seconds between a player's moves.")]
