"""Each speaker's recordings, joined into one, with their labels."""

import csv
import functools
import io
import json
import re
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from .library import Array, Handle, Label, frames_of

ENGLISH = "(AA|AE|AH|AO|EH|ER|IH|IY|UH|UW)1"
RUSSIAN = "aa|ee|ii|oo|uu|yy"
GERMAN = "a|a:|e:|i:|I|o:|U|@|6|E"
ACTORS = [f"emodb/{number:02}" for number in (3, 8, 9, 10, 11, 12, 13, 14, 15, 16)]
VOWELS = {"arctic/slt": ENGLISH, "arctic/bdl": ENGLISH, "russian/nsh": RUSSIAN,
          **{actor: GERMAN for actor in ACTORS}}
# The speakers of a row of a table.
ROWS = {"`slt`": ["arctic/slt"], "`bdl`": ["arctic/bdl"], "Russian": ["russian/nsh"],
        "ten German actors": ACTORS}


def output_of(*arguments: object, partial: bool = False) -> str:
    done = subprocess.run(["speechstruct", *map(str, arguments)], capture_output=True, text=True)
    if done.returncode and not (partial and done.stdout):
        raise SystemExit(done.stderr)
    return done.stdout


def table_of(*arguments: object, partial: bool = False) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(output_of(*arguments, partial=partial))))


@dataclass(eq=False)
class Speaker:
    samples: Array
    labels: list[Label]

    @functools.cache
    def frames(self, kind: str = "auditory") -> Handle:
        return frames_of(self.samples, kind)

    def tokens(self, pattern: str, fewest: int = 1) -> dict[str, list[Label]]:
        counts = Counter(text for _, _, text in self.labels)
        return {name: [label for label in self.labels if label[2] == name]
                for name in sorted(counts)
                if re.fullmatch(pattern, name) and counts[name] >= fewest}


def phones_of(folder: Path) -> Any:
    """The intervals of each recording. They are kept, as reading them takes a process a file."""
    kept = Path(f"phones-{folder.parent.name}-{folder.name}.json")
    if not kept.exists():
        kept.write_text(json.dumps({
            path.stem: [row for row in table_of("labels", path) if row["tier"] != "words"]
            for path in [*folder.glob("*.TextGrid"), *folder.glob("*.lab")]}))
    return json.loads(kept.read_text())


@functools.cache
def speaker(folder: Path) -> Speaker:
    """EmoDB's vowels lose their stress."""
    intervals = phones_of(folder)
    sounds, labels, start = [], [], 0.0
    for path in sorted(folder.glob("*.flac")):
        samples = soundfile.read(path, dtype="float32")[0]
        sounds.append(samples[:len(samples) // 160 * 160])
        for row in intervals[path.stem]:
            text = re.sub("[01]$", "", row["label"]) if "emodb" in folder.parts else row["label"]
            labels.append((start + float(row["start"]), start + float(row["end"]), text))
        start += len(sounds[-1]) / 16000
    return Speaker(np.concatenate(sounds), labels)


def drawn(tokens: list[Label], count: int, random: np.random.Generator) -> list[Label]:
    """All of them, shuffled, if `count` is 0."""
    return [tokens[k] for k in random.permutation(len(tokens))[:count or None]]


def renamed(tokens: list[Label], name: str) -> list[Label]:
    return [(start, end, name) for start, end, _ in tokens]
