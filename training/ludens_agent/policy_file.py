"""The policy file, whose layout crates/platformer/src/agent/policy.rs describes."""

import struct
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Layer = tuple[NDArray[np.float32], NDArray[np.float32]]
"""Weights, with a row for each output, and biases."""

_BUTTONS = "LRDSJ"


def encode(actions: Sequence[str], hold: int, layers: Sequence[Layer]) -> bytes:
    """A network of rectified layers that scores `actions`, each held for `hold` ticks."""
    buttons = [sum(1 << _BUTTONS.index(letter) for letter in action) for action in actions]
    parts = [b"LDPC", bytes([1, hold, len(actions), len(layers), *buttons])]
    for weights, biases in layers:
        parts.append(struct.pack("<H", len(biases)))
        parts += [biases.astype("<f4").tobytes(), weights.T.astype("<f4").tobytes()]
    return b"".join(parts)
