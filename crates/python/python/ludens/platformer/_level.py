"""Levels, and the forms in which Python programs hold them."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from .. import _draw, _native
from .._common import integer

LevelLike = Union[
    "Level", str, os.PathLike[str], Sequence[str], Sequence[Sequence[Any]], NDArray[Any]
]

_FORMATS = {".grid": "grid", ".json": "mariogan"}


class Level:
    """A valid level. In a notebook it shows as a picture.

    The source is the level's text, a `pathlib.Path` to it, a list of its rows, or a 2D array of
    characters or of MarioGAN's numbers from 0 to 10. The format is ``framework``, ``vglc``,
    ``mariogpt``, ``mariogan`` or ``grid``, and all but the last are recognised.
    """

    _native: _native.Level

    def __init__(self, source: LevelLike, format: str | None = None) -> None:
        if isinstance(source, Level):
            self._native = source._native
            return
        if isinstance(source, os.PathLike):
            format = format or _FORMATS.get(Path(source).suffix.lower())
            source = Path(source).read_text(encoding="utf-8")
        self._native = _native.Level(_text(source), format)

    @property
    def text(self) -> str:
        """One line per row. A MarioGAN level comes out in VGLC's symbols."""
        return self._native.text()

    @property
    def format(self) -> str:
        """The format that it was read as."""
        return self._native.format()

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._native.size()[0]

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._native.size()[1]

    @property
    def warnings(self) -> list[str]:
        """What looks like a mistake, such as a broken pipe. The level still plays."""
        return self._native.warnings()

    def image(self) -> NDArray[np.uint8]:
        """Rows of red, green and blue, with 16 pixels to a tile."""
        return self._native.image([], [])

    def _repr_png_(self) -> bytes:
        return _draw.png(self.image())

    def __reduce__(self) -> tuple[type["Level"], tuple[str, str]]:
        return Level, (self.text, "vglc" if self.format == "mariogan" else self.format)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Level) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Level of {self.width} columns and {self.height} rows>"


def wrap(native: _native.Level) -> Level:
    level = Level.__new__(Level)
    level._native = native
    return level


def generate(seed: int) -> Level:
    """A level of 120 columns from Ludens' simple generator. Nearly all can be won."""
    return wrap(_native.Level.generate(integer("seed", seed, 0)))


def _text(source: object) -> str:
    if isinstance(source, str):
        return source
    if isinstance(source, list | tuple) and all(isinstance(row, str) for row in source):
        return "\n".join(row.rstrip("\r\n") for row in source)
    if not isinstance(source, list | tuple) and not hasattr(source, "__array__"):
        raise TypeError(f"a level is text, a path, rows or an array, not {type(source).__name__}")
    try:
        cells = np.asarray(source)
    except ValueError:
        raise ValueError("the rows of a level must be equally long") from None
    if cells.dtype.kind in "US" and cells.ndim in (1, 2):
        return "\n".join("".join(row) for row in cells.astype(str).tolist())
    if cells.ndim != 2:
        raise ValueError(f"a level's array has rows and columns, not the shape {cells.shape}")
    if cells.dtype.kind not in "iu":
        raise TypeError(f"a level's array holds characters or integers, not {cells.dtype}")
    return json.dumps(cells.tolist())
