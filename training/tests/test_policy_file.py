import json
import os
import subprocess

import numpy as np

from ludens_agent import policy_file

FEATURES, GROUNDED = 211, 4


def test_the_game_plays_a_written_policy(tmp_path):
    # Its first unit is whether the player is on the ground, which makes it prefer R to RS.
    first = np.zeros((3, FEATURES), np.float32)
    first[0, GROUNDED] = 1
    second = np.array([[0, 0, 0], [2, 0, 0]], np.float32)
    layers = [(first, np.zeros(3, np.float32)), (second, np.array([1, 0], np.float32))]
    (tmp_path / "policy.bin").write_bytes(policy_file.encode(["RS", "R"], 1, layers))
    (tmp_path / "level.txt").write_text("--------\n-M------\n--------\n------F-\nXXXXXXXX\n")
    command = [os.environ["LUDENS_BIN"], "platformer", "play", "level.txt", "--policy=policy.bin"]
    played = json.loads(subprocess.check_output([*command, "--json"], cwd=tmp_path, timeout=60))
    assert (played["outcome"], played["actions"][0], played["actions"][-1]) == ("win", "RS", "R")
