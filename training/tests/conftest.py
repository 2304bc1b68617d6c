import os
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
# The first network that was ever trained, and far weaker than the one that ships.
WEAK = ROOT / "crates/gomoku-engine/tests/fixtures/network-v1.bin"
STRONG = ROOT / "crates/gomoku-engine/weights/network.bin"


@pytest.fixture(scope="session")
def ludens():
    return str(Path(os.environ.get("LUDENS_BIN", ROOT / "target/debug/ludens")).resolve())


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return found
