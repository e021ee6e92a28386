"""Sounds that are not speech, and so have no formants to measure. Each is at unit level."""

import numpy as np
from numpy.random import Generator
from scipy import fft
from scipy.signal import lfilter

from gestures import vowel
from signals import RATE, Array, log_uniform, periodic, unit, white


def timbre(rng: Generator, pitch: float) -> Array:
    """The harmonics of a machine or an instrument: smooth or ragged, all or only the odd ones."""
    numbers = np.arange(1.0,
                        max(2, rng.choice((7600 / pitch, min(rng.uniform(3, 40), 7600 / pitch)))))
    levels = numbers ** -rng.choice((0, 1, 1, 2, rng.uniform(0, 2.5)))
    levels *= np.exp(rng.normal(0, rng.choice((0, 0, 0.3, 0.9)), len(numbers)))
    if rng.random() < 0.25:
        levels[1::2] *= rng.choice((0, 0.1))
    if rng.random() < 0.2:  # a pulse, or a string plucked off centre
        levels *= np.sin(np.pi * numbers * rng.uniform(0.03, 0.4))
    return np.array(levels * np.exp(2j * np.pi * rng.random(len(numbers)) * rng.integers(2)))


def resonated(sound: Array, frequencies: Array, bandwidths: Array) -> Array:
    for frequency, bandwidth in zip(frequencies, bandwidths):
        radius = np.exp(-np.pi * bandwidth / RATE)
        poles = [1, -2 * radius * np.cos(2 * np.pi * frequency / RATE), radius ** 2]
        sound = lfilter([sum(poles)], poles, sound)
    return sound


def through_a_body(rng: Generator, sound: Array) -> Array:
    for _ in range(rng.choice((0, 0, 0, 1, 2))):
        centre = np.array([log_uniform(rng, 200, 5000)])
        sound = unit(sound) + unit(resonated(sound, centre, centre * rng.uniform(0.1, 0.8)))
    return unit(sound)


def buzz(rng: Generator, count: int) -> Array:
    pitch = rng.choice((50, 60, 100, 120, log_uniform(rng, 50, 450), log_uniform(rng, 80, 250)))
    time = np.arange(count) / RATE
    waver = rng.choice((0, 0, log_uniform(rng, 0.001, 0.03))) * np.sin(time * rng.uniform(1, 30))
    phase = np.cumsum(pitch * (1 + waver)) / RATE
    if rng.random() < 0.3:  # a sawtooth, a square wave or clicks, as a program makes them
        wave = phase % 1
        return unit((wave - 0.5, np.sign(wave - 0.5), 1.0 * (wave < pitch / RATE))[rng.integers(3)])
    return through_a_body(rng, periodic(phase, timbre(rng, pitch)))


def tune(rng: Generator, count: int) -> Array:
    middle, beat = log_uniform(rng, 90, 1000), log_uniform(rng, 0.1, 0.7)
    lengths = (RATE * beat * rng.choice((0.5, 1, 1, 2),
                                        int(2 * count / RATE / beat) + 2)).astype(int)
    note = np.repeat(np.arange(len(lengths)), lengths)[:count]
    age = (np.arange(count) - (np.cumsum(lengths) - lengths)[note]) / RATE
    vibrato = rng.choice((0, 0.02 * rng.random())) * np.sin(np.arange(count) * (35 / RATE))
    pitch = middle * 2 ** (rng.integers(-6, 7, len(lengths)) / 12)[note] * (1 + vibrato)
    envelope = np.minimum(1,
                          np.minimum(age, lengths[note] / RATE - age) / log_uniform(rng, 1e-3, .1))
    envelope *= np.exp(-age * rng.choice((0, rng.uniform(1, 10))))
    return unit(periodic(np.cumsum(pitch) / RATE, timbre(rng, 1.4 * middle)) * envelope)


def music(rng: Generator, count: int) -> Array:
    return through_a_body(rng, np.sum([tune(rng, count) for _ in range(rng.choice((1, 1, 2, 3)))],
                                      0))


def signal_tones(rng: Generator, count: int) -> Array:
    """Bleeps, dialling, ringing and sirens."""
    length = round(RATE * log_uniform(rng, 0.08, 4))
    burst, within = np.divmod(np.arange(count), length)
    sweep = 1 + rng.choice((0, 0, 0, 0.3)) * np.sin(np.arange(count) * rng.uniform(2, 30) / RATE)
    sound = np.zeros(count)
    for _ in range(rng.choice((1, 1, 2, 2, 3))):
        pitches = np.exp(rng.uniform(np.log(200), np.log(3500), burst[-1] + 1))
        sound += np.sin(np.cumsum(pitches[burst] * sweep) * (2 * np.pi / RATE))
    return unit(sound * (within < length * rng.choice((1, rng.uniform(0.4, 0.9)))))


