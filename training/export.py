"""The weights as lib/vtr/network/weights.h lays them out.

Most layers take bytes, so each unit is first scaled to the range that it has on some examples.
"""

import copy
import hashlib

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from bridge import HEAD_OUTPUTS
from examples import LEVEL, Example
from features import FEATURES
from network import GAIN, HIDDEN, LISTENING, OUTPUTS, SPREAD, TAPS, USUAL, Hearing, Network
from signals import Array
from stage import SHARED, neighbours
from trust import DEVIATION, TRUST_HIDDEN, Trust

UNIT, PANEL = 512, 16
BYTE_UNIT, BYTE_ZERO = 32, 128  # a hidden unit's 1, and a state's 0
MOST_SMALL = 64  # of a weight of a byte: two products then fit in 16 bits


def numbers(values: Tensor) -> Array:
    return np.array(values.detach().double().numpy())


def laid_out(integers: Array, steps: Array, biases: Array) -> bytes:
    """Each output's weights go in groups of four bytes."""
    outputs, inputs = integers.shape
    group = 4 // integers.itemsize
    panels = integers.reshape(outputs // PANEL, PANEL, inputs // group, group).transpose(0, 2, 1, 3)
    return bytes((UNIT * np.r_[steps, biases]).astype("<f4").tobytes() + panels.tobytes())


def on_words(weight: Tensor, bias: Tensor) -> bytes:
    """Each output's weights become 16-bit integers, as large as its 32-bit sum allows."""
    matrix = numbers(weight)
    steps = np.maximum(
        np.abs(matrix).sum(1) / (65535 - matrix.shape[1]),
        np.abs(matrix).max(1) / 32767)
    return laid_out(
        np.round(matrix / (steps[:, None] + 1e-30)).astype("<i2"), steps / UNIT, numbers(bias))


def on_bytes(weight: Tensor, bias: Tensor, inputs: Tensor, zero: int) -> bytes:
    """`inputs` are examples of the bytes, less their `zero`, and `weight` is for one step of them.

    Each weight's rounding error is passed on to the weights of correlated inputs.
    """
    matrix, moments = numbers(weight), numbers(inputs.T @ inputs)
    moments += np.eye(len(moments)) * (0.01 * moments.diagonal().mean() + 1e-9)
    passing = np.linalg.cholesky(np.linalg.inv(moments)).T
    steps = np.abs(matrix).max(1) / MOST_SMALL + 1e-30
    matrix /= steps[:, None]
    for i, row in enumerate(passing):
        rounded = matrix[:, i].round().clip(-MOST_SMALL, MOST_SMALL)
        matrix[:, i:] -= np.outer(matrix[:, i] - rounded, row[i:] / row[i])
    integers = matrix.round().astype(np.int8)
    return laid_out(integers, steps, numbers(bias) - zero * steps * integers.sum(1, dtype=float))


def reach(values: Tensor) -> Tensor:
    """For each unit, a size that it all but never passes."""
    sizes = values.abs().flatten(0, 1)
    return sizes.topk(1 + len(sizes) // 4000, 0).values[-1] * 1.1 + 0.05


def stages_on(network: Network, examples: list[Example]) -> list[tuple[Tensor, Tensor]]:
    """Every eighth of the examples is heard as a stream, whose states differ."""
    features = torch.tensor(np.stack([example.features for example in examples])).float()
    levels = torch.tensor(np.stack([example.answers[:, LEVEL] for example in examples])).float()
    whole: list[tuple[Tensor, Tensor]] = []
    streamed: list[tuple[Tensor, Tensor]] = []
    network(features, levels, Hearing.whole(*levels.shape), seen=whole)
    network(features[::8], levels[::8],
            Hearing.streams(torch.zeros(len(levels[::8]), 1, 1), levels.shape[1]), seen=streamed)
    return [(torch.cat((a[0], b[0])), torch.cat((a[1], b[1]))) for a, b in zip(whole, streamed)]


def fit_hidden_units_to_bytes(network: Network, stage: int, factors: Tensor) -> None:
    """A rectifier passes a positive factor through, so no output changes."""
    network.expand[stage].weight *= factors[:, None]
    network.expand[stage].bias *= factors
    network.reduce[stage].weight /= factors
    if stage == LISTENING - 1:
        network.voice[0].weight[:, 3 * FEATURES:] /= factors
    if stage >= LISTENING:
        own = slice((stage - LISTENING) * HIDDEN, (stage + 1 - LISTENING) * HIDDEN)
        network.voice[-1].weight[own] *= factors[:, None]
        network.voice[-1].bias[own] *= factors


def head(network: Network, trust: Trust) -> bytes:
    """One layer gives the network's outputs and the trusts, from the state and trust's layer."""
    weight = pad(network.head.weight * GAIN[:, None], (0, TRUST_HIDDEN))
    bias = torch.cat((network.head.bias * GAIN + USUAL.log(), trust.head.bias))
    rows = torch.cat((torch.cat((weight, trust.head.weight)), bias[:, None]), 1)
    rows[OUTPUTS:][DEVIATION] += rows[SPREAD]
    rows = pad(rows, (0, 0, 0, HEAD_OUTPUTS - len(rows)))
    return on_words(rows[:, :-1], rows[:, -1])


@torch.no_grad()
def library_weights(network: Network, trust: Trust, examples: list[Example]) -> bytes:
    network, stages = copy.deepcopy(network), stages_on(network, examples)
    steps = [reach(state) / (BYTE_ZERO - 1) for state, _ in stages]
    expands, reduces = [], []
    for number, (taps, (_, hidden)) in enumerate(zip(TAPS, stages)):
        factors = 255 / BYTE_UNIT / reach(hidden)
        fit_hidden_units_to_bytes(network, number, factors)
        expand, reduce = network.expand[number], network.reduce[number]
        reduces.append(on_bytes(reduce.weight / BYTE_UNIT, torch.zeros(len(reduce.weight)),
                                (hidden * factors).flatten(0, 1), 0))
        if taps:
            own = steps[number - 1]
            inputs = neighbours(stages[number - 1][0] / own, taps, None).flatten(0, 1)
            each = torch.cat((own, own[:SHARED], own[:SHARED]))
            expands.append(on_bytes(expand.weight * each, expand.bias, inputs, BYTE_ZERO))
        else:
            expands.append(on_words(expand.weight, expand.bias))
    narrowing = (1 / UNIT / torch.stack(steps)).numpy().astype("<f4").tobytes()
    rest = [
        on_words(layer.weight, layer.bias)
        for layer in (*network.channel, *network.voice, trust.hidden)
    ]
    weights = b"".join((*expands, *reduces, narrowing, *rest, head(network, trust)))
    return weights + hashlib.sha256(weights).digest()[:8]
