"""Records PyTorch's outputs for the engine's test that both agree.

`python -m ludens_training.reference NETWORK SAMPLES` prints a line for each position of the
samples: the value, and the five likeliest points by their index, each with its log-probability.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import torch

from . import export, samples
from .train import Trainer

MOVES = 5


def outputs(network: Path, path: Path) -> Iterator[tuple[float, list[tuple[int, float]]]]:
    trained, held_out = samples.read(path)
    trainer = Trainer(export.load(network), trained + held_out)
    table = trainer.network.table(trainer.codes).detach()
    for batch in trained + held_out:
        with torch.no_grad():
            values, policy = trainer.network(table, trainer.shape(batch))
        logs, points = policy.log_softmax(1).topk(MOVES)
        for value, *moves in zip(values.tolist(), points.tolist(), logs.tolist(), strict=True):
            likely = [(point, round(log, 3)) for point, log in zip(*moves, strict=True)]
            yield round(value, 3), [move for move in likely if move[1] > -20]


if __name__ == "__main__":
    for output in outputs(*map(Path, sys.argv[1:])):
        print(json.dumps(output, separators=(",", ":")))
