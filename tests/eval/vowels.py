"""The accuracy of `measure` on Hillenbrand's words, beside new-fave's and fasttrackpy's."""

import argparse
import csv
import sys
from functools import partial
from pathlib import Path

import numpy as np

from formants.material import run
from formants.report import Cell, print_table
from formants.scoring import COLUMNS, Point, Score, numbers, read_tracks

PEER = Path(__file__).parent / "study" / "peer.py"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--every", type=int, default=1, help="take every Nth speaker")
    arguments = parser.parse_known_args()[0]
    words = arguments.data / "hillenbrand"
    speakers = sorted(path for path in words.iterdir() if path.is_dir())[::arguments.every]
    table = run("speechstruct", "measure", "--long", *speakers)
    tracks = {"speechstruct": read_tracks(table.splitlines())}
    for peer in () if arguments.no_peers else ("new-fave", "fasttrackpy"):
        kept = Path(f"{peer}-{len(speakers)}.csv")
        if not kept.exists():
            run(sys.executable, PEER, peer, kept, *speakers)
        tracks[peer] = read_tracks(kept.read_text().splitlines())
    with (words / "reference.csv").open(newline="") as reference:
        points = [Point(row["file"], float(row["time"]), numbers(row, COLUMNS[:6]), row["group"])
                  for row in csv.DictReader(reference)
                  if all(row["file"] in found for found in tracks.values())]
    scores = [Score.of(found, points) for found in tracks.values()]
    groups = np.array([point.group for point in points])
    rows: list[list[Cell]] = [["mean error, Hz", *map(Score.mean_error, scores)]]
    for group in sorted(set(groups)):
        rows.append([f"  {group}", *(s.where(groups == group).mean_error() for s in scores)])
    for k in 1, 2, 3:
        rows.append([f"  F{k}", *map(partial(Score.formant_error, formant=k), scores)])
    rows.append(["points with an error over 300 Hz, %", *map(Score.gross_percent, scores)])
    ratios = (f"{scores[0].mean_error() / score.mean_error():.2f}" for score in scores)
    rows.append(["our error as a share of theirs", *ratios])
    count = len({point.stem for point in points})
    print_table(f"Vowel measurement on the {count} words that all measured", ["", *tracks], rows)


if __name__ == "__main__":
    main()
