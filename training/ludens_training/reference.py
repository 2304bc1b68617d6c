"""Records PyTorch's outputs for the engine's test that both agree.

`python -m ludens_training.reference NETWORK SAMPLES` prints, for each position of the samples'
first batch, the value and the log-probabilities of its five likeliest moves.
"""

import json
import sys
from pathlib import Path

import torch

from . import export, samples
from .train import Trainer

MOVES = 5


def main(network: Path, path: Path) -> None:
    batch = samples.read(path)[0]
    trainer = Trainer(export.load(network), [batch])
    with torch.no_grad():
        values, policy = trainer.network(trainer.network.table(trainer.codes), trainer.shape(batch))
    for value, moves in zip(values, policy.log_softmax(1).topk(MOVES).values, strict=True):
        likely = [round(move, 3) for move in moves.tolist() if move > -20]
        print(json.dumps([round(value.item(), 3), likely]))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
