"""These run only where PyTorch is installed."""

import json

import pytest
from conftest import ROOT, WEAK

from ludens_training import InputError, engine

pytest.importorskip("torch")

from ludens_training import export, reference, train

FIXTURES = ROOT / "crates/gomoku-lab/tests/fixtures"


@pytest.fixture
def samples(ludens, tmp_path):
    path = tmp_path / "samples.bin"
    engine.run(ludens, ["lab", "samples", FIXTURES / "games.jsonl", "--output", path])
    return path


def test_the_model_gives_the_outputs_that_the_engine_is_held_to(samples):
    recorded = map(json.loads, (FIXTURES / "pytorch.jsonl").read_text().splitlines())
    for (value, moves), due in zip(reference.outputs(WEAK, samples), recorded, strict=True):
        numbers = [value, *(log for _, log in moves)]
        assert numbers == pytest.approx([due[0], *(log for _, log in due[1])], abs=0.003)


def test_weights_survive_loading_and_saving():
    assert export.to_bytes(export.load(WEAK)) == WEAK.read_bytes()


def test_training_learns_a_policy_that_holds_on_other_games(samples):
    _, _, untrained = train.challenger(None, [samples], 0, 1, 1e-9)
    _, _, trained = train.challenger(None, [samples], 0, 15, 0.01)
    assert trained < untrained - 0.3


def test_damaged_samples_are_refused_by_name(samples):
    data = bytearray(samples.read_bytes())
    data[32] ^= 9
    samples.write_bytes(data)
    with pytest.raises(InputError, match=r"samples\.bin.*checksum"):
        train.challenger(None, [samples], 0, 1, 0.01)
