"""Turns random gestures into sound whose resonances are known."""

import numpy as np
from numpy.random import Generator
from scipy import fft
from scipy.signal import lfilter

from bridge import library, single
from clip import Clip
from gestures import STEP, Gestures, Voice, random_gestures, random_voice
from signals import HOP, Array, log_uniform, resample, rms, unit, wander, white

# Nine resonances fill this band as an endless tube's would.
TUBE_RATE = 18000
STEP_LENGTH = round(STEP * TUBE_RATE)


def each_sample(values: Array) -> Array:
    ramp = np.arange(STEP_LENGTH, dtype=np.float32) / STEP_LENGTH
    values = single(values)
    return np.ravel(values[:, None] + np.diff(values, append=values[-1])[:, None] * ramp)


def filtered(signal: Array, frequencies: Array, bandwidths: Array, zeros: int) -> Array:
    signal = single(signal)
    library().filter_pairs(signal, len(frequencies), STEP_LENGTH,
                           single(2 * np.pi * frequencies / TUBE_RATE),
                           single(np.exp(-np.pi * bandwidths / TUBE_RATE)),
                           frequencies.shape[1] - zeros, zeros)
    return signal


def low_passed(signal: Array, corner: float) -> Array:
    pole = np.exp(-2 * np.pi * corner / TUBE_RATE)
    return single(lfilter([1 - pole], [1, -pole], signal))


def glottal_source(rng: Generator, pitch: Array, gestures: Gestures) -> Array:
    steps, cycles = len(gestures.frequencies), 512
    curves = wander(rng, steps, 3, 25)
    opening = np.clip(rng.uniform(0.4, 0.9) + 0.08 * curves[:, 1], 0.25, 0.99)
    roughness = log_uniform(rng, 0.002, 0.02) if rng.random() < 0.92 else rng.uniform(0.03, 0.15)
    flow = np.empty(steps * STEP_LENGTH, np.float32)
    library().glottal_flow(flow, len(flow), each_sample(pitch / TUBE_RATE), each_sample(opening),
                           rng.uniform(1.5, 4), single(np.exp(rng.normal(0, roughness, cycles))),
                           single(np.exp(rng.normal(0, 3 * roughness, cycles))), cycles)
    pulses = np.diff(flow, prepend=flow[0])
    pulses = low_passed(pulses / rms(pulses), log_uniform(rng, 700, 12000))
    if rng.random() < 0.3:
        pulses = low_passed(pulses, log_uniform(rng, 1200, 6000))
    if rng.random() < 0.15:  # a pressed or a synthetic voice
        pulses = single(lfilter([1, -rng.uniform(0.5, 0.95)], [1], pulses))
    if rng.random() < 0.2:  # a breathy voice, whose fundamental can outweigh an open vowel's F1
        pulses += log_uniform(rng, 1, 6) * low_passed(low_passed(pulses, 180), 180)
    pulses /= rms(pulses)
    voicing = gestures.sources["voicing"] * np.exp(0.25 * curves[:, 2])
    softness = each_sample(np.clip(1 - voicing * rng.uniform(1, 3), 0, 0.95))
    pulses += softness * (low_passed(pulses, 400) - pulses)
    hiss = low_passed(white(rng, len(flow)), log_uniform(rng, 1000, 8000))
    hiss = single(lfilter([1, -1], [1, -rng.uniform(0.6, 0.95)], hiss))
    hiss /= rms(hiss)
    leak = voicing * log_uniform(rng, 0.003, 0.15) * np.exp(0.4 * curves[:, 0])
    return np.array(pulses * each_sample(voicing) + hiss * (
        each_sample(leak) * (0.6 + flow / flow.max()) + each_sample(
            0.35 * gestures.sources["breath"])))


def random_bandwidths(rng: Generator, voice: Voice, gestures: Gestures) -> Array:
    frequencies, sources = gestures.frequencies, gestures.sources
    usual = 45 + 0.03 * frequencies + 6e-6 * frequencies ** 2
    usual[:, 0] += 40 * (voice.scale - 1)
    own = rng.normal(0, 0.25) + 0.18 * rng.laplace(0, 1, 9) + 0.3 * wander(rng, len(usual), 9, 25)
    closed = sources["damping"][:, None] * (90, 70, 70, 70, 70, 70, 70, 70, 70)
    nasal = sources["murmur"][:, None] * rng.uniform(0, (60, 350, 200, 250, *[300] * 5))
    nasal[:, 0] += sources["nasality"] * frequencies[:, 0] ** 2 * rng.uniform(0, 7e-4)
    return np.array(usual * np.exp(np.clip(own, -0.9, 1.4)) + closed + nasal)


