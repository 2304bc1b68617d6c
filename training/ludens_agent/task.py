"""The game as the controller plays it, and the planner's runs in it."""

from typing import Any

import numpy as np
from ludens import platformer
from ludens.env import PlatformerEnv
from numpy.typing import NDArray

ACTIONS = ("", "J", "R", "RJ", "RS", "RSJ", "L", "LJ", "LS", "LSJ")
HOLD = 2
OPTIONS: dict[str, Any] = {
    "observation": "features",
    "actions": ACTIONS,
    "hold": HOLD,
    "timer": 20,
    # About what running on would earn, so that the finish is no loss.
    "win_reward": 40.0,
}


def demonstrations(seeds: range) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """What the planner saw and did at each step of its wins on some generated levels."""
    levels = [platformer.generate(seed) for seed in seeds]
    checks = platformer.check_many(levels, threads=1, hold=HOLD, no_glitch=True, nodes=20_000)
    env = PlatformerEnv(**OPTIONS)
    seen, done = [], []
    for check in checks:
        observation, _ = env.reset(options={"level": check.level})
        for buttons in (check.actions or [])[::HOLD]:
            # The planner may crouch, which the controller can't.
            if buttons not in ACTIONS:
                break
            seen.append(observation)
            done.append(ACTIONS.index(buttons))
            observation, *_ = env.step(done[-1])
    return np.array(seen), np.array(done)
