"""Times the vector environment, and a crowd's step."""

from collections.abc import Callable
from time import perf_counter

import gymnasium
import ludens
import numpy as np


def seconds_each(count: int, work: Callable[[int], object]) -> float:
    began = perf_counter()
    for index in range(count):
        work(index)
    return (perf_counter() - began) / count


def environment(games: int) -> None:
    levels = [ludens.platformer.generate(seed) for seed in range(100)]
    env = gymnasium.make_vec("ludens/Platformer-v0", games, levels=levels)
    env.reset(seed=0)
    # Mostly running right, so that enemies wake and games end.
    actions = np.random.default_rng(0).choice([1, 3, 3, 4, 4, 4, 8], (1000, games))
    rate = games / seconds_each(len(actions), lambda index: env.step(actions[index]))
    print(f"{games} games with tile observations: {rate:,.0f} steps a second")


def crowd() -> None:
    """That of crates/steering-c/examples/step_bench.rs."""
    index = np.arange(10_000)
    places = 2 * np.stack([index % 100, index // 100], axis=1)
    world = ludens.steering.World()
    world.add(places)
    world.set_goals(places[index * 7919 % len(index)])
    each = seconds_each(200, lambda _: (world.step(), world.positions))
    print(f"positions: {1000 * each:.3f} ms a step, signature {world.signature()}")


if __name__ == "__main__":
    for games in (16, 64, 256, 1024):
        environment(games)
    crowd()
