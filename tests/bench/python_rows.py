"""The Python package, beside the same job in C and beside Parselmouth.

It is built and installed afresh, unless BENCH_PYTHON names a Python that has it and Parselmouth.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from inputs import Inputs, recordings, run, seconds_in
from timing import BUILD, HERE, Clock, Row, costs, faster


def installed() -> Path:
    run(sys.executable, "-m", "venv", "--clear", "venv")
    run("venv/bin/pip", "install", "--quiet", HERE.parents[1], "praat-parselmouth", "soundfile")
    return Path("venv/bin/python").absolute()


def python(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    interpreter = os.environ.get("BENCH_PYTHON") or installed()
    folder = inputs.sentences()
    run("sox", recordings(folder)[0], "two-seconds.wav", "trim", "0", "2")
    for work, path, name in (("array", Path("two-seconds.wav"), "an array of 2 s"),
                             ("corpus", folder, f"{seconds_in(folder):.0f} s in files")):
        ours, theirs = (clock.inside(interpreter, HERE / "time_python.py", who, work, path).seconds
                        for who in ("ours", "theirs"))
        in_c = clock.inside(BUILD / "tests" / "bench" / "time-jobs", work, path).seconds
        yield costs(f"Python's `track`, {name}", ours, "our C API", in_c, 1.1)
        yield faster(f"Python's `track`, {name}", ours, "Parselmouth's Burg", theirs)
