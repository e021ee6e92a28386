"""A study with speechstruct measure: voice, trajectories, rules, corrections and statistics."""

import csv
import io
import shutil
import subprocess
import sys

import numpy as np
import pytest
import soundfile
from audio_files import formants, write_textgrid

VOICE = ["f0", "intensity", "h1_h2", "cpp"]
needs_praat = pytest.mark.skipif(not shutil.which("praat"), reason="needs Praat")


@pytest.fixture(scope="module")
def talk(source, corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("study") / "interviews"
    subprocess.check_call([sys.executable, source / "tests/synth/interview.py", corpus, folder])
    return folder / "talk.wav"


@pytest.fixture(scope="module")
def saved(speechstruct, talk):
    path = talk.parent.parent / "saved.csv"
    speechstruct("measure", "--points", "20,80", talk, "-o", path)
    return path


@pytest.fixture(scope="module")
def tokens(saved):
    return parse(saved.read_text(encoding="utf-8"))


@pytest.fixture
def table(tmp_path):
    def write(text, name="table.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def parse(text):
    return list(csv.DictReader(io.StringIO(text)))


def numbers(rows, names):
    return np.array([[float(row[name] or "nan") for name in names] for row in rows])


def assert_normalised(rows):
    for speaker in {row["speaker"] for row in rows}:
        own = [row for row in rows if row["speaker"] == speaker and row["counted"] == "1"]
        hertz = numbers(own, ["f1", "f2"])
        expected = (hertz - hertz.mean(0)) / hertz.std(0, ddof=1)
        np.testing.assert_allclose(numbers(own, ["f1_lobanov", "f2_lobanov"]), expected, atol=2e-3)


def test_voice_adds_columns_and_repeats_on_threads_and_pipes(speechstruct, talk, corpus):
    whole = speechstruct("track", "--voice", "--threads", 1, talk).stdout
    assert speechstruct("track", "--voice", "--threads", 3, talk).stdout == whole
    path = corpus / "man/s01.wav"
    voiced, plain = speechstruct.rows("track", "--voice", path), speechstruct.rows("track", path)
    assert [{name: row[name] for name in plain[0]} for row in voiced] == plain
    piped = speechstruct("track", "--voice", "-", input=path.read_bytes(), text=False).stdout
    assert [row["f0"] for row in parse(piped.decode())] == [row["f0"] for row in voiced]
    assert "table" in speechstruct("track", "--voice", "--format=Formant", path, status=2).stderr


@needs_praat
def test_voice_agrees_with_praat(speechstruct, source, corpus, table):
    path = corpus / "woman/s02.wav"
    command = "praat", "--run", source / "tests/eval/study/voice.praat", table(f"path\n{path}\n")
    praat = parse(subprocess.check_output([*command, "yes"], text=True))
    ours = speechstruct.rows("track", "--voice", path)[5:5 + len(praat)]
    ours, praat = (numbers(rows, ["f0", "intensity", "cpp"]) for rows in (ours, praat))
    both = np.isfinite(ours[:, 0] + praat[:, 0])
    assert both.sum() > 0.9 * np.isfinite(praat[:, 0]).sum()
    assert np.quantile(np.abs(ours / praat - 1)[both, 0], 0.9) < 0.01
    assert np.quantile(np.abs(ours - praat)[both, 1], 0.99) < 0.2
    assert np.corrcoef(ours[:, 2], praat[:, 2])[0, 1] > 0.9


def test_points_have_the_frames_voice_and_status(speechstruct, talk, tokens):
    frames = speechstruct.rows("track", "--voice", talk)
    times, voice = numbers(frames, ["time"])[:, 0], numbers(frames, VOICE)
    rows = speechstruct.rows("measure", "--long", "--points", "1,20,80", talk)
    assert [row["percent"] for row in rows] == ["1", "20", "80"] * len(tokens)
    assert {row["status"] for row in rows} >= {"measured", "inferred", "overlap"}
    for row in rows:
        time = float(row["time"])
        near = frames[int(time * 100 - 0.001)], frames[int(time * 100 + 0.001)]
        assert (row["status"] == "inferred") in [frame["status"] == "inferred" for frame in near]
        assert row["counted"] == "0" or row["status"] in ("measured", "short")
    for token, row in zip(tokens, rows[1::3]):
        names = "status", "f2", "f2_lobanov", "f0"
        assert [token[f"{name}_20"] for name in names] == [row[name] for name in names]
        assert token["token"] == row["token"]
    clear = [token for token in tokens if token["counted"] == "1" and token["f0"]]
    expected = np.array([np.interp(numbers(clear, ["time"])[:, 0], times, v) for v in voice.T]).T
    assert np.nanquantile(np.abs(numbers(clear, VOICE) - expected), 0.99) < 0.02


def test_long_without_points_has_every_frame(speechstruct, corpus):
    path = corpus / "child/s01.wav"
    frames = {row["time"]: row for row in speechstruct.rows("track", path)}
    rows, wide = speechstruct.rows("measure", "--long", path), speechstruct.rows("measure", path)
    assert [row["token"] for row in rows if row["first"] == "1"] == [row["token"] for row in wide]
    assert len(rows) == pytest.approx(100 * numbers(wide, ["duration"]).sum(), abs=10)
    assert all(row["f2"] == frames[row["time"][:-3]]["f2"] for row in rows)
    own = [row for row in rows if row["token"] == wide[1]["token"]]
    cosines = np.cos(np.pi * np.outer(np.arange(len(own)) + 0.5, range(3)) / len(own))
    for scale in "lobanov", "nearey":
        dct = np.linalg.lstsq(cosines, numbers(own, [f"f2_{scale}"]), rcond=None)[0][:, 0]
        assert numbers(wide, [f"f2_{scale}_dct{k}" for k in range(3)])[1] == pytest.approx(
            dct, abs=2e-4)


def test_identifiers_rest_on_the_token_alone(speechstruct, corpus, talk, saved):
    everyone = [row["token"] for row in speechstruct.rows("measure", corpus)]
    assert len(set(everyone)) == len(everyone)
    few = speechstruct.rows("measure", "--vowels=AA", "--speaker-from=file", "s02.wav",
                            cwd=corpus / "man")
    assert few and {row["token"] for row in few} < set(everyone)
    again = speechstruct("measure", "--points", "20,80", "--threads", 3, talk).stdout
    assert again == saved.read_text(encoding="utf-8")


def test_overlap_stays_out_of_norms_unless_asked(speechstruct, talk, tokens):
    overlapping = [row for row in tokens if row["status"] == "overlap"]
    assert {row["speaker"] for row in overlapping} == {"Ann", "Bob"}
    assert {row["counted"] for row in overlapping} == {"0"}
    assert_normalised(tokens)
    kept = speechstruct.rows("measure", "--keep-overlap", talk)
    assert {row["counted"] for row in kept if row["status"] == "overlap"} == {"1"}
    assert_normalised(kept)


def test_filters_act_before_normalising(speechstruct, talk, tokens, table):
    options = ("--stress", "1,2", "--min-duration", 0.08, "--max-duration", 0.2,
               "--max-uncertainty", 0.08, "--stop-words", "SAW,yellow", "--stop-word-file",
               table("# words\r\nHarbor\r\n\"moon\", red\r\n", "stop.txt"))
    result = speechstruct("measure", *options, talk)
    expected = [row["token"] for row in tokens
                if row["stress"] != "0" and 0.08 <= float(row["duration"]) <= 0.2
                and float(row["uncertainty"]) <= 0.08
                and row["word"] not in ("saw", "yellow", "harbor", "moon", "red")]
    assert [row["token"] for row in parse(result.stdout)] == expected
    assert f"keep {len(expected)} of {len(tokens)}" in result.stderr
    assert_normalised(parse(result.stdout))


def test_tiers_and_the_speakers_table_are_carried(speechstruct, corpus, table, tmp_path):
    path = shutil.copy(corpus / "man/s01.wav", tmp_path)
    write_textgrid(tmp_path / "s01.TextGrid", {
        "Ann - phones": [(0, 1, "a")], "Ann - topic": [(0, 1, "=work")], "status": [(0, 2, "ok")],
        "Bob - phones": [(1, 2, "e")], "Bob": [(1, 2, "well, yes")]})
    for text in ("speaker;age;code\nAnn;34;007\nBob;61;8\n",
                 "File,Speaker,age,code\ns01,Ann,34,007\ns01.wav,Bob,61,8\n"):
        options = "measure", "--trust-labels", "--speakers", table(text), path
        names = "speaker", "age", "code", "topic", "utterance", "other_status"
        assert [[row[name] for name in names] for row in speechstruct.rows(*options)] == [
            ["Ann", "34", "007", "'=work", "", "ok"], ["Bob", "61", "8", "", "well, yes", "ok"]]
    table("speaker,age\nAnn,34\nBob ,61\nBo,9\n")
    assert speechstruct(*options).stderr == ""
    table("speaker,age\nAnn,34\nbob,61\n")
    assert "Bob: the speakers' table has no row" in speechstruct(*options).stderr
    who = table("file,speaker,age,task\nman/s01,M,40,list\nman/s02,M,40,story\n")
    options = "measure", "--speakers", who, corpus / "man/s01.wav", corpus / "man/s02.wav"
    assert {(row["speaker"], row["age"], row["task"]) for row in speechstruct.rows(*options)} == {
        ("M", "40", "list"), ("M", "40", "story")}
    summary = speechstruct.rows(*options, "--summary")[0]
    assert summary["age"] == "40" and "task" not in summary


def test_rules_recode_and_place_points(speechstruct, talk, table):
    rules = table("Vowel;Next;Recode;Point;Note\nAE;nasal;AEN;25%;tense\nAEN;;;f2-max;\nOY;P;X;;\n")
    result = speechstruct("measure", "--rules", rules, "--measure-at", "fave", talk)
    rows = parse(result.stdout)
    tense = [row["phone"][:2] == "AE" and row["next_phone"] in ("M", "N", "NG") for row in rows]
    assert [row["vowel"] == "AEN" for row in rows] == tense and any(tense)
    assert {row["point"] for row in rows if row["vowel"] == "AEN"} == {"25.0"}
    assert {row["point"] for row in rows if row["vowel"] == "IY"} == {"33.3"}
    assert len({row["point"] for row in rows if row["vowel"] == "OW"}) > 3
    assert "line 3: the rule applies to no" in result.stderr and "line 4" in result.stderr
    chosen = speechstruct.rows("measure", "--rules", rules, "--vowels", "AEN", talk)
    assert len(chosen) == sum(tense)


@pytest.mark.parametrize("text, message", [
    ("vowel,nxet,recode\nAE,nasal,AEN\n", '"nxet" is none of the columns'),
    ("vowel,point\nAE,late\n", 'line 2: "late" is no point'),
    ("vowel,point\nAE,150\n", "is no point"),
    ("vowel,recode\nAE,\n", "neither a recode nor a point"),
])
def test_bad_rules_are_refused(speechstruct, talk, table, text, message):
    assert message in speechstruct("measure", "--rules", table(text), talk, status=1).stderr


def test_everything_follows_the_corrections(speechstruct, talk, tokens, table):
    first, second, third = [row for row in tokens if row["counted"] == "1"][:3]
    fixes = table(f"token;file;time;F1 (Hz);f2;exclude\n{first['token']};;;811,5;;\n"
                  f";talk.wav;{second['start'].replace('.', ',')};;;Yes\n"
                  f";interviews\\talk;{third['time'].replace('.', ',')};400;2000;no\n")
    rows = speechstruct.rows("measure", "--corrections", fixes, talk)
    changed = [row for row in rows if row["status"] in ("corrected", "excluded")]
    assert [[row[name] for name in ("token", "status", "counted", "f1")] for row in changed] == [
        [first["token"], "corrected", "1", "811.5"],
        [second["token"], "excluded", "0", second["f1"]],
        [third["token"], "corrected", "1", "400.0"]]
    assert changed[0]["f2"] == first["f2"] and changed[0]["f1_dct0"] == ""
    assert_normalised(rows)
    options = "measure", "--corrections", fixes, talk
    for mean in speechstruct.rows(*options, "--summary", "--vowels", first["vowel"]):
        own = [row for row in rows if row["counted"] == "1"
               and (row["speaker"], row["vowel"]) == (mean["speaker"], mean["vowel"])]
        assert formants([mean])[0] == pytest.approx(formants(own).mean(0), abs=0.11)
    points = speechstruct.rows(*options, "--long", "--points", "20,50")
    points = [row for row in points if row["token"] == first["token"]]
    assert [(row["status"], row["counted"]) for row in points] == [
        (first["status_20"], "0"), ("corrected", "1")]


def test_an_edited_review_is_a_table_of_corrections(speechstruct, talk, tmp_path):
    rows = speechstruct.rows("measure", "--review", 6, talk)
    uncertainty, outlier = numbers(rows[::2], ["uncertainty"]), numbers(rows[1::2], ["outlier"])
    assert (np.diff(uncertainty, axis=0) <= 0).all() and (np.diff(outlier, axis=0) <= 0).all()
    rows[0]["exclude"], rows[1]["f1"] = "x", "201"
    with open(tmp_path / "edited.csv", "w", newline="", encoding="utf-8-sig") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    options = "measure", "--corrections", tmp_path / "edited.csv", talk
    statuses = {row["token"]: row["status"] for row in speechstruct.rows(*options)}
    assert [statuses[row["token"]] for row in rows] == [
        "excluded", "corrected", *(row["status"] for row in rows[2:])]
    again = {row["token"] for row in speechstruct.rows(*options, "--review", 6)}
    assert not again & {rows[0]["token"], rows[1]["token"]}


@pytest.mark.parametrize("text, message", [
    ("token,f1\ninterviews/talk:Ann:1,500\n", 'line 2: there is no token "interviews/talk:Ann:1"'),
    ("file,time,f1\ntalk,0.001,500\n", "has no vowel at the time 0.001"),
    ("file,time,f1\nother/talk.wav,1,500\n", "no recording"),
    ("token,f1\nTOKEN,0.5\n", "no formant in hertz"),
    ("token,f1,f2\nTOKEN,900,800\n", "rise in order"),
    ("token,f1\nTOKEN,500\nTOKEN,510\n", "another F1 than line 2"),
    ("token,exclude\nTOKEN,maybe\n", "write yes or no"),
    ("token,exlcude\nTOKEN,yes\n", "no header row"),
    ("token,percent,f1\nTOKEN,20,500\n", "a row for each point"),
])
def test_bad_corrections_give_no_table(speechstruct, saved, tokens, table, text, message):
    fixes = table(text.replace("TOKEN", tokens[0]["token"]))
    result = speechstruct("measure", "--summary", "--corrections", fixes, saved, status=1)
    assert message in result.stderr and "table.csv" in result.stderr and not result.stdout


def test_a_time_in_two_speakers_vowels_needs_the_speaker(speechstruct, saved, tokens, table):
    time = next(a["time"] for a in tokens for b in tokens if a["speaker"] != b["speaker"]
                and float(b["start"]) < float(a["time"]) < float(b["end"]))
    options = "measure", "--summary", saved, "--corrections"
    both = speechstruct(*options, table(f"file,time,exclude\ntalk,{time},1\n"), status=1)
    assert "or its speaker" in both.stderr
    speechstruct(*options, table(f"file,time,speaker,exclude\ntalk,{time},Ann,1\n"))


def test_our_own_formant_files_give_our_own_values(speechstruct, corpus, tmp_path):
    paths = corpus / "man/s01.wav", corpus / "woman/s01.wav"
    (tmp_path / "man").mkdir()
    speechstruct("track", "--inferred", paths[0], "-o", tmp_path / "man/s01.Formant")
    plain = speechstruct.rows("measure", *paths)
    given = speechstruct.rows("measure", "--formants", tmp_path, *paths)
    names = ["f1", "f2", "f3", "b1", "f0", "h1_h2"]
    np.testing.assert_allclose(numbers(given, names), numbers(plain, names), atol=0.21)
    assert all(bool(row["formant_file"]) == (row["speaker"] == "man") for row in given)
    options = "measure", "--formants", tmp_path, *paths
    (tmp_path / "man/s01.Formant").rename(tmp_path / "s01.Formant")
    assert "more than one recording" in speechstruct(*options, status=1).stderr
    other = speechstruct("measure", "--formants", tmp_path / "s01.Formant", corpus / "man/s05.wav",
                         status=1)
    assert "but the recording lasts" in other.stderr
    (tmp_path / "s01.Formant").write_bytes((tmp_path / "s01.Formant").read_bytes()[:2000])
    assert "cut short" in speechstruct(*options[:-1], status=1).stderr


@needs_praat
@pytest.mark.parametrize("kind", ["text", "short text", "binary"])
def test_praats_formant_files_give_praats_values(speechstruct, corpus, table, tmp_path, kind):
    path = corpus / "man/s03.wav"
    times = [row["time"] for row in speechstruct.rows("measure", path)]
    script = [f'Read from file: "{path}"', "To Formant (burg): 0, 5, 5000, 0.025, 50",
              'Formula (frequencies): "self + 7"', f'Save as {kind} file: "s03.Formant"']
    for time in times:
        script += [f'f = Get value at time: 2, {time}, "hertz", "linear"', "appendInfoLine: f"]
    output = subprocess.check_output(["praat", "--run", table("\n".join(script), "a.praat")])
    rows = speechstruct.rows("measure", "--formants", tmp_path, path)
    assert numbers(rows, ["f2"])[:, 0] == pytest.approx(list(map(float, output.split())), abs=0.06)


@pytest.mark.parametrize("kind", ["--summary", "--pairs"])
def test_a_saved_table_gives_what_the_recordings_give(speechstruct, talk, saved, kind):
    options = "measure", kind, "--stress", 1, "--vowels", "AA,AO,UH,IY"
    direct, read = speechstruct.rows(*options, talk), speechstruct.rows(*options, saved)
    names = {"--summary": ["tokens", "f1", "f2_spread", "f3_nearey", "area"],
             "--pairs": ["tokens_1", "pillai", "bhattacharyya_high"]}[kind]
    np.testing.assert_allclose(numbers(read, names), numbers(direct, names), rtol=0.01, atol=1e-3)
    assert "read before" in speechstruct(*options, saved, saved, status=1).stderr
    assert "saved" in speechstruct("measure", saved, status=2).stderr
    before = saved.read_bytes()
    assert speechstruct(*options, saved, "-o", saved, status=None).returncode
    assert saved.read_bytes() == before


def test_an_edited_table_is_read_as_it_was_meant(speechstruct, table):
    path = table("Speaker;Vowel;F1;F2;exclude\nAnn;a;700,5;1200;\nAnn;a;100;900;yes\nann;a;1;2;\n")
    assert "line 4: F1" in speechstruct("measure", "--summary", path, status=1).stderr
    table(path.read_text().replace("1;2;", "600;1100;"))
    result = speechstruct("measure", "--summary", path)
    assert [row["f1"] for row in parse(result.stdout)] == ["700.5", "600.0"]
    assert "nearly the same" in result.stderr
    result = speechstruct("measure", "--pairs", "--min-duration=1", path, status=1)
    assert "every token's duration" in result.stderr


R_SCORES = """
tokens <- read.csv(commandArgs(TRUE))
distance <- function(a, b) {
  s <- (cov(a) + cov(b)) / 2
  mahalanobis(colMeans(a), colMeans(b), s) / 8 + log(det(s) / sqrt(det(cov(a)) * det(cov(b)))) / 2
}
for (own in split(tokens, tokens$speaker)) {
  test <- summary(manova(cbind(f1, f2) ~ vowel, own))$stats[1, ]
  limit <- function(p) {
    gap <- function(ncp) pf(test[[3]], test[[4]], test[[5]], ncp) - p
    ncp <- if (gap(0) < 0) 0 else uniroot(gap, c(0, 1e5), tol = 1e-9)$root
    ncp / (ncp + nrow(own))
  }
  v <- split(own[c("f1", "f2")], own$vowel)
  d <- distance(v[[1]], v[[2]])
  bias <- variance <- 0
  for (i in 1:2) {
    n <- nrow(v[[i]])
    without <- sapply(1:n, function(k) distance(v[[i]][-k, ], v[[3 - i]]))
    bias <- bias + (n - 1) * (mean(without) - d)
    variance <- variance + (n - 1)^2 / n * var(sqrt(without))
  }
  reach <- qt(0.95, min(sapply(v, nrow)) - 1) * sqrt(variance)
  roots <- pmax(sqrt(max(d - bias, 0)) + c(reach, -reach), 0)
  cat(test[[2]], min(limit(0.95), test[[2]]), max(limit(0.05), test[[2]]), test[[6]], exp(-d),
      exp(-max(roots[1]^2, d)), exp(-min(roots[2]^2, d)), "\\n")
}
"""


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_merger_scores_equal_those_of_r(speechstruct, table):
    random, lines = np.random.default_rng(3), ["speaker,vowel,f1,f2"]
    gaps_and_counts = (0, 30, 25), (40, 5, 9), (90, 40, 12), (400, 200, 90)
    for speaker, (gap, *counts) in enumerate(gaps_and_counts):
        for vowel, count in enumerate(counts):
            values = random.normal(size=(count, 2)) @ [[40, 30], [0, 60 + 40 * vowel]]
            lines += [f"s{speaker},{'ao'[vowel]},{f1:.1f},{f2:.1f}"
                      for f1, f2 in values + [500 + gap * vowel, 1400]]
    path = table("\n".join(lines))
    output = subprocess.check_output(["Rscript", table(R_SCORES, "scores.R"), path], text=True)
    names = ["pillai", "pillai_low", "pillai_high", "pillai_p", "bhattacharyya",
             "bhattacharyya_low", "bhattacharyya_high"]
    ours = numbers(speechstruct.rows("measure", "--pairs", "--confidence", 0.9, path), names)
    theirs = np.loadtxt(io.StringIO(output))
    np.testing.assert_allclose(np.delete(ours, 3, 1), np.delete(theirs, 3, 1), atol=1e-6)
    np.testing.assert_allclose(ours[:, 3], theirs[:, 3], rtol=1e-3)


def test_a_late_textgrid_keeps_its_own_times(speechstruct, corpus, tmp_path):
    samples, rate = soundfile.read(corpus / "man/s01.wav")
    soundfile.write(tmp_path / "late.wav", samples, rate)
    rows = speechstruct.rows("labels", corpus / "man/s01.TextGrid")
    tier = [(float(row["start"]) + 60, float(row["end"]) + 60, row["label"])
            for row in rows if row["tier"] == "phones"]
    intervals = "".join(f'{start} {end} "{label}"\n' for start, end, label in tier)
    span = f"60 {tier[-1][1]}"
    (tmp_path / "late.TextGrid").write_text(
        f'File type = "ooTextFile"\nObject class = "TextGrid"\n\n{span} <exists> 1\n'
        f'"IntervalTier" "phones" {span} {len(tier)}\n{intervals}')
    late = speechstruct.rows("measure", tmp_path)
    plain = speechstruct.rows("measure", corpus / "man/s01.wav")
    np.testing.assert_allclose(numbers(late, ["time", "f2"]) - [60, 0],
                               numbers(plain, ["time", "f2"]), atol=0.11)
    assert late[0]["token"].endswith(f"/late:{round(1000 * float(late[0]['start']))}")


@pytest.fixture
def drawn(speechstruct, tmp_path):
    def text(*arguments):
        speechstruct("draw", *arguments, "-o", tmp_path / "a.pdf")
        return subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], encoding="utf-8")

    return text


def test_the_contact_sheet_shows_the_tokens_of_the_review(speechstruct, talk, drawn):
    rows = speechstruct.rows("measure", "--review", 5, talk)
    shown = {word for word in drawn("review", "--count", 5, talk).split() if "talk:" in word}
    assert shown == {row["token"] for row in rows}


def test_charts_come_from_saved_tables_and_follow_corrections(saved, tokens, table, drawn):
    assert {"ə", "ʌ", "ɚ", "ɝ", "ɔɪ", "Ann"} <= set(drawn("vowels", saved).split())
    assert set(drawn("vowels", "--vowels", "AH0,ER0", saved).split()) & set("əɚʌɝ") == set("əɚ")
    fixes = "".join(f"{row['token']},yes\n" for row in tokens if row["vowel"] == "OY")
    options = "vowels", "--trajectories", "--vowels", "OY,OW", saved
    assert {"ɔɪ", "oʊ"} <= set(drawn(*options).split())
    assert "ɔɪ" not in drawn(*options, "--corrections", table("token,exclude\n" + fixes))
