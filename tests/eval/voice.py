"""F0, intensity and cepstral peak prominence: against synthetic truth, and against Praat's."""

import argparse
import csv
from pathlib import Path

import numpy as np
import soundfile

from formants.material import prepared, run
from formants.report import Cell, print_table
from formants.scoring import Values, numbers

SCRIPT = Path(__file__).parent / "study" / "voice.praat"
Frames = dict[tuple[str, int], tuple[float, ...]]
VOICES = {"creak, 50 Hz": ["man", "pitch=50"], "man": ["man"], "woman": ["woman"],
          "child": ["child"], "child, 600 Hz": ["child", "pitch=600"]}


def frames_of(table: str) -> Frames:
    return {(Path(row["file"]).stem, int(float(row["time"]) * 100)):
            numbers(row, ("f0", "intensity", "cpp")) for row in csv.DictReader(table.splitlines())}


def analyse(folder: Path) -> tuple[Frames, Frames]:
    """Ours and Praat's."""
    kept, jobs = folder / "praat.kept", folder / "jobs.kept"
    if not kept.exists():
        jobs.write_text("\n".join(["path", *map(str, sorted(folder.glob("*.wav")))]) + "\n")
        kept.write_text(run("praat", "--run", SCRIPT, jobs, "yes"))
    return frames_of(run("speechstruct", "track", "--voice", folder)), frames_of(kept.read_text())


def wrong_percent(f0: Values, reference: Values) -> float:
    """Frames whose voicing is wrong, or whose F0 is more than 20% off."""
    wrong = (np.isnan(f0) != np.isnan(reference)) | (np.abs(f0 / reference - 1) > 0.2)
    return 100 * float(wrong.mean())


def synthetic() -> None:
    rows: list[list[Cell]] = []
    for number, (name, settings) in enumerate(VOICES.items()):
        rows.append([name])
        for snr in 55, 5:
            def make(folder: Path) -> None:
                for passage in "1234":
                    run("synthesise", "say", folder / passage, passage, *settings, f"snr={snr}")

            folder = prepared(f"voice{number}at{snr}", [], make)
            found, truth = analyse(folder), {}
            for path in folder.glob("*.truth.csv"):
                for row in csv.DictReader(path.read_text().splitlines()):
                    key = path.name.split(".")[0], int(float(row["time"]) * 100)
                    if row["manner"] in ("vowel", "pause") and key in found[1]:
                        truth[key] = float(row["f0"]) if row["manner"] == "vowel" else np.nan
            for frames in found:
                f0 = np.array([frames[key][0] for key in truth])
                rows[-1].append(wrong_percent(f0, np.array(list(truth.values()))))
    print_table("Synthetic vowels and pauses: frames with wrong voicing or F0, %",
                ["", "speechstruct", "Praat", "at 5 dB: speechstruct", "Praat"], rows)


def recorded(data: Path) -> None:
    rows: list[list[Cell]] = []
    for speaker in "bdl", "slt":
        sources = sorted((data / "arctic" / speaker).glob("*.flac"))[-30:]
        results: list[Frames] = []
        for noise in 0, 10 ** (-5 / 20):
            def make(folder: Path) -> None:
                generator = np.random.default_rng(5)
                for path in sources:
                    samples, rate = soundfile.read(path)
                    samples += generator.normal(0, noise * samples.std(), len(samples))
                    soundfile.write(folder / f"{path.stem}.wav", samples, rate, "FLOAT")

            results += analyse(prepared(f"voice-{speaker}{noise:.0f}", sources, make))
        ours, praat, *noisy = (np.array([found[key] for key in results[1]]) for found in results)
        voiced = np.isfinite(ours[:, 0] + praat[:, 0])
        gaps = (ours - praat)[voiced]
        rows.append([
            speaker, wrong_percent(ours[:, 0], praat[:, 0]),
            f"{100 * np.median(np.abs(gaps[:, 0] / praat[voiced, 0])):.2f}",
            f"{np.median(np.abs(gaps[:, 1])):.2f}", float(np.median(gaps[:, 2])),
            f"{np.corrcoef(ours[:, 2], praat[:, 2])[0, 1]:.2f}",
            wrong_percent(noisy[0][:, 0], ours[:, 0]), wrong_percent(noisy[1][:, 0], praat[:, 0])])
    print_table("ARCTIC, against Praat. The gaps are medians over frames that both call voiced",
                ["", "voicing or F0 differs, %", "F0 gap, %", "intensity gap, dB",
                 "CPP less Praat's, dB", "CPP correlation", "frames that 5 dB changes: ours, %",
                 "Praat's, %"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_known_args()[0].data
    synthetic()
    recorded(data)


if __name__ == "__main__":
    main()
