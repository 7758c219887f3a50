"""Temporal-difference learning: a turn is worth what the next one costs, and is worth."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from feudbot.engine import KEPT_WORTHS, LAYERS, LEAST_UNCERTAINTY, POINTS
from scripts.train_network.self_play import Turns

_BATCH = 1024
_RATE, _DECAY = 3e-3, 0.03
_TRACE = 0.3  # TD(λ): how much of a target comes from the turn after the next, and so on
_FIRST_TRACES = (0.8, 0.5)  # while the network's own word is worth little
_CHANCE_WEIGHT = 0.3
_HELD_OUT = 0.03  # of the games

Tensor = Any


def fit(
    turns: Turns, epochs: int, seed: int, say: Callable[[str], None]
) -> dict[str, NDArray[Any]]:
    """Each layer's weights, with its bias as the last row."""
    torch.manual_seed(seed)
    layers = {name: torch.nn.Linear(*shape) for name, shape in LAYERS.items()}
    first, second, last = layers.values()
    model = torch.nn.Sequential(first, torch.nn.ReLU(), second, torch.nn.ReLU(), last)
    last.bias.data = torch.tensor([0.0, 1.0])
    inputs = torch.from_numpy(turns.inputs)
    sample = inputs[:: max(1, len(inputs) // 20_000)].flatten(0, 1).float()
    middle, scale = sample.mean(0), 0.5 / (sample.std(0) + 0.1)

    def outputs(rows: Tensor) -> tuple[Tensor, Tensor]:
        rows = rows.float()
        found = model((rows - middle) * scale)
        gain = rows[:, KEPT_WORTHS[0]] - rows[:, KEPT_WORTHS[1]] + found[:, 0]
        return POINTS * gain, LEAST_UNCERTAINTY + POINTS * found[:, 1].abs()

    game = np.cumsum(np.roll(turns.to_go == 0, 1))
    held_out = torch.from_numpy(game % round(1 / _HELD_OUT) == 0)
    training = (~held_out).nonzero()[:, 0]
    lead, won = torch.from_numpy(turns.lead), torch.from_numpy(np.sign(turns.final) / 2 + 0.5)
    optimiser = torch.optim.AdamW(model.parameters(), _RATE, weight_decay=_DECAY, fused=True)
    steps = epochs * -(-len(training) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, steps, pct_start=0.05)
    for epoch in range(epochs + 1):
        with torch.no_grad():
            values = torch.cat([outputs(rows[:, 1])[0] for rows in inputs.split(4 * _BATCH)])
        trace = _FIRST_TRACES[epoch] if epoch < len(_FIRST_TRACES) else _TRACE
        targets = torch.from_numpy(_returns(turns, values.numpy(), trace))
        error = (values - torch.from_numpy(_returns(turns, values.numpy(), 1)))[held_out]
        step = (values - torch.from_numpy(_returns(turns, values.numpy(), 0)))[held_out]
        say(f"After {epoch}: off by {step.std():.3f} a turn later, {error.std():.3f} at the end")
        if epoch == epochs:
            break
        for batch in training[torch.randperm(len(training))].split(_BATCH):
            gain, uncertainty = outputs(inputs[batch, torch.randint(2, batch.shape)])
            odds = (lead[batch] + gain.detach()) / uncertainty
            loss = ((gain - targets[batch]) / POINTS).square().mean()
            loss += _CHANCE_WEIGHT * torch.nn.BCEWithLogitsLoss()(odds, won[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    first.weight.data *= scale
    first.bias.data -= first.weight.data @ middle
    return {
        name: torch.cat([layer.weight.T, layer.bias[None]]).detach().numpy()
        for name, layer in layers.items()
    }


def _returns(turns: Turns, values: NDArray[Any], trace: float) -> NDArray[np.float32]:
    returns = -turns.answer
    for to_go in range(1, int(turns.to_go.max()) + 1):
        [rows] = (turns.to_go == to_go).nonzero()
        returns[rows] -= (1 - trace) * values[rows + 1] + trace * returns[rows + 1]
    return returns
