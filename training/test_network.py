"""The library's network against PyTorch's, and the shortcuts of training against the long way."""

import numpy as np
import pytest
import torch

import bridge
import channel
import stage
from examples import ANSWERS, Example
from export import library_weights
from features import BANDS, features
from network import OUTPUTS, SPREAD, Hearing, Network, statistics, summarise
from signals import HOP, Array
from synthesis import syllables
from trust import DEVIATION, Trust


def speech(frames: int) -> Array:
    """Partly clipped, and with a stretch of digital silence."""
    rng = np.random.default_rng(5)
    samples = syllables(rng, frames).samples + 0.01 * rng.standard_normal(frames * HOP)
    samples[40 * HOP:52 * HOP] = 0
    return np.array(samples.clip(-2.5, 2.5), np.float32)


@pytest.mark.parametrize("instructions", ("baseline", "avx2", "avx512"))
@pytest.mark.parametrize("causal, length", ((False, 0), (True, 0), (True, 14)))
@torch.no_grad()
def test_the_library_runs_the_same_network(monkeypatch: pytest.MonkeyPatch, instructions: str,
                                           causal: bool, length: float) -> None:
    torch.manual_seed(1)
    network, trust = Network(), Trust()
    for layer in network.channel[-1], network.voice[-1], trust.head:  # which start near zero
        layer.weight.normal_(0, 0.05)
    network.head.weight.normal_(0, 0.2)
    frames = 128 if causal else 320  # a stream's summaries later come less often than in training
    samples = speech(frames)
    heard, powers = features(bridge.spectra(samples))
    answers = np.tile(powers[:, None], ANSWERS)
    monkeypatch.setenv("SPEECHSTRUCT_ISA", instructions)
    bridge.load_weights(library_weights(network, trust, [Example(heard, answers, False)]))
    found = np.log(bridge.estimate(samples, causal, length))

    inputs, levels = torch.tensor(heard)[None], torch.tensor(powers)[None]
    assert inputs[..., -2].max() > 0 and levels.isnan().any()
    hearing = Hearing.streams(torch.zeros(1, 1, 1), frames) if causal else Hearing.whole(1, frames)
    if length:
        hearing.told_scale = torch.full((1, frames), np.log(17.5 / length))
    output, _, states = network(inputs, levels, hearing)
    trusts = trust(states)
    trusts[..., DEVIATION] += output[..., SPREAD]
    expected = torch.cat((output, trusts), 2)[0].numpy()
    errors = np.abs(found[:, :OUTPUTS + DEVIATION.stop] - expected) / expected.std(0)
    assert errors.mean() < (0.04 if causal else 0.015) and errors.max() < 0.4


@pytest.mark.parametrize("taps", ((-1, 2), ()))
def test_a_stage_has_the_gradient_of_its_sums(monkeypatch: pytest.MonkeyPatch,
                                              taps: tuple[int, ...]) -> None:
    monkeypatch.setattr(stage, "SHARED", 2)
    torch.manual_seed(2)
    shapes = (2, 8, 3), (2, 8, 4), (5, 7), (2, 2, 5), (3, 5)

    def both(state: torch.Tensor, inputs: torch.Tensor, *layers: torch.Tensor) -> torch.Tensor:
        ahead = torch.tensor((0, 4))[:, None, None]
        return torch.cat(stage.Stage.apply(state, None if taps else inputs, *layers, taps, ahead),
                         2)

    arguments = tuple(torch.randn(shape).double().requires_grad_() for shape in shapes)
    assert torch.autograd.gradcheck(both, arguments, check_undefined_grad=False)


def test_a_version_is_the_summary_of_the_coloured_spectra() -> None:
    spectra = bridge.spectra(
        speech(768) + 0.01 * np.random.default_rng(1).standard_normal(768 * HOP))
    made = channel.versions(np.random.default_rng(3), *features(spectra), np.zeros(BANDS), False)
    rows = statistics(*map(torch.from_numpy, made.moments))
    band_of_bin = np.repeat(np.arange(BANDS), [1] * 80 + [2] * 40 + [4] * 20)
    errors = []
    for row, gains in zip(rows[made.coloured], made.channels[made.coloured]):
        coloured = spectra.copy()
        coloured[:, :240] *= np.exp(gains[band_of_bin])
        inputs, levels = (torch.tensor(array)[None] for array in features(coloured))
        summary = summarise(inputs, levels, inputs, torch.ones(1, 1, 768))[0].view(3, -1)
        errors.append((row.view(3, -1) - summary)[:, 2:BANDS].abs().mean())
    assert np.median(errors) < 0.01  # some versions are of only a part of the recording
