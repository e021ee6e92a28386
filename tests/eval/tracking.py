"""The tracker's accuracy beside Praat's and Snack's."""

import argparse
import shlex
from pathlib import Path

from formants import consistency, field, nonspeech, synthetic, words
from formants.trackers import Lineup

ROWS = {
    "clean": words.clean,
    "noise": words.noise,
    "telephone": words.telephone,
    "field": field.conditions,
    "folders": field.folders,
    "nonspeech": nonspeech.measured,
    "voices": words.voices,
    "decoders": words.decoders,
    "sentences": synthetic.sentences,
    "targets": synthetic.targets,
    "pitch": synthetic.high_pitch,
    "bandwidths": synthetic.bandwidths,
    "outliers": consistency.outliers,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", nargs="+", choices=list(ROWS), default=list(ROWS))
    parser.add_argument("--no-peers", action="store_true", help="leave out Praat and Snack")
    parser.add_argument("--track", default="", help="more options for speechstruct track")
    arguments = parser.parse_args()
    lineup = Lineup(not arguments.no_peers, shlex.split(arguments.track))
    for row in arguments.rows:
        ROWS[row](arguments.data, lineup)


if __name__ == "__main__":
    main()
