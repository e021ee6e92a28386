"""Answers for real speech, from the tracker itself. No reference formants are read.

The tracker hears each speaker's recordings end to end, at several speeds. The median of its answers
is steadier than any one of them. The network then learns to give that answer in the field.
"""

import re
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import minimum_filter1d

from bridge import track
from clip import Clip
from corpora import Speaker
from signals import HOP, RATE, Array

SPEEDS = (0.88, 0.94, 1.0, 1.06, 1.12)
SCALE, PITCH, SONORITY = 4, 5, 6
VOWEL = re.compile("[aeiouy@269]", re.IGNORECASE)
PAUSE = re.compile("pau|sil|sp")
# In log units: how far hearings may differ before they count half, and how far a vowel may lie from
# its usual place before it is doubted.
DISCORD = np.array((0.05, 0.04, 0.025, 0.03))
STRAY = np.array((0.5, 0.4, 0.17, 0.17))


@dataclass
class Labelled:
    """One speaker's frames, end to end."""

    clip: Clip
    phones: Array


def hearings(samples: Array) -> Array:
    """speeds x frames x the columns of track(), all but sonority as logarithms at speed 1."""
    times, result = np.arange(len(samples) // HOP) + 0.5, []
    for speed in SPEEDS:
        heard = track(samples, round(RATE * speed))
        heard[:, :SONORITY] = np.log(np.c_[np.sort(heard[:, :4], 1), heard[:, 4:SONORITY]] / speed)
        result.append([np.interp(times, (np.arange(len(heard)) + 0.5) * speed, c) for c in heard.T])
    return np.array(result).transpose(0, 2, 1)


def inside(pattern: re.Pattern[str], phones: Array) -> Array:
    """The frames of such phones, away from their edges, which aligners place roughly."""
    matching = np.isin(phones, [phone for phone in set(phones) if pattern.match(phone)])
    return np.array(minimum_filter1d(matching, 5))


def label(speaker: Speaker) -> Labelled:
    samples = np.concatenate(speaker.sounds)
    heard, phones = hearings(samples), np.full(len(samples) // HOP, "", dtype="U8")
    for start, end, text in speaker.phones:
        phones[round(start * RATE / HOP):round(end * RATE / HOP)] = text
    answers, vote = np.median(heard, 0), heard[..., SONORITY].mean(0)
    sonorant = np.where(vote > 0.6, 1, np.where(vote < 0.4, 0, np.nan))
    sonorant[inside(VOWEL, phones) & (vote > 0.03)] = 1
    sonorant[inside(PAUSE, phones) & (vote < 0.97)] = 0
    discord = np.abs(heard - answers)[..., :4].mean(0) / DISCORD
    weight = np.where(sonorant == 1, 1, np.where(inside(PAUSE, phones), 0.02, 0.2))[:, None]
    weight = weight / (1 + discord ** 2)
    pitch = np.exp(answers[:, PITCH])
    # In a high voice the tracker's F1 leans toward a harmonic. Synthetic speech teaches it better.
    weight[:, 0] *= np.clip((320 - pitch) / 100, 0.02, 1)
    if speaker.corpus == "arctic":  # the English targets know where its consonants lie
        aimed = np.log(track(samples, RATE, speaker.phones)[:, :4])
        answers[sonorant != 1, :4] = (answers[sonorant != 1, :4] + aimed[sonorant != 1]) / 2
    scale = np.exp(np.average(answers[:, SCALE], weights=vote ** 4))
    return Labelled(Clip(samples, np.exp(answers[:, :4]), np.full((len(vote), 4), np.nan),
                         np.full(len(vote), scale), pitch, sonorant, weight), phones)


def doubt_strays(corpus: list[Labelled]) -> None:
    """A vowel far from where the corpus has it, for its tract, has probably lost a resonance."""
    places = np.log(
        np.concatenate([each.clip.frequencies / each.clip.scale[:, None] for each in corpus]))
    phones = np.concatenate([each.phones for each in corpus])
    plausible = np.ones(places.shape, bool)
    for phone in filter(VOWEL.match, set(phones)):
        frames = np.flatnonzero(phones == phone)
        plausible[frames] = np.abs(places[frames] - np.median(places[frames], 0)) < STRAY
    plausible[:, 1:] = np.minimum.accumulate(plausible[:, 1:], 1)  # those above it are shifted too
    for each, rows in zip(corpus, np.split(plausible, np.cumsum([len(e.phones) for e in corpus]))):
        each.clip.weight *= rows


def teach(speakers: list[Speaker]) -> dict[str, list[list[Clip]]]:
    """For each corpus and speaker, the model-labelled recordings."""
    taught = {}
    for corpus in dict.fromkeys(speaker.corpus for speaker in speakers):
        members = [speaker for speaker in speakers if speaker.corpus == corpus]
        labelled = [label(speaker) for speaker in members]
        doubt_strays(labelled)
        taught[corpus] = [speaker.split(each.clip) for speaker, each in zip(members, labelled)]
    return taught
