"""The environment itself: one run for each episode."""

from typing import Any

import numpy as np
from gymnasium import Env, spaces
from numpy.typing import NDArray

from antehall_engine.game import Game
from antehall_engine.gym.choices import ACTION_NAMES, Choice
from antehall_engine.gym.observations import Observation, Observer


class RunEnv(Env[Observation, np.int64]):
    """`options` are those of `Game("run")`. The reward is 1 for each blind that is beaten."""

    action_names = ACTION_NAMES

    def __init__(self, render_mode: None = None, **options: Any) -> None:
        self._options = options
        self._start(None)  # So that a bad option is refused at once.
        self._observer = Observer(self.game.ruleset.content)
        self.keys = self._observer.keys
        self.observation_space = self._observer.space
        self.action_space = spaces.Discrete(len(ACTION_NAMES))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """With a seed, it deals as `Game("run", seed=seed)` does. `options` last one episode."""
        if options and "mods" in options:
            raise ValueError("mods change the observation space, so give them to make().")
        super().reset(seed=seed)
        self._start(int(self.np_random.integers(2**63)) if seed is None else seed, options)
        return self._observer.observe(self._view, self._choice), self._info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action outside the mask changes nothing."""
        is_legal, reward = action in self._choice.allowed, 0
        command = self._choice.take(int(action)) if is_legal else None
        if command:
            had_won, events = self._has_won, self.game.step(command)
            self._look()
            reward = any(event["type"] == "cashOut" for event in events) or self._has_won > had_won
        info = self._info(command["type"] if command else "", illegal=not is_legal)
        observation = self._observer.observe(self._view, self._choice)
        return observation, float(reward), self.game.over, False, info

    def action_masks(self) -> NDArray[np.int8]:
        mask = np.zeros(len(ACTION_NAMES), np.int8)
        mask[self._choice.allowed] = 1
        return mask

    def _start(self, seed: int | None, options: dict[str, Any] | None = None) -> None:
        self.game = Game("run", seed=seed, **self._options | (options or {}))
        self._look()

    def _look(self) -> None:
        self._view = self.game.view()
        self._choice = Choice(self.game, self._view["you"])
        player = self._view["players"][self._view["you"]["playerId"]]
        self._ante = player["ante"]
        self._has_won = "won" in player or player.get("settlement", {}).get("result") == "WIN"

    def _info(self, move: str = "", *, illegal: bool = False) -> dict[str, Any]:
        return {
            "action_mask": self.action_masks(),
            "move": move,
            "illegal": illegal,
            "ante": self._ante,
            "won": self._has_won,
        }
