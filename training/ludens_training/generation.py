"""One generation: self-play, training, and a test of the challenger against the champion.

Every step leaves its result in the generation's folder and is skipped if that is there, so
running a killed generation again finishes it.
"""

import hashlib
import json
import shutil
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tqdm import tqdm

from . import engine, files, history
from .cluster import Cluster

RULES = ["freestyle", "standard", "renju"]
# The board of each shard in turn. Most games are played on 15x15, and Gomocup also uses 20x20.
SIZES = [15, 15, 15, 15, 15, 15, 15, 20]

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

    def run(self) -> history.Result:
        work, champion = self.settings.work, self.settings.champion
        if not self.parent.exists():
            self._ludens("bench", "--depth=1", f"--engine=ludens,network={champion}")
            self.folder.mkdir(parents=True, exist_ok=True)
            files.write(self.parent, champion.read_bytes())
        self._self_play()
        losses = self._train()
        pairs, test = self._test()
        passed = test["passed"] is True
        result = history.Result(*losses, pairs, test["elo"], test["elo_interval"], passed)
        # A champion that someone put there meanwhile has not been beaten.
        if passed and champion.read_bytes() == self.parent.read_bytes():
            files.write(champion, self.challenger.read_bytes())
        history.write(work / "history.json", [*self.results, result])
        history.plot(work / "history.png", [*self.results, result])
        return result

    def _folder(self, number: int) -> Path:
        return self.settings.work / f"generation-{number:03}"

    def _seed(self, step: str, shard: int) -> int:
        name = f"{self.settings.seed} {self.number} {step} {shard}"
        return int.from_bytes(hashlib.sha256(name.encode()).digest()[:4])

    def _ludens(self, *arguments: object) -> str:
        return engine.run(self.settings.ludens, arguments)

    def _self_play(self) -> None:
        settings, network, scratch = self.settings, self.parent.read_bytes(), self.cluster.scratch
        if scratch:
            scratch.mkdir(exist_ok=True)

        def job(shard: int) -> engine.SelfPlay:
            seed, size = self._seed("games", shard), SIZES[shard % len(SIZES)]
            return engine.SelfPlay(network, seed, settings.shard_games, settings.nodes, size)

        jobs = [(self.folder / f"games-{n:04}.jsonl", job(n)) for n in range(settings.shards)]
        title = f"generation {self.number}: self-play"
        for _ in tqdm(self.cluster.results(jobs), title, len(jobs), unit="shard", disable=None):
            pass
        if scratch:
            shutil.rmtree(scratch)

    def _train(self) -> tuple[float, float]:
        losses = self.folder / "losses.json"
        if not losses.exists():
            numbers = range(max(1, self.number + 1 - self.settings.window), self.number + 1)
            samples = [self._samples(self._folder(number)) for number in numbers]
            network, *both = self.train(self.parent, samples, self._seed("training", 0))
            files.write(self.challenger, network)
            files.write(losses, json.dumps(both).encode())
        value, policy = json.loads(losses.read_bytes())
        return value, policy

    def _samples(self, folder: Path) -> Path:
        path = folder / "samples.bin"
        if not path.exists():
            with files.replacing(path) as draft:
                self._ludens("lab", "samples", *sorted(folder.glob("*.jsonl")), "--output", draft)
        return path

    def _test(self) -> tuple[list[int], dict[str, Any]]:
        """The pairs and the state of the SPRT. Shards count in order, so it is repeatable."""
        settings, networks = self.settings, (self.challenger.read_bytes(), self.parent.read_bytes())

        def job(shard: int) -> engine.Match:
            seed, rule = self._seed("match", shard), RULES[shard % len(RULES)]
            return engine.Match(*networks, seed, rule, settings.shard_pairs, settings.match_nodes)

        jobs = ((self.folder / f"match-{n:04}.json", job(n)) for n in range(settings.match_shards))
        pairs, test = [0] * 5, {}
        with (
            closing(self.cluster.results(jobs)) as shards,
            tqdm(desc=f"generation {self.number}: match", unit="pair", disable=None) as bar,
        ):
            for count, shard in enumerate(shards, 1):
                pairs = [old + new for old, new in zip(pairs, json.loads(shard), strict=True)]
                test = json.loads(self._ludens("lab", "sprt", *pairs, "--bounds", *settings.sprt))
                bar.set_postfix(elo=round(test["elo"]), llr=round(test["llr"], 2))
                bar.update(settings.shard_pairs)
                # Every rule has its say before a verdict.
                if test["passed"] is not None and count % len(RULES) == 0:
                    break
        return pairs, test
