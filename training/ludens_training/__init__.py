"""Training for the Ludens gomoku network. `docs/gomoku-training.md` is the manual."""


class InputError(Exception):
    """A file that can't be used. The message names it and the cause."""
