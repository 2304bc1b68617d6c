"""Fits the network to samples: `python -m ludens_training.train SAMPLES... --output FILE`."""

import argparse
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from . import InputError, export, learning_rate, samples
from .model import Network
from .samples import Batch, Shaper

# The policy's loss counts this much beside the value's.
POLICY_WEIGHT = 0.2
WEIGHT_DECAY = 0.02
# A view's own weights are pulled harder toward the shared ones.
OWN_DECAY = 0.1
CPU_PART_SIZE = 128


@dataclass(frozen=True)
class Loss:
    """Mean cross-entropies in nats."""

    value: float
    policy: float


class Trainer:
    """Runs a network over batches, on a GPU if there is one."""

    def __init__(self, network: Network, batches: list[Batch]) -> None:
        device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        codes = samples.line_codes(batches)
        self.network = network.to(device)
        self.codes = torch.from_numpy(codes).to(device)
        self.shape = Shaper(codes, device)
        self.part_size = CPU_PART_SIZE if device.type == "cpu" else sys.maxsize

    def loss(self, batch: Batch) -> Tensor:
        """The value's and the policy's loss. Adds to the gradients, if they are on."""
        table = self.network.table(self.codes)
        # The parts share one table, so its gradient is carried back only once.
        leaf = table.detach().requires_grad_(table.requires_grad)
        total = torch.zeros(2, device=table.device)
        for inputs in map(self.shape, batch.split(self.part_size)):
            value, policy = self.network(leaf, inputs)
            losses = [
                functional.binary_cross_entropy_with_logits(value, inputs.value, reduction="sum"),
                functional.cross_entropy(policy, inputs.best, ignore_index=-1, reduction="sum"),
            ]
            part = torch.stack(losses) / len(batch.positions)
            if table.requires_grad:
                torch.autograd.backward(part[0] + POLICY_WEIGHT * part[1])
            total += part.detach()
        if table.requires_grad:
            torch.autograd.backward(table, leaf.grad)
        return total


def train(
    network: Network,
    trained: list[Batch],
    held_out: list[Batch],
    epochs: int,
    rate: float,
    seed: int,
) -> Iterator[tuple[Loss, Loss]]:
    """Trains in place, and yields each epoch's loss on the trained and the held-out batches."""
    if epochs < 1:
        raise InputError("training needs at least one epoch")
    if not trained or not held_out:
        raise InputError("there are too few games to train on some and hold others out")
    trainer, order = Trainer(network, trained + held_out), random.Random(seed)
    groups = [
        {
            "params": [p for n, p in network.named_parameters() if n.endswith(part)],
            "weight_decay": d,
        }
        for part, d in (("shared", WEIGHT_DECAY), ("own", OWN_DECAY))
    ]
    optimizer = torch.optim.AdamW(groups, lr=rate, betas=(0.9, 0.99), fused=True)
    steps = epochs * len(trained)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.03 * steps + 1), 1.01 - step / steps)
    )
    for _ in range(epochs):
        order.shuffle(trained)
        losses = []
        for batch in tqdm(trained, "training", leave=False, unit="batch", disable=None):
            optimizer.zero_grad()
            losses.append(trainer.loss(batch))
            optimizer.step()
            schedule.step()
        with torch.no_grad():
            checks = [trainer.loss(batch) for batch in held_out]
        yield _mean(losses, trained), _mean(checks, held_out)


def _mean(losses: list[Tensor], batches: list[Batch]) -> Loss:
    sizes = torch.tensor([float(len(batch.positions)) for batch in batches])
    return Loss(*(sizes @ torch.stack(losses).cpu() / sizes.sum()).tolist())


def challenger(
    start: Path | None, paths: list[Path], seed: int, epochs: int, rate: float
) -> tuple[bytes, float, float]:
    """The weights file of a network trained on from `start`, and its two held-out losses."""
    torch.manual_seed(seed)
    network = export.load(start) if start else Network()
    files = [samples.read(path) for path in paths]
    lessons, checks = ([batch for file in files for batch in file[part]] for part in (0, 1))
    losses = train(network, lessons, checks, epochs, rate, seed)
    for epoch, (trained, held_out) in enumerate(losses, 1):
        print(
            f"epoch {epoch}: value {trained.value:.4f} (held out {held_out.value:.4f}), "
            f"policy {trained.policy:.4f} (held out {held_out.policy:.4f})",
            file=sys.stderr,
        )
    return export.to_bytes(network), held_out.value, held_out.policy


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the gomoku network to samples.")
    parser.add_argument("samples", nargs="+", type=Path, help="from `ludens gomoku lab samples`")
    parser.add_argument("--output", type=Path, required=True, help="the weights file to write")
    parser.add_argument("--start", type=Path, help="weights to go on from [default: random]")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument(
        "--rate", type=learning_rate, default=0.01, help="the highest learning rate"
    )
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    try:
        network, *_ = challenger(args.start, args.samples, args.seed, args.epochs, args.rate)
        args.output.write_bytes(network)
    except (InputError, OSError) as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
