"""speechstruct measure, against the same sums done on the output of track."""

import json
import shutil

import numpy as np
import pytest
import soundfile
from audio_files import formants, phones, write_textgrid


@pytest.fixture(scope="module")
def table(speechstruct, corpus):
    return speechstruct.rows("measure", "--points", "20,80", corpus)


def columns(rows, suffix):
    return formants(rows, [f"f{k}{suffix}" for k in (1, 2, 3)])


def usable(rows, speaker):
    statuses = "measured", "short", "overlap", "cut"
    return [row for row in rows if row["speaker"] == speaker and row["status"] in statuses]


def test_each_vowel_has_its_context_and_the_tracks_values(speechstruct, corpus, table):
    path = corpus / "woman/s03.wav"
    rows = [row for row in table if row["file"] == str(path)]
    tier, frames = phones(speechstruct, path), speechstruct.rows("track", path)
    vowels = [i for i, phone in enumerate(tier) if phone[2][-1:].isdigit()]
    times, tracks = formants(frames, ["time"])[:, 0], formants(frames)
    assert len(rows) == len(vowels) > 3
    for row, i in zip(rows, vowels):
        start, end, label = tier[i]
        assert (row["phone"], row["vowel"], row["stress"]) == (label, label[:-1], label[-1])
        assert [row["previous_phone"], row["next_phone"]] == [tier[i - 1][2], tier[i + 1][2]]
        assert row["speaker"] == "woman" and row["word"]
        assert float(row["duration"]) == pytest.approx(end - start, abs=1e-6)
        for suffix, share in ("", 0.5), ("_20", 0.2), ("_80", 0.8):
            expected = [np.interp(start + share * (end - start), times, f) for f in tracks.T]
            assert columns([row], suffix)[0] == pytest.approx(expected, abs=0.11)
        track = tracks[(times >= start - 1e-6) & (times < end - 1e-6), 1]
        cosines = np.cos(np.pi * np.outer(np.arange(len(track)) + 0.5, range(3)) / len(track))
        dct = np.linalg.lstsq(cosines, track, rcond=None)[0]
        assert [float(row[f"f2_dct{k}"]) for k in range(3)] == pytest.approx(dct, abs=0.15)


@pytest.mark.parametrize("speaker", ["man", "child"])
def test_normalisation_is_by_speaker(table, speaker):
    rows = usable(table, speaker)
    hertz, early = columns(rows, ""), columns(rows, "_20")
    for suffix, expected in {
        "_lobanov": (hertz - hertz.mean(0)) / hertz.std(0, ddof=1),
        "_lobanov_20": (early - hertz.mean(0)) / hertz.std(0, ddof=1),
        "_nearey": np.log(hertz) - np.log(hertz).mean(),
        "_bark": 26.81 / (1 + 1960 / hertz) - 0.53,
    }.items():
        np.testing.assert_allclose(columns(rows, suffix), expected, atol=1e-3)


def test_the_summary_has_means_area_and_size(speechstruct, program, corpus, table):
    rows = usable(table, "woman")
    summary = speechstruct.rows("measure", "--summary", corpus)
    summary = [mean for mean in summary if mean["speaker"] == "woman"]
    assert [mean["vowel"] for mean in summary] == sorted({row["vowel"] for row in rows})
    for mean in summary:
        tokens = formants([row for row in rows if row["vowel"] == mean["vowel"]])
        assert int(mean["tokens"]) == len(tokens)
        assert formants([mean])[0] == pytest.approx(tokens.mean(0), abs=0.11)
    means = formants(summary, ["f1", "f2"]) @ [1, 1j]
    pairs = [(a, b) for a in means for b in means]
    hull = [(a, b) for a, b in pairs if ((means - a) * np.conj(b - a)).imag.min() > -1e-6]
    area = sum((np.conj(a) * b).imag for a, b in hull) / 2
    assert float(summary[0]["area"]) == pytest.approx(area, rel=1e-3)
    example = program("examples/measure")(*sorted(corpus.glob("woman/*.wav"))).stdout
    assert "area {area} Hz^2, structure size {structure_size}".format(**summary[0]) in example
    events = ",".join(mean["vowel"] for mean in summary)
    options = "--formants", 3, "--ignore-stress", "--events", events, "--format", "json"
    size = json.loads(speechstruct("structure", *options, corpus / "woman").stdout)["size"]
    assert float(summary[0]["structure_size"]) == pytest.approx(size, rel=0.05)


