import copy
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from ludens import platformer
from ludens.env import ACTIONS

NAME = "ludens/Platformer-v0"


@pytest.mark.parametrize(
    "options", [{}, {"observation": "features", "hold": 3}, {"level": platformer.generate(1).text}]
)
def test_gymnasiums_checker_has_nothing_to_say(options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(NAME, render_mode="rgb_array", **options).unwrapped)


def test_the_planners_run_wins_and_earns_the_way(levels):
    level = levels / "puzzles/wall-4.txt"
    run = platformer.check(level, nodes=100_000).actions
    env = gymnasium.make(NAME, level=level, win_reward=100)
    start = env.reset()[1]["x"]
    steps = [env.step(ACTIONS.index(buttons)) for buttons in run]
    assert [step[2] for step in steps] == [False] * (len(run) - 1) + [True]
    assert [step[4]["x"] for step in steps] == platformer.replay(level, run).x
    assert sum(step[1] for step in steps) == pytest.approx(100 + (steps[-1][4]["x"] - start) / 16)
    assert steps[-1][4]["won"]


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("observation", ["tiles", "features"])
def test_the_native_vector_acts_as_gymnasiums_own(mode, observation):
    options = {"observation": observation, "hold": 4, "timer": 2}
    ours = gymnasium.make_vec(NAME, 5, autoreset_mode=mode, **options)
    theirs = SyncVectorEnv(
        [lambda: gymnasium.make(NAME, **options).unwrapped] * 5, autoreset_mode=mode
    )
    np.testing.assert_equal(ours.reset(seed=9), theirs.reset(seed=9))
    endings = np.zeros(2)
    for actions in np.random.default_rng(0).integers(0, 6, (80, 5)):
        found, expected = ours.step(actions), theirs.step(actions)
        np.testing.assert_equal(found[:4], expected[:4])
        np.testing.assert_equal(_reported(found[4]), _reported(expected[4]))
        assert found[0] in ours.observation_space
        endings += found[2].sum(), found[3].sum()
        if mode is AutoresetMode.DISABLED and (ended := found[2] | found[3]).any():
            np.testing.assert_equal(
                *(env.reset(options={"reset_mask": ended})[0] for env in (ours, theirs))
            )
    assert endings.all()


def _reported(info):
    """What lies outside a mask means nothing."""
    return {
        key: _reported(value) if isinstance(value, dict) else list(value[info[f"_{key}"]])
        for key, value in info.items()
        if not key.startswith("_")
    }


def test_a_state_restores_anywhere_and_any_number_of_times():
    def future(env):
        return [env.step(action)[:2] for action in [3, 4, 4, 4] * 8]

    env, other = (gymnasium.make(NAME).unwrapped for _ in range(2))
    env.reset(seed=2)
    seen = env.step(3)[0]
    state, twin = env.clone_state(), copy.deepcopy(env)
    expected = future(env)
    assert data_equivalence(future(twin), expected, exact=True)
    for one in (env, other, env):
        assert data_equivalence(one.restore_state(state), seen, exact=True)
        assert data_equivalence(future(one), expected, exact=True)
    vector = gymnasium.make_vec(NAME, 3, render_mode="rgb_array")
    assert (vector.restore_state([state] * 3)["tiles"] == seen["tiles"]).all()
    assert [frame.shape for frame in vector.render()] == [(256, 256, 3)] * 3
