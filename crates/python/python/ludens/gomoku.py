"""Gomoku and renju: positions, an exact referee, the engine and the solvers.

Points are written ``h8``, with rows counted from the bottom. A budget is `time` in seconds (2 by
default) or `nodes`, which is repeatable.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Union

import numpy as np
from numpy.typing import NDArray

from . import _draw, _native
from ._common import build, expect, integer, search_limits, word

__all__ = [
    "Analysis",
    "Forbidden",
    "Line",
    "Position",
    "PositionLike",
    "Ruling",
    "Solution",
    "analyze",
    "choose",
    "forbidden",
    "solve",
]

PositionLike = Union["Position", str, Mapping[str, Any]]
"""A `Position`, moves such as ``h8i9g7``, or a dict of the arguments of `Position.from_stones`."""


@dataclass(frozen=True)
class Ruling:
    """Whether black may play on a point, and the lines that decide it."""

    point: str
    reason: Literal["double-three", "double-four", "overline"] | None
    lines: list[dict[str, Any]]
    explanation: str


class Position:
    """Stones and a side to move. It never changes. In a notebook it shows as a board.

    The rule is ``freestyle``, ``standard``, ``caro`` or ``renju``.
    """

    def __init__(self, moves: str = "", rule: str = "renju", size: int = 15) -> None:
        empty = {"rule": rule, "size": size, "black": [], "white": []}
        self._native: _native.Position = _native.Position(empty).play(expect("moves", moves, str))

    @classmethod
    def from_stones(
        cls,
        black: Iterable[str],
        white: Iterable[str],
        to_move: str | None = None,
        rule: str = "renju",
        size: int = 15,
    ) -> "Position":
        """Any stones. By default black is to move, unless black has more of them."""
        return _position({"black": [*black], "white": [*white], "to_move": to_move}, rule, size)

    def play(self, moves: str) -> "Position":
        """The position after one or more moves. An illegal one raises `ValueError`."""
        return _wrap(self._native.play(expect("moves", moves, str)))

    @property
    def rule(self) -> str:
        return str(self._native.stones()["rule"])

    @property
    def size(self) -> int:
        return int(self._native.stones()["size"])

    @property
    def to_move(self) -> str:
        """``black`` or ``white``."""
        return str(self._native.stones()["to_move"])

    @property
    def black(self) -> list[str]:
        return list(self._native.stones()["black"])

    @property
    def white(self) -> list[str]:
        return list(self._native.stones()["white"])

    @property
    def moves(self) -> list[str]:
        """The moves that led here, after any stones that were set."""
        return self._native.moves()

    @property
    def outcome(self) -> dict[str, Any] | None:
        """The ``winner`` and the ``ending``, once the game is over."""
        return self._native.outcome()

    def legal_moves(self) -> list[str]:
        """The points on which the side to move may play."""
        return self._native.legal_moves()

    def ruling(self, point: str) -> Ruling | None:
        """Why a point is forbidden to black, or isn't. None if it is taken, or outside renju."""
        found = self._native.ruling(point)
        return found and build(Ruling, found[1], reason=found[1]["foul"], explanation=found[0])

    def to_array(self) -> NDArray[np.int8]:
        """The board by row and column from ``a1``, with 1 for black and -1 for white."""
        board = np.zeros((self.size, self.size), np.int8)
        for value, points in ((1, self.black), (-1, self.white)):
            for column, row in map(_place, points):
                board[row, column] = value
        return board

    def _repr_svg_(self) -> str:
        size, ink = self.size, "#4a3618"
        shapes = []
        for line in range(size):
            grid = f"M{line} 0v{1 - size}M0 {-line}h{size - 1}"
            shapes.append(_draw.tag("path", d=grid, stroke=ink, stroke_width=0.03))
            shapes.append(_draw.label(chr(ord("a") + line), line, 0.85, 0.42, ink))
            shapes.append(_draw.label(line + 1, -0.85, -line, 0.42, ink))
        numbers = {move: number for number, move in enumerate(self.moves, 1)}
        for points, face, text in ((self.black, "#222", "#fff"), (self.white, "#fff", "#222")):
            for point in points:
                x, y = _place(point)
                shapes.append(_draw.tag("circle", cx=x, cy=-y, r=0.46, fill=face))
                shapes.append(_draw.label(numbers.get(point, ""), x, -y, 0.42, text))
        fouls = map(_place, self._native.forbidden())
        shapes += [_draw.label("×", x, -y, 1.0, "#d3202f") for x, y in fouls]
        return _draw.svg((-1.4, 0.3 - size, size + 1.1, size + 1.1), "#e6bf7c", shapes)

    def __reduce__(self) -> tuple[Any, ...]:
        stones, moves = self._native.stones(), self.moves
        sides = ["black", "white"]
        stones |= {side: [point for point in stones[side] if point not in moves] for side in sides}
        stones["to_move"] = sides[(sides.index(self.to_move) + len(moves)) % 2]
        return _replay, (stones, " ".join(moves))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._native.stones() == other._native.stones()

    def __hash__(self) -> int:
        return hash((*self.black, None, *self.white))

    def __repr__(self) -> str:
        stones = ", ".join(f"{name}={value!r}" for name, value in self._native.stones().items())
        return f"Position.from_stones({stones})"


