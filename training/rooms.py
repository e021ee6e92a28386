"""The path from a mouth to a recorder, as a frequency response: tables, microphones and rooms."""

import numpy as np
from numpy.random import Generator
from scipy import fft
from scipy.signal import lfilter

from signals import RATE, Array, decibels, log_uniform, resample, white

LENGTH = 16384  # samples of a response
HERTZ = fft.rfftfreq(LENGTH, 1 / RATE)


def smooth_colour(rng: Generator, hertz: Array, depth: float) -> Array:
    """A smooth random gain, with a tilt; `depth` is in nepers."""
    knots = np.linspace(0, 1, 14)
    log_gain = rng.normal(0, depth, 14) + rng.normal(0, depth) * np.log(knots ** 2 * 8 + 0.3)
    return np.exp(np.interp(np.sqrt(hertz / hertz[-1]), knots, log_gain).astype(np.float32))


def reflections(rng: Generator) -> Array:
    """A table, and perhaps a wall or a laptop's lid."""
    response = np.ones(len(HERTZ), complex)
    for number in range(rng.choice((1, 1, 1, 2, 3))):
        delay = rng.uniform(3e-4, 1.7e-3) if rng.random() < 0.8 / (1 + number) else log_uniform(
            rng, 2e-4, 6e-3)
        gain = rng.uniform(0.3, 0.85) / (1 + number) * rng.choice((1, -1), p=(0.92, 0.08))
        softness = 1 + 1j * HERTZ / rng.choice((1e6, log_uniform(rng, 2000, 20000)))
        response += gain * np.exp(-2j * np.pi * HERTZ * delay) / softness
    return response


def peaks_and_dips(rng: Generator) -> Array:
    response = np.ones(len(HERTZ), complex)
    for centre in np.exp(rng.uniform(np.log(350), np.log(5000), rng.choice((1, 2, 3, 3, 3, 4)))):
        gain = decibels(rng.choice((-1, 1)) * rng.uniform(4, 14) / 2)
        s, quality = 1j * HERTZ / centre, rng.uniform(1.2, 4)
        response *= (s * s + s * gain / quality + 1) / (s * s + s / (gain * quality) + 1)
    return response


def reverberation(rng: Generator) -> Array:
    """Echoes that thicken as they fade, the high frequencies sooner."""
    time = np.arange(LENGTH, dtype=np.float32) / RATE
    decay = np.exp(-6.9 * time / log_uniform(rng, 0.18, 0.95))
    tail = white(rng, LENGTH)
    if rng.random() < 0.6:
        density = np.minimum(1, 0.01 + (time / rng.uniform(0.02, 0.1)) ** 2)
        tail *= (rng.random(LENGTH) < density) / np.sqrt(density)
        low = lfilter([0.3], [1, -0.7], tail)
        tail = low + (tail - low) * decay ** rng.random() * rng.uniform(0.4, 1.2)
    tail = tail * decay * (time > rng.uniform(0.0015, 0.008))
    tail *= decibels(-rng.triangular(-14, 1, 16)) / np.linalg.norm(tail)
    tail[0] = 1
    return np.array(fft.rfft(tail))


def measured_room(rng: Generator, responses: list[Array]) -> Array:
    """One of the real rooms, made larger or smaller, from its direct sound on."""
    response = responses[rng.integers(len(responses))]
    response = resample(response,
                        fft.next_fast_len(round(len(response) * log_uniform(rng, 0.6, 1.15))))
    first = max(int(np.argmax(np.abs(response) > 0.3 * np.abs(response).max())) - 8, 0)
    response = response[first:] * np.exp(-np.arange(len(response) - first) * rng.uniform(0, 6e-4))
    return np.array(fft.rfft(response, LENGTH))


def microphone(rng: Generator) -> Array:
    """Its colour, and its loss of bass, with the least phase."""
    gain = smooth_colour(rng, HERTZ, log_uniform(rng, 0.05, 0.45))
    cepstrum = fft.irfft(np.log(gain))[:LENGTH // 2] * np.r_[1, np.full(LENGTH // 2 - 1, 2)]
    bass = 1j * HERTZ / (1j * HERTZ + log_uniform(rng, 30, 300))
    return np.array(np.exp(fft.rfft(cepstrum, LENGTH)) * bass ** rng.choice((0, 1, 2)))
