"""Runs shards on Dask, on this machine or on a cluster, and keeps each result in a file."""

import logging
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from distributed import Client, LocalCluster

from . import files

Job = Callable[[str, Path | None], str]

# Dask's HTTP ports bind every interface unless they are told otherwise, even with no dashboard.
LOOPBACK = "127.0.0.1"
LOOPBACK_PORT = f"{LOOPBACK}:0"
# Shards under way per worker thread. More would be wasted when a test stops early.
SHARDS_PER_THREAD = 2


@dataclass(frozen=True)
class Cluster:
    client: Client
    # The `ludens` command as the workers know it.
    ludens: str
    # A folder that every worker sees, if they all run on this machine.
    scratch: Path | None

    def results(self, jobs: Iterable[tuple[Path, Job]]) -> Generator[str]:
        """The result of each job, in order. A job whose file exists has run already. Dask runs a
        job again if its worker dies, and since a result is known by its file it counts once."""
        waiting: deque[tuple[Path, Any]] = deque()
        try:
            for path, job in jobs:
                waiting.append((path, None if path.exists() else self._submit(job)))
                if len(waiting) > SHARDS_PER_THREAD * sum(self.client.nthreads().values()):
                    yield _collect(*waiting.popleft())
            while waiting:
                yield _collect(*waiting.popleft())
        finally:
            self.client.cancel([future for _, future in waiting if future is not None])

    def _submit(self, job: Job) -> Any:
        # A retry can find the engine of a killed worker still holding its file for a moment.
        return self.client.submit(job, self.ludens, self.scratch, pure=False, retries=2)


def _collect(path: Path, future: Any) -> str:
    if future is not None:
        files.write(path, future.result().encode())
    return path.read_text(encoding="utf-8")


@contextmanager
def connect(scheduler: str | None, workers: int, ludens: str, scratch: Path) -> Iterator[Cluster]:
    """The cluster behind a scheduler's address, or else new workers that stay on loopback."""
    with ExitStack() as stack:
        address = scheduler or stack.enter_context(
            LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host=LOOPBACK,
                dashboard_address=LOOPBACK_PORT,
                worker_dashboard_address=LOOPBACK_PORT,
                scheduler_kwargs={"dashboard": False},
                dashboard=False,
                silence_logs=logging.ERROR,
            )
        )
        yield Cluster(stack.enter_context(Client(address)), ludens, None if scheduler else scratch)
