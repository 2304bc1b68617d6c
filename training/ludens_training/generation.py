"""One generation: self-play, training, and a test of the challenger against the champion.

Every step leaves its result in the generation's folder and is skipped if that is there, so
running a killed generation again finishes it.
"""

import hashlib
import json
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tqdm import tqdm

from . import engine, files, history
from .cluster import Cluster

RULES = ["freestyle", "standard", "renju"]
# The board of each shard in turn. Most games are played on 15x15, and Gomocup also uses 20x20.
SIZES = [15, 15, 15, 20]
# Seconds between two reports of progress where they go to a log.
LOG_INTERVAL = 30

# Takes the starting network, the samples and a seed. Gives a network, and its two losses.
Train = Callable[[Path, list[Path], int], tuple[bytes, float, float]]


@dataclass(frozen=True)
class Settings:
    """Each field is a flag of the command, whose help says what it means."""

    work: Path
    champion: Path
    ludens: str
    seed: int
    shards: int
    shard_games: int
    nodes: int
    window: int
    match_nodes: int
    match_shards: int
    shard_pairs: int
    sprt: tuple[float, float]


class Generation:
    """The first generation that the history doesn't have."""

    def __init__(self, settings: Settings, cluster: Cluster, train: Train) -> None:
        self.settings, self.cluster, self.train = settings, cluster, train
        self.results = history.read(settings.work / "history.json")
        self.number = len(self.results) + 1
        self.folder = self._folder(self.number)
        # The generation keeps to the champion that it began with.
        self.parent = self.folder / "champion.bin"
        self.challenger = self.folder / "challenger.bin"

    def run(self) -> tuple[history.Result, str]:
        """Its result, and the verdict in words."""
        work, champion, ludens = self.settings.work, self.settings.champion, self.settings.ludens
        if not self.parent.exists():
            network = engine.read_network(ludens, champion)
            self.folder.mkdir(parents=True, exist_ok=True)
            files.write(self.parent, network)
        parent = engine.read_network(ludens, self.parent)
        self._self_play(parent)
        losses = self._train()
        challenger = engine.read_network(ludens, self.challenger)
        pairs, test = self._test(challenger, parent)
        passed = test["passed"] is True
        if not passed:
            verdict = "undecided" if test["passed"] is None else "failed"
        elif champion.read_bytes() in (parent, challenger):
            files.write(champion, challenger)
            verdict = f"passed and replaced {champion} (build again to embed it)"
        else:
            # A champion that someone put there meanwhile has not been beaten.
            verdict = f"passed, but {champion} has changed and stays; it is {self.challenger}"
        result = history.Result(*losses, pairs, test["elo"], test["elo_interval"], passed)
        history.write(work / "history.json", [*self.results, result])
        history.plot(work / "history.png", [*self.results, result])
        return result, verdict

    def _folder(self, number: int) -> Path:
        return self.settings.work / f"generation-{number:03}"

    def _seed(self, step: str, shard: int) -> int:
        name = f"{self.settings.seed} {self.number} {step} {shard}"
        return int.from_bytes(hashlib.sha256(name.encode()).digest()[:4])

    def _ludens(self, *arguments: object) -> str:
        return engine.run(self.settings.ludens, arguments)

    def _progress(self, step: str, unit: str, total: int | None = None) -> "tqdm[Any]":
        title = f"generation {self.number}: {step}"
        interval = 0.1 if sys.stderr.isatty() else LOG_INTERVAL
        return tqdm(desc=title, total=total, unit=unit, mininterval=interval, miniters=1)

    def _self_play(self, network: bytes) -> None:
        settings, scratch = self.settings, self.cluster.scratch
        if scratch:
            scratch.mkdir(exist_ok=True)

        def job(shard: int) -> engine.SelfPlay:
            seed, size = self._seed("games", shard), SIZES[shard % len(SIZES)]
            return engine.SelfPlay(network, seed, settings.shard_games, settings.nodes, size)

        jobs = [(self.folder / f"games-{n:04}.jsonl", job(n)) for n in range(settings.shards)]
        with self._progress("self-play", "shard", len(jobs)) as bar:
            for _ in self.cluster.results(jobs):
                bar.update()
        if scratch:
            for _, finished in jobs:
                finished.draft(scratch).unlink(missing_ok=True)
            # It stays if it holds anything else.
            with suppress(OSError):
                scratch.rmdir()

    def _train(self) -> tuple[float, float]:
        losses = self.folder / "losses.json"
        if not (losses.exists() and self.challenger.exists()):
            # Samples are fifty times the size of their games, so they are made for each training.
            samples = []
            try:
                for number in range(self.number, 0, -1)[: self.settings.window]:
                    if shards := sorted(self._folder(number).glob("games-*.jsonl")):
                        samples.append(self.folder / f"samples-{number:03}.bin")
                        self._ludens("lab", "samples", *shards, "--output", samples[-1])
                network, *both = self.train(self.parent, samples, self._seed("training", 0))
            finally:
                for path in samples:
                    path.unlink(missing_ok=True)
            files.write(self.challenger, network)
            files.write(losses, json.dumps(both).encode())
        value, policy = files.read_numbers(losses, 2, float)
        return value, policy

    def _test(self, challenger: bytes, parent: bytes) -> tuple[list[int], dict[str, Any]]:
        """The pairs and the state of the SPRT. Shards count in order, so it is repeatable."""
        settings = self.settings

        def job(shard: int) -> tuple[Path, engine.Match]:
            seed, rule = self._seed("match", shard), RULES[shard % len(RULES)]
            sizes = settings.shard_pairs, settings.match_nodes
            match = engine.Match(challenger, parent, seed, rule, *sizes)
            # The digest keeps one challenger from passing on another's results.
            return self.folder / f"match-{shard:04}-{match.digest()}.json", match

        pairs, test = [0] * 5, {}
        with (
            closing(self.cluster.results(map(job, range(settings.match_shards)))) as shards,
            self._progress("match", "pair") as bar,
        ):
            for count, shard in enumerate(shards, 1):
                played = files.read_numbers(shard, len(pairs), int)
                pairs = [old + new for old, new in zip(pairs, played, strict=True)]
                test = json.loads(self._ludens("lab", "sprt", *pairs, "--bounds", *settings.sprt))
                bar.set_postfix(elo=round(test["elo"]), llr=round(test["llr"], 2), refresh=False)
                bar.update(settings.shard_pairs)
                # Every rule has its say before a verdict.
                if test["passed"] is not None and count % len(RULES) == 0:
                    break
        return pairs, test
