import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from conftest import WEAK, wait_for

from ludens_training import cluster, engine

LOOPBACK_ONLY = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


@pytest.fixture
def two_workers(tmp_path):
    def dask(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK_ONLY]
        return subprocess.Popen([*command, "--scheduler-file", tmp_path / "scheduler.json"])

    processes = [dask("scheduler", "--port", "0")]
    processes += [dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]

    def address():
        with suppress(OSError, ValueError):
            return json.loads((tmp_path / "scheduler.json").read_text())["address"]

    try:
        yield wait_for(address), psutil.Process(processes[1].pid)
    finally:
        for process in processes:
            process.kill()
            process.wait()


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_a_killed_worker_loses_no_shard_and_doubles_none(two_workers, ludens, tmp_path):
    address, victim = two_workers
    jobs = [
        (tmp_path / f"{seed}.jsonl", engine.SelfPlay(WEAK.read_bytes(), seed, 3, 1000, 15))
        for seed in range(6)
    ]
    with cluster.connect(address, 0, ludens, tmp_path) as pool, ThreadPoolExecutor() as threads:
        pool.client.wait_for_workers(2)
        results = threads.submit(lambda: list(pool.results(jobs)))
        wait_for(victim.children)
        victim.kill()
        texts = [path.read_text() for path in results.result(timeout=120)]
        assert texts == [job(ludens, None) for _, job in jobs]
        assert len(pool.client.nthreads()) == 1


def test_a_cluster_keeps_the_shards_of_a_client_that_was_stopped(two_workers, ludens, tmp_path):
    address, _ = two_workers
    job = engine.SelfPlay(WEAK.read_bytes(), 0, 3, 1000, 15)

    def stopped_after_one():
        yield tmp_path / "games.jsonl", job
        raise KeyboardInterrupt

    with cluster.connect(address, 0, ludens, tmp_path) as pool, pytest.raises(KeyboardInterrupt):
        pool.client.wait_for_workers(2)
        list(pool.results(stopped_after_one()))
    # With no engine to run, the games can only be those that the first client asked for.
    with cluster.connect(address, 0, "no-such-program", tmp_path) as pool:
        (path,) = pool.results([(tmp_path / "games.jsonl", job)])
        assert path.read_text() == job(ludens, None)
        assert not pool.client.list_datasets()


def test_an_engine_dies_with_its_worker(two_workers, ludens, tmp_path):
    address, victim = two_workers
    endless = engine.SelfPlay(WEAK.read_bytes(), 0, 10**9, 1000, 15)
    with cluster.connect(address, 0, ludens, tmp_path) as pool:
        pool.client.wait_for_workers(2)
        running = [
            pool.client.submit(endless, ludens, None, workers=[worker], pure=False)
            for worker in pool.client.nthreads()
        ]
        (orphan,) = wait_for(lambda: [c for c in victim.children() if "selfplay" in c.cmdline()])
        victim.kill()
        assert wait_for(lambda: is_gone(orphan))
        pool.client.cancel(running)


def test_the_local_default_stays_on_loopback(ludens, tmp_path):
    with cluster.connect(None, 2, ludens, tmp_path):
        ours = [psutil.Process(), *psutil.Process().children(recursive=True)]
        sockets = [s for p in ours if not is_gone(p) for s in p.net_connections("inet")]
        assert sum(s.status == psutil.CONN_LISTEN for s in sockets) >= 3
        assert {end.ip for s in sockets for end in (s.laddr, s.raddr) if end} == {"127.0.0.1"}
