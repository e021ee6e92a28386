"""A stretch of dry speech, and what is known of each of its frames."""

from dataclasses import dataclass, replace

import numpy as np

from signals import HOP, Array

USUAL_FREQUENCIES = np.array((550.0, 1650, 2800, 3900))


@dataclass
class Clip:
    samples: Array
    frequencies: Array  # frames x 4, in hertz
    bandwidths: Array  # the same, or NaN where unknown
    scale: Array  # an average man's tract length over this one
    pitch: Array
    sonorant: Array  # 1, 0, or NaN where either answer will do
    weight: Array  # frames x 4: how far each frequency is to be trusted

    def __len__(self) -> int:
        return len(self.scale)

    def columns(self) -> list[Array]:
        return list(vars(self).values())

    def part(self, first: int, count: int) -> "Clip":
        samples, *columns = self.columns()
        return Clip(samples[first * HOP:(first + count) * HOP],
                    *(column[first:first + count] for column in columns))

    def times(self, gain: float | Array) -> "Clip":
        return replace(self, samples=self.samples * np.float32(gain))

    @staticmethod
    def joined(clips: list["Clip"]) -> "Clip":
        return Clip(*map(np.concatenate, zip(*(clip.columns() for clip in clips))))

    @staticmethod
    def speechless(samples: Array) -> "Clip":
        frames = len(samples) // HOP
        unknown = np.full((frames, 4), np.nan)
        return Clip(samples.astype(np.float32), np.tile(USUAL_FREQUENCIES, (frames, 1)), unknown,
                    unknown[:, 0], unknown[:, 0], np.zeros(frames), np.zeros((frames, 4)))
