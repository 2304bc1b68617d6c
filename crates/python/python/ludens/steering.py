"""Steering behaviours, collision avoidance and navigation for crowds, with NumPy arrays.

Vectors are rows of 2 numbers, or of 3 in a world with an `up` axis. A call that raises changes
nothing.
"""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _draw, _native
from ._common import integer, plain, text_of, word

__all__ = ["Event", "Run", "World", "behaviour", "run", "scene"]

SceneLike = Mapping[str, Any] | str | os.PathLike[str]
"""A scene as a dict, as JSON text, or at a `Path`; or the name of a built-in one."""


class Event(NamedTuple):
    """An agent's change to ``arrived``, ``stuck`` or ``no_path``."""

    agent: int
    status: str


def behaviour(
    kind: str,
    target: ArrayLike | None = None,
    *,
    weight: float = 1.0,
    speed: float | None = None,
    distance: float | None = None,
    cosine: float | None = None,
    other: ArrayLike | None = None,
    points: ArrayLike = (),
    closed: bool = False,
) -> dict[str, Any]:
    """A behaviour for `World.steer`, with the fields of one in a scene file.

    ====================================================  ========================================
    ``seek``, ``arrive``, ``pursue``, ``hide``            `target`: a point, or an agent's handle
    ``flee``, ``evade``                                   `target`, and a range as `distance`
    ``separation``, ``alignment``, ``cohesion``           a view: `distance`, `cosine`
    ``follow_leader``; ``formation``; ``interpose``       `target` and `distance`; `points`; `other`
    ``follow_path``; ``contain``                          `points`, `closed`; two corners
    ``follow_flow``; ``queue``                            `target` on the map; a gap as `distance`
    ``wander``, ``avoid_obstacles``, ``avoid_walls``
    ====================================================  ========================================
    """
    aim = {"kind": kind, "target": target, "other": other, "points": points, "closed": closed}
    return aim | {"weight": weight, "speed": speed, "distance": distance, "cosine": cosine}


def scene(name: str, agents: int | None = None, seed: int = 1) -> dict[str, Any]:
    """A built-in scene: ring, circle, blocks, shuffle, gather, boids2d or boids3d."""
    count = None if agents is None else integer("agents", agents, 1, 2**32)
    return _native.builtin_scene(name, count, integer("seed", seed, 0))


def _scene(source: SceneLike) -> dict[str, Any]:
    if isinstance(source, str) and source.isalnum():
        return scene(source)
    data = plain(source) if isinstance(source, Mapping) else json.loads(text_of("scene", source))
    if not isinstance(data, dict):
        raise ValueError("a scene is a JSON object")
    return data


