"""BattleField, the 8x8 tactics game: play it, prove the fastest win, and generate puzzles.

Cells are ``(row, column)`` from the top left. Rules are ``swamp``, ``forest``, or a rules file as
text or a `Path`.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _draw, _native
from ._common import build, expect, integer, plain, search_limits, text_of

__all__ = ["Game", "Puzzle", "Solution", "Unit", "generate", "solve"]

Source = str | os.PathLike[str]
Event = dict[str, Any]

_SIDE = 8
_GROUNDS = {"mountain": "#9a8f82", "ocean": "#7db7e3", "swamp": "#7fa36b"}


@dataclass(frozen=True)
class Unit:
    """A living unit. Events name it by its `id`."""

    id: int
    kind: str
    letter: str
    is_friend: bool
    at: tuple[int, int]
    hp: int
    can_move: bool
    can_attack: bool
    disarmed: int


class Game:
    """A game in the player's turn, or over. In a notebook it shows as a board.

    It starts from a map or a saved position, as text or a `Path`. An illegal action raises
    `ValueError` and changes nothing.
    """

    def __init__(self, map: Source, rules: Source | None = None) -> None:
        named = None if rules is None else text_of("rules", rules)
        self._native = _native.Game(text_of("map", map), named)

    @property
    def round(self) -> int:
        return self._native.round()

    @property
    def outcome(self) -> Literal["won", "failed"] | None:
        return self._native.outcome()

    @property
    def units(self) -> list[Unit]:
        units = self._native.units()
        return [build(Unit, unit, letter=letter, is_friend=ours) for unit, letter, ours in units]

    @property
    def terrain(self) -> list[list[str]]:
        """Rows of ``plain``, ``mountain``, ``ocean`` and ``swamp``."""
        cells = self._native.terrain()
        return [cells[start : start + _SIDE] for start in range(0, len(cells), _SIDE)]

    def actions(self) -> list[dict[str, Any]]:
        """Every legal action, in the form that `play` takes."""
        return self._native.actions()

    def play(self, action: Mapping[str, Any]) -> list[Event]:
        """Plays one of `actions` or of a solution's, and returns what happened."""
        return self._native.play(plain(action))

    def move(self, unit: Sequence[int], to: Sequence[int]) -> list[Event]:
        """Moves the friend on a cell."""
        return self.play({"type": "move", "from": unit, "to": to})

    def attack(self, unit: Sequence[int], target: Sequence[int]) -> list[Event]:
        """Attacks with the friend on a cell."""
        return self.play({"type": "attack", "from": unit, "target": target})

    def end_turn(self) -> list[Event]:
        """Lets the enemies and the swamps act, and begins the next round."""
        return self.play({"type": "end-turn"})

    def copy(self) -> "Game":
        """A game that goes on separately: the way to undo or to look ahead."""
        twin = Game.__new__(Game)
        twin._native = self._native.copy()
        return twin

    __copy__ = copy

    def to_json(self) -> str:
        """The position, which `Game` and the command line open."""
        return self._native.to_json()

    def _repr_svg_(self) -> str:
        shapes = []
        for y, row in enumerate(self.terrain):
            shapes += [
                _draw.label(y, x, z, 0.28, "#555") for x, z in ((-0.25, y + 0.5), (y + 0.5, -0.25))
            ]
            for x, ground in enumerate(row):
                fill = _GROUNDS.get(ground, "#e3dcc0")
                shapes.append(
                    _draw.tag("rect", x=x, y=y, width=0.96, height=0.96, rx=0.08, fill=fill)
                )
        for unit in self.units:
            cy, cx = (at + 0.48 for at in unit.at)
            fill = "#2c68e2" if unit.is_friend else "#d3202f"
            shapes.append(_draw.tag("circle", cx=cx, cy=cy, r=0.38, fill=fill))
            shapes.append(_draw.label(f"{unit.letter}{unit.hp}", cx, cy, 0.34, "#fff"))
        return _draw.svg((-0.5, -0.5, _SIDE + 0.6, _SIDE + 0.6), "#faf8f0", shapes)

    def __reduce__(self) -> tuple[type["Game"], tuple[str]]:
        return Game, (self.to_json(),)

    def __repr__(self) -> str:
        return self._native.board()


@dataclass(frozen=True)
class Solution:
    """A win in `rounds`, which is `optimal` if proved the fastest; a proved loss; or unknown.

    `input` is what makes ``ludens tactics play`` win, and `limit` is what ran out, if anything.
    """

    result: Literal["win", "loss", "unknown"]
    rounds: int | None
    optimal: bool
    at_least: int | None
    friends_lost: int
    hp_lost: int
    least_loss: bool
    limit: str | None
    nodes: int
    actions: list[dict[str, Any]] = field(repr=False)
    input: str | None = field(repr=False)


@dataclass(frozen=True)
class Puzzle:
    """A map whose fastest win is proved to take `rounds`. About one play in `one_in` does."""

    map: str
    rounds: int
    difficulty: str
    one_in: int
    needs: list[str]
    seed: int


def solve(
    map: Game | Source,
    *,
    rules: Source | None = None,
    time: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    memory: int = 512,
) -> Solution:
    """Finds the fastest win within `time` seconds (2 by default) or `nodes`."""
    if isinstance(map, Game) and rules is not None:
        raise ValueError("a Game already has its rules")
    game = map if isinstance(map, Game) else Game(map, rules)
    found, answers = game._native.copy().solve(search_limits(time, nodes, threads, memory))
    return build(Solution, found, input=answers)


def generate(
    seed: int = 0, *, difficulty: str = "medium", needs: Iterable[str] = (), rules: Source = "swamp"
) -> Puzzle | None:
    """A proven puzzle, or None if this seed gives no such one.

    The difficulty is ``beginner``, ``easy``, ``medium``, ``hard`` or ``expert``. Every win must use
    the `needs`: ``ocean``, ``collision``, ``mountain``, ``swamp``, ``healing``, ``shove`` or
    ``sacrifice``.
    """
    found = _native.generate_puzzle(
        integer("seed", seed, 0),
        expect("difficulty", difficulty, str).lower(),
        [needs] if isinstance(needs, str) else list(needs),
        text_of("rules", rules),
    )
    return None if found is None else build(Puzzle, found, seed=seed)
