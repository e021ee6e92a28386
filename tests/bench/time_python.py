"""time_python.py WHO WORK PATH prints the wall and CPU seconds of one call, as time-api does.

WORK is `array`, for the least of many calls on a file's samples, or `corpus`, for a folder.
"""

import sys
import time
from pathlib import Path

import parselmouth
import soundfile
import speechstruct

ARRAY_CALLS = 200  # as in time_jobs.c


def main(who: str, work: str, path: Path) -> None:
    if work == "array":
        samples, rate = soundfile.read(path, dtype="float32" if who == "ours" else "float64")

    def call() -> object:
        if who == "ours":
            return speechstruct.track(*((samples, rate) if work == "array" else [path]), threads=1)
        if work == "array":
            return parselmouth.Sound(samples, rate).to_formant_burg(0.01)
        return [parselmouth.Sound(str(one)).to_formant_burg(0.01) for one in path.glob("*.wav")]

    times = []
    for _ in range(ARRAY_CALLS if work == "array" else 1):
        wall, cpu = time.perf_counter(), time.process_time()
        call()
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    print(*min(times), 0)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
