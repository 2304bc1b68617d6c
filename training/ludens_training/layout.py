"""Sizes that the engine and the trainer share. The engine's `eval/network.rs` explains them."""

VIEWS = 4
SHAPES = 496
PATTERNS = 14
PLACES = 25
OFFSETS = 36
CHANNELS = 32
LANES = 2 * CHANNELS
HIDDEN = 32
CLIP = 2.0

# The view of the opponent, by the view of the side to move. Only renju's colours differ.
OTHER_VIEW = [0, 1, 3, 2]