def test_the_least_certain_come_first(speechstruct, corpus, table):
    rows = speechstruct.rows("measure", "--points", "0.2,0.8", "--least-certain", corpus)
    uncertainty = [float(row["uncertainty"]) for row in rows]
    assert uncertainty == sorted(uncertainty, reverse=True) and uncertainty[0] > uncertainty[-1]
    assert sorted(map(str, rows)) == sorted(map(str, table))


@pytest.fixture
def interview(corpus, tmp_path):
    shutil.copy(corpus / "man/s01.wav", tmp_path / "talk.wav")
    return tmp_path / "talk.wav"


@pytest.mark.parametrize(
    "pattern, found",
    [
        (None, "ɛ ẽ a: { @0 AH1"),
        ("AH, {", "{ AH1"),
        ("[ɛʃ]", "ɛ ʃ"),
        ("e\u0303|a", "ẽ"),
        (".*[0-9]", "@0 AH1"),
        ("[A-Z]{2}", "AH1"),
    ],
)
def test_vowels_by_pattern(speechstruct, interview, pattern, found):
    labels = "ɛ ʃ e\u0303 a: { @0 AH1 sil".split()
    tier = [(i / 10, (i + 1) / 10, label) for i, label in enumerate(labels)]
    write_textgrid(interview.with_suffix(".TextGrid"), {"phones": tier})
    options = ["--vowels", pattern] if pattern else []
    rows = speechstruct.rows("measure", "--trust-labels", interview, *options)
    assert [row["phone"] for row in rows] == found.split()


def test_speakers_come_from_tiers_files_or_a_table(speechstruct, interview, tmp_path):
    tiers = {
        "Ann - words": [(0, 1, "=1+1")],
        "Ann - phones": [(0, 1, "a")],
        "Bob - words": [(0, 1, "yes")],
        "Bob - phones": [(0, 1, "e")],
    }
    (tmp_path / "aligned").mkdir()
    write_textgrid(tmp_path / "aligned/talk.TextGrid", tiers)
    (tmp_path / "who.csv").write_text("file;speaker\ntalk;P7\n")

    def speakers(*options):
        arguments = "measure", interview, "--label-folder=aligned", *options
        rows = speechstruct.rows(*arguments, cwd=tmp_path)
        return [(row["speaker"], row["word"]) for row in rows]

    assert speakers() == [("Ann", "'=1+1"), ("Bob", "yes")]
    assert speakers("--speaker-from", "file") == [("talk/Ann", "'=1+1"), ("talk/Bob", "yes")]
    assert speakers("--speakers", "who.csv", "--tier", "Bob - phones") == [("P7", "yes")]


@pytest.mark.parametrize(
    "names, speakers",
    [
        (["Ann - phones", "Bob-phones"], ["Ann", "Bob"]),
        (["Ann – phones", "Bob — phones"], ["Ann", "Bob"]),
        (["phones (Ann)", "phones_Bob"], ["Ann", "Bob"]),
        (["phones", "phones 2"], ["talks", "2"]),
        (["phones_checked"], ["talks"]),
    ],
)
def test_tiers_that_take_turns_are_speakers(speechstruct, interview, names, speakers):
    folder = interview.parent / "talks"
    folder.mkdir()
    shutil.copy(interview, folder)
    tiers = {name: [(i / 2, i / 2 + 0.5, "a")] for i, name in enumerate(names)}
    write_textgrid(folder / "talk.TextGrid", tiers)
    assert [row["speaker"] for row in speechstruct.rows("measure", folder)] == speakers


def test_two_views_of_one_speaker_are_not_two_speakers(speechstruct, interview):
    tiers = {"old_phones": [(0, 1, "a")], "new_phones": [(0, 1, "e")]}
    write_textgrid(interview.with_suffix(".TextGrid"), tiers)
    assert '2 "new_phones"' in speechstruct("measure", interview, status=1).stderr
    write_textgrid(interview.with_suffix(".TextGrid"), {**tiers, "phones": [(0, 1, "i")]})
    assert [row["phone"] for row in speechstruct.rows("measure", interview)] == ["i"]


