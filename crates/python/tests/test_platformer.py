import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from ludens import platformer
from ludens.platformer import Level


@pytest.mark.parametrize("name", ["puzzles/wall-4.txt", "puzzles/wall-5.txt", "grid/demo.grid"])
def test_results_are_the_command_lines(agrees, levels, name):
    level, budget = levels / name, ["--nodes=200000", "--mode=large"]
    options = {"nodes": 200_000, "mode": "large"}
    check = platformer.check(level, hold=2, no_harm=True, **options)
    fields = "verdict actions completion furthest reason obstacle coins warnings"
    agrees(check, fields, "platformer", "check", level, "--hold=2", "--no-harm", *budget)
    route = platformer.route(level, jump_cost=7, coin_cost=-1, **options)
    agrees(
        route,
        "route cost actions action_cost",
        "platformer",
        "route",
        level,
        "--jump-cost=7",
        "--coin-cost=-1",
        *budget,
    )
    agrees(
        platformer.front(level, seed=4, **options),
        "front",
        "platformer",
        "front",
        level,
        "--seed=4",
        *budget,
    )
    agrees(
        platformer.repair(level, **options),
        "edits text actions",
        "platformer",
        "repair",
        level,
        *budget,
    )
    agrees(platformer.play(level), "outcome actions", "platformer", "play", level)


def test_a_level_may_be_text_rows_or_an_array():
    rows = ["----", "----", "--E-", "XXXX"]
    cells = np.array([list(row) for row in rows])
    numbers = np.array([["XS-?QE".index(cell) for cell in row] for row in rows], np.uint8)
    typed = "\ufeff" + "\r\n".join(rows) + "\r\n\r\n"
    for form in [
        typed,
        rows,
        [row + "\n" for row in rows],
        np.array(rows),
        cells,
        cells.astype("S"),
        numbers,
        numbers.tolist(),
    ]:
        assert Level(form).text.split() == rows
        assert pickle.loads(pickle.dumps(Level(form))) == Level(form)
    assert [check.verdict for check in platformer.check_many(np.stack([numbers] * 3))] == [
        "winnable"
    ] * 3


def test_a_batch_keeps_its_order_and_its_runs_replay():
    batch = [platformer.generate(seed).text for seed in range(20)]
    batch[7] = "---\n--"
    with pytest.raises(ValueError, match=r"levels\[7\]: line 2"):
        platformer.check_many(batch)
    results = platformer.check_many(batch, threads=3, errors="return", nodes=20_000)
    assert isinstance(results.pop(7), ValueError)
    del batch[7]
    assert results == [platformer.check(level, nodes=20_000) for level in batch]
    assert (
        platformer.replay(batch[0], pickle.loads(pickle.dumps(results[0])).actions).outcome == "win"
    )


def test_the_dask_example_checks_its_levels():
    example = Path(__file__).parents[1] / "examples/check_with_dask.py"
    printed = subprocess.run(
        [sys.executable, example, "600"], capture_output=True, text=True, timeout=120, check=True
    )
    assert sum(eval(printed.stdout).values()) == 600


def test_any_kind_of_bad_level_leaves_the_rest_of_a_batch(tmp_path):
    batch = [None, tmp_path / "missing.txt", platformer.generate(0)]
    wrong, missing, good = platformer.check_many(batch, errors="return", nodes=20_000)
    assert (type(wrong), type(missing), good.verdict) == (TypeError, FileNotFoundError, "winnable")
