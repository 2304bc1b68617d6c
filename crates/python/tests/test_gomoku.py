import pickle

import pytest
from ludens import gomoku
from ludens.gomoku import Position

DOUBLE_THREE = "g8a1i8a3h7a5h9a7"


def test_results_are_the_command_lines(agrees):
    found = gomoku.analyze("h8i9g7", nodes=5000, lines=2, exclude=["i7"])
    agrees(
        found,
        "best depth nodes",
        "gomoku",
        "analyze",
        "h8i9g7",
        "--nodes=5000",
        "--lines=2",
        "--exclude=i7",
    )
    assert len(found.lines) == 2
    won = gomoku.solve("h8a1i8a3j8a5", kind="VCF", nodes=5000)
    assert won.result == "win"
    agrees(
        won,
        "result plies line defences otherwise",
        "gomoku",
        "solve",
        "h8a1i8a3j8a5",
        "--kind=vcf",
        "--nodes=5000",
    )


def test_the_referee_explains_and_refuses():
    (ruling,) = gomoku.forbidden(DOUBLE_THREE).forbidden
    assert (ruling.point, ruling.reason, len(ruling.lines)) == ("h8", "double-three", 2)
    assert not gomoku.forbidden(DOUBLE_THREE, rule="freestyle")
    position = Position(DOUBLE_THREE)
    assert len(position.legal_moves()) == 225 - 8 - 1
    with pytest.raises(ValueError, match="h8"):
        position.play("h8")


def test_a_game_between_levels_ends():
    position = Position(rule="freestyle", size=9)
    while not position.outcome:
        position = position.play(
            gomoku.choose(position, level=1 if position.to_move == "white" else None, nodes=2000)
        )
    assert position.outcome["winner"] == "black"


def test_positions_are_values():
    position = Position.from_stones(["a2"], ["c1", "d1"], "white", size=9).play("e5 F6 g7")
    twin = pickle.loads(pickle.dumps(position))
    assert (twin, twin.moves, hash(twin)) == (position, ["e5", "f6", "g7"], hash(position))
    assert eval(repr(position)) == position
    assert position.to_array()[:2, :4].tolist() == [[0, 0, -1, -1], [1, 0, 0, 0]]
