"""Ludens as a guest in a Python process: bad input, Ctrl-C, threads and notebooks."""

import io
import signal
import threading
import time
from xml.etree import ElementTree

import gymnasium
import numpy as np
import pytest
from ludens import gomoku, platformer, steering, tactics
from PIL import Image

LEVEL = platformer.generate(0)


def env(**options):
    made = gymnasium.make("ludens/Platformer-v0", **options).unwrapped
    made.reset()
    return made


def crowd():
    return steering.World.from_scene(steering.scene("boids2d", 50))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("gomoku.analyze(5)", TypeError, "position must be a str"),
        ("gomoku.analyze('h8h8')", ValueError, "move 2"),
        ("gomoku.analyze('h8', rule='go')", ValueError, "rule"),
        ("gomoku.analyze('h8', size=-1)", ValueError, "size"),
        ("gomoku.analyze('h8', time='2s')", TypeError, "time must be a number"),
        ("gomoku.analyze('h8', time=float('nan'))", ValueError, "time must be from"),
        ("gomoku.analyze({'black': ['h8']})", ValueError, "white"),
        ("gomoku.solve('a1b1a2b2a3b3a4b4a5')", ValueError, "over"),
        ("gomoku.Position().ruling('t20')", ValueError, "off the board"),
        ("tactics.solve('1 1')", ValueError, "line"),
        ("tactics.solve(None)", TypeError, "map must be a str"),
        ("tactics.generate(rules='desert')", ValueError, "swamp, forest"),
        ("tactics.generate(needs=['luck'])", ValueError, "ocean"),
        ("platformer.check('')", ValueError, "empty"),
        ("platformer.check(None)", TypeError, "not NoneType"),
        ("platformer.check([[1, 2], [3]])", ValueError, "equally long"),
        ("platformer.check(np.zeros((4, 4)))", TypeError, "float64"),
        ("platformer.check(np.zeros((2, 4, 4), int))", ValueError, "shape"),
        ("platformer.check(np.full((4, 4), 11))", ValueError, "0 to 10"),
        ("platformer.check(LEVEL, no_runing=True)", TypeError, "no_runing"),
        ("platformer.check(LEVEL, nodes=0)", ValueError, "nodes"),
        ("platformer.check_many(LEVEL.text)", TypeError, "list of levels"),
        ("platformer.check_many([LEVEL, None])", TypeError, r"levels\[1\]"),
        ("platformer.replay(LEVEL, ['R', 'X'])", ValueError, "not a button"),
        ("platformer.route(LEVEL, jump_cost=-1)", ValueError, "jump_cost"),
        ("env().step(12)", ValueError, "from 0 to 11"),
        ("env().step(1.5)", TypeError, "integer"),
        ("env().step([1, 2])", ValueError, "shape"),
        ("env().restore_state(3)", TypeError, "int"),
        ("env(levels=[])", ValueError, "empty"),
        ("steering.World(dt=0)", ValueError, "dt"),
        ("steering.World(avoidance='none')", ValueError, "orca"),
        ("steering.run('{')", ValueError, "line 1"),
        ("crowd().add(np.zeros((4, 3)))", ValueError, r"\(n, 2\)"),
        ("crowd().add([['a', 'b']])", TypeError, "numbers"),
        ("crowd().add([0, 0], size=2)", TypeError, "size"),
        ("crowd().set_goals(np.zeros((7, 2)))", ValueError, "50 rows"),
        ("crowd().remove(3)", ValueError, "not the handle"),
        ("crowd().remove(None)", TypeError, "handles"),
        ("crowd().remove_obstacle(3)", ValueError, "stale"),
        ("crowd().steer([steering.behaviour('seek', 3)])", ValueError, "target"),
        ("crowd().steer([steering.behaviour('dance')])", ValueError, "wander"),
        ("crowd().steer(steering.behaviour('wander'))", TypeError, "must be a list"),
    ],
)
def test_bad_input_raises_an_error_that_names_the_cause(call, error, words):
    with pytest.raises(error, match=words):
        eval(call)


@pytest.mark.parametrize(
    "call",
    [
        "gomoku.analyze('h8i9', time=600, threads=1)",
        "gomoku.solve('h8i9g7', time=600)",
        "platformer.check_many([LEVEL] * 20_000, hold=7, time=600)",
        "crowd().step(10**12)",
    ],
)
def test_a_long_call_lets_threads_run_and_stops_on_ctrl_c(call):
    # The timer's thread can send the signal only if the call has let go of the GIL.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer, began = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]), time.monotonic()
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            eval(call)
    finally:
        timer.cancel()
    assert time.monotonic() - began < 60


def test_things_draw_themselves(levels):
    assert (np.array(Image.open(io.BytesIO(LEVEL._repr_png_()))) == LEVEL.image()).all()
    wall = levels / "puzzles/wall-5.txt"
    results = [
        platformer.check(wall),
        platformer.repair(wall),
        platformer.play(wall),
        platformer.Level(wall),
    ]
    assert len({result._repr_png_() for result in results}) == 4
    for thing, discs in [
        (gomoku.Position("h8i9g7"), 3),
        (tactics.Game("0 2 3 0 T 3 4 B"), 2),
        (crowd(), 50),
        (steering.World(), 0),
    ]:
        assert len(ElementTree.fromstring(thing._repr_svg_()).findall("{*}circle")) == discs
