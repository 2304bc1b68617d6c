import pickle

import numpy as np
import pytest
from ludens import tactics

MAP = "1 2\n3 5 M\n3 0 T\n3 4 B\n"


def test_a_solution_is_the_command_lines_and_wins(agrees):
    solution = tactics.solve("\ufeff" + MAP.replace("\n", "\r\n"), nodes=100_000)
    agrees(
        solution,
        "result rounds optimal input actions",
        "tactics",
        "solve",
        "-",
        "--nodes=100000",
        stdin=MAP,
    )
    game = tactics.Game(MAP)
    for action in solution.actions:
        game.play(action)
    assert game.outcome == "won"


def test_a_puzzle_is_the_command_lines(agrees):
    puzzle = tactics.generate(3, difficulty="beginner", rules="forest")
    agrees(
        puzzle,
        "map rounds needs",
        "tactics",
        "generate",
        "--seed=3",
        "--difficulty=beginner",
        "--rules=forest",
    )


def test_copies_go_on_separately_and_illegal_actions_change_nothing():
    game = tactics.Game(MAP)
    before = game.copy()
    assert game.move(np.array([3, 0]), (2, 0))[0]["type"] == "moved"
    with pytest.raises(ValueError):
        game.move((2, 0), (1, 0))
    assert [unit.at for unit in pickle.loads(pickle.dumps(game)).units if unit.is_friend] == [
        (2, 0)
    ]
    assert [unit.at for unit in before.units if unit.is_friend] == [(3, 0)]
    assert game.terrain[3][5] == "mountain"