class World:
    """Agents and obstacles, stepped together. In a notebook it shows from above.

    Arrays hold a row for each of `agents`, in that order. Calls that take `agents` take one handle
    or several, and by default apply to all. A single vector or number serves for every row.

    `up` (``x``, ``y`` or ``z``) makes it 3D. `avoidance` is ``crowd``, ``orca`` or ``off``. Other
    keywords are those of a scene file, such as `max_neighbors`, `force_interval` and `wrap`.
    The same calls give the same bits on any number of `threads`.
    """

    def __init__(
        self,
        *,
        up: str | None = None,
        avoidance: str = "crowd",
        dt: float = 1 / 60,
        threads: int = 1,
        **settings: Any,
    ) -> None:
        for name in settings.keys() - {
            "navigate",
            "max_neighbors",
            "force_interval",
            "wrap",
            "seed",
        }:
            raise TypeError(f"a world has no setting {name!r}")
        given = {"agents": [], "up": up, "avoidance": avoidance, "dt": dt, **settings}
        self._native = _native.World(plain(given), integer("threads", threads, 1, 256))

    @classmethod
    def from_scene(cls, scene: SceneLike, *, threads: int = 1) -> "World":
        """The world that a scene describes, with its agents in order."""
        world = cls.__new__(cls)
        world._native = _native.World(_scene(scene), integer("threads", threads, 1, 256))
        return world

    def add(
        self, positions: ArrayLike, velocities: ArrayLike | None = None, **body: ArrayLike
    ) -> NDArray[np.uint64]:
        """Adds agents, and returns their handles.

        The keywords are a vehicle's fields, such as `radius`, `mass`, `max_speed`, `max_force`
        (``inf`` for no limit) and `priority`.
        """
        places = self._vectors("positions", positions)
        count = len(places)
        moving = (
            np.zeros_like(places)
            if velocities is None
            else self._vectors("velocities", velocities, count)
        )
        return self._native.add(places, moving, _traits(body, count))

    def update(self, agents: ArrayLike | None = None, **body: ArrayLike) -> None:
        """Changes the fields that `add` takes."""
        handles = self._handles(agents)
        self._native.update(handles, _traits(body, len(handles)))

    def remove(self, agents: ArrayLike) -> None:
        """Removes agents. Other handles stay valid."""
        self._native.remove(self._handles(np.asarray(agents)))

    def set_goals(
        self, goals: ArrayLike, agents: ArrayLike | None = None, *, speed: float | None = None
    ) -> None:
        """Sends agents to points, round obstacles. It overrides behaviours until `cancel`."""
        handles = self._handles(agents)
        self._native.set_goals(handles, self._vectors("goals", goals, len(handles)), speed)

    def set_preferred_velocities(
        self, velocities: ArrayLike, agents: ArrayLike | None = None
    ) -> None:
        """Tells agents what velocities to keep near. It overrides behaviours until `cancel`."""
        handles = self._handles(agents)
        wishes = self._vectors("velocities", velocities, len(handles))
        self._native.set_preferred_velocities(handles, wishes)

    def set_positions(self, positions: ArrayLike, agents: ArrayLike | None = None) -> None:
        """Puts agents in new places, keeping their velocities."""
        handles = self._handles(agents)
        self._native.set_positions(handles, self._vectors("positions", positions, len(handles)))

    def cancel(self, agents: ArrayLike | None = None) -> None:
        """Takes back goals and preferred velocities."""
        self._native.cancel(self._handles(agents))

    def steer(
        self,
        behaviours: Iterable[Mapping[str, Any]],
        agents: ArrayLike | None = None,
        *,
        blend: str = "sum",
    ) -> None:
        """Gives agents some `behaviour`s: their ``sum``, or by ``priority`` the first force."""
        if isinstance(behaviours, str | Mapping):
            raise TypeError("behaviours must be a list, such as [behaviour('wander')]")
        priority = word("blend", blend, "sum", "priority") == "priority"
        self._native.steer(self._handles(agents), plain([*behaviours]), priority)

    def add_polygon(self, points: ArrayLike) -> int:
        """Adds a solid polygon, or with two points a thin wall, and returns its handle."""
        return self._native.add_polygon(_rows("points", points, 2).tolist())

    def add_sphere(self, centre: ArrayLike, radius: float) -> int:
        """Adds a sphere, or in 2D a disc, and returns its handle."""
        return self._native.add_sphere(self._vectors("centre", centre, 1)[0].tolist(), radius)

    def remove_obstacle(self, obstacle: int) -> None:
        self._native.remove_obstacle(integer("obstacle", obstacle, 0))

    def set_map(
        self, rows: Sequence[str] | None, origin: Sequence[float] = (0, 0), cell_size: float = 1
    ) -> None:
        """Lays a grid on the ground, with ``.`` open and ``@`` blocked, or takes it away."""
        self._native.set_map(rows, origin, cell_size)

    def step(self, count: int = 1, *, until_finished: bool = False) -> list[Event]:
        """Takes `count` steps, or fewer `until_finished`, and returns their events."""
        return [*map(Event._make, self._native.step(integer("count", count, 0), until_finished))]

    @property
    def agents(self) -> NDArray[np.uint64]:
        """The handles, in the order added. A new agent takes the row of a removed one."""
        return self._native.agents()

    @property
    def positions(self) -> NDArray[np.float32]:
        """A read-only copy, like `velocities` and `headings`."""
        return self._column(0)

    @property
    def velocities(self) -> NDArray[np.float32]:
        return self._column(1)

    @property
    def headings(self) -> NDArray[np.float32]:
        return self._column(2)

    @property
    def statuses(self) -> NDArray[np.str_]:
        """``idle``, ``moving``, ``arrived``, ``stuck`` or ``no_path``."""
        return np.array(self._native.statuses(), dtype=str)

    @property
    def steps(self) -> int:
        return self._native.steps()

    @property
    def time(self) -> float:
        """The seconds that the steps add up to."""
        return self._native.time()

    @property
    def arrived(self) -> int:
        """How many agents are at their goals."""
        return self._native.arrived()

    @property
    def finished(self) -> bool:
        """Whether all agents have goals, and are there."""
        return self._native.finished()

    def signature(self) -> int:
        """A hash of every position and velocity, to check that two runs are in step."""
        return self._native.signature()

    def copy(self) -> "World":
        """A snapshot, which goes on exactly as this world does."""
        twin = World.__new__(World)
        twin._native = self._native.copy()
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "World":
        return self.copy()

    def __len__(self) -> int:
        return self._native.len()

    def __repr__(self) -> str:
        return f"<World of {len(self)} agents at step {self.steps}>"

    def _repr_svg_(self) -> str:
        agents, spheres, polygons = self._native.outlines()
        corners = [(x + r * side, y + r * side) for x, y, r in agents + spheres for side in (-1, 1)]
        points = np.array(corners + [point for each in polygons for point in each] or [(0, 0)]) * (
            1,
            -1,
        )
        margin = 0.04 * float(np.ptp(points, axis=0).max()) or 1.0
        (left, top), (width, height) = points.min(0) - margin, np.ptp(points, axis=0) + 2 * margin
        shapes = [
            _draw.tag("circle", cx=x, cy=-y, r=max(r, margin / 16), fill=fill)
            for discs, fill in ((spheres, "#8c94a8"), (agents, "#2c68e2"))
            for x, y, r in discs
        ]
        for polygon in polygons:
            outline = " ".join(f"{x},{-y}" for x, y in polygon)
            style = {"fill": "#8c94a8", "stroke": "#60667c", "stroke_width": margin / 8}
            shapes.append(_draw.tag("polygon", "", points=outline, **style))
        return _draw.svg((left, top, width, height), "#f4f6fa", shapes)

    def _column(self, which: int) -> NDArray[np.float32]:
        rows = self._native.vectors(which).reshape(-1, self._native.dimensions())
        # Writing to a copy would be silently lost.
        rows.flags.writeable = False
        return rows

    def _handles(self, agents: ArrayLike | None) -> NDArray[np.uint64]:
        if agents is None:
            return self.agents
        handles = np.asarray(agents)
        if handles.size and handles.dtype.kind not in "iu":
            raise TypeError(f"agents are integer handles, not {handles.dtype}")
        return handles.astype(np.uint64).ravel()

    def _vectors(
        self, name: str, vectors: ArrayLike, count: int | None = None
    ) -> NDArray[np.float32]:
        rows = _rows(name, vectors, self._native.dimensions())
        if count is not None and len(rows) not in (1, count):
            raise ValueError(f"{name} must have {count} rows, not {len(rows)}")
        padded = np.zeros((len(rows) if count is None else count, 3), np.float32)
        for axis, column in enumerate(rows.T):
            padded[:, axis] = column
        return padded


