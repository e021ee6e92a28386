"""Paths, bad files, wrong options, and one sentence in many forms."""

import os
import shutil
import subprocess

import numpy as np
import pytest
import soundfile
from audio_files import formants, long_recording, sentence


def files_of(rows):
    return list(dict.fromkeys(row["file"] for row in rows))


def test_folders_are_searched_in_order_without_their_clutter(speechstruct, corpus, tmp_path):
    names = ["c/B.WAV", "c/a b/x,y.wav", "c/a.wav", "c/z/é.wav"]
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(corpus / "man/s01.wav", tmp_path / name)
    (tmp_path / "c/._a.wav").write_bytes(b"\0\5\26\7")
    (tmp_path / "c/notes.txt").write_text("notes")
    os.symlink("..", tmp_path / "c/z/loop")
    assert files_of(speechstruct.rows("cepstra", "c/", cwd=tmp_path)) == names


def test_a_shell_pattern_may_bring_the_label_files_along(speechstruct, corpus):
    by_pattern = speechstruct("measure", *sorted(corpus.glob("man/s01.[Tw]*")))
    assert by_pattern.stdout == speechstruct("measure", corpus / "man/s01.wav").stdout
    speechstruct("measure", corpus / "man/s01.TextGrid", status=1)


def test_an_unreadable_recording_is_named_unless_it_was_converted(speechstruct, corpus, tmp_path):
    shutil.copy(corpus / "man/s01.wav", tmp_path / "a.wav")
    for name in "a.m4a", "b.m4a":
        (tmp_path / name).write_bytes(b"\0\0\0\x18ftypM4A " + bytes(100))
    messages = speechstruct("cepstra", tmp_path, status=1).stderr
    assert "b.m4a" in messages and "a.m4a" not in messages


def test_cepstra_of_different_bands_are_pointed_out(speechstruct, corpus, tmp_path):
    soundfile.write(tmp_path / "narrow.wav", sentence(corpus)[0], 8000)
    paths = corpus / "man/s01.wav", tmp_path / "narrow.wav"
    assert "--band-high" in speechstruct("cepstra", *paths).stderr
    assert not speechstruct("cepstra", "--band-high", 4000, *paths).stderr


def spoil(kind, path, samples, rate):
    if kind == "empty":
        path.touch()
    elif kind == "text":
        path.write_text("not audio\n" * 100)
    elif kind == "cut":
        soundfile.write(path, samples, rate)
        path.write_bytes(path.read_bytes()[:20000])
    elif kind == "nan":
        soundfile.write(path, np.append(samples, np.nan), rate, "FLOAT")
    elif kind == "short":
        soundfile.write(path, samples[:100], rate)
    elif kind == "no samples":
        soundfile.write(path, samples[:0], rate)
    elif kind == "slow":
        soundfile.write(path, samples, 4000)
    elif kind == "folder":
        path.mkdir()


@pytest.mark.parametrize("command", ["track", "cepstra", "measure"])
def test_each_bad_file_is_named_and_the_rest_are_done(speechstruct, corpus, tmp_path, command):
    kinds = ["missing", "empty", "text", "cut", "nan", "short", "no samples", "slow", "folder"]
    bad = [tmp_path / f"{kind}.wav" for kind in kinds]
    for kind, path in zip(kinds, bad):
        spoil(kind, path, *sentence(corpus))
        shutil.copy(corpus / "woman/s01.TextGrid", path.with_suffix(".TextGrid"))
    good = [corpus / "man/s01.wav", corpus / "child/s02.wav"]
    result = speechstruct(command, good[0], *bad, good[1], status=1)
    assert result.stdout == speechstruct(command, *good).stdout
    for path in bad:
        assert result.stderr.count(f"{path}: ") == 1


@pytest.mark.parametrize("threads", [1, 3])
def test_a_long_file_that_fails_late_leaves_no_rows(speechstruct, corpus, tmp_path, threads):
    samples, rate = long_recording(corpus, tmp_path / "late.wav", seconds=50)
    samples[-rate] = np.nan
    soundfile.write(tmp_path / "late.wav", samples, rate, "FLOAT")
    good = corpus / "man/s01.wav"
    result = speechstruct("track", "-j", threads, tmp_path / "late.wav", good, status=1)
    assert result.stdout == speechstruct("track", good).stdout
    assert result.stderr.count("late.wav") == 1
    speechstruct("track", "-j", threads, tmp_path / "late.wav", "-o", tmp_path / "a.csv", status=1)
    assert os.listdir(tmp_path) == ["late.wav"]


