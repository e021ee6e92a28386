"""What happens to speech on its way to a file: rooms, other talkers, noise, clipping and lines."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy import fft

import rooms
from nonspeech import any_sound, clatter
from signals import RATE, Array, decibels, excerpt, log_uniform, rms, unit, white


@dataclass
class Backgrounds:
    """Real sounds to mix in."""

    talkers: list[Array]
    noises: list[Array]
    rooms: list[Array]


@dataclass
class Recorded:
    samples: Array
    noise: Array  # the part of them that is not the speaker
    response: Array  # on the grid of rooms.HERTZ, without a line's edges
    nyquist: float
    coloured: bool  # sharply
    overheard: bool  # someone else can be understood in the pauses


def edge(hertz: Array, corner: float, width: float) -> Array:
    """1 below the corner and 0 above it."""
    return np.array(1 /
                    (1 + np.exp(np.clip(
                        (hertz - np.float32(corner)) / np.float32(width), -30, 30))))


def talkers(rng: Generator, backgrounds: Backgrounds, count: int, people: int) -> Array:
    chosen = rng.integers(len(backgrounds.talkers), size=people)
    return unit(np.sum([excerpt(rng, backgrounds.talkers[i], count) for i in chosen], 0))


def company(rng: Generator, backgrounds: Backgrounds, count: int) -> tuple[Array, bool]:
    """Other sounds than the speaker's, who is at unit level; and whether they are one voice."""
    sound, kind = np.zeros(count, np.float32), rng.random()
    if kind < 0.27:
        sound += talkers(rng, backgrounds, count, rng.integers(
            3, 9)) * decibels(-rng.triangular(4, 9, 30))
    elif kind < 0.49:
        sound += talkers(rng, backgrounds, count, rng.choice(
            (1, 1, 2))) * decibels(-rng.triangular(9, 13, 28))
    if rng.random() < 0.12:
        noise = backgrounds.noises[rng.integers(len(backgrounds.noises))]
        sound += unit(excerpt(rng, noise, count)) * decibels(-rng.uniform(5, 30))
    if rng.random() < 0.14:
        sound += (clatter if kind < 0.1 else any_sound)(rng, count) * decibels(-rng.uniform(12, 35))
    return sound, 0.27 <= kind < 0.49


def line(rng: Generator, hertz: Array) -> tuple[Array, float, bool]:
    """The band that gets through, the file's Nyquist frequency, and whether it is companded."""
    kind = rng.random()
    if kind < 0.1:  # a telephone
        band = edge(hertz, rng.uniform(3250, 3650), log_uniform(rng, 8, 60))
        band *= 1 - edge(hertz, rng.uniform(200, 350), log_uniform(rng, 8, 40))
        return band, rng.choice((4000, 4000, 8000)), kind < 0.07
    if kind < 0.25:
        limit = rng.choice((4000, 4000, 5000, 5512, 6000, 7400, 8000))
        band = edge(hertz, limit * rng.uniform(0.91, 0.99), log_uniform(rng, 10, 100))
        return band, rng.choice((limit, 8000)), False
    return np.ones(1, np.float32), RATE / 2, False


def clipped(rng: Generator, samples: Array) -> Array:
    limit = np.abs(samples).max() * decibels(-rng.uniform(3, 15))
    kind = rng.random()
    if kind < 0.08:  # an amplifier's soft limit
        return np.array(limit * np.tanh(samples / limit))
    samples = np.clip(samples, -limit * rng.choice((1, 1, 1, 1.3)), limit)
    if kind < 0.25:  # filtered or coded afterwards, so that no top is flat any more
        return np.array(samples + 0.1 * np.roll(samples, 1) + 1e-3 * white(rng, len(samples)))
    return samples


def path(rng: Generator, backgrounds: Backgrounds) -> tuple[Array, bool]:
    response = rooms.microphone(rng) if rng.random() < 0.4 else np.ones(len(rooms.HERTZ), complex)
    table, peaks, room = rng.random(3) < (0.36, 0.27, 0.45)
    if table:
        response = response * rooms.reflections(rng)
    if peaks:
        response = response * rooms.peaks_and_dips(rng)
    measured = room and rng.random() < 0.12
    if room:
        response = response * (rooms.measured_room(rng, backgrounds.rooms) if measured
                               else rooms.reverberation(rng))
    return response, bool(table or peaks or measured)


def record(rng: Generator, speech: Array, backgrounds: Backgrounds, in_the_field: bool) -> Recorded:
    """`speech` is at unit level. Outside the field there is only a line, and steady noise."""
    count = len(speech)
    hertz = np.linspace(0, RATE / 2, count // 2 + 1, dtype=np.float32)
    response, coloured = np.ones(len(rooms.HERTZ), complex), False
    others, overheard = np.zeros(count, np.float32), False
    band, nyquist, companded = line(rng, hertz)
    gains = band
    if in_the_field:
        response, coloured = path(rng, backgrounds)
        gains = band * fft.rfft(fft.irfft(response).astype(np.float32), count)
        others, overheard = company(rng, backgrounds, count)
    if len(gains) > 1:
        speech = unit(fft.irfft(fft.rfft(speech) * gains, count))
    if others.any():
        # Their own room or the speaker's, and often a brighter voice.
        colour = rooms.smooth_colour(rng, hertz, 0.2) * (hertz + 400) ** np.float32(
            rng.uniform(-0.2, 0.6))
        colour = colour * (gains if rng.random() < 0.35 else band)
        others = unit(fft.irfft(fft.rfft(others) * colour, count)) * rms(others)
    hiss = white(rng, count)
    if rng.random() < 0.5 or len(band) > 1:
        colour = rooms.smooth_colour(rng, hertz, 0.4) * (hertz + 60) ** -np.float32(rng.random())
        hiss = unit(fft.irfft(fft.rfft(hiss) * band * colour ** rng.choice((0, 1, 1)), count))
    noisy = rng.random() < (0.17 if in_the_field else 0.27)
    noise = others + hiss * decibels(-(rng.triangular(6, 20, 32) if noisy else rng.uniform(35, 80)))
    if companded:  # noise that follows the signal, over the whole 4 kHz
        steps = 0.013 * (np.abs(speech) + log_uniform(rng, 0.02, 0.5)) * white(rng, count)
        noise = noise + fft.irfft(fft.rfft(steps) * (hertz <= 4000), count)
    if len(band) > 1:  # dither
        noise = noise + log_uniform(rng, 1e-5, 1e-3) * white(rng, count)
    samples = speech + noise
    if in_the_field and rng.random() < (0.08 if coloured else 0.2):
        samples = clipped(rng, samples)
    return Recorded(samples, noise, response, nyquist, coloured, overheard)
