"""Game AI: gomoku and renju, tactics, a platformer planner, and crowd steering.

Importing it registers the Gymnasium environment ``ludens/Platformer-v0``.
"""

import gymnasium

from . import _native, env, gomoku, platformer, steering, tactics

__all__ = ["env", "gomoku", "platformer", "steering", "tactics"]
__version__: str = _native.VERSION

gymnasium.register(
    "ludens/Platformer-v0",
    entry_point="ludens.env:PlatformerEnv",
    vector_entry_point="ludens.env:PlatformerVectorEnv",
)
