"""Learns, with the library's decoder at work, how far it should trust the cepstra and the network.

Each sound is decoded on a grid of trusts. A small layer on the network's last state then learns
where on that grid, and how far on from there, the answer lies, and how wide its interval must be.
"""

import sys
from collections.abc import Iterator

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import relu

import examples
import network as outputs
from bridge import try_trusts
from clip import USUAL_FREQUENCIES, Clip
from examples import FRAMES, Mixture, example_of
from network import WIDTH, Hearing, Network
from signals import HOP, RATE, Array

TRUST_HIDDEN = 48
# Logarithms, in the order of sst_estimate. The deviation's is relative to the spread.
WEIGHT = 0
PULL, PEAK_ODDS, FREQUENCY_ODDS, DEVIATION = (slice(first, first + 4) for first in (1, 5, 9, 13))
# lib/vtr/weighting.c holds the outputs to these grids' ends.
WEIGHTS, PULLS = np.geomspace(0.1, 1, 3), np.geomspace(0.1, 12, 4)
COVERAGE, NORMAL_90 = 0.92, 1.645  # a little over 90%, as new voices are harder
LONE_WORD = 56  # frames


class Trust(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.hidden = nn.Linear(WIDTH, TRUST_HIDDEN)
        self.head = nn.Linear(WIDTH + TRUST_HIDDEN, DEVIATION.stop)
        self.head.weight.data *= 0
        self.head.bias.data *= 0
        self.head.bias.data[WEIGHT] = -0.7

    def forward(self, states: Tensor) -> Tensor:
        result: Tensor = self.head(torch.cat((states, relu(self.hidden(states))), -1))
        return result


@torch.no_grad()
def trials(rng: Generator, network: Network, mixture: Mixture,
           count: int) -> Iterator[list[Tensor]]:
    """For the frames with answers: states, outputs, decodings, frequencies and weights."""
    grid = np.array([(weight, pull) for weight in WEIGHTS for pull in PULLS])
    for _ in range(count):
        clip, recorded = mixture.draw(rng)
        recorded.nyquist = RATE / 2  # as if it had been resampled upward
        lone = not recorded.coloured and rng.random() < 0.35
        length, samples, noise = LONE_WORD if lone else FRAMES, recorded.samples, recorded.noise
        for first in range(0, FRAMES - length + 1, length):
            part: Clip = clip.part(first, length)
            recorded.samples, recorded.noise = (
                sound[first * HOP:(first + length) * HOP] for sound in (samples, noise))
            example = example_of(part, recorded)
            answers = torch.tensor(example.answers).float()
            output, _, states = network(torch.tensor(example.features).float()[None],
                                        answers[None, :, examples.LEVEL], Hearing.whole(1, length))
            decodings = torch.tensor(try_trusts(recorded.samples, grid))
            truth = answers[:, examples.FREQUENCY].exp() * torch.tensor(USUAL_FREQUENCIES).float()
            weight = answers[:, examples.WEIGHT]
            kept = (weight.sum(1) > 0) & torch.tensor(rng.random(length) < 0.6)
            yield [column[kept] for column in (states[0], output[0], decodings, truth, weight)]


def nearness(logs: Tensor, grid: Array) -> Tensor:
    """The weights of linear interpolation on a geometric grid."""
    place = ((logs - np.log(grid[0])) / np.log(grid[1] / grid[0])).clamp(0, len(grid) - 1)
    return relu(1 - (place[..., None] - torch.arange(len(grid))).abs())


def beyond(logs: Tensor, grid: Array) -> Tensor:
    return (logs - logs.clamp(np.log(grid[0]), np.log(grid[-1]))).square().mean()


def losses(trusts: Tensor, output: Tensor, decodings: Tensor, truth: Tensor,
           weight: Tensor) -> Tensor:
    """The errors after refinement, before it (all that a beam has), and of the intervals."""
    shares = (nearness(trusts[:, WEIGHT], WEIGHTS)[:, None, :, None]
              * nearness(trusts[:, PULL], PULLS)[:, :, None, :]).flatten(2)
    mean, step = (shares[..., None] * decodings).sum(2).unbind(2)
    estimate = output[:, outputs.FREQUENCY].exp()
    frequency = torch.lerp(mean + trusts[:, PEAK_ODDS].sigmoid() * step, estimate,
                           trusts[:, FREQUENCY_ODDS].sigmoid())
    doubt = (trusts[:, DEVIATION] + output[:, outputs.SPREAD]).exp() * estimate
    deviation = torch.hypot(doubt, (frequency - estimate).detach())
    excess = ((frequency - truth).abs().detach() + 1).log() - (NORMAL_90 * deviation).log()
    pinball = torch.maximum(COVERAGE * excess, (COVERAGE - 1) * excess)
    parts = (frequency - truth).abs(), 0.3 * (mean - truth).abs(), 30 * pinball
    weight = weight * torch.tensor((2, 1, 1, 0.4))
    return torch.stack([(part * weight).sum() / weight.sum() for part in parts]
                       + [beyond(trusts[:, WEIGHT], WEIGHTS) + beyond(trusts[:, PULL], PULLS)])


def gathered(rng: Generator, network: Network, mixture: Mixture, count: int) -> list[Tensor]:
    return [torch.cat(column) for column in zip(*trials(rng, network, mixture, count))]


def fit(rng: Generator, pools: list[tuple[list[Tensor], int]], steps: int = 2500) -> Trust:
    """Each step takes the given number of frames from each pool of trials."""
    trust, recent = Trust(), torch.zeros(1)
    mean, deviation = pools[0][0][0].mean(0), pools[0][0][0].std(0)
    adam = torch.optim.AdamW([{
        "params": [trust.hidden.weight, trust.head.weight],
        "weight_decay": 1
    }, {
        "params": [trust.hidden.bias, trust.head.bias],
        "weight_decay": 0
    }])
    for step in range(steps):
        chosen = [
            torch.from_numpy(rng.integers(len(pool[0]), size=frames)) for pool, frames in pools
        ]
        states, *rest = (torch.cat([pool[column][rows] for (pool, _), rows in zip(pools, chosen)])
                         for column in range(5))
        parts = losses(trust((states - mean) / deviation), *rest)
        adam.zero_grad()
        parts.sum().backward()
        for group in adam.param_groups:
            group["lr"] = 0.006 * (1 - step / steps)
        adam.step()
        recent = recent + (parts.detach() - recent) / min(step + 1, 200)
    print("trust:", *(f"{part:.2f}" for part in recent), file=sys.stderr, flush=True)
    with torch.no_grad():  # so that it takes the states as they are
        for layer in trust.hidden, trust.head:
            layer.weight[:, :WIDTH] /= deviation
            layer.bias -= layer.weight[:, :WIDTH] @ mean
    return trust
