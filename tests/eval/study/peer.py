"""Runs new-fave or fasttrackpy, with its defaults, on folders that each hold one speaker.

    peer.py new-fave|fasttrackpy TRACKS.csv FOLDER... [--most N]

Writes their smoothed tracks as file,time,f1,f2,f3, and prints the wall and CPU seconds of the
analysis alone, and the number of vowels. Each speaker's recordings are joined into one, from which
new-fave can learn the speaker's vowels. The two are installed in the virtual environment $PEERS, or
else in the build tree, on first use.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
import warnings
from bisect import bisect_right
from importlib import import_module
from pathlib import Path
from typing import Any

PACKAGES = ["new-fave==1.3.0", "fasttrackpy==0.6.1"]
HILLENBRAND = {"ah": "AA", "aw": "AO", "ei": "EY", "oa": "OW", "oo": "UH", "uh": "AH"}


def enter_environment() -> None:
    home = Path(os.environ.get("PEERS") or Path(os.environ["BUILD"], "peers")).resolve()
    if Path(sys.prefix).resolve() == home:
        return
    python = home / "bin" / "python"
    if not (home / "bin" / "fave-extract").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([python, "-m", "pip", "install", *PACKAGES], check=True, stdout=sys.stderr)
    os.execv(python, [str(python), *sys.argv])


def arpabet(label: str) -> str:
    """Hillenbrand's vowels are in small letters, and ARCTIC's schwa is AX."""
    if label.islower():
        return HILLENBRAND.get(label, label.upper()) + "1"
    return label.replace("AX", "AH")


def join(recordings: list[Path], stem: Path) -> list[float]:
    """Returns where each recording starts. The peers need words: each recording is one."""
    soundfile, textgrid = import_module("soundfile"), import_module("praatio.textgrid")
    starts, phones, words = [0.0], [], []
    rate = soundfile.info(recordings[0]).samplerate
    with soundfile.SoundFile(f"{stem}.wav", "w", rate, 1) as joined:
        for path in recordings:
            samples = soundfile.read(path)[0]
            joined.write(samples)
            grid = textgrid.openTextgrid(str(path.with_suffix(".TextGrid")), False)
            length, offset = len(samples) / rate, starts[-1]
            own = [(offset + start, offset + min(end, length), arpabet(label))
                   for start, end, label in grid.getTier("phones").entries if start < length]
            phones += own
            words.append((own[0][0], own[-1][1], path.stem))
            starts.append(offset + length)
    grid = textgrid.Textgrid()
    for name, entries in ("words", words), ("phones", phones):
        grid.addTier(textgrid.IntervalTier(name, entries, 0, starts[-1]))
    grid.save(f"{stem}.TextGrid", "long_textgrid", True)
    return starts


def winners(module: Any, stem: Path) -> list[Any]:
    paths = f"{stem}.wav", f"{stem}.TextGrid"
    if module.__name__ == "fasttrackpy":
        return [candidates.winner for candidates in module.process_audio_textgrid(*paths)]
    speakers = module.fave_audio_textgrid(
        *paths, recode_rules="cmu2labov", labelset_parser="cmu_parser", point_heuristic="fave",
        vowel_place_config="default")
    return [vowel.winner for speaker in speakers.values() for vowel in speaker.vowel_measurements]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=["new-fave", "fasttrackpy"])
    parser.add_argument("tracks", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--most", type=int, help="recordings from each folder")
    arguments = parser.parse_args()
    enter_environment()
    warnings.simplefilter("ignore")
    module = import_module(arguments.peer.replace("-", "_"))
    rows, wall, cpu, count = [["file", "time", "f1", "f2", "f3"]], 0.0, 0.0, 0
    for folder in arguments.folders:
        recordings = sorted(folder.glob("*.wav"))[:arguments.most]
        with tempfile.TemporaryDirectory() as scratch:
            starts = join(recordings, Path(scratch, "all"))
            wall, cpu = wall - time.perf_counter(), cpu - time.process_time()
            tracks = winners(module, Path(scratch, "all"))
            wall, cpu = wall + time.perf_counter(), cpu + time.process_time()
        count += len(tracks)
        for track in tracks:
            origin = track.interval.start - track.window_length / 2  # of the track's own times
            for at, *formants in track.to_df().select("time", "F1_s", "F2_s", "F3_s").iter_rows():
                index = bisect_right(starts, origin + at) - 1
                rows.append([recordings[index].name, origin + at - starts[index], *formants])
    with arguments.tracks.open("w", newline="") as table:
        csv.writer(table).writerows(rows)
    print(wall, cpu, count)


if __name__ == "__main__":
    main()
