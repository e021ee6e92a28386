"""Word lists, mergers, templates, bands, unlabelled sentences and repetitions."""

import json
import shutil
import subprocess

import numpy as np
import pytest
import soundfile

EVENTS = ["--events", "IY1,IH1,EH1,AE1,AA1,AO1,UW1,ER1"]
CORNERS = ["--events", "IY1,AA1,UW1"]


def converted(source, folder, *effects):
    folder.mkdir()
    for grid in source.glob("*.TextGrid"):
        shutil.copyfile(grid, folder / grid.name)
        subprocess.run(["sox", "-R", grid.with_suffix(".wav"), folder / f"{grid.stem}.wav",
                        *effects], check=True)
    return folder


def test_auditory_cepstra_match_numpy(speechstruct, corpus):
    samples = soundfile.read(corpus / "man/s01.wav")[0]
    rows = speechstruct.rows("cepstra", "--kind", "auditory", corpus / "man/s01.wav")
    hertz = np.arange(257) * 31.25
    knots = np.geomspace(229 + 62.5, 229 + 8000, 26) - 229
    filters = np.array([np.interp(hertz, knots[k:k + 3], [0, 1, 0]) for k in range(24)])
    filters /= filters.sum(1, keepdims=True)
    white = filters @ np.abs(1 - 0.97 * np.exp(-1j * np.pi * hertz / 8000)) ** 2
    cosines = np.cos(np.pi * np.outer(np.arange(1, 13), np.arange(24) + 0.5) / 24) / 24
    emphasised = np.r_[0, samples[1:] - 0.97 * samples[:-1]]
    for frame in range(30, 150, 7):
        window = emphasised[frame * 160 - 120:frame * 160 + 280]
        spectrum = np.fft.rfft((window - window.mean()) * np.hamming(400), 512)
        outputs = filters @ np.abs(spectrum) ** 2
        power = (outputs / white * (knots[2:] - knots[:-2]) / 2).sum() / 8000
        np.testing.assert_allclose([float(rows[frame][f"c{k}"]) for k in range(1, 13)],
                                   cosines @ np.log(outputs + 1e-3 * power * white), atol=0.02)


def test_a_word_list_has_no_size_and_meets_only_shapes(speechstruct, corpus, tmp_path):
    result = speechstruct("structure", corpus / "man", *EVENTS, "--tokens", 1)
    assert json.loads(result.stdout)["size"] is None and "no size" in result.stderr
    speechstruct("structure", corpus / "man", *EVENTS, "--tokens", 1, "-o", tmp_path / "list.sst")
    against = ["compare", tmp_path / "list.sst", "--templates", corpus / "man", *EVENTS]
    assert "--equalise" in speechstruct(*against, status=1).stderr
    (row,) = speechstruct.rows(*against, "--equalise")
    assert row["size"] == "" and float(row["correlation"]) > 0.5


def test_a_merger_has_no_edge_and_is_listed_first(speechstruct, corpus, tmp_path):
    merged = shutil.copytree(corpus / "woman", tmp_path / "merged", copy_function=shutil.copyfile)
    for number, grid in enumerate(sorted(merged.glob("*.TextGrid"))):
        if number % 2:
            text = grid.read_text()
            grid.write_text(text.replace("EH1", "?").replace("AE1", "EH1").replace("?\"", "AE1\""))
    rows = speechstruct.rows("compare", merged, "--templates", corpus / "man", *EVENTS, "--show",
                             "mergers")
    assert (rows[0]["from"], rows[0]["to"]) == ("EH1", "AE1") and len(rows) == 28
    edges = {(row["from"], row["to"]): row
             for row in speechstruct.rows("structure", merged, *EVENTS, "--show", "edges")}
    assert float(edges["EH1", "AE1"]["p"]) > 0.02 > float(edges["IY1", "AA1"]["p"])


@pytest.mark.parametrize("method", ["--estimator corrected", "--estimator plain --streams 4",
                                    "--kind lpc --order 8 --deltas --band-high 5000",
                                    "--formants 2 --distance kl"])
def test_a_stored_template_decides_the_analysis(speechstruct, corpus, tmp_path, method):
    speechstruct("structure", corpus / "man", *CORNERS, *method.split(), "-o", tmp_path / "t.sst")
    (row,) = speechstruct.rows("compare", corpus / "man", "--templates", tmp_path / "t.sst")
    assert float(row["distance"]) < 1e-6 and row["events"] == "3"


