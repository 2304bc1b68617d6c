"""`python -m ludens_training`: runs generations of the gomoku network."""

import argparse
import dataclasses
import functools
import importlib.util
import os
import shutil
from pathlib import Path

from . import InputError, cluster, history, learning_rate
from .generation import Generation, Settings

COUNTS = {
    "workers": (os.cpu_count() or 1, "local workers, if no scheduler is given"),
    "shards": (64, "shards of self-play per generation"),
    "shard-games": (240, "games per shard of self-play"),
    "nodes": (5000, "nodes per move in self-play"),
    "window": (4, "generations whose games are trained on"),
    "epochs": (3, "passes over those games"),
    "match-nodes": (10_000, "nodes per move in the test"),
    "match-shards": (120, "shards after which an undecided test fails"),
    "shard-pairs": (10, "pairs of games per shard of the test"),
}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m ludens_training",
        description="Self-play, train a challenger, and make it champion if it passes an SPRT.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--work", type=Path, default="data", help="the folder for games and results")
    add(
        "--champion",
        type=Path,
        default="crates/gomoku-engine/weights/network.bin",
        help="the network to improve; a challenger that passes replaces it",
    )
    add("--ludens", default="target/release/ludens", help="the command, at one path for all")
    add("--scheduler", metavar="ADDRESS", help="a Dask scheduler to run the shards on")
    add("--generations", type=positive, metavar="N", help="stop after this one, not after the next")
    add("--seed", type=int, default=0, help="seeds the games and the training")
    add("--rate", type=learning_rate, default=0.004, help="the highest learning rate")
    add("--sprt", type=float, nargs=2, default=(0, 30), metavar=("LOW", "HIGH"), help="in Elo")
    for name, (default, meaning) in COUNTS.items():
        add(f"--{name}", type=positive, default=default, metavar="N", help=meaning)
    return parser


def run(args: argparse.Namespace) -> None:
    found = shutil.which(args.ludens)
    if found is None:
        raise InputError(f"{args.ludens} was not found; build it with `cargo build --release`")
    if importlib.util.find_spec("torch") is None:
        raise InputError("PyTorch is missing; install it with `pip install './training[torch]'`")
    if args.sprt[0] >= args.sprt[1]:
        raise InputError("--sprt needs LOW to be below HIGH")
    # Dask's workers import this module too, and have no use for PyTorch.
    from .train import challenger

    args.ludens, args.work = os.path.abspath(found), args.work.resolve()
    settings = Settings(**{f.name: getattr(args, f.name) for f in dataclasses.fields(Settings)})
    train = functools.partial(challenger, epochs=args.epochs, rate=args.rate)
    done = len(history.read(args.work / "history.json"))
    last = args.generations or done + 1
    if last <= done:
        print(f"{args.work} already holds generation {done}; raise --generations to go on")
        return
    with cluster.connect(args.scheduler, args.workers, args.ludens, args.work / "scratch") as pool:
        for number in range(done + 1, last + 1):
            result, verdict = Generation(settings, pool, train).run()
            low, high = result.elo_interval
            print(
                f"generation {number}: {result.elo:+.0f} Elo (95%: {low:+.0f} to {high:+.0f}) "
                f"over {2 * sum(result.pairs)} games, {verdict}; see {args.work / 'history.png'}"
            )


if __name__ == "__main__":
    arguments = parser()
    try:
        run(arguments.parse_args())
    except (InputError, OSError) as error:
        arguments.exit(2, f"error: {error}\n")
    except KeyboardInterrupt:
        arguments.exit(130, "stopped; the same command goes on from here\n")
