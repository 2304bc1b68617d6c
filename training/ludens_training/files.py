"""The files of a run. A kill leaves one's old content or its new, and nothing in between."""

import json
import os
from pathlib import Path
from typing import Any

from . import InputError


def write(path: Path, content: bytes) -> None:
    draft = path.with_name(f"{path.name}.draft")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def read_numbers(path: Path, count: int, kind: type) -> list[Any]:
    """A JSON list of so many numbers, from a file that the run can make again."""
    try:
        numbers = json.loads(path.read_bytes())
        if [type(number) for number in numbers] != [kind] * count:
            raise ValueError(f"it doesn't hold {count} numbers")
        return list(numbers)
    except (ValueError, TypeError) as cause:
        raise InputError(f"{path} is damaged ({cause}); delete it to have it made again") from None
