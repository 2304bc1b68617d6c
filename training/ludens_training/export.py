"""The engine's weights file. Its `eval/weights_file.rs` describes the envelope."""

import zlib
from pathlib import Path

import numpy as np
import torch

from . import InputError
from .layout import VIEWS
from .model import Network, Weight

HEADER = b"LUDENSNN\x01\0\0\0"


def _sections(network: Network) -> list[tuple[Weight, int]]:
    """The weights of one view in the file's order, each with the number that stands for one."""
    return [
        (network.shapes, 128),
        (network.patterns, 128),
        (network.places, 128),
        (network.hidden, 8192),
        (network.hidden_bias, 256),
        (network.value, 1024),
        (network.value_bias, 1024),
        (network.gate, 1024),
        (network.gate_bias, 256),
        (network.near, 256),
    ]


def to_bytes(network: Network) -> bytes:
    """The network, rounded to 16-bit integers."""
    scaled = [weight().detach().flatten(1) * one for weight, one in _sections(network)]
    numbers = torch.cat(scaled, dim=1).round().cpu()
    if not (numbers.abs() < 1 << 15).all():
        raise InputError("the training has diverged past 16 bits; lower --rate")
    body: bytes = HEADER + numbers.numpy().astype("<i2").tobytes()
    return body + zlib.crc32(body).to_bytes(4, "little")


def load(path: Path) -> Network:
    """The network of a weights file, ready to be trained further."""
    data, network = path.read_bytes(), Network()
    if not data.startswith(HEADER):
        raise InputError(f"{path} is not a Ludens network of this version")
    if len(data) != len(to_bytes(network)):
        raise InputError(f"{path} is truncated or made for another model")
    if zlib.crc32(data[:-4]).to_bytes(4, "little") != data[-4:]:
        raise InputError(f"{path} is damaged: its checksum doesn't match")
    numbers = torch.from_numpy(np.frombuffer(data[len(HEADER) : -4], "<i2").astype(np.float32))
    sections = _sections(network)
    parts = numbers.view(VIEWS, -1).split([weight.shared.numel() for weight, _ in sections], dim=1)
    for (weight, one), part in zip(sections, parts, strict=True):
        weight.assign(part.reshape(weight.own.shape) / one)
    return network
