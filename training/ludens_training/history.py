"""The record of finished generations, and its plot."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from . import InputError, files

VERSION = 1


@dataclass(frozen=True)
class Result:
    """One generation. The losses are on held-out samples, and the Elo is over the champion."""

    value_loss: float
    policy_loss: float
    pairs: list[int]
    elo: float
    elo_interval: list[float]
    passed: bool


def read(path: Path) -> list[Result]:
    if not path.exists():
        return []
    try:
        history = json.loads(path.read_bytes())
        if history["version"] != VERSION:
            raise InputError(f"{path} has format version {history['version']}, not {VERSION}")
        return [Result(**result) for result in history["generations"]]
    except (ValueError, KeyError, TypeError) as cause:
        raise InputError(f"{path} is damaged: {cause}") from None


def write(path: Path, results: list[Result]) -> None:
    history = {"version": VERSION, "generations": [asdict(result) for result in results]}
    files.write(path, json.dumps(history, indent=1).encode())


def plot(path: Path, results: list[Result]) -> None:
    """Draws both losses, and each challenger's Elo over the first champion."""
    figure = Figure(figsize=(12, 3.6), layout="constrained")
    value, policy, strength = figure.subplots(1, 3)
    numbers = range(1, len(results) + 1)
    value.plot(numbers, [result.value_loss for result in results], "o-")
    policy.plot(numbers, [result.policy_loss for result in results], "o-")
    champion = 0.0
    for number, result in zip(numbers, results, strict=True):
        colour = "tab:green" if result.passed else "tab:red"
        strength.vlines(number, *(champion + bound for bound in result.elo_interval), colour)
        strength.plot(number, champion + result.elo, "o", color=colour)
        champion += result.elo if result.passed else 0.0
    titles = ["Value loss (nats)", "Policy loss (nats)", "Elo (green passed, red failed)"]
    for axes, title in zip((value, policy, strength), titles, strict=True):
        axes.set(title=title, xlabel="Generation")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.grid(alpha=0.3)
    figure.savefig(path)