def test_telephone_speech_is_known_at_any_rate(speechstruct, corpus, tmp_path):
    narrow = converted(corpus / "man", tmp_path / "narrow", "rate", "8000")
    resaved = converted(narrow, tmp_path / "resaved", "rate", "16000")
    first, second = (json.loads(speechstruct("structure", folder, *EVENTS).stdout)
                     for folder in (narrow, resaved))
    assert second["settings"] == first["settings"] and second["conditions"]["band"] <= 4500
    assert second["size"] == pytest.approx(first["size"], rel=0.02)
    (row,) = speechstruct.rows("compare", resaved, "--templates", corpus / "man", *EVENTS)
    assert float(row["distance"]) < 0.05 * first["size"]


def test_noise_is_measured_and_named(speechstruct, corpus, tmp_path):
    noisy = converted(corpus / "man", tmp_path / "noisy")
    for path in noisy.glob("*.wav"):
        samples, rate = soundfile.read(path)
        noise = np.random.default_rng(1).normal(0, samples.std() * 10 ** (-15 / 20), len(samples))
        soundfile.write(path, samples + noise, rate)
    conditions = json.loads(speechstruct("structure", noisy, *EVENTS).stdout)["conditions"]
    assert conditions["signal_to_noise"] == pytest.approx(15, abs=2)
    assert "noise" in speechstruct("compare", noisy, corpus / "man", *EVENTS).stderr
    assert not speechstruct.rows("compare", corpus / "woman", corpus / "man", *EVENTS)[0]["caution"]


def test_unlabelled_sentences_find_each_other(speechstruct, corpus, tmp_path):
    for voice in "man", "woman":
        shutil.copytree(corpus / voice, tmp_path / voice,
                        ignore=shutil.ignore_patterns("*.TextGrid", "*.csv"))
    speechstruct("structure", tmp_path / "man", "--by", "file", "-o", f"{tmp_path}/stored/")
    for templates in "man", "stored":
        rows = speechstruct.rows("compare", tmp_path / "woman", "--templates", tmp_path / templates,
                                 "--show", "nearest")
        assert len(rows) == 8 and all(row["name"][-7:-4] in row["reference"][-7:] for row in rows)
    assert speechstruct("compare", tmp_path / "stored", "--show", "tree").stdout.count(",") == 7


def test_a_long_unlabelled_recording_is_no_utterance(speechstruct, corpus, tmp_path):
    samples, rate = soundfile.read(corpus / "man/s01.wav")
    soundfile.write(tmp_path / "long.wav", np.resize(samples, 240 * rate), rate)
    assert "too long" in speechstruct("structure", tmp_path / "long.wav", status=1).stderr


def test_repetitions_are_averaged_within_each_style(speechstruct, corpus, tmp_path):
    table = tmp_path / "styles.csv"
    table.write_text("speaker,style\nman,low\nwoman,high\nchild,high\n")
    options = ["--estimator", "plain", *CORNERS, "--by", "speaker"]
    each = {one["name"]: np.array(one["distances"])
            for one in json.loads(speechstruct("structure", corpus, *options).stdout)}
    high, low = json.loads(
        speechstruct("structure", corpus, *options, "--groups", table, "--average").stdout)
    assert (high["name"], low["name"]) == ("high", "low")
    np.testing.assert_allclose(high["distances"], (each["woman"] + each["child"]) / 2, atol=1e-9)
    np.testing.assert_allclose(low["distances"], each["man"], atol=1e-9)


def test_a_map_names_its_unused_labels_and_noises_are_no_events(speechstruct, corpus, tmp_path):
    (tmp_path / "map.csv").write_text("label,event\nIY1,i\nAA1,a\nUU1,u\n")
    result = speechstruct("structure", corpus / "man", "--map", tmp_path / "map.csv")
    assert "'UU1'" in result.stderr
    shutil.copyfile(corpus / "man/s01.wav", tmp_path / "s01.wav")
    text = (corpus / "man/s01.TextGrid").read_text()
    (tmp_path / "s01.TextGrid").write_text(text.replace('""', '"VOCNOISE"'))
    events = json.loads(speechstruct("structure", tmp_path / "s01.wav").stdout)["events"]
    assert "IY1" in events and "VOCNOISE" not in events
