"""The network in floating point. The engine's `eval/accumulator.rs` is its integer twin."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from .layout import (
    CHANNELS,
    CLIP,
    HIDDEN,
    LANES,
    OFFSETS,
    OTHER_VIEW,
    PATTERNS,
    PLACES,
    SHAPES,
    VIEWS,
)
from .samples import PLACE_ROWS, Bags, Inputs

# How fast a view's own part of a weight learns, beside the part that all views share.
OWN_SHARE = 0.3
# The pool sums a hundred points or more, so its weights must move more slowly than others.
POOL_GAIN = 0.125


class Weight(nn.Module):
    """A tensor for each view: a shared part plus its own, so that every game teaches every rule."""

    def __init__(self, *shape: int, spread: float = 0.0, gain: float = 1.0) -> None:
        super().__init__()
        self.gain = gain
        self.shared = nn.Parameter(spread * torch.randn(shape))
        self.own = nn.Parameter(torch.zeros(VIEWS, *shape))

    def forward(self) -> Tensor:
        return self.gain * (self.shared + OWN_SHARE * self.own)

    @torch.no_grad()
    def assign(self, by_view: Tensor) -> None:
        self.shared.copy_(by_view.mean(0) / self.gain)
        self.own.copy_((by_view / self.gain - self.shared) / OWN_SHARE)


def _sum_bags(table: Tensor, bags: Bags) -> Tensor:
    return functional.embedding_bag(bags.members, table, bags.starts, mode="sum")


class Points(torch.autograd.Function):
    """Sums each point's rows and clips the sums. The gradient is the same sum the other way
    round, which is several times faster on a CPU than the scatter that `embedding_bag` uses."""

    @staticmethod
    def forward(ctx: Any, table: Tensor, inputs: Inputs) -> Tensor:
        points = _sum_bags(table.detach(), inputs.rows_of_points).clamp_(0.0, CLIP)
        ctx.bags = inputs.points_of_rows
        ctx.save_for_backward(points)
        return points

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        unclipped = torch.ops.aten.hardtanh_backward(gradients[0], *ctx.saved_tensors, 0.0, CLIP)
        return _sum_bags(unclipped, ctx.bags), None


class Dots(torch.autograd.Function):
    """Each position's points times its gate, with a gradient that needs no transposed copy."""

    @staticmethod
    def forward(ctx: Any, points: Tensor, gate: Tensor) -> Tensor:
        ctx.save_for_backward(points, gate)
        return torch.bmm(gate[:, None], points.transpose(1, 2))[:, 0]

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor]:
        (points, gate), (dots,) = ctx.saved_tensors, gradients
        return dots[:, :, None] * gate[:, None], torch.bmm(dots[:, None], points)[:, 0]


class Network(nn.Module):
    """Gives a position's value as a logit, and a logit for each of its points."""

    def __init__(self) -> None:
        super().__init__()
        self.shapes = Weight(SHAPES, LANES, spread=0.02, gain=0.5)
        self.patterns = Weight(PATTERNS, LANES, spread=0.2)
        self.places = Weight(PLACES, CHANNELS, gain=0.5)
        self.hidden = Weight(LANES, HIDDEN, spread=0.05, gain=POOL_GAIN)
        self.hidden_bias = Weight(HIDDEN)
        self.value = Weight(HIDDEN, spread=0.1)
        self.value_bias = Weight(1)
        self.gate = Weight(HIDDEN, LANES, spread=0.02, gain=0.5)
        self.gate_bias = Weight(LANES, spread=0.1)
        self.near = Weight(2, OFFSETS)

    def table(self, codes: Tensor) -> Tensor:
        """A row for each place and each of `codes`: the mover's channels, then the opponent's."""
        places = self.places()
        starts = torch.cat([places, places[OTHER_VIEW]], dim=2).flatten(0, 1)
        view, shape, pattern = codes >> 13 & 3, codes >> 4 & 511, codes & 15
        rows = self.shapes().flatten(0, 1).index_select(0, view * SHAPES + shape)
        rows = rows + self.patterns().flatten(0, 1).index_select(0, view * PATTERNS + pattern)
        # The codes are in order, so the opponent's lines come last.
        own = int((codes < 1 << 15).sum())
        return torch.cat([starts, rows[:own], rows[own:].roll(CHANNELS, dims=1)])

    def forward(self, table: Tensor, inputs: Inputs) -> tuple[Tensor, Tensor]:
        view, (count, width) = inputs.view, inputs.playable.shape
        points = Points.apply(table, inputs)
        points = points.view(count, width, LANES)
        pool = points.sum(1) - inputs.place_counts @ table[:PLACE_ROWS].clamp(0.0, CLIP)

        def layer(vector: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
            every_view = vector @ weight + bias[:, None]
            return every_view[view, torch.arange(count, device=view.device)]

        hidden = layer(pool, self.hidden(), self.hidden_bias()).relu()
        value = layer(hidden, self.value()[..., None], self.value_bias())[:, 0]
        gate = layer(hidden, self.gate(), self.gate_bias())
        near = self.near()[view].gather(2, inputs.offsets.transpose(1, 2)).sum(1)
        policy = Dots.apply(points, gate) + near
        return value, policy.masked_fill(~inputs.playable, -1e4)
