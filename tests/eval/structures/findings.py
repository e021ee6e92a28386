"""The paper's findings, through the command."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from formants.report import print_table

from .library import Array
from .speakers import output_of

ESTIMATORS = ["pooled", "plain"]
ENGLISH = ["AA", "AE", "AH", "AO", "EH", "ER", "IH", "IY", "UH", "UW"]
STRESSED = [vowel + "1" for vowel in ENGLISH]
BOTH_WAYS = ["AA", "AE", "AO", "EH", "ER", "IH", "IY", "UW"]
ENGLISH_PAIRS = [vowel + "1" for vowel in BOTH_WAYS], [vowel + "0" for vowel in BOTH_WAYS]
RUSSIAN_PAIRS = ["aa", "ee", "ii", "uu", "yy"], ["a", "e", "i", "u", "y"]
STRESS_PAIRS = {"russian/nsh": RUSSIAN_PAIRS, "arctic/slt": ENGLISH_PAIRS,
                "arctic/bdl": ENGLISH_PAIRS}
STYLES = {"W": "anger", "L": "boredom", "E": "disgust", "A": "fear", "F": "joy", "T": "sadness",
          "N": "neutral"}


def structure(events: list[str], *arguments: object) -> Any:
    return json.loads(output_of("structure", "--events", ",".join(events), *arguments))


def edges(found: Any) -> Array:
    matrix: Array = np.array(found["distances"])
    return matrix[np.triu_indices(len(matrix), 1)]


def size_text(found: Any) -> str:
    low, high = found["size_interval"]
    return f"{found['size']:.2f} ({low:.2f}-{high:.2f})"


def stress(data: Path) -> None:
    rows = []
    for name, pairs in STRESS_PAIRS.items():
        for estimator in ESTIMATORS:
            strong, weak = (structure(events, data / name, "--estimator", estimator)
                            for events in pairs)
            fewest = min(weak["tokens"] + strong["tokens"])
            equal = [np.mean([structure(events, data / name, "--estimator", estimator, "--tokens",
                                        fewest, "--seed", seed, "--replicates", 0)["size"]
                              for seed in range(5)]) for events in pairs]
            rows.append([name, estimator, size_text(strong), size_text(weak),
                         f"{strong['size'] / weak['size']:.2f}",
                         f"{equal[0] / equal[1]:.2f} ({fewest})"])
    print_table("Stressed against unstressed vowels", ["speaker", "estimator", "stressed",
                "unstressed", "ratio", "ratio at equal counts (tokens)"], rows)


def speakers_agree(data: Path) -> None:
    rows = []
    for estimator in ESTIMATORS:
        both = structure(STRESSED + ["AX0"], data / "arctic", "--by", "speaker", "--estimator",
                         estimator)
        correlation = np.corrcoef(edges(both[0]), edges(both[1]))[0, 1]
        centres = ", ".join(f"{one['name']} {one['centre']}" for one in both)
        rows.append([estimator, centres, f"{correlation:.2f}"])
    print_table("Eleven English vowels of two speakers",
                ["estimator", "most central", "correlation of the 55 edges"], rows)


def styles(data: Path) -> None:
    with open("styles.csv", "w") as table:
        table.write("file,group\n")
        table.writelines(f"{path.name},{STYLES[path.name[5]]}\n"
                         for path in data.glob("emodb/*/*.flac"))
    vowels = ["a", "a:", "e:", "i:", "I", "o:", "U", "@", "6"]
    common = [data / "emodb", "--groups", "styles.csv", "--ignore-stress"]
    whole = {one["name"]: one for one in structure(vowels, *common)}
    plain = [{one["name"]: one["size"]
              for one in structure(vowels, *common, "--estimator", "plain", "--tokens", 20,
                                   "--seed", seed, "--replicates", 0)} for seed in range(5)]
    rows = [[style, size_text(whole[style]), f"{np.mean([run[style] for run in plain]):.2f}"]
            for style in sorted(whole, key=lambda style: float(whole[style]["size"]))]
    print_table("Size by style in EmoDB, speakers pooled",
                ["style", "pooled, all tokens", "plain, 20 tokens"], rows)
