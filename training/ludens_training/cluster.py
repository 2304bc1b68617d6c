"""Runs shards on Dask, on this machine or on a cluster, and keeps each result in a file."""

import logging
import signal
import sys
import warnings
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from distributed import Client, LocalCluster

from . import InputError, files
from .engine import Job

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

    def results(self, jobs: Iterable[tuple[Path, Job]]) -> Generator[Path]:
        """Each job's file, in order. A job whose file exists has run already. Dask runs a job
        again if its worker dies, and since a result is known by its file it counts once."""
        waiting: deque[tuple[Path, Any]] = deque()
        try:
            for path, job in jobs:
                waiting.append((path, None if path.exists() else self._submit(job)))
                if len(waiting) > SHARDS_PER_THREAD * sum(self.client.nthreads().values()):
                    yield self._collect(*waiting.popleft())
            while waiting:
                yield self._collect(*waiting.popleft())
        except (GeneratorExit, Exception):
            for _, future in waiting:
                if future is not None:
                    self._release(future)
            raise

    def _submit(self, job: Job) -> Any:
        """A published job outlives this process, and the run that resumes finds it by its key."""
        key = f"ludens-{job.digest()}"
        # A retry can find the engine of a killed worker still holding its file for a moment.
        future = self.client.submit(job, self.ludens, self.scratch, key=key, retries=2)
        self.client.publish_dataset(future, name=key, override=True)
        return future

    def _collect(self, path: Path, future: Any) -> Path:
        if future is not None:
            error = future.exception()
            if error is None:
                files.write(path, future.result().encode())
            self._release(future)
            if error is not None:
                raise error
        return path

    def _release(self, future: Any) -> None:
        with suppress(KeyError):
            self.client.unpublish_dataset(future.key)
        future.release()


def _start_workers(count: int) -> LocalCluster:
    # Workers inherit the ignored signal, so Ctrl-C stops this process, which then closes them.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return LocalCluster(
                n_workers=count,
                threads_per_worker=1,
                host=LOOPBACK,
                dashboard_address=LOOPBACK_PORT,
                worker_dashboard_address=LOOPBACK_PORT,
                scheduler_kwargs={"dashboard": False},
                dashboard=False,
                silence_logs=logging.ERROR,
            )
    finally:
        signal.signal(signal.SIGINT, handler)


@contextmanager
def connect(scheduler: str | None, workers: int, ludens: str, scratch: Path) -> Iterator[Cluster]:
    """The cluster behind a scheduler's address, or else new workers that stay on loopback."""
    with ExitStack() as stack:
        address = scheduler or stack.enter_context(_start_workers(workers))
        try:
            client = stack.enter_context(Client(address))
        except ValueError as cause:
            raise InputError(f"{scheduler} is not a scheduler's address: {cause}") from None
        if not client.nthreads():
            print(f"waiting for a worker to join {scheduler}", file=sys.stderr)
        yield Cluster(client, ludens, None if scheduler else scratch)