def side_branches(rng: Generator, gestures: Gestures) -> tuple[Array, Array]:
    """Pole-zero pairs of the nose, the trachea and the side cavities: poles first, then zeros."""
    nasality = gestures.sources["nasality"][:, None]
    curves = wander(rng, len(nasality), 12, 25)
    centres = rng.uniform((230, 750, 1700, 550, 1300, 3700), (330, 1150, 2700, 700, 2300, 5200))
    poles = centres * np.exp(0.03 * curves[:, :6])
    nasal = rng.uniform((0.1, -0.15, -0.1), (0.6, 0.45, 0.15)) + 0.1 * curves[:, 6:9]
    fixed = rng.laplace(0, (0.03, 0.022, 0.04)) + 0.012 * curves[:, 9:]
    zeros = poles * np.exp(np.c_[nasality * nasal, fixed])
    widths = rng.uniform((70, 100, 150, 100, 120, 200), (160, 250, 350, 250, 300, 600))
    zero_widths = widths * np.exp(np.r_[0, 0, 0, rng.normal(0, 0.2, 2), rng.normal(-0.3, 0.4)])
    return np.c_[poles, zeros], np.tile(np.r_[widths, zero_widths], (len(poles), 1))


def friction(rng: Generator, gestures: Gestures) -> Array:
    peak = gestures.sources["peak"][:, None]
    shape = np.minimum(peak * (1, rng.uniform(1.2, 1.9), rng.uniform(0.2, 0.7)), 8800)
    widths = shape * rng.uniform((0.08, 0.15, 0.5), (0.35, 0.6, 2))
    noise = filtered(white(rng, len(peak) * STEP_LENGTH), shape, widths, 1)
    level = np.sqrt(np.convolve(np.mean(noise.reshape(len(peak), -1) ** 2, 1), [.25, .5, .25],
                                "same"))
    return np.array(noise * each_sample(gestures.sources["friction"] / level))


def syllables(rng: Generator, frames: int) -> Clip:
    voice = random_voice(rng)
    # Played faster, the same sound comes from a shorter tract.
    length = fft.next_fast_len(round(frames * HOP * voice.scale * TUBE_RATE / 16000), real=True)
    voice.scale = length / (frames * HOP) * 16000 / TUBE_RATE
    gestures = random_gestures(rng, voice, length // STEP_LENGTH + 1)
    bandwidths = random_bandwidths(rng, voice, gestures)
    branches, branch_widths = side_branches(rng, gestures)
    melody = wander(rng, len(bandwidths), 1, 25)[:, 0] * log_uniform(rng, 0.008, 0.2)
    creak = (rng.random() < 0.15) * (wander(rng, len(melody), 1, 15)[:, 0] > 0.7)
    pitch = np.clip(voice.pitch * np.exp(melody - creak * rng.uniform(0.5, 1.2)), 35, 1100)
    sound = filtered(glottal_source(rng, pitch / voice.scale, gestures),
                     np.c_[gestures.frequencies, branches], np.c_[bandwidths, branch_widths], 6)
    sound = sound / rms(sound) + friction(rng, gestures)
    at = ((np.arange(frames) + 0.5) * length / frames / STEP_LENGTH + 0.3).astype(int)
    sounding = sum(gestures.sources[name] for name in ("voicing", "breath", "friction", "damping"))
    sonorant = gestures.sources["sonorant"][at]
    weight = np.where(sonorant > 0, 1, np.where(np.array(sounding)[at] > 0.02, 0.4, 0.05))
    return Clip(unit(resample(sound[:length], frames * HOP)),
                gestures.frequencies[at, :4] * voice.scale, bandwidths[at, :4] * voice.scale,
                np.full(frames, voice.scale), pitch[at] * (np.nan if voice.whispers else 1),
                sonorant, np.tile(weight[:, None], 4))
