"""Random voices and random strings of speech sounds, as resonance tracks and source levels.

Frequencies are those of a tract of scale 1, an average man's; synthesis.py rescales the sound.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.ndimage import gaussian_filter1d

from signals import Array, log_uniform, wander

STEP = 0.005
# Round figures for the corners and landmarks of the vowel space: F1 to F4, and how often.
VOWELS = np.array([
    (290, 2280, 3000, 3600, 3), (330, 2300, 2780, 3650, 2), (290, 2300, 3150, 3450, 1),
    (780, 1130, 2600, 3450, 1), (400, 2000, 2620, 3550, 3), (430, 2120, 2700, 3580, 2),
    (540, 1820, 2520, 3550, 3), (660, 1700, 2450, 3550, 3), (760, 1350, 2480, 3550, 3),
    (700, 1100, 2550, 3450, 2), (610, 920, 2550, 3400, 3), (460, 850, 2480, 3350, 2),
    (380, 680, 2480, 3300, 1), (320, 820, 2300, 3300, 2), (350, 1200, 2250, 3300, 2),
    (450, 1100, 2380, 3350, 2), (620, 1220, 2500, 3500, 2), (490, 1450, 2480, 3450, 3),
    (400, 1650, 2480, 3480, 2), (310, 1700, 2150, 3250, 1), (420, 1500, 2200, 3300, 1),
    (470, 1330, 1660, 3250, 3), (500, 1430, 1950, 3300, 1)])
GLIDES = np.array([
    (280, 2150, 2900, 3550, 2), (330, 680, 2300, 3300, 3), (380, 1050, 1500, 3200, 3),
    (450, 1250, 1650, 3150, 3), (360, 1150, 2750, 3450, 2), (460, 880, 2700, 3400, 3),
    (320, 1600, 2600, 3450, 1)])
# For each place: F2 to F4 at the constriction, the share of the vowel in them, the noise's peak.
PLACES = np.array([
    (850, 2200, 3300, 0.45, 7000), (1450, 2650, 3600, 0.25, 6500), (1700, 2680, 3600, 0.25, 4800),
    (1700, 2680, 3600, 0.25, 4200), (1950, 2550, 3350, 0.15, 2700), (1900, 2300, 3350, 0.5, 0)])
# Scale, pitch and how often: a tall man, a man, a woman, a child, a small child and a toddler.
SPEAKERS = np.array([(0.85, 100, .1), (1.0, 118, .26), (1.17, 210, .26), (1.31, 245, .22),
                     (1.57, 290, .12), (1.8, 340, .04)])
SOURCES = ("voicing", "breath", "friction", "nasality", "murmur", "damping", "peak", "sonorant")


@dataclass
class Voice:
    scale: float
    pitch: float
    shape: Array  # this speaker's factor on each of nine resonances
    jaw: float  # how far F1 swings
    whispers: bool


@dataclass
class Gestures:
    frequencies: Array  # steps x 9
    sources: dict[str, Array]


def random_voice(rng: Generator) -> Voice:
    kind = rng.choice(len(SPEAKERS), p=SPEAKERS[:, 2])
    scale, pitch = SPEAKERS[kind, :2] * np.exp(rng.normal(0, (0.06, 0.15)))
    scale = float(np.clip(scale, 0.74, 2.0))
    pitch = rng.choice((pitch, pitch * log_uniform(rng, 0.55, 1.1), rng.uniform(230, 450),
                        log_uniform(rng, 400, 1000)), p=(0.69, 0.12, 0.13, 0.06))
    shape = np.exp(rng.normal(0, (0.055, 0.03, 0.03, 0.045, 0.05, 0.04, 0.03, 0.02, 0.01)))
    jaw = rng.normal(1.0 + 0.25 * min(scale - 1, 0.4), 0.1)
    return Voice(scale, pitch, shape, jaw, rng.random() < 0.025)


def pick(rng: Generator, table: Array) -> Array:
    return np.array(table[rng.choice(len(table), p=table[:, 4] / table[:, 4].sum()), :4], float)


def vowel(rng: Generator, reduction: float) -> Array:
    target = pick(rng, VOWELS)
    target += (pick(rng, VOWELS) - target) * rng.random() ** 4 * 0.5
    target += (np.array((450, 1500, 2450, 3450)) - target) * reduction * rng.random()
    return np.array(target * np.exp(rng.normal(0, (0.07, 0.05, 0.045, 0.045))))


Segment = tuple[float, Array, dict[str, float]]


def consonant(rng: Generator, beside: Array) -> list[Segment]:
    """Seconds, resonances and sources of one consonant, coloured by the vowel beside it."""
    kind = rng.choice(("stop", "fricative", "nasal", "glide", "h"), p=(.3, .25, .17, .22, .06))
    seconds = rng.uniform(0.04, 0.11)
    if kind == "h":
        return [(seconds, beside, {"breath": log_uniform(rng, 0.05, 0.4), "damping": 1})]
    if kind == "glide":
        target = pick(rng, GLIDES) * np.exp(rng.normal(0, (0.1, 0.07, 0.05, 0.04)))
        return [(seconds, target + 0.15 * (beside - target), {
            "voicing": rng.uniform(0.3, 0.9), "damping": 0.4 * rng.random(), "sonorant": 1})]
    *locus, share, peak = PLACES[rng.integers(len(PLACES))]
    voiced = kind == "nasal" or rng.random() < 0.45
    target = np.r_[290 if voiced else 370, locus]
    target += np.r_[0.2, [share] * 3] * (beside - target)
    target *= np.exp(rng.normal(0, (0.1, 0.05, 0.035, 0.03)))
    if kind == "nasal":
        return [(seconds, target, {
            "voicing": rng.uniform(0.3, 0.8), "nasality": 1, "murmur": 1, "sonorant": 1})]
    noise = {"peak": (peak or target[1]) * np.exp(rng.normal(0, 0.1)), "damping": 1.5,
             "friction": log_uniform(rng, 0.1, 0.7) * (0.2 if peak > 6000 else 1)}
    murmur = voiced * log_uniform(rng, 0.02, 0.3)
    if kind == "fricative":
        return [(seconds * 1.3, target, {**noise, "voicing": murmur, "breath": .03 * rng.random()})]
    release = (0.0 if voiced else rng.uniform(0.01, 0.06), (target + beside) / 2,
               {"breath": log_uniform(rng, 0.05, 0.4), "damping": 1.0})
    return [(seconds * 0.8, target, {"voicing": murmur * 0.4, "damping": 5}),
            (rng.uniform(0, 0.025), target, noise), release]


def segments(rng: Generator, seconds: float) -> list[Segment]:
    careful = rng.random() < 0.45
    # One vowel over and over, or sustained, must not pass for a coloured microphone.
    only = vowel(rng, 0.1) if rng.random() < 0.07 else None
    sustained = only is not None and rng.random() < 0.5
    result: list[Segment] = []
    while sum(segment[0] for segment in result) < seconds:
        first = vowel(rng, 0.1 if careful else 0.5) if only is None else only
        last = first + (vowel(rng, 0.2) - first) * rng.random() ** 3 * (1 if only is None else 0.1)
        length = rng.uniform(0.15, 0.45) if careful else log_uniform(rng, 0.04, 0.2)
        length = rng.uniform(1, 8) if sustained else length
        sources = {"voicing": log_uniform(rng, 0.4, 1.3), "sonorant": 1.0,
                   "nasality": (rng.random() < 0.3) * rng.random()}
        if rng.random() < (0.4 if careful else 0.06):
            result.append((rng.uniform(0.05, 0.3), first, {}))
        if rng.random() < 0.85:
            result += consonant(rng, first)
        result += [(length / 2, first, sources), (length / 2, last, sources)]
        if rng.random() < 0.45:
            result += consonant(rng, last)
    return result


def random_gestures(rng: Generator, voice: Voice, steps: int) -> Gestures:
    parts = segments(rng, steps * STEP + 0.5)
    index = np.repeat(np.arange(len(parts)), [round(part[0] / STEP) + 1 for part in parts])
    index = index[rng.integers(50):][:steps]
    low = np.array([part[1] for part in parts])[index]
    low[:, 0] = 400 * (low[:, 0] / 400) ** voice.jaw
    glide = rng.uniform(2.5, 5.5)
    low[:, 0] = gaussian_filter1d(low[:, 0], 0.65 * glide)
    low[:, 1:] = gaussian_filter1d(low[:, 1:], glide, axis=0)
    high = np.tile((4300, 5350, 6400, 7400, 8400), (steps, 1))
    drift = wander(rng, steps, 9, 12) * (0.02, 0.015, 0.015, 0.02, 0.03, 0.03, 0.02, 0.02, 0.01)
    frequencies = np.c_[low, high] * voice.shape * np.exp(drift)
    for k, gap in enumerate((170, 170, 190, 220, 300, 300, 300, 300), start=1):
        frequencies[:, k] = np.maximum(frequencies[:, k], frequencies[:, k - 1] + gap)
    sources = {name: np.array([part[2].get(name, 0.0) for part in parts])[index].astype(float)
               for name in SOURCES}
    if voice.whispers:
        sources["breath"] += sources["voicing"]
        sources["damping"] += 0.5
        sources["voicing"] *= 0
    sources["peak"][sources["peak"] == 0] = 4000
    for name, width in (("voicing", rng.uniform(0.7, 2.5)), ("breath", 1.5), ("friction", 0.8),
                        ("nasality", 2.5), ("murmur", 1.2), ("damping", 1.2)):
        sources[name] = gaussian_filter1d(sources[name], width)
    return Gestures(np.minimum(frequencies, 8900), sources)
