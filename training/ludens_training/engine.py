"""Runs `ludens gomoku` commands, as jobs that give the same result wherever they run."""

import hashlib
import json
import subprocess
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from . import InputError

# Longer games are nearly always drawn, and would spend the most time on the least news.
DRAW_AFTER = 140


def run(ludens: str, arguments: Iterable[object], folder: Path | None = None) -> str:
    """What a command prints. It exits when its standard input closes, so it dies with the caller
    even if that is killed."""
    command = [ludens, "gomoku", "lab", "tethered", *map(str, arguments)]
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as errors,
        subprocess.Popen(
            command,
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            encoding="utf-8",
        ) as process,
    ):
        assert process.stdout is not None
        output = process.stdout.read()
        if process.wait() != 0:
            errors.seek(0)
            cause = errors.read().strip().removeprefix("error: ")
            raise InputError(cause or f"{ludens} ended with status {process.returncode}")
        return output


def read_network(ludens: str, path: Path) -> bytes:
    """A weights file that the engine accepts."""
    network = path.read_bytes()
    # The copy has a name that can't be taken for more of the engine's settings.
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "network").write_bytes(network)
        try:
            run(ludens, ["lab", "check", "network"], Path(name))
        except InputError as cause:
            raise InputError(f"can't use {path}: {cause}") from None
    return network


class Job(ABC):
    """A shard of work. Its fields decide its result."""

    @abstractmethod
    def __call__(self, ludens: str, scratch: Path | None) -> str: ...

    def digest(self) -> str:
        """A name that no other job has."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class SelfPlay(Job):
    """One shard of self-play."""

    network: bytes
    seed: int
    games: int
    nodes: int
    size: int

    def draft(self, folder: Path) -> Path:
        """The file that grows game by game."""
        return folder / f"{self.digest()}.jsonl"

    def __call__(self, ludens: str, scratch: Path | None) -> str:
        """The shard's text. In a `scratch` folder the finished games outlast a kill."""
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "network").write_bytes(self.network)
            shard = self.draft(scratch or folder)
            options = {
                "engine": "ludens,network=network",
                "output": shard,
                "seed": self.seed,
                "games": self.games,
                "nodes": self.nodes,
                "size": self.size,
                "threads": 1,
            }
            run(ludens, ["selfplay", *_flags(options)], folder)
            return shard.read_text(encoding="utf-8")


@dataclass(frozen=True)
class Match(Job):
    """One shard of a match between two networks."""

    challenger: bytes
    champion: bytes
    seed: int
    rule: str
    pairs: int
    nodes: int

    def __call__(self, ludens: str, scratch: Path | None) -> str:
        """As JSON, how many pairs gave the challenger 0, ½, 1, 1½ and 2 points."""
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "challenger").write_bytes(self.challenger)
            (folder / "champion").write_bytes(self.champion)
            players = ["ludens,network=challenger", "ludens,network=champion"]
            options = {
                "seed": self.seed,
                "rule": self.rule,
                "pairs": self.pairs,
                "nodes": self.nodes,
                "draw-after": DRAW_AFTER,
            }
            output = run(ludens, ["match", *players, "--json", *_flags(options)], folder)
            return json.dumps(json.loads(output)["pairs"])


def _flags(options: dict[str, object]) -> list[str]:
    return [f"--{name}={value}" for name, value in options.items()]
