"""The platformer as a Gymnasium environment, ``ludens/Platformer-v0``.

``gymnasium.make`` gives a `PlatformerEnv`, and ``gymnasium.make_vec`` a `PlatformerVectorEnv`.
"""

import math
import secrets
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._common import expect, integer, word
from .platformer import _game
from .platformer._level import Level, LevelLike, wrap

__all__ = ["ACTIONS", "PlatformerEnv", "PlatformerVectorEnv", "State"]

ACTIONS = ("", "R", "RJ", "RS", "RSJ", "J", "L", "LJ", "LS", "LSJ", "D", "S")
"""The buttons of each action, unless an environment is given its own."""

State: TypeAlias = _native.Episode
"""A moment of a game, from `clone_state`. It lives in memory only."""

_TICKS_PER_SECOND = 1000 / 30


class _Games:
    """What one environment and a vector of them have in common."""

    def __init__(
        self,
        count: int,
        level: LevelLike | None = None,
        *,
        levels: Iterable[LevelLike] | None = None,
        format: str | None = None,
        observation: str = "tiles",
        actions: Sequence[str] = ACTIONS,
        hold: int = 1,
        mode: str = "small",
        timer: int = 60,
        win_reward: float = 10.0,
        lose_reward: float = -10.0,
        render_mode: str | None = None,
    ) -> None:
        if level is not None and levels is not None:
            raise ValueError("give level or levels, not both")
        if isinstance(levels, str) or isinstance(actions, str):
            raise TypeError("levels and actions are lists; level takes one level's text")
        pool = [
            Level(one, format) for one in ([level] if levels is None else levels) if one is not None
        ]
        if (levels is not None and not pool) or not actions:
            raise ValueError("levels and actions must not be empty")
        if not (math.isfinite(win_reward) and math.isfinite(lose_reward)):
            raise ValueError("win_reward and lose_reward must be finite")
        self.render_mode = render_mode and word("render_mode", render_mode, "rgb_array")
        self.format = format
        self.sees_tiles = word("observation", observation, "tiles", "features") == "tiles"
        self.hold = integer("hold", hold, 1, 100)
        options = _game(mode, timer) | {"actions": list(actions), "hold": self.hold}
        options |= {"win_reward": float(win_reward), "lose_reward": float(lose_reward)}
        seeds = [secrets.randbits(64) for _ in range(count)]
        self.native = _native.Episodes([one._native for one in pool], seeds, options)
        self.action_space: spaces.Space[Any] = spaces.Discrete(len(actions))
        seen = self.observe(0)
        self.observation_space: spaces.Space[Any] = (
            spaces.Dict(
                tiles=spaces.Box(0, 8, seen["tiles"].shape, np.uint8),
                player=spaces.Box(-1, 1, seen["player"].shape, np.float32),
            )
            if self.sees_tiles
            else spaces.Box(-2, 2, seen.shape, np.float32)
        )

    def reset(self, index: int, seed: int | None, options: dict[str, Any]) -> None:
        level = Level(options["level"], self.format)._native if "level" in options else None
        self.native.reset(index, None if seed is None else seed % 2**64, level)

    def act(
        self, actions: ArrayLike, shape: tuple[int, ...], autoreset: bool
    ) -> NDArray[np.float32]:
        chosen = np.asarray(actions)
        if chosen.dtype.kind not in "iu":
            raise TypeError(f"an action is an integer, not {chosen.dtype}")
        if chosen.shape != shape:
            raise ValueError(f"actions must have the shape {shape}, not {chosen.shape}")
        return self.native.step(chosen.astype(np.int64).ravel(), autoreset)

    def observe(self, which: int | slice = slice(None)) -> Any:
        if self.sees_tiles:
            return {"player": self.native.status()[which], "tiles": self.native.tiles()[which]}
        return self.native.features()[which]

    def report(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        """Which games are terminated and truncated, and the columns of their infos."""
        won, terminated, truncated = self.native.endings()
        (x, y, completion), (coins, kills) = self.native.places(), self.native.scores()
        info = {
            "won": won,
            "completion": completion,
            "x": x,
            "y": y,
            "coins": coins,
            "kills": kills,
        }
        return terminated, truncated, info


class PlatformerEnv(gymnasium.Env[Any, Any]):
    """One game.

    The reward is the number of columns gained toward the finish, plus `win_reward` (10) or
    `lose_reward` (-10) at the end. The game's `timer` (60 seconds; 0 is none) truncates an episode.

    Keywords:
        level, levels: A level, or some to draw from at each reset. With neither, each episode gets
            a newly generated one. ``reset(options={"level": ...})`` sets one episode's.
        observation: ``tiles`` is a dict of ``tiles`` (terrain and bodies, 2x16x16) and ``player``.
            ``features`` is the flat vector that the learned controller sees.
        actions: The buttons of each action. The default is `ACTIONS`.
        hold: The ticks for which a step holds its action.
        format, mode: As for `ludens.platformer.check`.
        render_mode: ``rgb_array`` draws the camera's view, 256 pixels square.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": round(_TICKS_PER_SECOND)}

    def __init__(self, level: LevelLike | None = None, **options: Any) -> None:
        self._games = games = _Games(1, level, **options)
        self.observation_space, self.action_space = games.observation_space, games.action_space
        self.render_mode = games.render_mode
        self.metadata = {**self.metadata, "render_fps": math.ceil(_TICKS_PER_SECOND / games.hold)}

    @property
    def level(self) -> Level:
        """The level being played."""
        return wrap(self._games.native.level(0))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self._games.reset(0, seed, options or {})
        return self._games.observe(0), self._report()[2]

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        reward = self._games.act(action, (), autoreset=False).item()
        return self._games.observe(0), reward, *self._report()

    def render(self) -> Any:
        return self._games.native.render(0) if self.render_mode else None

    def clone_state(self) -> State:
        """The present moment, with its level. Any environment can restore it, many times."""
        return self._games.native.snapshot(0)

    def restore_state(self, state: State) -> Any:
        """Goes back to a moment, and returns its observation."""
        self._games.native.restore(0, state)
        return self._games.observe(0)

    def _report(self) -> tuple[bool, bool, dict[str, Any]]:
        terminated, truncated, info = self._games.report()
        return terminated.item(), truncated.item(), {k: v.item() for k, v in info.items()}


class PlatformerVectorEnv(VectorEnv[Any, Any, Any]):
    """Many games, stepped in one native call. It takes the keywords of `PlatformerEnv`.

    It behaves as Gymnasium's ``SyncVectorEnv`` of those would, in each `autoreset_mode`.
    """

    metadata = PlatformerEnv.metadata

    def __init__(
        self,
        num_envs: int = 1,
        level: LevelLike | None = None,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        self.num_envs = integer("num_envs", num_envs, 1, 1 << 20)
        self._games = games = _Games(self.num_envs, level, **options)
        self._autoreset = AutoresetMode(autoreset_mode)
        self.single_observation_space = games.observation_space
        self.single_action_space = games.action_space
        self.observation_space = batch_space(games.observation_space, self.num_envs)
        self.action_space = batch_space(games.action_space, self.num_envs)
        self.render_mode = games.render_mode
        fps = math.ceil(_TICKS_PER_SECOND / games.hold)
        self.metadata = {**self.metadata, "render_fps": fps, "autoreset_mode": self._autoreset}

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """Game i takes ``seed + i``. ``options["reset_mask"]`` picks the games to reset."""
        options = options or {}
        seeds: Sequence[int | None] = [None] * self.num_envs
        if isinstance(seed, Sequence):
            seeds = [one if one is None else integer("seed", one, 0) for one in seed]
        elif seed is not None:
            first = integer("seed", seed, 0)
            super().reset(seed=first)
            seeds = range(first, first + self.num_envs)
        mask = np.asarray(options.get("reset_mask", np.ones(self.num_envs)), dtype=bool)
        if len(seeds) != self.num_envs or mask.shape != (self.num_envs,):
            raise ValueError(f"seed and reset_mask need one item for each of {self.num_envs} games")
        for index in np.flatnonzero(mask).tolist():
            self._games.reset(index, seeds[index], options)
        return self._games.observe(), _masked(self._games.report()[2], mask)

    def step(self, actions: ArrayLike) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        games, everyone = self._games, np.ones(self.num_envs, dtype=bool)
        rewards = games.act(actions, everyone.shape, self._autoreset is AutoresetMode.NEXT_STEP)
        seen, (terminated, truncated, info) = games.observe(), games.report()
        if self._autoreset is AutoresetMode.SAME_STEP and (ended := terminated | truncated).any():
            last = np.full(self.num_envs, None)
            for index in np.flatnonzero(ended).tolist():
                last[index] = (
                    {k: v[index] for k, v in seen.items()} if games.sees_tiles else seen[index]
                )
                games.reset(index, None, {})
            final = _masked({"final_obs": last, "final_info": _masked(info, ended)}, ended)
            seen, info = games.observe(), _masked(games.report()[2], everyone) | final
            return seen, rewards, terminated, truncated, info
        return seen, rewards, terminated, truncated, _masked(info, everyone)

    def render(self) -> Any:
        frames = map(self._games.native.render, range(self.num_envs))
        return tuple(frames) if self.render_mode else None

    def clone_state(self) -> list[State]:
        """The present moment of each game."""
        return [self._games.native.snapshot(index) for index in range(self.num_envs)]

    def restore_state(self, states: Sequence[State]) -> Any:
        """Puts each game in a state, and returns the observations. States may be repeated."""
        checked = [expect("a state", state, _native.Episode) for state in states]
        if len(checked) != self.num_envs:
            raise ValueError(f"{self.num_envs} games need as many states, not {len(checked)}")
        for index, state in enumerate(checked):
            self._games.native.restore(index, state)
        return self._games.observe()


def _masked(info: dict[str, Any], mask: NDArray[np.bool_]) -> dict[str, Any]:
    """Adds the masks by which Gymnasium says which games each column holds for."""
    return info | {f"_{key}": mask for key in info}