@pytest.mark.parametrize(
    "arguments, word",
    [
        ("track --threads 0", "--threads"),
        ("track --threads 2x", "--threads"),
        ("track --threads 1.5", "whole"),
        ("track --shift nan", "--shift"),
        ("track --shift 0,01", "--shift"),
        ("track --decoder best", "smooth|viterbi|greedy"),
        ("track --beam 4", "viterbi"),
        ("track --decoder greedy --moving-average 4", "odd"),
        ("track --delay 0.01", "--delay"),
        ("track --colour", "--colour"),
        ("track -o a.xlsx", "--format"),
        ("cepstra --order -1", "--order"),
        ("cepstra --band-low 3000 --band-high 2000", "--band-low"),
        ("measure --points 20,120", "--points"),
        ("measure --points 20,20", "twice"),
        ("measure --vowels (", "--vowels"),
        ("trak", "not a command"),
    ],
)
def test_impossible_options_are_refused(speechstruct, corpus, arguments, word):
    result = speechstruct(*arguments.split(), corpus / "man/s01.wav", status=2)
    assert word in result.stderr and not result.stdout


def test_a_silent_file_has_no_formants(speechstruct, tmp_path):
    soundfile.write(tmp_path / "silent.wav", np.zeros(8000), 16000)
    rows = speechstruct.rows("track", tmp_path / "silent.wav")
    assert len(rows) == 50
    assert {(row["status"], row["f1"], row["b4"], row["f2_sd"]) for row in rows} == {
        ("none", "", "", "")
    }


FORMS = {
    "a.flac": "",
    "a.aiff": "",
    "a.WAV": "-t sph",
    "24.wav": "-b 24 -r 44100",
    "22.wav": "-r 22050",
    "48.wav": "-e float -r 48000",
    "192.wav": "-b 24 -r 192000",
    "quiet.wav": "-e float | gain -50",
    "offset.wav": "-b 24 | gain -6 dcshift 0.3",
    "dead.wav": "| remix 0 1",
    "opposed.wav": "| remix 1 1v-1",
}


@pytest.mark.parametrize("name", FORMS)
def test_any_lossless_form_gives_the_same_tracks(speechstruct, corpus, tmp_path, name):
    original = corpus / "woman/s01.wav"
    options, _, effects = FORMS[name].partition("|")
    sox = ["sox", "-D", original, *options.split(), tmp_path / name, *effects.split()]
    subprocess.run(sox, check=True)
    expected, found = (speechstruct.rows("track", path) for path in (original, tmp_path / name))
    count = min(len(expected), len(found))
    assert len(expected) - count <= 1 and found[count - 1]["time"] == expected[count - 1]["time"]
    measured = [row["status"] == "measured" for row in expected[:count]]
    change = np.abs(formants(found[:count]) - formants(expected[:count]))
    assert sum(measured) > 30 and change[measured].mean() < 10


def test_a_channel_can_be_chosen(speechstruct, corpus, tmp_path):
    (man, rate), (woman, _) = sentence(corpus, "man/s01"), sentence(corpus)
    count = min(len(man), len(woman))
    soundfile.write(tmp_path / "two.wav", np.stack([man[:count], woman[:count]], 1), rate)
    soundfile.write(tmp_path / "one.wav", woman[:count], rate)
    chosen = speechstruct.rows("track", "--channel", 2, tmp_path / "two.wav")
    alone = speechstruct.rows("track", tmp_path / "one.wav")
    np.testing.assert_array_equal(formants(chosen), formants(alone))
    assert "channel" in speechstruct("track", "--channel", 3, tmp_path / "two.wav", status=1).stderr


@pytest.mark.parametrize("name", ["a.wav", "a.aiff"])
def test_sound_past_the_headers_count_is_not_lost(speechstruct, corpus, tmp_path, name):
    path = tmp_path / name
    soundfile.write(path, *sentence(corpus))
    whole, expected = path.read_bytes(), speechstruct("track", path).stdout
    size = (5000).to_bytes(4, "little" if name == "a.wav" else "big")
    for trailer in b"JUNK" + size + b"x" * 5000, b"ID3\3" + b"x" * 5000, bytes(5000):
        path.write_bytes(whole + trailer)
        assert speechstruct("track", path).stdout == expected
    path.write_bytes(whole + whole[10000:30000])
    assert "never finished" in speechstruct("track", path, status=1).stderr


@pytest.mark.skipif("MP3" not in soundfile.available_formats(), reason="libsndfile has no MP3")
def test_two_microphones_in_an_mp3_are_not_summed(speechstruct, corpus, tmp_path):
    samples, rate = sentence(corpus)
    path = tmp_path / "a.mp3"
    soundfile.write(path, np.c_[samples, 0.8 * np.roll(samples, 8)], rate)
    assert speechstruct("track", path).stdout == speechstruct("track", "--channel=1", path).stdout


def test_the_paths_of_a_long_recording_keep_their_order(speechstruct, corpus, tmp_path):
    long_recording(corpus, tmp_path / "long.wav", seconds=20)
    rows = speechstruct.rows("track", "--paths", "--decoder=greedy", tmp_path / "long.wav")
    times = [row["time"] for row in speechstruct.rows("track", tmp_path / "long.wav")]
    paths = {(row["tract_length"], row["log_probability"]) for row in rows}
    assert len(paths) > 1 and [row["time"] for row in rows] == times * len(paths)
