"""Fits the network to examples."""

import copy
import sys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

import examples
import network as outputs
from channel import Versions, gentle_colours
from clip import USUAL_FREQUENCIES
from examples import FRAMES, Example, Mixture
from features import BANDS, CENTRES, FEATURES, FLOOR
from network import Hearing, Network

BATCH_FRAMES = 6144
FIRST_POOL, POOL_SIZE = 200, 1200  # of the latest examples, each of which is heard a few times
LENGTHS, LENGTH_SHARES = (48, 64, 128, 384, FRAMES), (0.08, 0.14, 0.1, 0.18, 0.5)
STREAM_SHARE = 0.13
BAND_WEIGHTS = torch.tensor(np.where((CENTRES > 150) & (CENTRES < 5000), 1, 0.3)).float()


@dataclass
class Batch:
    features: Tensor
    answers: Tensor
    hearing: Hearing


def stream_hearing(rng: Generator, answers: Tensor) -> Hearing:
    """Causal clips, some of them told their tract's length, and live ones."""
    clips, frames = answers.shape[:2]
    ahead = torch.tensor(rng.choice((0, 0, 0, 4, 8, 8), (clips, 1, 1)))
    hearing = Hearing.streams(ahead, frames)
    error = np.where(rng.random((clips, 1)) < 0.3, rng.normal(0, 0.012, (clips, 1)), np.nan)
    error[ahead[:, 0] > 0] = np.nan
    hearing.told_scale = answers[..., examples.SCALE] + torch.tensor(error).float()
    return hearing


def draw_batch(rng: Generator, pool: list[Example]) -> Batch:
    """Parts of examples, all of one length, half of them under a fresh gentle colouring."""
    streams = rng.random() < STREAM_SHARE
    frames = rng.choice((64, 64, 384)) if streams else rng.choice(LENGTHS, p=LENGTH_SHARES)
    clips = BATCH_FRAMES // frames
    # One word cannot show whether a peak is the channel's. It is mostly taken as it sounds.
    odds = np.where([example.coloured for example in pool], min(1, frames / 400), 1)
    chosen = [pool[i] for i in rng.choice(len(pool), clips, p=odds / odds.sum())]
    parts = [
        slice(first, first + frames) for first in rng.integers(FRAMES - frames + 1, size=clips)
    ]
    features = torch.from_numpy(np.stack([e.features[part]
                                          for e, part in zip(chosen, parts)])).float()
    answers = torch.from_numpy(np.stack([e.answers[part]
                                         for e, part in zip(chosen, parts)])).float()
    colour = torch.from_numpy(gentle_colours(rng, clips))
    features[..., :BANDS] += colour[:, None] / 3 * (features[..., :BANDS] > FLOOR + 0.2)
    hearing = stream_hearing(rng, answers) if streams else Hearing.whole(clips, frames)
    return Batch(features, answers, hearing)


class Summaries:
    """The latest versions of recordings, from which the channel is learned."""

    def __init__(self, size: int) -> None:
        self.statistics, self.channels = torch.zeros(size, 3 * FEATURES), torch.zeros(size, BANDS)
        self.coloured, self.added = torch.zeros(size, 1, dtype=torch.bool), 0

    def add(self, versions: Versions) -> None:
        rows = (self.added + torch.arange(len(versions.channels))) % len(self.channels)
        self.statistics[rows] = outputs.statistics(*map(torch.from_numpy, versions.moments))
        self.channels[rows] = torch.from_numpy(versions.channels)
        self.coloured[rows, 0] = torch.from_numpy(versions.coloured)
        self.added += len(rows)

    def losses(self, rng: Generator, network: Network) -> Tensor:
        rows = torch.from_numpy(rng.integers(min(self.added, len(self.channels)), size=256))
        gated, ungated = network.find_channel(self.statistics[rows], torch.bfloat16)
        # Many channels are flat, so without the second term the gate shuts before it has learned.
        return torch.stack(
            (0.1 * miss(gated, self.channels[rows], BAND_WEIGHTS),
             0.05 * miss(ungated, self.channels[rows], BAND_WEIGHTS * self.coloured[rows])))


def miss(output: Tensor, truth: Tensor, weight: Tensor) -> Tensor:
    """The weighted mean absolute error, where the truth is known."""
    return ((output - truth.nan_to_num()).abs() * (weight * truth.isfinite())).mean()


