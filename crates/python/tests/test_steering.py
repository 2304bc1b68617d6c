import numpy as np
import pytest
from ludens import steering
from ludens.steering import World, behaviour


@pytest.mark.parametrize("name", ["ring", "boids3d"])
def test_a_run_is_the_command_lines(agrees, name):
    found = steering.run(steering.scene(name, 12), steps=50)
    agrees(
        found,
        "steps arrived positions velocities",
        "steering",
        "run",
        name,
        "--agents=12",
        "--steps=50",
    )


def test_rows_follow_the_handles_as_agents_come_and_go():
    world = World()
    starts = np.asfortranarray([[0, 3 * row] for row in range(30)])
    agents = world.add(starts, radius=np.linspace(0.3, 0.6, 30), max_speed=4)
    world.add_polygon([[4, 10], [6, 10], [6, 20], [4, 20]])
    world.remove(agents[[3, 4]])
    world.set_goals(world.positions + [10, 0])
    events = world.step(2000, until_finished=True) + world.step(30)
    kept = np.delete(np.arange(30), [3, 4])
    assert (world.agents == agents[kept]).all() and world.finished
    np.testing.assert_allclose(world.positions, starts[kept] + [10, 0], atol=0.7)
    assert {event.agent for event in events} == set(agents[kept].tolist())
    assert set(world.statuses) == {"arrived"}


def test_behaviours_aim_at_handles_and_a_copy_goes_on_alike():
    world = World(up="y", threads=2)
    leader, follower = world.add([[0, 0, 0], [-9, 4, 0]])
    world.set_preferred_velocities([1, 0, 0], leader)
    world.steer([behaviour("follow_leader", leader, distance=3)], follower)
    twin = world.copy()
    world.step(300), twin.step(300)
    np.testing.assert_allclose(world.positions, [[5, 0, 0], [2, 0, 0]], atol=0.2)
    assert twin.signature() == world.signature()


def test_a_refused_batch_changes_nothing():
    world = World()
    world.add([[0, 0], [5, 0]])
    before = world.copy()
    for call in (world.add, world.set_goals, world.set_positions, world.set_preferred_velocities):
        with pytest.raises(ValueError, match="row 1.*NaN"):
            call([[1, 1], [np.nan, 0]])
    with pytest.raises(ValueError, match="row 1: radius"):
        world.update(radius=[9, -1])
    world.step(10), before.step(10)
    assert (len(world), world.signature()) == (2, before.signature())


def test_a_misspelt_field_is_noticed():
    with pytest.warns(UserWarning, match="goall"):
        World.from_scene('{"agents": [{"position": [0, 0], "goall": [1, 1]}]}')