def _place(point: str) -> tuple[int, int]:
    return ord(point[0]) - ord("a"), int(point[1:]) - 1


def _wrap(native: _native.Position) -> Position:
    position = Position.__new__(Position)
    position._native = native
    return position


def _replay(stones: dict[str, Any], moves: str) -> Position:
    return _wrap(_native.Position(stones).play(moves))


def _position(position: PositionLike, rule: str, size: int) -> Position:
    if isinstance(position, Position):
        return position
    if isinstance(position, Mapping):
        return _wrap(_native.Position({"rule": rule, "size": size, **position}))
    if isinstance(position, str):
        return Position(position, rule, size)
    kinds = "a str such as 'h8i9', a dict of stones or a Position"
    raise TypeError(f"position must be {kinds}, not {type(position).__name__}")


@dataclass(frozen=True)
class Line:
    """Best play, scored for the side to move. A proved end is `win_in` or `loss_in` plies."""

    moves: list[str]
    score: int
    win_rate: float
    win_in: int | None
    loss_in: int | None


@dataclass(frozen=True)
class Analysis:
    best: str
    lines: list[Line]
    depth: int
    nodes: int


@dataclass(frozen=True)
class Solution:
    """``none`` is a proof that there is no forced win, and ``unknown`` that the budget ran out.

    `defences` are the replies to the first move that need an answer of their own, and the fours in
    `otherwise` beat the rest.
    """

    result: Literal["win", "none", "unknown"]
    plies: int | None
    line: list[str]
    defences: list[dict[str, str]]
    otherwise: list[str]
    nodes: int


@dataclass(frozen=True)
class Forbidden:
    """The points that are forbidden to black. It can be looped over."""

    forbidden: list[Ruling]

    def __iter__(self) -> Iterator[Ruling]:
        return iter(self.forbidden)

    def __len__(self) -> int:
        return len(self.forbidden)


def analyze(
    position: PositionLike = "",
    *,
    rule: str = "renju",
    size: int = 15,
    time: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    lines: int = 1,
    exclude: Iterable[str] = (),
    threads: int | None = None,
    memory: int = 64,
) -> Analysis:
    """Finds the best `lines`, leaving out first moves on the points in `exclude`."""
    found = _position(position, rule, size)._native.analyze(
        search_limits(time, nodes, threads, memory),
        None if depth is None else integer("depth", depth, 1, 1000),
        integer("lines", lines, 1, 1000),
        [exclude] if isinstance(exclude, str) else list(exclude),
    )
    return build(Analysis, found, lines=[build(Line, line) for line in found["lines"]])


def choose(
    position: PositionLike = "",
    *,
    level: int | None = None,
    rule: str = "renju",
    size: int = 15,
    time: float | None = None,
    nodes: int | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> str:
    """The move of an opponent of some `level`, counted from 1. The default is full strength."""
    return _position(position, rule, size)._native.choose(
        search_limits(time, nodes, threads, 64),
        None if level is None else integer("level", level, 1, 255),
        integer("seed", seed, 0),
    )


def solve(
    position: PositionLike,
    *,
    kind: str = "any",
    rule: str = "renju",
    size: int = 15,
    time: float | None = None,
    nodes: int | None = None,
) -> Solution:
    """Proves a win for the side to move: by fours alone (``vcf``), or by ``any`` moves."""
    fours = word("kind", kind, "any", "vcf") == "vcf"
    budget = search_limits(time, nodes, 1, 64)
    return build(Solution, _position(position, rule, size)._native.solve(budget, fours))


def forbidden(position: PositionLike, *, rule: str = "renju", size: int = 15) -> Forbidden:
    """The points on which black may not play, and why."""
    board = _position(position, rule, size)
    return Forbidden([*filter(None, map(board.ruling, board._native.forbidden()))])
