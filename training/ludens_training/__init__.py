"""Training for the Ludens gomoku network. `docs/gomoku-training.md` is the manual."""


class InputError(Exception):
    """A file that can't be used. The message names it and the cause."""


def learning_rate(text: str) -> float:
    """Reads a flag's value. A step as large as the weights themselves can only diverge."""
    if not 0 < float(text) < 1:
        raise ValueError(text)
    return float(text)