def losses(output: Tensor, answers: Tensor, status_weight: float) -> Tensor:
    """Absolute errors, and the Laplace likelihood of their size for the spreads."""
    weight, sonorant = answers[..., examples.WEIGHT], answers[..., examples.SONORANT]
    truth = answers[..., examples.FREQUENCY] + torch.tensor(np.log(USUAL_FREQUENCIES)).float()
    error, spread = (output[..., outputs.FREQUENCY] - truth).abs(), output[..., outputs.SPREAD]
    # Between plain absolute error, which hard frames rule, and the likelihood, which drops them.
    place = error * (-0.5 * spread.detach()).exp() * torch.tensor((0.9, 1.5, 1.9, 0.5))
    size = (error.detach() * (-spread).exp() + spread) * (weight > 0)
    return torch.stack((
        (place * weight).mean(), 0.02 * size.mean(),
        0.1 * miss(output[..., outputs.BANDWIDTH], answers[..., examples.BANDWIDTH], weight),
        0.008 * miss(output[..., outputs.CLEARANCE], answers[..., examples.CLEARANCE], weight),
        0.2 * miss(output[..., outputs.SCALE], answers[..., examples.SCALE], weight[..., 1]),
        0.04 * miss(output[..., outputs.PITCH], answers[..., examples.PITCH], sonorant == 1),
        status_weight * binary_cross_entropy_with_logits(
            output[..., outputs.SONORANT], sonorant.nan_to_num(), sonorant.isfinite().float())))


def orthogonalised(update: Tensor) -> Tensor:
    """Newton-Schulz steps toward the nearest orthogonal matrix (the Muon optimiser)."""
    if len(update) > update.shape[1]:
        return orthogonalised(update.T).T
    update = (update / (update.norm() + 1e-12)).bfloat16()
    for _ in range(4):
        gram = update @ update.T
        update = torch.addmm(update, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315),
                             update, beta=3.4445)
    return update


def fit(rng: Generator, network: Network, mixture: Mixture, steps: int,
        rate: Callable[[float], float]) -> Network:
    """`rate` is of the share of the steps done. Returns the average of the last few hundred."""
    matrices = [
        layer.weight
        for layer in (*network.expand, *network.reduce, *network.channel[:-1], *network.voice[:-1])
    ]
    others = [p for p in network.parameters() if all(p is not matrix for matrix in matrices)]
    adam = torch.optim.Adam(others, betas=(0.9, 0.99), foreach=True)
    momenta = [torch.zeros_like(matrix) for matrix in matrices]
    average, recent = copy.deepcopy(network), torch.zeros(1)
    fresh = examples.examples(mixture, rng.integers(1 << 62), FIRST_POOL + steps)
    pool: list[Example] = []
    summaries = Summaries(200000)
    for step, (example, versions) in enumerate(fresh, -FIRST_POOL):
        pool = pool[1 - POOL_SIZE:] + [example]
        summaries.add(versions)
        if step < 0:
            continue
        batch = draw_batch(rng, pool)
        network.zero_grad()
        output = network(batch.features, batch.answers[..., examples.LEVEL], batch.hearing,
                         torch.bfloat16)[0]
        parts = torch.cat(
            (losses(output, batch.answers,
                    0.15 if mixture.finishing else 0.05), summaries.losses(rng, network)))
        parts.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, error_if_nonfinite=True)
        now = rate(step / steps) * min(1, (step + 1) / 100)
        adam.param_groups[0]["lr"] = 0.2 * now
        adam.step()
        with torch.no_grad():
            for matrix, momentum in zip(matrices, momenta):
                momentum.mul_(0.93).add_(matrix.grad)
                matrix.mul_(1 - 0.03 * now)
                matrix.sub_(orthogonalised(matrix.grad.add_(momentum, alpha=0.93)), alpha=now)
            for mean, value in zip(average.parameters(),
                                   network.parameters()) if step % 8 == 0 else ():
                mean.lerp_(value, max(0.025, 8 / (step + 8)))
            recent = recent + (parts - recent) / min(step + 1, 400)
        if (step + 1) % 500 == 0:
            print(f"step {step + 1} of {steps}:", *(f"{part:.4f}" for part in recent),
                  file=sys.stderr, flush=True)
    return average