def breaths(rng: Generator, count: int) -> Array:
    """Air through an open tract that hardly moves."""
    frequencies = np.r_[vowel(rng, 0.9), 4500, 5500] * log_uniform(rng, 0.9, 1.35)
    widths = (100 + 0.06 * frequencies) * np.exp(rng.normal(0.3, 0.5) + rng.normal(0, 0.25, 6))
    air = lfilter([1, -rng.uniform(0, 1)], [1], white(rng, count))
    if rng.random() < 0.6:
        air = resonated(air, frequencies[:rng.integers(3, 7)], widths)
    else:
        air = np.sum([rng.random() * unit(resonated(np.diff(air, prepend=0), f[None], b[None]))
                      for f, b in zip(frequencies, widths)], 0)
    length = min(count, round(RATE * rng.uniform(0.3, 2)))
    swell = np.minimum(np.arange(count) % length / (length * rng.uniform(0.4, 1)), 1)
    return unit(air * np.abs(np.sin(np.pi * swell)) ** rng.uniform(0.3, 2))


def clatter(rng: Generator, count: int) -> Array:
    """Steady or swelling noise of any colour, with knocks and ringing cups."""
    hertz = fft.rfftfreq(count, 1 / RATE)
    gains = np.interp(np.sqrt(hertz), np.linspace(0, 90, 14), rng.normal(0, 0.6 * rng.random(), 14))
    noise = fft.irfft(
        fft.rfft(white(rng, count)) * np.exp(gains) * (hertz + 30) ** -rng.uniform(0, 1.5), count)
    noise = unit(
        noise * np.exp(rng.random() ** 3 * np.sin(np.arange(count) * log_uniform(rng, 1e-4, 2e-3))))
    for first in rng.integers(count, size=rng.poisson(count / RATE * rng.uniform(0, 2))):
        time = np.arange(min(3000, count - first)) / RATE
        ring = np.sin(np.outer(time, rng.uniform(1e3, 4e4,
                                                 4))).sum(1) + white(rng, len(time)) * rng.random()
        noise[first:first
              + 3000] += log_uniform(rng, 1, 20) * ring * np.exp(-time * log_uniform(rng, 25, 400))
    return unit(noise)


def any_sound(rng: Generator, count: int) -> Array:
    kinds = (buzz, music, signal_tones, breaths, clatter)
    return kinds[rng.choice(len(kinds), p=(0.24, 0.28, 0.15, 0.21, 0.12))](rng, count)


def plain_melody(rng: Generator, count: int) -> Array:
    """One voice, as a short program makes it: each note starts afresh, and may grow dull."""
    lowest, length = log_uniform(rng, 100, 600), round(RATE * log_uniform(rng, 0.12, 0.7))
    numbers = np.arange(1.0, rng.choice((rng.integers(3, 14), rng.integers(3, 60)), p=(0.7, 0.3)))
    slope, ragged = rng.choice((1, 1, rng.uniform(0, 2))), rng.choice((0, 0, 0, 0.8))
    decay, dulling = rng.choice((0, log_uniform(rng, 1, 15))), rng.choice(
        (0, 0, log_uniform(rng, 0.1, 3)))
    time = np.arange(length) / RATE
    edge, vibrato = rng.choice((1e-4, log_uniform(rng, 0.005, 0.1))), rng.choice((0, 0, 6e-4))
    envelope = np.exp(-decay * time) * np.minimum(1, np.minimum(time, time[::-1]) / edge)
    notes = []
    for pitch in lowest * 2 ** (rng.integers(13, size=count // length + 1) / 12):
        heard = numbers[numbers * pitch < 7800]
        levels = -1j * heard ** -slope * np.exp(rng.normal(0, ragged, len(heard)))
        phase = pitch * (time + vibrato * np.sin(35 * time))
        dull = periodic(phase, levels * np.exp(-dulling * heard / 3))
        notes.append(envelope * (dull + (periodic(phase, levels) - dull) * np.exp(-8 * time)))
    return unit(np.concatenate(notes)[:count])


def voice_like_sound(rng: Generator, count: int) -> Array:
    """More often one of those that are hardest to tell from a voice."""
    kinds = (plain_melody, music, signal_tones, any_sound)
    return kinds[rng.choice(len(kinds), p=(0.35, 0.15, 0.12, 0.38))](rng, count)