def test_a_role_is_another_person_in_each_recording(speechstruct, interview):
    paths = [interview, interview.with_name("more.wav")]
    shutil.copy(*paths)
    for path in paths:
        tiers = {"Ann - phones": [(0, 0.5, "a")], "Interviewee - phones": [(0.5, 1, "e")]}
        write_textgrid(path.with_suffix(".TextGrid"), tiers)
    speakers = [row["speaker"] for row in speechstruct.rows("measure", *paths)]
    assert speakers == ["Ann", "talk/Interviewee", "Ann", "more/Interviewee"]


def test_folders_and_files_of_one_name_are_different_speakers(speechstruct, corpus, tmp_path):
    folders = ["ann/wav", "joann/wav", "joann/rawwav", "x/ann/wav"]
    for folder in folders:
        (tmp_path / folder).mkdir(parents=True)
        shutil.copy(corpus / "man/s01.wav", tmp_path / folder)
        write_textgrid(tmp_path / folder / "s01.TextGrid", {"phones": [(0, 1, "a")]})

    def speakers(*arguments, cwd=tmp_path):
        return [row["speaker"] for row in speechstruct.rows("measure", *arguments, cwd=cwd)]

    assert speakers(*folders[:3]) == ["ann/wav", "joann/wav", "rawwav"]
    assert speakers("ann", "x") == [f"{tmp_path.name}/ann/wav", "x/ann/wav"]
    assert speakers("s01.wav", ".", "../wav//", cwd=tmp_path / "ann/wav") == ["wav"]
    assert speakers("--speaker-from=file", "joann") == ["rawwav/s01", "wav/s01"]


@pytest.mark.parametrize("labels", ["aligned", "all.mlf"])
def test_no_recording_takes_another_speakers_labels(speechstruct, corpus, tmp_path, labels):
    (tmp_path / "aligned").mkdir()
    write_textgrid(tmp_path / "aligned/s01.TextGrid", {"phones": [(0, 1, "a")]})
    write_textgrid(tmp_path / "aligned/s02.TextGrid", {"phones": [(0, 1, "e")]})
    mlf = '#!MLF!#\n"*/man/s01.lab"\n0 10000000 a\n.\n"*/man/s02.lab"\n0 10000000 e\n.\n'
    (tmp_path / "all.mlf").write_text(mlf)
    paths = [corpus / name for name in ("man/s01.wav", "man/s02.wav", "woman/s01.wav")]
    arguments = "measure", "--label-folder", tmp_path / labels, *paths
    assert [row["phone"] for row in speechstruct.rows(*arguments, status=1)] == ["e"]
    assert f"as well be those of {paths[0]}" in speechstruct(*arguments, status=1).stderr
    (tmp_path / "aligned/woman").mkdir()
    write_textgrid(tmp_path / "aligned/woman/s01.TextGrid", {"phones": [(0, 0.9, "i")]})
    (tmp_path / "all.mlf").write_text(mlf + '"*/woman/s01.lab"\n0 9000000 i\n.\n')
    assert [row["phone"] for row in speechstruct.rows(*arguments)] == ["a", "e", "i"]


def test_awkward_tokens_keep_their_rows(speechstruct, interview):
    labels = "start,end,label\n0.3,0.3,a\n0.31,0.312,e\n0.4,0.6,i\n0.5,0.7,o\n60,61,u\n"
    interview.with_suffix(".csv").write_text(labels)
    rows = speechstruct.rows("measure", interview)
    assert [row["phone"] for row in rows] == list("aeiou")
    assert all(row["f1"] and row["status"] != "measured" for row in rows[:4])
    assert (rows[4]["status"], rows[4]["f1"]) == ("outside", "")
    assert "overlap" in speechstruct("measure", interview).stderr
    soundfile.write(interview, np.zeros(16000), 16000)
    rows = speechstruct.rows("measure", interview)
    assert {(row["status"], row["f1"], row["f1_dct0"]) for row in rows[:4]} == {("none", "", "")}
