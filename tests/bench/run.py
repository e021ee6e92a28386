"""Times each feature beside its fastest peer, and prints a Markdown table.

    make bench [DATA=dir] [OPTIONS="--rows track cepstra --cpu-time"]

The speech is DATA/arctic/slt, or synthetic without DATA. Inputs take 1 GB in the build tree.
"""

import argparse
import os
import platform
import re
import sys
from pathlib import Path

import audio_rows
import matrix_rows
import python_rows
import size_rows
import structure_rows
import study_rows
from inputs import Inputs
from timing import BUILD, CORES, Clock

ROWS = {
    "track": audio_rows.track,
    "rates": audio_rows.rates,
    "short": audio_rows.short,
    "threads": audio_rows.threads,
    "isa": audio_rows.instruction_sets,
    "decoders": audio_rows.decoders,
    "live": audio_rows.live,
    "train": audio_rows.train,
    "voice": study_rows.voice,
    "measure": study_rows.measure,
    "extractors": study_rows.extractors,
    "cepstra": audio_rows.cepstra,
    "matrix": matrix_rows.matrix,
    "tree": matrix_rows.tree,
    "chart": matrix_rows.chart,
    "structure": audio_rows.structure,
    "python": python_rows.python,
    "mixtures": structure_rows.mixtures,
    "assess": structure_rows.assess,
    "start": audio_rows.start,
    "memory": size_rows.memory,
    "scaling": size_rows.scaling,
    "silence": size_rows.silence,
}


def print_conditions(clock: Clock, inputs: Inputs) -> None:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    isa = clock.api("create", inputs.joined()).remark
    praat = clock.launch(("praat", "--version"), keep_output=True)[1].strip()
    speech = "ARCTIC" if inputs.data else "synthetic"
    print(f"{model[1] if model else platform.machine()}, {len(CORES)} cores, {isa}; {praat}. "
          f"{'CPU' if clock.cpu_time else 'Wall-clock'} time on one core unless stated, the least "
          f"of up to {clock.most_runs} runs, on {speech} speech.\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", default="")
    parser.add_argument("--rows", nargs="+", choices=list(ROWS), default=list(ROWS))
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine")
    arguments = parser.parse_args()
    inputs = Inputs(Path(arguments.data).resolve() if arguments.data else None)
    if inputs.data and not (inputs.data / "arctic" / "slt").is_dir():
        sys.exit(f"{inputs.data} has no arctic/slt")
    folder = BUILD / "bench" / ("recorded" if inputs.data else "synthetic")
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    clock = Clock(arguments.cpu_time)
    print_conditions(clock, inputs)
    print("| work | ours | peer | ratio | goal | met |\n|---|---|---|---|---|---|", flush=True)
    failures = 0
    for name in arguments.rows:
        try:
            for row in ROWS[name](clock, inputs):
                met = {True: "yes", False: "**no**", None: ""}[row.met]
                cells = row.work, row.ours, row.peer, row.ratio, row.required, met
                print("|", " | ".join(cells), "|", flush=True)
        except (OSError, RuntimeError) as error:
            print(f"{name}: {error}", file=sys.stderr)
            failures += 1
    return failures


if __name__ == "__main__":
    sys.exit(main())
