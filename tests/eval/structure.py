"""Speech structure on real recordings: chance, invariance, comparisons and the paper's findings."""

import argparse
from pathlib import Path

from structures import comparisons, edges, findings, invariance

ROWS = {"identical": edges.identical_sounds, "sample-size": edges.sample_size,
        "invariance": invariance.invariance, "mergers": comparisons.mergers,
        "intervals": comparisons.intervals, "unlabelled": comparisons.unlabelled,
        "stress": findings.stress, "speakers": findings.speakers_agree, "styles": findings.styles}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", nargs="+", choices=list(ROWS), default=list(ROWS))
    arguments = parser.parse_args()
    for row in arguments.rows:
        ROWS[row](arguments.data)


if __name__ == "__main__":
    main()
