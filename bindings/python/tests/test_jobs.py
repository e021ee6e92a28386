import gc
import inspect
import re
import shutil
import warnings

import numpy
import pandas
import polars
import pytest

import speechstruct
from tables import assert_as_printed, assert_same

pytestmark = pytest.mark.filterwarnings("ignore::speechstruct.ProblemWarning")
VOWELS = "IY1,EH1,AE1,AA1,UW1"


@pytest.mark.parametrize("job, path, options, flags", [
    ("track", "man/s01.wav", {"voice": True, "shift": 0.02}, "--voice --shift 0.02"),
    ("measure", "man", {"points": [20, 80], "dct": numpy.int64(2)}, "--points 20,80 --dct 2"),
    ("cepstra", "man/s01.wav", {"kind": "lpc", "deltas": False}, "--kind lpc"),
    ("labels", "man/s01.TextGrid", {}, ""),
    ("structure", "man", {"events": VOWELS.split(",")}, f"--events {VOWELS} --format csv"),
    ("compare", ".", {"events": VOWELS, "min_tokens": 2}, f"--events {VOWELS} --min-tokens 2"),
])
def test_a_job_gives_the_commands_table(corpus, printed, job, path, options, flags):
    table = getattr(speechstruct, job)(corpus / path, **options)
    assert_as_printed(table, printed(job, corpus / path, *flags.split()))


def test_every_command_and_flag_is_a_typed_and_documented_keyword(command):
    listed = command("--help").stdout.split("Commands:")[1].split("Options:")[0]
    jobs = set(re.findall(r"^  (\w+)", listed, re.MULTILINE)) - {"draw"}
    assert len(jobs) >= 7
    for job in jobs:
        function = getattr(speechstruct, job)
        parameters = {name.rstrip("_"): one
                      for name, one in inspect.signature(function).parameters.items()}
        flags = re.findall(r"^  (?:-\w, )?--([\w-]+)", command(job, "--help").stdout, re.MULTILINE)
        for flag in set(flags) - {"help"}:
            parameter = parameters[flag.replace("-", "_")]
            assert parameter.annotation is not parameter.empty
            assert f"{parameter.name}: " in function.__doc__


def test_an_array_of_any_type_gives_its_files_table(recording, sound):
    samples, rate = sound
    expected = speechstruct.track(recording, voice=True)
    scaled = samples / 32768
    stereo = numpy.column_stack([scaled, 0 * scaled]).astype(numpy.float32)
    for given in (samples, samples.astype(">i2"), samples.astype(numpy.int32) << 16, scaled,
                  scaled.tolist(), scaled[:, None], stereo[:, 0], pandas.Series(scaled)):
        assert_same(speechstruct.track(given, rate, voice=True), expected, but=["file"])


def test_a_named_array_finds_its_labels(recording, sound):
    assert_same(speechstruct.measure({recording: sound[0]}, sound[1]),
                speechstruct.measure(recording))


def test_columns_are_the_librarys_memory_and_outlast_their_table(recording):
    table = speechstruct.track(recording)
    f1, copy = table["f1"], table["f1"].copy()
    assert not f1.flags.owndata
    assert numpy.shares_memory(table.to_pandas()["f1"].to_numpy(), f1)
    del table
    gc.collect()
    speechstruct.cepstra(recording)
    numpy.testing.assert_array_equal(f1, copy)


def test_pandas_and_polars_accept_a_table(recording):
    table = speechstruct.measure(recording)
    for frame in pandas.DataFrame(table), polars.DataFrame(table), table.to_polars():
        assert frame.shape == (table.rows, len(table))
        assert list(frame["file"]) == [str(recording)] * table.rows
        assert list(frame["duration"]) == list(table["duration"])
    assert polars.DataFrame(table)["file"].dtype == polars.String


def test_an_empty_cell_is_nan_or_none(corpus):
    table = speechstruct.structure(corpus / "man", events=["IY1", "AA1", "ʘ"], show="events")
    assert list(table["event"]) == ["IY1", "AA1", "ʘ"]
    assert list(numpy.isnan(table["tokens"])) == [False, False, True]
    assert [text is None for text in table["omitted"]] == [True, True, False]


def test_batches_add_up_to_the_table(corpus):
    batches = []
    assert not speechstruct.cepstra(corpus / "man", shift=0.001, on_batch=batches.append)
    whole = speechstruct.cepstra(corpus / "man", shift=0.001)
    assert_same({name: numpy.concatenate([one[name] for one in batches]) for name in whole}, whole)


def test_output_writes_the_commands_file(recording, command, tmp_path):
    speechstruct.track(recording, output=tmp_path / "é.csv")
    assert (tmp_path / "é.csv").read_text("utf-8") == command("track", recording).stdout


@pytest.mark.parametrize("frame", [dict, pandas.DataFrame, polars.DataFrame])
def test_a_table_may_stand_for_its_file(recording, frame):
    speakers = frame({"file": [str(recording)], "speaker": ['Zoë, "Z"']})
    assert set(speechstruct.measure(recording, speakers=speakers)["speaker"]) == {'Zoë, "Z"'}


def test_a_bad_file_is_a_warning_and_a_problem(recording, tmp_path):
    shutil.copy(recording, tmp_path / "good.wav")
    (tmp_path / "bad.wav").write_text("no sound")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        table = speechstruct.track(tmp_path)
    (warning,), (problem,) = caught, table.problems
    assert (warning.category, warning.filename) == (speechstruct.LeftOutWarning, __file__)
    assert problem.message == str(warning.message)
    assert (problem.severity, problem.cause) == ("failure", "format")
    assert problem.subject.endswith("bad.wav") and table["file"][0].endswith("good.wav")


def test_failures_are_exceptions_that_name_the_cause(recording, sound):
    samples, rate = sound
    with pytest.raises(OSError, match="absent.wav") as caught:
        speechstruct.track("absent.wav")
    assert isinstance(caught.value, speechstruct.Error)
    with pytest.raises(speechstruct.DataError):
        speechstruct.track(numpy.full(rate, numpy.nan), rate)
    with pytest.raises(speechstruct.DataError):
        speechstruct.track(numpy.zeros(0), rate)
    for message, arguments, options in [
            ("^tract_length must be from", [recording], {"tract_length": 99}),
            ("sample_rate", [samples], {}),
            ("sample_rate", [samples], {"rate": rate}),
            ("its own sample rate", [recording, rate], {}),
            ("one channel", [numpy.zeros((rate, 2)), rate], {}),
            ("int64", [samples.astype(numpy.int64), rate], {}),
            ("missing", [[]], {})]:
        with pytest.raises(speechstruct.ArgumentError, match=message):
            speechstruct.track(*arguments, **options)


def test_the_command_keeps_its_exit_statuses(command):
    assert command("--version").stdout.split()[1] == speechstruct.__version__
    assert [command("track", word).returncode for word in ("absent.wav", "--absent")] == [1, 2]
