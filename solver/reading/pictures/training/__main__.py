"""Trains the letter network and writes its weights: python -m solver.reading.pictures.training FOLDER

The fonts are downloaded into the folder, which needs Debian. The same fonts and seeds give the same examples.
"""

import sys
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn
from torch.nn import functional

from solver.reading.pictures.grid.cells import SIDE
from solver.reading.pictures.grid.network import POSES, TURNS, WEIGHTS
from solver.reading.pictures.grid.signs import NO_LETTERS, SIGNS
from solver.reading.pictures.loading import Array
from solver.reading.pictures.training.accuracy import report
from solver.reading.pictures.training.examples import STEP, Examples, examples
from solver.reading.pictures.training.fonts import HELD_OUT, TRAINED

_SHEETS = 50_000
_PASSES = 3
_BATCH = 256
_TURNED = 28  # of a batch; as many in each wrong turn
_CONVOLUTIONS = ((16, 1), (32, 2), (32, 1), (64, 2), (64, 1), (96, 2), (96, 1))  # channels and stride
_FEATURES = 160
_OUTPUTS = (len(SIGNS), TURNS, POSES)
_CALIBRATING = range(10**6, 10**6 + 1000)  # seeds


def main(folder: str) -> None:
    torch.manual_seed(0)
    drawn = examples(TRAINED, Path(folder), range(_SHEETS))
    network = _network()
    _train(network, drawn)
    _calibrate(network, examples(HELD_OUT, Path(folder), _CALIBRATING), drawn.signs)
    _export(network)
    report(Path(folder))


def _network() -> nn.Sequential:
    layers: list[nn.Module] = []
    before, side = 2, SIDE
    for channels, stride in _CONVOLUTIONS:
        layers += [nn.Conv2d(before, channels, 3, stride, 1, bias=False), nn.BatchNorm2d(channels), nn.ReLU(True)]
        before, side = channels, side // stride
    layers += [nn.Flatten(), nn.Linear(before * side**2, _FEATURES, bias=False), nn.BatchNorm1d(_FEATURES), nn.ReLU()]
    return nn.Sequential(*layers, nn.Linear(_FEATURES, sum(_OUTPUTS))).to(memory_format=torch.channels_last)


def _train(network: nn.Sequential, drawn: Examples) -> None:
    rng, batches = np.random.default_rng(0), len(drawn.signs) // _BATCH
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=_PASSES * batches, pct_start=0.1)
    for number in range(1, _PASSES + 1):
        total = 0.0
        for batch in rng.permutation(len(drawn.signs))[: batches * _BATCH].reshape(batches, _BATCH):
            loss = _loss(network, Examples(*(part[batch] for part in drawn)))
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"Pass {number} of {_PASSES}: loss {total / batches:.4f}", flush=True)
    network.eval().requires_grad_(False)


def _loss(network: nn.Sequential, batch: Examples) -> Tensor:
    """Return the error on a batch. Its first cells are turned or mirrored, and need only say so."""
    turns = np.pad(np.arange(_TURNED) % (TURNS - 1) + 1, (0, _BATCH - _TURNED))
    for index in range(_TURNED):
        batch.cells[index] = _turned(batch.cells[index], turns[index])
    with torch.autocast("cpu", torch.bfloat16):
        outputs = network(_as_input(batch.cells))
    signs, turn, poses = outputs.float().split(_OUTPUTS, dim=1)
    is_letter = torch.tensor(batch.signs >= len(NO_LETTERS))
    is_posed = is_letter & torch.tensor(turns == 0)
    return (
        functional.cross_entropy(signs[_TURNED:], torch.tensor(batch.signs[_TURNED:]))
        + 0.5 * functional.cross_entropy(turn[is_letter], torch.tensor(turns)[is_letter])
        + 2 * functional.smooth_l1_loss(poses[is_posed], torch.tensor(batch.poses)[is_posed], beta=0.05)
    )


def _turned(cell: Array, turn: int) -> Array:
    return np.rot90(cell[..., ::-1] if turn >= TURNS // 2 else cell, turn, axes=(-2, -1))


def _as_input(cells: Array) -> Tensor:
    return (torch.tensor(cells) / STEP).contiguous(memory_format=torch.channels_last)


def _calibrate(network: nn.Sequential, held_out: Examples, trained_signs: Array) -> None:
    """Make the network as sure as it is right on other fonts, and take out how often it was shown each answer."""
    outputs = torch.cat([network(part)[:, : len(SIGNS)] for part in _as_input(held_out.cells).split(_BATCH)])
    signs = torch.tensor(held_out.signs)
    heat = min(np.arange(0.7, 2, 0.02), key=lambda heat: functional.cross_entropy(outputs / heat, signs).item())
    print(f"Temperature {heat:.2f}")
    last, turns = network[-1], [_BATCH - _TURNED] + [_TURNED / (TURNS - 1)] * (TURNS - 1)
    last.weight[: len(SIGNS)] /= heat
    last.bias[: len(SIGNS)] /= heat
    counts = np.bincount(trained_signs, minlength=len(SIGNS)) + 1
    last.bias[:-POSES] -= torch.tensor(np.log([*counts / counts.mean(), *turns]))


def _export(network: nn.Sequential) -> None:
    """Write the network with its weights at half precision, which onnxruntime widens as it loads them."""
    example, names = (torch.zeros(2, 2, SIDE, SIDE),), {"input_names": ["cells"], "output_names": ["outputs"]}
    plain = network.to(memory_format=torch.contiguous_format)
    torch.onnx.export(
        plain, example, WEIGHTS, dynamic_axes={"cells": {0: "n"}}, opset_version=17, dynamo=False, **names
    )
    model = onnx.load(WEIGHTS)
    for weights in model.graph.initializer:
        name, values = weights.name, numpy_helper.to_array(weights)
        if values.ndim > 1:
            weights.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"half {name}"))
            model.graph.node.insert(0, helper.make_node("Cast", [weights.name], [name], to=TensorProto.FLOAT))
    onnx.save(model, WEIGHTS)


if __name__ == "__main__":
    main(*sys.argv[1:])
