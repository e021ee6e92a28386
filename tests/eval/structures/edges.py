"""Edges between identical sounds, and sizes from few tokens."""

from pathlib import Path
from typing import Any

import numpy as np
from formants.report import print_table

from .library import Array, Structure, utterance_of
from .speakers import ROWS, VOWELS, drawn, renamed, speaker

Trial = tuple[Any, Any, Any]


def split_trials(data: Path, name: str, count: int, trials: int) -> list[Trial]:
    """Each vowel in turn is split into two events of `count` tokens, like the other vowels."""
    random, who, found = np.random.default_rng(count), speaker(data / name), []
    vowels = who.tokens(VOWELS[name])
    splits = [vowel for vowel, tokens in vowels.items() if len(tokens) >= 2 * max(count, 10)]
    for trial in range(trials):
        split = splits[trial % len(splits)]
        both = drawn(vowels[split], 2 * count, random)
        labels = renamed(both[::2], "1") + renamed(both[1::2], "2")
        for vowel in sorted(set(vowels) - {split}):
            labels += drawn(vowels[vowel], count, random)
        made = Structure(utterance_of(who.frames(), labels), permutations=39, seed=trial)
        found.append((made.edges[0, 1] / made.size, made.low[0, 1] == 0,
                      made.p_values[0, 1] <= 0.05))
    return found


def identical_sounds(data: Path) -> None:
    rows = []
    for title, names in ROWS.items():
        for count in 5, 10, 20, 0:
            edge, zero, rejected = np.mean([trial for name in names for trial in
                                            split_trials(data, name, count, 400 // len(names))], 0)
            rows.append([title, str(count or "all"), f"{edge:.2f}", f"{zero:.0%}",
                         f"{rejected:.1%}"])
    print_table("One vowel split at random, 400 trials a row",
                ["speaker", "tokens", "edge / size", "intervals that hold 0", "p at most 0.05"],
                rows)


def size_trials(data: Path, name: str, pattern: str, estimator: str,
                counts: list[int]) -> list[Trial]:
    """For each count: the mean relative size, and the coverage of the size and of the edges."""
    who, found = speaker(data / name), []
    frames = who.frames("auditory" if estimator == "pooled" else "improved")
    utterance = utterance_of(frames, sum(who.tokens(pattern, 30).values(), []))
    whole = Structure(utterance, estimator)
    pairs = np.triu_indices(len(whole.events), 1)
    for count in counts:
        some = [Structure(utterance, estimator, max_tokens=count, seed=seed) for seed in range(100)]
        found.append((float(np.mean([one.size for one in some])) / whole.size,
                      np.mean([one.size_low <= whole.size <= one.size_high for one in some]),
                      np.mean([((one.low <= whole.edges) & (whole.edges <= one.high))[pairs]
                               for one in some if one.events == whole.events])))
    return found


def fewest_repeats(data: Path, name: str, pattern: str) -> float:
    """The relative size from one token of each event and five more, the least for a size."""
    random, who, sizes = np.random.default_rng(1), speaker(data / name), []
    events = list(who.tokens(pattern, 30).values())
    for _ in range(100):
        counts = 1 + np.bincount(random.integers(len(events), size=5), minlength=len(events))
        labels = [one for tokens, count in zip(events, counts)
                  for one in drawn(tokens, count, random)]
        sizes.append(Structure(utterance_of(who.frames(), labels)).size)
    return float(np.mean(sizes)) / Structure(utterance_of(who.frames(), sum(events, []))).size


def span(values: Array) -> str:
    if np.isnan(values).all():
        return "none"
    return "-".join(dict.fromkeys(f"{value:.2f}" for value in (min(values), max(values))))


def sample_size(data: Path) -> None:
    arctic = ["arctic/slt", "arctic/bdl"]
    sets = [(title, names, "") for title, names in ROWS.items()]
    sets += [(f"`{pattern.replace('|', ' ')}`", arctic, pattern)
             for pattern in ("AA1|IY1|UW1", "AH1|EH1|AE1", "P|T|K|B|D|G")]
    counts = [2, 3, 5, 10, 20]
    sizes, coverage = [], []
    for title, names, pattern in sets:
        pooled, plain = (np.array([size_trials(data, name, pattern or VOWELS[name], estimator, some)
                                   for name in names])
                         for estimator, some in (("pooled", counts), ("plain", [5, 20])))
        fewest = np.array([fewest_repeats(data, name, pattern or VOWELS[name]) for name in names])
        sizes.append([title, span(fewest), *map(span, pooled[:, :, 0].T),
                      *map(span, plain[:, :, 0].T)])
        coverage.append([title, *(f"{size:.0%}, {edges:.0%}"
                                  for _, size, edges in pooled.mean(0)[2:])])
    print_table("Mean size of 100 subsamples, relative to all tokens",
                ["events", "1, and 5 more", *map(str, counts), "plain: 5", "plain: 20"], sizes)
    print_table("95% intervals that hold the size, and the edges, of all tokens",
                ["events", *map(str, counts[2:])], coverage)
