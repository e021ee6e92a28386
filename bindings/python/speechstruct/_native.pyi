from collections.abc import Callable

# Each column's name, type, __array_struct__ and levels.
Columns = list[tuple[str, int, object, list[str]]]
# The first frame, the shift, the resonances; frequencies, bandwidths and deviations; statuses.
Frames = tuple[int, float, int, tuple[bytes, bytes, bytes], bytes]
# A path; or a name, an address, a length and a sample rate.
Input = tuple[bytes] | tuple[bytes, int, int, float]

def about() -> tuple[str, str]: ...
def run(
    job: str,
    inputs: list[Input],
    options: list[tuple[str, bytes]],
    progress: Callable[[str, float], object] | None,
    on_batch: Callable[[Columns], object] | None,
    batch_rows: int,
    /,
) -> tuple[
    str,
    bytes,
    Columns | None,
    list[tuple[str, bytes, bytes]],
    list[tuple[int, str, bytes | None, str]],
]: ...
def tracker_names() -> tuple[list[str], list[str]]: ...
def tracker_new(
    sample_rate: float,
    model: bytes | None,
    decoder: int,
    shift: float,
    delay: float,
    tract_length: float,
    /,
) -> tuple[object, float]: ...
def tracker_push(tracker: object, address: int, count: int, /) -> Frames: ...
def tracker_finish(tracker: object, /) -> Frames: ...
def write(path: bytes, data: bytes, /) -> None: ...
def model_phones(data: bytes, /) -> list[str]: ...
def structure(data: bytes, /) -> tuple[list[str], bytes, bytes, float]: ...
def structure_from_distances(names: list[bytes], address: int, /) -> bytes: ...
def tree(address: int, count: int, /) -> tuple[bytes, bytes]: ...
