"""Temporal-difference learning: a turn is worth what the next one costs, and is worth."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from feudbot.engine.network import (
    AGE,
    BOARD_INPUTS,
    KEPT_WORTHS,
    LAYERS,
    LEAST_UNCERTAINTY,
    OLDEST,
    POINTS,
)
from feudbot.strategy.learned import Arrays
from scripts.train_network.self_play import Turns

_BATCH = 1024
_RATE, _DECAY = 2e-3, 0.05
_TRACE = 0.3  # TD(λ): how much of a target comes from the turn after the next, and so on
_CHANCE_WEIGHT = 0.3
_HELD_OUT = 0.03  # of the games

Tensor = Any
Say = Callable[[str], None]
Seen = Callable[[Tensor], Tensor]  # the inputs for some rows of the turns


class _Model:
    """The network in PyTorch. It scales its inputs alike, and `layers` folds that scale in."""

    def __init__(self, layers: Arrays, sample: Tensor) -> None:
        self._middle, self._scale = sample.mean(0), 0.5 / (sample.std(0) + 0.1)
        self._linears = {name: torch.nn.Linear(*shape) for name, shape in LAYERS.items()}
        for name, linear in self._linears.items():
            weights = torch.tensor(layers[name], dtype=torch.float32)
            linear.weight.data, linear.bias.data = weights[:-1].T.contiguous(), weights[-1].clone()
        first, second, last = self._linears.values()
        first.bias.data += first.weight.data @ self._middle
        first.weight.data /= self._scale
        self.net = torch.nn.Sequential(first, torch.nn.ReLU(), second, torch.nn.ReLU(), last)

    def outputs(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        inputs = inputs.to(torch.float32, copy=True)
        kept = inputs[:, KEPT_WORTHS[0]] - inputs[:, KEPT_WORTHS[1]]
        found = self.net(inputs.sub_(self._middle).mul_(self._scale))
        return POINTS * (kept + found[:, 0]), LEAST_UNCERTAINTY + POINTS * found[:, 1].abs()

    def gains(self, inputs: Tensor) -> NDArray[np.float32]:
        with torch.no_grad():
            gains: NDArray[np.float32] = torch.cat(
                [self.outputs(some)[0] for some in inputs.split(_BATCH)]
            ).numpy()
        return gains

    def layers(self) -> Arrays:
        """Each layer's weights, with its bias as the last row."""
        found = {
            name: torch.cat([linear.weight.data.T, linear.bias.data[None]])
            for name, linear in self._linears.items()
        }
        found["first"][:-1] *= self._scale[:, None]
        found["first"][-1] -= self._middle @ found["first"][:-1]
        return {name: weights.numpy() for name, weights in found.items()}


def fit_now(layers: Arrays, turns: Turns, epochs: int, say: Say) -> Arrays:
    """Go on from these layers, with the board as it is."""
    inputs = torch.from_numpy(turns.inputs)

    def seen(rows: Tensor) -> Tensor:
        return inputs[rows, torch.randint(2, rows.shape)]

    def targets(model: _Model) -> NDArray[np.float32]:
        return _returns(turns, model.gains(inputs[:, 1]))

    return _fit(layers, turns, np.full(len(inputs), True), seen, targets, epochs, say)


def fit_later(now: Arrays, turns: Turns, epochs: int, say: Say) -> Arrays:
    """Learn what `now` says of a turn, from the board of one or two of that player's turns ago."""
    inputs, number = torch.from_numpy(turns.inputs), torch.from_numpy(turns.number)

    def seen(rows: Tensor) -> Tensor:
        age = torch.where((number[rows] >= OLDEST) & (torch.rand(len(rows)) < 0.5), OLDEST, 2)
        found = inputs[rows, 1]
        found[:, :BOARD_INPUTS], found[:, AGE] = inputs[rows - age, 0, :BOARD_INPUTS], age / OLDEST
        return found

    taught = _Model(now, inputs[:_BATCH, 1].float()).gains(inputs[:, 1])
    return _fit(now, turns, turns.number >= 2, seen, lambda _: taught, epochs, say)


def _fit(
    layers: Arrays,
    turns: Turns,
    usable: NDArray[np.bool_],
    seen: Seen,
    targets_of: Callable[[_Model], NDArray[np.float32]],
    epochs: int,
    say: Say,
) -> Arrays:
    is_held_out = np.cumsum(turns.number == 0) % round(1 / _HELD_OUT) == 0
    training, held_out = (
        torch.from_numpy(np.flatnonzero(usable & rows)) for rows in (~is_held_out, is_held_out)
    )
    tests = seen(held_out)
    model = _Model(layers, tests.float())
    lead, won = torch.from_numpy(turns.lead), torch.from_numpy(np.sign(turns.final) / 2 + 0.5)
    optimiser = torch.optim.AdamW(model.net.parameters(), _RATE, weight_decay=_DECAY, fused=True)
    steps = epochs * -(-len(training) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, steps, pct_start=0.05)
    for epoch in range(epochs + 1):
        targets = torch.from_numpy(targets_of(model))
        error = model.gains(tests) - targets[held_out].numpy()
        say(f"After {epoch} epochs, it is off by {error.std():.3f} points")
        if epoch == epochs:
            break
        for batch in training[torch.randperm(len(training))].split(_BATCH):
            gain, uncertainty = model.outputs(seen(batch))
            odds = (lead[batch] + gain.detach()) / uncertainty
            loss = ((gain - targets[batch]) / POINTS).square().mean()
            loss += _CHANCE_WEIGHT * torch.nn.BCEWithLogitsLoss()(odds, won[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return model.layers()


def _returns(turns: Turns, values: NDArray[Any]) -> NDArray[np.float32]:
    returns = -turns.answer
    for to_go in range(1, int(turns.to_go.max()) + 1):
        [rows] = (turns.to_go == to_go).nonzero()
        returns[rows] -= (1 - _TRACE) * values[rows + 1] + _TRACE * returns[rows + 1]
    return returns
