"""Labels in other alphabets, and labels made on another decoding of the sound."""

import subprocess

import numpy as np
import pytest
import soundfile

DECODE = 'Read from file: "s.mp3"\nSave as WAV file: "praat/s.wav"\n'


def intervals(speechstruct, grid):
    rows = speechstruct.rows("labels", grid)
    return [(float(r["start"]), float(r["end"]), r["label"]) for r in rows if r["tier"] == "phones"]


def write_grid(path, labels, end):
    lines = [f'"ooTextFile" "TextGrid" 0 {end} <exists> 1 "IntervalTier" "phones" 0 {end}']
    lines += [str(len(labels))] + [f'{start} {stop} "{text}"' for start, stop, text in labels]
    path.write_text("\n".join(lines), encoding="utf-8")


def second_formants(speechstruct, *arguments):
    return np.array([float(row["f2"]) for row in speechstruct.rows("measure", *arguments)])


@pytest.mark.parametrize("labelled", ["on the original", "in Praat"])
@pytest.mark.parametrize("gapless", [True, False])
def test_an_mp3_gives_the_originals_vowels(speechstruct, corpus, tmp_path, labelled, gapless):
    original, mp3 = corpus / "man/s01.wav", tmp_path / "s.mp3"
    samples, rate = soundfile.read(original)
    soundfile.write(mp3, samples, rate)
    if not gapless:
        frames = mp3.read_bytes()
        mp3.write_bytes(frames[frames.index(frames[:2], 4):])
    heard = samples
    if labelled == "in Praat":
        (tmp_path / "praat").mkdir()
        (tmp_path / "decode.praat").write_text(DECODE)
        subprocess.run(["praat", "--no-pref-files", "--run", tmp_path / "decode.praat"], check=True)
        heard = soundfile.read(tmp_path / "praat/s.wav")[0]
    delay = np.argmax(np.correlate(heard[: rate + 2000], samples[:rate])) / rate
    labels = intervals(speechstruct, original.with_suffix(".TextGrid"))
    moved = [(start + delay, end + delay, text) for start, end, text in labels if text]
    write_grid(tmp_path / "s.TextGrid", moved, len(heard) / rate)
    errors = second_formants(speechstruct, mp3) - second_formants(speechstruct, original)
    assert np.mean(np.abs(errors)) < 20


@pytest.mark.parametrize(
    "vowels, consonant, noise",
    [
        ("O/ A/ U~/", "t", "@@"),
        ("aon ahn ey", "tq", "VOCNOISE"),
        ("$ # 5", "_", "<unk>"),
        ("o_u a_u e:", "Q\\", "sil"),
        ("\\ct a\\:f \\sw", "\\tf", "AP"),
        ("y aa ur", "sch", "pau"),
    ],
)
def test_no_vowel_is_lost_or_invented(speechstruct, corpus, tmp_path, vowels, consonant, noise):
    recording = corpus / "woman/s02.wav"
    labels, expected = [], []
    for start, end, text in intervals(speechstruct, recording.with_suffix(".TextGrid")):
        if text[-1:].isdigit():
            expected.append(vowels.split()[len(expected) % 3])
            labels.append((start, end, expected[-1]))
        else:
            labels.append((start, end, consonant if text else noise))
    write_grid(tmp_path / "s.TextGrid", labels, labels[-1][1])
    arguments = ["measure", "--label-folder", tmp_path / "s.TextGrid", recording]
    assert [row["phone"] for row in speechstruct.rows(*arguments)] == expected
    assert speechstruct(*arguments).stderr == ""
