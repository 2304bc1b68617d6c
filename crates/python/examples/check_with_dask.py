"""Checks 100,000 generated levels through Dask: python check_with_dask.py [LEVELS] [SCHEDULER]

Without a scheduler's address it starts workers on this machine. It needs `pip install distributed`.
"""

import sys
from collections import Counter

from distributed import Client
from ludens import platformer

BATCH = 500
# Unless told otherwise, Dask listens on every interface.
LOCAL = {
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
    "worker_dashboard_address": "127.0.0.1:0",
}


def tally(seeds: range) -> Counter[str]:
    levels = map(platformer.generate, seeds)
    return Counter(
        check.verdict for check in platformer.check_many(levels, nodes=20_000, threads=1)
    )


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
    with Client(sys.argv[2]) if len(sys.argv) > 2 else Client(**LOCAL) as client:
        jobs = client.map(tally, [seeds[start : start + BATCH] for start in seeds[::BATCH]])
        print(dict(sum(client.gather(jobs), Counter[str]())))
