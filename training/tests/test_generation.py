from dataclasses import replace

import pytest
from conftest import STRONG, WEAK

from ludens_training import InputError, cluster, engine, history
from ludens_training.generation import Generation, Settings

# Frozen: every release must read it.
HISTORY_V1 = """{"version": 1, "generations": [{"value_loss": 0.5, "policy_loss": 1.5,
"pairs": [1, 0, 5, 2, 9], "elo": 202.5, "elo_interval": [80.0, 390.0], "passed": true}]}"""


@pytest.fixture(scope="module")
def pool(ludens, tmp_path_factory):
    with cluster.connect(None, 2, ludens, tmp_path_factory.mktemp("pool") / "scratch") as pool:
        yield pool


@pytest.fixture
def settings(ludens, tmp_path):
    sizes = dict(shards=2, shard_games=3, nodes=300, window=2)
    match = dict(match_nodes=300, match_shards=30, shard_pairs=3, sprt=(0, 150))
    return Settings(tmp_path / "work", tmp_path / "champion.bin", ludens, 0, **sizes, **match)


def training_gives(network):
    return lambda start, samples, seed: (network.read_bytes(), 0.5, 1.5)


def killed(start, samples, seed):
    raise KeyboardInterrupt


def test_only_a_challenger_that_passes_becomes_champion(settings, pool):
    settings.champion.write_bytes(WEAK.read_bytes())
    undecided = replace(settings, match_shards=1, sprt=(0, 1))
    for rules, network, champion in [
        (undecided, STRONG, WEAK),
        (settings, STRONG, STRONG),
        (settings, WEAK, STRONG),
    ]:
        Generation(rules, pool, training_gives(network)).run()
        assert settings.champion.read_bytes() == champion.read_bytes()
    assert [r.passed for r in history.read(settings.work / "history.json")] == [False, True, False]
    assert (settings.work / "history.png").read_bytes().startswith(b"\x89PNG")


def test_a_killed_generation_keeps_its_games(settings, pool):
    settings.champion.write_bytes(WEAK.read_bytes())
    with pytest.raises(KeyboardInterrupt):
        Generation(settings, pool, killed).run()

    def shards():
        return {path: path.stat().st_mtime_ns for path in settings.work.glob("*/games-*.jsonl")}

    before = shards()
    Generation(replace(settings, match_shards=1), pool, training_gives(WEAK)).run()
    assert len(before) == 2 and shards() == before


def test_a_shard_goes_on_from_the_games_in_scratch(ludens, tmp_path):
    job = engine.SelfPlay(WEAK.read_bytes(), 0, 3, 300, 15)
    whole = job(ludens, None)
    # A blank line marks the draft, and the last game is cut short.
    job.draft(tmp_path).write_text("\n" + whole[:-30])
    assert job(ludens, tmp_path) == "\n" + whole


def test_a_challenger_never_passes_on_the_results_of_another(settings, pool):
    settings.champion.write_bytes(WEAK.read_bytes())
    assert Generation(settings, pool, training_gives(STRONG)).run()[0].passed
    (settings.work / "history.json").unlink()
    (settings.work / "generation-001/losses.json").unlink()
    settings.champion.write_bytes(WEAK.read_bytes())
    assert not Generation(settings, pool, training_gives(WEAK)).run()[0].passed


def test_other_files_in_the_scratch_folder_stay(settings, pool):
    settings.champion.write_bytes(WEAK.read_bytes())
    pool.scratch.mkdir(exist_ok=True)
    (pool.scratch / "notes.txt").write_text("mine")
    with pytest.raises(KeyboardInterrupt):
        Generation(settings, pool, killed).run()
    assert [path.name for path in pool.scratch.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("name", ["losses.json", "challenger.bin", "match-0000-*.json"])
def test_a_damaged_step_is_refused_by_name(settings, pool, name):
    settings = replace(settings, match_shards=1)
    settings.champion.write_bytes(WEAK.read_bytes())
    Generation(settings, pool, training_gives(WEAK)).run()
    (settings.work / "history.json").unlink()
    (damaged,) = settings.work.glob(f"*/{name}")
    damaged.write_text("[0, 1")
    with pytest.raises(InputError, match=damaged.name):
        Generation(settings, pool, killed).run()


def test_damaged_files_are_refused_by_name(settings, pool):
    settings.champion.write_bytes(WEAK.read_bytes()[:-1] + b"?")
    with pytest.raises(InputError, match=r"champion\.bin.*checksum"):
        Generation(settings, pool, killed).run()

    settings.champion.write_bytes(WEAK.read_bytes())
    (settings.work / "generation-001").mkdir(parents=True)
    (settings.work / "generation-001/games-0000.jsonl").write_text('{"version": 2}\n')
    with pytest.raises(InputError, match=r"games-0000\.jsonl.*line 1.*version 2"):
        Generation(settings, pool, killed).run()


def test_history_version_one_opens(tmp_path):
    (tmp_path / "history.json").write_text(HISTORY_V1)
    assert history.read(tmp_path / "history.json") == [
        history.Result(0.5, 1.5, [1, 0, 5, 2, 9], 202.5, [80.0, 390.0], True)
    ]
