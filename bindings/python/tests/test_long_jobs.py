import signal
import threading

import numpy
import pytest

import speechstruct


@pytest.fixture(scope="module")
def hours(sound):
    """Many more recordings than could be tracked before a test has stopped the job."""
    minute = numpy.resize(sound[0] / 32768, 60 * sound[1]).astype(numpy.float32)
    return {f"take{number}": minute for number in range(1000)}, sound[1]


def test_another_thread_runs_meanwhile_and_ctrl_c_leaves_no_file(hours, tmp_path):
    """With no Python callback, the timer's thread can only run if the job lets go of the GIL."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background shell ignores it
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        speechstruct.track(*hours, output=tmp_path / "tracks.csv", progress=False)
    assert not list(tmp_path.iterdir())


def test_progress_is_told_and_its_exception_stops_the_job(hours):
    told = []

    def progress(stage, fraction):
        told.append((stage, fraction))
        if stage == "track" and fraction > 0:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        speechstruct.track(*hours, progress=progress)
    assert 0 < told[-1][1] < 0.5


def test_the_bar_is_drawn_and_erased(hours, capsys):
    def stop_once_drawn(batch):
        if "track [" in capsys.readouterr().err:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        speechstruct.track(*hours, progress=True, on_batch=stop_once_drawn)
    assert capsys.readouterr().err.isspace()