def _numbers(name: str, values: ArrayLike) -> NDArray[Any]:
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be real numbers, not {array.dtype}")
    return array


def _rows(name: str, vectors: ArrayLike, width: int) -> NDArray[Any]:
    rows = _numbers(name, vectors)
    if rows.shape != (0,) and (rows.ndim not in (1, 2) or rows.shape[-1] != width):
        raise ValueError(f"{name} must have the shape (n, {width}), not {rows.shape}")
    return rows.reshape(-1, width)


def _traits(body: Mapping[str, ArrayLike], count: int) -> list[tuple[str, NDArray[np.float64]]]:
    columns = [(name, _numbers(name, values)) for name, values in body.items()]
    for name, column in columns:
        if column.shape not in ((), (count,)):
            raise ValueError(f"{name} must be one number or {count}, not the shape {column.shape}")
    return [(name, np.full(count, column, np.float64)) for name, column in columns]


@dataclass(frozen=True, eq=False)
class Run:
    """A scene after some steps. `step_ms` is the mean time of one."""

    steps: int
    arrived: int
    step_ms: float
    finished: bool
    positions: NDArray[np.float32] = field(repr=False)
    velocities: NDArray[np.float32] = field(repr=False)


def run(
    scene: SceneLike, *, steps: int | None = None, avoidance: str | None = None, threads: int = 1
) -> Run:
    """Steps a scene until all have arrived, for at most 10,000 steps, or 100 without goals."""
    overrides = {} if avoidance is None else {"avoidance": avoidance}
    world = World.from_scene(_scene(scene) | overrides, threads=threads)
    if steps is None:
        steps = 10_000 if len(world) and world._native.all_have_goals() else 100
    began = perf_counter()
    world.step(integer("steps", steps, 0), until_finished=True)
    step_ms = 1000 * (perf_counter() - began) / max(world.steps, 1)
    return Run(
        world.steps, world.arrived, step_ms, world.finished, world.positions, world.velocities
    )
