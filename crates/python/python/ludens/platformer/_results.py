"""What the planners answer. Cells are ``[column, row]`` from the top left."""

from dataclasses import dataclass, field
from typing import Any, Literal

from .. import _draw
from ._level import Level

Verdict = Literal["winnable", "unwinnable", "unknown"]
Cell = tuple[int, int]


@dataclass(frozen=True)
class Check:
    """A verdict. The figures are those of `actions`, or else of `attempt`, the best try."""

    verdict: Verdict
    reason: str
    completion: float
    furthest: Cell
    obstacle: dict[str, Any] | None
    glitch: bool
    ticks: int
    seconds: float
    jumps: int
    kills: int
    coins: int
    hits: int
    lives: int
    nodes: int
    mode: str
    timer_seconds: int
    actions: list[str] | None = field(repr=False)
    attempt: list[str] | None = field(repr=False)
    level: Level = field(repr=False)

    @property
    def warnings(self) -> list[str]:
        """What looks like a mistake in the level."""
        return self.level.warnings

    def _repr_png_(self) -> bytes:
        game = {"mode": self.mode, "timer_seconds": self.timer_seconds}
        run = self.level._native.replay(self.actions or self.attempt or [], game)
        blame = [] if self.actions else [(self.obstacle or {}).get("cell") or self.furthest]
        return _draw.png(
            self.level._native.image(list(zip(run["x"], run["y"], strict=True)), blame)
        )


@dataclass(frozen=True)
class Replay:
    """A run and how it went, with the feet's `x` and `y` in pixels after each action."""

    outcome: Literal["win", "lose", "timeout", "running"]
    completion: float
    jumps: int
    kills: int
    coins: int
    hits: int
    lives: int
    final_mode: str
    actions: list[str] = field(repr=False)
    x: list[float] = field(repr=False)
    y: list[float] = field(repr=False)
    level: Level = field(repr=False)

    def _repr_png_(self) -> bytes:
        return _draw.png(self.level._native.image(list(zip(self.x, self.y, strict=True)), []))


@dataclass(frozen=True)
class Route:
    """The cheapest cells, or None if there is no way; and their buttons, or None if fatal."""

    cost: int | None
    action_cost: int | None
    out_of_budget: bool
    route: list[Cell] | None = field(repr=False)
    actions: list[str] | None = field(repr=False)


@dataclass(frozen=True)
class TradeOff:
    """A winning run and its figures."""

    ticks: int
    coins: int
    hits: int
    actions: list[str] = field(repr=False)


@dataclass(frozen=True)
class Front:
    """The runs, fastest first, that none of the `runs` found beats in ticks, coins and hits."""

    front: list[TradeOff]
    verdict: Verdict
    runs: int


@dataclass(frozen=True)
class Repair:
    """A mended level and a run that wins it. `edits` is None if no repair was found."""

    edits: int | None
    changes: list[dict[str, Any]]
    text: str | None = field(repr=False)
    actions: list[str] | None = field(repr=False)
    level: Level | None = field(repr=False)

    def _repr_png_(self) -> bytes | None:
        cells = [change["cell"] for change in self.changes]
        return _draw.png(self.level._native.image([], cells)) if self.level else None
