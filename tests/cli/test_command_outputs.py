"""What track, cepstra and labels print, in each format and with each option."""

import csv
import json
import shutil
import struct
import subprocess

import numpy as np
import pytest
import soundfile
from audio_files import formants, long_recording, phones, sentence, write_textgrid

COLUMNS = "file,time,f1,f2,f3,f4,b1,b2,b3,b4,f1_sd,f2_sd,f3_sd,f4_sd,status"


def vowel_error(speechstruct, path, rows):
    """The mean error of F1-F3 in a recording's vowels, against the synthesiser's own tracks."""
    truth = list(csv.DictReader(path.with_suffix(".truth.csv").open()))
    times = np.array([float(row["time"]) for row in rows])
    inside = np.zeros(len(rows), bool)
    for start, end, label in phones(speechstruct, path):
        inside |= (times >= start) & (times < end) & label[-1:].isdigit()
    return np.abs(formants(rows) - formants(truth)[: len(rows)])[inside].mean()


@pytest.mark.parametrize(
    "options, limit",
    [
        ("", 60),
        ("--labels", 60),
        ("--decoder viterbi --beam 8", 90),
        ("--decoder greedy --moving-average 7", 150),
        ("--same-speaker all", 60),
        ("--tract-length 17.5 --rate 1", 60),
    ],
)
def test_tracks_follow_the_synthesiser(speechstruct, corpus, options, limit):
    path = corpus / "man/s01.wav"
    rows = speechstruct.rows("track", *options.split(), path)
    samples, rate = sentence(corpus, "man/s01")
    assert ",".join(rows[0]) == COLUMNS
    assert [row["time"] for row in rows] == [
        f"{(t + 0.5) / 100:.3f}" for t in range(len(samples) * 100 // rate)
    ]
    assert vowel_error(speechstruct, path, rows) < limit
    assert (rows == speechstruct.rows("track", path)) == (not options)


def test_the_papers_preset_brings_its_decoder(speechstruct, corpus):
    paper = ["track", corpus / "man/s01.wav", "--preset", "paper"]
    spelt_out = speechstruct(*paper, "--decoder", "greedy", "--moving-average", 7)
    assert speechstruct(*paper).stdout == spelt_out.stdout
    assert speechstruct(*paper, "--decoder", "smooth").stdout != spelt_out.stdout


def test_a_folder_can_be_one_speaker(speechstruct, corpus):
    together = speechstruct.rows("track", "--same-speaker=folder", corpus / "child", corpus / "man")
    apart = [
        speechstruct.rows("track", "--same-speaker=all", corpus / name) for name in ("child", "man")
    ]
    assert together == apart[0] + apart[1]


def test_paths_have_a_length_and_a_probability(speechstruct, corpus):
    rows = speechstruct.rows("track", "--paths", "--decoder", "viterbi", corpus / "man/s01.wav")
    paths = {(float(row["tract_length"]), float(row["log_probability"])) for row in rows}
    assert len(paths) >= 3 and len(rows) == len(paths) * len({row["time"] for row in rows})


def test_own_targets_are_used_and_unknown_labels_named_once(speechstruct, corpus, tmp_path):
    for name in "ab":
        shutil.copy(corpus / "man/s01.wav", tmp_path / f"{name}.wav")
        write_textgrid(tmp_path / f"{name}.TextGrid", {"phones": [(0, 0.5, "ж"), (0.5, 1, "ы")]})
    (tmp_path / "targets.csv").write_text("phone,f1,f2,f3\nж,300,1800,2600\n", encoding="utf-8")
    result = speechstruct("track", "--phones", "--targets", tmp_path / "targets.csv", tmp_path)
    assert result.stderr.count("'ы'") == 1 and "'ж'" not in result.stderr
    assert result.stdout.count(",ж\n") == 100


def test_tables_agree_in_every_format(speechstruct, corpus, tmp_path):
    path = corpus / "man/s01.wav"
    rows = speechstruct.rows("track", path)
    speechstruct("track", path, "-o", tmp_path / "a.tsv")
    assert list(csv.DictReader((tmp_path / "a.tsv").open(), delimiter="\t")) == rows
    objects = json.loads(speechstruct("track", "--format", "json", path).stdout)
    assert [row["f2"] for row in objects] == [float(r["f2"]) if r["f2"] else None for r in rows]


def test_praat_opens_the_formants_and_the_textgrid(speechstruct, corpus, tmp_path):
    path = corpus / "man/s01.wav"
    row = [row for row in speechstruct.rows("track", path) if row["status"] == "measured"][10]
    speechstruct("track", path, "-o", tmp_path / "a.Formant")
    speechstruct("track", path, "-o", tmp_path / "a.TextGrid")
    (tmp_path / "read.praat").write_text(
        f"""Read from file: "a.Formant"
        f = Get value at time: 2, {row["time"]}, "hertz", "linear"
        b = Get bandwidth at time: 3, {row["time"]}, "hertz", "linear"
        Read from file: "a.TextGrid"
        i = Get interval at time: 1, {row["time"]}
        s$ = Get label of interval: 1, i
        writeInfoLine: f, " ", b, " ", s$
        """
    )
    praat = ["praat", "--no-pref-files", "--run", tmp_path / "read.praat"]
    f2, b3, status = subprocess.check_output(praat, text=True).split()
    assert (float(f2), float(b3)) == pytest.approx((float(row["f2"]), float(row["b3"])), abs=0.11)
    assert status == "measured"


def test_cepstra_agree_in_every_format(speechstruct, corpus, tmp_path):
    arguments = ["cepstra", "--kind", "lpc", "--order", 3, "--deltas", corpus / "man/s01.wav"]
    rows = speechstruct.rows(*arguments)
    assert ",".join(rows[0]) == "file,time,c0,c1,c2,c3,d0,d1,d2,d3"
    speechstruct(*arguments, "-o", tmp_path / "a.npy")
    array = np.load(tmp_path / "a.npy")
    np.testing.assert_allclose(formants(rows, list(rows[0])[2:]), array, rtol=5e-6)
    htk = speechstruct(*arguments, "--format", "htk", text=False).stdout
    assert struct.unpack(">iihh", htk[:12]) == (len(rows), 100000, 32, 9)
    np.testing.assert_array_equal(np.frombuffer(htk[12:], ">f4").reshape(-1, 8), array)


def test_times_are_exact_at_a_small_shift(speechstruct, corpus):
    rows = speechstruct.rows("cepstra", "--shift", 0.0025, corpus / "man/s01.wav")
    assert [row["time"] for row in rows[:2]] == ["0.00125", "0.00375"]


def test_labels_stay_text_and_convert_to_a_textgrid(speechstruct, tmp_path):
    tier = [(0, 0.1, ""), (0.1, 0.25, "=1+1"), (0.25, 0.3, "@0"), (0.3, 1, 'a "b",\nc')]
    write_textgrid(tmp_path / "a.TextGrid", {"phones": tier})
    text = speechstruct("labels", tmp_path / "a.TextGrid").stdout
    assert text == (
        "tier,start,end,label\nphones,0,0.1,\nphones,0.1,0.25,'=1+1\nphones,0.25,0.3,@0\n"
        'phones,0.3,1,"a ""b"",\nc"\n'
    )
    speechstruct("labels", tmp_path / "a.TextGrid", "-o", tmp_path / "b.TextGrid")
    assert speechstruct("labels", tmp_path / "b.TextGrid").stdout == text


@pytest.mark.parametrize("command", ["track", "cepstra"])
def test_labels_that_are_not_read_are_safe_too(speechstruct, corpus, tmp_path, command):
    shutil.copy(corpus / "man/s01.wav", tmp_path)
    arguments = command, tmp_path / "s01.wav", "-o", tmp_path / "s01.csv"
    speechstruct(*arguments)
    speechstruct(*arguments)
    (tmp_path / "s01.csv").write_text("start,end,label\n0.1,0.2,a\n")
    assert "overwrite" in speechstruct(*arguments, status=1).stderr
    assert (tmp_path / "s01.csv").read_text().endswith(",a\n")


def test_conditions_tell_clipping_noise_and_a_narrow_band(speechstruct, corpus, tmp_path):
    samples, rate = long_recording(corpus, tmp_path / "clean.wav", seconds=8)
    limit = np.quantile(np.abs(samples), 0.98)
    soundfile.write(tmp_path / "clipped.wav", np.clip(samples, -limit, limit), rate)
    noise = np.random.default_rng(1).normal(0, samples.std() / 10, len(samples))
    soundfile.write(tmp_path / "noisy.wav", samples + noise, rate)
    sox = ["sox", "-R", tmp_path / "clean.wav", tmp_path / "phone.wav", "rate", "8k", "rate", "16k"]
    subprocess.run(sox, check=True)
    clean, clipped, noisy, phone = speechstruct.rows("conditions", tmp_path)
    assert float(clean["duration"]) == pytest.approx(len(samples) / rate, abs=0.001)
    assert float(clean["clipped"]) == 0 and float(clipped["clipped"]) == pytest.approx(0.02, 0.3)
    assert float(noisy["snr"]) == pytest.approx(20, abs=3)
    assert 3500 <= int(phone["band"]) <= 4250 < int(noisy["band"])
