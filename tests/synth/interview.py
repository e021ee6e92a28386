"""Joins the synthetic corpus's man and woman into one interview, with a TextGrid as an aligner's.

    python3 tests/synth/interview.py CORPUS FOLDER

Writes FOLDER/talk.wav and FOLDER/talk.TextGrid. Bob and Ann take turns, and Ann twice cuts in.
"""

import re
import sys
import wave
from array import array
from pathlib import Path

Tier = list[tuple[float, float, str]]
INTERVAL = re.compile(r'xmin = (\S+)\s+xmax = (\S+)\s+text = "(.*)"')
RATE = 16000
OVERLAP = RATE  # samples


def write_textgrid(path: Path, tiers: dict[str, Tier], length: float) -> None:
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "",
             f"0 {length} <exists> {len(tiers)}"]
    for name, labelled in tiers.items():
        whole, time = [], 0.0
        for start, end, text in [*labelled, (length, length, "")]:
            whole += [(time, start, ""), (start, end, text)]
            time = end
        whole = [interval for interval in whole if interval[1] > interval[0]]
        lines.append(f'"IntervalTier" "{name}" 0 {length} {len(whole)}')
        lines += [f'{start} {end} "{text}"' for start, end, text in whole]
    path.write_text("\n".join(lines) + "\n")


def main(corpus: Path, folder: Path) -> None:
    mix = array("h")
    tiers: dict[str, Tier] = {}
    for number in range(1, 9):
        for speaker, voice in ("Bob", "man"), ("Ann", "woman"):
            stem = corpus / voice / f"s{number:02}"
            with wave.open(f"{stem}.wav") as sound:
                samples = array("h", sound.readframes(sound.getnframes()))
            shared = OVERLAP if speaker == "Ann" and number % 4 == 0 else 0
            first = len(mix) - shared
            for i in range(shared):
                mix[first + i] = max(-32768, min(32767, mix[first + i] + samples[i]))
            mix += samples[shared:]
            _, *texts = stem.with_suffix(".TextGrid").read_text().split('"IntervalTier"')
            for kind, text in zip(("words", "phones"), texts):
                tiers.setdefault(f"{speaker} - {kind}", []).extend(
                    (round(first / RATE + float(start), 4), round(first / RATE + float(end), 4), x)
                    for start, end, x in INTERVAL.findall(text) if x)
        if number == 4:
            half = len(mix) / RATE
    tiers["style"] = [(0, half, "conversation"), (half, len(mix) / RATE, "reading")]
    folder.mkdir(parents=True, exist_ok=True)
    with wave.open(str(folder / "talk.wav"), "w") as output:
        output.setparams((1, 2, RATE, 0, "NONE", ""))
        output.writeframes(mix.tobytes())
    write_textgrid(folder / "talk.TextGrid", tiers, len(mix) / RATE)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
