"""Reads the samples that `ludens gomoku lab samples` writes, and shapes them for the model."""

import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from . import InputError
from .layout import PLACES, VIEWS

HEADER = b"LUDENSSA\x01\0\0\0"
POSITION = np.dtype([("value", "<f4"), ("points", "<u2"), ("best", "<i2"), ("view", "<u4")])
POINT = np.dtype([("place", "u1"), ("offsets", "u1", 2), ("lines", "u1")])
LINE = np.dtype("<u2")
PLAYABLE = 128
# A point's place gets the first rows of the model's table, and the lines the rest.
PLACE_ROWS = VIEWS * PLACES


@dataclass(frozen=True)
class Batch:
    """Positions as the file holds them, in order of their number of points."""

    positions: NDArray[np.void]
    points: NDArray[np.void]
    lines: NDArray[np.uint16]

    def split(self, size: int) -> list["Batch"]:
        """Smaller batches, which need less padding and fit the processor's cache."""
        cuts = np.arange(size, len(self.positions), size)
        point_cuts = np.cumsum(self.positions["points"], dtype=np.int64)[cuts - 1]
        line_cuts = np.cumsum(self.points["lines"] % PLAYABLE, dtype=np.int64)[point_cuts - 1]
        sections = (
            np.split(self.positions, cuts),
            np.split(self.points, point_cuts),
            np.split(self.lines, line_cuts),
        )
        return [Batch(*part) for part in zip(*sections, strict=True)]


def read(path: Path) -> tuple[list[Batch], list[Batch]]:
    """The batches of one file: those to train on, and those of the games that are held out."""
    data = path.read_bytes()
    if not data.startswith(HEADER):
        raise InputError(f"{path} is not a samples file of this version")
    if zlib.crc32(memoryview(data)[:-4]).to_bytes(4, "little") != data[-4:]:
        raise InputError(f"{path} is truncated or damaged: its checksum doesn't match")
    batches: tuple[list[Batch], list[Batch]] = ([], [])
    at = len(HEADER)
    while at < len(data) - 4:
        held_out, *counts = np.frombuffer(data, "<u4", 4, at).tolist()
        at += 16
        sections = []
        for kind, count in zip((POSITION, POINT, LINE), counts, strict=True):
            sections.append(np.frombuffer(data, kind, count, at))
            at += sections[-1].nbytes
        batches[held_out].append(Batch(*sections))
    return batches


def line_codes(batches: list[Batch]) -> NDArray[np.int64]:
    """The distinct lines of these batches, in ascending order."""
    seen = np.zeros(1 << 16, bool)
    for batch in batches:
        seen[batch.lines] = True
    return np.flatnonzero(seen)


@dataclass(frozen=True)
class Bags:
    """Lists of row numbers, in the form that `embedding_bag` sums."""

    members: Tensor
    starts: Tensor


@dataclass(frozen=True)
class Inputs:
    """A batch as tensors, each position padded to the same number of points."""

    rows_of_points: Bags
    points_of_rows: Bags
    place_counts: Tensor
    offsets: Tensor
    playable: Tensor
    view: Tensor
    value: Tensor
    best: Tensor


class Shaper:
    """Turns batches into inputs for a table that has a row for each of `codes`."""

    def __init__(self, codes: NDArray[np.int64], device: torch.device) -> None:
        self.device = device
        self.rows = PLACE_ROWS + len(codes)
        self.row_of_code = np.zeros(1 << 16, np.uint16)
        self.row_of_code[codes] = np.arange(PLACE_ROWS, self.rows)

    def __call__(self, batch: Batch) -> Inputs:
        positions, points = batch.positions, batch.points
        counts = positions["points"].astype(np.int64)
        present = np.arange(counts.max()) < counts[:, None]
        slots = np.flatnonzero(present).astype(np.int32)
        owner = np.repeat(np.arange(len(counts)), counts)
        place = positions["view"][owner] * PLACES + points["place"]

        lines = (points["lines"] % PLAYABLE).astype(np.int64)
        rows = np.insert(self.row_of_code[batch.lines], np.cumsum(lines) - lines, place)
        sizes = np.zeros(present.size, np.int64)
        sizes[slots] = lines + 1
        # A stable sort of 16-bit numbers is a radix sort.
        by_row = np.repeat(slots, lines + 1)[np.argsort(rows, kind="stable")]

        offsets = np.zeros((*present.shape, 2), np.int64)
        offsets[present] = points["offsets"]
        playable = present.copy()
        playable[present] = points["lines"] >= PLAYABLE
        places = np.bincount(owner * PLACE_ROWS + place, minlength=len(counts) * PLACE_ROWS)
        return Inputs(
            rows_of_points=self._bags(rows, sizes),
            points_of_rows=self._bags(by_row, np.bincount(rows, minlength=self.rows)),
            place_counts=self._tensor(places.reshape(-1, PLACE_ROWS).astype(np.float32)),
            offsets=self._tensor(offsets),
            playable=self._tensor(playable),
            view=self._tensor(positions["view"].astype(np.int64)),
            value=self._tensor(positions["value"].copy()),
            best=self._tensor(positions["best"].astype(np.int64)),
        )

    def _bags(self, members: NDArray[np.integer], sizes: NDArray[np.integer]) -> Bags:
        starts = (np.cumsum(sizes) - sizes).astype(np.int32)
        return Bags(self._tensor(members.astype(np.int32)), self._tensor(starts))

    def _tensor(self, array: NDArray[np.generic]) -> Tensor:
        return torch.from_numpy(array).to(self.device)
