"""What the four engines share: checks of arguments, budgets, and results."""

import dataclasses
import numbers
import os
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

_DEFAULT_SECONDS = 2.0
_MAX_SECONDS = 365 * 24 * 3600


def integer(name: str, value: object, low: int, high: int = 2**64 - 1) -> int:
    """The value as a plain int, if it is a whole number in the range."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if not low <= int(value) <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {value}")
    return int(value)


def expect(name: str, value: object, kind: type[T]) -> T:
    """The value, if it is of that type."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
    return value


def word(name: str, value: object, *choices: str) -> str:
    """One of the choices, however it was capitalised."""
    chosen = expect(name, value, str).strip().lower()
    if chosen not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return chosen


class Limits(NamedTuple):
    """The budget of one item. Memory is in megabytes."""

    time: timedelta | None
    nodes: int | None
    threads: int
    memory: int


def limits(time: float | None, nodes: int | None, threads: int | None, memory: int) -> Limits:
    """Two seconds, unless a time or nodes are given. No number of threads means one per core."""
    if time is None and nodes is None:
        time = _DEFAULT_SECONDS
    if time is not None and not isinstance(time, numbers.Real):
        raise TypeError(f"time must be a number of seconds, not {type(time).__name__}")
    if time is not None and not 0 <= time <= _MAX_SECONDS:
        raise ValueError(f"time must be from 0 seconds to a year, not {time}")
    return Limits(
        None if time is None else timedelta(seconds=float(time)),
        None if nodes is None else integer("nodes", nodes, 1),
        (os.cpu_count() or 1) if threads is None else integer("threads", threads, 1, 256),
        integer("memory", memory, 1, 1 << 20),
    )


def build(result: type[T], data: Mapping[str, Any], **more: Any) -> T:
    """A dataclass from those of the engine's fields that it declares."""
    known = {**data, **more}
    fields = dataclasses.fields(result)  # type: ignore[arg-type]
    return result(**{field.name: known.get(field.name) for field in fields})


def search_limits(
    time: float | None, nodes: int | None, threads: int | None, memory: int
) -> Limits:
    """The budget of one search. With `nodes` the default is one thread, to be repeatable."""
    return limits(time, nodes, 1 if threads is None and nodes is not None else threads, memory)


def text_of(name: str, source: object) -> str:
    """Text, or that of the file at a `Path`."""
    if isinstance(source, os.PathLike):
        source = Path(source).read_text(encoding="utf-8")
    return expect(name, source, str).removeprefix("\ufeff")


def plain(value: Any) -> Any:
    """The same data, with lists and Python's numbers in place of NumPy's."""
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value.tolist() if hasattr(value, "tolist") else value
