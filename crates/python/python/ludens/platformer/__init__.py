"""Whether a platformer level can be won: a winning run, or a proof that there is none.

An action is the buttons held for one tick of 30 ms: some of ``L``, ``R``, ``D`` (crouch), ``S``
(speed) and ``J``. A budget is `time` in seconds (2 by default) or `nodes`, which is repeatable,
and `memory` in megabytes. It holds for each level.
"""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, TypedDict, overload

from typing_extensions import Unpack

from .. import _native
from .._common import Limits, build, integer, limits, word
from ._level import Level, LevelLike, generate, wrap
from ._results import Check, Front, Repair, Replay, Route, TradeOff

__all__ = [
    "Check",
    "Front",
    "Level",
    "LevelLike",
    "Options",
    "Repair",
    "Replay",
    "Route",
    "TradeOff",
    "check",
    "check_many",
    "front",
    "generate",
    "play",
    "repair",
    "replay",
    "route",
]


class Options(TypedDict, total=False):
    """The keywords of `check`, `front` and `repair`, which are the command line's flags."""

    format: str | None
    mode: str
    """The starting form: small, large or fire."""
    timer: int
    """The game's time limit in seconds, or 0 for none."""
    no_running: bool
    no_high_jump: bool
    no_harm: bool
    no_glitch: bool
    """Never enter a wall by the rules' rounding flaw. Use it to judge levels for people."""
    hold: int
    """Change the buttons only every so many ticks."""
    time: float | None
    nodes: int | None
    memory: int


def _game(mode: str, timer: int) -> dict[str, Any]:
    return {
        "mode": word("mode", mode, "small", "large", "fire"),
        "timer_seconds": integer("timer", timer, 0, 2**32 - 1),
    }


def _ask(options: Options, threads: int | None = 1) -> tuple[dict[str, Any], Limits]:
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unknown option {name!r}; use {', '.join(Options.__annotations__)}")
    question = _game(options.get("mode", "small"), options.get("timer", 0))
    question["hold"] = integer("hold", options.get("hold", 1), 1, 100)
    question |= {name: value for name, value in options.items() if name.startswith("no_")}
    memory = options.get("memory", 512)
    return question, limits(options.get("time"), options.get("nodes"), threads, memory)


def check(level: LevelLike, **options: Unpack[Options]) -> Check:
    """Finds a run that wins the level, or proves that there is none."""
    return check_many([Level(level, options.get("format"))], threads=1, **options)[0]


@overload
def check_many(
    levels: Iterable[LevelLike],
    *,
    threads: int | None = None,
    errors: Literal["raise"] = "raise",
    **options: Unpack[Options],
) -> list[Check]: ...
@overload
def check_many(
    levels: Iterable[LevelLike],
    *,
    threads: int | None = None,
    errors: Literal["return"],
    **options: Unpack[Options],
) -> list[Check | Exception]: ...
def check_many(
    levels: Iterable[LevelLike],
    *,
    threads: int | None = None,
    errors: str = "raise",
    **options: Unpack[Options],
) -> list[Check] | list[Check | Exception]:
    """Checks a list of levels, or a 3D array of them, on all cores. Results keep their order.

    A bad level raises before any is checked. With ``errors="return"`` its error takes its
    place in the results, and the others are still checked.
    """
    if isinstance(levels, str | os.PathLike | Level):
        raise TypeError("levels must be a list of levels; check() takes one")
    question, budget = _ask(options, threads)
    raises = word("errors", errors, "raise", "return") == "raise"
    read: list[Level | Exception] = []
    for index, level in enumerate(levels):
        try:
            read.append(Level(level, options.get("format")))
        except (TypeError, ValueError, OSError) as error:
            if raises and isinstance(error, OSError):
                raise
            if raises:
                kind = TypeError if isinstance(error, TypeError) else ValueError
                raise kind(f"levels[{index}]: {error}") from None
            read.append(error)
    natives = [level._native for level in read if isinstance(level, Level)]
    found = iter(_native.check_levels(natives, question, budget))
    return [
        build(Check, next(found), level=level, **question) if isinstance(level, Level) else level
        for level in read
    ]


def replay(
    level: LevelLike, actions: Iterable[str], *, mode: str = "small", timer: int = 0
) -> Replay:
    """Plays a run, such as ``check(level).actions``."""
    if isinstance(actions, str) or not isinstance(actions, Iterable):
        raise TypeError(f"actions must be a list such as ['RS', 'RSJ'], not {actions!r}")
    read = Level(level)
    return build(Replay, read._native.replay(list(actions), _game(mode, timer)), level=read)


def play(
    level: LevelLike,
    agent: str | os.PathLike[str] = "learned",
    *,
    mode: str = "small",
    timer: int = 0,
) -> Replay:
    """Lets a controller play: ``learned``, ``baseline``, or the `Path` of a trained policy.

    It gives up, with the outcome ``running``, after six seconds that bring it no further.
    """
    policy = Path(agent).read_bytes() if isinstance(agent, os.PathLike) else None
    learned = policy is not None or word("agent", agent, "learned", "baseline") == "learned"
    read = Level(level)
    return build(Replay, read._native.play(learned, policy, _game(mode, timer)), level=read)


_CELL_COSTS = {
    "step_cost": "step",
    "jump_cost": "jump",
    "enemy_cost": "enemy",
    "trap_cost": "trap",
    "coin_bonus": "coin",
}
_BUTTON_COSTS = {
    "run_cost": "run",
    "short_jump_cost": "short_jump",
    "long_jump_cost": "long_jump",
    "contact_cost": "enemy",
    "coin_cost": "coin",
}


def route(
    level: LevelLike,
    *,
    format: str | None = None,
    mode: str = "small",
    timer: int = 0,
    time: float | None = None,
    nodes: int | None = None,
    memory: int = 512,
    **costs: int,
) -> Route:
    """Plans the cheapest route over the cells, and the cheapest buttons along it.

    The route's costs are `step_cost`, `jump_cost`, `enemy_cost`, `trap_cost` and `coin_bonus`. The
    buttons' are `run_cost`, `short_jump_cost`, `long_jump_cost`, `contact_cost` and `coin_cost`.
    """
    options = {**_game(mode, timer), "cells": {}, "buttons": {}}
    for name, cost in costs.items():
        if name in _CELL_COSTS:
            options["cells"][_CELL_COSTS[name]] = integer(name, cost, 0, 2**32 - 1)
        elif name in _BUTTON_COSTS:
            options["buttons"][_BUTTON_COSTS[name]] = integer(name, cost, -(2**31), 2**31 - 1)
        else:
            raise TypeError(f"unknown cost {name!r}; use {', '.join(_CELL_COSTS | _BUTTON_COSTS)}")
    return build(Route, Level(level, format)._native.route(options, limits(time, nodes, 1, memory)))


def front(level: LevelLike, *, seed: int = 0, **options: Unpack[Options]) -> Front:
    """Lists the trade-offs between time, coins and hits taken."""
    native = Level(level, options.get("format"))._native
    found = native.front(*_ask(options), integer("seed", seed, 0))
    return build(Front, found, front=[build(TradeOff, run) for run in found["front"]])


def repair(level: LevelLike, **options: Unpack[Options]) -> Repair:
    """Proposes a few tile edits that make the level winnable."""
    found = Level(level, options.get("format"))._native.repair(*_ask(options))
    if found is None:
        return Repair(None, [], None, None, None)
    mended, (changes, actions) = found
    return Repair(len(changes), changes, mended.text(), actions, wrap(mended))
