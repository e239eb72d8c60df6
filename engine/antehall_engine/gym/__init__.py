"""A run as a Gymnasium environment. Importing this registers it. docs/gym.md is its manual."""

try:
    from gymnasium import register
except ImportError as error:
    raise ImportError("This needs Gymnasium. Install it: pip install 'antehall[gym]'") from error

from antehall_engine.gym.environment import RunEnv

__all__ = ["RunEnv"]

register("Antehall/Run-v0", entry_point="antehall_engine.gym:RunEnv", max_episode_steps=20_000)
