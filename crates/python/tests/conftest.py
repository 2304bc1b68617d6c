import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def binary():
    return Path(os.environ.get("LUDENS_BIN", ROOT / "target/debug/ludens")).resolve()


@pytest.fixture(scope="session")
def levels():
    return ROOT / "crates/platformer/tests/fixtures/levels"


@pytest.fixture
def agrees(binary):
    """Asserts that a result has the command line's values in some fields."""

    def compare(result, fields, *arguments, stdin=""):
        command = [binary, *map(str, arguments), "--json"]
        printed = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=60)
        expected = json.loads(printed.stdout)
        for field in fields.split():
            found = json.loads(json.dumps(getattr(result, field), default=_plain))
            assert _rounded(found) == _rounded(expected[field]), field

    return compare


def _plain(value):
    return value.tolist() if hasattr(value, "tolist") else vars(value)


def _rounded(value):
    """The command line prints 32-bit floats in their fewest digits."""
    return json.loads(json.dumps(value), parse_float=lambda text: float(np.float32(text)))
