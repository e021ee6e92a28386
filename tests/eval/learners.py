"""Scores for the learners of speechocean762, each from a scale that never saw them.

The speakers are dealt into five folds, in the order of their numbers.
"""

import csv
import shutil
import sys
from pathlib import Path

import numpy as np
import soundfile
from formants.report import print_table
from structures.library import Array
from structures.speakers import output_of, table_of

FOLDS = 5
Rows = list[dict[str, str]]


def decoded(data: Path) -> list[Path]:
    """Opus is slow to decode, and every speaker is read several times."""
    for source in sorted(data.glob("learners/*/*.opus")):
        copy = Path("learners", source.parent.name, source.stem + ".wav")
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source.with_suffix(".TextGrid"), copy.parent)
            samples, rate = soundfile.read(source)
            soundfile.write(copy, samples.clip(-1, 1), rate)
    return sorted(Path("learners").iterdir())


def read(path: Path) -> Rows:
    with open(path, newline="") as table:
        return list(csv.DictReader(table))


def column(rows: Rows, name: str) -> Array:
    return np.array([float(row[name]) for row in rows])


def correlation(first: Array, second: Array) -> str:
    return f"{np.corrcoef(first, second)[0, 1]:.2f}"


class Experts:
    def __init__(self, data: Path) -> None:
        self.speakers = {row["speaker"]: row for row in read(data / "learners-scores.csv")}
        self.events = {(row["speaker"], row["event"]): float(row["score"])
                       for row in read(data / "learners-phone-scores.csv")}

    def is_child(self, speaker: str) -> bool:
        return int(self.speakers[speaker]["age"]) < 16

    def agreement(self, rows: Rows) -> list[str]:
        """The correlation over all the speakers, the children and the adults."""
        truth = column([self.speakers[row["speaker"]] for row in rows], "score")
        child = np.array([self.is_child(row["speaker"]) for row in rows])
        return [correlation(truth[some], column(rows, "score")[some]) if some.any() else ""
                for some in (child | ~child, child, ~child)]

    def intervals(self, rows: Rows) -> list[str]:
        truth = column([self.speakers[row["speaker"]] for row in rows], "score")
        low, high = column(rows, "low"), column(rows, "high")
        return [f"{np.mean(high - low) / 2:.1f}",
                f"{np.mean((low <= truth) & (truth <= high)):.0%}"]

    def within_speakers(self, rows: Rows) -> list[str]:
        rows = [row for row in rows
                if row["score"] and (row["speaker"], row["event"]) in self.events]
        truth = np.array([self.events[row["speaker"], row["event"]] for row in rows])
        held = (column(rows, "low") <= truth) & (truth <= column(rows, "high"))
        speakers = np.unique([row["speaker"] for row in rows], return_inverse=True)[1]
        centred = [values - (np.bincount(speakers, values) / np.bincount(speakers))[speakers]
                   for values in (truth, column(rows, "score"))]
        return [correlation(*centred), f"{held.mean():.0%}"]


def assess(scale: str, *arguments: object) -> Rows:
    """A speaker who said too little is left out, which fails the command but not the others."""
    return table_of("assess", "--scale", scale, *arguments, partial=True)


def main() -> None:
    data = Path(sys.argv[1])
    speakers, experts = decoded(data), Experts(data)
    scores = ["--scores", data / "learners-scores.csv",
              "--event-scores", data / "learners-phone-scores.csv"]
    output_of("assess", *scores, "-o", "all.scale", "learners")
    (own,) = table_of("assess", "--show", "accuracy", "all.scale")
    print_table("The scale's own report, with each speaker left out in turn", list(own),
                [list(own.values())])

    by_amount: dict[int, Rows] = {20: [], 10: [], 5: [], 2: []}
    events: Rows = []
    for fold in range(FOLDS):
        tested = speakers[fold::FOLDS]
        output_of("assess", *scores, "-o", "fold.scale", *sorted(set(speakers) - set(tested)))
        events += assess("fold.scale", "--show", "events", *tested)
        for count, rows in by_amount.items():
            rows += assess("fold.scale", *(path for speaker in tested
                                           for path in sorted(speaker.glob("*.wav"))[:count]))
    table = [[f"{count} sentences", *experts.agreement(rows), *experts.intervals(rows)]
             for count, rows in by_amount.items()]

    children = [speaker for speaker in speakers if experts.is_child(speaker.name)]
    output_of("assess", *scores, "-o", "adults.scale", *sorted(set(speakers) - set(children)))
    found = assess("adults.scale", *children)
    table.append(["learned on the adults", *experts.agreement(found), *experts.intervals(found)])
    ranked = sorted(speakers, key=lambda one: -float(experts.speakers[one.name]["score"]))
    references = {"the 20 best": (ranked[:20], ranked[20:]),
                  "ARCTIC's two speakers": ([data / "arctic"], speakers)}
    sounds = [["scored", *experts.within_speakers(events)]]
    for title, (reference, others) in references.items():
        output_of("assess", "-o", "reference.scale", *reference)
        table.append([f"no scores: {title}", *experts.agreement(assess("reference.scale", *others)),
                      "", ""])
        found = assess("reference.scale", "--show", "events", *others)
        sounds.append([f"no scores: {title}", experts.within_speakers(found)[0], ""])
    print_table("Correlation with the experts, and the 95% intervals",
                ["", "all", "children", "adults", "half-width", "hold the experts' score"], table)
    print_table("Sounds within a speaker", ["scale", "correlation", "intervals that hold"], sounds)


if __name__ == "__main__":
    main()
